//! What is broken in my rules? Each finding comes of changing one thing and replaying the same dice.

mod decisions;
mod finding;
mod firings;
mod numbers;
mod prices;
mod skill;
#[cfg(test)]
mod tests;

use crate::search::{self, Setting};
use crate::variants::Measured;
use crate::{Answer, Lab, Question};
use engine::Result;
use engine::estimate::Unit;
use engine::game::{Game, Layout, Totals};
use engine::scenario::{Built, Scenario};
use finding::Report;
use rayon::prelude::*;

/// With more pairings of plans than this, changes are tried under a spread of them.
const MOST_SETUPS: usize = 9;
/// A share that moves by less than this has hardly moved.
const SLIGHT_SHARE: f64 = 0.01;
/// The same for any other metric, as a part of how much it varies from game to game.
const SLIGHT_SPREAD: f64 = 0.05;

pub struct Audit {
    /// Every policy, or pairing of plans, starting with the one that was set.
    setups: Vec<Setup>,
    /// The size of an experiment under one setup.
    games: u64,
}

struct Setup {
    /// Each side's policy.
    names: Vec<String>,
    built: Built,
    /// Whether changes are tried under it.
    is_tried: bool,
}

/// An audit under way.
struct Inquiry<'i> {
    lab: Lab<'i>,
    games: u64,
    layout: &'i Layout,
    /// Every setup and how it plays as it stands.
    played: Vec<(&'i Setup, Totals)>,
    tried: Vec<&'i Setup>,
    /// For each metric, the largest change that a player would not notice.
    slight: Vec<f64>,
}

impl Audit {
    /// `games` is the size of each experiment, which the policies share; first looks have a quarter of it.
    pub fn new(scenario: &Scenario, games: u64) -> Result<Self> {
        let sides: Vec<_> = (0..scenario.sides().len())
            .map(|side| search::contenders(scenario, side))
            .collect::<Result<_>>()?;
        let (ours, theirs) = (sides[0].len(), sides.get(1).map_or(1, Vec::len));
        let mut setups = Vec::new();
        for places in (0..ours * theirs).map(|place| [place / theirs, place % theirs]) {
            let policies = sides.iter().zip(places).map(|(side, place)| &side[place].0);
            let paired = policies
                .clone()
                .enumerate()
                .fold(scenario.clone(), |so_far, (side, policy)| so_far.with_policy(side, policy));
            // Two diagonals of the grid give every plan two opponents.
            let fewer = ours.min(theirs);
            let is_tried =
                ours * theirs <= MOST_SETUPS || (places[0] + fewer - places[1] % fewer) % fewer < 2;
            let names = policies.map(|policy| policy.name.clone()).collect();
            setups.extend(paired.with_spare_knobs().build().map(|built| Setup { names, built, is_tried }));
        }
        let tried = setups.iter().filter(|setup| setup.is_tried).count();
        let audit = Self { setups, games: games.div_ceil(tried as u64) };
        search::within_limit(games, audit.games()).map(|()| audit)
    }
}

impl Question for Audit {
    fn figures(&self) -> Option<Vec<String>> {
        Some(vec!["score".to_owned(), "decisions".to_owned()])
    }

    fn games(&self) -> u64 {
        let (built, tried) =
            (&self.setups[0].built, self.setups.iter().filter(|setup| setup.is_tried).count());
        let decisions: usize =
            decisions::all(&self.setups.iter().collect::<Vec<_>>()).iter().map(|it| 2 * it.arms()).sum();
        let each = decisions + built.params.iter().count() / 2 + built.game.layout().prices.len();
        self.games.saturating_mul((tried * each + skill::LOTS as usize * self.setups.len()) as u64)
    }

    fn answer(&self, lab: &Lab) -> Answer {
        lab.watch.expect("Auditing", self.games());
        let (built, mut report) = (&self.setups[0].built, Report::default());
        let (layout, lots) = (built.game.layout(), skill::play(&self.setups, lab, self.games));
        let totals = lots.iter().map(|lots| skill::merged(lots));
        let played: Vec<_> = self.setups.iter().zip(totals).collect();
        let slight = layout.metrics.iter().enumerate().map(|(index, metric)| {
            let spreads = played.iter().map(|(_, totals)| totals.moments[index].variance().sqrt());
            let spread = spreads.sum::<f64>() / played.len() as f64 / metric.denominator as f64;
            if metric.unit == Unit::Share { SLIGHT_SHARE } else { one_figure(SLIGHT_SPREAD * spread) }
        });
        let tried = self.setups.iter().filter(|setup| setup.is_tried).collect();
        let inquiry =
            Inquiry { lab: *lab, games: self.games, layout, slight: slight.collect(), played, tried };
        let skill = |inquiry: &Inquiry| skill::examine(inquiry, &lots);
        let stages: [&dyn Fn(&Inquiry) -> Report; 5] =
            [&skill, &firings::examine, &prices::examine, &decisions::examine, &numbers::examine];
        for stage in stages {
            // A stage that was cut short has not the games to bear its claims.
            let done = (!lab.watch.stopped()).then(|| stage(&inquiry)).filter(|_| !lab.watch.stopped());
            report.add(done.unwrap_or_default());
        }
        search::qualified(report.answer(&inquiry), built, lab)
    }
}

/// Rounded to one figure, and never 0, so that it can be quoted.
fn one_figure(number: f64) -> f64 {
    format!("{:.0e}", number.max(0.01)).parse().expect("it was written as a number")
}

impl Setup {
    fn name(&self) -> String {
        self.names.join(" v ")
    }

    /// Plays each of `edits` on the same dice, and compares it with the first. An edit that the
    /// game refuses gives `None`, and so do all if the first is refused.
    fn versus(&self, lab: &Lab, edits: &[Vec<Setting>], games: u64) -> Vec<Option<Measured>> {
        let build = |edit: &Vec<Setting>| {
            search::edited(&self.built.scenario, edit).build().ok().map(|built| built.game)
        };
        let built: Vec<Option<Box<dyn Game>>> = edits.par_iter().map(build).collect();
        if built[0].is_none() || lab.watch.stopped() {
            return vec![None; edits.len()];
        }
        let arms: Vec<&dyn Game> = built.iter().flatten().map(|game| &**game).collect();
        let mut played = lab.measure_like(self.built.game.layout(), &arms, 0..games).into_iter();
        built.iter().map(|game| game.as_ref().and_then(|_| played.next())).collect()
    }
}

impl Inquiry<'_> {
    /// The rules and players as they were set.
    fn built(&self) -> &Built {
        &self.played[0].0.built
    }

    fn is_duel(&self) -> bool {
        self.built().scenario.sides().len() > 1
    }

    /// The games of a first look.
    fn glance(&self) -> u64 {
        self.games.div_ceil(4)
    }

    fn mean(&self, totals: &Totals, metric: usize) -> f64 {
        search::mean(&self.layout.metrics[metric], &totals.moments[metric])
    }

    /// "8 policies", "16 pairings of plans".
    fn setups(&self, count: usize) -> String {
        let nouns =
            if self.is_duel() { ["pairing of plans", "pairings of plans"] } else { ["policy", "policies"] };
        format!("{count} {}", nouns[usize::from(count != 1)])
    }

    /// The story metric, and the score if that is another.
    fn headline(&self) -> Vec<usize> {
        let mut metrics = vec![self.layout.story, self.layout.score];
        metrics.dedup();
        metrics
    }
}
