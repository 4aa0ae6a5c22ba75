//! Which moves the rules allow, and a list of the orders that they allow at any decision.

use super::{Allowed, Board, Decision, Facing, Intent, March, Move, Order, Posture, Question};
use crate::geometry::{Body, Point, point};
use crate::rules::army::{Army, SetUp, SetUpOrder};
use crate::rules::ground::Going;
use crate::rules::{Illegal, Role};
use fearless_simd::Simd;
use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

/// No goal is further than this from the table's corner, so that no measure overflows.
const FURTHEST_GOAL: f32 = 10_000.0;
/// The inches between the places that are listed for setting up.
const GRID: usize = 6;
/// The inches that are listed for a march: a few steps, and more than most dice allow.
const MARCHES: [f32; 2] = [4.0, 24.0];
const COMPASS: [Point; 8] = [
    point(0.0, -1.0),
    point(DIAGONAL, -DIAGONAL),
    point(1.0, 0.0),
    point(DIAGONAL, DIAGONAL),
    point(0.0, 1.0),
    point(-DIAGONAL, DIAGONAL),
    point(-1.0, 0.0),
    point(-DIAGONAL, -DIAGONAL),
];

#[inline(always)]
fn require(holds: bool, otherwise: Illegal) -> Result<(), Illegal> {
    if holds {
        return Ok(());
    }
    std::hint::cold_path();
    Err(otherwise)
}

#[inline(always)]
fn check_direction(direction: Point) -> Result<(), Illegal> {
    let is_of_length_one = (direction.dot(direction) - 1.0).abs() < 1e-4;
    require(is_of_length_one, Illegal::Direction)
}

