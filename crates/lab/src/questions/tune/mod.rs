//! The smallest printable edit that brings the game to its targets.

mod aim;
mod best;
mod descent;
mod dial;
mod model;
mod players;
#[cfg(test)]
mod tests;
mod trials;

use super::Question;
use crate::findings::{self, Aim, Found, Offer, Player, Target};
use crate::input::Input;
use crate::input::vary::{Reach, Vary};
use crate::play::{Lab, edited};
use crate::search::BEST;
use dial::{Dial, Edit};
use engine::params::{Form, Kind};
use engine::pips::Pips;
use engine::scenario::Built;
use engine::{Place, Problem, Result};
use players::{Repertoire, played_by};
use trials::Trials;

/// How many edits are offered: the smallest, and its alternatives.
const OFFERS: usize = 3;
/// An edit that moves a cell by so many steps is worth spreading over more cells.
const HARSH: f64 = 6.0;

pub(super) struct Tune {
    built: Built,
    aims: Vec<Aim>,
    dials: Vec<Dial>,
    repertoires: Vec<Repertoire>,
    /// Games that confirm each edit.
    games: u64,
    /// Games after which the search starts nothing new.
    effort: u64,
    /// The same for one search for a policy.
    search: u64,
}

impl Tune {
    pub(super) fn new(ask: &request::Tune, input: &mut Input) -> Result<Self> {
        let (built, usual) = input.built(&ask.scenario)?;
        let against_best = ask.against.is_some();
        let mut repertoires = Vec::<Repertoire>::new();
        let mut targets = Vec::new();
        for text in &ask.target {
            let (name, target) = Target::with_player("--target", text, built.game.layout())?;
            let player = Player::new(name.or(against_best.then_some(BEST)), target.metric, &built);
            let repertoire = repertoires
                .iter()
                .position(|repertoire| repertoire.player == player)
                .unwrap_or(repertoires.len());
            if repertoire == repertoires.len() {
                repertoires.push(
                    Repertoire::new(player, &built.scenario)
                        .map_err(|why| why.at(Place::new("--target", text)))?,
                );
            }
            targets.push((text.as_str(), repertoire, target));
        }
        let aims = Aim::parse_all(targets, &ask.tolerance, built.game.layout())?;
        let has_best = repertoires
            .iter()
            .any(|repertoire| matches!(repertoire.player, Player::Best(_)));
        let mut varied = Vary::parse_all(&ask.vary, &built.params, Reach::Numbers)?;
        if let Some(dice) = &ask.dice {
            varied = on_dice(varied, dice, &ask.vary)?;
        }
        let of_policy = |vary: &Vary| built.scenario.side_of(&vary.param.key).is_some();
        if varied.is_empty() {
            return Err(
                Problem::new("nothing may move").help("name some keys, as in --vary \"hazards.*\"")
            );
        } else if let Some(flag) = input
            .request
            .rules
            .players
            .keys()
            .next()
            .filter(|_| against_best)
        {
            return Err(Problem::new(format!(
                "--against best cannot be used with {}",
                engine::names::flag_of(flag)
            ))
            .help("leave one out"));
        } else if let Some(Vary { param, .. }) =
            varied.iter().find(|vary| has_best && of_policy(vary))
        {
            let cause = format!(
                "`{}` is a player's choice, and tuning against the strongest players found leaves those to them",
                param.key
            );
            return Err(
                Problem::new(cause).help("vary only rules, or do not tune against the best")
            );
        }
        let dials = varied
            .iter()
            .map(|vary| Dial::new(vary, of_policy(vary)))
            .collect::<Result<_>>()?;
        let games = input.games_or(usual.confirm_rules);
        let effort = ask.effort.unwrap_or(usual.tune);
        let search = (effort as f64 / usual.tune as f64 * usual.optimise as f64) as u64;
        Ok(Self {
            built,
            aims,
            dials,
            repertoires,
            games,
            effort,
            search,
        })
    }

