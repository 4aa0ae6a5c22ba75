//! The changes that a search can make to a policy.

use super::conditions::{nearby_numbers, renumbered, shortened, with_test};
use super::definition::Search;
use super::difference::{is_knob, topic};
use crate::findings::Setting;
use crate::input::vary::Vary;
use engine::expr::Clause;
use engine::moves::{Decision, Move};
use engine::params::{Kind, Param, Value, is_within};
use engine::scenario::Built;
use indexmap::{IndexMap, IndexSet};

/// Of a long list of named values, about so many are tried across its whole range.
const ACROSS_A_RANGE: usize = 12;

impl Search {
    /// Each thing that the `sources` do, in a form that can stand in any policy.
    pub(super) fn borrowed_moves(&self, sources: &[&Built]) -> Vec<Move> {
        let mut borrowed = IndexSet::new();
        for source in sources {
            let mut by_topic: IndexMap<String, Move> = IndexMap::new();
            for param in self.choices(&source.params) {
                let change = by_topic.entry(topic(source, &param.key)).or_default();
                change
                    .set
                    .push((param.key.clone(), without_knobs(source, param)));
            }
            borrowed.extend(by_topic.into_values().filter(|change| self.allows(change)));
        }
        borrowed.into_iter().collect()
    }

    /// The `borrowed` moves, each choice made another way, and the game's own moves.
    pub(super) fn plain_moves(&self, here: &Built, borrowed: &[Move]) -> Vec<Move> {
        let is_unused_knob =
            |(key, _): &Setting| is_knob(key) && here.params.get(key).is_none_or(|knob| knob.idle);
        let mut moves = borrowed.to_vec();
        moves.retain(|change| !change.set.iter().all(is_unused_knob));

        for param in self.choices(&here.params) {
            let values = self.other_values(param);
            moves.extend(values.into_iter().map(|value| Move::set(&param.key, value)));
        }
        moves.extend(here.game.moves(self.side, &here.params));
        moves.retain(|change| self.allows(change) && changes_something(here, change));
        moves
    }

    /// Each decision's condition with one more test, or with that test's opposite. After the first
    /// `pass`, each test has its number moved, by another amount in each pass.
    pub(super) fn invented_moves(&self, here: &Built, pass: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        for decision in here.game.decisions(self.side, &here.params) {
            let now = Clause::parse(&decision.now);
            for test in tests_in_pass(&decision, pass) {
                // The count so far serves to pick a different part of the condition each time.
                let turn = moves.len();
                for condition in with_test(&now, &test, turn) {
                    let mut change = Move::set(&decision.key, condition.to_string());
                    change.set.extend(decision.with.iter().cloned());
                    moves.push(change);
                }
            }
        }
        moves.retain(|change| self.allows(change));
        moves
    }

    fn other_values(&self, param: &Param) -> Vec<Value> {
        if let Some(named) = self.named_values(&param.key) {
            return sample(&named.values, &param.value);
        }
        match (&param.kind, param.number()) {
            (
                &Kind::Number {
                    least, most, step, ..
                },
                Some(now),
            ) => nearby_numbers(now, step)
                .map(|number| param.value_at(number.clamp(least, most)))
                .collect(),
            (Kind::Condition, _) => {
                let condition = param.value.to_string();
                let others = [shortened(&condition), renumbered(&condition)];
                others.into_iter().flatten().map(Value::Text).collect()
            }
            _ => Vary::bare(param)
                .map(|vary| vary.values)
                .unwrap_or_default(),
        }
    }
}

/// The value of `param`, with each knob that it names replaced by that knob's number.
fn without_knobs(built: &Built, param: &Param) -> Value {
    match built.params.spelt_out(&param.key) {
        Some(text) if text != param.value.to_string() => Value::Text(text),
        _ => param.value.clone(),
    }
}

fn changes_something(here: &Built, change: &Move) -> bool {
    let is_new =
        |(key, value): &Setting| here.params.get(key).is_none_or(|now| now.value != *value);
    let is_there = |dropped: &String| {
        here.params
            .iter()
            .any(|param| is_within(&param.key, dropped))
    };
    change.set.iter().any(is_new) || change.drop.iter().any(is_there)
}

fn tests_in_pass(decision: &Decision, pass: usize) -> Vec<Clause> {
    let mut tests = Vec::new();
    for test in &decision.tests {
        let text = match pass {
            0 => Some(test.clone()),
            _ => renumbered(test).into_iter().nth(pass - 1),
        };
        let Some(text) = text else { continue };
        let test = Clause::parse(&text);
        let opposite = test.opposite();
        tests.extend([test, opposite]);
    }
    tests
}

/// Some of the `values` from end to end, and those that lie 1, 2, 4 ... places from the present one.
fn sample(values: &[Value], present: &Value) -> Vec<Value> {
    let stride = values.len().div_ceil(ACROSS_A_RANGE);
    let present_place = values.iter().position(|value| value == present);
    let is_near =
        |place: usize| present_place.is_some_and(|it| it.abs_diff(place).is_power_of_two());
    let places = (0..values.len()).filter(|&place| place.is_multiple_of(stride) || is_near(place));
    places.map(|place| values[place].clone()).collect()
}
