//! Describes a position and each of its moves in the terms that a player would notice.

use tabiya_core::{Bitboard, Color, Move, Piece, Position, Role, Square, attacks, exchange};

use super::{
    Moment, Player,
    glance::{self, Glance},
    moment::Step,
    scene::{Pressure, Scene},
    tables::*,
};
use crate::classical::{self, distance, is_passed, relative};

const HOME_RANKS: Bitboard = Bitboard(0xffff_0000_0000_ffff);

/// Turns one moment and its moves into features.
pub struct Encoder<'a> {
    moment: &'a Moment,
    us: Color,
    scene: Scene,
    evaluation: i32,
    /// The engine's evaluation, and what it makes of each move, best first.
    standing: i32,
    glances: Vec<Glance>,
    /// 0 in the opening, 1 in the middlegame and 2 in the ending.
    stage: usize,
    at_home: usize,
}

/// A move, and what it leads to.
struct Trial {
    mv: Move,
    step: Step,
    role: usize,
    after: Position,
    scene: Scene,
    /// What the piece attacks before and after.
    old_reach: Bitboard,
    reach: Bitboard,
    exchange: i32,
    outcome: usize,
}

impl<'a> Encoder<'a> {
    /// Looks the position over once for all its moves.
    pub fn new(moment: &'a Moment) -> Self {
        let position = &moment.position;
        let at_home = (position.occupied() & HOME_RANKS).len();
        let stage = if classical::phase(position) <= 10 { 2 } else { usize::from(at_home < 19) };
        let us = position.turn();
        let evaluation = classical::evaluate(position);
        let (scene, (standing, glances)) = (Scene::new(position, us), glance::glances(position));
        Self { moment, us, scene, evaluation, standing, glances, stage, at_home }
    }

    /// The features that all the moves share.
    pub fn context(&self, player: Player) -> Features {
        let (position, us) = (&self.moment.position, self.us);
        let mut out = Features::default();
        out.add(PACE, [player.pace as usize]);
        let mut balance = 0;
        for (square, piece) in pieces_on(position, position.occupied()) {
            out.add(PIECE, [(piece.color != us).into(), piece.role.index(), relative(us, square)]);
            balance += if piece.color == us { piece.role.value() } else { -piece.role.value() };
        }
        out.add(FORCES, [officers(position, us), officers(position, !us)]);
        out.add(BALANCE, [signed_bucket(balance, &[1, 2, 3, 5, 8, 13])]);
        let Scene { ours, theirs } = &self.scene;
        out.add(TENSION, [position.is_check().into(), at_stake(ours), at_stake(theirs)]);
        for (age, step) in self.recent().filter(|&(age, _)| age < 2) {
            out.add(RECENT, [age, step.role.index(), victim(step)]);
            out.add(RECENT_SQUARE, [age, relative(us, step.to)]);
        }
        let may_castle = |color| !(position.castling_rooks() & position.by_color(color)).is_empty();
        out.add(CASTLING, [may_castle(us).into(), may_castle(!us).into()]);
        let settled = |rank: usize| self.glances.get(rank).map_or(0, |glance| glance.settled);
        out.add(PROSPECTS, [signed_bucket(settled(0), &[25, 60, 120, 200, 320, 500, 900])]);
        let lead = bucket(settled(0) - settled(1), &[10, 30, 70, 150, 300]);
        out.add(URGENCY, [lead, glance::is_mate_threatened(position).into()]);
        out
    }

    /// Each legal move, with its own features.
    pub fn moves(&self) -> impl Iterator<Item = (Move, Features)> {
        self.glances.iter().enumerate().map(|(rank, it)| (it.mv, self.features(rank, it)))
    }

    fn features(&self, rank: usize, glance: &Glance) -> Features {
        let (position, mv) = (&self.moment.position, glance.mv);
        let step = Step::new(position, mv);
        let after = position.play_unchecked(mv);
        let arrived = Piece::new(self.us, mv.promotion().unwrap_or(step.role));
        let exchange = exchange::of_move(position, mv);
        let trial = Trial {
            mv,
            step,
            role: step.role.index(),
            scene: Scene::new(&after, self.us),
            old_reach: attacks::of(Piece::new(self.us, step.role), step.from, position.occupied()),
            reach: attacks::of(arrived, step.to, after.occupied()),
            exchange,
            outcome: signed_bucket(exchange, &[1]),
            after,
        };
        let mut out = Features::default();
        self.geometry(&trial, &mut out);
        self.material(&trial, &mut out);
        self.contacts(&trial, &mut out);
        self.kings(&trial, &mut out);
        self.strategy(&trial, &mut out);
        self.attention(&trial, &mut out);
        self.judgement(&trial, rank, glance, &mut out);
        out
    }

