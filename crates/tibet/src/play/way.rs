//! Measuring a move: what the ground takes from the dice, the way round other units, and the turn at the end.

use super::room::{NUDGE, ROOM_TO_TURN};
use super::{Board, Facing, MoveRoll, Units};
use crate::geometry::{Body, Point, greater, lesser, point};
use crate::lanes::apart;
use crate::rules::Role;
use crate::rules::brief::Goal;
use fearless_simd::Simd;

/// For a goal nearer than this, going round is not worth it.
pub(crate) const WORTH_A_DETOUR: f32 = 5.0;
/// A waypoint or a post this near has been reached.
pub(crate) const NEAR_ENOUGH: f32 = 5.0;

/// One way of setting out.
#[derive(Clone, Copy)]
struct Attempt {
    /// The cosine and sine of a turn towards the nearer end of whoever is in the way.
    turn: Point,
    /// How much of the move is made.
    share: f32,
    /// The inches that it must gain to be worth making.
    least: f32,
}

const STRAIGHT: Attempt = Attempt {
    turn: point(1.0, 0.0),
    share: 1.0,
    least: NUDGE,
};

const fn detour(turn: Point, share: f32) -> Attempt {
    Attempt {
        turn,
        share,
        least: 1.0,
    }
}

/// The best come first.
const DETOURS: [Attempt; 7] = [
    detour(point(0.866, 0.5), 1.0),
    detour(point(0.866, -0.5), 1.0),
    detour(point(1.0, 0.0), 0.6),
    detour(point(0.5, 0.866), 1.0),
    detour(point(0.5, -0.866), 1.0),
    detour(point(1.0, 0.0), 0.3),
    detour(point(0.0, 1.0), 0.7),
];

/// Where a unit has been told to go, and how it is to stand there.
#[derive(Clone, Copy)]
pub(crate) struct Route {
    /// Where it is, or where it has turned on its way round something.
    pub(crate) from: Point,
    pub(crate) heading: Point,
    pub(crate) distance: f32,
    pub(crate) open: bool,
    pub(crate) facing: Facing,
}

enum Outcome {
    Clear(MoveRoll, Body),
    BlockedBy(usize),
    NoGain,
}

