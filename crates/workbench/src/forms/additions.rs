//! Adding something new: what the author is asked, and the edits that the answers come to.

use super::schema::{LEVELS, LOWEST, MODIFIERS, edits};
use super::{DraftRules, modifiers, rewording, templates};
use crate::protocol::{Addition, Choice, Dialog, Edit, Input, InputKind, Slot};
use engine::forms::{Naming, Setting, Template};
use engine::params::{Value, overlap};
use engine::words::label;
use engine::{Problem, Result};
use std::collections::BTreeMap;

/// A new level begins so far above the highest.
const BETWEEN_LEVELS: f64 = 10.0;

fn template(rules: &DraftRules, table: &str) -> Result<Template> {
    let template = templates::all(rules).find(|template| template.table == table);
    template.ok_or_else(|| Problem::new(format!("nothing can be added to `{table}`")))
}

pub(crate) fn dialog(rules: &DraftRules, addition: &Addition) -> Result<Dialog> {
    let dialog = |title: &str, inputs| Dialog {
        title: title.to_owned(),
        inputs,
    };
    Ok(match addition {
        Addition::Rule { table } => {
            let template = template(rules, table)?;
            dialog(template.prompt, inputs(&template))
        }
        Addition::Modifier => {
            let mut inputs = vec![name_input()];
            inputs.extend(modifiers::inputs(rules));
            dialog("A modifier of your own", inputs)
        }
        Addition::Change { .. } => dialog("What does it change?", modifiers::inputs(rules).into()),
        Addition::Row { .. } => {
            let totals = input(Slot::Name, "Its totals", InputKind::Totals);
            dialog("A new row", vec![totals])
        }
        Addition::Card { .. } => dialog("A new card", vec![name_input()]),
        Addition::Level => dialog("A level of victory", vec![name_input()]),
        Addition::Wording => {
            let choices = InputKind::List(rewording::choices(rules));
            let which = input(Slot::Name, "Which rule?", choices);
            dialog("A printed rule in your own words", vec![which])
        }
        Addition::Number { prompt, .. } => dialog(prompt, vec![name_input()]),
    })
}

fn input(slot: Slot, label: &str, kind: InputKind) -> Input {
    let label = label.to_owned();
    Input { slot, label, kind }
}

fn name_input() -> Input {
    input(Slot::Name, "What is it called?", InputKind::Name)
}

fn inputs(template: &Template) -> Vec<Input> {
    let mut inputs = vec![match &template.naming {
        Naming::Titled(_) | Naming::Typed => name_input(),
        Naming::Picked {
            label: words,
            names,
        } => {
            let choices = names.iter().map(|it| Choice::new(&it.written, &it.label));
            input(Slot::Name, words, InputKind::List(choices.collect()))
        }
    }];
    if let Some(variants) = &template.variants {
        let choices = variants
            .all
            .iter()
            .map(|it| Choice::new(&it.label, &it.label));
        inputs.push(input(
            Slot::Variant,
            variants.label,
            InputKind::List(choices.collect()),
        ));
    }
    inputs
}

