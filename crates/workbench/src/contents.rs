//! What there is to open: the author's scenarios, and the built-in ones to begin from.

use crate::draft::{Draft, File, check_name, names_with_unsaved_work};
use crate::folder::WorkFolder;
use crate::logs;
use crate::protocol::{BuiltIn, Contents, OwnFile};
use engine::scenario::TomlEditor;
use engine::{Problem, Result};
use lab::GameDefaults;
use std::collections::BTreeSet;

const LONGEST_TITLE: usize = 100;
const LONGEST_STEM: usize = 50;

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
    Ok(contents)
}

/// `None` for a policy or a study, which is sound TOML but no scenario.
fn own_file(folder: &WorkFolder, name: String) -> Option<OwnFile> {
    let Ok(draft) = Draft::open(folder, &name) else {
        // Opening it will say what is wrong.
        return Some(OwnFile {
            title: name.clone(),
            name,
            saved: true,
        });
    };
    let draft = draft.snapshot();
    let saved = draft.status.saved;
    let is_toml = || TomlEditor::parse(&name, draft.texts.text(File::Scenario)).is_ok();
    let title = match draft.scenario() {
        Ok(scenario) => scenario.title,
        Err(_) if saved && is_toml() => return None,
        Err(_) => name.clone(),
    };
    Some(OwnFile { name, title, saved })
}

/// A rewrite of the built-in scenario `from`, under a name that is made from its title.
pub(crate) fn new_draft(folder: &WorkFolder, from: &str, title: &str) -> Result<Draft> {
    let library = folder.library();
    if !library.scenario_names().contains(&from) {
        let cause = format!("there is no built-in scenario called `{from}`");
        return Err(Problem::new(cause));
    }
    // An example is copied, so that its rules can be taken out as well as changed.
    let example = format!("examples/{from}.toml");
    let text = match library.built_in.iter().find(|(path, _)| *path == example) {
        Some((_, text)) => (*text).to_owned(),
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
