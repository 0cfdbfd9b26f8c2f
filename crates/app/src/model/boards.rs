//! Every board, and which is on screen: the game of the Play section, and the tabs of Analyse.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tabiya_core::{Color, Game, Position};
use tabiya_library::Origin;
use tabiya_study::repertoire::Repertoire;

use super::board::{Board, BoardAction, SavedBoard, start};
use super::document::{BoardId, Step};
use super::env::Env;
use super::files::{FileAction, Prompt};
use super::message::{Announcement, Message};
use super::search::{Answer, Lane};
use super::session::Games;
use super::terms::{NewGame, Seat, Terms};
use super::{Action, Effect, Section};

const MOST_CLOSED: usize = 10;

pub struct Boards {
    section: Section,
    play: Board,
    /// The game that the one in Play took the place of.
    previous: Option<Board>,
    /// Never empty in Analyse.
    tabs: Vec<Board>,
    active: usize,
    /// The last closed last.
    closed: Vec<Board>,
    /// Train's, while it has a task in hand.
    training: Option<Board>,
    /// The lanes that were last told to work.
    busy: [bool; Lane::ALL.len()],
}

/// Field names are the recovery format.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedBoards {
    pub section: Section,
    pub play: Option<SavedBoard>,
    pub previous: Option<SavedBoard>,
    pub tabs: Vec<SavedBoard>,
    pub active: usize,
}

pub enum BoardsAction {
    Show(Section),

    NewGame(NewGame),
    Restart,
    Rematch,
    /// Starts a game against the computer from the position on screen.
    PlayFromHere,
    /// Plays on in the interrupted game of this tab.
    Resume(BoardId),
    /// Goes to the game in Play, or brings back the one that it replaced.
    Continue,
    /// Moves the finished game from Play to a tab.
    AnalyseGame,

    NewTab,
    /// Opens the editor, in a tab of its own, with the position on screen.
    SetUp,
    /// Ends the editor of this tab, with a position or without.
    SetUpDone(BoardId, Option<Position>),
    /// Plays the position on screen out against the computer, in a tab of its own.
    PlayOut,
    Select(BoardId),
    /// Goes so many tabs on.
    Cycle(isize),
    /// Asks first if work would be lost.
    Close(BoardId),
    Discard(BoardId),
    Reopen,
}

/// Where an opened game goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    NewTab,
    /// In this tab, unless it has unsaved work.
    InsteadOf(BoardId),
}

impl Boards {
    pub(super) fn new(env: &mut Env) -> Boards {
        let terms = Terms::new(Color::White, Seat::Person, env.settings.new_game.machine(), None);
        Boards {
            section: Section::Play,
            play: Board::playing(Game::default(), terms, Color::White, env),
            previous: None,
            tabs: Vec::new(),
            active: 0,
            closed: Vec::new(),
            training: None,
            busy: Default::default(),
        }
    }

    pub fn section(&self) -> Section {
        self.section
    }

    pub fn shown(&self) -> Option<&Board> {
        match self.section {
            Section::Play => Some(&self.play),
            Section::Analyse => self.tabs.get(self.active),
            Section::Games | Section::Insights => None,
            Section::Train => self.training.as_ref(),
        }
    }

    pub fn play(&self) -> &Board {
        &self.play
    }

    pub fn tabs(&self) -> &[Board] {
        &self.tabs
    }

    pub(super) fn training_mut(&mut self) -> Option<&mut Board> {
        self.training.as_mut()
    }

    pub(super) fn set_training(&mut self, board: Option<Board>) {
        self.training = board;
    }

    pub(super) fn spar(&mut self, repertoire: Arc<Repertoire>, env: &mut Env) {
        self.begin(start::sparring(repertoire, env), env);
    }

    /// The tab that Analyse shows, or would show.
    pub fn tab(&self) -> Option<&Board> {
        self.tabs.get(self.active)
    }

    pub fn can_reopen(&self) -> bool {
        !self.closed.is_empty()
    }

    /// Whether Undo in Play brings back the game before.
    pub fn can_bring_back(&self) -> bool {
        self.previous.is_some() && self.play.is_untouched()
    }

