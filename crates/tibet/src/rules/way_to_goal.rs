//! The shortest way by which a unit could do its part towards its side's goal.

use super::Side;
use super::brief::{Brief, Goal};
use super::ground::{Ground, Signposts, Way};
use crate::geometry::Point;
use fearless_simd::{Fallback, Simd};

impl Brief {
    /// `None` if `side`, whose brief this is, has no goal or no way to it.
    pub(crate) fn way_to_goal<S: Simd>(
        &self,
        simd: S,
        from: Point,
        side: Side,
        ground: &Ground,
    ) -> Option<Way> {
        self.goal.as_ref()?;
        let by_turns = || ground.ways[side].by_signposts(simd, from, self.signposts(side, ground));
        self.straight_to_goal(simd, from, side, ground)
            .or_else(by_turns)
    }

    /// To its nearest part, or else to the middle of an area.
    #[inline(always)]
    fn straight_to_goal<S: Simd>(
        &self,
        simd: S,
        from: Point,
        side: Side,
        ground: &Ground,
    ) -> Option<Way> {
        let goal = self.goal.as_ref()?;
        let ways = &ground.ways[side];
        let nearest = ways.straight(simd, from, goal.straight_from(from, ground.size));
        nearest.or_else(|| match goal {
            Goal::Take(zone) | Goal::Clear { zone, line: None } => {
                ways.straight(simd, from, zone.shape.middle)
            }
            _ => None,
        })
    }

    pub(super) fn signposts(&self, side: Side, ground: &Ground) -> &Signposts {
        let straight = |turn| self.straight_to_goal(Fallback::new(), turn, side, ground);
        self.signposts[usize::from(ground.changes)]
            .get_or_init(|| ground.ways[side].signposts(straight))
    }
}
