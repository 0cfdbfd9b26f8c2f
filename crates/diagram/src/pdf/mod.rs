//! Books and worksheets. `book` and `worksheet` make rows, `columns` deals them out to pages, and
//! `pen` and `board` draw them. Lengths are in points, from the top left of a page.

mod board;
mod book;
mod columns;
mod pen;
mod worksheet;

use krilla::destination::XyzDestination;
use krilla::geom::Point;
use krilla::metadata::Metadata;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;

use self::board::Boards;
pub(crate) use self::book::book;
use self::pen::{Fonts, Pen};
pub(crate) use self::worksheet::worksheet;
use crate::text::{Style, Typesetter};
use crate::{ExportError, Exported, Options, Paper};

const MARGIN: f32 = 48.0;
const GUTTER: f32 = 22.0;
const TITLE: Style = Style::bold(17.0);
const SMALL: Style = Style::regular(8.5);

/// A PDF in the making.
struct Document {
    pdf: krilla::Document,
    width: f32,
    height: f32,
    title: String,
    pages: usize,
    outline: Outline,
    typesetter: Typesetter,
    fonts: Fonts,
    boards: Boards,
}

impl Document {
    fn new(options: &Options) -> Self {
        let (width, height) = match options.paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        };
        Self {
            pdf: krilla::Document::new(),
            width,
            height,
            title: options.title.trim().into(),
            pages: 0,
            outline: Outline::new(),
            typesetter: Typesetter::new(),
            fonts: Fonts::new(),
            boards: Boards::new(options),
        }
    }

    fn column_width(&self) -> f32 {
        (self.width - 2.0 * MARGIN - GUTTER) / 2.0
    }

    fn column_left(&self, column: usize) -> f32 {
        MARGIN + column as f32 * (self.column_width() + GUTTER)
    }

    /// Where the text of a page must end.
    fn bottom(&self) -> f32 {
        self.height - MARGIN - 6.0
    }

    /// Lists a place on the coming page in the viewer's table of contents.
    fn bookmark(&mut self, name: &str, x: f32, y: f32) {
        let place = XyzDestination::new(self.pages, Point::from_xy(x, y));
        self.outline.push_child(OutlineNode::new(name.into(), place));
    }

    /// Adds a page with its number.
    fn page(&mut self, draw: impl FnOnce(&mut Pen)) {
        self.pages += 1;
        let number = self.typesetter.line(&self.pages.to_string(), SMALL, self.width);
        let settings = PageSettings::from_wh(self.width, self.height).expect("paper has a size");
        let mut page = self.pdf.start_page_with(settings);
        let mut pen = Pen { surface: page.surface(), fonts: &self.fonts, boards: &mut self.boards };
        draw(&mut pen);
        pen.text(&number, (self.width - number.width) / 2.0, self.height - MARGIN + 14.0);
    }

    /// `title` names the document in a viewer, unless the user gave one.
    fn finish(mut self, title: String) -> Result<Exported, ExportError> {
        let title = if self.title.is_empty() { title } else { self.title };
        self.pdf.set_metadata(Metadata::new().title(title).creator("Tabiya".into()));
        self.pdf.set_outline(self.outline);
        let bytes = self.pdf.finish().map_err(ExportError::failed)?;
        Ok(Exported { bytes, missing: self.typesetter.missing })
    }
}
