//! Plays the moves of a game's text, and tells a visitor what it meets.

use std::ops::Range;

use super::header::Header;
use super::lexer::{Lexer, Token};
use super::numbering::Numbering;
use super::problem::{Refusal, Report};
use super::{MAX_DEPTH, MAX_MOVES, Problem, unread};
use crate::san::{Language, San};
use crate::{Color, GameResult, Move, Nag, Position, SanError};

/// A game with more faults than this is not a game.
const MAX_FAULTS: usize = 1000;

/// Receives a game in the order of its text. Variations are always balanced.
pub(super) trait Visitor {
    /// A legal or null move.
    fn play(&mut self, _mv: Move) {}
    /// The same, for those who also want the position before it.
    #[inline(always)]
    fn play_from(&mut self, _before: &Position, mv: Move) {
        self.play(mv);
    }
    fn number(&mut self) {}
    fn nag(&mut self, _nag: Nag) {}
    fn comment(&mut self, _text: &str, _body: Range<usize>) {}
    /// An alternative to the last move starts.
    fn open(&mut self) {}
    fn close(&mut self) {}
    /// The rest of the current line, which cannot be read.
    fn fault(&mut self, _problem: &Problem, _unread: String) {}
    fn finish(&mut self, _result: GameResult) {}
}

/// Only checks.
impl Visitor for () {}

/// Replays the game, and gives the offset of its first fault.
pub(super) fn replay(
    text: &str,
    header: &Header,
    language: Option<&Language>,
    visitor: &mut impl Visitor,
    report: &mut Report,
) -> Result<Option<usize>, Refusal> {
    let text = &text[..header.movetext.end.max(header.movetext.start)];
    let mut replay = Replay {
        text,
        lexer: Lexer::new(text.as_bytes(), header.movetext.start, language),
        line: Line {
            position: header.start(),
            last: None,
            opening: None,
            numbering: Numbering::new(header.start.is_some()),
        },
        outer: Vec::new(),
        number: 0..0,
        is_numbered: false,
        has_lower_case_pieces: None,
        result: header.result,
        moves: 0,
        faults: Vec::new(),
        visitor,
        report,
    };
    replay.run()?;
    Ok(replay.faults.first().copied())
}

/// The main line or a variation, as far as it has been read.
struct Line<'a> {
    /// The position before `last`, where a variation would start. A move is played only when the
    /// next one needs it, so that no position has to be copied in case one does.
    position: Position,
    last: Option<Move>,
    /// The lexer as it was at a variation's bracket.
    opening: Option<Lexer<'a>>,
    numbering: Numbering,
}

impl Line<'_> {
    /// Plays the last move, whose place the next one is about to take.
    #[inline(always)]
    fn catch_up(&mut self) {
        if let Some(mv) = self.last {
            self.position = self.position.play_unchecked(mv);
        }
    }
}

struct Replay<'a, 'r, V> {
    text: &'a str,
    lexer: Lexer<'a>,
    line: Line<'a>,
    /// The lines that the current one branches from.
    outer: Vec<Line<'a>>,
    /// The last move number.
    number: Range<usize>,
    /// Whether that number still waits for its move.
    is_numbered: bool,
    /// Found out when first needed.
    has_lower_case_pieces: Option<bool>,
    result: GameResult,
    moves: usize,
    faults: Vec<usize>,
    visitor: &'a mut V,
    report: &'a mut Report<'r>,
}

impl<V: Visitor> Replay<'_, '_, V> {
    fn run(&mut self) -> Result<(), Refusal> {
        while let Some(token) = self.lexer.next() {
            match token {
                Token::Move(san) => self.play(san)?,
                Token::Number => {
                    (self.number, self.is_numbered) = (self.lexer.span(), true);
                    self.visitor.number();
                }
                Token::Comment { body, is_closed } => {
                    if !is_closed {
                        self.report.error(self.lexer.start(), "this comment is never closed");
                    }
                    self.visitor.comment(self.text, body);
                }
                Token::Nag(nag) => self.visitor.nag(nag),
                Token::Open => self.open()?,
                Token::Close if self.close() => {}
                Token::Close => self.report.warn(self.lexer.start(), "this ) closes no variation"),
                Token::Result(result) if self.outer.is_empty() || unread::is_last(&self.lexer) => {
                    self.set_result(result);
                }
                Token::Result(_) | Token::Remark => {
                    self.visitor.comment(self.text, self.lexer.span());
                }
                Token::Unknown => {
                    self.fault(SanError::not_a_move(&self.text[self.lexer.span()]).to_string())?;
                }
                Token::StrayBrace => {
                    self.report.warn(self.lexer.start(), "this } closes no comment");
                }
                Token::Tag(_) => {}
            }
        }
        if let Some(bracket) = &self.line.opening {
            self.report.error(bracket.start(), "this variation is never closed");
            while self.close() {}
        }
        self.visitor.finish(self.result);
        Ok(())
    }

