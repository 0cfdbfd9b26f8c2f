//! Material that a move loses or fails to win.

use tabiya_core::exchange::{self, stake};
use tabiya_core::{Color, Position, Role, Square};

use super::features::officers;
use super::quiet::Contrast;
use super::{Account, Comparison};
use crate::control::hangs;
use crate::review::measure::win_percent;
use crate::review::motif::{self, Tactic, the};
use crate::review::sequence::{Sequence, Step, lead};
use crate::review::{Kind, Reason};

/// The plies beyond which a line is too unsure, and too long, to quote.
const LATEST_TACTIC: usize = 4;
const LONGEST_COMBINATION: usize = 9;
const LONGEST_SLOW_GAIN: usize = 11;
const LATEST_PROMOTION: usize = 10;

pub(super) fn find(comparison: &Comparison) -> Option<Account> {
    let found = [Kind::Allows, Kind::Misses].into_iter().filter_map(|kind| {
        let (gain, tactic) = Ledger::new(comparison, kind).best()?;
        Some((gain, kind, tactic))
    });
    // The greater loss is the reason, unless the other is about as great and easier to see.
    let (gain, kind, tactic) = found.min_by_key(|(gain, ..)| gain.plies as i32 - 2 * gain.pawns)?;
    Some(comparison.tell(kind, tactic, gain.plies))
}

/// Material that goes too slowly for [`find`], where it is about as much as the scores differ by.
pub(super) fn find_slow(comparison: &Comparison) -> Option<Account> {
    let has_only_pawns = officers(&comparison.played.before).is_empty();
    [Kind::Allows, Kind::Misses].into_iter().find_map(|kind| {
        let ledger = Ledger::new(comparison, kind);
        let gains = (1..=LONGEST_SLOW_GAIN).step_by(2).filter_map(|plies| ledger.gain(plies));
        let mut gains = gains.filter(|gain| {
            let is_worth_it = (gain.pawns >= 2 || gain.plies <= 5)
                && comparison.swing() <= 150 + 150 * gain.pawns;
            gain.returned == 0 && (is_worth_it || has_only_pawns)
        });
        gains.find_map(|gain| Some(comparison.tell(kind, ledger.combination(gain)?, gain.plies)))
    })
}

/// Material that a line has won for good after so many plies.
#[derive(Clone, Copy)]
struct Gain {
    plies: usize,
    /// How much, beyond what the other line has too.
    pawns: i32,
    /// How much in all.
    total: i32,
    /// How much more is on the board by then, and soon goes back.
    returned: i32,
}

/// One of the two lines, and what its material is measured against.
struct Ledger<'a> {
    comparison: &'a Comparison,
    kind: Kind,
    line: &'a Sequence,
    /// The attacker's lead before the move, with what the mover takes in both lines.
    level: i32,
    /// How much of that the mover takes only later in `line`, and at which ply.
    pending: Option<(usize, i32)>,
    /// The position from which pieces are counted as won or given.
    counted_from: &'a Position,
}

impl<'a> Ledger<'a> {
    fn new(comparison: &'a Comparison, kind: Kind) -> Self {
        let Comparison { played, best, reply, .. } = comparison;
        let line = comparison.line(kind);
        let (mut taken, mut pending, mut counted_from) = (0, None, &played.before);
        let is_recapture = |due: &&Step| due.captures_on(played.to()) && played.prize() > 0;
        if let Some(due) = best.previous.as_ref().filter(is_recapture)
            && best.steps.first().is_some_and(|best| best.captures_on(played.to()))
        {
            (taken, counted_from) = (played.prize().min(due.prize()), &due.before);
        } else {
            let played_line = [&[*played], &reply.steps[..]].concat();
            let (anyway, ours) = (free_captures(&best.steps), free_captures(&played_line));
            if let Some(&(square, prize)) = ours.iter().find(|it| anyway.contains(it)) {
                taken = prize;
                if kind == Kind::Allows && played.captures_on(square) {
                    counted_from = &played.after;
                } else if kind == Kind::Allows {
                    let ply = reply.steps.iter().position(|step| step.captures_on(square));
                    pending = ply.map(|ply| (ply, prize));
                }
            }
        }
        let taken = if kind == Kind::Allows { -taken } else { taken };
        let level = lead(&played.before, line.attacker()) + taken;
        Self { comparison, kind, line, level, pending, counted_from }
    }

