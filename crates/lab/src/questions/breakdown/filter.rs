//! What `--where` means: a condition over the columns of a row.

use crate::findings::{Column, ColumnKind};
use engine::Result;
use engine::expr::{Condition, Fact};
use engine::game::NOTHING;
use engine::names::as_a_word;
use indexmap::IndexSet;

/// An empty cell is tried as this and as its opposite, which are beyond any real value.
const FAR: f64 = 1e9;

pub(super) struct Filter {
    pub(super) text: Option<String>,
    condition: Option<Condition>,
    /// For each column, what its stored number is multiplied and divided by.
    scales: Vec<(f64, f64)>,
    /// The columns that it names and that may be empty.
    doubtful: Vec<usize>,
}

fn fact(column: &Column) -> Fact {
    let [least, most] = [column.range.start(), column.range.end()].map(|&end| column.value(end));
    let fact = match column.kind {
        ColumnKind::YesOrNo => Fact::truth("", ""),
        ColumnKind::Share => Fact::percent("", ""),
        ColumnKind::Date => Fact::date("", ""),
        ColumnKind::Number if column.is_whole() => Fact::whole("", 0, 0, "").within(least, most),
        ColumnKind::Number => Fact::decimal("", least, most, ""),
    };
    if column.may_be_empty() {
        fact.within(-FAR, FAR)
    } else {
        fact
    }
    .named(&as_a_word(&column.name))
}

impl Filter {
    pub(super) fn new(
        text: Option<&str>,
        columns: &[Column],
        warnings: &mut IndexSet<String>,
    ) -> Result<Self> {
        let facts: Vec<_> = columns.iter().map(fact).collect();
        let (condition, doubts) = text
            .map(|text| Condition::typed("--where", text, &facts))
            .transpose()?
            .unzip();
        warnings.extend(doubts.into_iter().flatten());
        let scale = |column: &Column| {
            (
                if column.kind == ColumnKind::Share {
                    100.0
                } else {
                    1.0
                },
                column.denominator as f64,
            )
        };
        let is_doubtful = |&at: &usize| {
            columns[at].may_be_empty() && condition.as_ref().is_some_and(|it| it.uses(at))
        };
        Ok(Self {
            text: text.map(|text| text.trim().to_owned()),
            scales: columns.iter().map(scale).collect(),
            doubtful: (0..columns.len()).filter(is_doubtful).collect(),
            condition,
        })
    }

    pub(super) fn uses(&self, column: usize) -> bool {
        self.condition
            .as_ref()
            .is_some_and(|condition| condition.uses(column))
    }

    /// `None` if the answer turns on a cell that is empty.
    #[inline]
    pub(super) fn judge(&self, row: &[i64]) -> Option<bool> {
        let Some(condition) = &self.condition else {
            return Some(true);
        };
        let empty = || self.doubtful.iter().filter(|&&at| row[at] == NOTHING);
        // Each bit of `ways` sends one empty cell up or down.
        let holds = |ways: u32| {
            condition.holds(|at| match row[at] {
                NOTHING if ways >> empty().position(|&it| it == at).unwrap_or(0) & 1 == 1 => FAR,
                NOTHING => -FAR,
                stored => stored as f64 * self.scales[at].0 / self.scales[at].1,
            })
        };
        let first = holds(0);
        (1..1 << empty().count())
            .all(|ways| holds(ways) == first)
            .then_some(first)
    }
}
