//! How a written plan moves a unit: by the first of its orders that holds, or else towards its post.

use super::PlannedUnit;
use super::orders::When;
use super::outlook::{Doing, Outlook};
use crate::geometry::{Body, Point, greater};
use crate::play::{
    Allowed, Board, Facing, Intent, March, Move, NEAR_ENOUGH, NUDGE, Units, WORTH_A_DETOUR,
};
use crate::rules::brief::Goal;
use crate::rules::ground::WeakSpot;
use fearless_simd::Simd;

/// A unit turns to meet an enemy this near, even if it cannot shoot so far.
const THREAT: f32 = 14.0;
/// Units make for a line in this many last turns, and for any other goal when they have fewer to spare.
const LAST_TURNS: u32 = 3;
/// Foot and horse that have a shot do not give up their place to gain so little.
const SHUFFLE: f32 = 3.0;
/// How far a masked unit looks to either side for a line of fire.
const SIDESTEPS: [f32; 6] = [4.0, -4.0, 8.0, -8.0, 14.0, -14.0];
/// A gun expects to gain this much in a move, when it chooses between hurrying and firing.
const GUN_MOVE: f32 = 7.0;

/// How far a side's units have got with their orders.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Progress {
    /// Past their waypoint, and at their post.
    past_via: Units,
    pub(crate) arrived: Units,
    /// The post that the unit now moving has yet to reach, if that is where it is going.
    making_for: Option<Point>,
}

#[derive(Clone, Copy)]
struct Errand {
    intent: Intent,
    goal: Point,
}

#[inline(always)]
fn errand(intent: Intent, goal: Point) -> Option<Errand> {
    Some(Errand { intent, goal })
}

impl Progress {
    pub(super) fn new(units: &[PlannedUnit], first_unit: usize) -> Self {
        let mut progress = Self::default();
        for (unit, id) in units.iter().zip(first_unit..) {
            let goes_direct = unit.orders.via.is_none();
            let starts_there = unit.orders.post == unit.start.at && !unit.is_late();
            progress.past_via.set(id, goes_direct);
            progress.arrived.set(id, goes_direct && starts_there);
        }
        progress
    }

    #[inline(always)]
    pub(super) fn choose_move<S: Simd>(&mut self, unit: &mut Outlook<S>, allowed: Allowed) -> Move {
        if allowed == Allowed::Anything
            && let Some(charge) = unit.charge()
        {
            return charge;
        }
        if allowed != Allowed::NoMarch
            && let Some(errand) = self.errand(unit)
        {
            return unit.march(errand);
        }
        if unit.field().waiting.has(unit.id) {
            let posture = unit.posture(Doing::Moving);
            return Move::MarchOn { posture };
        }
        unit.hold()
    }

    /// With others on its post, a unit that is close to it is as near as it will get.
    #[inline(always)]
    pub(super) fn see_move<S: Simd>(&mut self, board: &Board<S>, id: usize) {
        if let Some(post) = self.making_for.take() {
            let body = board.body(id);
            let is_close = (post - body.at).length() < 3.0 * NEAR_ENOUGH;
            if is_close && board.is_taken(id, &Body { at: post, ..*body }) {
                self.arrived.set(id, true);
            }
        }
    }

    /// Where the unit is to go, if anywhere.
    #[inline(always)]
    fn errand<S: Simd>(&mut self, unit: &mut Outlook<S>) -> Option<Errand> {
        let orders = &unit.planned.orders;
        // Arriving can make another order hold, so the unit then goes through them again.
        loop {
            if unit.is_told_to(When::FallBack) {
                return unit.fall_back();
            }
            if unit.wall_to_batter().is_some() {
                return errand(Intent::TakePost, unit.board.place_to_batter_from(unit.id)?);
            }
            if unit.is_told_to(When::Halt) && !unit.field().waiting.has(unit.id) {
                return None;
            }
            if unit.is_told_to(When::GoForGoal)
                && let Some(errand) = unit.go_for_goal()
            {
                return Some(errand);
            }
            if unit.is_told_to(When::Advance) {
                match unit.foe {
                    Some(foe) => return unit.advance_on(foe),
                    None if unit.could_meet_the_goal() => return unit.go_for_goal(),
                    None => {}
                }
            }
            if let Some(via) = orders.via.filter(|_| !self.past_via.has(unit.id)) {
                if let Some(errand) = unit.go_by_way_of(via) {
                    return Some(errand);
                }
                self.past_via.set(unit.id, true);
            }
            // Only a unit that has been sent nowhere uses its own judgment.
            if orders.ordered_post.is_none() && unit.could_meet_the_goal() && unit.is_time_to_go() {
                return unit.go_for_goal();
            }
            let way = orders.post - unit.body().at;
            let distance_squared = way.dot(way);
            if distance_squared <= NEAR_ENOUGH * NEAR_ENOUGH && !unit.has_arrived {
                self.arrived.set(unit.id, true);
                unit.arrive();
                continue;
            }
            if distance_squared <= NUDGE * NUDGE || unit.is_outflanked_at_its_post() {
                return None;
            }
            self.making_for = (!unit.has_arrived).then_some(orders.post);
            return errand(Intent::TakePost, orders.post);
        }
    }
}

