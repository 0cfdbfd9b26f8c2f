//! Requests to one site, one at a time.

use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::time::Duration;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig, TlsProvider};
use ureq::{Agent, BodyReader};

use super::{Connection, ImportError, Site, Source};

const CONNECT_TIME: Duration = Duration::from_secs(15);
/// How long a server may be silent. A long download as a whole has no limit.
const SILENCE: Duration = Duration::from_secs(60);
/// For a reply that is read whole. A month of games at chess.com has about 4 KB a game.
const LONGEST_REPLY: u64 = 128 << 20;

pub(super) struct Client {
    site: Site,
    agent: Agent,
    base: String,
    authorization: Option<String>,
}

/// The body of a successful answer.
pub(super) struct Reply {
    site: Site,
    body: BufReader<BodyReader<'static>>,
}

impl Client {
    pub fn new(source: &Source, connection: &Connection) -> Result<Client, ImportError> {
        let site = source.site();
        let base = match (&connection.server, site) {
            (Some(server), _) => server_address(server)?,
            (None, Site::Lichess) => "https://lichess.org".to_owned(),
            (None, Site::ChessCom) => "https://api.chess.com".to_owned(),
        };
        let token = connection.token.as_deref().filter(|_| site == Site::Lichess);
        let authorization = token.map(header_text).transpose()?.map(|it| format!("Bearer {it}"));

        let mut user_agent = format!("Tabiya/{}", env!("CARGO_PKG_VERSION"));
        if let Some(name) = source.name() {
            user_agent += &format!(" (account: {})", escape(name));
        }
        if let Some(contact) = &connection.contact {
            user_agent += &format!(" (contact: {})", header_text(contact)?);
        }
        let tls = TlsConfig::builder()
            .provider(TlsProvider::NativeTls)
            .root_certs(RootCerts::PlatformVerifier);
        let mut config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(user_agent)
            .http_status_as_error(false)
            .timeout_resolve(Some(CONNECT_TIME))
            .timeout_connect(Some(CONNECT_TIME))
            .timeout_per_read(Some(SILENCE));
        if connection.server.is_some() {
            config = config.proxy(None);
        }
        Ok(Client { site, agent: config.build().into(), base, authorization })
    }

    /// Closes the connection, which also ends a read that is waiting.
    pub fn hang_up(&self) {
        self.agent.clone().shutdown();
    }

    pub fn get(&self, path: &str, accept: &str) -> Result<Reply, ImportError> {
        let site = self.site;
        let mut request = self.agent.get(format!("{}{path}", self.base)).header("Accept", accept);
        if let Some(authorization) = &self.authorization {
            request = request.header("Authorization", authorization);
        }
        let response = request.call().map_err(|error| self.failure(error))?;
        let is_page = response.body().mime_type() == Some("text/html");
        match response.status().as_u16() {
            200 if is_page => Err(ImportError::WrongReply(site)),
            200 => Ok(Reply { site, body: BufReader::new(response.into_body().into_reader()) }),
            401 if site == Site::Lichess => Err(ImportError::Unauthorized),
            401 | 403 => Err(ImportError::Forbidden(site)),
            404 if is_page && site == Site::Lichess => Err(ImportError::NotFoundPage),
            429 => Err(ImportError::RateLimited(site)),
            status => Err(ImportError::Status { site, status }),
        }
    }

    pub fn get_json<T: DeserializeOwned>(&self, path: &str) -> Result<T, ImportError> {
        let mut bytes = Vec::new();
        let mut reply = self.get(path, "application/json")?;
        reply.read_all(&mut bytes)?;
        reply.parse(&bytes)
    }

    fn failure(&self, error: ureq::Error) -> ImportError {
        let site = self.site;
        let cause = match error {
            ureq::Error::HostNotFound => "its address was not found".to_owned(),
            ureq::Error::Timeout(_) => "it does not answer".to_owned(),
            ureq::Error::Io(error) => match error.kind() {
                ErrorKind::ConnectionRefused => "the connection was refused".to_owned(),
                ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset => {
                    return ImportError::CutOff(site);
                }
                _ => error.to_string(),
            },
            ureq::Error::Protocol(_) | ureq::Error::TooManyRedirects => {
                return ImportError::WrongReply(site);
            }
            error => error.to_string(),
        };
        ImportError::Offline { site, cause }
    }
}

impl Reply {
    /// On failure, `bytes` has what did arrive.
    pub fn read_all(&mut self, bytes: &mut Vec<u8>) -> Result<(), ImportError> {
        let read = self.body.by_ref().take(LONGEST_REPLY).read_to_end(bytes);
        self.check(read).map(drop)
    }

    /// The value on the next line of a stream of JSON.
    pub fn next_json<T: DeserializeOwned>(&mut self) -> Result<Option<T>, ImportError> {
        let mut line = Vec::new();
        // A server with nothing to say yet sends empty lines.
        while line.trim_ascii().is_empty() {
            line.clear();
            let read = self.body.by_ref().take(LONGEST_REPLY).read_until(b'\n', &mut line);
            if self.check(read)? == 0 {
                return Ok(None);
            }
        }
        self.parse(&line).map(Some)
    }

    fn check(&self, read: std::io::Result<usize>) -> Result<usize, ImportError> {
        match read {
            Ok(length) if length as u64 == LONGEST_REPLY => Err(ImportError::WrongReply(self.site)),
            Ok(length) => Ok(length),
            Err(_) => Err(ImportError::CutOff(self.site)),
        }
    }

    fn parse<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, ImportError> {
        serde_json::from_slice(bytes).map_err(|error| match error.is_eof() {
            true => ImportError::CutOff(self.site),
            false => ImportError::WrongReply(self.site),
        })
    }
}

/// `name` as one part of a path.
pub(super) fn escape(name: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
    utf8_percent_encode(name, RESERVED).to_string()
}

fn header_text(text: &str) -> Result<&str, ImportError> {
    let is_plain = text.trim().bytes().all(|byte| byte.is_ascii_graphic() || byte == b' ');
    is_plain.then_some(text.trim()).ok_or(ImportError::InvalidHeader)
}

fn server_address(text: &str) -> Result<String, ImportError> {
    let address = text.trim().trim_end_matches('/');
    match address.parse::<Uri>() {
        Ok(uri) if matches!(uri.scheme_str(), Some("http" | "https")) => Ok(address.to_owned()),
        _ => Err(ImportError::InvalidServer(text.to_owned())),
    }
}
