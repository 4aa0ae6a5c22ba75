//! The levels in words, a table, a chart and a scenario file.

use super::Answer;
use super::words::{self, all, axis, named};
use crate::chart::Chart;
use crate::frame::{Frame, Table};
use crate::{row, values};
use engine::estimate::Unit;
use engine::figure::{Axis, Curves, Scale, Style, Zone};
use engine::table::Cell;
use engine::words::capital;
use lab::Finding;
use lab::findings::{Level, Levels, NoFile, shown};

pub(super) fn answer(finding @ Finding { subject, .. }: &Finding, found: &Levels) -> Answer {
    let metric = &subject.metrics[found.metric];
    let levels = &found.levels;
    let many = &subject.many;
    let percent = |share| Unit::Share.show(share, 0);
    let show = |end: Option<f64>| end.map(|end| shown(end, metric));
    let span = |from, below| match (show(from), show(below)) {
        (Some(from), Some(below)) => format!("{from} to under {below}"),
        (Some(from), None) => format!("{from} or more"),
        (None, below) => format!("under {}", below.unwrap_or_default()),
    };
    let starts = all(levels
        .iter()
        .filter_map(|level| Some(format!("“{}” at {}", level.name, show(level.from)?))));
    let shares = all(levels
        .iter()
        .map(|level| format!("{} “{}”", percent(level.share.mean), level.name)));
    let mut sentences = vec![
        format!("On {}, start {starts}.", named(metric)),
        format!("Of all {many}, that makes {shares}."),
    ];
    sentences.extend(found.lump.map(|(from, share)| {
let share = percent(share);
let step = span(Some(from), Some(from + found.step));
        format!("No edges come nearer to the shares asked for: {share} of {many} fall in the one step from {step}.")
    }));
    let rows = levels.iter().map(
        |Level {
             name,
             wanted,
             from,
             below,
             share,
         }| {
            let wanted = Cell::number(*wanted, format!("{}%", (wanted * 1e3).round() / 10.0));
            row![name, span(*from, *below), wanted, (*share, Unit::Share)]
        },
    );
    let table = Table::of(
        "levels",
        "Levels, on fresh dice",
        &["Level", &metric.label, "Asked for", "Share"],
        rows,
    );
    let players = subject
        .sides
        .iter()
        .map(|(_, policy)| policy.as_str())
        .collect::<Vec<_>>()
        .join(" v ");
    let notes = vec![
        format!("The shares are those of {players}; other play gives other shares."),
        words::confirmed(finding, found.games, found.fresh_seed),
    ];

    // A bar stands over the lowest score that it holds, so a band begins half a step before its edge.
    let zones = levels.iter().enumerate().map(|(place, level)| {
        let [from, to] = [level.from, level.below].map(|end| end.map(|end| end - found.step / 2.0));
        let label = format!("{} {}", capital(&level.name), percent(level.share.mean));
        Zone {
            from,
            to,
            label,
            shaded: place % 2 == 1,
        }
    });
    let y = Axis::new(format!("Share of {many}"), Scale::Share);
    let panel = Curves {
        zones: zones.collect(),
        ..Curves::new(Style::Bars, axis(metric), y, Vec::new())
    };
    let bars = found
        .bars
        .iter()
        .map(|&(x, share)| values![capital(many), x, (share, Unit::Share)]);
    let caption = format!(
        "How often each result comes up, and the level that it earns; the rarest results at each end are not drawn. {}",
        notes.join(" ")
    );
    let chart = Chart::curves(Frame::for_chart(&["series", "x", "mean"], bars), panel);
    let charts = vec![chart.titled(
        "levels",
        format!("{}, cut into levels", metric.label),
        caption,
    )];

    let mut answer = Answer {
        sentences,
        tables: vec![table],
        notes,
        charts,
        ..Answer::default()
    };
    answer.notes.push(format!(
        "A level goes by {} alone, whether or not the game is won.",
        named(metric)
    ));
    for Level { name, share, .. } in levels {
        answer.quote(format!("Share of “{name}”"), *share, Unit::Share);
    }
    let mut refuse = |cause: &str| {
        answer
            .notes
            .push(format!("No scenario file is written, since {cause}."))
    };
    match &found.file {
        Ok((_, text)) => answer.files.push(("levels.toml".to_owned(), text.clone())),
        Err(NoFile::NotTheScore) => refuse("a scenario has no levels of this metric"),
        Err(NoFile::OtherLevel(name)) => refuse(&format!("the scenario also has a level “{name}”")),
        Err(NoFile::Refused(cause)) => refuse(cause),
    }
    answer
}
