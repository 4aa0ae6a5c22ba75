//! How far do the results and conclusions depend on the numbers that we had to guess?

mod claims;
mod draws;
#[cfg(test)]
mod tests;

use super::Question;
use crate::GameDefaults;
use crate::findings::{self, Claim, Conclusion, Found, Measured, Verdict};
use crate::input::lineup::Arm;
use crate::input::vary::Vary;
use crate::input::{self, Input};
use crate::play::Lab;
use engine::estimate::grouped;
use engine::game::Game;
use engine::{Problem, Result};
use rayon::prelude::*;

const USUAL_DRAWS: u64 = 200;
const MOST_DRAWS: u64 = 10_000;
/// Draws built at once.
const LOT: usize = 8;
/// The rules as they stand get this many draws' worth of games.
const STANDING: u64 = 10;
/// The dice that draw the guesses.
const GUESSING: u64 = u64::from_be_bytes(*b"guessing");

pub(super) struct Assumed {
    arms: Vec<Arm>,
    guesses: Vec<Vary>,
    metrics: Vec<usize>,
    claims: Vec<Claim>,
    draws: u64,
    games: u64,
}

impl Assumed {
    pub(super) fn new(ask: &request::Sensitivity, input: &mut Input) -> Result<Self> {
        let lineup = input.lineup(&ask.scenario)?;
        let arms = input.arms(&lineup)?;
        let draws = ask.draws.unwrap_or(USUAL_DRAWS);
        let guesses = draws::guesses(&arms[0].built, ask.rulings)?;
        if !ask.vary.is_empty() {
            return Err(
                Problem::new("--assumed varies all the guesses, so it takes no --vary")
                    .help("leave one out"),
            );
        } else if arms.len() > 2 {
            let cause = format!(
                "--assumed sets two policies against each other, not {}",
                arms.len()
            );
            return Err(Problem::new(cause).help("name one or two"));
        } else if !(2..=MOST_DRAWS).contains(&draws) {
            return Err(
                Problem::new(format!("--draws must be from 2 to {}", grouped(MOST_DRAWS)))
                    .help(format!("leave it out for {USUAL_DRAWS}")),
            );
        } else if guesses.is_empty() {
            return Err(
                Problem::new("this scenario has no assumed numbers left to vary")
                    .help("a number that you have changed is yours, and is held still"),
            );
        }
        let layout = arms[0].built.game.layout();
        let metrics = input::metrics(&ask.metric, layout, [layout.outcome, layout.score])?;
        let claims = claims::claims(&lineup, &arms, &metrics, &ask.claim)?;
        let usual = GameDefaults::of(&lineup.scenario)?.games.assumed;
        let games = input.games_each(usual, (draws + STANDING) * arms.len() as u64);
        Ok(Self {
            arms,
            guesses,
            metrics,
            claims,
            draws,
            games,
        })
    }

    /// The finished draws, and how many of them lost a guess to a clash. Each has dice of its own,
    /// so that draws are independent, and the arms of one draw share them.
    fn play(&self, lab: &Lab) -> (Vec<Vec<Measured>>, usize) {
        let mut draws = Vec::new();
        let mut clashes = 0;
        let seed = lab.fresh(GUESSING).seed;
        let numbers: Vec<u64> = (0..self.draws).collect();
        for lot in numbers.chunks(LOT).take_while(|_| !lab.watch.stopped()) {
            let built: Vec<_> = lot
                .par_iter()
                .map(|&at| draws::draw(&self.guesses, &self.arms, seed, at))
                .collect();
            for (number, (arms, clashed)) in lot.iter().zip(built) {
                let arms: Vec<&dyn Game> = arms.iter().map(|built| &*built.game).collect();
                let first = (STANDING + number) * self.games;
                let measured = lab.alike(
                    self.arms[0].built.game.layout(),
                    &arms,
                    first..first + self.games,
                );
                if measured[0].games < self.games {
                    return (draws, clashes);
                }
                draws.push(measured);
                clashes += usize::from(clashed);
            }
        }
        (draws, clashes)
    }
}

impl Question for Assumed {
    fn games(&self) -> u64 {
        (self.draws + STANDING) * self.arms.len() as u64 * self.games
    }

    fn answer(&self, lab: &Lab) -> Found {
        lab.watch.expect("Trying other guesses", self.games());
        let arms: Vec<&dyn Game> = self.arms.iter().map(|arm| &*arm.built.game).collect();
        let stand = lab.alike(arms[0].layout(), &arms, 0..STANDING * self.games);
        let (draws, clashes) = self.play(lab);
        let conclusions = self
            .claims
            .iter()
            .map(|claim| claim.for_leader(&stand))
            .map(|claim| {
                let count = |verdict| {
                    draws
                        .iter()
                        .filter(|arms| claim.judge(arms) == verdict)
                        .count() as u64
                };
                let sets = [Verdict::Holds, Verdict::Fails, Verdict::TooClose].map(count);
                Conclusion {
                    as_it_stands: claim.judge(&stand),
                    sets,
                    claim,
                }
            });
        Found::Assumed(findings::Assumed {
            arms: self.arms.iter().map(|arm| arm.name.clone()).collect(),
            metrics: self.metrics.clone(),
            varied: self
                .guesses
                .iter()
                .map(|guess| guess.param.clone())
                .collect(),
            games: self.games,
            conclusions: conclusions.collect(),
            stand,
            draws,
            clashes,
        })
    }
}
