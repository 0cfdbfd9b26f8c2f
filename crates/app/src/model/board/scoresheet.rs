//! Entering a game: several moves at once, and correcting one without losing the rest.

use tabiya_ai::opening;
use tabiya_core::{Game, GameResult, Move, NodeId};

use super::ending::follow_rules;
use super::{Board, Mode};
use crate::look::Sound;
use crate::model::document::{Revision, Step, set_tag};
use crate::model::env::Env;
use crate::model::message::Message;
use crate::model::moves::add_line;
use crate::model::splice::{Rest, graft, splice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Correction {
    /// The next moves that are made take the place of as many.
    Replace,
    /// They go before the move. It takes one for each side, or the rest would change colour.
    Insert,
}

#[derive(Default)]
pub(super) struct Scoresheet {
    correcting: Option<Box<Correcting>>,
    /// The result came before the moves, so it does not mark their end.
    result_came_first: bool,
}

/// It lasts while the user stays at `cursor` and the game at `revision`.
#[derive(Clone)]
struct Correcting {
    kind: Correction,
    target: NodeId,
    /// The moves of an insertion that lacks its last. They stand in the game as a variation.
    begun: Game,
    started_at: Revision,
    cursor: NodeId,
    revision: Revision,
}

impl Board {
    fn scoresheet(&mut self) -> Option<&mut Scoresheet> {
        if let Mode::Analysis(analysis) = &mut self.mode {
            Some(&mut analysis.scoresheet)
        } else {
            None
        }
    }

    fn correcting(&self) -> Option<&Correcting> {
        let Mode::Analysis(analysis) = &self.mode else { return None };
        let now = (self.document.cursor(), self.document.revision());
        analysis.scoresheet.correcting.as_deref().filter(|it| (it.cursor, it.revision) == now)
    }

    /// The correction that the next move belongs to, and the move that it is about.
    pub fn correction(&self) -> Option<(Correction, NodeId)> {
        self.correcting().map(|it| (it.kind, it.target))
    }

    /// Goes to the position before `target`, and waits for the moves.
    pub(super) fn correct(&mut self, kind: Correction, target: NodeId) {
        let game = self.document.game();
        let parent = game.get(target).and_then(|node| node.parent());
        let Some(cursor) = parent.filter(|_| self.is_analysis()) else { return };
        let (begun, revision) = (Game::new(*game[cursor].position()), self.document.revision());
        self.document.step(Step::To(target));
        self.document.step(Step::To(cursor));
        self.set_correcting(Some(Correcting {
            kind,
            target,
            begun,
            started_at: revision,
            cursor,
            revision,
        }));
    }

    fn set_correcting(&mut self, correcting: Option<Correcting>) {
        if let Some(scoresheet) = self.scoresheet() {
            scoresheet.correcting = correcting.map(Box::new);
        }
    }

    /// Coming back to the same place later must not bring a correction back.
    pub(super) fn forget_stale_correction(&mut self) {
        if self.correcting().is_none() {
            self.set_correcting(None);
        }
    }

    /// Takes back half an insertion too.
    pub(super) fn stop_correcting(&mut self) {
        if let Some(Correcting { target, started_at, .. }) = self.correcting().cloned() {
            self.set_correcting(None);
            if self.document.revision() != started_at {
                self.document.undo();
            }
            self.document.step(Step::To(target));
        }
    }

    /// Adds a line at the cursor and goes to its end.
    pub(super) fn add_variation(&mut self, moves: &[Move], env: &mut Env) {
        let mut line = Game::new(*self.document.position());
        add_line(&mut line, NodeId::ROOT, moves);
        self.enter(&line, env);
    }

    /// The same for `moves`, a game from the position at the cursor, with its notes and result.
    pub(super) fn enter(&mut self, moves: &Game, env: &mut Env) {
        let cursor = self.document.cursor();
        if !self.is_analysis() || moves.start() != self.document.position() {
            return;
        }
        let end = match self.correcting().cloned() {
            Some(_) if moves[NodeId::ROOT].children().is_empty() => None,
            Some(correcting) => self.go_on_correcting(correcting, moves, env),
            None => self.append(moves, env),
        };
        if let Some(end) = end.filter(|&end| end != cursor) {
            self.document.step(Step::To(end));
            self.report_move(end, env);
            if self.ending(end, &env.settings).is_some() {
                env.sound(Sound::GameEnd);
            }
        }
    }

    fn append(&mut self, moves: &Game, env: &mut Env) -> Option<NodeId> {
        let (cursor, claims) = (self.document.cursor(), env.settings.claim_draws);
        let is_decided = |game: &Game| game.result() != GameResult::Unfinished;
        let comes_first = is_decided(self.document.game()) && !self.document.has_moves();
        let scoresheet = self.scoresheet()?;
        scoresheet.result_came_first |= comes_first;
        let extends = scoresheet.result_came_first;
        scoresheet.result_came_first &= !is_decided(moves);
        let add = |game: &mut Game| {
            let repeats = !extends && !moves[NodeId::ROOT].children().is_empty();
            let from = repeats.then(|| beyond_the_end(game, cursor)).flatten();
            graft(game, from.unwrap_or(cursor), moves)
        };
        self.change(env, |game| {
            let end = follow_opening(game, |game| follow_rules(game, claims, add));
            if is_decided(moves) && game.is_main_line(end) {
                game.set_result(moves.result());
            }
            end
        })
    }

    fn go_on_correcting(
        &mut self,
        mut correcting: Correcting,
        moves: &Game,
        env: &mut Env,
    ) -> Option<NodeId> {
        let (Correcting { kind, target, .. }, claims) = (&correcting, env.settings.claim_draws);
        let (replaces, target) = (*kind == Correction::Replace, *target);
        let begun = &mut correcting.begun;
        graft(begun, begun.line_end(NodeId::ROOT), moves);
        // The whole correction is one step of undo.
        self.stop_correcting();
        let parent = self.document.game()[target].parent()?;
        self.document.step(Step::To(parent));
        if !replaces && begun.main_line().count() % 2 == 1 {
            let cursor = self.change(env, |game| graft(game, parent, begun))?;
            self.document.step(Step::To(cursor));
            self.set_correcting(Some(Correcting {
                cursor,
                revision: self.document.revision(),
                ..correcting
            }));
            return Some(cursor);
        }
        let change = |game: &mut Game| splice(game, target, begun, replaces);
        let (end, rest) = self
            .change(env, |game| follow_opening(game, |game| follow_rules(game, claims, change)))?;
        env.tell(match rest {
            Rest::Kept => Message::Corrected,
            _ => Message::CorrectedInPart(self.id(), Box::new(rest)),
        });
        // A move that is replaced by itself changes nothing, and gets no new node.
        Some(if self.document.game().contains(end) { end } else { target })
    }
}

/// Where moves go if `node` ends a decided game: in a variation that repeats the last move, so
/// that the main line stays the game as it was played.
fn beyond_the_end(game: &mut Game, node: NodeId) -> Option<NodeId> {
    if game.result() == GameResult::Unfinished || node != game.line_end(NodeId::ROOT) {
        return None;
    }
    let variations = &game[game[node].parent()?].children()[1..];
    let repeated = variations.iter().copied().find(|&other| game[other].mv() == game[node].mv());
    repeated.or_else(|| game.repeat(node))
}

/// The ECO code of the main line.
pub fn eco(game: &Game) -> Option<&'static str> {
    Some(opening::of_line(game, game.line_end(NodeId::ROOT))?.eco)
}

/// Applies a change, and keeps the `ECO` tag in step with the main line if it was.
fn follow_opening<T>(game: &mut Game, change: impl FnOnce(&mut Game) -> T) -> T {
    let (old, answer) = (game.clone(), change(game));
    let is_same_line = old.line_end(NodeId::ROOT) == game.line_end(NodeId::ROOT);
    if !is_same_line
        && old.tags().get("ECO") == eco(&old)
        && let Some(opening) = opening::of_line(game, game.line_end(NodeId::ROOT))
    {
        set_tag(game, "ECO", opening.eco);
        if game.tags().get("Opening").is_some() && old.tags().get("ECO") != Some(opening.eco) {
            set_tag(game, "Opening", opening.name);
        }
    }
    answer
}
