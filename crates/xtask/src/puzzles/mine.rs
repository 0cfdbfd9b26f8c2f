//! Puzzles from games that the levels' move model plays against itself.
//!
//! At each turn every move that the player might make goes through the [sieve](super::sieve), and
//! the few that seem to allow something go to the miner. The move that is then played allows
//! nothing, so a game stays in the balance and goes on giving puzzles into its endgame.

use std::fs::{self, File};
use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use fastrand::Rng;
use tabiya_ai::opponent::model::{Moment, Network, Pace, Player};
use tabiya_core::{Move, Position, Rank, Role};
use tabiya_study::moves::write_moves;
use tabiya_study::puzzle::{Miner, Puzzle, Theme};

use super::sieve::{Suspicion, has_trapped_piece, is_tidy, suspect};

/// The plies that give no puzzles: their blunders are the same in every game.
const OPENING: usize = 14;
const MAX_PLIES: usize = 150;
const RATINGS: Range<u32> = 700..1500;
/// Strong players' mistakes set more hard puzzles.
const STRONG_RATINGS: Range<u32> = 1600..2400;
/// The least chance of a move that the player might make.
const PLAUSIBLE: f32 = 0.001;
/// The mover's evaluations at which a mistake can leave just one way to win.
const FERTILE: Range<i32> = -40..400;
/// The shares that are examined of the mistakes that hang a piece, and that allow mate in one.
const HANGING: f32 = 0.0012;
const MATING: f32 = 0.03;
/// How often in a game the same reply is examined.
const TRIES: usize = 2;
/// The rating from which a puzzle is hard.
const HARD: u16 = 1600;
/// A hard puzzle's first move has at most this chance with a novice.
const SURPRISING: f32 = 0.1;
const NOVICE: Player = Player { rating: 900, pace: Pace::Rapid };

#[derive(clap::Args)]
pub struct Args {
    /// A line for each puzzle: its game's seed, FEN and moves. Mining goes on after the last seed.
    #[arg(long, default_value = "target/puzzles.txt")]
    journal: PathBuf,
    /// Stop when the journal has so many puzzles.
    #[arg(long, default_value_t = 10_300)]
    count: usize,
    /// The nodes for a rough solution.
    #[arg(long, default_value_t = 240)]
    glance: u64,
    /// The nodes for a careful one.
    #[arg(long, default_value_t = 7_000)]
    careful: u64,
    #[arg(long, value_enum, default_value_t = Kind::Any)]
    kind: Kind,
    /// The first game's seed, if the journal has no later one.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// What to mine. The last three are too rare among the first.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Kind {
    Any,
    Hard,
    TrappedPiece,
    Promotion,
}

impl Kind {
    fn includes(self, puzzle: &Puzzle) -> bool {
        match self {
            Kind::Any => true,
            Kind::Hard => puzzle.estimate_rating() >= HARD,
            Kind::TrappedPiece => puzzle.themes.contains(Theme::TrappedPiece),
            Kind::Promotion => puzzle.themes.contains(Theme::Promotion),
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let mut journal = File::options().create(true).append(true).open(&args.journal)?;
    let earlier = fs::read_to_string(&args.journal)?;
    let seeds = earlier.lines().filter_map(|line| line.split(',').next()?.parse::<u64>().ok());
    let (mut count, mut seed) =
        (earlier.lines().count(), seeds.map(|it| it + 1).fold(args.seed, u64::max));
    let mut miner = Miner::new(args.glance, args.careful);
    while count < args.count {
        let rng = Rng::with_seed(seed).fork();
        let game = Game { miner: &mut miner, kind: args.kind, rng, tried: Vec::new() };
        for puzzle in game.play() {
            let (fen, moves) = (puzzle.start().fen(), write_moves(puzzle.start(), puzzle.moves()));
            journal.write_all(format!("{seed},{fen},{moves}\n").as_bytes())?;
            count += 1;
        }
        seed += 1;
    }
    Ok(())
}

struct Game<'a> {
    miner: &'a mut Miner,
    kind: Kind,
    rng: Rng,
    /// The replies that have been examined, once for each time.
    tried: Vec<Move>,
}

impl Game<'_> {
    fn play(mut self) -> Vec<Puzzle> {
        let ratings = if self.kind == Kind::Hard { STRONG_RATINGS } else { RATINGS };
        let player = Player { rating: self.rng.u32(ratings), pace: Pace::Blitz };
        let (mut moment, mut found, mut lopsided) =
            (Moment::new(Position::initial()), Vec::new(), 0);
        for ply in 0..MAX_PLIES {
            let position = moment.position;
            let standing = tabiya_ai::evaluate(&position);
            lopsided = if standing.abs() > FERTILE.end { lopsided + 1 } else { 0 };
            if position.halfmove_clock() > 16 || position.occupied().len() < 7 || lopsided >= 4 {
                break;
            }
            let mut moves = Network::embedded().predict(&moment, player);
            moves.retain(|&(_, chance)| chance >= PLAUSIBLE);
            if ply >= OPENING && FERTILE.contains(&standing) {
                found.extend(moves.iter().filter_map(|&(mv, _)| self.examine(&moment, mv)));
            }
            let Some(mv) = self.choose(&position, moves, standing) else { break };
            moment = moment.after(mv);
        }
        found
    }

