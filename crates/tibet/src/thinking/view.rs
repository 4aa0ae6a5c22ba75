//! The battle as a veteran sees it from one unit: numbers of about 1, none of which names an edge or a side.

use super::approach::{Approach, PACE};
use crate::figures::Rank;
use crate::geometry::{Point, between, greater, lesser, point};
use crate::network::FACTS;
use crate::play::{Board, Units};
use crate::rules::brief::{Goal, Region};
use crate::rules::charts::Test;
use crate::rules::ground::{Going, Ground};
use crate::rules::{Role, Side};
use fearless_simd::Simd;

/// Any range beyond this is all the same to him.
const DISTANT: f32 = 60.0;
/// He would go this much further for a wall or works than for rough ground.
const BETTER_COVER: f32 = 8.0;

/// The directions and places that his tactics go by.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) unit: usize,
    /// The nearest steady enemy, and the range to him.
    pub(super) foe: Option<usize>,
    pub(super) range: f32,
    /// Towards him, and square to that on the side away from the rest of his army.
    pub(super) ahead: Point,
    pub(super) outward: Point,
    pub(super) friends: Point,
    pub(super) enemies: Point,
    pub(super) cover: Option<Point>,
    /// The nearest enemy who most stands in the way of victory.
    pub(super) quarry: Option<usize>,
    pub(super) approach: Approach,
}

struct Facts {
    all: [f32; FACTS],
    count: usize,
}

impl Facts {
    #[inline(always)]
    fn add(&mut self, value: impl Into<f32>) {
        self.all[self.count] = value.into();
        self.count += 1;
    }
}

/// From 1 at no distance to nothing at `reach`.
#[inline(always)]
fn within(inches: f32, reach: f32) -> f32 {
    greater(1.0 - inches * (1.0 / reach), 0.0)
}

/// One side's steady units, as they bear on a unit.
#[derive(Default)]
struct Force {
    figures: f32,
    /// The sum of each figure's place.
    places: Point,
    counting: f32,
    shock: f32,
    firepower: f32,
    longest_range: f32,
    still_to_move: f32,
}

impl Force {
    #[inline(always)]
    fn of<S: Simd>(board: &Board<S>, units: Units, counting: Units) -> Self {
        let mut force = Self::default();
        for id in units {
            let profile = board.profile(id);
            let figures = board.figures(id) as f32;
            force.figures += figures;
            force.places = force.places + board.at(id) * figures;
            force.counting += figures * f32::from(counting.has(id));
            force.shock += figures * f32::from(board.field.shock.has(id));
            force.firepower += figures * profile.firepower;
            force.longest_range = greater(force.longest_range, profile.range);
            force.still_to_move += figures * f32::from(!board.field.acted.has(id));
        }
        force
    }

    #[inline(always)]
    fn middle(&self, otherwise: Point) -> Point {
        match self.figures > 0.0 {
            true => self.places * (1.0 / self.figures),
            false => otherwise,
        }
    }

    #[inline(always)]
    fn tell(&self, facts: &mut Facts) {
        facts.add(self.counting / 60.0);
        facts.add(self.shock / 60.0);
        facts.add(self.firepower / 12.0);
        facts.add(self.longest_range / 36.0);
        facts.add(self.still_to_move / (self.figures + 1.0));
    }
}

/// The ground that decides the battle for `side`: its own goal's, or else its enemy's.
#[inline(always)]
pub(super) fn contested<'b, S: Simd>(board: &'b Board<S>, side: Side) -> Option<&'b Region> {
    board.goal(side).or(board.goal(side.enemy()))?.region()
}

