//! Turns key presses, the clipboard and dropped files into commands.

use egui::{Context, Event, FocusDirection, Key, KeyboardShortcut, Modifiers};

use super::Output;
use super::board::BoardWidget;
use super::command::{Command, KEYS};
use crate::model::Action;
use crate::model::boards::Placement;
use crate::model::document::Step;
use crate::model::files::FileAction;

/// What has the keyboard.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Window,
    /// It leaves the keys with Ctrl that it has no use for.
    Field,
    /// Or a menu.
    Dialog,
}

pub fn read_drops(ctx: &Context, out: &mut Output) {
    for file in ctx.input(|input| input.raw.dropped_files.clone()) {
        out.act(Action::File(FileAction::Open(file.path().into(), None, Placement::NewTab)));
    }
}

/// `held` is from before this frame. Without `pastes`, the page sees to what is pasted.
pub fn read_shortcuts(
    ctx: &Context,
    focus: Focus,
    mut held: Modifiers,
    pastes: bool,
    board: &BoardWidget,
    out: &mut Output,
) {
    let control_focused = ctx.memory(|memory| memory.focused().is_some());
    for (index, event) in ctx.input(|input| input.events.clone()).into_iter().enumerate() {
        match event {
            Event::Key { key, pressed: true, repeat: false, modifiers, .. }
                if focus == Focus::Field =>
            {
                let is_ours = |it: &Command| {
                    modifiers.command
                        && !matches!(
                            it,
                            Command::Undo
                                | Command::Redo
                                | Command::CopyFen
                                | Command::CopyPgn
                                | Command::Paste
                        )
                };
                if let Some(command) = bound(key, modifiers).filter(is_ours) {
                    ctx.input_mut(|input| input.consume_key(modifiers, key));
                    out.run(command);
                }
            }
            _ if focus != Focus::Window => {}
            Event::ModifiersChanged(now) => held = now,
            Event::Copy => out.run(if held.shift { Command::CopyPgn } else { Command::CopyFen }),
            Event::Paste(text) if pastes => out.act(Action::File(FileAction::Paste(text))),
            Event::Key { key: Key::Space, .. } if control_focused => {}
            Event::Key { key, pressed: true, repeat, modifiers, .. } if !board.wants_key(key) => {
                let Some(command) = bound(key, modifiers).filter(|&c| !repeat || repeats(c)) else {
                    continue;
                };
                // The arrow keys are ours: they must not also move the focus.
                ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                out.run(command);
                if matches!(command, Command::TypeMove | Command::Annotate | Command::Correct(_)) {
                    return leave_the_rest(ctx, index);
                }
            }
            _ => {}
        }
    }
}

/// Whether a held key goes on firing. A sign that needs Shift must: if Shift is let go first, the
/// release belongs to another sign, and every later press looks like a repeat.
fn repeats(command: Command) -> bool {
    use Command::*;
    matches!(
        command,
        Go(Step::Back | Step::Forward)
            | Turn(_)
            | Undo
            | Redo
            | ZoomIn
            | ZoomOut
            | ZoomReset
            | TypeMove
            | Show(_)
    )
}

/// Leaves what was typed after the key at `index` to the field that this key opens.
fn leave_the_rest(ctx: &Context, index: usize) {
    ctx.input_mut(|input| {
        let own_letter = matches!(input.events.get(index + 1), Some(Event::Text(_)));
        input.events.drain(..=index + usize::from(own_letter));
    });
}

fn bound(key: Key, mut held: Modifiers) -> Option<Command> {
    // Shift is only the way to reach a sign, and which signs need it depends on the keyboard.
    held.shift &=
        !matches!(key, Key::Slash | Key::Questionmark | Key::Plus | Key::Equals | Key::Num0);
    let binding = KEYS.iter().find(|&&(_, with, bound)| bound == key && held.matches_exact(with));
    binding.map(|&(command, ..)| command)
}

/// A shortcut as this platform writes it.
pub fn label(ctx: &Context, shortcut: KeyboardShortcut) -> String {
    let key = shortcut.logical_key;
    let name = match key {
        Key::Slash | Key::Questionmark | Key::Plus | Key::Minus | Key::Comma => {
            key.symbol_or_name()
        }
        Key::Escape => "Esc",
        _ => key.name(),
    };
    ctx.format_shortcut(&shortcut).replace(key.name(), name)
}