    fn examine(&mut self, moment: &Moment, mv: Move) -> Option<Puzzle> {
        let reply = self.suspected_reply(moment, mv)?;
        if self.tried.iter().filter(|&&tried| tried == reply).count() >= TRIES {
            return None;
        }
        self.tried.push(reply);
        let puzzle = self.miner.examine(&moment.position, mv, |it| self.kind.includes(it))?;
        self.tried.extend([reply, puzzle.solution()[0]].repeat(TRIES));
        Some(puzzle)
    }

    /// The reply by which `mv` may set a puzzle of the wanted kind.
    fn suspected_reply(&mut self, moment: &Moment, mv: Move) -> Option<Move> {
        let position = &moment.position;
        let next = position.play_unchecked(mv);
        if self.kind == Kind::Promotion {
            // The sieve cannot see a pawn run, so the engine looks at every pawn that is far up.
            let rank = Rank::Sixth.relative_to(next.turn());
            let is_far = |&it: &Move| {
                next.role_at(it.from()) == Some(Role::Pawn)
                    && (it.promotion().is_some() || it.from().rank() == rank)
            };
            return next.legal_moves().iter().copied().find(is_far);
        }
        let checks = match self.kind {
            Kind::TrappedPiece => 0,
            Kind::Hard => 4,
            _ => 3,
        };
        match (suspect(position, mv, checks)?, self.kind) {
            (Suspicion::Combination(reply), Kind::TrappedPiece) => {
                has_trapped_piece(&next.play_unchecked(reply)).then_some(reply)
            }
            (Suspicion::Combination(reply), Kind::Hard) => {
                let guesses = Network::embedded().predict(&moment.after(mv), NOVICE);
                guesses.iter().any(|it| it.0 == reply && it.1 <= SURPRISING).then_some(reply)
            }
            (Suspicion::Combination(reply), _) => Some(reply),
            (Suspicion::Plain(reply), Kind::Any) => {
                let mates = next.play_unchecked(reply).is_checkmate();
                (self.rng.f32() < if mates { MATING } else { HANGING }).then_some(reply)
            }
            (Suspicion::Plain(_), _) => None,
        }
    }

    /// Draws a move by its chance, from those that lose nothing. The side behind takes more care.
    fn choose(
        &mut self,
        position: &Position,
        mut moves: Vec<(Move, f32)>,
        standing: i32,
    ) -> Option<Move> {
        let whim = if standing < -50 { 0.5 } else { 1.0 };
        for (_, chance) in &mut moves {
            *chance = chance.ln() - whim * (-self.rng.f32().ln()).ln();
        }
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut moves = moves.iter().map(|&(mv, _)| mv);
        let is_safe = |&mv: &Move| suspect(position, mv, 1).is_none();
        moves
            .clone()
            .filter(|&mv| is_tidy(position, mv))
            .find(is_safe)
            .or_else(|| moves.find(is_safe))
    }
}
