//! Who plays the edited rules: whoever is set, a player that a target names, or the best that a search finds.

use crate::findings::{Goal, Measured, Play, Player};
use crate::play::Lab;
use crate::search::both::{attacks, fitted};
use crate::search::{BEST, Search, shares};
use engine::estimate::Estimate;
use engine::game::Layout;
use engine::scenario::{Built, Policy, Scenario};
use engine::{Problem, Result};

/// An edit is tried against so many of a lone player's latest finds, and he plays whichever does best.
const REMEMBERED: usize = 4;
/// A master attacks each of two veterans in this part of the games that confirm.
const MASTERS_PART: u64 = 100;

/// One way of playing: for each side, a policy in place of the one that was set.
pub(super) type Way = Vec<Option<Policy>>;

/// A player, and the ways that he knows, the latest first.
#[derive(Clone)]
pub(super) struct Repertoire {
    pub(super) player: Player,
    pub(super) ways: Vec<Way>,
}

pub(super) fn played_by(scenario: &Scenario, way: &Way) -> Scenario {
    let chosen = way
        .iter()
        .enumerate()
        .filter_map(|(side, policy)| Some((side, policy.as_ref()?)));
    chosen.fold(scenario.clone(), |scenario, (side, policy)| {
        scenario.with_policy(side, policy)
    })
}

impl Player {
    /// The best lone player plays for the target's own `metric`, if the story says which way is
    /// good; two sides play to win.
    pub(super) fn new(name: Option<&str>, metric: usize, built: &Built) -> Self {
        let is_own =
            built.scenario.sides().len() == 1 && built.game.layout().metrics[metric].good.is_some();
        match name {
            None => Self::AsSet,
            Some(name) if !name.eq_ignore_ascii_case(BEST) => Self::Named(name.to_owned()),
            Some(_) => Self::Best(if is_own {
                metric
            } else {
                built.game.layout().victory()
            }),
        }
    }
}

/// `A v B` is a policy for each side. One name serves every side that has such a policy.
fn named(name: &str, scenario: &Scenario) -> Result<Way> {
    let sides = scenario.sides();
    let find = |side: usize, name: &str| {
        let policy = scenario.find_policy(side, name.trim())?;
        scenario.with_policy(side, &policy).build().map(|_| policy)
    };
    if let (Some((first, second)), 2) = (name.split_once(" v "), sides.len()) {
        return Ok(vec![Some(find(0, first)?), Some(find(1, second)?)]);
    }
    let found: Vec<_> = (0..sides.len()).map(|side| find(side, name)).collect();
    let is_built_in = |side| {
        scenario
            .built_in_policies(side)
            .is_ok_and(|all| all.iter().any(|it| it.name.eq_ignore_ascii_case(name)))
    };
    match &found[..] {
        [Err(problem)] | [Err(problem), Err(_)] => Err(problem
            .clone()
            .during(format!("reading the player `{name}`"))),
        [Ok(_), Ok(_)] if !is_built_in(0) => Err(Problem::new(format!(
            "either side could play `{name}`"
        ))
        .help(format!(
            "name both plans, as in \"{name} v {}:\" or \"{} v {name}:\"",
            scenario.default_policy(1),
            scenario.default_policy(0)
        ))),
        _ => Ok(found.into_iter().map(Result::ok).collect()),
    }
}

impl Repertoire {
    pub(super) fn new(player: Player, scenario: &Scenario) -> Result<Self> {
        let way = if let Player::Named(name) = &player {
            named(name, scenario)?
        } else {
            Way::new()
        };
        played_by(scenario, &way).build()?;
        Ok(Self {
            player,
            ways: vec![way],
        })
    }

    /// The games of [`Self::learn`], in efforts.
    pub(super) fn searches(&self) -> u64 {
        matches!(self.player, Player::Best(_)).into()
    }

