//! Joins the model, the services and the window, once a frame.

mod export;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use egui::{Context, ThemePreference, Ui, ViewportCommand};
use tabiya_ai::external;
use tabiya_diagram::{PieceSet, PieceStyle};
use tabiya_library::Reviews;
use tabiya_library::index::Options;

use crate::model::action::DiskTask;
use crate::model::engines::EnginesAction;
use crate::model::files::{FileAction, Purpose, file_name};
use crate::model::library::LibraryAction;
use crate::model::message::Message;
use crate::model::settings::{Appearance, SMALLEST_WINDOW};
use crate::model::{Action, Effect, Model, Moment, Stored};
use crate::services::autosave::{self, Task};
use crate::services::dialogs::{self, Dialogs};
use crate::services::export::Exports;
use crate::services::home::Home;
use crate::services::import::Importer;
use crate::services::insights::Reporter;
use crate::services::lists::Lists;
use crate::services::reviews::Reviewer;
use crate::services::searches::Searches;
use crate::services::sound::Speaker;
use crate::services::tables::Solver;
use crate::services::training::Training;
use crate::services::worker::Worker;
use crate::services::{Mailbox, disk};
use crate::ui::{Window, theme};

/// From this size on, everything grows by a fifth.
const LARGE_WINDOW: [f32; 2] = [1500.0, 950.0];

pub struct App {
    pub model: Model,
    window: Window,
    ctx: Context,
    started: Instant,
    title: String,
    /// The folder whose pieces the board has or is about to get.
    piece_folder: Option<PathBuf>,
    piece_style: PieceStyle,

    /// All work is on disk, or the user has given it up.
    may_close: bool,

    mailbox: Mailbox,
    inbox: Receiver<Action>,
    prepared: (Sender<Prepared>, Receiver<Prepared>),
    // Dropped in this order: the first feeds the second, and files are safe before any engine is
    // waited for.
    autosave: Worker<Task>,
    disk: Worker<DiskTask>,
    exports: Exports,
    importer: Importer,
    reporter: Reporter,
    training: Training,
    lists: Lists,
    searches: Searches,
    solver: Solver,
    reviewer: Reviewer,
    dialogs: Dialogs,
    speaker: Speaker,
}

/// What another thread has made ready for the window itself.
enum Prepared {
    Pieces(PathBuf, Result<PieceSet, String>),
    /// A file dialog, with a place that exists.
    Dialog(Purpose, dialogs::Place),
    /// For the clipboard.
    Image(egui::ColorImage),
}

