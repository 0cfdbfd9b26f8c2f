//! One player: name, captured pieces, lead in material, and clock.

use std::time::Duration;

use egui::{
    Align, Align2, Color32, Label, Layout, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, vec2,
};
use tabiya_core::{Color, NodeId, Piece, Role};

use super::board::BoardWidget;
use super::layout::TALL_PLAYER;
use super::theme::{self, Palette, RADIUS, space};
use super::widgets::{caption, strong, within};
use crate::model::board::play::TENTHS_BELOW;
use crate::model::moves::move_at;
use crate::model::record::rating_text;
use crate::model::search::Lane;
use crate::model::terms::style_tag;
use crate::ui::View;

const LINE: f32 = 22.0;
/// How far a captured piece shows from under the next of its kind.
const OVERLAP_STEP: f32 = 7.0;
/// Kept free after a long name, and after many captured pieces.
const ROOM_FOR_A_NUMBER: f32 = 40.0;

pub fn show(ui: &mut Ui, mut rect: Rect, color: Color, board: &mut BoardWidget, view: View) {
    let tall = rect.height() >= TALL_PLAYER;
    if let Some(time) = time_shown(color, view) {
        let face = rect.with_min_x(rect.right() - if tall { 92.0 } else { 68.0 });
        clock(ui, face, color, time, view);
        rect.max.x = face.left() - space::S;
    }
    let (first, second) = match tall {
        true => rect.split_top_bottom_at_fraction(0.5),
        false => rect.split_left_right_at_fraction(0.55),
    };
    let line = Layout::left_to_right(Align::Center);
    name(&mut within(ui, first, line), color, board, view);
    if !view.settings.blindfold {
        let line = if tall { line } else { Layout::right_to_left(Align::Center) };
        material(&mut within(ui, second, line), color, board, view);
    }
}

fn name(ui: &mut Ui, color: Color, board: &mut BoardWidget, view: View) {
    let (plate, _) = ui.allocate_exact_size(Vec2::splat(LINE), Sense::hover());
    let is_over = view.board.ending(view.document.cursor(), view.settings).is_some();
    let to_move = view.board.setup().turn == color && !is_over;
    // A black king would vanish on the dark background.
    let [red, green, blue] = if to_move { view.settings.board_theme.dark() } else { [176; 3] };
    ui.painter().rect_filled(plate, 4, Color32::from_rgb(red, green, blue));
    board.paint_piece(ui, Piece::new(color, Role::King), plate);

    let tags = view.document.game().tags();
    let tag = |name: String| tags.get(&name).filter(|value| !["", "?", "-"].contains(value));
    let is_user = view.board.play().is_some_and(|play| play.terms.lone_person() == Some(color));
    let own_rating = || view.env.record.rating().filter(|_| is_user).as_ref().map(rating_text);
    let name = tag(color.to_string()).map_or(color.to_string(), str::to_owned);
    let rating = own_rating().or_else(|| tag(format!("{color}Elo")).map(str::to_owned));
    let style = tag(style_tag(color)).map(str::to_owned);
    let activity = if view.board.is_loading(Lane::Opponent) { "loading…" } else { "thinking…" };
    let thinker = view.board.thinking(view.env).or_else(|| view.board.practice()?.thinking());
    let thinking = (thinker == Some(color)).then(|| activity.to_owned());
    let details: Vec<String> = [rating, style, thinking].into_iter().flatten().collect();
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width() - ROOM_FOR_A_NUMBER);
        ui.add(Label::new(strong(name)).truncate());
    });
    if !details.is_empty() {
        ui.add(Label::new(caption(details.join("  "))).truncate());
    }
}

/// The nodes from the cursor back to the start.
fn back_from_cursor(view: View) -> impl Iterator<Item = NodeId> {
    let game = view.document.game();
    std::iter::successors(Some(view.document.cursor()), move |&node| game[node].parent())
}

