//! Which policy is best, and did my edit help? Every arm is played on the same dice.

#[cfg(test)]
mod tests;

use super::Question;
use crate::GameDefaults;
use crate::findings::{self, Found, Grid, Plan};
use crate::input::lineup::{Arm, Lineup, few_enough};
use crate::input::{self, Input};
use crate::play::Lab;
use crate::play::zero_sum::{Mixes, solve};
use engine::estimate::Estimate;
use engine::game::Game;
use engine::mix::{Lot, Mix};
use engine::words::distinct;
use engine::{Problem, Result};

/// The dice on which best play is measured, which the grid never saw.
const BEST_PLAY: u64 = u64::from_be_bytes(*b"bestplay");

pub(super) struct Compare {
    arms: Vec<Arm>,
    /// With their plans' shares still to be found.
    grids: Vec<Grid>,
    headlines: Vec<String>,
    side: usize,
    games: u64,
    takes_a_second_look: bool,
}

impl Compare {
    pub(super) fn new(ask: &request::Compare, input: &mut Input) -> Result<Self> {
        let lineups: Vec<_> = ask
            .scenarios
            .iter()
            .map(|name| input.lineup(name))
            .collect::<Result<_>>()?;
        let Some(first) = lineups.first().map(|it| &it.scenario) else {
            return Err(Problem::new("name a scenario to compare"));
        };
        if let Some(other) = lineups
            .iter()
            .find(|other| other.scenario.ruleset() != first.ruleset())
        {
            let first = &first.name;
            let other = &other.scenario.name;
            return Err(Problem::new(format!("`{first}` and `{other}` are different games")).help(
                "compare versions of one game, such as a built-in scenario and your file that extends it",
            ));
        }
        let usual = GameDefaults::of(first)?.games.compare;
        let only = lineups.len() == 1;
        let mut arms = Vec::new();
        let mut grids = Vec::new();
        let mut side = 0;
        for (name, lineup) in distinct(lineups.iter().map(|it| it.scenario.name.clone()))
            .into_iter()
            .zip(lineups)
        {
            let lineup = if ask.alone {
                lineup
            } else {
                filled(lineup, only)?
            };
            let mut own = input
                .arms(&lineup)
                .map_err(|why| if only { why } else { why.during(&name) })?;
            let alone = own.len() == 1;
            for arm in own.iter_mut().filter(|_| !only) {
                arm.name = if alone {
                    name.clone()
                } else {
                    format!("{name}, {}", arm.name)
                };
            }
            let plans = |side| {
                lineup.played(side).into_iter().map(|(name, _)| Plan {
                    name,
                    share: 0.0,
                    is_close: false,
                })
            };
            match lineup.policies.iter().map(Vec::len).collect::<Vec<_>>()[..] {
                [(2..), (2..)] => {
                    let plans = [0, 1].map(|side| plans(side).collect());
                    grids.push(Grid {
                        name,
                        start: arms.len(),
                        plans,
                        best: None,
                    });
                }
                [1, (2..)] if only => side = 1,
                _ => {}
            }
            arms.extend(own);
            few_enough(arms.len())?;
        }
        if arms.len() < 2 {
            return Err(Problem::new("there is only one thing here to compare")
                .help("name a second policy or scenario, or no policy at all to rank the built-in ones"));
        }
        let layout = arms[0].built.game.layout();
        let chosen = input::metrics(&ask.metric, layout, [layout.outcome, layout.score])?;
        let headlines: Vec<_> = chosen
            .iter()
            .map(|&metric| layout.metrics[metric].name.clone())
            .collect();
        for arm in &arms {
            input::metrics(&headlines, arm.built.game.layout(), [])
                .map_err(|why| why.during(&arm.name))?;
        }
        Ok(Self {
            games: input.games_each(usual, arms.len() as u64),
            arms,
            grids,
            headlines,
            side,
            takes_a_second_look: true,
        })
    }

    /// The paired difference from the best arm to the next. Only those against the first arm are to
    /// hand, so any other pair plays the same games again.
    fn lead(&self, found: &findings::Compare, metric: &str, lab: &Lab) -> Option<Estimate> {
        let order = found.order(metric);
        let games = found.arms[0].played.games;
        let pair = [order[0], order[1]];
        if pair.contains(&0) {
            return Some(found.difference(pair[0] + pair[1], metric));
        } else if lab.watch.stopped() {
            return None;
        }
        lab.watch.expect("Separating the first two", 2 * games);
        let (next, _) = lab
            .paired(
                &pair.map(|arm| &*self.arms[arm].built.game),
                0..games,
                false,
            )
            .remove(1);
        (next.games == games).then(|| next.difference(found.place(pair[1], metric)))
    }

