//! The shape of a game's results: the columns of a row, and what holds of every row.

use crate::estimate::{Estimate, Moments, Unit};
use crate::figure::Mark;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// In a row: this never happened. Allowed in details, never in metrics.
pub const NOTHING: i64 = i64::MIN;

/// The shape of a game's results. A row is its metrics, then its details.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub metrics: Vec<Metric>,
    pub details: Vec<Detail>,
    pub counters: usize,
    /// The metric that says how things turned out, whatever the score.
    pub outcome: usize,
    /// The metric that the first side plays for, and a second side against.
    pub score: usize,
    /// The metric that orders games from worst to best for the first side.
    pub rank: usize,
    /// The metric that is 1 in a game won, where playing for the score would lead a player astray.
    pub win: Option<usize>,
    /// The metric of an author's own victory points, where they are not the score.
    pub points: Option<usize>,
    /// The metric that is 1 when the turn limit, and not the fighting, decided the game.
    pub on_time: Option<usize>,
    /// The metric that counts the rolls made at the table.
    pub rolls: Option<usize>,
    /// The parameters that put a price on things in the score.
    pub prices: Vec<String>,
    /// What really happened, on the outcome's scale. For reference, never a test.
    pub history: Option<Mark>,
    /// One playing and several: "breakout", "breakouts".
    pub noun: (&'static str, &'static str),
    /// The year of any dates.
    pub year: i32,
    /// The columns that only say again how the game came out, and so can explain nothing.
    pub verdict: Vec<String>,
    /// What holds of every row, besides the range of each column.
    pub laws: Vec<Law>,
}

/// Some columns, each so many times over, never add up to more than `most`. All is in stored numbers.
#[derive(Clone, Debug)]
pub struct Law {
    pub terms: Vec<(String, i64)>,
    pub most: i64,
    /// What a row that breaks it has: "more men than the 34 who set out".
    pub breach: String,
}

/// A number that every game has, stored as a whole number of `1 / denominator`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Metric {
    pub name: String,
    /// In the reader's words: "Men drowned".
    pub label: String,
    /// The same for a sentence, once a finding has it: "the number of men drowned".
    #[serde(default)]
    pub noun: Option<String>,
    pub unit: Unit,
    pub denominator: i64,
    /// What the stored number can be: no more than a thousand million either way.
    pub range: RangeInclusive<i64>,
    /// Whether more is better for the first side, where the story has a view.
    pub good: Option<bool>,
    /// Shown in short tables.
    pub main: bool,
}

