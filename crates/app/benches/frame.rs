//! The time of a frame, up to the triangles for the GPU, with a tree of 10,000 moves in each of ten
//! tabs and the engine running. Run it on a quiet machine.

use std::time::{Duration, Instant};

use egui::{Context, Event, Key, Modifiers, RawInput, Rect, pos2};
use tabiya_core::{Game, NodeId, pgn};

const MOVES: usize = 10_000;
const TABS: usize = 10;
const FRAMES: usize = 200;

/// Random lines of up to twenty moves that branch off anywhere, with a comment on every tenth move.
fn tree() -> Game {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut game, mut nodes) = (Game::default(), vec![NodeId::ROOT]);
    while nodes.len() <= MOVES {
        let mut node = nodes[random.usize(..nodes.len())];
        for _ in 0..if node == NodeId::ROOT { FRAMES } else { random.usize(..20) } {
            let Some(mv) = random.choice(game[node].position().legal_moves()) else { break };
            node = game.play(node, mv).expect("the move is legal");
            if !nodes.contains(&node) {
                nodes.push(node);
            }
            if nodes.len() % 10 == 0 {
                game.notes_mut(node).comment = "A comment of about the usual length.".into();
            }
        }
    }
    game
}

fn press(key: Key) -> Vec<Event> {
    let event = |pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    vec![event(true), event(false)]
}

fn main() -> std::io::Result<()> {
    let (ctx, home) = (Context::default(), tempfile::tempdir()?);
    let mut app = tabiya::unstable::headless(&ctx, home.path());
    let mut frame = |events: Vec<Event>| {
        std::thread::sleep(Duration::from_millis(16));
        let screen_rect = Some(Rect::from_two_pos(pos2(0.0, 0.0), pos2(1920.0, 1080.0)));
        let start = Instant::now();
        let mut output =
            ctx.run_ui(RawInput { screen_rect, events, ..Default::default() }, &mut app);
        std::hint::black_box(
            ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point),
        );
        output.drop_without_applying_deltas();
        start.elapsed()
    };
    let tabs = vec![vec![Event::Paste(pgn::write(&tree()))]; TABS];
    for events in tabs.into_iter().chain([Vec::new(), press(Key::Home), press(Key::L)]) {
        frame(events);
    }
    let mut measure = |name: &str, events: &dyn Fn(usize) -> Vec<Event>| {
        let mut times: Vec<Duration> = (0..FRAMES).map(|index| frame(events(index))).collect();
        times.sort();
        let (median, slow) = (times[FRAMES / 2], times[FRAMES * 99 / 100]);
        println!("{name:<10} median {median:>8.2?}   99th percentile {slow:>8.2?}");
    };
    measure("watching", &|_| Vec::new());
    measure("stepping", &|_| press(Key::ArrowRight));
    measure("typing", &|index| {
        if index == 0 { press(Key::C) } else { vec![Event::Text("a".into())] }
    });
    Ok(())
}
