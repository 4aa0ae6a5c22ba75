//! How well can a clever player do? The best policy that a search can find.

mod goal;
mod menu;
mod race;
#[cfg(test)]
mod tests;
mod told;

use crate::search::{self, Setting};
use crate::{Answer, Lab, Question};
use engine::game::Game;
use engine::scenario::{Built, Policy, Scenario};
use engine::{Problem, Result, suggest};
use goal::Goal;
use menu::{Candidate, Menu};
use race::Race;

/// The games that decide which policies are climbed from first.
const SEEDING: u64 = 2_000;
/// The games of the final, between the policies that the climbs began and ended with.
const FINAL: u64 = 30_000;

/// What `optimise` is asked, as typed.
#[derive(Clone, Debug, Default)]
pub struct OptimiseOptions {
    pub metric: Option<String>,
    pub minimise: bool,
    pub require: Vec<String>,
    /// The keys that may move; with none, all of the side's that no setting holds.
    pub vary: Vec<String>,
    /// Whose policy is searched; with none, the side that wants what is asked for.
    pub side: Option<String>,
    /// Games that confirm the policy found.
    pub games: u64,
    /// Games after which the search starts nothing new.
    pub effort: u64,
}

pub struct Optimise {
    menu: Menu,
    goal: Goal,
    /// The policies to beat: the one that was set, then the other built-in ones.
    rivals: Vec<(Policy, Built)>,
    games: u64,
    effort: u64,
}

impl Optimise {
    pub fn new(scenario: &Scenario, options: &OptimiseOptions) -> Result<Self> {
        let start = scenario.build()?;
        let (layout, sides) = (start.game.layout(), scenario.sides());
        let metric = options.metric.as_ref().map_or(Ok(layout.score), |name| layout.metric(name.trim()))?;
        let side = match (&options.side, layout.metrics[metric].good) {
            (Some(name), _) => {
                sides.iter().position(|side| side.eq_ignore_ascii_case(name)).ok_or_else(|| {
                    Problem::new(format!("this game has no side `{name}`")).help(suggest(name, sides))
                })?
            }
            _ if sides.len() == 1 => 0,
            (None, Some(good)) => usize::from(good == options.minimise),
            (None, None) => {
                return Err(Problem::new(format!(
                    "either side might want that of `{}`",
                    layout.metrics[metric].name
                ))
                .help(format!("add --side {}", sides.join(" or --side "))));
            }
        };
        let more = if options.metric.is_some() { !options.minimise } else { side == 0 };
        let goal = Goal::new(metric, more, &options.require, layout)?;
        let rivals = search::contenders(scenario, side)?;
        let menu = Menu::new(start, side, &options.vary, &rivals)?;
        let optimise = Self { menu, goal, rivals, games: options.games, effort: options.effort };
        search::within_limit(optimise.games, optimise.games()).map(|()| optimise)
    }

    /// Climbs from each policy in turn, the most promising first, and gives where the climbs ended.
    fn summits(&self, lab: &Lab, starts: &[Vec<Setting>]) -> Vec<Vec<Setting>> {
        let mut race = Race { menu: &self.menu, goal: &self.goal, lab: lab.searching(0), spent: 0 };
        let (_, mut seeded) = race.heat(&self.unchanged(), self.candidates(starts), SEEDING);
        seeded.sort_by(|a, b| {
            self.goal.demerit(&a.1.metrics, 0.0).order(&self.goal.demerit(&b.1.metrics, 0.0))
        });
        let (mut trodden, mut summits) = (Vec::new(), Vec::new());
        for (mut holder, _) in seeded {
            while !trodden.contains(&holder.settings) {
                trodden.push(holder.settings.clone());
                let may_go_on = race.spent < self.effort && !lab.watch.stopped();
                match may_go_on.then(|| race.improve(&holder)).flatten() {
                    Some(better) => holder = better,
                    None => break,
                }
            }
            if !starts.contains(&holder.settings) && !summits.contains(&holder.settings) {
                summits.push(holder.settings);
            }
        }
        summits
    }

    /// The best of the `starts`, unless one of the `summits` beats it by more than luck on new dice.
    fn winner(&self, lab: &Lab, starts: &[Vec<Setting>], summits: &[Vec<Setting>]) -> Candidate {
        let mut race = Race { menu: &self.menu, goal: &self.goal, lab: lab.searching(1), spent: 0 };
        let best = |runners: Vec<race::Runner>, caution| {
            let demerit = |runner: &race::Runner| self.goal.demerit(&runner.1.metrics, caution);
            runners.into_iter().min_by(|a, b| demerit(a).order(&demerit(b)))
        };
        let (_, runners) = race.heat(&self.unchanged(), self.candidates(starts), FINAL);
        let (holder, _) = best(runners, 0.0).expect("the starting policy is among them");
        let (held, runners) = race.heat(&holder, self.candidates(summits), FINAL);
        let beats = |played: &crate::variants::Measured| match self.goal.demerit(&held.metrics, 0.5).breach {
            0.0 => {
                self.goal.allows(&played.metrics) && self.goal.gains(played.difference(self.goal.metric), 1.0)
            }
            _ => race.beats(played, &held),
        };
        best(runners, 0.5).filter(|(_, played)| beats(played)).map_or(holder, |(summit, _)| summit)
    }

    fn unchanged(&self) -> Candidate {
        self.menu.candidate(&[]).expect("the starting policy has been built")
    }

    fn candidates(&self, all: &[Vec<Setting>]) -> Vec<Candidate> {
        all.iter().filter_map(|settings| self.menu.candidate(settings)).collect()
    }

    /// The games of the final and of the confirmation.
    fn closing_games(&self) -> u64 {
        (2 * FINAL).saturating_add(self.games).saturating_mul(self.rivals.len() as u64 + 1)
    }
}

impl Question for Optimise {
    fn figures(&self) -> Option<Vec<String>> {
        Some(vec!["optimise".to_owned()])
    }

    fn games(&self) -> u64 {
        self.closing_games().saturating_add(self.effort)
    }

    fn answer(&self, lab: &Lab) -> Answer {
        lab.watch.expect("Searching for a policy", self.effort);
        let copies = self.rivals.iter().skip(1).filter_map(|(_, built)| self.menu.copy(built));
        let starts: Vec<_> = [Vec::new()].into_iter().chain(copies.map(|copy| copy.settings)).collect();
        let summits = self.summits(lab, &starts);
        lab.watch.expect("Confirming on fresh dice", self.closing_games());
        let found = self.winner(lab, &starts, &summits);
        let rivals = self.rivals.iter().map(|(_, built)| built);
        let arms: Vec<&dyn Game> =
            [&found.built].into_iter().chain(rivals).map(|built| &*built.game).collect();
        let played = lab.confirming().measure(&arms, 0..self.games);
        search::qualified(told::answer(self, lab, &found, &played), &self.menu.start, lab)
    }
}
