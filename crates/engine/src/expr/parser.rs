//! Tokens to a checked tree: names resolved, knobs folded in, and no division by zero.

use super::bounds::{Bounds, Guards, assume, foregone, verdict};
use super::lexer::{Token, tokens};
use super::node::{Node, Op};
use super::percent::{Part, Reading};
use super::{Fact, FactKind, Fault, Literal, Origin, Scope, Unit, fault};
use crate::throw::Throw;
use crate::{calendar, suggest};
use std::ops::Range;

/// The most handfuls of dice in one expression.
pub(super) const MOST_THROWS: usize = 8;

const MOST_LETTERS: usize = 4000;
const MOST_TOKENS: usize = 600;
const MOST_NESTING: usize = 32;

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SIGN: u8 = 7;

#[derive(Clone, Copy, Default)]
pub(crate) struct Wanted {
    /// The whole must be a yes or no.
    pub(crate) truth: bool,
    pub(crate) may_roll: bool,
    /// The whole is a chance.
    pub(crate) in_per_cent: bool,
}

pub(crate) struct Parsed {
    pub(crate) node: Node,
    /// Its dice, which it asks for as the facts from `first_throw` on.
    pub(super) throws: Vec<Throw>,
    pub(super) first_throw: usize,
    /// The keys of the knobs that it uses.
    pub(crate) knobs: Vec<String>,
    /// Those that it uses as more than a bare limit.
    pub(super) amounts: Vec<String>,
    pub(super) bounds: Bounds,
    /// Warnings: what could be read another way, and that the whole or a part is settled before play.
    pub(crate) doubts: Vec<String>,
    pub(crate) foregone: Option<String>,
    pub(crate) foregone_part: Option<String>,
}

struct Parser<'p> {
    reading: Reading<'p>,
    scope: &'p Scope<'p>,
    tokens: Vec<(Token, Range<usize>)>,
    next: usize,
    /// The number of the fact that the next dice stand for.
    next_throw: usize,
    depth: usize,
    guards: Guards,
    /// Each use of a knob: its key, and where.
    knobs: Vec<(String, Range<usize>)>,
    /// Each side of a comparison, and each part of a `min` or `max`.
    limits: Vec<Range<usize>>,
    foregone_part: Option<String>,
}

impl Parsed {
    pub(crate) fn new(
        text: &str,
        scope: &Scope,
        Wanted { truth, may_roll, in_per_cent }: Wanted,
    ) -> Result<Self, Fault> {
        let too_long = || {
            let cause =
                format!("it is longer than the limit of {MOST_LETTERS} letters or {MOST_TOKENS} parts");
            fault(0..1, cause, "shorten it")
        };
        if text.len() > MOST_LETTERS {
            return too_long();
        }
        let mut tokens = tokens(text)?;
        if tokens.len() > MOST_TOKENS {
            return too_long();
        }
        let (throws, first_throw) = (throws(text, &mut tokens, scope, may_roll)?, scope.facts.len());
        let mut facts = std::borrow::Cow::Borrowed(scope.facts);
        for throw in &throws {
            let (least, most) = throw.ends();
            facts.to_mut().push(Fact {
                name: throw.to_string().into(),
                ..Fact::whole("", least as i32, most as i32, "")
            });
        }
        let scope = &Scope { facts: &facts, ..*scope };
        let mut parser = Parser {
            reading: Reading { text, doubts: throws.iter().filter_map(Throw::doubt).collect(), in_per_cent },
            next_throw: first_throw,
            scope,
            tokens,
            next: 0,
            depth: 0,
            guards: Vec::new(),
            knobs: Vec::new(),
            limits: Vec::new(),
            foregone_part: None,
        };
        let mut whole = parser.expression(0)?;
        parser.expect(&Token::End, "`and`, `or`, a comparison or the end")?;
        parser.reading.close(&mut whole);
        let node = if truth { parser.truth(whole)? } else { whole.node };
        let amounts = parser.knobs.iter().filter(|(_, span)| !parser.limits.contains(span));
        let one_word = parser.tokens.len() == 2 && matches!(node, Node::Number(_));
        Ok(Self {
            foregone: (truth && !one_word).then(|| foregone(text, &node, scope.facts)).flatten(),
            foregone_part: parser.foregone_part,
            doubts: parser.reading.doubts,
            bounds: Bounds::of(&node, scope.facts, &Guards::new()),
            node,
            throws,
            first_throw,
            amounts: amounts.map(|(key, _)| key.clone()).collect(),
            knobs: parser.knobs.into_iter().map(|(key, _)| key).collect(),
        })
    }
}

