//! Moves as people make and read them: by dragging, ahead of their turn, or by typing.

use tabiya_core::{
    Bitboard, CastlingNotation, Color, File, Game, Move, NodeId, Position, Rank, Role, Square,
    attacks,
};

use crate::look::Sound;

/// A piece taken from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Gesture {
    pub fn resolve(self, position: &Position) -> Option<Move> {
        position.legal_moves().into_iter().find(|&mv| {
            mv.from() == self.from
                && mv.promotion() == self.promotion
                && drops(mv).contains(self.to)
        })
    }
}

/// Where a piece may be dropped to make `mv`. A king castles onto its rook or by a long step: a
/// single step, which Chess960 can have, stays a plain king move.
pub fn drops(mv: Move) -> Bitboard {
    let (from, to) = (mv.from(), mv.king_destination());
    let long_step = from.file().index().abs_diff(to.file().index()) > 1;
    Bitboard::from(mv.to()) | if long_step { to.into() } else { Bitboard::EMPTY }
}

/// Where the piece on `from` might be able to go once the other side has moved.
pub fn premove_drops(position: &Position, from: Square) -> Bitboard {
    let Some(piece) = position.piece_at(from) else { return Bitboard::EMPTY };
    let mut squares = attacks::of(piece, from, Bitboard::EMPTY);
    let mut add = |square: Option<Square>| {
        squares = square.map_or(squares, |square| squares | square);
    };
    match piece.role {
        Role::Pawn => {
            let (forward, home) = match piece.color {
                Color::White => (1, Rank::Second),
                Color::Black => (-1, Rank::Seventh),
            };
            add(from.offset(0, forward));
            add(from.offset(0, 2 * forward).filter(|_| from.rank() == home));
        }
        Role::King => {
            for rook in position.castling_rooks() & position.by_color(piece.color) {
                let file = if rook.index() > from.index() { File::G } else { File::C };
                add(Some(rook));
                add(Some(Square::new(file, from.rank())).filter(|&square| square != from));
            }
        }
        _ => {}
    }
    squares
}

/// The legal moves that typed text could be the start of, whatever its letter case. A move that the
/// text spells out in full stands alone.
pub fn completions(position: &Position, typed: &str) -> Vec<Move> {
    if let Ok(mv) = position.parse_san(typed.trim())
        && !mv.is_null()
    {
        return vec![mv];
    }
    let plain = |text: &str| -> String {
        let letters = text.chars().filter(|&c| c.is_alphanumeric() && c != 'x' && c != 'X');
        letters.map(|c| if c == '0' { 'o' } else { c.to_ascii_lowercase() }).collect()
    };
    let typed = plain(typed);
    let spelled = |fits: &dyn Fn(&str) -> bool| -> Vec<Move> {
        let spellings =
            |mv: Move| [position.san(mv), mv.uci(CastlingNotation::Standard).to_string()];
        let moves = position.legal_moves().into_iter();
        moves.filter(|&mv| spellings(mv).iter().any(|text| fits(&plain(text)))).collect()
    };
    let exact = spelled(&|text| text == typed);
    // O-O is a whole move, not the start of O-O-O.
    if exact.is_empty() && typed != "oo" {
        spelled(&|text| text.starts_with(&typed))
    } else {
        exact
    }
}

/// Adds the moves after `from`, as far as they are legal, and returns the last node.
pub fn add_line(game: &mut Game, from: NodeId, moves: &[Move]) -> NodeId {
    let mut node = from;
    for &mv in moves {
        let Ok(next) = game.play(node, mv) else { break };
        node = next;
    }
    node
}

/// The move that led to `node`, with the position that it was made in.
pub fn move_at(game: &Game, node: NodeId) -> Option<(&Position, Move)> {
    Some((game[game[node].parent()?].position(), game[node].mv()?))
}

/// A move with its number, such as "12… Nf6".
pub fn numbered(position: &Position, mv: Move) -> String {
    let dots = if position.turn() == Color::White { "." } else { "…" };
    format!("{}{dots}\u{a0}{}", position.fullmove_number(), position.san(mv))
}

pub fn sound_of(before: &Position, mv: Move) -> Sound {
    if mv.is_null() {
        Sound::Move
    } else if before.play_unchecked(mv).is_check() {
        Sound::Check
    } else if mv.promotion().is_some() {
        Sound::Promotion
    } else if mv.is_castle() {
        Sound::Castle
    } else if before.captured(mv).is_some() {
        Sound::Capture
    } else {
        Sound::Move
    }
}
