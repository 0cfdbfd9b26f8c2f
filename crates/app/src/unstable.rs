//! For the frame benchmark. Not stable.

use std::path::Path;

use egui::{Context, Ui};

use crate::app::App;
use crate::services::home::{Folders, Home};

/// The whole app without a window, as a function that makes one frame. Its files go under `home`.
pub fn headless(ctx: &Context, home: &Path) -> impl FnMut(&mut Ui) + use<> {
    let (home, mut stored) = Home::open(Folders::under(home));
    stored.settings.muted = true;
    let mut app = App::new(ctx, home, stored);
    move |ui| {
        app.advance();
        app.draw(ui);
    }
}
