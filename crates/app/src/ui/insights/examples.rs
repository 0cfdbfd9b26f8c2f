//! The games behind a finding or a figure.

use egui::{Label, Rect, RichText, ScrollArea, Sense, Sides, Ui, vec2};
use tabiya_core::Color;
use tabiya_study::insights::{self, Example, Measure, Outcome, PlayedGame};

use super::bars::{clickable_row, write};
use super::{findings, games};
use crate::model::Action;
use crate::model::insights::{InsightsAction, Report};
use crate::ui::Output;
use crate::ui::theme::{CONTROL_HEIGHT, Palette, space};
use crate::ui::widgets::{Icon, caption, card, icon_button, strong};

const ROW_HEIGHT: f32 = 26.0;
/// Where the columns start, as shares of the width.
const COLUMNS: [f32; 6] = [0.0, 0.17, 0.27, 0.37, 0.65, 1.0];

pub struct Examples {
    measure: Measure,
    /// A finding may rest on fewer games than its figure.
    is_finding: bool,
    wants_focus: bool,
}

impl Examples {
    pub fn new(measure: Measure, is_finding: bool) -> Examples {
        Examples { measure, is_finding, wants_focus: true }
    }

    /// Returns whether it stays.
    pub fn show(&mut self, ui: &mut Ui, report: &Report, out: &mut Output) -> bool {
        let measure = self.measure;
        let mut findings = report.insights.findings.iter();
        let finding = findings.find(|it| self.is_finding && it.measure == measure);
        let opening =
            report.insights.openings.iter().find(|it| it.results.score.measure == measure);
        let examples = match finding.map(|it| &it.games).or(opening.map(|it| &it.games)) {
            Some(games) => games.clone(),
            None => insights::examples(measure, &report.games, &report.filter),
        };
        let mut stays = !ui.input(|input| input.key_pressed(egui::Key::Escape));
        card(ui).inner_margin(space::M).show(ui, |ui| {
            let heading = |ui: &mut Ui| {
                let back = icon_button(ui, Icon::ArrowLeft, "Back to the insights");
                if std::mem::take(&mut self.wants_focus) {
                    back.request_focus();
                }
                stays &= !back.clicked();
                ui.label(strong(format!("{}: {}", title(measure), games(examples.len()))));
            };
            let sides = Sides::new().height(CONTROL_HEIGHT).shrink_left().truncate();
            sides.show(ui, heading, |ui| findings::train_button(ui, measure, true, out));
            if let Some(finding) = finding {
                ui.add(Label::new(finding.to_string()).wrap());
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
            cells(ui, rect, ["Date", "Side", "Result", "Opponent", "Look at"].map(caption));
            let area = ScrollArea::vertical().id_salt(measure).auto_shrink(false);
            area.show_rows(ui, ROW_HEIGHT, examples.len(), |ui, shown| {
                for &example in &examples[shown] {
                    if row(ui, &report.games[example.game], example) {
                        out.act(Action::Insights(InsightsAction::Open(example)));
                    }
                }
            });
        });
        stays
    }
}

fn title(measure: Measure) -> String {
    match measure {
        Measure::Opening(color, name) => format!("{name} with {color}"),
        Measure::Mistakes => "With a mistake".to_owned(),
        Measure::Phase(phase) => format!("With a mistake in the {}", phase.keyword()),
        Measure::Clock(time) => format!("With a mistake at {}", time.to_string().to_lowercase()),
        Measure::Converted => "Winning positions not won".to_owned(),
        Measure::Saved => "Lost positions not saved".to_owned(),
        Measure::LostOnTime => "Lost on time".to_owned(),
        Measure::RanShort => "In time trouble".to_owned(),
        _ => measure.to_string(),
    }
}

/// Tells whether it was chosen.
fn row(ui: &mut Ui, game: &PlayedGame, example: Example) -> bool {
    let palette = Palette::of(ui);
    let (outcome, ink) = match game.outcome {
        Outcome::Win => ("Won", palette.good),
        Outcome::Draw => ("Drawn", palette.muted),
        Outcome::Loss => ("Lost", palette.danger),
    };
    let rating = game.opponent_rating.map(|rating| format!(" ({rating})")).unwrap_or_default();
    let texts = [
        RichText::new(game.when.map(|when| when.date().to_string()).unwrap_or_default()),
        RichText::new(game.color.to_string()),
        RichText::new(outcome).color(ink),
        RichText::new(format!("{}{rating}", game.opponent)),
        RichText::new(moment(game, example.ply)),
    ];
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let name = texts.each_ref().map(RichText::text).join(", ");
    let response = clickable_row(ui, rect, example.game, &name);
    cells(ui, rect, texts);
    response.clicked()
}

/// The mistake at `ply`, or else what there is to say of the game.
fn moment(game: &PlayedGame, ply: Option<usize>) -> String {
    let mut errors = game.analysis.iter().flat_map(|analysis| &analysis.errors);
    match (errors.find(|error| Some(error.ply) == ply), ply) {
        (Some(error), _) => {
            let dots = if game.color == Color::White { "." } else { "…" };
            let reason = error.reason.map(|reason| format!(": {reason}")).unwrap_or_default();
            format!("{}{dots} {}{reason}", error.move_number, error.san)
        }
        (None, Some(ply)) => format!("Move {}", ply.div_ceil(2)),
        (None, None) => game.opening.unwrap_or_default().to_owned(),
    }
}

fn cells(ui: &Ui, row: Rect, texts: [RichText; 5]) {
    let row = row.shrink2(vec2(space::XS, 0.0));
    for (text, ends) in texts.into_iter().zip(COLUMNS.windows(2)) {
        let [left, right] = [ends[0], ends[1]].map(|share| row.left() + share * row.width());
        write(ui, row.with_min_x(left).with_max_x(right - space::XS), egui::Align::Min, text);
    }
}
