//! A condition as a clause: "you have the launcher, and either it is after day 3 or you are in cover".

use super::{English, Meaning, unbracketed};
use crate::band::Band;
use crate::calendar;
use crate::expr::Phrase;
use crate::expr::node::Op;
use crate::expr::phrase::{Number, chosen};
use crate::expr::syntax::{Form, Function, Syntax};
use crate::words::listed_with;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Statement {
    Test(Test),
    /// By `and` if `all`, or else by `or`. With no parts, that is always or never.
    Joined {
        all: bool,
        parts: Vec<Self>,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Test {
    words: String,
    /// The name of the yes or no that it asks about, and the answer that it needs.
    pub(crate) truth: Option<(String, bool)>,
    /// The same in fewer words, if it asks about the time: "after day 3".
    pub(crate) time: Option<String>,
}

impl Statement {
    pub(super) fn single(words: impl Into<String>) -> Self {
        Self::Test(Test {
            words: words.into(),
            ..Test::default()
        })
    }

    fn settled(holds: bool) -> Self {
        Self::joined(holds, [])
    }

    pub(crate) fn joined(all: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Self::Joined { all: joint, parts } if joint == all => kept.extend(parts),
                Self::Joined { ref parts, .. } if parts.is_empty() => return part,
                _ => kept.push(part),
            }
        }
        if kept.len() == 1 {
            return kept.remove(0);
        }
        Self::Joined { all, parts: kept }
    }

    pub(crate) fn is_always(&self) -> bool {
        *self == Self::settled(true)
    }

    /// All that must hold.
    pub(crate) fn into_parts(self) -> Vec<Self> {
        match self {
            Self::Joined { all: true, parts } => parts,
            other => vec![other],
        }
    }

    fn is_joined(&self) -> bool {
        matches!(self, Self::Joined { .. })
    }

    fn is_nested(&self) -> bool {
        matches!(self, Self::Joined { parts, .. } if parts.iter().any(Self::is_joined))
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (all, parts) = match self {
            Self::Test(test) => return f.write_str(&test.words),
            Self::Joined { all, parts } => (*all, parts),
        };
        if parts.is_empty() {
            return f.write_str(if all { "always" } else { "never" });
        }
        let said = parts.iter().map(|part| match part {
            _ if part.is_nested() => format!("({part})"),
            Self::Joined { .. } if all => format!("either {part}"),
            _ => part.to_string(),
        });
        let said: Vec<_> = said.collect();
        let joint = if all { "and" } else { "or" };
        if self.is_nested() {
            // The comma marks the looser joint.
            f.write_str(&said.join(&format!(", {joint} ")))
        } else {
            f.write_str(&listed_with(&said, joint))
        }
    }
}

