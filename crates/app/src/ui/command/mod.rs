//! Every command once, with its name, key and state. Menus, buttons, keys and help all read this.

mod meaning;

use egui::{Key, KeyboardShortcut, Modifiers};
use tabiya_core::Nag;

use crate::model::board::Board;
use crate::model::board::scoresheet::Correction;
use crate::model::document::Step;
use crate::model::{Model, Section};
use crate::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Section(Section),
    NewTab,
    CloseTab,
    ReopenTab,
    /// Goes so many tabs on.
    Cycle(isize),
    /// Opens the game so many places on in the file.
    Turn(isize),
    /// Clears what was just drawn, dismisses a notice, or leaves an exercise or the editor.
    Escape,

    Open,
    MyGames,
    Save,
    SaveAs,
    SaveFen,
    Export,
    CopyFen,
    CopyPgn,
    CopyImage,
    Paste,
    Quit,

    Continue,
    Restart,
    Rematch,
    SwitchOpponent,
    Undo,
    Redo,
    TakeBack,
    Hint,
    NextExercise,
    Pause,
    OfferDraw,
    Resign,
    TypeMove,
    /// Opens a tab to type a game into.
    Scoresheet,
    Correct(Correction),
    Glyph(Nag),
    UseKeyboard,

    Go(Step),
    AnalyseGame,
    SetUp,
    PlayOut,
    Explorer,
    Lines,
    Threat,
    Control,
    PlayBest,
    Review,
    DeepReview,
    Annotate,
    Diagram,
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
    Import,
    Tags,
    Train,
    Encoding,
    NewCollection,
    AddToCollection,
    MoveToCollection,
    Merge,
    Prepare,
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
    (Command::Escape, PLAIN, Key::Escape),
    (Command::Annotate, PLAIN, Key::C),
    (Command::Diagram, PLAIN, Key::D),
    (Command::Glyph(Nag::GOOD), PLAIN, Key::Num1),
    (Command::Glyph(Nag::MISTAKE), PLAIN, Key::Num2),
    (Command::Glyph(Nag::BRILLIANT), PLAIN, Key::Num3),
    (Command::Glyph(Nag::BLUNDER), PLAIN, Key::Num4),
    (Command::Glyph(Nag::INTERESTING), PLAIN, Key::Num5),
    (Command::Glyph(Nag::DUBIOUS), PLAIN, Key::Num6),
    (Command::Correct(Correction::Replace), PLAIN, Key::S),
    (Command::Correct(Correction::Insert), PLAIN, Key::I),
    (Command::Show(Page::Tags), CTRL, Key::D),
    (Command::Lines, PLAIN, Key::L),
    (Command::Explorer, PLAIN, Key::B),
    (Command::Threat, PLAIN, Key::X),
    (Command::Control, PLAIN, Key::O),
    (Command::PlayBest, PLAIN, Key::Space),
    (Command::Hint, PLAIN, Key::H),
    (Command::NextExercise, PLAIN, Key::N),
    (Command::PlayOut, PLAIN, Key::E),
    (Command::Review, CTRL, Key::R),
    (Command::Show(Page::Keys), PLAIN, Key::Questionmark),
    (Command::Section(Section::Play), CTRL, Key::Num1),
    (Command::Section(Section::Analyse), CTRL, Key::Num2),
    (Command::Section(Section::Games), CTRL, Key::Num3),
    (Command::Section(Section::Train), CTRL, Key::Num4),
    (Command::Section(Section::Insights), CTRL, Key::Num5),
    (Command::NewTab, CTRL, Key::T),
    (Command::Cycle(1), CTRL, Key::Tab),
    (Command::Cycle(-1), CTRL_SHIFT, Key::Tab),
    (Command::CloseTab, CTRL, Key::W),
    (Command::ReopenTab, CTRL_SHIFT, Key::T),
    (Command::Turn(-1), PLAIN, Key::PageUp),
    (Command::Turn(1), PLAIN, Key::PageDown),
    (Command::Show(Page::NewGame), CTRL, Key::N),
    (Command::Restart, PLAIN, Key::R),
    (Command::SwitchOpponent, PLAIN, Key::A),
    (Command::Pause, PLAIN, Key::P),
    (Command::Open, CTRL, Key::O),
    (Command::MyGames, CTRL, Key::G),
    (Command::Save, CTRL, Key::S),
    (Command::SaveAs, CTRL_SHIFT, Key::S),
    (Command::Export, CTRL, Key::P),
    (Command::CopyFen, CTRL, Key::C),
    (Command::CopyPgn, CTRL_SHIFT, Key::C),
    (Command::CopyImage, CTRL, Key::I),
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
        let board = model.board();
        match self {
            Command::Section(section) => words::section(section),
            Command::NewTab => "New tab",
            Command::CloseTab => "Close the tab",
            Command::ReopenTab => "Reopen the last tab",
            Command::Cycle(..0) => "Previous tab",
            Command::Cycle(_) => "Next tab",
            Command::Turn(..0) => "The file's previous game",
            Command::Turn(_) => "The file's next game",
            Command::Escape => "Clear, dismiss or leave",
            Command::Continue => "Continue your game",
            Command::Open => "Open…",
            Command::MyGames => "My games",
            Command::Save => "Save",
            Command::SaveAs => "Save as…",
            Command::SaveFen => "Save position as FEN…",
            Command::Export => "Export or print…",
            Command::CopyFen => "Copy FEN",
            Command::CopyPgn => "Copy PGN",
            Command::CopyImage => "Copy the board as an image",
            Command::Paste => "Paste FEN or PGN",
            Command::Quit => "Quit",
            Command::Restart => "Restart",
            Command::Rematch => "Rematch",
            Command::SwitchOpponent => match board.and_then(Board::play) {
                None => "Play the computer from here",
                Some(play) if play.terms.people() == 2 => "Switch to the computer",
                Some(_) => "Switch to two players",
            },
            Command::Undo => "Undo",
            Command::Redo => "Redo",
            Command::TakeBack => "Take back",
            Command::Hint => "Hint",
            Command::NextExercise => "Next exercise",
            Command::Pause if board.is_some_and(Board::is_paused) => "Resume",
            Command::Pause => "Pause",
            Command::OfferDraw if board.is_some_and(Board::can_claim_draw) => "Claim a draw",
            Command::OfferDraw => "Offer a draw",
            Command::Resign => "Resign",
            Command::TypeMove => "Type a move",
            Command::Scoresheet => "Enter a scoresheet",
            Command::Correct(Correction::Replace) => "Replace this move",
            Command::Correct(Correction::Insert) => "Insert moves before it",
            Command::Glyph(nag) => nag.meaning().unwrap_or_default(),
            Command::Show(Page::Encoding) => "Reopen as…",
            Command::UseKeyboard => "Move with the arrow keys",
            Command::Go(Step::Back) => "Move back",
            Command::Go(Step::Forward) => "Move forward",
            Command::Go(Step::Start) => "Go to the start",
            Command::Go(Step::End) => "Go to the end",
            Command::Go(Step::PreviousVariation) => "Previous variation",
            Command::Go(Step::NextVariation) => "Next variation",
            Command::Go(Step::To(_)) => "Go to the move",
            Command::AnalyseGame => "Analyse the finished game",
            Command::SetUp => "Set up a position…",
            Command::PlayOut => "Play it out",
            Command::Explorer => "Opening explorer",
            Command::Lines => "Engine",
            Command::Threat => "Show the threat",
            Command::Control => "Show control of squares",
            Command::PlayBest => "Play the best move",
            Command::Review => "Review the game",
            Command::DeepReview => "Review in depth",
            Command::Annotate => "Comment and glyphs",
            Command::Diagram => "Diagram here, in print",
            Command::Promote => "Promote variation",
            Command::MakeMainLine => "Make main line",
            Command::DeleteFromHere => "Delete from here",
            Command::ClearShapes => "Clear all arrows and circles",
            Command::Flip => "Flip the board",
            Command::NextTheme => "Next board theme",
            Command::Mute => "Mute",
            Command::Blindfold => "Blindfold",
            Command::ShowThinking
                if model.boards().play().unfinished().is_some_and(|play| play.rated) =>
            {
                "Show the computer's thinking (unrated)"
            }
            Command::ShowThinking => "Show the computer's thinking",
            Command::ZoomIn => "Zoom in",
            Command::ZoomOut => "Zoom out",
            Command::ZoomReset => "Actual size",
            Command::Show(Page::NewGame) => "New game…",
            Command::Show(Page::Import) => "Import from Lichess or chess.com…",
            Command::Show(Page::Tags) => "Game details…",
            Command::Show(Page::Train) => "Train this…",
            Command::Show(Page::NewCollection) => "New collection…",
            Command::Show(Page::AddToCollection) => "Add to a collection…",
            Command::Show(Page::MoveToCollection) => "Move to a collection…",
            Command::Show(Page::Merge) => "Merge pasted moves…",
            Command::Show(Page::Prepare) => "Prepare against…",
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
}