impl<'o, S: Simd> Outlook<'o, S> {
    #[inline(always)]
    fn body(&self) -> &Body {
        self.board.body(self.id)
    }

    /// It only ever charges the nearest steady enemy.
    #[inline(always)]
    fn charge(&mut self) -> Option<Move> {
        if self.range > self.profile.charge_reach || !self.is_told_to(When::Charge) {
            return None;
        }
        let target = self
            .foe
            .filter(|&foe| self.board.may_charge(self.id, foe))?;
        Some(Move::Charge {
            target,
            open: self.posture(Doing::Charging).open,
            facing: self.facing_on_the_move(),
        })
    }

    #[inline(always)]
    fn march(&mut self, errand: Errand) -> Move {
        Move::March(March {
            goal: errand.goal,
            posture: self.posture(Doing::Moving),
            facing: self.facing_on_the_move(),
            hurry: self.range > self.profile.range + GUN_MOVE,
            intent: errand.intent,
        })
    }

    #[inline(always)]
    fn facing_on_the_move(&self) -> Facing {
        let post = self.planned.orders.post;
        self.foe
            .map_or(Facing::Ahead, |enemy| Facing::Enemy { enemy, post })
    }

    /// It keeps its front, unless an enemy who matters is working round it and is not beyond the wall that it lines.
    #[inline(always)]
    fn hold(&mut self) -> Move {
        let posture = self.posture(Doing::Standing);
        let board = self.board;
        let body = Body {
            half: board.footprint(self.id, posture.open),
            ..*self.body()
        };
        let mut facing = body.facing;
        let matters = self.range <= greater(self.profile.range, THREAT);
        if let Some(foe) = self.foe {
            let wanted = board.facing_enemy(&body, foe, self.planned.orders.post, matters);
            let is_beyond_its_wall = || {
                let wall = board.ground.wall_lined_by(&body);
                wall.is_some_and(|wall| wall.parts(body.at, board.at(foe)))
            };
            if wanted != facing && !is_beyond_its_wall() {
                facing = wanted;
            }
        }
        if self.wall_to_batter().is_some() {
            facing = board.facing_to_batter(self.id);
        }
        Move::Hold { posture, facing }
    }

