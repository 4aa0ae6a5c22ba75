//! Policies that are drawn by lot: each `[mix.NAME]` is a whole policy, with its `chance` of being drawn.
//! Each plan is built once as an ordinary game and then paired with the enemy's, so no game knows of mixes.

use super::{Built, Policy, Scenario};
use crate::game::Game;
use crate::mix::{Lot, Mix, every_pairing};
use crate::params::{Entry, Params, Reader, Source, Tree, below};
use crate::words::listed;
use crate::{Place, Problem, Result, suggest};
use indexmap::IndexMap;
use std::sync::Arc;

/// The keys of a part that are not its plan's.
const ABOUT: [&str; 2] = ["chance", "description"];

/// One plan of a mix.
#[derive(Clone, Debug)]
pub(super) struct Part {
    plan: Policy,
    /// Its chance and description, as `british.chance`.
    about: Tree,
}

/// Takes the side's `mix` tables out of `tree`, each with its keys moved up to the side's own table.
pub(super) fn take_parts(tree: &mut Tree, table: &str) -> IndexMap<String, Tree> {
    let mix = format!("{table}.mix");
    let mut parts = IndexMap::<String, Tree>::new();
    for (key, entry) in tree.split_off(&mix).entries {
        let inside = &key[mix.len() + 1..];
        // `mix.rush = 60` is short for its chance.
        let (name, rest) = inside.split_once('.').unwrap_or((inside, ABOUT[0]));
        parts
            .entry(name.to_owned())
            .or_default()
            .entries
            .insert(format!("{table}.{rest}").into(), entry);
    }
    parts
}

impl Part {
    fn edit(&mut self, mut own: Tree, table: &str) {
        for key in ABOUT.map(|leaf| format!("{table}.{leaf}")) {
            let given = own
                .take(&key)
                .map(|entry| Tree::single(&key, Entry::clone(&entry)));
            self.about.overlay(&given.unwrap_or_default(), &[]);
        }
        self.plan.tree.overlay(&own, &[table]);
    }
}

impl Policy {
    /// The most plans that one mix may hold.
    pub const MOST_PLANS: usize = 12;

    /// Plain `plans` for the side `table`, each with its percentage of the games and a name of its own.
    pub fn mix(table: &str, name: &str, plans: impl IntoIterator<Item = (Self, f64)>) -> Self {
        let part = |(plan, share): (Self, f64)| {
            let place = Place::new("setting", &format!("{}={share}", plan.name));
            let share = Entry::new(format!("{share}%").as_str().into(), place.clone(), place);
            let about =
                Tree::single(&format!("{table}.chance"), share).into_printed(Some(Source::Policy));
            (plan.name.replace('.', "_"), Part { plan, about })
        };
        Self {
            name: name.to_owned(),
            mix: plans.into_iter().map(part).collect(),
            ..Self::default()
        }
    }

    /// The plain policies that it may play: itself, unless it is a mix.
    pub fn plans(&self) -> Vec<&Self> {
        if self.mix.is_empty() {
            vec![self]
        } else {
            self.mix.values().map(|part| &part.plan).collect()
        }
    }

    /// Lays one file on the mix: its `common` keys on every plan, then its `parts`. `find` opens a policy by name.
    pub(super) fn lay_parts(
        &mut self,
        table: &str,
        common: &Tree,
        parts: IndexMap<String, Tree>,
        find: impl Fn(&str) -> Result<Self>,
    ) -> Result<()> {
        self.mix
            .values_mut()
            .for_each(|part| part.plan.tree.overlay(common, &[table]));
        for (name, mut own) in parts {
            let place = own.entries[0].key_place.clone();
            let nested = |place| {
                Problem::new(format!("`{name}` is a mix inside a mix"))
                    .at(place)
                    .help("give each of its plans a [mix.NAME] of its own in the outer one")
            };
            if let Some(inner) = take_parts(&mut own, table).values().next() {
                return Err(nested(inner.entries[0].key_place.clone()));
            }
            let old = self.mix.get(&name).cloned();
            let is_bare = own
                .entries
                .keys()
                .all(|key| below(key, table) == Some(ABOUT[0]));
            let base = own
                .take(&format!("{table}.extends"))
                .map(|it| (it.value.to_string(), it.place.clone()));
            let base =
                base.or_else(|| (is_bare && old.is_none()).then(|| (name.clone(), place.clone())));
            let (mut plan, about) = old.map_or_else(
                || {
                    (
                        Self {
                            tree: self.tree.clone(),
                            ..Self::default()
                        },
                        Tree::default(),
                    )
                },
                |part| (part.plan, part.about),
            );
            if let Some((base, place)) = base {
                plan = find(&base).map_err(|problem| problem.at(place.clone()))?;
                if !plan.mix.is_empty() {
                    return Err(nested(place));
                }
                plan.tree.overlay(common, &[table]);
                self.warnings.append(&mut plan.warnings);
            }
            if plan.tree.entries.is_empty() {
                own = own.into_printed(Some(Source::Policy));
            }
            let mut part = Part {
                plan: Self {
                    name: name.clone(),
                    built_in: false,
                    base: None,
                    ..plan
                },
                about,
            };
            part.edit(own, table);
            self.mix.insert(name, part);
            if self.mix.len() > Self::MOST_PLANS {
                let cause = format!("a mix may hold at most {} plans", Self::MOST_PLANS);
                return Err(Problem::new(cause).at(place).help("leave out the rarest"));
            }
        }
        Ok(())
    }
}