    /// Solves each grid, and then plays it with both sides rolling for their plans.
    fn best_play(&self, found: &findings::Compare, lab: &Lab) -> Vec<Grid> {
        let mut grids = self.grids.clone();
        let games = found.arms[0].played.games;
        let mut mixtures = Vec::new();
        for Grid { start, plans, .. } in &mut grids {
            let width = plans[1].len();
            let arms = &found.arms[*start..];
            let cells: Vec<_> = arms
                .iter()
                .map(|arm| arm.played.metrics[arm.subject.score])
                .collect();
            let means = cells
                .chunks(width)
                .take(plans[0].len())
                .map(|row| row.iter().map(|it| it.mean).collect());
            let Mixes { rows, columns } = solve(&means.collect::<Vec<_>>());
            share(&mut plans[0], &rows, &columns, |own, other| {
                cells[own * width + other]
            });
            share(&mut plans[1], &columns, &rows, |own, other| {
                cells[other * width + own]
            });
            let lot = |plans: &Vec<Plan>| Lot {
                side: String::new(),
                plans: plans
                    .iter()
                    .map(|plan| (plan.name.clone(), 100.0 * plan.share))
                    .collect(),
            };
            let pairings = self.arms[*start..][..plans[0].len() * width]
                .iter()
                .map(|arm| arm.built.game.clone());
            // A plan of the grid may itself be a mix.
            mixtures.push(Mix::new(
                plans.iter().map(lot).collect(),
                pairings.collect(),
                1,
            ));
        }
        if let Ok(mixtures) = mixtures.into_iter().collect::<Result<Vec<_>>>()
            && !lab.watch.stopped()
        {
            let mixtures: Vec<&dyn Game> = mixtures
                .iter()
                .map(|mixture| mixture as &dyn Game)
                .collect();
            lab.watch.expect(
                "Checking the best of these plans",
                games * mixtures.len() as u64,
            );
            for (grid, (best, _)) in
                grids
                    .iter_mut()
                    .zip(lab.fresh(BEST_PLAY).paired(&mixtures, 0..games, false))
            {
                grid.best = Some(best).filter(|best| best.games == games);
            }
        }
        grids
    }
}

/// Gives one side's plans their shares, and marks the unused ones that do about as well against the `enemy`.
fn share(plans: &mut [Plan], mix: &[f64], enemy: &[f64], cell: impl Fn(usize, usize) -> Estimate) {
    let reply = |own| {
        let parts = enemy
            .iter()
            .enumerate()
            .map(|(other, share)| (cell(own, other), share));
        parts.fold((0.0, 0.0), |(mean, half), (cell, share)| {
            (mean + share * cell.mean, half + share * cell.half_width())
        })
    };
    let (value, margin) = reply(
        (0..mix.len())
            .rev()
            .max_by(|&a, &b| mix[a].total_cmp(&mix[b]))
            .unwrap_or(0),
    );
    for (own, plan) in plans.iter_mut().enumerate() {
        let (mean, half): (f64, f64) = reply(own);
        plan.share = mix[own];
        plan.is_close = mix[own] == 0.0 && (mean - value).abs() <= half.hypot(margin);
    }
}

/// `lineup` with the policies that go without saying. Where none is named, one scenario plays all its
/// built-in policies and several play their own; two sides play all their plans either way.
fn filled(
    Lineup {
        scenario,
        mut policies,
    }: Lineup,
    only: bool,
) -> Result<Lineup> {
    let lone = only && policies.iter().all(|named| named.len() == 1);
    let sides = policies.len();
    for (side, named) in policies.iter_mut().enumerate() {
        let own = scenario.policy(side);
        if lone || (named.is_empty() && (only || sides > 1)) {
            let others = if lone {
                named.clone()
            } else {
                scenario.built_in_policies(side)?
            };
            *named = [own.clone()]
                .into_iter()
                .chain(others.into_iter().filter(|it| it.name != own.name))
                .collect();
        }
    }
    Ok(Lineup { scenario, policies })
}

impl Question for Compare {
    /// The arms, and then each grid's best play or each ranking's first two.
    fn games(&self) -> u64 {
        let rematches = if self.arms.len() > 2 {
            2 * self.headlines.len()
        } else {
            0
        };
        self.games
            * (self.arms.len()
                + if self.grids.is_empty() {
                    rematches
                } else {
                    self.grids.len()
                }) as u64
    }

    fn want_a_glance(&mut self) {
        self.takes_a_second_look = false;
    }

    fn answer(&self, lab: &Lab) -> Found {
        let lab = &match self.takes_a_second_look {
            true => lab.checking(),
            false => *lab,
        };
        let games: Vec<&dyn Game> = self.arms.iter().map(|arm| &*arm.built.game).collect();
        lab.watch
            .expect("Comparing", self.games * games.len() as u64);
        let ranked = self.grids.is_empty();
        let arms = self
            .arms
            .iter()
            .zip(lab.paired(&games, 0..self.games, ranked))
            .map(|(arm, (played, totals))| {
                let figures = if ranked {
                    arm.built.game.describe(&totals, &[]).figures
                } else {
                    Vec::new()
                };
                findings::Arm {
                    name: arm.name.clone(),
                    subject: (&arm.built).into(),
                    played,
                    figures,
                }
            });
        let arms = arms.collect();
        let headlines = self.headlines.clone();
        let mut found = findings::Compare {
            arms,
            headlines,
            side: self.side,
            leads: Vec::new(),
            grids: Vec::new(),
        };
        if ranked {
            found.leads = self
                .headlines
                .iter()
                .map(|metric| self.lead(&found, metric, lab))
                .collect();
        } else {
            found.grids = self.best_play(&found, lab);
        }
        Found::Compare(found)
    }
}
