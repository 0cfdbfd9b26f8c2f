//! Drives the real `tabiya` binary with a real pointer, keyboard and file dialog under Xvfb.
#![cfg(target_os = "linux")]

mod desktop;

use desktop::{Desktop, eventually};

#[test]
fn a_position_is_played_annotated_saved_reopened_and_recovered() {
    let desktop = Desktop::start();
    let window = desktop.launch(&["--fen", "8/P6k/8/8/8/8/8/K7 w - - 0 1"]);
    window.drag(1, "a1", "b1");
    window.expect("1. Kb1 *", 1);
    window.click("h7");
    window.click("g6");
    window.drag(1, "a7", "a8");
    window.click("a6");
    window.expect("1. Kb1 Kg6 2. a8=R *", 3);

    window.keys("Left Left");
    window.expect("1. Kb1 Kg6 2. a8=R *", 1);
    window.keys("Right Right");
    window.drag(3, "a8", "a6");
    let annotated = "1. Kb1 Kg6 2. a8=R {[%cal Ga8a6]} *";
    window.expect(annotated, 3);

    // The dialog adds no extension, so the app must.
    window.keys("ctrl+s");
    desktop.answer_dialog(&desktop.home().join("ending"));
    let file = desktop.home().join("ending.pgn");
    eventually("the saved file", || {
        std::fs::read_to_string(&file).ok().filter(|pgn| pgn.contains(annotated))
    });

    window.keys("ctrl+w");
    window.expect("*", 0);
    window.keys("ctrl+o");
    desktop.answer_dialog(&file);
    window.expect(annotated, 0);
    window.keys("Right");
    window.expect(annotated, 1);

    // Dropping the window kills the process without warning.
    drop(window);
    let window = desktop.launch(&[]);
    window.drag(1, "g7", "g8");
    window.drag(1, "h7", "h6");
    window.expect("1. Kb1 Kg6 (1... Kh6) 2. a8=R {[%cal Ga8a6]} *", 2);
}

#[test]
fn on_first_launch_the_computer_answers_a_move() {
    let desktop = Desktop::start();
    let window = desktop.launch(&[]);
    window.drag(1, "e2", "e4");
    eventually("the computer's reply", || {
        window.state().filter(|(moves, ply)| moves.starts_with("1. e4 ") && *ply == 2)
    });
}

#[test]
fn a_window_that_cannot_open_says_why_in_a_message_box_and_the_log() {
    let desktop = Desktop::start();
    // The desktop works, as the message box needs, but the app finds no graphics driver.
    let missing = desktop.home().join("missing");
    let mut command = desktop.command(env!("CARGO_BIN_EXE_tabiya"));
    command.env("LIBGL_DRIVERS_PATH", &missing).env("__EGL_VENDOR_LIBRARY_DIRS", &missing);
    let mut app = command
        .env("__GLX_VENDOR_LIBRARY_NAME", "missing")
        .env("MESA_GL_VERSION_OVERRIDE", "1.4")
        .spawn()
        .unwrap();
    desktop.close_message_box();
    assert_eq!(app.wait().unwrap().code(), Some(1));
    let log = std::fs::read_to_string(desktop.home().join(".local/share/tabiya/crash.log"));
    assert!(log.unwrap().contains("cannot open a window: "));
}
