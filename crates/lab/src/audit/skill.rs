//! How the ready-made ways of playing fare: skill against luck, balance, and plans with no answer.

use super::finding::{Finding, Kind, Report, moves};
use super::{Inquiry, Setup};
use crate::Lab;
use crate::gap::{self, scaled};
use crate::search::named;
use engine::estimate::{Estimate, Moments, Unit, in_words};
use engine::game::Totals;
use engine::words::capital;
use indexmap::IndexSet;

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
        (0..LOTS).map(|lot| lab.totals(&*setup.built.game, lot * each..(lot + 1) * each, true)).collect()
    };
    setups.iter().map(lots).collect()
}

pub(super) fn merged(lots: &[Totals]) -> Totals {
    let mut all = lots[0].clone();
    lots[1..].iter().for_each(|lot| all.merge(lot));
    all
}

pub(super) fn examine(inquiry: &Inquiry, lots: &[Vec<Totals>]) -> Report {
    let mut findings: Vec<_> =
        inquiry.headline().into_iter().filter_map(|metric| skill(inquiry, lots, metric)).collect();
    findings.extend(clock(inquiry));
    if inquiry.is_duel() {
        findings.extend((0..2).flat_map(|side| [lopsided(inquiry, side), dominant(inquiry, side)]).flatten());
    } else {
        findings.extend(rivalry(inquiry));
    }
    Report { findings, ..Report::default() }
}

fn estimate(inquiry: &Inquiry, totals: &Totals, metric: usize) -> Estimate {
    inquiry.layout.metrics[metric].estimate(&totals.moments[metric])
}

/// The share of the variance that lies between setups, were one drawn by lot for each game.
fn skill(inquiry: &Inquiry, lots: &[Vec<Totals>], index: usize) -> Option<Finding> {
    let mut shares = Moments::default();
    for lot in 0..LOTS as usize {
        let (mut all, mut within) = (Moments::default(), 0.0);
        for moments in lots.iter().map(|lots| &lots[lot].moments[index]) {
            all.merge(moments);
            within += moments.variance() / lots.len() as f64;
        }
        let between = if all.variance() > 0.0 { 1.0 - within / all.variance() } else { 0.0 };
        shares.add((between * PARTS as f64).round() as i64);
    }
    let share = shares.estimate(PARTS);
    let share =
        Estimate { mean: share.mean.max(0.0), low: share.low.max(0.0), high: share.high.clamp(0.0, 1.0) };
    let metric = &inquiry.layout.metrics[index];
    let mut ranked: Vec<_> =
        inquiry.played.iter().map(|(setup, totals)| (setup, estimate(inquiry, totals, index))).collect();
    ranked.sort_by(|a, b| a.1.mean.total_cmp(&b.1.mean));
    let [least, .., most] = &ranked[..] else { return None };
    let [least, most] =
        [least, most].map(|(setup, at)| format!("{} ({})", at.show_mean(metric.unit), setup.name()));
    let verdict = match share.mean {
        ..0.1 => "nearly all luck",
        ..0.4 => "more luck than skill",
        ..0.6 => "about as much skill as luck",
        _ => "more skill than luck",
    };
    let text = format!(
        "{} is {verdict}: the choice among {} explains {} of how much it varies, and the dice the rest. Its average runs from {least} to {most}.",
        named(metric),
        inquiry.setups(ranked.len()),
        share.show(Unit::Share)
    );
    Some(Finding::new(Kind::SkillAndLuck, [""; 0], text).with(
        format!("Share of skill in {}", named(metric)),
        share,
        Unit::Share,
    ))
}

