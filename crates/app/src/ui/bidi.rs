//! Hebrew and Arabic words in their order.
//!
//! egui shapes each such word from right to left, but sets the words from left to right. This
//! moves the finished glyphs, so that every label is mended and the text itself stays as it is.

use std::sync::Arc;

use egui::epaint::text::{Glyph, Row};
use egui::{Context, FullOutput, Galley, Plugin, Shape};
use unicode_bidi::{Level, ParagraphBidiInfo};

pub struct RightToLeft;

impl Plugin for RightToLeft {
    fn debug_name(&self) -> &'static str {
        "right to left"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        output.shapes.iter_mut().for_each(|clipped| mend(&mut clipped.shape));
    }
}

fn mend(shape: &mut Shape) {
    match shape {
        Shape::Vec(shapes) => shapes.iter_mut().for_each(mend),
        Shape::Text(text) if text.galley.text().contains(is_right_to_left) => {
            reorder(Arc::make_mut(&mut text.galley));
        }
        _ => {}
    }
}

/// The blocks of Hebrew, Arabic and their neighbours, with their own punctuation.
fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
}

fn reorder(galley: &mut Galley) {
    // By most letters and not by the first, as a line of a Hebrew comment may start with a move.
    let letters = galley.text().chars().filter(|letter| letter.is_alphabetic());
    let lead: isize = letters.map(|letter| if is_right_to_left(letter) { 1 } else { -1 }).sum();
    let direction = if lead > 0 { Level::rtl() } else { Level::ltr() };
    for placed in &mut galley.rows {
        reorder_row(Arc::make_mut(&mut placed.row), direction, galley.pixels_per_point);
    }
}

fn reorder_row(row: &mut Row, direction: Level, pixels_per_point: f32) {
    // Each glyph with its distance from the row's start, in the order of reading.
    let distances = row.glyphs.iter().scan(0.0, |x, glyph| {
        let start = *x;
        *x += glyph.advance_width;
        Some(start)
    });
    let mut read: Vec<(&Glyph, f32)> = row.glyphs.iter().zip(distances).collect();
    let same_word = |a: &(&Glyph, f32), b: &(&Glyph, f32)| {
        is_right_to_left(a.0.chr) && is_right_to_left(b.0.chr)
    };
    read.chunk_by_mut(same_word).for_each(<[_]>::reverse);

    let text = with_scores_joined(&read.iter().map(|(glyph, _)| glyph.chr).collect::<Vec<_>>());
    if text.is_empty() {
        return;
    }
    let levels =
        ParagraphBidiInfo::new(&text, Some(direction)).reordered_levels_per_char(0..text.len());
    let mut x = 0.0;
    for index in ParagraphBidiInfo::reorder_visual(&levels) {
        let (glyph, was) = read[index];
        let shift = ((x - was) * pixels_per_point).round() / pixels_per_point;
        x += glyph.advance_width;
        let first = glyph.first_vertex as usize;
        let corners = row.visuals.mesh.vertices.get_mut(first..first + 4);
        let Some(corners) = corners.filter(|_| !glyph.uv_rect.is_nothing()) else { continue };
        corners.iter_mut().for_each(|corner| corner.pos.x += shift);
        if levels[index].is_rtl() && "()[]{}<>«»".contains(glyph.chr) {
            for edge in corners.chunks_exact_mut(2) {
                (edge[0].uv, edge[1].uv) = (edge[1].uv, edge[0].uv);
            }
        }
    }
}

/// Makes one number of `1–0`, which would otherwise be turned round into a win for the other side.
fn with_scores_joined(letters: &[char]) -> String {
    let is_number = |at: usize| letters.get(at).is_some_and(|letter| letter.is_numeric());
    let stand_in = |(at, &letter): (usize, &char)| match letter {
        '-' | '–' if is_number(at.wrapping_sub(1)) && is_number(at + 1) => '.',
        '½' => '0',
        letter => letter,
    };
    letters.iter().enumerate().map(stand_in).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::theme;

    /// The letters of a label as they are painted, from left to right.
    fn painted(text: &str) -> String {
        let ctx = Context::default();
        theme::install(&ctx);
        let mut output = ctx.run_ui(Default::default(), |ui| _ = ui.label(text));
        output.textures_delta.clear();
        let Some(Shape::Text(label)) = output.shapes.last().map(|it| &it.shape) else { panic!() };
        let row = &label.galley.rows[0];
        let mut glyphs: Vec<_> = row.glyphs.iter().filter(|it| !it.uv_rect.is_nothing()).collect();
        let middle = |glyph: &Glyph| {
            let corners = &row.visuals.mesh.vertices[glyph.first_vertex as usize..];
            corners[0].pos.x + corners[1].pos.x
        };
        glyphs.sort_by(|a, b| middle(a).total_cmp(&middle(b)));
        glyphs.iter().map(|glyph| glyph.chr).collect()
    }

    fn backwards(text: &str) -> String {
        text.chars().rev().filter(|&letter| letter != ' ').collect()
    }

    #[test]
    fn the_first_word_stands_at_the_right() {
        let case = include_str!("../../../../tests/cases/51-right-to-left.pgn");
        for text in ["علي حسن", "אחת שתיים שלוש", "واحد اثنان"] {
            assert!(case.contains(text));
            assert_eq!(painted(text), backwards(text));
        }
    }

    #[test]
    fn moves_and_results_keep_their_own_order() {
        let (after, wins) = (backwards("אחרי"), backwards("הלבן מנצח"));
        assert_eq!(painted("אחרי Nf3 הלבן מנצח 1–0."), format!(".1–0{wins}Nf3{after}"));
        assert_eq!(painted("Open the file הלבן מנצח now"), format!("Openthefile{wins}now"));
    }
}