/// A side's plans with the settings made in them, and how it chooses among them.
struct Choice {
    lot: Lot,
    trees: Vec<Tree>,
    /// For each plan of a mix, its chance and description. A plain policy has none.
    about: Vec<Params>,
}

impl Choice {
    fn is_mix(&self) -> bool {
        !self.about.is_empty()
    }
}

/// One plan for each side, by its place in that side's lot, laid over the rules.
struct Pairing {
    plans: Vec<usize>,
    tree: Tree,
}

impl Pairing {
    /// Enough pairings to read every plan: each against the enemy's first.
    fn covering(rules: &Tree, choices: &[Choice], lots: &[Lot]) -> Vec<Self> {
        let mut pairings = every_pairing(lots);
        pairings.retain(|plans| plans.iter().filter(|&&plan| plan > 0).count() <= 1);
        let laid = |plans: Vec<usize>| {
            let mut tree = rules.clone();
            for (choice, &plan) in choices.iter().zip(&plans) {
                tree.overlay(&choice.trees[plan], &[]);
            }
            Self { plans, tree }
        };
        pairings.into_iter().map(laid).collect()
    }

    /// Says under which draw the `problem` arose.
    fn blame(&self, choices: &[Choice], problem: Problem) -> Problem {
        let drawn = choices.iter().zip(&self.plans);
        let names: Vec<_> = drawn
            .filter(|(choice, _)| choice.is_mix())
            .map(|(choice, &plan)| format!("`{}`", choice.lot.plans[plan].0))
            .collect();
        problem.during(format!("with {} drawn", listed(&names)))
    }
}

impl Scenario {
    pub(super) fn has_mix(&self) -> bool {
        self.policies.iter().any(|policy| !policy.mix.is_empty())
    }

    pub(super) fn build_mix(&self) -> Result<Built> {
        let mut warnings = Vec::new();
        let mut settings = self.settings.clone();
        let choices: Vec<Choice> = (0..self.sides().len())
            .map(|side| self.choice(side, &mut settings, &mut warnings))
            .collect::<Result<_>>()?;
        let mut rules = self.rules.clone();
        self.lay_settings(&settings, &mut rules);
        let lots: Vec<Lot> = choices.iter().map(|choice| choice.lot.clone()).collect();
        let pairings = Pairing::covering(&rules, &choices, &lots);

        let readers: Vec<_> = pairings.iter().map(|it| Reader::new(&it.tree)).collect();
        let mut games: Vec<Arc<dyn Game>> = Vec::new();
        for (pairing, reader) in pairings.iter().zip(&readers) {
            let game = (self.ruleset.build)(reader);
            games.push(game.map_err(|why| pairing.blame(&choices, why))?.into());
        }
        self.check_own_keys(readers.iter().zip(pairings.iter().map(|it| &it.tree)))?;

        // A knob that is set for the whole mix need only be of use to one plan.
        let used_knobs: Vec<String> = readers.iter().flat_map(Reader::knobs_in_use).collect();
        let mut declared = Vec::new();
        for (pairing, reader) in pairings.iter().zip(readers) {
            let finished = reader.finish(self.spare_knobs, &used_knobs);
            let (params, own_warnings) = finished.map_err(|why| pairing.blame(&choices, why))?;
            warnings.extend(own_warnings);
            declared.push(params);
        }
        let pairing_with = |side: usize, plan: usize| {
            let place = pairings.iter().position(|it| it.plans[side] == plan);
            place.expect("each plan is in a pairing")
        };

        let mut params = declared[0].clone();
        for (side, choice) in choices.iter().enumerate().filter(|(_, it)| it.is_mix()) {
            let mut plans = Vec::new();
            for (plan, (name, _)) in choice.lot.plans.iter().enumerate() {
                let own = &declared[pairing_with(side, plan)];
                plans.push((name.as_str(), &choice.about[plan], own));
            }
            params.mix(&self.sides()[side], &plans);
        }

        let paired = |plans: Vec<usize>| {
            let mut game = Arc::clone(&games[0]);
            for (side, plan) in plans.into_iter().enumerate() {
                game = game.with_plan(side, &games[pairing_with(side, plan)].plan(side));
            }
            game
        };
        let every_game = every_pairing(&lots).into_iter().map(paired).collect();
        let game = Arc::new(Mix::new(lots, every_game, 0)?);

        warnings.extend(self.file_warnings());
        let warnings = indexmap::IndexSet::<String>::from_iter(warnings);
        Ok(Built {
            game,
            params,
            warnings: warnings.into_iter().collect(),
            scenario: self.clone(),
        })
    }