    fn judgement(&self, trial: &Trial, rank: usize, glance: &Glance, out: &mut Features) {
        let &Glance { at_once, settled, allows_mate, threatens_mate, .. } = glance;
        let (best, captures) = (self.glances[0].settled, trial.step.captured.is_some().into());
        let steps = [1, 6, 12, 20, 30, 42, 56, 75, 100, 135, 180, 250, 350, 500, 800];
        out.add(SHORTFALL, [captures, self.stage, bucket(best - settled, &steps)]);
        out.add(RANK, [captures, bucket(rank as i32, &[1, 2, 3, 4, 6, 9, 13, 20])]);
        let steps = [5, 12, 22, 35, 55, 85, 130, 220];
        out.add(LOOKS, [captures, signed_bucket(at_once - self.standing, &steps)]);
        out.add(REFUTED, [captures, signed_bucket(at_once - settled, &[1, 30, 80, 160, 300])]);
        out.add(RESULT, [signed_bucket(settled, &[30, 90, 200, 400])]);
        if allows_mate || threatens_mate {
            out.add(MATE_IN_ONE, [allows_mate.into(), threatens_mate.into(), trial.outcome]);
        }
    }

    fn geometry(&self, &Trial { mv, step, role, .. }: &Trial, out: &mut Features) {
        let position = &self.moment.position;
        let (from, to) = (relative(self.us, step.from), relative(self.us, step.to));
        out.add(FROM, [self.is_ending(), role, from]);
        out.add(TO, [self.stage, role, to]);
        let (files, ranks) = self.offset(step.from, step.to, 5);
        out.add(STRIDE, [step.captured.is_some().into(), role, files, ranks]);
        if mv.is_castle() {
            out.add(SPECIAL, [(to % 8 < 4).into()]);
        } else if mv.is_en_passant() {
            out.add(SPECIAL, [2]);
        } else if let Some(promotion) = mv.promotion() {
            out.add(SPECIAL, [3 + usize::from(promotion != Role::Queen)]);
        }
        if self.at_home >= 26 {
            // Not `Position::hash`, whose keys may change.
            let board = position.occupied().0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
            let key = board + (from * 64 + to + 4096 * self.us.index()) as u64 * 389;
            out.add(OPENING, [(key % OPENING_BUCKETS as u64) as usize]);
        }
        let (their_king, our_king) = (position.king(!self.us), position.king(self.us));
        let (files, ranks) = self.offset(step.to, their_king, 4);
        out.add(NEAR_THEIR_KING, [role, files, ranks]);
        let nears = |king| signed_bucket(distance(step.from, king) - distance(step.to, king), &[1]);
        out.add(APPROACH, [self.is_ending(), role, nears(their_king), nears(our_king)]);
        out.add(NEAR_OUR_KING, [role, distance(step.to, our_king) as usize]);
        let others = position.occupied() ^ step.from;
        for (square, piece) in pieces_on(position, attacks::king(step.to) & others) {
            let (files, ranks) = self.offset(step.to, square, 1);
            let theirs = (piece.color != self.us).into();
            out.add(NEIGHBOUR, [role, files, ranks, theirs, piece.role.index()]);
        }
    }

    fn material(&self, trial: &Trial, out: &mut Features) {
        let &Trial { step: step @ Step { from, to, .. }, role, exchange, outcome, .. } = trial;
        let (old, new) = (&self.scene, &trial.scene);
        out.add(CAPTURE, [role, victim(step), outcome]);
        let forgone = stake(old.ours.best_gain - exchange.max(0));
        out.add(EXCHANGE, [signed_bucket(exchange, &[1, 2, 3, 4, 6, 8]), forgone]);
        out.add(LEAVES, [role, old.theirs.cheapest_attacker(from), old.ours.attackers(from)]);
        let outnumbered = (new.theirs.attackers(to) > 1).into();
        let attacker = new.theirs.cheapest_attacker(to);
        out.add(ARRIVES, [role, attacker, new.ours.attackers(to), outnumbered]);
        let flees = old.theirs.prey.contains(from).into();
        out.add(DANGER, [at_stake(&old.theirs), at_stake(&new.theirs), flees]);
        if let Some(square) = new.theirs.best_prey {
            let news = if square == to { 2 } else { old.theirs.prey.contains(square).into() };
            let prey = role_at(&trial.after, square);
            out.add(EXPOSES, [news, prey, new.theirs.cheapest_attacker(square)]);
        }
        let fresh = new.ours.prey & !old.ours.prey;
        if !fresh.is_empty() {
            let discovered = (fresh & trial.reach).is_empty().into();
            let safe = (exchange >= 0).into();
            out.add(THREAT, [at_stake(&new.ours), fresh.len() - 1, discovered, safe]);
        }
    }

