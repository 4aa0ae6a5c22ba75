//! A condition taken apart at its `and`s and `or`s, so that it can be rewritten or put into words.

use super::lexer::{Token, tokens};
use super::node::Op;
use crate::band::Band;
use crate::calendar;
use indexmap::IndexSet;
use std::fmt;
use std::ops::Range;

type Spanned = (Token, Range<usize>);

/// Each comparison, its sign, and its words before a number and round a date. Opposites are in pairs.
const SIGNS: [(Op, &str, &str, (&str, &str)); 6] = [
    (Op::AtMost, "<=", "at most", ("", " or earlier")),
    (Op::More, ">", "over", ("after ", "")),
    (Op::AtLeast, ">=", "at least", ("", " or later")),
    (Op::Less, "<", "under", ("before ", "")),
    (Op::Equal, "==", "exactly", ("", "")),
    (Op::Unequal, "!=", "not", ("not ", "")),
];

/// Prints as a condition that holds just when the one that was parsed does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clause(Shape);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Shape {
    /// A yes or no, and which of them it must be.
    Truth(String, bool),
    /// Two sums, with a place in [`SIGNS`] between them.
    Compare(String, usize, String),
    /// Joined by `and` if true, else by `or`. With no parts, that is always or never.
    Joined(bool, Vec<Clause>),
}

impl Clause {
    /// What cannot be taken apart is kept whole, for the game to accept or refuse.
    pub fn parse(text: &str) -> Self {
        match tokens(text) {
            Ok(all) => Self::of(text, &all[..all.len() - 1]),
            Err(_) => Self(Shape::Truth(text.to_owned(), true)),
        }
    }

    fn of(text: &str, tokens: &[Spanned]) -> Self {
        let source = |part: &[Spanned]| match part {
            [] => String::new(),
            [(_, first), ..] => text[first.start..part[part.len() - 1].1.end].to_owned(),
        };
        let mut depth = 0;
        let is_outside = |at: &usize| {
            depth +=
                i32::from(tokens[*at].0 == Token::Open) - i32::from(tokens[*at].0 == Token::Close);
            depth == 0
        };
        let outside: Vec<usize> = (0..tokens.len()).filter(is_outside).collect();
        let places = |op: Op| {
            outside
                .iter()
                .copied()
                .filter(move |&at| tokens[at].0 == Token::Op(op))
        };
        for (op, all) in [(Op::Or, false), (Op::And, true)] {
            if places(op).next().is_some() {
                let starts = [0].into_iter().chain(places(op).map(|at| at + 1));
                let parts = starts.zip(places(op).chain([tokens.len()]));
                return Self::joined(
                    all,
                    parts.map(|(start, end)| Self::of(text, &tokens[start..end])),
                );
            }
        }
        let sign = SIGNS
            .iter()
            .enumerate()
            .find_map(|(sign, (op, ..))| Some((sign, places(*op).next()?)));
        match (tokens, sign) {
            ([(Token::Not, _), rest @ ..], _) => Self::of(text, rest).opposite(),
            ([(Token::Open, _), inner @ .., _], _) if outside.len() == 1 => Self::of(text, inner),
            ([(Token::Name(name), _)], _) if name == "always" || name == "never" => {
                Self::fixed(name == "always")
            }
            (_, Some((sign, at))) => Self(Shape::Compare(
                source(&tokens[..at]),
                sign,
                source(&tokens[at + 1..]),
            )),
            _ => Self(Shape::Truth(source(tokens), true)),
        }
    }

    /// Always, or never.
    pub fn fixed(holds: bool) -> Self {
        Self(Shape::Joined(holds, Vec::new()))
    }

    /// The `parts` joined by `and` if `all`, or else by `or`.
    pub fn joined(all: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut kept = IndexSet::new();
        for part in parts {
            match part.0 {
                Shape::Joined(same, inner) if same == all => kept.extend(inner),
                Shape::Joined(_, ref inner) if inner.is_empty() => return part,
                _ => kept.extend([part]),
            }
        }
        let mut kept = Vec::from_iter(kept);
        if kept.len() == 1 {
            kept.remove(0)
        } else {
            Self(Shape::Joined(all, kept))
        }
    }

