//! The rush of a charge, in the move phase. The fight comes later, in `combat.rs`.

use super::event::Charge;
use super::next::{Leg, Rest};
use super::room::{NUDGE, STAND_OFF, Slide};
use super::way::Route;
use super::{Allowed, Board, Facing, Gait, MoveRoll, Observer, Position, Posture, Purpose, Units};
use crate::geometry::{Body, Point, TOUCHING, point};
use crate::lanes::apart;
use fearless_simd::Simd;

/// The way from a charger to its target.
struct Approach {
    /// It closes ranks if there is no room for it in open order.
    open: bool,
    /// Straight at the nearest part of the target.
    direction: Point,
    /// Its place against the target or, if others are there first, the place that it would have had.
    goal: Body,
}

#[expect(private_bounds, reason = "only this crate watches a battle")]
impl<O: Observer, S: Simd> Position<'_, O, S> {
    #[inline(always)]
    pub(super) fn charge(&mut self, id: usize, target: usize, open: bool, facing: Facing) -> Rest {
        apart!(self, {
            let Some(approach) = self.board.approach(id, target, open) else {
                return Rest::Move(Allowed::NoCharge);
            };
            if self.hesitates(id) {
                return Rest::Nothing;
            }
            let board = &self.board;
            let Approach { open, goal, .. } = approach;
            let (heading, distance) = (goal.at - board.body(id).at).heading(approach.direction);
            let dice =
                board.profile(id).move_dice[usize::from(open)] + board.rulebook.rules.moving.charge;
            let rolled = self.roll_move(Purpose::Move, id, dice);
            let board = &self.board;
            let route = Route {
                from: board.at(id),
                heading,
                distance,
                open,
                facing,
            };
            let roll = board.over_ground(id, rolled, &route, heading);
            let home = if roll.inches < distance {
                None
            } else if board.field.chargers(target).any() {
                board.among_fellows(id, target, goal, &roll)
            } else {
                Some(goal)
            };
            let short = Route {
                distance: roll.inches.min(distance - STAND_OFF).max(0.0),
                ..route
            };
            let way = match home {
                Some(end) => Some((roll, end)),
                None => board.find_way(id, &rolled, &short),
            };
            let Some((roll, end)) = way else {
                return Rest::Move(Allowed::NoCharge);
            };
            let gait = Gait::Charge(Charge {
                target: target as u8,
                reached: home.is_some(),
                flank: board.outflanks(id, target),
            });
            self.board.set_posture(id, Posture { open, prone: false });
            self.board.field.rushed.set(id, true);
            self.set_off(id, Leg { gait, roll, end })
        })
    }

    /// For a unit that is about to leave the place where its charge began.
    pub(super) fn join_charge(&mut self, id: usize, charge: Charge) {
        if charge.reached {
            let field = &mut self.board.field;
            let unit = &mut field.units[id];
            unit.target = charge.target;
            unit.charged_from = unit.body.at;
            field.charging.set(id, true);
            field.flanking.set(id, charge.flank);
            field.charged.set(charge.target.into(), true);
        }
    }
}

