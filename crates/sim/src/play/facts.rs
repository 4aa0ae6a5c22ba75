//! The value of each fact that a condition may ask, and of each total that a finished game is scored by.

use super::lanes::Lanes;
use super::note::{Foe, Outcome};
use super::platoon::{Fate, Platoon};
use crate::energy::{POINT, points};
use crate::men::Men;
use crate::rules::facts::{Known, Other, other_fact};
use crate::rules::scoring::Total;
use crate::rules::{Rules, Setup};
use engine::dice::Streams;
use engine::house::{MOST_COUNTERS, Verdict};

/// What is known only while one thing is being decided.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Circumstances {
    pub(super) stretchers: u32,
    pub(super) stretcher_case: bool,
    pub(super) enemy: u32,
    pub(super) guerrillas: bool,
    pub(super) lying_in_wait: bool,
    pub(super) ambushed: bool,
    pub(super) round: u32,
    pub(super) hits_taken: u32,
    pub(super) hits_made: u32,
    /// After a fight: one more than the [`Foe`], which also keeps apart the dice of two fights in a day.
    pub(super) fought: u32,
    pub(super) outcome: Option<Outcome>,
}

#[inline(always)]
pub(super) fn value(
    fact: usize,
    rules: &Rules,
    platoon: &Platoon,
    circumstances: &Circumstances,
    lanes: impl Lanes,
) -> f64 {
    let Some(known) = Known::ALL.get(fact) else {
        return match other_fact(fact, rules) {
            Other::Terrain(terrain, ahead) => f64::from(
                usize::from(if ahead { &platoon.next } else { &platoon.here }.terrain) == terrain,
            ),
            Other::Counter(counter) => platoon.memory.counters[counter].into(),
        };
    };
    let man = || Men(1 << (platoon.memory.one % 64));
    match known {
        Known::Day => platoon.day.into(),
        Known::Date => f64::from(rules.calendar.date(platoon.day) as i32),
        Known::Men => platoon.present.but_officer().count().into(),
        Known::FitMen => platoon.fit().but_officer().count().into(),
        Known::WalkingWounded => {
            f64::from((platoon.walkers() & platoon.wounded).but_officer().count())
        }
        Known::StretcherCases => platoon.stretcher_cases.but_officer().count().into(),
        Known::Collapsed => platoon.collapsed.but_officer().count().into(),
        Known::MenLost => f64::from(rules.men - platoon.present.but_officer().count()),
        Known::LeftBehind => platoon.left_behind.into(),
        Known::MeanEnergy => mean_energy(platoon, lanes),
        Known::LowestEnergy => points(
            platoon
                .sharers()
                .each()
                .map(|man| platoon.energy.of(man))
                .min()
                .unwrap_or(0),
        ),
        Known::Pool => points(platoon.pool),
        Known::Rations => platoon.rations.into(),
        Known::OfficerPresent => platoon.present.has_officer().into(),
        Known::OfficerEnergy => {
            points(platoon.officer_energy * i32::from(platoon.present.has_officer()))
        }
        Known::OfficerWounded => platoon.wounded.has_officer().into(),
        Known::OfficerCarried => f64::from((platoon.present - platoon.walkers()).has_officer()),
        Known::Burned => points(platoon.burned),
        Known::Deeds => platoon.deeds.into(),
        Known::Grenades => platoon.grenades.into(),
        Known::HasLmg => platoon.has_lmg.into(),
        Known::HasLauncher => platoon.has_launcher.into(),
        Known::DaysToRoad => platoon.here.days_to_road.into(),
        Known::DaysToRiver => platoon.here.days_to_river.into(),
        Known::CostToRiver => points(platoon.here.cost_to_river),
        Known::PastRoad => f64::from(platoon.road_day > 0),
        Known::Crossed => f64::from(platoon.river_day > 0),
        Known::InCover => rules.ground.terrain(platoon.here.terrain).cover.into(),
        Known::DaysRested => platoon.days_rested.into(),
        Known::Marching => platoon.marching.into(),
        Known::AtNight => platoon.at_night.into(),
        Known::Stretchers => circumstances.stretchers.into(),
        Known::IsStretcherCase => circumstances.stretcher_case.into(),
        Known::Enemy => circumstances.enemy.into(),
        Known::Guerrillas => circumstances.guerrillas.into(),
        Known::LyingInWait => circumstances.lying_in_wait.into(),
        Known::Ambushed => circumstances.ambushed.into(),
        Known::Round => circumstances.round.into(),
        Known::HitsTaken => circumstances.hits_taken.into(),
        Known::HitsMade => circumstances.hits_made.into(),
        Known::Times => platoon.memory.times().into(),
        Known::Patrol => f64::from(circumstances.fought == Foe::Patrol as u32 + 1),
        Known::Lorries => f64::from(circumstances.fought == Foe::Lorries as u32 + 1),
        Known::Won => f64::from(circumstances.outcome == Some(Outcome::Won)),
        Known::Lost => f64::from(circumstances.outcome == Some(Outcome::Broke)),
        Known::BrokeOff => f64::from(circumstances.outcome == Some(Outcome::BrokeOff)),
        Known::ManEnergy if man().has_officer() => points(platoon.officer_energy),
        // A stretcher case's energy is no longer kept.
        Known::ManEnergy => {
            points(platoon.energy.of(man()) * i32::from((man() & platoon.sharers()).any()))
        }
        Known::ManWounded => (man() & platoon.wounded).any().into(),
        Known::ManBearing => (man() & platoon.bearers).any().into(),
    }
}