    pub fn opposite(&self) -> Self {
        Self(match &self.0 {
            Shape::Truth(text, holds) => Shape::Truth(text.clone(), !holds),
            Shape::Compare(left, sign, right) => {
                Shape::Compare(left.clone(), sign ^ 1, right.clone())
            }
            Shape::Joined(all, parts) => {
                Shape::Joined(!all, parts.iter().map(Self::opposite).collect())
            }
        })
    }

    /// What `text` tests if it is a single comparison, and the whole numbers that pass: `d6` and `5+` for `d6 > 4`.
    pub(crate) fn band_of(text: &str) -> Option<(String, Band)> {
        // Taken apart, two like tests would be made one, though each has its own dice.
        let is_joined = tokens(text)
            .ok()?
            .iter()
            .any(|(token, _)| matches!(token, Token::Op(Op::And | Op::Or)));
        let clause = Some(Self::parse(text)).filter(|_| !is_joined)?;
        let Shape::Compare(left, sign, right) = &clause.0 else {
            return None;
        };
        let op = SIGNS[*sign].0;
        let (subject, op, band) = match Band::parse(right) {
            Some(band) => (left, op, band),
            None => (right, op.mirrored(), Band::parse(left)?),
        };
        let only = band.low.filter(|_| band.low == band.high);
        let band = match op {
            Op::Equal => band,
            Op::AtLeast => Band {
                low: Some(only?),
                high: None,
            },
            Op::More => Band {
                low: Some(only? + 1),
                high: None,
            },
            Op::AtMost => Band {
                low: None,
                high: Some(only?),
            },
            Op::Less => Band {
                low: None,
                high: Some(only? - 1),
            },
            _ => return None,
        };
        Some((subject.clone(), band))
    }

    /// Its single tests, from left to right.
    pub fn tests(&self) -> Vec<&Self> {
        match &self.0 {
            Shape::Joined(_, parts) => parts.iter().flat_map(Self::tests).collect(),
            _ => vec![self],
        }
    }

    /// With `new` in place of the test `old`.
    pub fn replaced(&self, old: &Self, new: &Self) -> Self {
        match &self.0 {
            Shape::Joined(all, parts) => {
                Self::joined(*all, parts.iter().map(|part| part.replaced(old, new)))
            }
            _ => if self == old { new } else { self }.clone(),
        }
    }

    /// What follows "when" in a sentence. `phrase` gives a fact that is a number as a noun, and a
    /// yes or no as a statement that it holds (`true`) or does not.
    pub fn words(&self, phrase: &dyn Fn(&str, bool) -> Option<String>) -> String {
        let sum = |text: &str| sum_in_words(text, phrase);
        match &self.0 {
            Shape::Truth(text, holds) => phrase(&text.to_lowercase(), *holds)
                .unwrap_or_else(|| format!("{}{}", if *holds { "" } else { "not " }, sum(text))),
            Shape::Compare(left, sign, right) if let Some((low, high)) = range_ends(right) => {
                let not = if SIGNS[*sign].0 == Op::Unequal {
                    "not "
                } else {
                    ""
                };
                format!("{} is {not}from {low} to {high}", sum(left))
            }
            Shape::Compare(left, sign, right) => match (SIGNS[*sign], calendar::parse(right)) {
                ((.., (before, after)), Some(_)) => {
                    format!("{} is {before}{right}{after}", sum(left))
                }
                ((_, _, words, _), None) if right.starts_with('-') => {
                    format!("{} is {words} {right}", sum(left))
                }
                ((_, _, words, _), None) => format!("{} is {words} {}", sum(left), sum(right)),
            },
            Shape::Joined(_, parts) if parts.is_empty() => self.to_string(),
            Shape::Joined(all, parts) => {
                // The comma marks the looser joint.
                let comma = if parts.iter().any(|part| part.tests().len() > 1) {
                    ","
                } else {
                    ""
                };
                let either = |part: &Self| {
                    if *all && part.tests().len() > 1 {
                        "either "
                    } else {
                        ""
                    }
                };
                let parts: Vec<_> = parts
                    .iter()
                    .map(|it| format!("{}{}", either(it), it.words(phrase)))
                    .collect();
                parts.join(&format!("{comma} {} ", if *all { "and" } else { "or" }))
            }
        }
    }
}

