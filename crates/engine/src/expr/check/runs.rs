//! What a run of numbers means: in a test such as `2d6 == 6-8` or `5+ on d6`, and as an amount.

use super::*;
use crate::band::Band;
use crate::expr::lexer::{Token, lexemes};
use crate::expr::syntax::Run;
use crate::expr::{Literal, Unit};
use crate::throw::Throw;

impl Checker<'_> {
    /// `day == 1-3`.
    pub(super) fn in_run(&mut self, subject: &Syntax, op: Op, run: &Run) -> Result<Part, Fault> {
        let subject = self.check(subject)?;
        if subject.span.start < run.span().start {
            self.refuse_dashed_odds(&subject, &run.span())?;
        }
        if !matches!(op, Op::Equal | Op::Unequal) {
            let fix = format!(
                "for the range write `{} == {}`; for the subtraction, {}; or give one end of the range",
                self.typed(&subject),
                &self.text[run.span()],
                difference(run)
            );
            return self.range_or_subtraction(run, fix);
        }
        let [low, high] =
            [&run.low, &run.high].map(|end| Part::literal(end.value, end.span.clone()));
        self.between(subject, op, low, high)
    }

    /// `5+ on d6`, where `words` are those before the dice.
    pub(super) fn in_band(
        &mut self,
        roll: &Syntax,
        band: Band,
        words: &Range<usize>,
    ) -> Result<Part, Fault> {
        let roll = self.check(roll)?;
        let end = |end: i64| Part::literal(Literal::Number(end as f64), words.clone());
        match (band.low, band.high) {
            (Some(low), None) => self.compare(end(low), Op::AtMost, roll),
            (None, _) => self.compare(end(band.last()), Op::AtLeast, roll),
            (Some(low), Some(high)) => self.between(roll, Op::Equal, end(low), end(high)),
        }
    }

    /// One subject serves both ends, so that dice are rolled once.
    fn between(&mut self, subject: Part, op: Op, low: Part, high: Part) -> Result<Part, Fault> {
        let span = subject.span.start.min(low.span.start)..subject.span.end.max(high.span.end);
        let [against_low, joint, against_high] = match op {
            Op::Equal => [Op::AtLeast, Op::And, Op::AtMost],
            _ => [Op::Less, Op::Or, Op::More],
        };
        self.note_limit(&subject);
        let low = self.combine(against_low, subject.clone(), low)?;
        let high = self.combine(against_high, subject.clone(), high)?;
        let test = Part::new(Node::pair(joint, low.node, high.node), Kind::YesOrNo, span);
        self.note_test(&test, &[self.lone_handful(&subject.node)]);
        Ok(test)
    }

    /// Refuses `odds >= 3-2`, where the dash is hardly a minus sign. `other` is what `subject` is compared with.
    pub(super) fn refuse_dashed_odds(
        &self,
        subject: &Part,
        other: &Range<usize>,
    ) -> Result<(), Fault> {
        if subject.unit != Unit::Ratio {
            return Ok(());
        }
        let text = &self.text[other.clone()];
        let [first, dash, second, ..] = &lexemes(text)?[..] else {
            return Ok(());
        };
        let is_dashed = matches!(
            [first.token, dash.token, second.token],
            [
                Token::Literal(_),
                Token::Op(Op::Subtract),
                Token::Literal(_)
            ]
        );
        let typed = &text[..second.span.end];
        if !is_dashed || typed.contains([' ', '%', '.']) {
            return Ok(());
        }
        let [first, second] = [first, second].map(|number| &text[number.span.clone()]);
        fault(
            other.start..other.start + typed.len(),
            format!("`{typed}` could be odds or a subtraction"),
            format!("for odds write `{first}/{second}`; for the subtraction, its result"),
        )
    }

    /// `1-3` as any of those numbers.
    pub(super) fn any_of(
        &mut self,
        run: &Run,
        could_be_a_subtraction: bool,
    ) -> Result<Part, Fault> {
        let typed = &self.text[run.span()];
        let low = run.low.value.number();
        let high = run.high.value.number();
        let fix = if self.writer == Writer::Player {
            "a player's orders never roll dice, so give one number".to_owned()
        } else if run.is_dashed && self.expected == Expected::Chance {
            "for a roll give its percentage, or a test such as `d6 <= 2 + 1`".to_owned()
        } else if could_be_a_subtraction && self.expected == Expected::YesOrNo {
            format!("to test a range, leave `{typed}` alone on its side of `==`")
        } else if could_be_a_subtraction {
            format!("for the range write `({typed})`")
        } else if low.fract() != 0.0 || high.fract() != 0.0 {
            "a range runs between whole numbers, so divide one, as in `(1-3) / 2`".to_owned()
        } else {
            return self.handful(Throw::between(low as u32, high as u32), None, run.span());
        };
        let difference = difference(run);
        let fix = format!("{fix}; for the subtraction, work it out: {typed} is {difference}");
        self.range_or_subtraction(run, fix)
    }

    fn range_or_subtraction(&self, run: &Run, fix: String) -> Result<Part, Fault> {
        let typed = &self.text[run.span()];
        let cause = format!("`{typed}` could be a range or a subtraction");
        fault(run.span(), cause, fix)
    }
}

/// What `run` comes to as a subtraction.
fn difference(run: &Run) -> f64 {
    ((run.low.value.number() - run.high.value.number()) * 1e6).round() / 1e6
}
