//! And when both sides play well? Each side's best mix of plans, and what a last search could gain against it.

#[cfg(test)]
mod tests;

use super::Question;
use crate::findings::{self, BestMix, DrawnPlan, Found, Measured, Reply};
use crate::input::Input;
use crate::play::{Lab, Playable};
use crate::search::both::{DoubleOracle, SETTLED, part_of_range};
use engine::game::Game;
use engine::scenario::{Built, Policy};
use engine::{Problem, Result};
use indexmap::IndexSet;

/// The effort of both sides together, in ordinary searches for one. The last search for each is an ordinary one.
const SEARCHES: u64 = 20;
/// A last search of under this part of an ordinary one may find nothing for want of looking.
const TOO_SHORT: u64 = 4;
/// Each pairing of the mixes' plans is shown from this part of the games that confirm.
const PAIRING: u64 = 8;

pub(super) struct Both {
    start: Built,
    /// Games that confirm the result, and each last reply.
    games: u64,
    effort: u64,
    is_thorough: bool,
}

impl Both {
    pub(super) fn is_asked(ask: &request::Optimise) -> bool {
        ask.side
            .as_ref()
            .is_some_and(|side| side.trim().eq_ignore_ascii_case("both"))
    }

    pub(super) fn new(ask: &request::Optimise, input: &mut Input) -> Result<Self> {
        let (start, usual) = input.built(&ask.scenario)?;
        let layout = start.game.layout();
        let sides = start.scenario.sides();
        if sides.len() != 2 {
            return Err(
                Problem::new(format!("`{}` is not a game for two sides", ask.scenario))
                    .help("leave out --side"),
            );
        }
        let score = &layout.metrics[layout.score].name;
        let others = [
            (
                "--maximise",
                ask.maximise.as_ref().is_some_and(|named| named != score),
            ),
            (
                "--minimise",
                ask.minimise.as_ref().is_some_and(|named| named != score),
            ),
            ("--require", !ask.require.is_empty()),
            ("--vary", !ask.vary.is_empty()),
        ];
        if let Some((flag, _)) = others.iter().find(|(_, given)| *given) {
            let cause = format!(
                "--side both cannot be used with {flag}: each side plays only to win, by any plan"
            );
            return Err(Problem::new(cause).help(format!(
                "leave it out, or use --side {}",
                sides.join(" or --side ")
            )));
        }
        let games = input.games_or(2 * usual.confirm_policy);
        let effort = ask.effort.unwrap_or(SEARCHES * usual.optimise);
        Ok(Self {
            start,
            games,
            effort,
            is_thorough: effort / SEARCHES >= usual.optimise / TOO_SHORT,
        })
    }

    fn built(&self, pair: [&Policy; 2]) -> Result<Built> {
        self.start
            .scenario
            .with_policy(0, pair[0])
            .with_policy(1, pair[1])
            .with_spare_knobs()
            .build()
    }

    fn play(&self, lab: &Lab, arms: &[Playable], games: u64) -> Vec<Measured> {
        let arms: Vec<&dyn Game> = arms.iter().map(|game| &**game).collect();
        lab.alike(self.start.game.layout(), &arms, 0..games)
    }

    /// The mixes against each other, and how each side's reply does in place of its mix.
    fn trial(
        &self,
        lab: &Lab,
        mixes: &[Policy; 2],
        replies: &[Policy; 2],
    ) -> Option<(Measured, [Reply; 2])> {
        let pairs = [
            [&mixes[0], &mixes[1]],
            [&replies[0], &mixes[1]],
            [&mixes[0], &replies[1]],
        ];
        let arms = pairs
            .iter()
            .map(|pair| Some(self.built(*pair).ok()?.game))
            .collect::<Option<Vec<_>>>()?;
        let mut played = self.play(lab, &arms, self.games);
        let layout = self.start.game.layout();
        let replies = [0, 1].map(|side| Reply {
            gain: played[1 + side]
                .difference(layout.score)
                .times(layout.metrics[layout.score].direction(side)),
            score: played[1 + side].metrics[layout.score],
        });
        (!lab.watch.stopped()).then(|| (played.remove(0), replies))
    }

    fn is_harmless(&self, reply: &Reply) -> bool {
        let score = &self.start.game.layout().metrics[self.start.game.layout().score];
        part_of_range(score, reply.gain.mean) <= SETTLED
    }

    fn are_harmless(&self, replies: &[Reply; 2]) -> bool {
        replies.iter().all(|reply| self.is_harmless(reply))
    }

