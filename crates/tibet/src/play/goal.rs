//! How a unit stands towards its side's goal: what a player would see at a glance, or with a tape.

use super::Board;
use super::board::KnownWay;
use crate::geometry::Point;
use crate::rules::Side;
use crate::rules::brief::Goal;
use crate::rules::ground::{Way, WeakSpot};
use crate::rules::situation::FAR;
use fearless_simd::Simd;

/// Those who wait for a breach make for a place this far before it.
const BEFORE_THE_WALL: f32 = 3.0;

impl<'r, S: Simd> Board<'r, S> {
    /// Whether the unit is where its goal needs it. Nobody is, who has still to leave the table.
    pub(crate) fn is_at_goal(&self, id: usize) -> bool {
        let at = self.at(id);
        match self.goal(self.profile(id).side) {
            Some(Goal::Take(region)) => region.holds(at, self.ground.size),
            Some(Goal::Clear { zone, line }) => {
                let is_there = line.map_or(zone.holds(at, self.ground.size), |line| {
                    line.ahead_of(at) < 0.0
                });
                is_there || self.field.passed.has(id)
            }
            Some(Goal::Exit { .. }) | None => false,
        }
    }

    /// `None` if its side has no goal, or there is no way to it as the ground lies now.
    pub(crate) fn way_to_goal(&self, id: usize) -> Option<Way> {
        let from = self.at(id);
        let changes = self.field.changes;
        let known = &self.known_ways[id];
        if let Some(known) = known
            .get()
            .filter(|it| it.from == from && it.changes == changes)
        {
            return known.way;
        }
        let side = self.profile(id).side;
        let way = self.rulebook.briefs[side].way_to_goal(self.simd(), from, side, self.ground);
        known.set(Some(KnownWay { from, changes, way }));
        way
    }

    /// The inches of that way; none for a unit that is there.
    pub(crate) fn goal_range(&self, id: usize) -> Option<f32> {
        if self.is_at_goal(id) {
            return Some(0.0);
        }
        Some(self.way_to_goal(id)?.inches.min(FAR))
    }

    /// Where to march in order to come nearer the goal: to it, or else to where a way may open.
    pub(crate) fn towards_goal(&self, id: usize) -> Option<Point> {
        let side = self.profile(id).side;
        let at = self.at(id);
        let goal = self.goal(side)?;
        let before_a_weak_spot = || Some(self.before(id, self.nearest_weak_spot(side, at)?));
        let place = self.way_to_goal(id).map(|way| way.end);
        let place = place.or_else(before_a_weak_spot);
        Some(place.unwrap_or_else(|| goal.straight_from(at, self.ground.size)))
    }

    /// Where a gun must go to hit the nearest weak spot; `None` if it can from where it stands.
    #[inline(never)]
    pub(crate) fn place_to_batter_from(&self, id: usize) -> Option<Point> {
        let at = self.at(id);
        let spot = self.nearest_weak_spot(self.profile(id).side, at)?;
        let can_hit = !self.field.waiting.has(id) && self.mark_in_sight(id, spot).is_some();
        (!can_hit).then(|| self.before(id, spot))
    }

    /// To a place by a weak `spot`, on the side that the unit can reach: a gate may be at the back of a fort.
    pub(crate) fn way_to_weak_spot(&self, id: usize, spot: &WeakSpot) -> Option<Way> {
        let at = self.at(id);
        let onward = spot.wall.faced_from(at) * BEFORE_THE_WALL;
        let ways = &self.ground.ways[self.profile(id).side];
        let way_to = |place| ways.to_place(self.simd(), at, place);
        way_to(spot.wall.middle() - onward).or_else(|| way_to(spot.wall.middle() + onward))
    }

    /// The end of that way or, with none, the place that faces the unit.
    fn before(&self, id: usize, spot: &WeakSpot) -> Point {
        let facing_it = spot.wall.middle() - spot.wall.faced_from(self.at(id)) * BEFORE_THE_WALL;
        self.way_to_weak_spot(id, spot)
            .map_or(facing_it, |way| way.end)
    }

    /// The way to face that has the nearest weak spot in its arc, if it can hit that.
    #[inline(never)]
    pub(crate) fn facing_to_batter(&self, id: usize) -> Point {
        let body = self.body(id);
        let spot = self.nearest_weak_spot(self.profile(id).side, body.at);
        let mark = spot.and_then(|spot| self.mark_in_sight(id, spot));
        match mark.filter(|&mark| !body.faces(mark, self.rulebook.rules.arc)) {
            Some(mark) if !self.must_line_its_wall(id) => (mark - body.at).heading(body.facing).0,
            _ => body.facing,
        }
    }

    /// Of those that bar `side`.
    pub(crate) fn nearest_weak_spot(&self, side: Side, from: Point) -> Option<&'r WeakSpot> {
        let barring = self
            .ground
            .weak_spots
            .iter()
            .filter(|it| it.wall.bars(side));
        let distance = |spot: &&WeakSpot| (spot.wall.nearest(from) - from).length();
        barring.min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }
}
