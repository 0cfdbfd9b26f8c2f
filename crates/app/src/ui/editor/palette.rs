//! The two rows of pieces and tools beside the board.

use egui::{
    Align2, Color32, Pos2, Rect, Role as WidgetRole, Sense, StrokeKind, Ui, WidgetInfo, vec2,
};
use tabiya_core::{Color, Piece, Role};

use super::hand::Tool;
use crate::look::BoardTheme;
use crate::ui::board::{BoardWidget, piece_name};
use crate::ui::theme::{self, Palette, RADIUS};
use crate::ui::widgets::Icon;

const ROLES: [Role; 6] =
    [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
const COLUMNS: f32 = 7.0;

/// Where the pieces were drawn, so that they can be dragged out.
pub struct Tray(Vec<(Rect, Piece)>);

impl Tray {
    pub fn piece_at(&self, pos: Pos2) -> Option<Piece> {
        self.0.iter().find_map(|&(rect, piece)| rect.contains(pos).then_some(piece))
    }
}

/// The row of the side at the `top` of the board comes first.
pub fn show(
    ui: &mut Ui,
    board: &mut BoardWidget,
    tool: &mut Tool,
    top: Color,
    theme: BoardTheme,
) -> Tray {
    let side = (ui.available_width() / COLUMNS).floor();
    let (area, _) = ui.allocate_exact_size(vec2(side * COLUMNS, side * 2.0), Sense::hover());
    // Black pieces would vanish on a dark card.
    let [red, green, blue] = theme.light();
    let pieces = area.with_max_x(area.right() - side);
    ui.painter().rect_filled(pieces, RADIUS, Color32::from_rgb(red, green, blue));

    let mut tray = Vec::new();
    for (row, (color, last)) in [(top, Tool::Move), (!top, Tool::Erase)].into_iter().enumerate() {
        let tools = ROLES.map(|role| Tool::Put(Piece::new(color, role))).into_iter().chain([last]);
        for (column, choice) in tools.enumerate() {
            let corner = area.min + vec2(column as f32, row as f32) * side;
            let rect = Rect::from_min_size(corner, vec2(side, side));
            if button(ui, board, rect, choice, *tool == choice) {
                *tool = if *tool == choice { Tool::Move } else { choice };
            }
            if let Tool::Put(piece) = choice {
                tray.push((rect.intersect(ui.clip_rect()), piece));
            }
        }
    }
    Tray(tray)
}

fn button(ui: &Ui, board: &mut BoardWidget, rect: Rect, tool: Tool, chosen: bool) -> bool {
    let name = match tool {
        Tool::Move => "Move pieces".into(),
        Tool::Put(piece) => format!("Place a {}", piece_name(piece)),
        Tool::Erase => "Remove pieces".into(),
    };
    let response = ui.interact(rect, ui.scope_id().with(&name), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::selected(WidgetRole::RadioButton, true, chosen, &name));

    let (palette, painter) = (Palette::of(ui), ui.painter());
    let plate = if matches!(tool, Tool::Put(_)) { rect } else { rect.shrink(2.0) };
    if chosen || response.hovered() {
        painter.rect_filled(
            plate,
            RADIUS,
            palette.accent.gamma_multiply(if chosen { 0.35 } else { 0.15 }),
        );
    }
    if chosen || response.has_focus() {
        let width = if response.has_focus() { 3.0 } else { 1.5 };
        painter.rect_stroke(plate, RADIUS, (width, palette.accent), StrokeKind::Inside);
    }
    let icon = |icon: Icon| {
        let font = theme::regular((rect.width() * 0.45).round());
        painter.text(rect.center(), Align2::CENTER_CENTER, icon.unicode(), font, palette.text);
    };
    match tool {
        Tool::Move => icon(Icon::Hand),
        Tool::Put(piece) => board.paint_piece(ui, piece, rect.shrink(1.0)),
        Tool::Erase => icon(Icon::Eraser),
    }
    response.on_hover_text(name).clicked()
}
