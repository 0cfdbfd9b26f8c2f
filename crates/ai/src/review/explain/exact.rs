//! Endings with so few pieces that the tables know the result of every move.

use tabiya_core::{Move, Position, Score};

use super::{Account, Comparison, LONGEST_SURE_MATE, material};
use crate::Stop;
use crate::endgame::{Outcome, Tables, Wdl};
use crate::review::sequence::Sequence;
use crate::review::{Kind, Reason};

/// So many moves that keep the result are all named.
const MOST_NAMED: usize = 3;
const PLIES_SHOWN: usize = 5;

/// A move that changes the result.
pub(super) struct Slip {
    before: Wdl,
    after: Wdl,
    /// The moves that keep it, best first.
    keeping: Vec<Move>,
}

impl Comparison {
    /// Puts the tables' scores and lines in place of the engine's, if they hold the position.
    pub fn consult_tables(&mut self, stop: &Stop) {
        let (start, end) = (self.played.before, self.played.after);
        // The tables know neither repetitions nor the fifty-move rule.
        if self.reply.steps.is_empty() {
            return;
        }
        let Some(solution) = Tables::global().solve(&start, stop) else { return };
        let (before, Some(after)) = (solution.outcome, solution.after(self.played.mv)) else {
            return;
        };
        if before.may_exceed_fifty_moves(&start) || after.may_exceed_fifty_moves(&start) {
            return;
        }
        (self.best, self.reply) = (exact(&self.best, &start), exact(&self.reply, &end));
        // From here on a mate is counted from after the move, as an engine's is.
        self.before = before.score();
        self.after = match (after, Tables::global().probe(&end)) {
            (Outcome::Draw, _) | (_, None) => Score::Centipawns(0),
            (_, Some(theirs)) => -theirs.score(),
        };
        let (before, after, keeping) = (before.wdl(), after.wdl(), solution.keeping().collect());
        self.slip = (after < before).then_some(Slip { before, after, keeping });
    }
}

/// Best play. In a draw the engine's line is kept for as long as it holds the draw.
fn exact(line: &Sequence, start: &Position) -> Sequence {
    let is_draw = |position| Tables::global().probe(position) == Some(Outcome::Draw);
    let sound = line.steps.iter().take_while(|step| is_draw(&step.before) && is_draw(&step.after));
    let mut moves = line.moves(sound.count());
    if moves.is_empty() {
        let best = Tables::global().solution(start).and_then(|solution| solution.keeping().next());
        moves = best.map(|best| Tables::global().line(start, best)).unwrap_or_default();
    }
    Sequence::new(line.previous, *start, &moves)
}

pub(super) fn find(comparison: &Comparison) -> Option<Account> {
    let Slip { before, after, keeping } = comparison.slip.as_ref()?;
    let is_short_mate =
        |score| matches!(score, Score::Mate(moves) if moves.abs() <= LONGEST_SURE_MATE);
    // A mate or a piece that is there to see is the plainer reason.
    if is_short_mate(comparison.before) || is_short_mate(comparison.after) {
        return None;
    }
    if let Some(account) = material::find(comparison).filter(Account::is_plain_loss) {
        return Some(account);
    }

    let verb = if *before == Wdl::Win { "win" } else { "draw" };
    let sans: Vec<_> = keeping.iter().map(|&mv| comparison.played.before.san(mv)).collect();
    let instead = match &sans[..] {
        [only] => format!("only {only} {verb}s"),
        [others @ .., last] if sans.len() <= MOST_NAMED => {
            format!("only {} and {last} {verb}", others.join(", "))
        }
        _ => format!("{} {verb}s", comparison.best.steps.first()?.san()),
    };
    let sentence =
        format!("This turns a {} into a {}; {instead}.", before.as_str(), after.as_str());
    Some(comparison.say((Kind::Misses, Reason::EndgameResult), sentence, PLIES_SHOWN, []))
}
