//! The explorer: what a source knows of the position on the board.

mod games;
mod moves;

use egui::{ComboBox, Label, Sides, Ui, Vec2};
use tabiya_library::explorer::builtin::Players;

use crate::model::Action;
use crate::model::board::BoardAction;
use crate::model::document::Step;
use crate::model::files::{FileAction, Purpose};
use crate::model::library::explorer::{Explorer, ExplorerAction, Source, Supply};
use crate::model::library::{Library, LibraryAction, Progress};
use crate::model::moves::{move_at, numbered};
use crate::ui::command::{Command, Page};
use crate::ui::games_page::status;
use crate::ui::name_field::Names;
use crate::ui::search_form::{self, Field};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, space};
use crate::ui::widgets::{
    Icon, caption, flat, icon_button, link_row, segmented, sized_icon_button, strong,
};
use crate::ui::{Output, View};
use crate::words;

const FILTERS: [Field; 6] =
    [Field::Player, Field::Color, Field::Dates, Field::Ratings, Field::Result, Field::Speed];

#[derive(Default)]
pub struct ExplorerTab {
    shows_filters: bool,
    shows_all_moves: bool,
    games: games::Order,
}

fn act(out: &mut Output, action: ExplorerAction) {
    out.act(Action::Library(LibraryAction::Explorer(action)));
}

impl ExplorerTab {
    pub fn show(&mut self, ui: &mut Ui, view: View, library: &Library, out: &mut Output) {
        let (explorer, document) = (library.explorer(), view.document);
        if !explorer.looks_at(document) {
            act(out, ExplorerAction::Look((document.revision(), document.cursor())));
        }
        ui.spacing_mut().item_spacing = Vec2::splat(space::XS);
        ui.spacing_mut().button_padding.x = space::S;
        self.heading(ui, view, library, out);
        if let Source::Collection(path) = explorer.source() {
            self.filters(ui, Names { library, path }, out);
            match library.list(path).map(|list| (list, &list.progress)) {
                Some((_, Progress::Missing)) => return note(ui, "There are no games to explore."),
                Some((_, Progress::Failed(cause))) => return note(ui, cause),
                None | Some((_, Progress::Complete | Progress::Reading(0.0))) => {}
                Some((list, _)) => {
                    let read =
                        caption(words::games(list.index().map_or(0, |it| it.len())) + " read");
                    Sides::new().show(
                        ui,
                        |ui| ui.label(read),
                        |ui| status::progress(ui, list, out),
                    );
                }
            }
        }
        let answer = match explorer.answer() {
            None => return,
            Some(Err(cause)) => return note(ui, cause),
            Some(Ok(answer)) => answer,
        };
        // The last answer stays for the moment that the next one takes, so that nothing flickers.
        let is_current = answer.position == *document.position();
        let played = moves::show(ui, answer, document, &mut self.shows_all_moves);
        if let Some(mv) = played.filter(|_| is_current) {
            out.on_board(BoardAction::Move(mv));
        }
        first_unknown(ui, explorer, view, out);
        if let Supply::Games(index, search) = &answer.supply {
            games::lines(ui, answer, search, view, out);
            games::show(ui, answer, (index, search), &mut self.games, view, out);
        }
    }

    fn heading(&mut self, ui: &mut Ui, view: View, library: &Library, out: &mut Output) {
        let explorer = library.explorer();
        let has_filters = matches!(explorer.source(), Source::Collection(_));
        ui.horizontal(|ui| {
            let buttons = if has_filters { 3.0 } else { 2.0 };
            let width = ui.available_width() - buttons * (CONTROL_HEIGHT + space::XS);
            ui.allocate_ui([width, CONTROL_HEIGHT].into(), |ui| sources(ui, view, library, out));
            let (name, size) = ("Filter the explorer", Vec2::splat(CONTROL_HEIGHT));
            if has_filters
                && sized_icon_button(ui, Icon::Funnel, name, self.shows_filters, size).clicked()
            {
                self.shows_filters ^= true;
            }
            if icon_button(ui, Icon::BookPlus, "Add the line to a repertoire…").clicked() {
                out.run(Command::Show(Page::Train));
            }
            if icon_button(ui, Icon::UserSearch, "Prepare against…").clicked() {
                out.run(Command::Show(Page::Prepare));
            }
        });
    }

    fn filters(&self, ui: &mut Ui, names: Names, out: &mut Output) {
        let asked = names.library.explorer().search();
        let mut search = asked.clone();
        let set = FILTERS.iter().filter(|field| field.is_set(&mut search)).count();
        if self.shows_filters {
            search_form::grid(ui, &FILTERS, &mut search, names, out);
            search_form::advise(ui, &FILTERS, &mut search);
        } else if set > 0 {
            let others = set
                - usize::from(Field::Player.is_set(&mut search))
                - usize::from(Field::Color.is_set(&mut search));
            let text = match (search.player.trim(), others) {
                ("", _) => "Filtered".to_owned(),
                (player, 0) => player.to_owned(),
                (player, _) => format!("{player}, filtered"),
            };
            let title = |ui: &mut Ui| ui.label(strong(text));
            Sides::new().shrink_left().truncate().show(ui, title, |ui| {
                if sized_icon_button(ui, Icon::X, "Clear the filters", false, Vec2::splat(20.0))
                    .clicked()
                {
                    search = Default::default();
                } else if search.players_color().is_some() {
                    // A row that is filled from the right.
                    let colors = [
                        (Some(tabiya_core::Color::Black), "Black"),
                        (Some(tabiya_core::Color::White), "White"),
                    ];
                    segmented(ui, &mut search.color, &colors);
                }
            });
        }
        if search.players_color().is_some_and(|it| asked.players_color() == Some(!it)) {
            out.on_board(BoardAction::Flip);
        }
        if search != *asked {
            act(out, ExplorerAction::Filter(search.into()));
        }
    }
}

fn sources(ui: &mut Ui, View { settings, .. }: View, library: &Library, out: &mut Output) {
    let current = library.explorer().source();
    let built_in = Players::ALL
        .map(|it| it.ratings().map_or(Source::Masters, |it| Source::People(*it.start())));
    let collections = library.collections(settings).map(|path| Source::Collection(path.into()));
    let groups = [
        built_in.to_vec(),
        collections.collect(),
        settings.book.clone().map(Source::Book).into_iter().collect(),
    ];
    let combo = ComboBox::from_id_salt("source").width(ui.available_width()).truncate();
    let shown = combo.selected_text(words::source(current)).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (place, group) in groups.into_iter().enumerate() {
            if place > 0 {
                ui.separator();
            }
            for source in group {
                if ui.selectable_label(source == *current, words::source(&source)).clicked() {
                    act(out, ExplorerAction::Use(source));
                }
            }
        }
        if ui.add(flat(false, "A Polyglot book…")).clicked() {
            out.act(Action::File(FileAction::Pick(Purpose::Book)));
        }
    });
    shown.response.accessible_name("The explorer's source");
}

fn first_unknown(ui: &mut Ui, explorer: &Explorer, view: View, out: &mut Output) {
    let Some(node) = explorer.first_unknown(view.document) else { return };
    let Some((before, mv)) = move_at(view.document.game(), node) else { return };
    let text = format!("First unknown move: {}", numbered(before, mv));
    if link_row(ui, egui::RichText::new(text).color(Palette::of(ui).link)).clicked() {
        out.on_board(BoardAction::Look(Step::To(node)));
    }
}

fn note(ui: &mut Ui, text: &str) {
    ui.add(Label::new(caption(text)).wrap());
}
