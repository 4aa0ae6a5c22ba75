//! Tokens to a checked tree: names resolved, knobs folded in, every kind fitting, and no division by zero.
//! What could mean two things is refused, with a spelling for each.

mod calls;
mod dice;
mod kinds;
mod names;
mod percent;
mod ranges;

use super::bounds::{Bounds, Guards, assume, foregone, verdict};
use super::handful::Handfuls;
use super::kind::{Expected, Kind, Part, Writer};
use super::lexer::{Token, tokens};
use super::node::{Node, Op};
use super::{Fact, Fault, Scope, fault};
use std::borrow::Cow;
use std::ops::Range;

const MOST_LETTERS: usize = 4000;
const MOST_TOKENS: usize = 600;
const MOST_NESTING: usize = 32;

/// How tightly each binds.
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SIGN: u8 = 7;

pub(crate) struct Parsed {
    pub(crate) node: Node,
    /// Whether the whole is a yes or no.
    pub(crate) is_test: bool,
    pub(crate) handfuls: Handfuls,
    /// The keys of the knobs that it uses.
    pub(crate) knobs: Vec<String>,
    /// Those that it uses as more than a bare limit.
    pub(super) amounts: Vec<String>,
    /// Those that a search has made so small that a file must give them a per cent sign.
    pub(crate) small_percentages: Vec<String>,
    pub(super) bounds: Bounds,
    /// Warnings that the whole, or a part, is settled before play.
    pub(crate) foregone: Option<String>,
    pub(crate) foregone_part: Option<String>,
}

struct Parser<'p> {
    text: &'p str,
    scope: &'p Scope<'p>,
    expected: Expected,
    writer: Writer,
    tokens: Vec<(Token, Range<usize>)>,
    next: usize,
    depth: usize,
    /// The scope's, and then one for each handful so far.
    facts: Cow<'p, [Fact]>,
    handfuls: Handfuls,
    rolls: dice::Rolls,
    guards: Guards,
    knobs: Vec<names::KnobUse>,
    /// Each side of a comparison, and each part of a `min` or `max`.
    limits: Vec<Range<usize>>,
    small_percentages: Vec<String>,
    /// An `if` that gives a yes or no one way, and a number the other.
    mixed_choice: Option<Range<usize>>,
    foregone_part: Option<String>,
}

impl Parsed {
    pub(crate) fn new(
        text: &str,
        scope: &Scope,
        expected: Expected,
        writer: Writer,
    ) -> Result<Self, Fault> {
        let too_long = || {
            let cause = format!(
                "it is longer than the limit of {MOST_LETTERS} letters or {MOST_TOKENS} parts"
            );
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
            expected,
            writer,
            tokens,
            next: 0,
            depth: 0,
            facts: Cow::Borrowed(scope.facts),
            handfuls: Handfuls {
                all: Vec::new(),
                first: scope.facts.len(),
            },
            rolls: dice::Rolls::default(),
            guards: Guards::new(),
            knobs: Vec::new(),
            limits: Vec::new(),
            small_percentages: Vec::new(),
            mixed_choice: None,
            foregone_part: None,
        };
        let whole = parser.expression(0)?;
        parser.expect(&Token::End, "`and`, `or`, a comparison or the end")?;
        let Part { node, kind, .. } = parser.fit_to_place(whole)?;

        let is_test = kind == Kind::YesOrNo;
        let is_one_word = parser.tokens.len() == 2 && matches!(node, Node::Number(_));
        let may_be_foregone = is_test && !is_one_word;
        let amounts = parser
            .knobs
            .iter()
            .filter(|knob| !parser.limits.contains(&knob.span));
        Ok(Self {
            foregone: may_be_foregone
                .then(|| foregone(text, &node, &parser.facts))
                .flatten(),
            foregone_part: parser.foregone_part,
            bounds: Bounds::of(&node, &parser.facts, &Guards::new()),
            node,
            is_test,
            handfuls: parser.handfuls,
            amounts: amounts.map(|knob| knob.key.clone()).collect(),
            knobs: parser.knobs.into_iter().map(|knob| knob.key).collect(),
            small_percentages: parser.small_percentages,
        })
    }

