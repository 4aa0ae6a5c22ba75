//! What a unit does on its move card: it holds, marches on, marches or runs. Charges are in `charge.rs`.

use super::move_dice::MoveDice;
use super::next::{Leg, Rest};
use super::room::NUDGE;
use super::way::Route;
use super::{
    Allowed, Event, Gait, March, Move, MoveRoll, Observer, Position, Posture, Purpose, Rolling,
};
use crate::figures::Rank;
use crate::geometry::{Body, Point};
use crate::lanes::apart;
use crate::rules::Illegal;
use crate::rules::forces::{ATTACHED_GUN, MAIN_ARM};
use engine::dice::Draw;
use fearless_simd::Simd;

#[expect(private_bounds, reason = "only this crate watches a battle")]
impl<O: Observer, S: Simd> Position<'_, O, S> {
    #[inline(always)]
    pub(super) fn make_move(
        &mut self,
        id: usize,
        allowed: Allowed,
        order: Move,
    ) -> Result<Rest, Illegal> {
        self.board.check_move(id, allowed, &order)?;
        Ok(match order {
            Move::Hold { posture, facing } => self.hold(id, posture, facing),
            Move::MarchOn { posture } => self.march_on(id, posture),
            Move::March(march) => self.march(id, &march),
            Move::Charge {
                target,
                open,
                facing,
            } => self.charge(id, target, open, facing),
        })
    }

    #[inline(always)]
    fn hold(&mut self, id: usize, posture: Posture, facing: Point) -> Rest {
        let now = *self.board.body(id);
        let before = self.board.posture(id);
        let needs_room = facing != now.facing || (posture.open && !before.open);
        let (open, body) = if needs_room {
            self.board.wheeled(id, facing, posture.open)
        } else {
            let half = self.board.footprint(id, posture.open);
            (posture.open, Body { half, ..now })
        };
        let posture = Posture { open, ..posture };
        self.board.set_posture(id, posture);
        if body != now {
            self.board.place(id, body);
        }
        if posture != before || body.facing != now.facing {
            self.tell(Event::Formed { unit: id });
        }
        Rest::Nothing
    }

    /// With no room anywhere, the unit waits for another turn.
    #[cold]
    fn march_on(&mut self, id: usize, posture: Posture) -> Rest {
        let Some((open, end)) = self.board.entry(id, posture.open) else {
            return Rest::Nothing;
        };
        self.board.set_posture(id, Posture { open, ..posture });
        let leg = Leg {
            gait: Gait::MarchOn,
            roll: MoveRoll::default(),
            end,
        };
        self.set_off(id, leg)
    }

    #[inline(always)]
    fn march(&mut self, id: usize, march: &March) -> Rest {
        let profile = self.board.profile(id);
        let moving = &self.board.rulebook.rules.moving;
        let dice = if march.posture.prone {
            moving.prone
        } else if !profile.is_gun() {
            profile.move_dice[usize::from(march.posture.open)]
        } else if march.hurry {
            moving.gun
        } else {
            moving.gun_firing
        };
        if self.hesitates(id) {
            return Rest::Move(Allowed::NoMarch);
        }
        let rolled = self.roll_move(Purpose::Move, id, dice);
        let from = self.board.body(id);
        let way = if self.board.is_barred(id, from.at, march.goal) {
            self.board
                .find_way_round(id, rolled, *march, &mut self.turns)
        } else {
            let (heading, distance) = (march.goal - from.at).heading(from.facing);
            let route = Route {
                from: from.at,
                heading,
                distance,
                open: march.posture.open,
                facing: march.facing,
            };
            self.board.find_way(id, &rolled, &route)
        };
        let Some((roll, end)) = way else {
            return Rest::Move(Allowed::NoMarch);
        };
        self.board.set_posture(id, march.posture);
        let gait = Gait::March(march.intent);
        self.set_off(id, Leg { gait, roll, end })
    }

    /// A unit with no leader may refuse to move, but not to march on. It is tested once a turn.
    #[inline(always)]
    pub(super) fn hesitates(&mut self, id: usize) -> bool {
        let field = &self.board.field;
        if self.board.led(id) || (field.waiting | field.willing).has(id) {
            return false;
        }
        let die = self.rolls(Purpose::Leaderless, 0, id).die(6);
        self.board.field.rolls.add(Rolling::Moving, 1);
        let hesitates = die > self.board.profile(id).troops.moves_unled_on;
        self.board.field.willing.set(id, !hesitates);
        if hesitates {
            self.tell(Event::Hesitated { unit: id, die });
        }
        hesitates
    }

    #[inline(always)]
    pub(crate) fn roll_move(&mut self, purpose: Purpose, id: usize, dice: u32) -> MoveRoll {
        self.board.field.rolls.add(Rolling::Moving, dice.min(1));
        let mut d6 = self.rolls(purpose, 0, id);
        let mut faces = MoveDice::default();
        let mut inches = 0;
        for nth in 0..dice {
            let face = d6.die(6);
            faces.set(nth, face);
            inches += face;
        }
        MoveRoll {
            dice: faces,
            inches: inches as f32,
            ..MoveRoll::default()
        }
    }

    /// Makes the move, once its player has said what becomes of any wounded.
    #[inline(always)]
    pub(super) fn set_off(&mut self, id: usize, leg: Leg) -> Rest {
        if self.board.field.units[id].wounded > 0 {
            self.leg = leg;
            return Rest::Wounded;
        }
        self.travel(id, &leg)
    }

    #[inline(never)]
    pub(super) fn settle_wounded(&mut self, id: usize, leave: bool) -> Rest {
        self.pick_up_wounded(id, leave);
        let leg = self.leg;
        self.travel(id, &leg)
    }

    /// A gun that has gone on more dice than it can fire with is silent for the turn.
    #[inline(always)]
    fn travel(&mut self, id: usize, leg: &Leg) -> Rest {
        if leg.roll.dice.count() > self.board.rulebook.rules.moving.gun_firing {
            let gun = match self.board.profile(id).is_gun() {
                true => MAIN_ARM,
                false => ATTACHED_GUN,
            };
            let field = &mut self.board.field;
            field.units[id].silent_until[gun] = field.turn as u8;
        }
        if let Gait::Charge(charge) = leg.gait {
            self.join_charge(id, charge);
        }
        self.arrive(id, leg);
        if !self.board.ground.has_place(leg.end.at) {
            self.march_off(id);
        }
        Rest::Nothing
    }

    #[cold]
    fn march_off(&mut self, id: usize) {
        let figures = self.board.figures(id);
        let side = self.board.profile(id).side;
        let field = &mut self.board.field;
        field.tolls[side].marched_off += figures;
        field.present.set(id, false);
        field.marched_off.set(id, true);
        self.tell(Event::MarchedOff { unit: id, figures });
    }

    fn pick_up_wounded(&mut self, id: usize, leave_all: bool) {
        let unit = &self.board.field.units[id];
        if unit.wounded == 0 {
            return;
        }
        let carriers = self.board.profile(id).troops.carriers as u8;
        // A modifier may have done away with carrying since they fell.
        let could_carry = unit.figures[Rank::Man].checked_div(carriers);
        let could_carry = could_carry.map_or(unit.wounded, |most| most.min(unit.wounded));
        let carried = if leave_all { 0 } else { could_carry };
        let abandoned = unit.wounded - carried;
        if carried < could_carry {
            self.board.field.left_wounded.set(id, true);
        }
        self.abandon(id, abandoned);
    }

    #[inline(always)]
    fn arrive(&mut self, id: usize, leg: &Leg) {
        let mut from = self.board.at(id);
        let mut inches = 0.0;
        for &place in self.turns.iter().chain([&leg.end.at]) {
            inches += (place - from).length();
            from = place;
        }
        self.board.field.moved.set(id, true);
        self.board.place(id, leg.end);
        let event = Event::Moved {
            unit: id,
            gait: leg.gait,
            roll: &leg.roll,
            turns: &self.turns,
            inches,
        };
        self.observer.see(event, &self.board.field);
        self.turns.clear();
    }

    /// For its home edge, through anyone and over anything that can be crossed. It is gone once its middle is off the table.
    #[inline(always)]
    pub(super) fn run(&mut self, id: usize) {
        apart!(self, self.run_for_the_edge(id))
    }

    #[inline(always)]
    fn run_for_the_edge(&mut self, id: usize) {
        let board = &self.board;
        let ground = board.ground;
        let side = board.profile(id).side;
        // Running from close combat is a second run in the turn, with dice of its own.
        let purpose = match board.field.upset.has(id) {
            true => Purpose::Run,
            false => Purpose::Move,
        };
        let roll = self.roll_move(purpose, id, board.rulebook.rules.moving.run);
        let board = &self.board;
        let now = *board.body(id);
        let home = board.field.units[id].home;
        let facing = home.outward();
        let mut wanted = Body {
            at: now.at + facing * roll.inches,
            facing,
            ..now
        };
        let mut from = now.at;
        if ground.ways[side].has_barriers() {
            (wanted.at, from) = board.flight(id, home, roll.inches, &mut self.turns);
        }
        let mut room = None;
        if ground.has_place(wanted.at) {
            let (onward, _) = (wanted.at - from).heading(facing);
            let is_onward = |body: &Body| (body.at - from).dot(onward) > NUDGE;
            room = board.room_near(id, board.settled(wanted), Some(from), is_onward);
            // With no room short of the edge, it goes on over it, unless it is shut in.
            wanted.at = home.level_with(wanted.at, -NUDGE, ground.size);
            if room.is_none() && board.is_barred(id, from, wanted.at) {
                self.turns.clear();
                room = Some(
                    board
                        .any_room_near(id, now, Some(now.at), |_| true)
                        .unwrap_or(now),
                );
            }
        }
        self.board.field.pinned.set(id, false);
        self.board.field.prone.set(id, false);
        self.pick_up_wounded(id, false);
        let leg = Leg {
            gait: Gait::Run,
            roll,
            end: room.unwrap_or(wanted),
        };
        self.arrive(id, &leg);
        if room.is_none() {
            let figures = self.board.figures(id);
            self.board.field.tolls[side].fled += figures;
            self.board.field.present.set(id, false);
            self.tell(Event::Left { unit: id, figures });
        }
    }
}
