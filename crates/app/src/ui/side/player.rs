//! One player: name, captured pieces, lead in material, clock, and what a machine was thinking.

use std::time::Duration;

use egui::{
    Align2, Color32, Label, Rect, RichText, Role as Accessible, Sense, Sides, Ui, WidgetInfo, vec2,
};
use tabiya_ai::opponent::Thought;
use tabiya_core::{Color, Piece, Position, Role, Score};

use crate::model::Model;
use crate::model::moves::move_at;
use crate::model::play::TENTHS_BELOW;
use crate::model::record::rating_text;
use crate::model::terms::Seat;
use crate::ui::board::Board;
use crate::ui::side::lines::compact;
use crate::ui::stage::{BLACK_SIDE, WHITE_SIDE, for_white};
use crate::ui::theme::{self, Palette, RADIUS, space};
use crate::ui::widgets::{caption, strong};

const LINE: f32 = 20.0;
const CLOCK_WIDTH: f32 = 88.0;
/// How far a captured piece shows from under the next of its kind.
const OVERLAP_STEP: f32 = 6.0;

pub fn show(ui: &mut Ui, color: Color, board: &mut Board, model: &Model) {
    ui.spacing_mut().item_spacing = vec2(space::S, 2.0);
    ui.spacing_mut().interact_size.y = LINE;
    Sides::new().height(2.0 * LINE + 2.0).shrink_left().show(
        ui,
        |ui| {
            ui.vertical(|ui| {
                ui.horizontal(|ui| name(ui, color, model));
                ui.horizontal(|ui| material(ui, color, board, model));
            })
        },
        |ui| clock(ui, color, model),
    );
    if model.settings.show_thinking
        && let Some(play) = model.play.as_ref().filter(|play| !play.terms.is_person(color))
    {
        let reply = play.replies[color.index()].as_ref();
        let text = reply.map_or("No move made yet".into(), |reply| thought(&reply.thought, color));
        ui.add(Label::new(caption(text)).wrap());
    }
}

fn name(ui: &mut Ui, color: Color, model: &Model) {
    let palette = Palette::of(ui);
    let (disc, _) = ui.allocate_exact_size(vec2(space::L, LINE), Sense::hover());
    let fill = if color == Color::White { WHITE_SIDE } else { BLACK_SIDE };
    ui.painter().circle(disc.center(), 5.0, fill, (1.0, palette.muted));
    if model.shown().0.turn() == color && model.ending(model.document.cursor()).is_none() {
        ui.painter().circle_stroke(disc.center(), 7.0, (2.0, palette.link));
    }

    let tag = |name: String| {
        model.document.game().tags().get(&name).filter(|v| !["", "?", "-"].contains(v))
    };
    let own_rating = || {
        let terms = model.terms().filter(|terms| terms.lone_person() == Some(color))?;
        model
            .record
            .rating()
            .filter(|_| *terms.seat(color) == Seat::Person)
            .map(|r| rating_text(&r))
    };
    let name = tag(color.to_string()).map_or(color.to_string(), str::to_owned);
    let rating = tag(format!("{color}Elo")).map(str::to_owned).or_else(own_rating);
    let thinking = (model.thinking() == Some(color)).then(|| "thinking…".to_owned());
    let details: Vec<String> = rating.into_iter().chain(thinking).collect();
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width() - if details.is_empty() { 0.0 } else { 44.0 });
        ui.add(Label::new(strong(name)).truncate());
    });
    if !details.is_empty() {
        ui.add(Label::new(caption(details.join("  "))).truncate());
    }
}

