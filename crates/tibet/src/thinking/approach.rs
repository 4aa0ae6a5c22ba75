//! How a unit stands towards its side's goal, as a veteran reckons it.

use crate::geometry::Point;
use crate::play::Board;
use fearless_simd::Simd;

/// The inches that a unit expects to make good in a turn.
pub(super) const PACE: f32 = 9.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Approach {
    /// It has a goal, and is not there.
    pub(super) is_needed: bool,
    /// The direction of its first leg, and the inches of all the way.
    pub(super) heading: Point,
    pub(super) inches: f32,
    pub(super) is_barred: bool,
    /// There is no way until one is opened.
    pub(super) is_shut_out: bool,
}

impl Approach {
    #[inline(always)]
    pub(super) fn of<S: Simd>(board: &Board<S>, id: usize) -> Self {
        let at = board.at(id);
        let goal = board.goal(board.profile(id).side);
        let Some(goal) = goal.filter(|_| !board.is_at_goal(id)) else {
            return Self::default();
        };
        let straight = goal.straight_from(at, board.ground.size);
        let (heading, inches) = (straight - at).heading(Point::default());
        let direct = Self {
            is_needed: true,
            heading,
            inches,
            ..Self::default()
        };
        match board.is_barred(id, at, straight) {
            true => direct.roundabout(board, id),
            false => direct,
        }
    }

    /// A unit that is shut out reckons by way of the nearest weak spot, if there is one.
    #[inline(never)]
    fn roundabout<S: Simd>(self, board: &Board<S>, id: usize) -> Self {
        let at = board.at(id);
        let side = board.profile(id).side;
        let open = board.way_to_goal(id);
        let through_a_breach = || {
            let spot = board.nearest_weak_spot(side, at)?;
            let mut way = board.way_to_weak_spot(id, spot)?;
            let goal = board.goal(side)?.straight_from(way.end, board.ground.size);
            way.inches += (goal - way.end).length();
            Some(way)
        };
        let way = open.or_else(through_a_breach);
        Self {
            heading: way.map_or(self.heading, |way| (way.next - at).heading(self.heading).0),
            inches: way.map_or(self.inches, |way| way.inches),
            is_barred: true,
            is_shut_out: open.is_none(),
            ..self
        }
    }
}
