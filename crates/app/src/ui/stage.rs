//! Tells the board what to show, and draws the evaluation bar beside it.

use egui::{Color32, Id, Rect, Ui};
use tabiya_ai::control;
use tabiya_ai::review::win_percent;
use tabiya_core::{Bitboard, Color, Move, Position, Rank, Role, Score, Shape, Square};

use super::Output;
use super::board::{
    Badge, Board, BoardEvent, BoardView, Control, Suggestion, SuggestionKind, Targets,
};
use super::glyphs;
use super::theme::Palette;
use crate::model::analysis::Hint;
use crate::model::edit::Edit;
use crate::model::moves::{Gesture, Hand, drops, premove_drops};
use crate::model::{Action, Model};

/// An alternative that is this many points of win% behind the best move gets no arrow.
const ARROW_MARGIN: f32 = 10.0;

/// A position further down an engine's line, and the move that led there.
pub type Preview = (Position, Move);

/// Lends `draw` the board as the model has it, or as a preview overrides it.
pub fn with_view<T>(
    model: &Model,
    preview: Option<Preview>,
    draw: impl FnOnce(&BoardView) -> T,
) -> T {
    let (position, last_move) =
        preview.map_or(model.shown(), |(position, mv)| (position, Some(mv)));
    let settings = &model.settings;
    let plain = BoardView {
        bottom: model.bottom,
        theme: settings.board_theme,
        coordinates: settings.coordinates,
        animate: settings.animate,
        blindfold: settings.blindfold,
        last_move: last_move
            .filter(|mv| !mv.is_null())
            .map(|mv| (mv.from(), mv.king_destination())),
        check: position.is_check().then(|| position.king(position.turn())),
        ..BoardView::new(position.setup().board)
    };
    if preview.is_some() {
        return draw(&plain);
    }
    let control = model.aids.control.then(|| Control {
        balance: control::control(&position),
        hanging: control::hanging(&position),
    });
    let hand = model.hand();
    draw(&BoardView {
        targets: &targets(&position, hand),
        premoving: hand == Hand::Premove,
        auto_queen: settings.auto_queen,
        premove: model.play.as_ref().and_then(|play| play.premove).map(|mv| (mv.from, mv.to)),
        hint: model.hinted_move().map(|(_, mv)| mv.from()),
        shapes: shapes(model),
        suggestions: &suggestions(model),
        badge: badge(model),
        control: control.as_ref(),
        ..plain
    })
}

pub fn show(ui: &mut Ui, rect: Rect, board: &mut Board, model: &Model, out: &mut Output) {
    for event in with_view(model, out.preview, |view| board.show(ui, rect, view)) {
        out.act(match event {
            BoardEvent::Move { from, to, promotion } => {
                Action::Gesture(Gesture { from, to, promotion })
            }
            BoardEvent::Shape(shape) => Action::Edit(Edit::Shape(shape)),
            BoardEvent::Cancel => Action::CancelPremove,
        });
    }
}

fn targets(position: &Position, hand: Hand) -> [Targets; 64] {
    let mut all = [Targets::default(); 64];
    match hand {
        Hand::Still => {}
        Hand::Move => {
            for mv in position.legal_moves() {
                let targets = &mut all[mv.from().index()];
                let captures = position.captured(mv).is_some();
                *(if captures { &mut targets.captures } else { &mut targets.quiet }) |= drops(mv);
                if mv.promotion().is_some() {
                    targets.promotions |= drops(mv);
                }
            }
        }
        Hand::Premove => {
            let color = !position.turn();
            for from in position.by_color(color) {
                let quiet = premove_drops(position, from);
                let is_pawn = position.pieces(color, Role::Pawn).contains(from);
                let promotions =
                    if is_pawn { quiet & Rank::Eighth.relative_to(color) } else { Bitboard::EMPTY };
                all[from.index()] = Targets { quiet, captures: Bitboard::EMPTY, promotions };
            }
        }
    }
    all
}

