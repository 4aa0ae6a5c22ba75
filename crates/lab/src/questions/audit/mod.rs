//! What is broken in my rules? Each finding comes of changing one thing and replaying the same dice.

mod balance;
mod best;
mod decisions;
mod firings;
mod group_testing;
mod interest;
mod levels;
mod numbers;
mod rolls;
mod score;
#[cfg(test)]
mod tests;
mod unrollable;

use super::Question;
use crate::findings::{self, Found, Measured, Setting, Subject};
use crate::input::Input;
use crate::play::{Lab, Playable, contenders, edited, playable};
use crate::search::both::for_its_size;
use crate::search::changed_plan;
use engine::Result;
use engine::estimate::{Estimate, Unit};
use engine::game::{Layout, Totals};
use engine::learning::JUDGEMENT;
use engine::moves::Move;
use engine::params::Param;
use engine::scenario::{Built, Policy};

/// With more pairings of plans than this, changes are tried under a spread of them.
const MOST_SETUPS: usize = 9;
/// However many pairings there are, together they play no more than so many experiments for their balance.
const MOST_IN_BALANCE: u64 = 5;
/// No edit is judged on fewer games under a setup.
const FEWEST_GAMES: u64 = 48;
/// A share that moves by less than this has hardly moved.
const SLIGHT_SHARE: f64 = 0.01;
/// The same for any other metric, as a part of how much it varies from game to game.
const SLIGHT_SPREAD: f64 = 0.05;
/// The search for stronger play has this part of the games of `optimise`: for one side, and for both.
const SEARCH_PART: u64 = 4;
const PRACTICE_PART: u64 = 12;

pub(super) struct Audit {
    /// Each side's ready-made policies, starting with the one that was set.
    players: Vec<Vec<(String, Built)>>,
    /// The size of an experiment, which the setups share; first looks have a quarter of it.
    games: u64,
    /// The games of the search for a policy, or of the veterans' practice.
    effort: u64,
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
    /// The rules and players as they were set.
    built: &'i Built,
    layout: &'i Layout,
    headline: Vec<usize>,
    /// Every setup and how it plays as it stands.
    played: Vec<(&'i Setup, Totals)>,
    tried: Vec<&'i Setup>,
    /// For each metric, the largest change that a player would not notice.
    slight: Vec<f64>,
}

impl Audit {
    pub(super) fn new(ask: &request::Whole, input: &mut Input) -> Result<Self> {
        let (built, usual) = input.written(&ask.scenario)?;
        let scenario = &built.scenario;
        let players = (0..scenario.sides().len())
            .map(|side| contenders(scenario, side))
            .collect::<Result<_>>()?;
        let games = input.games_or(usual.audit);
        let is_edited = |it: &Param| it.changed() && scenario.side_of(&it.key).is_none();
        let usual_effort = match scenario.sides().len() {
            1 => usual.optimise / SEARCH_PART,
            _ if built.params.iter().any(is_edited) => {
                for_its_size(usual.practice / PRACTICE_PART, &built)
            }
            // A printed battle's own veterans have practised it for millions of games.
            _ => 0,
        };
        let effort = (usual_effort as f64 * (games as f64 / usual.audit as f64).min(4.0)) as u64;
        Ok(Self {
            players,
            games,
            effort,
        })
    }

