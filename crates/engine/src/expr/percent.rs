//! What a per cent sign means. `50%` is a half as a factor or beside a ratio, and 50 beside a
//! percentage. Where it could be either it is 50, and the doubt is told.

use super::node::{Node, Op};
use super::{FactKind, Unit};
use Unit::{Hundredfold, Multiple, Percentage, Plain, Portion, Ratio, Written};
use std::ops::Range;

/// A finished part of an expression.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) node: Node,
    pub(super) kind: FactKind,
    pub(super) unit: Unit,
    /// The number before its per cent sign.
    pub(super) written: f64,
    pub(super) span: Range<usize>,
}

impl Part {
    pub(super) fn new(node: Node, kind: FactKind, unit: Unit, span: Range<usize>) -> Self {
        let written = if let Node::Number(number) = node { number } else { 0.0 };
        Self { node, kind, unit, written, span }
    }

    /// Whether it still counts 50% as 50, and may yet be made a fraction.
    fn is_open(&self) -> bool {
        matches!(self.unit, Written | Portion)
    }

    fn number(&self) -> Option<f64> {
        if let (Node::Number(number), false) = (&self.node, self.is_open()) { Some(*number) } else { None }
    }

    fn make_fraction(&mut self) {
        self.node = Node::pair(Op::Multiply, self.node.clone(), Node::Number(0.01));
        self.unit = if self.unit == Written { Ratio } else { Plain };
    }
}

/// The text of an expression, and what is doubtful in it.
pub(super) struct Reading<'t> {
    pub(super) text: &'t str,
    pub(super) doubts: Vec<String>,
    /// The whole is a chance, so that `5% * day` is five for each day.
    pub(super) in_per_cent: bool,
}

