//! Which keys an author may take out, and what goes when a key has lost its meaning.

use super::schema::{ALWAYS_THERE, COUNTERS, EVENTS, MODIFIERS, NEEDED, SCORING, WORDS, leaf, top};
use super::{DraftRules, templates};
use engine::Problem;
use engine::forms::{Home, Template};
use engine::params::{Source, below, is_within};
use engine::words::capital;

/// The keys that go when `key` is removed. There are none if it cannot be.
pub(super) fn removal_of(rules: &DraftRules, key: &str) -> Vec<String> {
    if !is_removable(rules, key) {
        return Vec::new();
    }
    let side = key
        .strip_suffix(".choice")
        .map(|event| format!("{event}.side"));
    [key.to_owned()].into_iter().chain(side).collect()
}

fn is_removable(rules: &DraftRules, key: &str) -> bool {
    let param = rules.param(key);
    let has_nothing_beneath =
        param.is_none_or(|it| it.printed.is_none() || it.source == Source::Policy);
    if rules.is_in_a_plan(key) {
        let is_an_order = rules.plan_table(key).is_some() && rules.as_given(key).is_some();
        let is_needed = template_of(rules, key).is_some_and(|it| begins_with(it, key));
        return (is_an_order || (rules.is_own(key) && has_nothing_beneath)) && !is_needed;
    }
    if !rules.is_own(key) {
        return false;
    }
    if let Some(rest) = below(key, SCORING) {
        return rest.contains('.') && has_nothing_beneath;
    }
    match rule_of(rules, key) {
        Some((_, setting)) => !is_needed(rules, key, setting) && !is_implied(setting),
        None => is_an_addition(rules, key) || is_a_further_unit(rules, key),
    }
}

fn is_implied(setting: &str) -> bool {
    ALWAYS_THERE.contains(&setting) || setting.starts_with("for_each_") || leaf(setting) == "copies"
}

/// Whether the draft has added `key` to a table that is printed.
pub(super) fn is_an_addition(rules: &DraftRules, key: &str) -> bool {
    let Some((table, name)) = key.rsplit_once('.') else {
        return false;
    };
    let is_printed = |key: &str| rules.param(key).is_some_and(|it| it.printed.is_some());
    let is_elsewhere = rules.is_in_a_plan(key) || is_within(key, SCORING) || WORDS.contains(&name);
    rules.is_own(key) && !is_elsewhere && !is_printed(key) && rules.given_in(table).any(is_printed)
}

/// Whether it says how many a side has of something that it could do without.
fn is_a_further_unit(rules: &DraftRules, key: &str) -> bool {
    let mut parts = key.split('.').skip(1);
    let is_of_a_side = parts
        .next()
        .is_some_and(|it| rules.sides().iter().any(|side| side == it));
    let is_new = rules.param(key).is_none_or(|param| param.printed.is_none());
    is_of_a_side && is_new && !rules.forms.board.tables.contains(&top(key))
}

fn template_of<'r>(rules: &'r DraftRules, key: &str) -> Option<&'r Template> {
    let mut templates = rules.forms.templates.iter();
    templates.find(|template| below(key, &template.table).is_some())
}

/// Whether every new rule of its kind has `key`. In a plan, what the author picks may go again.
fn begins_with(template: &Template, key: &str) -> bool {
    let setting = below(key, &template.table).and_then(|rest| rest.split_once('.'));
    let variants = template
        .variants
        .iter()
        .filter(|_| template.home != Home::Plan);
    let picked = variants.flat_map(|it| &it.all).flat_map(|it| &it.settings);
    let mut all = template.settings.iter().chain(picked);
    setting.is_some_and(|(_, setting)| all.any(|it| it.key == setting))
}

/// The table of the author's rule that holds `key`, and the rest of the key.
fn rule_of<'k>(rules: &DraftRules, key: &'k str) -> Option<(&'k str, &'k str)> {
    let (dot, _) = key.match_indices('.').nth(1)?;
    let table = &key[..dot];
    let is_a_house_rule = templates::house_tables(rules).contains(&top(key));
    let is_added = template_of(rules, key).is_some() && rules.is_added(table);
    (is_a_house_rule || is_added).then_some((table, &key[dot + 1..]))
}

fn is_needed(rules: &DraftRules, key: &str, setting: &str) -> bool {
    NEEDED.contains(&setting) || template_of(rules, key).is_some_and(|it| begins_with(it, key))
}

/// What must go because of a `problem` with `key`, and the words for it. `None` if it is not for us to take out.
pub(crate) fn dependent(
    rules: &DraftRules,
    key: &str,
    problem: &Problem,
) -> Option<(String, String)> {
    if rules.forms.board.tables.contains(&top(key)) {
        return None;
    }
    let is_emptied = ["has no effect", "changes nothing"]
        .iter()
        .any(|it| problem.message().contains(it));
    if let Some((table, setting)) = rule_of(rules, key)
        && (is_emptied || WORDS.contains(&setting) || is_needed(rules, key, setting))
    {
        let (kind, name) = table.split_once('.')?;
        let noun = match kind {
            EVENTS | MODIFIERS | COUNTERS => kind.trim_end_matches('s'),
            _ => template_of(rules, key)?.noun,
        };
        let words = format!("The whole {noun} “{}”", rules.title(kind, name));
        return rules.is_added(table).then(|| (table.to_owned(), words));
    }
    let value = rules.as_given(key)?;
    let words = format!("{}: {value}", capital(&rules.about(key)));
    rules.is_own(key).then(|| (key.to_owned(), words))
}
