//! The game under the cursor, on a small board that can be stepped through.

use egui::{Key, Label, Modifiers, ScrollArea, Sense, Ui, Vec2, vec2};
use tabiya_core::{Color, Move, Position};
use tabiya_library::index::Row;

use super::columns::Listed;
use super::tools;
use crate::model::boards::Placement;
use crate::model::library::{List, Search};
use crate::model::moves::numbered;
use crate::model::{Action, Model};
use crate::ui::board::{BoardView, BoardWidget};
use crate::ui::theme::{CONTROL_HEIGHT, space};
use crate::ui::widgets::{Icon, caption, icon_menu, primary, sized_icon_button, strong};
use crate::ui::{Memo, Output};
use crate::words;

/// What the buttons and the first line of text take below the board.
const BELOW_BOARD: f32 = 2.0 * CONTROL_HEIGHT + 3.0 * space::XS;

#[derive(Default)]
pub struct Preview {
    /// By the game's fingerprint, and the search that found it.
    replay: Memo<(u64, Search), Replay>,
}

struct Replay {
    positions: Vec<(Position, Option<Move>)>,
    ply: usize,
    /// The user chose the ply.
    is_stepped: bool,
}

impl Preview {
    /// Returns the half-move that the user has stepped to.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        board: &mut BoardWidget,
        list: &List,
        has_keys: bool,
        model: &Model,
        out: &mut Output,
    ) -> Option<usize> {
        let (row, search) = (list.row(list.cursor())?, &list.listing()?.query.search);
        let replay =
            self.replay.get((row.fingerprint(), search.clone()), || Replay::of(&row, search));
        let (game, settings) =
            (Listed::new(row, list.details(&row), model.settings()), model.settings());
        ui.spacing_mut().item_spacing = Vec2::splat(space::XS);

        let side = ui.available_width().min(ui.available_height() - BELOW_BOARD);
        let before = replay.ply.checked_sub(1).map(|ply| replay.positions[ply]);
        if side > 80.0 {
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), side), Sense::hover());
            let view = BoardView {
                bottom: game.side.or(search.players_color()).unwrap_or(Color::White),
                theme: settings.board_theme,
                coordinates: settings.coordinates && side > 240.0,
                animate: false,
                ..BoardView::of(&replay.positions[replay.ply].0, before.and_then(|it| it.1))
            };
            board.show_picture(ui, rect, &view);
        }
        replay.steps(ui, has_keys && !ui.ctx().text_edit_focused());
        let ply = replay.is_stepped.then_some(replay.ply);
        ui.horizontal(|ui| {
            let size = [ui.available_width() - CONTROL_HEIGHT - space::XS, CONTROL_HEIGHT];
            if ui.add_sized(size, primary(ui, strong("Open"))).clicked() {
                let open = list.open(list.cursor(), ply, Placement::NewTab);
                out.actions.extend(open.map(Action::Library));
            }
            icon_menu(ui, Icon::Ellipsis, "More for the selected games", |ui| {
                tools::selection_menu(ui, list, model, out);
            });
        });
        ScrollArea::vertical().min_scrolled_height(0.0).show(ui, |ui| describe(ui, &game, before));
        ply
    }
}

impl Replay {
    /// At what was sought, or else at the end. A set-up position may be a task to solve.
    fn of(row: &Row, search: &Search) -> Replay {
        let positions: Vec<_> = row.positions().collect();
        let is_task = positions[0].0 != Position::initial();
        let ply = search.filter().ply_in(row).unwrap_or(if is_task { 0 } else { usize::MAX });
        Replay { ply: ply.min(positions.len() - 1), positions, is_stepped: false }
    }

    fn steps(&mut self, ui: &mut Ui, has_keys: bool) {
        let steps = [
            (Icon::ChevronFirst, "Go to the start", isize::MIN, None),
            (Icon::ChevronLeft, "Move back", -1, Some(Key::ArrowLeft)),
            (Icon::ChevronRight, "Move forward", 1, Some(Key::ArrowRight)),
            (Icon::ChevronLast, "Go to the end", isize::MAX, None),
        ];
        let size = vec2((ui.available_width() - 3.0 * space::XS) / 4.0, CONTROL_HEIGHT);
        ui.horizontal(|ui| {
            for (icon, name, step, key) in steps {
                let presses = key.filter(|_| has_keys).map_or(0, |key| {
                    ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key))
                });
                for _ in 0..presses
                    + usize::from(sized_icon_button(ui, icon, name, false, size).clicked())
                {
                    self.ply = self.ply.saturating_add_signed(step).min(self.positions.len() - 1);
                    self.is_stepped = true;
                    ui.ctx().request_repaint();
                }
            }
        });
    }
}

fn describe(ui: &mut Ui, game: &Listed, before: Option<(Position, Option<Move>)>) {
    let row = &game.row;
    ui.add(Label::new(strong(words::game(row))).wrap());
    let opening = game.details.opening.map(|it| format!("{} {}", it.eco, it.name));
    let shown =
        before.and_then(|(position, mv)| Some(format!("After {}", numbered(&position, mv?))));
    for line in [Some(words::particulars(row)), opening, shown]
        .into_iter()
        .flatten()
        .filter(|it| !it.is_empty())
    {
        ui.add(Label::new(caption(line)).wrap());
    }
}
