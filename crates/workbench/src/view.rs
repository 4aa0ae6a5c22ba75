//! A draft as the page shows it.

use crate::draft::{File, Snapshot};
use crate::folder::stem;
use crate::forms::{self, DraftRules};
use crate::protocol::{Choice, Fact, Metric, Mistake, Rules, View};
use crate::wording;
use engine::estimate::Unit;
use engine::words::label;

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
        let key = rules.outline.as_ref().and_then(|it| it.blamed(problem));
        view.mistake = Some(Mistake {
            key: key.map(str::to_owned),
            ..wording::mistake(problem)
        });
    } else {
        let warnings = rules.built.warnings.iter();
        view.warnings = warnings
            .map(|it| wording::without_place(it).to_owned())
            .collect();
    }
    view.rules = Some(described(&rules));
    view.forms = rules.outline.is_some().then(|| forms::all(&rules));
    view
}

fn described(rules: &DraftRules) -> Rules {
    let layout = rules.built.game.layout();
    let metrics = layout.metrics.iter().map(|metric| Metric {
        name: metric.name.clone(),
        label: metric.label.clone(),
        is_share: metric.unit == Unit::Share,
    });
    let details = layout.details.iter();
    let sides = rules.sides().iter();
    let fact_lists = rules.outline.iter().flat_map(|it| &it.offers.lists);
    let (game, games) = layout.noun;
    Rules {
        base: rules
            .built
            .scenario
            .library()
            .spelling_of_built_in(rules.built.scenario.base()),
        params: forms::params(rules),
        fact_lists: fact_lists.map(|list| facts(list)).collect(),
        metrics: metrics.collect(),
        details: details.map(|it| Choice::new(&it.name, &it.label)).collect(),
        outcome: layout.metrics[layout.outcome].name.clone(),
        score: layout.metrics[layout.banded()].name.clone(),
        levels: rules.names_in(forms::LEVELS),
        sides: sides.map(|side| Choice::new(side, label(side))).collect(),
        game: game.to_owned(),
        games: games.to_owned(),
    }
}

fn facts(list: &[(String, String)]) -> Vec<Fact> {
    let list = list.iter().cloned();
    list.map(|(name, about)| Fact { name, about }).collect()
}
