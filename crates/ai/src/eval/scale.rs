//! The centipawns that users see, which are on the scale of Stockfish 15.1's searches.
//!
//! The network learnt that engine's static scores. Its searches give about a fifth more in the
//! middlegame. With few men left they give less for a small lead and more for a large one, since
//! an ending is soon either drawn or won. No choice of move depends on any of this.

use tabiya_core::Position;

use super::UNITS_PER_CENTIPAWN;

/// An ending's factor applies in full with the first number of men, and not at all with the second.
const MEN: (i32, i32) = (9, 21);
/// Factors are in 120ths. An ending's is the score itself, within these bounds.
const WHOLE: i32 = 120;
const MIDDLEGAME: i32 = 146;
const ENDING: (i32, i32) = (60, 174);
/// From this lead on, the two scales are the same.
const DECIDED: i32 = 750;

/// What a score in the search's units is worth in `position`.
pub(crate) fn centipawns(units: i32, position: &Position) -> i32 {
    let lead = units.abs() / UNITS_PER_CENTIPAWN;
    let men = (position.occupied().len() as i32).clamp(MEN.0, MEN.1);
    let blend = lead.clamp(ENDING.0, ENDING.1) * (MEN.1 - men) + MIDDLEGAME * (men - MEN.0);
    let scaled = lead * blend / (WHOLE * (MEN.1 - MEN.0));
    units.signum() * scaled.min(lead + (DECIDED - lead).max(0) / 5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_lead_counts_for_less_in_an_ending_and_the_order_of_scores_is_kept() {
        let ending = Position::from_fen("8/5pk1/8/R7/8/r5P1/5PK1/8 w - -").unwrap();
        let middlegame = Position::initial();
        for (position, expected) in [(ending, [30, 290, 900]), (middlegame, [73, 243, 900])] {
            assert_eq!([120, 400, 1800].map(|units| centipawns(units, &position)), expected);
            assert_eq!(centipawns(-120, &position), -expected[0]);
            assert!((-3000..3000).map(|units| centipawns(units, &position)).is_sorted());
        }
    }
}
