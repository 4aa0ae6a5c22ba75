//! Tokens to a checked tree: names resolved, knobs folded in, and no division by zero.

use super::bounds::{Bounds, Guards, assume};
use super::lexer::{Token, tokens};
use super::node::{Node, Op};
use super::{FactKind, Fault, Scope, fault};
use crate::suggest;
use std::ops::Range;

const MOST_LETTERS: usize = 4000;
const MOST_TOKENS: usize = 600;
const MOST_NESTING: usize = 32;

const NOT: u8 = 3;
const SIGN: u8 = 7;

pub(crate) struct Parsed {
    pub(crate) node: Node,
    /// The keys of the knobs that it uses.
    pub(crate) knobs: Vec<String>,
    /// Those that it uses as more than a bare limit.
    pub(super) amounts: Vec<String>,
    pub(super) bounds: Bounds,
}

/// A finished part of the expression.
struct Part {
    node: Node,
    kind: FactKind,
    span: Range<usize>,
}

struct Parser<'p> {
    text: &'p str,
    scope: &'p Scope<'p>,
    tokens: Vec<(Token, Range<usize>)>,
    next: usize,
    depth: usize,
    guards: Guards,
    /// Each use of a knob: its key, and where.
    knobs: Vec<(String, Range<usize>)>,
    /// Each side of a comparison, and each part of a `min` or `max`.
    limits: Vec<Range<usize>>,
}

impl Parsed {
    /// With `truth`, the whole must be a yes or no.
    pub(crate) fn new(text: &str, scope: &Scope, truth: bool) -> Result<Self, Fault> {
        let too_long = || {
            let cause =
                format!("it is longer than the limit of {MOST_LETTERS} letters or {MOST_TOKENS} parts");
            fault(0..1, cause, "shorten it")
        };
        if text.len() > MOST_LETTERS {
            return too_long();
        }
        let tokens = tokens(text)?;
        if tokens.len() > MOST_TOKENS {
            return too_long();
        }
        let mut parser = Parser {
            text,
            scope,
            tokens,
            next: 0,
            depth: 0,
            guards: Vec::new(),
            knobs: Vec::new(),
            limits: Vec::new(),
        };
        let whole = parser.expression(0)?;
        parser.expect(&Token::End, "`and`, `or`, a comparison or the end")?;
        let node = if truth { parser.truth(whole)? } else { whole.node };
        let amounts = parser.knobs.iter().filter(|(_, span)| !parser.limits.contains(span));
        Ok(Self {
            bounds: Bounds::of(&node, scope.facts, &Guards::new()),
            node,
            amounts: amounts.map(|(key, _)| key.clone()).collect(),
            knobs: parser.knobs.into_iter().map(|(key, _)| key).collect(),
        })
    }
}

