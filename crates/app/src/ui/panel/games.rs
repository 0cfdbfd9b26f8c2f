//! The games of the board's file.

use std::sync::Arc;

use egui::{Frame, Rect, Response, Role, Sense, Sides, Ui, UiBuilder, WidgetInfo};
use tabiya_library::Origin;
use tabiya_library::index::Row;

use crate::model::Action;
use crate::model::boards::Placement;
use crate::model::files::{FileAction, Format, Subject};
use crate::model::library::{Library, LibraryAction, List};
use crate::ui::games_page::status;
use crate::ui::scroll::{BAR_WIDTH, Scroll};
use crate::ui::theme::{self, Palette, size, space};
use crate::ui::widgets::{caption, paint_line};
use crate::ui::{Memo, Output, View};
use crate::words;

pub const ROW: f32 = 40.0;

#[derive(Default)]
pub struct FileGames {
    scroll: Scroll,
    /// The place of the board's game, by that game and the listing's address.
    place: Memo<(Option<Origin>, Option<usize>), Option<usize>>,
    followed: Option<usize>,
}

impl FileGames {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        library: &Library,
        list: &List,
        is_pasted: bool,
        view: View,
        out: &mut Output,
    ) {
        Frame::new().inner_margin(space::XS).show(ui, |ui| heading(ui, list, is_pasted, out));
        let area = ui.available_rect_before_wrap();
        let origin = view.document.home().map(|link| link.origin.clone());
        let key = (origin, list.listing().map(|listing| Arc::as_ptr(listing).addr()));
        let current = *self.place.get(key, || library.place_of(view.board));
        if let Some(place) =
            current.filter(|_| std::mem::replace(&mut self.followed, current) != current)
        {
            self.scroll.reveal(place, f64::from(area.height() / ROW));
        }

        let ui = &mut ui.new_child(UiBuilder::new().max_rect(area));
        ui.shrink_clip_rect(area);
        for (place, y) in self.scroll.show(ui, area, ROW, list.len()) {
            let Some(game) = list.row(place) else { break };
            let width = area.left() + space::XS..=area.right() - BAR_WIDTH;
            let rect = Rect::from_x_y_ranges(width, y..=y + ROW);
            if row(ui, rect, &game, current == Some(place), Sense::CLICK).clicked() {
                let open = list.open(place, None, Placement::InsteadOf(view.board.id()));
                out.actions.extend(open.map(Action::Library));
            }
        }
    }
}

fn heading(ui: &mut Ui, list: &List, is_pasted: bool, out: &mut Output) {
    ui.spacing_mut().button_padding.x = space::S;
    ui.spacing_mut().item_spacing.x = space::XS;
    let buttons = |ui: &mut Ui| {
        if list.progress != crate::model::library::Progress::Complete {
            return status::progress(ui, list, out);
        }
        if ui.button("Search").on_hover_text("Filter and sort these games").clicked() {
            out.act(Action::Library(LibraryAction::Browse(list.path.clone())));
        }
        if is_pasted && ui.button("Save all…").clicked() {
            let games = Subject::Collection(list.path.clone());
            out.act(Action::File(FileAction::SaveAs(games, Format::Pgn)));
        }
    };
    let count = |ui: &mut Ui| ui.label(caption(status::count(list)));
    Sides::new().shrink_left().truncate().show(ui, count, buttons);
}

/// A game on two lines.
pub fn row(ui: &Ui, rect: Rect, game: &Row, is_current: bool, sense: Sense) -> Response {
    let (palette, number) = (Palette::of(ui), game.number() + 1);
    let (title, details) = (words::game(game), words::particulars(game));
    let response = ui.interact(rect, ui.scope_id().with(("game", number)), sense);
    response.widget_info(|| {
        let name = format!("Game {number}: {title}, {details}");
        WidgetInfo::selected(Role::Button, true, is_current, name)
    });
    if is_current || response.hovered() || response.has_focus() {
        let fill = if is_current { ui.visuals().selection.bg_fill } else { palette.hover };
        ui.painter().rect_filled(rect, 4, fill);
    }
    let (upper, lower) = rect.shrink2([0.0, 2.0].into()).split_top_bottom_at_fraction(0.52);
    paint_line(ui, upper, title, theme::regular(size::BODY - 1.0), palette.text);
    paint_line(ui, lower, details, theme::regular(size::SMALL), palette.muted);
    response
}
