//! What each part of an expression is: a yes or no, a number, a percentage or a date.

use super::node::Node;
use super::{Fact, FactKind, Literal, Unit};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// In a sum, yes counts 1 and no 0.
    YesOrNo,
    /// Its [`Unit`] says whether it is a percentage.
    Number,
    Date,
}

/// The kind that a place in a file expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expected {
    YesOrNo,
    Number,
    WholeNumber,
    /// A test, or a number in per cent.
    Chance,
}

/// A rule may roll dice, and a player's orders may not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Writer {
    Rule,
    Player,
}

/// A number that was written with a per cent sign, or a knob that stands for one.
#[derive(Clone, Debug)]
pub(super) struct Percent {
    pub(super) number: f64,
    pub(super) span: Range<usize>,
    pub(super) is_a_knob: bool,
}

/// A finished part of an expression.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) node: Node,
    pub(super) kind: Kind,
    pub(super) unit: Unit,
    /// The first per cent sign in it.
    pub(super) percent: Option<Percent>,
    /// A term such as `1/6` or `day / 10` that nothing has yet shown to be in per cent.
    pub(super) faces_of_a_die: Option<Range<usize>>,
    pub(super) span: Range<usize>,
}

impl Part {
    pub(super) fn new(node: Node, kind: Kind, span: Range<usize>) -> Self {
        Self {
            node,
            kind,
            unit: Unit::Plain,
            percent: None,
            faces_of_a_die: None,
            span,
        }
    }

    pub(super) fn literal(literal: Literal, span: Range<usize>) -> Self {
        match literal {
            Literal::Number(number) => Self::new(Node::Number(number), Kind::Number, span),
            Literal::Date(day) => Self::new(Node::Number(day), Kind::Date, span),
            Literal::Percent(number) => Self {
                unit: Unit::Written,
                percent: Some(Percent {
                    number,
                    span: span.clone(),
                    is_a_knob: false,
                }),
                ..Self::new(Node::Number(number), Kind::Number, span)
            },
        }
    }

    pub(super) fn fact(number: usize, fact: &Fact, span: Range<usize>) -> Self {
        let kind = match fact.kind {
            FactKind::Truth => Kind::YesOrNo,
            FactKind::Whole | FactKind::Decimal => Kind::Number,
            FactKind::Date => Kind::Date,
        };
        Self {
            unit: fact.unit,
            ..Self::new(Node::Fact(number), kind, span)
        }
    }

    /// Its number, if that is known before play.
    pub(super) fn constant(&self) -> Option<f64> {
        if let Node::Number(number) = self.node {
            Some(number)
        } else {
            None
        }
    }
}

/// Whether `inner` lies inside `outer`.
pub(super) fn within(inner: &Range<usize>, outer: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}
