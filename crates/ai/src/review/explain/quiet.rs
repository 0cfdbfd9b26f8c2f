//! Errors that cost no material: something lasting that one line shows and the other does not.

use tabiya_core::exchange::stake;
use tabiya_core::{Bitboard, Color, Position, Role};

use super::ending::queen_trade;
use super::features::{
    advance, best_passed_pawn, doubled_pawns, files_apart, has_queen, is_outpost, isolated_pawns,
    king_attackers, may_castle, mobility, officers, shelter,
};
use super::{Account, Comparison};
use crate::review::measure::centipawns;
use crate::review::motif::{Tactic, behind, reach, the};
use crate::review::sequence::{Sequence, Step, lead as lead_of, role_at};
use crate::review::{Kind, Reason};

/// The plies within which a change must come, and those after which it must still stand.
const SOON: usize = 6;
const LATER: usize = 8;

pub(super) type Finder = fn(&Contrast) -> Option<Tactic>;

/// Each finder, with the most centipawns that it can account for. The weightiest come first.
const FINDERS: [(Finder, i32); 14] = [
    (king_hunt, i32::MAX),
    (sacrifice, 560),
    (lost_castling, 500),
    (passed_pawn, i32::MAX),
    (broken_shelter, 700),
    (gathering_attack, 700),
    (rook_on_seventh, 400),
    (pin, 380),
    (shut_in, 400),
    (lost_time, 260),
    (outpost, 340),
    (weak_pawns, 210),
    (bishop_pair, 230),
    (queen_trade, 400),
];

pub(super) fn find(comparison: &Comparison) -> Option<Account> {
    let fitting = FINDERS.iter().enumerate().filter(|(_, (_, most))| comparison.swing() <= *most);
    let found = fitting.flat_map(|(rank, (find, _))| {
        [Kind::Allows, Kind::Misses].into_iter().filter_map(move |kind| {
            let contrast = Contrast::new(comparison, kind);
            let tactic = find(&contrast).filter(|it| contrast.is_quiet_through(it.payoff))?;
            // Nor is a piece that the line gives up a small matter, unless it is the point.
            if rank > 1 && contrast.gives_up_piece(tactic.payoff) {
                return None;
            }
            // What the better line brings only by its third move is not why it is better.
            if rank > 1 && kind == Kind::Misses && tactic.ply > 2 {
                return None;
            }
            // What comes at once is more surely the point than what comes later.
            Some((rank + 2 * tactic.ply + 2 * usize::from(kind == Kind::Misses), kind, tactic))
        })
    });
    let (_, kind, tactic) = found.min_by_key(|&(rank, ..)| rank)?;
    let line = comparison.line(kind);
    let plies = line.settled(tactic.payoff + 1);
    let mut account = comparison.tell(kind, tactic, plies);
    let lead = line.lead_before(plies).min(line.lead_at_lull(plies));
    if lead > lead_of(&comparison.played.before, line.attacker()) {
        account.sentence.pop();
        account.sentence += &format!("; {} also wins material.", line.attacker());
    }
    Some(account)
}

/// A line in which the attacker may get something, beside the line in which it does not.
pub(super) struct Contrast<'a> {
    pub line: &'a Sequence,
    pub other: &'a Sequence,
    /// The position before the move.
    pub start: &'a Position,
    /// The move, if `line` follows it.
    pub played: Option<&'a Step>,
    pub attacker: Color,
    pub defender: Color,
    /// The attacker's score in `line`, in centipawns.
    pub score: i32,
}

impl<'a> Contrast<'a> {
    pub fn new(comparison: &'a Comparison, kind: Kind) -> Self {
        let line = comparison.line(kind);
        Self {
            line,
            other: comparison.other_line(kind),
            start: &comparison.played.before,
            played: (kind == Kind::Allows).then_some(&comparison.played),
            attacker: line.attacker(),
            defender: !line.attacker(),
            score: centipawns(if kind == Kind::Allows {
                -comparison.after
            } else {
                comparison.before
            }),
        }
    }

    /// Whether the line wins no piece by then, which would be the greater news.
    fn is_quiet_through(&self, ply: usize) -> bool {
        let lead = self.line.lead_before(self.line.settled(ply + 1));
        lead < self.line.lead_before(0).max(lead_of(self.start, self.attacker)) + 3
    }

    fn gives_up_piece(&self, ply: usize) -> bool {
        self.line.lead_before(self.line.settled(ply + 1)) <= lead_of(self.start, self.attacker) - 2
    }

