//! Who plays the edited rules: whoever is set, or each side's best built-in policy for them.

use crate::play::zero_sum::solve;
use crate::play::{Entrant, Lab, Playable, playable};
use engine::game::Layout;
use engine::scenario::{Built, Policy, Scenario};
use engine::{Problem, Result};
use std::ops::ControlFlow;

/// Of the games to be measured, the share that each policy or pair of plans gets as a trial.
const TRIAL: u64 = 6;
/// How many of one side's policies go on to a trial three times as long.
const FINALISTS: usize = 2;

pub(super) enum Players {
    AsSet,
    /// Each side's policies, and the metric that they are judged on.
    Best {
        policies: Vec<Vec<Policy>>,
        metric: usize,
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

    pub(super) fn game(&self, scenario: &Scenario) -> Option<Playable> {
        let mixed = |scenario: Scenario, (side, plans): (usize, &Vec<(Policy, f64)>)| {
            let plans = plans.iter().map(|(plan, share)| (plan.clone(), 100.0 * share));
            scenario.with_policy(side, &Policy::mix(scenario.sides()[side], "best", plans))
        };
        playable(&self.0.iter().enumerate().fold(scenario.clone(), mixed))
    }
}

impl Entrant for (&Scenario, &Policy) {
    fn game(&self, _: usize) -> Option<Playable> {
        playable(&self.0.with_policy(0, self.1))
    }
}

impl Players {
    /// A lone player is best by the first target, if the story says which way is good; two sides play to win.
    pub(super) fn best(built: &Built, targeted: usize) -> Result<Self> {
        let (layout, sides) = (built.game.layout(), built.scenario.sides().len());
        let mut policies: Vec<_> =
            (0..sides).map(|side| built.scenario.built_in_policies(side)).collect::<Result<_>>()?;
        for (side, policies) in policies.iter_mut().enumerate() {
            policies.retain(|policy| built.scenario.with_policy(side, policy).build().is_ok());
            if policies.is_empty() {
                return Err(Problem::new(
                    "none of the built-in policies can play under these rules and settings",
                )
                .help("leave out any --set of a policy's keys"));
            }
        }
        let metric =
            if sides == 1 && layout.metrics[targeted].good.is_some() { targeted } else { layout.score };
        Ok(Self::Best { policies, metric })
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

    /// Chooses on dice of its own, well enough to measure so many `games`. `None` if the rules are refused.
    pub(super) fn choose(&self, lab: &Lab, like: &Layout, scenario: &Scenario, games: u64) -> Option<Picks> {
        let Self::Best { policies, metric } = self else { return Some(Picks::default()) };
        let (lab, trial) = (lab.fresh(0), games.div_ceil(TRIAL));
        let worth = |played: &crate::findings::Measured| {
            like.metrics[*metric].direction(0) * played.metrics[*metric].mean
        };
        let [ours, theirs] = &policies[..] else {
            let field = policies[0].iter().map(|policy| (scenario, policy)).collect();
            let standings = lab.race(
                like,
                None,
                field,
                &lab.heats([(usize::MAX, trial), (FINALISTS, 3 * trial)]),
                |it| {
                    it.sort_by(|a, b| worth(&b.played[0]).total_cmp(&worth(&a.played[0])));
                    ControlFlow::Continue(())
                },
            );
            return Some(Picks(vec![vec![(standings.first()?.entrant.1.clone(), 1.0)]]));
        };
        let pairs: Vec<_> =
            ours.iter().flat_map(|ours| theirs.iter().map(move |theirs| (ours, theirs))).collect();
        let pairing = |(ours, theirs): &(&Policy, &Policy)| {
            playable(&scenario.with_policy(0, ours).with_policy(1, theirs))
        };
        let cells: Vec<_> = lab
            .play(like, &pairs, pairing, 0..trial)
            .iter()
            .map(|it| it.as_ref().map(worth))
            .collect::<Option<_>>()?;
        let solution = solve(&cells.chunks(theirs.len()).map(<[f64]>::to_vec).collect::<Vec<_>>());
        let mix = |plans: &[Policy], shares: Vec<f64>| {
            plans.iter().cloned().zip(shares).filter(|it| it.1 > 0.0).collect()
        };
        Some(Picks(vec![mix(ours, solution.rows), mix(theirs, solution.columns)]))
    }
}
