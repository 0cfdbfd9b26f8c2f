//! Below the moves of a collection: a player's lines, and the games that reach the position.

use egui::{Button, Label, RichText, Sense, Ui, vec2};
use tabiya_core::{Color, Position};
use tabiya_library::explorer::Line;
use tabiya_library::index::Index;

use crate::model::Action;
use crate::model::board::BoardAction;
use crate::model::boards::Placement;
use crate::model::document::Step;
use crate::model::library::explorer::Answer;
use crate::model::library::{CollectionTask, LibraryAction, Picked, Search};
use crate::ui::panel::games::{ROW, row};
use crate::ui::theme::{size, space};
use crate::ui::widgets::{caption, link_row, segmented, strong};
use crate::ui::{Output, View, menu};
use crate::words;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Latest,
    Strongest,
}

/// Where the player usually goes from the initial position, and where it goes worst.
pub fn lines(ui: &mut Ui, answer: &Answer, search: &Search, view: View, out: &mut Output) {
    let Some((repertoire, color)) = answer.repertoire.as_ref().zip(search.players_color()) else {
        return;
    };
    let initial = Position::initial();
    if answer.position != initial || *view.document.game().start() != initial {
        return;
    }
    let overall =
        repertoire.total.score(color).map(|it| format!(" (all games score {:.0}%)", 100.0 * it));
    let worst = format!("Worst lines{}", overall.unwrap_or_default());
    for (title, lines) in [("Usual lines", &repertoire.usual), (&worst, &repertoire.worst)] {
        if !lines.is_empty() {
            ui.add_space(space::XS);
            ui.add(Label::new(strong(title)).truncate());
        }
        for line in lines {
            if show_line(ui, line, color) {
                out.on_board(BoardAction::Look(Step::Start));
                out.on_board(BoardAction::Line(line.moves.clone()));
            }
        }
    }
}

/// Returns whether it was clicked.
fn show_line(ui: &mut Ui, line: &Line, color: Color) -> bool {
    let score = line.tally.score(color).map(|it| format!("{:.0}% in ", 100.0 * it));
    let figures = score.unwrap_or_default() + &words::games(line.tally.games as usize);
    let mut text = egui::text::LayoutJob::default();
    let parts = [
        RichText::new(words::line(&line.moves) + "  ").size(size::BODY - 1.0),
        caption(figures.replace(' ', "\u{a0}")),
    ];
    for part in parts {
        part.append_to(&mut text, ui.style(), Default::default(), egui::Align::Center);
    }
    link_row(ui, text).clicked()
}

pub fn show(
    ui: &mut Ui,
    answer: &Answer,
    (index, search): (&std::sync::Arc<Index>, &Search),
    order: &mut Order,
    view: View,
    out: &mut Output,
) {
    let tree = &answer.tree;
    if tree.total.games == 0 {
        return;
    }
    ui.add_space(space::XS);
    segmented(ui, order, &[(Order::Latest, "Latest games"), (Order::Strongest, "Strongest")]);
    ui.spacing_mut().item_spacing.y = 0.0;
    for visit in if *order == Order::Latest { &tree.latest } else { &tree.strongest } {
        let Some((game, locator)) =
            index.row(visit.number).and_then(|it| Some((it, it.locator()?)))
        else {
            continue;
        };
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
        let response = row(ui, rect, &game, false, Sense::click());
        if response.clicked() {
            let open =
                LibraryAction::Open(index.path().into(), locator, visit.ply, Placement::NewTab);
            out.act(Action::Library(open));
        }
        response.context_menu(|ui| {
            menu::restyle(ui);
            if ui.button("Merge into this game").clicked() {
                let game = Picked { index: index.clone(), numbers: vec![visit.number as u32] };
                let merge = CollectionTask::Merge(game, Some(view.board.id()));
                out.act(Action::Library(LibraryAction::Task(merge)));
            }
        });
    }
    ui.add_space(space::XS);
    if ui.add(Button::new(format!("List {}", words::games(tree.total.games as usize)))).clicked() {
        let position = Some(answer.position)
            .filter(|it| *it != Position::initial() || index.len() != tree.total.games as usize);
        out.act(Action::Library(LibraryAction::Find(
            index.path().into(),
            Search { position, ..search.clone() }.into(),
        )));
    }
}