#[inline(always)]
fn mean_energy(platoon: &Platoon, lanes: impl Lanes) -> f64 {
    let men = platoon.sharers();
    lanes.total(&platoon.energy, men) as f64 / f64::from(men.count().max(1) * POINT as u32)
}

#[inline(always)]
pub(super) fn score(setup: &Setup, platoon: &Platoon, streams: &impl Streams) -> Verdict {
    let mut totals = [0.0; Total::ALL.len()];
    Total::each(
        #[inline(always)]
        |kind| totals[kind as usize] = total(kind, &setup.rules, platoon),
    );
    let known = |fact: usize, face: f64| match fact.checked_sub(Total::ALL.len()) {
        Some(counter) => platoon.memory.counters[counter % MOST_COUNTERS].into(),
        None if fact == Total::Face as usize => face,
        None => totals[fact],
    };
    setup.scoring.judge(streams, platoon.event_face, known)
}

#[inline(always)]
fn total(total: Total, rules: &Rules, platoon: &Platoon) -> f64 {
    match total {
        Total::Men => rules.men.into(),
        Total::Arrived => platoon.men_who(Fate::Arrived).into(),
        Total::Killed => platoon.men_who(Fate::Killed).into(),
        Total::Suicides => platoon.men_who(Fate::Suicide).into(),
        Total::Drowned => platoon.men_who(Fate::Drowned).into(),
        Total::LeftWounded => platoon.men_who(Fate::LeftWounded).into(),
        Total::Starved => platoon.men_who(Fate::Starved).into(),
        Total::Stranded => platoon.men_who(Fate::Stranded).into(),
        Total::Stragglers => platoon.stragglers.into(),
        Total::LeftBehind => platoon.left_behind.into(),
        Total::WoundedBroughtIn => platoon.wounded_brought_in().into(),
        Total::Survival => f64::from(100 * platoon.men_who(Fate::Arrived)) / f64::from(rules.men),
        Total::Burned => points(platoon.burned),
        Total::Deeds => platoon.deeds.into(),
        Total::FightsWon => platoon.fights_won.into(),
        Total::Days => platoon.day.into(),
        Total::Crossed => f64::from(platoon.river_day > 0),
        Total::LmgBroughtIn => f64::from(platoon.linked_up && platoon.has_lmg),
        Total::LauncherBroughtIn => f64::from(platoon.linked_up && platoon.has_launcher),
        Total::OfficerSurvives => platoon.officer_met(Fate::Arrived).into(),
        Total::OfficerKilled => platoon.officer_met(Fate::Killed).into(),
        Total::OfficerSuicide => platoon.officer_met(Fate::Suicide).into(),
        Total::OfficerDrowned => platoon.officer_met(Fate::Drowned).into(),
        Total::OfficerLeft => {
            f64::from(platoon.officer_met(Fate::LeftWounded) || platoon.officer_met(Fate::Starved))
        }
        Total::OfficerStranded => platoon.officer_met(Fate::Stranded).into(),
        Total::DiedInDeed => platoon.died_in_deed.into(),
        Total::MayWin => f64::from(
            platoon.officer_met(Fate::Arrived)
                || platoon.died_in_deed
                || !rules.rulings.win_needs_arrival,
        ),
        // Not known until the others have been counted.
        Total::Face => 0.0,
    }
}
