//! Victory: which units count, and who has won at the end of a turn.

use super::{Board, Ending, Units, WonBy};
use crate::rules::brief::{Goal, Region};
use crate::rules::{BySide, Side};
use fearless_simd::Simd;
use std::cmp::Ordering;

impl<S: Simd> Board<'_, S> {
    /// Those of `among` that are steady foot or horse, and numerous enough to hold ground.
    #[inline(always)]
    pub(crate) fn counting(&self, among: Units) -> Units {
        let field = &self.field;
        let least = self.rulebook.rules.victory.least_figures;
        let steady = (among & field.present & field.foot_and_horse) - field.running();
        steady.that(|id| field.units[id].figures.total() >= least)
    }

    #[inline(always)]
    pub(crate) fn goal(&self, side: Side) -> Option<&Goal> {
        self.rulebook.briefs[side].goal.as_ref()
    }

    /// Those of `among` whose middles are in `region`.
    pub(crate) fn inside(&self, region: &Region, among: Units) -> Units {
        among.that(|id| region.holds(self.at(id), self.ground.size))
    }

    /// The side's units that have passed its line, even if they have since gone back.
    #[inline(always)]
    fn past_the_line(&self, side: Side) -> Units {
        let steady = self.steady(side) - self.field.waiting;
        let now = match self.goal(side) {
            Some(Goal::Clear {
                line: Some(line), ..
            }) => self.survey.beyond(line, steady),
            Some(Goal::Clear { zone, line: None }) => self.inside(zone, steady),
            _ => Units::default(),
        };
        (self.field.passed & self.field.sides[side]) | now
    }

    /// Whether a unit that counts has passed its side's line.
    #[inline(always)]
    pub(crate) fn has_crossed(&self) -> bool {
        let passed = self.past_the_line(Side::First) | self.past_the_line(Side::Second);
        self.counting(passed).any()
    }

    /// If the battle ends exactly level, `toss` names the winner.
    #[inline(always)]
    pub(crate) fn judge(&mut self, toss: impl Fn() -> Side) -> Option<Ending> {
        for side in Side::BOTH {
            let passed = self.past_the_line(side);
            self.field.passed = self.field.passed | passed;
            self.field.crossed[side] = self.counting(passed).any();
        }
        let first = self.claim(Side::First);
        let second = self.claim(Side::Second);
        if first.is_none() && second.is_none() && self.field.turn < self.rulebook.rules.turns {
            return None;
        }
        let claims = BySide::new(|side| [first, second][side as usize]);
        Some(self.settle(claims, toss))
    }

    /// How `side` has won outright, if it has. One that must clear an area must still get there.
    #[inline(always)]
    fn claim(&self, side: Side) -> Option<WonBy> {
        let field = &self.field;
        let enemies = self.units(side.enemy());
        let is_met = match self.goal(side) {
            Some(Goal::Clear { .. }) => {
                let is_cleared = field.crossed[side] && !self.counting(enemies).any();
                return is_cleared.then_some(WonBy::Goal);
            }
            Some(Goal::Take(region)) => {
                let there = |units| self.inside(region, self.counting(units)).any();
                there(self.units(side)) && !there(enemies)
            }
            Some(Goal::Exit { share, .. }) => self.share_marched_off(side) >= *share,
            None => false,
        };
        if is_met {
            return Some(WonBy::Goal);
        }
        let foot_and_horse = enemies & field.foot_and_horse;
        let fighting = foot_and_horse - field.waiting - field.routed - field.withdrawing;
        (!fighting.any()).then_some(WonBy::Rout)
    }

    /// As a percentage of all its figures, those still to arrive among them.
    pub(crate) fn share_marched_off(&self, side: Side) -> f32 {
        let field = &self.field;
        let late = (field.late & field.sides[side]).map(|id| self.figures(id));
        let toll = &field.tolls[side];
        (100 * toll.marched_off) as f32 / (toll.began_with + late.sum::<u32>()) as f32
    }

    /// A goal that is met outweighs a rout. Where neither side has the better claim, the one without a goal has held out.
    #[inline(never)]
    fn settle(&mut self, claims: BySide<Option<WonBy>>, toss: impl Fn() -> Side) -> Ending {
        let weight = |side| match claims[side] {
            Some(WonBy::Goal) => 3,
            Some(_) => 2,
            None => u8::from(self.has_cleared_its_zone(side)),
        };
        let holds_out = |side| self.goal(side).is_none();
        let standing = |side| (weight(side), holds_out(side));
        let by_standing = standing(Side::First).cmp(&standing(Side::Second));
        let share_left = |side: Side| {
            let tolls = &self.field.tolls;
            tolls[side].left() * tolls[side.enemy()].began_with
        };
        let by_figures = share_left(Side::First).cmp(&share_left(Side::Second));
        let winner = match by_standing.then(by_figures) {
            Ordering::Greater => Side::First,
            Ordering::Less => Side::Second,
            Ordering::Equal => toss(),
        };
        self.field.is_undecided = by_standing == Ordering::Equal;
        Ending::new(winner, claims[winner].unwrap_or(WonBy::Time))
    }

    /// At the last turn it is enough that the line is passed, and no enemy in the zone is fit to hold it.
    fn has_cleared_its_zone(&self, side: Side) -> bool {
        let Some(Goal::Clear { zone, .. }) = self.goal(side) else {
            return false;
        };
        let least = self.rulebook.rules.victory.holding_strength;
        let in_zone = self.inside(zone, self.counting(self.units(side.enemy())));
        self.field.crossed[side] && !in_zone.any_of(|id| self.field.units[id].strength() >= least)
    }
}