impl View {
    #[inline(always)]
    pub(super) fn take<S: Simd>(board: &Board<S>, unit: usize) -> (Self, [f32; FACTS]) {
        let side = board.profile(unit).side;
        let body = board.body(unit);
        let friends = board.steady(side);
        let enemies = board.steady(side.enemy());
        let counting = board.counting(friends | enemies);
        let ours = Force::of(board, friends, counting);
        let theirs = Force::of(board, enemies, counting);

        let range = board.survey.range(unit, enemies);
        let foe = board.survey.within(unit, range, enemies).next();
        let threat = foe.map_or(body.spot(0.0, DISTANT), |foe| board.at(foe));
        let (ahead, _) = (threat - body.at).heading(body.facing);
        let enemy_middle = theirs.middle(threat);
        // Where the enemy's army gives no lead, outward is away from the middle of the table.
        let inward = (enemy_middle - body.at) + (board.ground.size * 0.5 - body.at) * 0.05;
        let outward = match inward.dot(ahead.right()) > 0.0 {
            true => ahead.right().reversed(),
            false => ahead.right(),
        };
        let region = contested(board, side);
        let holders = region.map_or(Units::default(), |region| board.inside(region, counting));
        let wanted = [holders & enemies, counting & enemies];
        let wanted = wanted
            .into_iter()
            .find(|units| units.any())
            .unwrap_or(enemies);
        let view = Self {
            range: lesser(range, DISTANT),
            friends: ours.middle(body.at),
            enemies: enemy_middle,
            cover: nearest_cover(board, unit, threat),
            quarry: wanted.least(|enemy| board.survey.gap(unit, enemy)),
            approach: Approach::of(board, unit),
            unit,
            foe,
            ahead,
            outward,
        };

        let mut facts = Facts {
            all: [0.0; FACTS],
            count: 0,
        };
        view.tell_of_the_unit(board, counting, &mut facts);
        view.tell_of_the_foe(board, counting, &mut facts);
        view.tell_of_danger(board, &mut facts);
        ours.tell(&mut facts);
        theirs.tell(&mut facts);
        view.tell_of_the_ground(board, &mut facts);
        view.tell_of_the_battle(board, &mut facts);
        view.tell_of_the_goal(board, region, &mut facts);
        let figures = |units: Units| units.map(|id| board.figures(id)).sum::<u32>() as f32;
        facts.add(figures(holders & friends) / 40.0);
        facts.add(figures(holders & enemies) / 40.0);
        facts.add(((holders & enemies) - board.field.weak).any());
        facts.add(((holders & friends) - board.field.weak - Units::one(unit)).any());
        assert_eq!(facts.count, FACTS);
        (view, facts.all)
    }

    #[inline(always)]
    fn tell_of_the_unit<S: Simd>(&self, board: &Board<S>, counting: Units, facts: &mut Facts) {
        let id = self.unit;
        let field = &board.field;
        let unit = &field.units[id];
        let profile = board.profile(id);
        let figures = board.figures(id) as f32;
        let [close, open] = profile.move_dice;
        facts.add(figures / 20.0);
        facts.add(1.0 - unit.strength() / 100.0);
        facts.add(profile.is_gun());
        facts.add(field.shock.has(id));
        facts.add(profile.role == Role::Horse);
        facts.add(profile.is_garrison());
        facts.add(profile.range / 24.0);
        facts.add(profile.firepower * figures / 5.0);
        facts.add(steadiness(board, id));
        facts.add(open as f32 - close as f32);
        facts.add(field.open.has(id));
        facts.add(field.prone.has(id));
        facts.add(field.pinned.has(id));
        facts.add(!unit.figures.has_leader());
        facts.add(unit.figures[Rank::Lama] > 0 || unit.figures[Rank::Commander] > 0);
        facts.add(unit.figures[Rank::Crew] > 0);
        facts.add(f32::from(unit.wounded) / 5.0);
        facts.add(unit.going.is(Going::ROUGH));
        facts.add(unit.going.is(Going::HILL));
        facts.add(counting.has(id) && !field.weak.has(id));
        facts.add(field.waiting.has(id));
        facts.add(field.jammed.has(id));
        facts.add(field.shot_at_before.has(id));
    }

    #[inline(always)]
    fn tell_of_the_foe<S: Simd>(&self, board: &Board<S>, counting: Units, facts: &mut Facts) {
        const OF_A_FOE: usize = 17;
        facts.add(self.range / 24.0);
        let Some(foe) = self.foe else {
            facts.count += OF_A_FOE;
            return;
        };
        let id = self.unit;
        let field = &board.field;
        let his = board.profile(foe);
        let figures = board.figures(foe) as f32;
        let near = board
            .survey
            .within(foe, self.range + 6.0, board.steady(board.profile(id).side));
        let support: u32 = (near - Units::one(id)).map(|id| board.figures(id)).sum();
        facts.add(within(self.range, 10.0));
        facts.add(within(self.range, 20.0));
        facts.add(self.range <= board.profile(id).range);
        facts.add(self.range <= his.range);
        facts.add(figures / 20.0);
        facts.add(field.shock.has(foe));
        facts.add(his.is_gun());
        facts.add(his.firepower * figures / 5.0);
        facts.add(steadiness(board, foe));
        facts.add(board.class(id, foe) as f32 / 3.0);
        facts.add(board.is_covered(foe, id));
        facts.add(field.acted.has(foe));
        facts.add(field.charged.has(foe));
        facts.add(board.outflanks(id, foe));
        facts.add(!counting.has(foe));
        facts.add(support as f32 / 40.0);
        facts.add(board.is_barred(id, board.at(id), board.at(foe)));
    }

