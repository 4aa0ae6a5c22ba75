//! Printable edits that bring the game to its targets: the gentlest, and the one of fewest cells.

mod aim;
mod best;
mod descent;
mod dial;
mod gentlest;
mod harm;
mod ladder;
mod model;
mod offers;
mod other_numbers;
mod players;
mod shifts;
#[cfg(test)]
mod tests;
mod trials;

use super::Question;
use super::titles::{TUNED, retitled};
use crate::findings::{self, Aim, Found, Offer, OfferKind, Player, Target};
use crate::input::Input;
use crate::input::vary::{Reach, Vary};
use crate::play::{Lab, edited};
use crate::search::BEST;
use crate::search::both::{for_its_size, with_veterans};
use dial::{Dial, Edit};
use engine::params::{Form, Kind, Param};
use engine::pips::Pips;
use engine::scenario::Built;
use engine::{Place, Problem, Result};
use offers::Proposal;
use players::{Repertoire, Way, played_by};
use trials::Trials;

/// The most edits that are offered: three of the keys allowed, and one of other numbers.
const OFFERS: usize = 4;
/// Veterans are slower than plans, so they get this part of the effort to find an edit, and this of a search's to practise.
const VETERANS_PART: u64 = 5;
const PRACTICE_PART: u64 = 2;
/// After a stop, the best edit so far is still played so many times at most.
const AFTER_A_STOP: u64 = 2_000;

#[derive(Clone)]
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
    fewest_first: bool,
    /// Every chance must be one that the dice given can roll.
    keeps_to_dice: bool,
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
        let mut effort = ask.effort.unwrap_or(usual.tune);
        let part_of_usual = effort as f64 / usual.tune as f64;
        let mut search = (part_of_usual * usual.optimise as f64) as u64;
        if has_best && built.scenario.sides().len() == 2 {
            let veterans = with_veterans(&built.scenario)?.build()?;
            effort = for_its_size(effort / VETERANS_PART, &veterans);
            let practice = (part_of_usual * usual.practice as f64) as u64;
            search = for_its_size(practice / PRACTICE_PART, &veterans);
        }
        Ok(Self {
            built,
            aims,
            dials,
            repertoires,
            games,
            effort,
            search,
            fewest_first: ask.fewest,
            keeps_to_dice: ask.dice.is_some(),
        })
    }

    /// The games of searching for every player's best play, in searches for one policy.
    fn searches(&self) -> u64 {
        self.repertoires
            .iter()
            .map(|repertoire| repertoire.searches())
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
        let is_legal = |edit: &Edit| self.build(edit, &Way::new()).is_some();
        let file = played_by(&scenario, &repertoires[0].ways[0]).build().ok();
        Some(Offer {
            kind: OfferKind::Fewest,
            harms: edit.harms(&self.dials),
            shifts: None,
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
            file: file.map(|built| built.changes_toml(&retitled(&scenario.title, TUNED))),
        })
    }

    /// The rules with `edit`, played that `way`. `None` if the game refuses it, or if it removes something that a rule names.
    fn build(&self, edit: &Edit, way: &Way) -> Option<Built> {
        let scenario = edited(&self.built.scenario, &edit.settings(&self.dials));
        let built = played_by(&scenario, way).build().ok()?;
        // A switch or a choice that was named may well be meant to turn a rule off.
        let numbers = edit.only(|dial| self.dials[dial].ordered);
        let is_whole = if numbers == *edit {
            !self.strands_a_rule(&built)
        } else {
            self.build(&numbers, way).is_some()
        };
        is_whole.then_some(built)
    }

    /// Whether a rule that had an effect has none in the `edited` game, as when the last of a kind of unit goes.
    fn strands_a_rule(&self, edited: &Built) -> bool {
        let is_dead = |param: &Param| param.unheeded || param.foregone;
        let dead = edited.params.iter().filter(|param| is_dead(param));
        dead.filter(|param| self.built.scenario.side_of(&param.key).is_none())
            .filter_map(|param| self.built.params.get(&param.key))
            .any(|before| !is_dead(before))
    }

    /// The edit of the `free` dials that would be offered first, and whether it hits.
    fn smallest(&self, trials: &mut Trials, from: &Edit, free: &[usize]) -> (Edit, bool) {
        let wants_gentlest = !self.fewest_first && !free.is_empty();
        let before = trials.lab.spent();
        let gentlest = wants_gentlest
            .then(|| self.gentlest(trials.lab, trials.repertoires, free))
            .flatten()
            .filter(|edit| edit.harms(&self.dials).is_empty());
        trials.leave_out(trials.lab.spent() - before);
        match gentlest {
            Some(edit) => (edit, true),
            None => self.fewest_cells(trials, from, free),
        }
    }

    /// The edit of fewest cells found among the `free` dials, and whether it hits.
    fn fewest_cells(&self, trials: &mut Trials, from: &Edit, free: &[usize]) -> (Edit, bool) {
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
        let round = self
            .search
            .saturating_mul(2 * self.searches())
            .saturating_add(self.effort)
            .saturating_add(self.effort_for_gentlest());
        let rounds = if self.searches() > 0 {
            self.rounds()
        } else {
            1
        };
        self.confirming()
            .saturating_add(self.ranking())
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
                (vec![self.proposal_against_best(edit)], is_hopeless)
            } else {
                let effort = self.effort.saturating_add(self.effort_for_gentlest());
                lab.watch.expect("Searching for an edit", effort);
                self.proposals(lab)
            };
            let last = if has_best { self.search } else { 0 };
            lab.watch.expect(
                "Confirming on fresh dice",
                self.confirming() * edits.len() as u64 + last,
            );
            let unstoppable = Lab { watch: &(), ..*lab };
            let brief = Self {
                games: self.games.min(AFTER_A_STOP),
                ..self.clone()
            };
            let confirm = |it: &Proposal| {
                let offer = match has_best && lab.watch.stopped() {
                    true => brief.confirm(&unstoppable, &repertoires, &it.edit, false),
                    false => self.confirm(lab, &repertoires, &it.edit, true),
                };
                Some(offer?.of_kind(it.kind))
            };
            offers.extend(
                edits
                    .iter()
                    .filter(|it| it.edit != unedited)
                    .filter_map(confirm),
            );
        }
        if offers.iter().any(|offer| offer.reached) {
            offers.retain(|offer| offer.reached);
            // If fresh dice have failed the edit of fewest cells and left only another, that is the fewest that holds.
            if let [only] = &mut offers[..]
                && only.kind == OfferKind::Another
            {
                only.kind = OfferKind::Fewest;
            }
        } else {
            offers.truncate(1);
        }
        let players = repertoires.iter().map(|it| it.player.clone()).collect();
        let mut found = findings::Tune {
            aims: self.aims.clone(),
            players,
            before,
            offers,
            other_numbers: None,
            ranked_by: self.ranked_by(),
            has_routes: self.built.game.routes().len() > 1,
            is_hopeless,
            fresh_seed: lab.confirming().seed,
        };
        if found.wrecks() && !has_best && !lab.watch.stopped() {
            found.other_numbers = self.other_numbers(lab, &repertoires);
        }
        if !lab.watch.stopped() {
            self.find_shifts(lab, found.offers.iter_mut().chain(&mut found.other_numbers));
        }
        Found::Tune(Box::new(found))
    }
}
