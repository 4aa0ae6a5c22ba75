//! How the ready-made ways of playing fare: skill against luck, balance, and plans with no answer.

use super::{Inquiry, Setup};
use crate::findings::Measured;
use crate::findings::audit::{Balance, Skill};
use crate::play::Lab;
use engine::estimate::{Estimate, Moments};
use engine::game::Totals;
use indexmap::IndexSet;
use rayon::prelude::*;

/// The games come in lots, whose scatter gives an interval for the share of skill.
pub(super) const LOTS: u64 = 10;
/// A share is tallied in so many parts.
const PARTS: i64 = 1_000_000;
/// A side that wins less often than this, even with its best plan, has no fair game.
const FAIR: f64 = 0.35;
/// The clock should not decide more games than this.
const CLOCKED: f64 = 0.25;

/// For each setup, its lots of games, on common dice.
pub(super) fn play(setups: &[Setup], lab: &Lab, games: u64) -> Vec<Vec<Totals>> {
    let each = games.div_ceil(4).max(2);
    let lots = |setup: &Setup| {
        (0..LOTS)
            .map(|lot| lab.totals(&*setup.built.game, lot * each..(lot + 1) * each, true))
            .collect()
    };
    setups.par_iter().with_max_len(1).map(lots).collect()
}

pub(super) fn merged(lots: &[Totals]) -> Totals {
    let mut all = lots[0].clone();
    lots[1..].iter().for_each(|lot| all.merge(lot));
    all
}

pub(super) fn examine(inquiry: &Inquiry, lots: &[Vec<Totals>]) -> Balance {
    let is_solo = inquiry.built.scenario.sides().len() == 1;
    let totals = &inquiry.played[0].1;
    let sides = 0..if is_solo { 0 } else { 2 };
    Balance {
        skill: inquiry
            .headline
            .iter()
            .filter_map(|&metric| skill(inquiry, lots, metric))
            .collect(),
        clock: inquiry
            .built
            .game
            .layout()
            .on_time
            .map(|at| inquiry.estimate(totals, at))
            .filter(|it| it.low > CLOCKED),
        lopsided: sides
            .clone()
            .filter_map(|side| lopsided(inquiry, side))
            .collect(),
        dominant: sides.filter_map(|side| dominant(inquiry, side)).collect(),
        rivalry: is_solo.then(|| rivalry(inquiry)).flatten(),
    }
}

/// The share of the variance that lies between setups, were one drawn by lot for each game.
fn skill(inquiry: &Inquiry, lots: &[Vec<Totals>], index: usize) -> Option<Skill> {
    let mut shares = Moments::default();
    for lot in 0..LOTS as usize {
        let mut all = Moments::default();
        let mut within = 0.0;
        for moments in lots.iter().map(|lots| &lots[lot].moments[index]) {
            all.merge(moments);
            within += moments.variance() / lots.len() as f64;
        }
        let between = if all.variance() > 0.0 {
            1.0 - within / all.variance()
        } else {
            0.0
        };
        shares.add((between * PARTS as f64).round() as i64);
    }
    // Each lot's share is already an average of many games, so its spread is trusted if it has any.
    let share = if shares.variance() > 0.0 {
        shares.student()
    } else {
        shares.cautious(&(0..=PARTS), 0.0)
    };
    let share = share.over(PARTS);
    let share = Estimate {
        mean: share.mean.max(0.0),
        low: share.low.max(0.0),
        high: share.high.clamp(0.0, 1.0),
    };
    let mut ranked: Vec<_> = inquiry
        .played
        .iter()
        .map(|(it, totals)| (it.name(), inquiry.estimate(totals, index)))
        .collect();
    ranked.sort_by(|a, b| a.1.mean.total_cmp(&b.1.mean));
    let [least, .., most] = &ranked[..] else {
        return None;
    };
    Some(Skill {
        metric: index,
        share,
        ends: [least.clone(), most.clone()],
    })
}

/// The policy that scores best, if another has a clearly better outcome.
fn rivalry(inquiry: &Inquiry) -> Option<(String, String, Measured)> {
    let layout = inquiry.layout;
    let outcome = inquiry.layout.outcome;
    let [scorer, hero] = [layout.score, outcome].map(|metric| inquiry.best_at(metric));
    let arms = [&*hero.built.game, &*scorer.built.game];
    let played = inquiry
        .lab
        .confirming()
        .alike(layout, &arms, 0..inquiry.games)
        .pop()?;
    let good = |metric| inquiry.good(played.difference(metric), metric, 0);
    (good(outcome).high < -inquiry.slight[outcome] && good(layout.score).low > 0.0)
        .then(|| (scorer.name(), hero.name(), played))
}

/// Each of the side's plans, and the side's chance of winning with it against each enemy plan.
fn chances<'i>(inquiry: &'i Inquiry, side: usize) -> Vec<(&'i String, Vec<Estimate>)> {
    let plans: IndexSet<_> = inquiry
        .played
        .iter()
        .map(|(setup, _)| &setup.names[side])
        .collect();
    let chance = |totals| match (side, inquiry.estimate(totals, inquiry.layout.score)) {
        (0, first) => first,
        (_, first) => Estimate {
            mean: 1.0 - first.mean,
            low: 1.0 - first.high,
            high: 1.0 - first.low,
        },
    };
    let against = |plan| {
        inquiry
            .played
            .iter()
            .filter(|(setup, _)| setup.names[side] == plan)
            .map(|(_, totals)| chance(totals))
            .collect()
    };
    plans
        .into_iter()
        .map(|plan| (plan, against(plan.clone())))
        .collect()
}

/// One of the side's plans leaves the enemy no fair chance, whatever he does.
fn lopsided(inquiry: &Inquiry, side: usize) -> Option<(usize, String, Estimate)> {
    let least = |(plan, chances): (&String, Vec<Estimate>)| {
        Some((
            plan.clone(),
            chances
                .into_iter()
                .min_by(|a, b| a.mean.total_cmp(&b.mean))?,
        ))
    };
    let (plan, sure) = chances(inquiry, side)
        .into_iter()
        .filter_map(least)
        .max_by(|a, b| a.1.mean.total_cmp(&b.1.mean))?;
    (sure.low > 1.0 - FAIR).then_some((side, plan, sure))
}

/// One of the side's plans is never clearly worse than another, and against something clearly better than each.
fn dominant(inquiry: &Inquiry, side: usize) -> Option<(usize, String)> {
    let chances = chances(inquiry, side);
    let ahead = |ours: &[Estimate], theirs: &[Estimate]| {
        ours.iter()
            .zip(theirs)
            .any(|(ours, theirs)| ours.low > theirs.high)
    };
    let (plan, _) = chances.iter().find(|(plan, ours)| {
        chances
            .iter()
            .all(|(other, theirs)| other == plan || (ahead(ours, theirs) && !ahead(theirs, ours)))
    })?;
    (chances.len() > 1).then(|| (side, (*plan).clone()))
}
