//! Which kinds go together, and what each place in a file makes of the kind that it is given.

use super::*;
use crate::expr::kind::within;
use crate::expr::{FactKind, Unit};

impl Checker<'_> {
    /// The whole expression, as the kind that its place expects.
    pub(super) fn fit_to_place(&mut self, whole: Part) -> Result<Part, Fault> {
        match self.expected {
            Expected::YesOrNo => self.yes_or_no(whole),
            Expected::Chance => self.chance(whole),
            Expected::WholeNumber => self.whole_number(whole),
            Expected::Number => {
                let mut number = self.number(whole)?;
                self.settle(&mut number)?;
                Ok(number)
            }
        }
    }

    pub(super) fn yes_or_no(&self, part: Part) -> Result<Part, Fault> {
        let is_choice = matches!(part.node, Node::If(_));
        if part.kind == Kind::YesOrNo || (is_choice && self.is_one_or_zero(&part.node)) {
            return Ok(Part {
                kind: Kind::YesOrNo,
                ..part
            });
        }
        let typed = self.typed(&part);
        let (what, fix) = match (part.kind, part.unit) {
            (Kind::Date, _) => ("a date", "compare it, as in `date >= 24 July`".to_owned()),
            (_, Unit::Written) => (
                "a chance",
                format!("give it to an event as `chance = \"{typed}\"`"),
            ),
            _ => ("a number", format!("compare it, as in `{typed} > 0`")),
        };
        fault(
            part.span,
            format!("`{typed}` is {what}, not a yes or no"),
            fix,
        )
    }

    fn is_one_or_zero(&self, node: &Node) -> bool {
        match node {
            Node::Number(number) => *number == 0.0 || *number == 1.0,
            Node::Fact(fact) => self.facts[*fact].kind == FactKind::Truth,
            Node::Pair(..) => node.is_test(),
            Node::If(parts) => parts[1..].iter().all(|branch| self.is_one_or_zero(branch)),
        }
    }

    /// A yes counts 1 and a no 0, unless the test might have been meant of each die.
    pub(super) fn number(&self, part: Part) -> Result<Part, Fault> {
        let typed = self.typed(&part);
        if part.kind == Kind::Date {
            let fix = format!("count the days from another date, as in `({typed} - 15 July)`");
            return fault(part.span, format!("`{typed}` is a date, not a number"), fix);
        }
        let mut doubtful = self
            .rolls
            .of_total_or_each
            .iter()
            .filter(|test| within(test, &part.span));
        if let Some(test) = doubtful.next_back().filter(|_| part.kind == Kind::YesOrNo) {
            let typed = &self.text[test.clone()];
            let fix = format!(
                "for the number of dice that pass write `count({typed})`; \
                 for 1 if their total passes, and otherwise 0, write `if({typed}, 1, 0)`"
            );
            return fault(
                test.clone(),
                format!("`{typed}` could test each die or their total"),
                fix,
            );
        }
        Ok(Part {
            kind: Kind::Number,
            ..part
        })
    }

    pub(super) fn whole_number(&mut self, part: Part) -> Result<Part, Fault> {
        let mut part = self.number(part)?;
        self.settle(&mut part)?;
        if self.is_always_whole(&part.node) {
            return Ok(part);
        }
        let typed = self.typed(&part);
        let fix = format!(
            "write `floor({typed})` to round down, `ceil({typed})` to round up, or `round({typed})` for the nearest"
        );
        fault(
            part.span,
            format!("`{typed}` may come to a fraction, where a whole number is needed"),
            fix,
        )
    }

    fn is_always_whole(&self, node: &Node) -> bool {
        if Bounds::of(node, &self.facts, &Guards::new()).whole {
            return true;
        }
        // With dice alone every fall can be tried, which shows that `d6 * 10 / 2` is whole.
        let has_facts =
            (0..self.handfuls.first).any(|fact| node.uses(fact)) || self.handfuls.hang_on_play();
        let falls = if has_facts {
            None
        } else {
            self.handfuls.falls(&|_| 0.0)
        };
        falls.is_some_and(|falls| {
            falls.iter().all(|fall| {
                let value = node.value(&self.handfuls.known(&fall.thrown, |_| 0.0));
                (value - value.round()).abs() < 1e-9
            })
        })
    }

    /// A test stays one. A number is in per cent, unless it looks as much like a share of 1.
    fn chance(&mut self, part: Part) -> Result<Part, Fault> {
        if part.kind == Kind::YesOrNo {
            return Ok(part);
        }
        if let Some(choice) = self
            .mixed_choice
            .clone()
            .filter(|choice| *choice == part.span)
        {
            let fix = "make both of them tests, as in `d100 <= 30`, or both percentages";
            return fault(
                choice,
                "this chance is a test one way, and a percentage the other",
                fix,
            );
        }
        let part = self.number(part)?;
        if part.is_a_share() && Bounds::of(&part.node, &self.facts, &Guards::new()).most <= 1.0 {
            return Ok(Part {
                node: Node::pair(Op::Multiply, part.node, Node::Number(100.0)),
                ..part
            });
        }
        let is_signed = part.percent.is_some() || part.unit == Unit::Percentage;
        let may_be_a_share =
            !is_signed && self.looks_out_of_one(&part) && !self.is_a_small_percentage(&part);
        let doubtful = if may_be_a_share {
            Some(part.span.clone())
        } else {
            part.faces_of_a_die.clone()
        };
        let Some(doubtful) = doubtful else {
            return Ok(part);
        };
        let typed = &self.text[doubtful.clone()];
        let fix = format!(
            "if 1 is certain write `100 * ({typed})`; if 1 is one per cent, `({typed}) * 1%`"
        );
        fault(
            doubtful,
            format!("in a chance, `{typed}` could be out of 1 or out of 100"),
            fix,
        )
    }

    fn looks_out_of_one(&self, chance: &Part) -> bool {
        let Bounds { most, whole, .. } = Bounds::of(&chance.node, &self.facts, &Guards::new());
        let is_quotient = matches!(&chance.node, Node::Pair(Op::Divide, sides)
            if chance.unit == Unit::Ratio && !sides.iter().any(|side| matches!(side, Node::Number(_))));
        is_quotient
            || (most > 0.0 && most <= 1.0 && (!whole || self.counts_a_test_of_dice(&chance.node)))
    }

    /// The term that is so many faces of a die, if `op` makes or keeps one. `span` is that of the whole.
    fn faces_of_a_die(
        &self,
        op: Op,
        left: &Part,
        right: &Part,
        span: &Range<usize>,
    ) -> Option<Range<usize>> {
        let is_in_per_cent = |part: &Part| {
            part.percent.is_some()
                || part.unit == Unit::Percentage
                || part.constant().is_some_and(|it| it > 1.0)
        };
        let kept = |part: &Part, other: &Part| {
            // In `10 + day / 6` all is in per cent, but nobody writes a sixth of one per cent as `1/6`.
            let is_a_bare_fraction = part.constant().is_some() && op != Op::Multiply;
            part.faces_of_a_die
                .clone()
                .filter(|_| is_a_bare_fraction || !is_in_per_cent(other))
        };
        if op != Op::Divide {
            return kept(left, right).or(kept(right, left));
        }
        let is_a_die = ["6", "8", "10", "12", "20", "36", "100"].contains(&self.typed(right));
        let is_so_many_faces = left.unit == Unit::Plain && left.constant() <= right.constant();
        (is_a_die && is_so_many_faces).then(|| span.clone())
    }

    fn counts_a_test_of_dice(&self, node: &Node) -> bool {
        match node {
            Node::Pair(..) if node.is_test() => self.has_dice(node),
            Node::Pair(_, sides) => sides.iter().any(|side| self.counts_a_test_of_dice(side)),
            Node::If(parts) => parts[1..]
                .iter()
                .any(|branch| self.counts_a_test_of_dice(branch)),
            Node::Number(_) | Node::Fact(_) => false,
        }
    }

    /// What `op` makes of two parts, if their kinds go together.
    pub(super) fn combine(&mut self, op: Op, left: Part, right: Part) -> Result<Part, Fault> {
        let span = left.span.start.min(right.span.start)..left.span.end.max(right.span.end);
        let chooses = op.compares() || matches!(op, Op::Min | Op::Max);
        let of_dates = match (left.kind == Kind::Date, op, right.kind == Kind::Date) {
            (true, Op::Subtract, true) => Some(Kind::Number),
            (true, _, true) if chooses => Some(Kind::Date),
            (true, Op::Add | Op::Subtract, false) | (false, Op::Add, true) => Some(Kind::Date),
            (true, _, false) | (false, _, true) if chooses => {
                let cause = "this compares a date with a plain number";
                return fault(span, cause, "write the month too, as in `24 July`");
            }
            _ => None,
        };
        let is_left_alone =
            |part: &Part| op.compares() || (of_dates.is_some() && part.kind == Kind::Date);
        let mut left = if is_left_alone(&left) {
            left
        } else {
            self.number(left)?
        };
        let mut right = if is_left_alone(&right) {
            right
        } else {
            self.number(right)?
        };
        let faces_of_a_die = self.faces_of_a_die(op, &left, &right, &span);
        let unit = self.on_one_scale(op, &mut left, &mut right)?;
        let node = Node::pair(op, left.node, right.node);
        Ok(match of_dates {
            _ if op.compares() => Part::new(node, Kind::YesOrNo, span),
            Some(kind) => Part::new(node, kind, span),
            None => Part {
                node,
                kind: Kind::Number,
                unit,
                percent: left.percent.or(right.percent),
                faces_of_a_die,
                span,
            },
        })
    }

    /// An `if`, whose two branches must be of one kind.
    pub(super) fn either(
        &mut self,
        guard: Part,
        [yes, no]: [Part; 2],
        span: Range<usize>,
    ) -> Result<Part, Fault> {
        let is_answer = |part: &Part| part.kind == Kind::YesOrNo;
        let could_be_an_answer = |part: &Part| is_answer(part) || part.constant() == Some(0.0);
        let has_an_answer = is_answer(&yes) || is_answer(&no);
        let kind = if yes.kind == Kind::Date && no.kind == Kind::Date {
            Kind::Date
        } else if has_an_answer && could_be_an_answer(&yes) && could_be_an_answer(&no) {
            Kind::YesOrNo
        } else {
            Kind::Number
        };
        if kind == Kind::Number && has_an_answer {
            self.mixed_choice = Some(span.clone());
        }
        let is_left_alone =
            kind != Kind::Number || (has_an_answer && self.expected == Expected::YesOrNo);
        let [mut yes, mut no] = if is_left_alone {
            [yes, no]
        } else {
            [self.number(yes)?, self.number(no)?]
        };
        let faces_of_a_die = self.faces_of_a_die(Op::Max, &yes, &no, &span);
        let unit = self.on_one_scale(Op::Max, &mut yes, &mut no)?;
        let node = Node::If(Box::new([guard.node, yes.node, no.node]));
        Ok(Part {
            node,
            kind,
            unit,
            percent: yes.percent.or(no.percent),
            faces_of_a_die,
            span,
        })
    }
}
