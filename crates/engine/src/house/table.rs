//! An event's table: one roll, and rows that between them hold every total once.

use super::Heading;
use super::outcome::{Outcome, Vocabulary};
use crate::Result;
use crate::band::Band;
use crate::expr::{Expected, Formula, Rolled, Scope};
use crate::game::Firing;
use crate::params::{Params, Role, row_of};
use crate::words::listed;
use indexmap::IndexMap;

const MOST_ROWS: usize = 100;
const LIMIT: f64 = 1e9;

pub(super) struct Table<W, E: 'static> {
    pub(super) roll: Rolled<Formula>,
    /// Lowest first.
    pub(super) rows: Vec<Row<W, E>>,
    /// The place of its first row among the firings.
    pub(super) first: usize,
}

pub(super) struct Row<W, E: 'static> {
    /// As its edges now stand, which may differ from its label.
    pub(super) band: Band,
    pub(super) key: String,
    /// Its title and text.
    pub(super) words: String,
    pub(super) outcome: Outcome<W, E>,
    pub(super) firing: Firing,
}

impl<W: Copy, E: Copy> Table<W, E> {
    pub(super) fn read(
        event: &Heading,
        words: &Vocabulary<W, E>,
        scope: Scope,
        (for_each, first): (bool, usize),
    ) -> Result<Option<Self>> {
        const FORM: &str = "give the event `roll = \"2d6\"`, and rows such as `rows.\"2-4\" = { text = \"Nothing\" }`";
        let labels = event.reader.names(&format!("{}.rows", event.key));
        let field = match (event.given("roll", "roll"), labels.len()) {
            (None, 0) if event.given("rows", "").is_none() => return Ok(None),
            (Some(field), 1..=MOST_ROWS) => field,
            (Some(field), 0) => return Err(field.problem("this roll has no rows").help(FORM)),
            (Some(field), _) => {
                return Err(field.problem(format!("a table may have at most {MOST_ROWS} rows")));
            }
            (None, _) => {
                return Err(event
                    .at("rows", "")
                    .problem("these rows have no `roll`")
                    .help(FORM));
            }
        };
        let of_roll = Scope {
            moment: scope.moment | if for_each { words.one } else { 0 },
            ..scope
        };
        let mut roll = field.rolled_formula(&of_roll, Expected::WholeNumber)?;
        field.bound(&mut roll.expression, &of_roll, LIMIT)?;
        let (least, most) = roll.expression.bounds();
        field.amend(|param| param.role = Some(Role::TableRoll { least, most }));
        let bands = moved(event, checked(event, labels, &roll, words)?, &roll)?;

        let for_each = words.for_each();
        let known = [
            words.effect_keys(),
            vec!["chance", &for_each, "who", "how_many", "from"],
        ]
        .concat();
        let row = |(label, band): (String, Band)| {
            let (key, title) = (
                format!("{}.rows.{label}", event.key),
                format!("{} {}", event.title, band.printed()),
            );
            let heading = Heading {
                reader: event.reader,
                key,
                title: title.clone(),
                text: String::new(),
            };
            let heading = heading.checked("a row", &known)?;
            let said = [
                Some(&heading.title).filter(|own| **own != title),
                Some(&heading.text).filter(|it| !it.is_empty()),
            ];
            let said = said
                .into_iter()
                .flatten()
                .cloned()
                .collect::<Vec<_>>()
                .join(": ");
            let label = if said.is_empty() {
                title
            } else {
                format!("{title} ({said})")
            };
            let firing = heading.firing(label);
            let outcome = Outcome::read(&heading, words, scope, true)?;
            if !(outcome.for_each || outcome.touches_each() || outcome.does_nothing()) {
                outcome.refuse_aim(&heading, words)?;
            }
            Ok(Row {
                band,
                words: said,
                outcome,
                firing,
                key: heading.key,
            })
        };
        let rows = bands.into_iter().map(row).collect::<Result<_>>()?;
        // What a modifier adds comes after the checks: like a counter, it may take a roll beyond the table's ends.
        Ok(Some(Self {
            rows,
            roll: roll.plus(field.added(None).plain),
            first,
        }))
    }

    /// A total beyond the table's ends takes the nearest row.
    pub(super) fn row(&self, total: i64) -> usize {
        self.rows[1..].partition_point(|row| row.band.first() <= total)
    }
}

