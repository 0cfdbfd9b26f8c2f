//! The tabs of Analyse.

use egui::scroll_area::ScrollBarVisibility;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Id, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use super::Output;
use super::command::Command;
use super::theme::{self, CONTROL_HEIGHT, Palette, RADIUS, size, space};
use super::widgets::{Icon, icon_button};
use crate::model::Action;
use crate::model::board::Board;
use crate::model::boards::{Boards, BoardsAction};
use crate::words;

const WIDTHS: std::ops::RangeInclusive<f32> = 96.0..=190.0;
const CLOSE_WIDTH: f32 = 22.0;

/// The tabs share the `whole` width, so that they keep their size while news takes some of it.
pub fn show(ui: &mut Ui, boards: &Boards, whole: f32, out: &mut Output) {
    ui.add_space(space::M);
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.style_mut().always_scroll_the_only_direction = true;
    let room = (ui.available_width() - CONTROL_HEIGHT - space::S).max(0.0);
    let share = (whole - space::M - CONTROL_HEIGHT - space::S) / boards.tabs().len() as f32;
    let width = (share - 2.0).clamp(*WIDTHS.start(), *WIDTHS.end()).floor();
    // Scrolling is the user's until another tab is chosen or the room changes.
    let (key, now) = (Id::unique("followed tab"), (out.board, room as u32));
    let follow =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(key), now) != now);
    let area = ScrollArea::horizontal().max_width(room).animated(false);
    area.scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden).show(ui, |ui| {
        for board in boards.tabs() {
            tab(ui, board, width, follow, out);
        }
    });
    if icon_button(ui, Icon::Plus, "New tab").clicked() {
        out.run(Command::NewTab);
    }
}

fn tab(ui: &mut Ui, board: &Board, width: f32, follow: bool, out: &mut Output) {
    let (palette, is_active) = (Palette::of(ui), out.board == Some(board.id()));
    let (title, is_unsaved) = (words::title(board), board.document().is_unsaved());
    let (_, rect) = ui.allocate_space(vec2(width, CONTROL_HEIGHT));
    let (body, cross) = rect.split_left_right_at_x(rect.right() - CLOSE_WIDTH);
    let id = ui.scope_id().with(board.id());
    let (response, close) = (
        ui.interact(body, id, Sense::click()),
        ui.interact(cross, id.with("close"), Sense::click()),
    );
    let state = if is_unsaved { ", unsaved" } else { "" };
    response.widget_info(|| {
        WidgetInfo::selected(Role::Tab, true, is_active, format!("{title}{state}"))
    });
    close.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Close {title}")));
    if is_active && follow {
        ui.scroll_to_rect(rect, None);
    }

    let fill = match () {
        _ if is_active => ui.visuals().selection.bg_fill,
        _ if response.hovered() || close.hovered() => palette.hover,
        _ => palette.raised,
    };
    ui.painter().rect_filled(rect, RADIUS - 1, fill);
    for part in [&response, &close].into_iter().filter(|part| part.has_focus()) {
        ui.painter().rect_stroke(part.rect, RADIUS - 1, (1.5, palette.link), StrokeKind::Inside);
    }
    let font = theme::regular(size::BODY - 1.0);
    let text = if is_unsaved { format!("• {title}") } else { title.clone() };
    let mut job = LayoutJob::simple_singleline(text, font.clone(), palette.text);
    job.wrap = TextWrapping::truncate_at_width(body.width() - space::S);
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(
        body.left_center() + vec2(space::S, -galley.size().y / 2.0),
        galley,
        palette.text,
    );
    let ink = if close.hovered() { palette.text } else { palette.muted };
    ui.painter().text(cross.center(), Align2::CENTER_CENTER, Icon::X.unicode(), font, ink);

    if close.clicked() || response.middle_clicked() {
        out.act(Action::Boards(BoardsAction::Close(board.id())));
    } else if response.clicked() {
        out.act(Action::Boards(BoardsAction::Select(board.id())));
    }
    let path = board.document().path().map(|path| format!("\n{}", path.display()));
    response.on_hover_text(format!("{title}{state}{}", path.unwrap_or_default()));
}
