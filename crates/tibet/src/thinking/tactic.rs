//! The few things that a veteran may have a unit do, each made into an order by the lie of the ground.

use super::view::{View, contested};
use crate::geometry::{Body, Point};
use crate::plan::mind::{Habit, Mind};
use crate::play::{Allowed, Board, Facing, Intent, March, Move, Posture, Units};
use crate::rules::Role;
use crate::rules::brief::Goal;
use fearless_simd::Simd;

/// Further than any dice will take a unit.
const AS_FAR_AS_IT_CAN: f32 = 24.0;
pub(super) const A_FEW_STEPS: f32 = 4.0;
/// A unit that keeps its distance stands this far inside its own range, or outside the enemy's.
const MARGIN: f32 = 1.5;
/// An enemy with no longer reach is kept at this distance, which few charges make.
const OUT_OF_A_CHARGE: f32 = 18.0;

engine::kinds! { pub(super) enum Tactic {
    Hold,
    Advance,
    Edge,
    KeepInRange,
    KeepOutOfReach,
    FallBack,
    /// For the side's goal or, with none, into what it must hold.
    MakeForGoal,
    FlankOutward,
    FlankInward,
    SidleOutward,
    SidleInward,
    TakeCover,
    Regroup,
    HuntQuarry,
    ChargeNearest,
    ChargeWeakest,
    Batter,
} }

/// A set of tactics, or of postures, as bits.
pub(super) type Options = u32;

/// Each way of standing. To a gun, which has no formation, `open` means that it hurries.
pub(super) const POSTURES: [Posture; 4] = [
    Posture {
        open: false,
        prone: false,
    },
    Posture {
        open: true,
        prone: false,
    },
    Posture {
        open: false,
        prone: true,
    },
    Posture {
        open: true,
        prone: true,
    },
];
const IN_CLOSE_ORDER: Options = 0b0101;
const STANDING: Options = 0b0011;

/// A tactic, with a posture to do it in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Intention {
    pub(super) tactic: Tactic,
    pub(super) posture: Posture,
}

impl Tactic {
    pub(super) fn is_a_charge(self) -> bool {
        matches!(self, Self::ChargeNearest | Self::ChargeWeakest)
    }

    /// The postures that the unit may take for it.
    #[inline(always)]
    pub(super) fn postures<S: Simd>(self, board: &Board<S>, id: usize, mind: &Mind) -> Options {
        let profile = board.profile(id);
        let mut options = (1 << POSTURES.len()) - 1;
        let may_open = match profile.is_gun() {
            true => self != Self::Hold,
            false => mind.may(Habit::OpenOrder),
        };
        if !may_open {
            options &= IN_CLOSE_ORDER;
        }
        if board.field.pinned.has(id) {
            options &= !STANDING;
        } else if self.is_a_charge() || profile.role == Role::Horse || !mind.may(Habit::LyingDown) {
            options &= STANDING;
        }
        options
    }
}

