//! Best play for two sides: the veterans practise this one battle, against each other and against every written plan,
//! and a master then attacks each of them.

use crate::findings::Measured;
use crate::play::Lab;
use engine::estimate::Estimate;
use engine::game::Game;
use engine::learning::{self, JUDGEMENT, Lesson, Pupil, School};
use engine::master::LOOK_AHEAD;
use engine::moves::Move;
use engine::scenario::{Built, Policy, Scenario};
use engine::{Problem, Result};
use rayon::prelude::*;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

const VETERAN: &str = "veteran";
const MASTER: &str = "master";
const GAMES_A_LESSON: u64 = 16;
const LESSONS_A_STEP: u64 = 8;
/// Of each step's lessons, so many are against written plans, which keeps him from suiting only himself.
const AGAINST_PLANS: u64 = 2;
/// How far a weight may move in the first step and in the last.
const FIRST_RATE: f32 = 0.001;
const LAST_RATE: f32 = 0.0002;
const CURIOSITY: f32 = 0.002;

/// A scenario with a veteran on each side. A side that has one already keeps him, so that he goes on from what he knows.
pub(crate) fn with_veterans(scenario: &Scenario) -> Result<Scenario> {
    let mut played = scenario.clone().with_spare_knobs();
    for (side, table) in scenario.sides().iter().enumerate() {
        let is_fit = |policy: &Policy| policy.gives(JUDGEMENT) && policy.plans().len() == 1;
        let own = Some(scenario.policy(side).clone()).filter(is_fit);
        let veteran = own.or_else(|| built_in(scenario, side, VETERAN));
        let veteran =
            veteran.ok_or_else(|| Problem::new("this game has no veteran to fit to it"))?;
        let no_look_ahead = Move::drop(format!("{table}.{LOOK_AHEAD}"));
        played = played.with_policy(side, &veteran.changed(&no_look_ahead));
    }
    Ok(played)
}

fn built_in(scenario: &Scenario, side: usize, name: &str) -> Option<Policy> {
    let mut players = scenario.built_in_players(side).ok()?.into_iter();
    players.find(|policy| policy.name == name)
}

/// The scenario with both veterans as `games` of practice leave them, or fewer after a stop. `None` if the game refuses it.
pub(crate) fn fitted(lab: &Lab, scenario: &Scenario, games: u64) -> Option<Scenario> {
    let start = with_veterans(scenario).ok()?.build().ok()?;
    let school = start.game.school()?;
    let partners = sparring_partners(scenario, &start);
    let partners = Vec::from_iter(partners.iter().filter_map(|game| game.school()));
    let mut pupil = Pupil::new(school.judgement()?);
    let steps = games / (GAMES_A_LESSON * LESSONS_A_STEP);
    for step in (0..steps).take_while(|_| !lab.watch.stopped()) {
        let lesson = |nth: u64| {
            let turn = (step * AGAINST_PLANS + nth) as usize;
            let school: &dyn School = match nth < AGAINST_PLANS && !partners.is_empty() {
                true => partners[turn % partners.len()],
                false => school,
            };
            let lesson = Lesson {
                seed: lab.searching(step * LESSONS_A_STEP + nth).seed,
                games: GAMES_A_LESSON,
                curiosity: CURIOSITY,
            };
            school.practise(&pupil.weights, lesson)
        };
        let lessons: Vec<_> = (0..LESSONS_A_STEP).into_par_iter().map(lesson).collect();
        let progress = step as f32 / steps as f32;
        pupil.learn(&lessons, FIRST_RATE + (LAST_RATE - FIRST_RATE) * progress);
        lab.played
            .fetch_add(GAMES_A_LESSON * LESSONS_A_STEP, Relaxed);
        lab.watch.played(GAMES_A_LESSON * LESSONS_A_STEP);
    }
    let judgement = learning::written(&pupil.settled);
    let mut fitted = start.scenario.clone();
    for (side, table) in scenario.sides().iter().enumerate() {
        let learned = Move::set(format!("{table}.{JUDGEMENT}"), judgement.clone());
        let mut policy = fitted.policy(side).changed(&learned);
        policy.name = super::BEST.to_owned();
        policy.description = format!("A veteran who has practised {}.", scenario.title);
        fitted = fitted.with_policy(side, &policy);
    }
    Some(fitted)
}

/// The battle between `veterans` with each written plan of the `scenario` in place of one of them.
fn sparring_partners(scenario: &Scenario, veterans: &Built) -> Vec<Arc<dyn Game>> {
    let mut partners = Vec::new();
    for side in 0..scenario.sides().len() {
        let built_in = scenario.built_in_policies(side).unwrap_or_default();
        let own = Some(scenario.policy(side)).filter(|own| !own.gives(JUDGEMENT));
        for plan in built_in.iter().chain(own).flat_map(Policy::plans) {
            let checked = veterans.read_plan(side, plan);
            partners.extend(checked.map(|it| veterans.game.with_plan(side, &it.plan)));
        }
    }
    partners
}

/// A master's attack on one of two veterans.
pub(crate) struct Attack {
    /// The `metric` with the master in his own side's place.
    pub(crate) score: Estimate,
    /// How much better that is for his side.
    pub(crate) gain: Estimate,
    pub(crate) games: u64,
}

/// Each side's attack on the `veterans`, who have `played` each other, in so many `games`. `None` after a stop.
pub(crate) fn attacks(
    lab: &Lab,
    veterans: &Built,
    played: &Measured,
    metric: usize,
    games: u64,
) -> Option<[Attack; 2]> {
    let attack = |side: usize| {
        let scenario = &veterans.scenario;
        let key = format!("{}.{LOOK_AHEAD}", scenario.sides()[side]);
        let usual = scenario.with_policy(side, &built_in(scenario, side, MASTER)?);
        let look_ahead = usual.build().ok()?.params.get(&key)?.value.clone();
        let master = scenario.policy(side).changed(&Move::set(key, look_ahead));
        let game = scenario.with_policy(side, &master).build().ok()?.game;
        let slow = Lab {
            slowness: game.slowness(),
            ..*lab
        };
        let layout = game.layout();
        let attacked = slow.alike(layout, &[&*game], 0..games).remove(0);
        let score = attacked.metrics[metric];
        // The veterans have played so many more games that their own luck is left out.
        let even = played.metrics[metric].mean;
        let lead = Estimate {
            mean: score.mean - even,
            low: score.low - even,
            high: score.high - even,
        };
        Some(Attack {
            gain: lead.times(layout.metrics[metric].direction(side)),
            games: attacked.games,
            score,
        })
    };
    let attacks = [attack(0)?, attack(1)?];
    (!lab.watch.stopped()).then_some(attacks)
}

/// So many `games` of a usual battle, cut down for one that is larger, so that it takes about as long.
pub(crate) fn for_its_size(games: u64, veterans: &Built) -> u64 {
    let size = veterans.game.school().map_or(1.0, |school| school.size());
    (games as f64 / size.max(1.0)) as u64
}
