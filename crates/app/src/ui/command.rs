//! Every command once, with its name, key and state. Menus, buttons, keys and help all read this.

use egui::{Key, KeyboardShortcut, Modifiers};
use tabiya_ai::review::Depth;
use tabiya_core::{NodeId, Position};

use crate::model::analysis::Aid;
use crate::model::document::Step;
use crate::model::edit::Edit;
use crate::model::files::{FileAction, Format, Purpose};
use crate::model::moves::Hand;
use crate::model::play::Phase;
use crate::model::{Action, Model};

const ZOOM_STEP: f32 = 0.125;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Open,
    MyGames,
    Save,
    SaveAs,
    SaveFen,
    ExportPicture,
    CopyFen,
    CopyPgn,
    Paste,
    Quit,

    Restart,
    Rematch,
    SwitchOpponent,
    Undo,
    Redo,
    TakeBack,
    Hint,
    Pause,
    OfferDraw,
    Resign,
    TypeMove,
    UseKeyboard,

    Go(Step),
    AnalysisBoard,
    SetUp,
    Lines,
    Threat,
    Control,
    PlayBest,
    Review,
    DeepReview,
    Annotate,
    Promote,
    MakeMainLine,
    DeleteFromHere,
    ClearShapes,

    Flip,
    NextTheme,
    Mute,
    Blindfold,
    ShowThinking,
    ZoomIn,
    ZoomOut,
    ZoomReset,

    Show(Page),
}

/// The dialogs that a command can open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    NewGame,
    GameList,
    Tags,
    Rating,
    Settings,
    Engines,
    Keys,
    About,
}

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// In the order of the help page. Where a command has two keys, menus show the first.
pub const KEYS: &[(Command, Modifiers, Key)] = &[
    (Command::Go(Step::Back), PLAIN, Key::ArrowLeft),
    (Command::Go(Step::Forward), PLAIN, Key::ArrowRight),
    (Command::Go(Step::Start), PLAIN, Key::Home),
    (Command::Go(Step::End), PLAIN, Key::End),
    (Command::Go(Step::PreviousVariation), PLAIN, Key::ArrowUp),
    (Command::Go(Step::NextVariation), PLAIN, Key::ArrowDown),
    (Command::Undo, CTRL, Key::Z),
    (Command::Redo, CTRL_SHIFT, Key::Z),
    (Command::TypeMove, PLAIN, Key::Slash),
    (Command::UseKeyboard, PLAIN, Key::K),
    (Command::ClearShapes, PLAIN, Key::Escape),
    (Command::Annotate, PLAIN, Key::C),
    (Command::Lines, PLAIN, Key::L),
    (Command::Threat, PLAIN, Key::X),
    (Command::Control, PLAIN, Key::O),
    (Command::PlayBest, PLAIN, Key::Space),
    (Command::Hint, PLAIN, Key::H),
    (Command::Review, CTRL, Key::R),
    (Command::Show(Page::Keys), PLAIN, Key::Questionmark),
    (Command::Show(Page::NewGame), CTRL, Key::N),
    (Command::Restart, PLAIN, Key::R),
    (Command::SwitchOpponent, PLAIN, Key::A),
    (Command::Pause, PLAIN, Key::P),
    (Command::Open, CTRL, Key::O),
    (Command::MyGames, CTRL, Key::G),
    (Command::Save, CTRL, Key::S),
    (Command::SaveAs, CTRL_SHIFT, Key::S),
    (Command::CopyFen, CTRL, Key::C),
    (Command::CopyPgn, CTRL_SHIFT, Key::C),
    (Command::Paste, CTRL, Key::V),
    (Command::Flip, PLAIN, Key::F),
    (Command::NextTheme, PLAIN, Key::T),
    (Command::Mute, PLAIN, Key::M),
    (Command::ZoomIn, CTRL, Key::Plus),
    (Command::ZoomIn, CTRL, Key::Equals),
    (Command::ZoomOut, CTRL, Key::Minus),
    (Command::ZoomReset, CTRL, Key::Num0),
    (Command::Show(Page::Settings), CTRL, Key::Comma),
    (Command::Quit, CTRL, Key::Q),
];

