//! One position being played out, as a state machine.

use tabiya_core::{Brush, Color, Move, Position, Role, Shape, Status};

use super::course::{Lesson, Variant, turned};
use super::explain::Slip;
use super::judge::{Answer, Goal, Question, Standing, positions, status};
use crate::schedule::{Grade, Item};

/// A lesson's draw counts as held after so many moves.
pub const HOLD_MOVES: usize = 15;

/// What a practice waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The answer to its question.
    Waiting(Question),
    /// The user's move.
    Asking,
    /// The last move on the board has been stopped, to be taken back or insisted on.
    Stopped(Slip),
    Done(End),
}

/// How a practice has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// By the rules of chess.
    Over(Status),
    /// The user has won so much that the lesson is done.
    Converted,
    /// The user has held the draw for long enough, or left nothing to lose to.
    Held,
    /// The engine sees only now that the goal went with an earlier move.
    SlippedEarlier,
}

/// A position that the user plays against the computer, which never resigns.
#[derive(Clone, Debug, PartialEq)]
pub struct Practice {
    lesson: Option<&'static Lesson>,
    start: Position,
    user: Color,
    /// `None` until the position has been looked at.
    goal: Option<Goal>,
    moves: Vec<Move>,
    stage: Stage,
    /// As of the user's last turn.
    standing: Option<Standing>,
    /// The moves to mate at the start, if known.
    par: Option<u8>,
    /// The hints given for the move in hand: the piece, then the move.
    hints: u8,
    /// The worst so far.
    grade: Grade,
    is_graded: bool,
    result: Option<(Item, Grade)>,
    /// Only the rules end it, and none of a lesson's short cuts.
    plays_to_the_end: bool,
}

impl Practice {
    /// A lesson of the course.
    pub fn of_lesson(lesson: &'static Lesson, variant: Variant) -> Self {
        let start = lesson.position();
        let mut practice = Self { lesson: Some(lesson), ..Self::play_out(start, start.turn()) };
        practice.vary(variant);
        practice
    }

    /// Any position, played for whatever it is found to be worth.
    pub fn play_out(start: Position, user: Color) -> Self {
        Self::resume(start, Vec::new(), user)
    }

    /// The same, after these legal moves have been played.
    pub fn resume(start: Position, moves: Vec<Move>, user: Color) -> Self {
        let question = Question::Play { start, moves: moves.clone(), user, judged_by: None };
        Self {
            lesson: None,
            start,
            user,
            goal: None,
            moves,
            stage: Stage::Waiting(question),
            standing: None,
            par: None,
            hints: 0,
            grade: Grade::Right,
            is_graded: false,
            result: None,
            plays_to_the_end: true,
        }
    }

    /// The same position from the start. A lesson keeps its first grade.
    pub fn restart(&mut self) {
        if !matches!(self.question(), Some(Question::Fresh(..))) {
            self.moves.clear();
            self.goal = self.lesson.map(|lesson| lesson.goal);
            self.plays_to_the_end = self.lesson.is_none();
            self.ask(None);
        }
    }

    /// Sets a lesson afresh: its present position turned, or another. It keeps its first grade.
    pub fn vary(&mut self, variant: Variant) {
        let Some(lesson) = self.lesson else { return };
        let (mirrored, swapped) = (variant == Variant::Mirrored, variant == Variant::ColorsSwapped);
        let from = if variant == Variant::Original { lesson.position() } else { self.start };
        self.start = turned(&from, mirrored, swapped);
        (self.user, self.standing, self.par) = (self.start.turn(), None, None);
        self.stage = Stage::Asking;
        self.restart();
        if let Variant::Fresh(seed) = variant {
            self.stage = Stage::Waiting(Question::Fresh(lesson, seed));
        }
    }

    /// The user plays `mv`. It is ignored unless it is legal and asked for.
    pub fn attempt(&mut self, mv: Move) {
        if self.stage == Stage::Asking && self.position().is_legal(mv) {
            self.moves.push(mv);
            self.ask(self.goal);
        }
    }

    /// The answer to [`question`](Self::question) has come.
    pub fn answered(&mut self, answer: Answer) {
        match answer {
            _ if self.question().is_none() => {}
            Answer::Start(start) => {
                (self.start, self.user) = (start, start.turn());
                self.ask(None);
            }
            Answer::Played(reply, standing) => {
                self.moves.extend(reply);
                self.goal.get_or_insert(Goal::fitting(&standing));
                if self.moves.is_empty() {
                    self.par = standing.exact.and_then(|outcome| outcome.moves_to_mate());
                }
                self.standing = Some(standing);
                self.stage = self.end().map_or(Stage::Asking, Stage::Done);
                if let Some(succeeded) = self.has_succeeded() {
                    self.record(succeeded);
                }
            }
            Answer::Slip(slip) => {
                self.stage = Stage::Stopped(slip);
                self.record(false);
            }
            Answer::SlippedEarlier => {
                self.stage = Stage::Done(End::SlippedEarlier);
                self.record(false);
            }
        }
    }

    /// Whether the user has made a move.
    pub fn can_take_back(&self) -> bool {
        self.own_moves() > 0
    }

    /// Goes back to before the user's last move.
    pub fn take_back(&mut self) {
        if !self.can_take_back() {
            return;
        }
        let is_answered = self.position().turn() == self.user;
        self.moves.truncate(self.moves.len() - 1 - usize::from(is_answered));
        self.goal = self.lesson.map(|lesson| lesson.goal).filter(|_| !self.plays_to_the_end);
        self.grade = self.grade.min(Grade::Hinted);
        self.ask(None);
    }

    /// Whether the game could go on from a stopped move, or from a lesson's end.
    pub fn can_play_on(&self) -> bool {
        matches!(self.stage, Stage::Stopped(_) | Stage::Done(_))
            && status(&self.history()) == Status::Ongoing
    }

