//! What can I change, and what is built in? Neither plays a game.

use super::Question;
use crate::findings::{Found, Listed, ListedParam};
use crate::input::Input;
use crate::play::Lab;
use engine::learning::JUDGEMENT;
use engine::params::{Param, Source};
use engine::scenario::Built;
use engine::{Problem, Result, suggest};
use wildmatch::WildMatch;

impl Question for Found {
    fn games(&self) -> u64 {
        0
    }

    fn answer(&self, _: &Lab) -> Found {
        self.clone()
    }
}

pub(super) fn params(ask: &request::Params, input: &mut Input) -> Result<Found> {
    let Built {
        params, scenario, ..
    } = input.built(&ask.scenario)?.0;
    let filter = ask.filter.as_deref().unwrap_or("*").trim();
    let patterns = [
        WildMatch::new(filter),
        WildMatch::new(&format!("{filter}.*")),
    ];
    let wanted = |param: &&Param| patterns.iter().any(|pattern| pattern.matches(&param.key));
    // A veteran's weights fill pages, and nobody can change them.
    let weights = Vec::from_iter(
        scenario
            .sides()
            .iter()
            .map(|it| format!("{it}.{JUDGEMENT}")),
    );
    let editable = params.iter().filter(|param| !weights.contains(&param.key));
    let mut found: Vec<_> = editable.filter(wanted).cloned().collect();
    if found.is_empty() {
        let keys = params.iter().map(|param| &param.key);
        return Err(
            Problem::new(format!("no parameter matches `{filter}`")).help(suggest(filter, keys))
        );
    }
    found.retain(|param| !ask.assumed || param.source == Source::Assumed);
    let listed = |param: Param| ListedParam {
        figures: params.figures(&param),
        param,
    };
    Ok(Found::Params(found.into_iter().map(listed).collect()))
}

pub(super) fn list(ask: &request::List, input: &Input) -> Result<Found> {
    let listed = |name: String| {
        let scenario = input.library.scenario(&name)?;
        let side = |(side, flag): (usize, &String)| {
            let policies = scenario
                .built_in_players(side)?
                .into_iter()
                .map(|it| (it.name, it.description));
            Ok((flag.clone(), policies.collect()))
        };
        let policies = scenario
            .sides()
            .iter()
            .enumerate()
            .map(side)
            .collect::<Result<_>>()?;
        Ok(Listed {
            name: scenario.name,
            title: scenario.title,
            description: scenario.description,
            policies,
        })
    };
    let built_in = input.library.scenario_names();
    let names = match &ask.scenario {
        Some(name) => vec![name.clone()],
        None => built_in.into_iter().map(engine::names::built_in).collect(),
    };
    names
        .into_iter()
        .map(listed)
        .collect::<Result<_>>()
        .map(Found::List)
}
