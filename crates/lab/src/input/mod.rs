//! Checking what a request says, against the scenario that it names.

pub(crate) mod dates;
pub(crate) mod lineup;
pub(crate) mod log;
pub(crate) mod target;
pub(crate) mod vary;

use crate::findings::{Subject, thinkers};
use crate::game_defaults::{Budget, GameDefaults, slowed};
use engine::estimate::grouped;
use engine::game::Layout;
use engine::master::{LOOK_AHEAD, REHEARSALS};
use engine::moves::Move;
use engine::scenario::{Built, Library};
use engine::{Problem, Result};
use indexmap::IndexSet;
use lineup::{Arm, Lineup};
use request::{MOST_GAMES, Request};
use std::sync::Arc;

/// A request being checked, and what has been learnt of it so far.
pub(crate) struct Input<'i> {
    pub(crate) request: &'i Request,
    pub(crate) library: &'i Arc<Library>,
    /// The first scenario that was built.
    pub(crate) subject: Option<Subject>,
    pub(crate) warnings: IndexSet<String>,
    /// That of the slowest game that has been built.
    pub(crate) slowness: u64,
}

impl<'i> Input<'i> {
    pub(crate) fn new(request: &'i Request, library: &'i Arc<Library>) -> Self {
        Self {
            request,
            library,
            subject: None,
            warnings: IndexSet::new(),
            slowness: 1,
        }
    }

    pub(crate) fn lineup(&self, scenario: &str) -> Result<Lineup> {
        Lineup::new(self.library, scenario, &self.request.rules)
    }

    /// Every pairing of the lineup's policies.
    pub(crate) fn arms(&mut self, lineup: &Lineup) -> Result<Vec<Arm>> {
        let arms = lineup.arms()?;
        let subject = self.subject.get_or_insert_with(|| (&arms[0].built).into());
        for arm in &arms {
            subject.thinks.extend(thinkers(&arm.built.scenario));
            self.slowness = self.slowness.max(arm.built.game.slowness());
        }
        for warning in arms.iter().flat_map(|arm| &arm.built.warnings) {
            // "This policy" says nothing where there are several.
            let own: Vec<_> = arms
                .iter()
                .filter(|arm| arm.built.warnings.contains(warning))
                .collect();
            let names =
                engine::words::listed(&Vec::from_iter(own.iter().map(|arm| arm.name.clone())));
            self.warnings.insert(
                match own.len() < arms.len() && warning.contains("this policy") {
                    true => format!("with {names} alone, {warning}"),
                    false => warning.clone(),
                },
            );
        }
        Ok(arms)
    }

    /// For the questions that play one policy a side.
    pub(crate) fn built(&mut self, scenario: &str) -> Result<(Built, Budget)> {
        let built = self
            .arms(&self.lineup(scenario)?.of_one()?)?
            .remove(0)
            .built;
        let usual = GameDefaults::of(&built.scenario)?.games;
        Ok((built, usual.slowed(self.slowness)))
    }

    /// The same for the questions that rewrite policies. A player who thinks gives way to the written one that he starts from.
    pub(crate) fn written(&mut self, scenario: &str) -> Result<(Built, Budget)> {
        let (built, usual) = self.built(scenario)?;
        let mut scenario = built.scenario.clone();
        let mut is_changed = false;
        for (side, table) in built.scenario.sides().iter().enumerate() {
            let keys = [LOOK_AHEAD, REHEARSALS].map(|name| format!("{table}.{name}"));
            let is_in_use = |key: &&String| {
                built
                    .params
                    .get(key)
                    .is_some_and(|it| it.number() > Some(0.0))
            };
            let in_use: Vec<_> = keys.iter().filter(is_in_use).collect();
            if in_use.is_empty() {
                continue;
            }
            let mut policy = scenario.policy(side).changed(&Move {
                drop: keys.to_vec(),
                ..Move::default()
            });
            self.warnings.insert(format!(
                "this question rewrites policies, so it starts from what is written in `{}`, with no looking ahead or rehearsing",
                policy.name
            ));
            policy.name += " (as written)";
            let settings = in_use.into_iter().filter(|key| built.scenario.is_set(key));
            let settings = settings.map(|key| (key.as_str(), 0.into()));
            scenario = scenario.with_policy(side, &policy).with_values(settings);
            is_changed = true;
        }
        if !is_changed {
            return Ok((built, usual));
        }
        let built = scenario.build()?;
        self.subject = Some((&built).into());
        self.slowness = built.game.slowness();
        let usual = GameDefaults::of(&scenario)?.games;
        Ok((built, usual.slowed(self.slowness)))
    }

    /// The games to play in place of the `usual`, given how slow they are.
    pub(crate) fn slowed(&self, usual: u64) -> u64 {
        slowed(usual, self.slowness)
    }

    pub(crate) fn games_or(&self, usual: u64) -> u64 {
        self.request.games.unwrap_or(usual)
    }

    /// The games asked for each of `plays`, or else a round share of `in_all`, from 1,000 to 100,000.
    /// A slow player may get fewer.
    pub(crate) fn games_each(&self, in_all: u64, plays: u64) -> u64 {
        const ROUND: [u64; 6] = [100_000, 50_000, 20_000, 10_000, 5_000, 2_000];
        let share = ROUND.into_iter().find(|each| each * plays <= in_all);
        let share = share.unwrap_or(1_000);
        let affordable = self.slowed(share.max(in_all / plays.max(1)));
        self.games_or(share.min(affordable))
    }
}

/// Refuses a job of no games, or of more than could ever be waited for.
pub fn within_limit(games: u64) -> Result<()> {
    match games {
        0 => Err(Problem::new("at least one game is needed").help("try --games 10k")),
        1..=MOST_GAMES => Ok(()),
        _ => {
            let games = grouped(games);
            let most = grouped(MOST_GAMES);
            Err(Problem::new(format!(
                "this would need {games} games, and the limit is {most}"
            ))
            .help("lower --games"))
        }
    }
}

/// The metrics `named`, each once, or else the `usual` ones.
pub(crate) fn metrics<'n>(
    named: impl IntoIterator<Item = &'n String>,
    layout: &Layout,
    usual: impl IntoIterator<Item = usize>,
) -> Result<Vec<usize>> {
    let mut chosen: IndexSet<_> = named
        .into_iter()
        .map(|name| layout.metric(name.trim()))
        .collect::<Result<_>>()?;
    if chosen.is_empty() {
        chosen.extend(usual);
    }
    Ok(chosen.into_iter().collect())
}