    pub fn end(&self) -> &'a Position {
        self.line.position(self.line.settled(LATER))
    }

    pub fn other_end(&self) -> &'a Position {
        self.other.position(self.other.settled(LATER))
    }

    /// The attacker's moves in the other line, the one that was played included.
    pub fn other_attacks(&self) -> impl Iterator<Item = &'a Step> {
        let played = self.other.previous.iter().filter(|_| self.played.is_none());
        let steps = played.chain(self.other.steps.iter().take(LATER));
        steps.filter(|step| step.before.turn() == self.attacker)
    }

    /// The ply that brings about something which stays, and which neither the start nor the other
    /// line has.
    fn change(&self, has: impl Fn(&Position) -> bool) -> Option<usize> {
        if has(self.start) || has(self.other_end()) || !has(self.end()) {
            return None;
        }
        self.line.steps.iter().take(SOON).position(|step| has(&step.after))
    }

    /// The attacker's first or second move, if it is of a sort that the other line has none of,
    /// and the piece is not taken at once.
    fn new_move(&self, is: impl Fn(&Step) -> bool) -> Option<(usize, &'a Step)> {
        let stays = |ply: usize, step: &Step| {
            self.line.steps.get(ply + 1).is_some_and(|reply| !reply.captures_on(step.to()))
        };
        let found = self.line.attacks().take(2).find(|&(ply, step)| is(step) && stays(ply, step));
        found.filter(|_| !self.other_attacks().any(is))
    }

    pub fn tactic(&self, reason: Reason, ply: usize, effect: &str, marks: Bitboard) -> Tactic {
        let circles = marks.into_iter().map(|square| (square, square));
        Tactic::new(self.line, reason, ply, ply, effect).showing(circles)
    }

    fn king(&self) -> Bitboard {
        self.line.start.king(self.defender).into()
    }
}

fn king_hunt(it: &Contrast) -> Option<Tactic> {
    let checks = it.line.attacks().take(6).filter(|(_, step)| step.after.is_check());
    let checks: Vec<_> = checks.map(|(ply, _)| ply).collect();
    let &[first @ ..=2, _, third @ ..=8, ..] = &checks[..] else { return None };
    let is_hunt = it.score >= 100
        && (has_queen(it.line.position(third), it.attacker)
            || (third == 4 && officers(it.start).len() >= 8))
        && it.other_attacks().filter(|step| step.after.is_check()).count() <= 1;
    let effect = format!("after which {}'s king faces check after check", it.defender);
    is_hunt.then(|| Tactic {
        payoff: third,
        ..it.tactic(Reason::KingSafety, first, &effect, it.king())
    })
}

/// A piece is given for two pawns, on the king's side of the board.
fn sacrifice(it: &Contrast) -> Option<Tactic> {
    let [offer, acceptance, second, ..] = &it.line.steps[..] else { return None };
    let king = it.line.start.king(it.defender);
    let takes_cover =
        |step: &Step| step.captured() == Some(Role::Pawn) && files_apart(step.to(), king) <= 2;
    let is_sacrifice = matches!(offer.role(), Role::Knight | Role::Bishop)
        && acceptance.captures_on(offer.to())
        && advance(acceptance.from(), it.defender) <= 3
        && it.score >= 50
        && takes_cover(offer)
        && takes_cover(second)
        && has_queen(it.end(), it.attacker);
    let effect =
        format!("giving a {} for two pawns to open up {}'s king", offer.role().name(), it.defender);
    is_sacrifice.then(|| it.tactic(Reason::KingSafety, 2, &effect, it.king()))
}

fn lost_castling(it: &Contrast) -> Option<Tactic> {
    let castles = |step: &Step| step.mv.is_castle() && step.before.turn() == it.defender;
    let moves_king = |step: &Step| step.role() == Role::King && !step.mv.is_castle();
    let is_lost = may_castle(it.start, it.defender)
        && has_queen(it.end(), it.attacker)
        && !it.played.into_iter().chain(&it.line.steps).any(castles)
        && (may_castle(it.other_end(), it.defender) || it.other.steps.iter().any(castles));
    if !is_lost {
        return None;
    }
    let effect = format!("after which {} can no longer castle", it.defender);
    if let Some(played) = it.played.filter(|played| moves_king(played)) {
        let allowed = format!("This gives up castling, and leaves the king on {}.", played.to());
        return Some(Tactic { allowed, ..it.tactic(Reason::LostCastling, 0, &effect, it.king()) });
    }
    let is_forced = |step: &Step| moves_king(step) && (step.before.is_check() || step.prize() > 0);
    let ply = [1, 3].into_iter().find(|&ply| it.line.steps.get(ply).is_some_and(is_forced))?;
    Some(it.tactic(Reason::LostCastling, ply, &effect, it.king()))
}

