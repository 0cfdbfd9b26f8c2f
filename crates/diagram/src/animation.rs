//! A game's main line as an animated GIF, between the players' names.

use std::collections::HashMap;

use ecolor::Color32;
use emath::pos2;
use gif::{Encoder, Frame, Repeat};
use resvg::tiny_skia::Pixmap;
use tabiya_core::{Color, Game, NodeId};

use crate::export::report;
use crate::notation::{line_from, move_text};
use crate::picture::{Rasteriser, fill, skia_color, solid};
use crate::text::{Line, Style, Typesetter};
use crate::{ExportError, Exported, Options, Progress, Scene, figure, heading};

const MAX_PLIES: usize = 1_000;
const SQUARE: u32 = 60;
const WIDTH: usize = 8 * SQUARE as usize;
/// The height of the strip for a player's name.
const STRIP: usize = 34;
const HEIGHT: usize = WIDTH + 2 * STRIP;
const BACKGROUND: Color32 = Color32::from_rgb(0x26, 0x24, 0x21);
const TEXT: Color32 = Color32::from_rgb(0xF2, 0xF0, 0xEC);
/// How long a frame stays, in hundredths of a second. One with arrows or a glyph stays twice as long.
const DELAY: u16 = 100;
const LAST_DELAY: u16 = 400;
/// The index of the pixels that a frame leaves as they were.
const UNCHANGED: u8 = 0;

type Pixel = [u8; 4];

pub(crate) fn gif(
    game: &Game,
    options: &Options,
    progress: Progress,
) -> Result<Exported, ExportError> {
    let line: Vec<_> = line_from(game, NodeId::ROOT).collect();
    if line.len() > MAX_PLIES + 1 {
        return Err(ExportError::TooLarge("1,000 half-moves if it is a GIF"));
    }
    let mut encoder =
        Encoder::new(Vec::new(), WIDTH as u16, HEIGHT as u16, &[]).map_err(ExportError::failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(ExportError::failed)?;
    let (mut rasteriser, mut typesetter) =
        (Rasteriser::new(&options.pieces, SQUARE), Typesetter::new());
    // Clear, so that every pixel of the first frame differs.
    let mut shown = vec![0; WIDTH * HEIGHT * 4];

    for (index, &id) in line.iter().enumerate() {
        report(progress, index as f32, line.len())?;
        let (view, is_last) = (options.view(game, id), index + 1 == line.len());
        let mut strip = |color| {
            let mut remark = Vec::new();
            remark.extend((game[id].position().turn() != color).then(|| move_text(game, id, true)));
            let result = heading::result(game).filter(|_| is_last && color == view.bottom);
            remark.extend(result.map(String::from));
            name_strip(&mut typesetter, game, color, &remark.join(" · "))
        };
        let board = rasteriser.board(&Scene::still(&view).marks);
        let next = [strip(!view.bottom).data(), board.data(), strip(view.bottom).data()].concat();
        let delay = match is_last {
            true => LAST_DELAY,
            false if view.badge.is_some() || !view.shapes.is_empty() => 2 * DELAY,
            false => DELAY,
        };
        let frame = Frame { delay, ..changes(shown.as_chunks().0, next.as_chunks().0) };
        encoder.write_frame(&frame).map_err(ExportError::failed)?;
        shown = next;
    }
    let bytes = encoder.into_inner().map_err(ExportError::failed)?;
    Ok(Exported { bytes, missing: typesetter.missing })
}

/// The player's name on the left, and `remark` on the right.
fn name_strip(typesetter: &mut Typesetter, game: &Game, color: Color, remark: &str) -> Pixmap {
    const MARGIN: f32 = 10.0;
    let mut strip = Pixmap::new(WIDTH as u32, STRIP as u32).expect("the size is in range");
    strip.fill(skia_color(BACKGROUND));
    let name = heading::player(game, color).unwrap_or_else(|| color.to_string());
    let name = typesetter.line(&name, Style::bold(16.0), 320.0);
    let remark = typesetter.line(remark, Style::regular(16.0), 150.0);
    let mut write = |line: &Line, x| {
        if let Some(path) = figure::lettering(line, pos2(x, 23.0)) {
            fill(&mut strip, &path, solid(TEXT));
        }
    };
    write(&name, MARGIN);
    write(&remark, WIDTH as f32 - MARGIN - remark.width);
    strip
}

/// The smallest frame that turns `old` into `new`, with a palette of its own.
fn changes(old: &[Pixel], new: &[Pixel]) -> Frame<'static> {
    let mut changed = Vec::new();
    for (y, (old, new)) in old.chunks(WIDTH).zip(new.chunks(WIDTH)).enumerate() {
        if old != new {
            changed.extend((0..WIDTH).filter(|&x| old[x] != new[x]).map(|x| (x, y, new[x])));
        }
    }
    let span = |place: fn(&(usize, usize, Pixel)) -> usize| {
        let first = changed.iter().map(place).min().unwrap_or(0);
        (first, changed.iter().map(place).max().unwrap_or(0) - first + 1)
    };
    let ((left, width), (top, height)) = (span(|pixel| pixel.0), span(|pixel| pixel.1));

    let stretches = || changed.chunk_by(|one, next| one.2 == next.2);
    let mut counts = HashMap::new();
    for stretch in stretches() {
        *counts.entry(stretch[0].2).or_insert(0) += stretch.len();
    }
    let (palette, indices) = palette(counts);
    let mut buffer = vec![UNCHANGED; width * height];
    for stretch in stretches() {
        let index = indices[&stretch[0].2];
        stretch.iter().for_each(|&(x, y, _)| buffer[(y - top) * width + x - left] = index);
    }
    Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        transparent: Some(UNCHANGED),
        palette: Some(palette),
        buffer: buffer.into(),
        ..Frame::default()
    }
}

/// The commonest colours, and the index that stands for each colour. A general quantiser would
/// shift the squares' colours from frame to frame; here they are exact, and only edges are rounded.
fn palette(counts: HashMap<Pixel, usize>) -> (Vec<u8>, HashMap<Pixel, u8>) {
    /// A colour with this many pixels is an area, and not an edge.
    const AREA: usize = 100;
    /// The squared distance within which an edge's colour makes do with another.
    const NEAR: u32 = 60;
    let distance = |one: Pixel, other: Pixel| {
        let step = |channel: usize| u32::from(one[channel].abs_diff(other[channel])).pow(2);
        step(0) + step(1) + step(2)
    };
    let mut colors: Vec<_> = counts.into_iter().collect();
    colors.sort_unstable_by_key(|&(color, count)| (usize::MAX - count, color));

    let (mut chosen, mut indices) = (Vec::new(), HashMap::new());
    for (color, count) in colors {
        let nearest =
            (1..=u8::MAX).zip(&chosen).map(|(index, &it)| (distance(color, it), index)).min();
        let is_full = chosen.len() == usize::from(u8::MAX);
        let index = match nearest {
            Some((away, index)) if is_full || (away < NEAR && count < AREA) => index,
            _ => {
                chosen.push(color);
                chosen.len() as u8
            }
        };
        indices.insert(color, index);
    }
    let channels = chosen.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]);
    ([0; 3].into_iter().chain(channels).collect(), indices)
}