    /// The same test, made easier by so many pips. `None` unless it is one roll to reach or to stay under.
    pub(crate) fn eased_by(mut self, pips: f64) -> Option<Self> {
        let Node::Pair(op, sides) = self.node else {
            return None;
        };
        let bonus = match op {
            _ if !self.handfuls.have_pips() => return None,
            Op::AtLeast | Op::More => pips,
            Op::AtMost | Op::Less => -pips,
            _ => return None,
        };
        let [left, right] = *sides;
        self.node = Node::pair(op, Node::pair(Op::Add, left, Node::Number(bonus)), right);
        Some(self)
    }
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

impl<'p> Parser<'p> {
    fn typed(&self, part: &Part) -> &'p str {
        &self.text[part.span.clone()]
    }

    fn peek(&self) -> (Token, Range<usize>) {
        self.tokens[self.next.min(self.tokens.len() - 1)].clone()
    }

    /// The token so many places after the next.
    fn ahead(&self, places: usize) -> &Token {
        self.tokens
            .get(self.next + places)
            .map_or(&Token::End, |(token, _)| token)
    }

    fn expect(&mut self, wanted: &Token, words: &str) -> Result<(), Fault> {
        let (token, span) = self.peek();
        self.next += 1;
        if token == *wanted {
            Ok(())
        } else {
            self.unexpected(span, words)
        }
    }

    fn unexpected<T>(&self, span: Range<usize>, words: &str) -> Result<T, Fault> {
        let digit = |c: char| c.is_ascii_digit();
        let (before, found, after) = (
            &self.text[..span.start],
            &self.text[span.clone()],
            &self.text[span.end..],
        );
        if found == "," && before.ends_with(digit) && after.starts_with(digit) {
            return fault(
                span,
                "this is a decimal comma",
                "write it with a point, as in 1.5",
            );
        }
        if self.follows_a_mark(&span) {
            let fix = "add the number that is missing; or, for a roll to reach, name its dice, as in `5+ on d6 + 1`";
            return fault(span, "no number follows the plus sign", fix);
        }
        let cause = match found {
            "" => "it stops too soon".to_owned(),
            _ => format!("`{found}` is out of place"),
        };
        fault(span, cause, format!("expected {words}"))
    }

    /// Whether `span` comes straight after something like `5+`.
    fn follows_a_mark(&self, span: &Range<usize>) -> bool {
        let before = self.text[..span.start].trim_end().strip_suffix('+');
        let mark = before.and_then(|before| before.rsplit([' ', '(', ',']).next());
        mark.is_some_and(|mark| mark.parse::<u32>().is_ok())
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
        let test = if tighter_than < COMPARISON {
            self.test_that_starts_with_its_totals()?
        } else {
            None
        };
        let mut compared = test.is_some();
        let mut left = match test {
            Some(test) => test,
            None => self.operand()?,
        };
        while let (Token::Op(op), at) = self.peek()
            && binding(op) > tighter_than
        {
            if compared && op.compares() {
                return fault(
                    at,
                    "comparisons cannot be chained",
                    "for a range write `x == 1-3`",
                );
            }
            compared = op.compares();
            self.next += 1;
            left = self.join(left, op)?;
            self.note_if_foregone(&left);
        }
        Ok(left)
    }

    /// Notes the first test that is settled before play, unless by a knob, which is there to be turned.
    fn note_if_foregone(&mut self, part: &Part) {
        let turnable = self
            .knobs
            .last()
            .is_some_and(|knob| knob.span.start >= part.span.start);
        if part.kind == Kind::YesOrNo && !turnable && self.foregone_part.is_none() {
            self.foregone_part = foregone(self.typed(part), &part.node, &self.facts);
        }
    }