impl<S: Simd> Board<'_, S> {
    /// What is left of `roll` for a unit that sets out on `route` by that `heading`. No die is lost twice for one cause.
    #[inline(always)]
    pub(crate) fn over_ground(
        &self,
        id: usize,
        mut roll: MoveRoll,
        route: &Route,
        heading: Point,
    ) -> MoveRoll {
        let Route { from, distance, .. } = *route;
        let ground = self.ground;
        let profile = self.profile(id);
        let moving = &self.rulebook.rules.moving;
        let after = |inches: f32| from + heading * lesser(inches, distance);
        if !roll.road
            && roll.dice.any()
            && ground.keeps_to_a_road(from, after(roll.inches + moving.road))
        {
            roll.inches += moving.road;
            roll.road = true;
        }
        let is_slowed =
            profile.troops.slowed_by_rough || profile.is_gun() || profile.role == Role::Horse;
        // Too few dice to enter the rough, or to climb a wall, still bring the unit up to it.
        let up_to = |inches: f32, share: f32| greater(lesser(inches, distance) * share - 0.1, 0.0);
        if is_slowed
            && roll.dice.any()
            && !roll.rough
            && let Some(share) = ground.rough_between(from, after(roll.inches))
            && !ground.keeps_to_a_road(from, after(roll.inches))
        {
            let lost = f32::from(roll.dice.highest());
            roll.inches = greater(roll.inches - lost, up_to(roll.inches, share));
            roll.rough = true;
        }
        if !roll.wall
            && let Some((_, share)) = ground.wall_between(profile.side, from, after(roll.inches))
        {
            let lost = roll.dice.last(moving.wall as usize, roll.rough);
            roll.inches = greater(roll.inches - f32::from(lost), up_to(roll.inches, share));
            roll.wall = true;
        }
        roll
    }

    /// The steady units that the straight line between two places passes through, but for any that it starts in.
    #[inline(always)]
    pub(super) fn in_the_way(&self, id: usize, from: Point, to: Point) -> Units {
        let blockers = self.survey.across(from, to, self.obstacles(id));
        match blockers.any() {
            true => blockers - self.survey.holding(from, blockers),
            false => blockers,
        }
    }

    /// The first way that passes through no steady unit and ends where there is room, with what is left of the dice.
    #[inline(always)]
    pub(super) fn find_way(
        &self,
        id: usize,
        rolled: &MoveRoll,
        route: &Route,
    ) -> Option<(MoveRoll, Body)> {
        let blocker = match self.try_way(id, rolled, route, route.heading, STRAIGHT) {
            Outcome::Clear(roll, end) => return Some((roll, end)),
            Outcome::NoGain if self.ground.parapets.len() > 1 => {
                return self.way_past_a_corner(id, *rolled, *route);
            }
            Outcome::NoGain => return None,
            Outcome::BlockedBy(blocker) => blocker,
        };
        let aside = (route.from - self.body(blocker).at).dot(route.heading.right());
        let hand = if aside < 0.0 { -1.0 } else { 1.0 };
        // A friend on the move will soon be out of the way, so there is no going far round him.
        let widest = if route.distance < WORTH_A_DETOUR {
            0.0
        } else if self.field.moved.has(blocker) {
            0.9
        } else {
            1.0
        };
        for &detour in DETOURS.iter().filter(|it| it.turn.y.abs() <= widest) {
            let heading = route
                .heading
                .turned(point(detour.turn.x, detour.turn.y * hand));
            if let Outcome::Clear(roll, end) = self.try_way(id, rolled, route, heading, detour) {
                return Some((roll, end));
            }
        }
        None
    }

    /// A unit has no room to stand across a corner of walls, so it bears off towards the middle of the nearest.
    #[inline(never)]
    fn way_past_a_corner(
        &self,
        id: usize,
        rolled: MoveRoll,
        route: Route,
    ) -> Option<(MoveRoll, Body)> {
        if route.distance < WORTH_A_DETOUR {
            return None;
        }
        let middles = self.ground.parapets.iter().map(|wall| wall.middle());
        let middle = route.from.nearest_of(middles)?;
        let hand = (middle - route.from).dot(route.heading.right()).signum();
        apart!(self, {
            for detour in DETOURS {
                let turn = point(detour.turn.x, detour.turn.y * hand);
                let heading = route.heading.turned(turn);
                if let Outcome::Clear(roll, end) =
                    self.try_way(id, &rolled, &route, heading, detour)
                {
                    return Some((roll, end));
                }
            }
            None
        })
    }

    /// `heading` has the attempt's turn in it already.
    #[inline(always)]
    fn try_way(
        &self,
        id: usize,
        rolled: &MoveRoll,
        route: &Route,
        heading: Point,
        attempt: Attempt,
    ) -> Outcome {
        let ground = self.ground;
        let from = route.from;
        let roll = self.over_ground(id, *rolled, route, heading);
        let mut end = Body {
            at: from + heading * (lesser(roll.inches, route.distance) * attempt.share),
            facing: self.body(id).facing,
            half: self.footprint(id, route.open),
        };
        end.facing = match route.facing {
            Facing::Ahead => heading,
            Facing::Along(direction) => direction,
            Facing::Enemy { enemy, post } => self.facing_enemy(&end, enemy, post, true),
        };
        if !ground.can_bear(&end) {
            let Some(shifted) = self.shifted(id, from, end, roll.inches, roll.wall) else {
                return Outcome::NoGain;
            };
            end = shifted;
        }
        if self.is_barred(id, from, end.at) {
            return Outcome::NoGain;
        }
        let mut blockers = self.crowding(id, &end, self.enemies(id));
        if !blockers.any() {
            blockers = self.in_the_way(id, from, end.at);
        }
        match blockers.next() {
            Some(blocker) => Outcome::BlockedBy(blocker),
            None if (end.at - from).dot(heading) > attempt.least => Outcome::Clear(roll, end),
            None => Outcome::NoGain,
        }
    }

    /// The end of a move that would leave the unit over the table's edge or a wall. With no room to turn, it squares up.
    /// Its dice came to so many `inches`, and it has paid for a wall if it `climbs`.
    #[inline(never)]
    fn shifted(
        &self,
        id: usize,
        from: Point,
        wanted: Body,
        inches: f32,
        climbs: bool,
    ) -> Option<Body> {
        let ground = self.ground;
        let side = self.profile(id).side;
        let is_off_table = self.field.waiting.has(id);
        if let Some(Goal::Exit { edge, .. }) = self.goal(side)
            && edge.depth(wanted.at, ground.size) < 0.0
            && !is_off_table
        {
            return Some(wanted);
        }
        let mut end = self.settled(wanted);
        if (end.at - wanted.at).length() > ROOM_TO_TURN {
            end = self.settled(self.squared_up(id, wanted));
        }
        let is_in_reach = (end.at - from).length() <= inches + ROOM_TO_TURN;
        let is_legal = ground.can_bear(&end)
            && (is_in_reach || is_off_table)
            && (climbs || ground.wall_between(side, from, end.at).is_none());
        is_legal.then_some(end)
    }

    /// The way that a unit which stands as `body` faces under [`Facing::Enemy`]. Unless it `wheels`, it turns only to line a wall.
    #[inline(always)]
    pub(crate) fn facing_enemy(
        &self,
        body: &Body,
        enemy: usize,
        post: Point,
        wheels: bool,
    ) -> Point {
        let arc = self.rulebook.rules.arc;
        let enemy = self.body(enemy).at;
        let has_him_in_arc = body.faces(enemy, arc);
        match self.lining(body, enemy, post) {
            Some(facing) => facing,
            None if has_him_in_arc || !wheels => body.facing,
            None => (enemy - body.at).heading(body.facing).0,
        }
    }

    /// The way to face to line a wall that has `enemy` beyond it, for a unit that can shoot from there or is at its `post`.
    #[inline(always)]
    fn lining(&self, body: &Body, enemy: Point, post: Point) -> Option<Point> {
        let wall = self.ground.wall_at(body.at)?;
        if !wall.parts(body.at, enemy) {
            return None;
        }
        let facing = wall.faced_from(body.at);
        let can_shoot = Body { facing, ..*body }.faces(enemy, self.rulebook.rules.arc);
        (can_shoot || (post - body.at).length() <= NEAR_ENOUGH).then_some(facing)
    }

    /// As much of a turn to `facing`, and of opening out, as there is room for: whether the unit
    /// ends in open order, and how it stands. There is always room to face about.
    #[inline(never)]
    pub(super) fn wheeled(&self, id: usize, facing: Point, open: bool) -> (bool, Body) {
        let now = *self.body(id);
        let stood = |facing, open| Body {
            facing,
            half: self.footprint(id, open),
            ..now
        };
        // To clear a wall or the table's edge, it may wheel on its end.
        let leeway = match self.field.pinned.has(id) {
            true => 0.0,
            false => greater(now.half.x, ROOM_TO_TURN),
        };
        let lines = |body: &Body| self.ground.wall_lined_by(body).is_some();
        let fitted = |facing, open| {
            let body = self.settled(stood(facing, open));
            let leaves_wall = facing == now.facing && lines(&now) && !lines(&body);
            let is_near =
                (body.at - now.at).length() <= leeway && !self.is_barred(id, now.at, body.at);
            (is_near && !leaves_wall && self.has_room(id, &body)).then_some((open, body))
        };
        // These two need no more room than the unit has now.
        let about = now.facing * now.facing.dot(facing).signum();
        let stays_open = open && self.field.open.has(id);
        let opened = |facing| (open && !stays_open).then(|| fitted(facing, true))?;

        let halfway = (about + facing).heading(about).0;
        for facing in [facing, halfway].into_iter().filter(|_| facing != about) {
            let unopened = || (facing != about).then(|| fitted(facing, stays_open))?;
            if let Some(found) = opened(facing).or_else(unopened) {
                return found;
            }
        }
        opened(about).unwrap_or((stays_open, stood(about, stays_open)))
    }

    /// Where a unit that is off the table comes on, and whether in open order: on its edge if there
    /// is room, in close order if need be, and otherwise wherever there is.
    pub(super) fn entry(&self, id: usize, open: bool) -> Option<(bool, Body)> {
        let wanted = |open| {
            self.settled(Body {
                half: self.footprint(id, open),
                ..*self.body(id)
            })
        };
        let on_edge = |open| {
            let wanted = wanted(open);
            let is_on_edge = |body: &Body| (body.at - wanted.at).dot(wanted.facing) <= 0.0;
            let body = self.room_near(id, wanted, None, is_on_edge)?;
            Some((open, body))
        };
        let from = Some(self.at(id));
        let anywhere = || {
            Some((
                false,
                self.any_room_near(id, wanted(false), from, |_| true)?,
            ))
        };
        on_edge(open).or_else(|| on_edge(false)).or_else(anywhere)
    }
}
