//! What the computer thought of its last move. Scores are from White's side.

use egui::{Label, RichText, Ui};
use tabiya_core::Color;

use super::lines::compact;
use crate::model::search::Thought;
use crate::ui::View;
use crate::ui::stage::for_white;
use crate::ui::theme::size;

/// The last reply to show, if the user asked for that and a machine has moved.
pub fn latest(view: View<'_>) -> Option<(Color, &Thought)> {
    let play = view.board.play().filter(|_| view.settings.show_thinking)?;
    let turn = view.board.live_position().turn();
    let thought = |color: Color| Some((color, &play.replies[color.index()].as_ref()?.thought));
    thought(!turn).or_else(|| thought(turn))
}

pub fn show(ui: &mut Ui, color: Color, thought: &Thought) {
    let text = match *thought {
        Thought::Book => "Book move\n".into(),
        Thought::Search { before, after, depth, nodes } => {
            let scores = match [before, after].map(|it| it.map(|score| for_white(score, color))) {
                [Some(before), Some(after)] => format!("{before} before, {after} after searching"),
                [None, Some(after)] => format!("{after} after searching"),
                [_, None] => "The engine gave no score".into(),
            };
            format!("{scores}\nDepth {depth}, {} positions", compact(nodes))
        }
    };
    ui.add(Label::new(RichText::new(text).size(size::SMALL)).wrap());
}
