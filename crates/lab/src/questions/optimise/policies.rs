//! The policies that can be tried: each is some settings laid over a ready-made one.

use crate::findings::Setting;
use crate::input::vary::{Reach, Vary};
use crate::play::{Entrant, Playable, edited};
use engine::params::{Kind, Param, Value};
use engine::scenario::Built;
use engine::{Problem, Result};

/// A number is tried this many steps either way: far, to cross level ground, and near, to finish.
const STRIDES: [usize; 4] = [1, 2, 4, 8];

/// One decision made another way: its own setting first, then any that it needs.
pub(super) type Change = Vec<Setting>;

pub(super) struct Policies {
    /// The policies to beat: the one that was set, then the other built-in ones.
    pub(super) rivals: Vec<(String, Built)>,
    pub(super) side: usize,
    /// The keys that may move, if they were named.
    varied: Vec<Vary>,
    /// What the other policies do, and the game's own ideas.
    borrowed: Vec<Change>,
}

/// A policy, as the rival that it starts from and how it differs.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Recipe {
    pub(super) base: usize,
    pub(super) settings: Vec<Setting>,
}

/// A policy that the game accepts.
pub(super) struct Candidate {
    pub(super) recipe: Recipe,
    /// What made it from the policy before.
    pub(super) change: Change,
    pub(super) built: Built,
}

impl Entrant for Candidate {
    fn game(&self, _: usize) -> Option<Playable> {
        Some(self.built.game.clone())
    }
}

impl Policies {
    pub(super) fn new(rivals: Vec<(String, Built)>, side: usize, vary: &[String]) -> Result<Self> {
        let start = &rivals[0].1;
        let varied = Vary::parse_all(vary, &start.params, Reach::Everything)?;
        let table = start.scenario.sides()[side];
        for Vary { param, .. } in &varied {
            if start.scenario.side_of(&param.key) != Some(side) {
                return Err(Problem::new(format!("`{}` is not one of this player's choices", param.key))
                    .help(format!(
                        "optimise moves the keys under `{table}`; `playtest tune` moves the rules"
                    )));
            }
        }
        let mut policies = Self { rivals, side, varied, borrowed: Vec::new() };
        if !policies.choices(policies.start()).any(|param| policies.is_free(&param.key)) {
            return Err(Problem::new("none of this player's choices is free to move")
                .help("a key given with --set is held where it is, and so is a knob that nothing uses"));
        }
        let lent = policies
            .rivals
            .iter()
            .flat_map(|(_, built)| policies.choices(built).map(|param| policies.loan(built, param)));
        let ideas = policies.start().game.ideas().into_iter().map(|idea| vec![idea]);
        let mut borrowed: Vec<Change> = lent.chain(ideas).collect();
        borrowed.retain(|change| {
            policies.varied.is_empty() && change.iter().all(|(key, _)| policies.is_free(key))
        });
        policies.borrowed = borrowed;
        Ok(policies)
    }

    pub(super) fn start(&self) -> &Built {
        &self.rivals[0].1
    }