    /// Goes on to the end of the game, for whatever is left to play for.
    pub fn play_on(&mut self) {
        if self.can_play_on() {
            (self.goal, self.plays_to_the_end) = (None, true);
            self.ask(None);
        }
    }

    /// Whether [`give_hint`](Self::give_hint) has anything to give.
    pub fn has_hints(&self) -> bool {
        self.stage == Stage::Asking && self.hints < 2
    }

    /// Shows the piece to move, and the second time the move.
    pub fn give_hint(&mut self) {
        if self.has_hints() {
            self.hints += 1;
            self.grade = self.grade.min(Grade::Hinted);
        }
    }

    /// A lesson's grade, once. A failure is there at once, so that leaving does not undo it.
    pub fn take_result(&mut self) -> Option<(Item, Grade)> {
        self.result.take()
    }

    fn ask(&mut self, judged_by: Option<Goal>) {
        let (start, moves, user) = (self.start, self.moves.clone(), self.user);
        self.stage = Stage::Waiting(Question::Play { start, moves, user, judged_by });
        self.hints = 0;
    }

    fn record(&mut self, succeeded: bool) {
        let is_slow = self.par.is_some_and(|par| self.own_moves() > 2 * usize::from(par) + 2);
        let grade = match succeeded {
            true if is_slow => self.grade.min(Grade::Slow),
            true => self.grade,
            false => Grade::Wrong,
        };
        if !std::mem::replace(&mut self.is_graded, true) {
            self.result = self.lesson.map(|lesson| (lesson.item(), grade));
        }
    }

    fn end(&self) -> Option<End> {
        let (now, status) = (self.position(), status(&self.history()));
        if status != Status::Ongoing {
            return Some(End::Over(status));
        }
        let goal = self.goal.filter(|_| !self.plays_to_the_end && !self.moves.is_empty())?;
        let (us, them) = (self.user, !self.user);
        let has = |position: &Position, color, role| !position.pieces(color, role).is_empty();
        let is_crushing = |position: &Position| {
            let is_bare = position.by_color(them).len() == 1;
            is_bare && (has(position, us, Role::Queen) || has(position, us, Role::Rook))
        };
        let has_queened = has(&now, us, Role::Queen)
            && !has(&self.start, us, Role::Queen)
            && now.material(us) >= now.material(them) + 5;
        let has_won_the_pawn = has(&self.start, them, Role::Pawn)
            && !has(&now, them, Role::Pawn)
            && now.material(us) >= now.material(them)
            && !has(&now, them, Role::Queen);
        let is_safe = !now.can_mate(them) || has_won_the_pawn || self.own_moves() >= HOLD_MOVES;
        match goal {
            _ if !goal.is_kept(self.standing.as_ref()?.score) => None,
            Goal::Win if has_queened || is_crushing(&now) && !is_crushing(&self.start) => {
                Some(End::Converted)
            }
            Goal::Hold if is_safe => Some(End::Held),
            _ => None,
        }
    }

    /// The lesson, unless it is a position of the user's own.
    pub fn lesson(&self) -> Option<&'static Lesson> {
        self.lesson
    }

    /// What it waits for.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// What it wants worked out.
    pub fn question(&self) -> Option<&Question> {
        if let Stage::Waiting(question) = &self.stage { Some(question) } else { None }
    }

    /// The computer's side, while its reply is being worked out.
    pub fn thinking(&self) -> Option<Color> {
        Some(!self.user).filter(|&them| self.question().is_some() && self.position().turn() == them)
    }

    /// The side that the user plays.
    pub fn user(&self) -> Color {
        self.user
    }

    /// What the user plays for, once that is known.
    pub fn goal(&self) -> Option<Goal> {
        self.goal
    }

    /// The moves that count towards [`HOLD_MOVES`], if holding for so long is enough.
    pub fn moves_held(&self) -> Option<usize> {
        (self.goal == Some(Goal::Hold) && !self.plays_to_the_end).then(|| self.own_moves())
    }

    /// How things stood at the user's last turn.
    pub fn standing(&self) -> Option<&Standing> {
        self.standing.as_ref()
    }

    /// The moves that best play needs to mate from the start, if that is known.
    pub fn par(&self) -> Option<u8> {
        self.par
    }

    /// Whether the user has reached the goal, once it is over.
    pub fn has_succeeded(&self) -> Option<bool> {
        match self.stage {
            Stage::Done(End::Converted | End::Held) => Some(true),
            Stage::Done(End::SlippedEarlier) => Some(false),
            Stage::Done(End::Over(Status::Checkmate)) => Some(self.position().turn() != self.user),
            Stage::Done(End::Over(_)) => Some(self.goal != Some(Goal::Win)),
            _ => None,
        }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The moves on the board.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How many of them are the user's.
    pub fn own_moves(&self) -> usize {
        (self.moves.len() + usize::from(self.start.turn() == self.user)) / 2
    }

    /// The position on the board.
    pub fn position(&self) -> Position {
        self.history()[self.moves.len()]
    }

    /// The hint, or the answer to a stopped move.
    pub fn shape(&self) -> Option<Shape> {
        let (mv, is_whole, brush) = match &self.stage {
            Stage::Stopped(slip) => (*slip.refutation.first()?, true, Brush::Red),
            Stage::Asking if self.hints > 0 => {
                (self.standing.as_ref()?.best?, self.hints > 1, Brush::Blue)
            }
            _ => return None,
        };
        Some(Shape {
            from: mv.from(),
            to: if is_whole { mv.king_destination() } else { mv.from() },
            brush,
        })
    }

    fn history(&self) -> Vec<Position> {
        positions(&self.start, &self.moves)
    }
}
