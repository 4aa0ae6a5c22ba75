//! Whether the game is worth playing, found by playing on from the positions of some real games.

use super::{SLIGHT_SHARE, Setup};
use crate::findings::interest::{Departure, KindOfDecision, MastersLead, Stakes, WhenDecided};
use crate::play::{EARLY_WIDENING, Lab};
use engine::estimate::{Estimate, Moments};
use engine::game::{Course, Overruling, Playouts, Stake, Wins};
use indexmap::IndexSet;
use rayon::prelude::*;
use std::ops::Range;

/// The imagined games from which a position, or an order, is judged.
const PLAYOUTS: u32 = 100;
/// A result is settled when it is at least this likely.
const SETTLED: f64 = 0.9;
/// A position is looked at after each so many, and needs no more if it is so many standard errors from any mark.
const PLAYOUTS_A_LOOK: u32 = 10;
const PLAIN: f64 = 1.75;
/// One game is followed for so many of an experiment's: day by day, decision by decision, and with `master`.
const GAMES_A_COURSE: u64 = 50;
const GAMES_A_STUDY: u64 = 400;
const GAMES_A_MASTERS_GAME: u64 = 1_000;
/// An interval needs so many games.
const FEWEST_GAMES: u64 = 4;
/// A master who has found next to nothing in half of his games plays no more, if those are so many.
const FEWEST_TO_STOP: u64 = 25;
/// Gains are tallied in so many parts.
const PARTS: i64 = 1_000_000;

/// `experiment` is the size of one of the audit's experiments.
pub(super) fn when_decided(lab: &Lab, setup: &Setup, experiment: u64) -> Option<WhenDecided> {
    let games = (experiment / GAMES_A_COURSE).max(FEWEST_GAMES);
    lab.watch.expect("Finding when games are decided", games);
    let courses = follow(lab, 0..games, |number| {
        let playouts = Playouts {
            are_enough: is_plain,
            ..Playouts::exactly(PLAYOUTS)
        };
        setup.built.game.course(lab.seed, number, playouts)
    })?;
    let longest = courses.iter().map(Course::periods).max()?;
    let shares = |holds: fn(&Course, usize) -> bool| -> Vec<Estimate> {
        let share = |periods| {
            let count = courses.iter().filter(|it| holds(it, periods)).count();
            Estimate::wilson(count as u64, games)
        };
        (0..=longest).map(share).collect()
    };
    let settled = shares(|course, periods| {
        let chance = course.chance_after(periods);
        chance.max(1.0 - chance) >= SETTLED
    });
    let over = shares(|course, periods| course.periods() <= periods);
    let usually_over = half_for_good(&over);
    let halfway = usually_over / 2;
    Some(WhenDecided {
        period: courses[0].period.clone(),
        setup: setup.name(),
        games,
        playouts: PLAYOUTS,
        usually_settled: half_for_good(&settled),
        usually_over,
        halfway,
        comebacks: comebacks(&courses, halfway),
        settled,
        over,
    })
}

/// Whether it is plain by now which side is ahead, and whether its lead has settled the game.
fn is_plain(wins: Wins) -> bool {
    if wins.played == 0 || !wins.played.is_multiple_of(PLAYOUTS_A_LOOK) {
        return false;
    }
    let lead = wins.share().max(1.0 - wins.share());
    let is_far_from = |mark: f64| {
        let error = (mark * (1.0 - mark) / f64::from(wins.played)).sqrt();
        (lead - mark).abs() > PLAIN * error
    };
    is_far_from(0.5) && is_far_from(SETTLED)
}

/// The first place from which every share is a half or more.
fn half_for_good(shares: &[Estimate]) -> usize {
    let last_under = shares.iter().rposition(|share| share.mean < 0.5);
    last_under.map_or(0, |place| place + 1)
}

fn comebacks(courses: &[Course], periods: usize) -> Option<Estimate> {
    let has_a_leader = |it: &&Course| it.periods() > periods && it.chance_after(periods) != 0.5;
    let games = courses.iter().filter(has_a_leader);
    let upsets = games
        .clone()
        .filter(|it| it.is_won != (it.chance_after(periods) > 0.5));
    let games = games.count() as u64;
    (games > 0).then(|| Estimate::wilson(upsets.count() as u64, games))
}

