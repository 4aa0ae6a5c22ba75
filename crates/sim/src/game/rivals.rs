//! Rival policies on common dice. Each is asked the questions of the first one's game, and plays its own only if it answers one otherwise.

use super::Sittang;
use crate::play::changeover::Changeover;
use crate::play::player::{Order, Player, Question, View};
use crate::policy::{Plan, Policy};
use crate::position::Answering;
use crate::rules::decisions::Decision;
use engine::dice::Dice;
use engine::game::{Play, Rival, RivalSet};
use std::cell::Cell;
use std::sync::Arc;

/// A game that is followed takes nearly as long as two. After so many, that goes on only while it spares one each time.
const TRIAL: usize = 4;

/// A rival that follows the first policy's game for as long as it would do the same.
struct Shadow<'s> {
    /// Among the rivals.
    place: usize,
    plan: &'s Plan,
}

struct Shadowed<'s> {
    policy: &'s Policy,
    shadows: &'s [Shadow<'s>],
    doubters: Doubters,
    /// Those who have agreed with every order of this game.
    in_step: Cell<RivalSet>,
}

/// For each question, the shadows who might answer it otherwise.
struct Doubters {
    route: RivalSet,
    share: RivalSet,
    decisions: [RivalSet; Decision::ALL.len()],
    offers: Vec<RivalSet>,
}

pub(super) fn play(game: &Sittang, seed: u64, first: u64, rows: &mut [i64], rivals: &mut [Rival]) {
    let mut shadows = Vec::new();
    for (place, rival) in rivals.iter_mut().enumerate() {
        match rival.as_a::<Sittang>() {
            Some(other) if shadows.len() < RivalSet::MOST && can_shadow(other, game) => {
                let plan = &other.plan;
                shadows.push(Shadow { place, plan });
            }
            _ => rival.game.play(seed, first, rival.rows, None),
        }
    }
    if shadows.is_empty() {
        return game.play(seed, first, rows, None);
    }

    let shadowed = Shadowed::new(game, &shadows);
    let answer = |view: &View| shadowed.order(view);
    let mut command = game.plan.command().by(Answering(&answer));
    for shadow in &shadows {
        command.habits = command.habits.shared_with(&shadow.plan.command().habits);
    }
    let start = game.start().without_sightings();
    let everyone = RivalSet::of(&shadows, |_| true);
    let never = Cell::new(false);
    let width = game.layout.width();
    let games = rows.len() / width;
    let mut followed = 0;
    let mut spared = 0;
    while followed < games && (followed < TRIAL || spared >= followed) {
        let number = first.wrapping_add(followed as u64);
        let dice = Changeover::never(Dice::new(seed, number), &never);
        let row = &mut rows[followed * width..][..width];
        shadowed.in_step.set(everyone);
        start.after_unheard(u32::MAX, command, dice).write_row(row);
        for (place, shadow) in shadows.iter().enumerate() {
            let rival = &mut rivals[shadow.place];
            let own_game = rival.game;
            if shadowed.in_step.get().has(place) {
                rival.row(followed).copy_from_slice(row);
                spared += 1;
            } else {
                own_game.play(seed, number, rival.row(followed), None);
            }
        }
        followed += 1;
    }

    let next = first.wrapping_add(followed as u64);
    game.play(seed, next, &mut rows[followed * width..], None);
    for shadow in &shadows {
        let rival = &mut rivals[shadow.place];
        rival
            .game
            .play(seed, next, &mut rival.rows[followed * width..], None);
    }
}

/// Facts such as the cost to the river go by the route, so the same order must mean the same route to both.
fn can_shadow(other: &Sittang, game: &Sittang) -> bool {
    let is_written = |it: &Sittang| it.plan.policy.look_ahead == 0;
    Arc::ptr_eq(&other.setup, &game.setup)
        && is_written(game)
        && is_written(other)
        && other.plan.routes.all.starts_with(&game.plan.routes.all)
}

impl<'s> Shadowed<'s> {
    fn new(game: &'s Sittang, shadows: &'s [Shadow<'s>]) -> Self {
        let policy = &game.plan.policy;
        let doubting =
            |question| RivalSet::of(shadows, |it| !it.plan.policy.agrees_with(policy, question));
        let events = 0..game.setup.events.all.len();
        Self {
            doubters: Doubters {
                route: doubting(Question::Route),
                share: doubting(Question::Share),
                decisions: Decision::ALL.map(Question::Decide).map(doubting),
                offers: events.map(Question::Offer).map(doubting).collect(),
            },
            in_step: Cell::default(),
            policy,
            shadows,
        }
    }

    fn order(&self, view: &View) -> Order {
        let order = { self.policy }.order(view);
        let doubters = match view.question() {
            Question::Route => self.doubters.route,
            Question::Share => self.doubters.share,
            Question::Decide(decision) => self.doubters.decisions[decision as usize],
            Question::Offer(event) => self.doubters.offers[event],
        };
        for place in doubters.and(self.in_step.get()).places() {
            if (&self.shadows[place].plan.policy).order(view) != order {
                self.in_step.update(|in_step| in_step.without(place));
            }
        }
        order
    }
}
