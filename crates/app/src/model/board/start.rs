//! Starting games, taking them up again, and changing who plays.

use std::sync::Arc;

use tabiya_core::{Color, Game, GameResult, NodeId, Position};
use tabiya_study::repertoire::Repertoire;

use super::aids::{Aid, Aids};
use super::play::{Phase, Play};
use super::{Board, BoardAction, Mode};
use crate::model::document::{Document, Step, set_tag};
use crate::model::env::Env;
use crate::model::message::Message;
use crate::model::moves::add_line;
use crate::model::settings::Settings;
use crate::model::terms::{NewGame, Seat, Side, Start, TABIYA, Terms};

const CHESS960_POSITIONS: u16 = 960;

/// `source` is the board whose position the game may start from.
pub fn new_game(choices: NewGame, source: &Board, env: &mut Env) -> Option<Board> {
    let color = match choices.side {
        Side::White => Color::White,
        Side::Black => Color::Black,
        Side::Random => Color::ALL[env.random.usize(..2)],
    };
    let game = match choices.start {
        Start::Standard => Game::default(),
        Start::Chess960(number) => {
            let number = number.unwrap_or_else(|| env.random.u16(..CHESS960_POSITIONS));
            let Some(position) = Position::chess960(number) else {
                env.tell(Message::NoSuchChess960Position);
                return None;
            };
            let mut game = Game::new(position);
            game.set_chess960(true);
            game
        }
        Start::Board => source.line_to(source.document.cursor()),
    };
    let terms = Terms::new(color, choices.near.clone(), choices.far.clone(), choices.timing);
    env.settings.new_game = choices;
    Some(Board::playing(game, terms, color, env))
}

pub fn restart(old: &Board, env: &mut Env) -> Board {
    let (game, terms) = old.as_it_began(&env.settings);
    let book = old.play().and_then(|play| play.book.clone());
    Board::playing(game, terms, old.bottom, env).with_book(book)
}

pub fn rematch(old: &Board, env: &mut Env) -> Board {
    let (game, terms) = old.as_it_began(&env.settings);
    let terms = terms.swapped();
    let bottom = terms.lone_person().unwrap_or(Color::White);
    Board::playing(game, terms, bottom, env)
}

/// An opened game keeps its own players and main line: play goes on in a copy.
pub fn from_here(source: &Board, env: &mut Env) -> Board {
    let terms = source.terms_against_machine(&env.settings);
    Board::playing(source.line_to(source.document.cursor()), terms, source.bottom, env)
}

/// A game against the level that the user last chose, which opens with the repertoire's replies.
pub fn sparring(repertoire: Arc<Repertoire>, env: &mut Env) -> Board {
    let color = repertoire.color();
    let terms = Terms::new(color, Seat::Person, env.settings.new_game.machine(), None);
    Board::playing(Game::new(repertoire.start()), terms, color, env).with_book(Some(repertoire))
}

impl Board {
    fn with_book(mut self, book: Option<Arc<Repertoire>>) -> Board {
        if let Some(play) = self.play_mut() {
            play.rated &= book.is_none();
            play.book = book;
        }
        self
    }

    pub(in crate::model) fn playing(
        mut game: Game,
        mut terms: Terms,
        bottom: Color,
        env: &mut Env,
    ) -> Board {
        let live = game.line_end(NodeId::ROOT);
        terms.given_plies = game[live].ply();
        let from_the_start = live == NodeId::ROOT && *game.start() == Position::initial();
        set_tag(&mut game, "Event", "Casual game");
        set_tag(&mut game, "Site", TABIYA);
        set_tag(&mut game, "Date", &env.today.strftime("%Y.%m.%d").to_string());
        terms.sign(&mut game, &env.settings);
        // The review compares the user with players of this rating.
        if let Some((user, own)) = terms.lone_person().zip(env.record.rating()) {
            set_tag(&mut game, &format!("{user}Elo"), &format!("{:.0}", own.rating));
        }
        let mut board = Board::new(Document::new(game, &mut env.random), bottom);
        board.document.step(Step::To(live));
        let mut play = Play::new(terms, live);
        play.rated = from_the_start && !env.settings.coach && play.terms.can_be_rated();
        if board.ending(live, &env.settings).is_some() {
            play.phase = Phase::Over;
        }
        board.mode = Mode::Play(Box::new(play));
        board
    }

