//! How games end. The game alone records an ending, so undo takes it back.

use tabiya_core::{Color, Game, GameResult, Move, NodeId, Status};

use super::play::Phase;
use super::{Board, Mode};
use crate::look::Sound;
use crate::model::Effect;
use crate::model::document::{Step, set_tag};
use crate::model::env::Env;
use crate::model::message::{Announcement, Message};
use crate::model::record::RatedGame;
use crate::model::settings::Settings;
use crate::model::terms::TABIYA;

pub const TERMINATION: &str = "Termination";
// Values that the PGN standard gives the tag.
const BY_CHOICE: &str = "normal";
const ON_TIME: &str = "time forfeit";
const ADJUDICATED: &str = "adjudication";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub result: GameResult,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    Rule(Status),
    Resigned(Color),
    OutOfTime(Color),
    ResignedWithNoMate,
    OutOfTimeWithNoMate,
    Agreement,
    /// In the words of the game's `Termination` tag, if it has one.
    Other(String),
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

/// Why a game ended that the rules did not end, as far as its tags tell.
fn recorded_reason(game: &Game, status: Status) -> Reason {
    let loser = if game.result() == GameResult::WhiteWins { Color::Black } else { Color::White };
    let termination = game.tags().get(TERMINATION).unwrap_or_default();
    let is = |word: &str| termination.eq_ignore_ascii_case(word);
    let is_ours = game.tags().get("Site") == Some(TABIYA);
    match game.result() {
        GameResult::Draw if is(ON_TIME) => Reason::OutOfTimeWithNoMate,
        GameResult::Draw if is(ADJUDICATED) && is_ours => Reason::ResignedWithNoMate,
        GameResult::Draw if is_claim(status) => Reason::Rule(status),
        GameResult::Draw if is(BY_CHOICE) => Reason::Agreement,
        _ if is(ON_TIME) => Reason::OutOfTime(loser),
        _ if is(BY_CHOICE) => Reason::Resigned(loser),
        _ => Reason::Other(termination.into()),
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

impl Board {
    /// How the game ends at `node`, if it does.
    pub fn ending(&self, node: NodeId, settings: &Settings) -> Option<Ending> {
        let game = self.document.game();
        let status = game.status(node);
        let is_last = game[node].children().is_empty();
        if is_last && game.result() != GameResult::Unfinished && game.is_main_line(node) {
            let forced = result_by_rules(game, node, true) == game.result();
            let reason = if forced { Reason::Rule(status) } else { recorded_reason(game, status) };
            return Some(Ending { result: game.result(), reason });
        }
        // A game that went on past a repetition shows that nobody claimed it.
        let result = result_by_rules(game, node, settings.claim_draws || !is_last);
        (result != GameResult::Unfinished)
            .then_some(Ending { result, reason: Reason::Rule(status) })
    }

    /// Ends the game if a flag has fallen, and says whether one has.
    pub(super) fn check_flag(&mut self, env: &mut Env) -> bool {
        let flagged = self.running().and_then(|play| play.clock?.flagged(env.now));
        if let Some(loser) = flagged {
            self.conclude(self.loss_for(loser), ON_TIME, env);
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

    pub(super) fn resign(&mut self, env: &mut Env) {
        if let Some(color) = self.acting_person() {
            self.resign_for(color, env);
        }
    }

    pub(super) fn resign_for(&mut self, loser: Color, env: &mut Env) {
        let result = self.loss_for(loser);
        self.conclude(
            result,
            if result == GameResult::Draw { ADJUDICATED } else { BY_CHOICE },
            env,
        );
    }

    pub fn can_claim_draw(&self) -> bool {
        self.unfinished().is_some_and(|play| is_claim(self.document.game().status(play.live)))
    }

    /// A move of the person to move after which a draw could be claimed (FIDE 9.2.1.1 and 9.3.1).
    fn claiming_move(&self, env: &Env) -> Option<Move> {
        let (play, position) = (self.running()?, self.live_position());
        let mut game = self.document.game().clone();
        let may_claim = env.settings.claim_draws && play.terms.is_person(position.turn());
        position
            .legal_moves()
            .into_iter()
            .filter(|_| may_claim)
            .find(|&mv| game.play(play.live, mv).is_ok_and(|node| is_claim(game.status(node))))
    }

    /// Claims a draw where the rules allow it, and otherwise offers one.
    pub(super) fn offer_draw(&mut self, env: &mut Env) {
        let Some(offerer) = self.acting_person() else { return };
        if !self.can_claim_draw()
            && let Some(mv) = self.claiming_move(env)
        {
            self.play_move(mv, env);
        }
        if self.can_claim_draw() {
            return self.agree_draw(env);
        }
        let thinking = self.thinking(env).is_some();
        let Mode::Play(play) = &mut self.mode else { return };
        play.draw_offer = Some(offerer);
        // A machine that is to move answers once it has seen the position.
        if play.terms.people() == 1 && !thinking {
            let reply = play.replies[(!offerer).index()].as_ref();
            let accepted = reply.is_some_and(|reply| reply.accepts_draw);
            self.answer_draw_offer(accepted, env);
        }
    }

    pub(super) fn answer_draw_offer(&mut self, accepted: bool, env: &mut Env) {
        match self.play_mut().and_then(|play| play.draw_offer.take()) {
            Some(_) if accepted => self.agree_draw(env),
            Some(offerer) => env.tell(Message::DrawDeclined(!offerer)),
            None => {}
        }
    }

    pub(super) fn agree_draw(&mut self, env: &mut Env) {
        self.conclude(GameResult::Draw, BY_CHOICE, env);
    }

    fn conclude(&mut self, result: GameResult, termination: &str, env: &mut Env) {
        let Mode::Play(play) = &mut self.mode else { return };
        let live = play.live;
        let concluded = self.document.edit(|game| {
            end_main_line_at(game, live);
            game.set_result(result);
            set_tag(game, TERMINATION, termination);
        });
        if let Err(limit) = concluded {
            self.pause();
            return env.tell(Message::PastLimit(limit));
        }
        play.live = self.document.main_end();
        self.document.step(Step::To(play.live));
        self.notice_game_over(env);
    }

    /// Closes a game whose live position has become its decided end.
    pub(super) fn notice_game_over(&mut self, env: &mut Env) {
        let result = self.document.game().result();
        let Mode::Play(play) = &mut self.mode else { return };
        if play.is_over()
            || result == GameResult::Unfinished
            || play.live != self.document.main_end()
        {
            return;
        }
        play.phase = Phase::Over;
        (play.premove, play.draw_offer, play.unrating) = (None, None, None);
        let end = play.live;
        // As on Lichess, a game given up before both sides have moved does not count.
        if std::mem::take(&mut play.rated)
            && self.document.game()[end].ply() >= 2
            && let Some(game) = RatedGame::of(&play.terms, result, env.today)
        {
            play.rating_change = Some(env.record.add(game.clone()));
            env.effect(Effect::Rate(game));
        }
        self.document.step(Step::To(end));
        self.keep(env);
        env.sound(Sound::GameEnd);
        // An ending by the rules was announced with its move.
        let ending = self.ending(end, &env.settings);
        if !matches!(&env.announcement, Some(Announcement::Move(_, _, told)) if *told == ending) {
            env.announcement = ending.map(Announcement::GameOver);
        }
    }
}