    /// Who could charge or shoot the unit, now or soon.
    #[inline(always)]
    fn tell_of_danger<S: Simd>(&self, board: &Board<S>, facts: &mut Facts) {
        let id = self.unit;
        let field = &board.field;
        let own_range = board.profile(id).range;
        let mut swords_near = 0.0;
        let mut swords_about = 0.0;
        let mut could_charge = 0.0;
        let mut fire_now = 0.0;
        let mut fire_soon = 0.0;
        let mut targets = 0.0;
        let mut beyond_fire = DISTANT;
        for enemy in board.steady(board.profile(id).side.enemy()) {
            let gap = board.survey.gap(id, enemy);
            let his = board.profile(enemy);
            let figures = board.figures(enemy) as f32;
            let swords = figures * f32::from(field.shock.has(enemy));
            let fire = figures * his.firepower;
            let is_free = !(field.acted | field.pinned | field.charged).has(enemy) && !his.is_gun();
            swords_near += swords * within(gap, 18.0);
            swords_about += swords * within(gap, 36.0);
            could_charge += figures * f32::from(is_free) * within(gap, 20.0);
            fire_now += fire * f32::from(gap <= his.range);
            fire_soon += fire * f32::from(gap <= his.range + PACE);
            targets += f32::from(gap <= own_range);
            beyond_fire = lesser(
                beyond_fire,
                gap - his.range + DISTANT * f32::from(fire == 0.0),
            );
        }
        facts.add(swords_near / 15.0);
        facts.add(swords_about / 30.0);
        facts.add(could_charge / 15.0);
        facts.add(fire_now / 8.0);
        facts.add(fire_soon / 8.0);
        facts.add(targets / 3.0);
        facts.add(between(beyond_fire / 12.0, -1.5, 1.5));
    }

    #[inline(always)]
    fn tell_of_the_ground<S: Simd>(&self, board: &Board<S>, facts: &mut Facts) {
        let ground = board.ground;
        let at = board.at(self.unit);
        let to_friends = self.friends - at;
        let to_enemies = self.enemies - at;
        facts.add(to_friends.dot(self.ahead) / 15.0);
        facts.add(to_friends.dot(self.outward) / 15.0);
        facts.add(to_enemies.dot(self.ahead) / 30.0);
        facts.add(to_enemies.dot(self.outward) / 15.0);
        facts.add(within(room(ground, at, self.ahead.reversed()), 20.0));
        facts.add(within(room(ground, at, self.outward), 20.0));
        facts.add(within(room(ground, at, self.outward.reversed()), 20.0));
        facts.add(ground.going(at + self.ahead * 7.0, false).is(Going::ROUGH));
        let to_cover = self
            .cover
            .map_or(point(DISTANT, DISTANT), |cover| cover - at);
        let nearness = within(to_cover.length(), 24.0);
        facts.add(nearness);
        facts.add(nearness * to_cover.dot(self.ahead) / 6.0);
    }

    #[inline(always)]
    fn tell_of_the_battle<S: Simd>(&self, board: &Board<S>, facts: &mut Facts) {
        let field = &board.field;
        let side = board.profile(self.unit).side;
        let rules = &board.rulebook.rules;
        let turns_left = (rules.turns - field.turn) as f32;
        facts.add(lesser(turns_left / 15.0, 2.0));
        facts.add(within(turns_left, 3.0));
        facts.add(within(turns_left, 8.0));
        facts.add(field.turn == 0 && side == board.rulebook.briefs.first_to_set_up());
        facts.add(within(rules.sight, 30.0));
        for side in [side, side.enemy()] {
            let toll = &field.tolls[side];
            facts.add(toll.gone() / 50.0);
            facts.add(toll.tested_major_morale);
            facts.add(match board.goal(side) {
                Some(Goal::Exit { share, .. }) => board.share_marched_off(side) / share,
                _ => field.crossed[side].into(),
            });
        }
    }

