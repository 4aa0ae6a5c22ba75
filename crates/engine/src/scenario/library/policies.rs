//! Finding a side's policy, and laying it over the one that it extends.

use super::{Layer, Shelf, Trail, What, built_in_name};
use crate::master::THINKERS;
use crate::names::policy_flag;
use crate::params::Source;
use crate::problem::BUILT_IN;
use crate::scenario::mix::take_parts;
use crate::scenario::{ATTACK_AND_DEFEND, HISTORICAL, NO_POLICY, Policy, Scenario, VETERAN};
use crate::words::one_line;
use crate::{Problem, Result};
use std::path::Path;

impl Scenario {
    /// The folders in which a name is looked for. In a game of two, a side's own come before those of both.
    fn policy_folders(&self, side: usize) -> Vec<String> {
        let mut folders = Vec::new();
        for shared in self.shared_folders() {
            if self.sides().len() > 1 {
                folders.push(format!("{shared}{}/", self.sides()[side]));
            }
            folders.push(shared);
        }
        folders
    }

    /// The folders of the policies that serve every side.
    fn shared_folders(&self) -> Vec<String> {
        let bases = self.lineage.iter();
        bases.map(|base| format!("policies/{base}/")).collect()
    }

    /// The name of the built-in policy that the side plays unless told otherwise.
    pub fn default_policy(&self, side: usize) -> &'static str {
        if !self.has_own_sides {
            return HISTORICAL;
        }
        let has_veteran = |folder: &String| self.library.names(folder).any(|it| it == VETERAN);
        match self.shared_folders().iter().any(has_veteran) {
            true => VETERAN,
            false => ATTACK_AND_DEFEND[side],
        }
    }

    /// The side's built-in written policies, the default first.
    pub fn built_in_policies(&self, side: usize) -> Result<Vec<Policy>> {
        let mut all = self.built_in_players(side)?;
        all.retain(|policy| !THINKERS.contains(&policy.name.as_str()));
        Ok(all)
    }

    /// Those, and the players who think for themselves.
    pub fn built_in_players(&self, side: usize) -> Result<Vec<Policy>> {
        let folders = match self.has_own_sides {
            true => self.shared_folders(),
            false => self.policy_folders(side),
        };
        let default = self.default_policy(side);
        let mut names: Vec<_> = folders
            .iter()
            .flat_map(|folder| self.library.names(folder))
            .collect();
        names.sort_by_key(|name| (*name != default, *name));
        names.dedup();
        names
            .into_iter()
            .map(|name| self.built_in_policy(side, name))
            .collect()
    }

    pub(super) fn built_in_policy(&self, side: usize, name: &str) -> Result<Policy> {
        self.policy_from(side, name, None, &mut Trail::new())
    }

    /// A built-in policy of this scenario, or a policy file.
    pub fn find_policy(&self, side: usize, name: &str) -> Result<Policy> {
        self.policy_from(side, name, Some(Path::new("")), &mut Trail::new())
    }

    /// The folder, beside a scenario's file, in which `playtest init` puts copies of the side's policies.
    pub fn copies_folder(&self, side: usize) -> &str {
        if self.sides().len() == 1 {
            "policies"
        } else {
            &self.sides()[side]
        }
    }

    /// A warning if the side plays a built-in policy, of which the author has a copy that differs.
    pub fn unused_copy(&self, side: usize) -> Option<String> {
        let base = self.policy(side).base.as_ref()?;
        let table = &self.sides()[side];
        let inside = format!("{}/{base}.toml", self.copies_folder(side));
        let copy = self
            .library
            .open_file(&self.folder.as_ref()?.join(&inside))
            .ok()??;
        let path = copy.path.to_string_lossy();
        let flag = policy_flag(table, &path);
        let choices = |policy: Result<Policy>| {
            let played = self.with_policy(side, &policy.ok()?).with_spare_knobs();
            Some(played.build().ok()?.choices(side))
        };
        let theirs = choices(self.find_policy(side, &path));
        let ours = choices(self.built_in_policy(side, base));
        (theirs != ours).then(|| {
            format!(
                "{path} differs from the built-in `{base}`, which is the one played; to play yours, add \
                 {flag}, or put `{table} = \"{inside}\"` above the scenario's first [heading]"
            )
        })
    }

    fn policy_from(
        &self,
        side: usize,
        name: &str,
        from: Option<&Path>,
        trail: &mut Trail,
    ) -> Result<Policy> {
        // A built-in that extends its own name means the one of the rules beneath it.
        let mut folders = self.policy_folders(side);
        let stem = built_in_name(name);
        folders.retain(|folder| !trail.contains(&format!("{BUILT_IN}{folder}{stem}.toml")));
        let shelf = Shelf {
            what: What::Policy,
            folders,
        };
        let mut layer = self.library.open(name, &shelf, from, trail)?;
        if layer.tree.entries.is_empty() && layer.extends.is_none() {
            return Err(Problem::new(format!("the policy file `{name}` is empty"))
                .help("was it saved? `playtest init` makes a copy of each built-in policy to start from"));
        }
        layer.tree = layer.tree.under(&self.sides()[side]);
        self.edited_policy(side, layer, false, trail)
    }

    /// Takes out of a scenario's `layer` what it says of the side's policy, and plays that.
    pub(super) fn take_policy_from(&mut self, layer: &mut Layer, side: usize) -> Result<()> {
        let table = &self.sides()[side].clone();
        let mut tree = layer.tree.split_off(table);
        // `policy = "selfless"` is short for a table that extends it and changes nothing.
        let extends = layer
            .tree
            .take(table)
            .or_else(|| tree.take(&format!("{table}.extends")));
        if extends.is_none() && tree.entries.is_empty() {
            return Ok(());
        }
        let own = Layer {
            name: String::new(),
            tree,
            extends,
            folder: layer.folder.clone(),
            built_in: false,
            file: None,
            rival: None,
        };
        self.policies[side] = self.edited_policy(side, own, true, &mut Trail::new())?;
        self.policies[side].of_scenario = !layer.built_in;
        if !layer.built_in {
            self.remember_answers(side);
        }
        Ok(())
    }

    /// Lays `layer` over the policy that it extends; with none, over the present one if `in_place`.
    fn edited_policy(
        &self,
        side: usize,
        mut layer: Layer,
        in_place: bool,
        trail: &mut Trail,
    ) -> Result<Policy> {
        let table = self.sides()[side].as_str();
        let name = layer.take_text(&format!("{table}.name"));
        let description = layer.take_text(&format!("{table}.description"));
        let outer = trail.clone();
        let base = match &layer.extends {
            Some(base) if base.value.to_string() == NO_POLICY => None,
            Some(base) => Some(
                self.policy_from(
                    side,
                    &base.value.to_string(),
                    layer.folder.as_deref(),
                    trail,
                )
                .map_err(|problem| problem.at(base.place.clone()))?,
            ),
            None => in_place.then(|| self.policies[side].clone()),
        };
        if base.is_none() || layer.built_in {
            layer.tree = layer.tree.into_printed(Some(Source::Policy));
        }
        let blank = || Policy {
            name: "own".to_owned(),
            ..Policy::default()
        };
        let mut policy = base.unwrap_or_else(blank);
        policy.warnings.extend(layer.rival);
        policy.files.extend(layer.file);
        let edits = !layer.tree.entries.is_empty();
        if !in_place {
            policy.base = layer.built_in.then(|| layer.name.clone());
            policy.name = layer.name;
        } else if edits && policy.built_in {
            policy.name += " (edited)";
        }
        policy.built_in = layer.built_in || (in_place && policy.built_in && !edits);
        let parts = take_parts(&mut layer.tree, table);
        policy.tree.overlay(&layer.tree, &[table]);
        policy.lay_parts(table, &layer.tree, parts, |name| match name {
            NO_POLICY => Ok(blank()),
            _ => self.policy_from(side, name, layer.folder.as_deref(), &mut outer.clone()),
        })?;
        policy.name = one_line(&name.unwrap_or(policy.name));
        policy.description = description.unwrap_or(policy.description);
        Ok(policy)
    }
}
