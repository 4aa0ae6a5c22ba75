//! A written plan as a player: it follows its orders, and fills their gaps with common sense.

use super::orders::When;
use super::outlook::{Doing, Outlook};
use super::tactics::Progress;
use super::{Plan, PlannedUnit, targets};
use crate::lanes::apart;
use crate::play::{Aim, Allowed, Board, Move, Phase, Player, Units};
use crate::rules::Rulebook;
use crate::rules::army::{SetUp, SetUpOrder};
use fearless_simd::Simd;
use std::sync::Arc;

/// A compiled plan with the rules that it was compiled against, as [`engine::game::Pair`] gives it.
pub struct WrittenPlan {
    pub(crate) rulebook: Arc<Rulebook>,
    pub(crate) plan: Arc<Plan>,
}

impl WrittenPlan {
    pub fn rulebook(&self) -> &Rulebook {
        &self.rulebook
    }

    /// A player for one battle.
    pub fn player(&self) -> PlanPlayer<'_> {
        PlanPlayer::new(&self.plan, &self.rulebook)
    }
}

/// It remembers how far its units have got, so a copy of a position needs a copy of it too.
/// It can command only the army that its own plan sets up.
#[derive(Clone, Copy)]
pub struct PlanPlayer<'p> {
    plan: &'p Plan,
    first_unit: usize,
    pub(crate) progress: Progress,
}

impl<'p> PlanPlayer<'p> {
    pub(super) fn new(plan: &'p Plan, rulebook: &Rulebook) -> Self {
        let first_unit = rulebook.first_unit(plan.army.side);
        Self {
            plan,
            first_unit,
            progress: Progress::new(&plan.units, first_unit),
        }
    }

    #[inline(always)]
    fn planned(&self, id: usize) -> &'p PlannedUnit {
        &self.plan.units[id - self.first_unit]
    }

    /// At the nearest weak spot, if the unit is told to batter it and can.
    #[inline(never)]
    fn aim_at_a_wall<'b, S: Simd>(&self, board: &'b Board<S>, id: usize) -> Option<Aim<'b>> {
        let spot = self.outlook(board, id).wall_to_batter()?;
        board.aim_at_wall(id, spot.change)
    }

    #[inline(always)]
    fn outlook<'o, S: Simd>(&self, board: &'o Board<S>, id: usize) -> Outlook<'o, S>
    where
        'p: 'o,
    {
        let outlook = Outlook::new(board, id, self.planned(id), self.progress.arrived.has(id));
        outlook.glance();
        outlook
    }
}

impl Player for PlanPlayer<'_> {
    fn set_up<S: Simd>(&mut self, board: &Board<S>, _: SetUp) -> SetUpOrder {
        let army = &board.armies[self.plan.army.side];
        self.plan.set_up[army.questions_settled]
    }

    /// The lowest-numbered unit goes first.
    #[inline(always)]
    fn card<S: Simd>(&mut self, _: &Board<S>, _: Phase, among: Units) -> usize {
        among.first()
    }

    #[inline(always)]
    fn movement<S: Simd>(&mut self, board: &Board<S>, unit: usize, allowed: Allowed) -> Move {
        let mut outlook = self.outlook(board, unit);
        self.progress.choose_move(&mut outlook, allowed)
    }

    #[inline(always)]
    fn leaves_wounded<S: Simd>(&mut self, board: &Board<S>, unit: usize) -> bool {
        apart!(board, {
            let mut outlook = self.outlook(board, unit);
            outlook.intend(match board.field.rushed.has(unit) {
                true => Doing::Charging,
                false => Doing::Moving,
            });
            outlook.is_told_to(When::LeaveWounded)
        })
    }

    #[inline(always)]
    fn fire<'b, S: Simd>(&mut self, board: &'b Board<S>, unit: usize) -> Option<Aim<'b>> {
        let orders = &self.planned(unit).orders;
        let may_hold = orders.when(When::HoldFire).is_some() && !board.field.charged.has(unit);
        if may_hold && self.outlook(board, unit).is_told_to(When::HoldFire) {
            return None;
        }
        if orders.when(When::Batter).is_some()
            && let Some(aim) = self.aim_at_a_wall(board, unit)
        {
            return Some(aim);
        }
        targets::choose(board, unit, orders.target)
    }

    fn takes_choice<S: Simd>(&mut self, board: &Board<S>, event: usize) -> bool {
        let answer = self.plan.answers[event].as_ref();
        answer.is_some_and(|answer| answer.holds(|fact| board.situation(fact)))
    }

    #[inline(always)]
    fn see_move<S: Simd>(&mut self, board: &Board<S>, unit: usize) {
        self.progress.see_move(board, unit);
    }
}
