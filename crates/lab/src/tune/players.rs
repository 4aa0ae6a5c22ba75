//! Who plays the edited rules: whoever is set, or each side's best built-in policy for them.

use crate::batch::no_totals;
use crate::variants::in_order;
use crate::{Lab, search};
use engine::Result;
use engine::estimate::Estimate;
use engine::game::Layout;
use engine::scenario::{Built, Policy, Scenario};

/// Of the games to be measured, the share that each policy or pair of plans gets as a trial.
const TRIAL: u64 = 6;
/// How many of one side's policies go on to a trial three times as long.
const FINALISTS: usize = 2;

pub(super) enum Players {
    AsSet,
    /// Each side's policies, the metric that they are judged on, and whether the first side wants more.
    Best {
        policies: Vec<Vec<Policy>>,
        metric: usize,
        more: bool,
    },
}

/// For each side that chose, its policies and the share of games in which it plays each.
#[derive(Clone, Debug, Default)]
pub(super) struct Picks(pub(super) Vec<Vec<(Policy, f64)>>);

impl Picks {
    /// Each way that the sides can meet, with its share of the games, the commonest first.
    pub(super) fn meetings(&self, scenario: &Scenario) -> Vec<(Scenario, f64)> {
        let mut meetings = vec![(scenario.clone(), 1.0)];
        for (side, mix) in self.0.iter().enumerate() {
            let meet = |(scenario, share): &(Scenario, f64)| {
                mix.iter()
                    .map(|(policy, own)| (scenario.with_policy(side, policy), share * own))
                    .collect::<Vec<_>>()
            };
            meetings = meetings.iter().flat_map(meet).collect();
        }
        meetings.sort_by(|a, b| b.1.total_cmp(&a.1));
        meetings
    }
}

impl Players {
    /// A lone player is best by the first target, if the story says which way is good; two sides play to win.
    pub(super) fn best(built: &Built, targeted: usize) -> Result<Self> {
        let (layout, sides) = (built.game.layout(), built.scenario.sides().len());
        let policies =
            (0..sides).map(|side| search::shipped(&built.scenario, side)).collect::<Result<_>>()?;
        let (metric, more) = match layout.metrics[targeted].good {
            Some(more) if sides == 1 => (targeted, more),
            _ => (layout.score, true),
        };
        Ok(Self::Best { policies, metric, more })
    }

    /// The games needed to choose the players and then measure `games`.
    pub(super) fn cost(&self, games: u64) -> u64 {
        let trials = match self {
            Self::AsSet => 0,
            Self::Best { policies, .. } if policies.len() == 1 => policies[0].len() + 3 * FINALISTS,
            Self::Best { policies, .. } => policies.iter().map(Vec::len).product(),
        };
        games.div_ceil(TRIAL).saturating_mul(trials as u64).saturating_add(games)
    }

    /// Chooses the players on dice of their own, then plays: the picks, the games finished, and the
    /// metrics of `like`. `None` if the rules are refused.
    pub(super) fn play(
        &self,
        lab: &Lab,
        like: &Layout,
        scenario: &Scenario,
        games: u64,
    ) -> Option<(Picks, u64, Vec<Estimate>)> {
        let picks = self.choose(&lab.fresh(0), like, scenario, games.div_ceil(TRIAL))?;
        let (mut all, mut estimates, mut done, mut shares) = (None, Vec::new(), 0, 0.0);
        for (scenario, share) in picks.meetings(scenario) {
            let game = scenario.build().ok()?.game;
            shares += share;
            let end = ((shares * games as f64).round() as u64).max(1);
            let totals = all.get_or_insert_with(|| no_totals(&*game, false));
            totals.merge(&lab.totals(&*game, done..end, false));
            (estimates, done) = (in_order(&totals.estimates(game.layout()), game.layout(), like), end);
        }
        Some((picks, all?.games, estimates))
    }

    fn choose(&self, lab: &Lab, like: &Layout, scenario: &Scenario, trial: u64) -> Option<Picks> {
        let Self::Best { policies, metric, more } = self else { return Some(Picks::default()) };
        let worth = |scenario: Scenario, games: u64| {
            let game = scenario.build().ok()?.game;
            let mean = lab.measure_like(like, &[&*game], 0..games)[0].metrics[*metric].mean;
            Some(if *more { mean } else { -mean })
        };
        let [ours, theirs] = &policies[..] else {
            let mut field: Vec<&Policy> = policies[0].iter().collect();
            for (games, kept) in [(trial, FINALISTS), (3 * trial, 1)] {
                let tried = |policy| Some((worth(scenario.with_policy(0, policy), games)?, policy));
                let mut ranked: Vec<(f64, &Policy)> = field.into_iter().filter_map(tried).collect();
                ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
                field = ranked.into_iter().take(kept).map(|(_, policy)| policy).collect();
            }
            return Some(Picks(vec![vec![((*field.first()?).clone(), 1.0)]]));
        };
        let row = |ours| {
            theirs
                .iter()
                .map(|theirs| worth(scenario.with_policy(0, ours).with_policy(1, theirs), trial))
                .collect()
        };
        let grid: Vec<Vec<f64>> = ours.iter().map(row).collect::<Option<_>>()?;
        let solution = crate::compare::zero_sum::solve(&grid);
        let mix = |plans: &[Policy], shares: Vec<f64>| {
            plans.iter().cloned().zip(shares).filter(|(_, share)| *share > 1e-9).collect()
        };
        Some(Picks(vec![mix(ours, solution.rows), mix(theirs, solution.columns)]))
    }
}
