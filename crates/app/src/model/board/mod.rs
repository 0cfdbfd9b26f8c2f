//! One board: a document, which way it faces, the help that is on, and what it is being used for.

pub mod aids;
mod diagram;
pub mod draft;
pub mod edit;
pub mod editor;
pub mod endgame;
pub mod ending;
mod exact;
pub mod exercise;
pub mod moves;
mod opponent;
pub mod play;
mod questions;
pub mod review;
pub mod scoresheet;
pub(super) mod start;
mod turns;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tabiya_ai::review::{Depth, Review};
use tabiya_core::{Color, Game, Move, NodeId, Position, Setup, Shape};
use tabiya_study::exercise::Exercise;

use self::aids::{Aid, Aids};
use self::draft::Draft;
use self::edit::Edit;
use self::editor::Editor;
use self::endgame::{Endgame, EndgameAction};
use self::exercise::{ExerciseAction, Solving};
use self::play::{Play, SavedPlay};
use self::review::{Analysis, ShownLine};
use self::scoresheet::Correction;
use super::Action;
use super::document::{BoardId, Document, Revision, SavedDocument, Step};
use super::env::Env;
use super::message::{Message, Topic};
use super::moves::Gesture;
use super::my_games::{Entry, MyGamesAction, Overwrite};
use super::search::Searches;
use super::session::Games;
use super::tables::Coverage;

pub struct Board {
    document: Document,
    bottom: Color,
    aids: Aids,
    mode: Mode,
    searches: Searches,
    coverage: Option<Coverage>,
    /// The shapes drawn since the game was opened, which Esc clears again.
    drawn: Vec<(NodeId, Shape)>,
    /// Made unasked, for the game as it then was.
    ready_review: Option<(Revision, Review)>,
}

enum Mode {
    Analysis(Analysis),
    Play(Box<Play>),
    Exercise(Box<Solving>),
    Endgame(Box<Endgame>),
    Setup(Box<Editor>),
    Diagram(Box<Setup>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum BoardAction {
    Gesture(Gesture),
    Move(Move),
    /// A line from the position on the board.
    Line(Vec<Move>),
    /// The same with its notes and result, as a game that starts there.
    Enter(Box<Game>),
    Correct(Correction, NodeId),
    StopCorrecting,
    CancelPremove,
    /// Back and forward take a move back and make it again in an untimed game.
    Step(Step),
    /// Leaves a game that is being played where it is.
    Look(Step),
    Edit(Edit),
    Undo,
    Redo,
    Flip,

    SwitchOpponent,
    TakeBack,
    /// Waves the coach's warning away.
    PlayOn,
    TogglePause,
    Resign,
    OfferDraw,
    AnswerDrawOffer(bool),
    /// Whether to go ahead with what would take the game out of the rating.
    AnswerUnrating(bool),

    Toggle(Aid),
    Hint,
    PlayBestMove,
    Review(Depth),
    CancelReview,
    /// Plays the line through.
    ShowLine(ShownLine),
    Exercise(ExerciseAction),
    Endgame(EndgameAction),
    /// The editor's new state.
    SetUp(Box<Draft>),
}

/// Field names are the recovery format.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedBoard {
    pub document: SavedDocument,
    pub black_at_bottom: bool,
    pub play: Option<SavedPlay>,
    /// The editor's FEN.
    pub setup: Option<String>,
    /// While the game is being played out, whether the user has Black.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plays_out_black: Option<bool>,
    /// The FEN of a position that is no legal one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagram: Option<String>,
}

impl Board {
    fn new(document: Document, bottom: Color) -> Board {
        let (aids, searches, coverage, drawn, ready_review) = Default::default();
        Board {
            document,
            bottom,
            aids,
            mode: Mode::Analysis(Analysis::default()),
            searches,
            coverage,
            drawn,
            ready_review,
        }
    }

    /// An analysis board, facing the side that the game's `Orientation` tag names, or the user's.
    pub fn analysing(game: Game, env: &mut Env) -> Board {
        let is = |tag: &str, value: &str| {
            game.tags().get(tag).is_some_and(|it| it.trim().eq_ignore_ascii_case(value.trim()))
        };
        let side =
            |fits: &dyn Fn(&str) -> bool| Color::ALL.into_iter().find(|it| fits(&it.to_string()));
        let bottom = side(&|color| is("Orientation", color))
            .or(side(&|color| game.tags().get(color).is_some_and(|it| env.settings.has_name(it))));
        Board::new(Document::new(game, &mut env.random), bottom.unwrap_or(Color::White))
    }

