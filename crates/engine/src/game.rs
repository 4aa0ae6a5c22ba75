//! What a game offers to the analyses, which know nothing else about it.

use crate::book::Book;
use crate::estimate::{Estimate, Moments, Unit};
use crate::figure::{Figure, Mark};
use crate::moves::{Advice, Decision, Move};
use crate::params::{Params, Value};
use crate::table::Table;
use crate::tabletop::Tabletop;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// In a row: this never happened. Allowed in details, never in metrics.
pub const NOTHING: i64 = i64::MIN;

/// Validated rules with their policies, ready to play.
pub trait Game: Send + Sync {
    fn layout(&self) -> &Layout;

    /// Plays games `first`, `first + 1` ... (counted from 0), one for each row of `rows`, and
    /// allocates nothing. A game depends only on the rules, the seed and its number.
    /// `counts`, of [`Layout::counters`] cells, is only ever added to.
    fn play(&self, seed: u64, first: u64, rows: &mut [i64], counts: Option<&mut [u64]>);

    /// Plays one game again, through the same code, and tells it.
    fn replay(&self, seed: u64, game: u64) -> Replay;

    /// How a run went. `totals` has counts and at least one game.
    fn describe(&self, totals: &Totals) -> Description;

    /// Edits of the rules that a run also plays, because its charts show their results beside its own.
    fn variants(&self) -> Vec<Vec<(String, Value)>> {
        Vec::new()
    }

    /// The same as `describe`, given how the first so many `variants` went.
    fn describe_beside(&self, totals: &Totals, _variants: &[Totals]) -> Description {
        self.describe(totals)
    }

    /// How often each rule and table row came into play, from a run's counts.
    fn firings(&self, counts: &[u64]) -> Vec<Firing>;

    /// The game's tables as a magazine would print them.
    fn printed(&self, params: &Params) -> Vec<Table>;

    /// Its rules in numbered sentences, and a player's sheet.
    fn book(&self, _params: &Params) -> Option<Book> {
        None
    }

    /// The map or table top before play.
    fn board(&self) -> Figure;

    /// What an author can paint and drag on that.
    fn tabletop(&self, _params: &Params) -> Tabletop {
        Tabletop::default()
    }

    /// Changes worth trying to the side's policy as it stands in `params`. A search itself moves
    /// every number, switch and choice that is there, and borrows from the built-in policies.
    fn moves(&self, _side: usize, _params: &Params) -> Vec<Move> {
        Vec::new()
    }

    /// Whole other ways of playing, for a search to start from.
    fn openings(&self, _side: usize, _params: &Params) -> Vec<Move> {
        Vec::new()
    }

    /// What makes the side's policy quicker to build, and leaves it playing the same.
    fn pinned(&self, _side: usize) -> Move {
        Move::default()
    }

    /// The conditions that a search may write for the side.
    fn decisions(&self, _side: usize, _params: &Params) -> Vec<Decision> {
        Vec::new()
    }

    /// What the policy in `params` says about `key`, which it may have dropped.
    fn advice(&self, _key: &str, _params: &Params) -> Option<Advice> {
        None
    }

    /// What it means that a metric moves `by` so much: "7 more men in 100 arrive".
    fn gain(&self, _metric: usize, _by: f64) -> Option<String> {
        None
    }

    /// The metric that a good player plays for, where the score would lead him astray.
    fn victory(&self) -> usize {
        self.layout().score
    }

    /// The metric that `[scoring.levels]` divides into degrees of victory.
    fn banded(&self) -> usize {
        self.layout().score
    }

    /// The metric that is 1 when the turn limit, and not the fighting, decided the game.
    fn on_time(&self) -> Option<usize> {
        None
    }
}

/// The shape of a game's results. A row is its metrics, then its details.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub metrics: Vec<Metric>,
    pub details: Vec<Detail>,
    pub counters: usize,
    /// The metric that says how the story went.
    pub story: usize,
    /// The metric that the first side plays for, and a second side against.
    pub score: usize,
    /// The metric that orders games from worst to best for the first side.
    pub rank: usize,
    /// The parameters that put a price on things in the score.
    pub prices: Vec<String>,
    /// What really happened, on the story metric's scale. For reference, never a test.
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