/// The policy that scores best, if it is not the one that the story would choose.
fn rivalry(inquiry: &Inquiry) -> Option<Finding> {
    let (layout, [scorer, hero]) =
        (inquiry.layout, [inquiry.layout.score, inquiry.layout.story].map(|it| inquiry.best_at(it)));
    let played = inquiry
        .lab
        .confirming()
        .measure(&[&*hero.built.game, &*scorer.built.game], 0..inquiry.games)
        .pop()?;
    let good = |metric| scaled(played.difference(metric), gap::direction(&layout.metrics[metric], 0));
    if good(layout.story).high >= -inquiry.slight[layout.story] || good(layout.score).low <= 0.0 {
        return None;
    }
    let [score, story] =
        [layout.score, layout.story].map(|metric| moves(&layout.metrics[metric], played.difference(metric)));
    let text = format!(
        "The policy that scores best is not the best for the story: playing {} rather than {} {score}, but {story}.",
        scorer.name(),
        hero.name()
    );
    let metric = &layout.metrics[layout.story];
    let label = format!("Change in {} from playing for the score", named(metric));
    Some(Finding::new(Kind::RewardsHarm, [""; 0], text).with(
        label,
        played.difference(layout.story),
        metric.unit,
    ))
}

fn clock(inquiry: &Inquiry) -> Option<Finding> {
    let (setup, totals) = &inquiry.played[0];
    let share = estimate(inquiry, totals, setup.built.game.on_time()?);
    let (one, many) = inquiry.layout.noun;
    let text = format!(
        "With {}, the turn limit and not the fighting decides {}: {}.",
        setup.name(),
        in_words(share.mean, one, many),
        share.show(Unit::Share)
    );
    (share.low > CLOCKED).then(|| {
        Finding::new(Kind::DecidedByClock, [""; 0], text).with(
            "Decided by the turn limit".into(),
            share,
            Unit::Share,
        )
    })
}

/// Each of the side's plans, and the side's chance of winning with it against each enemy plan.
fn chances<'i>(inquiry: &'i Inquiry, side: usize) -> Vec<(&'i String, Vec<Estimate>)> {
    let plans: IndexSet<_> = inquiry.played.iter().map(|(setup, _)| &setup.names[side]).collect();
    let chance = |totals| match (side, estimate(inquiry, totals, inquiry.layout.score)) {
        (0, first) => first,
        (_, first) => Estimate { mean: 1.0 - first.mean, low: 1.0 - first.high, high: 1.0 - first.low },
    };
    let against = |plan| {
        inquiry
            .played
            .iter()
            .filter(|(setup, _)| setup.names[side] == plan)
            .map(|(_, totals)| chance(totals))
            .collect()
    };
    plans.into_iter().map(|plan| (plan, against(plan.clone()))).collect()
}

/// One of the side's plans leaves the enemy no fair chance, whatever he does.
fn lopsided(inquiry: &Inquiry, side: usize) -> Option<Finding> {
    let least = |(plan, chances): (_, Vec<Estimate>)| {
        Some((plan, chances.into_iter().min_by(|a, b| a.mean.total_cmp(&b.mean))?))
    };
    let (plan, sure) =
        chances(inquiry, side).into_iter().filter_map(least).max_by(|a, b| a.1.mean.total_cmp(&b.1.mean))?;
    let name = capital(inquiry.built().scenario.sides()[side]);
    let (share, games) = (sure.show(Unit::Share), inquiry.layout.noun.1);
    let text = format!(
        "The game is lopsided: with the plan {plan} the {name} side wins {share} of {games}, even against the best ready-made reply."
    );
    (sure.low > 1.0 - FAIR).then(|| {
        Finding::new(Kind::Lopsided, [""; 0], text).with(
            format!("{name} wins against the best reply"),
            sure,
            Unit::Share,
        )
    })
}

/// One of the side's plans is never clearly worse than another, and against something clearly better than each.
fn dominant(inquiry: &Inquiry, side: usize) -> Option<Finding> {
    let chances = chances(inquiry, side);
    let ahead = |ours: &[Estimate], theirs: &[Estimate]| {
        ours.iter().zip(theirs).any(|(ours, theirs)| ours.low > theirs.high)
    };
    let (plan, _) = chances.iter().find(|(plan, ours)| {
        chances.iter().all(|(other, theirs)| other == plan || (ahead(ours, theirs) && !ahead(theirs, ours)))
    })?;
    let table = inquiry.built().scenario.sides()[side];
    let text = format!(
        "The {} side has nothing to guess: whatever the enemy does, no ready-made plan does clearly better than {plan}.",
        capital(table)
    );
    (chances.len() > 1).then(|| Finding::new(Kind::DominantPlan, [table], text))
}