fn passed_pawn(it: &Contrast) -> Option<Tactic> {
    let rank =
        |position| best_passed_pawn(position, it.attacker).map_or(0, |at| advance(at, it.attacker));
    let least = (rank(it.start).max(rank(it.other_end())) + 1).max(4);
    let ply = it.change(|position| {
        best_passed_pawn(position, it.attacker).is_some_and(|at| advance(at, it.attacker) >= least)
    })?;
    let pawn = best_passed_pawn(&it.line.steps[ply].after, it.attacker)?;
    // The later it comes, the further it must be.
    if ply > 2 * (advance(pawn, it.attacker) - 4) {
        return None;
    }
    let origin = it.line.origin(pawn, ply + 1);
    let effect = if best_passed_pawn(it.start, it.attacker) == Some(origin) {
        format!("after which {}'s passed pawn has come as far as {pawn}", it.attacker)
    } else {
        format!("after which {} has a passed pawn on {pawn}", it.attacker)
    };
    let mut tactic = it.tactic(Reason::PassedPawn, ply, &effect, origin.into());
    if best_passed_pawn(&it.line.start, it.attacker) == Some(pawn) {
        tactic.allowed = format!("This gives {} a passed pawn on {pawn}.", it.attacker);
    }
    Some(tactic)
}

fn broken_shelter(it: &Contrast) -> Option<Tactic> {
    let pawns = shelter(it.start, it.defender).filter(|_| has_queen(it.end(), it.attacker))?;
    let is_broken = |at: &Position| shelter(at, it.defender).is_some_and(|left| left < pawns);
    let ply = it.change(is_broken)?;
    let effect = format!("which breaks up the pawns in front of {}'s king", it.defender);
    let tactic = it.tactic(Reason::KingSafety, ply, &effect, it.king());
    if !is_broken(&it.line.start) {
        let steps = &it.line.steps;
        let is_forced = ply.is_multiple_of(2) || steps[ply - 1].captures_on(steps[ply].to());
        return (is_forced && steps[ply].captured().is_some()).then_some(tactic);
    }
    // The move itself did it, which matters only if pieces come.
    let attackers = |position| king_attackers(position, it.defender).len();
    let (ply, _) =
        it.line.attacks().take(3).find(|(_, step)| attackers(&step.after) > attackers(it.start))?;
    let moves = it.line.san_through(ply);
    let allowed = format!("This weakens the pawns in front of the king, and {moves} aims at it.");
    it.played.filter(|played| played.role() == Role::Pawn)?;
    Some(Tactic { allowed, ply, payoff: ply, ..tactic })
}

fn gathering_attack(it: &Contrast) -> Option<Tactic> {
    let count = |position: &Position| king_attackers(position, it.defender).len();
    let least = (count(it.start).max(count(it.other_end())) + 1).max(3);
    let ply = it.change(|at| count(at) >= least && has_queen(at, it.attacker))?;
    let effect = format!("after which {}'s pieces close in on the king", it.attacker);
    ply.is_multiple_of(2).then(|| it.tactic(Reason::KingSafety, ply, &effect, it.king()))
}

fn rook_on_seventh(it: &Contrast) -> Option<Tactic> {
    let is_seventh = |square| advance(square, it.attacker) == 6;
    let (ply, step) = it.new_move(|step| {
        let pawns = step.after.pieces(it.defender, Role::Pawn);
        let has_targets = pawns.into_iter().any(is_seventh)
            || advance(step.after.king(it.defender), it.attacker) == 7;
        step.role() == Role::Rook
            && is_seventh(step.to())
            && !is_seventh(step.from())
            && has_targets
    })?;
    if it.line.start.is_check() {
        return None;
    }
    let rank = if it.attacker == Color::White { "seventh" } else { "second" };
    let effect = format!("after which {}'s rook breaks in on the {rank} rank", it.attacker);
    Some(it.tactic(Reason::Activity, ply, &effect, step.to().into()))
}

fn outpost(it: &Contrast) -> Option<Tactic> {
    let (ply, step) = it.new_move(|step| {
        step.role() == Role::Knight
            && step.captured().is_none()
            && is_outpost(&step.after, step.to(), it.attacker)
    })?;
    let effect = format!("after which no pawn can drive the knight from {}", step.to());
    let stays = it.line.position(ply + 5).piece_at(step.to()) == step.after.piece_at(step.to());
    stays.then(|| it.tactic(Reason::Activity, ply, &effect, step.to().into()))
}

fn pin(it: &Contrast) -> Option<Tactic> {
    let pin_by = |step: &Step| {
        let (position, targets) = (&step.after, reach(&step.after, step.to()));
        let value = |square| stake(role_at(position, square));
        let pieces = targets & position.by_color(it.defender) & !position.by_role(Role::Pawn);
        pieces.into_iter().find_map(|pinned| {
            let back = behind(position, step.to(), pinned)?;
            let is_pin = value(back) > value(pinned).max(value(step.to())).max(stake(Role::Rook));
            (is_pin && role_at(position, pinned) != step.role()).then_some((pinned, back))
        })
    };
    let step = it.line.steps.first()?;
    let (pinned, back) = pin_by(step)?;
    it.new_move(|step| pin_by(step).is_some_and(|pin| pin.0 == pinned))
        .filter(|&(ply, _)| ply == 0)?;
    let effect = format!("pinning {} to {}", the(&step.after, pinned), the(&step.after, back));
    // A piece that slides along its own pin makes none.
    let is_new = !reach(&step.before, step.from()).contains(pinned)
        || behind(&step.before, step.from(), pinned) != Some(back);
    is_new.then(|| Tactic::new(it.line, Reason::Pin, 0, 0, &effect).showing([(step.to(), back)]))
}