    /// Whether there is an unfinished game to go back to.
    pub fn can_continue(&self) -> bool {
        match &self.previous {
            _ if !self.play.is_untouched() => self.play.unfinished().is_some(),
            previous => previous.as_ref().is_some_and(|board| board.unfinished().is_some()),
        }
    }

    fn all(&self) -> impl Iterator<Item = &Board> {
        let resting = self.previous.iter().chain(&self.closed);
        [&self.play].into_iter().chain(&self.tabs).chain(&self.training).chain(resting)
    }

    fn all_mut(&mut self) -> impl Iterator<Item = &mut Board> {
        let resting = self.previous.iter_mut().chain(&mut self.closed);
        [&mut self.play].into_iter().chain(&mut self.tabs).chain(&mut self.training).chain(resting)
    }

    /// The boards that the user can reach.
    fn open_mut(&mut self) -> impl Iterator<Item = &mut Board> {
        [&mut self.play].into_iter().chain(&mut self.tabs).chain(&mut self.training)
    }

    pub fn get(&self, id: BoardId) -> Option<&Board> {
        self.all().find(|board| board.id() == id)
    }

    pub(super) fn get_mut(&mut self, id: BoardId) -> Option<&mut Board> {
        self.all_mut().find(|board| board.id() == id)
    }

    pub(super) fn is_saving(&self) -> bool {
        self.all().any(|board| board.document().is_saving())
    }

    /// Whether an engine is at work that the user waits for or watches.
    pub(super) fn is_thinking(&self) -> bool {
        [Lane::Opponent, Lane::Analysis, Lane::Review].iter().any(|&lane| self.busy[lane as usize])
    }

    /// The boards whose work is in no file of games.
    pub(super) fn unsaved(&self) -> impl Iterator<Item = &Board> {
        [&self.play].into_iter().chain(&self.tabs).filter(|board| board.document().is_unsaved())
    }

    fn tab_index(&self, id: BoardId) -> Option<usize> {
        self.tabs.iter().position(|tab| tab.id() == id)
    }

    pub(super) fn act(&mut self, id: BoardId, action: BoardAction, env: &mut Env) {
        if id == self.play.id() {
            if matches!(action, BoardAction::Undo) && self.can_bring_back() {
                return self.bring_back(env);
            } else if self.play.needs_a_tab_for(&action) {
                if matches!(action, BoardAction::Review(_)) {
                    // There the review shows its overview.
                    self.play.document_mut().step(Step::Start);
                }
                self.analyse_game(env);
            }
        }
        if let Some(board) = self.open_mut().find(|board| board.id() == id) {
            board.update(action, env);
        }
    }

    pub(super) fn update(&mut self, action: BoardsAction, env: &mut Env) {
        match action {
            BoardsAction::Show(section) => self.show(section, env),
            BoardsAction::NewGame(choices) => {
                let board = start::new_game(choices, self.shown().unwrap_or(&self.play), env);
                board.into_iter().for_each(|board| self.begin(board, env));
            }
            BoardsAction::Restart => self.begin(start::restart(&self.play, env), env),
            BoardsAction::Rematch => self.begin(start::rematch(&self.play, env), env),
            BoardsAction::PlayFromHere => {
                self.begin(start::from_here(self.shown().unwrap_or(&self.play), env), env);
            }
            BoardsAction::Resume(id) => {
                let Some(index) = self.tab_index(id) else { return };
                if self.tabs[index].resume(env) {
                    let board = self.remove_tab(index);
                    self.begin(board, env);
                }
            }
            BoardsAction::Continue if self.can_bring_back() => self.bring_back(env),
            BoardsAction::Continue => self.show(Section::Play, env),
            BoardsAction::AnalyseGame => self.analyse_game(env),

            BoardsAction::NewTab => self.insert_tab(Board::analysing(Game::default(), env), env),
            BoardsAction::SetUp => {
                let board = Board::setting_up(self.shown().unwrap_or(&self.play), env);
                self.insert_tab(board, env);
            }
            BoardsAction::SetUpDone(id, position) => self.end_set_up(id, position, env),
            BoardsAction::PlayOut => {
                if let Some(board) = self.shown().and_then(|board| board.play_out(env)) {
                    self.insert_tab(board, env);
                }
            }
            BoardsAction::Select(id) => self.select(id, env),
            BoardsAction::Cycle(by) if self.section == Section::Analyse => {
                self.active =
                    (self.active as isize + by).rem_euclid(self.tabs.len() as isize) as usize;
            }
            BoardsAction::Cycle(_) => self.show(Section::Analyse, env),
            BoardsAction::Close(id)
                if self.get(id).is_some_and(|it| it.document().is_unsaved()) =>
            {
                self.select(id, env);
                env.then(Action::File(FileAction::Ask(Some(Prompt::Close(id)))));
            }
            BoardsAction::Close(id) | BoardsAction::Discard(id) => self.close(id, env),
            BoardsAction::Reopen => self.reopen(env),
        }
    }

