//! The model's messages in English: plain words first, and the place after.

mod library;
mod training;

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use tabiya_ai::opponent::Level;
use tabiya_ai::{endgame, opening};
use tabiya_core::pgn::{self, Problem};
use tabiya_core::{Color, GameResult, Move, NodeId, Position, Role, Status};

pub use self::library::*;
use crate::model::Section;
use crate::model::board::Board;
use crate::model::board::ending::{Ending, Reason};
use crate::model::document::Limit;
use crate::model::files::file_name;
use crate::model::message::{Announcement, Message, Source};
use crate::model::moves::numbered;
use crate::model::splice::Rest;
use crate::model::terms::Style;

const PROBLEMS_SHOWN: usize = 2;

impl Display for Message {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        use Message::*;
        let text: &str = match self {
            Saved(path) => &format!("Saved {}", file_name(path)),
            SavedInMyGames => "Saved in My games",
            KeptInMyGames => "The last game is kept in My games",
            WorkOfAnotherWindow => "Another window's work is in Analyse",
            FenCopied => "FEN copied",
            PgnCopied => "PGN copied",
            ImageCopied => "Board copied as an image",
            AllReviewed(0) => "There are no games to review",
            AllReviewed(1) => "The game is reviewed",
            AllReviewed(count) => &format!("All {count} games are reviewed"),
            ReviewsWritten(path, 1) => &format!("Saved one review in {}", collection(path)),
            ReviewsWritten(path, count) => {
                &format!("Saved {count} reviews in {}", collection(path))
            }
            CannotReviewAll(cause) => &format!("Reviewing has stopped. {}", sentence(cause)),
            DrawDeclined(color) => &format!("{color} declines the draw"),
            ComputerPlays(Some(color)) => &format!("The computer plays {color}"),
            ComputerPlays(None) => "Two players",
            Training(message) => &training::message(message),
            EndingSolved(solved) => &format!("{} is solved", ending(*solved)),
            Corrected => "Corrected",
            ReadOnly(path) => &format!("{} is only read: save a copy", file_name(path)),
            NoFurtherGame => "There is no further game",
            Library(message) => return message.fmt(f),
            Imported(progress) => &format!("Imported: {progress}"),
            CannotImport(cause) => &format!("The import stopped. {}", sentence(cause)),

            Flaws(_, source, problems) | Unreadable(source, problems) => {
                &describe(source, problems)
            }
            FenMended(_, text) | BadTag(text) => &sentence(text),
            Guessed(_, charset) => {
                &format!("The text was read as {charset} ({}), which is a guess.", charset.script())
            }
            Notes(_, notes) => &format!("A note between the games: “{}”", notes.join("” “")),
            CorrectedInPart(_, rest) => &match **rest {
                Rest::StopsBefore(position, mv) => format!(
                    "{} is no longer legal, so the line stops before it. The old moves are kept as a variation.",
                    numbered(&position, mv)
                ),
                _ => {
                    "Not every variation fits the correction, so the old moves are kept too.".into()
                }
            },
            BadFen { cause, column } => {
                &format!("That FEN cannot be used: {cause} (at character {column}).")
            }
            NothingToPaste => "The clipboard holds neither a FEN nor a PGN.",
            Warning(text)
            | CannotOpen(text)
            | CannotSave(text)
            | EngineFailed(text)
            | CannotUsePieces(text) => text,
            CannotKeep(cause) => &format!(
                "A game is not in My games yet, and Tabiya keeps trying. {}",
                sentence(cause)
            ),
            CannotRemember(cause) => &format!(
                "Your latest work is not on disk, and Tabiya keeps trying. {}",
                sentence(cause)
            ),
            PastLimit(Limit::Depth) => &format!(
                "Variations cannot nest more than {} deep, so nothing was changed.",
                pgn::MAX_DEPTH
            ),
            PastLimit(Limit::Moves) => "A game cannot hold more moves, so nothing was changed.",
            PastLimit(Limit::Text) => "A game cannot hold that much text, so nothing was changed.",
            NoSuchChess960Position => "Chess960 positions are numbered 0 to 959.",
            CannotSolve(cause) => &sentence(cause),
            IllegalEngineMove => "The engine chose an illegal move.",
        };
        f.write_str(text)
    }
}

