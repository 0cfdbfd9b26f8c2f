//! When a command applies, and what it asks of the model.

use tabiya_ai::review::Depth;
use tabiya_core::NodeId;

use super::{Command, Page};
use crate::model::board::aids::Aid;
use crate::model::board::edit::Edit;
use crate::model::board::exercise::ExerciseAction;
use crate::model::board::moves::Hand;
use crate::model::board::{Board, BoardAction};
use crate::model::boards::BoardsAction;
use crate::model::document::Step;
use crate::model::export::{ExportAction, Material};
use crate::model::files::{FileAction, Format, Purpose, Subject};
use crate::model::library::LibraryAction;
use crate::model::library::explorer::ExplorerAction;
use crate::model::{Action, Model, Section};
use crate::words;

const ZOOM_STEP: f32 = 0.125;

impl Command {
    pub fn is_enabled(self, model: &Model) -> bool {
        use Command::*;
        match self {
            ReopenTab => model.boards().can_reopen(),
            Continue => model.boards().can_continue(),
            Section(_) | NewTab | Cycle(_) | Escape | Open | MyGames | Paste | Quit => true,
            NextTheme | Mute | Blindfold | ShowThinking | ZoomIn | ZoomOut | ZoomReset => true,
            Scoresheet => true,
            Undo if model.section() == self::Section::Games => model.library().undoable().is_some(),
            Show(Page::AddToCollection) if model.section() == self::Section::Games => {
                let library = model.library();
                library.list(library.shown()).is_some_and(|list| list.selected_count() > 0)
            }
            Export if model.section() == self::Section::Games => {
                let library = model.library();
                library.list(library.shown()).is_some_and(|list| list.len() > 0)
            }
            Show(Page::AddToCollection) => Save.is_enabled(model),
            Explorer | Show(Page::Merge) => model.board().is_some_and(Board::is_analysis),
            Show(page) if !matches!(page, Page::Tags | Page::Train | Page::Encoding) => true,
            _ => model.board().is_some_and(|board| self.applies_to(board, model)),
        }
    }

    fn applies_to(self, board: &Board, model: &Model) -> bool {
        let (document, play) = (board.document(), board.play());
        let (cursor, may_move) = (document.cursor(), board.hand(model.settings()) == Hand::Move);
        match self {
            Command::CloseTab => model.section() == Section::Analyse,
            Command::Undo => board.can_undo() || play.is_some() && model.boards().can_bring_back(),
            Command::Redo => board.can_redo(),
            Command::Flip => true,
            Command::Show(Page::Encoding) => {
                document.file().is_some_and(|it| !model.files().is_pasted(it.origin.path()))
            }
            Command::Turn(_) if board.diagram().is_some() => document.home().is_some(),
            Command::SetUp | Command::CopyFen if board.diagram().is_some() => true,
            _ if board.editor().is_some() || board.diagram().is_some() => false,

            Command::Hint => may_move,
            Command::NextExercise => board.exercise().is_some() || board.is_lesson(),
            Command::PlayBest | Command::Go(Step::Forward)
                if let Some(solving) = board.exercise() =>
            {
                solving.awaits_word()
            }
            Command::TypeMove
            | Command::UseKeyboard
            | Command::CopyFen
            | Command::CopyImage
            | Command::Export => true,
            Command::ClearShapes if board.exercise().is_some() => {
                board.drawn_shapes().next().is_some()
            }
            _ if board.exercise().is_some() => false,
            Command::TakeBack | Command::Go(Step::Back) if board.practice().is_some() => {
                board.can_undo()
            }
            Command::Save | Command::SaveAs | Command::CopyPgn => !board.is_lesson(),
            _ if board.practice().is_some() => false,

            Command::PlayOut => board.can_play_out(),
            Command::Restart | Command::Rematch => play.is_some(),
            Command::AnalyseGame => play.is_some_and(|play| play.is_over()),
            Command::Turn(_) => board.is_analysis() && document.home().is_some(),
            Command::TakeBack => board.unfinished().is_some() && board.takeback_target().is_some(),
            Command::Pause => {
                board.is_paused() || board.running().is_some_and(|it| it.runs_by_itself())
            }
            Command::OfferDraw | Command::Resign => {
                board.acting_person().is_some() && document.has_moves()
            }
            Command::Go(Step::Back | Step::Start) => cursor != NodeId::ROOT,
            Command::Go(Step::Forward | Step::End) => document.next().is_some(),
            Command::PlayBest => board.lines().is_some() && may_move,
            Command::Show(Page::Train) => board.unfinished().is_none(),
            Command::Review | Command::DeepReview => board.can_review(),
            Command::Promote | Command::MakeMainLine => {
                board.is_analysis() && !document.game().is_main_line(cursor)
            }
            Command::DeleteFromHere | Command::Correct(_) | Command::Glyph(_) => {
                board.is_analysis() && cursor != NodeId::ROOT
            }
            Command::ClearShapes => !document.node().notes().shapes.is_empty(),
            _ => true,
        }
    }

    /// For a command that is a switch, whether it is on.
    pub fn is_on(self, model: &Model) -> Option<bool> {
        let (aids, settings) =
            (model.board().map(Board::aids).unwrap_or_default(), model.settings());
        match self {
            Command::Lines => Some(aids.lines),
            Command::Threat => Some(aids.threat),
            Command::Control => Some(aids.control),
            Command::Diagram => {
                Some(model.board().is_some_and(|it| it.document().node().notes().wants_diagram()))
            }
            Command::Mute => Some(settings.muted),
            Command::Blindfold => Some(settings.blindfold),
            Command::ShowThinking => Some(settings.show_thinking),
            _ => None,
        }
    }

