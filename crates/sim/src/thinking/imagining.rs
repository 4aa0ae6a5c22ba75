//! Playing on from a position with imagined dice. Every imagined game starts in [`is_won`].

use crate::play::changeover::Changeover;
use crate::play::player::{Order, Player, View};
use crate::policy::{Guide, Idea, Plan, Standing};
use crate::position::Position;
use engine::dice::Dice;
use std::cell::Cell;

/// What has happened since dawn, up to a question. A day cannot stop half-way, so this is played again.
#[derive(Clone, Copy)]
pub(super) struct Today<'t> {
    pub(super) real_dice: Dice,
    pub(super) orders_given: &'t [Order],
    /// The answer to the question, after which the real dice are put away.
    pub(super) idea: Idea,
}

/// Whether `plan` and the `standing` orders win with `dice`: from `dawn`, or else from a question of `today`.
pub(super) fn is_won(
    dawn: &Position,
    today: Option<Today>,
    plan: &Plan,
    standing: &Standing,
    dice: Dice,
) -> bool {
    let mut position = dawn.clone();
    let guide = Guide {
        policy: &plan.policy,
        standing,
    };
    match today {
        None => position.imagine_secrets(dice),
        // The true secrets are needed to play the day again, so the game itself replaces them at the question.
        Some(today) => finish_day(&mut position, today, guide, dice),
    }
    position.is_won_by(plan, standing, dice)
}

fn finish_day(position: &mut Position, today: Today, guide: Guide, imagined: Dice) {
    let is_past = Cell::new(false);
    let asked = Cell::new(0);
    let answer = |view: &View| {
        if is_past.get() {
            return { guide }.order(view);
        }
        let given = today.orders_given.get(asked.replace(asked.get() + 1));
        is_past.set(given.is_none());
        given.copied().unwrap_or(today.idea.order)
    };
    let dice = Changeover {
        real: today.real_dice,
        imagined,
        is_past: &is_past,
    };
    position.play_unchecked_day(dice, &answer, &mut |_, _| {});
}
