//! How each side draws up for one battle: by a veteran's lot, which a master may overrule.

use super::contest::Contest;
use super::drill::MOST_SET_UPS;
use super::notebook::{drawn, favourite};
use super::rollout::play_out;
use crate::plan::{Plan, Setup};
use crate::play::Position;
use crate::rules::army::Army;
use crate::rules::{BySide, Side};
use arrayvec::ArrayVec;
use engine::dice::{Dice, Streams};
use engine::master::{Dilemma, Imagination, Master};
use fearless_simd::Fallback;
use std::sync::Arc;

const MOST_TRIED: usize = 4;

impl Contest {
    /// How each side draws up in one battle.
    pub(super) fn armies(&self, seed: u64, game: u64) -> BySide<&Army> {
        let preparation = self.preparation();
        let first = self.setup.briefs.first_to_set_up();
        let imagination = Imagination::new(seed, game).at(u64::MAX);
        let choose = |side: Side, leanings: &[f32], seen: Option<&Army>| {
            let imagination = imagination.at(side as u64);
            let usual = drawn(leanings, &mut imagination.at(u64::MAX).dice(0).stream(0, 0));
            match self.look_ahead(side) {
                0 => usual,
                _ => choose_set_up(self, side, usual, leanings, seen, imagination),
            }
        };
        let opening = choose(first, &preparation.first, None);
        let seen = &self.set_ups(first)[opening];
        let reply = choose(first.enemy(), &preparation.replies[opening], Some(seen));
        let replying = &self.set_ups(first.enemy())[reply];
        BySide::new(|side| if side == first { seen } else { replying })
    }

    /// The rules with the armies of one battle in place of the plans' own, for telling it.
    pub(crate) fn setup_of(&self, seed: u64, game: u64) -> Setup {
        let armies = self.armies(seed, game);
        let mut setup = self.setup.clone();
        for side in Side::BOTH {
            if *armies[side] != setup.plans[side].army {
                setup.plans[side] = Arc::new(Plan::standing(&self.setup, armies[side].clone()));
            }
        }
        setup
    }
}

/// The set-ups that a master tries, each by its number.
struct Rehearsal<'r> {
    contest: &'r Contest,
    side: Side,
    seen: Option<&'r Army>,
    set_ups: ArrayVec<usize, MOST_TRIED>,
}

impl Dilemma for Rehearsal<'_> {
    type Order = usize;

    fn orders(&self) -> &[usize] {
        &self.set_ups
    }

    /// An enemy who has yet to set up may do so in any way.
    fn worth(&self, set_up: usize, dice: Dice) -> f64 {
        let Self { contest, side, .. } = *self;
        let possible = contest.drill(side.enemy());
        let evenly = [1.0 / possible.len() as f32; MOST_SET_UPS];
        let guessed = possible.get(drawn(
            &evenly[..possible.len()],
            &mut dice.stream(u32::MAX, 0),
        ));
        let enemy = self
            .seen
            .or(guessed)
            .unwrap_or(contest.supposed(side.enemy()));
        let own = &contest.set_ups(side)[set_up];
        let armies = BySide::new(|it| if it == side { own } else { enemy });
        let position = Position::between(&contest.setup, armies, Fallback::new(), dice, ());
        let takes = contest.commanders()[side].veteran.map_or(0, |it| it.takes);
        play_out(
            &position,
            contest.imagined_commanders(side, takes),
            dice,
            side,
            None,
        )
    }
}

/// The veteran's `usual` set-up, unless one of those that he is likeliest to take proves better.
fn choose_set_up(
    contest: &Contest,
    side: Side,
    usual: usize,
    leanings: &[f32],
    seen: Option<&Army>,
    imagination: Imagination,
) -> usize {
    let mut set_ups = ArrayVec::from_iter([usual]);
    let mut untried = (u32::MAX >> (32 - leanings.len())) & !(1 << usual);
    while untried != 0 && !set_ups.is_full() {
        let next = favourite(leanings, untried);
        set_ups.push(next);
        untried &= !(1 << next);
    }
    let rehearsal = Rehearsal {
        contest,
        side,
        seen,
        set_ups,
    };
    Master::new(contest.look_ahead(side), imagination)
        .choose(&rehearsal)
        .order
}
