//! Gliding pieces, worked out by comparing each position with the one before.

use egui::Pos2;
use egui::emath::easing;
use tabiya_core::{Color, Piece, Role, Square};
use tabiya_diagram::{BoardView, Mark};

use super::grid;

const SECONDS: f64 = 0.2;

#[derive(Default)]
pub struct Motion {
    /// The time of the last frame.
    now: f64,
    bottom: Option<Color>,
    sprites: Vec<Moving>,
}

/// A piece on its way from `start` to `square`, or long since arrived.
#[derive(Clone, Copy)]
struct Moving {
    piece: Piece,
    square: Square,
    start: Pos2,
    end: Pos2,
    began: f64,
    /// It has left the position, and is fading where it stood.
    gone: bool,
}

impl Moving {
    fn progress(&self, now: f64) -> f32 {
        ((now - self.began) / SECONDS).clamp(0.0, 1.0) as f32
    }

    fn spot(&self, now: f64) -> Pos2 {
        self.start.lerp(self.end, easing::cubic_in_out(self.progress(now)))
    }

    fn is_settled(&self, now: f64) -> bool {
        self.progress(now) >= 1.0 || (self.start == self.end && !self.gone)
    }
}

impl Motion {
    /// Moves on to the time `now` and the position in `view`.
    pub fn follow(&mut self, view: &BoardView, now: f64) {
        if !view.animate || self.bottom != Some(view.bottom) {
            self.sprites.clear();
        }
        self.bottom = Some(view.bottom);
        self.sprites.retain(|sprite| !(sprite.gone && sprite.is_settled(now)));

        let mut arrived = view.pieces;
        let mut left: Vec<_> = self
            .sprites
            .extract_if(.., |sprite| {
                let is_same = |piece: &mut Piece| *piece == sprite.piece;
                !sprite.gone && arrived[sprite.square.index()].take_if(is_same).is_none()
            })
            .collect();
        // Plain moves claim their pieces first; what remains may be a promotion or its undoing.
        for promotions in [false, true] {
            for square in Square::ALL {
                let Some(piece) = arrived[square.index()] else { continue };
                let end = grid::centre(square, view.bottom);
                let origin = take_origin(&mut left, piece, end, promotions);
                if origin.is_some() || promotions {
                    // It sets off from where it was last seen, even if that was in mid-glide.
                    let start = origin.map_or(end, |origin| origin.spot(self.now));
                    self.sprites.push(Moving {
                        piece,
                        square,
                        start,
                        end,
                        began: now,
                        gone: false,
                    });
                    arrived[square.index()] = None;
                }
            }
        }
        self.sprites.extend(left.iter().map(|sprite| {
            let spot = sprite.spot(self.now);
            Moving { start: spot, end: spot, began: now, gone: true, ..*sprite }
        }));
        self.now = now;
    }

    /// The user let go of the piece of `square` at `spot`. If the next position has it there it
    /// stays put, and otherwise it glides home.
    pub fn release(&mut self, square: Square, spot: Pos2) {
        for sprite in self.sprites.iter_mut().filter(|s| s.square == square && !s.gone) {
            (sprite.start, sprite.began) = (spot, self.now);
        }
    }

    pub fn is_moving(&self) -> bool {
        self.sprites.iter().any(|sprite| !sprite.is_settled(self.now))
    }

    /// The pieces as they are now, gliding ones on top, with a ghost on `lifted`.
    pub fn marks(&self, lifted: Option<Square>) -> impl Iterator<Item = Mark> {
        let mut sprites = self.sprites.clone();
        sprites.sort_by_key(|sprite| (!sprite.gone, !sprite.is_settled(self.now)));
        sprites.into_iter().map(move |sprite| {
            let opacity = match sprite.gone {
                true => 1.0 - easing::quadratic_in(sprite.progress(self.now)),
                false if lifted == Some(sprite.square) => 0.3,
                false => 1.0,
            };
            Mark::Piece { piece: sprite.piece, centre: sprite.spot(self.now), size: 1.0, opacity }
        })
    }
}