impl Command {
    pub fn name(self, model: &Model) -> &'static str {
        match self {
            Command::Open => "Open…",
            Command::MyGames => "My games",
            Command::Save => "Save",
            Command::SaveAs => "Save as…",
            Command::SaveFen => "Save position as FEN…",
            Command::ExportPicture => "Export board as PNG…",
            Command::CopyFen => "Copy FEN",
            Command::CopyPgn => "Copy PGN",
            Command::Paste => "Paste FEN or PGN",
            Command::Quit => "Quit",
            Command::Restart => "Restart",
            Command::Rematch => "Rematch",
            Command::SwitchOpponent => match &model.play {
                None => "Play the computer from here",
                Some(play) if play.terms.people() == 2 => "Switch to the computer",
                Some(_) => "Switch to two players",
            },
            Command::Undo => "Undo",
            Command::Redo => "Redo",
            Command::TakeBack => "Take back",
            Command::Hint => "Hint",
            Command::Pause if is_paused(model) => "Resume",
            Command::Pause => "Pause",
            Command::OfferDraw if model.can_claim_draw() => "Claim a draw",
            Command::OfferDraw => "Offer a draw",
            Command::Resign => "Resign",
            Command::TypeMove => "Type a move",
            Command::UseKeyboard => "Move with the arrow keys",
            Command::Go(Step::Back) => "Move back",
            Command::Go(Step::Forward) => "Move forward",
            Command::Go(Step::Start) => "Go to the start",
            Command::Go(Step::End) => "Go to the end",
            Command::Go(Step::PreviousVariation) => "Previous variation",
            Command::Go(Step::NextVariation) => "Next variation",
            Command::Go(Step::To(_)) => "Go to the move",
            Command::AnalysisBoard => "New analysis board",
            Command::SetUp => "Set up a position…",
            Command::Lines => "Engine",
            Command::Threat => "Show the threat",
            Command::Control => "Show control of squares",
            Command::PlayBest => "Play the best move",
            Command::Review => "Review the game",
            Command::DeepReview => "Review in depth",
            Command::Annotate => "Comment and glyphs",
            Command::Promote => "Promote variation",
            Command::MakeMainLine => "Make main line",
            Command::DeleteFromHere => "Delete from here",
            Command::ClearShapes => "Clear arrows and circles",
            Command::Flip => "Flip the board",
            Command::NextTheme => "Next board theme",
            Command::Mute => "Mute",
            Command::Blindfold => "Blindfold",
            Command::ShowThinking => "Show the computer's thinking",
            Command::ZoomIn => "Zoom in",
            Command::ZoomOut => "Zoom out",
            Command::ZoomReset => "Actual size",
            Command::Show(Page::NewGame) => "New game…",
            Command::Show(Page::GameList) => "Games in this file",
            Command::Show(Page::Tags) => "Game details…",
            Command::Show(Page::Rating) => "My rating",
            Command::Show(Page::Settings) => "Settings…",
            Command::Show(Page::Engines) => "Engines…",
            Command::Show(Page::Keys) => "Keys",
            Command::Show(Page::About) => "About Tabiya",
        }
    }

    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        let &(_, modifiers, key) = KEYS.iter().find(|(command, ..)| *command == self)?;
        Some(KeyboardShortcut::new(modifiers, key))
    }

    pub fn is_enabled(self, model: &Model) -> bool {
        let (document, cursor) = (&model.document, model.document.cursor());
        match self {
            Command::Rematch => model.terms().is_some(),
            Command::Undo => document.can_undo(),
            Command::Redo => document.can_redo(),
            Command::TakeBack => model.unfinished().is_some() && model.takeback_target().is_some(),
            Command::Hint => model.hand() == Hand::Move,
            Command::Pause => {
                is_paused(model) || model.running().is_some_and(|p| p.runs_by_itself())
            }
            Command::OfferDraw | Command::Resign => {
                model.acting_person().is_some() && document.has_moves()
            }
            Command::Go(Step::Back | Step::Start) => cursor != NodeId::ROOT,
            Command::Go(Step::Forward | Step::End) => document.next().is_some(),
            Command::PlayBest => model.lines().is_some() && model.hand() == Hand::Move,
            Command::Review | Command::DeepReview => model.can_review(),
            Command::Promote | Command::MakeMainLine => {
                model.can_restructure() && !document.game().is_main_line(cursor)
            }
            Command::DeleteFromHere => model.can_restructure() && cursor != NodeId::ROOT,
            Command::ClearShapes => match &model.retry {
                Some(retry) => retry.awaits_move() && !retry.shapes().is_empty(),
                None => !document.node().notes().shapes.is_empty(),
            },
            Command::Show(Page::GameList) => document.file.is_some(),
            _ => true,
        }
    }

    /// For a command that is a switch, whether it is on.
    pub fn is_on(self, model: &Model) -> Option<bool> {
        match self {
            Command::Lines => Some(model.aids.lines),
            Command::Threat => Some(model.aids.threat),
            Command::Control => Some(model.aids.control),
            Command::Mute => Some(model.settings.muted),
            Command::Blindfold => Some(model.settings.blindfold),
            Command::ShowThinking => Some(model.settings.show_thinking),
            _ => None,
        }
    }

    /// What the command asks of the model; `None` if it concerns only the window.
    pub fn action(self, model: &Model) -> Option<Action> {
        let pick = |purpose| Action::File(FileAction::Pick(purpose));
        let cursor = model.document.cursor();
        Some(match self {
            Command::Open => pick(Purpose::Open),
            Command::MyGames => Action::File(FileAction::ShowMyGames),
            Command::Save => Action::File(FileAction::Save),
            Command::SaveAs => pick(Purpose::Save(Format::Pgn)),
            Command::SaveFen => pick(Purpose::Save(Format::Fen)),
            Command::ExportPicture => pick(Purpose::Save(Format::Png)),
            Command::CopyFen => Action::File(FileAction::CopyFen),
            Command::CopyPgn => Action::File(FileAction::CopyPgn),
            Command::Restart => Action::Restart,
            Command::Rematch => Action::Rematch,
            Command::SwitchOpponent => Action::SwitchOpponent,
            Command::Undo => Action::Undo,
            Command::Redo => Action::Redo,
            Command::TakeBack => Action::TakeBack,
            Command::Hint => Action::Hint,
            Command::Pause => Action::TogglePause,
            Command::OfferDraw => Action::OfferDraw,
            Command::Go(step) => Action::Step(step),
            Command::AnalysisBoard => Action::Analyse(Position::initial()),
            Command::Lines => Action::Toggle(Aid::Lines),
            Command::Threat => Action::Toggle(Aid::Threat),
            Command::Control => Action::Toggle(Aid::Control),
            Command::PlayBest => Action::PlayBestMove,
            Command::Review => Action::Review(Depth::Quick),
            Command::DeepReview => Action::Review(Depth::Deep),
            Command::Promote => Action::Edit(Edit::Promote(cursor)),
            Command::MakeMainLine => Action::Edit(Edit::MakeMainLine(cursor)),
            Command::DeleteFromHere => Action::Edit(Edit::Delete(cursor)),
            Command::ClearShapes => Action::Edit(Edit::ClearShapes),
            Command::Flip => Action::Flip,
            Command::NextTheme => Action::Adjust(|s| s.board_theme = s.board_theme.next()),
            Command::Mute => Action::Adjust(|s| s.muted ^= true),
            Command::Blindfold => Action::Adjust(|s| s.blindfold ^= true),
            Command::ShowThinking => Action::Adjust(|s| s.show_thinking ^= true),
            Command::ZoomIn => Action::Adjust(|s| s.zoom += ZOOM_STEP),
            Command::ZoomOut => Action::Adjust(|s| s.zoom -= ZOOM_STEP),
            Command::ZoomReset => Action::Adjust(|s| s.zoom = 1.0),
            Command::Paste
            | Command::Quit
            | Command::Resign
            | Command::TypeMove
            | Command::UseKeyboard
            | Command::SetUp
            | Command::Annotate
            | Command::Show(_) => return None,
        })
    }
}

pub fn is_paused(model: &Model) -> bool {
    model.play.as_ref().is_some_and(|play| play.phase == Phase::Paused)
}
