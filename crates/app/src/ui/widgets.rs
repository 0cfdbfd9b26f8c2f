//! Small controls that every panel shares.

use egui::{
    Button, Color32, Frame, Margin, Response, RichText, Role, TextEdit, Ui, Vec2, WidgetInfo, vec2,
};
pub use lucide_icons::Icon;

use super::theme::{self, CONTROL_HEIGHT, Palette, RADIUS, size, space};

/// A rounded surface that sets a panel off from the background.
pub fn card(ui: &Ui) -> Frame {
    Frame::new().fill(Palette::of(ui).surface).corner_radius(RADIUS).inner_margin(space::S)
}

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).size(size::TITLE)
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(size::BODY))
}

/// Small, quiet text.
pub fn caption(text: impl Into<String>) -> RichText {
    RichText::new(text).size(size::SMALL).weak()
}

/// A button without a frame, unless it is switched `on`. Screen readers would call every
/// `Button::selectable` a switch.
pub fn flat<'a>(on: bool, face: impl egui::IntoAtoms<'a>) -> Button<'a> {
    if on { Button::selectable(true, face) } else { Button::new(face).frame_when_inactive(false) }
}

/// A button that shows only an icon; `name` is its tooltip and its name for screen readers.
pub fn icon_button(ui: &mut Ui, symbol: Icon, name: &str) -> Response {
    sized_icon_button(ui, symbol, name, false, Vec2::splat(CONTROL_HEIGHT))
}

/// An [`icon_button`] of a given size, which can show that it is switched on.
pub fn sized_icon_button(ui: &mut Ui, symbol: Icon, name: &str, on: bool, size: Vec2) -> Response {
    let padding = std::mem::take(&mut ui.spacing_mut().button_padding);
    let response = ui.add_sized(size, flat(on, icon(symbol)));
    ui.spacing_mut().button_padding = padding;
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    response.on_hover_text(name)
}

/// An [`icon_button`] that opens a menu.
pub fn icon_menu(ui: &mut Ui, symbol: Icon, name: &str, items: impl FnOnce(&mut Ui)) {
    egui::Popup::menu(&icon_button(ui, symbol, name)).show(items);
}

/// Text across the whole width, which can be clicked.
pub fn link_row(ui: &mut Ui, text: impl Into<egui::WidgetText>) -> Response {
    let row = |ui: &mut Ui| {
        ui.spacing_mut().button_padding = vec2(space::XS, 2.0);
        ui.spacing_mut().interact_size.y = 20.0;
        ui.add(flat(false, text.into()).wrap())
    };
    ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), row).inner
}

/// Paints one line of text in a cell, and returns whether it had to be cut short.
pub fn paint_line(
    ui: &Ui,
    cell: egui::Rect,
    text: String,
    font: egui::FontId,
    color: Color32,
) -> bool {
    let mut job = egui::text::LayoutJob::simple_singleline(text, font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(cell.width() - space::S);
    let galley = ui.painter().layout_job(job);
    let (is_cut, height) = (galley.elided, galley.size().y);
    ui.painter().galley(cell.left_center() + vec2(space::XS, -height / 2.0), galley, color);
    is_cut
}

/// An icon over a short `label`. `name` says it in full, as a tooltip and for screen readers.
pub fn labelled_button(
    ui: &mut Ui,
    symbol: Icon,
    label: &str,
    name: &str,
    on: bool,
    size: Vec2,
) -> Response {
    let response = ui.add_sized(size, flat(on, ""));
    let (ink, centre) =
        (ui.style().interact_selectable(&response, on).text_color(), response.rect.center());
    let write = |down: f32, text: String, size: f32| {
        ui.painter().text(
            centre + vec2(0.0, down),
            egui::Align2::CENTER_CENTER,
            text,
            theme::regular(size),
            ink,
        );
    };
    write(-8.0, symbol.unicode().into(), size::TITLE);
    write(11.0, label.into(), size::SMALL);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    if name == label { response } else { response.on_hover_text(name) }
}

/// The one button of a panel that carries the accent colour.
pub fn primary(ui: &Ui, text: impl Into<RichText>) -> Button<'static> {
    Button::new(text.into().color(Color32::WHITE)).fill(Palette::of(ui).accent)
}

pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    ui.add(primary(ui, strong(text)))
}

/// One of several buttons, of which the `expected` one stands out.
pub fn choice_button(ui: &mut Ui, text: &str, expected: bool) -> Response {
    if expected { primary_button(ui, text) } else { ui.button(text) }
}

/// A one-line text field in the window's style. Give it an `accessible_name` once added.
pub fn field(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).margin(Margin::symmetric(space::S as i8, space::XS as i8))
}

/// The id for a field. If `wanted`, the field has the keyboard from this very frame on.
pub fn focus_once(ui: &Ui, name: &str, wanted: &mut bool) -> egui::Id {
    let id = egui::Id::unique(("field", name));
    if !ui.is_sizing_pass() && std::mem::take(wanted) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    id
}

/// A `Ui` over `rect` that takes no room from `ui`.
pub fn within(ui: &mut Ui, rect: egui::Rect, layout: egui::Layout) -> Ui {
    ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(layout))
}

/// A row of joined buttons of which one is chosen. Returns whether the choice changed.
pub fn segmented<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, choices: &[(T, &str)]) -> bool {
    let before = *value;
    let frame = Frame::new().fill(Palette::of(ui).raised).corner_radius(RADIUS - 1);
    frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        ui.horizontal(|ui| {
            for &(choice, name) in choices {
                ui.selectable_value(value, choice, name);
            }
        });
    });
    *value != before
}
