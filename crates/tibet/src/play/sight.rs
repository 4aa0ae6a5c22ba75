//! Who can see whom, and how good a target he makes.

use super::{Board, Shelter, Units};
use crate::geometry::{Body, Point, Stretch, point};
use crate::lanes::apart;
use crate::rules::ground::{Going, Wall};
use fearless_simd::Simd;
use std::marker::PhantomData;

/// The classes of target, from I to IV.
const MASSED: usize = 0;
const SPREAD_OUT: usize = 1;
const LOW: usize = 2;
pub(crate) const COVERED: usize = 3;
/// A friend this much further from the target than the firer is not in the way.
const SLACK: f32 = 3.0;

pub(super) const BOTH_WINGS: u8 = 2;

/// A unit's line of fire to one enemy. It fits a register.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shot {
    pub(super) firer: u8,
    pub(super) target: u8,
    /// The share of the unit that has him in its arc, and how many wings of those have a clear line.
    pub(super) bearing: f32,
    pub(super) wings: u8,
    /// Then `target` is one of [`Board::walls_to_batter`], and no unit.
    pub(super) is_at_a_wall: bool,
}

/// A shot that the rules allow. It borrows the board, so it cannot be kept until it is out of date.
#[derive(Clone, Copy, PartialEq)]
pub struct Aim<'b> {
    pub(super) shot: Shot,
    board: PhantomData<&'b ()>,
}

impl Aim<'_> {
    /// The share of the unit that has the target in its arc.
    pub fn bearing(&self) -> f32 {
        self.shot.bearing
    }
}

impl<S: Simd> Board<'_, S> {
    /// The enemies in range that `unit` may fire at if it can see them. A charged unit fires at
    /// those who charged its front, and nobody fires at a unit that friends have charged.
    #[inline(always)]
    pub fn targets(&self, unit: usize) -> Units {
        let field = &self.field;
        let enemies = match field.charged.has(unit) {
            true => field.chargers(unit) - field.flanking,
            false => self.enemies(unit) - field.charged,
        };
        self.survey
            .within(unit, self.profile(unit).longest_shot, enemies)
    }

    /// `None` unless `target` is one of the unit's [`Self::targets`], in its arc and in clear sight.
    #[inline(always)]
    pub fn aim(&self, unit: usize, target: usize) -> Option<Aim<'_>> {
        if !self.targets(unit).contains(target) {
            return None;
        }
        self.aim_in_range(unit, target)
    }

    /// `None` unless `wall` is one of the unit's [`Self::walls_to_batter`].
    pub fn aim_at_wall(&self, unit: usize, wall: usize) -> Option<Aim<'_>> {
        let shot = Shot {
            firer: unit as u8,
            target: wall as u8,
            bearing: 1.0,
            wings: BOTH_WINGS,
            is_at_a_wall: true,
        };
        let board = PhantomData;
        let is_allowed = self.walls_to_batter(unit).any(|it| it == wall);
        is_allowed.then_some(Aim { shot, board })
    }

    /// The same as [`Self::aim`] for one that is known to be among them.
    #[inline(always)]
    pub(crate) fn aim_in_range(&self, firer: usize, target: usize) -> Option<Aim<'_>> {
        let mut shot = Shot {
            firer: firer as u8,
            target: target as u8,
            bearing: 1.0,
            wings: BOTH_WINGS,
            is_at_a_wall: false,
        };
        if !self.field.charged.has(firer) {
            let (part, bearing) = self.bearing(firer, target)?;
            shot.bearing = bearing;
            shot.wings = self.clear_wings(firer, &part, target, BOTH_WINGS);
        }
        let board = PhantomData;
        (shot.wings > 0).then_some(Aim { shot, board })
    }

    /// The share of `target` that walls cover from `from`, but for those that are `overlooked`.
    #[inline(always)]
    pub(crate) fn walled(
        &self,
        from: Point,
        target: usize,
        mut overlooked: impl FnMut(&Wall) -> bool,
    ) -> f32 {
        let ground = self.ground;
        let body = self.body(target);
        let mut inches = 0.0;
        for wall in &ground.parapets {
            let covered = ground.covered(wall, from, body);
            if covered > 0.0 && !overlooked(wall) {
                inches += covered;
            }
        }
        if inches == 0.0 {
            0.0
        } else {
            self.rulebook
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
            if overlooked {
                bare = Shelter::Overlooked;
            }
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
        unit.going.is(Going::HILL) && self.ground.overlooks(unit.body.at, wall)
    }

    /// The class of those of `target` who have no cover.
    #[inline(always)]
    pub(crate) fn open_class(&self, target: usize) -> usize {
        let low = self.field.prone.has(target) | self.field.units[target].going.is(Going::ROUGH);
        if low {
            LOW
        } else if self.field.open.has(target) | self.profile(target).is_gun() {
            SPREAD_OUT
        } else {
            MASSED
        }
    }

    /// Whether the middle of `target` is class IV to `firer`.
    #[inline(always)]
    pub(crate) fn is_covered(&self, firer: usize, target: usize) -> bool {
        let from = self.body(firer).at;
        let unit = &self.field.units[target];
        self.may_have_cover(target)
            && (unit.going.is(Going::WORKS)
                || self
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
        let body = *self.body(id);
        let aim = self.body(target);
        let rules = &self.rulebook.rules;
        // A unit that is free to turn makes up any small difference.
        if body.all_face(aim.at, rules.arc)
            || self.is_all_round(id)
            || (body.faces(aim.at, rules.arc) && self.ground.wall_lined_by(&body).is_none())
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
        // A long target that slants across behind a unit can reach past both edges of its arc, and yet be outside it.
        let is_behind =
            || !body.faces(aim.at, rules.arc) && body.faces_away_from(aim, front, rules.arc);
        let bears = front.inches() > 0.0 && share > 0.0 && !is_behind();
        bears.then_some((part, share))
    }

    /// How many of the two wings of unit `id`, standing as `body`, have a clear line to `target`, up to those `wanted`.
    #[inline(always)]
    pub(crate) fn clear_wings(&self, id: usize, body: &Body, target: usize, wanted: u8) -> u8 {
        apart!(self, {
            let field = &self.field;
            let rulings = &self.rulebook.rules.rulings;
            let side = self.profile(id).side;
            let aim = self.body(target);
            if self.ground.hides(body.at, aim.at) {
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
                clear += u8::from(!self.survey.across(from, aim.nearest(from), screens).any());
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
            let field = &self.field;
            let profile = self.profile(id);
            let in_range =
                self.survey
                    .within(id, profile.range, field.steady(profile.side.enemy()));
            let body = field.units[id].body;
            let lined = self.ground.wall_lined_by(&body);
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
                .faces(units[id].body.at, self.rulebook.rules.arc)
    }
}
