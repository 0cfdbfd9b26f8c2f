//! Looking into one repertoire, and adding to it.

use std::sync::Arc;

use tabiya_ai::Stop;
use tabiya_core::{Color, Game, Move, NodeId, Position};
use tabiya_study::history::Source;
use tabiya_study::repertoire::{Gap, Refuted, Repertoire};

use super::{Training, TrainingTask, ask};
use crate::model::board::Board;
use crate::model::boards::{Boards, Placement};
use crate::model::env::Env;
use crate::model::moves::add_line;

/// A repertoire that is on screen, with what has been found in it. Dropping it ends the search.
pub struct Inspection {
    id: u64,
    stop: Stop,
    pub repertoire: Arc<Repertoire>,
    /// Of the opponents that the gaps are for.
    pub rating: u32,
    pub gaps: Option<Vec<Gap>>,
    pub refuted: Vec<Refuted>,
    /// The share that the engine has checked, from 0 to 1.
    pub checked: f32,
}

#[derive(Clone)]
pub enum Finding {
    Gaps(Vec<Gap>),
    Refuted(Box<Refuted>),
    Checked(f32),
}

impl Inspection {
    fn begin(repertoire: Arc<Repertoire>, env: &mut Env) -> Inspection {
        let (id, stop) = (env.random.u64(..), Stop::default());
        let rating = env.record.rating().unwrap_or_default().rating as u32;
        ask(TrainingTask::Inspect(id, Arc::clone(&repertoire), rating, stop.clone()), env);
        Inspection { id, stop, repertoire, rating, gaps: None, refuted: Vec::new(), checked: 0.0 }
    }

    pub(super) fn hear(&mut self, id: u64, finding: Finding) {
        match finding {
            _ if id != self.id => {}
            Finding::Gaps(gaps) => self.gaps = Some(gaps),
            Finding::Refuted(refuted) => self.refuted.push(*refuted),
            Finding::Checked(share) => self.checked = share,
        }
    }
}

impl Drop for Inspection {
    fn drop(&mut self) {
        self.stop.stop();
    }
}

impl Training {
    fn repertoire(&self, source: &Source) -> Option<Arc<Repertoire>> {
        self.trainer.repertoires.iter().find(|it| it.source() == source).cloned()
    }

    pub(super) fn inspect(&mut self, source: Option<Source>, env: &mut Env) {
        let repertoire = source.and_then(|source| self.repertoire(&source));
        self.inspection = repertoire.map(|repertoire| Inspection::begin(repertoire, env));
        self.outcome = None;
    }

    /// Looks afresh at a repertoire whose file has changed.
    pub(super) fn follow_inspected(&mut self, env: &mut Env) {
        let Some(Inspection { repertoire, .. }) = &self.inspection else { return };
        if self.repertoire(repertoire.source()).is_none_or(|now| !Arc::ptr_eq(&now, repertoire)) {
            self.inspect(Some(repertoire.source().clone()), env);
        }
    }

    /// The repertoire that Tabiya keeps itself for a colour, beside "My games".
    pub fn own_repertoire(&self, color: Color) -> Source {
        Source { path: self.my_games.with_file_name(format!("My openings as {color}.pgn")), color }
    }
}

pub(super) fn open_line(
    bottom: Color,
    start: Position,
    moves: &[Move],
    boards: &mut Boards,
    env: &mut Env,
) {
    let mut game = Game::new(start);
    let end = add_line(&mut game, NodeId::ROOT, moves);
    boards.open(Board::analysing_at(game, end, bottom, env), Placement::NewTab, env);
}