    fn join(&mut self, left: Part, op: Op) -> Result<Part, Fault> {
        if matches!(op, Op::And | Op::Or) {
            let left = self.yes_or_no(left)?;
            let right = self.guarded(&left.node, op == Op::And, binding(op))?;
            let right = self.yes_or_no(right)?;
            self.refuse_one_roll_or_two(&left, &right)?;
            self.note_guard_after(&left, &right.node, op == Op::And);
            let span = left.span.start..right.span.end;
            return Ok(Part::new(
                Node::pair(op, left.node, right.node),
                Kind::YesOrNo,
                span,
            ));
        }
        if op.compares()
            && let Some(test) = self.compare_with_range(&left, op)?
        {
            return Ok(test);
        }
        let right = self.expression(binding(op))?;
        if op.compares() {
            self.compare(left, op, right)
        } else {
            self.arithmetic(left, op, right)
        }
    }

    fn compare(&mut self, left: Part, op: Op, right: Part) -> Result<Part, Fault> {
        self.limits.extend([left.span.clone(), right.span.clone()]);
        let sides = [left.node.clone(), right.node.clone()];
        let test = self.combine(op, left, right)?;
        self.note_test(&test, &sides);
        Ok(test)
    }

    fn arithmetic(&mut self, left: Part, op: Op, right: Part) -> Result<Part, Fault> {
        let ruled_out = |(a, op, b): &(Node, Op, Node)| {
            verdict(
                &Node::pair(*op, a.clone(), b.clone()),
                &self.facts,
                &Guards::new(),
            ) == Some(false)
        };
        if matches!(op, Op::Divide | Op::Remainder)
            && Bounds::of(&right.node, &self.facts, &self.guards).can_be_zero()
            && !self.guards.iter().any(ruled_out)
        {
            let typed = self.typed(&right);
            let fix =
                format!("divide by `max(1, {typed})`, or guard it: `if({typed} > 0, ..., 0)`");
            return fault(
                right.span,
                format!("this divides by `{typed}`, which can be zero"),
                fix,
            );
        }
        self.combine(op, left, right)
    }

    fn operand(&mut self) -> Result<Part, Fault> {
        let (_, first) = self.peek();
        self.depth += 1;
        if self.depth > MOST_NESTING {
            let cause = format!("it nests deeper than the limit of {MOST_NESTING}");
            return fault(first, cause, "use fewer brackets");
        }
        let part = match self.range_as_an_amount()? {
            Some(part) => part,
            None => self.single_operand()?,
        };
        self.depth -= 1;
        Ok(Part {
            span: first.start..self.tokens[self.next - 1].1.end,
            ..part
        })
    }

    fn single_operand(&mut self) -> Result<Part, Fault> {
        let (token, span) = self.peek();
        self.next += 1;
        match token {
            Token::Literal(number) => Ok(Part::literal(number, span)),
            Token::Dice(_) if self.is_a_knob(&span) => {
                self.name(&self.text[span.clone()].to_lowercase(), span)
            }
            Token::Dice(throw) => self.handful(throw, None, span),
            Token::Name(name) if self.ahead(0) == &Token::Open => self.call(&name, span),
            Token::Name(name) if self.says_which_roll(&name) => self.same_or_another(&name, span),
            Token::Name(name) => self.name(&name, span),
            Token::Not => {
                let inner = self.expression(NOT)?;
                let inner = self.yes_or_no(inner)?;
                Ok(Part::new(
                    Node::pair(Op::Equal, inner.node, Node::Number(0.0)),
                    Kind::YesOrNo,
                    span,
                ))
            }
            Token::Op(Op::Add | Op::Subtract)
                if self.expected == Expected::Chance && self.follows_a_mark(&span) =>
            {
                self.unexpected(span, "a number")
            }
            Token::Op(op @ (Op::Add | Op::Subtract)) => {
                let inner = self.expression(SIGN)?;
                let inner = self.number(inner)?;
                Ok(Part {
                    node: Node::pair(op, Node::Number(0.0), inner.node),
                    ..inner
                })
            }
            Token::Open => {
                let inner = self.expression(0)?;
                self.expect(&Token::Close, "a closing bracket")?;
                self.dice_after_bracket(inner, span.start)
            }
            _ => self.unexpected(span, "a number, a name or an opening bracket"),
        }
    }
}