    /// A gain counts only as far as it is the difference between the two lines: a piece that was
    /// lost anyway is not this move's fault.
    fn gain(&self, plies: usize) -> Option<Gain> {
        let (line, other) = (self.line, self.comparison.other_line(self.kind));
        let pending = self.pending.filter(|&(ply, _)| ply >= plies).map_or(0, |(_, prize)| prize);
        let (last, shown) = (line.steps.get(plies - 1)?, line.lead_before(plies) - pending);
        let is_taken_back = line.steps.get(plies).is_some_and(|it| it.captures_on(last.to()));
        let lead = line.lasting_lead(plies).min(shown);
        let (soon, later) = (-other.lead_at_lull(plies + 1), -other.lead_at_lull(plies + 5));
        // A pawn that goes so late in the other line is chance.
        // So is anything that late, where the scores show the whole difference.
        let is_in_score = self.comparison.swing() >= 70 * (lead - self.level).max(2);
        let otherwise = match self.kind {
            Kind::Allows if self.is_left_en_prise() => self.level,
            _ if later > soon + 1 && !is_in_score => later,
            _ => soon,
        };
        let pawns = lead - self.level.max(otherwise);
        let is_enough = pawns >= 2 || (pawns == 1 && self.pawn_matters());

        let gain = Gain { plies, pawns, total: lead - self.level, returned: shown - lead };
        (is_enough && !is_taken_back).then_some(gain)
    }

    /// Whether the move takes a safe piece to where it is taken at once. That is its fault,
    /// whatever the better line chooses to give up.
    fn is_left_en_prise(&self) -> bool {
        let played = &self.comparison.played;
        self.line.steps.first().is_some_and(|it| it.captures_on(played.to()) && it.prize() >= 3)
            && played.prize() == 0
            && hangs(&played.after, played.to())
            && !hangs(&played.before, played.from())
            && self.comparison.swing() >= 200
    }

    /// Whether the punishing capture answers the better move too, and is not taken back there.
    fn is_taken_anyway(&self) -> bool {
        let Comparison { best, reply, .. } = self.comparison;
        let ([_, there, next, ..], [here, ..]) = (&best.steps[..], &reply.steps[..]) else {
            return false;
        };
        self.kind == Kind::Allows
            && (there.mv, there.captured()) == (here.mv, here.captured())
            && best.steps[0].prize() + next.prize() == 0
    }

    /// A pawn is not the reason why a game went from level to lost, unless little else is left.
    fn pawn_matters(&self) -> bool {
        let Comparison { before, after, played, .. } = self.comparison;
        let is_small_drop = win_percent(*before) - win_percent(*after) < 20.0;
        self.comparison.swing() <= 400
            || (is_small_drop && officers(&played.before).len() <= 4)
            || officers(&played.before).len() <= 2
    }

    /// Whether a player could follow the line this far. A pawn is not worth a long story.
    fn is_in_reach(&self, gain: Gain) -> bool {
        let attacks = self.line.steps[..gain.plies].iter().step_by(2);
        let quiet_moves = attacks.filter(|step| !step.is_forcing()).count();
        match gain.total {
            1 => gain.plies <= 4 || (gain.plies <= 6 && quiet_moves == 0),
            2 => gain.plies <= 8 && quiet_moves <= 2,
            _ => quiet_moves <= 3,
        }
    }

    /// The main gain: the first that is not dwarfed by a later one.
    fn main_gain(&self) -> Option<Gain> {
        let gains = (1..=LONGEST_COMBINATION).filter_map(|plies| self.gain(plies));
        let gains: Vec<_> = gains
            .filter(|&gain| self.is_in_reach(gain) && gain.returned <= (gain.pawns / 2).max(1))
            .collect();
        let most = gains.iter().map(|gain| gain.pawns).max()?;
        gains.into_iter().find(|gain| (gain.pawns >= 2 && 2 * gain.pawns > most) || most <= 2)
    }

