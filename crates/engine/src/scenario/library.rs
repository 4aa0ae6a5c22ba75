//! Finding scenarios and policies by name or path, and following `extends`.

mod namesakes;
mod policies;

use super::files::{saved_as_text, windows_slip};
use super::{BUILT_IN, FORMAT, Files, NO_POLICY, Ruleset, Scenario};
use crate::names::{BUILT_IN_PREFIX, built_in};
use crate::params::{Entry, Tree};
use crate::words::one_line;
use crate::{Place, Problem, Result, suggest};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MOST_EXTENDS: usize = 16;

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
    /// Whether its values are the printed ones. An example's are not: it is an edit, like the author's.
    built_in: bool,
    /// Its text, if it is the author's.
    file: Option<Place>,
    /// A warning that there is another file, which the author may think is this one.
    rival: Option<String>,
}

/// The built-in files that a name may mean.
struct Shelf {
    what: What,
    /// The first that has the name counts.
    folders: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum What {
    Scenario,
    Policy,
}

#[derive(Clone, Copy)]
struct BuiltInFile {
    /// Under `configs`.
    path: &'static str,
    text: &'static str,
}

struct OwnFile {
    path: PathBuf,
    text: Place,
}

impl Shelf {
    fn of_scenarios() -> Self {
        Self {
            what: What::Scenario,
            folders: ["scenarios/", "examples/", "rules/"]
                .map(str::to_owned)
                .into(),
        }
    }
}

impl What {
    fn noun(self) -> &'static str {
        match self {
            Self::Scenario => "scenario",
            Self::Policy => "policy",
        }
    }
}

impl BuiltInFile {
    fn place(self) -> Place {
        Place::new(&format!("{BUILT_IN}{}", self.path), self.text)
    }
}

impl Layer {
    /// Reads `file`, which was found at `path`, and adds it to the `trail`.
    fn read(file: Place, path: &Path, trail: &mut Trail) -> Result<Self> {
        refuse_a_cycle(&file, trail)?;
        trail.push(file.name().to_owned());
        let mut tree = Tree::parse(&file)?;
        if let Some(format) = tree.take("format")
            && format.value.number() != Some(FORMAT)
        {
            let cause = format!("this playtest reads format {FORMAT}, not {}", format.value);
            let problem = Problem::new(cause).at(format.place.clone());
            return Err(problem.help("a newer playtest may have written it"));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        // A scenario kept in a folder of its own goes by the folder's name.
        let stem = path
            .file_stem()
            .filter(|stem| *stem != "scenario")
            .or(folder.file_name())
            .or(path.file_stem());
        let is_authors = !file.is_built_in();
        Ok(Self {
            name: one_line(&stem.unwrap_or_default().to_string_lossy()),
            extends: tree.take("extends"),
            tree,
            built_in: !is_authors && !path.starts_with("examples"),
            folder: is_authors.then(|| folder.to_owned()),
            file: is_authors.then_some(file),
            rival: None,
        })
    }

    fn take_text(&mut self, key: &str) -> Option<String> {
        self.tree.take(key).map(|entry| entry.value.to_string())
    }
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

    /// The text of the short file from which an author may begin a new scenario of the `game`.
    pub fn blank(&self, game: &str) -> Option<&'static str> {
        Some(self.built_in_at(&format!("blank/{game}.toml"))?.text)
    }

    /// The `name` of a built-in scenario or policy, spelt so that no file of the author's can take it.
    pub fn spelling_of_built_in(&self, name: &str) -> String {
        match self.open_file(Path::new(name)) {
            Ok(None) => name.to_owned(),
            _ => built_in(name),
        }
    }

    fn built_in_at(&self, wanted: &str) -> Option<BuiltInFile> {
        let &(path, text) = self.built_in.iter().find(|(path, _)| *path == wanted)?;
        Some(BuiltInFile { path, text })
    }

    fn built_in_file(&self, name: &str, shelf: &Shelf) -> Option<BuiltInFile> {
        let name = built_in_name(name);
        let in_folder = |folder: &String| self.built_in_at(&format!("{folder}{name}.toml"));
        shelf.folders.iter().find_map(in_folder)
    }

    /// The file that `name` means: the author's, or one on the `shelf`.
    /// `from` is where the author's paths start, and `None` if it was not the author who named it.
    fn open(
        &self,
        name: &str,
        shelf: &Shelf,
        from: Option<&Path>,
        trail: &mut Trail,
    ) -> Result<Layer> {
        let Some(ours) = self.built_in_file(name, shelf) else {
            let path = from.unwrap_or(Path::new("")).join(name);
            let own = self.open_file(&path)?;
            let own = own.ok_or_else(|| self.not_found(name, &path, shelf))?;
            return self.read_own(own, trail);
        };
        let claim = match from {
            Some(from) => self.claim(name, shelf, from, trail)?,
            None => namesakes::Claim::default(),
        };
        let mut layer = match claim.file {
            Some(own) => self.read_own(own, trail)?,
            None => Layer::read(ours.place(), Path::new(ours.path), trail)?,
        };
        layer.rival = layer.rival.or(claim.warning);
        Ok(layer)
    }

