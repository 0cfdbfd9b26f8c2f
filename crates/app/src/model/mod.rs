//! The state of the app and the actions that change it.
//!
//! Nothing here draws, reads a clock or touches a file: time and the random seed come in, and
//! [`Effect`]s go out. Everyone else sees the model only by shared reference.

pub mod action;
pub mod analysis;
pub mod document;
pub mod edit;
pub mod ending;
pub mod engines;
pub mod files;
mod keeper;
pub mod moves;
pub mod notice;
mod opponent;
pub mod play;
pub mod record;
pub mod retry;
pub mod search;
pub mod session;
pub mod settings;
mod start;
pub mod terms;
#[cfg(test)]
pub mod tests;

use std::path::PathBuf;
use std::time::Duration;

use jiff::civil::Date;
use tabiya_ai::review::Depth;
use tabiya_core::{Color, Game, NodeId};

pub use self::action::{Action, Effect};
use self::analysis::Aids;
use self::document::{Document, Revision};
use self::edit::Place;
use self::engines::Probe;
use self::files::{Prompt, Saving};
use self::keeper::Keeper;
use self::notice::Notices;
use self::play::Play;
use self::record::Record;
use self::retry::Retry;
use self::search::Searches;
use self::session::Session;
use self::settings::Settings;
use self::terms::{NewGame, Terms};
use crate::look::Sound;

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// Monotonic time since the start.
    pub now: Duration,
    pub today: Date,
}

/// What earlier runs left behind.
#[derive(Default)]
pub struct Stored {
    pub settings: Settings,
    pub record: Record,
    pub session: Option<Session>,
    /// Of further windows that were open, whose unsaved games go to "My games".
    pub orphans: Vec<Session>,
    pub my_games: PathBuf,
    /// What went wrong in reading it.
    pub warnings: Vec<String>,
}

pub struct Model {
    pub settings: Settings,
    pub record: Record,
    pub document: Document,
    /// `None` on the analysis board.
    pub play: Option<Play>,
    pub bottom: Color,
    pub aids: Aids,
    pub retry: Option<Retry>,
    pub notices: Notices,
    pub prompt: Option<Prompt>,
    pub probe: Option<Probe>,
    /// The latest event, in words for screen readers.
    pub announcement: String,
    pub now: Duration,

    /// For a rematch of a game that has since moved to the analysis board.
    finished_terms: Option<Terms>,
    reviewing: Option<Depth>,
    searches: Searches,
    installed: Vec<PathBuf>,
    keeper: Keeper,
    saving: Saving,
    documents_made: u64,
    /// The comment that the last edit changed.
    typing: Option<(Revision, NodeId, Place)>,
    stored_settings: Settings,
    remembered: Option<Progress>,
    today: Date,
    random: fastrand::Rng,
    effects: Vec<Effect>,
}

/// What can change with no action of the user's, and must reach the recovery file all the same.
#[derive(PartialEq)]
struct Progress {
    revision: Revision,
    cursor: NodeId,
    half_seconds_left: Option<u128>,
}

impl Model {
    pub fn new(stored: Stored, seed: u64, moment: Moment) -> Model {
        let settings = stored.settings.in_range();
        let mut model = Model {
            stored_settings: settings.clone(),
            settings,
            record: stored.record,
            document: Document::new(0, Game::default()),
            play: None,
            bottom: Color::White,
            aids: Aids::default(),
            retry: None,
            notices: Notices::default(),
            prompt: None,
            probe: None,
            announcement: String::new(),
            now: moment.now,
            finished_terms: None,
            reviewing: None,
            searches: Searches::default(),
            installed: Vec::new(),
            keeper: Keeper::new(stored.my_games),
            saving: Saving::Idle,
            documents_made: 0,
            typing: None,
            remembered: None,
            today: moment.today,
            random: fastrand::Rng::with_seed(seed),
            effects: Vec::new(),
        };
        match stored.session {
            Some(session) => model.restore(session),
            None => {
                let (near, far) = (NewGame::default().near, model.settings.new_game.machine());
                let terms = Terms::new(Color::White, near, far, None);
                model.begin_game(Game::default(), terms, Color::White);
            }
        }
        stored.orphans.into_iter().for_each(|orphan| model.adopt(orphan));
        for warning in stored.warnings {
            model.notices.warning(warning);
        }
        model
    }

