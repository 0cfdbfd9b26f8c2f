//! Moves that the user makes: on the board, ahead of their turn, or by typing.

use tabiya_core::{
    Bitboard, CastlingNotation, Color, File, Game, GameResult, Move, NodeId, Position, Rank, Role,
    Square, attacks,
};

use super::Model;
use super::document::Step;
use super::ending::follow_rules;
use super::play::Phase;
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

/// Where `moves` go if `node` ends a decided game: in a variation that repeats the last move, so
/// that the main line stays the game as it was played.
fn beyond_the_end(game: &mut Game, node: NodeId, moves: &[Move]) -> Option<NodeId> {
    let is_decided_end =
        game.result() != GameResult::Unfinished && node == game.line_end(NodeId::ROOT);
    if !is_decided_end || !game[node].position().is_legal(*moves.first()?) {
        return None;
    }
    let variations = &game[game[node].parent()?].children()[1..];
    let repeated = variations.iter().copied().find(|&other| game[other].mv() == game[node].mv());
    repeated.or_else(|| game.repeat(node))
}

/// What the user may do with the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    Still,
    Move,
    Premove,
}

impl Model {
    pub fn hand(&self) -> Hand {
        if let Some(retry) = &self.retry {
            return if retry.awaits_move() { Hand::Move } else { Hand::Still };
        }
        let Some(play) = self.play.as_ref().filter(|play| !play.is_final()) else {
            return Hand::Move;
        };
        let turn = self.document.position().turn();
        if play.phase == Phase::Paused
            || play.live != self.document.cursor()
            || self.is_dead_end(play.live)
        {
            Hand::Still
        } else if play.terms.is_person(turn) {
            Hand::Move
        } else if play.terms.is_person(!turn) && !play.is_over() && self.settings.premoves {
            Hand::Premove
        } else {
            Hand::Still
        }
    }

    pub(super) fn gesture(&mut self, gesture: Gesture) {
        if self.hand() == Hand::Premove {
            self.set_premove(Some(gesture));
        } else if let Some(mv) = gesture.resolve(self.document.position()) {
            self.make_move(mv);
        }
    }

    pub(super) fn set_premove(&mut self, premove: Option<Gesture>) {
        if let Some(play) = &mut self.play {
            play.premove = premove;
        }
    }

    pub(super) fn make_move(&mut self, mv: Move) {
        if self.hand() != Hand::Move || !self.document.position().is_legal(mv) {
            return;
        }
        if self.retry.is_some() {
            self.attempt(mv);
        } else if self.play.as_ref().is_some_and(|play| !play.is_final()) {
            self.play_move(mv);
        } else {
            self.stop_playing();
            self.add_variation(&[mv]);
        }
    }

    /// Adds a line at the cursor and goes to its end. In a game, only its first move is made.
    pub(super) fn follow_line(&mut self, moves: &[Move]) {
        match moves.first() {
            Some(&first) if self.play.is_some() || self.retry.is_some() => self.make_move(first),
            _ => self.add_variation(moves),
        }
    }

    fn add_variation(&mut self, moves: &[Move]) {
        let (cursor, claims) = (self.document.cursor(), self.settings.claim_draws);
        let add = |game: &mut Game| {
            let from = beyond_the_end(game, cursor, moves).unwrap_or(cursor);
            add_line(game, from, moves)
        };
        let end = self.document.edit(|game| follow_rules(game, claims, add));
        if end != cursor {
            self.document.step(Step::To(end));
            self.report_move(end);
            if self.is_dead_end(end) {
                self.sound(Sound::GameEnd);
            }
        }
    }

    pub(super) fn step(&mut self, step: Step) {
        let from = self.document.cursor();
        self.retry = None;
        self.document.step(step);
        self.follow_cursor();
        let to = self.document.cursor();
        if self.document.node().parent() == Some(from) {
            self.report_move(to);
        } else if to != from {
            self.announcement = self.describe(to);
        }
    }

    /// Lets the move that led to `node` be heard, as a sound and by screen readers.
    pub(super) fn report_move(&mut self, node: NodeId) {
        self.announcement = self.describe(node);
        if let Some((before, mv)) = move_at(self.document.game(), node) {
            self.sound(sound_of(before, mv));
        }
    }

    fn describe(&self, node: NodeId) -> String {
        match move_at(self.document.game(), node) {
            Some((before, mv)) => spoken(before, mv),
            None => "Start position".into(),
        }
    }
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

/// A move in words: "White knight g1 takes pawn f3, check".
fn spoken(before: &Position, mv: Move) -> String {
    let color = before.turn();
    let Some(piece) = before.piece_at(mv.from()).filter(|_| !mv.is_null()) else {
        return format!("{color} passes");
    };
    let (name, from, to) = (piece.role.name(), mv.from(), mv.to());
    let mut words = match before.captured(mv) {
        _ if mv.is_castle() && to.index() > from.index() => format!("{color} castles kingside"),
        _ if mv.is_castle() => format!("{color} castles queenside"),
        Some(victim) => format!("{color} {name} {from} takes {} {to}", victim.name()),
        None => format!("{color} {name} {from} to {to}"),
    };
    if let Some(role) = mv.promotion() {
        words += &format!(", promotes to {}", role.name());
    }
    let after = before.play_unchecked(mv);
    if after.is_check() {
        words += if after.is_checkmate() { ", checkmate" } else { ", check" };
    }
    words
}
