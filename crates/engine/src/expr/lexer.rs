//! An expression's text as numbers, dice, dates, names and signs.

use super::node::Op;
use super::{Fault, Literal, fault};
use crate::band::Band;
use crate::calendar;
use crate::names::is_in_a_word;
use crate::throw::Throw;
use std::ops::Range;
use winnow::ascii::{Caseless, alpha0, alpha1, digit1, space0, space1};
use winnow::combinator::{alt, not, opt, peek};
use winnow::error::ContextError;
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

/// Few conditions have more.
const USUAL_TOKENS: usize = 12;

/// A token, and where it stands in the text.
#[derive(Clone, Debug)]
pub(super) struct Lexeme {
    pub(super) token: Token,
    pub(super) span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    Literal(Literal),
    Dice(Throw),
    /// `5+ on`, which dice follow.
    Needs(Band),
    Name,
    Op(Op),
    Not,
    Open,
    Close,
    Comma,
    End,
}

const KEYWORDS: [(&str, Token); 3] = [
    ("and", Token::Op(Op::And)),
    ("or", Token::Op(Op::Or)),
    ("not", Token::Not),
];

/// Longer signs come before those that they start with.
const SIGNS: [(&str, Op); 20] = [
    ("<=", Op::AtMost),
    (">=", Op::AtLeast),
    ("==", Op::Equal),
    ("!=", Op::Unequal),
    ("<>", Op::Unequal),
    ("≤", Op::AtMost),
    ("≥", Op::AtLeast),
    ("≠", Op::Unequal),
    ("<", Op::Less),
    (">", Op::More),
    ("=", Op::Equal),
    ("+", Op::Add),
    ("-", Op::Subtract),
    ("−", Op::Subtract),
    ("–", Op::Subtract),
    ("—", Op::Subtract),
    ("*", Op::Multiply),
    ("×", Op::Multiply),
    ("/", Op::Divide),
    ("÷", Op::Divide),
];

/// All of `text`, and then [`Token::End`].
pub(super) fn lexemes(text: &str) -> Result<Vec<Lexeme>, Fault> {
    let mut lexemes: Vec<Lexeme> = Vec::with_capacity(USUAL_TOKENS);
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let last = lexemes.last().map(|lexeme| lexeme.token);
        let after_a_number = last.is_some_and(Token::ends_a_number);
        let starts_a_test = last.is_none_or(Token::may_precede_a_test);
        let token = match first {
            '0'..='9' if starts_a_test => alt((needs, starting_with_a_digit)).parse_next(&mut rest),
            '0'..='9' => starting_with_a_digit(&mut rest),
            '.' => number(&mut rest),
            'd' | 'D' => alt((dice, word)).parse_next(&mut rest),
            // Where no name could stand, `x` and `mod` are signs.
            'x' | 'X' | 'm' | 'M' if after_a_number => {
                alt((lettered_sign, word)).parse_next(&mut rest)
            }
            _ if is_in_a_word(first) => word(&mut rest),
            _ => sign(&mut rest),
        };
        let Ok(token) = token else {
            return stray(first, start);
        };
        let span = start..text.len() - rest.len();
        lexemes.push(Lexeme { token, span });
        rest = rest.trim_start();
    }
    let end = text.trim_end().len();
    lexemes.push(Lexeme {
        token: Token::End,
        span: end..end,
    });
    Ok(lexemes)
}

impl Token {
    fn may_precede_a_test(self) -> bool {
        matches!(
            self,
            Self::Open | Self::Comma | Self::Not | Self::Op(Op::And | Op::Or)
        )
    }

    fn ends_a_number(self) -> bool {
        matches!(
            self,
            Self::Literal(_) | Self::Dice(_) | Self::Name | Self::Close
        )
    }
}

fn stray<T>(letter: char, start: usize) -> Result<T, Fault> {
    let span = start..start + letter.len_utf8();
    let cause = format!("`{letter}` has no meaning here");
    match letter {
        '“' | '”' | '‘' | '’' => fault(span, "these are curly quotes", "leave them out"),
        '&' | '|' | '!' => fault(span, cause, "write `and`, `or` and `not` as words"),
        _ => fault(
            span,
            cause,
            "use numbers, names, + - * /, comparisons and brackets",
        ),
    }
}

fn starting_with_a_digit(input: &mut &str) -> winnow::Result<Token> {
    alt((date, dice, number, word)).parse_next(input)
}

fn dice(input: &mut &str) -> winnow::Result<Token> {
    Throw::read.map(Token::Dice).parse_next(input)
}

fn lettered_sign(input: &mut &str) -> winnow::Result<Token> {
    let sign = alt((
        Caseless("x").value(Op::Multiply),
        Caseless("mod").value(Op::Remainder),
    ));
    let end = alt((
        peek(Throw::read).void(),
        not(one_of(|c: char| c.is_alphabetic() || c == '_')),
    ));
    (sign, end).map(|(op, ())| Token::Op(op)).parse_next(input)
}

fn needs(input: &mut &str) -> winnow::Result<Token> {
    let article = (Caseless("a"), space1);
    let dice = alt((Throw::read.void(), '('.void(), Caseless("count(").void()));
    let on = (Caseless("on"), space1, opt(article), peek(dice));
    (peek(digit1), Band::read, space0, on)
        .map(|(_, band, ..)| Token::Needs(band))
        .parse_next(input)
}

fn date(input: &mut &str) -> winnow::Result<Token> {
    // Most words that follow a number are `and` or `or`, and the calendar is slow to refuse them.
    let month = alpha1.verify(|word: &str| keyword(word).is_none());
    let words = (digit1, alpha0, space1, month).take();
    words
        .verify_map(calendar::parse)
        .map(|day| Token::Literal(Literal::Date(day as f64)))
        .parse_next(input)
}

fn number(input: &mut &str) -> winnow::Result<Token> {
    let (number, digits) = take_while(1.., ('0'..='9', '.'))
        .parse_to()
        .with_taken()
        .parse_next(input)?;
    let sign = opt((space0, '%')).parse_next(input)?;
    Ok(Token::Literal(match (digits, sign) {
        (_, Some(_)) => Literal::Percent(number),
        // On percentile dice 00 is a hundred.
        ("00", None) => Literal::Number(100.0),
        _ => Literal::Number(number),
    }))
}

/// For `input` that starts with a letter or a digit.
fn word(input: &mut &str) -> winnow::Result<Token> {
    let end = input.find(|letter| !is_in_a_word(letter));
    let (word, rest) = input.split_at(end.unwrap_or(input.len()));
    *input = rest;
    Ok(keyword(word).unwrap_or(Token::Name))
}

fn keyword(word: &str) -> Option<Token> {
    let is_typed = |(keyword, _): &(&str, Token)| word.eq_ignore_ascii_case(keyword);
    let (_, token) = KEYWORDS.into_iter().find(is_typed)?;
    Some(token)
}

fn sign(input: &mut &str) -> winnow::Result<Token> {
    let operator = |input: &mut &str| {
        let (sign, op) = SIGNS
            .iter()
            .find(|(sign, _)| input.starts_with(sign))
            .ok_or_else(ContextError::new)?;
        *input = &input[sign.len()..];
        Ok(Token::Op(*op))
    };
    alt((
        '('.value(Token::Open),
        ')'.value(Token::Close),
        ','.value(Token::Comma),
        operator,
    ))
    .parse_next(input)
}
