//! How games end, and the words for it. The game alone records an ending, so undo takes it back.

use tabiya_core::{Color, Game, GameResult, Move, NodeId, Status};

use super::document::{Step, set_tag};
use super::play::Phase;
use super::record::RatedGame;
use super::{Effect, Model};
use crate::look::Sound;

pub const TERMINATION: &str = "Termination";
const BY_CHOICE: &str = "Normal";
const ON_TIME: &str = "Time forfeit";
const RESIGNED_TO_NO_MATE: &str = "Resigned, but no mate is possible";

/// What the banner says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub result: GameResult,
    pub reason: String,
}

impl Ending {
    pub fn headline(&self) -> &'static str {
        match self.result {
            GameResult::WhiteWins => "White wins",
            GameResult::BlackWins => "Black wins",
            GameResult::Draw | GameResult::Unfinished => "Draw",
        }
    }
}

fn is_claim(status: Status) -> bool {
    matches!(status, Status::ThreefoldRepetition | Status::FiftyMoves)
}

/// The result that the rules force at `node`. With `claims`, a draw to be claimed is not forced.
pub fn result_by_rules(game: &Game, node: NodeId, claims: bool) -> GameResult {
    match game.status(node) {
        Status::Ongoing => GameResult::Unfinished,
        Status::Checkmate => GameResult::win(!game[node].position().turn()),
        status if claims && is_claim(status) => GameResult::Unfinished,
        _ => GameResult::Draw,
    }
}

/// Applies a change, and keeps a result that came from the rules in step with the main line.
pub fn follow_rules<T>(game: &mut Game, claims: bool, change: impl FnOnce(&mut Game) -> T) -> T {
    let old_end = game.line_end(NodeId::ROOT);
    let by_rules = game.result() == result_by_rules(game, old_end, claims);
    let answer = change(game);
    let end = game.line_end(NodeId::ROOT);
    if by_rules && end != old_end {
        game.set_result(result_by_rules(game, end, claims));
    }
    answer
}

fn rule_name(status: Status) -> &'static str {
    match status {
        Status::Checkmate => "Checkmate",
        Status::Stalemate => "Stalemate",
        Status::InsufficientMaterial => "Insufficient material",
        Status::FivefoldRepetition => "Fivefold repetition",
        Status::SeventyFiveMoves => "Seventy-five-move rule",
        Status::ThreefoldRepetition => "Threefold repetition",
        Status::FiftyMoves => "Fifty-move rule",
        _ => "",
    }
}

/// Why a game ended that the rules did not end, as far as its tags tell.
fn recorded_reason(game: &Game, status: Status) -> String {
    let loser = if game.result() == GameResult::WhiteWins { Color::Black } else { Color::White };
    let termination = game.tags().get(TERMINATION).unwrap_or_default();
    let is = |word: &str| termination.eq_ignore_ascii_case(word);
    match game.result() {
        GameResult::Draw if is(ON_TIME) => "Time ran out, but no mate is possible".into(),
        GameResult::Draw if is_claim(status) => rule_name(status).into(),
        GameResult::Draw if is(BY_CHOICE) => "By agreement".into(),
        _ if is(ON_TIME) => format!("{loser} ran out of time"),
        _ if is(BY_CHOICE) => format!("{loser} resigned"),
        _ => termination.into(),
    }
}

/// Puts an ending that only the tags record into a comment at `end`, before play goes on past it.
pub fn note_ending(game: &mut Game, end: NodeId) {
    if game.result() != GameResult::Unfinished && game.tags().get(TERMINATION).is_some() {
        let reason = recorded_reason(game, game.status(end));
        let comment = &mut game.notes_mut(end).comment;
        *comment = format!("{comment} {reason}.").trim_start().to_owned();
    }
}

/// Makes the main line stop at `node`. Moves that were taken back stay, as a variation.
fn end_main_line_at(game: &mut Game, node: NodeId) {
    let repeated = if game[node].children().is_empty() { None } else { game.repeat(node) };
    if let Some(repeated) = repeated {
        *game.notes_mut(repeated) = std::mem::take(game.notes_mut(node));
    }
    game.make_main_line(repeated.unwrap_or(node));
}

impl Model {
    /// How the game ends at `node`, if it does.
    pub fn ending(&self, node: NodeId) -> Option<Ending> {
        let game = self.document.game();
        let status = game.status(node);
        let is_last = game[node].children().is_empty();
        if is_last && game.result() != GameResult::Unfinished && game.is_main_line(node) {
            let forced = result_by_rules(game, node, true) == game.result();
            let reason =
                if forced { rule_name(status).into() } else { recorded_reason(game, status) };
            return Some(Ending { result: game.result(), reason });
        }
        // A game that went on past a repetition shows that nobody claimed it.
        let result = result_by_rules(game, node, self.settings.claim_draws || !is_last);
        (result != GameResult::Unfinished)
            .then(|| Ending { result, reason: rule_name(status).into() })
    }

