//! What a plan can see. It reads the table and never the dice.

use super::{Battle, Observer};
use crate::geometry::lesser;
use crate::lanes::apart;
use crate::plan::orders::When;
use crate::rules::facts::{FAR, SEEN, Seen};
use crate::rules::forces::Profile;
use crate::rules::ground::Going;
use fearless_simd::Simd;
use std::cell::Cell;

/// Friends up to this much further from an enemy count towards the odds against him.
const SUPPORT: f32 = 6.0;

/// A unit that is deciding what to do.
pub(crate) struct View<'b> {
    pub(crate) id: usize,
    pub(crate) profile: &'b Profile,
    /// The nearest steady enemy, and the range to him.
    pub(crate) foe: Option<usize>,
    pub(crate) range: f32,
}

/// The facts of the latest [`View`]. Each is worked out once at most; `known` has a bit for those that have been.
#[derive(Default)]
pub(super) struct Noted {
    facts: [Cell<f64>; 32],
    known: Cell<u64>,
}

impl Noted {
    #[inline(always)]
    fn note(&self, seen: Seen, value: f32) -> f64 {
        self.facts[seen as usize].set(value.into());
        self.known.set(self.known.get() | 1 << seen as u32);
        value.into()
    }
}

impl<'b, O: Observer, S: Simd> Battle<'b, O, S> {
    #[inline(always)]
    pub(crate) fn view(&self, id: usize) -> View<'b> {
        let profile = self.profile(id);
        let (survey, enemies) = (&self.survey, self.field.steady(profile.side.enemy()));
        let range = survey.range(id, enemies);
        let foe = survey.within(id, range, enemies).next();
        let view = View {
            id,
            profile,
            foe,
            range: lesser(range, FAR),
        };
        self.intend(false, false);
        self.look_again(&view);
        view
    }

    /// Says what the unit is about to do, for the questions that follow.
    #[inline(always)]
    pub(crate) fn intend(&self, moving: bool, charging: bool) {
        self.noted.facts[Seen::Moving as usize].set(moving.into());
        self.noted.facts[Seen::Charging as usize].set(charging.into());
    }

    /// Must be called if the table has changed since the view was taken, before the plan is asked more.
    #[inline(always)]
    pub(crate) fn look_again(&self, view: &View) {
        self.noted
            .known
            .set(1 << Seen::Moving as u32 | 1 << Seen::Charging as u32);
        // These cost less to note for every unit than to fetch when asked.
        self.glance(view, Seen::Range);
        self.glance(view, Seen::TurnsLeft);
        self.glance(view, Seen::Arrived);
        self.glance(view, Seen::UnderFire);
    }

    #[inline(always)]
    fn glance(&self, view: &View, seen: Seen) -> f64 {
        self.noted.note(seen, self.seen(view, seen))
    }

    #[inline(always)]
    pub(crate) fn ordered(&self, view: &View, question: When) -> bool {
        let Some(condition) = self.planned(view.id).orders.when(question) else {
            return false;
        };
        condition.holds(
            #[inline(always)]
            move |fact| match self.noted.known.get() >> fact & 1 {
                0 => self.work_out(view, fact),
                _ => self.noted.facts[fact % 32].get(),
            },
        )
    }

    /// Apart, or the compiler would work out every fact ahead of a condition's loop.
    #[inline(never)]
    fn work_out(&self, view: &View, fact: usize) -> f64 {
        let Some(&seen) = SEEN.get(fact) else {
            return self.field.memory.counters[fact - SEEN.len()].into();
        };
        self.glance(view, seen)
    }

    #[inline(always)]
    fn seen(&self, view: &View, seen: Seen) -> f32 {
        let (field, id) = (&self.field, view.id);
        match seen {
            Seen::Range => view.range,
            Seen::Moving | Seen::Charging => self.noted.facts[seen as usize].get() as f32,
            Seen::Turn => field.turn as f32,
            Seen::TurnsLeft => (self.setup.rules.turns - field.turn) as f32,
            Seen::Arrived => field.arrived.has(id).into(),
            Seen::InOpenOrder => field.open.has(id).into(),
            Seen::UnderFire => (field.shot_at | field.shot_at_before).has(id).into(),
            Seen::Crossed => field.crossed.into(),
            Seen::InRough => field.units[id].going.is(Going::ROUGH).into(),
            Seen::InCover => view.foe.is_some_and(|foe| self.is_covered(foe, id)).into(),
            Seen::EnemyToLine => view.foe.map_or(FAR, |foe| {
                field.units[foe].body.at.y - self.setup.ground.line
            }),
            Seen::WeaponRange => self.profile(id).range,
            Seen::Figures => field.units[id].figures.total() as f32,
            Seen::Strength => field.units[id].strength(),
            Seen::Wounded => field.units[id].wounded.into(),
            Seen::Led => self.led(id).into(),
            Seen::CanFire => self.has_shot(id).into(),
            Seen::SwordsRange => self.swords_range(id),
            Seen::Odds => view.foe.map_or(0.0, |foe| self.odds(view, foe)),
            Seen::EnemyStrength => view.foe.map_or(0.0, |foe| field.units[foe].strength()),
            Seen::EnemyInCover => view.foe.is_some_and(|foe| self.is_covered(id, foe)).into(),
            Seen::EnemyFlank => view.foe.is_some_and(|foe| self.outflanks(id, foe)).into(),
            Seen::EnemyGun => view
                .foe
                .is_some_and(|foe| self.profile(foe).is_gun())
                .into(),
            Seen::EnemyCharged => view.foe.is_some_and(|foe| field.charged.has(foe)).into(),
            Seen::Losses => field.tolls[self.profile(id).side as usize].gone(),
            Seen::EnemyLosses => field.tolls[self.profile(id).side.enemy() as usize].gone(),
        }
    }

    /// Swords or horse are fit to charge a unit if they are on their feet and over half its number.
    #[inline(always)]
    fn swords_range(&self, id: usize) -> f32 {
        apart!(self, {
            let field = &self.field;
            let swords = (field.steady(self.profile(id).side.enemy()) & field.shock) - field.pinned;
            let fit = swords.that(|enemy| {
                2 * field.units[enemy].figures.total() > field.units[id].figures.total()
            });
            lesser(self.survey.range(id, fit), FAR)
        })
    }

    #[inline(always)]
    fn odds(&self, view: &View, foe: usize) -> f32 {
        apart!(self, {
            let field = &self.field;
            let near =
                self.survey
                    .within(foe, view.range + SUPPORT, field.steady(view.profile.side));
            let ours: u32 = near.map(|friend| field.units[friend].figures.total()).sum();
            ours as f32 / field.units[foe].figures.total() as f32
        })
    }
}
