//! Playing a position out against the computer, to win it or to hold it.

use std::time::Duration;

use tabiya_core::{Color, Game, Move, NodeId, Notes, Shape, Status};
use tabiya_study::endgame::{self, Practice, Stage, Variant};

use super::edit::Edit;
use super::ending::follow_rules;
use super::exercise::ExerciseAction;
use super::{Board, BoardAction, Mode};
use crate::look::Sound;
use crate::model::Action;
use crate::model::document::{Document, Step, set_tag};
use crate::model::env::Env;
use crate::model::message::Announcement;
use crate::model::moves::add_line;
use crate::model::search::{Answer, Ask, Lane, Question};
use crate::model::terms::TABIYA;
use crate::model::training::TrainingAction;

/// The computer's reply waits this long, so that the eye can follow it.
const REPLY_PAUSE: Duration = Duration::from_millis(400);

/// The practice is the truth, and the board's game follows it.
pub(super) struct Endgame {
    practice: Practice,
    /// What the user draws while thinking.
    sketch: Notes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndgameAction {
    Restart,
    /// Sets the lesson afresh, in another form.
    Vary(Variant),
    /// Shows the moves that were played and tried on an analysis board.
    Analyse,
    /// Ends a lesson's session. A position of the user's own stays, for analysis.
    Close,
}

impl Endgame {
    pub fn awaits_move(&self) -> bool {
        *self.practice.stage() == Stage::Asking
    }
}

impl Board {
    pub(in crate::model) fn practising(practice: Practice, env: &mut Env) -> Board {
        let mut game = Game::new(*practice.start());
        set_tag(&mut game, "Event", practice.lesson().map_or("Played out", |lesson| lesson.title));
        set_tag(&mut game, "Site", TABIYA);
        set_tag(&mut game, "Date", &env.today.strftime("%Y.%m.%d").to_string());
        set_tag(&mut game, &practice.user().to_string(), &env.settings.name);
        set_tag(&mut game, &(!practice.user()).to_string(), TABIYA);
        let mut board = Board::new(Document::new(game, &mut env.random), practice.user());
        board.mode = Mode::Endgame(Box::new(Endgame { practice, sketch: Notes::default() }));
        board
    }

    /// Goes on playing out the board's game from where it stands, as after a restart of the app.
    pub(super) fn resume_practice(&mut self, user: Color) {
        let game = self.document.game();
        let practice = Practice::resume(*game.start(), game.moves_to(self.document.cursor()), user);
        self.mode = Mode::Endgame(Box::new(Endgame { practice, sketch: Notes::default() }));
    }

    pub fn practice(&self) -> Option<&Practice> {
        if let Mode::Endgame(endgame) = &self.mode { Some(&endgame.practice) } else { None }
    }

    /// Whether it has a position of the course on it, which only Train's board can.
    pub fn is_lesson(&self) -> bool {
        self.practice().is_some_and(|practice| practice.lesson().is_some())
    }

    pub(in crate::model) fn practice_mut(&mut self) -> Option<&mut Practice> {
        if let Mode::Endgame(endgame) = &mut self.mode { Some(&mut endgame.practice) } else { None }
    }

    /// The user's own shapes during a practice.
    pub(super) fn practice_sketch(&self) -> Option<&[Shape]> {
        if let Mode::Endgame(endgame) = &self.mode { Some(&endgame.sketch.shapes) } else { None }
    }

    /// Those, with the hint or the answer to a stopped move.
    pub fn practice_shapes(&self) -> Option<Vec<Shape>> {
        Some(self.practice_sketch()?.iter().copied().chain(self.practice()?.shape()).collect())
    }

    /// A game that is being played must end first, since this would be help with it.
    pub fn can_play_out(&self) -> bool {
        let is_free = self.is_analysis() || self.play().is_some_and(|play| play.is_over());
        let position = self.document.position();
        is_free && Status::of(position, 1) == Status::Ongoing
    }

    /// A new board on which the side at the bottom plays this one's position out.
    pub(in crate::model) fn play_out(&self, env: &mut Env) -> Option<Board> {
        let practice = Practice::play_out(*self.document.position(), self.bottom);
        self.can_play_out().then(|| Board::practising(practice, env))
    }