impl English<'_> {
    /// That `syntax` `holds`, or that it does not.
    pub(super) fn statement(&self, syntax: &Syntax, holds: bool) -> Statement {
        match &syntax.form {
            Form::Bracketed(inner) => self.statement(inner, holds),
            Form::Not(inner) => self.statement(inner, !holds),
            Form::Binary(op @ (Op::And | Op::Or), sides) => Statement::joined(
                (*op == Op::And) == holds,
                sides.iter().map(|side| self.statement(side, holds)),
            ),
            Form::Binary(op, sides) if op.compares() => {
                let op = if holds { Some(*op) } else { op.opposite() };
                self.comparison(sides, op.expect("every comparison has an opposite"))
            }
            Form::Call(Function::If, parts) => {
                let branch = |nth: usize, guard| {
                    let guard = self.statement(&parts[0], guard);
                    Statement::joined(true, [guard, self.statement(&parts[nth], holds)])
                };
                Statement::joined(false, [branch(1, true), branch(2, false)])
            }
            _ => match self.standing_of(syntax, holds) {
                Some((subject, standing)) => {
                    Statement::single(format!("{} is {standing}", self.subject(subject)))
                }
                None => self.truth(syntax, holds),
            },
        }
    }

    fn truth(&self, syntax: &Syntax, holds: bool) -> Statement {
        let typed = syntax.typed(self.text).to_lowercase();
        match (self.meaning_of(syntax), &*typed) {
            (Some(Meaning::Fact(name, Phrase::Truth { yes, no })), _) => Statement::Test(Test {
                words: if holds { yes } else { no },
                truth: Some((name, holds)),
                time: None,
            }),
            (Some(Meaning::Fact(_, Phrase::Certain)), _) | (None, "always" | "true" | "yes") => {
                Statement::settled(holds)
            }
            (None, "never" | "false" | "no") => Statement::settled(!holds),
            (None, _) if matches!(syntax.form, Form::Name) => {
                let not = if holds { "" } else { "not " };
                Statement::single(format!("{not}{}", typed.replace('_', " ")))
            }
            _ => {
                let not = if holds { "not " } else { "" };
                Statement::single(format!("{} is {not}0", self.subject(syntax)))
            }
        }
    }

    /// Whether it is a yes or no, and not a number.
    pub(super) fn is_a_test(&self, syntax: &Syntax) -> bool {
        match &syntax.form {
            Form::Bracketed(inner) => self.is_a_test(inner),
            Form::Binary(op, _) => op.is_test(),
            Form::Not(_) | Form::InRun { .. } | Form::Needs { .. } => true,
            _ => matches!(
                self.phrase_of(syntax),
                Some(Phrase::Truth { .. } | Phrase::Certain)
            ),
        }
    }

    fn comparison(&self, [left, right]: &[Syntax; 2], op: Op) -> Statement {
        let is_fixed = |side| !self.hangs_on_play(side);
        let (subject, op, mark) = if is_fixed(left) && !is_fixed(right) {
            (right, op.mirrored(), left)
        } else {
            (left, op, right)
        };
        let said = match self.phrase_of(unbracketed(subject)) {
            Some(Phrase::Time { unit, .. }) if self.is_one_value(mark) => {
                return self.time(op, &format!("{unit}{}", self.quantity(mark).words));
            }
            Some(Phrase::Number(number)) => self.counted(&number, op, mark),
            _ => None,
        };
        let compared = || format!("{} is {}", self.subject(subject), self.standing(op, mark));
        Statement::single(said.unwrap_or_else(compared))
    }

    fn time(&self, op: Op, mark: &str) -> Statement {
        let lead = match op {
            Op::Less => Some("before"),
            Op::AtMost => Some("up to and including"),
            Op::More => Some("after"),
            Op::AtLeast => Some("from"),
            _ => None,
        };
        Statement::Test(Test {
            words: format!("it is {}", standing_in_time(op, mark)),
            truth: None,
            time: lead.map(|lead| format!("{lead} {mark}")),
        })
    }

    /// "you have at least 2 rations".
    fn counted(&self, number: &Number, op: Op, mark: &Syntax) -> Option<String> {
        let clause = number.counted.as_ref()?;
        let constant = self.constant(mark)?;
        let shown = constant.cell.show();
        let (how_many, is_one) = match (op, constant.number) {
            (Op::Equal | Op::AtMost, 0.0) | (Op::Less, 1.0) => {
                let none = || chosen(clause, false).replacen('#', "no", 1);
                return Some(number.none.clone().unwrap_or_else(none));
            }
            (Op::More | Op::Unequal, 0.0) => ("at least 1".to_owned(), true),
            (Op::Unequal, _) => return None,
            (Op::Less, _) => (format!("fewer than {shown}"), false),
            (Op::More, count) => (format!("more than {shown}"), count == 1.0),
            (_, count) => (self.standing(op, mark), count == 1.0),
        };
        Some(chosen(clause, is_one).replacen('#', &how_many, 1))
    }

    /// What a single test asks about, and what it asks of that: "at least 5".
    pub(super) fn standing_of<'s>(
        &self,
        test: &'s Syntax,
        holds: bool,
    ) -> Option<(&'s Syntax, String)> {
        let not = |holds: bool| if holds { "" } else { "not " };
        match &test.form {
            Form::Binary(op, sides) if op.compares() && holds => {
                let [left, right] = &**sides;
                Some(if self.hangs_on_play(left) {
                    (left, self.standing(*op, right))
                } else {
                    (right, self.standing(op.mirrored(), left))
                })
            }
            Form::InRun { subject, op, run } => {
                let low = &self.text[run.low.span.clone()];
                let high = &self.text[run.high.span.clone()];
                let not = not((*op == Op::Equal) == holds);
                Some((subject, format!("{not}from {low} to {high}")))
            }
            Form::Needs { band, roll, .. } => {
                Some((roll, format!("{}{}", not(holds), Band::in_words(*band))))
            }
            _ => None,
        }
    }

    /// "at most 12", or "21 July or earlier".
    fn standing(&self, op: Op, mark: &Syntax) -> String {
        let mark = self.quantity(mark).words;
        if calendar::parse(mark.trim_end_matches('†')).is_some() {
            return standing_in_time(op, &mark);
        }
        let how = match op {
            Op::Less => "under",
            Op::AtMost => "at most",
            Op::More => "over",
            Op::AtLeast => "at least",
            Op::Equal if mark == "0" => return mark,
            Op::Equal => "exactly",
            _ => "not",
        };
        format!("{how} {mark}")
    }

    fn subject(&self, syntax: &Syntax) -> String {
        let quantity = self.quantity(unbracketed(syntax));
        if quantity.is_brief && self.hangs_on_play(syntax) {
            format!("a roll of {}", quantity.words)
        } else {
            quantity.words
        }
    }
}

fn standing_in_time(op: Op, mark: &str) -> String {
    match op {
        Op::Less => format!("before {mark}"),
        Op::AtMost => format!("{mark} or earlier"),
        Op::More => format!("after {mark}"),
        Op::AtLeast => format!("{mark} or later"),
        Op::Equal => mark.to_owned(),
        _ => format!("not {mark}"),
    }
}
