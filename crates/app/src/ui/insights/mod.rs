//! The Insights section: findings on top, charts below, and the games behind each.

mod bars;
mod cards;
mod examples;
mod findings;
mod toolbar;
mod trend;

use egui::{Label, RichText, ScrollArea, Ui};
use tabiya_study::insights::{Example, Filter, Measure};

use self::cards::Cards;
use self::examples::Examples;
use self::toolbar::Toolbar;
use super::Output;
use super::command::{Command, Page};
use super::theme::{Palette, space};
use super::widgets::{card, choice_button, strong};
use crate::model::files::{FileAction, Purpose};
use crate::model::insights::{InsightsAction, Report};
use crate::model::{Action, Model};
use crate::words;

/// Beyond this, lines get too long to read.
const WIDEST: f32 = 1500.0;

#[derive(Default)]
pub struct InsightsPage {
    toolbar: Toolbar,
    cards: Cards,
    /// The list that covers the page.
    examples: Option<Examples>,
}

/// What the user chose to look at.
enum Choice {
    Finding(Measure),
    Figure(Measure),
    Game(Example),
}

impl InsightsPage {
    pub fn show(&mut self, ui: &mut Ui, model: &Model, out: &mut Output) {
        let room = ui.available_rect_before_wrap();
        let room = room.shrink2(egui::vec2((room.width() - WIDEST).max(0.0) / 2.0, 0.0));
        let ui = &mut super::widgets::within(ui, room, *ui.layout());
        let report = model.insights().report();
        if let Some((examples, report)) = self.examples.as_mut().zip(report) {
            if !examples.show(ui, report, out) {
                self.examples = None;
            }
            return;
        }
        self.toolbar.show(ui, model, out);
        let Some(report) = report else { return };
        ui.spacing_mut().scroll.floating_allocated_width = space::S;
        let area = ScrollArea::vertical().id_salt("insights").auto_shrink(false);
        match area.show(ui, |ui| self.contents(ui, report, model, out)).inner {
            Some(Choice::Game(example)) => out.act(Action::Insights(InsightsAction::Open(example))),
            Some(Choice::Finding(measure)) => self.examples = Some(Examples::new(measure, true)),
            Some(Choice::Figure(measure)) => self.examples = Some(Examples::new(measure, false)),
            None => {}
        }
    }

    fn contents(
        &mut self,
        ui: &mut Ui,
        report: &Report,
        model: &Model,
        out: &mut Output,
    ) -> Option<Choice> {
        for problem in &report.problems {
            let text = RichText::new(words::sentence(problem)).color(Palette::of(ui).warning);
            ui.add(Label::new(text).wrap());
        }
        if report.games.is_empty() {
            panel(ui, "See what your games say", |ui| welcome(ui, report, out));
        } else if report.insights.games == 0 {
            panel(ui, "None of your games fits these filters", |ui| {
                if ui.button("Show all games").clicked() {
                    self.toolbar = Toolbar::default();
                    out.act(Action::Insights(InsightsAction::Filter(Filter::default())));
                }
            });
        } else {
            let finding = findings::show(ui, report, model, out);
            return self.cards.show(ui, report).or(finding);
        }
        None
    }
}

/// A titled card of the full width.
fn panel<T>(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let framed = card(ui).inner_margin(space::M).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let heading = ui.add(Label::new(strong(title).size(16.0)).wrap());
        ui.ctx().accesskit_node_builder(heading.id, |node| {
            node.set_role(egui::Role::Heading);
            node.set_label(title);
        });
        ui.push_id(title, contents).inner
    });
    framed.inner
}

fn welcome(ui: &mut Ui, report: &Report, out: &mut Output) {
    let text = "Insights compare your results, openings, clock and mistakes with those of people at \
        your level, and name what costs you most. They need finished games of yours.";
    ui.add(Label::new(text).wrap());
    regulars(ui, report, out);
    ui.horizontal_wrapped(|ui| {
        let import = "Import from Lichess or chess.com…";
        if choice_button(ui, import, report.regulars.is_empty()).clicked() {
            out.run(Command::Show(Page::Import));
        }
        if ui.button("Open a file of games…").clicked() {
            out.act(Action::File(FileAction::Pick(Purpose::Collection)));
        }
    });
    let next = "Games that you play here count too. Once there are some, “Review all” finds the \
        mistakes in them. If your games are under another name, add it under “Names”.";
    ui.add(Label::new(RichText::new(next).weak()).wrap());
}

/// Offers the names that may be the user's.
fn regulars(ui: &mut Ui, report: &Report, out: &mut Output) {
    for player in &report.regulars {
        let offer = format!("I am {} ({} games)", player.name, player.games);
        if choice_button(ui, &offer, report.games.is_empty()).clicked() {
            out.act(Action::Insights(InsightsAction::AddName(player.name.clone())));
        }
    }
}

fn games(count: usize) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}