    fn best(&self) -> Option<(Gain, Tactic)> {
        let (line, played) = (self.line, &self.comparison.played);
        let main = self.main_gain();
        let wins_piece = main.is_some_and(|gain| {
            self.net_captures(gain).0.first().is_some_and(|&role| role != Role::Pawn)
        });
        let named =
            ranked_tactics(line, self.kind == Kind::Misses).into_iter().find_map(|tactic| {
                let payoff = line.steps.get(tactic.payoff)?;
                // To take the same thing with another piece is not to miss it.
                let was_taken = self.kind == Kind::Misses
                    && tactic.payoff == 0
                    && played.captures_on(payoff.to());
                let is_lost_anyway = tactic.payoff == 0 && self.is_taken_anyway();
                let is_main = |gain: &Gain| {
                    main.is_none_or(|main| 2 * gain.pawns >= main.pawns || gain.total >= 3)
                };
                let gains =
                    (1..=4).filter_map(|more| self.gain(tactic.payoff + more)).filter(is_main);
                let gain = gains.min_by_key(|gain| line.settled(gain.plies) != gain.plies)?;
                // What has been won by the time of a late tactic is the greater news.
                let won_before = line.lead_before(tactic.ply + 1) - line.lead_before(0);
                let is_afterthought =
                    tactic.ply > 0 && tactic.payoff > tactic.ply && won_before >= 5;
                ((!wins_piece || payoff.prize() >= 2)
                    && !was_taken
                    && !is_lost_anyway
                    && !is_afterthought)
                    .then_some((gain, tactic))
            });
        let unnamed = main.and_then(|main| Some((main, self.combination(main)?)));
        // What follows a threat of mate is only the way that the material goes.
        let starts_with_threat =
            unnamed.as_ref().is_some_and(|(_, it)| it.reason == Reason::MatingAttack)
                && motif::mate_threat(line.position(1)).is_some();
        named.filter(|(_, tactic)| tactic.ply == 0 || !starts_with_threat).or(unnamed)
    }

    /// A line that wins material by no pattern with a name.
    fn combination(&self, gain: Gain) -> Option<Tactic> {
        let (line, steps) = (self.line, &self.line.steps[..gain.plies]);
        // Where the score hardly shows it, the other side gets something for the material.
        if gain.plies > 4 && self.comparison.swing() < 60 * gain.pawns {
            return None;
        }
        // Nor has a side won much that is then a piece up and still stands worse.
        let score = Contrast::new(self.comparison, self.kind).score;
        if gain.plies > 2 && line.lead_before(gain.plies) >= 3 && score < 0 {
            return None;
        }
        // Nor is anything won yet while two of its pieces hang.
        let last = line.position(gain.plies);
        let pieces = officers(last) & last.by_color(line.attacker());
        if pieces.into_iter().filter(|&square| hangs(last, square)).count() >= 2 {
            return None;
        }
        let (won, given) = self.net_captures(gain);
        let takes_main = |(_, step): &(usize, &Step)| step.captured() == won.first().copied();
        let (payoff, capture) = steps.iter().enumerate().step_by(2).rfind(takes_main)?;
        // To take the same thing with another piece is not to miss it.
        let was_taken = self.kind == Kind::Misses
            && self.comparison.played.captures_on(capture.to())
            && self.comparison.played.prize() + 2 <= stake(self.comparison.played.role());
        if payoff == 0 && (was_taken || self.is_taken_anyway()) {
            return None;
        }
        let victim = line.origin(capture.to(), payoff);
        let promotes = steps.iter().any(|step| step.mv.promotion().is_some());
        let value = |roles: &[Role]| roles.iter().map(|role| stake(*role)).sum::<i32>();
        let winnings = match (&won[..], &given[..]) {
            (won, given) if value(won) <= value(given) => return None,
            _ if promotes || won.len() + given.len() > 4 => "material".to_owned(),
            (&[role], []) if victim == capture.to() && line.start.role_at(victim) == Some(role) => {
                the(&line.start, victim)
            }
            ([Role::Rook], [Role::Knight | Role::Bishop]) => "the exchange".to_owned(),
            (won, []) => list(won),
            (won, given) => format!("{} for {}", list(won), list(given)),
        };
        let moves = line.san_through(gain.plies - 1);
        let threat = steps[..payoff].iter().step_by(2).find_map(|it| motif::mate_threat(&it.after));
        let threat =
            threat.map(|(_, name)| name).filter(|mate| mate.ends_with('#') || gain.plies <= 7);
        // Why a defended piece is not taken back lies beyond the moves that are quoted.
        let (end, square) = (&capture.after, capture.to());
        let cost = exchange::gain(end, square, capture.role(), end.turn(), end.occupied());
        if payoff + 1 == gain.plies && cost >= capture.prize() && threat.is_none() {
            return None;
        }
        let how = threat.as_ref().map(|mate| format!(" through the threat of {mate}"));
        let tell = |verb| {
            format!(
                "This {verb} {moves}, winning {winnings}{}.",
                how.as_deref().unwrap_or_default()
            )
        };
        let was_playable =
            |passed| Sequence::new(None, passed, &line.moves(gain.plies)).steps.len() == gain.plies;
        let is_ignored = self.comparison.was_threatened
            && self.kind == Kind::Allows
            && threat.is_none()
            && self.comparison.played.before.pass().is_some_and(was_playable);
        let reason = match threat {
            Some(_) => Reason::MatingAttack,
            None if is_ignored => Reason::IgnoredThreat,
            None => Reason::Combination,
        };
        Some(Tactic {
            reason,
            ply: payoff.min(2),
            payoff,
            allowed: tell(if is_ignored { "ignores the threat of" } else { "allows" }),
            missed: tell("misses"),
            arrows: vec![(victim, victim)],
        })
    }