    fn read_own(&self, own: OwnFile, trail: &mut Trail) -> Result<Layer> {
        let rival = saved_as_text(&*self.files, &own.path)
            .map(|advice| format!("{} is the file played, but {advice}", own.path.display()));
        let layer = Layer::read(own.text, &own.path, trail)?;
        Ok(Layer { rival, ..layer })
    }

    fn not_found(&self, name: &str, path: &Path, shelf: &Shelf) -> Problem {
        let offered = shelf.folders.iter().filter(|folder| *folder != "rules/");
        let known = offered.flat_map(|folder| self.names(folder));
        let slip = spellings(path)
            .iter()
            .rev()
            .find_map(|path| windows_slip(&*self.files, path));
        let what = shelf.what.noun();
        Problem::new(format!(
            "there is no built-in {what} or file called `{name}`"
        ))
        .help(slip.unwrap_or_else(|| suggest(name, known)))
    }

    fn open_file(&self, path: &Path) -> Result<Option<OwnFile>> {
        for path in spellings(path) {
            if let Some(text) = self.files.read(&path)? {
                let text = Place::new(&path.to_string_lossy(), text.trim_start_matches('\u{feff}'));
                return Ok(Some(OwnFile { path, text }));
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
        let mut layer = self.open(name, &Shelf::of_scenarios(), from, trail)?;
        let root = self
            .rulesets
            .iter()
            .find(|ruleset| layer.built_in && ruleset.name == layer.name);
        let mut scenario = match (&layer.extends, root) {
            (Some(base), _) => self
                .scenario_from(&base.value.to_string(), layer.folder.as_deref(), trail)
                .map_err(|problem| problem.at(base.place.clone()))?,
            (None, Some(&ruleset)) => self.blank_scenario(ruleset),
            (None, None) => return Err(no_base(&layer, name)),
        };
        let title = layer.take_text("title");
        scenario.title = one_line(title.as_ref().unwrap_or(&layer.name));
        scenario.description = layer.take_text("description").unwrap_or_default();
        scenario.warnings.extend(layer.rival.take());
        scenario.folder.clone_from(&layer.folder);
        let has_new_sides = scenario.take_sides(&layer.tree, layer.built_in)?;
        if layer.built_in {
            layer.tree = layer.tree.into_printed(None);
            scenario.lineage.insert(0, layer.name.clone());
        }
        if layer.built_in || has_new_sides {
            scenario.policies = (0..scenario.sides().len())
                .map(|side| scenario.built_in_policy(side, scenario.default_policy(side)))
                .collect::<Result<_>>()?;
        }
        for side in 0..scenario.sides().len() {
            scenario.take_policy_from(&mut layer, side)?;
        }
        scenario.rules.overlay(&layer.tree, &[]);
        if layer.built_in
            && let Some(file) = self.built_in_at(&format!("ready-made/{}.toml", layer.name))
        {
            let tables = Tree::parse(&file.place())?.into_printed(None);
            scenario.rules.add_ready_made(&tables);
        }
        scenario.name = layer.name;
        scenario.files.extend(layer.file);
        Ok(scenario)
    }

    fn blank_scenario(self: &Arc<Self>, ruleset: Ruleset) -> Scenario {
        Scenario {
            name: String::new(),
            title: String::new(),
            description: String::new(),
            library: Arc::clone(self),
            ruleset,
            sides: ruleset.sides.iter().map(|&side| side.to_owned()).collect(),
            has_own_sides: false,
            lineage: Vec::new(),
            files: Vec::new(),
            rules: Tree::default(),
            policies: Vec::new(),
            answering: Vec::new(),
            settings: Vec::new(),
            spare_knobs: false,
            folder: None,
            warnings: Vec::new(),
        }
    }
}

/// The stem of the built-in file that `typed` could mean.
fn built_in_name(typed: &str) -> String {
    let name = typed.trim().to_lowercase();
    name.strip_prefix(BUILT_IN_PREFIX)
        .unwrap_or(&name)
        .to_owned()
}

fn refuse_a_cycle(file: &Place, trail: &Trail) -> Result<()> {
    if trail.iter().any(|seen| seen == file.name()) {
        let cause = format!(
            "`extends` goes round in a cycle: {} -> {}",
            trail.join(" -> "),
            file.name()
        );
        return Err(Problem::new(cause).help("the last file must extend a built-in"));
    }
    if trail.len() > MOST_EXTENDS {
        return Err(Problem::new(format!(
            "`extends` goes deeper than the limit of {MOST_EXTENDS} files, or round in a cycle"
        )));
    }
    Ok(())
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
