//! Draws the model and emits actions. The only state here is that of the widgets themselves.

pub mod board;
mod card;
mod command;
mod dialogs;
mod editor;
mod game_list;
mod glyphs;
mod keys;
mod layout;
mod menu;
mod move_list;
mod player;
pub mod stage;
pub mod theme;
mod toasts;
pub mod widgets;
mod window;

use egui::Response;
use egui::accesskit::Live;

use self::command::Command;
use self::stage::Preview;
pub use self::window::Window;
use crate::model::Action;

/// What the panels ask for in one frame.
#[derive(Default)]
pub struct Output {
    actions: Vec<Action>,
    commands: Vec<Command>,
    preview: Option<Preview>,
}

impl Output {
    fn act(&mut self, action: Action) {
        self.actions.push(action);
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
