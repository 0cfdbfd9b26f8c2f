//! The charts: what each shows, and how they share the page.

use egui::{ComboBox, Label, Ui};
use tabiya_core::Color;
use tabiya_study::insights::{AccuracyPoint, Example, Figure, Insights, Results};

use super::bars::{self, Row};
use super::trend::{self, Series, Style};
use super::{Choice, games, panel};
use crate::model::insights::Report;
use crate::ui::theme::Palette;
use crate::ui::widgets::{caption, segmented};

const NARROWEST_COLUMN: f32 = 420.0;
/// How many openings or reasons show until all are asked for.
const FIRST_ROWS: usize = 7;

#[derive(Default)]
pub struct Cards {
    /// The name of the chosen rating.
    rating: String,
    shows_black: bool,
    shows_all_openings: bool,
    shows_all_reasons: bool,
}

type Card = fn(&mut Cards, &mut Ui, &Report) -> Option<Choice>;

impl Cards {
    pub fn show(&mut self, ui: &mut Ui, report: &Report) -> Option<Choice> {
        let insights = &report.insights;
        let counts = |figures: &[Figure]| figures.iter().any(|figure| figure.own.games > 0);
        let cards: [(&str, bool, Card); 7] = [
            ("Rating", !insights.ratings.is_empty(), Cards::rating),
            ("Accuracy", !insights.accuracy_trend.is_empty(), |_, ui, it| accuracy(ui, it)),
            ("Score by opening", true, Cards::openings),
            ("Mistakes by reason", counts(&insights.reasons), Cards::reasons),
            ("How games end", counts(&endings(insights)), |_, ui, it| outcomes(ui, &it.insights)),
            ("Mistakes by phase", counts(&insights.phases), |_, ui, it| {
                rates(ui, &[&[it.insights.mistakes], &it.insights.phases[..]].concat())
            }),
            ("Mistakes by time on the clock", counts(&insights.clock), |_, ui, it| {
                rates(ui, &it.insights.clock)
            }),
        ];
        let columns = if ui.available_width() >= 2.0 * NARROWEST_COLUMN { 2 } else { 1 };
        let mut choice = None;
        ui.columns(columns, |uis| {
            for (title, _, card) in cards.into_iter().filter(|&(_, has_data, _)| has_data) {
                let Some(shortest) = uis.iter_mut().min_by_key(|ui| ui.cursor().top() as i32)
                else {
                    return;
                };
                let shown = shortest.vertical(|ui| panel(ui, title, |ui| card(self, ui, report)));
                choice = shown.inner.or(choice.take());
            }
        });
        choice
    }

    fn rating(&mut self, ui: &mut Ui, report: &Report) -> Option<Choice> {
        let all = &report.insights.ratings;
        let trend = all.iter().find(|it| it.to_string() == self.rating).or(all.first())?;
        let ((_, first), (_, last)) = (trend.points.first()?, trend.points.last()?);
        let summary = format!("From {first} to {last} in {}", games(trend.points.len()));
        ui.horizontal(|ui| {
            let combo = ComboBox::from_id_salt("rating").selected_text(trend.to_string());
            let shown = combo.show_ui(ui, |ui| {
                for name in all.iter().map(ToString::to_string) {
                    if ui.selectable_label(name == trend.to_string(), &name).clicked() {
                        self.rating = name;
                    }
                }
            });
            shown.response.accessible_name("Which rating");
            ui.add(Label::new(caption(&summary)).truncate());
        });
        let (dates, values): (Vec<_>, _) = trend
            .points
            .iter()
            .map(|&(when, rating)| (when.date(), Some(f32::from(rating))))
            .unzip();
        let line = Series { style: Style::Solid, color: Palette::of(ui).link, values };
        let name = format!("Chart of {trend}. {summary}");
        let (response, hovered) = trend::show(ui, &name, &dates, &[line]);
        let (when, rating) = trend.points[hovered?];
        response.on_hover_text_at_pointer(format!("{rating} on {}", when.date()));
        None
    }

    fn openings(&mut self, ui: &mut Ui, report: &Report) -> Option<Choice> {
        let insights = &report.insights;
        let [white, black] = Color::ALL.map(|color| {
            let score = insights.colors[color.index()].score.own.rate();
            format!("{color}: {}", score.map_or("no games".to_owned(), percent))
        });
        segmented(ui, &mut self.shows_black, &[(false, &white), (true, &black)]);
        let color = if self.shows_black { Color::Black } else { Color::White };
        let openings = insights.openings.iter().filter(|opening| opening.color == color);
        let rows = openings.filter_map(|opening| {
            let mut row = results(opening.name, &opening.results)?;
            if let Some((note, wrong)) = row.note.as_mut().zip(opening.goes_wrong.as_ref()) {
                let at = if wrong.san.is_some() { " at" } else { "" };
                *note += &format!(" · goes wrong{at} {wrong}");
            }
            Some(row)
        });
        let total = results(&format!("All games with {color}"), &insights.colors[color.index()])?;
        let rows: Vec<_> = [total].into_iter().chain(rows).collect();
        some_bars(ui, &rows, percent, &mut self.shows_all_openings, "openings")
    }