fn material(ui: &mut Ui, color: Color, board: &mut Board, model: &Model) {
    if model.settings.blindfold {
        return;
    }
    let game = model.document.game();
    let path = std::iter::successors(Some(model.document.cursor()), |&node| game[node].parent());
    let moves = path.filter_map(|node| move_at(game, node));
    let own = moves.filter(|(before, mv)| before.turn() == color && !mv.is_null());
    let mut captured: Vec<Role> = own.filter_map(|(before, mv)| before.captured(mv)).collect();
    captured.sort_by_key(|role| role.index());

    let mut offsets = vec![0.0];
    for pair in captured.windows(2) {
        let step = if pair[0] == pair[1] { OVERLAP_STEP } else { LINE - space::XS };
        offsets.push(offsets[offsets.len() - 1] + step);
    }
    if !captured.is_empty() {
        let last = offsets[offsets.len() - 1];
        let squeeze = ((ui.available_width() - LINE - 36.0) / last.max(1.0)).clamp(0.3, 1.0);
        let (rect, response) =
            ui.allocate_exact_size(vec2(last * squeeze + LINE, LINE), Sense::hover());
        response.widget_info(|| {
            let names: Vec<&str> = captured.iter().map(|role| role.name()).collect();
            WidgetInfo::labeled(
                Accessible::Image,
                true,
                format!("{color} captured {}", names.join(", ")),
            )
        });
        if ui.visuals().dark_mode {
            // Black pieces would vanish on the dark background.
            ui.painter().rect_filled(rect.expand2(vec2(2.0, 0.0)), 4, Color32::from_gray(120));
        }
        for (&role, offset) in captured.iter().zip(offsets) {
            let place =
                Rect::from_min_size(rect.min + vec2(offset * squeeze, 0.0), vec2(LINE, LINE));
            board.paint_piece(ui, Piece::new(!color, role), place);
        }
    }
    let position = model.document.position();
    let lead = points(position, color) - points(position, !color);
    if lead > 0 {
        ui.label(RichText::new(format!("+{lead}")).weak());
    }
}

fn points(position: &Position, color: Color) -> i32 {
    let count = |role: Role| position.pieces(color, role).len() as i32;
    Role::ALL.into_iter().zip([1, 3, 3, 5, 9]).map(|(role, worth)| worth * count(role)).sum()
}

/// The running clock of a game, or on the analysis board the time that the game recorded.
fn clock(ui: &mut Ui, color: Color, model: &Model) {
    let game = model.document.game();
    let live = model.unfinished().and_then(|play| Some((play, play.clock?)));
    let final_time = || {
        let play = model.play.as_ref().filter(|play| play.live == model.document.main_end())?;
        Some(play.clock?.remaining(color, model.now))
    };
    let recorded = || {
        let path =
            std::iter::successors(Some(model.document.cursor()), |&node| game[node].parent());
        path.take(2)
            .find(|&node| game[node].position().turn() != color)
            .and_then(|n| game[n].notes().clock)
    };
    let running = live.map(|(_, clock)| clock.remaining(color, model.now));
    let Some(time) = running.or_else(final_time).or_else(recorded) else { return };

    let palette = Palette::of(ui);
    let ticking = live.is_some_and(|(_, clock)| clock.running() == Some(color));
    let short = live.is_some_and(|(play, _)| play.is_short_of_time(color, model.now));
    let (fill, ink) = match (ticking, short) {
        (true, true) => (Palette::light().danger, Color32::WHITE),
        (true, false) => (palette.accent, Color32::WHITE),
        (false, true) => (palette.surface, palette.danger),
        (false, false) => (palette.surface, palette.muted),
    };
    let (rect, response) = ui.allocate_exact_size(vec2(CLOCK_WIDTH, 2.0 * LINE), Sense::hover());
    let text = clock_text(time);
    response.widget_info(|| {
        WidgetInfo::labeled(Accessible::Timer, true, format!("{color}'s clock {text}"))
    });
    ui.painter().rect_filled(rect, RADIUS, fill);
    let font = theme::bold(if text.len() > 6 { 18.0 } else { 22.0 });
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

fn thought(thought: &Thought, color: Color) -> String {
    match *thought {
        Thought::Book => "Book move".into(),
        Thought::Search { before, after, depth, nodes } => format!(
            "{} before, {} after searching\nDepth {depth}, {} positions",
            for_white(Score::Centipawns(before), color),
            for_white(after, color),
            compact(nodes),
        ),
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
