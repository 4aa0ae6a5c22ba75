//! The levels in words, a table, a chart and a scenario file.

use super::Answer;
use super::words::{self, all, axis, named};
use crate::chart::{Chart, Panel};
use crate::frame::{Frame, Table};
use crate::row;
use engine::estimate::Unit;
use engine::figure::{Axis, Scale, Style, Zone};
use engine::table::Cell;
use engine::words::capital;
use lab::Finding;
use lab::findings::{Level, Levels, NoFile, shown};

pub(super) fn answer(finding @ Finding { subject, .. }: &Finding, found: &Levels) -> Answer {
    let (metric, levels, many) = (&subject.metrics[found.metric], &found.levels, &subject.many);
    let percent = |share| Unit::Share.show(share, 0);
    let span = |from: Option<f64>, below: Option<f64>| match [from, below]
        .map(|end| end.map(|end| shown(end, metric)))
    {
        [Some(from), Some(below)] => format!("{from} to under {below}"),
        [Some(from), None] => format!("{from} or more"),
        [None, below] => format!("under {}", below.unwrap_or_default()),
    };
    let starts = all(levels
        .iter()
        .filter_map(|level| Some(format!("“{}” at {}", level.name, shown(level.from?, metric)))));
    let shares = all(levels.iter().map(|level| format!("{} “{}”", percent(level.share.mean), level.name)));
    let mut sentences = vec![
        format!("On {}, start {starts}.", named(metric)),
        format!("Of all {many}, that makes {shares}."),
    ];
    sentences.extend(found.lump.map(|(from, share)| {
        let (share, step) = (percent(share), span(Some(from), Some(from + found.step)));
        format!("No edges come nearer to the shares asked for: {share} of {many} fall in the one step from {step}.")
    }));
    let rows = levels.iter().map(|Level { name, wanted, from, below, share }| {
        row![
            name,
            span(*from, *below),
            Cell::number(*wanted, format!("{}%", (wanted * 1e3).round() / 10.0)),
            (*share, Unit::Share)
        ]
    });
    let table =
        Table::of("levels", "Levels, on fresh dice", &["Level", &metric.label, "Asked for", "Share"], rows);
    let players = subject.sides.iter().map(|(_, policy)| policy.as_str()).collect::<Vec<_>>().join(" v ");
    let notes = vec![
        format!("The shares are those of {players}; other play gives other shares."),
        words::confirmed(finding, found.games, found.fresh_seed),
    ];

    // A bar stands over the lowest score that it holds, so a band begins half a step before its edge.
    let zones = levels.iter().enumerate().map(|(place, level)| {
        let [from, to] = [level.from, level.below].map(|end| end.map(|end| end - found.step / 2.0));
        Zone {
            from,
            to,
            label: format!("{} {}", capital(&level.name), percent(level.share.mean)),
            shaded: place % 2 == 1,
        }
    });
    let panel = Panel::new(Style::Bars, axis(metric), Axis::new(format!("Share of {many}"), Scale::Share));
    let roles = ["series", "x", "mean"];
    let bars =
        Frame::new(roles, found.bars.iter().map(|&(x, share)| row![capital(many), x, (share, Unit::Share)]));
    let caption = format!(
        "How often each result comes up, and the level that it earns; the rarest results at each end are not drawn. {}",
        notes.join(" ")
    );
    let chart = Chart::curves(
        bars.plotted(&roles.map(|role| (role, role))),
        Panel { zones: zones.collect(), ..panel },
    )
    .titled("levels", format!("{}, cut into levels", metric.label), caption);

    let mut answer =
        Answer { sentences, tables: vec![table], notes, charts: vec![chart], ..Answer::default() };
    levels
        .iter()
        .for_each(|level| answer.quote(format!("Share of “{}”", level.name), level.share, Unit::Share));
    let refused = |cause: &str| format!("No scenario file is written, since {cause}.");
    match &found.file {
        Ok((_, text)) => answer.files.push(("levels.toml".to_owned(), text.clone())),
        Err(NoFile::NotTheScore) => answer.notes.push(refused("a scenario has no levels of this metric")),
        Err(NoFile::OtherLevel(name)) => {
            answer.notes.push(refused(&format!("the scenario also has a level “{name}”")))
        }
        Err(NoFile::Refused(cause)) => answer.notes.push(refused(cause)),
    }
    answer
}
