//! One game, dice and all; and a scenario's portrait, which tells its middle game without them.

use super::{Answer, chances, words};
use crate::Rulebook;
use crate::chart::Chart;
use crate::frame::{Datum, Table};
use crate::row;
use engine::estimate::{Estimate, grouped};
use engine::params::{Kind, Param, Source};
use engine::table::Content;
use lab::Finding;
use lab::findings::{Portrait, Replay, Subject};

/// The half-page account of what mattered.
const ACCOUNT: &str = "account.txt";

fn paragraphs(story: &[String]) -> String {
    story
        .iter()
        .map(|paragraph| format!("\n{paragraph}\n"))
        .collect()
}

fn panels(subject: &Subject, seed: u64, replay: &Replay) -> Option<Chart> {
    let chart = Chart::from(replay.account.panels.as_ref()?);
    let caption = format!(
        "{} This is {} {} of seed {seed}.",
        chart.caption,
        subject.one,
        grouped(replay.number)
    );
    Some(Chart { caption, ..chart })
}

pub(super) fn answer(Finding { subject, seed, .. }: &Finding, replay: &Replay) -> Answer {
    let Replay {
        number,
        picked,
        account,
        course,
        ..
    } = replay;
    let picked = picked.map(|(which, among)| {
        let which = format!("{which:?}").to_lowercase();
        let rank = words::named(&subject.metrics[subject.rank]);
        format!(" (the {which} of the first {} by {rank})", grouped(among))
    });
    let mut text = format!(
        "{}: {} {number}, seed {seed}{}\n",
        subject.title,
        subject.one,
        picked.unwrap_or_default()
    );
    let brief = text.clone() + &paragraphs(&chances::story(subject, replay));
    text = brief.clone();
    let results = subject
        .metrics
        .iter()
        .zip(&account.row)
        .map(|(metric, &value)| {
            let shown = match metric.is_yes_or_no() {
                true => if value == 0 { "no" } else { "yes" }.to_owned(),
                false => {
                    Estimate::exact(value as f64 / metric.denominator as f64).show(metric.unit)
                }
            };
            format!("{}: {shown}", metric.label)
        });
    let chapters = account
        .chapters
        .iter()
        .map(|chapter| (chapter.heading.as_str(), chapter.lines.clone()));
    let results = (!account.chapters.is_empty() || account.story.is_empty())
        .then(|| ("Result", results.collect()));
    let listing = course.as_ref().filter(|_| results.is_some());
    let listing = listing.map(|course| chances::listing(subject, course));
    let listing = listing
        .iter()
        .map(|(heading, lines)| (heading.as_str(), lines.clone()));
    for (heading, lines) in chapters.chain(listing).chain(results) {
        text += &format!("\n{heading}\n");
        text.extend(lines.iter().map(|line| format!("  {line}\n")));
    }
    let pictures = account
        .chapters
        .iter()
        .filter_map(|chapter| chapter.picture.as_ref())
        .zip(1..);
    let pictures = pictures.map(|(it, place)| Chart {
        name: format!("{place:02}-{}", it.name),
        ..it.into()
    });
    Answer {
        sentences: text.lines().map(str::to_owned).collect(),
        pictures: pictures.collect(),
        charts: course
            .iter()
            .map(|it| chances::chart(subject, *seed, *number, it))
            .chain(panels(subject, *seed, replay))
            .collect(),
        files: vec![("replay.txt".to_owned(), text), (ACCOUNT.to_owned(), brief)],
        ..Answer::default()
    }
}

/// Its sentences are the game, its tables any changes and then the printed ones, and its data the assumptions.
pub(super) fn portrait(Finding { subject, seed, .. }: &Finding, portrait: &Portrait) -> Answer {
    let is_rule = |param: &&Param| {
        subject
            .sides
            .iter()
            .all(|(side, _)| !param.key.starts_with(&format!("{side}.")))
    };
    let listing = |name, title, wanted: fn(&Param) -> bool| {
        let rows = portrait
            .params
            .iter()
            .filter(is_rule)
            .filter(|param| wanted(param))
            .map(|param| {
                let mut value = param.cell();
                if value.show().contains('\n') {
                    value.content = Content::Text("as in scenario.toml".to_owned());
                }
                row![&param.description, value, Datum::key(&param.key)]
            });
        Some(Table::of(name, title, &["What", "As played", "Key"], rows))
            .filter(|table| table.height() > 0)
    };
    let changes = listing(
        "changes",
        "Changes from the game as printed",
        Param::changed,
    );
    let edits = portrait
        .params
        .iter()
        .filter(is_rule)
        .filter(|param| param.changed());
    let edits = edits.filter_map(|param| {
        let [was, is] =
            [param.printed.as_ref()?, &param.value].map(|value| words::printed(param, value));
        let is_long =
            matches!(param.kind, Kind::Other | Kind::Condition) && was.len() + is.len() > 20;
        Some(if is_long {
            row![&param.description, "", "rewritten"]
        } else {
            row![&param.description, was, is]
        })
    });
    let edits = Table::of("edits", "What has changed", &["Rule", "Was", "Now"], edits);
    let edits = edits.noted([
        "Some of the earlier values may have been our assumptions, and not the article's.",
    ]);
    let edits = Some(edits).filter(|table| table.height() > 0);
    let rulings = listing("rulings", "Readings of unclear rules", |param| {
        param.source == Source::Ruling
    });
    let assumed = listing("assumptions", "Assumed numbers", |param| {
        param.source == Source::Assumed
    });
    let chosen = format!(
        "This is {} {} of seed {seed} ({}): the middle one of {} when they are ranked by {}.",
        subject.one,
        grouped(portrait.typical.number),
        words::players(subject),
        grouped(portrait.typical.picked.map_or(0, |(_, among)| among)),
        words::named(&subject.metrics[subject.rank]),
    );
    let story = chances::story(subject, &portrait.typical);
    let account = format!("{}\n{}\n{chosen}\n", subject.title, paragraphs(&story));
    // The first is printed with the rules.
    let maps = portrait.players_map.iter().chain([&portrait.board]);
    Answer {
        sentences: story,
        tables: changes
            .into_iter()
            .chain(portrait.printed.iter().map(Table::from))
            .collect(),
        notes: vec![chosen],
        rulebook: portrait
            .book
            .as_ref()
            .map(|book| Rulebook::new(&subject.title, book, edits)),
        data: rulings.into_iter().chain(assumed).collect(),
        charts: maps
            .map(Chart::from)
            .chain(panels(subject, *seed, &portrait.typical))
            .collect(),
        files: vec![
            ("scenario.toml".to_owned(), portrait.rules.clone()),
            (ACCOUNT.to_owned(), account),
        ],
        ..Answer::default()
    }
}
