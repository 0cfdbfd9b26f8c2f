//! "Reopen as": the encodings, each with the game's own words as it would read them.

use egui::{Button, Context, Label, RichText};
use tabiya_core::pgn::Charset;
use tabiya_core::{Game, NodeId};

use super::{body, dialog};
use crate::model::Action;
use crate::model::document::{BoardId, Document};
use crate::model::files::FileAction;
use crate::ui::Output;
use crate::ui::theme::{CONTROL_HEIGHT, space};

const SAMPLE_LETTERS: usize = 22;

pub struct EncodingDialog {
    board: BoardId,
    current: Option<Charset>,
    is_guessed: bool,
    /// Some of the game's text, as the file has it.
    sample: Vec<u8>,
}

impl EncodingDialog {
    pub fn new(document: &Document) -> Option<EncodingDialog> {
        let origin = &document.file()?.origin;
        let (text, current) = (sample(document.game()), origin.charset());
        let sample = current.and_then(|it| it.encode(&text).ok()).unwrap_or_default().into_owned();
        let is_guessed = origin.given_charset().is_none();
        Some(EncodingDialog { board: document.revision().board, current, is_guessed, sample })
    }

    pub fn show(&self, ctx: &Context, out: &mut Output) -> bool {
        dialog(ctx, "Reopen as", 520.0, |ui| {
            let advice =
                "An older file does not name its encoding. Choose the one that reads right.";
            ui.add(Label::new(advice).wrap());
            body(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.spacing_mut().button_padding.x = space::S;
                let guess = (!self.is_guessed).then_some(None);
                for charset in
                    guess.into_iter().chain(Charset::all().filter(|it| it.is_legacy()).map(Some))
                {
                    let (name, sample) = match charset {
                        Some(it) => (format!("{} ({it})", it.script()), it.decode(&self.sample)),
                        None => ("Let Tabiya guess".into(), "".into()),
                    };
                    let sample = RichText::new(sample.replace(char::is_control, "\u{FFFD}"));
                    let is_current = charset.is_some() && charset == self.current;
                    let row = Button::selectable(is_current, name).right_text(sample);
                    if ui.add_sized([ui.available_width(), CONTROL_HEIGHT], row).clicked() {
                        out.act(Action::File(FileAction::ReopenAs(self.board, charset)));
                        ui.close();
                    }
                }
            });
        })
    }
}

/// The first words that are not ASCII, the players' first.
fn sample(game: &Game) -> String {
    let players = ["White", "Black"].into_iter().filter_map(|name| game.tags().get(name));
    let nodes = [NodeId::ROOT].into_iter().chain(game.main_line());
    let comments = nodes.map(|node| game[node].notes().comment.as_str());
    let texts = players.chain(game.tags().iter().map(|(_, value)| value)).chain(comments);
    let mut words = Vec::new();
    for word in
        texts.flat_map(str::split_whitespace).filter(|it| !it.is_ascii()).take(SAMPLE_LETTERS)
    {
        if !words.contains(&word) {
            words.push(word);
        }
    }
    words.join(" ").chars().take(SAMPLE_LETTERS).collect()
}