/// With a capital letter and a full stop.
pub fn sentence(text: impl ToString) -> String {
    let mut text = text.to_string();
    if !text.ends_with(['.', '?', '!']) {
        text.push('.');
    }
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// A problem with its place, as in "1. e5 is illegal (line 1, column 4 of the pasted text)."
pub fn problem(problem: &Problem, source: Option<&Source>) -> String {
    let of = match source {
        Some(Source::File(path)) => format!(" of {}", file_name(path)),
        Some(Source::Clipboard) => " of the pasted text".into(),
        None => String::new(),
    };
    let Problem { message, line, column, .. } = problem;
    sentence(format!("{message} (line {line}, column {column}{of})"))
}

fn describe(source: &Source, problems: &[Problem]) -> String {
    let mut problems: Vec<&Problem> = problems.iter().collect();
    problems.sort_by_key(|it| !it.is_error());
    let shown = problems.iter().take(PROBLEMS_SHOWN).enumerate();
    let mut lines: Vec<String> =
        shown.map(|(at, it)| problem(it, (at == 0).then_some(source))).collect();
    if let Some(more @ 1..) = problems.len().checked_sub(PROBLEMS_SHOWN) {
        lines.push(format!("And {more} more."));
    }
    lines.join("\n")
}

impl Display for Announcement {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let told =
            |ending: &Ending| format!("{}. {}", headline(ending.result, None), ending.reason);
        match self {
            Announcement::Move(before, mv, None) => f.write_str(&spoken(before, *mv)),
            Announcement::Move(before, mv, Some(end)) => {
                write!(f, "{}. {}", spoken(before, *mv), told(end))
            }
            Announcement::GameOver(ending) => f.write_str(&told(ending)),
            Announcement::StartPosition => f.write_str("Start position"),
            Announcement::NewGame => f.write_str("New game"),
            Announcement::Opened => f.write_str("Opened in Analyse"),
            Announcement::TakenBack => f.write_str("Move taken back"),
            Announcement::ShortOfTime(color) => write!(f, "{color} is short of time"),
            Announcement::ReviewReady => f.write_str("The review is ready"),
        }
    }
}

/// A result, as the user hears it who played that side.
pub fn headline(result: GameResult, user: Option<Color>) -> &'static str {
    match (result, user) {
        (GameResult::Draw | GameResult::Unfinished, _) => "Draw",
        (_, Some(user)) if result == GameResult::win(user) => "You won",
        (_, Some(_)) => "You lost",
        (GameResult::WhiteWins, None) => "White wins",
        (GameResult::BlackWins, None) => "Black wins",
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let text: &str = match self {
            Reason::Rule(Status::Checkmate) => "Checkmate",
            Reason::Rule(Status::Stalemate) => "Stalemate",
            Reason::Rule(Status::InsufficientMaterial) => "Insufficient material",
            Reason::Rule(Status::FivefoldRepetition) => "Fivefold repetition",
            Reason::Rule(Status::SeventyFiveMoves) => "Seventy-five-move rule",
            Reason::Rule(Status::ThreefoldRepetition) => "Threefold repetition",
            Reason::Rule(Status::FiftyMoves) => "Fifty-move rule",
            Reason::Rule(_) => "",
            Reason::Resigned(color) => &format!("{color} resigned"),
            Reason::OutOfTime(color) => &format!("{color} ran out of time"),
            Reason::ResignedWithNoMate => "Resigned, but no mate is possible",
            Reason::OutOfTimeWithNoMate => "Time ran out, but no mate is possible",
            Reason::Agreement => "By agreement",
            Reason::Other(text) => text,
        };
        f.write_str(text)
    }
}

pub fn section(section: Section) -> &'static str {
    match section {
        Section::Play => "Play",
        Section::Analyse => "Analyse",
        Section::Games => "Games",
        Section::Train => "Train",
        Section::Insights => "Insights",
    }
}

