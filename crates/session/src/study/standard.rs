//! The questions of the standard pack.

use super::contents::{Located, Question, Study};
use engine::Result;
use engine::learning::JUDGEMENT;
use engine::params::{Param, below, is_within};
use engine::scenario::{Built, Scenario};
use engine::words::label;
use lab::GameDefaults;
use request::{Ask, Compare, Request, Run, Sensitivity, Sweep, Whole};

/// A run and a comparison play this many times what a sensitivity study plays of one setting.
const TIMES_FOR_A_RUN: u64 = 20;
const TIMES_FOR_A_COMPARISON: u64 = 4;

/// The questions about the scenario that is written as `typed`. Where a study has several
/// scenarios, each question's name and title say which.
pub(super) fn questions(typed: &Located, built: &Built, study: &Study) -> Result<Vec<Question>> {
    let Built {
        scenario, params, ..
    } = built;
    let GameDefaults { games, pack, .. } = GameDefaults::of(scenario)?;
    let games = games.slowed(built.game.slowness());
    let own = || typed.text.clone();
    let question = |name: &str, title: Option<&str>, request: Request| {
        let mut name = name.to_owned();
        let mut title = title.map_or(request.title(), str::to_owned);
        if study.scenarios.len() > 1 {
            name = format!("{}-{name}", scenario.name);
            title = format!("{}: {title}", scenario.title);
        }
        Question {
            name,
            title: Some(title),
            request: Ok(request),
            ask: typed.clone(),
            usual: None,
            optional: false,
        }
    };
    let for_a_comparison = Some(TIMES_FOR_A_COMPARISON * games.sensitivity);

    let run = Ask::Run(Run {
        scenario: own(),
        extras: true,
        ..Run::default()
    });
    let mut questions = vec![Question {
        usual: Some(TIMES_FOR_A_RUN * games.sensitivity),
        ..question("run", None, run.into())
    }];

    if let Some(other) = other_players(&typed.text, built) {
        let title = format!("How does it play {}?", other.words);
        questions.push(Question {
            usual: Some(TIMES_FOR_A_RUN * games.sensitivity),
            optional: true,
            ..question(other.name, Some(&title), other.request)
        });
    }

    let is_edited = |param: &Param| param.changed() && !scenario.is_set(&param.key);
    let is_rewrite = scenario
        .library()
        .scenario_names()
        .contains(&scenario.base());
    if is_rewrite && params.iter().any(is_edited) {
        let printed = scenario.library().spelling_of_built_in(scenario.base());
        let with_printed = compare(vec![printed, own()]);
        questions.push(Question {
            usual: for_a_comparison,
            optional: true,
            ..question("edit", Some("What did the edit change?"), with_printed)
        });
    }

    let title = match scenario.sides() {
        [_] => "Which policy is best?",
        _ => "Which plan is best?",
    };
    questions.push(Question {
        usual: for_a_comparison,
        ..question(
            "compare",
            Some(title),
            compare_policies(own(), scenario, study)?,
        )
    });

    let layout = built.game.layout();
    let mut metrics = pack.metrics;
    if metrics.is_empty() {
        metrics.push(layout.metrics[layout.score].name.clone());
    }
    let sweeps = match &pack.of_each_side {
        Some(title) if scenario.has_own_sides() => sweeps_of_forces(built, title),
        _ => pack.sweeps.into_iter().collect(),
    };
    for (key, title) in &sweeps {
        if scenario.is_set(key) || params.get(key).is_none() {
            continue;
        }
        let name = format!("sweep-{}", key.replace(['.', '_'], "-"));
        let sweep = Ask::Sweep(Sweep {
            scenario: own(),
            vary: vec![key.clone()],
            metric: metrics.clone(),
            ..Sweep::default()
        });
        questions.push(Question {
            usual: for_a_comparison,
            optional: true,
            ..question(&name, Some(title), sweep.into())
        });
    }

    let sensitivity = Ask::Sensitivity(Sensitivity {
        scenario: own(),
        ..Sensitivity::default()
    });
    questions.push(Question {
        usual: Some(games.sensitivity),
        ..question("sensitivity", None, sensitivity.into())
    });

    let audit = Ask::Audit(Whole { scenario: own() });
    questions.push(question(
        "audit",
        Some("What is broken in the rules?"),
        audit.into(),
    ));
    Ok(questions)
}

/// A run of a battle in other hands than its own.
pub struct OtherPlayers {
    name: &'static str,
    /// "between veterans".
    pub words: &'static str,
    pub request: Request,
}

/// Between veterans or, if it is theirs already, with written plans. The scenario is written as `typed`.
pub fn other_players(typed: &str, built: &Built) -> Option<OtherPlayers> {
    let scenario = &built.scenario;
    let [first, second] = scenario.sides() else {
        return None;
    };
    let by_veterans = (0..2).all(|side| scenario.policy(side).gives(JUDGEMENT));
    let (name, words, players) = match by_veterans {
        true => ("as-planned", "with written plans", ["attack", "defend"]),
        false => ("veterans", "between veterans", ["veteran"; 2]),
    };
    let mut request = Request::from(Ask::Run(Run {
        scenario: typed.to_owned(),
        ..Run::default()
    }));
    let has_a_goal = |side| {
        let goal = format!("sides.{side}.goal");
        let is_a_goal = |it: &Param| is_within(&it.key, &goal) && it.value != "none".into();
        built.params.iter().any(is_a_goal)
    };
    let sides = if has_a_goal(second) && !has_a_goal(first) {
        [second, first]
    } else {
        [first, second]
    };
    for (side, player) in sides.into_iter().zip(players) {
        let player = scenario.library().spelling_of_built_in(player);
        request.rules.players.insert(side.clone(), vec![player]);
    }
    Some(OtherPlayers {
        name,
        words,
        request,
    })
}

/// The key of the type of unit of which each side has most, with its heading.
fn sweeps_of_forces(built: &Built, title: &str) -> Vec<(String, String)> {
    let of_side = |side: &String| {
        let table = format!("forces.{side}");
        let counts = built.params.iter().filter_map(|param| {
            let unit = below(&param.key, &table)?;
            Some((unit, param.number()?))
        });
        let (unit, _) = counts.reduce(|most, next| if next.1 > most.1 { next } else { most })?;
        let title = title
            .replace("{side}", &label(side))
            .replace("{unit}", &unit.replace('_', " "));
        Some((format!("{table}.{unit}"), title))
    };
    built.scenario.sides().iter().filter_map(of_side).collect()
}

fn compare(scenarios: Vec<String>) -> Request {
    Ask::Compare(Compare {
        scenarios,
        ..Compare::default()
    })
    .into()
}

/// A side that the study gives just one policy has it set against the built-in ones.
fn compare_policies(name: String, scenario: &Scenario, study: &Study) -> Result<Request> {
    let mut request = compare(vec![name]);
    for (number, side) in scenario.sides().iter().enumerate() {
        let Some([given]) = study.rules.players.get(side).map(Vec::as_slice) else {
            continue;
        };
        let mut policies = vec![given.clone()];
        let built_in = scenario.built_in_policies(number)?.into_iter();
        let names = built_in.map(|policy| policy.name);
        let others = names.filter(|name| !name.eq_ignore_ascii_case(given));
        policies.extend(others.map(|name| scenario.library().spelling_of_built_in(&name)));
        request.rules.players.insert(side.clone(), policies);
    }
    Ok(request)
}
