//! Sets words in the built-in fonts, and breaks them into lines.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use rustybuzz::{Direction, Face, Script, ShapePlan, UnicodeBuffer};

use crate::Font;
use crate::notation::is_figurine;

/// Figurines are drawn small in their font.
const FIGURINE_SCALE: f32 = 1.17;
/// The word cache is emptied at this size.
const CACHED_WORDS: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub bold: bool,
    pub size: f32,
}

impl Style {
    pub const fn regular(size: f32) -> Self {
        Self { bold: false, size }
    }

    pub const fn bold(size: f32) -> Self {
        Self { bold: true, size }
    }

    fn font(self) -> Font {
        if self.bold { Font::Bold } else { Font::Regular }
    }
}

/// Lengths are in ems.
#[derive(Clone, Debug)]
pub(crate) struct Glyph {
    pub id: u32,
    pub advance: f32,
    pub offset: [f32; 2],
    /// What it stands for, in its run's text.
    pub text: Range<usize>,
}

/// Glyphs of one font, from left to right.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub font: Font,
    pub style: Style,
    pub text: String,
    pub glyphs: Vec<Glyph>,
}

impl Run {
    pub fn width(&self) -> f32 {
        self.glyphs.iter().map(|glyph| glyph.advance).sum::<f32>() * self.style.size
    }
}

/// A line, or one word of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    pub runs: Vec<Run>,
    pub width: f32,
    right_to_left: bool,
}

impl Line {
    fn append(&mut self, other: Line) {
        self.width += other.width;
        for run in other.runs {
            match self.runs.last_mut() {
                Some(last) if (last.font, last.style) == (run.font, run.style) => {
                    let shift = last.text.len();
                    last.text += &run.text;
                    last.glyphs.extend(run.glyphs.into_iter().map(|glyph| Glyph {
                        text: glyph.text.start + shift..glyph.text.end + shift,
                        ..glyph
                    }));
                }
                _ => self.runs.push(run),
            }
        }
    }
}

pub(crate) struct Typesetter {
    faces: [Face<'static>; 3],
    plans: HashMap<(Font, Script), ShapePlan>,
    /// By text, weight and the bits of the size.
    words: HashMap<(String, bool, u32), Line>,
    /// The characters met that no font has.
    pub missing: BTreeSet<char>,
}

impl Typesetter {
    pub fn new() -> Self {
        let face = |font: Font| Face::from_slice(font.bytes(), 0).expect("our own fonts are valid");
        let (plans, words, missing) = Default::default();
        Self { faces: Font::ALL.map(face), plans, words, missing }
    }

    /// `text` in lines of at most `width`.
    pub fn paragraph(&mut self, text: &str, style: Style, width: f32) -> Vec<Line> {
        self.wrap(text.split_whitespace().map(|word| (word, style)), width)
    }

    /// As much of `text` as fits in one line, with an ellipsis if that is not all.
    pub fn line(&mut self, text: &str, style: Style, width: f32) -> Line {
        // No line holds more than this, and the rest is not worth setting.
        let text: String = text.chars().take(400).collect();
        let mut lines = self.paragraph(&text, style, width - style.size).into_iter();
        let mut line = lines.next().unwrap_or_default();
        if lines.next().is_some() {
            line.append(self.word("…", style));
        }
        line
    }

    /// Lines are broken between words, and within one only if it is wider than a line.
    pub fn wrap<'a>(
        &mut self,
        words: impl IntoIterator<Item = (&'a str, Style)>,
        width: f32,
    ) -> Vec<Line> {
        let (mut lines, mut waiting, mut used) = (Vec::new(), Vec::new(), 0.0);
        for (text, style) in words {
            let space = self.word(" ", style);
            for part in self.parts(text, style, width) {
                let word = self.word(part, style);
                if used + word.width > width && !waiting.is_empty() {
                    lines.push(join(std::mem::take(&mut waiting)));
                    used = 0.0;
                }
                used += word.width + space.width;
                waiting.push((word, space.clone()));
            }
        }
        lines.extend((!waiting.is_empty()).then(|| join(waiting)));
        lines
    }

