//! A condition taken apart at its `and`s and `or`s, so that it can be rewritten.

use super::node::Op;
use super::syntax::{Form, Syntax};
use super::{English, Meaning, Phrase};
use crate::band::Band;
use crate::names::in_lower_case;
use std::fmt;

/// Prints as a condition that holds just when the one that was parsed does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clause(Shape);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Shape {
    /// A yes or no, and which of them it must be.
    Truth { text: String, holds: bool },
    /// Each side is as it was typed.
    Comparison { left: String, op: Op, right: String },
    /// Joined by `and` if `all`, or else by `or`. With no parts, that is always or never.
    Joined { all: bool, parts: Vec<Clause> },
}

impl Clause {
    /// What cannot be taken apart is kept whole, for the game to accept or refuse.
    pub fn parse(text: &str) -> Self {
        match Syntax::parse(text) {
            Ok(syntax) => Self::of(text, &syntax),
            Err(_) => Self::truth(text),
        }
    }

    fn of(text: &str, syntax: &Syntax) -> Self {
        match &syntax.form {
            Form::Bracketed(inner) => Self::of(text, inner),
            Form::Not(inner) => Self::of(text, inner).into_opposite(),
            Form::Binary(op @ (Op::And | Op::Or), sides) => Self::joined(
                *op == Op::And,
                sides.iter().map(|side| Self::of(text, side)),
            ),
            Form::Binary(op, sides) if op.compares() => {
                let [left, right] = &**sides;
                Self::comparison(left.typed(text), *op, right.typed(text))
            }
            Form::InRun { subject, op, run } => {
                Self::comparison(subject.typed(text), *op, &text[run.span()])
            }
            _ => match &*in_lower_case(syntax.typed(text)) {
                "always" => Self::fixed(true),
                "never" => Self::fixed(false),
                _ => Self::truth(syntax.typed(text)),
            },
        }
    }

    fn truth(text: &str) -> Self {
        Self(Shape::Truth {
            text: text.to_owned(),
            holds: true,
        })
    }

    fn comparison(left: &str, op: Op, right: &str) -> Self {
        Self(Shape::Comparison {
            left: left.to_owned(),
            op,
            right: right.to_owned(),
        })
    }

    /// Always, or never.
    pub fn fixed(holds: bool) -> Self {
        Self(Shape::Joined {
            all: holds,
            parts: Vec::new(),
        })
    }

    /// The `parts` joined by `and` if `all`, or else by `or`. None of them is kept twice.
    pub fn joined(all: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut kept = Vec::new();
        let mut keep = |part: Self| {
            if !kept.contains(&part) {
                kept.push(part);
            }
        };
        for part in parts {
            match part.0 {
                Shape::Joined { all: joint, parts } if joint == all => {
                    parts.into_iter().for_each(&mut keep);
                }
                // A `never` settles an `and`, and an `always` settles an `or`.
                Shape::Joined { ref parts, .. } if parts.is_empty() => return part,
                _ => keep(part),
            }
        }
        if kept.len() == 1 {
            kept.remove(0)
        } else {
            Self(Shape::Joined { all, parts: kept })
        }
    }

    pub fn opposite(&self) -> Self {
        self.clone().into_opposite()
    }

    fn into_opposite(self) -> Self {
        Self(match self.0 {
            Shape::Truth { text, holds } => Shape::Truth {
                text,
                holds: !holds,
            },
            Shape::Comparison { left, op, right } => Shape::Comparison {
                left,
                op: op.opposite().expect("every comparison has an opposite"),
                right,
            },
            Shape::Joined { all, parts } => Shape::Joined {
                all: !all,
                parts: parts.into_iter().map(Self::into_opposite).collect(),
            },
        })
    }

