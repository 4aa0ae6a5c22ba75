//! An expression in English, for the printed rules and for advice.

mod prices;
mod quantity;
mod statement;

pub(crate) use prices::Price;
pub(crate) use statement::Statement;

use super::syntax::{Form, Syntax};
use super::{Literal, Phrase, node::Op};
use crate::table::{Cell, Content};

/// What a name stands for.
pub(crate) enum Meaning {
    /// With the name that the game knows it by.
    Fact(String, Phrase),
    Knob(Cell),
}

/// One expression. What cannot be parsed, or has no known meaning, is given as it was typed.
pub(crate) struct English<'e> {
    text: &'e str,
    /// It is asked in small letters.
    meaning: &'e dyn Fn(&str) -> Option<Meaning>,
}

/// A number as a sentence gives it.
pub struct Quantity {
    pub words: String,
    /// If that is known before play.
    pub number: Option<f64>,
    /// Whether it is only numbers and plain dice, and so can stand before a noun.
    pub is_brief: bool,
}

impl Quantity {
    /// "1 ration", "1d3 rations", or "rations equal to the number of rounds fought".
    pub fn of(&self, one: &str, many: &str) -> String {
        let Self { words, .. } = self;
        match self.number {
            Some(1.0) => format!("{words} {one}"),
            _ if self.is_brief => format!("{words} {many}"),
            _ => format!("{many} equal to {words}"),
        }
    }

    /// The dagger of an assumed number, for a sentence that spells the number out.
    pub fn mark(&self) -> &'static str {
        if self.words.ends_with('†') {
            "†"
        } else {
            ""
        }
    }
}

impl<'e> English<'e> {
    pub(crate) fn new(text: &'e str, meaning: &'e dyn Fn(&str) -> Option<Meaning>) -> Self {
        Self { text, meaning }
    }

    pub(crate) fn condition(&self) -> Statement {
        match Syntax::parse(self.text) {
            Ok(syntax) => self.statement(&syntax, true),
            Err(_) => Statement::single(self.text.trim()),
        }
    }

    pub(crate) fn amount(&self) -> Quantity {
        match Syntax::parse(self.text) {
            Ok(syntax) => self.quantity(&syntax),
            Err(_) => Quantity {
                words: self.text.trim().to_owned(),
                number: None,
                is_brief: true,
            },
        }
    }

    /// The amount without its minus sign, if all of it is taken away.
    pub(crate) fn amount_taken(&self) -> Option<Quantity> {
        match Syntax::parse(self.text).ok()?.form {
            Form::Signed(Op::Subtract, inner) => Some(self.quantity(unbracketed(&inner))),
            _ => None,
        }
    }

    fn meaning_of(&self, syntax: &Syntax) -> Option<Meaning> {
        match syntax.form {
            Form::Name => (self.meaning)(&syntax.typed(self.text).to_lowercase()),
            _ => None,
        }
    }

    fn phrase_of(&self, syntax: &Syntax) -> Option<Phrase> {
        match self.meaning_of(syntax)? {
            Meaning::Fact(_, phrase) => Some(phrase),
            Meaning::Knob(_) => None,
        }
    }

    /// A plain number that is written out, or is a knob. A date or a percentage is none.
    fn constant(&self, syntax: &Syntax) -> Option<Constant> {
        let cell = match (&syntax.form, self.meaning_of(syntax)) {
            (Form::Literal(Literal::Number(number)), _) => {
                Cell::number(*number, number.to_string())
            }
            (_, Some(Meaning::Knob(cell))) => cell,
            _ => return None,
        };
        match &cell.content {
            Content::Number(number, shown) if !shown.ends_with('%') => Some(Constant {
                number: *number,
                cell,
            }),
            _ => None,
        }
    }
}

#[derive(Clone)]
struct Constant {
    number: f64,
    cell: Cell,
}

fn unbracketed(syntax: &Syntax) -> &Syntax {
    match &syntax.form {
        Form::Bracketed(inner) => unbracketed(inner),
        _ => syntax,
    }
}