impl View {
    /// Those that make sense for the unit now.
    #[inline(always)]
    pub(super) fn tactics<S: Simd>(
        &self,
        board: &Board<S>,
        allowed: Allowed,
        mind: &Mind,
    ) -> Options {
        let id = self.unit;
        let profile = board.profile(id);
        let mut options = 1 << Tactic::Hold as u32;
        if allowed == Allowed::NoMarch {
            return options;
        }
        // With the enemy gone every order looks as good as any other, and he would dawdle.
        if self.foe.is_none() && self.approach.is_needed && profile.is_foot_or_horse() {
            return 1 << Tactic::MakeForGoal as u32;
        }
        let mut offer =
            |tactic: Tactic, is_open: bool| options |= Options::from(is_open) << tactic as u32;
        let at = board.at(id);
        let is_away = |place: Point, inches: f32| (place - at).length() > inches;
        let has_foe = self.foe.is_some();
        let may_give_ground = has_foe && mind.may(Habit::FallingBack);
        let may_flank = has_foe && mind.may(Habit::Flanking);
        let may_keep = |inches: f32| {
            has_foe && (self.range > inches + 0.5 || (may_give_ground && self.range < inches - 0.5))
        };
        let has_a_goal = board
            .goal(profile.side)
            .or(board.goal(profile.side.enemy()))
            .is_some();
        let targets = match allowed == Allowed::Anything && mind.may(Habit::Charging) {
            true => self.chargeable(board),
            false => Units::default(),
        };
        offer(Tactic::Advance, has_foe);
        offer(Tactic::Edge, has_foe);
        offer(
            Tactic::KeepInRange,
            profile.range > 0.0 && may_keep(profile.range - MARGIN),
        );
        offer(Tactic::KeepOutOfReach, may_keep(self.out_of_reach(board)));
        offer(Tactic::FallBack, may_give_ground);
        offer(Tactic::MakeForGoal, has_a_goal);
        offer(Tactic::FlankOutward, may_flank);
        offer(Tactic::FlankInward, may_flank);
        offer(Tactic::SidleOutward, may_flank);
        offer(Tactic::SidleInward, may_flank);
        offer(
            Tactic::TakeCover,
            mind.may(Habit::TakingCover) && self.cover.is_some_and(|it| is_away(it, 0.6)),
        );
        offer(Tactic::Regroup, is_away(self.friends, 6.0));
        offer(Tactic::HuntQuarry, self.quarry != self.foe);
        offer(Tactic::ChargeNearest, targets.any());
        offer(Tactic::ChargeWeakest, targets.several());
        offer(
            Tactic::Batter,
            profile.battering_range > 0.0 && board.nearest_weak_spot(profile.side, at).is_some(),
        );
        match board.ground.ways[profile.side].has_barriers() {
            true => self.among_barriers(board, options),
            false => options,
        }
    }

    #[inline(always)]
    fn chargeable<S: Simd>(&self, board: &Board<S>) -> Units {
        let profile = board.profile(self.unit);
        if self.range > profile.charge_reach {
            return Units::default();
        }
        // The last few inches of a charge's reach need the best of every die.
        let likely = profile.charge_reach - 3.0;
        let near = board
            .survey
            .within(self.unit, likely, board.steady(profile.side.enemy()));
        near.that(|enemy| board.may_charge(self.unit, enemy))
    }

    #[inline(always)]
    fn out_of_reach<S: Simd>(&self, board: &Board<S>) -> f32 {
        let his_range = self.foe.map_or(0.0, |foe| board.profile(foe).range);
        (his_range + MARGIN).max(OUT_OF_A_CHARGE)
    }

    /// The order for an `intention` that is among [`Self::tactics`].
    #[inline(always)]
    pub(super) fn order<S: Simd>(&self, board: &Board<S>, intention: Intention) -> Move {
        let Intention { tactic, posture } = intention;
        let id = self.unit;
        let profile = board.profile(id);
        let hurry = posture.open;
        let posture = Posture {
            open: posture.open && !profile.is_gun(),
            ..posture
        };
        let facing = |post| {
            self.foe
                .map_or(Facing::Ahead, |enemy| Facing::Enemy { enemy, post })
        };
        if tactic.is_a_charge()
            && let Some(target) = self.target_of_charge(board, tactic)
        {
            return Move::Charge {
                target,
                open: posture.open,
                facing: facing(board.at(id)),
            };
        }
        match self.errand(board, tactic) {
            Some((intent, goal)) => Move::March(March {
                facing: facing(goal),
                goal,
                posture,
                hurry,
                intent,
            }),
            None if board.field.waiting.has(id) => Move::MarchOn { posture },
            None => Move::Hold {
                posture,
                facing: self.facing_at_the_halt(board, tactic, posture),
            },
        }
    }

    #[inline(always)]
    fn target_of_charge<S: Simd>(&self, board: &Board<S>, tactic: Tactic) -> Option<usize> {
        self.chargeable(board).least(|enemy| {
            let gap = board.survey.gap(self.unit, enemy);
            let is_fresh = !board.field.charged.has(enemy);
            match tactic {
                Tactic::ChargeWeakest => gap + board.figures(enemy) as f32 * f32::from(is_fresh),
                _ => gap,
            }
        })
    }

