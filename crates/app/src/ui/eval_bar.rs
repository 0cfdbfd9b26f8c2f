//! The evaluation beside the board: from the engine when it is on, else from a review.

use egui::{Align2, Id, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use tabiya_ai::Report;
use tabiya_ai::review::win_percent;
use tabiya_core::{Color, Score};

use super::View;
use super::stage::{for_white, side_color};
use super::theme::{self, Palette};

/// Keeps its last reading while the engine starts on a new position, so that it never flickers.
#[derive(Default)]
pub struct EvalBar {
    /// White's share of the bar, and the number on it.
    reading: Option<(f32, String)>,
}

impl EvalBar {
    pub fn show(&mut self, ui: &Ui, rect: Rect, view: View) {
        self.reading = reading(view).or(self.reading.take().filter(|_| view.board.aids().lines));
        let Some((target, number)) = &self.reading else {
            // A review's lines have no evaluations of their own.
            ui.painter().rect_filled(rect, 0, Palette::of(ui).hover);
            return;
        };
        let seconds = if view.settings.animate { 0.25 } else { 0.0 };
        // Rounded, so that an engine's small changes of mind do not keep the window repainting.
        let target = (target * 100.0).round() / 100.0;
        let share = ui.ctx().animate_value_with_time(Id::unique("eval bar"), target, seconds);
        let bottom = view.board.bottom();
        let (above, below) = rect.split_top_bottom_at_fraction(if bottom == Color::White {
            1.0 - share
        } else {
            share
        });
        let (palette, painter) = (Palette::of(ui), ui.painter());
        painter.rect_filled(above, 0, side_color(!bottom));
        painter.rect_filled(below, 0, side_color(bottom));
        painter.hline(rect.x_range(), rect.center().y, (2.0, palette.accent));
        painter.rect_stroke(rect, 0, (1.0, palette.muted), StrokeKind::Inside);

        let leader = if target >= 0.5 { Color::White } else { Color::Black };
        let (at, align) = match leader == bottom {
            true => (rect.center_bottom() - vec2(0.0, 3.0), Align2::CENTER_BOTTOM),
            false => (rect.center_top() + vec2(0.0, 3.0), Align2::CENTER_TOP),
        };
        painter.text(at, align, number, theme::bold(10.0), side_color(!leader));
        let response = ui.interact(rect, Id::unique("evaluation"), Sense::hover());
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Image, true, format!("Evaluation {number} for {leader}"))
        });
    }
}

fn reading(view: View) -> Option<(f32, String)> {
    let position = view.document.position();
    if position.is_checkmate() {
        return Some((f32::from(position.turn() == Color::Black), "#".into()));
    }
    let live = view.board.lines().and_then(Report::score).map(|it| for_white(it, position.turn()));
    let stalemate = position.is_stalemate().then_some(Score::Centipawns(0));
    let score = stalemate.or(live).or(view.document.node().notes().eval)?;
    let number = match score {
        Score::Mate(moves) => format!("#{}", moves.unsigned_abs()),
        Score::Centipawns(centipawns @ -994..=994) => {
            format!("{:.1}", centipawns.abs() as f32 / 100.0)
        }
        Score::Centipawns(centipawns) => {
            (centipawns.unsigned_abs() / 100).clamp(10, 99).to_string()
        }
    };
    Some((win_percent(score) / 100.0, number))
}
