//! How well can a clever player do? The best policy that a search can find.

mod climb;
mod goal;
mod policies;
#[cfg(test)]
mod tests;

use super::Question;
use crate::findings::{self, Found, Goal, Measured};
use crate::input::{self, Input};
use crate::play::{Lab, Runner, contenders};
use climb::Climb;
use engine::game::Game;
use engine::{Problem, Result, suggest};
use policies::{Candidate, Policies, Recipe};

/// The search's effort buys about so many first glances at a change, each of a size in this range.
const GLANCES: u64 = 7_500;
const GLANCE: (u64, u64) = (50, 4_000);
/// In glances: the heat that decides which policies are climbed from first, and the final.
const SEEDING: u64 = 5;
const FINAL: u64 = climb::LONGEST * 3 / 2;

pub(super) struct Optimise {
    policies: Policies,
    goal: Goal,
    /// Games that confirm the policy found.
    games: u64,
    /// Games after which the search starts nothing new.
    effort: u64,
}

impl Optimise {
    pub(super) fn new(ask: &request::Optimise, input: &mut Input) -> Result<Self> {
        if ask.maximise.is_some() && ask.minimise.is_some() {
            return Err(Problem::new("--maximise cannot be used with --minimise")
                .help("make one of them a --require"));
        }
        let ((start, usual), named) =
            (input.built(&ask.scenario)?, ask.maximise.as_ref().or(ask.minimise.as_ref()));
        let (layout, sides) = (start.game.layout(), start.scenario.sides());
        let metric = input::metrics(named, layout, [layout.score])?[0];
        let side = match (&ask.side, layout.metrics[metric].good) {
            (Some(name), _) => {
                sides.iter().position(|side| side.eq_ignore_ascii_case(name)).ok_or_else(|| {
                    Problem::new(format!("this game has no side `{name}`")).help(suggest(name, sides))
                })?
            }
            _ if sides.len() == 1 => 0,
            (None, Some(good)) => usize::from(good == ask.minimise.is_some()),
            (None, None) => {
                let cause = format!("either side might want that of `{}`", layout.metrics[metric].name);
                return Err(Problem::new(cause).help(format!("add --side {}", sides.join(" or --side "))));
            }
        };
        let more = if named.is_some() { ask.minimise.is_none() } else { side == 0 };
        let goal = Goal::new(metric, more, &ask.require, layout)?;
        let policies = Policies::new(contenders(&start.scenario, side)?, side, &ask.vary)?;
        let (games, effort) = (input.games_or(usual.confirm_policy), ask.effort.unwrap_or(usual.optimise));
        Ok(Self { policies, goal, games, effort })
    }

    /// Climbs from each policy in turn, the most promising first, and gives where the climbs ended.
    fn summits(&self, lab: &Lab, starts: &[Recipe]) -> Vec<Recipe> {
        let climb = self.climb(lab.searching(0));
        let (mut trodden, mut summits) = (Vec::new(), Vec::new());
        for Runner { entrant: mut holder, .. } in
            climb.heat(&self.unchanged(), self.candidates(starts), SEEDING, 0.0)
        {
            while !trodden.contains(&holder.recipe) {
                trodden.push(holder.recipe.clone());
                let may_go_on = lab.spent() < self.effort && !lab.watch.stopped();
                match may_go_on.then(|| climb.improve(&holder)).flatten() {
                    Some(better) => holder = better,
                    None => break,
                }
            }
            if !starts.contains(&holder.recipe) && !summits.contains(&holder.recipe) {
                summits.push(holder.recipe);
            }
        }
        summits
    }

    /// The best of the `starts`, unless one of the `summits` beats it by more than luck on new dice.
    fn winner(&self, lab: &Lab, starts: &[Recipe], summits: &[Recipe]) -> Candidate {
        let climb = self.climb(lab.searching(1));
        let best =
            |holder: &Candidate, field, caution| climb.heat(holder, field, FINAL, caution).into_iter().next();
        let holder = best(&self.unchanged(), self.candidates(starts), 0.0)
            .map_or_else(|| self.unchanged(), |it| it.entrant);
        let summit = best(&holder, self.candidates(summits), 0.5).map(|summit| climb.prune(summit.entrant));
        let wins = |Runner { held, played, .. }: &Runner<Candidate>| match self
            .goal
            .demerit(&held.metrics, 0.5)
            .breach
        {
            0.0 => {
                self.goal.allows(&played[0].metrics)
                    && self.goal.gains(played[0].difference(self.goal.metric), 1.0)
            }
            _ => climb.beats(&played[0], held),
        };
        let winner = summit.and_then(|summit| best(&holder, vec![summit], 0.0)).filter(wins);
        winner.map_or(holder, |summit| summit.entrant)
    }

    fn climb<'c>(&'c self, lab: Lab<'c>) -> Climb<'c> {
        Climb { policies: &self.policies, goal: &self.goal, lab, glance: self.glance() }
    }

    fn glance(&self) -> u64 {
        (self.effort / GLANCES).clamp(GLANCE.0, GLANCE.1)
    }

    fn unchanged(&self) -> Candidate {
        self.policies.changed(&Recipe::default(), &[]).expect("the starting policy has been built")
    }

    fn candidates(&self, recipes: &[Recipe]) -> Vec<Candidate> {
        recipes.iter().filter_map(|recipe| self.policies.changed(recipe, &[])).collect()
    }

    /// The games of the final and of the confirmation.
    fn closing_games(&self) -> u64 {
        (2 * FINAL * self.glance() + self.games) * (self.policies.rivals.len() as u64 + 1)
    }
}

impl Question for Optimise {
    fn games(&self) -> u64 {
        self.closing_games().saturating_add(self.effort)
    }

    fn answer(&self, lab: &Lab) -> Found {
        lab.watch.expect("Searching for a policy", self.effort);
        let (Policies { rivals, side, .. }, starts) = (&self.policies, self.policies.starts());
        let summits = self.summits(lab, &starts);
        lab.watch.expect("Confirming on fresh dice", self.closing_games());
        let Candidate { recipe, built, .. } = self.winner(lab, &starts, &summits);
        let arms: Vec<&dyn Game> =
            [&built].into_iter().chain(rivals.iter().map(|it| &it.1)).map(|it| &*it.game).collect();
        let mut played = lab.confirming().alike(arms[0].layout(), &arms, 0..self.games);
        let (from, base) = &rivals[recipe.base];
        let mut rivals: Vec<_> =
            rivals.iter().map(|(name, _)| name.clone()).zip(played.split_off(1)).collect();
        let worth = |played: &Measured| self.goal.sign * played.metrics[self.goal.metric].mean;
        rivals.sort_by(|a, b| worth(&b.1).total_cmp(&worth(&a.1)));
        let changes = recipe.settings.iter().filter_map(|(key, _)| {
            Some((built.params.get(key)?.clone(), base.params.get(key).filter(|old| !old.idle).cloned()))
        });
        let (way, metric) = (
            if self.goal.sign > 0.0 { "highest" } else { "lowest" },
            &arms[0].layout().metrics[self.goal.metric],
        );
        Found::Optimise(findings::Optimise {
            goal: self.goal.clone(),
            side: *side,
            from: from.clone(),
            changes: changes.collect(),
            played: played.remove(0),
            rivals,
            file: built.commented_policy_toml(
                *side,
                &format!("Found by a search for the {way} “{}”.", metric.label),
            ),
            fresh_seed: lab.confirming().seed,
        })
    }
}
