//! The search for one side's best policy: climbs from several starts, of which fewer and fewer go
//! on, and then the plainest policy that plays as well as the summit.

pub(crate) mod both;
mod climb;
mod goal;
mod moves;
mod pace;
mod parts;
mod simplify;

use crate::findings::{Goal, Measured};
use crate::input::vary::Vary;
use crate::play::{Entrant, Lab, Playable, Runner};
use climb::Climber;
use engine::game::Layout;
use engine::moves::Move;
use engine::scenario::{Built, Policy, Scenario};
use pace::Pace;
use std::ops::ControlFlow::Continue;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The name that stands for searched play.
pub(crate) const BEST: &str = "best";
/// The built-in policy that a search found for the printed game.
pub(crate) const EXPERT: &str = "expert";

/// For each leg: how many climbs go on, and the share of the effort that is spent by its end.
/// The first leg writes no conditions.
const LEGS: [(usize, f64); 3] = [(4, 0.15), (2, 0.45), (1, 0.85)];

/// What is searched for, and what may move.
pub(crate) struct Search {
    scenario: Scenario,
    pub(crate) side: usize,
    pub(crate) goal: Goal,
    /// The keys that may move, if they were named.
    varied: Vec<Vary>,
    /// The side's ready-made plans that can play, starting with the one that was set.
    pub(crate) ready: Vec<Built>,
    /// So many of the first have names of their own, and were not found by a search.
    bases: usize,
}

/// A search under way.
struct Hunt<'h> {
    search: &'h Search,
    /// It counts the games of this search alone.
    lab: Lab<'h>,
    pace: Pace,
    heats: AtomicU64,
}

/// A policy that is built only for as long as it is played.
#[derive(Clone)]
struct Trial<'t> {
    from: &'t Built,
    side: usize,
    change: Move,
}

/// The best policy found for `side` at the game's score, against whatever else `scenario` holds,
/// in about `effort` games on dice drawn from `lab`'s seed. It starts from `starts`, or with none
/// from the side's present and built-in policies. It measures nothing on fresh dice.
pub(crate) fn best_reply(
    lab: &Lab,
    scenario: &Scenario,
    side: usize,
    starts: &[Policy],
    effort: u64,
) -> Policy {
    match Search::new(scenario, side, |layout| {
        Goal::of(layout.score, side, layout)
    }) {
        Some(search) => search.policy(&search.run(lab, starts, effort)).clone(),
        None => scenario.policy(side).clone(),
    }
}

impl Search {
    /// `None` if the game refuses all of the side's policies.
    pub(crate) fn new(
        scenario: &Scenario,
        side: usize,
        goal: impl FnOnce(&Layout) -> Goal,
    ) -> Option<Self> {
        // A move may replace the one condition that used a knob.
        let scenario = scenario.clone().with_spare_knobs();
        let mut policies = scenario.built_in_policies(side).unwrap_or_default();
        policies.insert(0, scenario.policy(side).clone());
        let is_base =
            |(at, it): &(usize, Policy)| it.plans().len() == 1 && (*at == 0 || it.name != EXPERT);
        let (bases, others): (Vec<_>, Vec<_>) = policies.into_iter().enumerate().partition(is_base);
        let mut ready = distinct(&scenario, side, bases.iter().map(|it| &it.1), Vec::new());
        let bases = ready.len().max(1);
        ready = distinct(&scenario, side, others.iter().map(|it| &it.1), ready);
        let goal = goal(ready.first()?.game.layout());
        Some(Self {
            scenario,
            side,
            goal,
            varied: Vec::new(),
            ready,
            bases,
        })
    }

    /// The same search, in which only these keys move, if there are any.
    pub(crate) fn varying(self, varied: Vec<Vary>) -> Self {
        Self { varied, ..self }
    }

    pub(crate) fn policy<'b>(&self, built: &'b Built) -> &'b Policy {
        built.scenario.policy(self.side)
    }

    fn pinned(&self, built: Built) -> Built {
        let pin = Some(built.game.pinned(self.side))
            .filter(|it| *it != Move::default() && self.allows(it));
        pin.and_then(|pin| changed(&built, self.side, &pin))
            .unwrap_or(built)
    }

    /// The scenario with the best policy found in about `effort` games. That is one of the `starts`
    /// (with none, of the ready-made policies) unless the search beats them all by more than luck.
    pub(crate) fn run(&self, lab: &Lab, starts: &[Policy], effort: u64) -> Built {
        let played = AtomicU64::new(0);
        let enemies = (0..self.scenario.sides().len()).filter(|&side| side != self.side);
        let plans = enemies
            .map(|side| self.scenario.policy(side).plans().len())
            .product();
        let hunt = Hunt {
            search: self,
            lab: Lab {
                played: &played,
                ..lab.steering()
            },
            pace: Pace::new(effort, !self.goal.limits.is_empty(), plans),
            heats: 0.into(),
        };
        let mut starts = distinct(&self.scenario, self.side, starts.iter(), Vec::new());
        if starts.is_empty() {
            starts = self.starts();
        }
        let found = hunt.simplified(hunt.summit(&starts, effort), effort);
        let start = hunt.ranked(starts, hunt.pace.last).swap_remove(0);
        let last = hunt
            .heat(&start, vec![found.clone()], 2 * hunt.pace.last)
            .pop();
        lab.played.fetch_add(hunt.lab.spent(), Relaxed);
        if last.is_some_and(|it| hunt.beats(&it.played[0], &it.held, 0.5)) {
            found
        } else {
            start
        }
    }
}

