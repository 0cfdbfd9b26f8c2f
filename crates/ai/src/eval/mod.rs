//! Static evaluation: a small neural network, with rules for mating a bare king and for drawn
//! endings.

mod accumulator;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod bare_king;
mod drawish;
#[cfg(target_arch = "aarch64")]
mod neon;
pub mod network;
mod portable;
mod scale;

use tabiya_core::{Move, Position};

use accumulator::Accumulators;
pub(crate) use bare_king::bare_side;
pub(crate) use scale::centipawns;

/// The search counts in units finer than the centipawn.
pub(crate) const UNITS_PER_CENTIPAWN: i32 = 2;

/// No evaluation is larger, which keeps them all clear of the mate scores.
const LIMIT: i32 = 20_000;

/// What a position is worth to the side to move, in centipawns, without looking at any move.
///
/// ```
/// let fen = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1";
/// assert!(tabiya_ai::evaluate(&tabiya_core::Position::from_fen(fen)?) < -300, "a queen down");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn evaluate(position: &Position) -> i32 {
    if position.is_insufficient_material() {
        return 0;
    }
    centipawns(Evaluator::new(InstructionSet::best()).evaluate(position), position)
}

/// The instructions that the network runs on. All give the same results.
#[derive(Clone, Copy, Debug)]
pub(crate) enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
}

impl InstructionSet {
    /// The fastest that this CPU has.
    pub fn best() -> InstructionSet {
        InstructionSet::available().next().unwrap_or(InstructionSet::Portable)
    }

    /// All that this CPU has, the fastest first.
    pub fn available() -> impl Iterator<Item = InstructionSet> {
        let detected = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(InstructionSet::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(InstructionSet::Avx2),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(InstructionSet::Neon),
            Some(InstructionSet::Portable),
        ];
        detected.into_iter().flatten()
    }
}

/// Evaluates the positions along a line of play, reusing the work done for earlier ones.
pub(crate) struct Evaluator {
    accumulators: Accumulators,
    instructions: InstructionSet,
}

impl Evaluator {
    pub fn new(instructions: InstructionSet) -> Evaluator {
        Evaluator { accumulators: Accumulators::new(), instructions }
    }

    /// Starts a new line, at whatever position is evaluated or moved from next.
    pub fn reset(&mut self) {
        self.accumulators.reset();
    }

    /// Follows a legal move, played in `before`. A null move needs no call.
    #[inline]
    pub fn push(&mut self, before: &Position, mv: Move) {
        self.accumulators.push(before, mv);
    }

    /// Takes the last move back.
    #[inline]
    pub fn pop(&mut self) {
        self.accumulators.pop();
    }

    /// The worth, to its side to move, of the position that the line has reached.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        let accumulators = &mut self.accumulators;
        let score = bare_king::evaluate(position).unwrap_or_else(|| match self.instructions {
            InstructionSet::Portable => portable::evaluate(accumulators, position),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(avx2) => avx2.evaluate(accumulators, position),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(avx512) => avx512.evaluate(accumulators, position),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon(neon) => neon.evaluate(accumulators, position),
        });
        drawish::scale(position, score.clamp(-LIMIT, LIMIT))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(fen: &str) -> i32 {
        evaluate(&Position::from_fen(fen).unwrap())
    }

    #[test]
    fn incremental_and_fast_agree_with_fresh_and_portable() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..40 {
            let mut line = vec![Position::chess960(rng.u16(..960)).unwrap()];
            let mut evaluator = Evaluator::new(InstructionSet::best());
            for _ in 0..400 {
                let position = line[line.len() - 1];
                if rng.bool() {
                    let fresh = Evaluator::new(InstructionSet::Portable).evaluate(&position);
                    assert_eq!(evaluator.evaluate(&position), fresh, "{position:?}");
                }
                match rng.choice(position.legal_moves().iter()) {
                    Some(&mv) if line.len() == 1 || rng.u8(..4) > 0 => {
                        evaluator.push(&position, mv);
                        line.push(position.play_unchecked(mv));
                    }
                    _ => {
                        evaluator.pop();
                        line.pop();
                    }
                }
            }
        }
    }

    #[test]
    fn a_huge_lead_does_not_fade() {
        for turn in ["w", "b"] {
            let lead =
                |board: &str| of(&format!("{board} {turn} - -")) * if turn == "w" { 1 } else { -1 };
            let odds = ["rnb1kbnr", "1nb1kbnr", "1nb1kbn1", "4k3"]
                .map(|rank| lead(&format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR")));
            assert!(odds[0] > 700 && odds.is_sorted(), "{odds:?}");
            let queens = ["1PPPPPP1/3QKQ2", "1PPPPPP1/2QQKQ2", "2PPPP2/1QQQKQQ1"]
                .map(|ranks| lead(&format!("4k3/pppppppp/8/8/8/8/{ranks}")));
            assert!(queens.is_sorted(), "{queens:?}");
        }
    }

    #[test]
    fn scores_are_in_centipawns_for_the_side_to_move() {
        assert!((0..60).contains(&evaluate(&Position::initial())));
        let knight_up = of("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -");
        assert!((250..700).contains(&knight_up), "{knight_up}");
        assert_eq!(of("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR b KQkq -"), knight_up);
        assert_eq!(of("4k3/8/8/8/8/8/8/2B1K3 w - -"), 0);
    }
}
