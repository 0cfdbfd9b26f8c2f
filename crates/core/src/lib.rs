//! The rules of chess, its notations, game trees and PGN. Standard chess and Chess960 are one game
//! here, and nothing touches a file, a clock or a thread.
//!
//! # Positions and moves
//!
//! A [`Position`] is always valid, and cheap to copy: playing a move gives a new one, so there is
//! nothing to undo. A [`Move`] comes from a position, by its list of legal moves or by its parsers.
//!
//! ```
//! use tabiya_core::{Color, Position};
//!
//! let mut position = Position::initial();
//! assert_eq!(position.legal_moves().len(), 20);
//! for san in ["f3", "e5", "g4", "Qh4#"] {
//!     position = position.play(position.parse_san(san)?)?;
//! }
//! assert!(position.is_checkmate() && position.turn() == Color::White);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What may be invalid, as in a position editor, is a [`Setup`] until it has been checked.
//!
//! # Games
//!
//! A position knows nothing of the moves before it. A [`Game`] does: it is a tree of moves, each
//! named by a [`NodeId`] and carrying its [`Notes`]. The first child of a node is the main line.
//!
//! ```
//! use tabiya_core::{Nag, NodeId, pgn};
//!
//! let mut game = pgn::read_str("1. e4 e5 2. Qh5 *").remove(0).game.ok_or("no game")?;
//! let queen_move = game.line_end(NodeId::ROOT);
//! game.notes_mut(queen_move).toggle_nag(Nag::DUBIOUS);
//!
//! let before = game[queen_move].parent().ok_or("no move")?;
//! let better = game.play(before, game[before].position().parse_san("Nf3")?)?;
//! game.notes_mut(better).comment = "Knights first".into();
//! assert!(pgn::write(&game).ends_with("2. Qh5 $6 (2. Nf3 {Knights first}) *\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Reading is forgiving, and writing is strict
//!
//! The parsers take what people and other programs really write. What they refuse, they refuse in
//! words that can be shown to a user.
//!
//! ```
//! let position = tabiya_core::Position::initial();
//! assert_eq!(position.san(position.parse_san("♘g1-f3!")?), "Nf3");
//! let refusal = position.parse_san("Ke3").unwrap_err().to_string();
//! assert!(refusal.contains("White's king cannot go to e3"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | Read or write FEN | [`read_fen`], [`Position::fen`] |
//! | Read or write a move | [`Position::parse_san`], [`Position::san`], [`Position::parse_uci`], [`Move::uci`] |
//! | Stream a file of any size | [`pgn::Reader`] |
//! | Know whether a game is over | [`Game::status`] |
//! | Keep time | [`Clock`], [`TimeControl`] |
//! | Reason about squares | [`Bitboard`], [`attacks`], [`exchange`] |
//! | Write a search | [`Position::for_each_move`], [`Position::play_unchecked`], [`perft()`] |

pub mod attacks;
mod bitboard;
mod castling;
mod clock;
pub mod exchange;
mod fen;
mod game;
mod legality;
mod movegen;
mod moves;
mod perft;
pub mod pgn;
mod piece;
mod position;
mod san;
mod score;
mod setup;
mod square;
mod stable;
mod status;
mod uci;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use castling::CastlingSide;
pub use clock::{Bonus, Clock, InvalidTimeControl, TimeControl};
pub use fen::{FenError, FenNotice, read_fen};
pub use game::{Brush, Fault, Game, GameResult, InvalidTag, Nag, Node, NodeId, Notes, Shape, Tags};
pub use movegen::MoveKind;
pub use moves::{Move, MoveList};
pub use perft::perft;
pub use piece::{Color, Piece, Role};
pub use position::{IllegalMove, Position};
pub use san::SanError;
pub use score::Score;
pub use setup::{InvalidSetup, Setup, SetupProblem};
pub use square::{File, InvalidSquare, Rank, Square};
pub use status::Status;
pub use uci::{CastlingNotation, UciMoveError};
