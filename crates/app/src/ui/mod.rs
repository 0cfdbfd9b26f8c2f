//! Draws the model and emits actions. The only state here is that of the widgets themselves.

mod bidi;
pub mod board;
mod board_page;
mod command;
mod dialogs;
mod editor;
mod eval_bar;
mod games_page;
mod glyphs;
mod insights;
mod keys;
mod layout;
mod menu;
mod move_list;
mod name_field;
mod notices;
mod panel;
mod player;
mod rail;
mod review_all;
mod scroll;
mod search_form;
pub mod stage;
mod tabs;
pub mod theme;
mod train;
pub mod widgets;
mod window;

use egui::Response;
use egui::accesskit::Live;

use self::command::Command;
use self::stage::Preview;
pub use self::window::Window;
use crate::model::board::{Board, BoardAction};
use crate::model::document::{BoardId, Document};
use crate::model::env::Env;
use crate::model::export::{ExportAction, Material};
use crate::model::settings::Settings;
use crate::model::{Action, Model};

/// What a panel beside a board is handed.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub board: &'a Board,
    pub document: &'a Document,
    pub settings: &'a Settings,
    pub env: &'a Env,
}

impl<'a> View<'a> {
    pub fn of(board: &'a Board, model: &'a Model) -> View<'a> {
        View { board, document: board.document(), settings: model.settings(), env: model.env() }
    }
}

/// What the panels ask for in one frame.
#[derive(Default)]
pub struct Output {
    actions: Vec<Action>,
    commands: Vec<Command>,
    preview: Option<Preview>,
    /// The board on screen.
    board: Option<BoardId>,
}

impl Output {
    fn act(&mut self, action: Action) {
        self.actions.push(action);
    }

    fn on_board(&mut self, action: BoardAction) {
        self.actions.extend(self.board.map(|id| Action::Board(id, action)));
    }

    /// Opens the Export dialog.
    fn export(&mut self, material: Material) {
        self.act(Action::Export(ExportAction::Open(material)));
    }

    fn run(&mut self, command: Command) {
        self.commands.push(command);
    }
}

/// A value that is worked out again only when its key changes.
struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    fn get(&mut self, key: K, work_out: impl FnOnce() -> V) -> &mut V {
        self.0.take_if(|(old, _)| *old != key);
        &mut self.0.get_or_insert_with(|| (key, work_out())).1
    }
}

/// Has screen readers speak a widget's text when it appears or changes.
fn announce(widget: &Response) {
    widget.ctx.accesskit_node_builder(widget.id, |node| node.set_live(Live::Polite));
}
