//! What there is to open: the author's scenarios, and the built-in ones to begin from.

use crate::draft::{Draft, File, Snapshot, check_name, names_with_unsaved_work};
use crate::folder::WorkFolder;
use crate::protocol::{BuiltIn, Contents, OwnFile};
use crate::{logs, wording};
use engine::scenario::TomlEditor;
use engine::{Problem, Result};
use lab::GameDefaults;
use std::collections::BTreeSet;

const LONGEST_TITLE: usize = 100;
const LONGEST_STEM: usize = 50;
const ABOUT_A_BLANK: &str = "Draw your own table, and choose its two sides and their goals.";

/// The TOML files, and the drafts that are not yet files.
pub(crate) fn names(folder: &WorkFolder) -> BTreeSet<String> {
    let files = folder.list("").into_iter();
    let all = files.chain(names_with_unsaved_work(folder));
    all.filter(|name| check_name(name).is_ok()).collect()
}

pub(crate) fn list(folder: &WorkFolder, first: Option<String>) -> Result<Contents> {
    let own = names(folder).into_iter();
    let mut contents = Contents {
        folder: folder.path().to_string_lossy().into_owned(),
        first,
        logs: logs::list(folder),
        games: Vec::new(),
        blanks: Vec::new(),
        examples: Vec::new(),
        own: own.filter_map(|name| own_file(folder, name)).collect(),
        credits: Vec::new(),
    };
    let library = folder.library();
    for name in library.scenario_names() {
        let scenario = library.scenario(&engine::names::built_in(name))?;
        let credit = GameDefaults::of(&scenario)?.credit;
        if !contents.credits.contains(&credit) {
            contents.credits.push(credit);
        }
        let list = if scenario.name == scenario.base() {
            &mut contents.games
        } else {
            &mut contents.examples
        };
        list.push(BuiltIn {
            name: scenario.name,
            title: scenario.title,
            about: scenario.description,
        });
    }
    for game in &library.rulesets {
        if let Some(text) = library.blank(game.name) {
            let blank = TomlEditor::parse(game.name, text)?;
            let words = |key| blank.get(key).map(|it| it.to_string()).unwrap_or_default();
            contents.blanks.push(BuiltIn {
                name: game.name.to_owned(),
                title: words("title"),
                about: ABOUT_A_BLANK.to_owned(),
            });
        }
    }
    Ok(contents)
}

/// `None` for a policy or a study, which is sound TOML but no scenario.
fn own_file(folder: &WorkFolder, name: String) -> Option<OwnFile> {
    let mut file = OwnFile {
        title: name.clone(),
        saved: !names_with_unsaved_work(folder).contains(&name),
        trouble: None,
        name,
    };
    let draft = Draft::open(folder, &file.name).map(|draft| draft.snapshot());
    match draft
        .as_ref()
        .map_err(Problem::clone)
        .and_then(Snapshot::scenario)
    {
        Ok(scenario) => file.title = scenario.title,
        Err(_) if file.saved && draft.as_ref().is_ok_and(is_no_scenario) => return None,
        Err(problem) => file.trouble = Some(wording::mistake(&problem).plain),
    }
    Some(file)
}

/// A study extends nothing, and a policy extends nothing or another policy.
fn is_no_scenario(draft: &Snapshot) -> bool {
    let Ok(editor) = draft.editor(File::Scenario) else {
        return false;
    };
    let Some(base) = editor.get("extends").map(|base| base.to_string()) else {
        return true;
    };
    let ending = format!("/{base}.toml");
    let is_a_policy =
        |(path, _): &(&str, &str)| path.starts_with("policies/") && path.ends_with(&ending);
    let is_a_file = |name: &str| draft.folder.read(name).is_ok_and(|text| text.is_some());
    let is_an_own_file = is_a_file(&base) || is_a_file(&format!("{base}.toml"));
    base == "nothing"
        || draft.folder.library().built_in.iter().any(is_a_policy)
        || (is_an_own_file && !editor.has("title"))
}

/// A rewrite of the built-in scenario `from`, or a blank one of that game, under a name that is made from its title.
pub(crate) fn new_draft(folder: &WorkFolder, from: &str, title: &str) -> Result<Draft> {
    let library = folder.library();
    let blank = library.blank(from);
    if blank.is_none() && !library.scenario_names().contains(&from) {
        let cause = format!("there is no built-in scenario called `{from}`");
        return Err(Problem::new(cause));
    }
    // An example is copied, so that its rules can be taken out as well as changed.
    let example = format!("examples/{from}.toml");
    let example = library.built_in.iter().find(|(path, _)| *path == example);
    let text = match blank.or(example.map(|(_, text)| *text)) {
        Some(text) => text.to_owned(),
        None => format!("format = 1\nextends = \"{from}\"\n"),
    };
    let title: String = title.chars().take(LONGEST_TITLE).collect();
    let mut editor = TomlEditor::parse(from, &text)?;
    editor.set("title", &title.trim().into(), "");
    let taken = names(folder);
    let name = folder.unused(&stem(from, &title), "toml", |name| !taken.contains(name));
    Draft::new(folder, &name, editor.to_string())
}

/// It always has a hyphen, since in a pack it names a folder beside those of the questions.
fn stem(from: &str, title: &str) -> String {
    let start: String = title.to_lowercase().chars().take(LONGEST_STEM).collect();
    let words = start.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    match words[..] {
        [] => format!("my-{from}"),
        [only] => format!("my-{only}"),
        _ => words.join("-"),
    }
}
