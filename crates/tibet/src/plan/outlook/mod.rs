//! The battle as one unit sees it when it consults its orders.

pub(super) mod facts;

use super::PlannedUnit;
use super::orders::When;
use crate::geometry::lesser;
use crate::lanes::apart;
use crate::play::{Board, Field, Posture};
use crate::rules::Role;
use crate::rules::forces::Profile;
use crate::rules::situation::FAR;
use facts::Seen;
use fearless_simd::Simd;
use std::cell::Cell;

/// Friends up to this much further from an enemy count towards the odds against him.
const SUPPORT: f32 = 6.0;
/// The inches that a unit expects to make good on each of its move dice.
const INCHES_A_DIE: f32 = 2.8;
/// A power of two that is no less than the number of facts.
const MOST_FACTS: usize = Seen::ALL.len().next_power_of_two();

/// What a unit is about to do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Doing {
    Standing,
    Moving,
    Charging,
}

pub(super) struct Outlook<'o, S> {
    pub(super) board: &'o Board<'o, S>,
    pub(super) id: usize,
    pub(super) profile: &'o Profile,
    pub(super) planned: &'o PlannedUnit,
    /// The nearest steady enemy, and the range to him.
    pub(super) foe: Option<usize>,
    pub(super) range: f32,
    pub(super) has_arrived: bool,
    doing: Doing,
    /// Each fact is worked out once at most, and `known` has a bit for those that have been.
    noted: [Cell<f32>; MOST_FACTS],
    known: Cell<u64>,
}

impl<'o, S: Simd> Outlook<'o, S> {
    #[inline(always)]
    pub(super) fn new(
        board: &'o Board<S>,
        id: usize,
        planned: &'o PlannedUnit,
        has_arrived: bool,
    ) -> Self {
        let profile = board.profile(id);
        let enemies = board.steady(profile.side.enemy());
        let range = board.survey.range(id, enemies);
        Self {
            board,
            id,
            profile,
            planned,
            foe: board.survey.within(id, range, enemies).next(),
            range: lesser(range, FAR),
            has_arrived,
            doing: Doing::Standing,
            noted: [const { Cell::new(0.0) }; MOST_FACTS],
            known: Cell::new(0),
        }
    }

    /// Notes the facts that cost less to note for every unit than to fetch when they are asked for.
    #[inline(always)]
    pub(super) fn glance(&self) {
        self.note(Seen::Range);
        self.note(Seen::TurnsLeft);
        self.note(Seen::Arrived);
        self.note(Seen::UnderFire);
    }

    #[inline(always)]
    pub(super) fn arrive(&mut self) {
        self.has_arrived = true;
        self.note(Seen::Arrived);
    }

    /// Says what the unit is about to do, for the questions that follow.
    #[inline(always)]
    pub(super) fn intend(&mut self, doing: Doing) {
        self.doing = doing;
        self.note(Seen::Moving);
        self.note(Seen::Charging);
    }

    /// Whether the unit has that order, and its condition holds.
    #[inline(always)]
    pub(super) fn is_told_to(&self, order: When) -> bool {
        let Some(condition) = self.planned.orders.when(order) else {
            return false;
        };
        condition.holds(
            #[inline(always)]
            move |fact| match self.known.get() >> fact & 1 {
                0 => self.work_out(fact),
                _ => self.noted[fact % MOST_FACTS].get().into(),
            },
        )
    }

    /// How its orders would have it stand while `doing` that.
    #[inline(always)]
    pub(super) fn posture(&mut self, doing: Doing) -> Posture {
        self.intend(doing);
        let can_lie_down = doing != Doing::Charging && self.profile.role != Role::Horse;
        let lies_down = can_lie_down && self.is_told_to(When::LieDown);
        Posture {
            open: !self.profile.is_gun() && self.is_told_to(When::OpenOrder),
            prone: lies_down || self.field().pinned.has(self.id),
        }
    }

    /// It stays out of line, or the compiler would work out every fact ahead of a condition's loop.
    /// After the facts come the news of the ground, and then the counters.
    #[inline(never)]
    fn work_out(&self, fact: usize) -> f64 {
        let Some(nth) = fact.checked_sub(Seen::ALL.len()) else {
            return self.note(Seen::ALL[fact]).into();
        };
        let news = &self.board.ground.terrain.news;
        match news.get(nth) {
            Some(news) => (self.field().changes & news.changes != 0).into(),
            None => self.field().memory.counter(nth - news.len()).into(),
        }
    }

    #[inline(always)]
    fn note(&self, seen: Seen) -> f32 {
        let value = seen.work_out(self);
        self.noted[seen as usize].set(value);
        self.known.set(self.known.get() | 1 << seen as u32);
        value
    }

    #[inline(always)]
    pub(super) fn field(&self) -> &'o Field {
        &self.board.field
    }

    pub(super) fn is_moving(&self) -> bool {
        self.doing != Doing::Standing
    }

    pub(super) fn is_charging(&self) -> bool {
        self.doing == Doing::Charging
    }

    #[inline(never)]
    pub(super) fn goal_range(&self) -> f32 {
        self.board.goal_range(self.id).unwrap_or(FAR)
    }

    /// Finding the way is slow, so the facts that need it share one answer.
    fn inches_to_goal(&self) -> Option<f32> {
        let fact = Seen::GoalRange as usize;
        let inches = match self.known.get() >> fact & 1 {
            0 => self.note(Seen::GoalRange),
            _ => self.noted[fact].get(),
        };
        (inches < FAR).then_some(inches)
    }

    /// With no way open, it reckons as if it could go straight.
    #[inline(never)]
    pub(super) fn spare_turns(&self) -> f32 {
        let board = self.board;
        let at = board.at(self.id);
        let straight = || {
            let goal = board.goal(self.profile.side)?;
            Some((goal.straight_from(at, board.ground.size) - at).length())
        };
        let inches = self.inches_to_goal().or_else(straight).unwrap_or(0.0);
        let [_, in_open_order] = self.profile.move_dice;
        let turns_left = board.rulebook.rules.turns - board.turn();
        turns_left as f32 - inches / (INCHES_A_DIE * in_open_order.max(1) as f32)
    }

    #[inline(never)]
    pub(super) fn is_way_open(&self) -> bool {
        let board = self.board;
        let side = self.profile.side;
        let ways = &board.ground.ways[side];
        let can_reach = |foe| {
            ways.to_place(board.simd(), board.at(self.id), board.at(foe))
                .is_some()
        };
        match board.goal(side) {
            _ if !ways.has_barriers() => true,
            Some(_) => self.inches_to_goal().is_some(),
            None => self.foe.is_none_or(can_reach),
        }
    }

    /// Swords or horse are fit to charge a unit if they are on their feet and over half its number.
    #[inline(always)]
    pub(super) fn swords_range(&self) -> f32 {
        let board = self.board;
        apart!(board, {
            let field = self.field();
            let swords = (field.steady(self.profile.side.enemy()) & field.shock) - field.pinned;
            let fit = swords.that(|enemy| 2 * board.figures(enemy) > board.figures(self.id));
            lesser(board.survey.range(self.id, fit), FAR)
        })
    }

    #[inline(always)]
    pub(super) fn odds(&self, foe: usize) -> f32 {
        let board = self.board;
        apart!(board, {
            let friends = board.steady(self.profile.side);
            let near = board.survey.within(foe, self.range + SUPPORT, friends);
            let ours: u32 = near.map(|friend| board.figures(friend)).sum();
            ours as f32 / board.figures(foe) as f32
        })
    }
}