pub(crate) fn add(
    rules: &DraftRules,
    addition: &Addition,
    answers: &BTreeMap<Slot, String>,
) -> Result<Vec<Edit>> {
    let answer = |slot| {
        let answer = answers.get(&slot).map(|answer| answer.trim());
        answer.ok_or_else(|| Problem::new("the dialog was not filled in"))
    };
    let change =
        |table: &str| modifiers::line(rules, table, answer(Slot::Rule)?, answer(Slot::Verb)?);
    match addition {
        Addition::Rule { table } => {
            let template = template(rules, table)?;
            from_template(
                rules,
                &template,
                answer(Slot::Name)?,
                answer(Slot::Variant).ok(),
            )
        }
        Addition::Modifier => {
            let title = answer(Slot::Name)?;
            let name = free_name(rules, MODIFIERS, title);
            let table = format!("{MODIFIERS}.{name}");
            let mut edits = edits(&table, title_setting("title", &name, title).as_slice());
            edits.push(change(&table)?);
            Ok(edits)
        }
        Addition::Change { table } => Ok(vec![change(table)?]),
        Addition::Row { table } => {
            let totals = answer(Slot::Name)?;
            Ok(vec![Edit::set(format!("{table}.{totals}.text"), "Nothing")])
        }
        Addition::Card { table } => {
            let title = answer(Slot::Name)?;
            let name = free_name(rules, table, title);
            let mut settings = Vec::from_iter(title_setting("title", &name, title));
            settings.push(Setting::new("copies", 1));
            Ok(edits(&format!("{table}.{name}"), &settings))
        }
        Addition::Level => Ok(vec![level(rules, answer(Slot::Name)?)?]),
        Addition::Wording => Ok(vec![rewording::begin(rules, answer(Slot::Name)?)?]),
        Addition::Number { table, .. } => {
            let name = free_name(rules, table, answer(Slot::Name)?);
            Ok(vec![Edit::set(format!("{table}.{name}"), 1)])
        }
    }
}

fn from_template(
    rules: &DraftRules,
    template: &Template,
    typed: &str,
    variant: Option<&str>,
) -> Result<Vec<Edit>> {
    let name = match template.naming {
        Naming::Titled(_) | Naming::Typed => free_name(rules, &template.table, typed),
        Naming::Picked { .. } => typed.to_owned(),
    };
    let table = format!("{}.{name}", template.table);
    let mut settings = Vec::new();
    if let Naming::Titled(key) = template.naming {
        // With no other setting, only its title can show that it is there.
        let is_bare = template.settings.is_empty() && template.variants.is_none();
        let title = title_setting(key, &name, typed);
        settings.extend(title.or(is_bare.then(|| Setting::new(key, typed))));
    }
    settings.extend_from_slice(&template.settings);
    if let Some(variants) = &template.variants {
        let picked = variants.all.iter().find(|it| Some(&*it.label) == variant);
        let picked = picked.ok_or_else(|| Problem::new("that is no longer on offer"))?;
        let first = picked.settings[0].key.split('.').next().unwrap_or_default();
        if rules
            .given()
            .any(|key| overlap(key, &format!("{table}.{first}")))
        {
            let cause = format!("that {} is already in the plan", template.noun);
            return Err(Problem::new(cause).help("change it there"));
        }
        settings.extend_from_slice(&picked.settings);
    }
    Ok(edits(&table, &settings))
}

/// A rule needs no title if its name says the same.
fn title_setting(key: &str, name: &str, title: &str) -> Option<Setting> {
    (label(name) != title).then(|| Setting::new(key, title))
}

/// The first is the lowest, and each later one begins above the others.
fn level(rules: &DraftRules, typed: &str) -> Result<Edit> {
    let name = typed.replace('.', "");
    let names = rules.names_in(LEVELS);
    if names.contains(&name) {
        return Err(Problem::new(format!(
            "there is a level called “{name}” already"
        )));
    }
    let edges = rules
        .given_in(LEVELS)
        .filter_map(|key| rules.as_given(key)?.number());
    let from: Value = match names.is_empty() {
        true => LOWEST.into(),
        false => (edges.reduce(f64::max).unwrap_or(0.0) + BETWEEN_LEVELS).into(),
    };
    Ok(Edit::set(format!("{LEVELS}.{name}"), from))
}

/// A name for something new in `table`, made from the author's `words`, that a condition can use.
fn free_name(rules: &DraftRules, table: &str, words: &str) -> String {
    let words = words.to_lowercase();
    let parts = words.split(|letter: char| !letter.is_lowercase() && !letter.is_ascii_digit());
    let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
    let stem = if parts.is_empty() {
        "rule".to_owned()
    } else {
        parts.join("_")
    };
    let taken = rules.names_in(table);
    let numbered = (2..).map(|nth| format!("{stem}_{nth}"));
    let mut names = std::iter::once(stem.clone()).chain(numbered);
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}
