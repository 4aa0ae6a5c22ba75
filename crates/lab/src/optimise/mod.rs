//! How well can a clever player do? The best policy that a search can find.

mod goal;
mod menu;
mod race;
#[cfg(test)]
mod tests;
mod told;

use crate::search;
use crate::{Answer, Lab, Question};
use engine::game::Game;
use engine::scenario::Scenario;
use engine::{Problem, Result, suggest};
use goal::Goal;
use menu::{Candidate, Menu, Recipe};
use race::Race;

/// The search's effort buys about so many first glances at a change, each of a size in this range.
const GLANCES: u64 = 7_500;
const GLANCE: (u64, u64) = (50, 4_000);
/// In glances: the heat that decides which policies are climbed from first, and the final.
const SEEDING: u64 = 5;
const FINAL: u64 = race::LONGEST * 3 / 2;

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
        let menu = Menu::new(search::contenders(scenario, side)?, side, &options.vary)?;
        let optimise = Self { menu, goal, games: options.games, effort: options.effort };
        search::within_limit(optimise.games, optimise.games()).map(|()| optimise)
    }

    /// Climbs from each policy in turn, the most promising first, and gives where the climbs ended.
    fn summits(&self, lab: &Lab, starts: &[Recipe]) -> Vec<Recipe> {
        let mut race = self.race(lab.searching(0));
        let (_, mut seeded) = race.heat(&self.unchanged(), self.candidates(starts), SEEDING * race.glance);
        seeded.sort_by(|a, b| {
            self.goal.demerit(&a.1.metrics, 0.0).order(&self.goal.demerit(&b.1.metrics, 0.0))
        });
        let (mut trodden, mut summits) = (Vec::new(), Vec::new());
        for (mut holder, _) in seeded {
            while !trodden.contains(&holder.recipe) {
                trodden.push(holder.recipe.clone());
                let may_go_on = race.spent < self.effort && !lab.watch.stopped();
                match may_go_on.then(|| race.improve(&holder)).flatten() {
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
        let mut race = self.race(lab.searching(1));
        let best = |runners: Vec<race::Runner>, caution| {
            let demerit = |runner: &race::Runner| self.goal.demerit(&runner.1.metrics, caution);
            runners.into_iter().min_by(|a, b| demerit(a).order(&demerit(b)))
        };
        let (_, runners) = race.heat(&self.unchanged(), self.candidates(starts), FINAL * race.glance);
        let (holder, _) = best(runners, 0.0).expect("the starting policy is among them");
        let (_, runners) = race.heat(&holder, self.candidates(summits), FINAL * race.glance);
        let Some((summit, _)) = best(runners, 0.5) else { return holder };
        let pruned = race.prune(summit);
        let (held, mut runners) = race.heat(&holder, vec![pruned], FINAL * race.glance);
        let (summit, played) = runners.remove(0);
        let wins = match self.goal.demerit(&held.metrics, 0.5).breach {
            0.0 => {
                self.goal.allows(&played.metrics) && self.goal.gains(played.difference(self.goal.metric), 1.0)
            }
            _ => race.beats(&played, &held),
        };
        if wins { summit } else { holder }
    }

    fn race<'r>(&'r self, lab: Lab<'r>) -> Race<'r> {
        Race { menu: &self.menu, goal: &self.goal, lab, glance: self.glance(), spent: 0 }
    }

    fn glance(&self) -> u64 {
        (self.effort / GLANCES).clamp(GLANCE.0, GLANCE.1)
    }

    fn unchanged(&self) -> Candidate {
        self.menu.changed(&Recipe::default(), &[]).expect("the starting policy has been built")
    }

    fn candidates(&self, recipes: &[Recipe]) -> Vec<Candidate> {
        recipes.iter().filter_map(|recipe| self.menu.changed(recipe, &[])).collect()
    }

    /// The games of the final and of the confirmation.
    fn closing_games(&self) -> u64 {
        (2 * FINAL * self.glance())
            .saturating_add(self.games)
            .saturating_mul(self.menu.rivals.len() as u64 + 1)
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
        let starts = self.menu.starts();
        let summits = self.summits(lab, &starts);
        lab.watch.expect("Confirming on fresh dice", self.closing_games());
        let found = self.winner(lab, &starts, &summits);
        let rivals = self.menu.rivals.iter().map(|(_, built)| built);
        let arms: Vec<&dyn Game> =
            [&found.built].into_iter().chain(rivals).map(|built| &*built.game).collect();
        let played = lab.confirming().measure(&arms, 0..self.games);
        search::qualified(told::answer(self, lab, &found, &played), self.menu.start(), lab)
    }
}
