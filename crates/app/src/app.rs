//! Joins the model, the services and the window, once a frame.

use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use egui::{Context, ThemePreference, Ui, ViewportCommand};
use tabiya_ai::external;

use crate::model::action::DiskTask;
use crate::model::files::{Format, IfExists, file_name};
use crate::model::settings::{Appearance, SMALLEST_WINDOW};
use crate::model::{Action, Effect, Model, Moment, Stored};
use crate::services::dialogs::Dialogs;
use crate::services::disk::{self, Chore, Worker};
use crate::services::home::Home;
use crate::services::searches::Searches;
use crate::services::sound::Speaker;
use crate::services::{Mailbox, Message, thinker};
use crate::ui::board::{Picture, PieceSet};
use crate::ui::{Window, stage, theme};

const PICTURE_PIXELS: u32 = 1200;

pub struct App {
    pub model: Model,
    window: Window,
    ctx: Context,
    started: Instant,
    title: String,
    /// The folder whose pieces the board has or is about to get.
    piece_folder: Option<PathBuf>,

    mailbox: Mailbox,
    inbox: Receiver<Message>,
    // Dropped in this order: files are safe before any engine is waited for.
    filer: Worker<DiskTask>,
    housekeeper: Worker<Chore>,
    searches: Searches,
    dialogs: Dialogs,
    speaker: Speaker,
}

impl App {
    pub fn new(ctx: &Context, home: Home, stored: Stored) -> App {
        theme::install(ctx);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let (mailbox, inbox) = Mailbox::new(ctx.clone());
        mailbox.spawn(|mailbox| mailbox.post(Action::EnginesFound(external::installed())));
        let started = Instant::now();
        App {
            filer: disk::filer(stored.my_games.clone(), mailbox.clone()),
            housekeeper: disk::housekeeper(home, mailbox.clone()),
            searches: Searches::new(mailbox.clone()),
            dialogs: Dialogs::default(),
            speaker: Speaker::new(),
            model: Model::new(stored, fastrand::u64(..), moment(started)),
            window: Window::default(),
            ctx: ctx.clone(),
            started,
            title: String::new(),
            piece_folder: None,
            mailbox,
            inbox,
        }
    }

    pub fn act(&mut self, action: Action) {
        for effect in self.model.update(action, moment(self.started)) {
            self.carry_out(effect);
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Sound(sound, volume) => self.speaker.play(sound, volume),
            Effect::Copy(text) => self.ctx.copy_text(text),
            Effect::Search(lane, job) => self.searches.start(lane, job),
            Effect::Stop(lane) => self.searches.stop(lane),
            Effect::Probe(path) => self.mailbox.spawn(move |mailbox| {
                let outcome = thinker::probe(&path);
                mailbox.post(Action::Probed(path, outcome));
            }),
            Effect::Pick(purpose, place) => self.dialogs.pick(purpose, &place, &self.mailbox),
            Effect::Disk(task) => self.filer.send(*task),
            Effect::Picture(path, if_exists) => self.export_picture(path, if_exists),
            Effect::Rate(game) => self.housekeeper.send(Chore::Rate(game)),
            Effect::Remember(session) => self.housekeeper.send(Chore::Remember(session)),
            Effect::StoreSettings(settings) => {
                self.housekeeper.send(Chore::StoreSettings(settings))
            }
            Effect::ShowList(path) => self.window.show_list(&self.ctx, path),
            Effect::Rewrote(path) => self.window.file_changed(&path),
        }
    }

    fn export_picture(&self, path: PathBuf, if_exists: IfExists) {
        let pieces = self.window.board.pieces();
        let picture = stage::with_view(&self.model, None, |view| Picture::new(view, pieces));
        self.mailbox.spawn(move |mailbox| {
            mailbox.post(match picture.png(PICTURE_PIXELS) {
                Ok(png) => disk::export(Format::Png, &png, path, if_exists),
                Err(error) => Action::Fail(format!("The board could not be drawn: {error}")),
            });
        });
    }

    fn read_mail(&mut self) {
        while let Ok(message) = self.inbox.try_recv() {
            match message {
                Message::Action(action) => self.act(action),
                Message::Pieces(folder, _) if Some(&folder) != self.piece_folder.as_ref() => {}
                Message::Pieces(_, Ok(pieces)) => self.window.board.set_pieces(pieces),
                Message::Pieces(_, Err(cause)) => {
                    self.act(Action::Adjust(|settings| settings.piece_folder = None));
                    self.act(Action::Fail(cause));
                }
            }
        }
    }

    fn apply_settings(&mut self) {
        let settings = &self.model.settings;
        self.ctx.set_theme(match settings.appearance {
            Appearance::System => ThemePreference::System,
            Appearance::Light => ThemePreference::Light,
            Appearance::Dark => ThemePreference::Dark,
        });
        theme::allow_motion(&self.ctx, settings.animate);
        // Zoom stops where the window's contents would no longer fit.
        let room = (self.window_size() / egui::Vec2::from(SMALLEST_WINDOW)).min_elem();
        self.ctx.set_zoom_factor(settings.zoom.min(((room * 8.0).floor() / 8.0).max(1.0)));

        if self.piece_folder != settings.piece_folder {
            self.piece_folder.clone_from(&settings.piece_folder);
            match self.piece_folder.clone() {
                None => self.window.board.set_pieces(PieceSet::builtin()),
                Some(folder) => self.mailbox.spawn(move |mailbox| {
                    let pieces = PieceSet::from_folder(&folder).map_err(|error| error.to_string());
                    mailbox.send(Message::Pieces(folder, pieces));
                }),
            }
        }
    }

    fn window_size(&self) -> egui::Vec2 {
        (self.ctx.viewport_rect().size() * self.ctx.zoom_factor()).round()
    }

    fn remember_window(&mut self) {
        let maximized = self.ctx.input(|input| input.viewport().maximized.unwrap_or(false));
        let settings = &self.model.settings;
        let size = if maximized { settings.window_size } else { self.window_size().into() };
        let size = [0, 1].map(|axis| size[axis].max(SMALLEST_WINDOW[axis]));
        if (size, maximized) != (settings.window_size, settings.maximized) {
            let mut settings = Box::new(settings.clone());
            (settings.window_size, settings.maximized) = (size, maximized);
            self.act(Action::Configure(settings));
        }
    }

    fn update_title(&mut self) {
        let document = &self.model.document;
        let title = match &document.file {
            Some(link) => {
                let unsaved = if document.matches(Some(link)) { "" } else { "• " };
                format!("{unsaved}{} – Tabiya", file_name(link.origin.path()))
            }
            None => "Tabiya".into(),
        };
        if title != self.title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// The part of a frame that also runs while the window is hidden, so that games carry on.
    pub fn advance(&mut self) {
        self.read_mail();
        self.act(Action::Tick);
        if let Some(wait) = self.model.next_tick() {
            self.ctx.request_repaint_after(wait);
        }
    }

    pub fn draw(&mut self, ui: &mut Ui) {
        self.remember_window();
        self.apply_settings();
        self.update_title();
        for action in self.window.show(ui, &self.model) {
            self.act(action);
            self.ctx.request_repaint();
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.advance();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.draw(ui);
    }

    /// Waits for the files. On macOS the process ends right after this, with nothing dropped.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.filer.finish();
        self.read_mail();
        self.housekeeper.send(Chore::Remember(Box::new(self.model.session())));
        self.housekeeper.finish();
        self.searches.finish();
    }
}

fn moment(started: Instant) -> Moment {
    Moment { now: started.elapsed(), today: jiff::ZonedDateTime::now().date() }
}
