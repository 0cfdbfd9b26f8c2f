//! Starting games, and changing who plays. The game that is left goes to "My games".

use tabiya_core::{Color, Game, NodeId, Position};

use super::Model;
use super::document::{Step, set_tag};
use super::play::{Phase, Play};
use super::terms::{NewGame, Seat, Side, Start, Terms};

const CHESS960_POSITIONS: u16 = 960;

impl Model {
    pub(super) fn new_game(&mut self, choices: NewGame) {
        let color = match choices.side {
            Side::White => Color::White,
            Side::Black => Color::Black,
            Side::Random => Color::ALL[self.random.usize(..2)],
        };
        let game = match choices.start {
            Start::Standard => Game::default(),
            Start::Chess960(number) => {
                let number = number.unwrap_or_else(|| self.random.u16(..CHESS960_POSITIONS));
                let Some(position) = Position::chess960(number) else {
                    return self.notices.error("Chess960 positions are numbered 0 to 959.");
                };
                let mut game = Game::new(position);
                game.set_chess960(true);
                game
            }
            Start::Board => self.line_to(self.document.cursor()),
        };
        let terms = Terms::new(color, choices.near.clone(), choices.far.clone(), choices.timing);
        self.settings.new_game = choices;
        self.begin_game(game, terms, color);
    }

    pub(super) fn analyse(&mut self, position: Position) {
        self.replace(Game::new(position));
        if position != Position::initial() {
            self.document.mark_edited();
        }
    }

    /// The game as it stood when play began.
    fn opening_line(&self) -> Game {
        let given = self.terms().map_or(0, |terms| terms.given_plies);
        self.line_to(self.document.game().main_line().take(given).last().unwrap_or(NodeId::ROOT))
    }

    pub(super) fn restart(&mut self) {
        let game = self.opening_line();
        match self.terms() {
            Some(terms) => self.begin_game(game, terms.clone(), self.bottom),
            None => self.replace(game),
        }
    }

    pub(super) fn rematch(&mut self) {
        if let Some(terms) = self.terms().cloned().map(Terms::swapped) {
            let bottom = terms.lone_person().unwrap_or(Color::White);
            self.begin_game(self.opening_line(), terms, bottom);
        }
    }

    /// The terms of the game in hand, if it was played here.
    pub fn terms(&self) -> Option<&Terms> {
        self.play.as_ref().map(|play| &play.terms).or(self.finished_terms.as_ref())
    }

    /// Hands the far side to the computer, or takes the computer out of the game.
    pub(super) fn switch_opponent(&mut self) {
        let machine = self.settings.new_game.machine();
        let Some(play) = &mut self.play else {
            // A loaded game keeps its own players and main line: play goes on in a copy.
            let terms = Terms::new(self.bottom, Seat::Person, machine, None);
            return self.begin_game(self.line_to(self.document.cursor()), terms, self.bottom);
        };
        let far = if play.terms.people() == 2 { machine } else { Seat::Person };
        let news = if far == Seat::Person {
            "Two players".to_owned()
        } else {
            format!("The computer plays {}", !self.bottom)
        };
        let Terms { white, black, .. } = Terms::new(self.bottom, Seat::Person, far, None);
        play.terms = Terms { white, black, ..play.terms };
        play.draw_offer = None;
        play.rated = false;
        play.premove = None;
        play.coached = None;
        play.replies = [None, None];
        if !play.is_over() {
            self.document.amend(|game| play.terms.sign(game, &self.settings));
        }
        self.notices.news(news);
    }

    /// Leaves the game to the analysis board, where moves no longer replace the main line.
    pub(super) fn stop_playing(&mut self) {
        if let Some(play) = self.play.take() {
            self.finished_terms = Some(play.terms);
        }
    }

    /// A game of the moves up to `node`, without notes.
    fn line_to(&self, node: NodeId) -> Game {
        let source = self.document.game();
        let mut game = Game::new(*source.start());
        game.set_chess960(source.is_chess960());
        super::moves::add_line(&mut game, NodeId::ROOT, &source.moves_to(node));
        game
    }

    pub(super) fn begin_game(&mut self, mut game: Game, mut terms: Terms, bottom: Color) {
        let live = game.line_end(NodeId::ROOT);
        terms.given_plies = game[live].ply();
        let from_the_start = live == NodeId::ROOT && *game.start() == Position::initial();
        set_tag(&mut game, "Event", "Casual game");
        set_tag(&mut game, "Site", "Tabiya");
        set_tag(&mut game, "Date", &self.today.strftime("%Y.%m.%d").to_string());
        terms.sign(&mut game, &self.settings);
        self.replace(game);
        self.document.step(Step::To(live));
        self.aids = Default::default();
        self.bottom = bottom;
        let mut play = Play::new(terms, live);
        play.rated = from_the_start;
        if self.is_dead_end(live) {
            play.phase = Phase::Over;
        }
        self.play = Some(play);
        self.announcement = "New game".into();
    }
}