    /// Every policy, or pairing of plans, starting with the one that was set; and each one's share of an experiment.
    fn setups(&self, sides: &[Vec<(String, Built)>]) -> (Vec<Setup>, u64) {
        let scenario = &sides[0][0].1.scenario;
        let ours = sides[0].len();
        let theirs = sides.get(1).map_or(1, Vec::len);
        let mut setups = Vec::new();
        for places in (0..ours * theirs).map(|place| [place / theirs, place % theirs]) {
            let mut names = Vec::new();
            let mut paired = scenario.clone().with_spare_knobs();
            for (side, (name, built)) in sides
                .iter()
                .zip(places)
                .map(|(side, at)| &side[at])
                .enumerate()
            {
                names.push(name.clone());
                paired = paired.with_policy(side, built.scenario.policy(side));
            }
            // Two diagonals of the grid give every plan two opponents.
            let fewer = ours.min(theirs);
            let is_tried =
                ours * theirs <= MOST_SETUPS || (places[0] + fewer - places[1] % fewer) % fewer < 2;
            // A mix's keys are not those of a plan, and any written order would only tie a veteran's hands.
            let is_a_plan = |policy: &Policy| policy.plans().len() == 1 && !policy.gives(JUDGEMENT);
            let is_plain = (0..sides.len()).all(|side| is_a_plan(paired.policy(side)));
            let is_tried = setups.is_empty() || (is_tried && is_plain);
            setups.extend(paired.build().map(|built| Setup {
                names,
                built,
                is_tried,
            }));
        }
        let tried = setups.iter().filter(|setup| setup.is_tried).count();
        (setups, self.games.div_ceil(tried as u64))
    }
}

fn tried(setups: &[Setup]) -> Vec<&Setup> {
    setups.iter().filter(|setup| setup.is_tried).collect()
}

/// About how many games the experiments play, at so many `games` each.
fn experiments(setups: &[Setup], games: u64) -> u64 {
    let built = &setups[0].built;
    let tried = tried(setups);
    let decisions: usize = decisions::all(&tried)
        .iter()
        .map(|it| 2 * it.answers.len())
        .sum();
    let each = decisions + built.params.iter().count() / 2 + built.game.layout().prices.len();
    games.saturating_mul((tried.len() * each + balance::LOTS as usize * setups.len()) as u64)
}

impl Question for Audit {
    fn games(&self) -> u64 {
        let (setups, games) = self.setups(&self.players);
        experiments(&setups, games).saturating_add(self.effort)
    }

    fn answer(&self, lab: &Lab) -> Found {
        lab.watch.expect("Searching for stronger play", self.effort);
        let mut players = self.players.clone();
        let best = self.best(lab, &mut players);
        let (setups, games) = self.setups(&players);
        lab.watch.expect("Auditing", experiments(&setups, games));
        let built = &setups[0].built;
        let layout = built.game.layout();
        let in_balance = self.games.saturating_mul(MOST_IN_BALANCE) / setups.len() as u64;
        let lots = balance::play(&setups, lab, games.min(in_balance));
        let played: Vec<_> = setups
            .iter()
            .zip(lots.iter().map(|lots| balance::merged(lots)))
            .collect();
        let slight = layout.metrics.iter().enumerate().map(|(index, metric)| {
            let spreads = played
                .iter()
                .map(|(_, totals)| totals.moments[index].variance().sqrt());
            let spread = spreads.sum::<f64>() / played.len() as f64 / metric.denominator as f64;
            if metric.unit == Unit::Share {
                SLIGHT_SHARE
            } else {
                one_figure(SLIGHT_SPREAD * spread)
            }
        });
        let slight = slight.collect();
        let headline = Subject::from(built).headline();
        let inquiry = Inquiry {
            lab: *lab,
            games,
            built,
            layout,
            headline,
            slight,
            played,
            tried: tried(&setups),
        };
        let strongest = best.as_ref().and_then(|best| {
            let names: Vec<_> = best.sides.iter().map(|side| side.name.clone()).collect();
            setups.iter().find(|setup| setup.names == names)
        });
        Found::Audit(Box::new(findings::Audit {
            setups: setups.iter().map(Setup::name).collect(),
            tried: inquiry.tried.len(),
            games,
            best,
            balance: inquiry.stage(|inquiry| balance::examine(inquiry, &lots)),
            firings: inquiry.stage(firings::examine),
            rolls: inquiry.stage(|inquiry| rolls::examine(inquiry, &lots[0])),
            unrollable: inquiry.stage(unrollable::examine),
            levels: inquiry.stage(levels::examine),
            scores: inquiry.stage(score::examine),
            decisions: inquiry.stage(decisions::examine),
            numbers: inquiry.stage(numbers::examine),
            when_decided: interest::when_decided(lab, &setups[0], self.games),
            stakes: strongest.and_then(|setup| interest::stakes(lab, setup, self.games)),
            masters_lead: strongest
                .and_then(|setup| interest::masters_lead(lab, setup, self.games)),
            slight: inquiry.slight,
        }))
    }
}

/// Rounded to one figure, and never 0, so that it can be quoted.
fn one_figure(number: f64) -> f64 {
    format!("{:.0e}", number.max(0.01))
        .parse()
        .expect("it was written as a number")
}

impl Setup {
    fn name(&self) -> String {
        self.names.join(" v ")
    }

