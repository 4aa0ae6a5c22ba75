//! Finding scenarios and policies by name or path, and following `extends`.

use super::files::{saved_as_text, windows_slip};
use super::mix::take_parts;
use super::{BUILT_IN, DEFAULT_POLICY, FORMAT, Files, NO_POLICY, Policy, Ruleset, Scenario};
use crate::params::{Entry, Source, Tree, Value};
use crate::words::one_line;
use crate::{Place, Problem, Result, suggest};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MOST_EXTENDS: usize = 16;
/// Built-in names that version 0.1.0 lacked. An author's file of such a name keeps its place.
const NEWCOMERS: [&str; 9] = [
    "expert",
    "village-guide",
    "ammunition",
    "monsoon",
    "rafts",
    "breaking-off",
    "sergeant",
    "guru-points",
    "karo-dusk",
];

/// The games, their built-in files, and the author's.
#[derive(Clone)]
pub struct Library {
    pub rulesets: Vec<Ruleset>,
    /// Each file's path under `configs`, and its text.
    pub built_in: Vec<(&'static str, &'static str)>,
    pub files: Arc<dyn Files>,
}

impl std::fmt::Debug for Library {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.rulesets.fmt(f)
    }
}

/// One file, with the keys that are about the file itself taken out.
struct Layer {
    name: String,
    tree: Tree,
    extends: Option<Arc<Entry>>,
    /// Where its relative paths start, if it is the user's.
    folder: Option<PathBuf>,
    built_in: bool,
    /// Its text, if it is the author's.
    file: Option<Place>,
    /// A warning that the author has another file, which they may think is this one.
    hides: Option<String>,
}

/// The names of the files that led here, to catch a circle.
type Trail = Vec<String>;

impl Library {
    /// With none of the author's files.
    pub fn new(rulesets: Vec<Ruleset>, built_in: Vec<(&'static str, &'static str)>) -> Arc<Self> {
        Arc::new(Self {
            rulesets,
            built_in,
            files: Arc::new(BTreeMap::new()),
        })
    }

    /// The same games, with these as the author's files.
    pub fn reading(&self, files: Arc<dyn Files>) -> Arc<Self> {
        Arc::new(Self {
            files,
            ..self.clone()
        })
    }

