//! Playing on from a position with imagined dice. Every imagined game starts in [`is_won`].

use crate::play::changeover::Changeover;
use crate::play::player::{Command, Habits, Order, Player, View};
use crate::policy::{Guide, Idea, Plan, Standing};
use crate::position::{Answering, Position};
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
    let position = match today {
        None => {
            let mut position = dawn.clone();
            position.imagine_secrets(dice);
            position
        }
        // The true secrets are needed to play the day again, so the game itself replaces them at the question.
        Some(today) => next_dawn(dawn, today, plan.command_under(standing), dice),
    };
    position.is_won_by(plan, standing, dice)
}

fn next_dawn<'g>(
    dawn: &Position<'g>,
    today: Today,
    guide: Command<Guide>,
    imagined: Dice,
) -> Position<'g> {
    let is_past = Cell::new(false);
    let asked = Cell::new(0);
    let answer = |view: &View| {
        if is_past.get() {
            return { guide.player }.order(view);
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
    // Every question was asked on the real day, and so must be again.
    let command = Command {
        habits: Habits::default(),
        ..guide.by(Answering(&answer))
    };
    dawn.after_unheard(1, command, dice)
}
