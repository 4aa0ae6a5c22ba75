//! Modifiers: while a condition holds, some of the other rules have other numbers.

use super::happening::{Happening, Judgement, What};
use super::memory::counter_bit;
use super::modifier_line::{Line, Operation, offer_targets};
use super::{GameInPlay, RuleReader, names, purpose};
use crate::expr::{Condition, Expected, Fact, Premise, Rolled, Scope, Writer, possible_sets};
use crate::game::Firing;
use crate::params::{Changes, Reader, is_within};
use crate::words::listed;
use crate::{Problem, Result};
use wildmatch::WildMatch;

/// A set of modifiers is the bits of one byte.
const MOST_MODIFIERS: usize = 8;

pub(super) struct Modifier {
    pub(super) name: String,
    /// What it sets, and then what it adds.
    pub(super) lines: Vec<Line>,
    purpose: u32,
    when: Rolled<Condition>,
    /// A bit for each counter that its condition names.
    counters: u64,
}

#[derive(Default)]
pub struct Modifiers {
    pub(super) all: Vec<Modifier>,
    /// One for each modifier, with its `times` still 0.
    pub firings: Vec<Firing>,
    /// The sets of them that can hold at once, as a bit for each.
    pub(super) possible_sets: Vec<u8>,
    /// A bit for each counter that any of them names.
    counters: u64,
}

/// Whether the modifier with this `number` is one of the `set`.
#[inline(always)]
fn is_in(set: u8, number: usize) -> bool {
    (set >> number) & 1 == 1
}

impl Modifier {
    /// Also gives what is sure to be true of the facts while it is in force, if anything is.
    fn read(
        rule: &RuleReader,
        name: String,
        facts: &[Fact],
        moment: u32,
        fixed: &[WildMatch],
    ) -> Result<(Self, Option<Premise>)> {
        let scope = Scope {
            facts,
            knobs: &rule.knobs()?,
            moment,
        };
        let field = rule.at("when", "condition").or("always");
        let parsed = field.expression(&scope, Expected::YesOrNo, Writer::Rule)?;
        let premise = Premise::of(&parsed);
        let when = field.compiled_condition(parsed)?;

        let mut counters = 0;
        for (number, fact) in scope.counters().enumerate() {
            if when.uses(fact) {
                counters |= counter_bit(number);
            }
        }
        // One that names a counter is judged again when that changes. It then sees the game's facts
        // later than the other modifiers did, so its premise cannot be set against theirs.
        let first_counter = scope.counters().next().unwrap_or(facts.len());
        let names_a_fact_of_the_game = (0..first_counter).any(|fact| when.uses(fact));
        let is_judged_apart = counters != 0 && names_a_fact_of_the_game;

        let mut lines = Vec::new();
        for operation in [Operation::Set, Operation::Add] {
            for pattern in rule.under(operation.key()) {
                lines.push(Line::read(rule, operation, pattern, fixed)?);
            }
        }
        if lines.is_empty() {
            let cause = format!("the modifier `{name}` changes nothing");
            let help = "give it `add = { \"KEY\" = -20 }` or `set = { \"KEY\" = 5 }`; `playtest params` lists the keys";
            return Err(rule.whole().problem(cause).help(help));
        }
        let modifier = Self {
            name,
            lines,
            purpose: purpose(&rule.key),
            when,
            counters,
        };
        Ok((modifier, premise.filter(|_| !is_judged_apart)))
    }
}

