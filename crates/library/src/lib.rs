//! Files of games, read and written so that nothing is lost. Its API is not promised.
//!
//! Everything here blocks but [`list`].

mod atomic;
mod error;
mod games;
pub mod list;
mod lock;
mod slot;
#[cfg(test)]
mod tests;
pub mod versioned;

pub use atomic::write_atomically;
pub use error::StorageError;
pub use games::{Opened, Origin, append, create, open, open_at, save};
pub use list::Locator;
pub use slot::Slot;
