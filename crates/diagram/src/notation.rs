//! A game tree in the order in which a book prints it, for the PDF and the web page alike.

use std::collections::BTreeSet;
use std::iter::successors;

use tabiya_core::{Color, Game, Nag, NodeId};

use crate::heading;

/// Keeps a sign on the line of its move.
const THIN_SPACE: char = '\u{202F}';

pub(crate) enum Block<'a> {
    /// `depth` is 0 for the main line and its comments.
    Paragraph {
        depth: usize,
        tokens: Vec<Token<'a>>,
    },
    Diagram {
        depth: usize,
        node: NodeId,
    },
}

pub(crate) enum Token<'a> {
    /// "12.♘f3!"
    Move(NodeId, String),
    Comment(&'a str),
    /// Round a variation that is too slight for a paragraph of its own.
    Open,
    Close,
    Result(&'static str),
}

/// The whole of `game`, with a diagram after each of `diagrams`.
pub(crate) fn blocks<'a>(game: &'a Game, diagrams: &BTreeSet<NodeId>) -> Vec<Block<'a>> {
    let mut writer = Writer { game, diagrams, blocks: Vec::new(), tokens: Vec::new(), depth: 0 };
    writer.comment(&game[NodeId::ROOT].notes().before);
    writer.after_move(NodeId::ROOT);
    writer.continuation(NodeId::ROOT);
    if let Some(result) = heading::result(game) {
        writer.leave_comment();
        writer.tokens.push(Token::Result(result));
    }
    for fault in game.faults().filter(|fault| !fault.text().trim().is_empty()) {
        writer.end_paragraph();
        writer.tokens.extend([Token::Comment("Could not be read:"), Token::Comment(fault.text())]);
    }
    writer.end_paragraph();
    writer.blocks
}

/// Every node, each before its children.
pub(crate) fn nodes(game: &Game) -> impl Iterator<Item = NodeId> {
    let mut pending = vec![NodeId::ROOT];
    std::iter::from_fn(move || {
        let id = pending.pop()?;
        pending.extend(game[id].children().iter().rev());
        Some(id)
    })
}

/// `id`, and the main line from there.
pub(crate) fn line_from(game: &Game, id: NodeId) -> impl Iterator<Item = NodeId> {
    successors(Some(id), |&id| game[id].children().first().copied())
}

/// A move with its number, figurine and glyphs. Black's has a number only if `numbered`.
pub(crate) fn move_text(game: &Game, id: NodeId, numbered: bool) -> String {
    let node = &game[id];
    let (Some(mv), Some(parent)) = (node.mv(), node.parent()) else { return String::new() };
    let before = game[parent].position();
    let signs = |place: fn(Nag) -> bool| {
        node.notes().nags.iter().filter(move |&&nag| place(nag)).filter_map(|nag| nag.symbol())
    };

    let mut text = String::new();
    for sign in signs(leads_the_move) {
        text.extend(sign.chars().chain([THIN_SPACE]));
    }
    match before.turn() {
        Color::White => text += &format!("{}.", before.fullmove_number()),
        Color::Black if numbered => text += &format!("{}...", before.fullmove_number()),
        Color::Black => {}
    }
    text.extend(before.san(mv).chars().map(figurine));
    text.extend(signs(Nag::judges_move));
    for sign in signs(|nag| !nag.judges_move() && !leads_the_move(nag)) {
        text.extend([THIN_SPACE].into_iter().chain(sign.chars()));
    }
    text
}

/// "With the idea", "better is" and their kin.
fn leads_the_move(nag: Nag) -> bool {
    (140..=145).contains(&nag.0)
}

fn figurine(letter: char) -> char {
    match letter {
        'K' => '♔',
        'Q' => '♕',
        'R' => '♖',
        'B' => '♗',
        'N' => '♘',
        other => other,
    }
}

pub(crate) fn is_figurine(letter: char) -> bool {
    ('♔'..='♟').contains(&letter)
}

struct Writer<'a, 'd> {
    game: &'a Game,
    diagrams: &'d BTreeSet<NodeId>,
    blocks: Vec<Block<'a>>,
    /// The paragraph so far.
    tokens: Vec<Token<'a>>,
    depth: usize,
}

