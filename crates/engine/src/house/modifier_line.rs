//! One line of a modifier: the rules that a key or a glob names, and what is set in them or added to them.

use super::RuleReader;
use super::addition::{LIKE_A_FACTOR, addition_in_words, is_in_per_cent, read_addition};
use crate::params::{
    Addition, Change, Changes, Field, Form, Kind, Param, Reader, Value, is_within, row_of,
};
use crate::words::listed;
use crate::{Problem, Result, suggest};
use wildmatch::WildMatch;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operation {
    Set,
    Add,
}

pub(super) struct Line {
    /// Its key within the modifier, such as `add.river.die`.
    pub(super) part: String,
    /// The keys of the rules that it names.
    pub(super) keys: Vec<String>,
    pub(super) edit: Edit,
}

pub(super) enum Edit {
    Set(Value),
    /// `words` are such as "+1 pip".
    Add {
        addition: Addition,
        words: String,
    },
}

impl Operation {
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Set => "set",
            Self::Add => "add",
        }
    }
}

impl Line {
    /// No key that matches one of `fixed` can change.
    pub(super) fn read(
        rule: &RuleReader,
        operation: Operation,
        pattern: &str,
        fixed: &[WildMatch],
    ) -> Result<Self> {
        let part = format!("{}.{pattern}", operation.key());
        let targets = targets(rule.reader, &rule.at(&part, ""), operation, pattern, fixed)?;
        let what = Self::what(pattern, &targets).unwrap_or_default();
        let edit = match operation {
            Operation::Set => Edit::Set(read_like(&rule.at(&part, &what), &targets[0])?),
            Operation::Add => {
                let field = rule.at(&part, &format!("added to “{what}”"));
                let addition = read_addition(&field, &targets)?;
                Edit::Add {
                    addition,
                    words: addition_in_words(addition, &targets),
                }
            }
        };
        let keys = targets.into_iter().map(|param| param.key).collect();
        Ok(Self { part, keys, edit })
    }

    /// The key or the glob that the author wrote.
    pub(super) fn pattern(&self) -> &str {
        self.part.split_once('.').map_or("", |(_, pattern)| pattern)
    }

    /// The `targets` of a `pattern` in words, if there are any.
    pub(super) fn what(pattern: &str, targets: &[Param]) -> Option<String> {
        let each = || Vec::from_iter(targets.iter().map(|it| it.description.clone())).join("; ");
        match targets {
            [] => None,
            [only] => Some(only.description.clone()),
            _ => Some(shared_words(pattern, targets).unwrap_or_else(each)),
        }
    }

    /// A `set` undoes what earlier modifiers added.
    pub(super) fn apply_to(&self, changes: &mut Changes) {
        for key in &self.keys {
            let change = changes.entry(key.clone()).or_default();
            match &self.edit {
                Edit::Set(value) => {
                    *change = Change {
                        set: Some(value.clone()),
                        additions: Vec::new(),
                    }
                }
                Edit::Add { addition, .. } => change.additions.push(*addition),
            }
        }
    }
}

fn is_glob(pattern: &str) -> bool {
    pattern.contains(['*', '?'])
}

/// The rules that `pattern` names and the `operation` can change. There is at least one.
fn targets(
    reader: &Reader,
    field: &Field,
    operation: Operation,
    pattern: &str,
    fixed: &[WildMatch],
) -> Result<Vec<Param>> {
    let mut targets = if is_glob(pattern) {
        let glob = WildMatch::new(pattern);
        reader.declared(|param| glob.matches(&param.key))
    } else {
        reader.declared(|param| param.key == pattern)
    };
    if targets.is_empty() {
        return Err(names_nothing(reader, field, pattern));
    }
    targets.retain(|param| can_change(param, fixed));
    if targets.is_empty() {
        let cause = format!("`{pattern}` cannot change during a game");
        let help = "a modifier changes the numbers, chances, amounts, switches and choices that play looks up, \
                    not the set-up, a condition, the scoring or a player's orders";
        return Err(field.problem(cause).help(help));
    }
    if is_glob(pattern) {
        targets.retain(|param| !param.is_blank());
    }
    if operation == Operation::Add {
        targets.retain(|param| matches!(param.kind, Kind::Number { .. } | Kind::Other));
    }
    if targets.is_empty() {
        let cause = format!("`{pattern}` names nothing but blank cells, switches and choices");
        let help = "name a blank cell in full, and use `set` for a switch or a choice";
        return Err(field.problem(cause).help(help));
    }
    Ok(targets)
}

