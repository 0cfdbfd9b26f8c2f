//! The rules of chess, its notations, game trees and PGN.

pub mod attacks;
mod bitboard;
mod castling;
mod clock;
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
