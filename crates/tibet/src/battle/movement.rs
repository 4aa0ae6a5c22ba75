//! Moving: the dice, what the ground takes from them, and finding a way round other units.

use super::view::View;
use super::{Battle, Event, Gait, Observer, Pace, Purpose, Rank, Units};
use crate::geometry::{Body, Point, between, greater, lesser, point};
use crate::lanes::{Lanes, apart};
use crate::setup::forces::Role;
use crate::setup::plan::When;
use engine::dice::Draw;

/// Ways past a unit, best first: a turn towards its nearer end (a cosine and sine), and a share of the move.
const DETOURS: [(Point, f32); 7] = [
    (point(0.866, 0.5), 1.0),
    (point(0.866, -0.5), 1.0),
    (point(1.0, 0.0), 0.6),
    (point(0.5, 0.866), 1.0),
    (point(0.5, -0.866), 1.0),
    (point(1.0, 0.0), 0.3),
    (point(0.0, 1.0), 0.7),
];
/// For a goal nearer than this, going round is not worth it.
const WORTH_A_DETOUR: f32 = 5.0;
/// A gun expects to gain this much in a move, when it chooses between hurrying and firing.
const GUN_MOVE: f32 = 7.0;

impl<O: Observer, L: Lanes> Battle<'_, O, L> {
    #[inline(always)]
    pub(super) fn place(&mut self, id: usize, body: Body) {
        apart!(L, {
            self.field.place::<L>(id, &self.setup.units[id], body, &self.setup.ground);
        })
    }

    /// Moves towards `goal`, or returns false if the unit will not or cannot.
    #[inline(always)]
    pub(super) fn march(&mut self, view: &View, gait: Gait, goal: Point) -> bool {
        let (id, from) = (view.id, self.field.units[view.id].body);
        let (profile, moving) = (view.profile, &self.setup.rules.moving);
        let (open, prone) = self.posture(view, true, false);
        let (heading, distance) = (goal - from.at).heading(from.facing);
        let hurries = view.range > profile.range + GUN_MOVE;
        let dice = match profile.is_gun() {
            _ if prone => moving.prone,
            true if hurries => moving.gun,
            true => moving.gun_firing,
            false => profile.move_dice[usize::from(open)],
        };
        if self.hesitates(id) {
            return false;
        }
        let rolled = self.roll_pace(Purpose::Move, id, dice);
        let Some((pace, body)) = self.find_way(view, &rolled, heading, distance, open) else { return false };
        self.field.open.set(id, open);
        self.field.prone.set(id, prone);
        self.set_off(view, dice);
        self.arrive(id, gait, &pace, body);
        true
    }

    /// A unit with no leader may refuse to move.
    #[inline(always)]
    pub(super) fn hesitates(&mut self, id: usize) -> bool {
        if self.led(id) {
            return false;
        }
        let die = self.rolls(Purpose::Leaderless, 0, id).die(6);
        let hesitates = die > self.setup.units[id].troops.moves_unled_on;
        if hesitates {
            self.tell(Event::Hesitated { unit: id, die });
        }
        hesitates
    }

    #[inline(always)]
    pub(super) fn roll_pace(&self, purpose: Purpose, id: usize, dice: u32) -> Pace {
        let (mut rolls, mut pace) =
            (self.rolls(purpose, 0, id), Pace { count: dice as usize, ..Pace::default() });
        let mut inches = 0;
        for die in &mut pace.dice[..dice as usize] {
            *die = rolls.die(6) as u8;
            inches += *die;
        }
        Pace { inches: inches.into(), ..pace }
    }

    /// What is left of `pace` for a unit that sets out to go `distance` along `heading`.
    #[inline(always)]
    pub(super) fn over_ground(&self, id: usize, mut pace: Pace, heading: Point, distance: f32) -> Pace {
        let (ground, profile) = (&self.setup.ground, &self.setup.units[id]);
        let from = self.field.units[id].body.at;
        let (mut dice, mut count) = (pace.dice, pace.count);
        let slowed = profile.troops.slowed_by_rough || profile.is_gun() || profile.role == Role::Horse;
        // Too few dice to enter the rough, or to climb a wall, still bring the unit up to it.
        let up_to = |tried: f32, share: f32| greater(tried * share - 0.1, 0.0);
        let tried = lesser(pace.inches, distance);
        if slowed
            && count > 0
            && let Some(share) = ground.rough_between(from, from + heading * tried)
        {
            let highest = (0..count).max_by_key(|&nth| dice[nth]).unwrap_or(0);
            pace.inches = greater(pace.inches - f32::from(dice[highest]), up_to(tried, share));
            count -= 1;
            dice[highest] = dice[count];
            pace.rough = true;
        }
        let tried = lesser(pace.inches, distance);
        if let Some(share) = ground.wall_between(from, from + heading * tried) {
            let lost = &dice[count.saturating_sub(self.setup.rules.moving.wall as usize)..count];

            pace.inches = greater(pace.inches - f32::from(lost.iter().sum::<u8>()), up_to(tried, share));
            pace.wall = true;
        }
        pace
    }

    /// The first way that neither passes through another unit nor ends on one.
    #[inline(always)]
    pub(super) fn find_way(
        &self,
        view: &View,
        rolled: &Pace,
        heading: Point,
        distance: f32,
        open: bool,
    ) -> Option<(Pace, Body)> {
        apart!(L, {
            let (id, units) = (view.id, &self.field.units);
            let from = units[id].body.at;

            let side = self.setup.units[id].side;
            let size = self.setup.rules.footprint(units[id].figures.total(), open);
            let enemies = self.field.survey.within::<L>(
                id,
                rolled.inches + size.x + 2.0 * size.y,
                self.field.steady(side.enemy()),
            );
            let others = (self.field.steady(side) - Units::one(id)) | enemies;
            let attempt = |heading: Point, share: f32| {
                apart!(L, {
                    let pace = self.over_ground(id, *rolled, heading, distance);
                    let mut body =
                        self.formed(view, from + heading * (lesser(pace.inches, distance) * share), open);
                    self.settle(&mut body, from);
                    let survey = &self.field.survey;
                    let mut crossed = survey.across::<L>(from, body.at, others);
                    if crossed.any() {
                        crossed = crossed - survey.holding::<L>(from, crossed);
                    }
                    ((survey.under::<L>(&body, others) | crossed).next(), pace, body)
                })
            };
            let gains = |body: &Body, heading: Point, least: f32| (body.at - from).dot(heading) > least;
            let blocker = match attempt(heading, 1.0) {
                (Some(blocker), ..) => blocker,
                (None, pace, body) => return gains(&body, heading, 0.25).then_some((pace, body)),
            };
            let hand = if (from - units[blocker].body.at).dot(heading.right()) < 0.0 { -1.0 } else { 1.0 };
            // A friend on the move will soon be out of the way, so there is no going far round him.
            let widest = if distance < WORTH_A_DETOUR {
                0.0
            } else if self.field.moved.has(blocker) {
                0.9
            } else {
                1.0
            };
            DETOURS.iter().filter(|(turn, _)| turn.y.abs() <= widest).find_map(|&(turn, share)| {
                let heading = heading.turned(point(turn.x, turn.y * hand));
                let (blocker, pace, body) = attempt(heading, share);
                (blocker.is_none() && gains(&body, heading, 1.0)).then_some((pace, body))
            })
        })
    }

    /// Running men get out of the way.
    pub(super) fn obstacles(&self, id: usize) -> Units {
        self.field.present - self.field.running() - Units::one(id)
    }

    #[inline(always)]
    pub(super) fn is_crowded(&self, id: usize, body: &Body) -> bool {
        apart!(L, { self.field.survey.under::<L>(body, self.obstacles(id)).any() })
    }

    /// Keeps a unit on the table, and off the top of a wall.
    #[inline(always)]
    pub(super) fn settle(&self, body: &mut Body, from: Point) {
        let ground = &self.setup.ground;
        let (wide, deep) = (body.breadth(), body.half.y);
        body.at.x = between(body.at.x, lesser(wide, from.x), greater(ground.size.x - wide, from.x));
        for wall in ground.walls.iter().filter(|wall| wall.spans(body.at.x)) {
            if (body.at.y - wall.y).abs() < deep {
                body.at.y = if body.at.y < wall.y { wall.y - deep } else { wall.y + deep };
            }
        }
        body.at.y = between(body.at.y, lesser(deep, from.y), greater(ground.size.y - deep, from.y));
    }

    /// What moving costs, however far: the wounded, and the fire of a gun that is hurried along.
    #[inline(always)]
    pub(super) fn set_off(&mut self, view: &View, dice: u32) {
        let id = view.id;
        let leaves = self.field.units[id].wounded > 0 && {
            self.look_again(view);
            self.ordered(view, When::LeaveWounded)
        };
        self.pick_up_wounded(id, leaves);
        if dice > self.setup.rules.moving.gun_firing {
            let gun = if self.setup.units[id].is_gun() { 0 } else { 2 };
            self.field.units[id].silent_until[gun] = self.field.turn as u8;
        }
    }

    fn pick_up_wounded(&mut self, id: usize, leave_all: bool) {
        self.field.moved.set(id, true);
        let (unit, carriers) = (&self.field.units[id], self.setup.units[id].troops.carriers as u8);
        if unit.wounded > 0 {
            let carried = if leave_all { 0 } else { unit.figures[Rank::Man] / carriers };
            self.abandon(id, unit.wounded.saturating_sub(carried));
        }
    }

    #[inline(always)]
    pub(super) fn arrive(&mut self, id: usize, gait: Gait, pace: &Pace, body: Body) {
        let inches = (body.at - self.field.units[id].body.at).length();
        self.place(id, body);
        self.tell(Event::Moved { unit: id, gait, pace, inches });
    }

    /// Straight for its own edge, through friends and over anything.
    pub(super) fn run(&mut self, id: usize) {
        let side = self.setup.units[id].side;
        // Running from close combat is a second run in the turn, with dice of its own.
        let purpose = if self.field.upset.has(id) { Purpose::Run } else { Purpose::Move };
        let pace = self.roll_pace(purpose, id, self.setup.rules.moving.run);
        let (facing, now) = (point(0.0, -side.forward()), self.field.units[id].body);
        let body = Body { at: now.at + facing * pace.inches, facing, ..now };
        self.field.pinned.set(id, false);
        self.field.prone.set(id, false);
        self.pick_up_wounded(id, false);
        self.arrive(id, Gait::Run, &pace, body);
        if !self.setup.ground.holds(body.at) {
            let figures = self.field.units[id].figures.total();
            self.field.tolls[side as usize].fled += figures;
            self.field.present.set(id, false);
            self.tell(Event::Left { unit: id, figures });
        }
    }
}
