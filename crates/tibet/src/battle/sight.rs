//! Who can see whom, and how good a target he makes.

use super::{Battle, Observer, Shelter, Units};
use crate::geometry::Body;
use crate::lanes::{Lanes, apart};
use crate::setup::ground::Going;

/// A friend this much further from the target than the firer is not in the way.
const SLACK: f32 = 3.0;

impl<O: Observer, L: Lanes> Battle<'_, O, L> {
    /// The class of `target` to `firer`, from 0 for class I.
    #[inline(always)]
    pub(super) fn class(&self, firer: usize, target: usize) -> (usize, Shelter) {
        let (field, ground) = (&self.field, &self.setup.ground);
        let (from, unit) = (&field.units[firer], &field.units[target]);
        let mut shelter = Shelter::None;
        if unit.going.is(Going::WORKS.and(Going::BY_WALL)) && !field.rushed.has(target) {
            if unit.going.is(Going::WORKS) {
                return (3, Shelter::Works);
            }
            if let Some(wall) = ground.wall_before(from.body.at, &unit.body) {
                if !(from.going.is(Going::HILL) && ground.overlooks(from.body.at, wall)) {
                    return (3, Shelter::Wall);
                }
                shelter = Shelter::Overlooked;
            }
        }
        let low = field.prone.has(target) | unit.going.is(Going::ROUGH);
        let spread = field.open.has(target) | self.setup.units[target].is_gun();
        (if low { 2 } else { usize::from(spread) }, shelter)
    }

    /// How many of the two wings of unit `id`, standing as `body`, have a clear line to `target`.
    #[inline(always)]
    pub(super) fn clear_wings(&self, id: usize, body: &Body, target: usize) -> u32 {
        apart!(L, {
            let (field, rulings) = (&self.field, &self.setup.rules.rulings);
            let (side, aim) = (self.setup.units[id].side, &field.units[target].body);
            if self.setup.ground.hides(body.at, aim.at) {
                return 0;
            }
            let range = field.gap(id, target);
            let friends = (field.of(side) - Units::one(id)).only_if(rulings.friends_block);
            let enemies = (field.steady(side.enemy()) - Units::one(target)).only_if(rulings.enemies_screen);
            let screens = field.survey.within::<L>(target, range + SLACK, friends)
                | field.survey.within::<L>(id, range, enemies);
            if !screens.any() {
                return 2;
            }
            let mut clear = 0;
            for right in [-body.half.x / 2.0, body.half.x / 2.0] {
                let from = body.spot(right, body.half.y);
                clear += u32::from(!field.survey.across::<L>(from, aim.nearest(from), screens).any());
            }
            clear
        })
    }

    /// Whether the unit, once it has turned, could shoot at any steady enemy.
    #[inline(always)]
    pub(super) fn has_shot(&self, id: usize) -> bool {
        apart!(L, {
            let (field, profile) = (&self.field, &self.setup.units[id]);
            let in_range = field.survey.within::<L>(id, profile.range, field.steady(profile.side.enemy()));
            in_range.any_of(|enemy| self.clear_wings(id, &field.units[id].body, enemy) > 0)
        })
    }

    /// Sangars and buildings face every way.
    pub(super) fn is_all_round(&self, id: usize) -> bool {
        self.field.units[id].going.is(Going::SANGAR.and(Going::BUILDING))
    }

    /// Whether `id` stands outside the front arc of `target`.
    pub(super) fn outflanks(&self, id: usize, target: usize) -> bool {
        let units = &self.field.units;
        !self.is_all_round(target) && !units[target].body.faces(units[id].body.at, self.setup.rules.arc)
    }
}