/// A further column of a game's row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Detail {
    pub name: String,
    /// In the reader's words: "Day of the crossing".
    pub label: String,
    pub form: DetailForm,
    /// What the stored number can be, unless it is [`NOTHING`].
    pub range: RangeInclusive<i64>,
    /// If it may be that: how to say that the thing happens, and that it does not.
    pub event: Option<[String; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DetailForm {
    Whole,
    /// Stored as a whole number of one over this.
    Fraction(i64),
    /// A day number of [`crate::calendar`].
    Date,
}

impl Layout {
    pub fn width(&self) -> usize {
        self.metrics.len() + self.details.len()
    }

    /// The metric that a good player plays for.
    pub fn victory(&self) -> usize {
        self.win.unwrap_or(self.score)
    }

    /// The metric that `[scoring.levels]` divides into degrees of victory.
    pub fn banded(&self) -> usize {
        self.points.unwrap_or(self.score)
    }

    pub fn metric(&self, name: &str) -> crate::Result<usize> {
        self.metrics
            .iter()
            .position(|metric| metric.name == name)
            .ok_or_else(|| {
                crate::Problem::new(format!("there is no metric `{name}`")).help(crate::suggest(
                    name,
                    self.metrics.iter().map(|metric| &metric.name),
                ))
            })
    }
}

impl Law {
    /// The columns `parts`, less the columns `less`, come to `most` at most.
    pub fn new(parts: &[&str], less: &[&str], most: i64, breach: impl Into<String>) -> Self {
        let terms = parts
            .iter()
            .map(|&name| (name, 1))
            .chain(less.iter().map(|&name| (name, -1)));
        Self {
            terms: terms
                .map(|(name, times)| (name.to_owned(), times))
                .collect(),
            most,
            breach: breach.into(),
        }
    }
}

impl Detail {
    pub fn new(name: &str, label: &str, form: DetailForm, range: RangeInclusive<i64>) -> Self {
        Self {
            name: name.to_owned(),
            label: label.to_owned(),
            form,
            range,
            event: None,
        }
    }

    pub fn count(name: &str, label: &str, most: i64) -> Self {
        Self::new(name, label, DetailForm::Whole, 0..=most)
    }

    /// Of something that may never happen: "the officer falls", "the officer does not fall".
    pub fn of_event(self, happens: &str, does_not: &str) -> Self {
        Self {
            event: Some([happens, does_not].map(String::from)),
            ..self
        }
    }
}

impl Layout {
    /// Renames any column of ours that has the name of the author's `own`. It gives false if that column says
    /// how the game came out, since every answer must find those by name.
    #[must_use]
    pub(crate) fn give_way_to(&mut self, own: &Metric) -> bool {
        let is_a_rival = |metric: &Metric| metric.name == own.name && metric.label != own.label;
        let is_main = self.metrics.iter().any(|it| it.main && is_a_rival(it));
        if is_main || self.verdict.contains(&own.name) {
            return false;
        }
        let renamed = crate::names::built_in(&own.name);
        for metric in self.metrics.iter_mut().filter(|it| is_a_rival(it)) {
            metric.name.clone_from(&renamed);
            metric.label += ", built in";
        }
        for detail in self.details.iter_mut().filter(|it| it.name == own.name) {
            detail.name.clone_from(&renamed);
            detail.label += ", built in";
        }
        let terms = self.laws.iter_mut().flat_map(|law| &mut law.terms);
        for (name, _) in terms.filter(|(name, _)| *name == own.name) {
            name.clone_from(&renamed);
        }
        true
    }
}

impl Metric {
    /// A whole number from 0 to `most`.
    pub fn count(name: &str, label: &str, most: i64) -> Self {
        let name = name.to_owned();
        let label = label.to_owned();
        Self {
            name,
            label,
            noun: None,
            unit: Unit::Plain,
            denominator: 1,
            range: 0..=most,
            good: None,
            main: false,
        }
    }

    /// No game is counted as making more rolls than this.
    pub const MOST_ROLLS: i64 = 1_000_000_000;

    /// The rolls that the players make, and the cards that they turn. Dice that are read together are one roll.
    pub fn rolls() -> Self {
        Self::count("rolls", "Rolls", Self::MOST_ROLLS)
    }

    /// So many out of `whole`; out of 1 it is a yes or no.
    pub fn share(name: &str, label: &str, whole: i64) -> Self {
        Self {
            unit: Unit::Share,
            denominator: whole,
            ..Self::count(name, label, whole)
        }
    }

    pub fn good(self, good: bool) -> Self {
        Self {
            good: Some(good),
            ..self
        }
    }

    pub fn main(self) -> Self {
        Self { main: true, ..self }
    }

    /// 1 if `side` wants more of it, and -1 if less. Where the game has no view, the first side wants more.
    pub fn direction(&self, side: usize) -> f64 {
        if (self.good != Some(false)) == (side == 0) {
            1.0
        } else {
            -1.0
        }
    }

    pub fn is_yes_or_no(&self) -> bool {
        self.range == (0..=1) && self.denominator == 1
    }

    /// Wilson's interval for a yes or no, and otherwise Student's, widened for what the games may have missed.
    pub fn estimate(&self, moments: &Moments) -> Estimate {
        if self.is_yes_or_no() {
            return Estimate::wilson(moments.sum as u64, moments.count);
        }
        let least = *self.range.start() as f64;
        let most = *self.range.end() as f64;
        let from_nearer_end = (moments.mean() - least).min(most - moments.mean());
        moments
            .cautious(&self.range, from_nearer_end)
            .over(self.denominator)
    }
}