/// A level by its name and rating, as in "Club player 1400".
pub fn level(level: Level) -> String {
    let name = match level.rating() {
        None => return level.to_string(),
        Some(..700) => "Beginner",
        Some(..1000) => "Novice",
        Some(..1300) => "Casual player",
        Some(..1700) => "Club player",
        Some(..2000) => "Strong club player",
        Some(..2200) => "Expert",
        Some(..2500) => "Master",
        Some(_) => "Grandmaster",
    };
    format!("{name} {level}")
}

/// Like "Rook and pawn against rook", the side with more pieces first.
pub fn ending(ending: endgame::Ending) -> String {
    let letters = ending.to_string();
    let mut sides: Vec<&str> = letters.split('v').collect();
    sides.sort_by_key(|side| std::cmp::Reverse(side.len()));
    let name = |side: &&str| {
        let roles = side.chars().skip(1).filter_map(Role::from_letter);
        match &roles.map(Role::name).collect::<Vec<_>>()[..] {
            [] => "king".to_owned(),
            [only] => (*only).to_owned(),
            [others @ .., last] => format!("{} and {last}", others.join(", ")),
        }
    };
    let mut text = sentence(sides.iter().map(name).collect::<Vec<_>>().join(" against "));
    text.pop();
    text
}

/// A style's name, and what to expect of it.
pub fn style(style: Style) -> (&'static str, &'static str) {
    match style {
        Style::AllRounder => ("All-rounder", "Plays as most people of this rating do"),
        Style::Attacker => ("Attacker", "Plays gambits and goes for your king"),
        Style::Defender => ("Defender", "Castles early and lets you come"),
        Style::Trader => ("Trader", "Swaps pieces and heads for an ending"),
    }
}

/// A file of games, without its ending.
pub fn collection(path: &Path) -> String {
    let name = file_name(path);
    name.strip_suffix(".pgn").map_or(name.clone(), str::to_owned)
}

/// What a board's tab says: its players, its chapter, its file or its opening.
pub fn title(board: &Board) -> String {
    /// By then an opening has its family's name.
    const NAMING_PLIES: usize = 10;
    let game = board.document().game();
    let tags = game.tags();
    let tag = |name| tags.get(name).map(str::trim).filter(|it| !it.is_empty());
    let surname = |name| tag(name).and_then(|it| it.split(',').next());
    match (tag("ChapterName").or(tag("ChapterTitle")), surname("White"), surname("Black")) {
        _ if board.editor().is_some() => "Set up".into(),
        _ if board.practice().is_some() => "Play it out".into(),
        (Some(chapter), ..) => chapter.into(),
        (_, Some(white), Some(black)) => format!("{white} – {black}"),
        (_, white, black) => match (white.or(black).or(tag("Event")), board.document().path()) {
            (Some(name), _) => name.into(),
            (None, Some(path)) => collection(path),
            (None, None) => {
                let end = game.main_line().take(NAMING_PLIES).last().unwrap_or(NodeId::ROOT);
                opening::of_line(game, end).map_or("Analysis", |it| it.family()).into()
            }
        },
    }
}

/// A move in words: "White knight g1 takes pawn f3, check".
fn spoken(before: &Position, mv: Move) -> String {
    let color = before.turn();
    let Some(piece) = before.piece_at(mv.from()).filter(|_| !mv.is_null()) else {
        return format!("{color} passes");
    };
    let (name, from, to) = (piece.role.name(), mv.from(), mv.to());
    let mut words = match before.captured(mv) {
        _ if mv.is_castle() && to.index() > from.index() => format!("{color} castles kingside"),
        _ if mv.is_castle() => format!("{color} castles queenside"),
        Some(victim) => format!("{color} {name} {from} takes {} {to}", victim.name()),
        None => format!("{color} {name} {from} to {to}"),
    };
    if let Some(role) = mv.promotion() {
        words += &format!(", promotes to {}", role.name());
    }
    let after = before.play_unchecked(mv);
    if after.is_check() {
        words += if after.is_checkmate() { ", checkmate" } else { ", check" };
    }
    words
}
