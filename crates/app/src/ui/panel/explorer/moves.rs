//! The table of moves.

use egui::{Align2, Color32, Rangef, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use tabiya_core::{Color, Move};
use tabiya_library::explorer::{MoveStats, Tally};

use crate::model::document::Document;
use crate::model::library::explorer::{Answer, Supply};
use crate::ui::panel::lines::compact;
use crate::ui::stage::side_color;
use crate::ui::theme::{self, Palette, size, space};
use crate::ui::widgets::{caption, link_row};
use crate::words;

const ROW: f32 = 22.0;

/// With more moves than this, the rarest wait behind a link, so that the games stay in sight.
const SHOWN_AT_FIRST: usize = 7;

/// Where the columns lie. Those that there is no room for are in the row's tooltip.
struct Cells {
    games: f32,
    share: f32,
    bar: Rangef,
    rating: Option<f32>,
    year: Option<f32>,
}

impl Cells {
    /// The figures are aligned at their right ends.
    fn new(width: Rangef, total: &Tally) -> Cells {
        let (games, share) = (width.min + 88.0, width.min + 126.0);
        let mut right = width.max - 2.0;
        let mut take = |is_known: bool| {
            let fits = is_known && right - share > 120.0;
            right -= if fits { 36.0 } else { 0.0 };
            fits.then_some(right + 36.0)
        };
        let (year, rating) = (
            take(total.last_year().is_some() && width.span() > 290.0),
            take(total.mean_rating().is_some()),
        );
        Cells { games, share, bar: Rangef::new(share + space::S, right), rating, year }
    }
}

/// Returns the move that was clicked.
pub fn show(
    ui: &mut Ui,
    answer: &Answer,
    document: &Document,
    shows_all: &mut bool,
) -> Option<Move> {
    let (tree, is_book) = (&answer.tree, matches!(answer.supply, Supply::Book(_)));
    if tree.moves.is_empty() {
        super::note(
            ui,
            match answer.supply {
                Supply::BuiltIn(_) => "Too few of these games go on from here.",
                Supply::Book(_) => "The book has no move here.",
                Supply::Games(..) if tree.total.games > 0 => "No game goes on from here.",
                Supply::Games(..) => "No game reaches this position.",
            },
        );
        return None;
    }
    let cells = Cells::new(ui.available_rect_before_wrap().x_range(), &tree.total);
    let spacing = std::mem::take(&mut ui.spacing_mut().item_spacing);
    header(ui, &cells, is_book);
    let next = document.next().and_then(|node| document.game()[node].mv());
    let hides = !*shows_all && tree.moves.len() > SHOWN_AT_FIRST + 1;
    let mut clicked = None;
    for (place, stats) in tree.moves.iter().enumerate() {
        let is_next = Some(stats.mv) == next;
        if (!hides || place < SHOWN_AT_FIRST || is_next)
            && row(ui, &cells, answer, stats, is_next).clicked()
        {
            clicked = Some(stats.mv);
        }
    }
    if tree.moves.len() > SHOWN_AT_FIRST + 1 {
        let text =
            if hides { format!("All {} moves", tree.moves.len()) } else { "Fewer moves".into() };
        *shows_all ^= link_row(ui, caption(text)).clicked();
    }
    ui.spacing_mut().item_spacing = spacing;
    ui.add_space(space::XS);
    clicked
}

fn header(ui: &mut Ui, cells: &Cells, is_book: bool) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 18.0));
    let titles = [
        (Some(rect.left() + space::XS), Align2::LEFT_CENTER, "Move"),
        (Some(cells.games), Align2::RIGHT_CENTER, if is_book { "Weight" } else { "Games" }),
        ((!is_book).then_some(cells.bar.center()), Align2::CENTER_CENTER, "Results"),
        (cells.rating, Align2::RIGHT_CENTER, "Elo"),
        (cells.year, Align2::RIGHT_CENTER, "Last"),
    ];
    for (x, align, title) in titles {
        let (font, color) = (theme::regular(size::SMALL), Palette::of(ui).muted);
        x.map(|x| ui.painter().text([x, rect.center().y].into(), align, title, font, color));
    }
}

fn row(ui: &mut Ui, cells: &Cells, answer: &Answer, stats: &MoveStats, is_next: bool) -> Response {
    let (palette, tally) = (Palette::of(ui), &stats.tally);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
    // The id goes by the place, so that the focus stays in the table when a move is played.
    let response =
        ui.interact(rect, ui.scope_id().with(("move", rect.top() as i32)), Sense::click());
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 4, palette.hover);
    }
    let san = answer.position.san(stats.mv);
    let share = match percent(tally.games, answer.tree.total.games) {
        0 if tally.games > 0 => "<1%".to_owned(),
        share => format!("{share}%"),
    };
    let (at, font) = (rect.left_center() + vec2(space::XS, 0.0), theme::bold(size::BODY - 1.0));
    let ink = if is_next { palette.link } else { palette.text };
    ui.painter().text(at, Align2::LEFT_CENTER, &san, font, ink);
    let figures = [
        (Some(cells.games), Some(compact(tally.games.into())), palette.text),
        (Some(cells.share), Some(share.clone()), palette.muted),
        (cells.rating, tally.mean_rating().map(|it| it.to_string()), palette.muted),
        (cells.year, tally.last_year().map(|it| it.to_string()), palette.muted),
    ];
    for (x, text, color) in figures {
        if let Some((x, text)) = x.zip(text) {
            let at = [x, rect.center().y].into();
            ui.painter().text(at, Align2::RIGHT_CENTER, text, theme::regular(size::SMALL), color);
        }
    }
    bar(ui, Rect::from_x_y_ranges(cells.bar, rect.y_range().shrink(4.0)), tally);
    let summary = || match answer.supply {
        Supply::Book(_) => format!("{san}: weight {}, {share}", tally.games),
        _ => format!("{san}: {}, {share}. {}", words::games(tally.games as usize), spoken(tally)),
    };
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, summary()));
    response.on_hover_ui(|ui| _ = ui.label(summary()))
}

fn percent(part: u32, whole: u32) -> u64 {
    (200 * u64::from(part) + u64::from(whole)).checked_div(2 * u64::from(whole)).unwrap_or(0)
}

fn spoken(tally: &Tally) -> String {
    let Tally { white, draws, black, .. } = tally;
    let parts = [
        Some(format!("White won {white}, drew {draws}, lost {black}.")),
        tally.mean_rating().map(|rating| format!("Mean rating {rating}.")),
        tally.last_year().map(|year| format!("Last played in {year}.")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// White's wins, the draws and Black's wins.
fn bar(ui: &Ui, rect: Rect, tally: &Tally) {
    let decided = tally.white + tally.draws + tally.black;
    if decided == 0 {
        return;
    }
    let parts = [
        (tally.white, side_color(Color::White), Color32::BLACK),
        (tally.draws, Color32::from_gray(165), Color32::BLACK),
        (tally.black, side_color(Color::Black), Color32::WHITE),
    ];
    let mut left = rect.left();
    for (games, fill, ink) in parts {
        let width = rect.width() * games as f32 / decided as f32;
        let part = Rect::from_x_y_ranges(left..=left + width, rect.y_range());
        ui.painter().rect_filled(part, 0, fill);
        if width > 19.0 {
            let font = theme::regular(size::SMALL - 2.0);
            ui.painter().text(
                part.center(),
                Align2::CENTER_CENTER,
                percent(games, decided),
                font,
                ink,
            );
        }
        left += width;
    }
    ui.painter().rect_stroke(rect, 0, (1.0, Palette::of(ui).border), egui::StrokeKind::Outside);
}