/// The dice among `tokens`. A knob that is called `d6` stays a knob.
fn throws(
    text: &str,
    tokens: &mut [(Token, Range<usize>)],
    scope: &Scope,
    may_roll: bool,
) -> Result<Vec<Throw>, Fault> {
    let mut throws = Vec::new();
    for (token, span) in tokens {
        let Token::Dice(throw) = *token else { continue };
        let typed = text[span.clone()].to_lowercase();
        if scope.knobs.values.iter().any(|(knob, _)| knob.to_lowercase() == typed) {
            *token = Token::Name(typed);
        } else if !may_roll {
            let fix = "roll in an event that sets a counter, and test the counter here";
            return fault(span.clone(), "a player's orders never roll dice", fix);
        } else if let Some((cause, fix)) = throw.fault() {
            return fault(span.clone(), cause, fix);
        } else if throws.len() == MOST_THROWS {
            let cause = format!("it rolls more than the limit of {MOST_THROWS} handfuls of dice");
            return fault(span.clone(), cause, "join like dice: `d6 + d6` is `2d6`");
        } else {
            throws.push(throw);
        }
    }
    Ok(throws)
}

fn binding(op: Op) -> u8 {
    match op {
        Op::Or => 1,
        Op::And => 2,
        Op::Add | Op::Subtract => 5,
        Op::Multiply | Op::Divide | Op::Remainder => 6,
        _ => COMPARISON,
    }
}

fn literal(number: Literal, span: Range<usize>) -> Part {
    let (number, kind, unit) = match number {
        Literal::Number(number) => (number, FactKind::Decimal, Unit::Plain),
        Literal::Percent(percent) => (percent, FactKind::Decimal, Unit::Written),
        Literal::Date(day) => (day, FactKind::Date, Unit::Plain),
    };
    Part::new(Node::Number(number), kind, unit, span)
}

fn test(node: Node, span: Range<usize>) -> Part {
    Part::new(node, FactKind::Truth, Unit::Plain, span)
}

