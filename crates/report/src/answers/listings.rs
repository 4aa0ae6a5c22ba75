//! The parameters of a scenario, and what is built in.

use super::Answer;
use crate::frame::{Datum, Table};
use crate::row;
use engine::params::Kind;
use indexmap::IndexMap;
use lab::Finding;
use lab::findings::{Listed, ListedParam};

pub(super) fn params(finding: &Finding, params: &[ListedParam]) -> Answer {
    let mut sources: Vec<_> = params.iter().map(|listed| listed.param.source).collect();
    sources.sort_by_key(|source| *source as usize);
    let counts = sources
        .chunk_by(PartialEq::eq)
        .map(|same| format!("{} {}", same.len(), same[0].name()));
    let sentence = match params {
        [] => "None of these is assumed.".to_owned(),
        _ => format!(
            "Parameters by source: {}.",
            counts.collect::<Vec<_>>().join(", ")
        ),
    };
    let rows = params.iter().map(|ListedParam { param, figures }| {
        let figures = figures
            .map(|figures| figures.to_string())
            .unwrap_or_default();
        let range = match (&param.kind, param.plausible()) {
            (Kind::Choice(choices), _) => choices.join(", "),
            (_, Some((low, high))) => [low, high]
                .map(|end| param.show(&param.value_at(end)))
                .join(" to "),
            _ => String::new(),
        };
        row![
            Datum::key(&param.key),
            param.cell(),
            figures,
            param.source.name(),
            range,
            &param.description
        ]
    });
    let headings = [
        "Key",
        "Value",
        "Comes to",
        "Source",
        "Plausible",
        "Description",
    ];
    let unstated = "Where the rules state no plausible range, the one shown is only a third either way, for a sweep to try.";
    let tables =
        vec![Table::of("params", &finding.subject.title, &headings, rows).noted([unstated])];
    Answer {
        sentences: vec![sentence],
        tables,
        ..Answer::default()
    }
}

pub(super) fn list(scenarios: &[Listed]) -> Answer {
    let rows = scenarios
        .iter()
        .map(|it| row![&it.name, &it.title, &it.description]);
    let mut tables = vec![Table::of(
        "scenarios",
        "Scenarios",
        &["Name", "Title", "Description"],
        rows,
    )];
    // Each set of policies once, with the scenarios that share it.
    let mut sets: IndexMap<_, Vec<&str>> = IndexMap::new();
    for scenario in scenarios {
        scenario
            .policies
            .iter()
            .for_each(|set| sets.entry(set).or_default().push(&scenario.name));
    }
    tables.extend(sets.iter().map(|((side, policies), users)| {
        let rows = policies
            .iter()
            .map(|(name, description)| row![name, description]);
        let title = format!(
            "Choices for {} in {}",
            engine::names::flag_of(side),
            users.join(", ")
        );
        Table::of(side, &title, &["Name", "Description"], rows)
    }));
    Answer {
        tables,
        ..Answer::default()
    }
}
