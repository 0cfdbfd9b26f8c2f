//! The Tabiya desktop app. Its only stable item is [`run`].

mod app;
mod look;
mod model;
mod services;
#[cfg(test)]
mod tests;
mod ui;
#[doc(hidden)]
pub mod unstable;
mod words;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use egui::ViewportBuilder;
use tabiya_ai::endgame::Tables;

use crate::app::App;
use crate::model::Action;
use crate::model::boards::Placement;
use crate::model::files::FileAction;
use crate::model::settings::SMALLEST_WINDOW;
use crate::services::crash;
use crate::services::home::{Folders, Home};

/// Play, review, annotate and keep your chess games.
///
/// With no argument, Tabiya returns to where you left off.
#[derive(Parser)]
#[command(name = "tabiya", version)]
struct Arguments {
    /// A PGN or FEN file to open on the analysis board
    file: Option<PathBuf>,
    /// A position to open on the analysis board
    #[arg(long, conflicts_with = "file")]
    fen: Option<String>,
}

/// Reads the command line and runs the window until it is closed.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let folders = Folders::of_user();
    let data = folders.data.clone();
    crash::log_panics(data.clone());
    Tables::in_folder(tabiya_library::cache_folder().join("endgames")).make_global();
    let (home, stored) = Home::open(folders);

    let viewport = ViewportBuilder::default()
        .with_app_id("tabiya")
        .with_icon(ui::board::app_icon())
        .with_inner_size(stored.settings.clone().in_range().window_size)
        .with_min_inner_size(SMALLEST_WINDOW)
        .with_maximized(stored.settings.maximized);
    let options = eframe::NativeOptions {
        viewport,
        renderer: eframe::Renderer::Glow,
        dithering: false,
        ..Default::default()
    };
    let has_opened = Cell::new(false);
    let create = |creation: &eframe::CreationContext| {
        has_opened.set(true);
        let mut app = App::new(&creation.egui_ctx, home, stored);
        let open = arguments.file.map(|path| FileAction::Open(path, None, Placement::NewTab));
        if let Some(action) =
            open.or(arguments.fen.map(|fen| FileAction::LoadFen(fen, Placement::NewTab)))
        {
            app.act(Action::File(action));
        }
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    let run = AssertUnwindSafe(|| eframe::run_native("Tabiya", options, Box::new(create)));
    let cause = match panic::catch_unwind(run) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => error.to_string(),
        Err(panic) if has_opened.get() => panic::resume_unwind(panic),
        // Some drivers make the graphics libraries panic.
        Err(_) => "the graphics library failed".into(),
    };
    crash::report_no_window(&data, &cause);
    ExitCode::FAILURE
}
