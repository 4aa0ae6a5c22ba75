//! Moving: the dice, what the ground takes from them, and finding a way round other units.

use super::room::{NUDGE, ROOM_TO_TURN};
use super::view::View;
use super::{Battle, Event, Gait, Observer, Pace, Purpose};
use crate::figures::Rank;
use crate::geometry::{Body, Point, greater, lesser, point};
use crate::lanes::apart;
use crate::plan::orders::When;
use crate::rules::Role;
use engine::dice::Draw;
use fearless_simd::Simd;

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
pub(crate) const WORTH_A_DETOUR: f32 = 5.0;
/// A gun expects to gain this much in a move, when it chooses between hurrying and firing.
const GUN_MOVE: f32 = 7.0;

impl<O: Observer, S: Simd> Battle<'_, O, S> {
    /// Whatever its orders and its dice, a unit comes on: at the nearest free place on the edge, while there is one.
    #[cold]
    pub(crate) fn march_on(&mut self, view: &View) {
        let (id, (open, prone)) = (view.id, self.posture(view, true, false));
        let wanted = |open| {
            self.settled(Body {
                half: self.footprint(id, open),
                ..self.field.units[id].body
            })
        };
        let on_edge = |open| {
            Some((
                open,
                self.room_near(id, wanted(open), |body| body.at.y >= wanted(open).at.y)?,
            ))
        };
        let anywhere = || Some((false, self.any_room_near(id, wanted(false), |_| true)?));
        let Some((open, body)) = on_edge(open).or_else(|| on_edge(false)).or_else(anywhere) else {
            return;
        };
        self.field.open.set(id, open);
        self.field.prone.set(id, prone);
        self.set_off(view, 0);
        self.arrive(id, Gait::MarchOn, &Pace::default(), body);
    }

    #[inline(always)]
    pub(crate) fn footprint(&self, id: usize, open: bool) -> Point {
        self.setup
            .rules
            .footprint(self.field.units[id].figures.in_ranks(), open)
    }

    /// Moves towards `goal`, or returns false if the unit will not or cannot.
    #[inline(always)]
    pub(crate) fn march(&mut self, view: &View, gait: Gait, goal: Point) -> bool {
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
        let Some((pace, body)) = self.find_way(view, &rolled, heading, distance, open) else {
            return false;
        };
        self.field.open.set(id, open);
        self.field.prone.set(id, prone);
        self.set_off(view, dice);
        self.arrive(id, gait, &pace, body);
        true
    }

    /// A unit with no leader may refuse to move, but not to march on.
    #[inline(always)]
    pub(crate) fn hesitates(&mut self, id: usize) -> bool {
        if self.led(id) || self.field.waiting.has(id) {
            return false;
        }
        let die = self.rolls(Purpose::Leaderless, 0, id).die(6);
        let hesitates = die > self.profile(id).troops.moves_unled_on;
        if hesitates {
            self.tell(Event::Hesitated { unit: id, die });
        }
        hesitates
    }

    #[inline(always)]
    pub(crate) fn roll_pace(&self, purpose: Purpose, id: usize, dice: u32) -> Pace {
        let (mut rolls, mut pace) = (
            self.rolls(purpose, 0, id),
            Pace {
                count: dice as usize,
                ..Pace::default()
            },
        );
        let mut inches = 0;
        for die in &mut pace.dice[..dice as usize] {
            *die = rolls.die(6) as u8;
            inches += *die;
        }
        Pace {
            inches: inches.into(),
            ..pace
        }
    }

    /// What is left of `pace` for a unit that sets out to go `distance` along `heading`.
    #[inline(always)]
    pub(crate) fn over_ground(
        &self,
        id: usize,
        mut pace: Pace,
        heading: Point,
        distance: f32,
    ) -> Pace {
        let (ground, profile) = (&self.setup.ground, self.profile(id));
        let from = self.field.units[id].body.at;
        let (mut dice, mut count) = (pace.dice, pace.count);
        let slowed =
            profile.troops.slowed_by_rough || profile.is_gun() || profile.role == Role::Horse;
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
            pace.inches = greater(
                pace.inches - f32::from(lost.iter().sum::<u8>()),
                up_to(tried, share),
            );
            pace.wall = true;
        }
        pace
    }

    /// The first way that passes through no steady unit, and ends where there is room.
    #[inline(always)]
    pub(crate) fn find_way(
        &self,
        view: &View,
        rolled: &Pace,
        heading: Point,
        distance: f32,
        open: bool,
    ) -> Option<(Pace, Body)> {
        apart!(self, {
            let blocker = match self.attempt(view, rolled, (heading, distance), (1.0, NUDGE), open)
            {
                Ok(way) => return way,
                Err(blocker) => blocker,
            };
            let units = &self.field.units;
            let aside = (units[view.id].body.at - units[blocker].body.at).dot(heading.right());
            let hand = if aside < 0.0 { -1.0 } else { 1.0 };
            // A friend on the move will soon be out of the way, so there is no going far round him.
            let widest = if distance < WORTH_A_DETOUR {
                0.0
            } else if self.field.moved.has(blocker) {
                0.9
            } else {
                1.0
            };
            for &(turn, share) in DETOURS.iter().filter(|(turn, _)| turn.y.abs() <= widest) {
                let way = (heading.turned(point(turn.x, turn.y * hand)), distance);
                if let Ok(Some(way)) = self.attempt(view, rolled, way, (share, 1.0), open) {
                    return Some(way);
                }
            }
            None
        })
    }

    /// A `share` of the move, if it gains more than `least`; or else the unit that is in its way.
    #[inline(always)]
    fn attempt(
        &self,
        view: &View,
        rolled: &Pace,
        (heading, distance): (Point, f32),
        (share, least): (f32, f32),
        open: bool,
    ) -> Result<Option<(Pace, Body)>, usize> {
        let (id, ground) = (view.id, &self.setup.ground);
        let Body {
            at: from, facing, ..
        } = self.field.units[id].body;
        let pace = self.over_ground(id, *rolled, heading, distance);
        let at = from + heading * (lesser(pace.inches, distance) * share);
        let mut body = Body {
            at,
            facing,
            half: self.footprint(id, open),
        };
        body.facing = if view.foe.is_some() {
            self.facing(view, &body, true)
        } else {
            heading
        };
        if !ground.holds(&body) || ground.wall_under(&body).is_some() {
            let Some(shifted) = self.shifted(id, body, &pace) else {
                return Ok(None);
            };
            body = shifted;
        }
        let mut blockers = self.crowding(id, &body, self.enemies(id));
        if !blockers.any() {
            blockers = self.survey.across(from, body.at, self.obstacles(id));
            if blockers.any() {
                blockers = blockers - self.survey.holding(from, blockers);
            }
        }
        match blockers.next() {
            Some(blocker) => Err(blocker),
            None => Ok(((body.at - from).dot(heading) > least).then_some((pace, body))),
        }
    }

    /// The end of a move that would leave the unit over the table's edge or a wall. With no room to turn, it squares up.
    #[inline(never)]
    fn shifted(&self, id: usize, wanted: Body, pace: &Pace) -> Option<Body> {
        let (ground, from) = (&self.setup.ground, self.field.units[id].body.at);
        let mut body = self.settled(wanted);
        if (body.at - wanted.at).length() > ROOM_TO_TURN {
            body = self.settled(Body {
                facing: point(0.0, wanted.facing.y.signum()),
                ..wanted
            });
        }
        let legal = ground.holds(&body)
            && ground.wall_under(&body).is_none()
            && ((body.at - from).length() <= pace.inches + ROOM_TO_TURN
                || self.field.waiting.has(id))
            && (pace.wall || ground.wall_between(from, body.at).is_none());
        legal.then_some(body)
    }

    /// What moving costs, however far: the wounded, and the fire of a gun that is hurried along.
    #[inline(always)]
    pub(crate) fn set_off(&mut self, view: &View, dice: u32) {
        let id = view.id;
        let leaves = self.field.units[id].wounded > 0 && {
            self.look_again(view);
            self.ordered(view, When::LeaveWounded)
        };
        self.pick_up_wounded(id, leaves);
        if dice > self.setup.rules.moving.gun_firing {
            let gun = if self.profile(id).is_gun() { 0 } else { 2 };
            self.field.units[id].silent_until[gun] = self.field.turn as u8;
        }
    }

    fn pick_up_wounded(&mut self, id: usize, leave_all: bool) {
        self.field.moved.set(id, true);
        let (unit, carriers) = (
            &self.field.units[id],
            self.profile(id).troops.carriers as u8,
        );
        if unit.wounded > 0 {
            let could_carry = unit.wounded.min(unit.figures[Rank::Man] / carriers);
            let carried = if leave_all { 0 } else { could_carry };
            let abandoned = unit.wounded - carried;
            if carried < could_carry {
                self.field.left_wounded.set(id, true);
            }
            self.abandon(id, abandoned);
        }
    }

    #[inline(always)]
    pub(crate) fn arrive(&mut self, id: usize, gait: Gait, pace: &Pace, body: Body) {
        let inches = (body.at - self.field.units[id].body.at).length();
        self.place(id, body);
        self.tell(Event::Moved {
            unit: id,
            gait,
            pace,
            inches,
        });
    }

    /// Straight for its own edge, through anyone and over anything. It is gone once its middle is off the table.
    pub(crate) fn run(&mut self, id: usize) {
        let side = self.profile(id).side;
        // Running from close combat is a second run in the turn, with dice of its own.
        let purpose = if self.field.upset.has(id) {
            Purpose::Run
        } else {
            Purpose::Move
        };
        let pace = self.roll_pace(purpose, id, self.setup.rules.moving.run);
        let (facing, now) = (point(0.0, -side.forward()), self.field.units[id].body);
        let (wanted, size) = (
            Body {
                at: now.at + facing * pace.inches,
                facing,
                ..now
            },
            self.setup.ground.size,
        );
        let onward = |body: &Body| (body.at - now.at).dot(facing) > NUDGE;
        let stays = self.setup.ground.has_place(wanted.at);
        let room = if stays {
            self.room_near(id, self.settled(wanted), onward)
        } else {
            None
        };
        // With no room short of the edge, it goes on over it.
        let edge = if facing.y < 0.0 {
            lesser(wanted.at.y, -NUDGE)
        } else {
            greater(wanted.at.y, size.y + NUDGE)
        };
        let gone = if stays {
            Body {
                at: point(wanted.at.x, edge),
                ..wanted
            }
        } else {
            wanted
        };
        self.field.pinned.set(id, false);
        self.field.prone.set(id, false);
        self.pick_up_wounded(id, false);
        self.arrive(id, Gait::Run, &pace, room.unwrap_or(gone));
        if room.is_none() {
            let figures = self.field.units[id].figures.total();
            self.field.tolls[side as usize].fled += figures;
            self.field.present.set(id, false);
            self.tell(Event::Left { unit: id, figures });
        }
    }
}