    /// The side's mix of `plans` and, never drawn, the `threat` that beat the enemy's. A search that went
    /// on without it could call itself settled only because it had not found that plan again.
    fn keeping(&self, side: usize, plans: &[(Policy, f64)], threat: &Policy) -> Option<Policy> {
        let mut threat = threat.clone();
        threat.name = "last_search".to_owned();
        threat.description =
            "Never drawn. It is kept for a search that goes on from this mix.".to_owned();
        let all = plans.iter().cloned().chain([(threat, 0.0)]);
        (plans.len() < Policy::MOST_PLANS)
            .then(|| Policy::mix(&self.start.scenario.sides()[side], "best", all))
    }
}

impl Question for Both {
    fn games(&self) -> u64 {
        self.effort.saturating_add(self.games.saturating_mul(8))
    }

    fn answer(&self, lab: &Lab) -> Found {
        let scenario = &self.start.scenario;
        let last = self.effort / SEARCHES;
        lab.watch.expect("Searching both sides' plans", self.effort);
        let mut oracle =
            DoubleOracle::new(*lab, scenario, Default::default(), self.effort - 2 * last)
                .expect("the plans that were set have been built");
        let (mixes, last_plans, fresh, trial) = loop {
            oracle.grow();
            let mixes = [0, 1].map(|side| oracle.mix(side));
            let replies = [0, 1].map(|side| oracle.reply(side, last));
            let fresh = lab.searching(oracle.searches).confirming();
            let trial = self.trial(&fresh, &mixes, &replies);
            if oracle.is_spent()
                || trial
                    .as_ref()
                    .is_none_or(|(_, replies)| self.are_harmless(replies))
            {
                break (mixes, replies, fresh, trial);
            }
            (0..2).for_each(|side| _ = oracle.add(side, &replies[side]));
        };

        let plans = [0, 1].map(|side| oracle.plans(side));
        let score = self.start.game.layout().score;
        let pair = |pair: [&Policy; 2]| {
            self.built(pair)
                .expect("every pairing of the stocks has been built")
        };
        let pairings = plans[0]
            .iter()
            .flat_map(|(ours, _)| plans[1].iter().map(|(theirs, _)| pair([ours, theirs]).game));
        let pairings: Vec<_> = pairings.collect();
        let best = pair([&mixes[0], &mixes[1]]);
        let each = self.games.div_ceil(PAIRING);
        lab.watch.expect(
            "Confirming on fresh dice",
            each * pairings.len() as u64 + self.games,
        );
        let cells = self.play(&fresh, &pairings, each);
        let drawn = |side: usize, (plan, percent): &(Policy, f64)| {
            let built = pair([0, 1].map(|at| if at == side { plan } else { &plans[at][0].0 }));
            let advice = built
                .choices(side)
                .into_keys()
                .filter_map(|key| built.game.advice(&key, &built.params));
            let orders: IndexSet<_> = advice.map(|advice| advice.words).collect();
            DrawnPlan {
                name: plan.name.clone(),
                share: percent / 100.0,
                orders: orders.into_iter().collect(),
            }
        };
        let (played, replies) = trial.unzip();
        let with_threat = |side: usize| {
            replies
                .as_ref()
                .filter(|replies| !self.is_harmless(&replies[side]))?;
            let kept = self.keeping(side, &plans[side], &last_plans[side])?;
            self.built([0, 1].map(|at| if at == side { &kept } else { &mixes[at] }))
                .ok()
        };
        let side = |side: usize| BestMix {
            plans: plans[side].iter().map(|plan| drawn(side, plan)).collect(),
            file: with_threat(side).as_ref().unwrap_or(&best).policy_toml(
                side,
                &format!(
                    "Found by a search of both sides' plans for {}.",
                    scenario.title
                ),
            ),
        };
        Found::Both(Box::new(findings::Both {
            mixes: [0, 1].map(side),
            played: played.unwrap_or_else(|| {
                self.play(&fresh, std::slice::from_ref(&best.game), self.games)
                    .remove(0)
            }),
            as_set: self
                .play(&fresh, std::slice::from_ref(&self.start.game), self.games)
                .remove(0),
            grid: cells
                .chunks(plans[1].len())
                .map(|row| row.iter().map(|it| it.metrics[score]).collect())
                .collect(),
            grid_games: cells[0].games,
            is_thorough: self.is_thorough,
            is_settled: self.is_thorough
                && replies
                    .as_ref()
                    .is_some_and(|replies| self.are_harmless(replies)),
            replies,
            searches: oracle.searches,
            searched: lab.spent(),
            fresh_seed: fresh.seed,
        }))
    }
}
