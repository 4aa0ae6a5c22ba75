//! The Players tab: which policy or plan each side plays, and what it says.

use super::schema::{EVENTS, Heading, grouped, new_number};
use super::{DraftRules, templates, words};
use crate::draft::Snapshot;
use crate::protocol::{Action, Block, Edit, Effect, Policy};
use engine::params::below;
use engine::words::{capital, label};
use engine::{Problem, Result};
use indexmap::IndexMap;

const EDITED: &str = " (edited)";
/// What a policy extends in order to start afresh.
const BLANK: &str = "nothing";

pub(super) fn form(rules: &DraftRules) -> Vec<Block> {
    (0..rules.sides().len()).map(|it| card(rules, it)).collect()
}

fn card(rules: &DraftRules, number: usize) -> Block {
    let side = rules.sides()[number].as_str();
    let policy = rules.built.scenario.policy(number);
    let noun = if rules.sides().len() == 1 {
        "policy"
    } else {
        "plan"
    };
    let key = |leaf: &str| format!("{side}.{leaf}");

    let mut blocks = vec![Block::Paragraph {
        text: description(rules, number),
    }];
    let others = Action::new(
        format!("Start from another {noun}"),
        Effect::Policies(side.to_owned()),
    );
    let templates = rules.forms.templates.iter();
    let adders = templates
        .filter(|template| below(&template.table, side).is_some())
        .filter_map(|it| templates::adder(format!("Add {} {}", it.article, it.noun), it));
    let knob = new_number("Add a number", key("knobs"), "A number for the conditions");
    blocks.push(Block::buttons(
        [others].into_iter().chain(adders).chain([knob]),
    ));
    let naming = vec![
        words::block(rules, key("name"), "Name", &policy.name),
        words::block(rules, key("description"), "In one line", ""),
    ];
    blocks.push(Block::folded("Its name and description", naming));
    blocks.extend(groups(rules, side));
    Block::Card {
        id: side.to_owned(),
        title: rules.plan_title(number),
        subtitle: capital(&policy.name),
        delete: None,
        blocks,
    }
}

/// The words for a ready-made policy do not pass for those of an edit of it.
fn description(rules: &DraftRules, number: usize) -> String {
    let side = &rules.sides()[number];
    let policy = rules.built.scenario.policy(number);
    let is_own = |leaf: &str| rules.is_own(&format!("{side}.{leaf}"));
    let is_edited = policy.name.ends_with(EDITED) || is_own("name");
    match is_edited && !is_own("description") && !policy.description.is_empty() {
        true => format!("Yours began as this: {}", policy.description),
        false => policy.description.clone(),
    }
}

/// The side's keys under their headings. Each of the game's own tables can be taken out whole.
fn groups(rules: &DraftRules, side: &str) -> Vec<Block> {
    let is_idle =
        |key: &str| rules.param(key).is_some_and(|param| param.idle) && !rules.is_own(key);
    let is_gone = |key: &str| {
        rules.mistake.is_some() && rules.plan_table(key).is_some() && rules.as_given(key).is_none()
    };
    let keys = rules.keys_in(side).into_iter();
    let keys = keys.filter(|key| {
        !is_idle(key) && !is_gone(key) && !key.ends_with(engine::learning::JUDGEMENT)
    });
    let mut headed = Vec::new();
    let mut tables: IndexMap<&String, Vec<String>> = IndexMap::new();
    for key in keys {
        headed.push((heading(rules, key), field(rules, key)));
        if let Some((table, title)) = rules.plan_table(key) {
            let under = tables.entry(title).or_default();
            under.extend((!under.contains(table)).then(|| table.clone()));
        }
    }
    for (title, under) in tables {
        let heading = Heading {
            title: title.clone(),
            open: true,
        };
        headed.push((
            heading,
            Block::buttons([Action::removal("Remove all these", under)]),
        ));
    }
    grouped(headed.into_iter())
}

fn heading(rules: &DraftRules, key: &str) -> Heading {
    let mut parts = key.split('.').skip(1);
    let table = parts.next().unwrap_or_default();
    let name = parts.next().unwrap_or_default();
    let title = match (table, rules.plan_table(key)) {
        (_, Some((_, heading))) => heading.clone(),
        ("mix", _) => format!("{}, drawn by lot", label(name)),
        ("knobs", _) => "Numbers".to_owned(),
        ("when", _) => "Decisions".to_owned(),
        _ => rules.forms.plan_heading.to_owned(),
    };
    Heading {
        title,
        open: table != "mix",
    }
}

/// Its label leaves out whom it is addressed to, which its heading says.
fn field(rules: &DraftRules, key: &str) -> Block {
    let Some(param) = rules.param(key) else {
        return Block::field(key);
    };
    let about = match (rules.plan_table(key), param.description.split_once(": ")) {
        (Some(_), Some((_, rest))) => rest,
        _ => &param.description,
    };
    match key.split_once(".knobs.") {
        // The conditions call it by its name.
        Some((_, knob)) if about.replace(' ', "_") != knob => {
            Block::labelled(key, format!("{about} ({knob})"))
        }
        _ => Block::labelled(key, about),
    }
}

/// The side's built-in policies, the author's files of them, and a blank one.
pub(crate) fn policies(draft: &Snapshot, side: &str) -> Result<Vec<Policy>> {
    let scenario = draft.scenario()?;
    let number = scenario.sides().iter().position(|it| it == side);
    let number = number.ok_or_else(|| Problem::new(format!("there is no side `{side}`")))?;
    let described = |name: String, about| Policy {
        title: label(&name),
        name,
        about,
        is_blank: false,
    };
    let mut policies = Vec::new();
    for policy in scenario.built_in_players(number)? {
        policies.push(described(policy.name, policy.description));
    }
    let folder = scenario.copies_folder(number);
    for file in draft.folder.list(folder) {
        let path = format!("{folder}/{file}");
        if let Ok(policy) = scenario.find_policy(number, &path) {
            policies.push(described(path, policy.description));
        }
    }
    policies.push(Policy {
        name: BLANK.to_owned(),
        title: "A blank one".to_owned(),
        about: "It says nothing until you add to it.".to_owned(),
        is_blank: true,
    });
    Ok(policies)
}

/// A ready-made policy knows nothing of the author's own choices, so the answers to those stay, with their numbers.
/// So does whatever the author has placed on the board.
pub(crate) fn start_from(rules: &DraftRules, side: &str, policy: &str) -> Vec<Edit> {
    let extends = format!("{side}.extends");
    let events = rules.names_in(EVENTS);
    let answers = events.iter().filter_map(|it| rules.answer_key(side, it));
    let mut kept = Vec::new();
    for answer in answers.filter(|key| rules.is_own(key)) {
        let condition = rules
            .value(&answer)
            .map(ToString::to_string)
            .unwrap_or_default();
        let words = condition.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        kept.extend(words.map(|word| format!("{side}.knobs.{word}")));
        kept.push(answer);
    }
    let is_placed = |key: &&str| {
        let placed = || {
            Some(rules.forms.board.is_placed?(
                below(key, side)?,
                rules.as_given(key)?,
            ))
        };
        placed() == Some(true)
    };
    kept.extend(rules.own_in(side).filter(is_placed).map(str::to_owned));
    let mut edits = if kept.is_empty() {
        vec![Edit::remove(side)]
    } else {
        let is_dropped = |key: &&str| *key != extends && !kept.iter().any(|it| it == key);
        rules
            .own_in(side)
            .filter(is_dropped)
            .map(Edit::remove)
            .collect()
    };
    edits.push(Edit::set(extends, policy));
    edits
}
