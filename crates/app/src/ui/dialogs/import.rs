//! Importing an account's games, or a game or study by its address.

use std::path::PathBuf;

use egui::{Button, ComboBox, Context, Key, Label, ProgressBar, RichText, Ui};
use tabiya_library::import::{Connection, InvalidSource, Site, Source};

use super::{body, buttons, dialog, form_row};
use crate::model::boards::BoardsAction;
use crate::model::import::{Account, ImportAction, Request, Run, Stage};
use crate::model::library::LibraryAction;
use crate::model::{Action, Model, Section};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, space};
use crate::ui::widgets::{
    Icon, caption, field, focus_once, icon_button, primary, primary_button, segmented, strong,
};
use crate::ui::{Output, announce};
use crate::words;

const LONGEST_TEXT: usize = 300;

pub struct ImportDialog {
    site: Site,
    text: String,
    /// `None` for the source's usual one.
    file: Option<PathBuf>,
    is_own: bool,
    token: String,
    contact: String,
    wants_focus: bool,
}

impl ImportDialog {
    pub fn new(model: &Model) -> ImportDialog {
        ImportDialog {
            site: model.settings().accounts.first().map(|account| account.site).unwrap_or_default(),
            text: String::new(),
            file: None,
            is_own: true,
            token: String::new(),
            contact: String::new(),
            wants_focus: true,
        }
    }

    pub fn show(&mut self, ctx: &Context, model: &Model, out: &mut Output) -> bool {
        let latest = model.imports().latest();
        let stays = dialog(ctx, "Import games", 480.0, |ui| match latest {
            Some(run) => self.run(ui, run, out),
            None => self.form(ui, model, out),
        });
        if !stays {
            out.act(Action::Import(ImportAction::Clear));
        }
        stays
    }

