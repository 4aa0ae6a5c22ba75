//! The questions of the standard pack.

use super::contents::{Placed, Question, Study};
use engine::Result;
use engine::params::Param;
use engine::scenario::Built;
use lab::Edition;
use request::{Ask, Compare, Request, Run, Sensitivity, Sweep, Whole};

/// The questions about the scenario that is written as `typed`. Where a study has several
/// scenarios, each question's name and title say which.
pub(super) fn questions(
    typed: &Placed,
    Built {
        scenario, params, ..
    }: &Built,
    study: &Study,
) -> Result<Vec<Question>> {
    let (Edition { games, pack, .. }, own, mut questions) =
        (Edition::of(scenario)?, || typed.text.clone(), Vec::new());
    let mut ask = |name: &str, title: Option<&str>, request: Request, lots: Option<u64>| {
        let (optional, title) = (
            name == "edit" || matches!(request.ask, Ask::Sweep(_)),
            title.map_or(request.title(), str::to_owned),
        );
        let (name, title) = match study.scenarios.len() {
            1 => (name.to_owned(), Some(title)),
            _ => (
                format!("{}-{name}", scenario.name),
                Some(format!("{}: {title}", scenario.title)),
            ),
        };
        let usual = lots.map(|lots| lots * games.sensitivity);
        questions.push(Question {
            name,
            title,
            request: Ok(request),
            line: typed.clone(),
            usual,
            optional,
        });
    };
    let compare = |scenarios| {
        Request::from(Ask::Compare(Compare {
            scenarios,
            ..Compare::default()
        }))
    };

    ask(
        "run",
        None,
        Ask::Run(Run {
            scenario: own(),
            extras: true,
            ..Run::default()
        })
        .into(),
        Some(20),
    );
    let is_edited = |param: &Param| param.changed() && !scenario.is_set(&param.key);
    if params.iter().any(is_edited)
        && scenario
            .library()
            .scenario_names()
            .contains(&scenario.base())
    {
        ask(
            "edit",
            Some("What did the edit change?"),
            compare(vec![
                scenario.library().spelling_of_built_in(scenario.base()),
                own(),
            ]),
            Some(4),
        );
    }
    // A side that is given just one policy has it set against the built-in ones.
    let mut rivals = compare(vec![own()]);
    for (side, &flag) in scenario.sides().iter().enumerate() {
        if let Some([named]) = study.rules.players.get(flag).map(Vec::as_slice) {
            let others = scenario
                .built_in_policies(side)?
                .into_iter()
                .map(|it| it.name)
                .filter(|it| !it.eq_ignore_ascii_case(named))
                .map(|it| scenario.library().spelling_of_built_in(&it));
            rivals.rules.players.insert(
                flag.to_owned(),
                [named.clone()].into_iter().chain(others).collect(),
            );
        }
    }
    ask(
        "compare",
        Some(if scenario.sides().len() == 1 {
            "Which policy is best?"
        } else {
            "Which plan is best?"
        }),
        rivals,
        Some(4),
    );
    for (key, title) in pack
        .sweeps
        .iter()
        .filter(|(key, _)| !scenario.is_set(key) && params.get(key).is_some())
    {
        let sweep = Sweep {
            scenario: own(),
            vary: vec![key.clone()],
            metric: pack.metrics.clone(),
            ..Sweep::default()
        };
        ask(
            &format!("sweep-{}", key.replace(['.', '_'], "-")),
            Some(title),
            Ask::Sweep(sweep).into(),
            Some(4),
        );
    }
    ask(
        "sensitivity",
        None,
        Ask::Sensitivity(Sensitivity {
            scenario: own(),
            ..Sensitivity::default()
        })
        .into(),
        Some(1),
    );
    ask(
        "audit",
        Some("What is broken in the rules?"),
        Ask::Audit(Whole { scenario: own() }).into(),
        None,
    );
    Ok(questions)
}
