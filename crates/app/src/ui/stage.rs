//! Tells the board what to show.

use egui::{Color32, Rect, Ui};
use tabiya_ai::control;
use tabiya_ai::review::win_percent;
use tabiya_core::{Bitboard, Color, Move, Position, Rank, Role, Score, Shape, Square};

use super::Output;
use super::board::{
    Badge, BoardEvent, BoardView, BoardWidget, Control, Suggestion, SuggestionKind, Targets,
};
use super::glyphs;
use super::theme::Palette;
use crate::model::board::BoardAction;
use crate::model::board::aids::Hint;
use crate::model::board::edit::Edit;
use crate::model::board::moves::Hand;
use crate::model::moves::{Gesture, drops, premove_drops};
use crate::ui::View;

/// An alternative that is this many points of win% behind the best move gets no arrow.
const ARROW_MARGIN: f32 = 10.0;

/// A position further down an engine's line, and the move that led there.
pub type Preview = (Position, Move);

/// Lends `draw` the board as the model has it, or as a preview overrides it.
pub fn with_view<T>(view: View, preview: Option<Preview>, draw: impl FnOnce(&BoardView) -> T) -> T {
    let (position, last_move) =
        preview.map_or(view.board.shown(), |(position, mv)| (position, Some(mv)));
    let settings = view.settings;
    let plain = BoardView {
        bottom: view.board.bottom(),
        theme: settings.board_theme,
        coordinates: settings.coordinates,
        animate: settings.animate,
        blindfold: settings.blindfold,
        ..BoardView::of(&position, last_move)
    };
    if let Some(setup) = view.board.diagram() {
        return draw(&BoardView {
            pieces: setup.board,
            shapes: &shapes(view),
            animate: false,
            ..plain
        });
    } else if preview.is_some() {
        return draw(&plain);
    }
    let control = view.board.aids().control.then(|| Control {
        balance: control::control(&position),
        hanging: control::hanging(&position),
    });
    let hand = view.board.hand(view.settings);
    draw(&BoardView {
        targets: &targets(&position, hand),
        premoving: hand == Hand::Premove,
        auto_queen: settings.auto_queen,
        premove: view.board.play().and_then(|play| play.premove).map(|mv| (mv.from, mv.to)),
        hint: view.board.hinted_move().map(|(_, mv)| mv.from()),
        shapes: &view.board.practice_shapes().unwrap_or_else(|| shapes(view)),
        suggestions: &suggestions(view),
        badge: badge(view),
        control: control.as_ref(),
        ..plain
    })
}

pub fn show(ui: &mut Ui, rect: Rect, board: &mut BoardWidget, view: View, out: &mut Output) {
    for event in with_view(view, out.preview, |shown| board.show(ui, rect, shown)) {
        let is_premoving = view.board.play().is_some_and(|play| play.premove.is_some());
        out.on_board(match event {
            BoardEvent::Move { from, to, promotion } => {
                BoardAction::Gesture(Gesture { from, to, promotion })
            }
            BoardEvent::Shape(shape) => BoardAction::Edit(Edit::Shape(shape)),
            BoardEvent::Cancel if is_premoving => BoardAction::CancelPremove,
            BoardEvent::Cancel => BoardAction::Edit(Edit::ClearDrawn),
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

fn shapes(view: View) -> Vec<Shape> {
    match (view.board.exercise(), view.board.coach_warning()) {
        (Some(exercise), _) => exercise.shapes(),
        (None, Some(verdict)) => verdict.arrows.clone(),
        (None, None) => view.document.node().notes().shapes.clone(),
    }
}

fn suggestions(view: View) -> Vec<Suggestion> {
    let arrow = |mv: Move, kind| Suggestion { from: mv.from(), to: mv.king_destination(), kind };
    let mut arrows = Vec::new();
    if let Some(report) = view.board.lines() {
        let best = win_percent(report.lines[0].score);
        for (rank, line) in report.lines.iter().enumerate().rev() {
            let kind = if rank == 0 { SuggestionKind::Best } else { SuggestionKind::Alternative };
            let close = best - win_percent(line.score) < ARROW_MARGIN;
            arrows.extend(line.moves.first().filter(|_| close).map(|&mv| arrow(mv, kind)));
        }
    }
    arrows.extend(view.board.threat().map(|mv| arrow(mv, SuggestionKind::Threat)));
    if let Some((Hint::Move, mv)) = view.board.hinted_move() {
        arrows.push(arrow(mv, SuggestionKind::Best));
    }
    let played = view.board.exercise().and_then(|solving| solving.move_to_avoid());
    arrows.extend(played.map(|mv| arrow(mv, SuggestionKind::Threat)));
    arrows
}

fn badge(view: View) -> Option<Badge> {
    let node = view.document.node();
    let square: Square =
        node.mv().filter(|mv| !mv.is_null() && view.board.exercise().is_none())?.king_destination();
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
