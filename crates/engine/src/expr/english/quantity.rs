//! A formula as a noun: "2d6 plus twice the number of rounds fought".

use super::{English, Meaning, Quantity, Statement, unbracketed};
use crate::expr::Literal;
use crate::expr::node::Op;
use crate::expr::syntax::{Form, Function, Syntax};
use crate::words::listed;

impl English<'_> {
    pub(super) fn quantity(&self, syntax: &Syntax) -> Quantity {
        let brief = self.in_signs(syntax);
        Quantity {
            number: self.constant(syntax).map(|it| it.number),
            is_brief: brief.is_some(),
            words: brief.unwrap_or_else(|| self.spelt_out(syntax)),
        }
    }

    /// Numbers and plain dice, as a wargamer writes them: "2d6 − 1".
    fn in_signs(&self, syntax: &Syntax) -> Option<String> {
        let typed = syntax.typed(self.text);
        Some(match &syntax.form {
            Form::Literal(_) => typed.to_owned(),
            Form::Dice(throw) if throw.is_plain() => typed.to_lowercase(),
            Form::Name => match self.meaning_of(syntax)? {
                Meaning::Knob(cell) => cell.show().replace('-', "−"),
                Meaning::Fact(..) => return None,
            },
            Form::Bracketed(inner) => format!("({})", self.in_signs(inner)?),
            Form::Signed(Op::Subtract, inner) => format!("−{}", self.in_signs(inner)?),
            Form::Signed(_, inner) => self.in_signs(inner)?,
            Form::Binary(op, sides) => {
                let sign = match op {
                    Op::Add => '+',
                    Op::Subtract => '−',
                    Op::Multiply => '×',
                    Op::Divide => '÷',
                    _ => return None,
                };
                let [left, right] = &**sides;
                format!("{} {sign} {}", self.in_signs(left)?, self.in_signs(right)?)
            }
            _ => return None,
        })
    }

    /// Whether it is a number, a date or a knob, and nothing more.
    pub(super) fn is_one_value(&self, syntax: &Syntax) -> bool {
        matches!(syntax.form, Form::Literal(_))
            || matches!(self.meaning_of(syntax), Some(Meaning::Knob(_)))
    }

    /// Whether it has dice or facts.
    pub(super) fn hangs_on_play(&self, syntax: &Syntax) -> bool {
        match &syntax.form {
            Form::Bracketed(inner) | Form::Signed(_, inner) => self.hangs_on_play(inner),
            Form::Binary(_, sides) => sides.iter().any(|side| self.hangs_on_play(side)),
            _ => !self.is_one_value(syntax),
        }
    }

    fn spelt_out(&self, syntax: &Syntax) -> String {
        if let Some((amount, condition)) = self.conditional(syntax) {
            return format!("{amount} if {condition}, and otherwise 0");
        }
        let typed = syntax.typed(self.text);
        match &syntax.form {
            Form::Name => match self.phrase_of(syntax) {
                Some(phrase) => phrase.words().to_owned(),
                None => typed.to_lowercase().replace('_', " "),
            },
            Form::Dice(throw) => throw.in_words(),
            Form::SoManyDice { how_many, throw } => {
                let count = self.quantity(how_many).words;
                format!("the total of as many {} as {count}", throw.in_words())
            }
            Form::WhichRoll { is_same, dice, .. } => {
                let which = if *is_same { "the same" } else { "a fresh" };
                format!("{which} roll of {}", self.quantity(dice).words)
            }
            Form::AnyOf { run, .. } => {
                let low = &self.text[run.low.span.clone()];
                let high = &self.text[run.high.span.clone()];
                format!("a random number from {low} to {high}")
            }
            Form::Bracketed(inner) => format!("({})", self.quantity(inner).words),
            Form::Signed(Op::Subtract, inner) => format!("minus {}", self.operand(inner)),
            Form::Signed(_, inner) => self.quantity(inner).words,
            Form::Binary(op, sides) => self.arithmetic(*op, sides),
            Form::Call(function, arguments) => self.call(*function, arguments),
            _ => typed.to_owned(),
        }
    }

    /// An amount that is 0 unless something holds, and that condition.
    fn conditional(&self, syntax: &Syntax) -> Option<(String, Statement)> {
        let said = |amount, test| Some((self.quantity(amount).words, self.statement(test, true)));
        match &syntax.form {
            _ if self.is_a_test(syntax) => Some(("1".to_owned(), self.statement(syntax, true))),
            Form::Bracketed(inner) => self.conditional(inner),
            Form::Binary(Op::Multiply, sides) => match &**sides {
                [amount, test] | [test, amount]
                    if self.is_a_test(test) && !self.is_a_test(amount) =>
                {
                    said(amount, test)
                }
                _ => None,
            },
            Form::Call(Function::If, parts) if is_nought(&parts[2]) => said(&parts[1], &parts[0]),
            _ => None,
        }
    }

    fn arithmetic(&self, op: Op, [left, right]: &[Syntax; 2]) -> String {
        let first = self.operand(left);
        let sign = match op {
            Op::Add => "plus",
            Op::Subtract => "less",
            Op::Multiply => "times",
            Op::Divide => "divided by",
            _ => return self.remainder(left, right),
        };
        if matches!(op, Op::Add | Op::Subtract)
            && let Some((amount, condition)) = self.conditional(right)
        {
            return format!("{first} ({sign} {amount} if {condition})");
        }
        let second = self.operand(right);
        match op {
            Op::Divide if second == "2" => format!("half {first}"),
            _ => format!("{first} {sign} {second}"),
        }
    }

    fn remainder(&self, number: &Syntax, divisor: &Syntax) -> String {
        let [number, divisor] = [number, divisor].map(|it| self.operand(it));
        format!("the remainder when {number} is divided by {divisor}")
    }

    /// In brackets, if the words beside it could otherwise be taken for a part of it.
    fn operand(&self, syntax: &Syntax) -> String {
        let Quantity {
            words, is_brief, ..
        } = self.quantity(syntax);
        let is_open_ended = match &syntax.form {
            Form::Call(..) | Form::SoManyDice { .. } | Form::Binary(Op::Remainder, _) => true,
            _ => self.conditional(syntax).is_some(),
        };
        if is_open_ended && !is_brief {
            format!("({words})")
        } else {
            words
        }
    }

    fn call(&self, function: Function, arguments: &[Syntax]) -> String {
        let said = |syntax| self.quantity(syntax).words;
        match (function, arguments) {
            (Function::If, [test, yes, no]) => {
                let test = self.statement(test, true);
                format!(
                    "{} if {test}, and otherwise {}",
                    self.operand(yes),
                    said(no)
                )
            }
            (Function::Extreme(op), _) => {
                let which = match (op, arguments.len()) {
                    (Op::Min, 2) => "lesser",
                    (Op::Min, _) => "least",
                    (_, 2) => "greater",
                    _ => "greatest",
                };
                let all: Vec<_> = arguments.iter().map(|it| self.operand(it)).collect();
                format!("the {which} of {}", listed(&all))
            }
            (Function::Mod, [number, divisor]) => self.remainder(number, divisor),
            (Function::OfOneNumber(op), [number]) => {
                let how = match op {
                    Op::Floor => "rounded down",
                    Op::Ceil => "rounded up",
                    Op::Round => "to the nearest whole number",
                    _ => "without any minus sign",
                };
                format!("{}, {how}", said(number))
            }
            _ => match self.standing_of(unbracketed(&arguments[0]), true) {
                Some((dice, standing)) => {
                    format!("the number of dice in {} that show {standing}", said(dice))
                }
                None => said(&arguments[0]),
            },
        }
    }
}

/// Whether it is a 0 that was written out.
pub(super) fn is_nought(syntax: &Syntax) -> bool {
    matches!(syntax.form, Form::Literal(Literal::Number(0.0)))
}