    /// The games of searching for every player's best play, in searches for one policy.
    fn searches(&self) -> u64 {
        self.repertoires
            .iter()
            .map(|repertoire| repertoire.searches(&self.built.scenario))
            .sum()
    }

    /// The games that confirm one edit.
    fn confirming(&self) -> u64 {
        self.games.saturating_mul(self.repertoires.len() as u64)
    }

    /// If it `is_last`, the best play is put to one more search.
    fn confirm(
        &self,
        lab: &Lab,
        repertoires: &[Repertoire],
        edit: &Edit,
        is_last: bool,
    ) -> Option<Offer> {
        let like = self.built.game.layout();
        let settings = edit.settings(&self.dials);
        let scenario = edited(&self.built.scenario, &settings);
        let last = is_last.then_some(if scenario.sides().len() == 1 {
            self.search / best::SHORT
        } else {
            self.search
        });
        let plays = repertoires
            .iter()
            .map(|repertoire| repertoire.play(lab, like, &scenario, self.games, last));
        let plays: Vec<_> = plays.collect::<Option<_>>()?;
        let reached = self
            .aims
            .iter()
            .all(|aim| aim.is_met(aim.result(&plays).mean));
        let is_legal = |edit: &Edit| {
            edited(&self.built.scenario, &edit.settings(&self.dials))
                .build()
                .is_ok()
        };
        let file = played_by(&scenario, &repertoires[0].ways[0]).build().ok();
        Some(Offer {
            edit: settings
                .into_iter()
                .filter_map(|(key, to)| Some((self.built.params.get(&key)?.clone(), to)))
                .collect(),
            limits: if reached {
                Vec::new()
            } else {
                edit.limits(&self.dials, is_legal)
            },
            reached,
            plays,
            file: file.map(|built| built.changes_toml(&format!("{}, tuned", scenario.title))),
        })
    }

    /// The smallest edit found of the `free` dials, and whether it hits.
    fn smallest(&self, trials: &mut Trials, from: &Edit, free: &[usize]) -> (Edit, bool) {
        if free.is_empty() {
            return (from.clone(), false);
        }
        let (first, hit) = descent::descend(trials, from, free, self.effort / 2);
        if hit || trials.spent() >= self.effort {
            return (first, hit);
        }
        let is_stuck = trials.spent() < self.effort / 2;
        if is_stuck {
            trials.persevere();
        }
        let (edit, hits) = descent::descend(trials, &first, free, self.effort);
        (if hits || !is_stuck { edit } else { first }, hits)
    }

