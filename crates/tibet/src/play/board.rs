//! The battle as both players see it: the rules in force and the table, but no dice and no plans.

use super::survey::Survey;
use super::{Field, MOST_UNITS, Posture, Units};
use crate::geometry::{Body, Point};
use crate::lanes::apart;
use crate::rules::army::{Army, Member};
use crate::rules::forces::Profile;
use crate::rules::ground::{Changes, Ground, Way};
use crate::rules::house::Events;
use crate::rules::{BySide, InForce, Rulebook, Side};
use fearless_simd::{Fallback, Simd};
use std::cell::Cell;

/// A method that takes a unit's number may panic if the battle has no such unit.
#[derive(Clone)]
pub struct Board<'r, S = Fallback> {
    /// As the modifiers in force leave them.
    pub(crate) rulebook: &'r InForce,
    /// As guns and events have left it.
    pub(crate) ground: &'r Ground,
    pub(super) events: &'r Events,
    pub(crate) unmodified: &'r Rulebook,
    /// Each unit's, from [`Self::rulebook`].
    profiles: [&'r Profile; MOST_UNITS],
    pub(crate) armies: BySide<Army>,
    pub(crate) field: Field,
    pub(crate) survey: Survey<S>,
    /// The last that was found for each unit, since friend and foe ask for it on every card.
    pub(super) known_ways: [Cell<Option<KnownWay>>; MOST_UNITS],
}

/// The way to a side's goal from a place, as those `changes` have left the ground.
#[derive(Clone, Copy)]
pub(super) struct KnownWay {
    pub(super) from: Point,
    pub(super) changes: Changes,
    pub(super) way: Option<Way>,
}

impl<'r, S: Simd> Board<'r, S> {
    /// The turn in play, from 1; or 0 while the sides set up.
    pub fn turn(&self) -> u32 {
        self.field.turn
    }

    /// The side's units that are in the battle. It has none until it has finished setting up.
    pub fn units(&self, side: Side) -> Units {
        self.field.of(side)
    }

    /// Those of them that are not shaken, routed or withdrawing.
    pub fn steady(&self, side: Side) -> Units {
        self.field.steady(side)
    }

    pub fn figures(&self, unit: usize) -> u32 {
        self.field.units[unit].figures.total()
    }

    /// Where its middle is.
    pub fn at(&self, unit: usize) -> Point {
        self.body(unit).at
    }

    pub fn facing(&self, unit: usize) -> Point {
        self.body(unit).facing
    }

    #[inline(always)]
    pub fn posture(&self, unit: usize) -> Posture {
        Posture {
            open: self.field.open.has(unit),
            prone: self.field.prone.has(unit),
        }
    }

    /// An empty table, with the armies beside it.
    pub(super) fn new(rulebook: &'r Rulebook, armies: BySide<Army>, simd: S) -> Self {
        Self {
            rulebook,
            ground: &rulebook.ground,
            events: &rulebook.house.events,
            unmodified: rulebook,
            profiles: [&*rulebook.profiles[0]; MOST_UNITS],
            armies,
            field: Field::empty(rulebook),
            survey: Survey::new(simd),
            known_ways: Default::default(),
        }
    }

    /// Puts an army that has been set up on the table.
    #[inline(always)]
    pub(super) fn deploy(&mut self, side: Side) {
        apart!(self, {
            self.field.deploy(self.unmodified, &self.armies[side]);
            self.look_up_profiles(side);
            let enemies = self.field.of(side.enemy());
            for id in self.field.of(side) {
                self.survey.place(id, &self.field.units[id].body, enemies);
            }
        })
    }

    /// A copy that measures with other instructions.
    pub(super) fn measured_with<T: Simd>(&self, simd: T) -> Board<'r, T> {
        Board {
            rulebook: self.rulebook,
            ground: self.ground,
            events: self.events,
            unmodified: self.unmodified,
            profiles: self.profiles,
            armies: self.armies.clone(),
            field: self.field.clone(),
            survey: self.survey.measured_with(simd),
            known_ways: Default::default(),
        }
    }

    /// Puts everything back as on `opening`, which has the same armies.
    pub(super) fn reset_to(&mut self, opening: &Self) {
        self.field.clone_from(&opening.field);
        let units = self.field.sides[Side::Second].last().map_or(0, |id| id + 1);
        self.survey.copy_from(&opening.survey, units);
        self.turn_to(0);
    }

    /// Plays on under the rules as that `set` of modifiers leaves them.
    pub(super) fn turn_to(&mut self, set: usize) {
        self.events = self.unmodified.events_under(set);
        let rulebook = self.unmodified.under(set);
        self.ground = rulebook.ground.after(self.field.changes);
        if !std::ptr::eq(rulebook, self.rulebook) {
            self.rulebook = rulebook;
            self.known_ways = Default::default();
            for side in Side::BOTH {
                self.look_up_profiles(side);
            }
        }
    }

    fn look_up_profiles(&mut self, side: Side) {
        let profiles = &mut self.profiles[self.rulebook.first_unit(side)..];
        for (profile, member) in profiles.iter_mut().zip(&self.armies[side].members) {
            *profile = &self.rulebook.profiles[member.profile];
        }
    }

    #[inline(always)]
    pub(crate) fn simd(&self) -> S {
        self.survey.simd
    }

    #[inline(always)]
    pub(crate) fn profile(&self, id: usize) -> &'r Profile {
        self.profiles[id % MOST_UNITS]
    }

    /// The unit as it began the battle.
    pub(crate) fn member(&self, id: usize) -> &Member {
        let side = self.profile(id).side;
        &self.armies[side].members[id - self.rulebook.first_unit(side)]
    }

    #[inline(always)]
    pub(crate) fn body(&self, id: usize) -> &Body {
        &self.field.units[id].body
    }

    /// Half its frontage and half its depth in that formation.
    #[inline(always)]
    pub(crate) fn footprint(&self, id: usize, open: bool) -> Point {
        let figures = self.field.units[id].figures.in_ranks();
        self.rulebook.rules.footprint(figures, open)
    }

    #[inline(always)]
    pub(crate) fn place(&mut self, id: usize, body: Body) {
        apart!(self, {
            let profile = self.profile(id);
            let ground = self.ground;
            let unit = &mut self.field.units[id];
            unit.body = body;
            unit.going = ground.going_under(&body, profile.is_garrison());
            self.field.waiting.set(id, false);
            let enemies = self.field.of(profile.side.enemy());
            self.survey.place(id, &body, enemies);
        })
    }

    #[inline(always)]
    pub(super) fn set_posture(&mut self, id: usize, posture: Posture) {
        self.field.open.set(id, posture.open);
        self.field.prone.set(id, posture.prone);
    }

    pub(super) fn pin(&mut self, id: usize) {
        self.field.pinned.set(id, true);
        self.field.prone.set(id, true);
    }
}
