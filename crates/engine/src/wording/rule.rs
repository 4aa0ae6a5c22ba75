//! One house rule as it is printed: in our words or the author's, with its tables and cards.

use super::{Wording, is_a_score};
use crate::params::Params;
use crate::table::{Cell, Table};
use crate::words::single_spaced;
use serde::{Deserialize, Serialize};

/// An event, a modifier, an arrival or the scoring.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HouseRule {
    /// The table of its keys: `events.leeches`.
    pub key: String,
    /// The scoring has none.
    pub title: String,
    /// Where it stands in the rules: an event's moment, or else the first word of its key.
    pub place: String,
    /// Its `text`, which goes before the rule.
    pub story: String,
    /// The rule as we would word it.
    pub ours: String,
    /// Its `rule`, with the numbers filled in.
    pub authors: Option<String>,
    /// Its rows or its cards.
    pub table: Option<Table>,
    /// The changes or the points that go with our sentence. The author's takes the place of both.
    pub our_table: Option<Table>,
    pub cards: Vec<CardFace>,
}

/// What is printed on one card of a deck.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CardFace {
    pub title: String,
    pub text: String,
    pub effect: String,
    /// What must not be seen when it is drawn, or nothing.
    pub secret: String,
    pub copies: u32,
}

impl HouseRule {
    /// The one whose keys are under `key`, with whatever the author says of it.
    pub fn new(wording: Wording, key: &str, title: &str, ours: String) -> Self {
        Self {
            key: key.to_owned(),
            title: title.to_owned(),
            place: key.split('.').next().unwrap_or(key).to_owned(),
            story: text_of(wording.params, key).unwrap_or_default(),
            ours,
            authors: wording
                .authors(&format!("{key}.rule"))
                .map(|it| single_spaced(&it)),
            ..Self::default()
        }
    }

    /// The rule as it is printed.
    pub fn sentence(&self) -> &str {
        self.authors.as_ref().unwrap_or(&self.ours)
    }

    /// The tables that are printed with it.
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        let ours = self.our_table.iter().filter(|_| self.authors.is_none());
        ours.chain(&self.table)
            .filter(|table| !table.rows.is_empty())
    }

    /// The scoring. `ours` introduces the table of points, which has that `title`.
    pub fn scoring(wording: Wording, title: &str, ours: String) -> Self {
        let mut table = Table::new("points", title, &["For", title]);
        for formula in wording.params.iter().filter(|it| is_a_score(&it.key)) {
            let rows = wording.prices(&formula.key).into_iter().map(|price| {
                let what = Cell {
                    changed: formula.changed(),
                    ..Cell::text(price.what)
                };
                vec![what, price.points]
            });
            table.rows.extend(rows);
        }
        Self {
            our_table: Some(table),
            ..Self::new(wording, "scoring", "", ours)
        }
    }
}

/// The `text` of the rule with that key.
pub(crate) fn text_of(params: &Params, rule: &str) -> Option<String> {
    Some(single_spaced(
        &params.get(&format!("{rule}.text"))?.value.to_string(),
    ))
}
