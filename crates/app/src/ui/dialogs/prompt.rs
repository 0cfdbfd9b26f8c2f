//! The questions that a file operation waits on.

use std::path::{Path, PathBuf};

use egui::{Context, Key, Label, Ui};

use super::{buttons, dialog};
use crate::model::Action;
use crate::model::boards::{Boards, BoardsAction};
use crate::model::files::{FileAction, Format, IfExists, Prompt, Purpose, Subject, file_name};
use crate::ui::Output;
use crate::ui::widgets::{field, primary_button};
use crate::words;

const WIDTH: f32 = 460.0;

#[derive(Default)]
pub struct PromptDialog {
    /// The path being typed.
    typed: Option<String>,
}

impl PromptDialog {
    pub fn show(&mut self, ctx: &Context, prompt: &Prompt, boards: &Boards, out: &mut Output) {
        let mut answer = None;
        let write = |format, path: &Path, if_exists| {
            Action::File(FileAction::Write(format, path.into(), if_exists))
        };
        let stays = match prompt {
            Prompt::Exists(Format::Pgn, path) => {
                dialog(ctx, "The file holds games already", WIDTH, |ui| {
                    let text = format!("Add to {}, or replace everything in it?", file_name(path));
                    answer = choose(
                        ui,
                        text,
                        [
                            ("Add to the file", write(Format::Pgn, path, IfExists::Append)),
                            ("Replace the file", write(Format::Pgn, path, IfExists::Replace)),
                        ],
                    );
                })
            }
            Prompt::Exists(format, path) => dialog(ctx, "The file exists", WIDTH, |ui| {
                let replace = ("Replace the file", write(*format, path, IfExists::Replace));
                answer = choose(ui, format!("Replace {}?", file_name(path)), [replace]);
            }),
            Prompt::Changed(path) => dialog(ctx, "The file has changed", WIDTH, |ui| {
                let text = format!(
                    "Another program changed or removed this game in {} after you opened it. Nothing was overwritten.",
                    file_name(path)
                );
                answer = choose(
                    ui,
                    text,
                    [
                        ("Add mine as a new game", write(Format::Pgn, path, IfExists::Append)),
                        (
                            "Save elsewhere…",
                            Action::File(FileAction::Pick(Purpose::Save(Format::Pgn))),
                        ),
                    ],
                );
            }),
            &Prompt::DoesNotFit { board, ref path, letter, charset } => {
                dialog(ctx, "Convert the file to Unicode?", WIDTH, |ui| {
                    let text = format!(
                        "{} is in {charset}, which has no “{letter}”. UTF-8 holds every letter, but some old programs misread it. Nothing was saved yet.",
                        file_name(path)
                    );
                    let convert = ("Convert and save", Action::File(FileAction::Convert(board)));
                    let elsewhere = Action::File(FileAction::Pick(Purpose::Save(Format::Pgn)));
                    answer = choose(ui, text, [convert, ("Save elsewhere…", elsewhere)]);
                })
            }
            Prompt::TypePath(purpose, suggestion) => dialog(ctx, purpose.title(), WIDTH, |ui| {
                let path = self.type_path(ui, suggestion);
                answer = path.map(|path| {
                    Action::File(FileAction::Picked { purpose: *purpose, path, confirmed: false })
                });
            }),
            &Prompt::Close(id) => dialog(ctx, "Save the changes?", WIDTH, |ui| {
                let title = boards.get(id).map(words::title).unwrap_or_default();
                let save = ("Save", Action::File(FileAction::SaveAndClose(id)));
                let discard = ("Don't save", Action::Boards(BoardsAction::Discard(id)));
                answer = choose(
                    ui,
                    format!("“{title}” has changes that are not saved."),
                    [save, discard],
                );
            }),
            Prompt::Quit(cause) => dialog(ctx, "Your work is not on disk", WIDTH, |ui| {
                let text = format!(
                    "{} If you quit now, your unsaved games are lost.",
                    words::sentence(cause)
                );
                let save = (
                    "Save as…",
                    Action::File(FileAction::SaveAs(Subject::UnsavedWork, Format::Pgn)),
                );
                answer =
                    choose(ui, text, [save, ("Quit anyway", Action::File(FileAction::QuitAnyway))]);
            }),
        };
        if answer.is_some() || !stays {
            self.typed = None;
            out.act(Action::File(FileAction::Ask(None)));
            out.actions.extend(answer);
        }
    }

    fn type_path(&mut self, ui: &mut Ui, suggestion: &Path) -> Option<PathBuf> {
        let why = "No file dialog can open here: that needs a desktop portal or zenity. Type the path instead.";
        ui.add(Label::new(why).wrap());
        let fresh = self.typed.is_none();
        let mut text = self.typed.take().unwrap_or_else(|| suggestion.display().to_string());
        let response =
            ui.add(field(&mut text).desired_width(f32::INFINITY)).accessible_name("Path");
        if fresh {
            response.request_focus();
        }
        let mut accepted = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        buttons(ui, |ui| {
            accepted |= primary_button(ui, "OK").clicked();
            cancel(ui);
        });
        let path = (accepted && !text.trim().is_empty()).then(|| expand(text.trim()));
        // An unseen first pass only measures the dialog, and cannot take the focus.
        self.typed = (!ui.is_sizing_pass()).then_some(text);
        path
    }
}

fn choose<const N: usize>(
    ui: &mut Ui,
    text: String,
    choices: [(&str, Action); N],
) -> Option<Action> {
    ui.add(Label::new(text).wrap());
    let mut answer = None;
    buttons(ui, |ui| {
        for (index, (name, action)) in choices.into_iter().enumerate() {
            if crate::ui::widgets::choice_button(ui, name, index == 0).clicked() {
                answer = Some(action);
            }
        }
        cancel(ui);
    });
    answer
}

fn cancel(ui: &mut Ui) {
    if ui.button("Cancel").clicked() {
        ui.close();
    }
}

/// People type `~` for their home, as in a shell.
fn expand(typed: &str) -> PathBuf {
    match (Path::new(typed).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => typed.into(),
    }
}
