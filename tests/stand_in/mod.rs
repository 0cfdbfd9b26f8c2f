//! A server on loopback that stands in for Lichess and chess.com.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

pub enum Reply {
    Whole(u16, &'static str, String),
    /// Promises more than this, and hangs up.
    Cut(String),
    /// Promises more than this, and waits for the client to hang up.
    #[cfg_attr(not(unix), allow(dead_code))]
    Stalled(String),
}

impl Reply {
    pub fn ok(body: impl Into<String>) -> Reply {
        Reply::Whole(200, "application/octet-stream", body.into())
    }

    pub fn error(status: u16) -> Reply {
        Reply::Whole(status, "application/json", r#"{"error":"No"}"#.to_owned())
    }
}

pub struct Server {
    pub address: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// `answer` is given each request's path, with its query.
    pub fn start(mut answer: impl FnMut(&str) -> Reply + Send + 'static) -> Server {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::<Mutex<Vec<String>>>::default();
        let log = Arc::clone(&requests);
        thread::spawn(move || {
            for mut stream in listener.incoming().map(Result::unwrap) {
                let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                log.lock().unwrap().push(head.join("\n"));
                let reply = answer(head[0].split(' ').nth(1).unwrap());
                let (status, kind, body, missing) = match &reply {
                    Reply::Whole(status, kind, body) => (*status, *kind, body, 0),
                    Reply::Cut(body) | Reply::Stalled(body) => (200, "text/plain", body, 100),
                };
                let length = body.len() + missing;
                let fields = format!("Content-Type: {kind}\r\nContent-Length: {length}");
                let text =
                    format!("HTTP/1.1 {status} X\r\n{fields}\r\nConnection: close\r\n\r\n{body}");
                _ = stream.write_all(text.as_bytes());
                if matches!(reply, Reply::Stalled(_)) {
                    _ = stream.read(&mut [0]);
                }
            }
        });
        Server { address, requests }
    }

    /// The first line and the header of each request since this was last called.
    pub fn requests(&self) -> Vec<String> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}
