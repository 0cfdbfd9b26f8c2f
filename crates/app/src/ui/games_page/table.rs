//! The table, of which only the rows in view are laid out.

use std::sync::Arc;

use egui::{
    Color32, Event, Key, Modifiers, Rangef, Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo,
    vec2,
};
use tabiya_core::Color;
use tabiya_library::search::{self, Sort};

use super::columns::{self, Column, Listed};
use super::tools;
use crate::model::boards::Placement;
use crate::model::library::{
    Change, CollectionTask, LibraryAction, List, Listing, MOST_ON_CLIPBOARD, Picked, Select, Shift,
};
use crate::model::{Action, Model};
use crate::ui::scroll::{BAR_WIDTH, Scroll};
use crate::ui::theme::{self, Palette, RADIUS, size, space};
use crate::ui::widgets::{Icon, paint_line};
use crate::ui::{Output, stage};
use crate::words;

const ROW_HEIGHT: f32 = 26.0;

type Cells = [(Column, Rangef)];

#[derive(Default)]
pub struct Table {
    scroll: Scroll,
    /// What was last scrolled for. While that holds, the scrolling is the user's.
    followed: Option<(usize, Arc<Listing>)>,
    /// The fingerprints of the games whose details were last asked for.
    undescribed: Vec<u64>,
    was_typing: bool,
}

impl Table {
    /// A game opens after `ply` half-moves, if the user has stepped through the preview.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        list: &List,
        ply: Option<usize>,
        has_keys: bool,
        model: &Model,
        out: &mut Output,
    ) {
        let area = ui.available_rect_before_wrap();
        let (head, body) = area.split_top_bottom_at_y(area.top() + ROW_HEIGHT);
        let width = Rangef::new(area.left(), area.right() - BAR_WIDTH);
        let cells = columns::lay_out(list.path == model.my_games().path(), width, list.total());
        header(ui, head, &cells, list, out);

        let Some(listing) = list.listing() else { return };
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(body));
        ui.shrink_clip_rect(body);
        if list.len() == 0 && list.total() > 0 {
            ui.centered_and_justified(|ui| ui.weak("No game fits"));
        }
        let visible = f64::from(body.height() / ROW_HEIGHT);
        // Enter in a filter only ends the typing, unless the arrows have chosen a game.
        let is_typing = ui.ctx().text_edit_focused();
        let ends_typing = std::mem::replace(&mut self.was_typing, is_typing) && !is_typing;
        if has_keys && !(ends_typing && list.cursor() == 0) {
            follow_keys(ui, list, ply, visible, out);
        }
        let before = self.followed.replace((list.cursor(), Arc::clone(listing)));
        if before.is_none_or(|(cursor, old)| {
            cursor != list.cursor() || !old.query.asks_the_same(&listing.query)
        }) {
            self.scroll.reveal(list.cursor(), visible);
        }

        let mut undescribed = Vec::new();
        for (place, y) in self.scroll.show(ui, body, ROW_HEIGHT, list.len()) {
            let Some(row) = list.row(place) else { break };
            undescribed.extend(list.details(&row).is_none().then_some(row));
            let game = Listed::new(row, list.details(&row), model.settings());
            let rect = Rect::from_x_y_ranges(width, y..=y + ROW_HEIGHT);
            let response = show_row(ui, rect, &cells, &game, place, list.is_selected(&row));
            let held = ui.input(|input| input.modifiers);
            let action = match () {
                _ if response.double_clicked() && held.is_none() && place == list.cursor() => {
                    list.open(place, ply, Placement::NewTab)
                }
                _ if response.clicked() => Some(LibraryAction::Select(match () {
                    _ if held.shift => Select::Through(place),
                    _ if held.command => Select::Toggle(place),
                    _ => Select::Only(place),
                })),
                _ => (response.secondary_clicked() && !list.is_selected(&row))
                    .then_some(LibraryAction::Select(Select::Only(place))),
            };
            out.actions.extend(action.map(Action::Library));
            response.context_menu(|ui| tools::selection_menu(ui, list, model, out));
        }
        let fingerprints: Vec<_> = undescribed.iter().map(|row| row.fingerprint()).collect();
        if std::mem::replace(&mut self.undescribed, fingerprints) != self.undescribed
            && !undescribed.is_empty()
        {
            let numbers = undescribed.iter().map(|row| row.number() as u32).collect();
            let games = Picked { index: Arc::clone(&listing.query.index), numbers };
            out.act(Action::Library(LibraryAction::Describe(games)));
        }
    }
}