impl Parser<'_> {
    fn peek(&self) -> (Token, Range<usize>) {
        self.tokens[self.next.min(self.tokens.len() - 1)].clone()
    }

    fn expect(&mut self, wanted: &Token, words: &str) -> Result<usize, Fault> {
        let (token, span) = self.peek();
        self.next += 1;
        if token == *wanted { Ok(span.end) } else { self.unexpected(span, words) }
    }

    fn unexpected<T>(&self, span: Range<usize>, words: &str) -> Result<T, Fault> {
        let digit = |c: char| c.is_ascii_digit();
        let text = self.reading.text;
        let (before, found, after) = (&text[..span.start], &text[span.clone()], &text[span.end..]);
        if found == "," && before.ends_with(digit) && after.starts_with(digit) {
            return fault(span, "this is a decimal comma", "write it with a point, as in 1.5");
        }
        let cause = match found {
            "" => "it stops too soon".to_owned(),
            _ => format!("`{found}` is out of place"),
        };
        fault(span, cause, format!("expected {words}"))
    }

    fn truth(&self, part: Part) -> Result<Node, Fault> {
        if part.kind == FactKind::Truth {
            return Ok(part.node);
        }
        let typed = self.reading.typed(&part);
        let cause = format!("`{typed}` is a number, not a yes or no");
        fault(part.span, cause, format!("compare it, as in `{typed} > 0`"))
    }

    /// Parses what follows, given that `guard` came out as `holds`.
    fn guarded(&mut self, guard: &Node, holds: bool, tighter_than: u8) -> Result<Part, Fault> {
        let known = self.guards.len();
        assume(guard, holds, &mut self.guards);
        let part = self.expression(tighter_than);
        self.guards.truncate(known);
        part
    }

    fn expression(&mut self, tighter_than: u8) -> Result<Part, Fault> {
        let turned = self.tokens.get(self.next + 3).map(|(token, _)| token.clone());
        let (mut left, mut compared) = match (self.range_ahead(), turned) {
            (Some(ends), Some(Token::Op(op @ (Op::Equal | Op::Unequal)))) if tighter_than < COMPARISON => {
                self.next += 4;
                let subject = self.expression(COMPARISON)?;
                (self.in_range(subject, op, ends)?, true)
            }
            _ => (self.operand()?, false),
        };
        while let (Token::Op(op), at) = self.peek()
            && binding(op) > tighter_than
        {
            if compared && op.compares() {
                return fault(at, "comparisons cannot be chained", "write `1 < x and x < 3`");
            }
            compared = op.compares();
            self.next += 1;
            left = self.join(left, op)?;
            self.judge(&left);
        }
        Ok(left)
    }

    /// Notes the first test that is settled before play, unless by a knob, which is there to be turned.
    fn judge(&mut self, part: &Part) {
        let turnable = self.knobs.last().is_some_and(|(_, at)| at.start >= part.span.start);
        if part.kind == FactKind::Truth && !turnable && self.foregone_part.is_none() {
            self.foregone_part = foregone(self.reading.typed(part), &part.node, self.scope.facts);
        }
    }

    /// The ends of `1-3` or `20-25 July`, if that comes next and is no part of a longer sum.
    fn range_ahead(&self) -> Option<[Part; 2]> {
        let [(low, from), (dash, _), (high, to), (after, _)] = self.tokens.get(self.next..)?.first_chunk()?;
        let (Token::Literal(low), Token::Op(Op::Subtract), Token::Literal(high)) = (low, dash, high) else {
            return None;
        };
        let low = match (*low, *high) {
            (Literal::Number(day), Literal::Date(last)) => {
                Literal::Date(calendar::in_month_of(day, last as i64)? as f64)
            }
            (Literal::Number(low), Literal::Percent(_)) => Literal::Percent(low),
            (low, _) => low,
        };
        let (low, mut high) = (literal(low, from.clone()), literal(*high, to.clone()));
        high.unit = low.unit;
        let goes_on = matches!(after, Token::Op(op) if binding(*op) > COMPARISON);
        (low.written < high.written && low.kind == high.kind && !goes_on).then_some([low, high])
    }

    fn in_range(&mut self, subject: Part, op: Op, [low, high]: [Part; 2]) -> Result<Part, Fault> {
        let span = subject.span.start.min(low.span.start)..subject.span.end.max(high.span.end);
        let [name, from, to] = [&subject, &low, &high].map(|part| self.reading.typed(part));
        let from = if low.kind.is_date() { &calendar::long(low.written as i64) } else { from };
        let (ops, spelt) = match op {
            Op::Equal => ([Op::AtLeast, Op::And, Op::AtMost], format!("{name} >= {from} and {name} <= {to}")),
            _ => ([Op::Less, Op::Or, Op::More], format!("{name} < {from} or {name} > {to}")),
        };
        let typed = &self.reading.text[low.span.start..high.span.end];
        self.reading.doubts.push(format!(
            "`{typed}` is read as the range from {from} to {to}; write `{spelt}` to say so, or `({typed})` to subtract"
        ));
        let mut end = |op: Op, end: Part| match subject.span.start < end.span.start {
            true => self.compare(subject.clone(), op, end),
            false => self.compare(end, op.mirrored(), subject.clone()),
        };
        Ok(test(Node::pair(ops[1], end(ops[0], low)?.node, end(ops[2], high)?.node), span))
    }

    fn compare(&mut self, left: Part, op: Op, right: Part) -> Result<Part, Fault> {
        if left.kind.is_date() != right.kind.is_date() {
            let cause = "this compares a date with a plain number";
            return fault(left.span.start..right.span.end, cause, "write the month too, as in `24 July`");
        }
        self.limits.extend([left.span.clone(), right.span.clone()]);
        Ok(self.reading.join(op, left, right))
    }

    fn join(&mut self, left: Part, op: Op) -> Result<Part, Fault> {
        if matches!(op, Op::And | Op::Or) {
            let (start, left) = (left.span.start, self.truth(left)?);
            let right = self.guarded(&left, op == Op::And, binding(op))?;
            let span = start..right.span.end;
            return Ok(test(Node::pair(op, left, self.truth(right)?), span));
        }
        let ends = self.range_ahead().filter(|_| op.compares());
        if let (Some(ends), Op::Equal | Op::Unequal) = (ends.clone(), op) {
            self.next += 3;
            return self.in_range(left, op, ends);
        }
        let right = self.expression(binding(op))?;
        let typed = self.reading.typed(&right);
        if ends.is_some_and(|[low, _]| low.unit == Unit::Plain) {
            let doubt =
                format!("`{typed}` is read as a subtraction; give one number, or use `==` for a range");
            self.reading.doubts.push(doubt);
        }
        if op.compares() { self.compare(left, op, right) } else { self.reckon(left, op, right) }
    }

    fn reckon(&mut self, left: Part, op: Op, right: Part) -> Result<Part, Fault> {
        let (typed, facts) = (self.reading.typed(&right), self.scope.facts);
        let ruled_out = |(a, op, b): &(Node, Op, Node)| {
            verdict(&Node::pair(*op, a.clone(), b.clone()), facts, &Guards::new()) == Some(false)
        };
        if matches!(op, Op::Divide | Op::Remainder)
            && Bounds::of(&right.node, facts, &self.guards).can_be_zero()
            && !self.guards.iter().any(ruled_out)
        {
            let fix = format!("divide by `max(1, {typed})`, or guard it: `if({typed} > 0, ..., 0)`");
            return fault(right.span, format!("this divides by `{typed}`, which can be zero"), fix);
        }
        Ok(self.reading.join(op, left, right))
    }

    fn operand(&mut self) -> Result<Part, Fault> {
        let (token, span) = self.peek();
        let start = span.start;
        self.next += 1;
        self.depth += 1;
        if self.depth > MOST_NESTING {
            let cause = format!("it nests deeper than the limit of {MOST_NESTING}");
            return fault(span, cause, "use fewer brackets");
        }
        let part = match token {
            Token::Literal(number) => literal(number, span),
            Token::Dice(_) => {
                self.next_throw += 1;
                Part::new(Node::Fact(self.next_throw - 1), FactKind::Whole, Unit::Plain, span)
            }
            Token::Name(name) if self.peek().0 == Token::Open => self.call(&name, span)?,
            Token::Name(name) => self.name(&name, span)?,
            Token::Not => {
                let inner = self.expression(NOT)?;
                test(Node::pair(Op::Equal, self.truth(inner)?, Node::Number(0.0)), span)
            }
            Token::Op(op @ (Op::Add | Op::Subtract)) => {
                let inner = self.expression(SIGN)?;
                Part { node: Node::pair(op, Node::Number(0.0), inner.node), kind: FactKind::Decimal, ..inner }
            }
            Token::Open => {
                let inner = self.expression(0)?;
                self.expect(&Token::Close, "a closing bracket")?;
                inner
            }
            _ => return self.unexpected(span, "a number, a name or an opening bracket"),
        };
        self.depth -= 1;
        let kind = if self.is_choice_of_truths(&part.node) { FactKind::Truth } else { part.kind };
        Ok(Part { kind, span: start..self.tokens[self.next - 1].1.end, ..part })
    }

    fn is_choice_of_truths(&self, node: &Node) -> bool {
        let is_truth = |node: &Node| match node {
            Node::Number(number) => *number == 0.0 || *number == 1.0,
            Node::Fact(fact) => self.scope.facts[*fact].kind == FactKind::Truth,
            Node::Pair(..) => node.is_test(),
            Node::If(_) => self.is_choice_of_truths(node),
        };
        matches!(node, Node::If(parts) if parts[1..].iter().all(is_truth))
    }

    fn call(&mut self, name: &str, span: Range<usize>) -> Result<Part, Fault> {
        self.next += 1;
        let op = match name {
            "min" => Op::Min,
            "max" => Op::Max,
            "if" => return self.choice(),
            "mod" => return self.remainder(),
            "floor" => return self.function(Op::Floor),
            "ceil" => return self.function(Op::Ceil),
            "round" => return self.function(Op::Round),
            "abs" => return self.function(Op::Abs),
            _ => {
                let fix = "use min, max, if, floor, ceil, round, abs or mod";
                return fault(span, format!("there is no function `{name}`"), fix);
            }
        };
        let mut part = self.limit()?;
        loop {
            self.expect(&Token::Comma, "a comma and another number, or a closing bracket after two")?;
            let next = self.limit()?;
            part = self.reading.join(op, part, next);
            if self.peek().0 == Token::Close {
                self.next += 1;
                return Ok(part);
            }
        }
    }

    fn function(&mut self, op: Op) -> Result<Part, Fault> {
        let mut part = self.expression(0)?;
        self.expect(&Token::Close, "a closing bracket")?;
        self.reading.close(&mut part);
        Ok(Part { node: Node::pair(op, part.node, Node::Number(0.0)), kind: FactKind::Decimal, ..part })
    }

    fn remainder(&mut self) -> Result<Part, Fault> {
        const FORM: &str = "`mod(number, divisor)`";
        let number = self.expression(0)?;
        self.expect(&Token::Comma, FORM)?;
        let divisor = self.expression(0)?;
        self.expect(&Token::Close, FORM)?;
        self.reckon(number, Op::Remainder, divisor)
    }

    fn limit(&mut self) -> Result<Part, Fault> {
        let part = self.expression(0)?;
        self.limits.push(part.span.clone());
        Ok(part)
    }

    fn choice(&mut self) -> Result<Part, Fault> {
        const FORM: &str = "`if(condition, value if so, value if not)`";
        let guard = self.expression(0)?;
        let guard = self.truth(guard)?;
        self.expect(&Token::Comma, FORM)?;
        let mut yes = self.guarded(&guard, true, 0)?;
        self.expect(&Token::Comma, FORM)?;
        let mut no = self.guarded(&guard, false, 0)?;
        self.expect(&Token::Close, FORM)?;
        let (unit, written) = (self.reading.level(Op::Max, &mut yes, &mut no), yes.written.max(no.written));
        let node = Node::If(Box::new([guard, yes.node, no.node]));
        Ok(Part { node, kind: FactKind::Decimal, unit, written, span: no.span })
    }

    fn name(&mut self, name: &str, span: Range<usize>) -> Result<Part, Fault> {
        let Scope { facts, knobs, moment } = *self.scope;
        // Counters come last, and so hide a newcomer.
        let fact = facts.iter().rposition(|fact| fact.name == name);
        let knob = knobs.values.iter().find(|(knob, ..)| knob.to_lowercase() == name);
        if knob.is_some() && fact.is_some_and(|fact| facts[fact].origin == Origin::Counter) {
            self.reading.doubts.push(format!(
                "`{name}` is both a counter and a name under [{}], which is the one used here; rename one",
                knobs.prefix
            ));
        }
        let fact = fact.filter(|&fact| knob.is_none() || facts[fact].origin == Origin::Game);
        match (name, fact, knob) {
            ("always" | "true", ..) | ("yes" | "on", None, None) => Ok(test(Node::Number(1.0), span)),
            ("never" | "false", ..) | ("no" | "off", None, None) => Ok(test(Node::Number(0.0), span)),
            (_, Some(_), Some(_)) => {
                let cause =
                    format!("`{name}` is both a fact of the game and a name under [{}]", knobs.prefix);
                fault(span, cause, "rename yours")
            }
            (_, Some(fact), _) if facts[fact].moments & moment == 0 => {
                let cause = format!("`{name}` is not known at this moment");
                fault(span, cause, format!("it is {}", facts[fact].about))
            }
            (_, Some(fact), _) => {
                let part = Part::new(Node::Fact(fact), facts[fact].kind, facts[fact].unit, span);
                self.judge(&part);
                Ok(part)
            }
            (_, _, Some((knob, number))) => {
                self.knobs.push((format!("{}.{knob}", knobs.prefix), span.clone()));
                Ok(literal(*number, span))
            }
            _ => {
                let known = facts.iter().filter(|fact| fact.moments & moment != 0).map(|fact| &*fact.name);
                let known = known.chain(knobs.values.iter().map(|(knob, ..)| knob.as_str()));
                let fix = suggest(name, known.chain(["always", "never"]));
                let fix =
                    if facts.is_empty() { "give a number, or dice such as 2d6+1".to_owned() } else { fix };
                let declare = match fix.starts_with("choose") {
                    true if !knobs.prefix.is_empty() => format!(
                        "\nor, if it is your own, add it first: as a number, put `{name} = 0` under [{}]; \
                         as a counter, under [counters]",
                        knobs.prefix
                    ),
                    true => format!("\nor, if it is a counter of yours, put `{name} = 0` under [counters]"),
                    false => String::new(),
                };
                fault(span, format!("there is no fact or knob `{name}`"), fix + &declare)
            }
        }
    }
}