    /// What `text` tests if it is a single comparison, and the whole numbers that pass: `d6` and `5+` for `d6 > 4`.
    pub(crate) fn band_of(text: &str) -> Option<(String, Band)> {
        let syntax = Syntax::parse(text).ok()?;
        // Taken apart, two like tests would be made one, though each has its own dice.
        if is_joined(&syntax) {
            return None;
        }
        let Shape::Comparison { left, op, right } = Self::of(text, &syntax).0 else {
            return None;
        };
        match Band::parse(&right) {
            Some(mark) => Some((left, passing(op, mark)?)),
            None => Some((right, passing(op.mirrored(), Band::parse(&left)?)?)),
        }
    }

    /// What follows "when" in a piece of advice. `phrase` gives a number as a noun, and a yes or no as a
    /// statement that it holds (`true`) or does not.
    pub fn words(&self, phrase: &dyn Fn(&str, bool) -> Option<String>) -> String {
        let meaning = |name: &str| {
            let phrase = match (phrase(name, true), phrase(name, false)) {
                (Some(noun), Some(same)) if noun == same => Phrase::number(noun),
                (None, None) => return None,
                (yes, no) => Phrase::truth(yes.unwrap_or_default(), no.unwrap_or_default()),
            };
            Some(Meaning::Fact(name.to_owned(), phrase))
        };
        English::new(&self.to_string(), &meaning)
            .condition()
            .to_string()
    }

    /// Its single tests, from left to right.
    pub fn tests(&self) -> Vec<&Self> {
        match &self.0 {
            Shape::Joined { parts, .. } => parts.iter().flat_map(Self::tests).collect(),
            _ => vec![self],
        }
    }

    fn has_several_tests(&self) -> bool {
        matches!(&self.0, Shape::Joined { parts, .. } if !parts.is_empty())
    }

    /// With `new` in place of the test `old`.
    pub fn replaced(&self, old: &Self, new: &Self) -> Self {
        match &self.0 {
            Shape::Joined { all, parts } => {
                Self::joined(*all, parts.iter().map(|part| part.replaced(old, new)))
            }
            _ if self == old => new.clone(),
            _ => self.clone(),
        }
    }
}

fn is_joined(syntax: &Syntax) -> bool {
    match &syntax.form {
        Form::Bracketed(inner) | Form::Not(inner) => is_joined(inner),
        form => matches!(form, Form::Binary(Op::And | Op::Or, _)),
    }
}

/// The whole numbers that pass when `op` compares them with `mark`, if they make one band.
fn passing(op: Op, mark: Band) -> Option<Band> {
    let only = mark.low.filter(|_| mark.low == mark.high);
    let from = |low| Band {
        low: Some(low),
        high: None,
    };
    let up_to = |high| Band {
        low: None,
        high: Some(high),
    };
    match op {
        Op::Equal => Some(mark),
        Op::AtLeast => Some(from(only?)),
        Op::More => Some(from(only? + 1)),
        Op::AtMost => Some(up_to(only?)),
        Op::Less => Some(up_to(only? - 1)),
        _ => None,
    }
}

fn sign(comparison: Op) -> &'static str {
    match comparison {
        Op::Less => "<",
        Op::AtMost => "<=",
        Op::More => ">",
        Op::AtLeast => ">=",
        Op::Equal => "==",
        _ => "!=",
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Shape::Truth { text, holds: true } => f.write_str(text),
            Shape::Truth { text, holds: false } => write!(f, "not {text}"),
            Shape::Comparison { left, op, right } => write!(f, "{left} {} {right}", sign(*op)),
            Shape::Joined { all, parts } if parts.is_empty() => {
                f.write_str(if *all { "always" } else { "never" })
            }
            Shape::Joined { all, parts } => {
                for (nth, part) in parts.iter().enumerate() {
                    if nth > 0 {
                        f.write_str(if *all { " and " } else { " or " })?;
                    }
                    if part.has_several_tests() {
                        write!(f, "({part})")?;
                    } else {
                        part.fmt(f)?;
                    }
                }
                Ok(())
            }
        }
    }
}