impl Modifiers {
    /// Reads them once all that they might change has been read. No key that matches one of `fixed` can change.
    pub fn read(reader: &Reader, facts: &[Fact], moment: u32, fixed: &[&str]) -> Result<Self> {
        let mut modifiers = Self::default();
        offer_targets(reader, fixed);
        let names = names(reader, "modifiers", MOST_MODIFIERS)?;
        if names.is_empty() {
            return Ok(modifiers);
        }
        let fixed: Vec<_> = fixed.iter().map(|it| WildMatch::new(it)).collect();
        let mut premises = Vec::new();
        for name in names {
            let known = ["when", "knobs", "add", "set", "rule"];
            let rule = RuleReader::read(reader, format!("modifiers.{name}"), "a modifier", &known)?;
            let (modifier, premise) = Modifier::read(&rule, name, facts, moment, &fixed)?;
            premises.push(premise);
            modifiers.firings.push(rule.firing(rule.title.clone()));
            modifiers.counters |= modifier.counters;
            modifiers.all.push(modifier);
        }
        modifiers.possible_sets = possible_sets(&premises, facts);
        Ok(modifiers)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    fn in_set(&self, set: u8) -> impl Iterator<Item = &Modifier> {
        let numbered = self.all.iter().enumerate();
        numbered.filter_map(move |(number, it)| is_in(set, number).then_some(it))
    }

    /// Whether any of them changes `key`.
    pub fn change(&self, key: &str) -> bool {
        self.changing(&[key]) != 0
    }

    /// The set of those that change any of these keys, or anything under them.
    pub(super) fn changing(&self, tables: &[&str]) -> u8 {
        let is_meant = |key: &String| tables.iter().any(|table| is_within(key, table));
        let mut set = 0;
        for (number, modifier) in self.all.iter().enumerate() {
            let mut keys = modifier.lines.iter().flat_map(|line| &line.keys);
            set |= u8::from(keys.any(is_meant)) << number;
        }
        set
    }

    /// What the modifiers of that `set` do, in the order written.
    pub(super) fn changes(&self, set: u8) -> Changes {
        let mut changes = Changes::new();
        for line in self.in_set(set).flat_map(|modifier| &modifier.lines) {
            line.apply_to(&mut changes);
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

    /// Notes in the `game`'s memory which of them hold now, and gives that set.
    #[inline(always)]
    pub fn judge<S: GameInPlay>(&self, game: &mut S) -> usize {
        self.judge_those(game, |_| true)
    }

    /// Counts the rolls that their conditions take in a day or a turn, however often they are judged in it.
    #[inline(always)]
    pub fn count_rolls<S: GameInPlay>(&self, game: &mut S) {
        for modifier in self.all.iter().filter(|it| it.when.has_dice()) {
            let mut dice = game.daily_dice(modifier.purpose);
            let thrown = modifier.when.throw(&mut dice, |fact| game.fact(fact));
            let rolls = modifier.when.rolls(&thrown, |fact| game.fact(fact));
            game.memory().rolls.add(rolls);
        }
    }

    /// Whether a counter that one of them names has changed since they were last judged.
    #[inline(always)]
    pub fn are_stale<S: GameInPlay>(&self, game: &mut S) -> bool {
        game.memory().changed_counters & self.counters != 0
    }

    /// As [`Self::judge`], for those alone that name such a counter.
    #[inline(always)]
    pub fn judge_stale<S: GameInPlay>(&self, game: &mut S) -> usize {
        let changed = game.memory().changed_counters;
        self.judge_those(game, |modifier| modifier.counters & changed != 0)
    }

    #[inline(always)]
    fn judge_those<S: GameInPlay>(
        &self,
        game: &mut S,
        is_due: impl Fn(&Modifier) -> bool,
    ) -> usize {
        let mut set = game.memory().modifiers;
        for (number, modifier) in self.all.iter().enumerate() {
            if !is_due(modifier) {
                continue;
            }
            let when = &modifier.when;
            let mut dice = game.daily_dice(modifier.purpose);
            let thrown = when.throw(&mut dice, |fact| game.fact(fact));
            let holds = when.holds(&thrown, |fact| game.fact(fact));
            let was_in_force = is_in(set, number);
            set ^= u8::from(holds != was_in_force) << number;
            let title = &self.firings[number].label;
            game.hear(Happening(What::Modifier(Judgement {
                number,
                title,
                when,
                thrown,
                was_in_force,
                holds,
            })));
        }
        let memory = game.memory();
        memory.modifiers = set;
        memory.changed_counters = 0;
        set.into()
    }
}
