//! The totals that label a table's rows, checked for overlaps and gaps.

use super::{Counter, RuleReader, Vocabulary};
use crate::Result;
use crate::band::Band;
use crate::expr::{Formula, Rolled};
use crate::params::Field;
use crate::words::listed;

pub(super) struct RowLabel {
    /// The row's name in its key, such as `2-4`.
    pub(super) typed: String,
    pub(super) band: Band,
}

/// The labels, lowest first, if they neither overlap nor leave a gap that `roll` can fall in.
pub(super) fn read_labels<W, E>(
    event: &RuleReader,
    typed: Vec<String>,
    roll: &Rolled<Formula>,
    words: &Vocabulary<W, E>,
) -> Result<Vec<RowLabel>> {
    let labels = typed.into_iter().map(|typed| parse(event, typed));
    let mut labels = labels.collect::<Result<Vec<_>>>()?;
    labels.sort_by_key(|label| label.band.first());
    refuse_overlaps(event, &labels)?;

    let rollable = Rollable::of(roll);
    let between = labels
        .array_windows()
        .filter_map(|[below, above]| gap_between(below.band, above.band));
    let mut gaps: Vec<_> = between.filter_map(|gap| rollable.within(gap)).collect();
    gaps.extend(gaps_at_the_ends(&labels, roll, words));
    gaps.sort_by_key(|gap| gap.first());
    refuse_gaps(event, &labels, &gaps, roll)?;

    let (least, most) = roll.expression.bounds();
    for RowLabel { typed, band } in &labels {
        if rollable.within(*band).is_none() {
            row(event, typed).warn(format!(
                "the row `{typed}` can never come up, since `{}` runs from {least} to {most}",
                roll.text
            ));
        }
    }
    Ok(labels)
}

fn row<'h>(event: &RuleReader<'h>, typed: &str) -> Field<'h> {
    event.at(&format!("rows.{typed}"), "")
}

fn parse(event: &RuleReader, typed: String) -> Result<RowLabel> {
    match Band::parse(&typed) {
        Some(band) => Ok(RowLabel { typed, band }),
        None => Err(row(event, &typed)
            .problem(format!("the row `{typed}` does not name a run of totals"))
            .help("write it lowest first, like \"7\", \"2-4\", \"10+\" or \"3 or less\"")),
    }
}

fn refuse_overlaps(event: &RuleReader, labels: &[RowLabel]) -> Result<()> {
    for [below, above] in labels.array_windows() {
        if let Some(both) = below.band.shared(above.band) {
            let cause = format!(
                "the rows `{}` and `{}` both hold {both}",
                below.typed, above.typed
            );
            let problem = row(event, &above.typed).problem(cause);
            return Err(problem.help("each total must be in one row: shorten one of them"));
        }
    }
    Ok(())
}

fn refuse_gaps(
    event: &RuleReader,
    labels: &[RowLabel],
    gaps: &[Band],
    roll: &Rolled<Formula>,
) -> Result<()> {
    let Some(gap) = gaps.first() else {
        return Ok(());
    };
    let above = labels.iter().find(|it| it.band.first() > gap.last());
    let beside = above.unwrap_or(&labels[labels.len() - 1]);
    let missing = listed(&gaps.iter().map(Band::to_string).collect::<Vec<_>>());
    let cause = format!(
        "the rows of `{}` leave a gap: `{}` can roll {missing}",
        event.key, roll.text
    );
    let help = format!("widen a row, or add `\"{gap}\" = {{ text = \"Nothing\" }}`");
    Err(row(event, &beside.typed).problem(cause).help(help))
}

fn gap_between(below: Band, above: Band) -> Option<Band> {
    let low = below.last() + 1;
    let high = above.first() - 1;
    (low <= high).then_some(Band {
        low: Some(low),
        high: Some(high),
    })
}

/// From the least of the `totals` to the greatest, if there are any.
fn span(totals: impl Iterator<Item = i64> + Clone) -> Option<Band> {
    Some(Band {
        low: Some(totals.clone().min()?),
        high: totals.max(),
    })
}

/// Every total that `roll` can give when its facts are these, unless it has too many dice to work out.
fn totals(roll: &Rolled<Formula>, facts: impl Fn(usize) -> f64) -> Option<Vec<i64>> {
    let totals = roll.totals(facts)?;
    Some(totals.iter().map(|it| it.value.round() as i64).collect())
}

/// The totals that a roll can give.
enum Rollable {
    Exactly(Vec<i64>),
    /// A roll that names facts, or has very many dice, is taken to reach every total between its ends.
    Between(Band),
}

impl Rollable {
    fn of(roll: &Rolled<Formula>) -> Self {
        if roll.facts().next().is_none()
            && let Some(totals) = totals(roll, |_| 0.0)
        {
            return Self::Exactly(totals);
        }
        let (least, most) = roll.expression.bounds();
        Self::Between(Band {
            low: Some(least.round() as i64),
            high: Some(most.round() as i64),
        })
    }

    /// The part of `band` that can be rolled.
    fn within(&self, band: Band) -> Option<Band> {
        match self {
            Self::Exactly(totals) => span(totals.iter().copied().filter(|&it| band.has(it))),
            Self::Between(ends) => band.shared(*ends),
        }
    }
}

/// What the dice alone can roll beyond the table's ends. Counters and facts may take a roll there, so it is a gap
/// only if it is one both with the counters at 0 and as they start.
fn gaps_at_the_ends<W, E>(
    labels: &[RowLabel],
    roll: &Rolled<Formula>,
    words: &Vocabulary<W, E>,
) -> Vec<Band> {
    let first_counter = words.first_counter();
    let is_a_number_of_the_game =
        |fact: usize| fact < first_counter && !words.facts[fact].is_truth();
    if !roll.has_dice() || roll.facts().any(is_a_number_of_the_game) {
        return Vec::new();
    }
    let lowest = labels[0].band.first();
    let highest = labels[labels.len() - 1].band.last();
    let beyond = |value_of: fn(&Counter) -> i32| -> Vec<Band> {
        let facts = |fact: usize| match fact.checked_sub(first_counter) {
            Some(counter) => value_of(&words.counters[counter]).into(),
            None => 0.0,
        };
        let totals = totals(roll, facts).unwrap_or_else(|| {
            let extremes = roll.handfuls.extremes(&facts);
            extremes
                .map(|thrown| roll.value(&thrown, facts).round() as i64)
                .into()
        });
        let below = span(totals.iter().copied().filter(|&it| it < lowest));
        let above = span(totals.iter().copied().filter(|&it| it > highest));
        below.into_iter().chain(above).collect()
    };
    let nearest_to_zero = |counter: &Counter| 0.clamp(counter.least, counter.most);
    if beyond(nearest_to_zero).is_empty() {
        return Vec::new();
    }
    beyond(|counter| counter.start)
}