    /// The pieces that the moved piece attacks, defends and lines up with.
    fn contacts(&self, trial: &Trial, out: &mut Features) {
        let &Trial { step, role, ref after, ref scene, old_reach, reach, .. } = trial;
        for (square, piece) in pieces_on(after, reach & after.by_color(!self.us)) {
            let defended = scene.theirs.attacked.contains(square).into();
            let already = old_reach.contains(square).into();
            out.add(ATTACKS, [role, piece.role.index(), defended, already]);
        }
        let covered = reach & !old_reach & after.by_color(self.us) & scene.theirs.attacked;
        for (square, piece) in pieces_on(after, covered) {
            let rescued = self.scene.theirs.prey.contains(square).into();
            out.add(DEFENDS, [role, piece.role.index(), rescued]);
        }
        let beyond =
            attacks::of(Piece::new(self.us, step.role), step.to, after.occupied() & !reach);
        for (square, back) in pieces_on(after, beyond & !reach & after.by_color(!self.us)) {
            for (_, front) in pieces_on(after, attacks::between(step.to, square) & after.occupied())
            {
                let ours = (front.color == self.us).into();
                out.add(LINES_UP, [ours, front.role.index(), back.role.index()]);
            }
        }
    }

    fn kings(&self, trial: &Trial, out: &mut Features) {
        let &Trial { step, role, ref after, ref scene, outcome, .. } = trial;
        let (position, us) = (&self.moment.position, self.us);
        if after.is_check() {
            let discovered = (after.checkers() != Bitboard::from(step.to)).into();
            match after.legal_moves().len() {
                0 => out.add(MATE, [role, distance(step.from, step.to) as usize / 2]),
                answers => out.add(CHECK, [role, discovered, outcome, answers - 1]),
            }
        }
        let around = |position: &Position, color| attacks::king(position.king(color));
        let free = |position: &Position, scene: &Scene| {
            (around(position, !us) & !position.by_color(!us) & !scene.ours.attacked).len()
        };
        let alone = (officers(position, !us) == 0).into();
        out.add(CONFINES, [alone, free(position, &self.scene), free(after, scene)]);
        let siege = |position, color, by: &Pressure| (around(position, color) & by.attacked).len();
        let Scene { ours, theirs } = &self.scene;
        out.add(SIEGE, [0, siege(position, !us, ours), siege(after, !us, &scene.ours)]);
        out.add(SIEGE, [1, siege(position, us, theirs), siege(after, us, &scene.theirs)]);
    }

