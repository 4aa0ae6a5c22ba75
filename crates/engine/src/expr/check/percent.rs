//! What a per cent sign means. `50%` is a half as a factor or beside a ratio, and 50 beside a
//! percentage. Where it could be either it is refused.

use super::*;
use crate::expr::Unit::{
    self, Hundredfold, Multiple, OfRatio, Percentage, Plain, Portion, Ratio, Written,
};
use crate::expr::kind::{Percent, within};

impl Part {
    /// Whether it still counts 50% as 50, and may yet be made a fraction.
    fn is_open(&self) -> bool {
        matches!(self.unit, Written | Portion | OfRatio)
    }

    /// Whether it was written with a per cent sign and has been worked out of 1, as `1 - 25%` is.
    pub(super) fn is_a_share(&self) -> bool {
        self.unit == Ratio && self.percent.is_some()
    }

    /// Its number, if that is known before play and has no per cent sign to be settled.
    fn bare_number(&self) -> Option<f64> {
        self.constant().filter(|_| !self.is_open())
    }

    fn make_fraction(&mut self) {
        self.node = Node::pair(Op::Multiply, self.node.clone(), Node::Number(0.01));
        self.unit = if self.unit == Portion { Plain } else { Ratio };
    }

    /// `arrived / men * 100%` is the schoolbook way to write a percentage.
    fn is_schoolbook(&self) -> bool {
        self.unit == OfRatio && self.says_a_hundred_per_cent()
    }

    fn says_a_hundred_per_cent(&self) -> bool {
        self.percent
            .as_ref()
            .is_some_and(|percent| percent.number == 100.0 && !percent.is_a_knob)
    }
}

