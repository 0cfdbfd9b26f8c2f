//! Reading and writing PGN.
//!
//! A [`Reader`] cuts a stream into [`Record`]s without playing a move. Each record can then be
//! listed by its tags, checked, or read into a [`Game`](crate::Game); one tokenizer serves all
//! four. Lines of FEN or EPD are records too, so any text that a user opens or pastes goes through
//! the same door.
//!
//! ```
//! use tabiya_core::pgn;
//!
//! let entries = pgn::read_str("1.e4 e5 2.♘f3!? {The usual way} ½–½");
//! let game = entries[0].game.as_ref().unwrap();
//! assert!(pgn::write(game).ends_with("1. e4 e5 2. Nf3 $5 {The usual way} 1/2-1/2\n"));
//!
//! let entries = pgn::read_str("1. e4 e5 2. Ke3");
//! let problem = entries[0].problems[0].to_string();
//! assert_eq!(problem, "1:13: 2. Ke3 is illegal: White's king cannot go to e3");
//! ```

mod bookmark;
mod charset;
mod commands;
mod comment;
mod conventions;
mod diagram;
mod drawings;
mod encoding;
mod header;
mod language;
mod layout;
mod lexer;
mod main_line;
mod numbering;
mod problem;
mod puzzle;
mod reader;
mod record;
mod replay;
mod source;
mod split;
mod tree;
mod unread;
mod writer;

pub use bookmark::Bookmark;
pub use charset::{Charset, UnknownCharset};
pub use diagram::Diagram;
pub use encoding::Encoding;
pub use main_line::MainLineVisitor;
pub use problem::{Problem, Severity};
pub use reader::{Reader, read_str};
pub use record::{Entry, Record, RecordKind};
pub use writer::write;

/// The most text that one game may have.
pub const MAX_GAME_BYTES: usize = 16 << 20;

/// The most half-moves that one game may have, variations included. This bounds its memory.
pub const MAX_MOVES: usize = 1_500_000;

/// How deep variations may nest.
pub const MAX_DEPTH: usize = 256;
