//! Adding something new: what the author is asked, and the edits that the answers come to.

use super::schema::{COUNTERS, EVENTS, MODIFIERS, edits};
use super::{DraftRules, modifiers};
use crate::protocol::{Action, Addition, Choice, Dialog, Edit, Input, InputKind, Slot};
use engine::forms::{Naming, Setting, Template};
use engine::words::label;
use engine::{Problem, Result};
use std::collections::BTreeMap;

/// Those that every game has.
pub(super) fn templates(rules: &DraftRules) -> [Template; 2] {
    let mut first_settings = Vec::new();
    if let Some(outline) = &rules.outline {
        let moment = outline.offers.moments.first();
        first_settings.extend(moment.map(|moment| Setting::new("moment", moment.as_str())));
        first_settings.push(Setting::new("chance", 10));
        let effect = outline.offers.effects.first();
        first_settings.extend(effect.map(|(key, _, first)| Setting::new(key, first.clone())));
    }
    let event = Template {
        table: EVENTS.to_owned(),
        article: "an",
        noun: "event",
        prompt: "An event of your own",
        naming: Naming::Titled,
        settings: first_settings,
        variants: None,
    };
    let counter = Template {
        table: COUNTERS.to_owned(),
        article: "a",
        noun: "counter",
        prompt: "A counter of your own",
        naming: Naming::Titled,
        settings: vec![Setting::new("start", 0)],
        variants: None,
    };
    [event, counter]
}

/// The action that adds one from `template`, unless there would be nothing to pick from.
pub(super) fn new_rule(label: String, template: &Template) -> Option<Action> {
    let can_be_added = template
        .variants
        .as_ref()
        .is_none_or(|it| !it.all.is_empty());
    let table = template.table.clone();
    can_be_added.then(|| Action::dialog(label, Addition::Rule { table }))
}

fn template(rules: &DraftRules, table: &str) -> Result<Template> {
    let of_the_game = rules.forms.templates.iter().cloned();
    let mut all = templates(rules).into_iter().chain(of_the_game);
    all.find(|template| template.table == table)
        .ok_or_else(|| Problem::new(format!("nothing can be added to `{table}`")))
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
        Naming::Titled | Naming::Typed => name_input(),
        Naming::Picked {
            label: words,
            names,
        } => {
            let choices = names.iter().map(|name| Choice::new(name, label(name)));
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
            let mut edits = edits(&table, title_setting(&name, title).as_slice());
            edits.push(change(&table)?);
            Ok(edits)
        }
        Addition::Change { table } => Ok(vec![change(table)?]),
        Addition::Row { table } => {
            let totals = answer(Slot::Name)?;
            refuse_taken_row(rules, table, totals)?;
            Ok(vec![Edit::set(format!("{table}.{totals}.text"), "Nothing")])
        }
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
        Naming::Titled | Naming::Typed => free_name(rules, &template.table, typed),
        Naming::Picked { .. } => typed.to_owned(),
    };
    let table = format!("{}.{name}", template.table);
    let mut settings = Vec::new();
    if let Naming::Titled = template.naming {
        settings.extend(title_setting(&name, typed));
    }
    if let Some(variants) = &template.variants {
        let picked = variants.all.iter().find(|it| Some(&*it.label) == variant);
        let picked = picked.ok_or_else(|| Problem::new("that is no longer on offer"))?;
        if rules
            .as_given(&format!("{table}.{}", picked.setting.key))
            .is_some()
        {
            return Err(Problem::new(format!(
                "{}: this {} is already in the plan, and can be changed there",
                label(&name),
                template.noun
            )));
        }
        settings.push(picked.setting.clone());
    }
    settings.extend_from_slice(&template.settings);
    Ok(edits(&table, &settings))
}

/// A rule needs no title if its name says the same.
fn title_setting(name: &str, title: &str) -> Option<Setting> {
    (label(name) != title).then(|| Setting::new("title", title))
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

pub(crate) fn refuse_taken_row(rules: &DraftRules, table: &str, totals: &str) -> Result<()> {
    if rules.names_in(table).iter().any(|taken| taken == totals) {
        return Err(Problem::new(format!(
            "this table already has a row for {totals}"
        )));
    }
    Ok(())
}