impl Hunt<'_> {
    fn summit(&self, starts: &[Built], effort: u64) -> Built {
        let search = self.search;
        let first = self.ranked(starts.to_vec(), self.pace.longest / 8);
        let openings = first[0].game.openings(search.side, &first[0].params);
        let opened = openings
            .iter()
            .filter(|it| search.allows(it))
            .filter_map(|it| changed(&first[0], search.side, it));
        let mut field = self.ranked(
            first.iter().cloned().chain(opened).collect(),
            self.pace.longest / 8,
        );
        field.truncate(LEGS[0].0);
        let mut climbers: Vec<_> = field
            .into_iter()
            .map(|it| Climber::new(search.pinned(it)))
            .collect();
        for (leg, (places, share)) in LEGS.into_iter().enumerate() {
            let end = (effort as f64 * share) as u64;
            // What a climb leaves unspent goes to the next, even one that had no place.
            for place in 0..climbers.len() {
                let left = end.saturating_sub(self.lab.spent());
                let until = self.lab.spent()
                    + left / places.min(climbers.len()).saturating_sub(place).max(1) as u64;
                let lenders: Vec<_> = search
                    .ready
                    .iter()
                    .chain(climbers.iter().map(|it| &it.best))
                    .collect();
                let loans = search.loans(&lenders);
                self.climb(&mut climbers[place], &loans, leg > 0, until);
            }
            climbers = self.ranked(climbers, self.pace.last / 2);
        }
        climbers.swap_remove(0).best
    }

    /// Dice that nothing else in the search sees.
    fn dice(&self) -> Lab<'_> {
        self.lab.searching(self.heats.fetch_add(1, Relaxed))
    }

    /// One heat against the `holder`, in the order of the `field`. It counts for nothing after a stop.
    fn heat<E: Entrant>(&self, holder: &Built, field: Vec<E>, games: u64) -> Vec<Runner<E>> {
        if field.is_empty() || self.lab.watch.stopped() {
            return Vec::new();
        }
        let heats = self
            .dice()
            .heats([(usize::MAX, games.max(self.pace.glance))]);
        let mut runners = self.lab.race(
            holder.game.layout(),
            Some(&holder.game),
            field,
            &heats,
            |_| Continue(()),
        );
        runners.retain(|_| !self.lab.watch.stopped());
        runners
    }

    /// The best first. Of those that play alike only the first is kept.
    fn ranked<E: Entrant>(&self, field: Vec<E>, games: u64) -> Vec<E> {
        if field.len() < 2 || self.lab.watch.stopped() {
            return field;
        }
        let (like, games) = (
            self.search.ready[0].game.layout(),
            games.max(self.pace.glance),
        );
        let played = self.dice().play(like, &field, |it| it.game(0), 0..games);
        let mut all: Vec<_> = field
            .into_iter()
            .zip(played)
            .filter_map(|(it, played)| Some((it, played?)))
            .collect();
        let demerit = |played: &Measured| {
            self.search
                .goal
                .demerit(&played.metrics, self.pace.caution(played) / 2.0)
        };
        all.sort_by(|a, b| demerit(&a.1).order(&demerit(&b.1)));
        all.dedup_by(|a, b| a.1.metrics == b.1.metrics);
        all.into_iter().map(|(entrant, _)| entrant).collect()
    }

    /// Whether the `rival` breaks the limits less, with `caution` half-widths to spare on each, or
    /// else gains by more than luck.
    fn beats(&self, rival: &Measured, held: &Measured, caution: f64) -> bool {
        let goal = &self.search.goal;
        let [ours, theirs] =
            [rival, held].map(|played| goal.demerit(&played.metrics, caution).breach);
        let is_safe = ours <= theirs || goal.allows(&rival.metrics);
        ours < theirs || (is_safe && goal.gain(rival).low > 0.0)
    }
}

/// `all`, with each plan of the `policies` that the game accepts and that is not there yet.
fn distinct<'p>(
    scenario: &Scenario,
    side: usize,
    policies: impl Iterator<Item = &'p Policy>,
    mut all: Vec<Built>,
) -> Vec<Built> {
    for built in policies
        .flat_map(Policy::plans)
        .flat_map(|it| scenario.with_policy(side, it).build())
    {
        if all
            .iter()
            .all(|other| other.choices(side) != built.choices(side))
        {
            all.push(built);
        }
    }
    all
}

/// The side's plans, each with the share of games in which it is drawn.
pub(crate) fn shares(built: &Built, side: usize) -> Vec<(String, f64)> {
    let share = |plan: &Policy| {
        let key = format!("{}.mix.{}.chance", built.scenario.sides()[side], plan.name);
        (
            plan.name.clone(),
            built
                .params
                .get(&key)
                .and_then(|it| it.number())
                .map_or(1.0, |percent| percent / 100.0),
        )
    };
    built
        .scenario
        .policy(side)
        .plans()
        .into_iter()
        .map(share)
        .collect()
}

/// `None` if the game refuses the change.
pub(crate) fn changed(built: &Built, side: usize, change: &Move) -> Option<Built> {
    built
        .scenario
        .with_policy(side, &built.scenario.policy(side).changed(change))
        .build()
        .ok()
}

impl Trial<'_> {
    /// `None` also if it writes a test that can go only one way, of which its file would be warned.
    fn built(&self) -> Option<Built> {
        let built = changed(self.from, self.side, &self.change)?;
        let is_foregone = |key: &String| built.params.get(key).is_some_and(|param| param.foregone);
        (!self.change.keys().any(is_foregone)).then_some(built)
    }
}

impl Entrant for Trial<'_> {
    fn game(&self, _: usize) -> Option<Playable> {
        self.built().map(|built| built.game)
    }
}

impl Entrant for Built {
    fn game(&self, _: usize) -> Option<Playable> {
        Some(self.game.clone())
    }
}
