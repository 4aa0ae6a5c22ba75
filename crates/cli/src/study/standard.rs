//! The questions of the standard pack.

use super::question::usual_title;
use super::{Asking, Study, Written};
use crate::games;
use engine::Result;
use engine::params::Param;
use engine::scenario::{Built, Scenario};

/// The questions about the scenario that is written as `typed`. Where a study has several
/// scenarios, each question's name and title say which.
pub(super) fn questions(typed: &Written, built: &Built, study: &Study) -> Result<Vec<Asking>> {
    let Built { scenario, params, .. } = built;
    let ask = |name: &str, title: &str, words: &[&str], usual| {
        let optional = name == "edit" || words[0] == "sweep";
        let (name, title) = match study.scenarios.len() {
            1 => (name.to_owned(), title.to_owned()),
            _ => (format!("{}-{name}", scenario.name), format!("{}: {title}", scenario.title)),
        };
        let words = words.iter().map(|&word| word.to_owned()).collect();
        Asking { name: Written::plain(name), title: Some(title), words, line: typed.clone(), usual, optional }
    };
    let (edition, name) = (games::edition(scenario), typed.text.as_str());
    let each = games::budget(scenario).sensitivity;
    let (few, more) = (Some(each), Some(4 * each));

    let mut questions = vec![ask("run", &usual_title("run"), &["run", name, "--extras"], Some(20 * each))];
    let is_edited = |param: &Param| param.changed() && !scenario.is_set(&param.key);
    if params.iter().any(is_edited) && games::library().scenario_names().contains(&scenario.base()) {
        questions.push(ask("edit", "What did the edit change?", &["compare", scenario.base(), name], more));
    }
    let best = if scenario.sides().len() == 1 { "Which policy is best?" } else { "Which plan is best?" };
    let mut compare = ask("compare", best, &["compare", name], more);
    compare.words.extend(rivals(scenario, study)?);
    questions.push(compare);
    let sweeps = edition.sweeps.iter().filter(|(key, _)| !scenario.is_set(key) && params.get(key).is_some());
    for (key, title) in sweeps.take(2) {
        let folder = format!("sweep-{}", key.replace(['.', '_'], "-"));
        let metrics = edition.metrics.iter().flat_map(|metric| ["--metric", metric]);
        let words: Vec<_> = ["sweep", name, "--vary", key].into_iter().chain(metrics).collect();
        questions.push(ask(&folder, title, &words, more));
    }
    questions.push(ask("sensitivity", &usual_title("sensitivity"), &["sensitivity", name], few));
    questions.push(ask("audit", "What is broken in the rules?", &["audit", name], None));
    Ok(questions)
}

/// Where a side is given just one policy: the flags that set it against the built-in ones.
fn rivals(scenario: &Scenario, study: &Study) -> Result<Vec<String>> {
    let mut flags = Vec::new();
    for (side, flag) in scenario.sides().iter().enumerate() {
        let named: Vec<_> = study.rules.iter().filter(|(name, _)| name == flag).collect();
        if let [(_, named)] = named[..] {
            let built_in = scenario.built_in_policies(side)?.into_iter().map(|policy| policy.name);
            let all =
                [named.clone()].into_iter().chain(built_in.filter(|name| !name.eq_ignore_ascii_case(named)));
            flags.extend(all.flat_map(|name| [format!("--{flag}"), name]));
        }
    }
    Ok(flags)
}