impl<S: Simd> Board<'_, S> {
    /// The nearest part of `target` that the unit could go straight at, as through a breach.
    #[inline(always)]
    pub(super) fn contact(&self, id: usize, target: usize) -> Option<Point> {
        let from = self.at(id);
        let body = self.body(target);
        let nearest = body.nearest(from);
        // A unit that stands right behind a high wall is out of reach, though its front is level with it.
        let is_open = |&place: &Point| !self.is_barred(id, from, place + (body.at - place) * 0.05);
        if is_open(&nearest) {
            return Some(nearest);
        }
        let files = (-4..=4).map(|quarters| body.spot(body.half.x * quarters as f32 / 4.0, 0.0));
        let on_outline = files
            .map(|file| body.nearest(file + (from - file).heading(body.facing).0 * body.half.y));
        from.nearest_of(on_outline.filter(is_open))
    }

    /// `None` if somebody is in the way, or there is no room against the target.
    #[inline(always)]
    fn approach(&self, id: usize, target: usize, open: bool) -> Option<Approach> {
        let now = self.body(id);
        let contact = self.contact(id, target)?;
        let fellows = self.field.chargers(target);
        let others = self.obstacles(id) - Units::one(target) - fellows;
        if self.survey.across(now.at, contact, others).any() {
            return None;
        }
        let (direction, _) = (contact - now.at).heading(now.facing);
        let in_formation = |open: bool| {
            let half = self.footprint(id, open);
            let mut goal = Body {
                at: contact - direction * half.y,
                facing: direction,
                half,
            };
            if !fellows.any() {
                goal = self.in_contact(id, target, goal)?;
            }
            let is_ahead = (goal.at - now.at).dot(direction) > NUDGE;
            (is_ahead && self.can_charge_to(id, goal.at)).then_some(Approach {
                open,
                direction,
                goal,
            })
        };
        in_formation(open).or_else(|| open.then(|| in_formation(false))?)
    }

    #[inline(always)]
    fn can_charge_to(&self, id: usize, place: Point) -> bool {
        !self.is_barred(id, self.at(id), place) && self.ground.has_footing(place)
    }

    /// `direct` if there is room there; or else the nearest place against `target`, to one side or squared up to him.
    fn in_contact(&self, id: usize, target: usize, direct: Body) -> Option<Body> {
        let ground = self.ground;
        if ground.holds(&direct)
            && !apart!(self, self.crowding(id, &direct, Units::default())).any()
        {
            return Some(direct);
        }
        let target = self.body(target);
        let contact = direct.spot(0.0, direct.half.y);
        let inwards = |side: Point| side * side.dot(direct.facing).signum();
        let squared = [target.facing, target.facing.right()].map(inwards);
        let facings = squared
            .into_iter()
            .filter(|facing| facing.dot(direct.facing) > 0.1)
            .chain([direct.facing]);
        let places = facings.flat_map(|facing| {
            let body = ground.brought_on(Body {
                at: contact - facing * direct.half.y,
                facing,
                ..direct
            });
            let sideways = [Slide::RIGHT, Slide::LEFT].into_iter();
            sideways.filter_map(move |way| self.slid(id, body, way, true))
        });
        Body::nearest_of(
            places.filter(|body| touches(body, target) && self.can_charge_to(id, body.at)),
            self.body(id).at,
        )
    }

    /// Beside those who have charged `target` already if its dice allow, and otherwise close behind them.
    fn among_fellows(
        &self,
        id: usize,
        target: usize,
        direct: Body,
        roll: &MoveRoll,
    ) -> Option<Body> {
        let ground = self.ground;
        let from = self.body(id).at;
        let side = self.profile(id).side;
        let is_in_reach = |body: &Body| {
            (body.at - from).dot(direct.facing) > NUDGE
                && (body.at - from).length() <= roll.inches + TOUCHING
                && (roll.wall || ground.wall_between(side, from, body.at).is_none())
                && self.can_charge_to(id, body.at)
        };
        if let Some(beside) = self.in_contact(id, target, direct).filter(is_in_reach) {
            return Some(beside);
        }
        let behind = self.slid(id, ground.brought_on(direct), Slide::BACK, true)?;
        let fellows = self.field.chargers(target);
        let is_close = fellows.any_of(|fellow| touches(&behind, self.body(fellow)));
        (is_in_reach(&behind) && is_close).then_some(behind)
    }
}

/// Whether a charger is against `other` with more than a corner.
fn touches(charger: &Body, other: &Body) -> bool {
    let without_corners = Body {
        half: point(charger.half.x * 0.9, charger.half.y),
        ..*charger
    };
    without_corners.clearance(other) < 2.0 * TOUCHING
}
