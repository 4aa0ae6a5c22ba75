//! A chart is one frame and a way to plot it. Its picture and its data file both come from that frame.

mod columns;
mod data;
mod draw;
mod edit;
mod from_figure;
mod from_histogram;

pub(crate) use columns::Columns;
pub(crate) use from_figure::{Line, Panel};

use crate::print::{self, Picture};
use crate::styling::Styling;
use crate::{Error, Format, Look};
use engine::book::{Deck, PlayerSheet};
use engine::figure::{Axis, Curves, Mark, Shape, Swatch};
use polars::prelude::DataFrame;
use std::fmt::Display;

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// The stem of its files.
    pub name: String,
    pub title: String,
    pub caption: String,
    /// One row a point, in the columns that [`Plot`] names. Numbers may be of any numeric type, and a date or
    /// a name on an axis is its position there. Other columns are not drawn, and end the data file's rows.
    ///
    /// Series or parameters that share a name are told apart by an optional column, `key`.
    pub frame: DataFrame,
    pub plot: Plot,
    pub styling: Styling,
    /// The year in which its days are counted. Without one, its data file gives only the day and the month.
    pub year: Option<i32>,
}

#[derive(serde::Serialize)]
pub struct Screen {
    pub svg: String,
    /// For a map: where its corner is in the picture, and the picture's units to one of its own.
    pub ground: Option<[f64; 3]>,
    pub warnings: Vec<String>,
}

/// How a frame is drawn.
#[derive(Clone, Debug, PartialEq)]
pub enum Plot {
    /// Panels one above another, from `series`, `x`, `mean`, `low`, `high` and, if there are several, `panel`,
    /// counted from 0. Series come in the order of their first rows, and each runs in order of `x`.
    /// A row with no `x` names a series that has nothing to show. The panels' own `series` are left empty.
    Curves(Vec<Curves>),
    /// Named points, from `name`, `x_mean`, `x_low`, `x_high`, `y_mean`, `y_low` and `y_high`.
    Scatter { x: Axis, y: Axis },
    /// A bar for each row, top to bottom, from `name`, `mean`, `low` and `high`.
    Ranking { x: Axis, marks: Vec<Mark> },
    /// Bars from `base`, the result with nothing changed, for `parameter`, `source`, `setting`, `mean`, `low`
    /// and `high`. A parameter has a row for each of its one or two settings. `low` to `high` is the
    /// interval of the change, added to `base`; the data file says so, and adds the change itself.
    Tornado { x: Axis, base: f64 },
    /// A cell for each row, from `x`, `y`, `mean`, `low` and `high`, with a line where they cross `contour`.
    Heat {
        x: Axis,
        y: Axis,
        value: Axis,
        contour: Option<Mark>,
    },
    /// A map or a table top, in its own units with y running down. The frame is the data file alone.
    Drawing {
        width: f64,
        height: f64,
        shapes: Vec<Shape>,
        legend: Vec<(Swatch, String)>,
    },
}

impl Chart {
    /// Like every constructor, it leaves the words to [`Chart::titled`].
    pub fn new(frame: DataFrame, plot: Plot) -> Self {
        Self {
            name: String::new(),
            title: String::new(),
            caption: String::new(),
            frame,
            plot,
            styling: Styling::default(),
            year: None,
        }
    }

    pub fn curves(frame: DataFrame, panel: Curves) -> Self {
        Self::new(frame, Plot::Curves(vec![panel]))
    }

    pub fn scatter(frame: DataFrame, x: Axis, y: Axis) -> Self {
        Self::new(frame, Plot::Scatter { x, y })
    }

    pub fn ranking(frame: DataFrame, x: Axis, marks: Vec<Mark>) -> Self {
        Self::new(frame, Plot::Ranking { x, marks })
    }

    pub fn tornado(frame: DataFrame, x: Axis, base: f64) -> Self {
        Self::new(frame, Plot::Tornado { x, base })
    }

    pub fn heat(frame: DataFrame, [x, y, value]: [Axis; 3], contour: Option<Mark>) -> Self {
        Self::new(
            frame,
            Plot::Heat {
                x,
                y,
                value,
                contour,
            },
        )
    }

    pub fn titled(
        self,
        name: impl Into<String>,
        title: impl Into<String>,
        caption: impl Into<String>,
    ) -> Self {
        Self {
            name: name.into(),
            title: title.into(),
            caption: caption.into(),
            ..self
        }
    }

    /// One file of each of `formats`, all from one drawing; and what the author should know before printing it.
    pub fn pictures(
        &self,
        look: &Look,
        formats: &[Format],
    ) -> Result<(Vec<Vec<u8>>, Vec<String>), Error> {
        let (picture, warnings) = self.draw_with_warnings(look)?;
        let files = formats.iter().map(|&format| print::file(&picture, format));
        let files = files.collect::<Result<_, _>>().map_err(self.failure())?;
        Ok((files, warnings))
    }

    pub(crate) fn draw_with_warnings(&self, look: &Look) -> Result<(Picture, Vec<String>), Error> {
        draw::draw(self, look).map_err(self.failure())
    }

    /// For a page that has the bundled font.
    pub fn on_screen(&self, look: &Look) -> Result<Screen, Error> {
        let (picture, warnings) = draw::draw(self, look).map_err(self.failure())?;
        Ok(Screen {
            svg: print::inline(&picture),
            ground: picture.ground,
            warnings,
        })
    }

    /// The frame under the headings of the axes, as a spreadsheet opens it.
    pub fn csv(&self) -> Result<Vec<u8>, Error> {
        self.data_file().map_err(self.failure())
    }

    pub(crate) fn draw(&self, look: &Look) -> Result<Picture, Error> {
        Ok(self.draw_with_warnings(look)?.0)
    }

    pub(crate) fn failure<Cause: Display>(&self) -> impl Fn(Cause) -> Error {
        |cause| Error(format!("cannot draw the figure {:?}: {cause}", self.name))
    }
}

/// A PDF, and what the author should know before printing it.
type Pdf = print::Result<(Vec<u8>, Vec<String>)>;

/// `foot` is the small print on each side.
pub(crate) fn player_sheet(title: &str, foot: &str, sheet: &PlayerSheet) -> Pdf {
    draw::player::draw(title, foot, sheet).pdf()
}

pub(crate) fn cards(title: &str, decks: &[Deck]) -> Pdf {
    draw::cards::draw(title, decks).pdf()
}