impl<'a> Writer<'a, '_> {
    /// The moves after `from`, each followed by its alternatives.
    fn continuation(&mut self, from: NodeId) {
        let game = self.game;
        for id in line_from(game, from) {
            let Some((&main, others)) = game[id].children().split_first() else { break };
            self.play(main);
            // Brackets for some alternatives and paragraphs for others would muddle their order.
            let in_brackets = self.depth > 0 && others.iter().all(|&other| self.is_slight(other));
            others.iter().for_each(|&other| self.variation(other, in_brackets));
        }
    }

    fn variation(&mut self, first: NodeId, in_brackets: bool) {
        if in_brackets {
            self.tokens.push(Token::Open);
        } else {
            self.end_paragraph();
            self.depth += 1;
        }
        self.play(first);
        self.continuation(first);
        if in_brackets {
            self.tokens.push(Token::Close);
        } else {
            self.end_paragraph();
            self.depth -= 1;
        }
    }

    /// Whether a line is short, with few words, no branch and no diagram.
    fn is_slight(&self, first: NodeId) -> bool {
        line_from(self.game, first).enumerate().all(|(index, id)| {
            let (node, notes) = (&self.game[id], self.game[id].notes());
            let brief = |text: &str| text.len() < 80 && !text.contains('\n');
            let plain = node.children().len() < 2 && !self.diagrams.contains(&id);
            index < 10 && plain && brief(&notes.before) && brief(&notes.comment)
        })
    }

    fn play(&mut self, id: NodeId) {
        self.comment(&self.game[id].notes().before);
        self.leave_comment();
        let numbered = !matches!(self.tokens.last(), Some(Token::Move(..)));
        self.tokens.push(Token::Move(id, move_text(self.game, id, numbered)));
        self.after_move(id);
    }

    fn after_move(&mut self, id: NodeId) {
        if self.diagrams.contains(&id) {
            self.end_paragraph();
            self.blocks.push(Block::Diagram { depth: self.depth, node: id });
        }
        self.comment(&self.game[id].notes().comment);
    }

    /// On the main line, comments and moves are in separate paragraphs.
    fn comment(&mut self, text: &'a str) {
        let parts = text.split("\n\n").map(str::trim).filter(|part| !part.is_empty());
        for (index, part) in parts.enumerate() {
            if index > 0 || self.depth == 0 {
                self.end_paragraph();
            }
            self.tokens.push(Token::Comment(part));
        }
    }

    fn leave_comment(&mut self) {
        if self.depth == 0 && matches!(self.tokens.last(), Some(Token::Comment(_))) {
            self.end_paragraph();
        }
    }

    fn end_paragraph(&mut self) {
        if !self.tokens.is_empty() {
            let tokens = std::mem::take(&mut self.tokens);
            self.blocks.push(Block::Paragraph { depth: self.depth, tokens });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::game;

    /// A line for each block, indented by its depth.
    fn outline(pgn: &str) -> Vec<String> {
        let game = game(pgn);
        let marked = nodes(&game).filter(|&id| game[id].notes().wants_diagram()).collect();
        let word = |token: &Token| match token {
            Token::Move(_, text) => text.replace(THIN_SPACE, "_"),
            Token::Comment(text) | Token::Result(text) => text.to_string(),
            Token::Open => "(".into(),
            Token::Close => ")".into(),
        };
        let line = |block: &Block| match block {
            Block::Paragraph { depth, tokens } => {
                ">".repeat(*depth) + &tokens.iter().map(word).collect::<Vec<_>>().join(" ")
            }
            Block::Diagram { depth, .. } => ">".repeat(*depth) + "diagram",
        };
        blocks(&game, &marked).iter().map(line).collect()
    }

    #[test]
    fn comments_diagrams_and_variations_interrupt_the_main_line() {
        let pgn = "{Intro} 1. e4 e5 2. Nf3! $14 {[#] Good} (2. f4 exf4 (2... d5) 3. Bc4 {or} Qh4+)
                   2... Nc6 {Last} 1/2-1/2";
        let expected = [
            "Intro",
            "1.e4 e5 2.♘f3!_+=",
            "diagram",
            "Good",
            ">2.f4 exf4 ( 2...d5 ) 3.♗c4 or 3...♕h4+",
            "2...♘c6",
            "Last",
            "½–½",
        ];
        assert_eq!(outline(pgn), expected);
    }

    #[test]
    fn a_variation_that_branches_gets_a_paragraph() {
        let expected = ["1.e4", ">1.d4 d5", ">>≥_1...♘f6 2.c4 ( 2.♘f3 )", ">2.c4", "1...e5"];
        assert_eq!(outline("1. e4 (1. d4 d5 (1... Nf6 $142 2. c4 (2. Nf3)) 2. c4) e5 *"), expected);
    }

    #[test]
    fn what_could_not_be_read_is_printed_too() {
        let lines = outline("1. e4 e5 2. Ke3 {precious} *");
        assert!(lines[1].starts_with("Could not be read:") && lines[1].contains("precious"));
    }
}
