//! The real games against the simulated ones: a verdict, what it is worth, a table and charts.

mod fit;
mod unused;

use super::Answer;
use super::words::{self, counted, some};
use crate::chart::Chart;
use crate::frame::{Frame, Table};
use crate::{row, values};
use engine::calendar;
use engine::estimate::{Estimate, Unit};
use engine::figure::{Axis, Curves, Scale, Style};
use engine::nouns::Nouns;
use engine::table::Cell;
use engine::words::spelt;
use lab::Finding;
use lab::findings::{Check, Column, ColumnKind, Template, Tested};

const MOST_CHARTS: usize = 6;
/// Fewer real games than this are called few.
const FEW: u64 = 30;

/// An average of a few games.
fn average(column: &Column, value: f64) -> String {
    match column.kind {
        ColumnKind::Date => {
            let day = (value + 0.05).floor();
            let part = ((value + 0.05).fract() * 10.0).floor() / 10.0;
            calendar::long(day as i64)
                + &if part > 0.0 {
                    format!(" + {part}")
                } else {
                    String::new()
                }
        }
        ColumnKind::Number => Unit::Plain.show(value, if value.abs() < 0.95 { 2 } else { 1 }),
        _ => Unit::Share.show(value, 1).replace(".0%", "%"),
    }
}

/// The same for a sentence.
fn spoken(column: &Column, value: f64) -> String {
    if column.kind == ColumnKind::Date {
        column.show(value)
    } else {
        Estimate::exact(value).spoken(column.unit())
    }
}

/// "your nine games".
fn yours(check: &Check) -> String {
    format!(
        "your {} game{}",
        spelt(check.played),
        if check.played == 1 { "" } else { "s" }
    )
}

pub(super) fn template(template: &Template) -> Answer {
    let sentences = [
        "The blank sheet has a row for each game that you play.",
        "Fill in the columns that you care to keep, and leave the rest empty.",
        "An empty cell means “not recorded”, so write 0 where you mean none.",
    ];
    let files = vec![(Answer::BLANK_SHEET.to_owned(), template.file.clone())];
    Answer {
        sentences: sentences.map(String::from).into(),
        files,
        ..Answer::default()
    }
}

pub(super) fn answer(finding @ Finding { subject, .. }: &Finding, check: &Check) -> Answer {
    let columns = subject.columns();
    let sample = format!(
        "{}, seed {}, {}",
        words::games(check.simulated, subject),
        finding.seed,
        words::players(subject)
    );
    let mut notes = vec![format!(
        "Held against {sample}. The ranges allow for testing {}: 1 true log in 20 falls outside any of them.",
        counted(check.columns.len() as u64, "column", "columns")
    )];
    notes.extend(unused::notes(check));
    if check
        .columns
        .iter()
        .any(|it| (it.values.len() as u64) < check.played && !columns[it.column].may_be_empty())
    {
        notes.push(
            "An empty cell counts as not recorded, never as 0, unless it is in a column of ticks."
                .to_owned(),
        );
    }
    let mut drawn: Vec<_> = check.columns.iter().collect();
    drawn.sort_by_key(|it| {
        (
            it.agrees,
            !subject
                .metrics
                .get(it.column)
                .is_some_and(|metric| metric.main),
        )
    });
    let charts = drawn
        .into_iter()
        .take(MOST_CHARTS)
        .map(|it| chart(&columns[it.column], it, &sample))
        .collect();
    let mut answer = Answer {
        sentences: verdict(check, &columns, &subject.nouns),
        tables: vec![table(check, &columns)],
        notes,
        charts,
        ..Answer::default()
    };
    match &check.fit {
        Some(fit) => fit::tell(finding, check, fit, &mut answer),
        None => answer
            .sentences
            .extend(worth(check, &columns, subject.outcome, &subject.nouns)),
    }
    answer
}

fn verdict(check: &Check, columns: &[Column], nouns: &Nouns) -> Vec<String> {
    let unusual: Vec<_> = check
        .columns
        .iter()
        .filter(|tested| !tested.agrees)
        .collect();
    if unusual.is_empty() {
        return vec![format!(
            "Nothing in {} would be unusual under these rules.",
            yours(check)
        )];
    }
    let told = |tested: &&Tested| {
        let column = &columns[tested.column];
        let result = nouns.of_result(&column.label);
        let Some(expected) = tested.expected else {
            return format!("{result} is empty in every simulated game");
        };
        let [ours, theirs] = [tested.mean, expected.mean].map(|mean| spoken(column, mean));
        if ours == theirs {
            let ways = if column.kind == ColumnKind::Date {
                ["earlier", "later"]
            } else {
                ["lower", "higher"]
            };
            return format!(
                "{result} is {} than in the simulation",
                ways[usize::from(tested.mean > expected.mean)]
            );
        }
        format!("{result} comes to {ours}, against {theirs} in the simulation")
    };
    let mut parts: Vec<_> = unusual.iter().take(2).map(told).collect();
    let more = unusual.len() - parts.len();
    parts.extend((more > 0).then(|| {
        format!(
            "{} unusual too",
            counted(more as u64, "more column is", "more columns are")
        )
    }));
    vec![format!(
        "Results like those of {} would be unusual under these rules: {}.",
        yours(check),
        parts.join("; ")
    )]
}