    fn show(&mut self, section: Section, env: &mut Env) {
        self.section = section;
        self.play.set_away(section != Section::Play, env);
        if section == Section::Analyse && self.tabs.is_empty() {
            self.tabs.push(Board::analysing(Game::default(), env));
        } else if section != Section::Play && section != Section::Analyse {
            // What lists "My games" lists the game in progress too.
            self.play.keep(env);
        }
    }

    fn select(&mut self, id: BoardId, env: &mut Env) {
        if let Some(index) = self.tab_index(id) {
            self.active = index;
            self.show(Section::Analyse, env);
        } else if id == self.play.id() {
            self.show(Section::Play, env);
        }
    }

    /// Puts a game in Play. The one that was there goes to "My games", and Undo brings it back.
    fn begin(&mut self, board: Board, env: &mut Env) {
        let mut old = std::mem::replace(&mut self.play, board);
        if old.keep(env) {
            env.tell(Message::KeptInMyGames);
        }
        if !old.is_untouched() {
            old.set_away(true, env);
            old.forget_searches();
            self.previous = Some(old);
        }
        self.show(Section::Play, env);
        env.announce(Announcement::NewGame);
    }

    fn bring_back(&mut self, env: &mut Env) {
        if let Some(previous) = self.previous.take() {
            self.play = previous;
            self.show(Section::Play, env);
        }
    }

    fn analyse_game(&mut self, env: &mut Env) {
        if self.play.unfinished().is_none() {
            let fresh = start::restart(&self.play, env);
            let mut finished = std::mem::replace(&mut self.play, fresh);
            finished.stop_playing(env);
            self.previous = None;
            self.open(finished, Placement::NewTab, env);
        }
    }

    /// Goes to the board that has the game of `origin`, if one has.
    pub(super) fn go_to(&mut self, origin: &Origin, env: &mut Env) -> bool {
        let is_it = |board: &mut Board| board.document_mut().recognise(origin);
        let found = self.open_mut().find_map(|board| is_it(board).then(|| board.id()));
        if let Some(id) = found {
            self.select(id, env);
        } else {
            // Two documents of one stored game would each take the other's saves for a stranger's.
            self.previous.take_if(|board| is_it(board));
            self.closed.retain_mut(|board| !is_it(board));
        }
        found.is_some()
    }

    pub(super) fn open(&mut self, board: Board, placement: Placement, env: &mut Env) {
        let spare = match placement {
            Placement::InsteadOf(id) => self.tab_index(id).filter(|&at| self.tabs[at].is_idle()),
            Placement::NewTab => {
                self.tabs.get(self.active).filter(|it| it.is_empty()).map(|_| self.active)
            }
        };
        match spare {
            Some(index) => {
                (self.tabs[index], self.active) = (board, index);
                self.show(Section::Analyse, env);
            }
            None => self.insert_tab(board, env),
        }
    }

    fn insert_tab(&mut self, board: Board, env: &mut Env) {
        self.active = self.tabs.len().min(self.active + 1);
        self.tabs.insert(self.active, board);
        self.show(Section::Analyse, env);
    }

    fn remove_tab(&mut self, index: usize) -> Board {
        if index <= self.active {
            self.active = self.active.saturating_sub(1);
        }
        self.tabs.remove(index)
    }

    fn close(&mut self, id: BoardId, env: &mut Env) {
        let Some(index) = self.tab_index(id) else { return };
        let mut board = self.remove_tab(index);
        if !board.is_empty() {
            board.forget_searches();
            self.closed.drain(..self.closed.len().saturating_sub(MOST_CLOSED - 1));
            self.closed.push(board);
        }
        self.show(self.section, env);
    }

