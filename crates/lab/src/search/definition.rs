//! What is searched for, where the search starts, and which keys it may move.

use crate::findings::{Goal, Setting};
use crate::input::vary::{Given, Vary};
use engine::game::Layout;
use engine::learning::JUDGEMENT;
use engine::moves::Move;
use engine::params::{Param, Params};
use engine::scenario::{Built, Policy, Scenario};

/// The built-in policy that a search found for the printed game.
pub(crate) const EXPERT: &str = "expert";

pub(crate) struct Search {
    pub(super) scenario: Scenario,
    pub(crate) side: usize,
    pub(crate) goal: Goal,
    /// The keys that may move. If there are none, all may.
    pub(super) varied: Vec<Vary>,
    /// The side's ready-made plans that can play, starting with the one that was set.
    pub(crate) ready: Vec<Built>,
    /// The first so many of those were written by a person, so what is found can be told as changes to them.
    pub(super) hand_written: usize,
}

impl Search {
    /// `None` if the game refuses all of the side's policies.
    pub(crate) fn new(
        scenario: &Scenario,
        side: usize,
        goal: impl FnOnce(&Layout) -> Goal,
    ) -> Option<Self> {
        // A move may replace the one condition that used a knob, so idle knobs are allowed.
        let scenario = scenario.clone().with_spare_knobs();
        let as_set = scenario.policy(side);
        let built_in = scenario.built_in_policies(side).unwrap_or_default();

        let mut written = Vec::new();
        let mut searched = Vec::new();
        // What is found must be a plan that a person can read.
        let own = Some(as_set).filter(|own| !own.gives(JUDGEMENT));
        for policy in own.into_iter().chain(&built_in) {
            let is_built_in_expert = policy.name == EXPERT && !std::ptr::eq(policy, as_set);
            let is_mix = policy.plans().len() > 1;
            if is_built_in_expert || is_mix {
                searched.push(policy);
            } else {
                written.push(policy);
            }
        }
        let mut ready = Vec::new();
        add_distinct_plans(&mut ready, &scenario, side, written);
        // With none by a person, the first that was searched for stands in.
        let hand_written = ready.len().max(1);
        add_distinct_plans(&mut ready, &scenario, side, searched);

        let goal = goal(ready.first()?.game.layout());
        Some(Self {
            scenario,
            side,
            goal,
            varied: Vec::new(),
            ready,
            hand_written,
        })
    }

    /// The same search, in which only these keys move, if there are any.
    pub(crate) fn varying(self, varied: Vec<Vary>) -> Self {
        Self { varied, ..self }
    }

    pub(crate) fn policy<'b>(&self, built: &'b Built) -> &'b Policy {
        built.scenario.policy(self.side)
    }

    /// What the side's policy says, less its idle knobs.
    pub(super) fn choices<'p>(&'p self, params: &'p Params) -> impl Iterator<Item = &'p Param> {
        params
            .iter()
            .filter(|param| !param.idle && self.is_own(&param.key))
    }

    /// Whether any of the policy's keys may move.
    pub(crate) fn has_room(&self) -> bool {
        self.choices(&self.ready[0].params)
            .any(|param| self.is_free(&param.key))
    }

    /// Whether all that it touches is free to move, and stays among any values that were named.
    pub(super) fn allows(&self, change: &Move) -> bool {
        change.keys().all(|key| self.is_free(key))
            && change
                .set
                .iter()
                .all(|setting| self.is_among_named_values(setting))
    }

    /// What `--vary` says of `key`, if it holds the key to certain values.
    pub(super) fn named_values(&self, key: &str) -> Option<&Vary> {
        let named = self.varied.iter().find(|vary| vary.param.key == key)?;
        // A choice or a condition that is named with no values may become anything.
        let is_open = named.given == Given::Nothing && named.param.number().is_none();
        (!is_open).then_some(named)
    }

    fn is_among_named_values(&self, (key, value): &Setting) -> bool {
        self.named_values(key)
            .is_none_or(|named| named.values.contains(value))
    }

    fn is_own(&self, key: &str) -> bool {
        self.scenario.side_of(key) == Some(self.side)
    }

    /// A key is free to move if it is the side's own, `--vary` leaves it in, and `--set` has not fixed it.
    fn is_free(&self, key: &str) -> bool {
        let is_named = self.varied.iter().any(|vary| vary.param.key == key);
        (is_named || self.varied.is_empty()) && self.is_own(key) && !self.scenario.is_set(key)
    }
}

/// Adds each plan of the `policies` that the game accepts and that says something new.
pub(super) fn add_distinct_plans<'p>(
    known: &mut Vec<Built>,
    scenario: &Scenario,
    side: usize,
    policies: impl IntoIterator<Item = &'p Policy>,
) {
    for plan in policies.into_iter().flat_map(Policy::plans) {
        let Ok(built) = scenario.with_policy(side, plan).build() else {
            continue;
        };
        let choices = built.choices(side);
        if known.iter().all(|other| other.choices(side) != choices) {
            known.push(built);
        }
    }
}