fn material(ui: &mut Ui, color: Color, board: &mut BoardWidget, view: View) {
    let moves = back_from_cursor(view).filter_map(|node| move_at(view.document.game(), node));
    let own = moves.filter(|(before, mv)| before.turn() == color && !mv.is_null());
    let mut captured: Vec<Role> = own.filter_map(|(before, mv)| before.captured(mv)).collect();
    captured.sort_by_key(|role| role.index());
    if !captured.is_empty() {
        trophies(ui, color, &captured, board);
    }
    let (position, _) = view.board.shown();
    let lead = position.material(color) - position.material(!color);
    if lead > 0 {
        ui.label(RichText::new(format!("+{lead}")).weak());
    }
}

/// Pieces of a kind overlap, and all close up where room is short.
fn trophies(ui: &mut Ui, color: Color, captured: &[Role], board: &mut BoardWidget) {
    let step = |pair: &[Role]| if pair[0] == pair[1] { OVERLAP_STEP } else { LINE - space::XS };
    let spread: f32 = captured.windows(2).map(step).sum();
    let room = ui.available_width() - LINE - ROOM_FOR_A_NUMBER;
    let squeeze = (room / spread.max(1.0)).clamp(0.3, 1.0);
    let (rect, response) =
        ui.allocate_exact_size(vec2(spread * squeeze + LINE, LINE), Sense::hover());
    response.widget_info(|| {
        let names: Vec<&str> = captured.iter().map(|role| role.name()).collect();
        WidgetInfo::labeled(
            egui::Role::Image,
            true,
            format!("{color} captured {}", names.join(", ")),
        )
    });
    if ui.visuals().dark_mode && color == Color::White {
        // Black pieces would vanish on the dark background.
        ui.painter().rect_filled(rect, 4, Palette::of(ui).muted);
    }
    let mut corner = rect.min;
    for (&role, step) in captured.iter().zip(captured.windows(2).map(step).chain([0.0])) {
        board.paint_piece(
            ui,
            Piece::new(!color, role),
            Rect::from_min_size(corner, Vec2::splat(LINE)),
        );
        corner.x += step * squeeze;
    }
}

/// The game's clock while it runs and at its end; elsewhere, the time that the game recorded.
fn time_shown(color: Color, view: View) -> Option<Duration> {
    let game = view.document.game();
    let play =
        view.board.play().filter(|play| !play.is_over() || play.live == view.document.main_end());
    if let Some(clock) = play.and_then(|play| play.clock) {
        return Some(clock.remaining(color, view.env.now));
    }
    let last_move =
        back_from_cursor(view).take(2).find(|&node| game[node].position().turn() != color);
    game[last_move?].notes().clock
}

fn clock(ui: &Ui, rect: Rect, color: Color, time: Duration, view: View) {
    let (palette, play) = (Palette::of(ui), view.board.unfinished());
    let ticking = play.and_then(|play| play.clock?.running()) == Some(color);
    let short = play.is_some_and(|play| play.is_short_of_time(color, view.env.now));
    let (fill, ink) = match (ticking, short) {
        (true, true) => (Palette::light().danger, Color32::WHITE),
        (true, false) => (palette.accent, Color32::WHITE),
        (false, true) => (palette.surface, palette.danger),
        (false, false) => (palette.surface, palette.muted),
    };
    let text = clock_text(time);
    let response = ui.interact(rect, ui.scope_id().with(("clock", color)), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(egui::Role::Timer, true, format!("{color}'s clock {text}"))
    });
    ui.painter().rect_filled(rect, RADIUS, fill);
    let font = theme::bold(rect.width() * if text.len() > 6 { 0.21 } else { 0.25 });
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, font, ink);
}

fn clock_text(time: Duration) -> String {
    let (hours, minutes, seconds) =
        (time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60);
    if hours > 0 {
        format!("{hours}:{minutes:02}:{seconds:02}")
    } else if time < TENTHS_BELOW {
        format!("0:{seconds:02}.{}", time.subsec_millis() / 100)
    } else {
        format!("{minutes}:{seconds:02}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_show_tenths_only_when_low() {
        for (milliseconds, text) in [
            (0, "0:00.0"),
            (9_990, "0:09.9"),
            (10_000, "0:10"),
            (272_900, "4:32"),
            (5_400_000, "1:30:00"),
        ] {
            assert_eq!(clock_text(Duration::from_millis(milliseconds)), text);
        }
    }
}
