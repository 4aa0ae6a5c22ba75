//! A formula for a score, taken apart into what each thing earns.

use super::quantity::is_nought;
use super::{Constant, English, Statement, unbracketed};
use crate::expr::Phrase;
use crate::expr::node::Op;
use crate::expr::syntax::{Form, Function, Syntax};
use crate::table::Cell;
use crate::words::capital;

/// A row of a table of points. The score is the total of its rows.
pub(crate) struct Price {
    pub(crate) what: String,
    pub(crate) points: Cell,
}

/// What the formula round a part of it does to that part.
#[derive(Clone, Default)]
struct Context {
    is_taken_away: bool,
    factors: Vec<Constant>,
    conditions: Vec<Statement>,
}

impl Context {
    fn given(&self, condition: Statement) -> Self {
        let mut context = self.clone();
        context.conditions.push(condition);
        context
    }

    fn negated(&self) -> Self {
        Self {
            is_taken_away: !self.is_taken_away,
            ..self.clone()
        }
    }

    /// The row for some `things`, or for the conditions alone.
    fn price(&self, things: Option<String>, is_a_multiple: bool) -> Price {
        let condition = Statement::joined(true, self.conditions.clone());
        let what = match things {
            Some(things) if condition.is_always() => things,
            Some(things) => format!("{things}, if {condition}"),
            None if condition.is_always() => "in every game".to_owned(),
            None => format!("if {condition}"),
        };
        let product: f64 = self.factors.iter().map(|it| it.number).product();
        let points = if self.is_taken_away {
            -product
        } else {
            product
        };
        let size = (points.abs() * 1e9).round() / 1e9;
        let sign = if points < 0.0 { '−' } else { '+' };
        let shown = if is_a_multiple {
            format!("{sign}{size} times that")
        } else {
            format!("{sign}{size}")
        };
        Price {
            what: capital(&what),
            points: Cell {
                assumed: self.factors.iter().any(|it| it.cell.assumed),
                changed: self.factors.iter().any(|it| it.cell.changed),
                ..Cell::number(points, shown)
            },
        }
    }
}

impl English<'_> {
    pub(crate) fn prices(&self) -> Vec<Price> {
        let mut prices = Vec::new();
        if let Ok(syntax) = Syntax::parse(self.text) {
            self.add_prices(&syntax, &Context::default(), &mut prices);
        }
        prices
    }

    fn add_prices(&self, syntax: &Syntax, context: &Context, prices: &mut Vec<Price>) {
        match &syntax.form {
            _ if is_nought(syntax) => {}
            Form::Bracketed(inner) | Form::Signed(Op::Add, inner) => {
                self.add_prices(inner, context, prices);
            }
            Form::Signed(_, inner) => self.add_prices(inner, &context.negated(), prices),
            Form::Binary(op @ (Op::Add | Op::Subtract), sides) => {
                self.add_prices(&sides[0], context, prices);
                match op {
                    Op::Add => self.add_prices(&sides[1], context, prices),
                    _ => self.add_prices(&sides[1], &context.negated(), prices),
                }
            }
            Form::Call(Function::If, parts) => {
                for (branch, holds) in parts[1..].iter().zip([true, false]) {
                    let context = context.given(self.statement(&parts[0], holds));
                    self.add_prices(branch, &context, prices);
                }
            }
            _ => self.add_product(syntax, context.clone(), prices),
        }
    }

    fn add_product(&self, product: &Syntax, mut context: Context, prices: &mut Vec<Price>) {
        let mut factors = Vec::new();
        let mut divisors = Vec::new();
        take_apart(product, &mut factors, &mut divisors);
        let mut things = Vec::new();
        for factor in factors {
            match self.constant(factor) {
                Some(constant) => context.factors.push(constant),
                None if self.is_a_test(factor) => {
                    context.conditions.push(self.statement(factor, true));
                }
                None => things.push(factor),
            }
        }
        match (&things[..], &divisors[..]) {
            ([], []) => prices.push(context.price(None, false)),
            ([thing], []) if let Some(each) = self.each(thing) => {
                prices.push(context.price(Some(each), false));
            }
            ([thing], []) if thing.span != product.span => self.add_prices(thing, &context, prices),
            _ => {
                let said = |part: &&Syntax| match part.form {
                    Form::Call(..) if things.len() + divisors.len() > 1 => {
                        format!("({})", self.quantity(part).words)
                    }
                    _ => self.quantity(part).words,
                };
                let mut words = Vec::from_iter(things.iter().map(said)).join(" times ");
                if words.is_empty() {
                    words = "1".to_owned();
                }
                for divisor in &divisors {
                    words += &format!(" divided by {}", said(divisor));
                }
                prices.push(context.price(Some(words), true));
            }
        }
    }

    /// "each point burned, up to 4".
    fn each(&self, things: &Syntax) -> Option<String> {
        if let Form::Call(Function::Extreme(Op::Min), parts) = &unbracketed(things).form
            && let [one, other] = &parts[..]
        {
            let (things, most) = match self.constant(one) {
                Some(most) => (other, most),
                None => (one, self.constant(other)?),
            };
            let most = most.cell.show();
            return Some(format!("{}, counting at most {most}", self.each(things)?));
        }
        match self.phrase_of(unbracketed(things))? {
            Phrase::Number(number) => number.each,
            _ => None,
        }
    }
}

fn take_apart<'s>(
    product: &'s Syntax,
    factors: &mut Vec<&'s Syntax>,
    divisors: &mut Vec<&'s Syntax>,
) {
    match &product.form {
        Form::Binary(Op::Multiply, sides) => {
            take_apart(&sides[0], factors, divisors);
            take_apart(&sides[1], factors, divisors);
        }
        Form::Binary(Op::Divide, sides) => {
            take_apart(&sides[0], factors, divisors);
            divisors.push(&sides[1]);
        }
        _ => factors.push(product),
    }
}
