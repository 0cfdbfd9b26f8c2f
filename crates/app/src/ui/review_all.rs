//! "Review all": the button, the progress of its run, and the offer to write the reviews down.

use egui::{Label, ProgressBar, Ui};

use super::Output;
use super::theme::{Palette, space};
use super::widgets::{caption, primary_button};
use crate::model::Action;
use crate::model::reviews::{Batch, Reviews, ReviewsAction, Stage};
use crate::words;

const ABOUT: &str =
    "Reviews these games in the background, the latest first. The file stays as it is.";

/// For a horizontal layout. A run shows wherever this does, whichever games it is for.
pub fn show(ui: &mut Ui, reviews: &Reviews, batch: impl FnOnce() -> Batch, out: &mut Output) {
    let batch = batch();
    let run = reviews.run().filter(|run| run.is_going() || run.batch == batch);
    let action = match run.map(|run| (&run.batch, run.stage)) {
        Some((batch, Stage::Counting)) => progress(ui, reviews, batch, None),
        Some((batch, Stage::Reviewing { done, total })) => {
            progress(ui, reviews, batch, Some((done, total)))
        }
        Some((batch, Stage::Finished { total: 1.. })) => finished(ui, batch),
        Some((_, Stage::Writing { .. })) => {
            ui.label(caption("Saving the reviews…"));
            None
        }
        _ => ui
            .button("Review all")
            .on_hover_text(ABOUT)
            .clicked()
            .then_some(ReviewsAction::Start(batch)),
    };
    action.into_iter().for_each(|action| out.act(Action::Reviews(action)));
}

fn progress(
    ui: &mut Ui,
    reviews: &Reviews,
    batch: &Batch,
    count: Option<(usize, usize)>,
) -> Option<ReviewsAction> {
    let (done, total) = count.unwrap_or_default();
    let text = match count {
        _ if reviews.is_paused() => "Reviewing waits for you".into(),
        None => "Counting the games".into(),
        Some(_) => format!("Reviewed {done} of {total}"),
    };
    let label = ui.add(Label::new(caption(text))).on_hover_text(names(batch));
    let under =
        label.rect.with_min_y(label.rect.bottom()).with_max_y(label.rect.bottom() + space::XS);
    let bar = ProgressBar::new(done as f32 / total.max(1) as f32).desired_height(space::XS);
    ui.place(under, bar.fill(Palette::of(ui).accent)).accessible_name("Progress of Review all");
    let stop = ui.button("Stop").on_hover_text("What is reviewed is kept, and is not done again.");
    stop.accessible_name("Stop reviewing").clicked().then_some(ReviewsAction::Stop)
}

fn finished(ui: &mut Ui, batch: &Batch) -> Option<ReviewsAction> {
    let menu = ui.menu_button("All reviewed", |ui| {
        ui.set_max_width(280.0);
        let offer = format!(
            "Each game now opens with its review.\n\n\
             For other programs to see them, the reviews can be saved in {}. Your notes stay; \
             evaluations that the games have are replaced.",
            names(batch)
        );
        // A menu would justify the text.
        ui.vertical(|ui| ui.add(Label::new(offer).wrap()));
        if primary_button(ui, "Save the reviews there").clicked() {
            return Some(ReviewsAction::Write);
        }
        ui.button("Look for new games").clicked().then(|| ReviewsAction::Start(batch.clone()))
    });
    menu.inner.flatten()
}

fn names(batch: &Batch) -> String {
    batch.files.iter().map(|path| words::collection(path)).collect::<Vec<_>>().join(", ")
}
