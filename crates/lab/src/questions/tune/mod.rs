//! The smallest printable edit that brings the game to its targets.

mod aim;
mod descent;
mod dial;
mod model;
mod players;
#[cfg(test)]
mod tests;
mod trials;

use super::Question;
use crate::findings::{self, Aim, Found, Offer};
use crate::input::Input;
use crate::input::vary::{Reach, Vary};
use crate::play::{Lab, edited};
use dial::{Dial, Edit};
use engine::scenario::Built;
use engine::{Problem, Result};
use players::Players;
use trials::Trials;

/// How many edits are offered: the smallest, and its alternatives.
const OFFERS: usize = 3;
/// An edit that moves a cell by so many steps is worth spreading over more cells.
const HARSH: f64 = 6.0;

pub(super) struct Tune {
    built: Built,
    aims: Vec<Aim>,
    dials: Vec<Dial>,
    players: Players,
    /// Games that confirm each edit.
    games: u64,
    /// Games after which the search starts nothing new.
    effort: u64,
}

impl Tune {
    pub(super) fn new(ask: &request::Tune, input: &mut Input) -> Result<Self> {
        let ((built, usual), against_best) = (input.built(&ask.scenario)?, ask.against.is_some());
        let aims = Aim::parse_all(&ask.target, &ask.tolerance, built.game.layout())?;
        let varied = Vary::parse_all(&ask.vary, &built.params, Reach::Numbers)?;
        let of_policy = |vary: &Vary| built.scenario.side_of(&vary.param.key).is_some();
        if varied.is_empty() {
            return Err(Problem::new("nothing may move").help("name some keys, as in --vary 'hazards.*'"));
        } else if let Some(flag) = input.request.rules.players.keys().next().filter(|_| against_best) {
            return Err(
                Problem::new(format!("--against best cannot be used with --{flag}")).help("leave one out")
            );
        } else if let Some(Vary { param, .. }) = varied.iter().find(|vary| against_best && of_policy(vary)) {
            let cause = format!(
                "`{}` is a player's choice, and --against best leaves those to the players",
                param.key
            );
            return Err(Problem::new(cause).help("vary only rules, or leave out --against best"));
        }
        let dials = varied.iter().map(|vary| Dial::new(vary, of_policy(vary))).collect::<Result<_>>()?;
        let players =
            if against_best { Players::best(&built, aims[0].target.metric)? } else { Players::AsSet };
        let (games, effort) = (input.games_or(usual.confirm_rules), ask.effort.unwrap_or(usual.tune));
        Ok(Self { built, aims, dials, players, games, effort })
    }

    fn confirm(&self, lab: &Lab, edit: &Edit) -> Option<Offer> {
        let (lab, like, settings) = (lab.confirming(), self.built.game.layout(), edit.settings(&self.dials));
        let scenario = edited(&self.built.scenario, &settings);
        let picks = self.players.choose(&lab, like, &scenario, self.games)?;
        let played = lab.alike(like, &[&*picks.game(&scenario)?], 0..self.games).remove(0);
        let commonest = picks.meetings(&scenario).swap_remove(0).0.build().ok();
        let named = |mix: &Vec<_>| {
            mix.iter()
                .map(|(it, share): &(engine::scenario::Policy, f64)| (it.name.clone(), *share))
                .collect()
        };
        Some(Offer {
            edit: settings
                .into_iter()
                .filter_map(|(key, to)| Some((self.built.params.get(&key)?.clone(), to)))
                .collect(),
            against: picks.0.iter().map(named).collect(),
            reached: self.aims.iter().all(|aim| aim.is_met(played.metrics[aim.target.metric].mean)),
            played,
            file: commonest.map(|built| built.changes_toml(&format!("{}, tuned", scenario.title))),
        })
    }

    /// The smallest edit found, a gentler one if that is harsh, and others that do without its cells.
    /// Also whether the search ended for want of any way nearer, and not for want of games.
    fn edits(&self, lab: &Lab) -> (Vec<Edit>, bool) {
        let mut trials = Trials::new(self, lab.searching(0));
        let all = || 0..self.dials.len();
        let every: Vec<usize> = all().collect();
        let (mut first, mut hit) = descent::descend(&mut trials, &Edit::default(), &every, self.effort / 2);
        if !hit && trials.spent() < self.effort {
            let is_stuck = trials.spent() < self.effort / 2;
            if is_stuck {
                trials.persevere();
            }
            let (edit, hits) = descent::descend(&mut trials, &first, &every, self.effort);
            if hits || !is_stuck {
                (first, hit) = (edit, hits);
            }
        }
        let is_hopeless = !hit && trials.spent() < self.effort;
        let longest = first.longest(&self.dials);
        let mut gentler = if longest >= HARSH { vec![longest * 0.75, longest * 0.5] } else { Vec::new() };
        // Where no edit can do without all of the earlier ones' cells, it does without one of the first's.
        let (mut is_apart, mut spared) =
            (true, Some(first.cells()).filter(|cells| cells.len() > 1).unwrap_or_default());
        let mut edits = vec![first];
        while hit && edits.len() < OFFERS && trials.spent() < self.effort && !lab.watch.stopped() {
            let limit = trials.spent() + (self.effort - trials.spent()) / (OFFERS - edits.len()) as u64;
            let takes_turn = !is_apart || edits.len() > 1;
            trials.most_steps = gentler.pop_if(|_| takes_turn).unwrap_or(f64::INFINITY);
            let dials: Vec<usize> = if trials.most_steps.is_finite() {
                all().collect()
            } else if is_apart {
                all().filter(|dial| edits.iter().all(|edit| !edit.moves(*dial))).collect()
            } else if let Some(without) = spared.pop() {
                all().filter(|dial| *dial != without).collect()
            } else {
                break;
            };
            match descent::descend(&mut trials, &Edit::default(), &dials, limit) {
                (edit, true) if edits.iter().all(|old| old.cells() != edit.cells()) => {
                    gentler.retain(|_| trials.most_steps.is_infinite());
                    edits.push(edit);
                }
                _ => is_apart &= trials.most_steps.is_finite(),
            }
        }
        edits.sort_by(|a, b| a.bulk(&self.dials).total_cmp(&b.bulk(&self.dials)));
        (edits, is_hopeless)
    }
}

impl Question for Tune {
    fn games(&self) -> u64 {
        let confirming = self.players.cost(self.games).saturating_mul(1 + OFFERS as u64);
        confirming.saturating_add(self.effort)
    }

    fn answer(&self, lab: &Lab) -> Found {
        lab.watch.expect("Playing the rules as they stand", self.players.cost(self.games));
        let before = self.confirm(lab, &Edit::default()).expect("the rules as they stand have been built");
        let (mut offers, mut is_hopeless) = (Vec::new(), false);
        if !before.reached && !lab.watch.stopped() {
            lab.watch.expect("Searching for an edit", self.effort);
            let edits;
            (edits, is_hopeless) = self.edits(lab);
            lab.watch.expect("Confirming on fresh dice", self.players.cost(self.games) * edits.len() as u64);
            offers.extend(
                edits.iter().filter(|edit| **edit != Edit::default()).filter_map(|it| self.confirm(lab, it)),
            );
        }
        if offers.iter().any(|offer| offer.reached) {
            offers.retain(|offer| offer.reached);
        } else {
            offers.truncate(1);
        }
        let best_at = if let Players::Best { metric, .. } = self.players { Some(metric) } else { None };
        let (aims, fresh_seed) = (self.aims.clone(), lab.confirming().seed);
        Found::Tune(findings::Tune { aims, best_at, before, offers, is_hopeless, fresh_seed })
    }
}