    fn choices<'b>(&self, built: &'b Built) -> impl Iterator<Item = &'b Param> + use<'b> {
        let side = Some(self.side);
        built.params.iter().filter(move |param| !param.idle && built.scenario.side_of(&param.key) == side)
    }

    fn is_free(&self, key: &str) -> bool {
        let named = self.varied.is_empty() || self.varied.iter().any(|vary| vary.param.key == key);
        named && self.start().scenario.side_of(key) == Some(self.side) && !self.start().scenario.is_set(key)
    }

    /// The lender's `param`, with the knobs that it names or the rest of a table that we lack.
    fn loan(&self, lender: &Built, param: &Param) -> Change {
        let text = param.value.to_string();
        let (table, _) = param.key.rsplit_once('.').unwrap_or_default();
        let needed = |other: &&Param| {
            let (other_table, name) = other.key.rsplit_once('.').unwrap_or_default();
            let mut words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let is_named =
                param.kind == Kind::Condition && other.number().is_some() && words.any(|word| word == name);
            let is_sibling = other_table == table && self.start().params.get(table).is_some();
            other.key != param.key && self.is_free(&other.key) && (is_named || is_sibling)
        };
        [param].into_iter().chain(self.choices(lender).filter(needed)).map(setting).collect()
    }

    /// Where climbs begin: each rival, as changes to the starting policy where that can be done.
    pub(super) fn starts(&self) -> Vec<Recipe> {
        let offered = |param: &&Param| {
            let lists = |vary: &Vary| vary.param.key != param.key || vary.values.contains(&param.value);
            self.is_free(&param.key) && self.varied.iter().all(lists)
        };
        let mut starts = vec![Recipe::default()];
        for (base, (_, rival)) in self.rivals.iter().enumerate().skip(1) {
            let copy = self
                .changed(&starts[0], &self.choices(rival).filter(offered).map(setting).collect::<Vec<_>>());
            // A setting cannot take a key away, so a plan with fewer orders must be its own base.
            let is_faithful = |copy: &Candidate| {
                self.choices(&copy.built).all(|param| rival.params.get(&param.key).is_some())
            };
            match copy {
                Some(copy) if !self.varied.is_empty() || is_faithful(&copy) => starts.push(copy.recipe),
                _ if self.varied.is_empty() => starts.push(Recipe { base, settings: Vec::new() }),
                _ => {}
            }
        }
        starts
    }

    /// `None` if the game refuses the change.
    pub(super) fn changed(&self, recipe: &Recipe, change: &[Setting]) -> Option<Candidate> {
        let base = &self.rivals[recipe.base].1;
        let built = edited(&base.scenario, &[&recipe.settings, change].concat()).build().ok()?;
        let differs = |param: &&Param| base.params.get(&param.key).is_none_or(|old| old.value != param.value);
        let settings = self.choices(&built).filter(differs).map(setting).collect();
        Some(Candidate { recipe: Recipe { base: recipe.base, settings }, change: change.to_vec(), built })
    }

    /// Every single change worth trying from `here`.
    pub(super) fn changes(&self, here: &Candidate) -> Vec<Change> {
        let free = self.choices(&here.built).filter(|param| self.is_free(&param.key));
        let own = free
            .flat_map(|param| self.values(param).into_iter().map(|value| vec![(param.key.clone(), value)]));
        let mut changes = Vec::new();
        for change in own.chain(self.borrowed.iter().cloned()) {
            let is_so =
                |(key, value): &Setting| here.built.params.get(key).is_some_and(|now| now.value == *value);
            if !change.iter().all(is_so) && !changes.contains(&change) {
                changes.push(change);
            }
        }
        changes
    }

    fn values(&self, param: &Param) -> Vec<Value> {
        if let Some(vary) = self.varied.iter().find(|vary| vary.param.key == param.key) {
            let now = vary.values.iter().position(|value| *value == param.value);
            let coarse = vary.values.len().div_ceil(12);
            let is_tried = |at: &usize| {
                at.is_multiple_of(coarse) || now.is_some_and(|now| now.abs_diff(*at).is_power_of_two())
            };
            return (0..vary.values.len()).filter(is_tried).map(|at| vary.values[at].clone()).collect();
        }
        let mut values = Vary::bare(param).map(|vary| vary.values).unwrap_or_default();
        if let (&Kind::Number { least, most, step, .. }, Some(now)) = (&param.kind, param.number()) {
            values = nearby(now, step).map(|at| param.value_at(at.clamp(least, most))).collect();
        } else if param.kind == Kind::Condition {
            values.extend(reworded(&param.value.to_string()));
        }
        values
    }
}

fn setting(param: &Param) -> Setting {
    (param.key.clone(), param.value.clone())
}

/// Numbers on both sides of `now`, which do not turn negative unless it is.
fn nearby(now: f64, step: f64) -> impl Iterator<Item = f64> {
    let floor = if now < 0.0 { f64::MIN } else { 0.0 };
    let either_way = move |stride: usize| [-step, step].map(|step| (now + stride as f64 * step).max(floor));
    STRIDES.into_iter().flat_map(either_way)
}

/// A condition with each of its own numbers moved in turn, as if they were knobs.
fn reworded(condition: &str) -> Vec<Value> {
    let in_word = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
    let (mut texts, mut start) = (Vec::new(), 0);
    for piece in condition.split_inclusive(|letter| !in_word(letter)) {
        let word = piece.trim_end_matches(|letter| !in_word(letter));
        let (before, after) = (&condition[..start], &condition[start + word.len()..]);
        if let Some(now) = Value::from(word).number() {
            let step = if now.fract() == 0.0 { 1.0 } else { 0.5 };
            texts.extend(
                nearby(now, step).map(|number| format!("{before}{}{after}", (number * 1e6).round() / 1e6)),
            );
        }
        start += piece.len();
    }
    texts.into_iter().map(Value::Text).collect()
}
