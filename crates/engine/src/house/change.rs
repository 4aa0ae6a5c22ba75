//! One line of a modifier: the rules that a key or a glob names, and what is set in them or added to them.

use super::Heading;
use crate::params::{
    Addition, Change, Changes, Field, Form, Kind, Param, Role, Value, is_within, row_of,
};
use crate::pips::Pips;
use crate::words::listed;
use crate::{Result, suggest};
use wildmatch::WildMatch;

const MOST_ADDED: f64 = 1000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Set,
    Add,
}

pub(super) struct Entry {
    /// Its key within the modifier, such as `add.river.die`.
    pub(super) part: String,
    /// The rules that it names, in words.
    pub(super) what: String,
    /// What is added, in words, such as "+1 pip".
    pub(super) added: Option<String>,
    pub(super) keys: Vec<String>,
    deed: Deed,
}

enum Deed {
    Set(Value),
    Add(Addition),
}

impl Verb {
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Set => "set",
            Self::Add => "add",
        }
    }
}

impl Entry {
    /// No key that matches one of `fixed` can change.
    pub(super) fn read(
        heading: &Heading,
        verb: Verb,
        pattern: &str,
        fixed: &[&str],
    ) -> Result<Self> {
        let part = format!("{}.{pattern}", verb.key());
        let targets = targets(heading, &heading.at(&part, ""), verb, pattern, fixed)?;
        let what = match &targets[..] {
            [only] => only.description.clone(),
            _ => shared_words(pattern, &targets).unwrap_or(pattern.to_owned()),
        };
        let (deed, added) = match verb {
            Verb::Set => (
                Deed::Set(read_like(&heading.at(&part, &what), &targets[0])?),
                None,
            ),
            Verb::Add => {
                let addition =
                    read_addition(&heading.at(&part, &format!("added to “{what}”")), &targets)?;
                (
                    Deed::Add(addition),
                    Some(addition_in_words(addition, &targets)),
                )
            }
        };
        Ok(Self {
            part,
            what,
            added,
            keys: targets.into_iter().map(|param| param.key).collect(),
            deed,
        })
    }

    /// A `set` undoes what earlier modifiers added.
    pub(super) fn lay_on(&self, changes: &mut Changes) {
        for key in &self.keys {
            let change = changes.of(key);
            match &self.deed {
                Deed::Set(value) => {
                    *change = Change {
                        set: Some(value.clone()),
                        additions: Vec::new(),
                    }
                }
                Deed::Add(addition) => change.additions.push(*addition),
            }
        }
    }
}

/// The rules that `pattern` names and `verb` can change. There is at least one.
fn targets(
    heading: &Heading,
    field: &Field,
    verb: Verb,
    pattern: &str,
    fixed: &[&str],
) -> Result<Vec<Param>> {
    let reader = heading.reader;
    let refuse = |cause: String, help: &str| Err(field.problem(cause).help(help));
    let glob = WildMatch::new(pattern);
    let mut targets = reader.declared(|param| glob.matches(&param.key));
    if targets.is_empty() {
        let keys = reader.declared(|_| true).into_iter().map(|param| param.key);
        return match reader
            .names("counters")
            .iter()
            .any(|counter| counter == pattern)
        {
            true => refuse(
                format!("`{pattern}` is a counter"),
                "only an event changes a counter",
            ),
            false => refuse(
                format!("there is no parameter `{pattern}`"),
                &suggest(pattern, keys),
            ),
        };
    }
    targets.retain(|param| can_change(param, fixed));
    if targets.is_empty() {
        let help = "a modifier changes the numbers, chances, amounts, switches and choices that play looks up, \
                    not the set-up, a condition, the scoring or a player's orders";
        return refuse(format!("`{pattern}` cannot change during a game"), help);
    }
    let is_glob = pattern.contains(['*', '?']);
    let can_be_added_to = |param: &Param| matches!(param.kind, Kind::Number { .. } | Kind::Other);
    targets.retain(|param| {
        !(is_glob && param.is_blank()) && (verb == Verb::Set || can_be_added_to(param))
    });
    if targets.is_empty() {
        let cause = format!("`{pattern}` names nothing but blank cells, switches and choices");
        return refuse(
            cause,
            "name a blank cell in full, and use `set` for a switch or a choice",
        );
    }
    Ok(targets)
}

fn can_change(param: &Param, fixed: &[&str]) -> bool {
    let key = &param.key;
    let is_moment = key.starts_with("events.") && key.ends_with(".moment");
    let is_edge = row_of(key).is_some() && key.ends_with(".from");
    let is_fixed = ["counters", "modifiers", "scoring"]
        .iter()
        .any(|table| is_within(key, table))
        || fixed
            .iter()
            .any(|pattern| WildMatch::new(pattern).matches(key));
    let is_looked_up = match param.kind {
        Kind::Condition => false,
        Kind::Other => param.role.is_some(),
        _ => true,
    };
    is_looked_up && !is_moment && !is_edge && !is_fixed
}

fn is_in_per_cent(param: &Param) -> bool {
    matches!(
        param.kind,
        Kind::Number {
            form: Form::Percent,
            ..
        }
    ) || matches!(param.role, Some(Role::Chance { .. } | Role::Test { .. }))
}

/// The sides of the die that a chance is written in.
fn sides(param: &Param) -> Option<u32> {
    if let Some(Role::Chance { sides } | Role::Test { sides }) = param.role {
        sides
    } else {
        None
    }
}