    /// Why the unit marches and where to, if it does.
    #[inline(always)]
    fn errand<S: Simd>(&self, board: &Board<S>, tactic: Tactic) -> Option<(Intent, Point)> {
        let id = self.unit;
        let body = board.body(id);
        let ways = &board.ground.ways[board.profile(id).side];
        let go = |way: Point, inches: f32| {
            ways.short_of_barriers(body.at, body.at + way * inches, body.half.y)
        };
        let keep = |inches: f32| {
            let intent = if self.range > inches {
                Intent::Advance
            } else {
                Intent::FallBack
            };
            (intent, go(self.ahead, self.range - inches))
        };
        let close_with = |enemy: usize| {
            let there = board.at(enemy);
            let (way, _) = (board.body(enemy).nearest(body.at) - body.at).heading(self.ahead);
            match board.is_barred(id, body.at, there) {
                true => (Intent::Advance, there),
                false => (
                    Intent::Advance,
                    body.at + way * (board.survey.gap(id, enemy) - MARGIN).max(0.0),
                ),
            }
        };
        let aslant = |aside: Point| go(self.ahead * 0.6 + aside * 0.8, AS_FAR_AS_IT_CAN);
        Some(match tactic {
            Tactic::Hold | Tactic::ChargeNearest | Tactic::ChargeWeakest => return None,
            Tactic::Advance => close_with(self.foe?),
            Tactic::HuntQuarry => close_with(self.quarry?),
            Tactic::Edge => (Intent::Advance, go(self.ahead, A_FEW_STEPS)),
            Tactic::KeepInRange => keep(board.profile(id).range - MARGIN),
            Tactic::KeepOutOfReach => keep(self.out_of_reach(board)),
            Tactic::FallBack => (
                Intent::FallBack,
                go(self.ahead.reversed(), AS_FAR_AS_IT_CAN),
            ),
            Tactic::MakeForGoal => (Intent::TakePost, self.objective(board)?),
            Tactic::FlankOutward => (Intent::TakePost, aslant(self.outward)),
            Tactic::FlankInward => (Intent::TakePost, aslant(self.outward.reversed())),
            Tactic::SidleOutward => (Intent::TakePost, go(self.outward, AS_FAR_AS_IT_CAN)),
            Tactic::SidleInward => (
                Intent::TakePost,
                go(self.outward.reversed(), AS_FAR_AS_IT_CAN),
            ),
            Tactic::TakeCover => (Intent::TakePost, self.cover?),
            Tactic::Regroup => (Intent::TakePost, self.friends),
            Tactic::Batter => (Intent::TakePost, board.place_to_batter_from(id)?),
        })
    }

    /// A unit that is in what it must hold goes to the part of it that is furthest from the enemy.
    #[inline(never)]
    fn objective<S: Simd>(&self, board: &Board<S>) -> Option<Point> {
        let id = self.unit;
        let side = board.profile(id).side;
        let at = board.at(id);
        if board.goal(side).is_some() {
            return board.towards_goal(id);
        }
        if let Some(exit @ Goal::Exit { .. }) = board.goal(side.enemy()) {
            let way_out = exit.straight_from(self.enemies, board.ground.size);
            return Some(self.enemies + (way_out - self.enemies) * 0.6);
        }
        let shape = &contested(board, side)?.shape;
        if !shape.holds(at) {
            return Some(shape.way_in(at));
        }
        let refuges = shape
            .corners
            .iter()
            .map(|&corner| corner + (shape.middle - corner) * 0.25);
        let safety =
            |place: &Point| (*place - self.enemies).length() - 0.5 * (*place - at).length();
        refuges.max_by(|one, other| safety(one).total_cmp(&safety(other)))
    }

    #[inline(always)]
    fn facing_at_the_halt<S: Simd>(
        &self,
        board: &Board<S>,
        tactic: Tactic,
        posture: Posture,
    ) -> Point {
        let id = self.unit;
        let body = Body {
            half: board.footprint(id, posture.open),
            ..*board.body(id)
        };
        let wanted = match self.foe {
            _ if tactic == Tactic::Batter => board.facing_to_batter(id),
            Some(foe) => board.facing_enemy(&body, foe, body.at, true),
            None => body.facing,
        };
        match wanted == body.facing || board.must_line_its_wall(id) {
            true => body.facing,
            false => wanted,
        }
    }
}