    /// The names of the built-in files directly in `folder`.
    fn names(&self, folder: &str) -> impl Iterator<Item = &'static str> {
        let stems = self
            .built_in
            .iter()
            .filter_map(move |(path, _)| path.strip_prefix(folder)?.strip_suffix(".toml"));
        stems.filter(|stem| !stem.contains('/'))
    }

    /// The scenarios that can be named without a file. Rules that only serve as a base are left out.
    pub fn scenario_names(&self) -> Vec<&'static str> {
        self.names("scenarios/")
            .chain(self.names("examples/"))
            .collect()
    }

    /// A built-in `name` from the first of `folders` that has it, or else the user's file.
    /// `from` is where the user's paths start, and `None` if it was not the user who named it.
    fn open(
        &self,
        name: &str,
        folders: &[String],
        from: Option<&Path>,
        what: &str,
        trail: &mut Trail,
    ) -> Result<Layer> {
        let embedded = folders.iter().find_map(|folder| {
            let wanted = format!("{folder}{}.toml", name.trim().to_lowercase());
            self.built_in.iter().find(|(path, _)| *path == wanted)
        });
        let is_authors = |from: &Path| {
            let own = self.open_file(&from.join(name)).ok().flatten();
            own.is_some_and(|(file, _)| !trail.iter().any(|seen| seen == file.name()))
        };
        let is_newcomer = NEWCOMERS
            .iter()
            .any(|new| new.eq_ignore_ascii_case(name.trim()));
        let embedded = embedded.filter(|_| !(is_newcomer && from.is_some_and(is_authors)));
        let hides = from
            .filter(|_| embedded.is_some())
            .and_then(|from| self.hidden(from, name, what, trail));
        let from = from.unwrap_or(Path::new(""));
        let (file, path) = match embedded {
            Some((path, text)) => (
                Place::new(&format!("{BUILT_IN}{path}"), text),
                PathBuf::from(path),
            ),
            None => self.open_file(&from.join(name))?.ok_or_else(|| {
                let known = folders
                    .iter()
                    .filter(|folder| *folder != "rules/")
                    .flat_map(|folder| self.names(folder));
                let slip = spellings(&from.join(name))
                    .iter()
                    .rev()
                    .find_map(|it| windows_slip(&*self.files, it));
                Problem::new(format!(
                    "there is no built-in {what} or file called `{name}`"
                ))
                .help(slip.unwrap_or_else(|| suggest(name, known)))
            })?,
        };
        let twin = embedded
            .is_none()
            .then(|| saved_as_text(&*self.files, &path))
            .flatten();
        let hides = hides
            .or(twin.map(|advice| format!("{} is the file played, but {advice}", path.display())));
        if trail.iter().any(|seen| seen == file.name()) {
            return Err(Problem::new(format!(
                "`extends` goes round in a cycle: {} -> {}",
                trail.join(" -> "),
                file.name()
            ))
            .help("the last file must extend a built-in"));
        }
        if trail.len() > MOST_EXTENDS {
            return Err(Problem::new(format!(
                "`extends` goes deeper than the limit of {MOST_EXTENDS} files, or round in a cycle"
            )));
        }
        trail.push(file.name().to_owned());
        let mut tree = Tree::parse(&file)?;
        if let Some(format) = tree
            .take("format")
            .filter(|format| format.value.number() != Some(FORMAT))
        {
            return Err(Problem::new(format!(
                "this playtest reads format {FORMAT}, not {}",
                format.value
            ))
            .at(format.place.clone())
            .help("a newer playtest may have written it"));
        }
        let folder = path.parent().unwrap_or(from).to_owned();
        // A scenario kept in a folder of its own goes by the folder's name.
        let stem = path
            .file_stem()
            .filter(|stem| *stem != "scenario")
            .or(folder.file_name())
            .or(path.file_stem());
        Ok(Layer {
            name: one_line(&stem.unwrap_or_default().to_string_lossy()),
            extends: tree.take("extends"),
            tree,
            built_in: embedded.is_some_and(|(path, _)| !path.starts_with("examples/")),
            file: embedded.is_none().then_some(file),
            folder: embedded.is_none().then_some(folder),
            hides,
        })
    }

    fn hidden(&self, from: &Path, name: &str, what: &str, trail: &Trail) -> Option<String> {
        let (file, path) = self.open_file(&from.join(name)).ok()??;
        // A study is often named after its scenario, and so is a file that extends it.
        let is_rival =
            what == "policy" || Tree::parse(&file).is_ok_and(|mut it| it.take("extends").is_some());
        (is_rival && !trail.iter().any(|seen| seen == file.name())).then(|| {
            let path = path.display();
            format!("`{name}` is the built-in {what}, so your {path} is not used; for yours, write ./{name}")
        })
    }

    fn open_file(&self, path: &Path) -> Result<Option<(Place, PathBuf)>> {
        for path in spellings(path) {
            if let Some(text) = self.files.read(&path)? {
                return Ok(Some((
                    Place::new(&path.to_string_lossy(), text.trim_start_matches('\u{feff}')),
                    path,
                )));
            }
        }
        Ok(None)
    }

    /// A built-in scenario, a scenario file, or a folder that holds `scenario.toml`.
    pub fn scenario(self: &Arc<Self>, name: &str) -> Result<Scenario> {
        self.scenario_from(name, Some(Path::new("")), &mut Trail::new())
    }

    fn scenario_from(
        self: &Arc<Self>,
        name: &str,
        from: Option<&Path>,
        trail: &mut Trail,
    ) -> Result<Scenario> {
        let folders = ["scenarios/", "examples/", "rules/"].map(str::to_owned);
        let mut layer = self.open(name, &folders, from, "scenario", trail)?;
        let root = self
            .rulesets
            .iter()
            .find(|ruleset| layer.built_in && ruleset.name == layer.name);
        let mut scenario = match (&layer.extends, root) {
            (Some(base), _) => self
                .scenario_from(&base.value.to_string(), layer.folder.as_deref(), trail)
                .map_err(|problem| problem.at(base.place.clone()))?,
            (None, Some(&ruleset)) => Scenario {
                name: String::new(),
                title: String::new(),
                description: String::new(),
                library: Arc::clone(self),
                ruleset,
                lineage: Vec::new(),
                files: Vec::new(),
                rules: Tree::default(),
                policies: Vec::new(),
                answering: Vec::new(),
                settings: Vec::new(),
                spare_knobs: false,
                folder: None,
                warnings: Vec::new(),
            },
            (None, None) => return Err(no_base(&layer, name)),
        };
        scenario.warnings.extend(layer.hides.take());
        scenario.folder.clone_from(&layer.folder);
        scenario.title = layer
            .tree
            .take("title")
            .map_or(layer.name.clone(), |title| {
                one_line(&title.value.to_string())
            });
        scenario.description = layer
            .tree
            .take("description")
            .map(|text| text.value.to_string())
            .unwrap_or_default();
        let mut ready_made = Vec::new();
        if layer.built_in {
            if let Some(Value::List(tables)) =
                layer.tree.take("ready_made").as_ref().map(|it| &it.value)
            {
                ready_made.extend(tables.iter().map(|table| Arc::from(table.to_string())));
            }
            layer.tree = layer.tree.into_printed(None);
            scenario.lineage.insert(0, layer.name.clone());
            let sides = 0..scenario.sides().len();
            scenario.policies = sides
                .map(|side| scenario.built_in_policy(side, DEFAULT_POLICY))
                .collect::<Result<_>>()?;
        }
        for (side, table) in scenario.sides().iter().enumerate() {
            let mut tree = layer.tree.split_off(table);
            // `policy = "selfless"` is short for a table that extends it and changes nothing.
            let extends = layer
                .tree
                .take(table)
                .or_else(|| tree.take(&format!("{table}.extends")));
            if extends.is_some() || !tree.entries.is_empty() {
                let own = Layer {
                    name: String::new(),
                    tree,
                    extends,
                    folder: layer.folder.clone(),
                    built_in: false,
                    file: None,
                    hides: None,
                };
                scenario.policies[side] =
                    scenario.edited_policy(side, own, true, &mut Trail::new())?;
                scenario.policies[side].of_scenario = !layer.built_in;
                if !layer.built_in {
                    scenario.remember_answers(side);
                }
            }
        }
        scenario.rules.overlay(&layer.tree, &[]);
        scenario.rules.ready_made.append(&mut ready_made);
        scenario.name = layer.name;
        scenario.files.extend(layer.file);
        Ok(scenario)
    }
}