impl<'t> Reading<'t> {
    pub(super) fn typed(&self, part: &Part) -> &'t str {
        &self.text[part.span.clone()]
    }

    /// Brings two numbers to one scale, and gives what `op` makes of them.
    pub(super) fn join(&mut self, op: Op, mut a: Part, mut b: Part) -> Part {
        let (span, written) = (a.span.start..b.span.end, if a.is_open() { a.written } else { b.written });
        let mut unit = match op {
            Op::Multiply => self.multiply(&mut a, &mut b),
            Op::Divide => self.divide(&mut a, &mut b),
            _ => self.level(op, &mut a, &mut b),
        };
        // `arrived / men * 100%` is the schoolbook way to write a percentage.
        if unit == Portion && written == 100.0 && self.text[span.clone()].contains('/') {
            unit = Written;
        }
        let (kind, unit) = match op {
            _ if op.compares() => (FactKind::Truth, Plain),
            Op::Add | Op::Subtract if a.kind.is_date() != b.kind.is_date() => (FactKind::Date, Plain),
            _ => (FactKind::Decimal, unit),
        };
        Part { node: Node::pair(op, a.node, b.node), kind, unit, written, span }
    }

    /// For a part that has nothing beside it.
    pub(super) fn close(&mut self, part: &mut Part) {
        match part.unit {
            _ if self.in_per_cent => {}
            Written => self.doubt(part),
            Portion => part.make_fraction(),
            _ => {}
        }
    }

    fn doubt(&mut self, part: &mut Part) {
        let (typed, whole, fraction) = (self.typed(part), part.written, part.written / 100.0);
        self.doubts.push(format!(
            "in `{typed}`, {whole}% could be {whole} or {fraction}, and is read as {whole}; write whichever \
             you mean without the sign, or say what it is {whole}% of, by multiplying"
        ));
        part.unit = Plain;
    }

    /// For numbers that are added, compared or chosen between.
    pub(super) fn level(&mut self, op: Op, a: &mut Part, b: &mut Part) -> Unit {
        self.fit(op, a, b);
        self.fit(op, b, a);
        let suits = |part: &Part, unit| part.number().is_some_and(|n| unit != Ratio || n.abs() <= 1.0);
        match (a.unit, b.unit) {
            (unit, _) if unit == b.unit || suits(b, unit) => unit,
            (_, unit) if suits(a, unit) => unit,
            (Written | Portion, Written | Portion) => Portion,
            (Percentage, Written) | (Written, Percentage) => Percentage,
            (Multiple | Hundredfold, _) | (_, Multiple | Hundredfold) => Multiple,
            _ => Plain,
        }
    }

    fn fit(&mut self, op: Op, part: &mut Part, other: &Part) {
        let (typed, beside, sum) =
            (self.typed(part), self.typed(other), matches!(op, Op::Add | Op::Subtract));
        // In `1 - 25%` and `if(wet, 50%, 1)`, 1 is the whole.
        let whole = beside == "1" && !op.compares() && (!sum || other.span.start < part.span.start);
        let past_a_hundred =
            matches!(part.node, Node::Number(n) if n > 100.0) && !typed.contains(char::is_alphabetic);
        match (part.unit, other.unit, other.number()) {
            (Written | Portion, ..) if self.in_per_cent && !op.compares() => {}
            (_, Written | Portion, _) | (_, _, Some(0.0)) | (Written, Percentage | Hundredfold, _) => {}
            (Written, unit, _) if unit == Ratio || whole => part.make_fraction(),
            (Written, ..) => self.doubt(part),
            // `losses > 5% * turn` and `100 * wounded > 40% * figures` may well count in per cent.
            (Portion, Percentage, _) if !past_a_hundred => self.doubt(part),
            (Portion, Hundredfold, _) if op.compares() => self.doubt(part),
            (Portion, ..) => part.make_fraction(),
            (Percentage, Ratio, None) => self.doubts.push(format!(
                "`{typed}` is a percentage, out of 100, and `{beside}` is a ratio, out of 1; \
                 to put them on one scale write `100 * {beside}`"
            )),
            (Percentage, _, Some(n)) if !sum && n > 0.0 && (n < 1.0 || (n == 1.0 && op == Op::Equal)) => {
                let meant = (n * 1e4).round() / 100.0;
                self.doubts.push(format!(
                    "`{typed}` is a percentage, so `{beside}` means {}%; for {meant}% write {meant}, \
                     or keep it by writing it with a per cent sign",
                    meant / 100.0
                ));
            }
            _ => {}
        }
    }

    fn multiply(&mut self, a: &mut Part, b: &mut Part) -> Unit {
        let (a, b) = if b.is_open() || a.number().is_some() { (b, a) } else { (a, b) };
        match (a.unit, b.unit, b.number()) {
            (Written | Portion, unit @ (Written | Portion | Percentage), _) => {
                let unit = if a.unit == Portion && unit == Written { Portion } else { unit };
                a.make_fraction();
                unit
            }
            (Written | Portion, _, Some(0.01)) => {
                self.doubt(a);
                Plain
            }
            (Written | Portion, ..) => Portion,
            (Plain, _, Some(100.0)) => Hundredfold,
            (Ratio, _, Some(100.0)) | (Percentage, Ratio, None) | (Ratio, Percentage, _) => Percentage,
            (Percentage, _, Some(0.01)) | (Ratio, Ratio, None) => Ratio,
            (Plain | Ratio, _, Some(factor)) if factor > 1.0 => Multiple,
            (unit, _, Some(_)) => unit,
            (Percentage | Hundredfold, ..) | (_, Percentage | Hundredfold, _) => Hundredfold,
            (Multiple, ..) | (_, Multiple, _) => Multiple,
            _ => Plain,
        }
    }

    fn divide(&mut self, a: &mut Part, b: &mut Part) -> Unit {
        if b.is_open() && !a.is_open() && a.unit != Percentage {
            b.make_fraction();
        }
        match (a.unit, b.unit, b.number()) {
            (Percentage, Written, _) => self.doubt(b),
            (Percentage | Written | Portion, Percentage | Written | Portion, _) => {
                _ = self.level(Op::Divide, a, b)
            }
            // The author has made the fraction already.
            (Written | Portion, _, Some(100.0)) => self.doubt(a),
            (Percentage, _, Some(100.0)) => {}
            (Hundredfold, _, Some(100.0)) => return Plain,
            (Written | Portion, ..) => return a.unit,
            (Percentage | Hundredfold, ..) => return Percentage,
            _ if a.number() == Some(100.0) => return Percentage,
            // `men / 2` is a number of men, where `arrived / 34` is a ratio.
            (Plain, _, Some(..10.0)) => return Plain,
            (Plain | Ratio, Plain | Ratio | Multiple, _) => {}
            _ => return Multiple,
        }
        Ratio
    }
}
