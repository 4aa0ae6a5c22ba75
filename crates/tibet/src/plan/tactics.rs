//! How a written plan moves a unit: by the first of its orders that holds, or else towards its post.

use super::PlannedUnit;
use super::orders::When;
use super::outlook::{Doing, Outlook};
use crate::geometry::{Body, Point, greater, point};
use crate::play::{
    Allowed, Board, Facing, Intent, March, Move, NEAR_ENOUGH, NUDGE, Units, WORTH_A_DETOUR,
};
use crate::rules::Side;
use fearless_simd::Simd;

/// A unit turns to meet an enemy this near, even if it cannot shoot so far.
const THREAT: f32 = 14.0;
/// The British make for the line in this many last turns.
const LAST_TURNS: u32 = 3;
/// Foot and horse that have a shot do not give up their place to gain so little.
const SHUFFLE: f32 = 3.0;
/// How far a masked unit looks to either side for a line of fire.
const SIDESTEPS: [f32; 6] = [4.0, -4.0, 8.0, -8.0, 14.0, -14.0];
/// A gun expects to gain this much in a move, when it chooses between hurrying and firing.
const GUN_MOVE: f32 = 7.0;

/// How far a side's units have got with their orders.
#[derive(Clone, Copy, Default)]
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
            if unit.is_told_to(When::Halt) && !unit.field().waiting.has(unit.id) {
                return None;
            }
            if unit.is_told_to(When::Advance) {
                match unit.foe {
                    Some(foe) => return unit.advance_on(foe),
                    None if unit.could_take_the_line() => return unit.dash_for_the_line(),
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
            if orders.ordered_post.is_none()
                && unit.could_take_the_line()
                && unit.is_time_to_cross()
            {
                return unit.dash_for_the_line();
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

impl<S: Simd> Outlook<'_, S> {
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
                let wall = board.rulebook.ground.wall_lined_by(&body);
                wall.is_some_and(|wall| wall.parts(body.at, board.at(foe)))
            };
            if wanted != facing && !is_beyond_its_wall() {
                facing = wanted;
            }
        }
        Move::Hold { posture, facing }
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
        errand(
            Intent::FallBack,
            self.body().at - self.towards(self.foe?) * inches,
        )
    }

    #[inline(always)]
    fn advance_on(&self, foe: usize) -> Option<Errand> {
        let inches = self.range - self.planned.orders.keep;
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
        errand(Intent::Advance, self.body().at + self.towards(foe) * inches)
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
            board.has_room(self.id, place) && board.clear_wings(self.id, place, foe, 1) > 0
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

    /// Whether the British have still to pass the line, and would have done so if this unit did.
    #[inline(always)]
    fn could_take_the_line(&self) -> bool {
        self.profile.side == Side::British
            && !self.field().crossed
            && self.board.counting(Units::one(self.id)).any()
    }

    /// Time is nearly up, or the Tibetans have only guns, garrisons and remnants left in the fight.
    #[inline(always)]
    fn is_time_to_cross(&self) -> bool {
        self.field().turn + LAST_TURNS > self.board.rulebook.rules.turns
            || !self.board.counting(self.board.units(Side::Tibetan)).any()
    }

    #[inline(always)]
    fn dash_for_the_line(&self) -> Option<Errand> {
        let beyond = (self.board.rulebook.ground.line - NEAR_ENOUGH).max(0.0);
        errand(Intent::Advance, point(self.body().at.x, beyond))
    }

    /// A unit that has wheeled off its wall to meet an enemy behind it does not turn its flank to him again.
    #[inline(always)]
    fn is_outflanked_at_its_post(&self) -> bool {
        let body = self.body();
        let post = self.planned.orders.post;
        let has_wheeled = body.facing.x != 0.0 && (post - body.at).length() <= body.half.x + NUDGE;
        has_wheeled
            && match (self.board.rulebook.ground.wall_at(post), self.foe) {
                (Some(wall), Some(foe)) => {
                    !wall.parts(post, self.board.at(foe)) && !wall.parts(post, body.at)
                }
                _ => false,
            }
    }
}
