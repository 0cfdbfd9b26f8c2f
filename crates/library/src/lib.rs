//! Files of games, read and written so that nothing is lost. Its API is not promised.
//!
//! Everything here blocks.

mod atomic;
mod cache;
#[cfg(test)]
mod charset_tests;
pub mod collection;
mod convert;
mod durable;
mod error;
pub mod explorer;
mod file;
mod games;
pub mod import;
pub mod index;

mod lock;
mod name;
mod names;
mod open;
mod parallel;
mod reviews;
pub mod search;
mod slot;
pub mod tags;
#[cfg(test)]
mod tests;
pub mod unpack;
pub mod versioned;

pub use atomic::write_atomically;
pub use cache::cache_folder;
pub use collection::append_all;
pub use convert::convert_to_utf8;
pub use error::StorageError;
pub use explorer::builtin;
pub use file::Locator;
pub use games::{Origin, append, create, find_saved, read_again, save};
pub use name::PlayerName;
pub use names::Names;
pub use open::{Asides, Opened, Opening, open, open_at};
pub use reviews::{ReviewError, Reviews};
pub use slot::Slot;