    fn form(&mut self, ui: &mut Ui, model: &Model, out: &mut Output) {
        let mut is_entered = false;
        body(ui, |ui| {
            self.accounts(ui, model, out);
            form_row(ui, "Site", |ui| {
                let sites = [(Site::Lichess, "Lichess"), (Site::ChessCom, "chess.com")];
                self.wants_focus |= segmented(ui, &mut self.site, &sites);
            });
            form_row(ui, "Account", |ui| is_entered = self.source_field(ui));
            let source = Source::parse(self.site, &self.text).ok();
            form_row(ui, "Into", |ui| self.destination(ui, source.as_ref(), model));
            ui.collapsing("If the site refuses", |ui| self.credentials(ui));
            let privacy = "Only the name or address is sent, and none of your games.";
            ui.add(Label::new(caption(privacy)).wrap());
        });
        let source = Source::parse(self.site, &self.text).ok();
        buttons(ui, |ui| {
            let import = ui.add_enabled(source.is_some(), primary(ui, strong("Import")));
            if let Some(source) = source.filter(|_| import.clicked() || is_entered) {
                let usual = || model.imports().usual_file(&source, &model.settings().accounts);
                let file = self.file.clone().unwrap_or_else(usual);
                self.start(source, file, self.is_own, out);
            }
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
    }

    fn accounts(&self, ui: &mut Ui, model: &Model, out: &mut Output) {
        for account @ Account { site, name, file } in &model.settings().accounts {
            let label = format!("{name} on {site}");
            let controls = |ui: &mut Ui| {
                if icon_button(ui, Icon::X, &format!("Forget {label}")).clicked() {
                    out.act(Action::Import(ImportAction::Forget(account.clone())));
                }
                let update = ui.button("Get new games");
                if update.accessible_name(format!("Get new games of {label}")).clicked() {
                    let is_own = model.settings().has_name(name);
                    self.start(Source::Account(*site, name.clone()), file.clone(), is_own, out);
                }
            };
            let sides = egui::Sides::new().height(CONTROL_HEIGHT).shrink_left().truncate();
            sides.show(ui, |ui| ui.label(&label), controls);
        }
        if !model.settings().accounts.is_empty() {
            ui.separator();
        }
    }

    /// Tells whether Enter was pressed in it.
    fn source_field(&mut self, ui: &mut Ui) -> bool {
        let id = focus_once(ui, "import", &mut self.wants_focus);
        let edit = field(&mut self.text).id(id).char_limit(LONGEST_TEXT);
        let edit = edit.hint_text("A name, or a Lichess game or study address");
        let response = ui.add(edit.desired_width(f32::INFINITY)).accessible_name("Name or address");
        match Source::parse(self.site, &self.text) {
            Ok(source) => {
                self.site = source.site();
                if source.name().is_some() {
                    ui.checkbox(&mut self.is_own, "This is me: count these games in Insights");
                }
            }
            Err(InvalidSource::NoName) => {}
            Err(error) => complain(ui, &error.to_string()),
        }
        response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn destination(&mut self, ui: &mut Ui, source: Option<&Source>, model: &Model) {
        let usual = source.map(|it| model.imports().usual_file(it, &model.settings().accounts));
        let usual_name = usual.as_deref().map_or("A new collection".into(), words::collection);
        let chosen = self.file.as_deref().map_or(usual_name.clone(), words::collection);
        let combo = ComboBox::from_id_salt("into").width(ui.available_width()).truncate();
        let shown = combo.selected_text(chosen).show_ui(ui, |ui| {
            ui.selectable_value(&mut self.file, None, usual_name);
            for path in model.collections().into_iter().filter(|it| Some(it) != usual.as_ref()) {
                let name = words::collection(&path);
                ui.selectable_value(&mut self.file, Some(path), name);
            }
        });
        shown.response.accessible_name("Into");
    }

    fn credentials(&mut self, ui: &mut Ui) {
        form_row(ui, "Contact", |ui| {
            let edit = field(&mut self.contact).hint_text("An e-mail address, sent to the site");
            ui.add(edit.char_limit(LONGEST_TEXT).desired_width(f32::INFINITY))
                .accessible_name("Contact");
        });
        if self.site == Site::Lichess {
            form_row(ui, "Access token", |ui| {
                let edit = field(&mut self.token).password(true).hint_text("Never stored");
                ui.add(edit.char_limit(LONGEST_TEXT).desired_width(f32::INFINITY))
                    .accessible_name("Access token");
            });
        }
    }

    fn start(&self, source: Source, file: PathBuf, is_own: bool, out: &mut Output) {
        let given = |text: &str| Some(text.trim().to_owned()).filter(|it| !it.is_empty());
        let connection =
            Connection { server: None, token: given(&self.token), contact: given(&self.contact) };
        out.act(Action::Import(ImportAction::Start(Request { source, file, is_own, connection })));
    }

    fn run(&mut self, ui: &mut Ui, run: &Run, out: &mut Output) {
        let Run { request, progress, stage } = run;
        let from = match &request.source {
            Source::Account(site, name) => format!("{name} on {site}"),
            Source::Game(_) => "A game on Lichess".to_owned(),
            Source::Study(_) => "A study on Lichess".to_owned(),
        };
        let route = format!("{from}, into “{}”", words::collection(&request.file));
        ui.add(Label::new(RichText::new(route).weak()).wrap());
        let status = ui.label(strong(match stage {
            Stage::Running if progress.share.is_none() => "Waiting for the site…".to_owned(),
            Stage::Running => progress.to_string(),
            Stage::Cancelling => "Stopping…".to_owned(),
            Stage::Done => format!("Done: {progress}"),
            Stage::Cancelled | Stage::Failed(_) => format!("Stopped with {progress}"),
        }));
        if run.is_running() {
            let bar = ProgressBar::new(progress.share.unwrap_or(0.0)).desired_height(space::S);
            ui.add(bar.fill(Palette::of(ui).accent)).accessible_name("Import");
            return buttons(ui, |ui| {
                if ui.button("Go on in the background").clicked() {
                    ui.close();
                }
                if ui.add_enabled(*stage == Stage::Running, Button::new("Stop")).clicked() {
                    out.act(Action::Import(ImportAction::Cancel));
                }
            });
        }
        announce(&status);
        if let Stage::Failed(cause) = stage {
            complain(ui, cause);
        }
        if progress.skipped > 0 {
            let why = "Left out are other variants, and games that were aborted or have not ended.";
            ui.add(Label::new(caption(why)).wrap());
        }
        buttons(ui, |ui| self.next_steps(ui, run, out));
    }

    fn next_steps(
        &mut self,
        ui: &mut Ui,
        Run { request, progress, stage }: &Run,
        out: &mut Output,
    ) {
        let has_games = progress.added + progress.known > 0;
        let is_own = has_games && request.is_own && request.source.name().is_some();
        if *stage != Stage::Done {
            if primary_button(ui, if has_games { "Resume" } else { "Try again" }).clicked() {
                out.act(Action::Import(ImportAction::Start(request.clone())));
            }
        } else if is_own && primary_button(ui, "See insights").clicked() {
            out.act(Action::Boards(BoardsAction::Show(Section::Insights)));
            ui.close();
        }
        if has_games && ui.button("Show the games").clicked() {
            out.act(Action::Library(LibraryAction::Browse(request.file.clone())));
            ui.close();
        }
        if ui.button("Back").clicked() {
            self.wants_focus = true;
            out.act(Action::Import(ImportAction::Clear));
        }
    }
}

fn complain(ui: &mut Ui, cause: &str) {
    let text = RichText::new(words::sentence(cause)).color(Palette::of(ui).danger);
    announce(&ui.add(Label::new(text).wrap()));
}