/// Every total that `roll` can give when its facts are these, lowest first. One with too many dice to
/// work out is taken to reach every total between its ends.
fn totals(roll: &Rolled<Formula>, facts: impl Fn(usize) -> f64) -> Option<Vec<i64>> {
    Some(
        roll.totals(facts)?
            .iter()
            .map(|total| total.value.round() as i64)
            .collect(),
    )
}

/// The labels with their totals, lowest first, if they neither overlap nor leave a gap.
fn checked<W, E>(
    event: &Heading,
    labels: Vec<String>,
    roll: &Rolled<Formula>,
    words: &Vocabulary<W, E>,
) -> Result<Vec<(String, Band)>> {
    let at = |label: &str| event.at(&format!("rows.{label}"), "");
    let band = |label: String| match Band::parse(&label) {
        Some(band) => Ok((label, band)),
        None => Err(at(&label)
            .problem(format!("the row `{label}` does not name a run of totals"))
            .help("write it lowest first, like \"7\", \"2-4\", \"10+\" or \"3 or less\"")),
    };
    let mut bands = labels.into_iter().map(band).collect::<Result<Vec<_>>>()?;
    bands.sort_by_key(|(_, band)| band.first());
    for [(below, low), (above, high)] in bands.array_windows() {
        if let Some(both) = low.shared(*high) {
            let problem =
                at(above).problem(format!("the rows `{below}` and `{above}` both hold {both}"));
            return Err(problem.help("each total must be in one row: shorten one of them"));
        }
    }

    let (least, most) = roll.expression.bounds();
    let reach = Band {
        low: Some(least.round() as i64),
        high: Some(most.round() as i64),
    };
    let exact = roll
        .facts()
        .next()
        .is_none()
        .then(|| totals(roll, |_| 0.0))
        .flatten();
    let reached = |band: Band| match &exact {
        Some(totals) => {
            let mut within = totals.iter().copied().filter(|&total| band.has(total));
            within.next().map(|low| Band {
                low: Some(low),
                high: within.next_back().or(Some(low)),
            })
        }
        None => band.shared(reach),
    };
    let between = |[(_, low), (_, high)]: &[(String, Band); 2]| {
        Some(Band {
            low: Some(low.last() + 1),
            high: Some(high.first() - 1),
        })
        .filter(|gap| gap.low <= gap.high)
    };
    let mut gaps: Vec<_> = bands
        .array_windows()
        .filter_map(between)
        .filter_map(reached)
        .collect();
    gaps.extend(loose_ends(&bands, roll, words));
    gaps.sort_by_key(|gap| gap.first());
    if let Some(gap) = gaps.first() {
        let beside = bands
            .iter()
            .find(|(_, band)| band.first() > gap.last())
            .unwrap_or(&bands[bands.len() - 1]);
        let missing = listed(&gaps.iter().map(Band::to_string).collect::<Vec<_>>());
        let problem = at(&beside.0).problem(format!(
            "the rows of `{}` leave a gap: `{}` can roll {missing}",
            event.key, roll.text
        ));
        return Err(problem.help(format!(
            "widen a row, or add `\"{gap}\" = {{ text = \"Nothing\" }}`"
        )));
    }
    for (label, _) in bands.iter().filter(|(_, band)| reached(*band).is_none()) {
        at(label).warn(format!(
            "the row `{label}` can never come up, since `{}` runs from {least} to {most}",
            roll.text
        ));
    }
    Ok(bands)
}