    /// What the attacker has won and given.
    fn net_captures(&self, gain: Gain) -> (Vec<Role>, Vec<Role>) {
        net_captures(self.counted_from, self.line.position(gain.plies), self.line.attacker())
    }
}

/// The squares and prizes of the captures among a side's first three moves that are not answered
/// and answer none.
fn free_captures(steps: &[Step]) -> Vec<(Square, i32)> {
    let is_free = |&(ply, step): &(usize, &Step)| {
        let mut around = steps[ply.saturating_sub(1)..].iter().take(ply.min(1) + 2);
        let mover = step.before.turn();
        step.prize() > 0 && !around.any(|it| it.before.turn() != mover && it.captures_on(step.to()))
    };
    let own = steps.iter().enumerate().step_by(2).take(3);
    own.filter(is_free).map(|(_, step)| (step.to(), step.prize())).collect()
}

/// The tactics that can be told, best first: the earliest that wins more than a pawn, if any does.
/// A recapture can be missed, but allowing one is just a trade.
pub(in crate::review) fn ranked_tactics(line: &Sequence, may_be_recapture: bool) -> Vec<Tactic> {
    let is_forced = |ply| ply <= 2 || line.steps[..ply].iter().step_by(2).all(Step::is_forcing);
    let traps_last_mover = |tactic: &Tactic| {
        let is_last_mover =
            |&(_, at): &(Square, Square)| line.previous.is_some_and(|it| it.to() == at);
        tactic.reason == Reason::TrappedPiece && tactic.arrows.iter().any(is_last_mover)
    };
    // A pawn is not worth a long story.
    let least_gain = |tactic: &Tactic| {
        if tactic.ply > 2 && !traps_last_mover(tactic) { 2 } else { 1 }
    };
    let mut tactics = motif::tactics(line);
    tactics.retain(|tactic| {
        (tactic.reason != Reason::Recapture || may_be_recapture)
            && tactic.ply <= LATEST_TACTIC
            && tactic.payoff <= LATEST_PROMOTION
            && (is_forced(tactic.ply) || traps_last_mover(tactic))
            && tactic.gain(line) >= least_gain(tactic)
    });
    tactics.sort_by_key(|tactic| {
        let prize = line.steps.get(tactic.payoff).map_or(0, Step::prize).min(tactic.gain(line));
        let lateness = tactic.ply.max(tactic.payoff.saturating_sub(2));
        (prize < 2, lateness, -prize, tactic.reason != Reason::HangingPiece)
    });
    tactics
}

/// What `taker` has won and given between two positions, greatest first and without even trades.
fn net_captures(from: &Position, to: &Position, taker: Color) -> (Vec<Role>, Vec<Role>) {
    let gone = |color: Color| -> Vec<Role> {
        let count =
            |role| from.pieces(color, role).len().saturating_sub(to.pieces(color, role).len());
        Role::ALL.into_iter().rev().flat_map(|role| vec![role; count(role)]).collect()
    };
    let (mut won, mut given) = (gone(!taker), gone(taker));
    let same_role: fn(Role, Role) -> bool = |a, b| a == b;
    for is_even in [same_role, |a, b| stake(a) == stake(b)] {
        won.retain(|&role| {
            let traded = given.iter().position(|&other| is_even(role, other));
            traded.map(|index| given.remove(index)).is_none()
        });
    }
    (won, given)
}

/// "a knight and two pawns".
fn list(roles: &[Role]) -> String {
    let name = |same: &[Role]| match (same[0], same.len()) {
        (Role::Queen, 1) => "the queen".to_owned(),
        (role, 1) => format!("a {}", role.name()),
        (role, count) => format!("{} {}s", ["two", "three", "four"][count - 2], role.name()),
    };
    let mut names: Vec<_> = roles.chunk_by(PartialEq::eq).map(name).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}