fn shapes(model: &Model) -> &[Shape] {
    match (&model.retry, model.coach_warning()) {
        (Some(retry), _) => retry.shapes(),
        (None, Some(verdict)) => &verdict.arrows,
        (None, None) => &model.document.node().notes().shapes,
    }
}

fn suggestions(model: &Model) -> Vec<Suggestion> {
    let arrow = |mv: Move, kind| Suggestion { from: mv.from(), to: mv.king_destination(), kind };
    let mut arrows = Vec::new();
    if let Some(report) = model.lines() {
        let best = win_percent(report.lines[0].score);
        for (rank, line) in report.lines.iter().enumerate().rev() {
            let kind = if rank == 0 { SuggestionKind::Best } else { SuggestionKind::Alternative };
            let close = best - win_percent(line.score) < ARROW_MARGIN;
            arrows.extend(line.moves.first().filter(|_| close).map(|&mv| arrow(mv, kind)));
        }
    }
    arrows.extend(model.threat().map(|mv| arrow(mv, SuggestionKind::Threat)));
    if let Some((Hint::Move, mv)) = model.hinted_move() {
        arrows.push(arrow(mv, SuggestionKind::Best));
    }
    let mistake =
        model.retry.as_ref().filter(|retry| retry.awaits_move()).and_then(|r| r.mistake());
    let played = mistake.and_then(|mistake| model.document.game()[mistake.node].mv());
    arrows.extend(played.map(|mv| arrow(mv, SuggestionKind::Threat)));
    arrows
}

fn badge(model: &Model) -> Option<Badge> {
    let node = model.document.node();
    let square: Square =
        node.mv().filter(|mv| !mv.is_null() && model.retry.is_none())?.king_destination();
    let nag = glyphs::verdict(&node.notes().nags)?;
    Some(Badge { square, text: nag.symbol()?, color: glyphs::color(nag, Palette::light())? })
}

/// The colour that stands for a side, in bars, graphs and beside names.
pub fn side_color(color: Color) -> Color32 {
    Color32::from_gray(if color == Color::White { 250 } else { 64 })
}

/// A score from the side to move, as White sees it.
pub fn for_white(score: Score, turn: Color) -> Score {
    if turn == Color::White { score } else { -score }
}

/// White's share of the bar: from the engine when it is on, else from a review.
fn white_share(model: &Model) -> Option<f32> {
    let position = model.document.position();
    let live = model.lines().map(|report| for_white(report.lines[0].score, position.turn()));
    let recorded = model.document.node().notes().eval;
    match live.or(recorded) {
        _ if position.is_checkmate() => Some(f32::from(position.turn() == Color::Black)),
        _ if position.is_stalemate() => Some(0.5),
        score => score.map(|score| win_percent(score) / 100.0),
    }
}

/// Keeps its last reading while the engine starts on a new position, so that it never flickers.
pub struct EvalBar {
    share: f32,
}

impl Default for EvalBar {
    fn default() -> EvalBar {
        EvalBar { share: 0.5 }
    }
}

impl EvalBar {
    pub fn show(&mut self, ui: &Ui, rect: Rect, model: &Model) {
        match white_share(model) {
            Some(share) => self.share = share,
            None if model.aids.lines => {}
            None => return,
        }
        let seconds = if model.settings.animate { 0.25 } else { 0.0 };
        // Rounded, so that an engine's small changes of mind do not keep the window repainting.
        let target = (self.share * 100.0).round() / 100.0;
        let share = ui.ctx().animate_value_with_time(Id::unique("eval bar"), target, seconds);
        let boundary = if model.bottom == Color::White { 1.0 - share } else { share };
        let (above, below) = rect.split_top_bottom_at_fraction(boundary);
        let palette = Palette::of(ui);
        ui.painter().rect_filled(above, 0, side_color(!model.bottom));
        ui.painter().rect_filled(below, 0, side_color(model.bottom));
        ui.painter().hline(rect.x_range(), rect.center().y, (2.0, palette.accent));
        ui.painter().rect_stroke(rect, 0, (1.0, palette.border), egui::StrokeKind::Inside);
    }
}