fn read_addition(field: &Field, targets: &[Param]) -> Result<Addition> {
    let typed = Addition {
        amount: 0.0,
        bare: field.bare_as_typed(),
    };
    let are_in_per_cent = targets.iter().all(is_in_per_cent);
    if are_in_per_cent {
        field.refuse_factor(1.0)?;
    }
    // A search may have written a chance in dice, or made this number small. A file must then say that it is per cent.
    let as_bare = Addition {
        amount: 0.0,
        bare: field.value()?.number(),
    };
    let changes_meaning = targets.iter().any(|param| {
        let sides_now = param.pips().as_ref().map(Pips::sides).or(sides(param));
        as_bare.is_in_pips(sides_now) && !typed.is_in_pips(sides(param)) && sides_now != Some(100)
    });
    let smallest_die = targets
        .iter()
        .map(sides)
        .filter(|sides| typed.is_in_pips(*sides))
        .min()
        .flatten();
    if let Some(sides) = smallest_die.filter(|sides| *sides < 100) {
        if changes_meaning {
            let problem = field.problem(
                "this number would be pips on one chance in dice, and per cent on another",
            );
            return Err(problem.help("give those chances a line each"));
        }
        // Sweeps stop short of the size of the die, where the number would turn into per cent.
        let most = i64::from(sides) - 1;
        return Ok(Addition {
            amount: field.whole(-most..=most)? as f64,
            ..typed
        });
    }
    let takes_fractions = |param: &Param| {
        let is_decimal = matches!(
            param.kind,
            Kind::Number {
                form: Form::Decimal,
                ..
            }
        );
        is_decimal || (is_in_per_cent(param) && !typed.is_in_pips(sides(param)))
    };
    let form = if targets.iter().all(takes_fractions) {
        Form::Decimal
    } else {
        Form::Whole
    };
    let step = match targets[0].kind {
        Kind::Number { step, .. } => step,
        _ if are_in_per_cent => 5.0,
        _ => 1.0,
    };
    let read = if are_in_per_cent {
        Value::percent
    } else {
        Value::number
    };
    let amount = field.numeric(form, -MOST_ADDED..=MOST_ADDED, step, read)?;
    let is_like_a_factor = amount != 0.0 && amount.abs() < 1.0;
    let needs_sign = typed.bare.is_none() || is_like_a_factor || changes_meaning;
    field.amend(|param| param.signed = are_in_per_cent && needs_sign);
    Ok(Addition { amount, ..typed })
}

fn addition_in_words(addition: Addition, targets: &[Param]) -> String {
    let amount = addition.amount;
    let is_in_pips =
        |param: &&Param| addition.is_in_pips(sides(param).filter(|sides| *sides != 100));
    let pips = format!(
        "{amount:+} {}",
        if amount.abs() == 1.0 { "pip" } else { "pips" }
    );
    let unit = if targets.iter().all(is_in_per_cent) {
        "%"
    } else {
        ""
    };
    match (targets, targets.iter().filter(is_in_pips).count()) {
        (_, 0) => format!("{amount:+}{unit}"),
        ([only], _) if let Some(typed) = only.pips() => {
            format!("{pips}: {typed} becomes {}", typed.eased_by(amount as i64))
        }
        (_, in_pips) if in_pips == targets.len() => pips,
        _ => format!("{pips} to a roll of dice, otherwise {amount:+}{unit}"),
    }
}

/// "air, in every row" for "Yomas: air", "Road: air" and so on. The rows are named if `pattern` picks among them.
fn shared_words(pattern: &str, targets: &[Param]) -> Option<String> {
    let (rows, ends): (Vec<_>, Vec<_>) = targets
        .iter()
        .map(|it| {
            it.description
                .split_once(": ")
                .map(|(row, end)| (row.to_owned(), end))
        })
        .collect::<Option<_>>()?;
    let picks = pattern
        .split('.')
        .any(|part| part != "*" && part.contains(['*', '?']));
    let rows = if picks {
        format!("for {}", listed(&rows))
    } else {
        "in every row".to_owned()
    };
    ends.iter()
        .all(|end| *end == ends[0])
        .then(|| format!("{}, {rows}", ends[0]))
}

/// Declares `field` as the same kind of thing as `target`. The rules themselves check it when they are read again.
fn read_like(field: &Field, target: &Param) -> Result<Value> {
    let value = field.value()?.clone();
    let is_events_chance = target.key.ends_with(".chance") && is_in_per_cent(target);
    match (&target.kind, value.number()) {
        (Kind::Switch, _) => _ = field.switch()?,
        (Kind::Choice(names), _) => {
            field.choice(&names.iter().map(|name| (&**name, ())).collect::<Vec<_>>())?
        }
        _ if is_events_chance && value.chance().is_none() => _ = field.any()?,
        _ if is_events_chance => _ = field.chance()?,
        (
            &Kind::Number {
                form: Form::Percent,
                least,
                most,
                ..
            },
            _,
        ) => _ = field.percent(least..=most)?,
        (
            Kind::Number {
                form: Form::Date, ..
            },
            _,
        ) => _ = field.date()?,
        (
            &Kind::Number {
                form: form @ (Form::Whole | Form::Decimal),
                least,
                most,
                step,
            },
            Some(number),
        ) => {
            if target.signed {
                field.refuse_factor(1.0)?;
            }
            field.numeric(
                form,
                least.min(number)..=most.max(number),
                step,
                Value::number,
            )?;
        }
        _ => _ = field.any()?,
    }
    Ok(value)
}
