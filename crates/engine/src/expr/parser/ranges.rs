//! A run of numbers: `2d6 == 6-8`, `date != 20-25 July`, `5+ on d6`, and `1-3` as an amount.

use super::*;
use crate::band::Band;
use crate::calendar;
use crate::expr::{Literal, Unit};
use crate::throw::Throw;

/// A rising pair of numbers, with a dash or `to` between them.
struct Pair {
    low: Part,
    high: Part,
    is_dashed: bool,
}

/// What a [`Pair`] with a dash is, in the place where it stands.
#[derive(PartialEq)]
enum Dashed {
    Range,
    Subtraction,
    Either,
}

impl Pair {
    const TOKENS: usize = 3;

    fn span(&self) -> Range<usize> {
        self.low.span.start..self.high.span.end
    }

    fn is_plain(&self) -> bool {
        self.low.kind == Kind::Number && self.low.percent.is_none()
    }

    fn ends(&self) -> [f64; 2] {
        [&self.low, &self.high].map(|end| end.constant().unwrap_or_default())
    }

    /// What it comes to as a subtraction.
    fn difference(&self) -> f64 {
        let [low, high] = self.ends();
        ((low - high) * 1e6).round() / 1e6
    }
}

impl Parser<'_> {
    fn pair_ahead(&self) -> Option<Pair> {
        let [(low, from), (between, _), (high, to)] =
            self.tokens.get(self.next..)?.first_chunk()?;
        let (&Token::Literal(low), &Token::Literal(high)) = (low, high) else {
            return None;
        };
        let is_dashed = match between {
            Token::Op(Op::Subtract) => true,
            Token::Name(word) if word == "to" => false,
            _ => return None,
        };
        // A month or a per cent sign belongs to both ends.
        let (low, high) = match (low, high) {
            (Literal::Number(day), Literal::Date(last)) => (
                Literal::Date(calendar::in_month_of(day, last as i64)? as f64),
                high,
            ),
            (Literal::Number(low), Literal::Percent(_)) => (Literal::Percent(low), high),
            (Literal::Percent(_), Literal::Number(high)) => (low, Literal::Percent(high)),
            ends => ends,
        };
        let low = Part::literal(low, from.clone());
        let high = Part::literal(high, to.clone());
        (low.constant() < high.constant() && low.kind == high.kind).then_some(Pair {
            low,
            high,
            is_dashed,
        })
    }

    /// The same, unless it is the start of a longer sum.
    fn lone_pair_ahead(&self) -> Option<Pair> {
        let goes_on =
            matches!(self.ahead(Pair::TOKENS), Token::Op(op) if binding(*op) > COMPARISON);
        self.pair_ahead().filter(|_| !goes_on)
    }

    /// `5+ on d6` or `1-3 == day`, if such a test comes next.
    pub(super) fn test_that_starts_with_its_totals(&mut self) -> Result<Option<Part>, Fault> {
        if let (Token::Needs(band), span) = self.peek() {
            self.next += 1;
            let roll = self.expression(COMPARISON)?;
            return self.in_band(roll, band, span).map(Some);
        }
        let (Some(pair), &Token::Op(op @ (Op::Equal | Op::Unequal))) =
            (self.lone_pair_ahead(), self.ahead(Pair::TOKENS))
        else {
            return Ok(None);
        };
        self.next += Pair::TOKENS + 1;
        let subject = self.expression(COMPARISON)?;
        self.in_range(subject, op, pair).map(Some)
    }

    /// The test of `subject` against a range, if one comes next.
    pub(super) fn compare_with_range(
        &mut self,
        subject: &Part,
        op: Op,
    ) -> Result<Option<Part>, Fault> {
        self.refuse_dashed_odds(subject)?;
        let Some(pair) = self.lone_pair_ahead() else {
            return Ok(None);
        };
        if matches!(op, Op::Equal | Op::Unequal) {
            self.next += Pair::TOKENS;
            return self.in_range(subject.clone(), op, pair).map(Some);
        }
        if !pair.is_plain() {
            return Ok(None);
        }
        let typed = &self.text[pair.span()];
        let fix = format!(
            "for the range write `{} == {typed}`; for the subtraction, {}; or give one end of the range",
            self.typed(subject),
            pair.difference()
        );
        fault(
            pair.span(),
            format!("`{typed}` could be a range or a subtraction"),
            fix,
        )
    }

    fn in_band(&mut self, roll: Part, band: Band, span: Range<usize>) -> Result<Part, Fault> {
        let end = |end: i64| Part::literal(Literal::Number(end as f64), span.clone());
        match (band.low, band.high) {
            (Some(low), None) => self.compare(end(low), Op::AtMost, roll),
            (None, _) => self.compare(end(band.last()), Op::AtLeast, roll),
            (Some(low), Some(high)) => self.in_range(
                roll,
                Op::Equal,
                Pair {
                    low: end(low),
                    high: end(high),
                    is_dashed: true,
                },
            ),
        }
    }

    /// One subject serves both ends, so that dice are rolled once.
    fn in_range(&mut self, subject: Part, op: Op, pair: Pair) -> Result<Part, Fault> {
        let span = subject.span.start.min(pair.span().start)..subject.span.end.max(pair.span().end);
        let [against_low, joint, against_high] = match op {
            Op::Equal => [Op::AtLeast, Op::And, Op::AtMost],
            _ => [Op::Less, Op::Or, Op::More],
        };
        self.limits.push(subject.span.clone());
        let low = self.combine(against_low, subject.clone(), pair.low)?;
        let high = self.combine(against_high, subject.clone(), pair.high)?;
        let test = Part::new(Node::pair(joint, low.node, high.node), Kind::YesOrNo, span);
        self.note_test(&test, &[subject.node]);
        Ok(test)
    }

    /// Refuses `odds >= 3-2`, where the dash is hardly a minus sign.
    fn refuse_dashed_odds(&self, subject: &Part) -> Result<(), Fault> {
        let numbers = self
            .tokens
            .get(self.next..)
            .and_then(|rest| rest.first_chunk());
        let Some(
            [
                (Token::Literal(_), first),
                (Token::Op(Op::Subtract), _),
                (Token::Literal(_), second),
            ],
        ) = numbers
        else {
            return Ok(());
        };
        let span = first.start..second.end;
        let typed = &self.text[span.clone()];
        if subject.unit != Unit::Ratio || typed.contains([' ', '%', '.']) {
            return Ok(());
        }
        let [first, second] = [first, second].map(|number| &self.text[number.clone()]);
        let fix = format!("for odds write `{first}/{second}`; for the subtraction, its result");
        fault(
            span,
            format!("`{typed}` could be odds or a subtraction"),
            fix,
        )
    }

    fn reading_of_dashed(&self, pair: &Pair) -> Dashed {
        let before = |places: usize| self.next.checked_sub(places).map(|at| &self.tokens[at].0);
        let after = |places: usize| self.ahead(Pair::TOKENS + places);
        let is_comparison =
            |token: Option<&Token>| matches!(token, Some(Token::Op(op)) if op.compares());
        let is_alone = self.tokens.len() == Pair::TOKENS + 1;
        // Inside a longer formula, spaces round the dash make it a minus sign.
        if !is_alone && self.text[pair.span()].contains(' ') {
            return Dashed::Subtraction;
        }
        let starts_a_number = matches!(before(1), None | Some(Token::Open | Token::Comma));
        let ends_a_term = !matches!(
            after(0),
            Token::Op(Op::Multiply | Op::Divide | Op::Remainder)
        );
        let is_set_apart = self.text[pair.span().end..].starts_with(' ');
        match (before(1), after(0)) {
            // Brackets beside a comparison are the way to subtract there.
            (Some(Token::Open), Token::Close)
                if is_comparison(before(2)) || is_comparison(Some(after(1))) =>
            {
                Dashed::Subtraction
            }
            (_, Token::End | Token::Close | Token::Comma) if starts_a_number => Dashed::Range,
            (_, Token::Op(Op::Add | Op::Subtract)) if starts_a_number => Dashed::Either,
            (sign, Token::Op(Op::Add | Op::Subtract)) if is_comparison(sign) && is_set_apart => {
                Dashed::Either
            }
            (_, Token::Op(Op::Multiply))
                if starts_a_number && matches!(after(1), Token::Literal(_)) =>
            {
                Dashed::Either
            }
            (Some(Token::Op(Op::Add)), _) if ends_a_term => Dashed::Either,
            _ => Dashed::Subtraction,
        }
    }

    /// `1-3` as any of those numbers, if that comes next and is a number of its own.
    pub(super) fn range_as_an_amount(&mut self) -> Result<Option<Part>, Fault> {
        let Some(pair) = self.pair_ahead().filter(Pair::is_plain) else {
            return Ok(None);
        };
        let reading = if pair.is_dashed {
            self.reading_of_dashed(&pair)
        } else {
            Dashed::Range
        };
        if reading == Dashed::Subtraction {
            return Ok(None);
        }
        let typed = &self.text[pair.span()];
        let refuse = |fix: String| {
            let fix = format!(
                "{fix}; for the subtraction, work it out: {typed} is {}",
                pair.difference()
            );
            fault(
                pair.span(),
                format!("`{typed}` could be a range or a subtraction"),
                fix,
            )
        };
        let [low, high] = pair.ends();
        if self.writer == Writer::Player {
            refuse("a player's orders never roll dice, so give one number".to_owned())
        } else if pair.is_dashed && self.expected == Expected::Chance {
            refuse("for a roll give its percentage, or a test such as `d6 <= 2 + 1`".to_owned())
        } else if reading == Dashed::Either && self.expected == Expected::YesOrNo {
            refuse(format!(
                "to test a range, leave `{typed}` alone on its side of `==`"
            ))
        } else if reading == Dashed::Either {
            refuse(format!("for the range write `({typed})`"))
        } else if low.fract() != 0.0 || high.fract() != 0.0 {
            refuse(
                "a range runs between whole numbers, so divide one, as in `(1-3) / 2`".to_owned(),
            )
        } else {
            self.next += Pair::TOKENS;
            self.handful(Throw::between(low as u32, high as u32), None, pair.span())
                .map(Some)
        }
    }
}