    /// `None` if the game refuses it. An edit of one plan leaves the rules shared, so that its games need be played only where they differ.
    fn with(&self, edit: &[Setting]) -> Option<Playable> {
        let Built { scenario, game, .. } = &self.built;
        let Some((first_key, _)) = edit.first() else {
            return Some(game.clone());
        };
        let is_of_one_plan = |&side: &usize| {
            let mut keys = edit.iter().map(|(key, _)| key);
            scenario.policy(side).plans().len() == 1
                && keys.all(|key| scenario.side_of(key) == Some(side))
        };
        let Some(side) = scenario.side_of(first_key).filter(is_of_one_plan) else {
            return playable(&edited(scenario, edit));
        };
        let change = Move {
            set: edit.to_vec(),
            drop: Vec::new(),
        };
        let checked = changed_plan(&self.built, side, &change)?;
        Some(game.with_plan(side, &checked.plan))
    }

    /// Plays each of `edits` on the same dice, and compares it with the first. An edit that the
    /// game refuses gives `None`, and so do all if the first is refused.
    fn versus(&self, lab: &Lab, edits: &[Vec<Setting>], games: u64) -> Vec<Option<Measured>> {
        let game = |edit: &Vec<Setting>| (!lab.watch.stopped()).then(|| self.with(edit))?;
        let played = lab.play(self.built.game.layout(), edits, game, 0..games);
        if played[0].is_some() {
            played
        } else {
            vec![None; edits.len()]
        }
    }
}

impl Inquiry<'_> {
    fn stage<T: Default>(&self, examine: impl Fn(&Self) -> T) -> T {
        let goes_on = || !self.lab.watch.stopped();
        goes_on()
            .then(|| examine(self))
            .filter(|_| goes_on())
            .unwrap_or_default()
    }

    /// The games of a first look.
    fn glance(&self) -> u64 {
        self.games.div_ceil(4)
    }

    /// A change in `metric`, turned so that more is better for `side`.
    fn good(&self, by: Estimate, metric: usize, side: usize) -> Estimate {
        by.times(self.layout.metrics[metric].direction(side))
    }

    /// Whether an edit has surely moved the `metric` more than slightly.
    fn is_clear(&self, played: &Measured, metric: usize) -> bool {
        let by = played.difference(metric);
        by.low.max(-by.high) > self.slight[metric]
    }

    fn estimate(&self, totals: &Totals, metric: usize) -> Estimate {
        self.layout.metrics[metric].estimate(&totals.moments[metric])
    }

    /// The setup with the best mean of `metric` for the first side.
    fn best_at(&self, metric: usize) -> &Setup {
        let worth = |totals| self.good(self.estimate(totals, metric), metric, 0).mean;
        self.played
            .iter()
            .rev()
            .max_by(|a, b| worth(&a.1).total_cmp(&worth(&b.1)))
            .expect("there is a setup")
            .0
    }

    /// Each price that is not 0, and the setting that would make it so.
    fn prices(&self) -> Vec<(&Param, Setting)> {
        let prices = self
            .layout
            .prices
            .iter()
            .filter_map(|key| self.built.params.get(key));
        let priced = prices.filter(|price| price.number().is_some_and(|number| number != 0.0));
        priced
            .map(|price| (price, (price.key.clone(), price.value_at(0.0))))
            .collect()
    }
}
