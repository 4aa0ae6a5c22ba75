//! The small print at the foot of a chart, which says of intervals only what was really drawn.

use super::geometry::{Point, distance};
use polars::prelude::{PlIndexMap, PlIndexSet};

/// An interval shorter than this is lost in the line or bar it belongs to.
pub(super) const VISIBLE: f64 = 2.0;

/// What became of some intervals.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spread {
    Bands,
    Whiskers,
    TooNarrow,
    /// Not drawn, since the series stand on one another.
    Stacked,
}

#[derive(Default)]
pub(super) struct Notes {
    sentences: PlIndexSet<String>,
    /// How many names have become numbers for want of room.
    pub(super) numbered: usize,
    /// By what the intervals mean.
    spreads: PlIndexMap<String, Vec<Spread>>,
}

impl Notes {
    pub(super) fn add(&mut self, sentence: impl Into<String>) {
        self.sentences.insert(sentence.into());
    }

    pub(super) fn nothing(&mut self) {
        self.add("There is nothing to show.");
    }

    /// Owns up to any of `values` that the author's `range` cuts off.
    pub(super) fn beyond(
        &mut self,
        range: Option<(f64, f64)>,
        mut values: impl Iterator<Item = f64>,
    ) {
        if range.is_some_and(|(low, high)| {
            values.any(|value| value < low - 1e-9 || value > high + 1e-9)
        }) {
            self.add("Some results lie beyond the ends of the axis.");
        }
    }

    /// Accounts for intervals, each given by its `ends` on the page.
    pub(super) fn spread(&mut self, spread: Spread, meaning: &str, ends: Vec<[Point; 2]>) {
        let longest = ends
            .into_iter()
            .map(|[a, b]| distance(a, b))
            .fold(0.0, f64::max);
        if longest > 0.0 && !meaning.is_empty() {
            let spread = if longest > VISIBLE || spread == Spread::Stacked {
                spread
            } else {
                Spread::TooNarrow
            };
            self.spreads
                .entry(meaning.to_owned())
                .or_default()
                .push(spread);
        }
    }

    pub(super) fn text(&self) -> String {
        let intervals = self.spreads.iter().filter_map(|(meaning, spreads)| {
            let has = |spread| spreads.contains(&spread);
            let narrow = has(Spread::TooNarrow);
            let stacked = has(Spread::Stacked);
            let except = if narrow {
                ", where it is wide enough to see"
            } else {
                ""
            };
            let sentence = match (has(Spread::Bands), has(Spread::Whiskers)) {
                (true, true) => format!("Bands and whiskers show the {meaning}{except}."),
                (true, false) => format!("Bands show the {meaning}{except}."),
                (false, true) => format!("Whiskers show the {meaning}{except}."),
                (false, false) => narrow.then(|| format!("The {meaning} is too narrow to see."))?,
            };
            Some(
                sentence
                    + if stacked {
                        " It is not drawn for stacked series."
                    } else {
                        ""
                    },
            )
        });
        self.sentences
            .iter()
            .cloned()
            .chain(intervals)
            .collect::<Vec<_>>()
            .join(" ")
    }
}