fn names_nothing(reader: &Reader, field: &Field, pattern: &str) -> Problem {
    if reader.names("counters").iter().any(|it| it == pattern) {
        let problem = field.problem(format!("`{pattern}` is a counter"));
        return problem.help("only an event changes a counter");
    }
    let keys = reader.declared(|_| true).into_iter().map(|param| param.key);
    let problem = field.problem(format!("there is no parameter `{pattern}`"));
    problem.help(suggest(pattern, keys))
}

/// Tells a form what a modifier could change, if the rules are being read for one.
pub(super) fn offer_targets(reader: &Reader, fixed: &[&str]) {
    if let Some(offers) = &reader.offers {
        let fixed: Vec<_> = fixed.iter().map(|it| WildMatch::new(it)).collect();
        let targets = reader.declared(|param| can_change(param, &fixed));
        offers.borrow_mut().changeable = targets.into_iter().map(|param| param.key).collect();
    }
}

fn can_change(param: &Param, fixed: &[WildMatch]) -> bool {
    let key = &param.key;
    let is_moment = key.starts_with("events.") && key.ends_with(".moment");
    let is_edge = row_of(key).is_some() && key.ends_with(".from");
    let is_size_of_deck =
        key.starts_with("events.") && key.contains(".cards.") && key.ends_with(".copies");
    let is_fixed = ["counters", "modifiers", "scoring"]
        .iter()
        .any(|table| is_within(key, table))
        || fixed.iter().any(|pattern| pattern.matches(key));
    let is_looked_up = match param.kind {
        Kind::Condition => false,
        Kind::Other => param.role.is_some(),
        _ => true,
    };
    is_looked_up && !is_moment && !is_edge && !is_size_of_deck && !is_fixed
}

/// "air, in every row" for "Yomas: air", "Road: air" and so on. The rows are named if `pattern` picks among them.
fn shared_words(pattern: &str, targets: &[Param]) -> Option<String> {
    let (_, column) = targets[0].description.split_once(": ")?;
    let mut rows = Vec::new();
    for target in targets {
        let (row, own_column) = target.description.split_once(": ")?;
        if own_column != column {
            return None;
        }
        rows.push(row.to_owned());
    }
    let picks_rows = pattern.split('.').any(|part| part != "*" && is_glob(part));
    Some(if picks_rows {
        format!("{column}, for {}", listed(&rows))
    } else {
        format!("{column}, in every row")
    })
}

/// Declares `field` as the same kind of thing as `target`. The rules themselves check it when they are read again.
fn read_like(field: &Field, target: &Param) -> Result<Value> {
    let value = field.value()?.clone();
    let is_events_chance = target.key.ends_with(".chance") && is_in_per_cent(target);
    // Each read is made for its check and its declaration, so what it gives is dropped.
    match target.kind {
        Kind::Switch => _ = field.switch()?,
        Kind::Choice(ref names) => {
            let choices: Vec<_> = names.iter().map(|name| (name.as_str(), ())).collect();
            field.choice(&choices)?;
        }
        _ if is_events_chance && value.chance().is_none() => _ = field.any()?,
        _ if is_events_chance => _ = field.chance()?,
        Kind::Number {
            form,
            least,
            most,
            step,
        } => match (form, value.number()) {
            (Form::Percent, _) => _ = field.percent(least..=most)?,
            (Form::Date, _) => _ = field.date()?,
            (Form::Whole | Form::Decimal, Some(number)) => {
                if target.signed {
                    field.refuse_factor(LIKE_A_FACTOR)?;
                }
                let range = least.min(number)..=most.max(number);
                field.numeric(form, range, step, Value::number)?;
            }
            _ => _ = field.any()?,
        },
        _ => _ = field.any()?,
    }
    Ok(value)
}
