//! The one grammar: an expression's tokens as a tree, before any name in it has a meaning.

mod runs;

pub(super) use runs::Run;

use super::lexer::{Lexeme, Token, lexemes};
use super::node::Op;
use super::{Fault, Literal, fault};
use crate::band::Band;
use crate::names::in_lower_case;
use crate::throw::Throw;
use std::ops::Range;

const MOST_LETTERS: usize = 4000;
const MOST_TOKENS: usize = 600;
const MOST_NESTING: usize = 32;

/// A part of an expression, as it was typed.
#[derive(Debug)]
pub(super) struct Syntax {
    pub(super) form: Form,
    pub(super) span: Range<usize>,
}

#[derive(Debug)]
pub(super) enum Form {
    Literal(Literal),
    /// A fact, a knob, or a word such as `always`.
    Name,
    Dice(Throw),
    /// `(d3)d6`.
    SoManyDice {
        how_many: Box<Syntax>,
        throw: Throw,
    },
    /// `same 2d6` or `another 2d6`.
    WhichRoll {
        is_same: bool,
        word: Range<usize>,
        dice: Box<Syntax>,
    },
    /// `1-3` as any of those numbers.
    AnyOf {
        run: Run,
        could_be_a_subtraction: bool,
    },
    Bracketed(Box<Syntax>),
    Call(Function, Vec<Syntax>),
    Not(Box<Syntax>),
    /// `-x` or `+x`.
    Signed(Op, Box<Syntax>),
    /// A sum, a product, a comparison, an `and` or an `or`.
    Binary(Op, Box<[Syntax; 2]>),
    /// `day == 1-3`, or `1-3 == day`.
    InRun {
        subject: Box<Syntax>,
        op: Op,
        run: Run,
    },
    /// `5+ on d6`.
    Needs {
        band: Band,
        words: Range<usize>,
        roll: Box<Syntax>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Function {
    /// `min` or `max`, of two numbers or more.
    Extreme(Op),
    /// `floor`, `ceil`, `round` or `abs`.
    OfOneNumber(Op),
    If,
    Mod,
    Count,
}

/// How tightly a sign holds what stands beside it, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Nothing,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
}

impl Binding {
    fn of(op: Op) -> Self {
        match op {
            Op::Or => Self::Or,
            Op::And => Self::And,
            Op::Add | Op::Subtract => Self::Sum,
            Op::Multiply | Op::Divide | Op::Remainder => Self::Product,
            _ => Self::Comparison,
        }
    }
}

impl Syntax {
    pub(super) fn parse(text: &str) -> Result<Self, Fault> {
        if text.len() > MOST_LETTERS {
            return too_long();
        }
        let lexemes = lexemes(text)?;
        if lexemes.len() > MOST_TOKENS {
            return too_long();
        }
        let mut parser = Parser {
            text,
            lexemes,
            next: 0,
            depth: 0,
        };
        let whole = parser.expression(Binding::Nothing)?;
        parser.expect(Token::End, "`and`, `or`, a comparison or the end")?;
        Ok(whole)
    }

    /// Its own words, out of the `text` that was parsed.
    pub(super) fn typed<'t>(&self, text: &'t str) -> &'t str {
        &text[self.span.clone()]
    }
}

struct Parser<'t> {
    text: &'t str,
    lexemes: Vec<Lexeme>,
    next: usize,
    depth: usize,
}

