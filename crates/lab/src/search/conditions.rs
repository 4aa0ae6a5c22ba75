//! Conditions that are one edit away from a given one.

use engine::calendar;
use engine::expr::Clause;
use engine::params::Value;
use indexmap::IndexSet;

/// A number is tried this many steps either way: near, to finish, and far, to cross level ground.
const STRIDES: [f64; 8] = [1.0, -1.0, 2.0, -2.0, 4.0, -4.0, 8.0, -8.0];

/// Numbers on both sides of `now`, which do not turn negative unless it is.
pub(super) fn nearby_numbers(now: f64, step: f64) -> impl Iterator<Item = f64> {
    let floor = if now < 0.0 { f64::MIN } else { 0.0 };
    STRIDES
        .into_iter()
        .map(move |stride| (now + stride * step).max(floor))
}

/// The `test` joined to the condition by `and` and by `or`, and in its place. It is also joined to
/// a part of the condition, but that is seldom better, so to only one: `turn` picks which.
pub(super) fn with_test(condition: &Clause, test: &Clause, turn: usize) -> Vec<Clause> {
    let joined = |by_and, clause: &Clause| Clause::joined(by_and, [clause.clone(), test.clone()]);
    let and = |clause| joined(true, clause);
    let or = |clause| joined(false, clause);
    let mut edited = vec![and(condition), or(condition), test.clone()];
    let parts = condition.tests();
    if parts.len() > 1 {
        let part = parts[turn % parts.len()];
        edited.push(condition.replaced(part, &and(part)));
        edited.push(condition.replaced(part, &or(part)));
    }
    let mut distinct = Vec::new();
    for clause in edited {
        if clause != *condition && !distinct.contains(&clause) {
            distinct.push(clause);
        }
    }
    distinct
}

/// Never, always, and the condition with each of its tests taken as failed and as passed.
pub(super) fn shortened(condition: &str) -> Vec<String> {
    let condition = Clause::parse(condition);
    let answers = [Clause::fixed(false), Clause::fixed(true)];
    let mut shorter: IndexSet<String> = answers.iter().map(Clause::to_string).collect();
    for test in condition.tests() {
        for answer in &answers {
            shorter.insert(condition.replaced(test, answer).to_string());
        }
    }
    shorter.into_iter().collect()
}

/// The condition with each of its own numbers and dates moved in turn, as if they were knobs.
pub(super) fn renumbered(condition: &str) -> Vec<String> {
    let is_gap = |letter: char| !(letter.is_alphanumeric() || "_.".contains(letter));
    let mut edited = Vec::new();
    let mut start = 0;
    for word_and_gap in condition.split_inclusive(is_gap) {
        let (before, rest) = condition.split_at(start);
        start += word_and_gap.len();
        let word = word_and_gap.trim_end_matches(is_gap);
        let after_word = &rest[word.len()..];
        let Some(number) = Value::from(word).number() else {
            continue;
        };

        let after_month = after_word
            .trim_start()
            .trim_start_matches(char::is_alphabetic);
        let day_and_month = &rest[..rest.len() - after_month.len()];
        if let Some(date) = calendar::parse(day_and_month) {
            let dates = STRIDES.map(|days| calendar::long(date + days as i64));
            edited.extend(dates.map(|date| format!("{before}{date}{after_month}")));
            continue;
        }
        let step = if number.fract() == 0.0 { 1.0 } else { 0.5 };
        for number in nearby_numbers(number, step) {
            // Rounding keeps a tail such as 0.30000000000000004 out of the text.
            let rounded = (number * 1e6).round() / 1e6;
            edited.push(format!("{before}{rounded}{after_word}"));
        }
    }
    edited
}

#[test]
fn a_date_moves_across_the_end_of_its_month() {
    let texts = renumbered("date <= 31 July and men > 2 or wet");
    assert_eq!(texts[0], "date <= 1 August and men > 2 or wet");
    assert_eq!(texts[9], "date <= 31 July and men > 1 or wet");
}