    pub(super) fn is_dead_end(&self, node: NodeId) -> bool {
        self.ending(node).is_some()
    }

    /// Ends the game if a flag has fallen, and says whether one has.
    pub(super) fn check_flag(&mut self) -> bool {
        let flagged = self.running().and_then(|play| play.clock?.flagged(self.now));
        if let Some(loser) = flagged {
            self.conclude(self.loss_for(loser), ON_TIME);
        }
        flagged.is_some()
    }

    /// Nobody loses to a side that could not possibly mate (FIDE 5.1.2 and 6.9).
    fn loss_for(&self, loser: Color) -> GameResult {
        if self.live_position().can_mate(!loser) {
            GameResult::win(!loser)
        } else {
            GameResult::Draw
        }
    }

    /// The person who resigns or offers a draw: the only one, or the one to move.
    pub fn acting_person(&self) -> Option<Color> {
        let (play, turn) = (self.unfinished()?, self.live_position().turn());
        [turn, !turn].into_iter().find(|&color| play.terms.is_person(color))
    }

    pub(super) fn resign(&mut self) {
        if let Some(color) = self.acting_person() {
            self.resign_for(color);
        }
    }

    pub(super) fn resign_for(&mut self, loser: Color) {
        let result = self.loss_for(loser);
        self.conclude(
            result,
            if result == GameResult::Draw { RESIGNED_TO_NO_MATE } else { BY_CHOICE },
        );
    }

    pub fn can_claim_draw(&self) -> bool {
        self.unfinished().is_some_and(|play| is_claim(self.document.game().status(play.live)))
    }

    /// A move of the person to move after which a draw could be claimed (FIDE 9.2.1.1 and 9.3.1).
    fn claiming_move(&self) -> Option<Move> {
        let (play, position) = (self.running()?, self.live_position());
        let mut game = self.document.game().clone();
        let may_claim = self.settings.claim_draws && play.terms.is_person(position.turn());
        position
            .legal_moves()
            .into_iter()
            .filter(|_| may_claim)
            .find(|&mv| game.play(play.live, mv).is_ok_and(|node| is_claim(game.status(node))))
    }

    /// Claims a draw where the rules allow it, and otherwise offers one.
    pub(super) fn offer_draw(&mut self) {
        let Some(offerer) = self.acting_person() else { return };
        if !self.can_claim_draw()
            && let Some(mv) = self.claiming_move()
        {
            self.play_move(mv);
        }
        if self.can_claim_draw() {
            return self.agree_draw();
        }
        let thinking = self.thinking().is_some();
        let Some(play) = &mut self.play else { return };
        play.draw_offer = Some(offerer);
        // A machine that is to move answers once it has seen the position.
        if play.terms.people() == 1 && !thinking {
            let reply = play.replies[(!offerer).index()].as_ref();
            let accepted = reply.is_some_and(|reply| reply.accepts_draw);
            self.answer_draw_offer(accepted);
        }
    }

    pub(super) fn answer_draw_offer(&mut self, accepted: bool) {
        match self.play.as_mut().and_then(|play| play.draw_offer.take()) {
            Some(_) if accepted => self.agree_draw(),
            Some(offerer) => self.notices.news(format!("{} declines the draw.", !offerer)),
            None => {}
        }
    }

    pub(super) fn agree_draw(&mut self) {
        self.conclude(GameResult::Draw, BY_CHOICE);
    }

    fn conclude(&mut self, result: GameResult, termination: &str) {
        let Some(play) = &mut self.play else { return };
        let live = play.live;
        self.document.edit(|game| {
            end_main_line_at(game, live);
            game.set_result(result);
            set_tag(game, TERMINATION, termination);
        });
        play.live = self.document.main_end();
        self.document.step(Step::To(play.live));
        self.notice_game_over();
    }

    /// Closes a game whose live position has become its decided end.
    pub(super) fn notice_game_over(&mut self) {
        let result = self.document.game().result();
        let Some(play) = self.play.as_mut().filter(|play| !play.is_over()) else { return };
        if result == GameResult::Unfinished || play.live != self.document.main_end() {
            return;
        }
        play.phase = Phase::Over;
        play.premove = None;
        play.draw_offer = None;
        if play.runs_by_itself() {
            self.document.forget_history();
        }
        let end = play.live;
        // As on Lichess, a game given up before both sides have moved does not count.
        if std::mem::take(&mut play.rated)
            && self.document.game()[end].ply() >= 2
            && let Some(game) = RatedGame::of(&play.terms, result, self.today)
        {
            self.effects.push(Effect::Rate(game));
        }
        self.document.step(Step::To(end));
        self.keeper.keep_soon();
        self.sound(Sound::GameEnd);
        if let Some(ending) = self.ending(end) {
            self.announcement += &format!(". {}. {}", ending.headline(), ending.reason);
        }
    }
}