    /// An analysis board at a node of a line that is in no file, and need not be saved.
    pub fn analysing_at(game: Game, node: NodeId, bottom: Color, env: &mut Env) -> Board {
        let mut board = Board::new(Document::new(game, &mut env.random), bottom);
        board.document.step(Step::To(node));
        board
    }

    pub fn id(&self) -> BoardId {
        self.document.revision().board
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub(super) fn document_mut(&mut self) -> &mut Document {
        &mut self.document
    }

    pub fn bottom(&self) -> Color {
        self.bottom
    }

    pub fn aids(&self) -> Aids {
        self.aids
    }

    pub fn is_analysis(&self) -> bool {
        matches!(self.mode, Mode::Analysis(_))
    }

    pub fn play(&self) -> Option<&Play> {
        if let Mode::Play(play) = &self.mode { Some(play) } else { None }
    }

    fn play_mut(&mut self) -> Option<&mut Play> {
        if let Mode::Play(play) = &mut self.mode { Some(play) } else { None }
    }

    pub fn exercise(&self) -> Option<&Solving> {
        if let Mode::Exercise(exercise) = &self.mode { Some(exercise) } else { None }
    }

    pub fn editor(&self) -> Option<&Editor> {
        if let Mode::Setup(editor) = &self.mode { Some(editor) } else { None }
    }

    /// Nothing is under way on it, and nothing would be lost with it.
    pub fn is_idle(&self) -> bool {
        let is_at_rest = self.is_analysis() && self.review_progress().is_none();
        self.diagram().is_some() || (is_at_rest && !self.document.is_unsaved())
    }

    /// A fresh analysis board.
    pub fn is_empty(&self) -> bool {
        let document = &self.document;
        self.is_analysis()
            && self.is_idle()
            && document.is_blank()
            && document.home().is_none()
            && *document.position() == Position::initial()
    }

    /// The position on the board and the move that led to it.
    pub fn shown(&self) -> (Position, Option<Move>) {
        let node = self.document.node();
        self.exercise().map_or((*node.position(), node.mv()), Solving::shown)
    }

    pub(super) fn update(&mut self, action: BoardAction, env: &mut Env) {
        if self.practice().is_some() {
            return self.practise(action, env);
        }
        let too_late = self.check_flag(env)
            && matches!(action, BoardAction::Gesture(_) | BoardAction::Move(_));
        if too_late || self.asks_before_unrating(&action) {
            return;
        }
        let shown = self.shown().0;
        self.interrupt_line(&action);
        self.apply(action, env);
        self.forget_stale_correction();
        if self.shown().0 != shown {
            self.aids.hint = None;
        }
    }

    fn apply(&mut self, action: BoardAction, env: &mut Env) {
        match action {
            BoardAction::Hint if self.exercise().is_some() => {
                self.change_exercise(env, Exercise::give_hint);
            }
            BoardAction::PlayBestMove | BoardAction::Step(Step::Forward)
                if self.exercise().is_some() =>
            {
                self.exercise_action(ExerciseAction::GoOn, env);
            }
            BoardAction::Gesture(gesture) => self.gesture(gesture, env),
            BoardAction::Move(mv) => self.make_move(mv, env),
            BoardAction::Line(moves) => self.follow_line(&moves, env),
            BoardAction::Enter(moves) => self.enter(&moves, env),
            BoardAction::Correct(kind, node) => self.correct(kind, node),
            BoardAction::StopCorrecting => self.stop_correcting(),
            BoardAction::CancelPremove => self.set_premove(None),
            BoardAction::Step(step) => self.step(step, env),
            BoardAction::Look(step) => self.look(step, env),
            BoardAction::Edit(edit) => self.edit(edit, env),
            BoardAction::Undo => self.undo(env),
            BoardAction::Redo => self.redo(env),
            BoardAction::Flip => self.bottom = !self.bottom,

            BoardAction::SwitchOpponent => self.switch_opponent(env),
            BoardAction::TakeBack => self.take_back(env),
            BoardAction::PlayOn => self.play_on(),
            BoardAction::TogglePause => self.toggle_pause(),
            BoardAction::Resign => self.resign(env),
            BoardAction::OfferDraw => self.offer_draw(env),
            BoardAction::AnswerDrawOffer(accepted) => self.answer_draw_offer(accepted, env),
            BoardAction::AnswerUnrating(yes) => self.answer_unrating(yes, env),

            BoardAction::Toggle(aid) => self.toggle(aid),
            BoardAction::Hint => self.hint(env),
            BoardAction::PlayBestMove => self.play_best_move(env),
            BoardAction::Review(depth) => self.start_review(depth, env),
            BoardAction::CancelReview => self.set_reviewing(None),
            BoardAction::Exercise(action) => self.exercise_action(action, env),
            BoardAction::Endgame(_) => {}
            BoardAction::ShowLine(line) => self.show_line(line, env),
            BoardAction::SetUp(draft) => {
                if let Mode::Setup(editor) = &mut self.mode {
                    editor.change(*draft);
                }
            }
        }
    }

    /// Edits the game, or tells the user why not.
    fn change<T>(&mut self, env: &mut Env, change: impl FnOnce(&mut Game) -> T) -> Option<T> {
        env.notices.resolve(Topic::Editing);
        self.document.edit(change).map_err(|limit| env.tell(Message::PastLimit(limit))).ok()
    }

    /// Sends a played game to "My games", and says whether that lacked any of it.
    pub(super) fn keep(&self, env: &mut Env) -> bool {
        let document = &self.document;
        let is_due =
            document.is_played() && !self.is_untouched() && !document.matches(document.kept());
        if is_due {
            let entry = Entry::of(document, Overwrite::IfNothingIsLost);
            env.then(Action::MyGames(MyGamesAction::Keep(entry)));
        }
        is_due
    }

    /// Draws the consequences of a change and of time: a flag, the end, whose clock runs.
    pub(super) fn settle(&mut self, env: &mut Env) {
        self.check_flag(env);
        self.note_assistance(env);
        self.notice_game_over(env);
        self.keep_time(env);
    }

    pub(super) fn act_on_answers(&mut self, env: &mut Env) {
        self.advance_exercise(env);
        self.advance_practice(env);
        self.advance_line(env);
        self.pass_sound_move();
        self.let_machine_move(env);
        self.settle(env);
    }

    /// When time alone next changes something.
    pub(super) fn deadline(&self, env: &Env) -> Option<Duration> {
        match &self.mode {
            Mode::Analysis(analysis) => analysis.deadline(),
            Mode::Exercise(exercise) => exercise.deadline(),
            Mode::Endgame(_) => self.practice_answer().map(|(_, due)| due),
            Mode::Setup(_) | Mode::Diagram(_) => None,
            Mode::Play(play) => {
                let countdown = self.countdown(env).map(|_| env.now + Duration::from_millis(50));
                let reply = self.ready_reply(env).map(|(_, due)| due);
                [play.next_digit(env.now), countdown, reply].into_iter().flatten().min()
            }
        }
    }

    pub(super) fn save(&self, games: &mut Games, now: Duration) -> SavedBoard {
        SavedBoard {
            document: self.document.save_state(games),
            black_at_bottom: self.bottom == Color::Black,
            play: self.play().map(|play| play.save(self.document.game(), now)),
            setup: self.editor().map(|editor| editor.draft().setup().fen()),
            plays_out_black: self.practice().map(|practice| practice.user() == Color::Black),
            diagram: self.diagram().map(Setup::fen),
        }
    }

    pub(super) fn restore(saved: &SavedBoard, games: &Games, env: &mut Env) -> Option<Board> {
        let bottom = if saved.black_at_bottom { Color::Black } else { Color::White };
        let mut board = Board::new(Document::restore(&saved.document, games, env)?, bottom);
        if let Some(play) = &saved.play {
            board.mode = Mode::Play(Box::new(Play::restore(play, &board.document, env.now)));
        } else if let Some(editor) = saved.setup.as_deref().and_then(Editor::restore) {
            board.mode = Mode::Setup(Box::new(editor));
        } else if let Some(is_black) = saved.plays_out_black {
            board.resume_practice(if is_black { Color::Black } else { Color::White });
        } else if let Some(Ok(setup)) = saved.diagram.as_deref().map(Setup::from_fen) {
            board.mode = Mode::Diagram(Box::new(setup));
        }
        Some(board)
    }
}
