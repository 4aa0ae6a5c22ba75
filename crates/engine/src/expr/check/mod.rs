//! Syntax to a checked tree: names resolved, knobs folded in, every kind fitting, and no division by zero.
//! What could mean two things is refused, with a spelling for each.

mod calls;
mod dice;
mod kinds;
mod names;
mod percent;
mod runs;

use super::bounds::{Bounds, Guard, Guards, assume, foregone, verdict};
use super::handful::Handfuls;
use super::kind::{Expected, Kind, Part, Writer};
use super::node::{Node, Op};
use super::syntax::{Form, Syntax, ends_with_a_roll_to_reach, unexpected};
use super::{Fact, Fault, Scope, fault};
use std::borrow::Cow;
use std::ops::Range;

/// An expression that can be played, and what was learnt of it on the way.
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
    /// The author's names in it that hide a fact of the game.
    pub(crate) hiding: Vec<String>,
    pub(super) bounds: Bounds,
    /// Warnings that the whole, or a part, is settled before play.
    pub(crate) foregone: Option<String>,
    pub(crate) foregone_part: Option<String>,
}

struct Checker<'c> {
    text: &'c str,
    scope: &'c Scope<'c>,
    expected: Expected,
    writer: Writer,
    /// The scope's, and then one for each handful so far.
    facts: Cow<'c, [Fact]>,
    handfuls: Handfuls,
    rolls: dice::Rolls,
    /// What must hold for the part in hand to matter.
    guards: Guards,
    knobs: Vec<names::KnobUse>,
    /// Each side of a comparison, and each part of a `min` or `max`.
    limits: Vec<Range<usize>>,
    small_percentages: Vec<String>,
    hiding: Vec<String>,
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
        let syntax = Syntax::parse(text)?;
        let mut checker = Checker {
            text,
            scope,
            expected,
            writer,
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
            hiding: Vec::new(),
            mixed_choice: None,
            foregone_part: None,
        };
        // A whole condition is judged below, so it need not be judged as a part too.
        let whole = match expected {
            Expected::YesOrNo => checker.check_form(&syntax)?,
            _ => checker.check(&syntax)?,
        };
        let Part { node, kind, .. } = checker.fit_to_place(whole)?;

        let is_test = kind == Kind::YesOrNo;
        let is_always_or_never = matches!((&syntax.form, &node), (Form::Name, Node::Number(_)));
        let foregone = if is_test && !is_always_or_never {
            foregone(text, &node, &checker.facts)
        } else {
            None
        };
        let amounts = checker
            .knobs
            .iter()
            .filter(|knob| !checker.limits.contains(&knob.span));
        Ok(Self {
            foregone,
            foregone_part: checker.foregone_part,
            bounds: Bounds::of(&node, &checker.facts, &Guards::new()),
            node,
            is_test,
            handfuls: checker.handfuls,
            amounts: amounts.map(|knob| knob.key.clone()).collect(),
            knobs: checker.knobs.into_iter().map(|knob| knob.key).collect(),
            small_percentages: checker.small_percentages,
            hiding: checker.hiding,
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

impl Scope<'_> {
    /// Whether `test` can be asked here, and could come out either way.
    pub fn admits(&self, test: &str) -> bool {
        Parsed::new(test, self, Expected::YesOrNo, Writer::Player)
            .is_ok_and(|it| it.foregone.is_none() && it.foregone_part.is_none())
    }
}

impl<'c> Checker<'c> {
    fn typed(&self, part: &Part) -> &'c str {
        &self.text[part.span.clone()]
    }

    /// Checks a part of the whole, and notes whether it is a test that is settled before play.
    fn check(&mut self, syntax: &Syntax) -> Result<Part, Fault> {
        let part = self.check_form(syntax)?;
        let asks_something = match syntax.form {
            Form::Name => part.constant().is_none(),
            Form::Binary(..) | Form::InRun { .. } => true,
            _ => false,
        };
        if asks_something {
            self.note_if_foregone(&part);
        }
        Ok(part)
    }

    fn check_form(&mut self, syntax: &Syntax) -> Result<Part, Fault> {
        let span = syntax.span.clone();
        let part = match &syntax.form {
            Form::Literal(literal) => Ok(Part::literal(*literal, span)),
            Form::Name => self.name(span),
            Form::Dice(_) if self.is_a_knob(&span) => self.name(span),
            Form::Dice(throw) => self.handful(*throw, None, span),
            Form::SoManyDice { how_many, throw } => self.so_many_dice(how_many, *throw, span),
            Form::WhichRoll {
                is_same,
                word,
                dice,
            } => self.same_or_another(*is_same, word, dice),
            Form::AnyOf {
                run,
                could_be_a_subtraction,
            } => self.any_of(run, *could_be_a_subtraction),
            Form::Bracketed(inner) => self.check(inner),
            Form::Call(function, arguments) => self.call(*function, arguments, span),
            Form::Not(inner) => self.not(inner, span),
            Form::Signed(op, inner) => self.signed(*op, inner, span),
            Form::Binary(op, sides) => self.binary(*op, sides),
            Form::InRun { subject, op, run } => self.in_run(subject, *op, run),
            Form::Needs { band, words, roll } => self.in_band(roll, *band, words),
        };
        Ok(Part {
            span: syntax.span.clone(),
            ..part?
        })
    }

    /// Checks `syntax`, given that `guard` came out as `holds`.
    fn guarded(&mut self, guard: &Node, holds: bool, syntax: &Syntax) -> Result<Part, Fault> {
        let known = self.guards.len();
        assume(guard, holds, &mut self.guards);
        let part = self.check(syntax);
        self.guards.truncate(known);
        part
    }

    /// Notes the first test that is settled before play, unless by a knob, which is there to be turned.
    fn note_if_foregone(&mut self, part: &Part) {
        let has_a_knob = self
            .knobs
            .last()
            .is_some_and(|knob| knob.span.start >= part.span.start);
        if part.kind == Kind::YesOrNo && !has_a_knob && self.foregone_part.is_none() {
            self.foregone_part = foregone(self.typed(part), &part.node, &self.facts);
        }
    }

    fn not(&mut self, inner: &Syntax, span: Range<usize>) -> Result<Part, Fault> {
        let inner = self.check(inner)?;
        let inner = self.yes_or_no(inner)?;
        let node = Node::pair(Op::Equal, inner.node, Node::Number(0.0));
        Ok(Part::new(node, Kind::YesOrNo, span))
    }

    fn signed(&mut self, op: Op, inner: &Syntax, span: Range<usize>) -> Result<Part, Fault> {
        // In a chance, `5+ +1` is hardly a sum.
        if self.expected == Expected::Chance && ends_with_a_roll_to_reach(&self.text[..span.start])
        {
            let sign = self.text[span.start..inner.span.start].trim_end();
            return unexpected(self.text, span.start..span.start + sign.len(), "a number");
        }
        let inner = self.check(inner)?;
        let inner = self.number(inner)?;
        Ok(Part {
            node: Node::pair(op, Node::Number(0.0), inner.node),
            ..inner
        })
    }

    fn binary(&mut self, op: Op, [left, right]: &[Syntax; 2]) -> Result<Part, Fault> {
        let left = self.check(left)?;
        if matches!(op, Op::And | Op::Or) {
            return self.and_or(left, op, right);
        }
        if op.compares() {
            self.refuse_dashed_odds(&left, &right.span)?;
            let right = self.check(right)?;
            return self.compare(left, op, right);
        }
        let right = self.check(right)?;
        self.arithmetic(left, op, right)
    }

    fn and_or(&mut self, left: Part, op: Op, right: &Syntax) -> Result<Part, Fault> {
        // Each side matters only if the other comes out so.
        let other_holds = op == Op::And;
        let left = self.yes_or_no(left)?;
        let right = self.guarded(&left.node, other_holds, right)?;
        let right = self.yes_or_no(right)?;
        self.refuse_one_roll_or_two(&left, &right)?;
        self.note_guard_after(&left, &right.node, other_holds);
        let span = left.span.start..right.span.end;
        let node = Node::pair(op, left.node, right.node);
        Ok(Part::new(node, Kind::YesOrNo, span))
    }

    fn compare(&mut self, left: Part, op: Op, right: Part) -> Result<Part, Fault> {
        self.note_limit(&left);
        self.note_limit(&right);
        let handfuls = [&left, &right].map(|side| self.lone_handful(&side.node));
        let test = self.combine(op, left, right)?;
        self.note_test(&test, &handfuls);
        Ok(test)
    }

    /// A knob that is all of `part` is only tested against, and puts a price on nothing.
    fn note_limit(&mut self, part: &Part) {
        if self.knobs.iter().any(|knob| knob.span == part.span) {
            self.limits.push(part.span.clone());
        }
    }

    fn arithmetic(&mut self, left: Part, op: Op, right: Part) -> Result<Part, Fault> {
        if matches!(op, Op::Divide | Op::Remainder)
            && Bounds::of(&right.node, &self.facts, &self.guards).can_be_zero()
            && !self.is_never_reached()
        {
            let typed = self.typed(&right);
            let cause = format!("this divides by `{typed}`, which can be zero");
            let fix =
                format!("divide by `max(1, {typed})`, or guard it: `if({typed} > 0, ..., 0)`");
            return fault(right.span, cause, fix);
        }
        self.combine(op, left, right)
    }

    /// Whether one of the guards round the part in hand can never hold.
    fn is_never_reached(&self) -> bool {
        let must_fail = |guard: &Guard| guard.must_fail(&self.facts, &Guards::new());
        self.guards.iter().any(must_fail)
    }
}
