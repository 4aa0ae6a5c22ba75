//! What an author changes on a figure. It alters the picture and never the data file.

use crate::{Error, Typeface};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

const HEIGHTS_MM: RangeInclusive<f64> = 25.0..=400.0;

/// Places on an axis are kept as typed, since only the chart knows whether they are dates, shares or names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Styling {
    pub axes: Vec<AxisChoice>,
    /// Where several speak of one series, the first to say a thing decides it.
    pub series: Vec<SeriesChoice>,
    /// These series come first, and the rest follow as they were.
    pub order: Vec<String>,
    /// For the first series, the second and so on.
    pub colours: Vec<Colour>,
    pub height_mm: Option<f64>,
    pub notes: Vec<Note>,
    pub typeface: Option<Arc<Typeface>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AxisChoice {
    pub upright: bool,
    /// Counted from 0.
    pub panel: usize,
    pub label: Option<String>,
    pub range: Option<[String; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeriesChoice {
    /// Its name as the program gives it.
    pub of: String,
    pub name: Option<String>,
    pub colour: Option<Colour>,
    pub wanted: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    /// Across and up, or the name of a place on a map.
    pub at: Vec<String>,
    pub panel: usize,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub(crate) [u8; 3]);

impl Styling {
    /// A height as it is typed.
    pub fn millimetres(typed: &str) -> Result<f64, Error> {
        let height = typed.trim().trim_end_matches("mm").trim().parse().ok();
        let (least, most) = HEIGHTS_MM.into_inner();
        let refusal = || {
            Error(format!(
                "write a number of millimetres from {least} to {most}"
            ))
        };
        height
            .filter(|height| HEIGHTS_MM.contains(height))
            .ok_or_else(refusal)
    }

    /// Whether `typed` names the series `name`. Capitals and a dagger make no difference.
    pub fn means(typed: &str, name: &str) -> bool {
        let bare = |text: &str| text.replace('†', "").trim().to_lowercase();
        bare(typed) == bare(name)
    }

    pub(crate) fn says<T>(
        &self,
        series: &str,
        part: impl Fn(&SeriesChoice) -> Option<T>,
    ) -> Option<T> {
        self.series
            .iter()
            .filter(|choice| Self::means(&choice.of, series))
            .find_map(part)
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let is_code = digits.len() == 6 && digits.chars().all(|digit| digit.is_ascii_hexdigit());
        let code = u32::from_str_radix(digits, 16).ok().filter(|_| is_code);
        let refusal =
            "write its red, green and blue as a drawing program gives them, such as \"#B22222\"";
        code.map(Self::hex).ok_or_else(|| Error(refusal.to_owned()))
    }
}
