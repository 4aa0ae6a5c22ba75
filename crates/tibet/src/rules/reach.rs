//! Refuses a goal that no unit could ever meet.

use super::brief::{Brief, Goal};
use super::forces::Profile;
use super::ground::{Changes, Fate, Ground};
use super::{Rulebook, Side};
use crate::geometry::{Point, lesser};
use engine::Result;
use engine::params::Reader;
use fearless_simd::Fallback;

/// The inches between the starting places that are tried.
const STEP: f32 = 3.0;
/// A way ends a little beyond what a unit needs, and a unit may shift a little further than its dice.
const LEEWAY: f32 = 12.0;

impl Rulebook {
    /// Every change to the ground that could give `side` a way: what events do, and what its own guns can.
    pub(crate) fn openings_for(&self, side: Side) -> Changes {
        let can_batter = |profile: &&Profile| profile.side == side && profile.battering_range > 0.0;
        let has_guns = self
            .profiles
            .iter()
            .map(|it| &**it)
            .any(|it| can_batter(&it));
        let terrain = &self.ground.terrain;
        let takes_a_way_away = terrain.changes_that(|change| {
            change.fate == Fate::Removed && terrain.pieces[change.piece].kind.is_a_way_over()
        });
        let by_guns = terrain.changes_that(|change| has_guns && change.stretch.is_some());
        (by_guns | self.house.changes_to_ground) & !takes_a_way_away
    }

    pub(super) fn check_goals(&self, reader: &Reader) -> Result<()> {
        for side in Side::BOTH {
            let brief = &self.briefs[side];
            let Some(goal) = &brief.goal else {
                continue;
            };
            // These are needed from the first turn, and a battle allocates nothing.
            brief.signposts(side, &self.ground);
            let field = reader.at(format!("sides.{}.goal", self.sides[side].key));
            let whose = &self.sides[side].the;
            let ground = self.ground.after(self.openings_for(side));
            let ways = starts(brief, ground).filter_map(|at| way_length(brief, at, side, ground));
            let Some(inches) = ways.reduce(lesser) else {
                let mend = match self.ground.weak_spots.is_empty() {
                    true => {
                        "leave a gap or a ford, give a wall a `strength` and the side a gun, or have an event open a way"
                    }
                    false => "give the side a gun that can breach a wall, or leave a gap",
                };
                let cause = format!("no unit of {whose} could ever reach this goal");
                return Err(field.problem(cause).help(mend));
            };
            // Clearing is also won by the turn limit, and a modifier may quicken the march.
            let is_a_race =
                !matches!(goal, Goal::Clear { .. }) && reader.names("modifiers").is_empty();
            let turns = self.rules.turns;
            if is_a_race && inches - LEEWAY > self.longest_move(side) * turns as f32 {
                let cause = format!(
                    "this goal is about {inches:.0} inches away, and no unit of {whose} could go so far by turn {turns}"
                );
                return Err(field
                    .problem(cause)
                    .help("raise `victory.turns`, or bring it nearer"));
            }
        }
        Ok(())
    }

    fn longest_move(&self, side: Side) -> f32 {
        let moving = &self.rules.moving;
        let own = self.profiles.iter().filter(|profile| profile.side == side);
        let dice = own.flat_map(|profile| profile.move_dice).max().unwrap_or(0);
        (6 * (dice.max(moving.gun).max(moving.prone) + moving.charge)) as f32 + moving.road
    }
}

fn way_length(brief: &Brief, from: Point, side: Side, ground: &Ground) -> Option<f32> {
    let way = brief.way_to_goal(Fallback::new(), from, side, ground)?;
    ground.has_footing(way.end).then_some(way.inches)
}

/// A spread of the places from which a side could set out.
fn starts<'s>(brief: &'s Brief, ground: &'s Ground) -> impl Iterator<Item = Point> + 's {
    let size = ground.size;
    let steps = |most: f32| (0..=(most / STEP) as u16).map(|nth| f32::from(nth) * STEP + 0.5);
    let on_edges = brief.edges.iter().flat_map(move |&edge| {
        steps(edge.along(size) - 1.0).map(move |along| edge.place(along, 0.5, size))
    });
    let in_zone = brief.zone.iter().flat_map(|zone| {
        let shape = &zone.shape;
        let near_corners = shape
            .corners
            .iter()
            .map(|&it| it + (shape.middle - it) * 0.1);
        let near_sides = shape.sides.iter().map(|side| side.middle());
        let near_sides = near_sides.map(|it| it + (shape.middle - it) * 0.1);
        near_corners.chain(near_sides).chain([shape.middle])
    });
    on_edges.chain(in_zone).filter(|&at| ground.has_footing(at))
}
