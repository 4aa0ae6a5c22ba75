//! Dice in an expression: how many are rolled, whether they are added or counted, and whether two are one roll.

use super::*;
use crate::expr::handful::{Handful, MOST_HANDFULS};
use crate::expr::kind::within;
use crate::throw::{MOST_DICE, Throw};

#[derive(Default)]
pub(super) struct Rolls {
    /// One for each handful.
    all: Vec<Written>,
    /// Whether the dice now being read stand inside `count`.
    are_counted: bool,
    /// The tests that could as well be meant of each die as of their total.
    pub(super) of_total_or_each: Vec<Range<usize>>,
}

/// Where and how a handful was written.
struct Written {
    span: Range<usize>,
    /// The comparison that it stands in.
    test: Option<Range<usize>>,
    /// What must hold for it to matter.
    guards: Guards,
    /// Whether it is plainly a roll of its own.
    is_apart: bool,
    /// Whether it only says how many other dice are rolled.
    is_a_number_of_dice: bool,
}

impl Rolls {
    fn inside(&mut self, part: &Part) -> impl Iterator<Item = &mut Written> {
        self.all
            .iter_mut()
            .filter(|roll| within(&roll.span, &part.span))
    }
}

impl Checker<'_> {
    pub(super) fn handful(
        &mut self,
        throw: Throw,
        how_many: Option<Node>,
        span: Range<usize>,
    ) -> Result<Part, Fault> {
        if self.writer == Writer::Player {
            let fix = "roll in an event that sets a counter, and test the counter here";
            return fault(span, "a player's orders never roll dice", fix);
        }
        if let Some((cause, fix)) = throw.fault() {
            return fault(span, cause, fix);
        }
        if self.handfuls.len() == MOST_HANDFULS {
            let cause = format!("it rolls more than the limit of {MOST_HANDFULS} handfuls of dice");
            return fault(span, cause, "join like dice: `d6 + d6` is `2d6`");
        }
        let (mut least, most) = throw.ends();
        if self.rolls.are_counted {
            least = least.min(throw.ends_of_one().0);
        }
        let mut name = throw.to_string();
        if let Some(how_many) = &how_many {
            let mut fewest = throw;
            fewest.count = Bounds::of(how_many, &self.facts, &Guards::new()).least as u32;
            least = least.min(fewest.ends().0);
            name = self.text[span.clone()].to_owned();
        }
        self.facts
            .to_mut()
            .push(Fact::whole("", least as i32, most as i32, "").named(&name));
        self.rolls.all.push(Written {
            span: span.clone(),
            test: None,
            guards: self.guards.clone(),
            is_apart: how_many.is_some(),
            is_a_number_of_dice: false,
        });
        self.handfuls.all.push(Handful {
            throw,
            how_many,
            counted: None,
        });
        Ok(Part::new(
            Node::Fact(self.facts.len() - 1),
            Kind::Number,
            span,
        ))
    }

    /// `(d3)d6`.
    pub(super) fn so_many_dice(
        &mut self,
        how_many: &Syntax,
        mut throw: Throw,
        span: Range<usize>,
    ) -> Result<Part, Fault> {
        let how_many = self.check(how_many)?;
        let how_many = self.whole_number(how_many)?;
        let most = Bounds::of(&how_many.node, &self.facts, &Guards::new()).most;
        if most > MOST_DICE.into() {
            let typed = self.typed(&how_many);
            let cause = format!("`{typed}` may come to more than the limit of {MOST_DICE} dice");
            return fault(
                how_many.span,
                cause,
                format!("write `min({typed}, {MOST_DICE})`"),
            );
        }
        for roll in self.rolls.inside(&how_many) {
            roll.is_a_number_of_dice = true;
            roll.is_apart = true;
        }
        throw.count = most as u32;
        self.handful(throw, Some(how_many.node), span)
    }

    /// `count(4d6 >= 5)`.
    pub(super) fn count(&mut self, test: &Syntax, span: Range<usize>) -> Result<Part, Fault> {
        const FORM: &str = "give it some dice and what each must show, as in `count(4d6 >= 5)`";
        let before = self.handfuls.len();
        let is_nested = std::mem::replace(&mut self.rolls.are_counted, true);
        let test = self.check(test)?;
        self.rolls.are_counted = is_nested;

        let own = self.rolls.all[before..]
            .iter()
            .filter(|roll| !roll.is_a_number_of_dice);
        let is_counted_already = self.handfuls.all[before..]
            .iter()
            .any(|handful| handful.counted.is_some());
        if own.count() != 1 || is_counted_already || test.kind != Kind::YesOrNo {
            return fault(span, "`count` needs a test of one handful of dice", FORM);
        }
        let nth = self.handfuls.len() - 1;
        let fact = self.handfuls.first + nth;
        let most = self.handfuls.all[nth].throw.kept();
        let name = self.text[span.clone()].to_lowercase().replace(' ', "");
        self.handfuls.all[nth].counted = Some(test.node);
        self.facts.to_mut()[fact] = Fact::whole("", 0, most as i32, "").named(&name);
        self.rolls.all[nth].span = span.clone();
        self.rolls.all[nth].test = None;
        self.rolls
            .of_total_or_each
            .retain(|test| !within(test, &span));
        Ok(Part::new(Node::Fact(fact), Kind::Number, span))
    }

    /// `same 2d6` or `another 2d6`, where `span` is that of the first word.
    pub(super) fn same_or_another(
        &mut self,
        is_same: bool,
        span: &Range<usize>,
        dice: &Syntax,
    ) -> Result<Part, Fault> {
        let span = span.clone();
        let word = if is_same { "same" } else { "another" };
        let before = self.handfuls.len();
        let dice = self.check(dice)?;
        if self.handfuls.len() != before + 1 {
            return fault(
                span,
                format!("`{word}` must stand before dice"),
                "write it like `same 2d6`",
            );
        }
        if !is_same {
            self.rolls.all[before].is_apart = true;
            return Ok(dice);
        }
        let Some(earlier) =
            (0..before).rfind(|&earlier| self.name_of(earlier) == self.name_of(before))
        else {
            let cause = format!("no `{}` has been rolled before this", self.typed(&dice));
            return fault(span, cause, "leave out `same`");
        };
        self.handfuls.all.pop();
        self.rolls.all.pop();
        self.facts.to_mut().pop();
        Ok(Part {
            node: Node::Fact(self.handfuls.first + earlier),
            ..dice
        })
    }

    fn name_of(&self, handful: usize) -> &str {
        &self.facts[self.handfuls.first + handful].name
    }

    /// Notes which dice stand in the comparison `test`, and for each of its sides the [`Self::lone_handful`].
    pub(super) fn note_test(&mut self, test: &Part, sides: &[Option<usize>]) {
        for roll in self.rolls.inside(test) {
            roll.test.get_or_insert(test.span.clone());
        }
        let mut handfuls = sides.iter().flatten();
        if handfuls.any(|&nth| self.could_be_each_die(nth, &test.node)) {
            self.rolls.of_total_or_each.push(test.span.clone());
        }
    }

    /// The number of the handful that is all of `node`, if one is.
    pub(super) fn lone_handful(&self, node: &Node) -> Option<usize> {
        match node {
            Node::Fact(fact) => fact.checked_sub(self.handfuls.first),
            _ => None,
        }
    }

    /// Whether the `nth` handful is several dice, any one of which might pass the `test` or fail it.
    fn could_be_each_die(&self, nth: usize, test: &Node) -> bool {
        let fact = self.handfuls.first + nth;
        let Handful { throw, counted, .. } = &self.handfuls.all[nth];
        let (least, most) = throw.ends_of_one();
        let mut as_one_die = self.facts.to_vec();
        as_one_die[fact].range = (least.into(), most.into());
        throw.kept() > 1
            && counted.is_none()
            && verdict(test, &as_one_die, &Guards::new()).is_none()
    }

    /// Notes that the dice in `part` matter only if a `guard` that is written after them comes out as `holds`.
    pub(super) fn note_guard_after(&mut self, part: &Part, guard: &Node, holds: bool) {
        for roll in self.rolls.inside(part) {
            assume(guard, holds, &mut roll.guards);
        }
    }

    /// Refuses like dice that are tested in `first` and again in `second`, which is reached by way of it.
    pub(super) fn refuse_one_roll_or_two(&self, first: &Part, second: &Part) -> Result<(), Fault> {
        let tested_in = |part: &Part| {
            let span = part.span.clone();
            let rolls = self.rolls.all.iter().enumerate();
            rolls.filter(move |(_, roll)| roll.test.is_some() && within(&roll.span, &span))
        };
        let wording = |roll: &Written| {
            let test = roll.test.clone().unwrap_or_default();
            self.text[test].to_lowercase().replace(' ', "")
        };
        for (nth, later) in tested_in(second).filter(|(_, later)| !later.is_apart) {
            // Nobody asks the very same thing twice of one roll.
            let is_in_doubt = |(other, earlier): (usize, &Written)| {
                self.name_of(other) == self.name_of(nth)
                    && wording(earlier) != wording(later)
                    && !self.never_both(&earlier.guards, &later.guards)
            };
            if tested_in(first).any(is_in_doubt) {
                let dice = &self.text[later.span.clone()];
                let fix = format!(
                    "for one roll write `same {dice}` here, or test a range, as in `2d6 == 6-8`; \
                     for two rolls write `another {dice}`"
                );
                let cause = format!("`{dice}` is tested twice, which could be one roll or two");
                return fault(later.span.clone(), cause, fix);
            }
        }
        Ok(())
    }

    /// Whether the facts of the game rule out `later` whenever `earlier` holds. Then one roll is as good as two.
    fn never_both(&self, earlier: &Guards, later: &Guards) -> bool {
        let has_no_dice =
            |guard: &&Guard| !self.has_dice(&guard.subject) && !self.has_dice(&guard.other);
        let mut of_facts = later.iter().filter(has_no_dice);
        of_facts.any(|guard| guard.must_fail(&self.facts, earlier))
    }

    pub(super) fn has_dice(&self, node: &Node) -> bool {
        (self.handfuls.first..self.facts.len()).any(|handful| node.uses(handful))
    }
}