    /// What the command asks of the model; `None` if it concerns only the window.
    pub fn action(self, model: &Model) -> Option<Action> {
        Some(match self {
            Command::Section(section) => Action::Boards(BoardsAction::Show(section)),
            Command::NewTab | Command::Scoresheet => Action::Boards(BoardsAction::NewTab),
            Command::ReopenTab => Action::Boards(BoardsAction::Reopen),
            Command::Cycle(by) => Action::Boards(BoardsAction::Cycle(by)),
            Command::Continue => Action::Boards(BoardsAction::Continue),
            Command::Restart => Action::Boards(BoardsAction::Restart),
            Command::Rematch => Action::Boards(BoardsAction::Rematch),
            Command::AnalyseGame => Action::Boards(BoardsAction::AnalyseGame),
            Command::SetUp => Action::Boards(BoardsAction::SetUp),
            Command::PlayOut => Action::Boards(BoardsAction::PlayOut),
            Command::Export if model.section() == Section::Games => {
                let list = model.library().list(model.library().shown())?;
                let games =
                    if list.selected_count() > 0 { list.selected() } else { list.listed() }?;
                let name = words::collection(games.path());
                Action::Export(ExportAction::Open(Material::Games(name, games)))
            }
            Command::Undo if model.section() == Section::Games => {
                Action::Library(LibraryAction::Undo)
            }
            Command::Explorer => Action::Library(LibraryAction::Explorer(ExplorerAction::Show)),
            Command::Turn(by) => Action::Library(LibraryAction::Turn(by)),
            Command::MyGames => {
                Action::Library(LibraryAction::Browse(model.my_games().path().into()))
            }
            Command::Open => Action::File(FileAction::Pick(Purpose::Open)),
            Command::Quit => Action::File(FileAction::Quit),
            Command::NextTheme => Action::Adjust(|s| s.board_theme = s.board_theme.next()),
            Command::Mute => Action::Adjust(|s| s.muted ^= true),
            Command::Blindfold => Action::Adjust(|s| s.blindfold ^= true),
            Command::ShowThinking => Action::Adjust(|s| s.show_thinking ^= true),
            Command::ZoomIn => Action::Adjust(|s| s.zoom += ZOOM_STEP),
            Command::ZoomOut => Action::Adjust(|s| s.zoom -= ZOOM_STEP),
            Command::ZoomReset => Action::Adjust(|s| s.zoom = 1.0),
            _ => return self.action_about(model.board()?, model),
        })
    }

    fn action_about(self, board: &Board, model: &Model) -> Option<Action> {
        let id = board.id();
        let save_as = |format| Action::File(FileAction::SaveAs(Subject::Board(id), format));
        Some(match self {
            Command::Save => Action::File(FileAction::Save(id)),
            Command::SaveAs => save_as(Format::Pgn),
            Command::SaveFen => save_as(Format::Fen),
            Command::Export => Action::Export(ExportAction::OpenBoard(id)),
            Command::CopyImage => Action::Export(ExportAction::CopyImage(id)),
            Command::CopyFen => Action::File(FileAction::CopyFen(id)),
            Command::CopyPgn => Action::File(FileAction::CopyPgn(id)),
            Command::CloseTab => Action::Boards(BoardsAction::Close(id)),
            Command::SwitchOpponent if board.play().is_none() => {
                // From the first position or the last, an interrupted game is taken up as it was.
                let (document, cursor) = (board.document(), board.document().cursor());
                let resumes = board.interrupted(model.settings()).is_some()
                    && [NodeId::ROOT, document.main_end()].contains(&cursor);
                Action::Boards(if resumes {
                    BoardsAction::Resume(id)
                } else {
                    BoardsAction::PlayFromHere
                })
            }
            _ => Action::Board(id, self.board_action(board.document().cursor())?),
        })
    }

    fn board_action(self, cursor: NodeId) -> Option<BoardAction> {
        Some(match self {
            Command::SwitchOpponent => BoardAction::SwitchOpponent,
            Command::Undo => BoardAction::Undo,
            Command::Redo => BoardAction::Redo,
            Command::TakeBack => BoardAction::TakeBack,
            Command::Hint => BoardAction::Hint,
            Command::NextExercise => BoardAction::Exercise(ExerciseAction::Next),
            Command::Pause => BoardAction::TogglePause,
            Command::OfferDraw => BoardAction::OfferDraw,
            Command::Go(step) => BoardAction::Step(step),
            Command::Lines => BoardAction::Toggle(Aid::Lines),
            Command::Threat => BoardAction::Toggle(Aid::Threat),
            Command::Control => BoardAction::Toggle(Aid::Control),
            Command::PlayBest => BoardAction::PlayBestMove,
            Command::Review => BoardAction::Review(Depth::Quick),
            Command::DeepReview => BoardAction::Review(Depth::Deep),
            Command::Diagram => BoardAction::Edit(Edit::Diagram),
            Command::Correct(kind) => BoardAction::Correct(kind, cursor),
            Command::Glyph(nag) => BoardAction::Edit(Edit::Glyph(nag)),
            Command::Promote => BoardAction::Edit(Edit::Promote(cursor)),
            Command::MakeMainLine => BoardAction::Edit(Edit::MakeMainLine(cursor)),
            Command::DeleteFromHere => BoardAction::Edit(Edit::Delete(cursor)),
            Command::ClearShapes => BoardAction::Edit(Edit::ClearShapes),
            Command::Flip => BoardAction::Flip,
            _ => return None,
        })
    }
}
