//! Modifiers: while a condition holds, some of the other rules have other numbers.

use super::change::{Entry, Verb};
use super::play::Stage;
use super::{Happening, Heading, names, purpose};
use crate::expr::{Condition, Expected, Fact, Premise, Rolled, Scope, Writer, possible_sets};
use crate::game::Firing;
use crate::params::{Changes, Reader, Targets};
use crate::words::listed;
use crate::{Problem, Result};
use std::sync::Arc;

const MOST_MODIFIERS: usize = 8;

pub(super) struct Modifier {
    pub(super) name: String,
    /// What it sets, and then what it adds.
    pub(super) entries: Vec<Entry>,
    purpose: u32,
    when: Rolled<Condition>,
    /// A bit for each counter that its condition names.
    counters: u32,
}

#[derive(Default)]
pub struct Modifiers {
    pub(super) all: Vec<Modifier>,
    /// One for each, to be given its `times`.
    pub firings: Vec<Firing>,
    /// The sets of them that can hold at once, as a bit for each.
    pub(super) possible_sets: Vec<u8>,
    targets: Arc<Targets>,
    /// A bit for each counter that any of them names.
    counters: u32,
}

impl Modifiers {
    /// Reads them once all that they might change has been read. No key that matches one of `fixed` can change.
    pub fn read(reader: &Reader, facts: &[Fact], moment: u32, fixed: &[&str]) -> Result<Self> {
        let mut modifiers = Self::default();
        let mut premises = Vec::new();
        for name in names(reader, "modifiers", MOST_MODIFIERS)? {
            let known = ["when", "knobs", "add", "set"];
            let heading = Heading::read(reader, format!("modifiers.{name}"), "a modifier", &known)?;
            let scope = Scope {
                facts,
                knobs: &heading.knobs()?,
                moment,
            };
            let field = heading.at("when", "condition").or("always");
            let parsed = field.expression(&scope, Expected::YesOrNo, Writer::Rule)?;
            let premise = Premise::of(&parsed);
            let when = field.compiled_condition(parsed)?;
            let named = scope
                .counters()
                .zip(0..)
                .filter(|(fact, _)| when.uses(*fact));
            let counters = named.fold(0, |set, (_, counter)| set | 1 << counter);
            // Judged again when its counter changes, it would see the other facts later than the rest do.
            let first_counter = scope.counters().next().unwrap_or(facts.len());
            let is_judged_apart = counters != 0 && (0..first_counter).any(|fact| when.uses(fact));
            premises.push(premise.filter(|_| !is_judged_apart));

            let mut entries = Vec::new();
            for verb in [Verb::Set, Verb::Add] {
                for pattern in reader.keys(&format!("{}.{}", heading.key, verb.key())) {
                    entries.push(Entry::read(&heading, verb, pattern, fixed)?);
                }
            }
            if entries.is_empty() {
                let problem = heading
                    .whole()
                    .problem(format!("the modifier `{name}` changes nothing"));
                return Err(problem.help("give it `add = { \"KEY\" = -20 }` or `set = { \"KEY\" = 5 }`; `playtest params` lists the keys"));
            }
            modifiers
                .firings
                .push(heading.firing(heading.title.clone()));
            let targets = Arc::make_mut(&mut modifiers.targets);
            for key in entries.iter().flat_map(|entry| &entry.keys) {
                *targets.entry(key.clone()).or_default() |= 1 << modifiers.all.len();
            }
            modifiers.counters |= counters;
            modifiers.all.push(Modifier {
                name,
                entries,
                purpose: purpose(&heading.key),
                when,
                counters,
            });
        }
        if !modifiers.is_empty() {
            let premises: Vec<_> = premises.iter().map(Option::as_ref).collect();
            modifiers.possible_sets = possible_sets(&premises, facts);
        }
        Ok(modifiers)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    fn in_set(&self, set: u8) -> impl Iterator<Item = &Modifier> {
        let numbered = self.all.iter().enumerate();
        numbered.filter_map(move |(number, it)| (set >> number & 1 == 1).then_some(it))
    }

    /// What the modifiers of that `set` do, in the order written.
    pub(super) fn changes(&self, set: u8) -> Changes {
        let mut changes = Changes::none(&self.targets);
        for entry in self.in_set(set).flat_map(|modifier| &modifier.entries) {
            entry.lay_on(&mut changes);
        }
        changes
    }

    /// Puts a `problem` with the rules down to the `set` of modifiers that they were read under.
    pub(super) fn blame(&self, set: u8, reader: &Reader, problem: Problem) -> Problem {
        let Some(last) = self.in_set(set).last() else {
            return problem;
        };
        let names: Vec<_> = self
            .in_set(set)
            .map(|it| format!("`{}`", it.name))
            .collect();
        let problem = problem.during(format!("under the modifier {}", listed(&names)));
        reader.at(format!("modifiers.{}", last.name)).blame(problem)
    }

    /// Notes on the `stage` which of them hold now, and gives that set.
    #[inline(always)]
    pub fn judge<S: Stage>(&self, stage: &mut S) -> usize {
        self.judge_those(stage, |_| true)
    }

    /// Whether a counter that one of them names has changed since they were last judged.
    #[inline(always)]
    pub fn are_stale<S: Stage>(&self, stage: &mut S) -> bool {
        stage.memory().changed_counters & self.counters != 0
    }

    /// As [`Self::judge`], for those alone that name such a counter.
    #[inline(always)]
    pub fn judge_stale<S: Stage>(&self, stage: &mut S) -> usize {
        let changed = stage.memory().changed_counters;
        self.judge_those(stage, |modifier| modifier.counters & changed != 0)
    }

    #[inline(always)]
    fn judge_those<S: Stage>(&self, stage: &mut S, is_due: impl Fn(&Modifier) -> bool) -> usize {
        let mut set = stage.memory().modifiers;
        for (number, modifier) in self
            .all
            .iter()
            .enumerate()
            .filter(|(_, modifier)| is_due(modifier))
        {
            let when = &modifier.when;
            let thrown = when.throw(&mut stage.daily_dice(modifier.purpose), |fact| {
                stage.fact(fact)
            });
            let holds = when.holds(&thrown, |fact| stage.fact(fact));
            let held = set >> number & 1 == 1;
            set ^= u8::from(holds != held) << number;
            stage.hear(Happening::modifier(
                number,
                &self.firings[number].label,
                (when, thrown),
                (held, holds),
            ));
        }
        let memory = stage.memory();
        memory.modifiers = set;
        memory.changed_counters = 0;
        set.into()
    }
}