    /// Takes the side's own out of the `settings`.
    fn choice(
        &self,
        side: usize,
        settings: &mut [Tree],
        warnings: &mut Vec<String>,
    ) -> Result<Choice> {
        let table = self.sides()[side].as_str();
        let Policy {
            name, tree, mix, ..
        } = &self.policies[side];
        let mut lot = Lot {
            side: table.to_owned(),
            plans: Vec::new(),
        };
        if mix.is_empty() {
            let mut tree = tree.clone();
            self.lend_answers(table, &mut tree);
            settings
                .iter_mut()
                .for_each(|setting| tree.overlay(&setting.split_off(table), &[table]));
            lot.plans.push((name.clone(), 100.0));
            return Ok(Choice {
                lot,
                trees: vec![tree],
                about: Vec::new(),
            });
        }
        let mut mix = mix.clone();
        mix.values_mut()
            .for_each(|part| self.lend_answers(table, &mut part.plan.tree));
        for setting in settings {
            let parts = take_parts(setting, table);
            let common = setting.split_off(table);
            mix.values_mut()
                .for_each(|part| part.plan.tree.overlay(&common, &[table]));
            for (name, own) in parts {
                let Some(part) = mix.get_mut(&name) else {
                    return Err(Problem::new(format!("this mix has no plan `{name}`"))
                        .at(own.entries[0].key_place.clone())
                        .help(suggest(&name, mix.keys())));
                };
                part.edit(own, table);
            }
        }

        let [share, description] = ABOUT.map(|leaf| format!("{table}.{leaf}"));
        let readers: Vec<_> = mix.values().map(|part| Reader::new(&part.about)).collect();
        let (given, left_out): (Vec<_>, Vec<_>) =
            readers.iter().partition(|reader| reader.has(&share));
        let total = given
            .iter()
            .map(|it| it.at(&share).percent(0.0..=100.0))
            .sum::<Result<f64>>()?;
        let total = (total * 1e6).round() / 1e6;
        if let Some(last) = given
            .last()
            .filter(|_| total > 100.0 || (total < 100.0 && left_out.is_empty()))
        {
            let cause =
                format!("the chances of the `{table}` mix come to {total}%, and must come to 100%");
            let fix = "change one, or leave some out: plans without a `chance` divide what is left";
            return Err(last.at(&share).problem(cause).help(fix));
        }
        let rest = (100.0 - total) / left_out.len().max(1) as f64;
        let mut about = Vec::new();
        for ((name, part), reader) in mix.iter().zip(readers) {
            let field = reader
                .at(&share)
                .or(rest)
                .about(format!("Chance of drawing {name}"));
            lot.plans.push((name.clone(), field.percent(0.0..=100.0)?));
            if reader.has(&description) || !part.plan.description.is_empty() {
                reader
                    .at(&description)
                    .or(part.plan.description.as_str())
                    .about("What it is")
                    .text()?;
            }
            let (params, own) = reader.finish(false, &[])?;
            warnings.extend(own);
            about.push(params);
        }
        Ok(Choice {
            lot,
            trees: mix.into_values().map(|part| part.plan.tree).collect(),
            about,
        })
    }
}