fn binding(op: Op) -> u8 {
    match op {
        Op::Or => 1,
        Op::And => 2,
        Op::Add | Op::Subtract => 5,
        Op::Multiply | Op::Divide => 6,
        _ => 4,
    }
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
        let (before, found, after) =
            (&self.text[..span.start], &self.text[span.clone()], &self.text[span.end..]);
        if found == "," && before.ends_with(digit) && after.starts_with(digit) {
            return fault(span, "this is a decimal comma", "write it with a point, as in 1.5");
        }
        let cause = if found.is_empty() {
            "it stops too soon".to_owned()
        } else {
            format!("`{found}` is out of place")
        };
        fault(span, cause, format!("expected {words}"))
    }

    fn truth(&self, part: Part) -> Result<Node, Fault> {
        if part.kind == FactKind::Truth {
            return Ok(part.node);
        }
        let typed = &self.text[part.span.clone()];
        fault(
            part.span,
            format!("`{typed}` is a number, not a yes or no"),
            format!("compare it, as in `{typed} > 0`"),
        )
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
        let mut left = self.operand()?;
        let mut compared = false;
        while let (Token::Op(op), at) = self.peek()
            && binding(op) > tighter_than
        {
            if compared && op.compares() {
                return fault(at, "comparisons cannot be chained", "write `1 < x and x < 3`");
            }
            compared = op.compares();
            self.next += 1;
            left = self.join(left, op)?;
        }
        Ok(left)
    }

    fn join(&mut self, left: Part, op: Op) -> Result<Part, Fault> {
        let start = left.span.start;
        if matches!(op, Op::And | Op::Or) {
            let left = self.truth(left)?;
            let right = self.guarded(&left, op == Op::And, binding(op))?;
            let span = start..right.span.end;
            return Ok(Part { node: Node::pair(op, left, self.truth(right)?), kind: FactKind::Truth, span });
        }
        let right = self.expression(binding(op))?;
        let (span, typed) = (start..right.span.end, &self.text[right.span.clone()]);
        if op == Op::Divide && Bounds::of(&right.node, self.scope.facts, &self.guards).can_be_zero() {
            let fix = format!("divide by `max(1, {typed})`, or guard it: `if({typed} > 0, ..., 0)`");
            return fault(right.span, format!("this divides by `{typed}`, which can be zero"), fix);
        }
        if op.compares() {
            self.limits.extend([left.span, right.span]);
        }
        let one_date = (left.kind == FactKind::Date) != (right.kind == FactKind::Date);
        if op.compares() && one_date {
            return fault(
                span,
                "this compares a date with a plain number",
                "write the month too, as in `24 July`",
            );
        }
        let kind = match op {
            Op::Add | Op::Subtract if one_date => FactKind::Date,
            _ if op.compares() => FactKind::Truth,
            _ => FactKind::Decimal,
        };
        Ok(Part { node: Node::pair(op, left.node, right.node), kind, span })
    }

    fn operand(&mut self) -> Result<Part, Fault> {
        let (token, span) = self.peek();
        self.next += 1;
        self.depth += 1;
        if self.depth > MOST_NESTING {
            return fault(
                span,
                format!("it nests deeper than the limit of {MOST_NESTING}"),
                "use fewer brackets",
            );
        }
        let (node, kind) = match token {
            Token::Number(number) => (Node::Number(number), FactKind::Decimal),
            Token::Date(day) => (Node::Number(day), FactKind::Date),
            Token::Name(name) if self.peek().0 == Token::Open => {
                (self.call(&name, span.clone())?, FactKind::Decimal)
            }
            Token::Name(name) => self.name(&name, span.clone())?,
            Token::Not => {
                let inner = self.expression(NOT)?;
                (Node::pair(Op::Equal, self.truth(inner)?, Node::Number(0.0)), FactKind::Truth)
            }
            Token::Op(op @ (Op::Add | Op::Subtract)) => {
                (Node::pair(op, Node::Number(0.0), self.expression(SIGN)?.node), FactKind::Decimal)
            }
            Token::Open => {
                let inner = self.expression(0)?;
                self.expect(&Token::Close, "a closing bracket")?;
                (inner.node, inner.kind)
            }
            _ => return self.unexpected(span, "a number, a name or an opening bracket"),
        };
        self.depth -= 1;
        let kind = if self.is_choice_of_truths(&node) { FactKind::Truth } else { kind };
        Ok(Part { node, kind, span: span.start..self.tokens[self.next - 1].1.end })
    }

    fn is_choice_of_truths(&self, node: &Node) -> bool {
        let is_truth = |node: &Node| match node {
            Node::Number(number) => *number == 0.0 || *number == 1.0,
            Node::Fact(fact) => self.scope.facts[*fact].kind == FactKind::Truth,
            Node::Pair(op, _) => binding(*op) <= 2 || op.compares(),
            Node::If(_) => self.is_choice_of_truths(node),
        };
        matches!(node, Node::If(parts) if parts[1..].iter().all(is_truth))
    }

    fn call(&mut self, name: &str, span: Range<usize>) -> Result<Node, Fault> {
        self.next += 1;
        let op = match name {
            "min" => Op::Min,
            "max" => Op::Max,
            "if" => return self.choice(),
            _ => {
                return fault(
                    span,
                    format!("there is no function `{name}`"),
                    "the functions are min, max and if",
                );
            }
        };
        let mut node = self.limit()?;
        loop {
            self.expect(&Token::Comma, "a comma and another number, or a closing bracket after two")?;
            node = Node::pair(op, node, self.limit()?);
            if self.peek().0 == Token::Close {
                self.next += 1;
                return Ok(node);
            }
        }
    }

    fn limit(&mut self) -> Result<Node, Fault> {
        let part = self.expression(0)?;
        self.limits.push(part.span);
        Ok(part.node)
    }

    fn choice(&mut self) -> Result<Node, Fault> {
        const FORM: &str = "`if(condition, value if so, value if not)`";
        let guard = self.expression(0)?;
        let guard = self.truth(guard)?;
        self.expect(&Token::Comma, FORM)?;
        let yes = self.guarded(&guard, true, 0)?.node;
        self.expect(&Token::Comma, FORM)?;
        let no = self.guarded(&guard, false, 0)?.node;
        self.expect(&Token::Close, FORM)?;
        Ok(Node::If(Box::new([guard, yes, no])))
    }

    fn name(&mut self, name: &str, span: Range<usize>) -> Result<(Node, FactKind), Fault> {
        let Scope { facts, knobs, moment } = *self.scope;
        let fact = facts.iter().position(|fact| fact.name == name);
        let knob = knobs.values.iter().find(|(knob, ..)| knob.to_lowercase() == name);
        match (name, fact, knob) {
            ("always" | "true", ..) => Ok((Node::Number(1.0), FactKind::Truth)),
            ("never" | "false", ..) => Ok((Node::Number(0.0), FactKind::Truth)),
            (_, Some(_), Some(_)) => fault(
                span,
                format!("`{name}` is both a fact of the game and a name under [{}]", knobs.prefix),
                "rename yours",
            ),
            (_, Some(fact), _) if facts[fact].moments & moment == 0 => fault(
                span,
                format!("`{name}` is not known at this moment"),
                format!("it is {}", facts[fact].about),
            ),
            (_, Some(fact), _) => Ok((Node::Fact(fact), facts[fact].kind)),
            (_, _, Some((knob, value, is_date))) => {
                self.knobs.push((format!("{}.{knob}", knobs.prefix), span));
                Ok((Node::Number(*value), if *is_date { FactKind::Date } else { FactKind::Decimal }))
            }
            _ => {
                let known = facts.iter().filter(|fact| fact.moments & moment != 0).map(|fact| &*fact.name);
                let known = known.chain(knobs.values.iter().map(|(knob, ..)| knob.as_str()));
                let fix = suggest(name, known.chain(["always", "never"]));
                fault(span, format!("there is no fact or knob `{name}`"), fix)
            }
        }
    }
}
