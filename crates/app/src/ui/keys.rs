//! Turns key presses, the clipboard and dropped files into commands.

use egui::{Context, Event, FocusDirection, Key, KeyboardShortcut, Modifiers};

use super::Output;
use super::board::Board;
use super::command::{Command, KEYS};
use crate::model::Action;
use crate::model::document::Step;
use crate::model::files::FileAction;

pub fn read_drops(ctx: &Context, out: &mut Output) {
    if let Some(path) = ctx.input(|input| input.raw.dropped_files.first().map(|f| f.path().into()))
    {
        out.act(Action::File(FileAction::Open(path, None)));
    }
}

/// Call only while no field, menu or dialog has the keyboard.
pub fn read_shortcuts(ctx: &Context, board: &Board, out: &mut Output) {
    let control_focused = ctx.memory(|memory| memory.focused().is_some());
    let (events, held) = ctx.input(|input| (input.events.clone(), input.modifiers));
    for event in events {
        match event {
            Event::Copy => out.run(if held.shift { Command::CopyPgn } else { Command::CopyFen }),
            Event::Paste(text) => out.act(Action::File(FileAction::Paste(text))),
            Event::Key { key: Key::Space, .. } if control_focused => {}
            Event::Key { key, pressed: true, repeat, modifiers, .. } if !board.wants_key(key) => {
                let repeats = |command: &Command| {
                    matches!(
                        command,
                        Command::Go(Step::Back | Step::Forward) | Command::Undo | Command::Redo
                    )
                };
                if let Some(command) = bound(key, modifiers).filter(|c| !repeat || repeats(c)) {
                    // The arrow keys are ours: they must not also move the focus.
                    ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                    out.run(command);
                }
            }
            _ => {}
        }
    }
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
