//! Whole files of each kind, read back.

use std::ops::ControlFlow;

use resvg::usvg;
use tabiya_core::{Game, NodeId, pgn};

use crate::*;

const ANNOTATED: &str = r#"[White "Ёжиков <b> & Co"] [Black "Παπάς"]
    1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6?? {[#] [%cal Rh5f7] </p><script>alert(1)</script>} (3... g6)
    4. Qxf7# 1-0"#;

pub fn game(text: &str) -> Game {
    pgn::read_str(text).remove(0).game.unwrap()
}

fn games(text: &str, count: usize) -> Games {
    let mut games = Games::default();
    std::iter::repeat_n(game(text), count).for_each(|game| games.push(game).unwrap());
    games
}

fn exported(format: Format, options: &Options) -> Vec<u8> {
    games(ANNOTATED, 1).export(format, options, &mut |_| ControlFlow::Continue(())).unwrap().bytes
}

#[test]
fn an_svg_looks_like_the_png_in_both_piece_sets() {
    for style in PieceStyle::ALL {
        let options = Options { pieces: PieceSet::of(style), ply: Some(6), ..Options::default() };
        let svg = exported(Format::Svg, &options);
        assert!(
            String::from_utf8_lossy(&svg).contains("<title>Ёжиков &lt;b&gt; &amp; Co – Παπάς<")
        );
        let tree = usvg::Tree::from_data(&svg, &Default::default(), &Default::default()).unwrap();
        let mut drawn = resvg::tiny_skia::Pixmap::new(400, 400).unwrap();
        resvg::render(&tree, Default::default(), &mut drawn.as_mut());

        let game = game(ANNOTATED);
        let view = options.view(&game, game.main_line().nth(5).unwrap());
        let png = Picture::new(&view, &options.pieces).pixels(400);
        let unlike = png.iter().zip(drawn.data()).filter(|(a, b)| a.abs_diff(**b) > 60).count();
        assert!(unlike < 300, "{unlike} samples differ");
    }
}

#[test]
fn a_gif_ends_on_the_last_position_in_the_exact_colours() {
    let options = Options::default();
    let file = exported(Format::Gif, &options);
    let mut reading = gif::DecodeOptions::new();
    reading.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = reading.read_info(&file[..]).unwrap();
    let mut screen = image::RgbaImage::new(decoder.width().into(), decoder.height().into());
    let mut delays = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let (left, top, width) =
            (u32::from(frame.left), u32::from(frame.top), u32::from(frame.width));
        for (index, pixel) in (0..).zip(frame.buffer.as_chunks::<4>().0).filter(|(_, it)| it[3] > 0)
        {
            screen[(left + index % width, top + index / width)].0 = *pixel;
        }
        delays.push(frame.delay);
    }
    assert_eq!(delays, [100, 100, 100, 100, 100, 100, 200, 400]);

    let game = game(ANNOTATED);
    let last = Picture::new(&options.view(&game, game.line_end(NodeId::ROOT)), &options.pieces)
        .pixels(480);
    let board = &screen.as_raw()[34 * 480 * 4..];
    assert!(last.iter().zip(board).all(|(a, b)| a.abs_diff(*b) < 40));
    assert_eq!(
        [screen[(90, 300)].0, screen[(30, 300)].0],
        [[0x77, 0x9A, 0x58, 255], [0xEA, 0xEB, 0xC8, 255]]
    );
}

#[test]
fn a_web_page_keeps_text_as_text_and_names_no_address() {
    let page = String::from_utf8(exported(Format::Html, &Options::default())).unwrap();
    assert!(page.contains("&lt;/p&gt;&lt;script&gt;alert(1)") && page.contains("Ёжиков &lt;b&gt;"));
    assert_eq!((page.matches("<script").count(), page.matches("://").count()), (1, 0));
    // Black's third move and its alternative both follow the fifth half-move.
    assert_eq!(page.matches(r#"data-after="5""#).count(), 2);
}

#[test]
fn a_long_export_reports_progress_and_can_be_cancelled() {
    for format in [Format::Pdf, Format::Html, Format::Gif] {
        let mut shares = Vec::new();
        let outcome = games(ANNOTATED, 4).export(format, &Options::default(), &mut |share| {
            shares.push(share);
            if share < 0.5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert!(matches!(outcome, Err(ExportError::Cancelled)));
        assert!(shares.is_sorted() && shares.len() > 2, "{shares:?}");
    }
}

#[test]
fn too_much_is_refused_as_it_comes() {
    let refusal = games("1. e4", MAX_GAMES).push(Game::default()).unwrap_err();
    assert_eq!(refusal.to_string(), "one export holds at most 2,000 games or positions");
}

#[test]
fn the_deepest_variations_fit_in_a_column() {
    let depth = pgn::MAX_DEPTH - 1;
    let text = format!("1. e4 {}{} *", "(1. d4 {[#]} ".repeat(depth), ")".repeat(depth));
    let pdf = games(&text, 1)
        .export(Format::Pdf, &Options::default(), &mut |_| ControlFlow::Continue(()));
    assert!(pdf.unwrap().bytes.starts_with(b"%PDF"));
}
