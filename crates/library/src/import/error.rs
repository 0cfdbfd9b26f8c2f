//! Why an import stopped, in words for the user.

use super::Site;
use crate::StorageError;

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("The import was cancelled")]
    Cancelled,
    #[error("Cannot reach {site}: {cause}. Check that you are online")]
    Offline { site: Site, cause: String },
    #[error("{site} has no account named “{name}”")]
    UnknownName { site: Site, name: String },
    /// How Lichess turns away a program that it does not trust.
    #[error("Lichess answered with a “not found” page. Check the name, or try an access token")]
    NotFoundPage,
    #[error("Lichess has no game at this address")]
    UnknownGame,
    #[error("Lichess has no public study at this address. A private one needs your access token")]
    UnknownStudy,
    #[error("This game is still being played, or was aborted")]
    Unfinished,
    #[error("This cannot be read: {0}")]
    Unreadable(String),
    #[error("{0} has had too many requests (rate limit). Wait a minute and import again")]
    RateLimited(Site),
    #[error("Lichess did not accept the access token, or wants one")]
    Unauthorized,
    #[error("{0} refused the request. It may want a contact, such as your e-mail address")]
    Forbidden(Site),
    #[error("The connection to {0} was cut off. Import again to get the rest")]
    CutOff(Site),
    #[error("{0} sent something other than games. A network that wants a sign-in can cause this")]
    WrongReply(Site),
    #[error("{site} answered with error {status}. Try again later")]
    Status { site: Site, status: u16 },
    /// Months are written `2024-03`.
    #[error("chess.com could not give the games of {}. Import again later", .0.join(", "))]
    MissingMonths(Vec<String>),
    #[error("“{0}” is not a server's address, such as http://127.0.0.1:8080")]
    InvalidServer(String),
    #[error("An access token and a contact may hold only plain letters, digits and punctuation")]
    InvalidHeader,
    #[error(transparent)]
    Storage(#[from] StorageError),
}
