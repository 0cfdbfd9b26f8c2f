//! The few things that cost most, each with its games and its drill.

use egui::{Align, Label, Layout, RichText, Ui, vec2};
use tabiya_study::insights::{Finding, Measure, Phase};
use tabiya_study::puzzle::Theme;
use tabiya_study::session::Plan;

use super::{Choice, games, panel, regulars};
use crate::model::insights::Report;
use crate::model::reviews::Batch;
use crate::model::training::{TrainPage, TrainingAction};
use crate::model::{Action, Model};
use crate::ui::theme::{self, CONTROL_HEIGHT, Palette, size};
use crate::ui::widgets::{caption, choice_button};
use crate::ui::{Output, review_all};

const BUTTONS_WIDTH: f32 = 180.0;

pub fn show(ui: &mut Ui, report: &Report, model: &Model, out: &mut Output) -> Option<Choice> {
    let insights = &report.insights;
    panel(ui, &format!("What costs you most, in {}", games(insights.games)), |ui| {
        let mut choice = None;
        for (index, finding) in insights.findings.iter().enumerate() {
            if ui.horizontal_top(|ui| row(ui, index, finding, out)).inner {
                choice = Some(Choice::Finding(finding.measure));
            }
        }
        for caveat in &insights.caveats {
            let text = RichText::new(caveat.to_string());
            ui.add(
                Label::new(if insights.findings.is_empty() { text } else { text.weak() }).wrap(),
            );
        }
        if insights.findings.is_empty() {
            regulars(ui, report, out);
        }
        if let Some(question) = model.insights().question() {
            ui.separator();
            ui.horizontal_wrapped(|ui| {
                let files = question.files.iter().map(|(path, _)| path.clone());
                let batch = || Batch { files: files.collect(), players: question.names.clone() };
                review_all::show(ui, model.reviews(), batch, out);
                let reviewed = insights.accuracy.own.games;
                if reviewed < insights.games {
                    let text = format!("Mistakes are known for {reviewed} of these games.");
                    ui.label(caption(text));
                }
            });
        }
        choice
    })
}

/// Tells whether its games are asked for.
fn row(ui: &mut Ui, index: usize, finding: &Finding, out: &mut Output) -> bool {
    let place = RichText::new((index + 1).to_string()).font(theme::bold(size::TITLE));
    ui.label(place.color(Palette::of(ui).link));
    ui.vertical(|ui| {
        ui.set_width(ui.available_width() - BUTTONS_WIDTH);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add(Label::new(finding.to_string()).wrap());
        let decimals = usize::from(finding.points < 10.0);
        ui.label(caption(format!("About {:.decimals$} points lost", finding.points)));
    });
    let size = vec2(ui.available_width(), CONTROL_HEIGHT);
    let buttons = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        let list = ui.button("See games");
        let is_asked = list.accessible_name(format!("See games: {}", finding.measure)).clicked();
        train_button(ui, finding.measure, index == 0, out);
        is_asked
    });
    buttons.inner
}

/// Shows nothing for what cannot be trained.
pub fn train_button(ui: &mut Ui, measure: Measure, stands_out: bool, out: &mut Output) {
    let drill = |theme| TrainingAction::Start(Plan::Drill { reason: None, theme });
    let (action, what) = match measure {
        Measure::Reason(reason) => {
            (TrainingAction::Start(Plan::drill(reason)), "Your own such mistakes, then puzzles")
        }
        Measure::Phase(Phase::Endgame) => (drill(Some(Theme::Endgame)), "Endgame puzzles"),
        Measure::Opening(..) | Measure::Phase(Phase::Opening) => {
            (TrainingAction::Show(TrainPage::Repertoires), "Your repertoires")
        }
        Measure::LostOnTime | Measure::RanShort => {
            (TrainingAction::Start(Plan::Streak), "A run of puzzles, to see tactics sooner")
        }
        Measure::Score(_) | Measure::Accuracy => return,
        _ => (drill(None), "Your own mistakes, then puzzles"),
    };
    let button = choice_button(ui, "Train", stands_out).on_hover_text(what);
    if button.accessible_name(format!("Train: {measure}")).clicked() {
        out.act(Action::Training(action));
    }
}
