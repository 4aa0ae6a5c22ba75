//! Rival plans on common dice. Each is asked for its orders in the first one's battle, and plays on
//! by itself only from the start of the turn in which it would give another.

use crate::lanes::{self, apart};
use crate::plan::{PlanPlayer, Setup};
use crate::play::{Aim, Allowed, Board, MOST_UNITS, Move, Phase, Player, Position, Units};
use crate::results::{Rows, fill};
use crate::rules::army::{SetUp, SetUpOrder};
use crate::rules::{BySide, Side};
use crate::thinking::Contest;
use engine::dice::Dice;
use engine::game::{Rival, RivalSet};
use fearless_simd::Simd;
use std::cell::Cell;
use std::sync::Arc;

const LEGAL: &str = "a written plan gives only legal orders";

/// The rivals that follow the battles of one pairing for as long as they would do the same.
pub(crate) struct Shadows<'s> {
    leader: &'s Contest,
    all: Vec<Shadow<'s>>,
}

struct Shadow<'s> {
    /// Among the rivals.
    place: usize,
    setup: &'s Setup,
    players: BySide<PlanPlayer<'s>>,
}

/// What both sides' players know of their shadows.
struct Following<'f> {
    shadows: &'f [Shadow<'f>],
    /// For each unit, the shadows who have other orders for it.
    doubters: [RivalSet; MOST_UNITS],
    /// Those who have agreed with every order of this battle.
    in_step: Cell<RivalSet>,
}

#[derive(Clone, Copy)]
struct Shadowed<'s> {
    player: PlanPlayer<'s>,
    side: Side,
    following: &'s Following<'s>,
}

impl<'s> Shadows<'s> {
    pub(crate) fn behind(leader: &'s Contest) -> Self {
        Self {
            leader,
            all: Vec::new(),
        }
    }

    /// Takes on a rival whose battles begin just as the leader's do, and says whether it has.
    pub(crate) fn enlist(&mut self, place: usize, rival: &'s Contest) -> bool {
        let own = &self.leader.setup;
        let setup = &rival.setup;
        let players = setup.players();
        let own_players = own.players();
        let starts_alike = |side| {
            setup.plans[side].army == own.plans[side].army
                && players[side].progress == own_players[side].progress
        };
        let can_follow = lanes::fastest().is_some()
            && self.all.len() < RivalSet::MOST
            && Arc::ptr_eq(&setup.rulebook, &own.rulebook)
            && !self.leader.has_a_thinker()
            && !rival.has_a_thinker()
            && Side::BOTH.into_iter().all(starts_alike);
        if can_follow {
            self.all.push(Shadow {
                place,
                setup,
                players,
            });
        }
        can_follow
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Plays a battle of the leader's for each of `rows`, and the same for each of the `rivals` that is enlisted.
    pub(crate) fn play(&self, seed: u64, first: u64, rows: Rows, rivals: &mut [Rival]) {
        let simd = lanes::fastest().expect("nobody is enlisted without it");
        let setup = &self.leader.setup;
        let following = self.following();
        let players = setup.players();
        let mut position =
            Position::between(setup, setup.armies(), simd, Dice::new(seed, first), ());
        let opening = position.board.clone();
        for (nth, row) in rows.enumerate() {
            position.start_again(&opening, Dice::new(seed, first + nth as u64));
            following.in_step.set(RivalSet::of(&self.all, |_| true));
            let mut shadowed = BySide::new(|side| Shadowed {
                player: players[side],
                following: &following,
                side,
            });
            while following.in_step.get().any() && !position.is_over() {
                let before = position.clone();
                let players_before = shadowed;
                let in_step_before = following.in_step.get();
                let next_turn = position.board.turn() + 1;
                position.play_until(&mut shadowed, next_turn).expect(LEGAL);
                for parted in in_step_before.but(following.in_step.get()).places() {
                    let own = BySide::new(|side| players_before[side].shadow(parted));
                    let row = rivals[self.all[parted].place].row(nth);
                    finish(&mut before.clone(), own, setup, row);
                }
            }
            let unshadowed = BySide::new(|side| shadowed[side].player);
            finish(&mut position, unshadowed, setup, row);
            for same in following.in_step.get().places() {
                rivals[self.all[same].place].row(nth).copy_from_slice(row);
            }
        }
    }

    fn following(&self) -> Following<'_> {
        let own = &self.leader.setup;
        let mut doubters = [RivalSet::default(); MOST_UNITS];
        for side in Side::BOTH {
            let units = own.plans[side].units.iter();
            for (unit, id) in units.zip(own.first_unit(side)..) {
                doubters[id] =
                    RivalSet::of(&self.all, |it| it.setup.unit(id).orders != unit.orders);
            }
        }
        Following {
            shadows: &self.all,
            in_step: Cell::default(),
            doubters,
        }
    }
}

fn finish<S: Simd>(
    position: &mut Position<(), S>,
    mut players: BySide<PlanPlayer>,
    setup: &Setup,
    row: &mut [i64],
) {
    let ending = position.play_on(&mut players).expect(LEGAL);
    fill(row, setup, &position.board.field, ending);
}

impl<'s> Shadowed<'s> {
    /// The player of the shadow in that `place`, whose units have got as far as this one's.
    fn shadow(&self, place: usize) -> PlanPlayer<'s> {
        let mut shadow = self.following.shadows[place].players[self.side];
        shadow.progress = self.player.progress;
        shadow
    }

    /// The player's answer. Any of the `doubters` who would give another, or remember it otherwise, is out of step.
    #[inline(always)]
    fn ask<A: PartialEq>(
        &mut self,
        doubters: RivalSet,
        ask: impl Fn(&mut PlanPlayer<'s>) -> A,
    ) -> A {
        let before = *self;
        let answer = ask(&mut self.player);
        let in_step = &self.following.in_step;
        for place in doubters.and(in_step.get()).places() {
            let mut shadow = before.shadow(place);
            if ask(&mut shadow) != answer || shadow.progress != self.player.progress {
                in_step.update(|in_step| in_step.without(place));
            }
        }
        answer
    }
}

impl Player for Shadowed<'_> {
    fn set_up<S: Simd>(&mut self, board: &Board<S>, question: SetUp) -> SetUpOrder {
        self.player.set_up(board, question)
    }

    #[inline(always)]
    fn card<S: Simd>(&mut self, board: &Board<S>, phase: Phase, among: Units) -> usize {
        self.player.card(board, phase, among)
    }

    fn movement<S: Simd>(&mut self, board: &Board<S>, unit: usize, allowed: Allowed) -> Move {
        self.ask(self.following.doubters[unit], |player| {
            apart!(board, player.movement(board, unit, allowed))
        })
    }

    fn leaves_wounded<S: Simd>(&mut self, board: &Board<S>, unit: usize) -> bool {
        self.ask(self.following.doubters[unit], |player| {
            player.leaves_wounded(board, unit)
        })
    }

    fn fire<'b, S: Simd>(&mut self, board: &'b Board<S>, unit: usize) -> Option<Aim<'b>> {
        self.ask(self.following.doubters[unit], |player| {
            apart!(board, player.fire(board, unit))
        })
    }

    fn takes_choice<S: Simd>(&mut self, board: &Board<S>, event: usize) -> bool {
        self.ask(self.following.in_step.get(), |player| {
            player.takes_choice(board, event)
        })
    }

    #[inline(always)]
    fn see_move<S: Simd>(&mut self, board: &Board<S>, unit: usize) {
        self.player.see_move(board, unit);
    }
}