    pub fn update(&mut self, action: Action, moment: Moment) -> Vec<Effect> {
        self.now = moment.now;
        self.today = moment.today;
        self.notices.advance(self.now);
        if !matches!(action, Action::Tick | Action::Answered(..)) {
            self.remembered = None;
        }
        let shown = self.shown().0;

        let too_late = self.check_flag() && matches!(action, Action::Gesture(_) | Action::Move(_));
        if !too_late {
            self.apply(action);
        }
        self.note_assistance();
        self.settle();
        self.judge_attempt();
        self.pass_sound_move();
        self.let_machine_move();
        if self.shown().0 != shown {
            self.aids.hint = None;
        }
        self.settle();

        self.keep();
        self.store();
        std::mem::take(&mut self.effects)
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::Tick => {}
            Action::Gesture(gesture) => self.gesture(gesture),
            Action::Move(mv) => self.make_move(mv),
            Action::Line(moves) => self.follow_line(&moves),
            Action::CancelPremove => self.set_premove(None),
            Action::Step(step) => self.step(step),
            Action::Edit(edit) => self.sketch_or_edit(edit),
            Action::Undo => self.travel(Document::undo),
            Action::Redo => self.travel(Document::redo),
            Action::Flip => self.bottom = !self.bottom,

            Action::NewGame(choices) => self.new_game(choices),
            Action::Analyse(position) => self.analyse(position),
            Action::Restart => self.restart(),
            Action::Rematch => self.rematch(),
            Action::SwitchOpponent => self.switch_opponent(),
            Action::TakeBack => self.take_back(),
            Action::PlayOn => self.play_on(),
            Action::TogglePause => self.toggle_pause(),
            Action::Resign => self.resign(),
            Action::OfferDraw => self.offer_draw(),
            Action::AnswerDrawOffer(accepted) => self.answer_draw_offer(accepted),

            Action::Toggle(aid) => self.toggle(aid),
            Action::Hint => self.hint(),
            Action::PlayBestMove => self.play_best_move(),
            Action::Review(depth) => self.review(depth),
            Action::CancelReview => self.reviewing = None,
            Action::Retry(action) => self.retry_action(action),
            Action::Answered(lane, id, answer) => self.answered(lane, id, answer),

            Action::File(action) => self.file_action(action),
            Action::Configure(settings) => self.settings = settings.in_range(),
            Action::Adjust(change) => {
                change(&mut self.settings);
                self.settings = self.settings.clone().in_range();
            }
            Action::EnginesFound(paths) => self.installed = paths,
            Action::Probe(path) => self.probe(path),
            Action::Probed(path, outcome) => self.probed(path, outcome),
            Action::Rated(record) => self.record = record,
            Action::Warn(text) => self.notices.warning(text),
            Action::Fail(cause) => self.notices.error(cause),
            Action::Dismiss(text) => self.notices.dismiss(&text),
        }
    }

    /// Draws the consequences of a change: the end of the game, whose clock runs, what to search.
    fn settle(&mut self) {
        self.notice_game_over();
        self.keep_time();
        self.ask();
    }

    fn store(&mut self) {
        if self.settings != self.stored_settings {
            self.stored_settings = self.settings.clone();
            self.effects.push(Effect::StoreSettings(Box::new(self.settings.clone())));
        }
        let progress = Some(Progress {
            revision: self.document.revision(),
            cursor: self.document.cursor(),
            half_seconds_left: self.time_left().map(|time| time.as_millis() / 500),
        });
        if progress != self.remembered {
            self.remembered = progress;
            self.effects.push(Effect::Remember(Box::new(self.session())));
        }
    }

    /// The time on the clock that is running.
    fn time_left(&self) -> Option<Duration> {
        let clock = self.play.as_ref()?.clock?;
        Some(clock.remaining(clock.running()?, self.now))
    }

    /// How soon time alone changes something, if it will.
    pub fn next_tick(&self) -> Option<Duration> {
        let clock = self.time_left().map(|left| {
            let unit = if left <= play::TENTHS_BELOW { 100 } else { 500 };
            Duration::from_millis(left.subsec_millis() as u64 % unit + 1)
        });
        let countdown = self.countdown().map(|_| Duration::from_millis(50));
        let deadlines = [self.ready_reply().map(|(_, due)| due), self.notices.next_expiry()];
        let waits = deadlines.into_iter().flatten().map(|due| due.saturating_sub(self.now));
        waits.chain(clock).chain(countdown).min()
    }

    fn sound(&mut self, sound: Sound) {
        if !self.settings.muted {
            self.effects.push(Effect::Sound(sound, self.settings.volume));
        }
    }
}
