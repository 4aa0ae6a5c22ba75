//! A copy of a scenario, to edit.

use crate::files::write_new;
use crate::{Outcome, Session};
use engine::Problem;
use engine::scenario::{Built, Scenario, TomlEditor};
use report::Folder;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const HOW_TO: &str = "\
# Your copy of the rules. Change a value, save the file, and play it with `playtest run`.
# A line that you delete goes back to the built-in value, so you may keep only what you change.
# The comment beside each value says who chose it: the article, or we, where it gives no figure (assumed).

";

const BLANK: &str = "blank.toml";

/// What was written.
#[derive(Debug, Default)]
pub struct Copied {
    pub file: PathBuf,
    /// What to call it in a request.
    pub name: PathBuf,
    /// Each policy's side, and its file.
    pub policies: Vec<(String, PathBuf)>,
    /// Whether it is a new battle, and a copy of none.
    pub is_blank: bool,
    pub warnings: Vec<String>,
    /// What was moved aside.
    pub notices: Vec<String>,
}

impl Session {
    /// `to` is a new folder, or a single new file if it ends in `.toml`. Nothing is ever overwritten.
    pub fn init(&self, scenario: &str, to: &Path) -> Outcome<Copied> {
        let (built, blank) = self.original(scenario)?;
        let path = self.folder.join(to);
        let single = to
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        let title = if single {
            to.file_stem()
        } else {
            to.file_name()
        };
        let title = title.map_or(built.scenario.title.as_str().into(), |title| {
            title.to_string_lossy()
        });
        let text = match blank {
            Some(text) => {
                let mut editor = TomlEditor::parse(scenario, text)?;
                editor.set("title", &title.as_ref().into(), "");
                editor.to_string()
            }
            None => {
                // A copy of a copy has these lines already.
                let rules = built.editable_toml(&title);
                HOW_TO.to_owned() + &rules.replacen(&HOW_TO[..HOW_TO.len() - 1], "", 1)
            }
        };

        // Opening a folder clears what a killed command left in it.
        let is_empty = |_| fs::read_dir(&path).is_ok_and(|mut files| files.next().is_none());
        let is_empty_folder =
            !single && path.is_dir() && Folder::open(&path).map_or(true, is_empty);
        if path.symlink_metadata().is_ok() && !is_empty_folder {
            let cause = format!(
                "{} already exists, and init never overwrites",
                path.display()
            );
            return Err(Problem::new(cause).help("choose another name").into());
        }
        // A copy of a built-in leaves the plain name to that built-in.
        let is_hidden = self
            .library
            .scenario_names()
            .contains(&to.to_string_lossy().to_lowercase().as_str());
        let name = Path::new(if is_hidden { "." } else { "" }).join(to);
        let copy = if single {
            write_new(&path, &text)?;
            Copied {
                file: path,
                ..Copied::default()
            }
        } else {
            write_folder(&path, &text, &built.scenario)?
        };
        Ok(Copied {
            name,
            is_blank: blank.is_some(),
            warnings: built.warnings,
            ..copy
        })
    }

    /// What `name` means. Bare rules, which are no battle, mean their blank one, and that comes with its text.
    fn original(&self, name: &str) -> engine::Result<(Built, Option<&'static str>)> {
        let scenario = self.library.scenario(name)?;
        let blank = self.library.blank(&scenario.name);
        let Some(text) = blank.filter(|_| scenario.is_built_in()) else {
            return Ok((scenario.build()?, None));
        };
        let files = BTreeMap::from([(BLANK.to_owned(), text.to_owned())]);
        let blank = self.library.reading(Arc::new(files)).scenario(BLANK)?;
        Ok((blank.build()?, Some(text)))
    }
}

fn write_folder(path: &Path, text: &str, scenario: &Scenario) -> Outcome<Copied> {
    let mut folder = Folder::open(path).map_err(|error| Problem::new(error.to_string()))?;
    let mut copy = Copied {
        file: folder.write("scenario.toml", text)?,
        ..Copied::default()
    };
    for (side, flag) in scenario.sides().iter().enumerate() {
        folder.within(scenario.copies_folder(side), |folder| {
            for policy in scenario.built_in_policies(side)? {
                // A policy that does not fit the author's own map is no use to them.
                let Ok(built) = scenario.with_policy(side, &policy).build() else {
                    continue;
                };
                let text = built.policy_toml(side, &policy.description);
                copy.policies.push((
                    flag.clone(),
                    folder.write(&format!("{}.toml", policy.name), text)?,
                ));
            }
            Outcome::Ok(())
        })?;
    }
    Ok(Copied {
        notices: folder.commit()?.notices,
        ..copy
    })
}