    #[inline(always)]
    pub(super) fn wall_to_batter(&self) -> Option<&'o WeakSpot> {
        if self.profile.battering_range == 0.0 || !self.is_told_to(When::Batter) {
            return None;
        }
        self.board
            .nearest_weak_spot(self.profile.side, self.body().at)
    }

    /// The direction of the nearest part of `foe`.
    #[inline(always)]
    fn towards(&self, foe: usize) -> Point {
        let body = self.body();
        let nearest = self.board.body(foe).nearest(body.at);
        (nearest - body.at).heading(body.facing).0
    }

    #[inline(always)]
    fn fall_back(&self) -> Option<Errand> {
        let inches = (self.planned.orders.keep - self.range).max(NEAR_ENOUGH);
        let at = self.body().at;
        let back = at - self.towards(self.foe?) * inches;
        let ways = &self.board.ground.ways[self.profile.side];
        errand(
            Intent::FallBack,
            ways.short_of_barriers(at, back, self.body().half.y),
        )
    }

    #[inline(always)]
    fn advance_on(&self, foe: usize) -> Option<Errand> {
        let inches = self.range - self.planned.orders.keep;
        let at = self.body().at;
        if self.board.is_barred(self.id, at, self.board.at(foe)) && self.must_go_round(foe) {
            return errand(Intent::Advance, self.board.at(foe));
        }
        let wants_a_shot = inches < WORTH_A_DETOUR && !self.board.has_shot(self.id);
        if wants_a_shot && let Some(goal) = self.sidestep(foe) {
            return errand(Intent::Sidestep, goal);
        }
        let least = match wants_a_shot || self.profile.is_gun() {
            true => NUDGE,
            false => SHUFFLE,
        };
        if inches <= least {
            return None;
        }
        let ways = &self.board.ground.ways[self.profile.side];
        let nearer = at + self.towards(foe) * inches;
        errand(
            Intent::Advance,
            ways.short_of_barriers(at, nearer, self.body().half.y),
        )
    }

    /// For a unit with a barrier between it and `foe`: whether it means to close, or could not shoot from this side.
    #[inline(never)]
    fn must_go_round(&self, foe: usize) -> bool {
        let there = self.board.at(foe);
        let ways = &self.board.ground.ways[self.profile.side];
        let brink = ways.short_of_barriers(self.body().at, there, 0.0);
        self.planned.orders.keep < WORTH_A_DETOUR || (there - brink).length() > self.profile.range
    }

    /// Where a unit that is in range but masked could get a shot at `foe`.
    fn sidestep(&self, foe: usize) -> Option<Point> {
        let board = self.board;
        if self.range > self.profile.range {
            return None;
        }
        let mut places = SIDESTEPS.into_iter().map(|right| Body {
            at: self.body().spot(right, 0.0),
            ..*self.body()
        });
        let has_shot = |place: &Body| {
            board.has_room(self.id, place)
                && !board.is_barred(self.id, self.body().at, place.at)
                && board.clear_wings(self.id, place, foe, 1) > 0
        };
        places.find(has_shot).map(|place| place.at)
    }

    /// `None` once the unit is near the waypoint, or beyond it.
    #[inline(always)]
    fn go_by_way_of(&self, via: Point) -> Option<Errand> {
        let (onward, _) = (self.planned.orders.post - via).heading(self.body().facing);
        let first_leg = via - self.planned.start.at;
        let still_to_go = via - self.body().at;
        let is_short_of_it = still_to_go.dot(onward) > 0.0 || still_to_go.dot(first_leg) > 0.0;
        if still_to_go.length() > NEAR_ENOUGH && is_short_of_it {
            return errand(Intent::TakePost, via + onward * (NEAR_ENOUGH / 2.0));
        }
        None
    }

    /// Whether its side's goal is still to be met, and this unit could do its part.
    #[inline(always)]
    fn could_meet_the_goal(&self) -> bool {
        let side = self.profile.side;
        self.board.goal(side).is_some()
            && !self.field().crossed[side]
            && self.board.counting(Units::one(self.id)).any()
    }

    /// Time is nearly up, or the enemy has only guns, garrisons and remnants left in the fight.
    #[inline(always)]
    fn is_time_to_go(&self) -> bool {
        let board = self.board;
        let side = self.profile.side;
        let is_nearly_up = match board.goal(side) {
            Some(Goal::Clear { line: Some(_), .. }) => {
                board.turn() + LAST_TURNS > board.rulebook.rules.turns
            }
            _ => self.spare_turns() < LAST_TURNS as f32,
        };
        is_nearly_up || !board.counting(board.units(side.enemy())).any()
    }

    /// In an area that it must take, it goes for whoever still holds that. `None` if there is nothing left to do there.
    #[inline(never)]
    fn go_for_goal(&self) -> Option<Errand> {
        let board = self.board;
        let side = self.profile.side;
        match board.goal(side)? {
            Goal::Take(region) if board.is_at_goal(self.id) => {
                let holders = board.inside(region, board.counting(board.units(side.enemy())));
                let nearest = holders.least(|enemy| board.survey.gap(self.id, enemy))?;
                errand(Intent::Advance, board.at(nearest))
            }
            Goal::Clear { .. } if self.field().passed.has(self.id) && self.foe.is_some() => None,
            _ => errand(Intent::Advance, board.towards_goal(self.id)?),
        }
    }

    /// A unit that has wheeled off its wall to meet an enemy behind it does not turn its flank to him again.
    #[inline(always)]
    fn is_outflanked_at_its_post(&self) -> bool {
        let body = self.body();
        let post = self.planned.orders.post;
        let is_at_post = (post - body.at).length() <= body.half.x + NUDGE;
        is_at_post
            && match (self.board.ground.wall_at(post), self.foe) {
                (Some(wall), Some(foe)) => {
                    let is_square = [wall.normal, wall.normal.reversed()].contains(&body.facing);
                    !is_square
                        && !wall.parts(post, self.board.at(foe))
                        && !wall.parts(post, body.at)
                }
                _ => false,
            }
    }
}
