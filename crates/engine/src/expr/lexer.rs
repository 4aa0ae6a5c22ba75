//! An expression's text as numbers, dice, dates, names and signs.

use super::node::Op;
use super::{Fault, Literal, fault};
use crate::band::Band;
use crate::calendar;
use crate::throw::Throw;
use std::ops::Range;
use winnow::ascii::{Caseless, alpha0, alpha1, digit1, space0, space1};
use winnow::combinator::{alt, not, opt, peek};
use winnow::error::ContextError;
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Literal(Literal),
    Dice(Throw),
    /// `5+ on`, which dice follow.
    Needs(Band),
    /// In lower case.
    Name(String),
    Op(Op),
    Not,
    Open,
    Close,
    Comma,
    End,
}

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

pub(super) fn tokens(text: &str) -> Result<Vec<(Token, Range<usize>)>, Fault> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        // Where no name could stand, `x` and `mod` are signs.
        let ends_a_number = |(token, _): &(Token, _)| {
            matches!(
                token,
                Token::Literal(_) | Token::Dice(_) | Token::Name(_) | Token::Close
            )
        };
        let after_a_number = tokens.last().is_some_and(ends_a_number);
        let lettered = lettered_sign.verify(|_| after_a_number);
        let dice = Throw::read.map(Token::Dice);
        let needs = needs.verify(|_| !after_a_number);
        let Ok(token) =
            alt((lettered, needs, date, dice, number, word, sign)).parse_next(&mut rest)
        else {
            let stray = format!("`{first}` has no meaning here");
            let (cause, fix) = match first {
                '“' | '”' | '‘' | '’' => {
                    ("these are curly quotes".to_owned(), "leave them out")
                }
                '&' | '|' | '!' => (stray, "write `and`, `or` and `not` as words"),
                _ => (
                    stray,
                    "use numbers, names, + - * /, comparisons and brackets",
                ),
            };
            return fault(start..start + first.len_utf8(), cause, fix);
        };
        tokens.push((token, start..text.len() - rest.len()));
        rest = rest.trim_start();
    }
    tokens.push((Token::End, text.trim_end().len()..text.trim_end().len()));
    Ok(tokens)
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
    let words = (digit1, alpha0, space1, alpha1).take();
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

fn word(input: &mut &str) -> winnow::Result<Token> {
    let word = take_while(1.., |c: char| c.is_alphanumeric() || c == '_')
        .parse_next(input)?
        .to_lowercase();
    Ok(match word.as_str() {
        "and" => Token::Op(Op::And),
        "or" => Token::Op(Op::Or),
        "not" => Token::Not,
        _ => Token::Name(word),
    })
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