/// What a number of games add up to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Totals {
    pub games: u64,
    /// One for each metric.
    pub moments: Vec<Moments>,
    pub counts: Vec<u64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Description {
    pub sentences: Vec<String>,
    /// Beside the table of metrics, which the caller makes.
    pub tables: Vec<Table>,
    /// The run's charts. A panel's first series is the one to overlay when runs are compared.
    pub figures: Vec<Figure>,
    /// Further charts for a magazine pack.
    pub extras: Vec<Figure>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Firing {
    /// "Armour on the road".
    pub label: String,
    /// The parameters that belong to this rule alone.
    pub keys: Vec<String>,
    pub times: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Replay {
    pub chapters: Vec<Chapter>,
    /// The same game in a few paragraphs, without dice.
    pub story: Vec<String>,
    pub row: Vec<i64>,
}

/// A day or a turn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chapter {
    pub heading: String,
    pub lines: Vec<String>,
    pub picture: Option<Figure>,
    /// With no picture of its own: the hex of the board in which it ends.
    #[serde(default)]
    pub hex: Option<String>,
}

impl Layout {
    pub fn width(&self) -> usize {
        self.metrics.len() + self.details.len()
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

    /// For a column that version 0.1.0 lacked: it takes another name if an author's counter has its own.
    pub fn newcomer(mut self, metrics: &[Metric]) -> Self {
        while metrics.iter().any(|metric| metric.name == self.name) {
            self.name.insert_str(0, "built_in_");
            self.label += ", built in";
        }
        self
    }
}

impl Metric {
    /// A whole number from 0 to `most`.
    pub fn count(name: &str, label: &str, most: i64) -> Self {
        let (name, label) = (name.to_owned(), label.to_owned());
        Self {
            name,
            label,
            unit: Unit::Plain,
            denominator: 1,
            range: 0..=most,
            good: None,
            main: false,
        }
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
        let (least, most) = (*self.range.start() as f64, *self.range.end() as f64);
        let from_nearer_end = (moments.mean() - least).min(most - moments.mean());
        moments
            .cautious(&self.range, from_nearer_end)
            .over(self.denominator)
    }
}

impl Totals {
    pub fn new(layout: &Layout) -> Self {
        let moments = vec![Moments::default(); layout.metrics.len()];
        Self {
            games: 0,
            moments,
            counts: vec![0; layout.counters],
        }
    }

    pub fn add(&mut self, rows: &[i64], width: usize) {
        self.games += (rows.len() / width) as u64;
        // Eight squares of a metric fit 64 bits, which are much quicker to add than 128.
        let (eights, metrics) = (rows.chunks_exact(8 * width), self.moments.len());
        for row in eights.remainder().chunks(width) {
            self.moments
                .iter_mut()
                .zip(row)
                .for_each(|(moments, &value)| moments.add(value));
        }
        for eight in eights {
            let rows: [_; 8] = std::array::from_fn(|row| &eight[row * width..][..metrics]);
            for (column, moments) in self.moments.iter_mut().enumerate() {
                moments.count += 8;
                moments.sum += i128::from(rows.iter().map(|row| row[column]).sum::<i64>());
                moments.squares +=
                    i128::from(rows.iter().map(|row| row[column].pow(2)).sum::<i64>());
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.moments
            .iter_mut()
            .zip(&other.moments)
            .for_each(|(ours, theirs)| ours.merge(theirs));
        self.counts
            .iter_mut()
            .zip(&other.counts)
            .for_each(|(ours, theirs)| *ours += theirs);
    }

    pub fn estimates(&self, layout: &Layout) -> Vec<Estimate> {
        layout
            .metrics
            .iter()
            .zip(&self.moments)
            .map(|(metric, moments)| metric.estimate(moments))
            .collect()
    }
}

/// The mean of a histogram whose cell `i` counts the games that gave `i`, with the band that
/// holds the middle 80% of games. A rare disaster can put the mean outside the band.
pub fn spread(histogram: &[u64]) -> Estimate {
    let mut moments = Moments::default();
    histogram
        .iter()
        .zip(0..)
        .for_each(|(&games, value)| moments.add_many(value, games));
    let decile = |tenths: u64| {
        let mut below = 0;
        let reached = |&games: &u64| {
            below += games;
            below * 10 >= moments.count * tenths
        };
        histogram.iter().position(reached).unwrap_or(0) as f64
    };
    Estimate {
        mean: moments.mean(),
        low: decile(1),
        high: decile(9),
    }
}
