//! One real game, judged day by day and question by question.

use super::ideas::Ideas;
use super::pondered::{Juncture, Pondered, Trial};
use super::{master, words};
use engine::game::{Course, Edge, Overruling, Playouts, Stake};
use engine::master::{Dilemma, Imagination, Master, USUAL_BUDGET};

/// Judging has dice of its own, since those that swayed `master` would flatter him.
const JUDGING: u64 = u64::MAX;
/// Most decisions come again every day, so only one in this many is weighed.
const ONE_IN: u32 = 3;

/// Where `master` plays, the chances are those of his guide playing on, and so a little low.
pub(crate) fn course(mut game: Pondered, imagination: Imagination, playouts: Playouts) -> Course {
    let mut master = Master::new(game.plan.policy.look_ahead, imagination);
    // Every dawn has the same dice, so that the line moves with the game and not with their luck.
    let judging = imagination.at(JUDGING);
    let mut wins = Vec::new();
    while !game.position.is_over() {
        wins.push(playouts.wins(|nth| game.is_won_with(judging.dice(nth))));
        master::play_day(&mut game, &mut master, &mut |_| {}, &mut |_, _| {});
    }
    Course {
        period: "day".to_owned(),
        wins,
        is_won: game.position.is_won(),
    }
}

/// `number` is that of the game.
pub(crate) fn stakes(
    mut game: Pondered,
    number: u64,
    imagination: Imagination,
    playouts: u32,
) -> Vec<Stake> {
    let mut master = Master::new(game.plan.policy.look_ahead, imagination);
    let mut stakes = Vec::new();
    let mut think = |juncture: &Juncture| {
        let ideas = Ideas::plain(juncture.view, juncture.guides_idea);
        let trial = Trial { juncture, ideas };
        if trial.orders().len() > 1 {
            let nth = stakes.len();
            let edge = || Edge::of(&trial, imagination.at(JUDGING).at(nth as u64), playouts);
            stakes.push(Stake {
                side: 0,
                kind: words::question(juncture.view),
                period: juncture.view.day(),
                one_in: ONE_IN,
                edge: Stake::is_weighed(number, nth, ONE_IN).then(edge),
            });
        }
        master.choose(&juncture.masters_trial()).order
    };
    while !game.position.is_over() {
        game.play_day(&mut think, &mut |_, _| {});
    }
    stakes
}

pub(crate) fn overrulings(
    mut game: Pondered,
    imagination: Imagination,
    playouts: u32,
) -> Vec<Overruling> {
    let mut master = Master::new(USUAL_BUDGET, imagination);
    let mut overrulings = Vec::new();
    let mut think = |juncture: &Juncture| {
        let trial = juncture.masters_trial();
        let choice = master.choose(&trial);
        if choice.gain.is_some() {
            let judging = imagination.at(JUDGING).at(overrulings.len() as u64);
            let gain_with =
                |dice| trial.worth(choice.order, dice) - trial.worth(juncture.guides_idea, dice);
            let gains = (0..playouts).map(|nth| gain_with(judging.dice(nth)));
            overrulings.push(Overruling {
                order: words::idea(juncture.view, choice.order),
                gain: gains.sum::<f64>() / f64::from(playouts),
            });
        }
        choice.order
    };
    while !game.position.is_over() {
        game.play_day(&mut think, &mut |_, _| {});
    }
    overrulings
}