    fn reopen(&mut self, env: &mut Env) {
        if let Some(board) = self.closed.pop() {
            self.open(board, Placement::NewTab, env);
        }
    }

    fn end_set_up(&mut self, id: BoardId, position: Option<Position>, env: &mut Env) {
        let Some(index) = self.tab_index(id) else { return };
        let Some(came_from) = self.tabs[index].editor().map(|editor| editor.came_from) else {
            return;
        };
        match position {
            Some(position) => self.tabs[index].use_position(position, env),
            None => {
                self.remove_tab(index);
                came_from.into_iter().for_each(|id| self.select(id, env));
                self.show(self.section, env);
            }
        }
    }

    pub(super) fn answered(&mut self, lane: Lane, id: u64, answer: Answer, env: &mut Env) {
        if let Some(board) = self.open_mut().find(|board| board.awaits(lane, id)) {
            board.answered(lane, answer, env);
        }
    }

    /// Has a lane's question asked afresh, since its answer would now be another.
    pub(super) fn ask_again(&mut self, lane: Lane, env: &mut Env) {
        self.open_mut().for_each(|board| board.ask(lane, None, env));
    }

    /// Draws the consequences of an action, and of the time that has passed.
    pub(super) fn settle(&mut self, env: &mut Env) {
        // An answer may be acted on only while its question stands, so questions come on both sides.
        self.open_mut().for_each(|board| board.settle(env));
        self.ask(env);
        self.open_mut().for_each(|board| board.act_on_answers(env));
        self.ask(env);
    }

    /// Gives each lane to one board: the one on screen, unless the lane is at work unseen.
    fn ask(&mut self, env: &mut Env) {
        let shown = self.shown().map(Board::id);
        for lane in Lane::ALL {
            let wanting = self.open_mut().filter_map(|board| {
                let is_shown = Some(board.id()) == shown;
                let question =
                    (is_shown || lane.works_unseen()).then(|| board.question(lane, env))??;
                Some(((!board.is_asking(lane), !is_shown), board.id(), question))
            });
            let mut chosen = wanting.min_by_key(|&(rank, ..)| rank).map(|(_, id, it)| (id, it));
            let was_busy = std::mem::replace(&mut self.busy[lane as usize], chosen.is_some());
            if was_busy && chosen.is_none() {
                env.effect(Effect::Stop(lane));
            }
            for board in self.open_mut() {
                let question = chosen.take_if(|(id, _)| *id == board.id()).map(|(_, it)| it);
                board.ask(lane, question, env);
            }
        }
    }

    pub(super) fn deadline(&self, env: &Env) -> Option<Duration> {
        self.shown()?.deadline(env)
    }

    pub(super) fn save(&self, games: &mut Games, now: Duration) -> SavedBoards {
        SavedBoards {
            section: self.section,
            play: Some(self.play.save(games, now)),
            previous: self.previous.as_ref().map(|board| board.save(games, now)),
            tabs: self.tabs.iter().map(|board| board.save(games, now)).collect(),
            active: self.active,
        }
    }

    pub(super) fn restore(&mut self, saved: &SavedBoards, games: &Games, env: &mut Env) {
        let mut restore = |board: &SavedBoard| Board::restore(board, games, env);
        let is_game = |board: &Board| board.play().is_some();
        self.previous = saved.previous.as_ref().and_then(&mut restore).filter(is_game);
        if let Some(play) = saved.play.as_ref().and_then(&mut restore).filter(is_game) {
            self.play = play;
        }
        self.tabs = saved.tabs.iter().filter_map(restore).collect();
        self.active = saved.active.min(self.tabs.len().saturating_sub(1));
        self.show(saved.section, env);
    }

    /// Takes over the unsaved work of another window that has ended.
    pub(super) fn adopt(&mut self, saved: &SavedBoards, games: &Games, env: &mut Env) {
        for saved in saved.play.iter().chain(&saved.tabs) {
            let is_new = self.get(saved.document.game.board).is_none();
            let Some(mut board) = is_new.then(|| Board::restore(saved, games, env)).flatten()
            else {
                continue;
            };
            if board.document().is_unsaved() {
                board.stop_playing(env);
                self.tabs.push(board);
                env.tell(Message::WorkOfAnotherWindow);
            }
        }
    }
}
