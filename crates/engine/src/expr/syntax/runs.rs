//! Telling a run of numbers from a subtraction: `2d6 == 6-8`, `date != 20-25 July`, and `1-3` as an amount.

use super::*;
use crate::calendar;

/// A rising pair of numbers, with a dash or `to` between them.
#[derive(Debug)]
pub(in crate::expr) struct Run {
    pub(in crate::expr) low: End,
    pub(in crate::expr) high: End,
    pub(in crate::expr) is_dashed: bool,
}

#[derive(Debug)]
pub(in crate::expr) struct End {
    pub(in crate::expr) value: Literal,
    pub(in crate::expr) span: Range<usize>,
}

/// What a [`Run`] with a dash is, in the place where it stands.
#[derive(PartialEq)]
enum Dashed {
    Range,
    Subtraction,
    Either,
}

impl Run {
    const TOKENS: usize = 3;

    pub(in crate::expr) fn span(&self) -> Range<usize> {
        self.low.span.start..self.high.span.end
    }

    /// Whether its ends are neither dates nor percentages.
    fn is_plain(&self) -> bool {
        matches!(self.low.value, Literal::Number(_))
    }
}

impl Parser<'_> {
    fn run_ahead(&self) -> Option<Run> {
        let [first, between, last] = self.lexemes.get(self.next..)?.first_chunk()?;
        let (Token::Literal(low), Token::Literal(high)) = (first.token, last.token) else {
            return None;
        };
        let is_dashed = between.token == Token::Op(Op::Subtract);
        if !is_dashed && !self.is_word_ahead(1, "to") {
            return None;
        }
        // A month or a per cent sign belongs to both ends.
        let (low, high) = match (low, high) {
            (Literal::Number(day), Literal::Date(last_day)) => {
                let first_day = calendar::in_month_of(day, last_day as i64)?;
                (Literal::Date(first_day as f64), high)
            }
            (Literal::Number(low), Literal::Percent(_)) => (Literal::Percent(low), high),
            (Literal::Percent(_), Literal::Number(high)) => (low, Literal::Percent(high)),
            ends => ends,
        };
        let is_date = |end: Literal| matches!(end, Literal::Date(_));
        let end = |value, lexeme: &Lexeme| End {
            value,
            span: lexeme.span.clone(),
        };
        (low.number() < high.number() && is_date(low) == is_date(high)).then(|| Run {
            low: end(low, first),
            high: end(high, last),
            is_dashed,
        })
    }

    /// The same, unless it is the start of a longer sum.
    fn lone_run_ahead(&self) -> Option<Run> {
        let goes_on = matches!(self.ahead(Run::TOKENS),
            Token::Op(op) if Binding::of(op) > Binding::Comparison);
        self.run_ahead().filter(|_| !goes_on)
    }

    /// `5+ on d6` or `1-3 == day`, if such a test comes next.
    pub(super) fn test_that_starts_with_its_totals(&mut self) -> Result<Option<Form>, Fault> {
        if let Token::Needs(band) = self.ahead(0) {
            let words = self.take().span;
            let roll = self.expression(Binding::Comparison)?.into();
            return Ok(Some(Form::Needs { band, words, roll }));
        }
        if let Token::Op(op @ (Op::Equal | Op::Unequal)) = self.ahead(Run::TOKENS)
            && let Some(run) = self.run_ahead()
        {
            self.next += Run::TOKENS + 1;
            let subject = self.expression(Binding::Comparison)?.into();
            return Ok(Some(Form::InRun { subject, op, run }));
        }
        Ok(None)
    }

    /// Takes the run that follows the comparison `op`, if one does.
    pub(super) fn run_compared_by(&mut self, op: Op) -> Option<Run> {
        let run = self.lone_run_ahead()?;
        let is_compared =
            matches!(op, Op::Equal | Op::Unequal) || (op.compares() && run.is_plain());
        if is_compared {
            self.next += Run::TOKENS;
        }
        is_compared.then_some(run)
    }

    /// Takes `1-3` as any of those numbers, if that comes next and could be a number of its own.
    pub(super) fn run_as_an_amount(&mut self) -> Option<Form> {
        let run = self.run_ahead().filter(Run::is_plain)?;
        let reading = if run.is_dashed {
            self.reading_of_dashed(&run)
        } else {
            Dashed::Range
        };
        if reading == Dashed::Subtraction {
            return None;
        }
        self.next += Run::TOKENS;
        Some(Form::AnyOf {
            run,
            could_be_a_subtraction: reading == Dashed::Either,
        })
    }

    fn reading_of_dashed(&self, run: &Run) -> Dashed {
        let before = |places: usize| Some(self.lexemes[self.next.checked_sub(places)?].token);
        let after = |places: usize| self.ahead(Run::TOKENS + places);
        let is_comparison =
            |token: Option<Token>| matches!(token, Some(Token::Op(op)) if op.compares());
        let is_alone = self.lexemes.len() == Run::TOKENS + 1;
        // Inside a longer formula, spaces round the dash make it a minus sign.
        if !is_alone && self.text[run.span()].contains(' ') {
            return Dashed::Subtraction;
        }
        let starts_a_number = matches!(before(1), None | Some(Token::Open | Token::Comma));
        let ends_a_term = !matches!(after(0), Token::Op(op) if Binding::of(op) == Binding::Product);
        let is_set_apart = self.text[run.span().end..].starts_with(' ');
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
}
