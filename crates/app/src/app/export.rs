//! Hands an export to its thread, with what only the window knows: how the board looks.

use tabiya_core::{Game, NodeId};
use tabiya_diagram::{BoardView, Caption, Options, Picture};

use super::{App, Prepared};
use crate::model::board::Board;
use crate::model::export::ExportTask;
use crate::services::export::Job;
use crate::ui::{View, stage};

/// The width of a board on the clipboard.
const COPIED_PIXELS: u32 = 800;

impl App {
    pub(super) fn export(&mut self, task: ExportTask) {
        match task {
            ExportTask::GatherBoard(ticket, id) => {
                let Some(board) = self.model.boards().get(id) else { return };
                let (game, cursor) = (board.document().game(), board.document().cursor());
                let caption = match board.exercise() {
                    Some(_) => Caption::of(&Game::new(board.shown().0), NodeId::ROOT),
                    None => Caption::of(game, cursor),
                };
                let job = Job::Board(Box::new(game.clone()), self.picture(board), caption);
                self.exports.start(ticket, job);
            }
            ExportTask::Gather(ticket, material) => {
                self.exports.start(ticket, Job::Gather(material))
            }
            ExportTask::Write(ticket, order) => {
                let settings = self.model.settings();
                let look = Options {
                    paper: settings.paper,
                    theme: settings.board_theme,
                    pieces: self.window.board.pieces().clone(),
                    coordinates: settings.coordinates,
                    ..Options::default()
                };
                self.exports.start(ticket, Job::Write(order, look));
            }
            ExportTask::Stop => self.exports.stop(),
            ExportTask::CopyImage(id) => {
                let Some(picture) = self.model.boards().get(id).map(|it| self.picture(it)) else {
                    return;
                };
                self.prepare(move || {
                    let (size, pixels) = (COPIED_PIXELS as usize, picture.pixels(COPIED_PIXELS));
                    Prepared::Image(egui::ColorImage::from_rgba_premultiplied([size; 2], &pixels))
                });
            }
        }
    }

    fn picture(&self, board: &Board) -> Picture {
        stage::with_view(View::of(board, &self.model), None, |view| {
            Picture::new(&BoardView { blindfold: false, ..*view }, self.window.board.pieces())
        })
    }
}