/// The arrows move the cursor also while the user types a filter.
fn follow_keys(ui: &Ui, list: &List, ply: Option<usize>, visible: f64, out: &mut Output) {
    let Some(last) = list.len().checked_sub(1) else { return };
    let (is_typing, page) = (ui.ctx().text_edit_focused(), (visible as isize - 1).max(1));
    let presses = |held, key| ui.input_mut(|input| input.count_and_consume_key(held, key));
    let mut act = |action| out.act(Action::Library(action));
    let steps =
        [(Key::ArrowUp, -1), (Key::ArrowDown, 1), (Key::PageUp, -page), (Key::PageDown, page)];
    let ends = [(Key::Home, isize::MIN), (Key::End, isize::MAX)].into_iter().filter(|_| !is_typing);
    let shift = [(Key::ArrowUp, Shift::Up), (Key::ArrowDown, Shift::Down)]
        .into_iter()
        .find(|&(key, _)| !is_typing && presses(Modifiers::ALT, key) > 0);
    let mut cursor = list.cursor();
    for (key, step) in steps.into_iter().chain(ends) {
        for held in [Modifiers::SHIFT, Modifiers::NONE] {
            for _ in 0..presses(held, key) {
                cursor = cursor.saturating_add_signed(step).min(last);
                act(LibraryAction::Select(if held.shift {
                    Select::Through(cursor)
                } else {
                    Select::Only(cursor)
                }));
                // The arrows move the cursor here, and not the focus.
                ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            }
        }
    }
    // A row of an earlier answer is not what Enter was pressed for.
    let is_free = ui.memory(|memory| memory.focused().is_none()) && list.is_answered();
    if is_free && presses(Modifiers::NONE, Key::Enter) > 0 {
        let ply = ply.filter(|_| cursor == list.cursor());
        list.open(cursor, ply, Placement::NewTab).into_iter().for_each(&mut act);
    }
    if is_typing || cursor != list.cursor() {
        return;
    }
    if presses(Modifiers::COMMAND, Key::A) > 0 {
        act(LibraryAction::Select(Select::All));
    } else if ui.input(|input| input.events.contains(&Event::Copy)) {
        let games = list.selected().filter(|it| it.numbers.len() <= MOST_ON_CLIPBOARD);
        games.map(CollectionTask::ToClipboard).map(LibraryAction::Task).into_iter().for_each(act);
    } else if ui.input(|input| input.events.iter().any(is_delete)) {
        tools::change(list, Some(Change::Delete), out);
    } else if let Some((_, shift)) = shift {
        tools::change(list, shift.change(list), out);
    }
}

/// A key that is held down must not eat its way through the file.
fn is_delete(event: &Event) -> bool {
    matches!(event, Event::Key { key: Key::Delete, pressed: true, repeat: false, .. })
}

fn show_row(
    ui: &Ui,
    rect: Rect,
    cells: &Cells,
    game: &Listed,
    place: usize,
    is_selected: bool,
) -> Response {
    let palette = Palette::of(ui);
    let response = ui.interact(rect, ui.scope_id().with(("game", game.row.number())), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, game.summary()));
    let fill = match place % 2 {
        _ if is_selected => ui.visuals().selection.bg_fill,
        _ if response.hovered() => palette.hover,
        0 => Color32::TRANSPARENT,
        _ => palette.raised.gamma_multiply(0.6),
    };
    ui.painter().rect_filled(rect, RADIUS - 2, fill);

    let mut is_cut = false;
    let players_end = cells.iter().find(|it| it.0 == Column::Result).map(|it| it.1.min);
    for &(column, cell) in cells {
        let (mut cell, mut text) = (Rect::from_x_y_ranges(cell, rect.y_range()), game.text(column));
        let (font, color) = match (column, game.side.zip(game.row.result().winner())) {
            (Column::Outcome, Some((side, winner))) => {
                (size::BODY, if side == winner { palette.good } else { palette.danger })
            }
            (Column::Player(_) | Column::Opponent | Column::Result | Column::Outcome, _) => {
                (size::BODY, palette.text)
            }
            _ => (size::SMALL, palette.muted),
        };
        match (column, game.side) {
            (Column::Player(Color::White), _) if game.has_no_players() => {
                cell.max.x = players_end.unwrap_or(cell.max.x);
                text = words::game(&game.row);
            }
            (Column::Player(_) | Column::Rating(_), _) if game.has_no_players() => continue,
            (Column::Opponent, Some(side)) => {
                let centre = cell.left_center() + vec2(space::S, 0.0);
                ui.painter().circle(centre, 4.0, stage::side_color(!side), (1.0, palette.muted));
                cell.min.x += space::M + 2.0;
            }
            _ => {}
        }
        is_cut |= paint_line(ui, cell, text, theme::regular(font), color);
    }
    if is_cut && response.hovered() {
        response.on_hover_text_at_pointer(game.summary())
    } else {
        response
    }
}

fn header(ui: &Ui, rect: Rect, cells: &Cells, list: &List, out: &mut Output) {
    let (palette, sort) = (Palette::of(ui), list.sort);
    for &(column, cell) in cells {
        let cell = Rect::from_x_y_ranges(cell, rect.y_range());
        let (mut title, mut color) = (column.title().to_owned(), palette.muted);
        if let Some(order) = column.order() {
            let response = ui.interact(cell, ui.scope_id().with(column), Sense::click());
            let name = match column {
                Column::Number => "Sort as in the file".to_owned(),
                Column::Rating(color) => format!("Sort by {color}'s rating"),
                _ => format!("Sort by {title}"),
            };
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
            if response.clicked() {
                // The strongest and the latest are what one looks for first.
                let from_top = matches!(order, search::Column::Rating(_) | search::Column::Date);
                let descending = if sort.column == order { !sort.descending } else { from_top };
                let sort = Sort { column: order, descending };
                out.act(Action::Library(LibraryAction::Ask(list.search.clone().into(), sort)));
            }
            if response.hovered() || response.has_focus() {
                ui.painter().rect_filled(cell, RADIUS - 2, palette.hover);
            }
            if sort.column == order {
                let arrow = if sort.descending { Icon::ChevronDown } else { Icon::ChevronUp };
                title.push(arrow.unicode());
                color = palette.link;
            }
            response.on_hover_text(name);
        }
        paint_line(
            ui,
            cell.with_max_x(cell.right() + space::L),
            title,
            theme::bold(size::SMALL),
            color,
        );
    }
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, palette.border));
}
