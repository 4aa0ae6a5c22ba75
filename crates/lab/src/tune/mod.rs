//! The smallest printable edit that brings the game to its targets.

mod aim;
mod descent;
mod dial;
mod gauge;
mod model;
mod players;
mod told;

use crate::range::{Reach, Vary};
use crate::search::{self, Setting};
use crate::{Answer, Lab, Question};
use aim::Aim;
use dial::{Dial, Edit};
use engine::estimate::Estimate;
use engine::scenario::{Built, Scenario};
use engine::{Problem, Result};
use gauge::Gauge;
use players::{Picks, Players};

/// How many edits are offered: the smallest, and its alternatives.
const OFFERS: usize = 3;
/// An edit that moves a cell by so many steps is worth spreading over more cells.
const HARSH: f64 = 6.0;

/// What `tune` is asked, as typed.
#[derive(Clone, Debug, Default)]
pub struct TuneOptions {
    pub targets: Vec<String>,
    pub vary: Vec<String>,
    pub tolerances: Vec<String>,
    /// The targets must hold when each side picks its best built-in policy for the edited rules.
    pub against_best: bool,
    /// Games that confirm each edit.
    pub games: u64,
    /// Games after which the search starts nothing new.
    pub effort: u64,
}

pub struct Tune {
    built: Built,
    aims: Vec<Aim>,
    dials: Vec<Dial>,
    players: Players,
    games: u64,
    effort: u64,
}

/// An edit, measured on dice that the search never saw.
struct Offer {
    settings: Vec<Setting>,
    picks: Picks,
    estimates: Vec<Estimate>,
    games: u64,
    reached: bool,
}

impl Tune {
    pub fn new(scenario: &Scenario, options: &TuneOptions) -> Result<Self> {
        let built = scenario.build()?;
        let aims = Aim::parse_all(&options.targets, &options.tolerances, built.game.layout())?;
        let varied = Vary::parse_all(&options.vary, &built.params, Reach::Numbers)?;
        if varied.is_empty() {
            return Err(Problem::new("nothing may move").help("name some keys, as in --vary 'hazards.*'"));
        }
        let of_policy = |vary: &Vary| scenario.side_of(&vary.param.key).is_some();
        if let Some(vary) = varied.iter().find(|vary| options.against_best && of_policy(vary)) {
            let cause = format!(
                "`{}` is a player's choice, and --against best leaves those to the players",
                vary.param.key
            );
            return Err(Problem::new(cause).help("vary only rules, or leave out --against best"));
        }
        let dials = varied.iter().map(|vary| Dial::new(vary, of_policy(vary))).collect::<Result<_>>()?;
        let players =
            if options.against_best { Players::best(&built, aims[0].target.metric)? } else { Players::AsSet };
        let tune = Self { built, aims, dials, players, games: options.games, effort: options.effort };
        search::within_limit(tune.games, tune.games()).map(|()| tune)
    }

    fn confirm(&self, lab: &Lab, settings: Vec<Setting>) -> Option<Offer> {
        let scenario = search::edited(&self.built.scenario, &settings);
        let (picks, games, estimates) =
            self.players.play(&lab.confirming(), self.built.game.layout(), &scenario, self.games)?;
        let reached = self.aims.iter().all(|aim| aim.is_met(estimates[aim.target.metric].mean));
        Some(Offer { settings, picks, estimates, games, reached })
    }

    /// The smallest edit found, a gentler one if that is harsh, and others that do without its cells.
    /// Also whether the search ended for want of any way nearer, and not for want of games.
    fn edits(&self, lab: &Lab) -> (Vec<Edit>, bool) {
        let mut gauge = Gauge::new(self, lab.searching(0));
        let all = || 0..self.dials.len();
        let every: Vec<usize> = all().collect();
        let (mut first, mut hit) = descent::descend(&mut gauge, &Edit::default(), &every, self.effort / 2);
        if !hit && gauge.spent() < self.effort {
            let is_stuck = gauge.spent() < self.effort / 2;
            if is_stuck {
                gauge.persevere();
            }
            let (edit, hits) = descent::descend(&mut gauge, &first, &every, self.effort);
            if hits || !is_stuck {
                (first, hit) = (edit, hits);
            }
        }
        let is_hopeless = !hit && gauge.spent() < self.effort;
        let longest = first.longest(&self.dials);
        let mut gentler = if longest >= HARSH { vec![longest * 0.75, longest * 0.5] } else { Vec::new() };
        // Where no edit can do without all of the earlier ones' cells, it does without one of the first's.
        let (mut is_apart, mut spared) =
            (true, Some(first.cells()).filter(|cells| cells.len() > 1).unwrap_or_default());
        let mut edits = vec![first];
        while hit && edits.len() < OFFERS && gauge.spent() < self.effort && !lab.watch.stopped() {
            let limit = gauge.spent() + (self.effort - gauge.spent()) / (OFFERS - edits.len()) as u64;
            let takes_turn = !is_apart || edits.len() > 1;
            gauge.most_steps = gentler.pop_if(|_| takes_turn).unwrap_or(f64::INFINITY);
            let dials: Vec<usize> = if gauge.most_steps.is_finite() {
                all().collect()
            } else if is_apart {
                all().filter(|dial| edits.iter().all(|edit| !edit.moves(*dial))).collect()
            } else if let Some(without) = spared.pop() {
                all().filter(|dial| *dial != without).collect()
            } else {
                break;
            };
            match descent::descend(&mut gauge, &Edit::default(), &dials, limit) {
                (edit, true) if edits.iter().all(|old| old.cells() != edit.cells()) => {
                    gentler.retain(|_| gauge.most_steps.is_infinite());
                    edits.push(edit);
                }
                _ => is_apart &= gauge.most_steps.is_finite(),
            }
        }
        edits.sort_by(|a, b| a.bulk(&self.dials).total_cmp(&b.bulk(&self.dials)));
        (edits, is_hopeless)
    }
}

impl Question for Tune {
    fn figures(&self) -> Option<Vec<String>> {
        let metrics = &self.built.game.layout().metrics;
        let further = self.aims[1..].iter().map(|aim| format!("tune-{}", metrics[aim.target.metric].name));
        Some(["tune".to_owned()].into_iter().chain(further).collect())
    }

    fn games(&self) -> u64 {
        let confirming = self.players.cost(self.games).saturating_mul(1 + OFFERS as u64);
        confirming.saturating_add(self.effort)
    }

    fn answer(&self, lab: &Lab) -> Answer {
        lab.watch.expect("Playing the rules as they stand", self.players.cost(self.games));
        let before = self.confirm(lab, Vec::new()).expect("the rules as they stand have been built");
        let (mut offers, mut is_hopeless) = (Vec::new(), false);
        if !before.reached && !lab.watch.stopped() {
            lab.watch.expect("Searching for an edit", self.effort);
            let edits;
            (edits, is_hopeless) = self.edits(lab);
            lab.watch.expect("Confirming on fresh dice", self.players.cost(self.games) * edits.len() as u64);
            let settings = edits.iter().map(|edit| edit.settings(&self.dials)).filter(|set| !set.is_empty());
            offers.extend(settings.filter_map(|settings| self.confirm(lab, settings)));
        }
        if offers.iter().any(|offer| offer.reached) {
            offers.retain(|offer| offer.reached);
        } else {
            offers.truncate(1);
        }
        search::qualified(told::answer(self, lab, &before, &offers, is_hopeless), &self.built, lab)
    }
}

#[cfg(test)]
mod tests;
