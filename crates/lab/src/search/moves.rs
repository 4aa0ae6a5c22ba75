//! The changes that can be made to a policy: plain ones to what it says, and conditions that it never had.

use super::{Search, changed, parts};
use crate::input::vary::{Given, Vary};
use engine::calendar;
use engine::expr::Clause;
use engine::moves::{Decision, Move};
use engine::params::{Kind, Param, Value, is_within};
use engine::scenario::Built;

/// A number is tried this many steps either way: far, to cross level ground, and near, to finish.
const STRIDES: [f64; 8] = [1.0, -1.0, 2.0, -2.0, 4.0, -4.0, 8.0, -8.0];

impl Search {
    /// What the side's policy says, less its idle knobs.
    pub(super) fn choices<'b>(
        &self,
        built: &'b Built,
    ) -> impl Iterator<Item = &'b Param> + use<'b> {
        let side = Some(self.side);
        built
            .params
            .iter()
            .filter(move |param| !param.idle && built.scenario.side_of(&param.key) == side)
    }

    /// Whether any of the policy's keys may move.
    pub(crate) fn has_room(&self) -> bool {
        self.choices(&self.ready[0])
            .any(|param| self.is_free(&param.key))
    }

    fn is_free(&self, key: &str) -> bool {
        let named = self.varied.is_empty() || self.varied.iter().any(|vary| vary.param.key == key);
        named && self.scenario.side_of(key) == Some(self.side) && !self.scenario.is_set(key)
    }

    /// Whether all that it touches is free, and stays among any values that were named.
    pub(super) fn allows(&self, change: &Move) -> bool {
        let is_listed = |(key, value): &(String, Value)| {
            let is_open =
                |vary: &Vary| vary.given == Given::Nothing && vary.param.number().is_none();
            self.varied
                .iter()
                .all(|it| it.param.key != *key || is_open(it) || it.values.contains(value))
        };
        change.keys().all(|key| self.is_free(key)) && change.set.iter().all(is_listed)
    }

    /// The ready-made policies; or, if keys were named, the first with each one's values for those.
    pub(super) fn starts(&self) -> Vec<Built> {
        let copy = |lender: &Built| {
            let set = self
                .loans(&[lender])
                .into_iter()
                .flat_map(|loan| loan.set)
                .collect();
            changed(
                &self.ready[0],
                self.side,
                &Move {
                    set,
                    drop: Vec::new(),
                },
            )
        };
        match self.varied[..] {
            [] => self.ready.clone(),
            _ => self.ready[..1]
                .iter()
                .cloned()
                .chain(self.ready[1..].iter().filter_map(copy))
                .collect(),
        }
    }

    /// Each thing that the `lenders` do, in a form that can stand in any policy.
    pub(super) fn loans(&self, lenders: &[&Built]) -> Vec<Move> {
        let mut loans: Vec<Move> = Vec::new();
        for lender in lenders {
            let mut own: Vec<(String, Move)> = Vec::new();
            for param in self.choices(lender) {
                let text = lender
                    .params
                    .spelt_out(&param.key)
                    .filter(|text| *text != param.value.to_string());
                let value = text.map_or(param.value.clone(), Value::Text);
                let topic = parts::topic(lender, &param.key);
                match own.iter_mut().find(|(known, _)| *known == topic) {
                    Some((_, loan)) => loan.set.push((param.key.clone(), value)),
                    None => own.push((topic, Move::set(&param.key, value))),
                }
            }
            for (_, loan) in own {
                if self.allows(&loan) && !loans.contains(&loan) {
                    loans.push(loan);
                }
            }
        }
        loans
    }

    /// The game's own moves, the `loans`, and each choice made another way.
    pub(super) fn plain(&self, here: &Built, loans: &[Move]) -> Vec<Move> {
        let own = self
            .choices(here)
            .flat_map(|it| self.values(it).into_iter().map(|to| Move::set(&it.key, to)));
        let says = |(key, value): &(String, Value)| {
            here.params.get(key).is_some_and(|now| now.value == *value)
        };
        let has = |gone: &String| here.params.iter().any(|param| is_within(&param.key, gone));
        let is_idle = |(key, _): &(String, Value)| {
            key.contains(".knobs.") && here.params.get(key).is_none_or(|knob| knob.idle)
        };
        let loans = loans
            .iter()
            .filter(|loan| !loan.set.iter().all(is_idle))
            .cloned();
        let mut all: Vec<_> = loans
            .chain(own)
            .chain(here.game.moves(self.side, &here.params))
            .collect();
        all.retain(|it| self.allows(it) && (!it.set.iter().all(says) || it.drop.iter().any(has)));
        all
    }

    /// Each decision with one more test: in place of its condition, or joined to the whole or a part of it.
    /// After the first `pass`, each test has its number moved by one of the strides.
    pub(super) fn invented(&self, here: &Built, pass: usize) -> Vec<Move> {
        let mut all = Vec::new();
        for Decision {
            key,
            now,
            tests,
            with,
        } in here.game.decisions(self.side, &here.params)
        {
            let now = Clause::parse(&now);
            let parts = if now.tests().len() > 1 {
                now.tests()
            } else {
                Vec::new()
            };
            let moved = |test: String| {
                if pass == 0 {
                    Some(test)
                } else {
                    renumbered(&test).into_iter().nth(pass - 1)
                }
            };
            for test in tests
                .into_iter()
                .filter_map(moved)
                .map(|test| Clause::parse(&test))
                .flat_map(|it| [it.clone(), it.opposite()])
            {
                let join = |all, to: &Clause| Clause::joined(all, [to.clone(), test.clone()]);
                let mut written = vec![join(true, &now), join(false, &now), test.clone()];
                // A test joined to a part is seldom better than one joined to the whole, so each tries one part.
                if let Some(part) = parts.get(all.len() % parts.len().max(1)) {
                    written.extend([true, false].map(|all| now.replaced(part, &join(all, part))));
                }
                for (at, clause) in written.iter().enumerate() {
                    if *clause != now && !written[..at].contains(clause) {
                        let mut change = Move::set(&key, clause.to_string());
                        change.set.extend(with.iter().cloned());
                        all.push(change);
                    }
                }
            }
        }
        all.retain(|change| self.allows(change));
        all
    }

    fn values(&self, param: &Param) -> Vec<Value> {
        let named = self.varied.iter().find(|vary| vary.param.key == param.key);
        if let Some(vary) =
            named.filter(|vary| vary.given != Given::Nothing || param.number().is_some())
        {
            let now = vary.values.iter().position(|value| *value == param.value);
            let coarse = vary.values.len().div_ceil(12);
            let is_tried = |at: &usize| {
                at.is_multiple_of(coarse)
                    || now.is_some_and(|now| now.abs_diff(*at).is_power_of_two())
            };
            return (0..vary.values.len())
                .filter(is_tried)
                .map(|at| vary.values[at].clone())
                .collect();
        }
        let text = param.value.to_string();
        match (&param.kind, param.number()) {
            (
                &Kind::Number {
                    least, most, step, ..
                },
                Some(now),
            ) => nearby(now, step)
                .map(|at| param.value_at(at.clamp(least, most)))
                .collect(),
            (Kind::Condition, _) => shortened(&text)
                .into_iter()
                .chain(renumbered(&text))
                .map(Value::Text)
                .collect(),
            _ => Vary::bare(param)
                .map(|vary| vary.values)
                .unwrap_or_default(),
        }
    }
}

