//! A game as export-format PGN.

use std::collections::HashMap;

use super::layout::Layout;
use super::{commands, comment, conventions};
use crate::game::Variant;
use crate::game::tags::ROSTER;
use crate::{Color, Game, NodeId, Notes, Position};

/// The game in the export format of PGN, ending with one line break.
///
/// No tag or comment can break the text, and writing what is read from it gives the same bytes.
/// The text after a [`Fault`](crate::Fault) goes back as it came.
pub fn write(game: &Game) -> String {
    let mut unread = HashMap::<_, Vec<_>>::new();
    for fault in game.faults() {
        unread.entry(fault.node()).or_default().push(fault.text());
    }
    let layout = Layout::after(tag_section(game));
    let keeps_movers_evals = conventions::keeps_movers_evals(game);
    let mut writer = Writer { game, layout, unread, keeps_movers_evals, last: Last::Remark };
    let introduction = game[NodeId::ROOT].notes();
    writer.layout.comment(&[], &comment::escape(&introduction.before));
    writer.notes(introduction);
    let mut steps = vec![Step::Continue(NodeId::ROOT)];
    while let Some(step) = steps.pop() {
        writer.take(step, &mut steps);
    }
    writer.layout.word(game.result().as_str());
    writer.layout.finish()
}

fn tag_section(game: &Game) -> String {
    let mut text = String::with_capacity(1024);
    let mut tag = |name: &str, value: &str| {
        let value = value.replace('\\', r"\\").replace('"', "\\\"");
        text.extend(["[", name, " \"", &value, "\"]\n"]);
    };
    for (name, unknown) in ROSTER {
        tag(name, game.tags().get(name).unwrap_or(unknown));
    }
    tag("Result", game.result().as_str());
    let is_chess960 = game.is_chess960();
    let variant = if is_chess960 { Variant::Chess960 } else { Variant::Standard };
    let mut others: Vec<_> = game.tags().others().collect();
    if is_chess960 && game.tags().get(Variant::TAG).is_none() {
        others.push((Variant::TAG, ""));
    }
    let has_fen = is_chess960 || game.has_fen_tag || *game.start() != Position::initial();
    let fen = has_fen.then(|| game.start().fen());
    others.extend(fen.iter().flat_map(|fen| [("FEN", fen.as_str()), ("SetUp", "1")]));
    others.sort_by_key(|&(name, _)| name);
    for (name, value) in others {
        tag(name, if name == Variant::TAG { variant.portable_name(value) } else { value });
    }
    text + "\n"
}

/// What is left to write, kept on a stack so that no depth of variations can overflow anything.
enum Step<'a> {
    /// The moves after this node.
    Continue(NodeId),
    /// The variation that starts with this node.
    Variation(NodeId),
    /// Unread text, as a variation.
    Unread(&'a str),
    Close,
}

/// What was written last.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Move,
    /// A comment, or nothing yet.
    Remark,
    Opening,
    Closing,
}

struct Writer<'a> {
    game: &'a Game,
    layout: Layout,
    unread: HashMap<NodeId, Vec<&'a str>>,
    keeps_movers_evals: bool,
    last: Last,
}

impl<'a> Writer<'a> {
    fn take(&mut self, step: Step<'a>, steps: &mut Vec<Step<'a>>) {
        match step {
            Step::Continue(id) => {
                let unread = self.unread.remove(&id).unwrap_or_default();
                let Some((&main, variations)) = self.game[id].children().split_first() else {
                    if let Some((first, others)) = unread.split_first() {
                        self.layout.verbatim(first);
                        steps.extend(others.iter().rev().map(|text| Step::Unread(text)));
                    }
                    return;
                };
                self.chess_move(id, main);
                steps.push(Step::Continue(main));
                steps.extend(unread.into_iter().rev().map(Step::Unread));
                steps.extend(variations.iter().rev().map(|&first| Step::Variation(first)));
            }
            Step::Variation(first) => {
                self.layout.open('(');
                self.last = Last::Opening;
                self.chess_move(self.game[first].parent().unwrap_or(NodeId::ROOT), first);
                steps.extend([Step::Close, Step::Continue(first)]);
            }
            Step::Unread(text) => {
                self.layout.open('(');
                self.layout.verbatim(text);
                steps.push(Step::Close);
            }
            Step::Close => {
                self.layout.close_variation();
                self.last = Last::Closing;
            }
        }
    }

    fn chess_move(&mut self, parent: NodeId, id: NodeId) {
        let (position, node) = (self.game[parent].position(), &self.game[id]);
        let Some(mv) = node.mv() else { return };
        self.notes_before(node.notes());
        let (number, san) = (position.fullmove_number(), position.san(mv));
        self.layout.word(&match position.turn() {
            Color::White => format!("{number}. {san}"),
            Color::Black if self.last != Last::Move => format!("{number}... {san}"),
            Color::Black => san,
        });
        self.last = Last::Move;
        self.notes(node.notes());
    }

    fn notes_before(&mut self, notes: &Notes) {
        let has_commands = !notes.commands_before.is_empty();
        if notes.before.is_empty() && !has_commands {
            return;
        }
        let text = comment::escape(&notes.before);
        if has_commands || !text.trim().is_empty() {
            let is_plain =
                self.last == Last::Opening || (self.last == Last::Closing && !has_commands);
            self.layout.comment(&commands::before_move(notes, !is_plain), &text);
            self.last = Last::Remark;
        }
    }

    fn notes(&mut self, notes: &Notes) {
        if notes.is_empty() {
            return;
        }
        for nag in &notes.nags {
            self.layout.word(&format!("${}", nag.0));
        }
        let commands = commands::after_move(notes, self.keeps_movers_evals);
        let text = comment::escape(&notes.comment);
        if !commands.is_empty() || !text.trim().is_empty() {
            self.layout.comment(&commands, &text);
            self.last = Last::Remark;
        }
    }
}
