//! A board with its marks, or a whole game, as a picture or a page. Its API is not promised.
//!
//! A [`BoardView`] says what is on a board, and a [`Scene`] lays that out as [`Mark`]s. The window
//! and a [`Picture`] draw the same marks, so they always agree.

mod figure;
mod font;
mod mark;
mod picture;
mod pieces;
mod scene;
pub mod spot;
mod theme;
mod view;

pub use font::Font;
pub use mark::Mark;
pub use picture::Picture;
pub use pieces::{PieceSet, PieceSetError, PieceStyle, icon, piece_name, slot};
pub use scene::Scene;
pub use theme::BoardTheme;
pub use view::{Badge, BoardView, Control, Suggestion, SuggestionKind, Targets};