/// What the verdict does not show.
fn worth(check: &Check, columns: &[Column], outcome: usize, nouns: &Nouns) -> Vec<String> {
    if !check.agrees() {
        let names = some(
            check
                .columns
                .iter()
                .filter(|it| !it.agrees)
                .map(|it| nouns.of_result(&columns[it.column].label)),
        );
        return vec![
            "Our guessed numbers may be wrong, or you may play otherwise than the simulated players do; and 1 true log in 20 is flagged by luck.".to_owned(),
            format!("Name the policy nearest to your own play, or let --vary look for numbers that fit {names}."),
        ];
    }
    let varies = || {
        check
            .columns
            .iter()
            .filter(|tested| tested.expected.is_some_and(|it| it.low < it.high))
    };
    let telling = varies()
        .find(|tested| tested.column == outcome)
        .or(varies().next());
    let range = telling.and_then(|tested| {
        let column = &columns[tested.column];
        let expected = tested.expected?;
        let [low, high] = [expected.low, expected.high].map(|end| spoken(column, end));
        Some(format!(
            "for {}, anything from {low} to {high} would have passed",
            nouns.of_result(&column.label)
        ))
    });
    let lead = if check.played < FEW {
        "So few games say little"
    } else {
        "Only a large error would show"
    };
    let mut sentences = Vec::from_iter(range.map(|range| format!("{lead}: {range}.")));
    sentences.push(
        "They do not contradict our guessed numbers, which is not to say that those are right."
            .to_owned(),
    );
    sentences
}

fn table(check: &Check, columns: &[Column]) -> Table {
    let row = |tested: &Tested| {
        let column = &columns[tested.column];
        let cell = |value: f64| match column.kind {
            ColumnKind::Date => Cell::text(average(column, value)),
            _ => Cell::number(value, average(column, value)),
        };
        let parts = tested.expected.map(|it| [it.mean, it.low, it.high]);
        let [mean, low, high] = [0, 1, 2].map(|nth| parts.map(|parts| cell(parts[nth])));
        let verdict = match tested.expected {
            _ if tested.agrees => "ordinary",
            Some(expected) if tested.mean < expected.low => "unusually low",
            Some(_) => "unusually high",
            None => "never simulated",
        };
        row![
            &column.label,
            tested.values.len() as u64,
            cell(tested.mean),
            mean,
            low,
            high,
            verdict
        ]
    };
    let headings = [
        "Result",
        "Games",
        "Your average",
        "Simulated",
        "Ordinary from",
        "Ordinary to",
        "Verdict",
    ];
    Table::of(
        "check",
        "Your games against the simulation",
        &headings,
        check.columns.iter().map(row),
    )
}

fn chart(column: &Column, tested: &Tested, sample: &str) -> Chart {
    let bars = tested
        .bars
        .iter()
        .map(|&(x, share)| values!["Simulated games", x, (share, Unit::Share)]);
    // The dots of a bar stand on one another, so that the top one is at their share of the real games.
    let dots = tested.dots.iter().enumerate().map(|(nth, &x)| {
        let height = tested.dots[..=nth]
            .iter()
            .filter(|&&other| other == x)
            .count() as f64
            / tested.dots.len() as f64;
        values![
            "Your games, a dot for each",
            x,
            (Estimate::exact(height), Unit::Share)
        ]
    });
    let scale = match column.kind {
        ColumnKind::YesOrNo => Scale::Names(vec!["no".to_owned(), "yes".to_owned()]),
        ColumnKind::Share => Scale::Share,
        ColumnKind::Date => Scale::Date,
        ColumnKind::Number if column.is_whole() => Scale::Whole,
        ColumnKind::Number => Scale::Number,
    };
    let panel = Curves::new(
        Style::Dotted,
        Axis::new(&column.label, scale),
        Axis::new("Share of games", Scale::Share),
        Vec::new(),
    );
    let verdict = if tested.agrees { "ordinary" } else { "unusual" };
    let caption = format!(
        "{} from the table, over the spread of {sample}. Their average, {}, is {verdict} for so many games. The rarest simulated results are not drawn.",
        counted(tested.values.len() as u64, "game", "games"),
        average(column, tested.mean)
    );
    Chart::curves(
        Frame::for_chart(&["series", "x", "mean"], bars.chain(dots)),
        panel,
    )
    .titled(
        format!("check-{}", column.name),
        format!("{}: on the table and in the simulation", column.label),
        caption,
    )
}