/// What the dice alone can roll beyond the table's ends. Counters and facts may take a roll there, so it is a gap
/// only if it is one both with the counters at 0 and as they start.
fn loose_ends<W, E>(
    bands: &[(String, Band)],
    roll: &Rolled<Formula>,
    words: &Vocabulary<W, E>,
) -> Vec<Band> {
    let first_counter = words.facts.len() - words.counters.len();
    if !roll.has_dice()
        || roll
            .facts()
            .any(|fact| fact < first_counter && !words.facts[fact].is_truth())
    {
        return Vec::new();
    }
    let (low, high) = (bands[0].1.first(), bands[bands.len() - 1].1.last());
    let beyond = |at_start: bool| {
        let counter = |fact: usize| {
            fact.checked_sub(first_counter)
                .map(|nth| &words.counters[nth])
        };
        let facts = |fact| {
            counter(fact)
                .map_or(0, |it| {
                    if at_start {
                        it.start
                    } else {
                        0.clamp(it.range.0, it.range.1)
                    }
                })
                .into()
        };
        let ends = || {
            roll.handfuls
                .extremes(&facts)
                .map(|thrown| roll.value(&thrown, facts).round() as i64)
        };
        let all = totals(roll, facts).unwrap_or_else(|| ends().into());
        let sides: [Vec<i64>; 2] = [
            all.iter().copied().filter(|&it| it < low).collect(),
            all.into_iter().filter(|&it| it > high).collect(),
        ];
        let sides = sides.into_iter().filter(|side| !side.is_empty());
        sides
            .map(|side| Band {
                low: side.iter().copied().min(),
                high: side.into_iter().max(),
            })
            .collect::<Vec<_>>()
    };
    if beyond(false).is_empty() {
        Vec::new()
    } else {
        beyond(true)
    }
}

/// Each row but the lowest has the parameter `from`, which moves the edge between it and the row below.
fn moved(
    event: &Heading,
    mut bands: Vec<(String, Band)>,
    roll: &Rolled<Formula>,
) -> Result<Vec<(String, Band)>> {
    let field = |(label, band): &(String, Band)| {
        let name = ["title", "text"]
            .iter()
            .find_map(|part| event.given(&format!("rows.{label}.{part}"), ""));
        let name = name
            .and_then(|it| it.value().ok().map(ToString::to_string))
            .filter(|name| (1..40).contains(&name.len()));
        let about = format!(
            "lowest roll for {}",
            name.map_or(format!("the row {}", band.printed()), |name| format!(
                "“{name}”"
            ))
        );
        event
            .at(&format!("rows.{label}.from"), &about)
            .or(band.first() as f64)
            .implied()
    };
    if let Some(from) = event.given(&format!("rows.{}.from", bands[0].0), "") {
        return Err(from
            .problem("the lowest row has no edge below it to move")
            .help("move the `from` of the row above"));
    }
    let (least, most) = roll.expression.bounds();
    for nth in 1..bands.len() {
        let (typed, below) = (bands[nth].1.first(), bands[nth - 1].1);
        let next = bands
            .get(nth + 1)
            .and_then(|next| field(next).value().ok()?.number());
        let top = next.map_or(
            bands[nth].1.high.unwrap_or((most as i64).max(typed)),
            |next| next as i64 - 1,
        );
        let bottom = below
            .low
            .map_or((least as i64 + 1).min(typed), |low| low + 1);
        let field = field(&bands[nth]);
        let from = field
            .whole(bottom..=top.max(bottom))
            .map_err(|problem| problem.help("every row must keep at least one total"))?;
        if from != typed {
            (bands[nth - 1].1.high, bands[nth].1.low) = (Some(from - 1), Some(from));
        }
    }
    Ok(bands)
}

/// For each table whose edges have moved, `events.NAME.rows`: the label that each row that has changed should now have.
pub(crate) fn relabelled(params: &Params) -> IndexMap<&str, IndexMap<&str, String>> {
    let mut tables = IndexMap::<_, IndexMap<_, _>>::new();
    for (table, label) in params.iter().filter_map(|param| row_of(&param.key)) {
        tables
            .entry(table)
            .or_default()
            .extend(Band::parse(label).map(|band| (label, band)));
    }
    let relabel = |(table, mut rows): (_, IndexMap<_, Band>)| {
        rows.sort_by_key(|_, band| band.first());
        let typed = rows.clone();
        for (nth, (label, band)) in typed.iter().enumerate().skip(1) {
            let from = params.get(&format!("{table}.{label}.from"))?.number()? as i64;
            if from != band.first() {
                (rows[nth - 1].high, rows[nth].low) = (Some(from - 1), Some(from));
            }
        }
        let new = rows
            .into_iter()
            .filter(|(label, band)| typed[label] != *band);
        Some((
            table,
            new.map(|(label, band)| (label, band.to_string()))
                .collect::<IndexMap<_, _>>(),
        ))
    };
    tables
        .into_iter()
        .filter_map(relabel)
        .filter(|(_, labels)| !labels.is_empty())
        .collect()
}
