//! The comment and glyphs of the move at the cursor.

use egui::{Button, Event, Id, Margin, Sides, TextEdit, Ui, vec2};
use tabiya_core::{Nag, NodeId};

use crate::model::board::BoardAction;
use crate::model::board::edit::Edit;
use crate::model::document::{BoardId, CommentSide};
use crate::model::moves::{move_at, numbered};
use crate::ui::theme::space;
use crate::ui::widgets::{caption, segmented, strong};
use crate::ui::{Output, View, glyphs};

/// On the move, then on the position.
const GLYPHS: [u8; 18] = [3, 1, 5, 6, 2, 4, 7, 22, 146, 18, 16, 14, 10, 15, 17, 19, 13, 44];
/// A field lays all of its text out at every key, so a long comment is edited so many bytes at a time.
const PAGE: usize = 3000;

/// Which comment.
type Subject = (BoardId, NodeId, CommentSide);

#[derive(Default)]
pub struct NotesTab {
    is_before: bool,
    wants_focus: bool,
    /// The move that the user is writing about, even if the computer moves on.
    pinned: Option<(BoardId, NodeId)>,
    /// How many bytes of a comment lie before the part in the field, and how many after it.
    page: Option<(Subject, usize, usize)>,
}

impl NotesTab {
    pub fn focus(&mut self) {
        self.wants_focus = true;
    }

    pub fn show(&mut self, ui: &mut Ui, view: View, out: &mut Output) {
        let (game, board) = (view.document.game(), view.board.id());
        let pinned = self.pinned.filter(|&(of, node)| of == board && game.contains(node));
        let node = pinned.map_or(view.document.cursor(), |(_, node)| node);
        let (notes, made) = (game[node].notes(), move_at(game, node));
        ui.spacing_mut().item_spacing = vec2(space::XS, space::XS);
        ui.spacing_mut().button_padding.x = space::XS;
        Sides::new().show(
            ui,
            |ui| {
                ui.label(strong(
                    made.map_or("The game".into(), |(before, mv)| numbered(before, mv)),
                ))
            },
            |ui| {
                made.map(|_| {
                    segmented(ui, &mut self.is_before, &[(false, "After"), (true, "Before")])
                })
            },
        );

        let (side, comment) = match self.is_before && made.is_some() {
            true => (CommentSide::Before, &notes.before),
            false => (CommentSide::After, &notes.comment),
        };
        if let Some(text) = self.field(ui, (board, node, side), comment) {
            out.on_board(BoardAction::Edit(Edit::Comment(node, side, text)));
        }
        ui.add_enabled_ui(made.is_some(), |ui| {
            ui.horizontal_wrapped(|ui| glyph_buttons(ui, &notes.nags, out))
        });
    }

    /// Returns the whole comment if the user changed it.
    fn field(&mut self, ui: &mut Ui, subject: Subject, comment: &str) -> Option<String> {
        let page_from = |start: usize| {
            let start = comment.floor_char_boundary(start);
            (start, comment.len() - comment.floor_char_boundary(start + PAGE))
        };
        let part =
            |(head, tail): (usize, usize)| comment.get(head..comment.len().checked_sub(tail)?);
        let kept = self.page.filter(|&(of, ..)| of == subject).map(|(_, head, tail)| (head, tail));
        let fits = |&page: &(usize, usize)| part(page).is_some_and(|text| text.len() <= 2 * PAGE);
        let (head, tail) =
            kept.filter(fits).unwrap_or_else(|| page_from(kept.map_or(0, |it| it.0)));
        let mut text = part((head, tail)).unwrap_or_default().to_owned();

        // Each comment has a field of its own, and so an undo history of its own.
        let id = Id::unique(("comment", subject, head));
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let long_paste =
            ui.memory(|memory| memory.has_focus(id)).then(|| take_long_paste(ui)).flatten();
        let field = TextEdit::multiline(&mut text).id(id).hint_text("Write a comment");
        let field =
            field.desired_rows(3).desired_width(f32::INFINITY).margin(Margin::from(space::S));
        let response = ui.add(field).accessible_name("Comment");
        self.pinned = response.has_focus().then_some((subject.0, subject.1));

        let mut page = (head, tail);
        if head + tail > 0 {
            ui.horizontal(|ui| {
                if ui.add_enabled(head > 0, Button::new("Earlier")).clicked() {
                    page = page_from(head.saturating_sub(PAGE));
                }
                if ui.add_enabled(tail > 0, Button::new("Later")).clicked() {
                    page = page_from(comment.len() - tail);
                }
                ui.label(caption(format!(
                    "Part {} of {}",
                    head.div_ceil(PAGE) + 1,
                    comment.len().div_ceil(PAGE)
                )));
            });
        }
        self.page = Some((subject, page.0, page.1));
        (response.changed() || long_paste.is_some()).then(|| {
            [
                &comment[..head],
                &text,
                &long_paste.unwrap_or_default(),
                &comment[comment.len() - tail..],
            ]
            .concat()
        })
    }
}

/// Keeps from the field a paste that is too long for it to lay out.
fn take_long_paste(ui: &Ui) -> Option<String> {
    let is_long = |event: &mut Event| matches!(event, Event::Paste(text) if text.len() > PAGE);
    match ui.input_mut(|input| input.events.extract_if(.., is_long).next())? {
        Event::Paste(text) => Some(text),
        _ => None,
    }
}

fn glyph_buttons(ui: &mut Ui, set: &[Nag], out: &mut Output) {
    for nag in GLYPHS.map(Nag) {
        let meaning = nag.meaning().unwrap_or_default();
        let button = Button::new(glyphs::text(nag)).selected(set.contains(&nag));
        let response = ui.add(button.min_size(vec2(27.0, 0.0))).accessible_name(meaning);
        if response.on_hover_text(meaning).clicked() {
            out.on_board(BoardAction::Edit(Edit::Glyph(nag)));
        }
    }
}