/// Numbers on both sides of `now`, which do not turn negative unless it is.
fn nearby(now: f64, step: f64) -> impl Iterator<Item = f64> {
    let floor = if now < 0.0 { f64::MIN } else { 0.0 };
    STRIDES
        .into_iter()
        .map(move |stride| (now + stride * step).max(floor))
}

/// Always, never, and the condition with each of its tests taken as read, either way.
pub(super) fn shortened(condition: &str) -> Vec<String> {
    let (clause, ends) = (Clause::parse(condition), [false, true].map(Clause::fixed));
    let without = clause
        .tests()
        .into_iter()
        .flat_map(|test| ends.iter().map(|end| clause.replaced(test, end)));
    let all = ends.iter().cloned().chain(without).map(|it| it.to_string());
    all.collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

/// A condition with each of its own numbers and dates moved in turn, as if they were knobs.
fn renumbered(condition: &str) -> Vec<String> {
    let in_word = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
    let (mut texts, mut start) = (Vec::new(), 0);
    for piece in condition.split_inclusive(|letter| !in_word(letter)) {
        let (before, rest) = condition.split_at(start);
        let (word, after) = rest.split_at(piece.trim_end_matches(|letter| !in_word(letter)).len());
        let beyond = after.trim_start().trim_start_matches(char::is_alphabetic);
        let date = calendar::parse(&rest[..rest.len() - beyond.len()]);
        match (Value::from(word).number(), date) {
            (Some(_), Some(day)) => {
                texts.extend(
                    STRIDES
                        .map(|by| format!("{before}{}{beyond}", calendar::long(day + by as i64))),
                );
            }
            (Some(now), None) => {
                let numbers = nearby(now, if now.fract() == 0.0 { 1.0 } else { 0.5 });
                texts.extend(
                    numbers
                        .map(|number| format!("{before}{}{after}", (number * 1e6).round() / 1e6)),
                );
            }
            _ => {}
        }
        start += piece.len();
    }
    texts
}

#[test]
fn a_date_moves_across_the_end_of_its_month() {
    let texts = renumbered("date <= 31 July and men > 2 or wet");
    assert_eq!(texts[0], "date <= 1 August and men > 2 or wet");
    assert_eq!(texts[9], "date <= 31 July and men > 1 or wet");
}
