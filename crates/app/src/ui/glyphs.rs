//! How annotation glyphs are written and coloured.

use egui::Color32;
use tabiya_ai::review::Judgement;
use tabiya_core::Nag;

use super::theme::Palette;
use crate::model::board::edit::DIAGRAM_GLYPH;

/// The glyph that judges the move itself, such as "?!".
pub fn verdict(nags: &[Nag]) -> Option<Nag> {
    nags.iter().copied().find(|nag| (Nag::GOOD..=Nag::DUBIOUS).contains(nag))
}

pub fn color(nag: Nag, palette: &Palette) -> Option<Color32> {
    match nag {
        Nag::GOOD | Nag::BRILLIANT => Some(palette.good),
        Nag::INTERESTING => Some(palette.link),
        Nag::DUBIOUS => Some(palette.caution),
        Nag::MISTAKE => Some(palette.warning),
        Nag::BLUNDER => Some(palette.danger),
        _ => None,
    }
}

pub fn judgement_color(judgement: Judgement, palette: &Palette) -> Color32 {
    match judgement {
        Judgement::Inaccuracy => palette.caution,
        Judgement::Mistake => palette.warning,
        Judgement::OnlyMove => palette.good,
        _ => palette.danger,
    }
}

pub fn text(nag: Nag) -> String {
    match nag.symbol() {
        // None of our fonts has these two.
        Some("⩲") => "+=".into(),
        Some("⩱") => "=+".into(),
        // Its sign, an empty box, passes for a missing glyph.
        Some(_) if nag == Nag::ONLY_MOVE => "only".into(),
        Some(symbol) => symbol.into(),
        None => format!("${}", nag.0),
    }
}

/// A move followed by its glyphs, as a book prints it: "Nf3!? ±".
pub fn annotated(mut san: String, nags: &[Nag]) -> String {
    let verdict = verdict(nags);
    san.extend(verdict.map(text));
    for &nag in nags.iter().filter(|&&nag| Some(nag) != verdict && nag != DIAGRAM_GLYPH) {
        san.push(' ');
        san += &text(nag);
    }
    san
}
