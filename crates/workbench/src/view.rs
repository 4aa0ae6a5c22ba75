//! A draft as the page shows it.

use crate::draft::{File, Snapshot};
use crate::folder::stem;
use crate::forms::{self, DraftRules};
use crate::protocol::{Action, Choice, Edit, Metric, Mistake, Rules, View};
use crate::wording;
use engine::Problem;
use engine::estimate::Unit;
use engine::scenario::Outline;

/// Each takes another reading of the rules to find.
const MOST_MISTAKES: usize = 12;

pub(crate) fn view(draft: &Snapshot) -> View {
    let scenario = draft.scenario();
    let title = match &scenario {
        Ok(scenario) => &scenario.title,
        Err(_) => stem(draft.name()),
    };
    let mut view = View {
        status: draft.status.clone(),
        title: title.to_owned(),
        text: draft.texts.text(File::Scenario).to_owned(),
        mistake: None,
        more_mistakes: Vec::new(),
        mend: scenario.is_err().then(|| new_base(draft)).flatten(),
        warnings: Vec::new(),
        rules: None,
        forms: None,
    };
    let rules = match DraftRules::read(draft, scenario) {
        Ok(rules) => rules,
        Err(problem) => {
            view.mistake = Some(wording::mistake(&problem));
            return view;
        }
    };
    if let Some(problem) = &rules.mistake {
        let mistake = blamed(problem, rules.outline.as_ref());
        view.more_mistakes = more_mistakes(draft, &rules, &mistake);
        view.mistake = Some(mistake);
    } else {
        view.warnings = wording::for_the_page(&rules.built.warnings);
    }
    view.rules = Some(described(&rules));
    view.forms = rules.outline.is_some().then(|| forms::all(&rules));
    view
}

fn blamed(problem: &Problem, outline: Option<&Outline>) -> Mistake {
    let key = outline.and_then(|outline| outline.blamed(problem));
    Mistake {
        key: key.map(str::to_owned),
        ..wording::mistake(problem)
    }
}

/// Reading stops at the `first`, so each in turn is given its last sound value, to see what is then found.
fn more_mistakes(draft: &Snapshot, rules: &DraftRules, first: &Mistake) -> Vec<Mistake> {
    let mut draft = draft.clone();
    let mut found = vec![first.clone()];
    let mut next = |found: &[Mistake]| {
        let key = found.last()?.key.as_ref()?;
        draft.set(key, &rules.param(key)?.spelt()).ok()?;
        let scenario = draft.scenario().ok()?;
        let mistake = blamed(&scenario.build().err()?, Some(&scenario.outline()));
        let key = mistake.key.as_ref()?;
        // One that is as it was in the sound version has only been put wrong by this trial.
        let is_changed = rules.as_given(key) != rules.param(key).map(|param| &param.value);
        let is_new = found.iter().all(|old| old.key != mistake.key);
        (is_changed && is_new && rules.param(key).is_some()).then_some(mistake)
    };
    while found.len() < MOST_MISTAKES
        && let Some(mistake) = next(&found)
    {
        found.push(mistake);
    }
    found.split_off(1)
}

/// For a file that is sound TOML, but does not say what it is based on.
fn new_base(draft: &Snapshot) -> Option<Action> {
    draft.editor(File::Scenario).ok()?;
    let library = draft.folder.library();
    let based_on = |name: &str| {
        let spelt = library.spelling_of_built_in(name);
        let title = library.scenario(&spelt).ok()?.title;
        Some(Action::edits(title, vec![Edit::set("extends", spelt)]))
    };
    let games = library.rulesets.iter().map(|game| game.name);
    let bare = games.filter(|game| library.blank(game).is_some());
    let names = library.scenario_names().into_iter().chain(bare);
    Action::menu(
        "Base it on a built-in scenario",
        names.filter_map(based_on).collect(),
    )
}

fn described(rules: &DraftRules) -> Rules {
    let layout = rules.built.game.layout();
    let metrics = layout.metrics.iter().map(|metric| Metric {
        name: metric.name.clone(),
        label: metric.label.clone(),
        is_share: metric.unit == Unit::Share,
    });
    let details = layout.details.iter();
    let sides = rules.sides().iter().enumerate();
    let (game, games) = layout.noun;
    Rules {
        params: forms::params(rules),
        fact_lists: forms::fact_lists(rules),
        metrics: metrics.collect(),
        details: details.map(|it| Choice::new(&it.name, &it.label)).collect(),
        outcome: layout.metrics[layout.outcome].name.clone(),
        score: layout.metrics[layout.banded()].name.clone(),
        levels: rules.names_in(forms::LEVELS),
        first_scoring: forms::first_scoring(rules),
        sides: sides
            .map(|(number, side)| Choice::new(side, rules.adjective(number)))
            .collect(),
        game: game.to_owned(),
        games: games.to_owned(),
    }
}
