//! A condition as a piece of advice would put it.

use super::{Clause, Shape};
use crate::calendar;
use crate::expr::node::Op;
use crate::expr::syntax::{Form, Function, Syntax};

/// Gives a fact that is a number as a noun, and a yes or no as a statement that it holds (`true`) or does not.
type Phrase<'p> = &'p dyn Fn(&str, bool) -> Option<String>;

impl Clause {
    /// What follows "when" in a sentence.
    pub fn words(&self, phrase: Phrase) -> String {
        match &self.0 {
            Shape::Truth { text, holds } => {
                phrase(&text.to_lowercase(), *holds).unwrap_or_else(|| {
                    let not = if *holds { "" } else { "not " };
                    format!("{not}{}", sum(text, phrase))
                })
            }
            Shape::Comparison { left, op, right } => {
                let standing = self.run().unwrap_or_else(|| standing(*op, right, phrase));
                format!("{} is {standing}", sum(left, phrase))
            }
            Shape::Joined { parts, .. } if parts.is_empty() => self.to_string(),
            Shape::Joined { all, parts } => joined(*all, parts, phrase),
        }
    }

    /// "from 1 to 3", if this tests a run of numbers.
    fn run(&self) -> Option<String> {
        let text = self.to_string();
        let Form::InRun { op, run, .. } = Syntax::parse(&text).ok()?.form else {
            return None;
        };
        let not = if op == Op::Unequal { "not " } else { "" };
        let low = &text[run.low.span];
        let high = &text[run.high.span];
        Some(format!("{not}from {low} to {high}"))
    }
}

fn joined(all: bool, parts: &[Clause], phrase: Phrase) -> String {
    let said = parts.iter().map(|part| {
        if all && part.has_several_tests() {
            format!("either {}", part.words(phrase))
        } else {
            part.words(phrase)
        }
    });
    // The comma marks the looser joint.
    let is_nested = parts.iter().any(Clause::has_several_tests);
    let comma = if is_nested { "," } else { "" };
    let joint = if all { "and" } else { "or" };
    said.collect::<Vec<_>>().join(&format!("{comma} {joint} "))
}

/// "at most 12", or "21 July or earlier".
fn standing(op: Op, mark: &str, phrase: Phrase) -> String {
    if calendar::parse(mark).is_some() {
        return match op {
            Op::Less => format!("before {mark}"),
            Op::AtMost => format!("{mark} or earlier"),
            Op::More => format!("after {mark}"),
            Op::AtLeast => format!("{mark} or later"),
            Op::Equal => mark.to_owned(),
            _ => format!("not {mark}"),
        };
    }
    let how = match op {
        Op::Less => "under",
        Op::AtMost => "at most",
        Op::More => "over",
        Op::AtLeast => "at least",
        Op::Equal => "exactly",
        _ => "not",
    };
    format!("{how} {}", sum(mark, phrase))
}

fn sum(text: &str, phrase: Phrase) -> String {
    match Syntax::parse(text) {
        Ok(syntax) => part_of_sum(text, &syntax, phrase),
        Err(_) => text.trim().to_owned(),
    }
}

fn part_of_sum(text: &str, syntax: &Syntax, phrase: Phrase) -> String {
    let said = |part: &Syntax| part_of_sum(text, part, phrase);
    let typed = syntax.typed(text);
    match &syntax.form {
        Form::Name => {
            let name = typed.to_lowercase();
            phrase(&name, true).unwrap_or_else(|| name.replace('_', " "))
        }
        Form::Bracketed(inner) => format!("({})", said(inner)),
        Form::Not(inner) => format!("not {}", said(inner)),
        Form::Signed(Op::Subtract, inner) => format!("-{}", said(inner)),
        Form::Binary(op, sides) => {
            let [left, right] = &**sides;
            let sign = match op {
                Op::Add => "plus",
                Op::Subtract => "less",
                Op::Multiply => "times",
                _ => text[left.span.end..right.span.start].trim(),
            };
            format!("{} {sign} {}", said(left), said(right))
        }
        Form::Call(function, arguments) => {
            let all: Vec<_> = arguments.iter().map(said).collect();
            match (function, &all[..]) {
                (Function::If, [_, yes, no]) => {
                    let guard = Clause::of(text, &arguments[0]).words(phrase);
                    format!("{no} ({yes} if {guard})")
                }
                (Function::Extreme(Op::Min), _) => format!("the least of {}", all.join(" and ")),
                (Function::Extreme(_), _) => format!("the greatest of {}", all.join(" and ")),
                _ => {
                    let name = typed.split('(').next().unwrap_or(typed);
                    format!("{}({})", name.trim().to_lowercase(), all.join(", "))
                }
            }
        }
        _ => typed.to_owned(),
    }
}