    /// Searches for the best play under these rules, going on from what was found under others.
    pub(super) fn learn(&mut self, lab: &Lab, scenario: &Scenario, effort: u64) -> Option<()> {
        let Player::Best(metric) = self.player else {
            return None;
        };
        if scenario.sides().len() == 2 {
            let found = fitted(lab, &played_by(scenario, &self.ways[0]), effort)?;
            self.ways = vec![[0, 1].map(|side| Some(found.policy(side).clone())).into()];
            return Some(());
        }
        let search = Search::new(scenario, 0, |layout| Goal::of(metric, 0, layout))?;
        self.ways.retain(|way| !way.is_empty());
        let ready = search.ready.iter().map(|built| search.policy(built));
        let starts: Vec<_> = self
            .ways
            .iter()
            .flatten()
            .flatten()
            .chain(ready)
            .cloned()
            .collect();
        let found = search.run(lab, &starts, effort);
        let is_found = |built: &Built| built.choices(0) == found.choices(0);
        let mut policy = search.policy(&found).clone();
        if !search.ready.iter().any(is_found) {
            policy.name = BEST.to_owned();
            policy.description = "Found by a search under these rules.".to_owned();
        }
        self.ways.retain(|way| {
            !played_by(scenario, way)
                .build()
                .is_ok_and(|built| is_found(&built))
        });
        self.ways.insert(0, vec![Some(policy)]);
        self.ways.truncate(REMEMBERED);
        Some(())
    }

    /// Of how each of his ways `played`, the one that he would choose.
    pub(super) fn pick<'m>(&self, played: &'m [Measured], like: &Layout) -> &'m Measured {
        let Player::Best(metric) = self.player else {
            return &played[0];
        };
        let worth = |it: &Measured| like.metrics[metric].direction(0) * it.metrics[metric].mean;
        played
            .iter()
            .max_by(|a, b| worth(a).total_cmp(&worth(b)))
            .expect("every player has a way")
    }

    /// How `built` plays on fresh dice, and what each side of the best player can still gain: a lone
    /// player by a search of this `effort`, and each of two by a master. There are no gains after a stop.
    fn trial(
        &self,
        lab: &Lab,
        like: &Layout,
        built: &Built,
        games: u64,
        effort: Option<u64>,
    ) -> (Measured, Vec<Estimate>) {
        let fresh = lab.confirming();
        let alone = || fresh.alike(like, &[&*built.game], 0..games).remove(0);
        let (&Player::Best(metric), Some(effort)) = (&self.player, effort) else {
            return (alone(), Vec::new());
        };
        if built.scenario.sides().len() == 2 {
            let played = alone();
            let attacks = attacks(
                &fresh,
                built,
                &played,
                metric,
                games.div_ceil(MASTERS_PART).max(2),
            );
            return (
                played,
                attacks.into_iter().flatten().map(|it| it.gain).collect(),
            );
        }
        let goal = |layout: &Layout| Goal::of(metric, 0, layout);
        let search = Search::new(&built.scenario, 0, goal);
        let reply = search.map(|search| search.run(&lab.fresh(u64::MAX), &[], effort));
        let Some(reply) = reply.filter(|_| !lab.watch.stopped()) else {
            return (alone(), Vec::new());
        };
        let mut played = fresh.alike(like, &[&*built.game, &*reply.game], 0..games);
        let gain = goal(like).gain(&played[1]);
        (played.swap_remove(0), vec![gain])
    }

    /// His latest way on fresh dice, and for the best player what a last search of this `effort` gains on it.
    pub(super) fn play(
        &self,
        lab: &Lab,
        like: &Layout,
        scenario: &Scenario,
        games: u64,
        effort: Option<u64>,
    ) -> Option<Play> {
        let built = played_by(scenario, &self.ways[0]).build().ok()?;
        let (played, gains) = self.trial(lab, like, &built, games, effort);
        let sides = 0..if let Player::Best(_) = self.player {
            scenario.sides().len()
        } else {
            0
        };
        let about = format!(
            "The strongest that a search found for {}, tuned.",
            scenario.title
        );
        Some(Play {
            played,
            gains,
            against: sides.clone().map(|side| shares(&built, side)).collect(),
            files: sides.map(|side| built.policy_toml(side, &about)).collect(),
        })
    }
}