impl<S: Simd> Board<'_, S> {
    #[inline(always)]
    pub(crate) fn check_move(
        &self,
        id: usize,
        allowed: Allowed,
        order: &Move,
    ) -> Result<(), Illegal> {
        let is_off_table = self.field.waiting.has(id);
        match *order {
            Move::Hold { posture, facing } => {
                require(!is_off_table, Illegal::Move)?;
                if facing != self.body(id).facing {
                    check_direction(facing)?;
                    require(!self.must_line_its_wall(id), Illegal::LeavesWall)?;
                }
                self.check_posture(id, posture)
            }
            Move::MarchOn { posture } => {
                require(is_off_table, Illegal::Move)?;
                self.check_posture(id, posture)
            }
            Move::March(march) => {
                require(allowed != Allowed::NoMarch, Illegal::Move)?;
                let is_in_reach = march.goal.dot(march.goal) <= FURTHEST_GOAL * FURTHEST_GOAL;
                require(is_in_reach, Illegal::Direction)?;
                self.check_facing(id, march.facing)?;
                self.check_posture(id, march.posture)
            }
            Move::Charge { target, facing, .. } => {
                require(allowed == Allowed::Anything, Illegal::Move)?;
                require(self.may_charge(id, target), Illegal::Target)?;
                self.check_facing(id, facing)
            }
        }
    }

    /// A gun has no formation, and horse lie down only when they are pinned, as everyone must.
    #[inline(always)]
    fn check_posture(&self, id: usize, posture: Posture) -> Result<(), Illegal> {
        let profile = self.profile(id);
        require(!(posture.open && profile.is_gun()), Illegal::Posture)?;
        if self.field.pinned.has(id) {
            return require(posture.prone, Illegal::Posture);
        }
        require(
            !posture.prone || profile.role != Role::Horse,
            Illegal::Posture,
        )
    }

    #[inline(always)]
    fn check_facing(&self, id: usize, facing: Facing) -> Result<(), Illegal> {
        match facing {
            Facing::Ahead => Ok(()),
            Facing::Along(direction) => check_direction(direction),
            Facing::Enemy { enemy, .. } => {
                let enemies = self.field.of(self.profile(id).side.enemy());
                require(enemies.contains(enemy), Illegal::Target)
            }
        }
    }

    /// A unit that lines a wall does not wheel off it until a steady enemy is behind the wall.
    pub(crate) fn must_line_its_wall(&self, id: usize) -> bool {
        let body = self.body(id);
        let mut enemies = self.field.steady(self.profile(id).side.enemy());
        let wall = self.ground.wall_lined_by(body);
        wall.is_some_and(|wall| enemies.all(|enemy| wall.parts(body.at, self.body(enemy).at)))
    }

    /// Whether `target` is a steady enemy on the table whom the best of dice could reach, and is not
    /// himself charging. There may still prove to be no way to him.
    #[inline(always)]
    pub fn may_charge(&self, unit: usize, target: usize) -> bool {
        let field = &self.field;
        let profile = self.profile(unit);
        let targets = field.steady(profile.side.enemy()) - field.charging - field.waiting;
        targets.contains(target)
            && self.survey.gap(unit, target) <= profile.charge_reach
            && (!self.ground.ways[profile.side].has_barriers()
                || self.contact(unit, target).is_some())
    }

    /// Every legal order, but for places and directions, which are endless. Of those it gives a
    /// spread: a grid of places to set up, and the points of the compass and each enemy to move by.
    pub fn legal_orders(&self, decision: Decision) -> Vec<Order> {
        match decision.question {
            Question::SetUp(question) => {
                let army = &self.armies[decision.side];
                let mut orders = self.set_up_orders(army, question);
                orders.retain(|&order| army.clone().apply(self.unmodified, order).is_ok());
                orders.into_iter().map(Order::SetUp).collect()
            }
            Question::Card { among, .. } => among.map(|unit| Order::Card { unit }).collect(),
            Question::Move { unit, allowed } => {
                let mut moves = self.moves(unit);
                moves.retain(|order| self.check_move(unit, allowed, order).is_ok());
                moves.into_iter().map(Order::Move).collect()
            }
            Question::Wounded { .. } => [false, true].map(|leave| Order::Wounded { leave }).into(),
            Question::Fire { unit } => {
                let targets = self.targets(unit);
                let targets = targets.filter(|&target| self.aim(unit, target).is_some());
                let hold_fire = (!self.must_fire(unit)).then_some(None);
                let choices = targets.map(Some).chain(hold_fire);
                let walls = self
                    .walls_to_batter(unit)
                    .map(|wall| Order::Batter { wall });
                choices
                    .map(|target| Order::Fire { target })
                    .chain(walls)
                    .collect()
            }
            Question::Choice { .. } => [false, true].map(|take| Order::Choice { take }).into(),
        }
    }

    /// Not all of these are legal.
    fn set_up_orders(&self, army: &Army, question: SetUp) -> Vec<SetUpOrder> {
        let ground = self.ground;
        let joining = (0..army.members.len()).map(|unit| SetUpOrder::Join { unit });
        match question {
            SetUp::Sangar { .. } => [false, true]
                .map(|jingal| SetUpOrder::Garrison { jingal })
                .into(),
            SetUp::Jingal => {
                let buildings = ground
                    .areas
                    .iter()
                    .filter(|it| it.going.is(Going::BUILDING));
                let zone = self.rulebook.briefs[army.side].zone.iter();
                let places = buildings.flat_map(|building| {
                    let middle = building.shape.middle;
                    zone.clone().map(move |zone| zone.shape.way_in(middle))
                });
                joining
                    .chain(places.map(|at| SetUpOrder::Emplace { at }))
                    .collect()
            }
            SetUp::Commander | SetUp::Lama => joining.collect(),
            SetUp::Place { unit } => {
                let mut orders = Vec::new();
                for open in [false, true] {
                    for Body { at, facing, .. } in self.starts(army, unit, open) {
                        let order = SetUpOrder::Place { at, facing, open };
                        if !orders.contains(&order) {
                            orders.push(order);
                        }
                    }
                }
                orders
            }
        }
    }

    /// The unit's place in its works, or else the nearest room to each point of a grid.
    fn starts(&self, army: &Army, unit: usize, open: bool) -> Vec<Body> {
        let obstacles = army.obstacles(self.unmodified, unit);
        let room = army.room(self.unmodified, unit, &obstacles);
        let wanted = |at| army.body(self.unmodified, unit, at, open);
        if let Some(at) = army.members[unit].works {
            return Vec::from_iter(room.in_works(wanted(at)));
        }
        let size = self.ground.size;
        let lines = |most: f32| (0..=most as u16).step_by(GRID).map(f32::from);
        let on_edges = room.edges.iter().flat_map(|&edge| {
            lines(edge.along(size)).map(move |along| edge.place(along, 0.0, size))
        });
        let grid = lines(size.y).flat_map(|y| lines(size.x).map(move |x| point(x, y)));
        let behind_walls = self.ground.walls.iter().flat_map(|wall| {
            let spots = lines(wall.length()).map(|inches| wall.spot(inches));
            spots.flat_map(|spot| [spot + wall.normal, spot - wall.normal])
        });
        let in_zone = grid
            .chain(behind_walls)
            .filter(|&at| army.is_in_zone(self.unmodified, at));
        let places = on_edges.chain(in_zone);
        places.filter_map(|at| room.nearest(wanted(at))).collect()
    }

    /// Not all of these are legal.
    fn moves(&self, id: usize) -> Vec<Move> {
        let body = self.body(id);
        let profile = self.profile(id);
        let enemies = self.field.steady(profile.side.enemy());
        let watching = |enemy| Facing::Enemy {
            enemy,
            post: body.at,
        };
        let mut ways = Vec::new();
        for direction in COMPASS {
            for goal in MARCHES.map(|inches| body.at + direction * inches) {
                ways.push((goal, Facing::Ahead));
                ways.push((goal, Facing::Along(body.facing)));
            }
        }
        ways.extend(enemies.map(|enemy| (self.body(enemy).at, watching(enemy))));
        ways.extend(self.towards_goal(id).map(|goal| (goal, Facing::Ahead)));
        let turns = COMPASS.into_iter().filter(|&facing| facing != body.facing);
        let hurries: &[bool] = if profile.is_gun() {
            &[false, true]
        } else {
            &[false]
        };

        let mut moves = Vec::new();
        for open in [false, true] {
            moves.extend(enemies.map(|target| Move::Charge {
                target,
                open,
                facing: watching(target),
            }));
            for posture in [false, true].map(|prone| Posture { open, prone }) {
                moves.push(Move::MarchOn { posture });
                let facings = turns.clone().chain([body.facing]);
                moves.extend(facings.map(|facing| Move::Hold { posture, facing }));
                for &(goal, facing) in &ways {
                    moves.extend(hurries.iter().map(|&hurry| {
                        Move::March(March {
                            goal,
                            posture,
                            facing,
                            hurry,
                            intent: Intent::TakePost,
                        })
                    }));
                }
            }
        }
        moves
    }
}
