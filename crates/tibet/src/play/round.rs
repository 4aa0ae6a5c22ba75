//! Going round what cannot be crossed: a march or a flight of several straight legs.

use super::room::NUDGE;
use super::way::Route;
use super::{Board, March, MoveRoll};
use crate::geometry::{Body, Point};
use crate::lanes::apart;
use crate::rules::ground::Edge;
use arrayvec::ArrayVec;
use fearless_simd::Simd;

const MOST_TURNS: usize = 4;
/// A unit that can find no way stops with its front about this far from what bars it.
const SHORT_OF_A_BARRIER: f32 = 0.5;

/// The places at which one move turns.
pub(crate) type Turns = ArrayVec<Point, MOST_TURNS>;

/// One straight part of a march, with what is left of the dice at its start.
struct Stage {
    roll: MoveRoll,
    route: Route,
    inches_before: f32,
}

impl<S: Simd> Board<'_, S> {
    /// As [`Self::find_way`], by the shortest way. It goes as many legs as its dice and other units allow.
    #[inline(never)]
    pub(super) fn find_way_round(
        &self,
        id: usize,
        rolled: MoveRoll,
        march: March,
        turns: &mut Turns,
    ) -> Option<(MoveRoll, Body)> {
        apart!(self, {
            let mut stages = self.stages(id, &rolled, &march);
            while let Some(stage) = stages.pop() {
                if let Some((mut roll, end)) = self.find_way(id, &stage.roll, &stage.route) {
                    roll.inches += stage.inches_before;
                    let starts = stages.iter().chain([&stage]).map(|it| it.route.from);
                    turns.extend(starts.skip(1));
                    return Some((roll, end));
                }
            }
            None
        })
    }

    #[inline(always)]
    fn stages(
        &self,
        id: usize,
        rolled: &MoveRoll,
        march: &March,
    ) -> ArrayVec<Stage, { MOST_TURNS + 1 }> {
        let ways = &self.ground.ways[self.profile(id).side];
        let body = self.body(id);
        let mut stages = ArrayVec::new();
        let mut from = body.at;
        let mut roll = *rolled;
        let mut inches_before = 0.0;
        loop {
            let way = ways.to_place(self.simd(), from, march.goal);
            let room = body.half.y + SHORT_OF_A_BARRIER;
            let next = way.map_or_else(
                || ways.short_of_barriers(from, march.goal, room),
                |it| it.next,
            );
            let (heading, distance) = (next - from).heading(body.facing);
            let route = Route {
                from,
                heading,
                distance,
                open: march.posture.open,
                facing: march.facing,
            };
            let left = self.over_ground(id, roll, &route, heading);
            stages.push(Stage {
                roll,
                route,
                inches_before,
            });
            let goes_on =
                way.is_some_and(|way| !way.is_straight()) && left.inches > distance + NUDGE;
            if !goes_on || stages.is_full() || self.in_the_way(id, from, next).any() {
                return stages;
            }
            from = next;
            inches_before += distance;
            roll = MoveRoll {
                inches: left.inches - distance,
                ..left
            };
        }
    }

    /// Where so many `inches` of running for `home` end, and the start of the last leg. With no way out they cower where they are.
    #[inline(never)]
    pub(super) fn flight(
        &self,
        id: usize,
        home: Edge,
        mut inches: f32,
        turns: &mut Turns,
    ) -> (Point, Point) {
        let side = self.profile(id).side;
        let mut from = self.at(id);
        loop {
            let Some(way) = self.ground.way_off(self.simd(), side, from, home) else {
                return (from, from);
            };
            let (heading, distance) = (way.next - from).heading(home.outward());
            if inches <= distance + NUDGE || turns.is_full() {
                return (from + heading * inches.min(distance), from);
            }
            inches -= distance;
            from = way.next;
            turns.push(from);
        }
    }
}