    fn reasons(&mut self, ui: &mut Ui, report: &Report) -> Option<Choice> {
        let figures = &report.insights.reasons;
        let counted = games(figures.first()?.own.games);
        ui.add(
            Label::new(caption(format!("What your mistakes allowed or missed, in {counted}")))
                .wrap(),
        );
        let row = |figure: &Figure| {
            let others = figure.others().map(|rate| rate * figure.own.out_of);
            let counts = format!("in {} moves", figure.own.out_of);
            Some(Row { own: figure.own.count, others, ..row(figure, counts)? })
        };
        let rows: Vec<_> = figures.iter().filter_map(row).collect();
        some_bars(ui, &rows, |count| format!("{count:.0}"), &mut self.shows_all_reasons, "reasons")
    }
}

fn accuracy(ui: &mut Ui, report: &Report) -> Option<Choice> {
    let (figure, all) = (&report.insights.accuracy, &report.insights.accuracy_trend);
    let others = figure.others().map(|rate| format!(", others at your rating {}", percent(rate)));
    let (own, others) = (percent(figure.own.rate()?), others.unwrap_or_default());
    let summary = format!("{own} in {}{others}", games(figure.own.games));
    let palette = Palette::of(ui);
    ui.horizontal(|ui| {
        ui.set_min_height(ui.spacing().interact_size.y);
        let key = "The line follows your last 20 games; the dashes are others";
        ui.add(Label::new(caption(format!("{summary}. {key}."))).wrap());
    });
    let series = |style, color, value: fn(&AccuracyPoint) -> Option<f32>| Series {
        style,
        color,
        values: all.iter().map(value).collect(),
    };
    let series = [
        series(Style::Dots, palette.link.gamma_multiply(0.45), |point| Some(point.accuracy)),
        series(Style::Dashed, palette.muted, |point| point.others),
        series(Style::Solid, palette.link, |point| Some(point.average)),
    ];
    let dates: Vec<_> = all.iter().map(|point| point.when.date()).collect();
    let name = format!("Chart of accuracy: {summary}");
    let (response, hovered) = trend::show(ui, &name, &dates, &series);
    let AccuracyPoint { game, when, accuracy, average, .. } = all[hovered?];
    let (opponent, date) = (&report.games[game].opponent, when.date());
    let text = format!(
        "{accuracy:.0}% against {opponent} on {date}\nAverage then: {average:.0}%\nClick to open the game"
    );
    let is_clicked = response.on_hover_text_at_pointer(text).clicked();
    is_clicked.then_some(Choice::Game(Example { game, ply: None }))
}

fn endings(insights: &Insights) -> [Figure; 4] {
    [insights.converted, insights.saved, insights.lost_on_time, insights.ran_short]
}

fn outcomes(ui: &mut Ui, insights: &Insights) -> Option<Choice> {
    let row = |it: &Figure| row(it, format!("{} of {}", it.own.count, games(it.own.games)));
    let rows: Vec<_> = endings(insights).iter().filter_map(row).collect();
    bars::show(ui, &rows, percent).map(Choice::Figure)
}

fn rates(ui: &mut Ui, figures: &[Figure]) -> Option<Choice> {
    ui.add(Label::new(caption("The share of moves that are mistakes or blunders")).wrap());
    let row = |it: &Figure| row(it, format!("{} of {} moves", it.own.count, it.own.out_of));
    let rows: Vec<_> = figures.iter().filter_map(row).collect();
    bars::show(ui, &rows, |rate| format!("{:.1}%", 100.0 * rate)).map(Choice::Figure)
}

/// The first few rows, and a button for the rest.
fn some_bars(
    ui: &mut Ui,
    rows: &[Row],
    number: fn(f32) -> String,
    shows_all: &mut bool,
    what: &str,
) -> Option<Choice> {
    let count = if *shows_all { rows.len() } else { rows.len().min(FIRST_ROWS) };
    let chosen = bars::show(ui, &rows[..count], number);
    let label = if *shows_all { "Fewer" } else { "All" };
    *shows_all ^= rows.len() > FIRST_ROWS && ui.button(format!("{label} {what}")).clicked();
    chosen.map(Choice::Figure)
}

fn results(label: &str, Results { wins, draws, losses, score }: &Results) -> Option<Row> {
    let row = row(score, format!("{wins} won, {draws} drawn, {losses} lost"))?;
    Some(Row { label: label.to_owned(), note: Some(games(score.own.games)), ..row })
}

fn row(figure: &Figure, counts: String) -> Option<Row> {
    let measure = figure.measure;
    let (own, others) = (figure.own.rate()?, figure.others());
    Some(Row { measure, label: measure.to_string(), note: None, own, others, counts })
}

fn percent(rate: f32) -> String {
    format!("{:.0}%", 100.0 * rate)
}
