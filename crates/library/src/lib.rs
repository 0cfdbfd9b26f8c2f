//! Files of games, read and written so that nothing is lost. Its API is not promised.
//!
//! Everything here blocks but [`list`].

mod atomic;
mod cache;
#[cfg(test)]
mod charset_tests;
mod convert;
mod durable;
mod error;
mod games;
pub mod list;
mod lock;
mod name;
mod open;
mod reviews;
mod slot;
#[cfg(test)]
mod tests;
pub mod unpack;
pub mod versioned;

pub use atomic::write_atomically;
pub use cache::cache_folder;
pub use convert::convert_to_utf8;
pub use error::StorageError;
pub use games::{Origin, append, create, find_saved, read_again, save};
pub use list::Locator;
pub use name::PlayerName;
pub use open::{Opened, Opening, open, open_at};
pub use reviews::{ReviewError, Reviews};
pub use slot::Slot;
