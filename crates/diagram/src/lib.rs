//! A board with its marks, or a whole game, as a picture or a page. Its API is not promised.
//!
//! A [`BoardView`] says what is on a board, and a [`Scene`] lays that out as [`Mark`]s. The window
//! and a [`Picture`] draw the same marks, so they always agree.
//!
//! [`Games`] become a book, a worksheet, a web page or an animation, as bytes: nothing here writes
//! a file.
//!
//! ```
//! use std::ops::ControlFlow;
//! use tabiya_diagram::{Format, Games, Options};
//!
//! let mut games = Games::default();
//! games.push(tabiya_core::pgn::read_str("1. f3 e5 2. g4 {[#]} Qh4#").remove(0).game.unwrap())?;
//! let pdf = games.export(Format::Pdf, &Options::default(), &mut |_| ControlFlow::Continue(()))?;
//! assert!(pdf.bytes.starts_with(b"%PDF"));
//! # Ok::<(), tabiya_diagram::ExportError>(())
//! ```

mod animation;
mod export;
mod figure;
mod font;
mod heading;
mod html;
mod mark;
mod notation;
mod pdf;
mod picture;
mod pieces;
pub mod problem;
mod scene;
pub mod spot;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod view;

pub use export::{
    Caption, Diagrams, ExportError, Exported, Format, Games, MAX_GAMES, Options, PNG_PIXELS, Paper,
    Progress,
};
pub use font::Font;
pub use mark::Mark;
pub use picture::Picture;
pub use pieces::{PieceSet, PieceSetError, PieceStyle, icon, piece_name, slot};
pub use scene::Scene;
pub use theme::BoardTheme;
pub use view::{Badge, BoardView, Control, Suggestion, SuggestionKind, Targets};
