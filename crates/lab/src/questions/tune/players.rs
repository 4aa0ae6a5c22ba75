//! Who plays the edited rules: whoever is set, a player that a target names, or the best that a search finds.

use crate::findings::{Goal, Measured, Play, Player};
use crate::play::Lab;
use crate::search::both::{equilibrium, part_of_range};
use crate::search::{BEST, Search, shares};
use engine::estimate::Estimate;
use engine::game::{Game, Layout};
use engine::scenario::{Built, Policy, Scenario};
use engine::{Problem, Result};

/// An edit is tried against so many of a lone player's latest finds, and he plays whichever does best.
const REMEMBERED: usize = 4;
/// The search for two sides' play, in searches for one's.
const BOTH: u64 = 10;
/// Two sides' play is tested at most so often under one edit, each time by a whole search for each side.
pub(super) const TESTS: u64 = 3;
/// Play is beaten by a search that gains this part of the metric's range.
const BEATEN: f64 = 0.04;
/// A test is judged on this part of a search's games.
const JUDGED: u64 = 30;

/// One way of playing: for each side, a policy in place of the one that was set.
pub(super) type Way = Vec<Option<Policy>>;

/// A player, and the ways that he knows, the latest first.
#[derive(Clone)]
pub(super) struct Repertoire {
    pub(super) player: Player,
    pub(super) ways: Vec<Way>,
    /// Each side's plans so far, where two sides are searched.
    stocks: [Vec<Policy>; 2],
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
            stocks: Default::default(),
        })
    }

    /// The games of [`Self::learn`], in efforts.
    pub(super) fn searches(&self, scenario: &Scenario) -> u64 {
        match self.player {
            Player::Best(_) if scenario.sides().len() == 2 => BOTH,
            Player::Best(_) => 1,
            _ => 0,
        }
    }

    /// Searches for the best play under these rules, going on from what was found under others.
    pub(super) fn learn(&mut self, lab: &Lab, scenario: &Scenario, effort: u64) -> Option<()> {
        let Player::Best(metric) = self.player else {
            return None;
        };
        if scenario.sides().len() == 2 {
            let found = equilibrium(
                lab,
                scenario,
                self.stocks.clone(),
                BOTH.saturating_mul(effort),
            )?;
            self.ways = vec![found.mixes.map(Some).into()];
            self.stocks = found.stocks;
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

    /// The short searches for two sides' mixes can all miss a plan that a whole one finds. So each side
    /// has a whole one against the other's mix, and while that beats it the mixes are made again.
    /// Says whether the play that he is left with has passed that test.
    pub(super) fn harden(
        &mut self,
        lab: &Lab,
        like: &Layout,
        scenario: &Scenario,
        effort: u64,
    ) -> bool {
        let (&Player::Best(metric), 2) = (&self.player, scenario.sides().len()) else {
            return true;
        };
        (0..TESTS).any(|test| {
            let lab = lab.fresh(u64::MAX - 2 - test);
            if test > 0 {
                lab.watch.expect(
                    "Answering the plan that beat it",
                    BOTH.saturating_mul(effort / 2),
                );
                self.learn(&lab, scenario, effort / 2);
            }
            lab.watch.expect(
                "Trying to beat the strongest found",
                effort.saturating_mul(2),
            );
            let Ok(built) = played_by(scenario, &self.ways[0]).build() else {
                return false;
            };
            let replies = self.replies(&lab, &built, effort);
            let (_, gains) = self.trial(&lab, like, &built, &replies, effort.div_ceil(JUDGED));
            for (side, reply) in replies.iter().enumerate() {
                self.stocks[side].push(reply.scenario.policy(side).clone());
            }
            gains
                .iter()
                .all(|gain| part_of_range(&like.metrics[metric], gain.mean) <= BEATEN)
        })
    }

    /// For the best player, what `optimise` would find for each side in `built`. There are none after a stop.
    fn replies(&self, lab: &Lab, built: &Built, effort: u64) -> Vec<Built> {
        let Player::Best(metric) = self.player else {
            return Vec::new();
        };
        let reply = |side: usize| {
            let search = Search::new(&built.scenario, side, |layout| {
                Goal::of(metric, side, layout)
            })?;
            Some(search.run(&lab.fresh(u64::MAX - side as u64), &[], effort))
                .filter(|_| !lab.watch.stopped())
        };
        (0..built.scenario.sides().len())
            .map(reply)
            .collect::<Option<_>>()
            .unwrap_or_default()
    }

    /// How `built` plays on fresh dice, and what each side gains by its reply.
    fn trial(
        &self,
        lab: &Lab,
        like: &Layout,
        built: &Built,
        replies: &[Built],
        games: u64,
    ) -> (Measured, Vec<Estimate>) {
        let arms: Vec<&dyn Game> = [built]
            .into_iter()
            .chain(replies)
            .map(|it| &*it.game)
            .collect();
        let mut played = lab.confirming().alike(like, &arms, 0..games);
        let metric = if let Player::Best(metric) = self.player {
            metric
        } else {
            like.score
        };
        let gains = played[1..]
            .iter()
            .enumerate()
            .map(|(side, it)| Goal::of(metric, side, like).gain(it));
        let gains = gains.collect();
        (played.swap_remove(0), gains)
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
        let replies = effort.map_or(Vec::new(), |effort| self.replies(lab, &built, effort));
        let (played, gains) = self.trial(lab, like, &built, &replies, games);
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