    /// `text` in stretches that each fit in `width`.
    fn parts<'a>(&self, text: &'a str, style: Style, width: f32) -> Vec<&'a str> {
        if text.len() as f32 * style.size < width {
            return vec![text];
        }
        let (mut parts, mut start, mut used) = (Vec::new(), 0, 0.0);
        for (index, letter) in text.char_indices() {
            let face = &self.faces[self.font_for(letter, style).unwrap_or(style.font()) as usize];
            let units = face.glyph_hor_advance(face.glyph_index(letter).unwrap_or_default());
            let advance = f32::from(units.unwrap_or(0)) / face.units_per_em() as f32 * style.size;
            if used + advance > width && index > start {
                parts.push(&text[start..index]);
                (start, used) = (index, 0.0);
            }
            used += advance;
        }
        parts.push(&text[start..]);
        parts
    }

    fn font_for(&self, letter: char, style: Style) -> Option<Font> {
        let has = |&font: &Font| self.faces[font as usize].glyph_index(letter).is_some();
        [style.font(), Font::Signs].into_iter().find(has)
    }

    fn word(&mut self, text: &str, style: Style) -> Line {
        let key = (text.replace(char::is_control, ""), style.bold, style.size.to_bits());
        if let Some(word) = self.words.get(&key) {
            return word.clone();
        }
        let mut letters = Vec::new();
        for letter in key.0.chars() {
            let font = self.font_for(letter, style);
            self.missing.extend(font.is_none().then_some(letter));
            letters.push((font.unwrap_or(style.font()), letter));
        }
        let mut word = Line::default();
        for stretch in letters.chunk_by(|one, next| one.0 == next.0) {
            let text: String = stretch.iter().map(|&(_, letter)| letter).collect();
            let scale = if text.starts_with(is_figurine) { FIGURINE_SCALE } else { 1.0 };
            let (run, direction) =
                self.shape(stretch[0].0, text, Style { size: style.size * scale, ..style });
            word.right_to_left |= direction == Direction::RightToLeft;
            word.width += run.width();
            word.runs.push(run);
        }
        if word.right_to_left {
            word.runs.reverse();
        }
        if self.words.len() == CACHED_WORDS {
            self.words.clear();
        }
        self.words.insert(key, word.clone());
        word
    }

    fn shape(&mut self, font: Font, text: String, style: Style) -> (Run, Direction) {
        let face = &self.faces[font as usize];
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&text);
        buffer.guess_segment_properties();
        let (direction, script) = (buffer.direction(), buffer.script());
        buffer.set_script(script);
        // Ligatures would keep a search of the PDF from finding "first".
        let plan = self.plans.entry((font, script)).or_insert_with(|| {
            let features = ["-liga".parse().expect("it is a feature")];
            ShapePlan::new(face, direction, Some(script), None, &features)
        });
        let shaped = rustybuzz::shape_with_plan(face, plan, buffer);

        let starts: BTreeSet<_> =
            shaped.glyph_infos().iter().map(|it| it.cluster as usize).collect();
        let ems = |units: i32| units as f32 / face.units_per_em() as f32;
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(|(info, at)| {
            let start = info.cluster as usize;
            Glyph {
                id: info.glyph_id,
                advance: ems(at.x_advance),
                offset: [ems(at.x_offset), ems(at.y_offset)],
                text: start..starts.range(start + 1..).next().map_or(text.len(), |&end| end),
            }
        });
        (Run { font, style, glyphs: glyphs.collect(), text }, direction)
    }
}

/// Joins words, each with the space that goes before it. Hebrew and Arabic ones run leftwards.
fn join(mut words: Vec<(Line, Line)>) -> Line {
    words
        .chunk_by_mut(|one, next| one.0.right_to_left && next.0.right_to_left)
        .for_each(<[_]>::reverse);
    let mut line = Line::default();
    for (index, (word, space)) in words.into_iter().enumerate() {
        if index > 0 {
            line.append(space);
        }
        line.append(word);
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    const STYLE: Style = Style::regular(10.0);

    fn text(line: &Line) -> String {
        line.runs.iter().map(|run| run.text.as_str()).collect()
    }

    #[test]
    fn lines_fit_and_keep_every_letter() {
        let words = format!("Ход 12.♘f3 είναι {} the end", "W".repeat(90));
        let mut typesetter = Typesetter::new();
        let lines = typesetter.paragraph(&words, STYLE, 100.0);
        assert!(lines.len() > 8 && lines.iter().all(|line| line.width <= 100.5));
        let set: String = lines.iter().map(text).collect();
        assert_eq!(set.replace(' ', ""), words.replace(' ', ""));
        assert!(typesetter.missing.is_empty());
    }

    #[test]
    fn hebrew_words_run_leftwards_and_missing_letters_are_noted() {
        let mut typesetter = Typesetter::new();
        assert_eq!(text(&typesetter.line("a אב גד b 棋", STYLE, 200.0)), "a גד אב b 棋");
        assert_eq!(typesetter.missing, ['棋'].into());
        assert_eq!(text(&typesetter.line("one two three", STYLE, 50.0)), "one two…");
    }
}