    fn strategy(&self, trial: &Trial, out: &mut Features) {
        let &Trial { step: step @ Step { from, to, .. }, role, ref after, .. } = trial;
        let (position, us) = (&self.moment.position, self.us);
        let [our_pawns, their_pawns] = [us, !us].map(|color| after.pieces(color, Role::Pawn));
        let gain = 24 - classical::evaluate(after) - self.evaluation;
        let gain = gain - 100 * step.captured.map_or(0, Role::value);
        let gain = signed_bucket(gain, &[3, 8, 14, 22, 32, 45, 65, 100]);
        out.add(GAIN, [step.captured.is_some().into(), gain]);
        if step.role == Role::Pawn {
            let (passed, supported) = (is_passed(after, us, to), attacks::pawns(us, our_pawns));
            let rank = relative(us, to) / 8;
            out.add(PAWN, [self.is_ending(), rank, passed.into(), supported.contains(to).into()]);
        } else {
            let safe = !(after.by_color(us) | attacks::pawns(!us, their_pawns));
            let scope = |reach: Bitboard| bucket((reach & safe).len() as i32, &[2, 4, 6, 8, 11]);
            out.add(MOBILITY, [role, scope(trial.old_reach), scope(trial.reach)]);
        }
        let holds =
            |pawns: Bitboard, square: Square| usize::from(!(pawns & square.file()).is_empty());
        let file = |square| holds(our_pawns, square) + 2 * holds(their_pawns, square);
        out.add(FILE, [role, file(to), file(from)]);
        let ahead = to.offset(0, if us == Color::White { 1 } else { -1 });
        if let Some(piece) = ahead.and_then(|square| after.piece_at(square)) {
            out.add(BLOCKS, [role, (piece.color == us).into(), piece.role.index()]);
        }
        let space = trial.scene.ours.attacked.len() as i32 - self.scene.ours.attacked.len() as i32;
        out.add(SPACE, [signed_bucket(space, &[1, 2, 3, 5, 7])]);
        if self.stage == 2 {
            let passed = pieces_on(position, position.by_role(Role::Pawn))
                .filter(|&(square, pawn)| is_passed(position, pawn.color, square))
                .fold(Bitboard::EMPTY, |set, (square, _)| set | Bitboard::from(square));
            for (kind, pawns) in [their_pawns, passed].into_iter().enumerate() {
                let nearest = |square| pawns.into_iter().map(|pawn| distance(pawn, square)).min();
                if let (Some(old), Some(new)) = (nearest(from), nearest(to)) {
                    let king = (step.role == Role::King).into();
                    out.add(HUNTS, [kind, king, new as usize, signed_bucket(old - new, &[1])]);
                }
            }
        }
    }

    /// How the move relates to the last few: people look where something has just happened.
    fn attention(&self, trial: &Trial, out: &mut Features) {
        let &Trial { step: Step { from, to, captured, .. }, outcome, .. } = trial;
        let position = &self.moment.position;
        for (age, past) in self.recent() {
            let near = |square| distance(past.to, square) as usize;
            out.add(NEAR_STEP, [age, near(from), near(to)]);
            let its_reach = position
                .piece_at(past.to)
                .map_or(Bitboard::EMPTY, |piece| attacks::of(piece, past.to, position.occupied()));
            let links = [
                past.to == from,
                past.to == to,
                past.from == to,
                attacks::between(from, to).contains(past.from),
                its_reach.contains(from),
                its_reach.contains(to),
                trial.reach.contains(past.to),
                !(its_reach & trial.reach & self.scene.theirs.prey).is_empty(),
            ];
            for link in (0..links.len()).filter(|&link| links[link]) {
                out.add(FOLLOWS, [age, link, captured.is_some().into(), outcome]);
            }
            if age == 0 && past.to == to {
                out.add(TAKES_LAST, [past.role.index(), victim(past), outcome]);
            }
        }
    }

    fn recent(&self) -> impl Iterator<Item = (usize, Step)> {
        self.moment.steps.into_iter().map_while(|step| step).enumerate()
    }

    fn is_ending(&self) -> usize {
        self.stage / 2
    }

    /// The files between two squares, and the ranks forward from `-limit` to `limit`, from 0 up.
    fn offset(&self, from: Square, to: Square, limit: usize) -> (usize, usize) {
        let (from, to) = (relative(self.us, from), relative(self.us, to));
        ((from % 8).abs_diff(to % 8), (limit + to / 8).saturating_sub(from / 8))
    }
}

fn pieces_on(position: &Position, squares: Bitboard) -> impl Iterator<Item = (Square, Piece)> {
    squares.into_iter().filter_map(|square| Some((square, position.piece_at(square)?)))
}

fn role_at(position: &Position, square: Square) -> usize {
    position.piece_at(square).map_or(0, |piece| piece.role.index())
}

/// No king is ever taken, so its index stands for no capture.
fn victim(step: Step) -> usize {
    step.captured.unwrap_or(Role::King).index()
}

fn officers(position: &Position, color: Color) -> usize {
    (position.by_color(color) & !position.by_role(Role::Pawn)).len() - 1
}

fn at_stake(pressure: &Pressure) -> usize {
    stake(pressure.best_gain)
}

fn stake(pawns: i32) -> usize {
    bucket(pawns, &[1, 2, 3, 4, 6])
}

/// How many of the ascending `steps` `value` reaches.
fn bucket(value: i32, steps: &[i32]) -> usize {
    steps.iter().filter(|&&step| value >= step).count()
}

/// Like [`bucket`], with the steps mirrored below zero.
fn signed_bucket(value: i32, steps: &[i32]) -> usize {
    steps.len() + bucket(value, steps) - bucket(-value, steps)
}
