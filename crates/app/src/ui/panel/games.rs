//! The games of the board's file.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Frame, Rect, Role, Sense, Sides, Ui, UiBuilder, WidgetInfo, pos2};
use tabiya_library::Origin;
use tabiya_library::list::Row;

use crate::model::Action;
use crate::model::boards::Placement;
use crate::model::files::{FileAction, Format, Subject};
use crate::model::library::{LibraryAction, List};
use crate::ui::game_list::scroll::{BAR_WIDTH, Scroll};
use crate::ui::game_list::{count, result_text};
use crate::ui::theme::{self, Palette, size, space};
use crate::ui::widgets::caption;
use crate::ui::{Memo, Output, View};

const ROW: f32 = 40.0;

#[derive(Default)]
pub struct FileGames {
    scroll: Scroll,
    /// The place of the board's game, by that game and the listing's length.
    place: Memo<(Option<Origin>, usize), Option<usize>>,
    followed: Option<usize>,
}

impl FileGames {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        list: &List,
        is_pasted: bool,
        view: View,
        out: &mut Output,
    ) {
        Frame::new().inner_margin(space::XS).show(ui, |ui| heading(ui, list, is_pasted, out));
        let (listing, area) = (&list.listing, ui.available_rect_before_wrap());
        let origin = view.document.home().map(|link| &link.origin);
        let current = *self.place.get((origin.cloned(), listing.len()), || list.place_of(origin?));
        if let Some(place) =
            current.filter(|_| std::mem::replace(&mut self.followed, current) != current)
        {
            self.scroll.reveal(place, f64::from(area.height() / ROW));
        }

        let ui = &mut ui.new_child(UiBuilder::new().max_rect(area));
        ui.shrink_clip_rect(area);
        let top = self.scroll.show(ui, area, ROW, listing.len());
        for place in top as usize.. {
            let y = area.top() + ((place as f64 - top) as f32 * ROW).round();
            let Some((number, game)) = listing.get(place).filter(|_| y < area.bottom()) else {
                break;
            };
            let rect = Rect::from_x_y_ranges(
                area.left() + space::XS..=area.right() - BAR_WIDTH,
                y..=y + ROW,
            );
            if row(ui, rect, number, game, current == Some(place)) {
                let placement = Placement::InsteadOf(view.board.id());
                out.act(Action::File(FileAction::Open(
                    list.path.clone(),
                    Some(game.locator),
                    placement,
                )));
            }
        }
    }
}

fn heading(ui: &mut Ui, list: &List, is_pasted: bool, out: &mut Output) {
    ui.spacing_mut().button_padding.x = space::S;
    ui.spacing_mut().item_spacing.x = space::XS;
    let buttons = |ui: &mut Ui| {
        if ui.button("Search").on_hover_text("Filter and sort these games").clicked() {
            out.act(Action::Library(LibraryAction::Browse(list.path.clone())));
        }
        if is_pasted && ui.button("Save all…").clicked() {
            out.act(Action::File(FileAction::SaveAs(
                Subject::Collection(list.path.clone()),
                Format::Pgn,
            )));
        }
    };
    Sides::new().shrink_left().truncate().show(
        ui,
        |ui| ui.label(caption(count(&list.listing))),
        buttons,
    );
}

/// Returns whether it was clicked.
fn row(ui: &Ui, rect: Rect, number: usize, game: &Row, is_current: bool) -> bool {
    let palette = Palette::of(ui);
    let (event, date) = (game.event.as_str(), game.date.to_string());
    let (title, event) = match game.players.each_ref().map(|name| name.as_str()) {
        ["", ""] if event.is_empty() => (format!("Game {number}"), ""),
        ["", ""] => (event.to_owned(), ""),
        [one, ""] | ["", one] => (one.to_owned(), event),
        [white, black] => (format!("{white} – {black}"), event),
    };
    let details = [result_text(game.result), &date, event].into_iter().filter(|it| !it.is_empty());
    let details = details.collect::<Vec<_>>().join("  ·  ");
    let response = ui.interact(rect, ui.scope_id().with(("game", number)), Sense::CLICK);
    response.widget_info(|| {
        WidgetInfo::selected(
            Role::Button,
            true,
            is_current,
            format!("Game {number}: {title}, {details}"),
        )
    });
    if is_current || response.hovered() {
        ui.painter().rect_filled(
            rect,
            4,
            if is_current { ui.visuals().selection.bg_fill } else { palette.hover },
        );
    }
    for (text, down, size, color) in
        [(title, 2.0, size::BODY - 1.0, palette.text), (details, 20.0, size::SMALL, palette.muted)]
    {
        let mut job = LayoutJob::simple_singleline(text, theme::regular(size), color);
        job.wrap = TextWrapping::truncate_at_width(rect.width() - 2.0 * space::XS);
        ui.painter().galley(
            pos2(rect.left() + space::XS, rect.top() + down),
            ui.painter().layout_job(job),
            color,
        );
    }
    response.clicked()
}