    fn terms_against_machine(&self, settings: &Settings) -> Terms {
        Terms::new(self.bottom, Seat::Person, settings.new_game.machine(), None)
    }

    fn as_it_began(&self, settings: &Settings) -> (Game, Terms) {
        let terms =
            self.play().map_or(self.terms_against_machine(settings), |play| play.terms.clone());
        let start = self.document.game().main_line().take(terms.given_plies).last();
        (self.line_to(start.unwrap_or(NodeId::ROOT)), terms)
    }

    /// A game of the moves up to `node`, without notes.
    fn line_to(&self, node: NodeId) -> Game {
        let source = self.document.game();
        let mut game = Game::new(*source.start());
        game.set_chess960(source.is_chess960());
        add_line(&mut game, NodeId::ROOT, &source.moves_to(node));
        game
    }

    /// A game that holds nothing of the user's yet, though the computer may have opened.
    pub fn is_untouched(&self) -> bool {
        let Some(play) = self.play() else { return false };
        let (game, terms) = (self.document.game(), &play.terms);
        let begun = game.main_line().take(terms.given_plies).last().unwrap_or(NodeId::ROOT);
        !self.document.is_played()
            && game.main_line().count() <= terms.given_plies + 1
            && game.result() == GameResult::Unfinished
            && game[begun].notes().is_empty()
            && game[begun].children().len() <= 1
            && !self.document.can_undo()
    }

    /// The terms on which this tab's game was being played here when it was left.
    pub fn interrupted(&self, settings: &Settings) -> Option<Terms> {
        let game = self.document.game();
        let is_open = game.result() == GameResult::Unfinished && self.document.has_moves();
        Terms::of(game, settings).filter(|_| is_open && self.is_analysis())
    }

    /// Takes up an interrupted game with its sides, level and clocks. Returns whether it was one.
    pub(in crate::model) fn resume(&mut self, env: &mut Env) -> bool {
        let Some(terms) = self.interrupted(&env.settings) else { return false };
        let live = self.document.main_end();
        self.bottom = terms.lone_person().unwrap_or(self.bottom);
        let mut play = Play::new(terms, live);
        play.rewind(self.document.game(), live);
        self.document.step(Step::To(live));
        self.document.forget_history();
        self.document.mark_played();
        (self.aids, self.mode) = (Aids::default(), Mode::Play(Box::new(play)));
        true
    }

    /// Whether `action` is one for which a finished game moves to Analyse.
    pub(in crate::model) fn needs_a_tab_for(&self, action: &BoardAction) -> bool {
        self.play().is_some_and(|play| match action {
            BoardAction::Review(_) | BoardAction::Toggle(Aid::Lines) => play.is_over(),
            BoardAction::Gesture(_) | BoardAction::Move(_) | BoardAction::Line(_) => {
                play.is_final()
            }
            _ => false,
        })
    }

    /// Makes this an analysis board, where moves no longer replace the main line.
    pub(in crate::model) fn stop_playing(&mut self, env: &mut Env) {
        if self.play().is_some() {
            self.keep(env);
            self.document.forget_history();
            self.mode = Mode::Analysis(Default::default());
        }
    }

    /// Hands the far side to the computer, or takes the computer out of the game.
    pub(super) fn switch_opponent(&mut self, env: &mut Env) {
        let Mode::Play(play) = &mut self.mode else { return };
        let to_machine = play.terms.people() == 2;
        let far = if to_machine { env.settings.new_game.machine() } else { Seat::Person };
        let Terms { white, black, .. } = Terms::new(self.bottom, Seat::Person, far, None);
        play.terms = Terms { white, black, ..play.terms };
        play.rated = false;
        play.forget_turn();
        if !play.is_over() {
            self.document.amend(|game| play.terms.sign(game, &env.settings));
        }
        env.tell(Message::ComputerPlays(to_machine.then_some(!self.bottom)));
    }
}
