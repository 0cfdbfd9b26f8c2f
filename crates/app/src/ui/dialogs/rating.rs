//! The user's estimated rating and its history.

use egui::{Align2, Context, Label, RichText, Role, Sense, Shape, Ui, WidgetInfo, vec2};

use super::dialog;
use crate::model::record::{Record, rating_text};
use crate::ui::theme::{self, Palette, RADIUS, size, space};
use crate::ui::widgets::caption;

const GAMES_CHARTED: usize = 100;

pub fn show(ctx: &Context, record: &Record) -> bool {
    dialog(ctx, "My rating", 420.0, |ui| {
        if let Some(rating) = record.rating() {
            let count = |score: f64| record.games.iter().filter(|game| game.score == score).count();
            ui.horizontal(|ui| {
                ui.label(RichText::new(rating_text(&rating)).font(theme::bold(32.0)));
                ui.label(caption(format!("±{:.0}", 2.0 * rating.deviation)));
            });
            ui.label(format!("Won {}, drawn {}, lost {}", count(1.0), count(0.5), count(0.0)));
            let history: Vec<f32> = record.history().map(|rating| rating.rating as f32).collect();
            chart(ui, &history[history.len().saturating_sub(GAMES_CHARTED)..]);
            ui.label(format!("Suggested next opponent: {}", rating.suggested_level()));
        } else {
            ui.label("No rated games yet.");
        }
        let rule = "An estimate on the scale of Lichess blitz. A game counts when you finish it against a rated \
            level from the standard position, with no takeback, hint, coach or engine.";
        ui.add(Label::new(caption(rule)).wrap());
    })
}

fn chart(ui: &mut Ui, ratings: &[f32]) {
    let palette = Palette::of(ui);
    let (frame, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 130.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Chart of the rating"));
    ui.painter().rect_filled(frame, RADIUS, palette.raised);
    let plot = frame.shrink(space::L).with_min_x(frame.left() + 48.0);

    let low = (ratings.iter().copied().fold(f32::MAX, f32::min) / 100.0).floor() * 100.0;
    let high = (ratings.iter().copied().fold(low, f32::max) / 100.0).floor() * 100.0 + 100.0;
    for (rating, corner) in [(high, plot.left_top()), (low, plot.left_bottom())] {
        ui.painter().hline(plot.x_range(), corner.y, (1.0, palette.border));
        let at = corner - vec2(space::S, 0.0);
        ui.painter().text(
            at,
            Align2::RIGHT_CENTER,
            rating,
            theme::regular(size::SMALL),
            palette.muted,
        );
    }
    let place = |(index, rating): (usize, &f32)| {
        plot.lerp_inside(vec2(
            index as f32 / (ratings.len().max(2) - 1) as f32,
            (high - rating) / (high - low),
        ))
    };
    let points: Vec<_> = ratings.iter().enumerate().map(place).collect();
    if let Some(&latest) = points.last() {
        ui.painter().circle_filled(latest, 3.5, palette.link);
    }
    ui.painter().add(Shape::line(points, (2.0, palette.link)));
}