    /// During a practice, this takes every action in place of the board.
    pub(super) fn practise(&mut self, action: BoardAction, env: &mut Env) {
        let Mode::Endgame(endgame) = &mut self.mode else { return };
        let Endgame { practice, sketch } = &mut **endgame;
        let mut attempt = |mv: Option<Move>| mv.into_iter().for_each(|mv| practice.attempt(mv));
        match action {
            BoardAction::Move(mv) => attempt(Some(mv)),
            BoardAction::Gesture(gesture) => attempt(gesture.resolve(self.document.position())),
            BoardAction::TakeBack | BoardAction::Undo | BoardAction::Step(Step::Back) => {
                practice.take_back()
            }
            BoardAction::PlayOn => practice.play_on(),
            BoardAction::Hint => practice.give_hint(),
            BoardAction::Flip => self.bottom = !self.bottom,
            BoardAction::Edit(Edit::Shape(shape)) => sketch.toggle_shape(shape),
            BoardAction::Edit(Edit::ClearDrawn | Edit::ClearShapes) => sketch.shapes.clear(),
            BoardAction::Endgame(EndgameAction::Restart) => practice.restart(),
            BoardAction::Endgame(EndgameAction::Vary(variant)) => practice.vary(variant),
            BoardAction::Exercise(ExerciseAction::Next) if practice.lesson().is_some() => {
                env.then(Action::Training(TrainingAction::Next))
            }
            BoardAction::Endgame(EndgameAction::Analyse) if practice.lesson().is_some() => {
                env.then(Action::Training(TrainingAction::Analyse))
            }
            BoardAction::Endgame(EndgameAction::Analyse | EndgameAction::Close) => {
                return self.close_practice(env);
            }
            _ => {}
        }
        self.follow_practice(env);
    }

    pub(super) fn close_practice(&mut self, env: &mut Env) {
        if self.is_lesson() {
            env.then(Action::Training(TrainingAction::Stop));
        } else if self.practice().is_some() {
            self.mode = Mode::Analysis(Default::default());
        }
    }

    pub(super) fn practice_question(&self) -> Option<Question> {
        let practice = self.practice()?;
        Some(Question::about(practice.start(), Ask::Practice(practice.question()?.clone())))
    }

    /// The answer that the practice waits for, if it has come, and the time to act on it.
    pub(super) fn practice_answer(&self) -> Option<(&endgame::Answer, Duration)> {
        let Answer::Practice(answer) = self.searches.answer(Lane::Judge)? else { return None };
        let is_reply = matches!(answer, endgame::Answer::Played(Some(_), _));
        let pause = if is_reply { REPLY_PAUSE } else { Duration::ZERO };
        Some((answer, self.searches.asked(Lane::Judge)? + pause))
    }

    pub(super) fn advance_practice(&mut self, env: &mut Env) {
        let due = self.practice_answer().filter(|&(_, due)| due <= env.now);
        let Some(answer) = due.map(|(answer, _)| answer.clone()) else { return };
        let Mode::Endgame(endgame) = &mut self.mode else { return };
        endgame.practice.answered(answer);
        if let Stage::Done(_) = endgame.practice.stage() {
            env.sound(Sound::GameEnd);
        }
        self.follow_practice(env);
    }

    /// Brings the game in step. Moves that were taken back stay in it, as variations.
    fn follow_practice(&mut self, env: &mut Env) {
        let Mode::Endgame(endgame) = &mut self.mode else { return };
        let (before, practice) = (self.document.cursor(), &endgame.practice);
        if practice.start() != self.document.game().start() {
            *self = Board::practising(practice.clone(), env);
            return;
        } else if practice.moves() == self.document.game().moves_to(before) {
            return;
        }
        endgame.sketch.shapes.clear();
        let moves = practice.moves().to_vec();
        let add = |game: &mut Game| {
            let end = add_line(game, NodeId::ROOT, &moves);
            game.make_main_line(end);
            end
        };
        let Some(end) = self.change(env, |game| follow_rules(game, false, add)) else {
            return self.close_practice(env);
        };
        self.document.forget_history();
        self.document.step(Step::To(end));
        match self.document.node().parent() == Some(before) {
            true => self.report_move(end, env),
            false => env.announce(Announcement::TakenBack),
        }
    }
}
