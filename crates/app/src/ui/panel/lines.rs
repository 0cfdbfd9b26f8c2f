//! The engine's live lines. Pointing at a move previews it; clicking adds the line up to there.

use egui::{Align2, Label, Rect, RichText, Role, Sense, Sides, Ui, WidgetInfo, pos2, vec2};
use tabiya_ai::{Line, Report};
use tabiya_core::{Color, Move};

use crate::model::Action;
use crate::model::board::BoardAction;
use crate::model::search::Lane;
use crate::model::settings::{LINES, Settings};
use crate::ui::Output;
use crate::ui::View;
use crate::ui::stage::for_white;
use crate::ui::theme::{self, Palette, size, space};
use crate::ui::widgets::{Icon, caption, icon_button};

pub const ROW: f32 = 22.0;
pub const SCORE_WIDTH: f32 = 48.0;
pub const FONT_SIZE: f32 = size::BODY - 1.0;

pub fn show(ui: &mut Ui, view: View, out: &mut Output) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let report = view.board.lines();
    let count = view.settings.lines;
    Sides::new().shrink_left().show(
        ui,
        |ui| heading(ui, report, view),
        |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let mut button = |icon, name, applies: bool, change: fn(&mut Settings)| {
                if ui.add_enabled_ui(applies, |ui| icon_button(ui, icon, name)).inner.clicked() {
                    out.act(Action::Adjust(change));
                }
            };
            button(Icon::Plus, "More lines", count < *LINES.end(), |s| s.lines += 1);
            button(Icon::Minus, "Fewer lines", count > *LINES.start(), |s| s.lines -= 1);
        },
    );
    // Every row keeps its room, so that the moves below stay put while the engine starts afresh.
    for rank in 0..count {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        if let Some(line) = report.and_then(|report| report.lines.get(rank)) {
            row(ui, rect, rank, line, view, out);
        }
    }
}

fn heading(ui: &mut Ui, report: Option<&Report>, view: View) {
    let position = view.document.position();
    let name = view.settings.analyst().map_or("Tabiya".into(), |engine| engine.name);
    let (score, detail) = match report {
        Some(report) if report.score().is_none() => ("–".into(), format!("{name} gives no score")),
        Some(report) => {
            let speed = (report.nodes as f64 / report.elapsed.as_secs_f64().max(0.001)) as u64;
            let score = for_white(report.lines[0].score, position.turn());
            (score.to_string(), format!("Depth {} · {}/s · {name}", report.depth, compact(speed)))
        }
        None if position.legal_moves().is_empty() => ("–".into(), "No legal move".into()),
        None if view.board.is_loading(Lane::Analysis) => ("…".into(), format!("Loading {name}…")),
        None => ("…".into(), name),
    };
    ui.label(RichText::new(score).heading());
    ui.add(Label::new(caption(detail)).truncate());
}

pub fn row(ui: &Ui, rect: Rect, rank: usize, line: &Line, view: View, out: &mut Output) {
    let palette = Palette::of(ui);
    let mut position = *view.document.position();
    let is_scored = view.board.lines().and_then(Report::score).is_some();
    let score =
        if is_scored { for_white(line.score, position.turn()).to_string() } else { "–".into() };
    let id = ui.scope_id().with(("line", rank));
    let response = ui.interact(rect, id, Sense::click());
    if response.has_focus() {
        ui.painter().rect_filled(rect, 4, palette.hover);
    }
    ui.painter().text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        &score,
        theme::bold(FONT_SIZE),
        palette.text,
    );

    let (mut left, mut spoken) =
        (rect.left() + SCORE_WIDTH, format!("Line {}, {score}:", rank + 1));
    let mut chosen: &[Move] = &line.moves;
    for (index, &mv) in line.moves.iter().enumerate() {
        let Ok(next) = position.play(mv) else { break };
        let number = match position.turn() {
            Color::White => format!("{}.", position.fullmove_number()),
            Color::Black if index == 0 => format!("{}…", position.fullmove_number()),
            Color::Black => String::new(),
        };
        let text = number + &position.san(mv);
        spoken = format!("{spoken} {text}");
        let galley = ui.painter().layout_no_wrap(text, theme::regular(FONT_SIZE), palette.text);
        let word = Rect::from_min_size(
            pos2(left, rect.top()),
            vec2(galley.size().x + space::XS + 2.0, ROW),
        );
        if word.right() > rect.right() {
            break;
        }
        if response.hover_pos().is_some_and(|pointer| word.contains(pointer))
            && !response.has_focus()
        {
            ui.painter().rect_filled(word, 4, palette.hover);
            out.preview = Some((next, mv));
            chosen = &line.moves[..=index];
        }
        ui.painter().galley(word.center() - galley.size() / 2.0, galley, palette.text);
        (left, position) = (word.right(), next);
    }
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &spoken));
    if response.clicked() {
        out.on_board(BoardAction::Line(chosen.to_vec()));
    }
}

/// A large count in a few characters: "950", "12k", "1.5M".
pub fn compact(count: u64) -> String {
    match count {
        ..10_000 => count.to_string(),
        10_000..1_000_000 => format!("{}k", count / 1000),
        _ => format!("{:.1}M", count as f64 / 1e6),
    }
}
