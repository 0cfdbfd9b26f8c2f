//! The slow part of a practice: judging the user's move, and answering it.

use tabiya_ai::endgame::{Outcome, Tables};
use tabiya_ai::{Engine, EngineError, Limits, Line, Request, Stop};
use tabiya_core::{Color, Move, Position, Score, Status};

use super::course::Lesson;
use super::explain::Slip;
use super::{fresh, opponent};

/// The nodes of an ordinary search, and of one that checks a suspicion before the user is stopped.
const QUICK: u64 = 150_000;
const CAREFUL: u64 = 600_000;

/// What the user plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    /// The position is lost or unclear, so no move is stopped.
    Resist,
    Hold,
    Win,
}

/// How things stand for the user, who is to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub score: Score,
    /// `None` if it is only the engine's opinion.
    pub exact: Option<Outcome>,
    /// `None` if the game is over.
    pub best: Option<Move>,
}

/// Something that a practice needs worked out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// A fresh position of the lesson's kind, by this seed.
    Fresh(&'static Lesson, u64),
    /// What happens after these moves. The last is judged by the goal, if one is given.
    Play { start: Position, moves: Vec<Move>, user: Color, judged_by: Option<Goal> },
}

/// What a [`Question`] gets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Start(Position),
    /// The computer's move, if it had one to make, and how things stand after it.
    Played(Option<Move>, Standing),
    /// The user's move throws the goal away.
    Slip(Slip),
    /// The engine now sees that no move would have kept it.
    SlippedEarlier,
}

impl Goal {
    /// The most that can fairly be asked. Without tables it leaves a margin to [`Goal::is_kept`].
    pub(super) fn fitting(standing: &Standing) -> Self {
        match standing.score {
            score if score >= Score::Centipawns(250) => Self::Win,
            score if score >= Score::Centipawns(-100) => Self::Hold,
            _ => Self::Resist,
        }
    }

    pub(super) fn is_kept(self, score: Score) -> bool {
        match self {
            Self::Win => score >= Score::Centipawns(110),
            Self::Hold => score >= Score::Centipawns(-180),
            Self::Resist => true,
        }
    }
}

impl Question {
    /// Works it out, with the tables where they reach and the engine elsewhere. `None` if stopped.
    pub fn answer(
        &self,
        tables: &Tables,
        engine: &mut dyn Engine,
        stop: &Stop,
    ) -> Result<Option<Answer>, EngineError> {
        let answer = match self {
            Self::Fresh(lesson, seed) => {
                fresh::position(lesson, *seed, tables, stop).map(Answer::Start)
            }
            Self::Play { start, moves, user, judged_by } => {
                let mut judge = Judge { tables, engine, stop, start: *start };
                Some(judge.play(moves, *user, *judged_by)?)
            }
        };
        Ok(answer.filter(|_| !stop.is_stopped()))
    }
}

struct Judge<'a> {
    tables: &'a Tables,
    engine: &'a mut dyn Engine,
    stop: &'a Stop,
    start: Position,
}

/// What the side to move can expect.
struct View {
    score: Score,
    exact: Option<Outcome>,
    /// Best first; empty if the game is over. The tables give every move, each as a line of one.
    lines: Vec<Line>,
}

impl View {
    /// The score of the side that has just moved.
    fn other_side(&self) -> Score {
        if self.score == Score::Mate(0) { Score::Mate(1) } else { -self.score }
    }
}

impl Judge<'_> {
    fn play(
        &mut self,
        moves: &[Move],
        user: Color,
        goal: Option<Goal>,
    ) -> Result<Answer, EngineError> {
        let (mut moves, mut reply) = (moves.to_vec(), None);
        let history = positions(&self.start, &moves);
        if history[moves.len()].turn() != user {
            // Against a defender, it wants a choice among the moves that draw.
            let lines = if goal == Some(Goal::Hold) { 3 } else { 1 };
            let mut view = self.view(&moves, QUICK, lines)?;
            if let Some(goal) = goal.filter(|goal| !goal.is_kept(view.other_side())) {
                view = self.view(&moves, CAREFUL, 1)?;
                if !goal.is_kept(view.other_side()) {
                    return self.slip(&history, &moves, goal, &view);
                }
            }
            reply = opponent::choose(&history, &view.lines);
            moves.extend(reply);
        }
        let View { score, exact, lines } = self.view(&moves, QUICK, 1)?;
        let best = lines.first().and_then(|line| line.moves.first().copied());
        Ok(Answer::Played(reply, Standing { score, exact, best }))
    }

    /// The last of `moves` leaves the user short of the goal, as `after` shows.
    fn slip(
        &mut self,
        history: &[Position],
        moves: &[Move],
        goal: Goal,
        after: &View,
    ) -> Result<Answer, EngineError> {
        let Some((&mv, earlier)) = moves.split_last() else { return Ok(Answer::SlippedEarlier) };
        let before = self.view(earlier, CAREFUL, 1)?;
        let others = before.lines.iter().filter(|line| line.moves.first() != Some(&mv));
        let right_moves = others.filter(|line| goal.is_kept(line.score)).count();
        if right_moves == 0 {
            return Ok(Answer::SlippedEarlier);
        }
        let position = &history[moves.len()];
        let refutation = match opponent::refute(position, &after.lines) {
            Some(line) if after.exact.is_some() => self.tables.line(position, line.moves[0]),
            line => line.map(|line| line.moves.clone()).unwrap_or_default(),
        };
        Ok(Answer::Slip(Slip {
            from: history[earlier.len()],
            mv,
            goal,
            loses: !Goal::Hold.is_kept(after.other_side()),
            status: status(history),
            refutation,
            right_moves: before.exact.map(|_| right_moves),
        }))
    }

    fn view(&mut self, moves: &[Move], nodes: u64, lines: usize) -> Result<View, EngineError> {
        let history = positions(&self.start, moves);
        let over = match status(&history) {
            Status::Ongoing => None,
            Status::Checkmate => Some(Outcome::Loss(0)),
            _ => Some(Outcome::Draw),
        };
        if let Some(outcome) = over {
            return Ok(View { score: outcome.score(), exact: over, lines: Vec::new() });
        }
        if let Some(solution) = self.tables.solve(&history[moves.len()], self.stop) {
            let line = |(mv, after): (_, Outcome)| Line { score: after.score(), moves: vec![mv] };
            let (outcome, lines) =
                (solution.outcome, solution.moves.into_iter().map(line).collect());
            return Ok(View { score: outcome.score(), exact: Some(outcome), lines });
        }
        let mut request =
            Request::new(self.start, moves.to_vec()).with_limits(Limits::nodes(nodes));
        request.lines = lines;
        let lines = self.engine.search(&request, self.stop, &mut |_| {})?.lines;
        let score = lines.first().map_or(Score::Centipawns(0), |line| line.score);
        Ok(View { score, exact: None, lines })
    }
}

/// The start, and the position after each of these legal moves.
pub(super) fn positions(start: &Position, moves: &[Move]) -> Vec<Position> {
    let mut positions = vec![*start];
    for (i, &mv) in moves.iter().enumerate() {
        positions.push(positions[i].play_unchecked(mv));
    }
    positions
}

/// Whether the game that went through these positions is over.
pub(super) fn status(history: &[Position]) -> Status {
    let Some(last) = history.last() else { return Status::Ongoing };
    Status::of(last, history.iter().filter(|earlier| earlier.hash() == last.hash()).count())
}