/// Takes from `left` the nearest piece that can have become `piece` at `end`.
fn take_origin(left: &mut Vec<Moving>, piece: Piece, end: Pos2, promotion: bool) -> Option<Moving> {
    let fits = |old: &Moving| match promotion {
        false => old.piece == piece,
        true => {
            old.piece.color == piece.color
                && [old.piece.role, piece.role].contains(&Role::Pawn)
                && old.end.distance(end) < 1.5
        }
    };
    let candidates = left.iter().enumerate().filter(|(_, old)| fits(old));
    let (index, _) = candidates.min_by_key(|(_, old)| old.end.distance_sq(end) as u32)?;
    Some(left.swap_remove(index))
}

#[cfg(test)]
mod tests {
    use tabiya_core::Setup;

    use super::*;

    fn view(fen: &str) -> BoardView<'static> {
        BoardView::new(Setup::from_fen(&format!("{fen} w - - 0 1")).unwrap().board)
    }

    /// Each piece as its FEN letter, its spot and its opacity, sorted by letter.
    fn seen(motion: &Motion) -> Vec<(char, f32, f32, f32)> {
        let describe = |mark| match mark {
            Mark::Piece { piece, centre, opacity, .. } => {
                (piece.fen_char(), centre.x, centre.y, opacity)
            }
            other => panic!("not a piece: {other:?}"),
        };
        let mut pieces: Vec<_> = motion.marks(None).map(describe).collect();
        pieces.sort_by_key(|piece| piece.0);
        pieces
    }

    fn halfway(before: &str, after: &str) -> Motion {
        let mut motion = Motion::default();
        motion.follow(&view(before), -1.0);
        assert!(!motion.is_moving());
        motion.follow(&view(after), 0.0);
        motion.follow(&view(after), SECONDS / 2.0);
        motion
    }

    #[test]
    fn castling_glides_both_pieces() {
        let motion = halfway("8/8/8/8/8/8/8/4K2R", "8/8/8/8/8/8/8/5RK1");
        assert_eq!(seen(&motion), [('K', 5.5, 7.5, 1.0), ('R', 6.5, 7.5, 1.0)]);
    }

    #[test]
    fn a_promoting_capture_glides_while_its_victim_fades_and_then_all_is_still() {
        let after = "1Q6/8/8/8/8/8/8/8";
        let mut motion = halfway("1r6/P7/8/8/8/8/8/8", after);
        assert_eq!(seen(&motion), [('Q', 1.0, 1.0, 1.0), ('r', 1.5, 0.5, 0.75)]);
        motion.follow(&view(after), SECONDS);
        assert_eq!(seen(&motion), [('Q', 1.5, 0.5, 1.0)]);
        assert!(!motion.is_moving());
    }

    #[test]
    fn an_interrupted_glide_goes_on_from_where_it_was() {
        let mut motion = halfway("R7/8/8/8/8/8/8/8", "4R3/8/8/8/8/8/8/8");
        motion.follow(&view("R7/8/8/8/8/8/8/8"), 0.11);
        assert_eq!(seen(&motion), [('R', 2.5, 0.5, 1.0)]);
    }

    #[test]
    fn a_dropped_piece_does_not_glide() {
        let mut motion = Motion::default();
        motion.follow(&view("R7/8/8/8/8/8/8/8"), 0.0);
        motion.release(Square::A8, grid::centre(Square::E8, Color::White));
        assert_eq!(seen(&motion), [('R', 4.5, 0.5, 1.0)]);
        motion.follow(&view("4R3/8/8/8/8/8/8/8"), 0.1);
        assert!(!motion.is_moving());
    }

    #[test]
    fn nothing_glides_on_a_flip_or_with_animation_off() {
        let after = view("4R3/8/8/8/8/8/8/8");
        for next in
            [BoardView { animate: false, ..after }, BoardView { bottom: Color::Black, ..after }]
        {
            let mut motion = Motion::default();
            motion.follow(&view("R6r/8/8/8/8/8/8/8"), 0.0);
            motion.follow(&next, 0.1);
            assert!(!motion.is_moving());
        }
    }
}
