//! Who can see whom, and how good a target he makes.

use super::{Battle, Observer, Shelter, Units};
use crate::geometry::{Body, Point, Stretch, point};
use crate::lanes::apart;
use crate::rules::ground::{Going, Wall};
use fearless_simd::Simd;

/// Class IV.
pub(crate) const COVERED: usize = 3;
/// A friend this much further from the target than the firer is not in the way.
const SLACK: f32 = 3.0;

impl<O: Observer, S: Simd> Battle<'_, O, S> {
    /// The share of `target` that walls cover from `from`, but for those that are `overlooked`.
    #[inline(always)]
    pub(crate) fn walled(
        &self,
        from: Point,
        target: usize,
        mut overlooked: impl FnMut(&Wall) -> bool,
    ) -> f32 {
        let (ground, body) = (&self.setup.ground, &self.field.units[target].body);
        let mut inches = 0.0;
        for wall in &ground.walls {
            let covered = ground.covered(wall, from, body);
            if covered > 0.0 && !overlooked(wall) {
                inches += covered;
            }
        }
        if inches == 0.0 {
            0.0
        } else {
            self.setup
                .rules
                .files_on(inches, body, self.field.open.has(target))
        }
    }

    /// The share of `target` that is class IV to `firer`, and why.
    #[inline(always)]
    pub(crate) fn cover(&self, firer: usize, target: usize) -> (f32, Shelter) {
        if !self.may_have_cover(target) {
            return (0.0, Shelter::None);
        }
        if self.field.units[target].going.is(Going::WORKS) {
            return (1.0, Shelter::Works);
        }
        let mut bare = Shelter::None;
        let share = self.walled(self.field.units[firer].body.at, target, |wall| {
            let overlooked = self.overlooks(firer, wall);
            bare = if overlooked {
                Shelter::Overlooked
            } else {
                bare
            };
            overlooked
        });
        (share, if share > 0.0 { Shelter::Wall } else { bare })
    }

    /// Chargers have none.
    #[inline(always)]
    fn may_have_cover(&self, id: usize) -> bool {
        self.field.units[id]
            .going
            .is(Going::WORKS.and(Going::BY_WALL))
            && !self.field.rushed.has(id)
    }

    #[inline(always)]
    fn overlooks(&self, id: usize, wall: &Wall) -> bool {
        let unit = &self.field.units[id];
        unit.going.is(Going::HILL) && self.setup.ground.overlooks(unit.body.at, wall)
    }

    /// The class of those of `target` who have no cover, from 0 for class I.
    #[inline(always)]
    pub(crate) fn open_class(&self, target: usize) -> usize {
        let low = self.field.prone.has(target) | self.field.units[target].going.is(Going::ROUGH);
        if low {
            2
        } else {
            usize::from(self.field.open.has(target) | self.profile(target).is_gun())
        }
    }

    /// Whether the middle of `target` is class IV to `firer`.
    #[inline(always)]
    pub(crate) fn is_covered(&self, firer: usize, target: usize) -> bool {
        let (from, unit) = (self.field.units[firer].body.at, &self.field.units[target]);
        self.may_have_cover(target)
            && (unit.going.is(Going::WORKS)
                || self
                    .setup
                    .ground
                    .wall_before(from, unit.body.at)
                    .is_some_and(|wall| !self.overlooks(firer, wall)))
    }

    /// The class of the middle of `target` to `firer`.
    #[inline(always)]
    pub(crate) fn class(&self, firer: usize, target: usize) -> usize {
        if self.is_covered(firer, target) {
            COVERED
        } else {
            self.open_class(target)
        }
    }

    /// The part of unit `id` that has `target` in its arc, and its share of the files, if any of it has.
    #[inline(always)]
    pub(crate) fn bearing(&self, id: usize, target: usize) -> Option<(Body, f32)> {
        let (body, aim, rules) = (
            self.field.units[id].body,
            &self.field.units[target].body,
            &self.setup.rules,
        );
        // A unit that is free to turn makes up any small difference.
        if body.all_face(aim.at, rules.arc)
            || self.is_all_round(id)
            || (body.faces(aim.at, rules.arc) && self.setup.ground.wall_lined_by(&body).is_none())
        {
            return Some((body, 1.0));
        }
        let front @ Stretch { left, right } = body.bearing_on(aim, rules.arc);
        let share = rules.files_on(front.inches(), &body, self.field.open.has(id));
        let part = Body {
            at: body.spot((left + right) / 2.0, 0.0),
            half: point(front.inches() / 2.0, body.half.y),
            ..body
        };
        (front.inches() > 0.0 && share > 0.0).then_some((part, share))
    }

    /// How many of the two wings of unit `id`, standing as `body`, have a clear line to `target`, up to those `wanted`.
    #[inline(always)]
    pub(crate) fn clear_wings(&self, id: usize, body: &Body, target: usize, wanted: u32) -> u32 {
        apart!(self, {
            let (field, rulings) = (&self.field, &self.setup.rules.rulings);
            let (side, aim) = (self.profile(id).side, &field.units[target].body);
            if self.setup.ground.hides(body.at, aim.at) {
                return 0;
            }
            let range = self.survey.gap(id, target);
            let friends = (field.of(side) - Units::one(id)).only_if(rulings.friends_block);
            let enemies =
                (field.steady(side.enemy()) - Units::one(target)).only_if(rulings.enemies_screen);
            let screens = self.survey.within(target, range + SLACK, friends)
                | self.survey.within(id, range, enemies);
            if !screens.any() {
                return wanted;
            }
            let mut clear = 0;
            for right in [-body.half.x / 2.0, body.half.x / 2.0] {
                let from = body.spot(right, body.half.y);
                clear += u32::from(!self.survey.across(from, aim.nearest(from), screens).any());
                if clear == wanted {
                    break;
                }
            }
            clear
        })
    }

    /// Whether the unit, once it has turned if it will, could shoot at any steady enemy.
    #[inline(always)]
    pub(crate) fn has_shot(&self, id: usize) -> bool {
        apart!(self, {
            let (field, profile) = (&self.field, self.profile(id));
            let in_range =
                self.survey
                    .within(id, profile.range, field.steady(profile.side.enemy()));
            let body = field.units[id].body;
            let lined = self.setup.ground.wall_lined_by(&body);
            in_range.any_of(
                #[inline(always)]
                |enemy| {
                    let stays =
                        lined.is_some_and(|wall| wall.parts(body.at, field.units[enemy].body.at));
                    let part = if stays {
                        self.bearing(id, enemy)
                    } else {
                        Some((body, 1.0))
                    };
                    part.is_some_and(|(part, _)| self.clear_wings(id, &part, enemy, 1) > 0)
                },
            )
        })
    }

    /// Sangars and buildings face every way.
    pub(crate) fn is_all_round(&self, id: usize) -> bool {
        self.field.units[id]
            .going
            .is(Going::SANGAR.and(Going::BUILDING))
    }

    /// Whether `id` stands outside the front arc of `target`.
    pub(crate) fn outflanks(&self, id: usize, target: usize) -> bool {
        let units = &self.field.units;
        !self.is_all_round(target)
            && !units[target]
                .body
                .faces(units[id].body.at, self.setup.rules.arc)
    }
}
