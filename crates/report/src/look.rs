//! What an author chooses about a chart: its inks, its width and its kinds of file.

use crate::Error;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

const WIDTHS_MM: RangeInclusive<f64> = 60.0..=400.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Colour,
    /// Dashes, markers and hatching do the work of colour.
    Grey,
    /// Colour, with its PDF in the four inks of a press.
    Cmyk,
}

/// A theme and a printed width. The default is in colour and two columns (183 mm) wide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    theme: Theme,
    width_mm: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pdf,
    Svg,
    Png,
}

/// How one figure is printed. Its data and caption are always written.
#[derive(Clone, Debug, PartialEq)]
pub struct Print {
    pub look: Look,
    pub formats: Vec<Format>,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Pdf, Self::Svg, Self::Png];

    pub fn ending(self) -> &'static str {
        ["pdf", "svg", "png"][self as usize]
    }
}

impl Look {
    /// Refuses a width outside 60 to 400 mm.
    pub fn new(theme: Theme, width_mm: f64) -> Result<Self, Error> {
        if WIDTHS_MM.contains(&width_mm) {
            return Ok(Self { theme, width_mm });
        }
        let (least, most) = WIDTHS_MM.into_inner();
        Err(Error(format!(
            "a chart cannot be {width_mm} mm wide: choose from {least} to {most} mm, \
             such as 89 for one column or 183 for two"
        )))
    }

    /// A width as it is typed.
    pub fn millimetres(typed: &str) -> Result<f64, Error> {
        let width = typed.trim().trim_end_matches("mm").trim().parse();
        let width = width
            .map_err(|_| Error("write a number of millimetres, such as 89 or 120.5".to_owned()))?;
        Self::new(Theme::default(), width).map(|_| width)
    }

    pub fn theme(&self) -> Theme {
        self.theme
    }

    pub fn width_mm(&self) -> f64 {
        self.width_mm
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            theme: Theme::Colour,
            width_mm: 183.0,
        }
    }
}

impl FromStr for Theme {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_lowercase().as_str() {
            "colour" | "color" => Ok(Self::Colour),
            "grey" | "gray" => Ok(Self::Grey),
            "cmyk" => Ok(Self::Cmyk),
            _ => Err(Error(format!(
                "there is no theme called {text:?}: choose colour, grey or cmyk"
            ))),
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Colour => "colour",
            Self::Grey => "grey",
            Self::Cmyk => "cmyk",
        })
    }
}