impl Checker<'_> {
    /// Brings two numbers to one scale, and gives the unit of what `op` makes of them.
    pub(super) fn on_one_scale(
        &mut self,
        op: Op,
        a: &mut Part,
        b: &mut Part,
    ) -> Result<Unit, Fault> {
        match op {
            Op::Multiply => Ok(multiply(a, b)),
            Op::Divide => self.divide(a, b),
            _ => self.level(op, a, b),
        }
    }

    /// For a number that has nothing beside it.
    pub(super) fn settle(&self, part: &mut Part) -> Result<(), Fault> {
        match part.unit {
            _ if self.expected == Expected::Chance => {}
            OfRatio if part.is_schoolbook() => part.unit = Percentage,
            Portion | OfRatio => part.make_fraction(),
            Written => return self.refuse_sign(part),
            _ => {}
        }
        Ok(())
    }

    /// Whether a search, and not the author, has made `part` small by turning one knob. That is then in per cent.
    pub(super) fn is_a_small_percentage(&mut self, part: &Part) -> bool {
        let turned = self
            .knobs
            .iter()
            .find(|knob| !knob.is_typed && within(&knob.span, &part.span));
        self.small_percentages
            .extend(turned.map(|knob| knob.key.clone()));
        turned.is_some()
    }

    fn refuse_sign<T>(&self, part: &Part) -> Result<T, Fault> {
        let typed = self.typed(part);
        let Percent { number, span, .. } = part
            .percent
            .clone()
            .expect("only a per cent sign leaves a number open");
        let fraction = (number * 1e6).round() / 1e8;
        let with = |spelling: String| {
            format!(
                "{}{spelling}{}",
                &self.text[part.span.start..span.start],
                &self.text[span.end..part.span.end]
            )
        };
        let mut fix = format!(
            "write `{}` for the one, or `{}` for the other",
            with(number.to_string()),
            with(fraction.to_string())
        );
        if part.unit == Written {
            let has_men = self.scope.facts.iter().any(|fact| fact.name == "men");
            let whole = if has_men { "men" } else { "20" };
            fix += &format!(
                "; or say what it is {number}% of, as in `{} * {whole}`",
                &self.text[span]
            );
        }
        fault(
            part.span.clone(),
            format!("in `{typed}`, {number}% could count as {number} or as {fraction}"),
            fix,
        )
    }

    /// For numbers that are added, compared or chosen between.
    fn level(&mut self, op: Op, a: &mut Part, b: &mut Part) -> Result<Unit, Fault> {
        let is_the_rest_of_the_whole = op == Op::Subtract && self.typed(a) == "1" && b.is_open();
        self.fit(op, a, b)?;
        self.fit(op, b, a)?;
        if is_the_rest_of_the_whole {
            return Ok(Ratio);
        }
        let suits = |part: &Part, unit| {
            part.bare_number()
                .is_some_and(|n| unit != Ratio || n.abs() <= 1.0)
        };
        Ok(match (a.unit, b.unit) {
            (unit, _) if unit == b.unit || suits(b, unit) => unit,
            (_, unit) if suits(a, unit) => unit,
            (Written | OfRatio, Written | OfRatio) => OfRatio,
            _ if a.is_open() && b.is_open() => Portion,
            (Percentage, Written | OfRatio) | (Written | OfRatio, Percentage) => Percentage,
            (Multiple | Hundredfold, _) | (_, Multiple | Hundredfold) => Multiple,
            _ => Plain,
        })
    }

    /// Puts `part` on the scale of `other`.
    fn fit(&mut self, op: Op, part: &mut Part, other: &Part) -> Result<(), Fault> {
        if part.unit == Percentage {
            return self.refuse_share_beside(part, op, other);
        }
        if !part.is_open() || other.is_open() || other.bare_number() == Some(0.0) {
            return Ok(());
        }
        // In `1 - 25%` and `if(wet, 50%, 1)`, 1 is the whole.
        let is_sum = matches!(op, Op::Add | Op::Subtract);
        let comes_first = other.span.start < part.span.start;
        let is_beside_the_whole =
            self.typed(other) == "1" && !op.compares() && (!is_sum || comes_first);
        let is_out_of_one = (is_beside_the_whole && op == Op::Subtract) || other.is_a_share();
        if self.expected == Expected::Chance && !op.compares() && !is_out_of_one {
            // A chance is in per cent throughout, but `men - 25% * men` looks like three quarters of them.
            let shares_a_fact =
                (0..self.handfuls.first).any(|fact| part.node.uses(fact) && other.node.uses(fact));
            let is_in_doubt =
                is_sum && part.unit == Portion && other.percent.is_none() && shares_a_fact;
            return if is_in_doubt {
                self.refuse_sign(part)
            } else {
                Ok(())
            };
        }
        // `50% * 80` can be no percentage until it is a fraction.
        let is_past_a_hundred = part.constant().is_some_and(|n| n > 100.0)
            && !self.typed(part).contains(char::is_alphabetic);
        match (part.unit, other.unit) {
            (Written | OfRatio, Percentage | Hundredfold) => {}
            (Written | OfRatio, unit) if unit == Ratio || is_beside_the_whole => {
                part.make_fraction()
            }
            (OfRatio, _) if part.is_schoolbook() => part.unit = Percentage,
            (Written, _) => return self.refuse_sign(part),
            // `losses > 5% * turn` and `100 * wounded > 40% * figures` may well count in per cent.
            (Portion, Percentage) if !is_past_a_hundred => return self.refuse_sign(part),
            (Portion, Hundredfold) if op.compares() => return self.refuse_sign(part),
            _ => part.make_fraction(),
        }
        Ok(())
    }

    /// Refuses what may be out of 1 beside a `percentage`, which is out of 100.
    fn refuse_share_beside(
        &mut self,
        percentage: &Part,
        op: Op,
        other: &Part,
    ) -> Result<(), Fault> {
        let typed = self.typed(percentage);
        let beside = self.typed(other);
        let is_sum = matches!(op, Op::Add | Op::Subtract);
        let fix = match other.bare_number() {
            None if other.unit == Ratio => {
                format!(
                    "if 1 is the whole write `100 * ({beside})`; if 1 is one per cent, `({beside}) * 1%`"
                )
            }
            Some(n) if !is_sum && n > 0.0 && (n < 1.0 || (n == 1.0 && op == Op::Equal)) => {
                if self.is_a_small_percentage(other) {
                    return Ok(());
                }
                let small = (n * 1e4).round() / 1e4;
                format!(
                    "write {}% or {small}%, whichever you mean",
                    (n * 1e4).round() / 100.0
                )
            }
            _ => return Ok(()),
        };
        let cause =
            format!("`{typed}` is a percentage, so `{beside}` could be out of 1 or out of 100");
        fault(other.span.clone(), cause, fix)
    }

    fn divide(&mut self, a: &mut Part, b: &mut Part) -> Result<Unit, Fault> {
        if b.is_open() && !a.is_open() && a.unit != Percentage {
            b.make_fraction();
        }
        let is_in_per_cent = |part: &Part| part.is_open() || part.unit == Percentage;
        Ok(match (a.unit, b.unit, b.bare_number()) {
            (Percentage, Written, _) => return self.refuse_sign(b),
            _ if is_in_per_cent(a) && is_in_per_cent(b) => {
                self.level(Op::Divide, a, b).map(|_| Ratio)?
            }
            // The author has made the fraction already.
            (Written | OfRatio | Percentage, _, Some(100.0)) => Ratio,
            (Portion | Hundredfold, _, Some(100.0)) => Plain,
            (Portion, _, None | Some(10.0..)) if a.says_a_hundred_per_cent() => OfRatio,
            (Written | Portion | OfRatio, ..) => a.unit,
            (Percentage | Hundredfold, ..) => Percentage,
            _ if a.bare_number() == Some(100.0) => Percentage,
            // `men / 2` is a number of men, where `arrived / 34` is a ratio.
            (Plain, _, Some(..10.0)) => Plain,
            (Plain | Ratio, Plain | Ratio | Multiple, _) => Ratio,
            _ => Multiple,
        })
    }
}

fn multiply(a: &mut Part, b: &mut Part) -> Unit {
    // What has a per cent sign comes first, and a bare number second.
    let (a, b) = if b.is_open() || a.bare_number().is_some() {
        (b, a)
    } else {
        (a, b)
    };
    if a.is_open() {
        return match (b.unit, b.bare_number()) {
            (unit @ (Written | Portion | OfRatio | Percentage), _) => {
                let unit = if a.unit == Portion && unit != Percentage {
                    Portion
                } else {
                    unit
                };
                a.make_fraction();
                unit
            }
            // The author has made the fraction already.
            (_, Some(0.01)) => Plain,
            (Ratio, None) if a.unit == Written => OfRatio,
            _ => Portion,
        };
    }
    match (a.unit, b.unit, b.bare_number()) {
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
