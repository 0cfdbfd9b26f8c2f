//! Lines over time. Games are evenly spaced, since people play in bursts with months between.

use egui::{Color32, Response, Role, Sense, Ui, WidgetInfo};
use egui_plot::{AxisHints, GridMark, Line, LineStyle, Plot, Points};
use jiff::civil::Date;

use crate::ui::theme::{self, Palette, size};

const HEIGHT: f32 = 170.0;
/// The room for one date on the axis.
const DATE_WIDTH: f32 = 120.0;
/// More would not be seen, and would cost time in every frame.
const MOST_POINTS: usize = 1000;

pub struct Series {
    pub style: Style,
    pub color: Color32,
    /// One for each game.
    pub values: Vec<Option<f32>>,
}

#[derive(Clone, Copy)]
pub enum Style {
    Solid,
    Dashed,
    Dots,
}

/// A plot that neither moves nor takes the wheel from the page.
pub fn still_plot<'a>(name: &str) -> Plot<'a> {
    let plot = Plot::new(name).allow_drag(false).allow_zoom(false).allow_scroll(false);
    let plot = plot.allow_boxed_zoom(false).allow_axis_zoom_drag(false);
    let plot = plot.allow_double_click_reset(false).show_x(false).show_y(false);
    plot.show_background(false).min_size(egui::Vec2::ZERO).sense(Sense::hover())
}

/// Also returns the game whose point in the first series is nearest to the pointer. `summary` is
/// what a screen reader says.
pub fn show(
    ui: &mut Ui,
    summary: &str,
    dates: &[Date],
    series: &[Series],
) -> (Response, Option<usize>) {
    let palette = Palette::of(ui);
    let every = dates.len().div_ceil(MOST_POINTS).max(1);
    let points = |series: &Series| -> Vec<[f64; 2]> {
        let values = series.values.iter().enumerate().rev().step_by(every);
        values.filter_map(|(game, &value)| Some([game as f64, value?.into()])).collect()
    };
    let shown = with_axes(ui, dates).sense(Sense::CLICK).show(ui, |plot| {
        for series @ Series { style, color, .. } in series {
            let (line, dots) =
                (|| Line::new("", points(series)), || Points::new("", points(series)));
            match style {
                Style::Solid if dates.len() > 1 => plot.line(line().stroke((2.0, *color))),
                Style::Solid | Style::Dots => plot.points(dots().color(*color).radius(2.0)),
                Style::Dashed => {
                    plot.line(line().stroke((1.5, *color)).style(LineStyle::dashed_dense()));
                }
            }
        }
    });
    let nearest = shown.response.hover_pos().and_then(|pointer| {
        let on_screen =
            |point: [f64; 2]| (point[0], shown.transform.position_from_point(&point.into()));
        let all = points(series.first()?).into_iter().map(on_screen);
        all.min_by(|a, b| a.1.distance_sq(pointer).total_cmp(&b.1.distance_sq(pointer)))
    });
    if let Some((_, place)) = nearest {
        ui.painter().circle(place, 4.0, palette.link, (1.5, palette.text));
    }
    shown.response.widget_info(|| WidgetInfo::labeled(Role::Image, true, summary));
    (shown.response, nearest.map(|(game, _)| game as usize))
}

fn with_axes<'a>(ui: &Ui, dates: &'a [Date]) -> Plot<'a> {
    let palette = Palette::of(ui);
    let count = ((ui.available_width() / DATE_WIDTH) as usize).max(1);
    let mut marked: Vec<_> =
        (0..count).map(|it| (2 * it + 1) * dates.len() / (2 * count)).collect();
    marked.dedup_by_key(|game| dates.get(*game));
    // A step as long as the axis keeps every label: they are already as far apart as they need be.
    let mark = |&game: &usize| GridMark { value: game as f64, step_size: dates.len() as f64 };
    let marks: Vec<_> = marked.iter().map(mark).collect();
    let date = |mark: GridMark, _: &_| {
        dates.get(mark.value as usize).map(ToString::to_string).unwrap_or_default()
    };
    let axis = |hints: AxisHints<'a>| {
        vec![hints.tick_label_font(theme::regular(size::SMALL)).tick_label_color(palette.muted)]
    };
    let plot = still_plot("trend").height(HEIGHT).grid_color(palette.border).grid_fade(0.0);
    let plot = plot.x_grid_spacer(move |_| marks.clone()).y_grid_spacer(|it| levels(it.bounds));
    let plot = plot.custom_x_axes(axis(AxisHints::new_x().formatter(date)));
    plot.custom_y_axes(axis(AxisHints::new_y().min_thickness(36.0)))
}

/// Up to five round whole numbers.
fn levels((low, high): (f64, f64)) -> Vec<GridMark> {
    let steps = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0];
    let step = steps.into_iter().find(|step| (high - low) / step <= 5.0).unwrap_or(20_000.0);
    let multiples = (low / step).ceil() as i32..=(high / step).floor() as i32;
    multiples.map(|it| GridMark { value: f64::from(it) * step, step_size: high - low }).collect()
}
