//! The editor's controls for all that is not a piece.

use egui::{Checkbox, ComboBox, Grid, Label, RichText, TextEdit, TextStyle, Ui};
use tabiya_core::{CastlingSide, Color, Position};

use crate::model::board::draft::{Draft, LONGEST_FEN};
use crate::ui::theme::{Palette, space};
use crate::ui::widgets::{self, Icon};

/// Side to move, castling and en passant.
pub fn rights(ui: &mut Ui, draft: &mut Draft) {
    Grid::new("rights").num_columns(2).spacing([space::M, space::XS]).show(ui, |ui| {
        ui.weak("To move");
        let mut turn = draft.setup().turn;
        if widgets::segmented(ui, &mut turn, &[(Color::White, "White"), (Color::Black, "Black")]) {
            draft.set_turn(turn);
        }
        ui.end_row();
        for color in Color::ALL {
            ui.weak(format!("{color} may"));
            ui.horizontal(|ui| {
                castling(ui, draft, color, CastlingSide::King);
                castling(ui, draft, color, CastlingSide::Queen);
            });
            ui.end_row();
        }
        en_passant(ui, draft);
        ui.end_row();
    });
}

fn castling(ui: &mut Ui, draft: &mut Draft, color: Color, side: CastlingSide) {
    let (text, wing) = match side {
        CastlingSide::King => ("O-O", "kingside"),
        CastlingSide::Queen => ("O-O-O", "queenside"),
    };
    let rook = draft.castling_rook(color, side);
    let mut allowed = rook.is_some_and(|rook| draft.setup().castling.contains(rook));
    let name = format!("{color} may castle {wing}");
    let response = ui
        .add_enabled(rook.is_some(), Checkbox::new(&mut allowed, text))
        .accessible_name(&name)
        .on_hover_text(name)
        .on_disabled_hover_text("Castling needs the king and a rook on their first rank");
    if let Some(rook) = rook.filter(|_| response.changed()) {
        draft.set_castling(rook, allowed);
    }
}

fn en_passant(ui: &mut Ui, draft: &mut Draft) {
    let label = ui.weak("En passant");
    let (squares, before) = (draft.en_passant_squares(), draft.setup().en_passant);
    let name = |square: Option<_>| square.as_ref().map_or("None".into(), ToString::to_string);
    let mut chosen = before;
    ui.add_enabled_ui(!squares.is_empty() || before.is_some(), |ui| {
        let combo =
            ComboBox::from_id_salt("en passant").selected_text(name(before)).show_ui(ui, |ui| {
                for choice in [None].into_iter().chain(squares.into_iter().map(Some)) {
                    ui.selectable_value(&mut chosen, choice, name(choice));
                }
            });
        combo
            .response
            .labelled_by(label.id)
            .on_disabled_hover_text("No pawn could be captured en passant");
    });
    if chosen != before {
        draft.set_en_passant(chosen);
    }
}

pub fn fen(ui: &mut Ui, draft: &mut Draft) {
    let field = TextEdit::multiline(&mut draft.fen)
        .font(TextStyle::Monospace)
        .hint_text("FEN")
        .margin(space::S)
        .desired_rows(2)
        .desired_width(f32::INFINITY)
        .char_limit(LONGEST_FEN)
        .return_key(None);
    if ui.add(field).accessible_name("FEN").changed() {
        draft.read_fen();
    }
}

/// In plain words, whether the position can be played.
pub fn verdict(ui: &mut Ui, position: &Result<Position, Vec<String>>) {
    let palette = Palette::of(ui);
    let mut line = |icon: Icon, color, text: &str| {
        ui.horizontal_top(|ui| {
            ui.label(RichText::new(icon.unicode()).color(color));
            let response = ui.add(Label::new(RichText::new(text).color(color)).wrap());
            ui.ctx().accesskit_node_builder(response.id, |node| {
                node.set_live(egui::accesskit::Live::Polite);
            });
        });
    };
    match position {
        Ok(position) if position.is_checkmate() => {
            line(Icon::Info, palette.caution, "This is checkmate.");
        }
        Ok(position) if position.is_stalemate() => {
            line(Icon::Info, palette.caution, "This is stalemate.");
        }
        Ok(position) if position.needs_chess960() => {
            line(Icon::Info, palette.caution, "This castling makes it a Chess960 position.");
        }
        Ok(_) => line(Icon::CircleCheck, palette.good, "The position is legal."),
        Err(problems) => {
            problems.iter().for_each(|problem| line(Icon::TriangleAlert, palette.danger, problem));
        }
    }
}