    #[inline]
    fn play(&mut self, san: San) -> Result<(), Refusal> {
        self.line.catch_up();
        let Some(mv) = self.line.position.resolve(san).or_else(|| self.as_bishop(san)) else {
            return self.refuse_move(san);
        };
        if std::mem::take(&mut self.is_numbered) {
            let written = &self.text.as_bytes()[self.number.start..];
            if let Some(oddity) = self.line.numbering.note(written, &self.line.position) {
                self.report.warn(self.number.start, oddity);
            }
        }
        self.moves += 1;
        if self.moves > MAX_MOVES {
            let message = format!("the game has more than the limit of {MAX_MOVES} half-moves");
            return Err(Refusal(self.lexer.start(), message));
        }
        self.line.last = Some(mv);
        self.visitor.play_from(&self.line.position, mv);
        Ok(())
    }

    /// `bxc3` where no pawn can: a matter of course in a game of `nf6` and `qe7`, and else a guess.
    #[cold]
    fn as_bishop(&mut self, san: San) -> Option<Move> {
        let text = self.text.as_bytes();
        // In `b1c3` the letter is a file.
        let is_coordinates = text.get(self.lexer.start() + 1).is_some_and(u8::is_ascii_digit);
        let mv = self.line.position.resolve_as_bishop(san).filter(|_| !is_coordinates)?;
        let is_habit = *self.has_lower_case_pieces.get_or_insert_with(|| {
            let mut lexer = Lexer::new(text, 0, None);
            let mut starts = std::iter::from_fn(|| Some((lexer.next()?, text[lexer.start()])));
            starts.any(|start| matches!(start, (Token::Move(_), b'n' | b'r' | b'q' | b'k')))
        });
        if !is_habit {
            let written = &self.text[self.lexer.span()];
            let message = format!("no pawn can play {written}, so it was read as a bishop's move");
            self.report.warn(self.lexer.start(), message);
        }
        Some(mv)
    }

    #[cold]
    fn refuse_move(&mut self, san: San) -> Result<(), Refusal> {
        let position = &self.line.position;
        let dots = if position.turn() == Color::White { "." } else { "..." };
        let error = position.explain(san, &self.text[self.lexer.span()]);
        self.fault(format!("{}{dots} {error}", position.fullmove_number()))
    }

    fn open(&mut self) -> Result<(), Refusal> {
        if self.line.last.is_none() {
            return self.fault("this variation follows no move".to_owned());
        }
        if self.outer.len() == MAX_DEPTH {
            return Err(unread::too_deep(self.lexer.start()));
        }
        let line = Line { last: None, opening: Some(self.lexer.clone()), ..self.line };
        self.outer.push(std::mem::replace(&mut self.line, line));
        self.is_numbered = false;
        self.visitor.open();
        Ok(())
    }

    /// Leaves the current variation, if this is one.
    fn close(&mut self) -> bool {
        let Some(outer) = self.outer.pop() else { return false };
        (self.line, self.is_numbered) = (outer, false);
        self.visitor.close();
        true
    }

    /// The tag has the last word, unless it leaves the result open.
    fn set_result(&mut self, written: GameResult) {
        let tag = self.result;
        if tag == GameResult::Unfinished {
            self.result = written;
        } else if written != tag {
            let message = format!("the moves end in {written}, but the Result tag's {tag} is kept");
            self.report.warn(self.lexer.start(), message);
        }
    }

    /// Gives up on the current line at the last token, and passes the rest of it.
    #[cold]
    fn fault(&mut self, message: String) -> Result<(), Refusal> {
        let at = self.lexer.start();
        if self.faults.len() == MAX_FAULTS {
            return Err(Refusal(at, format!("the game has more than {MAX_FAULTS} faults")));
        }
        self.faults.push(at);
        let is_numbered = !self.number.is_empty()
            && Lexer::new(self.text.as_bytes(), self.number.end, None).skip_space() == at;
        match &self.line.opening {
            Some(bracket) if self.line.last.is_none() => self.lexer = bracket.clone(),
            _ => self.lexer.rewind(if is_numbered { self.number.start } else { at }),
        }
        let unread = unread::take(self.text, &mut self.lexer, self.outer.len())?;
        self.visitor.fault(self.report.error(at, message), unread);
        Ok(())
    }
}
