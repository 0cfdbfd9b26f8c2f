//! Finding puzzles in games.
//!
//! Every position gets a glance. Where the glance shows that a move threw the game away, the
//! punishment is worked out twice: roughly, which discards most cases cheaply, and then with care.

use tabiya_ai::review::win_percent;
use tabiya_ai::{Builtin, Engine, Limits, Line, Report, Request, Stop};
use tabiya_core::{Game, Move, Position, Score};

use super::material::{lead, plain_lead};
use super::{Puzzle, Themes};

const HASH_MB: usize = 2;
/// The least that the solver's move must be worth.
const WINNING: Score = Score::Centipawns(220);
/// The points of win% that the mistake must lose.
const SWING: f32 = 18.0;
/// The points of win% by which the solver's move must beat every other.
const MARGIN: f32 = 26.0;
/// The most that any other move may be worth: a second way to win spoils a puzzle.
const RIVAL: Score = Score::Centipawns(160);
/// The material, in pawns, that a puzzle without mate must win.
const GAIN: i32 = 2;
const MAX_SOLVER_MOVES: usize = 6;

/// Finds puzzles with the built-in engine. The same games give the same puzzles.
#[derive(Debug)]
pub struct Miner {
    engine: Builtin,
    glance_nodes: u64,
    careful_nodes: u64,
}

impl Default for Miner {
    /// A miner for the user's games, which are few enough for a close look.
    fn default() -> Self {
        Self::new(2_000, 40_000)
    }
}

impl Miner {
    /// A miner that searches `glance_nodes` for a glance or a rough solution, and `careful_nodes`
    /// to show that no other move is as good as a solution's first.
    pub fn new(glance_nodes: u64, careful_nodes: u64) -> Self {
        Self { engine: Builtin::new(HASH_MB, 1), glance_nodes, careful_nodes }
    }

    /// The rated puzzles of the main line, each with the ply of its mistake, from 1. A tactic that
    /// stays on the board for several moves counts once.
    pub fn mine(&mut self, game: &Game) -> Vec<(usize, Puzzle)> {
        self.engine.new_game();
        let mut found: Vec<(usize, Puzzle)> = Vec::new();
        let mut position = *game.start();
        let Some(mut before) = self.glance(&position) else { return found };
        for node in game.main_line().map(|id| &game[id]) {
            let (Some(mv), Some(after)) = (node.mv(), self.glance(node.position())) else { break };
            let is_new = found.iter().all(|(_, puzzle)| puzzle.solution()[0] != after.moves[0]);
            if is_new && !mv.is_null() && Self::is_blunder(&before, &after) {
                let puzzle = self.examine(&position, mv, |_| true);
                found.extend(
                    puzzle.map(|it| (node.ply(), Puzzle { rating: it.estimate_rating(), ..it })),
                );
            }
            (position, before) = (*node.position(), after);
        }
        found
    }

    /// A quick opinion of the position, unless the game is over.
    fn glance(&mut self, position: &Position) -> Option<Line> {
        self.search(position, Vec::new(), self.glance_nodes)
    }

    /// Whether the move between two glances may have lost the game.
    fn is_blunder(before: &Line, after: &Line) -> bool {
        after.score >= WINNING && win_percent(after.score) - win_percent(-before.score) >= SWING
    }

    /// The unrated puzzle that `mistake` sets, if it sets one. `is_wanted` sees it in the rough,
    /// before the greater part of the work.
    pub fn examine(
        &mut self,
        start: &Position,
        mistake: Move,
        is_wanted: impl FnOnce(&Puzzle) -> bool,
    ) -> Option<Puzzle> {
        self.solve(start, mistake, self.glance_nodes).filter(is_wanted)?;
        self.solve(start, mistake, self.careful_nodes)
    }

    /// The lead in pawns that the solver must reach after a mistake in `start`. Taking back what
    /// the mistake took is no gain, and neither is drawing level.
    pub fn lead_to_reach(start: &Position) -> i32 {
        (lead(start, !start.turn()) + GAIN).max(1)
    }

    /// Follows the solver's only moves to mate, or to the greatest gain that is plain to see.
    fn solve(&mut self, start: &Position, mistake: Move, nodes: u64) -> Option<Puzzle> {
        let mut position = start.play(mistake).ok().filter(|it| it.legal_moves().len() > 1)?;
        let mut target = Self::lead_to_reach(start);
        let (mut moves, mut length) = (vec![mistake], 0);
        for step in 0..MAX_SOLVER_MOVES {
            // The table still holds much of the first search.
            let nodes = if step == 0 { nodes } else { nodes / 2 };
            let Some(best) = self.only_move(&position, nodes, step == 0) else { break };
            moves.push(best.moves[0]);
            position = position.play_unchecked(best.moves[0]);
            if position.is_checkmate() {
                length = moves.len();
                break;
            }
            let plain = plain_lead(&position, &best.moves[1..]);
            if plain >= target && matches!(best.score, Score::Centipawns(_)) {
                (length, target) = (moves.len(), plain + GAIN);
            }
            if length > 0 && !promises(&position, &best, target) {
                break;
            }
            let Some(reply) = self.search(&position, Vec::new(), nodes / 4) else { break };
            moves.push(reply.moves[0]);
            position = position.play_unchecked(reply.moves[0]);
        }
        moves.truncate(length);
        let puzzle = Puzzle::new(*start, moves)?;
        Some(Puzzle { themes: Themes::of(&puzzle), ..puzzle })
    }

    /// The best line, if it wins and no other move does. All mates in one count as one move, and
    /// at the end of a longer mate they need no comparison.
    fn only_move(&mut self, position: &Position, nodes: u64, is_first: bool) -> Option<Line> {
        let best = self.search(position, Vec::new(), nodes / 2).filter(|it| it.score >= WINNING)?;
        let mates = |mv: Move| position.play_unchecked(mv).is_checkmate();
        let is_mate = mates(best.moves[0]);
        let mut rivals = position.legal_moves().to_vec();
        rivals.retain(|&mv| if is_mate { !mates(mv) } else { mv != best.moves[0] });
        if rivals.is_empty() || (is_mate && !is_first) {
            return Some(best);
        }
        let rival = self.search(position, rivals, nodes)?.score;
        (rival <= RIVAL && win_percent(best.score) - win_percent(rival) >= MARGIN).then_some(best)
    }

    fn search(&mut self, position: &Position, only: Vec<Move>, nodes: u64) -> Option<Line> {
        let mut request = Request::new(*position, Vec::new()).with_limits(Limits::nodes(nodes));
        request.only = only;
        // Not `Limits::mate`, which would spend half of the nodes on proving that there is none.
        let stop = Stop::default();
        let mut stop_at_mate = |report: &Report| {
            if report.lines.iter().any(|line| matches!(line.score, Score::Mate(1..=2))) {
                stop.stop();
            }
        };
        self.engine.search(&request, &stop, &mut stop_at_mate).ok()?.lines.into_iter().next()
    }
}

/// Whether `best`, whose first move led to `position`, soon mates or reaches a lead of `target`.
fn promises(position: &Position, best: &Line, target: i32) -> bool {
    let mut later = *position;
    let mut pairs = best.moves[1..].as_chunks().0.iter().take(2);
    matches!(best.score, Score::Mate(_))
        || pairs.any(|&[reply, answer]| {
            later = later.play_unchecked(reply).play_unchecked(answer);
            plain_lead(&later, &[]) >= target
        })
}