    #[inline(always)]
    fn tell_of_the_goal<S: Simd>(
        &self,
        board: &Board<S>,
        region: Option<&Region>,
        facts: &mut Facts,
    ) {
        let id = self.unit;
        let side = board.profile(id).side;
        let at = board.at(id);
        for goal in [board.goal(side), board.goal(side.enemy())] {
            facts.add(matches!(goal, Some(Goal::Take(_))));
            facts.add(matches!(goal, Some(Goal::Exit { .. })));
            facts.add(matches!(goal, Some(Goal::Clear { .. })));
        }
        let turns_left = (board.rulebook.rules.turns - board.turn()) as f32;
        let urgency = |inches: f32| within(turns_left - inches / PACE, 6.0).min(2.0);
        let Approach {
            is_needed,
            heading,
            inches,
            ..
        } = self.approach;
        facts.add(lesser(inches / 30.0, 3.0));
        facts.add(urgency(inches) * f32::from(is_needed));
        facts.add(heading.dot(self.ahead));
        facts.add(heading.dot(self.outward));
        facts.add(match self.approach.is_shut_out {
            true => 0.5 + hits_to_breach(board, side, at) / 10.0,
            false => 0.0,
        });
        let his_goal = self.foe.zip(board.goal(side.enemy()));
        facts.add(his_goal.map_or(0.0, |(foe, goal)| {
            let at = board.at(foe);
            within(
                (goal.straight_from(at, board.ground.size) - at).length(),
                40.0,
            )
        }));
        let depth_inside = region.map_or(0.0, |region| match region.strip {
            Some(strip) => strip.depth - strip.edge.depth(at, board.ground.size),
            None => {
                let bounds = region.shape.bounds;
                let offset = at - bounds.at;
                lesser(
                    bounds.half.x - offset.x.abs(),
                    bounds.half.y - offset.y.abs(),
                )
            }
        });
        facts.add(between(depth_inside / 8.0, -2.0, 1.0));
    }
}

/// What the nearest weak spot has left, up to more than a battle is likely to score.
#[inline(never)]
fn hits_to_breach<S: Simd>(board: &Board<S>, side: Side, from: Point) -> f32 {
    const VERY_MANY: u8 = 15;
    let spot = board.nearest_weak_spot(side, from);
    let left = spot.map_or(VERY_MANY, |it| it.strength - board.field.damage[it.change]);
    left.min(VERY_MANY).into()
}

/// From 0 for troops that stand like Tibetans to 1 for those like the British.
#[inline(always)]
fn steadiness<S: Simd>(board: &Board<S>, id: usize) -> f32 {
    let [_, with_leader] = board.profile(id).troops.morale[Test::Stand.column()];
    (with_leader - 3) as f32 / 2.0
}

/// The inches from `from` to the table's edge, going that `way`.
#[inline(always)]
fn room(ground: &Ground, from: Point, way: Point) -> f32 {
    let along = |from: f32, way: f32, size: f32| {
        let inches = if way > 0.0 { size - from } else { from };
        greater(inches, 0.0) / greater(way.abs(), 0.01)
    };
    lesser(
        along(from.x, way.x, ground.size.x),
        along(from.y, way.y, ground.size.y),
    )
}

/// A place behind a wall as seen from `threat`, or in works or rough ground.
#[inline(always)]
fn nearest_cover<S: Simd>(board: &Board<S>, id: usize, threat: Point) -> Option<Point> {
    let at = board.at(id);
    let half = board.footprint(id, false);
    let mut nearest = None;
    let mut least = f32::INFINITY;
    let mut consider = |place: Point, handicap: f32| {
        let inches = (place - at).length() + handicap;
        if inches < least {
            least = inches;
            nearest = Some(place);
        }
    };
    for wall in &board.ground.parapets {
        let room = greater(wall.length() / 2.0 - half.x, 0.0);
        let along = between((at - wall.middle()).dot(wall.direction()), -room, room);
        let place = wall.middle() + wall.direction() * along + wall.faced_from(threat) * half.y;
        if !(wall.bars(board.profile(id).side) && wall.parts(at, place)) {
            consider(place, 0.0);
        }
    }
    for area in &board.ground.areas {
        if area
            .going
            .is(Going::ROUGH.and(Going::BUILDING).and(Going::TRENCH))
        {
            let bounds = area.shape.bounds;
            let inside = |at: f32, middle: f32, half: f32| {
                let room = greater(half - 1.5, 0.0);
                between(at, middle - room, middle + room)
            };
            let place = point(
                inside(at.x, bounds.at.x, bounds.half.x),
                inside(at.y, bounds.at.y, bounds.half.y),
            );
            let place = if area.shape.holds(place) {
                place
            } else {
                area.shape.middle
            };
            consider(place, BETTER_COVER * f32::from(area.going.is(Going::ROUGH)));
        }
    }
    nearest
}
