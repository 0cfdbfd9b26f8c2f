//! Files on disk, read and written so that nothing is lost. Everything here blocks but [`index`].

mod atomic;
mod error;
mod games;
pub mod index;
mod lock;
mod slot;
#[cfg(test)]
mod tests;
pub mod versioned;

pub use atomic::write_atomically;
pub use error::StorageError;
pub use games::{Opened, Origin, append, create, open, open_at, save};
pub use index::Locator;
pub use slot::Slot;
