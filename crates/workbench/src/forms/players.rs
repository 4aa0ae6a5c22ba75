//! The Players tab: which policy or plan each side plays, and what it says.

use super::DraftRules;
use super::additions::new_rule;
use super::schema::{EVENTS, Heading, grouped, new_number};
use crate::draft::Snapshot;
use crate::protocol::{Block, Edit, Policy};
use engine::params::below;
use engine::words::{capital, label};
use engine::{Problem, Result};

pub(super) fn form(rules: &DraftRules) -> Vec<Block> {
    (0..rules.sides().len()).map(|it| card(rules, it)).collect()
}

fn card(rules: &DraftRules, number: usize) -> Block {
    let side = rules.sides()[number].as_str();
    let policy = rules.built.scenario.policy(number);
    let (noun, title) = match rules.sides() {
        [_] => ("policy", "The policy".to_owned()),
        _ => ("plan", format!("The {} plan", label(side))),
    };
    let mut blocks = vec![
        Block::Paragraph {
            text: policy.description.clone(),
        },
        Block::Policies {
            side: side.to_owned(),
            noun: noun.to_owned(),
            playing: policy.name.clone(),
        },
    ];
    let is_idle = |key: &str| rules.param(key).is_some_and(|param| param.idle);
    let keys = rules.keys_in(side).into_iter().filter(|key| !is_idle(key));
    blocks.extend(grouped(
        keys.map(|key| (heading(rules, key), field(rules, side, key))),
    ));

    let templates = rules.forms.templates.iter();
    let mut actions: Vec<_> = templates
        .filter(|template| below(&template.table, side).is_some())
        .filter_map(|it| new_rule(format!("{} {}", capital(it.article), it.noun), it))
        .collect();
    let knobs = format!("{side}.knobs");
    actions.push(new_number(
        "A number of my own",
        knobs,
        "A number for the conditions",
    ));
    blocks.push(Block::menu(format!("Add to the {noun}"), actions));
    Block::Card {
        title,
        subtitle: policy.name.clone(),
        delete: None,
        blocks,
    }
}

fn heading(rules: &DraftRules, key: &str) -> Heading {
    let mut parts = key.split('.').skip(1);
    let table = parts.next().unwrap_or_default();
    let name = parts.next().unwrap_or_default();
    let of_the_game = rules.forms.plan_groups.iter().find(|it| it.table == table);
    let title = match (table, of_the_game) {
        (_, Some(group)) => (group.heading)(name),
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
fn field(rules: &DraftRules, side: &str, key: &str) -> Block {
    let Some(param) = rules.param(key) else {
        return Block::field(key);
    };
    let names_the_side = |address: &str| address.starts_with(&format!("{} ", label(side)));
    let about = match param.description.split_once(": ") {
        Some((address, rest)) if names_the_side(address) => rest,
        _ => &param.description,
    };
    match key.split_once(".knobs.") {
        Some((_, knob)) => Block::labelled(key, format!("{about} ({knob})")),
        None => Block::labelled(key, about),
    }
}

/// The side's built-in policies, and then the author's files of them.
pub(crate) fn policies(draft: &Snapshot, side: &str) -> Result<Vec<Policy>> {
    let scenario = draft.scenario()?;
    let number = scenario.sides().iter().position(|it| it == side);
    let number = number.ok_or_else(|| Problem::new(format!("there is no side `{side}`")))?;
    let described = |name: String, about| Policy {
        title: label(&name),
        name,
        about,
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
    Ok(policies)
}

/// A ready-made policy knows nothing of the author's own choices, so the answers to those stay, with their numbers.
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
