//! How a sentence speaks of a fact.

use super::{Fact, FactKind, Unit};

/// A fact that an expression may name, with its words.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub name: String,
    pub kind: TermKind,
    pub phrase: Phrase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TermKind {
    YesOrNo,
    Number,
    Percentage,
    Date,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Phrase {
    /// "you have the launcher", and "you have no launcher".
    Truth {
        yes: String,
        no: String,
    },
    /// A yes that the scenario's rules make sure of, and so goes without saying.
    Certain,
    Number(Number),
    /// The day, date or turn. `unit` goes before its number: "day ", or nothing for a date.
    Time {
        noun: String,
        unit: &'static str,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Number {
    /// "the number of rations".
    pub noun: String,
    /// A clause with `#` for how many, and `{one|many}` where the words differ: "you have # {ration|rations}".
    pub counted: Option<String>,
    /// The clause for none, if "no" will not do for `#`.
    pub none: Option<String>,
    /// One of them, in a table of points: "each man who arrives".
    pub each: Option<String>,
}

impl Term {
    pub fn new(fact: &Fact, phrase: Phrase) -> Self {
        let kind = match (fact.kind, fact.unit) {
            (FactKind::Truth, _) => TermKind::YesOrNo,
            (FactKind::Date, _) => TermKind::Date,
            (_, Unit::Percentage) => TermKind::Percentage,
            _ => TermKind::Number,
        };
        Self {
            name: fact.name.to_string(),
            kind,
            phrase,
        }
    }
}

impl Phrase {
    pub fn truth(yes: impl Into<String>, no: impl Into<String>) -> Self {
        Self::Truth {
            yes: yes.into(),
            no: no.into(),
        }
    }

    /// Both from one clause, which has `{yes|no}` where they differ: "he is {|not }wounded".
    pub fn either_way(clause: &str) -> Self {
        Self::truth(chosen(clause, true), chosen(clause, false))
    }

    pub fn number(noun: impl Into<String>) -> Self {
        Self::Number(Number {
            noun: noun.into(),
            ..Number::default()
        })
    }

    /// The same number, with [`Number::counted`].
    pub fn counted(self, clause: impl Into<String>) -> Self {
        self.amended(|number| number.counted = Some(clause.into()))
    }

    /// The same number, with [`Number::none`].
    pub fn none(self, clause: impl Into<String>) -> Self {
        self.amended(|number| number.none = Some(clause.into()))
    }

    /// The same number, with [`Number::each`].
    pub fn each(self, one: impl Into<String>) -> Self {
        self.amended(|number| number.each = Some(one.into()))
    }

    fn amended(mut self, amend: impl FnOnce(&mut Number)) -> Self {
        if let Self::Number(number) = &mut self {
            amend(number);
        }
        self
    }

    /// The clause for a yes, or the noun.
    pub fn words(&self) -> &str {
        match self {
            Self::Truth { yes, .. } => yes,
            Self::Certain => "always",
            Self::Number(Number { noun, .. }) | Self::Time { noun, .. } => noun,
        }
    }
}

/// With the first or the second of each `{first|second}`.
pub(super) fn chosen(clause: &str, first: bool) -> String {
    let mut said = String::new();
    let mut rest = clause;
    while let Some((before, after)) = rest.split_once('{')
        && let Some((both, after)) = after.split_once('}')
        && let Some((one, other)) = both.split_once('|')
    {
        said += before;
        said += if first { one } else { other };
        rest = after;
    }
    said + rest
}
