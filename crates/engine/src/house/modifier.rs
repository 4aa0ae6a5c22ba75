//! Modifiers: while a condition holds, some of the other rules have other numbers.
//!
//! The rules are read and checked before play under every set of modifiers, and a game only turns to the right copy.

use super::play::Stage;
use super::{Happening, Heading, names, purpose};
use crate::expr::{Condition, Fact, Rolled, Scope};
use crate::game::Firing;
use crate::params::{Change, Changes, Field, Form, Kind, Param, Reader, Value, is_within, row_of};
use crate::words::listed;
use crate::{Result, suggest};
use indexmap::IndexMap;
use wildmatch::WildMatch;

const MOST_MODIFIERS: usize = 8;
const MOST_ADDED: f64 = 1000.0;

pub(super) struct Modifier {
    pub(super) name: String,
    /// What each of its keys names, in words.
    pub(super) targets: IndexMap<String, String>,
    purpose: u32,
    when: Rolled<Condition>,
    /// Each key, and what it is set to or else what is added.
    changes: Vec<(String, Change)>,
}

#[derive(Default)]
pub struct Modifiers {
    pub(super) all: Vec<Modifier>,
    /// One for each, to be given its `times`.
    pub firings: Vec<Firing>,
}

impl Modifiers {
    /// Reads them once all that they might change has been read. No key that matches one of `fixed` can change.
    pub fn read(reader: &Reader, facts: &[Fact], moment: u32, fixed: &[&str]) -> Result<Self> {
        let mut modifiers = Self::default();
        for name in names(reader, "modifiers", MOST_MODIFIERS)? {
            let known = ["when", "knobs", "add", "set"];
            let heading = Heading::read(reader, format!("modifiers.{name}"), "a modifier", &known)?;
            let scope = Scope { facts, knobs: &heading.knobs()?, moment };
            let when = heading.at("when", "condition").or("always").rolled_condition(&scope)?;
            let (mut changes, mut targets) = (Vec::new(), IndexMap::new());
            for verb in ["set", "add"] {
                for pattern in reader.keys(&format!("{}.{verb}", heading.key)) {
                    let (keys, what, change) = read_change(&heading, verb, pattern, fixed)?;
                    changes.extend(keys.into_iter().map(|key| (key, change.clone())));
                    targets.insert(format!("{verb}.{pattern}"), what);
                }
            }
            if changes.is_empty() {
                let problem = heading.whole().problem(format!("the modifier `{name}` changes nothing"));
                return Err(problem.help("give it `add = { \"KEY\" = -20 }` or `set = { \"KEY\" = 5 }`; `playtest params` lists the keys"));
            }
            modifiers.firings.push(Firing { label: heading.title.clone(), keys: heading.keys(), times: 0 });
            modifiers.all.push(Modifier { purpose: purpose(&heading.key), name, when, changes, targets });
        }
        Ok(modifiers)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// What `read` makes of the rules under each set of modifiers but the empty one. A set is a bit for each,
    /// and its rules come at that number less one.
    pub fn each_set<T>(&self, reader: &Reader, read: impl Fn(&Reader) -> Result<T>) -> Result<Vec<T>> {
        let under = |set: usize| {
            let holding: Vec<_> =
                self.all.iter().zip(0..).filter(|(_, bit)| set >> bit & 1 == 1).map(|(it, _)| it).collect();
            let mut changes = Changes::new();
            for (key, change) in holding.iter().flat_map(|modifier| &modifier.changes) {
                let so_far = changes.entry(key.clone()).or_default();
                match change.set {
                    Some(_) => *so_far = change.clone(),
                    None => so_far.add += change.add,
                }
            }
            let names: Vec<_> = holding.iter().map(|modifier| format!("`{}`", modifier.name)).collect();
            let (under, during) = (reader.under(changes), format!("under the modifier {}", listed(&names)));
            let last = reader.at(format!("modifiers.{}", holding[holding.len() - 1].name));
            let rules = read(&under).map_err(|problem| last.blame(problem.during(&during)))?;
            for (key, stop) in under.stopped.take().into_iter().filter(|_| holding.len() == 1) {
                last.warn(format!("{during}, `{key}` stops at its limit of {stop}"));
            }
            Ok(rules)
        };
        (1..1 << self.all.len()).map(under).collect()
    }

    /// Notes on the `stage` which of them hold now, and gives that set.
    #[inline(always)]
    pub fn judge<S: Stage>(&self, stage: &mut S) -> usize {
        let (before, mut set) = (stage.memory().modifiers, 0);
        for (number, Modifier { purpose, when, .. }) in self.all.iter().enumerate() {
            let thrown = when.throw(&mut stage.dice(*purpose, 0));
            let (holds, held) = (when.holds(&thrown, |fact| stage.fact(fact)), before >> number & 1 == 1);
            set |= u8::from(holds) << number;
            stage.hear(Happening::modifier(
                number,
                &self.firings[number].label,
                (when, thrown),
                (held, holds),
            ));
        }
        stage.memory().modifiers = set;
        set.into()
    }
}

/// The keys that `pattern`, a key or a glob, names; those rules in words; and the change to each.
fn read_change(
    heading: &Heading,
    verb: &str,
    pattern: &str,
    fixed: &[&str],
) -> Result<(Vec<String>, String, Change)> {
    let (reader, glob) = (heading.reader, WildMatch::new(pattern));
    let field = |about: &str| heading.at(&format!("{verb}.{pattern}"), about);
    let refuse = |cause: String, help: String| Err(field("").problem(cause).help(help));
    let mut targets = reader.declared(|param| glob.matches(&param.key));
    if targets.is_empty() {
        let keys = reader.declared(|_| true).into_iter().map(|param| param.key);
        return match reader.names("counters").iter().any(|counter| counter == pattern) {
            true => refuse(format!("`{pattern}` is a counter"), "only an event changes a counter".to_owned()),
            false => refuse(format!("there is no parameter `{pattern}`"), suggest(pattern, keys)),
        };
    }
    let always = ["counters", "modifiers", "scoring"];
    targets.retain(|Param { key, kind, .. }| {
        let is_shape = key.starts_with("events.") && key.ends_with(".moment")
            || row_of(key).is_some() && key.ends_with(".from");
        let is_fixed = always.iter().any(|table| is_within(key, table))
            || fixed.iter().any(|it| WildMatch::new(it).matches(key));
        !is_shape && !is_fixed && !matches!(kind, Kind::Other | Kind::Condition)
    });
    if targets.is_empty() {
        let help = "a modifier changes the numbers, switches and choices that play looks up, not the set-up, a formula or a player's orders";
        return refuse(format!("`{pattern}` cannot change during a game"), help.to_owned());
    }
    let is_glob = pattern.contains(['*', '?']);
    targets.retain(|param| {
        !(is_glob && param.is_blank()) && (verb == "set" || matches!(param.kind, Kind::Number { .. }))
    });
    let Some(first) = targets.first() else {
        let cause = format!("`{pattern}` names nothing but blank cells, switches and choices");
        return refuse(cause, "name a blank cell in full, and use `set` for a switch or a choice".to_owned());
    };
    let what = match &targets[..] {
        [only] => only.description.clone(),
        _ => shared_words(pattern, &targets).unwrap_or(pattern.to_owned()),
    };
    let change = match (verb, &first.kind) {
        ("add", &Kind::Number { step, .. }) => {
            let is_whole =
                |it: &Param| !matches!(it.kind, Kind::Number { form: Form::Decimal | Form::Percent, .. });
            let form = if targets.iter().any(is_whole) { Form::Whole } else { Form::Decimal };
            let are_percent =
                targets.iter().all(|it| matches!(it.kind, Kind::Number { form: Form::Percent, .. }));
            let read = if are_percent { Value::percent } else { Value::number };
            Change {
                set: None,
                add: field(&format!("added to “{what}”")).numeric(
                    form,
                    -MOST_ADDED..=MOST_ADDED,
                    step,
                    read,
                )?,
            }
        }
        _ => Change { set: Some(read_like(&field(&what), first)?), add: 0.0 },
    };
    Ok((targets.into_iter().map(|param| param.key).collect(), what, change))
}

/// "air, in every row" for "Yomas: air", "Road: air" and so on. The rows are named if `pattern` picks among them.
fn shared_words(pattern: &str, targets: &[Param]) -> Option<String> {
    let (rows, ends): (Vec<_>, Vec<_>) = targets
        .iter()
        .map(|it| it.description.split_once(": ").map(|(row, end)| (row.to_owned(), end)))
        .collect::<Option<_>>()?;
    let picks = pattern.split('.').any(|part| part != "*" && part.contains(['*', '?']));
    let rows = if picks { format!("for {}", crate::words::listed(&rows)) } else { "in every row".to_owned() };
    ends.iter().all(|end| *end == ends[0]).then(|| format!("{}, {rows}", ends[0]))
}

/// Declares `field` as the same kind of thing as `target`. The rules themselves check it when they are read again.
fn read_like(field: &Field, target: &Param) -> Result<Value> {
    let value = field.value()?.clone();
    match (&target.kind, value.number()) {
        (Kind::Switch, _) => _ = field.switch()?,
        (Kind::Choice(names), _) => {
            field.choice(&names.iter().map(|name| (&**name, ())).collect::<Vec<_>>())?
        }
        (&Kind::Number { form: Form::Percent, least, most, .. }, _) => _ = field.percent(least..=most)?,
        (Kind::Number { form: Form::Date, .. }, _) => _ = field.date()?,
        (&Kind::Number { form: form @ (Form::Whole | Form::Decimal), least, most, step }, Some(number)) => {
            field.numeric(form, least.min(number)..=most.max(number), step, Value::number)?;
        }
        _ => _ = field.any()?,
    }
    Ok(value)
}