/// The ends of `1-3` or `20-25 July`, as typed.
fn range_ends(text: &str) -> Option<(&str, &str)> {
    let all = tokens(text).ok()?;
    let [
        (Token::Literal(low), from),
        _,
        (Token::Literal(high), to),
        (Token::End, _),
    ] = &all[..]
    else {
        return None;
    };
    let is_between = ["-", "−", "–", "—", "to"].contains(&text[from.end..to.start].trim());
    (is_between && low.number() < high.number()).then(|| (&text[from.clone()], &text[to.clone()]))
}

fn sum_in_words(text: &str, phrase: &dyn Fn(&str, bool) -> Option<String>) -> String {
    let (all, mut words) = (tokens(text).unwrap_or_default(), Vec::new());
    let mut rest = &all[..];
    while let [(token, span), after @ ..] = rest {
        rest = after;
        words.push(match (token, arguments(text, after)) {
            (Token::Name(name), Some((parts, after))) => {
                rest = after;
                let sums: Vec<_> = parts
                    .iter()
                    .map(|part| sum_in_words(part, phrase))
                    .collect();
                match (name.as_str(), &sums[..]) {
                    ("if", [_, yes, no]) => {
                        format!("{no} ({yes} if {})", Clause::parse(parts[0]).words(phrase))
                    }
                    ("min", _) => format!("the least of {}", sums.join(" and ")),
                    ("max", _) => format!("the greatest of {}", sums.join(" and ")),
                    _ => format!("{name}({})", sums.join(", ")),
                }
            }
            (Token::Name(name), None) => phrase(name, true).unwrap_or(name.replace('_', " ")),
            (Token::Op(Op::Add), _) => "plus".to_owned(),
            (Token::Op(Op::Subtract), _) => "less".to_owned(),
            (Token::Op(Op::Multiply), _) => "times".to_owned(),
            _ => text[span.clone()].to_owned(),
        });
    }
    words
        .join(" ")
        .replace("( ", "(")
        .replace(" )", ")")
        .trim()
        .to_owned()
}

/// If `tokens` open a bracket: what lies between its commas, and the tokens after it.
fn arguments<'a>(text: &'a str, tokens: &'a [Spanned]) -> Option<(Vec<&'a str>, &'a [Spanned])> {
    let [(Token::Open, open), ..] = tokens else {
        return None;
    };
    let (mut parts, mut start, mut depth) = (Vec::new(), open.end, 0);
    for (at, (token, span)) in tokens.iter().enumerate() {
        depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
        if depth == 0 || (depth == 1 && *token == Token::Comma) {
            parts.push(&text[start..span.start]);
            start = span.end;
        }
        if depth == 0 {
            return Some((parts, &tokens[at + 1..]));
        }
    }
    None
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Shape::Truth(text, holds) => write!(f, "{}{text}", if *holds { "" } else { "not " }),
            Shape::Compare(left, sign, right) => write!(f, "{left} {} {right}", SIGNS[*sign].1),
            Shape::Joined(all, parts) if parts.is_empty() => {
                f.write_str(if *all { "always" } else { "never" })
            }
            Shape::Joined(all, parts) => {
                let part = |part: &Self| {
                    if part.tests().len() > 1 {
                        format!("({part})")
                    } else {
                        part.to_string()
                    }
                };
                f.write_str(&parts.iter().map(part).collect::<Vec<_>>().join(if *all {
                    " and "
                } else {
                    " or "
                }))
            }
        }
    }
}