pub(super) fn stakes(lab: &Lab, setup: &Setup, experiment: u64) -> Option<Stakes> {
    let games = (experiment / GAMES_A_STUDY).max(FEWEST_GAMES);
    lab.watch.expect("Weighing decisions", games);
    let played = follow(lab, 0..games, |number| {
        Some(setup.built.game.stakes(lab.seed, number, PLAYOUTS))
    })?;
    let is_real = |stake: &Stake| stake.edge.is_some_and(|edge| edge.is_real);
    // A decision that was weighed stands for those that were not.
    let real_choices = |stake: &Stake| f64::from(stake.one_in) * f64::from(is_real(stake));
    let gain = |stake: &Stake| f64::from(stake.one_in) * stake.edge.map_or(0.0, |edge| edge.gain);
    let met: IndexSet<_> = played
        .iter()
        .flatten()
        .map(|it| (it.side, &it.kind))
        .collect();
    let mut kinds = Vec::new();
    for (side, words) in met {
        let is_of_kind = |stake: &Stake| stake.side == side && stake.kind == *words;
        let real = played
            .iter()
            .flatten()
            .filter(|it| is_of_kind(it) && is_real(it));
        kinds.push(KindOfDecision {
            side,
            words: words.clone(),
            decisions: a_game(&played, is_of_kind, |_| 1.0),
            real_choices: a_game(&played, is_of_kind, real_choices),
            gain: a_game(&played, is_of_kind, gain),
            mostly: middle_half(real.map(|stake| stake.period).collect()),
        });
    }
    kinds.sort_by(|a, b| b.gain.mean.total_cmp(&a.gain.mean));
    (!kinds.is_empty()).then(|| Stakes {
        setup: setup.name(),
        games,
        decisions: a_game(&played, |_| true, |_| 1.0),
        real_choices: a_game(&played, |_| true, real_choices),
        kinds,
    })
}

fn middle_half(mut periods: Vec<u32>) -> Option<[u32; 2]> {
    periods.sort_unstable();
    let quarter = periods.len() / 4;
    let middle = &periods[quarter..periods.len() - quarter];
    Some([*middle.first()?, *middle.last()?])
}

/// Adding up the gain of each overruling needs far fewer games than counting his wins would.
pub(super) fn masters_lead(lab: &Lab, setup: &Setup, experiment: u64) -> Option<MastersLead> {
    let games = (experiment / GAMES_A_MASTERS_GAME).max(FEWEST_GAMES);
    let game = &setup.built.game;
    let overrulings = |number| game.overrulings(lab.seed, number, 10 * PLAYOUTS);
    let first_look = games.div_ceil(2).max(FEWEST_TO_STOP).min(games);
    lab.watch.expect("Looking ahead", games);
    let mut played = follow(lab, 0..first_look, overrulings)?;
    let lead = a_game(&played, |_| true, |it| it.gain);
    if lead.mean.abs() + EARLY_WIDENING * lead.half_width() > SLIGHT_SHARE / 2.0 {
        played.extend(follow(lab, first_look..games, overrulings)?);
    }
    let orders: IndexSet<_> = played.iter().flatten().map(|it| &it.order).collect();
    let departure = |order: &String| {
        let is_it = |overruling: &Overruling| overruling.order == *order;
        Departure {
            order: order.clone(),
            times: a_game(&played, is_it, |_| 1.0),
            gain: a_game(&played, is_it, |it| it.gain),
        }
    };
    let mut departures: Vec<_> = orders.into_iter().map(departure).collect();
    departures.sort_by(|a, b| b.gain.mean.total_cmp(&a.gain.mean));
    Some(MastersLead {
        games: played.len() as u64,
        lead: a_game(&played, |_| true, |it| it.gain),
        overrulings: a_game(&played, |_| true, |_| 1.0),
        departures,
    })
}

/// What `tell` gives for each of the `games`, in order. `None` after a stop, or if it has nothing to tell.
fn follow<T: Send>(
    lab: &Lab,
    games: Range<u64>,
    tell: impl Fn(u64) -> Option<T> + Sync,
) -> Option<Vec<T>> {
    let told = |number| {
        let told = (!lab.watch.stopped()).then(|| tell(number))?;
        lab.watch.played(1);
        told
    };
    let numbers = (games.start as usize..games.end as usize)
        .into_par_iter()
        .with_max_len(1);
    numbers.map(|number| told(number as u64)).collect()
}

/// The sum of `amount` over the things that are `counted` in each of the `games`, on average.
fn a_game<T>(
    games: &[Vec<T>],
    counted: impl Fn(&T) -> bool,
    amount: impl Fn(&T) -> f64,
) -> Estimate {
    let mut sums = Moments::default();
    let mut is_never_negative = true;
    for game in games {
        let sum: f64 = game.iter().filter(|it| counted(it)).map(&amount).sum();
        is_never_negative &= sum >= 0.0;
        sums.add((sum * PARTS as f64).round() as i64);
    }
    let mean = sums.student().over(PARTS);
    match is_never_negative {
        true => mean.within(0.0, f64::INFINITY),
        false => mean,
    }
}