impl Parser<'_> {
    /// The token so many places after the next.
    fn ahead(&self, places: usize) -> Token {
        let lexeme = self.lexemes.get(self.next + places);
        lexeme.map_or(Token::End, |it| it.token)
    }

    fn is_word_ahead(&self, places: usize, word: &str) -> bool {
        self.ahead(places) == Token::Name
            && self.text[self.lexemes[self.next + places].span.clone()].eq_ignore_ascii_case(word)
    }

    fn peek(&self) -> &Lexeme {
        &self.lexemes[self.next.min(self.lexemes.len() - 1)]
    }

    fn take(&mut self) -> Lexeme {
        let lexeme = self.peek().clone();
        self.next += 1;
        lexeme
    }

    fn expect(&mut self, wanted: Token, words: &str) -> Result<(), Fault> {
        let Lexeme { token, span } = self.take();
        if token == wanted {
            Ok(())
        } else {
            unexpected(self.text, span, words)
        }
    }

    /// The `form` of all that has been taken since the byte `start`.
    fn since(&self, start: usize, form: Form) -> Syntax {
        let span = start..self.lexemes[self.next - 1].span.end;
        Syntax { form, span }
    }

    fn expression(&mut self, tighter_than: Binding) -> Result<Syntax, Fault> {
        let start = self.peek().span.start;
        let test = if tighter_than < Binding::Comparison {
            self.test_that_starts_with_its_totals()?
        } else {
            None
        };
        let mut has_compared = test.is_some();
        let mut left = match test {
            Some(test) => self.since(start, test),
            None => self.operand()?,
        };
        while let Token::Op(op) = self.ahead(0)
            && Binding::of(op) > tighter_than
        {
            let sign = self.take().span;
            if has_compared && op.compares() {
                let fix = "for a range write `x == 1-3`";
                return fault(sign, "comparisons cannot be chained", fix);
            }
            has_compared = op.compares();
            let form = match self.run_compared_by(op) {
                Some(run) => Form::InRun {
                    subject: Box::new(left),
                    op,
                    run,
                },
                None => Form::Binary(op, Box::new([left, self.expression(Binding::of(op))?])),
            };
            left = self.since(start, form);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Syntax, Fault> {
        let first = self.peek().span.clone();
        self.depth += 1;
        if self.depth > MOST_NESTING {
            let cause = format!("it nests deeper than the limit of {MOST_NESTING}");
            return fault(first, cause, "use fewer brackets");
        }
        let form = match self.run_as_an_amount() {
            Some(form) => form,
            None => self.single_operand()?,
        };
        self.depth -= 1;
        Ok(self.since(first.start, form))
    }

    fn single_operand(&mut self) -> Result<Form, Fault> {
        let Lexeme { token, span } = self.take();
        Ok(match token {
            Token::Literal(literal) => Form::Literal(literal),
            Token::Dice(throw) => Form::Dice(throw),
            Token::Name if self.ahead(0) == Token::Open => self.call(span)?,
            Token::Name => self.name_or_which_roll(span)?,
            Token::Not => Form::Not(self.expression(Binding::Not)?.into()),
            Token::Op(op @ (Op::Add | Op::Subtract)) => {
                Form::Signed(op, self.expression(Binding::Sign)?.into())
            }
            Token::Open => self.bracket()?,
            _ => return unexpected(self.text, span, "a number, a name or an opening bracket"),
        })
    }

    /// `same` and `another` are names like any other, unless dice follow.
    fn name_or_which_roll(&mut self, word: Range<usize>) -> Result<Form, Fault> {
        let dice_follow = matches!(self.ahead(0), Token::Dice(_)) || self.is_word_ahead(0, "count");
        if !dice_follow {
            return Ok(Form::Name);
        }
        let is_same = match &*in_lower_case(&self.text[word.clone()]) {
            "same" => true,
            "another" => false,
            _ => return Ok(Form::Name),
        };
        Ok(Form::WhichRoll {
            is_same,
            word,
            dice: self.operand()?.into(),
        })
    }

    /// What follows an opening bracket. Dice with no number of their own take it from the bracket before them.
    fn bracket(&mut self) -> Result<Form, Fault> {
        let inner = Box::new(self.last_in_brackets("a closing bracket")?);
        let Lexeme { token, span } = self.peek().clone();
        match token {
            Token::Dice(throw) if self.text[span].starts_with(['d', 'D']) => {
                self.next += 1;
                Ok(Form::SoManyDice {
                    how_many: inner,
                    throw,
                })
            }
            _ => Ok(Form::Bracketed(inner)),
        }
    }

    fn call(&mut self, name: Range<usize>) -> Result<Form, Fault> {
        let function = match &*in_lower_case(&self.text[name.clone()]) {
            "min" => Function::Extreme(Op::Min),
            "max" => Function::Extreme(Op::Max),
            "floor" => Function::OfOneNumber(Op::Floor),
            "ceil" => Function::OfOneNumber(Op::Ceil),
            "round" => Function::OfOneNumber(Op::Round),
            "abs" => Function::OfOneNumber(Op::Abs),
            "if" => Function::If,
            "mod" => Function::Mod,
            "count" => Function::Count,
            other => {
                let fix = "use min, max, if, floor, ceil, round, abs, mod or count";
                return fault(name, format!("there is no function `{other}`"), fix);
            }
        };
        self.next += 1;
        let arguments = match function {
            Function::Extreme(_) => self.two_arguments_or_more(),
            Function::If => self.arguments(3, "`if(condition, value if so, value if not)`"),
            Function::Mod => self.arguments(2, "`mod(number, divisor)`"),
            Function::OfOneNumber(_) | Function::Count => self.arguments(1, "a closing bracket"),
        };
        Ok(Form::Call(function, arguments?))
    }

    fn arguments(&mut self, count: usize, wanted: &str) -> Result<Vec<Syntax>, Fault> {
        let mut arguments = Vec::with_capacity(count);
        for _ in 1..count {
            arguments.push(self.expression(Binding::Nothing)?);
            self.expect(Token::Comma, wanted)?;
        }
        arguments.push(self.last_in_brackets(wanted)?);
        Ok(arguments)
    }

    fn two_arguments_or_more(&mut self) -> Result<Vec<Syntax>, Fault> {
        const WANTED: &str = "a comma and another number, or a closing bracket after two";
        let mut arguments = vec![self.expression(Binding::Nothing)?];
        while arguments.len() < 2 || self.ahead(0) != Token::Close {
            self.expect(Token::Comma, WANTED)?;
            arguments.push(self.expression(Binding::Nothing)?);
        }
        self.next += 1;
        Ok(arguments)
    }

    fn last_in_brackets(&mut self, wanted: &str) -> Result<Syntax, Fault> {
        let last = self.expression(Binding::Nothing)?;
        self.expect(Token::Close, wanted)?;
        Ok(last)
    }
}

fn too_long<T>() -> Result<T, Fault> {
    let cause =
        format!("it is longer than the limit of {MOST_LETTERS} letters or {MOST_TOKENS} parts");
    fault(0..1, cause, "shorten it")
}

/// Refuses what stands at `span` of `text`, where something else was `wanted`.
pub(super) fn unexpected<T>(text: &str, span: Range<usize>, wanted: &str) -> Result<T, Fault> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let found = &text[span.clone()];
    let is_between_digits =
        text[..span.start].ends_with(is_digit) && text[span.end..].starts_with(is_digit);
    if found == "," && is_between_digits {
        let fix = "write it with a point, as in 1.5";
        return fault(span, "this is a decimal comma", fix);
    }
    if ends_with_a_roll_to_reach(&text[..span.start]) {
        let fix = "add the number that is missing; or, for a roll to reach, name its dice, as in `5+ on d6 + 1`";
        return fault(span, "no number follows the plus sign", fix);
    }
    let cause = match found {
        "" => "it stops too soon".to_owned(),
        _ => format!("`{found}` is out of place"),
    };
    fault(span, cause, format!("expected {wanted}"))
}

/// Whether the last word of `text` is something like `5+`.
pub(super) fn ends_with_a_roll_to_reach(text: &str) -> bool {
    let before_plus = text.trim_end().strip_suffix('+');
    let last_word = before_plus.and_then(|text| text.rsplit([' ', '(', ',']).next());
    last_word.is_some_and(|word| word.parse::<u32>().is_ok())
}
