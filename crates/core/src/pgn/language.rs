//! Games whose pieces are not named in English.
//!
//! A letter alone proves nothing: `R` is a rook in English, a king in French and a knight in
//! Finnish. A language counts only if the whole game is legal in it.

use super::header::Header;
use super::lexer::{Lexer, Token};
use super::problem::{Place, Refusal, Report};
use super::replay::{Visitor, replay};
use crate::Move;
use crate::san::Language;

const LANGUAGES: &[Language] = &[
    Language { name: "German", letters: &["K", "D", "T", "L", "S"] },
    Language { name: "French", letters: &["R", "D", "T", "F", "C"] },
    Language { name: "Spanish or Italian", letters: &["R", "D", "T", "A", "C"] },
    Language { name: "Portuguese", letters: &["R", "D", "T", "B", "C"] },
    Language { name: "Dutch", letters: &["K", "D", "T", "L", "P"] },
    Language { name: "Russian", letters: &["Кр", "Ф", "Л", "С", "К"] },
    Language { name: "Polish", letters: &["K", "H", "W", "G", "S"] },
    Language { name: "Czech", letters: &["K", "D", "V", "S", "J"] },
    Language { name: "Hungarian", letters: &["K", "V", "B", "F", "H"] },
    Language { name: "Romanian", letters: &["R", "D", "T", "N", "C"] },
    Language { name: "Turkish", letters: &["Ş", "V", "K", "F", "A"] },
    Language { name: "Finnish", letters: &["K", "D", "T", "L", "R"] },
    Language { name: "Icelandic", letters: &["K", "D", "H", "B", "R"] },
    Language { name: "English with P for pawns", letters: &["K", "Q", "R", "B", "N", "P"] },
];

impl Visitor for Vec<Move> {
    fn play(&mut self, mv: Move) {
        self.push(mv);
    }
}

/// For a game that fails in English at the offset `fault`: the language that reads it, and the
/// names of all that read it alike. `None` if it is just an English game with a fault.
pub(super) fn detect(
    text: &str,
    header: &Header,
    fault: usize,
    report: &mut Report,
) -> Result<Option<(&'static Language, String)>, Refusal> {
    let tokens = |language| Lexer::new(text.as_bytes(), header.movetext.start, language);
    let spells_all = |language| !tokens(language).any(|token| token == Token::Unknown);
    let possible: Vec<_> = LANGUAGES.iter().filter(|&it| spells_all(Some(it))).collect();
    let (legal, readings): (Vec<_>, Vec<_>) =
        possible.iter().filter_map(|&it| Some((it, moves(text, header, it)?))).unzip();
    let refusal = |message| Err(Refusal(fault, message));
    match legal.first() {
        Some(first) if readings.iter().all(|moves| *moves == readings[0]) => {
            Ok(Some((first, names(&legal))))
        }
        Some(_) => refusal(format!("the piece letters could be {}, which differ", names(&legal))),
        None if possible.is_empty() || spells_all(None) => Ok(None),
        None => {
            let names = names(&possible);
            let message = format!("the piece letters look {names}, but then some move is illegal");
            // The moves before the fault stand, unless a letter of theirs may mean another piece.
            let before = &text.as_bytes()[..fault];
            let so_far = |language| Lexer::new(before, header.movetext.start, language);
            if !possible.iter().all(|&it| so_far(Some(it)).eq(so_far(None))) {
                return refusal(message);
            }
            report.warn(fault, message);
            Ok(None)
        }
    }
}

/// Every move of the game, if all are legal in `language`.
fn moves(text: &str, header: &Header, language: &Language) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    let report = &mut Report::new(text, Place::START);
    matches!(replay(text, header, Some(language), &mut moves, report), Ok(None)).then_some(moves)
}

fn names(languages: &[&Language]) -> String {
    languages.iter().take(3).map(|language| language.name).collect::<Vec<_>>().join(" or ")
}
