//! An event's table: one roll, and rows that between them hold every total once.

use super::row::Row;
use super::row_edges::move_edges;
use super::row_labels::{RowLabel, read_labels};
use super::{RuleReader, Vocabulary};
use crate::Result;
use crate::band::Band;
use crate::expr::{Expected, Formula, Rolled, Scope};
use crate::params::{Field, Role};

const MOST_ROWS: usize = 100;
/// How far a roll may go either way.
const LIMIT: f64 = 1e9;

pub(super) struct RollTable<W, E: 'static> {
    pub(super) roll: Rolled<Formula>,
    /// Lowest first.
    pub(super) rows: Vec<Row<W, E>>,
    /// The totals of each row, as its edges now stand, which may differ from its label.
    pub(super) bands: Vec<Band>,
    /// The place of its first row among the firings.
    pub(super) first_firing: usize,
}

impl<W: Copy, E: Copy> RollTable<W, E> {
    /// `None` if the `event` has no table. If it is rolled `for_each` man, the roll may ask about him.
    pub(super) fn read(
        event: &RuleReader,
        words: &Vocabulary<W, E>,
        scope: Scope,
        for_each: bool,
        first_firing: usize,
    ) -> Result<Option<Self>> {
        let labels = event.reader.names(&format!("{}.rows", event.key));
        let Some(field) = roll_field(event, labels.len())? else {
            return Ok(None);
        };
        let mut scope_of_roll = scope;
        if for_each {
            scope_of_roll.moment |= words.one;
        }
        let mut roll = field.rolled_formula(&scope_of_roll, Expected::WholeNumber)?;
        field.bound(&mut roll.expression, &scope_of_roll, LIMIT)?;
        let (least, most) = roll.expression.bounds();
        field.amend(|param| param.role = Some(Role::TableRoll { least, most }));

        let mut labels = read_labels(event, labels, &roll, words)?;
        move_edges(event, &mut labels, &roll)?;
        let rows = labels
            .iter()
            .map(|label| read_row(event, label, words, scope));
        Ok(Some(Self {
            rows: rows.collect::<Result<_>>()?,
            bands: labels.iter().map(|label| label.band).collect(),
            // What a modifier adds comes after the checks: like a counter, it may take a roll beyond the table's ends.
            roll: roll.plus(field.added(None).plain),
            first_firing,
        }))
    }

    /// The place of the row that holds `total`. One beyond the table's ends takes the nearest row.
    pub(super) fn place_of(&self, total: i64) -> usize {
        // The place is the number of edges between rows that the total reaches.
        self.bands[1..].partition_point(|band| band.first() <= total)
    }
}

/// The `roll` of an `event` with so many `rows`. It must have both or neither.
fn roll_field<'h>(event: &RuleReader<'h>, rows: usize) -> Result<Option<Field<'h>>> {
    const HELP: &str =
        "give the event `roll = \"2d6\"`, and rows such as `rows.\"2-4\" = { text = \"Nothing\" }`";
    match (event.given("roll", "roll"), rows) {
        (None, 0) if event.given("rows", "").is_none() => Ok(None),
        (None, _) => Err(event
            .at("rows", "")
            .problem("these rows have no `roll`")
            .help(HELP)),
        (Some(field), 0) => Err(field.problem("this roll has no rows").help(HELP)),
        (Some(field), 1..=MOST_ROWS) => Ok(Some(field)),
        (Some(field), _) => {
            Err(field.problem(format!("a table may have at most {MOST_ROWS} rows")))
        }
    }
}

fn read_row<W: Copy, E: Copy>(
    event: &RuleReader,
    label: &RowLabel,
    words: &Vocabulary<W, E>,
    scope: Scope,
) -> Result<Row<W, E>> {
    let for_each = words.for_each_key();
    let known = Row::keys(words, &for_each, &["from"]);
    let key = format!("{}.rows.{}", event.key, label.typed);
    let usual_title = format!("{} {}", event.title, label.band.printed());
    let rule = RuleReader::titled(event.reader, key, usual_title.clone(), "a row", &known)?;
    Row::read(&rule, &usual_title, words, scope)
}
