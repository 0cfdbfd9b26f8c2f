//! Files of games, read and written so that nothing is lost. Its API is not promised.
//!
//! Everything here blocks but [`list`].

mod atomic;
mod cache;
mod error;
mod games;
pub mod list;
mod lock;
mod name;
mod slot;
#[cfg(test)]
mod tests;
pub mod versioned;

pub use atomic::write_atomically;
pub use cache::cache_folder;
pub use error::StorageError;
pub use games::{Opened, Origin, append, create, find_saved, open, open_at, read_again, save};
pub use list::Locator;
pub use name::PlayerName;
pub use slot::Slot;