impl App {
    pub fn new(ctx: &Context, home: Home, stored: Stored) -> App {
        theme::install(ctx);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let waker = ctx.clone();
        let (mailbox, inbox) = Mailbox::new(move || waker.request_repaint());
        mailbox.spawn(|mailbox| {
            mailbox.post(Action::Engines(EnginesAction::Found(external::installed())))
        });
        let (started, disk) = (Instant::now(), disk::start(mailbox.clone()));
        App {
            importer: Importer::new(home.folders().cache.clone(), mailbox.clone()),
            reporter: Reporter::new(home.folders().cache.clone(), mailbox.clone()),
            training: Training::start(home.folders(), mailbox.clone()),
            reviewer: Reviewer::new(
                Options::with_cache(home.folders().cache.clone()),
                mailbox.clone(),
            ),
            lists: Lists::new(home.folders().cache.clone(), mailbox.clone()),
            exports: Exports::new(Reviews::new(&home.folders().cache), mailbox.clone()),
            autosave: autosave::start(home, disk.sender(), mailbox.clone()),
            disk,
            searches: Searches::new(mailbox.clone()),
            solver: Solver::default(),
            dialogs: Dialogs::default(),
            speaker: Speaker::new(),
            model: Model::new(stored, fastrand::u64(..), moment(started)),
            window: Window::default(),
            ctx: ctx.clone(),
            started,
            title: String::new(),
            piece_folder: None,
            piece_style: PieceStyle::default(),
            may_close: false,
            mailbox,
            inbox,
            prepared: mpsc::channel(),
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
            Effect::Solver(task) => self.solver.carry_out(task, &self.mailbox),
            Effect::Probe(engine) => self.searches.probe(engine),
            Effect::Review(task) => self.reviewer.carry_out(task),
            Effect::Pick(purpose, place) => {
                self.prepare(move || {
                    Prepared::Dialog(purpose, dialogs::Place::near(&place, purpose))
                });
            }
            Effect::Disk(task) if task.changes_a_game() => self.autosave.send(Task::PassOn(*task)),
            Effect::Disk(task) => self.disk.send(*task),
            Effect::Import(task) => self.importer.carry_out(task),
            Effect::Insights(task) => self.reporter.start(*task),
            Effect::List(task) => self.lists.carry_out(task),
            Effect::Export(task) => self.export(task),
            Effect::Training(task) => self.training.carry_out(*task),
            Effect::Rate(game) => self.autosave.send(Task::Rate(game)),
            Effect::StoreSettings(settings) => self.autosave.send(Task::StoreSettings(settings)),
            Effect::Remember(recovery) => self.autosave.send(Task::Remember(recovery)),
            Effect::RememberAndQuit(recovery) => {
                self.autosave.send(Task::Remember(recovery));
                self.autosave.send(Task::ReportForQuitting);
            }
            Effect::CloseWindow => {
                self.may_close = true;
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn prepare(&self, work: impl FnOnce() -> Prepared + Send + 'static) {
        let sender = self.prepared.0.clone();
        self.mailbox.spawn(move |mailbox| {
            _ = sender.send(work());
            mailbox.post(Action::Tick);
        });
    }

    fn read_mail(&mut self) {
        while let Ok(action) = self.inbox.try_recv() {
            self.act(action);
        }
        while let Ok(prepared) = self.prepared.1.try_recv() {
            match prepared {
                Prepared::Dialog(purpose, place) => self.dialogs.request(purpose, place),
                Prepared::Image(image) => {
                    self.ctx.copy_image(image);
                    self.act(Action::Tell(Message::ImageCopied));
                }
                Prepared::Pieces(folder, _) if Some(&folder) != self.piece_folder.as_ref() => {}
                Prepared::Pieces(_, Ok(pieces)) => self.window.board.set_pieces(pieces),
                Prepared::Pieces(_, Err(cause)) => {
                    self.act(Action::Adjust(|settings| settings.piece_folder = None));
                    self.act(Action::Tell(Message::CannotUsePieces(cause)));
                }
            }
        }
    }

    fn apply_settings(&mut self) {
        let settings = self.model.settings();
        self.ctx.set_theme(match settings.appearance {
            Appearance::System => ThemePreference::System,
            Appearance::Light => ThemePreference::Light,
            Appearance::Dark => ThemePreference::Dark,
        });
        theme::allow_motion(&self.ctx, settings.animate);
        // Zoom stops where the window's contents would no longer fit.
        let room = (self.window_size() / egui::Vec2::from(SMALLEST_WINDOW)).min_elem();
        let is_large = (self.window_size() - LARGE_WINDOW.into()).min_elem() >= 0.0;
        let zoom = settings.zoom * if is_large { 1.2 } else { 1.0 };
        self.ctx.set_zoom_factor(zoom.min(((room * 8.0).floor() / 8.0).max(1.0)));

        if self.piece_folder != settings.piece_folder || self.piece_style != settings.piece_style {
            self.piece_style = settings.piece_style;
            self.piece_folder.clone_from(&settings.piece_folder);
            match self.piece_folder.clone() {
                None => self.window.board.set_pieces(PieceSet::of(self.piece_style)),
                Some(folder) => self.prepare(move || {
                    let pieces = PieceSet::from_folder(&folder).map_err(|error| error.to_string());
                    Prepared::Pieces(folder, pieces)
                }),
            }
        }
    }

    fn window_size(&self) -> egui::Vec2 {
        (self.ctx.viewport_rect().size() * self.ctx.zoom_factor()).round()
    }

    fn remember_window(&mut self) {
        let maximized = self.ctx.input(|input| input.viewport().maximized.unwrap_or(false));
        let settings = self.model.settings();
        let size = if maximized { settings.window_size } else { self.window_size().into() };
        let size = [0, 1].map(|axis| size[axis].max(SMALLEST_WINDOW[axis]));
        if (size, maximized) != (settings.window_size, settings.maximized) {
            let mut settings = Box::new(settings.clone());
            (settings.window_size, settings.maximized) = (size, maximized);
            self.act(Action::Configure(settings));
        }
    }

    fn update_title(&mut self) {
        let document = self.model.board().map(|board| board.document());
        let title =
            match document.and_then(|document| Some((document.file()?, document.is_unsaved()))) {
                Some((link, is_unsaved)) => {
                    format!(
                        "{}{} – Tabiya",
                        if is_unsaved { "• " } else { "" },
                        file_name(link.origin.path())
                    )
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
        if !self.may_close && self.ctx.input(|input| input.viewport().close_requested()) {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.act(Action::File(FileAction::Quit));
        }
        if self.ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.act(Action::Library(LibraryAction::Refresh));
        }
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
    fn logic(&mut self, _: &Context, frame: &mut eframe::Frame) {
        self.advance();
        self.dialogs.show(frame, &self.mailbox);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.draw(ui);
    }

    /// Waits for the files. On macOS the process ends right after this, with nothing dropped.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        // The limit only guards against a thread that has died.
        while self.model.is_saving()
            && let Ok(action) = self.inbox.recv_timeout(Duration::from_secs(600))
        {
            self.act(action);
        }
        self.autosave.send(Task::Remember(Box::new(self.model.recovery())));
        self.autosave.finish();
        self.disk.finish();
        self.importer.finish();
        self.exports.finish();
        self.training.finish();
        self.searches.finish();
    }
}

fn moment(started: Instant) -> Moment {
    Moment { now: started.elapsed(), today: jiff::ZonedDateTime::now().date() }
}
