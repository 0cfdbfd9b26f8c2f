//! Tastes in play. A character's openings are in `assets/repertoires`.

use std::sync::LazyLock;

use tabiya_core::{Bitboard, Color, Move, Position, Role, Square, attacks, exchange};

use crate::book::Book;
use crate::classical::distance;

/// What kind of game a level likes. Each is about as strong as the others.
///
/// Above 2400 a character only has its own openings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Character {
    /// Plays as the people of its rating do on average.
    #[default]
    AllRounder,
    /// Plays gambits, keeps the pieces on, and aims them at the king.
    Attacker,
    /// Plays closed openings, castles early, and stays in its own half.
    Defender,
    /// Exchanges pieces, the queens above all, and heads for an ending.
    Trader,
}

static ATTACKER: LazyLock<Book> =
    LazyLock::new(|| Book::repertoire(include_str!("../../../../assets/repertoires/attacker.txt")));
static DEFENDER: LazyLock<Book> =
    LazyLock::new(|| Book::repertoire(include_str!("../../../../assets/repertoires/defender.txt")));
static TRADER: LazyLock<Book> =
    LazyLock::new(|| Book::repertoire(include_str!("../../../../assets/repertoires/trader.txt")));

impl Character {
    /// Every character, the plain one first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::AllRounder, Self::Attacker, Self::Defender, Self::Trader].into_iter()
    }

    /// The moves of its own openings, with repeats.
    pub(super) fn pet_moves(self, position: &Position) -> &'static [Move] {
        match self {
            Self::AllRounder => &[],
            Self::Attacker => ATTACKER.moves(position),
            Self::Defender => DEFENDER.moves(position),
            Self::Trader => TRADER.moves(position),
        }
    }

    /// A taste costs some strength, which this much more care wins back.
    pub(super) fn extra_care(self) -> f32 {
        match self {
            Self::AllRounder | Self::Trader => 1.0,
            Self::Attacker => 1.2,
            Self::Defender => 1.1,
        }
    }

    /// How much more `mv` appeals than to other people. One makes it e times as likely.
    pub(super) fn taste(self, position: &Position, mv: Move) -> f32 {
        // With little left, or a game that is decided, there is only technique.
        let (ours, theirs) =
            (position.material(position.turn()), position.material(!position.turn()));
        if self == Self::AllRounder || theirs < 10 || ours - theirs > 5 {
            return 0.0;
        }
        let Some(traits) = Traits::of(position, mv) else { return 0.0 };
        let Traits { pressure, approach, checks, invades, trade, shelter } = traits;
        match self {
            Self::AllRounder => 0.0,
            Self::Attacker => pressure + 0.7 * approach + 0.85 * checks - 1.35 * trade,
            Self::Defender => 1.1 * shelter - 0.85 * invades - 0.35 * checks,
            Self::Trader => 1.1 * trade,
        }
    }
}

/// What a move does that tastes differ on, each from about -1 to 1.
struct Traits {
    /// It bears on more squares around the other king.
    pressure: f32,
    /// It brings a piece or pawn nearer to that king.
    approach: f32,
    checks: f32,
    /// It enters the other half of the board, and wins nothing there.
    invades: f32,
    /// It makes or offers an even exchange of pieces.
    trade: f32,
    /// It castles; or, if negative, moves a pawn from before its king.
    shelter: f32,
}

impl Traits {
    /// `None` for a move that loses material, which no taste should make more tempting.
    fn of(position: &Position, mv: Move) -> Option<Traits> {
        let (us, after) = (position.turn(), position.play_unchecked(mv));
        let (from, to) = (mv.from(), mv.king_destination());
        let (role, gain) = (position.role_at(from)?, exchange::of_move(position, mv));
        let (king, their_king) = (position.king(us), position.king(!us));
        let weight = |is_so: bool| f32::from(is_so);
        let is_equal =
            |other: Role| role != Role::Pawn && role != Role::King && other.value() == role.value();
        let takes_equal = gain == 0 && position.captured(mv).is_some_and(is_equal);
        let attackers = after.attackers(to, after.occupied()) & after.by_color(!us);
        let offers = position.captured(mv).is_none()
            && attackers.into_iter().filter_map(|square| after.role_at(square)).any(is_equal);
        let is_on_a_wing = !(3..=4).contains(&king.file().index());
        let opens_king = role == Role::Pawn
            && is_on_a_wing
            && distance(from, king) <= 1
            && position.captured(mv).is_none();
        let nearer = distance(from, their_king) - distance(to, their_king);
        (gain >= 0).then(|| Traits {
            pressure: ((king_pressure(&after, us) - king_pressure(position, us)) / 2.0)
                .clamp(-1.0, 1.0),
            approach: weight(role != Role::King) * (nearer as f32 / 2.0).clamp(-1.0, 1.0),
            checks: weight(after.is_check()),
            invades: weight(gain == 0 && is_home(us, from) && !is_home(us, to)),
            trade: weight(takes_equal || offers) * if role == Role::Queen { 1.5 } else { 1.0 },
            shelter: weight(mv.is_castle()) - weight(opens_king),
        })
    }
}

/// The attacks of `us` on the squares next to the other king.
fn king_pressure(position: &Position, us: Color) -> f32 {
    let attackers = |square| -> Bitboard {
        position.attackers(square, position.occupied()) & position.by_color(us)
    };
    attacks::king(position.king(!us)).into_iter().map(|square| attackers(square).len() as f32).sum()
}

fn is_home(color: Color, square: Square) -> bool {
    square.rank().relative_to(color).index() < 4
}