fn shut_in(it: &Contrast) -> Option<Tactic> {
    let minors =
        |at: &Position| at.pieces(it.defender, Role::Bishop) | at.pieces(it.defender, Role::Knight);
    minors(&it.line.start).into_iter().find_map(|square| {
        let is_shut =
            |at: &Position| minors(at).contains(square) && mobility(at, square, it.defender) == 0;
        let ply = it.change(is_shut).filter(|&ply| ply == 0)?;
        let was_free =
            !minors(it.start).contains(square) || mobility(it.start, square, it.defender) >= 2;
        let piece = the(&it.line.start, square);
        let effect = format!("after which {piece} is shut in");
        let mut tactic = it.tactic(Reason::ShutInPiece, ply, &effect, square.into());
        if is_shut(&it.line.start) {
            it.played?;
            tactic.allowed = format!("This leaves {piece} shut in, without a good square.");
        }
        was_free.then_some(tactic)
    })
}

/// A cheaper piece attacks a dearer one, which has to move.
fn lost_time(it: &Contrast) -> Option<Tactic> {
    let [attack, retreat, ..] = &it.line.steps[..] else { return None };
    let victim = retreat.from();
    let is_chased = reach(&attack.after, attack.to()).contains(victim)
        && !attack.is_forcing()
        && !attack.before.is_check()
        // To have a piece step aside is seldom what the mover has missed.
        && (it.played.is_some() || attack.role() == Role::Pawn)
        && retreat.captured().is_none()
        // If a piece falls next, more than time was at stake.
        && it.line.steps.get(2).is_none_or(|next| next.prize() < 3)
        && stake(retreat.role()) > stake(attack.role());
    let comes_anyway = it.other_attacks().take(2).any(|step| {
        step.mv == attack.mv && step.after.piece_at(victim) == attack.after.piece_at(victim)
    });
    let effect = format!("which gains time by driving the {} from {victim}", retreat.role().name());
    (is_chased && !comes_anyway)
        .then(|| Tactic { payoff: 1, ..it.tactic(Reason::LostTime, 0, &effect, victim.into()) })
}

/// One of the defender's two bishops is traded for a knight, by the move or at once after it.
fn bishop_pair(it: &Contrast) -> Option<Tactic> {
    let has_pair = |at: &Position, color| at.pieces(color, Role::Bishop).len() >= 2;
    let ply = it.change(|at| !has_pair(at, it.defender)).filter(|&ply| ply == 0)?;
    let steps: Vec<_> = it.played.into_iter().chain(&it.line.steps).take(3).collect();
    let is_trade = |pair: &[&Step]| {
        let mut roles = [pair[0].captured(), pair[1].captured()];
        roles.sort();
        pair[1].to() == pair[0].to() && roles == [Some(Role::Knight), Some(Role::Bishop)]
    };
    let last = steps.windows(2).position(is_trade)? + usize::from(it.played.is_none());
    let effect = format!("after which only {} has the pair of bishops", it.attacker);
    let bishops = it.line.start.pieces(it.attacker, Role::Bishop);
    has_pair(it.end(), it.attacker)
        .then(|| it.tactic(Reason::Activity, ply.max(last), &effect, bishops))
}

/// A pawn that takes back is left doubled or isolated.
fn weak_pawns(it: &Contrast) -> Option<Tactic> {
    let [capture, recapture, ..] = &it.line.steps[..] else { return None };
    let pawn = recapture.to();
    let is_trade = recapture.role() == Role::Pawn
        && recapture.captures_on(capture.to())
        && capture.prize() == recapture.prize();
    let becomes = |weak: fn(&Position, Color) -> Bitboard| {
        let is_worse =
            |at: &Position| weak(at, it.defender).len() > weak(it.start, it.defender).len();
        is_trade
            && weak(&recapture.after, it.defender).contains(pawn)
            && it.change(is_worse).is_some()
    };
    let weakness = if becomes(doubled_pawns) {
        format!("doubled pawns on the {}-file", pawn.file())
    } else {
        becomes(isolated_pawns).then(|| format!("an isolated pawn on {pawn}"))?
    };
    let effect = format!("leaving {} with {weakness}", it.defender);
    Some(it.tactic(Reason::PawnStructure, 1, &effect, pawn.into()))
}