    /// The smallest edit found, a gentler one if that is harsh, and others that do without its cells.
    /// Also whether the search ended for want of any way nearer, and not for want of games.
    fn edits(&self, lab: &Lab) -> (Vec<Edit>, bool) {
        let mut trials = Trials::new(self, &self.repertoires, lab.searching(0).steering());
        let all = || 0..self.dials.len();
        let (first, hit) = self.smallest(&mut trials, &Edit::default(), &Vec::from_iter(all()));
        let is_hopeless = !hit && trials.spent() < self.effort;
        let longest = first.longest(&self.dials);
        let mut gentler = if longest >= HARSH {
            vec![longest * 0.75, longest * 0.5]
        } else {
            Vec::new()
        };
        // Where no edit can do without all of the earlier ones' cells, it does without one of the first's.
        let mut is_apart = true;
        let mut spared = Some(first.cells())
            .filter(|cells| cells.len() > 1)
            .unwrap_or_default();
        let mut edits = vec![first];
        while hit && edits.len() < OFFERS && trials.spent() < self.effort && !lab.watch.stopped() {
            let limit =
                trials.spent() + (self.effort - trials.spent()) / (OFFERS - edits.len()) as u64;
            let takes_turn = !is_apart || edits.len() > 1;
            trials.most_steps = gentler.pop_if(|_| takes_turn).unwrap_or(f64::INFINITY);
            let dials: Vec<usize> = if trials.most_steps.is_finite() {
                all().collect()
            } else if is_apart {
                all()
                    .filter(|dial| edits.iter().all(|edit| !edit.moves(*dial)))
                    .collect()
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

/// Keeps each chance to what `dice` can roll, and leaves out any other percentage that was not `typed` in full.
fn on_dice(mut varied: Vec<Vary>, dice: &str, typed: &[String]) -> Result<Vec<Vary>> {
    let place = Place::new("--dice", dice);
    let Some(pips) = Pips::on_dice(dice) else {
        let problem = Problem::new(format!("`{dice}` is not a die, or a sum of up to 10"));
        return Err(problem.at(place).help("try d6, 2d6, d10 or d20"));
    };
    let is_named = |key: &str| {
        typed
            .iter()
            .any(|text| text.split('=').next().is_some_and(|it| it.trim() == key))
    };
    varied.retain(|Vary { param, .. }| {
        param.is_chance
            || is_named(&param.key)
            || !matches!(
                param.kind,
                Kind::Number {
                    form: Form::Percent,
                    ..
                }
            )
    });
    if !varied.iter().any(|vary| vary.param.is_chance) {
        return Err(Problem::new("none of the keys that may move is a chance")
            .at(place)
            .help("leave out --dice"));
    }
    varied.into_iter().map(|vary| vary.on_dice(&pips)).collect()
}

impl Question for Tune {
    fn games(&self) -> u64 {
        let passes = if self.built.scenario.sides().len() == 1 {
            2
        } else {
            1 + players::TESTS
        };
        let round = self
            .search
            .saturating_mul(passes * self.searches())
            .saturating_add(self.effort);
        let rounds = if self.searches() > 0 {
            self.rounds()
        } else {
            1
        };
        self.confirming()
            .saturating_mul(1 + OFFERS as u64)
            .saturating_add(round.saturating_mul(rounds))
    }

    fn answer(&self, lab: &Lab) -> Found {
        let mut repertoires = self.repertoires.clone();
        let unedited = Edit::default();
        let has_best = self.searches() > 0;
        let holds = has_best && self.holds(lab, &mut repertoires, &unedited, 0);
        lab.watch
            .expect("Playing the rules as they stand", self.confirming());
        let before = self
            .confirm(lab, &repertoires, &unedited, holds)
            .expect("the rules as they stand have been built");
        let mut offers = Vec::new();
        let mut is_hopeless = false;
        if (!before.reached || holds != has_best) && !lab.watch.stopped() {
            let edits;
            (edits, is_hopeless) = if has_best {
                let (edit, is_hopeless) = self.alternate(lab, &mut repertoires);
                (vec![edit], is_hopeless)
            } else {
                lab.watch.expect("Searching for an edit", self.effort);
                self.edits(lab)
            };
            let last = if has_best { self.search } else { 0 };
            lab.watch.expect(
                "Confirming on fresh dice",
                self.confirming() * edits.len() as u64 + last,
            );
            // A stop may have come before the best play under the last edit was found.
            let is_sound = |edit: &&Edit| **edit != unedited && !(has_best && lab.watch.stopped());
            offers.extend(
                edits
                    .iter()
                    .filter(is_sound)
                    .filter_map(|it| self.confirm(lab, &repertoires, it, true)),
            );
        }
        if offers.iter().any(|offer| offer.reached) {
            offers.retain(|offer| offer.reached);
        } else {
            offers.truncate(1);
        }
        let players = repertoires
            .into_iter()
            .map(|repertoire| repertoire.player)
            .collect();
        let aims = self.aims.clone();
        let fresh_seed = lab.confirming().seed;
        Found::Tune(findings::Tune {
            aims,
            players,
            before,
            offers,
            is_hopeless,
            fresh_seed,
        })
    }
}
