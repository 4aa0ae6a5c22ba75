//! The one expression language, for policies' conditions, house rules and scoring.
//!
//! Text goes through `lexer` and `syntax` to a tree. `check` gives that its meaning in a [`Scope`], and `compiled` lays it
//! out for play. A [`Clause`] is made from the same tree for rewriting, and `english` puts it into words.

mod bounds;
mod check;
mod clause;
mod compiled;
mod english;
mod fact;
mod handful;
mod kind;
mod lexer;
mod node;
mod phrase;
mod premise;
mod rolled;
mod scope;
mod sum;
mod syntax;

pub(crate) use check::Parsed;
pub use clause::Clause;
pub use compiled::{Condition, Direct, Formula};
pub use english::Quantity;
pub(crate) use english::{English, Meaning, Price, Statement};
pub use fact::Fact;
pub(crate) use fact::Secret;
use fact::{FactKind, Unit};
pub(crate) use handful::Fall;
pub use handful::Thrown;
pub(crate) use kind::{Expected, Writer};
pub use phrase::{Number, Phrase, Term, TermKind};
pub(crate) use premise::{Premise, possible_sets};
pub use rolled::{Amount, Rolled};
pub(crate) use rolled::{Total, comes_true, worked_out};
pub(crate) use scope::Knob;
pub use scope::{Knobs, Scope};

use std::ops::Range;

/// A number as it was written, in an expression or as a knob.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Literal {
    Number(f64),
    Percent(f64),
    Date(f64),
}

impl Literal {
    fn number(self) -> f64 {
        let (Self::Number(number) | Self::Percent(number) | Self::Date(number)) = self;
        number
    }
}

/// What is wrong with an expression, and where in it.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) span: Range<usize>,
    pub(crate) cause: String,
    pub(crate) fix: String,
}

fn fault<T>(
    span: Range<usize>,
    cause: impl Into<String>,
    fix: impl Into<String>,
) -> Result<T, Fault> {
    Err(Fault {
        span,
        cause: cause.into(),
        fix: fix.into(),
    })
}