/// The files that `path` may mean, in order.
fn spellings(path: &Path) -> [PathBuf; 3] {
    [
        path.to_owned(),
        path.with_added_extension("toml"),
        path.join("scenario.toml"),
    ]
}

fn no_base(layer: &Layer, name: &str) -> Problem {
    let problem = Problem::new(format!("`{name}` does not say which scenario it is based on"))
        .help("make its first line `extends = \"sittang\"`, or another scenario's name, above any [heading]");
    match layer
        .tree
        .entries
        .iter()
        .find(|(key, _)| key.ends_with(".extends"))
    {
        Some((_, stray)) => problem.at(stray.key_place.clone()),
        None => problem,
    }
}

impl Scenario {
    fn policy_folders(&self, side: usize) -> Vec<String> {
        let side = if self.sides().len() > 1 {
            format!("{}/", self.sides()[side])
        } else {
            String::new()
        };
        self.lineage
            .iter()
            .map(|base| format!("policies/{base}/{side}"))
            .collect()
    }

    /// The side's built-in policies, the default first.
    pub fn built_in_policies(&self, side: usize) -> Result<Vec<Policy>> {
        let folders = self.policy_folders(side);
        let mut names: Vec<_> = folders
            .iter()
            .flat_map(|folder| self.library.names(folder))
            .collect();
        names.sort_by_key(|name| (*name != DEFAULT_POLICY, *name));
        names.dedup();
        names
            .into_iter()
            .map(|name| self.built_in_policy(side, name))
            .collect()
    }

    fn built_in_policy(&self, side: usize, name: &str) -> Result<Policy> {
        self.policy_from(side, name, None, &mut Trail::new())
    }

    /// A built-in policy of this scenario, or a policy file.
    pub fn find_policy(&self, side: usize, name: &str) -> Result<Policy> {
        self.policy_from(side, name, Some(Path::new("")), &mut Trail::new())
    }

    /// The folder, beside a scenario's file, in which `playtest init` puts copies of the side's policies.
    pub fn copies_folder(&self, side: usize) -> &'static str {
        if self.sides().len() == 1 {
            "policies"
        } else {
            self.sides()[side]
        }
    }

    /// A warning if the side plays a built-in policy, of which the author has a copy that differs.
    pub fn unused_copy(&self, side: usize) -> Option<String> {
        let (base, flag) = (self.policy(side).base.as_ref()?, self.sides()[side]);
        let inside = format!("{}/{base}.toml", self.copies_folder(side));
        let (_, path) = self
            .library
            .open_file(&self.folder.as_ref()?.join(&inside))
            .ok()??;
        let path = path.to_string_lossy();
        let text = |policy: Result<Policy>| {
            Some(
                self.with_policy(side, &policy.ok()?)
                    .with_spare_knobs()
                    .build()
                    .ok()?
                    .choices(side),
            )
        };
        (text(self.find_policy(side, &path)) != text(self.built_in_policy(side, base))).then(|| {
            format!(
                "{path} differs from the built-in `{base}`, which is the one played; to play yours, add \
                 --{flag} {path}, or put `{flag} = \"{inside}\"` above the scenario's first [heading]"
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
        folders.retain(|folder| !trail.contains(&format!("{BUILT_IN}{folder}{name}.toml")));
        let mut layer = self.library.open(name, &folders, from, "policy", trail)?;
        if layer.tree.entries.is_empty() && layer.extends.is_none() {
            return Err(Problem::new(format!("the policy file `{name}` is empty"))
                .help("was it saved? `playtest init` makes a copy of each built-in policy to start from"));
        }
        layer.tree = layer.tree.under(self.sides()[side]);
        self.edited_policy(side, layer, false, trail)
    }

    /// Lays `layer` over the policy that it extends; with none, over the present one if `in_place`.
    fn edited_policy(
        &self,
        side: usize,
        mut layer: Layer,
        in_place: bool,
        trail: &mut Trail,
    ) -> Result<Policy> {
        let table = self.sides()[side];
        let mut text = |key: &str| {
            layer
                .tree
                .take(&format!("{table}.{key}"))
                .map(|entry| entry.value.to_string())
        };
        let (name, description) = (text("name"), text("description"));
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
        policy.warnings.extend(layer.hides);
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
