//! `playtest init`: a copy to edit.

use crate::failure::{Failure, Outcome};
use crate::flags::{self, quoted};
use crate::terminal;
use clap::Args;
use engine::Problem;
use engine::scenario::{Built, Library};
use report::Folder;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) const EXAMPLES: &str = "\
Nothing is ever overwritten.

Examples:
  playtest init sittang my-rewrite      a folder: scenario.toml, and a copy of each policy
  playtest init guru 'Guru again.toml'  the scenario alone, as one file";

const HOW_TO: &str = "\
# Your copy of the rules. Change a value, save the file, and play it with `playtest run`.
# A line that you delete goes back to the built-in value, so you may keep only what you change.
# The comment beside each value says who chose it: the article, or we, where it gives no figure (assumed).

";

#[derive(Args)]
pub(crate) struct Init {
    /// The scenario to copy: a built-in one (see `playtest list`), or your own file or folder
    scenario: String,
    /// The new folder, or a single new file if it ends in .toml
    name: PathBuf,
    /// Print nothing
    #[arg(long, short)]
    quiet: bool,
}

impl Init {
    pub(super) fn execute(&self, library: &Arc<Library>) -> Outcome {
        let built = flags::build(&library.scenario(&self.scenario)?)?;
        let single = self.name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        let title = if single { self.name.file_stem() } else { self.name.file_name() };
        let title = title.map_or(built.scenario.title.as_str().into(), |title| title.to_string_lossy());
        let text =
            HOW_TO.to_owned() + &built.editable_toml(&title).replacen(&HOW_TO[..HOW_TO.len() - 1], "", 1);

        // Opening a folder clears what a killed command left in it.
        let is_empty = |_| fs::read_dir(&self.name).is_ok_and(|mut files| files.next().is_none());
        let empty_folder = !single && self.name.is_dir() && Folder::open(&self.name).map_or(true, is_empty);
        if self.name.symlink_metadata().is_ok() && !empty_folder {
            let cause = format!("{} already exists, and init never overwrites", self.name.display());
            return Err(Problem::new(cause).help("choose another name").into());
        }
        // A built-in name wins over a folder of the same name.
        let hidden = library.scenario_names().contains(&self.name.to_string_lossy().to_lowercase().as_str());
        let typed = quoted(Path::new(if hidden { "." } else { "" }).join(&self.name));
        let mut next = format!("Edit it, then try:\n  playtest run {typed}\n");
        next += &format!("  playtest compare {} {typed}\n", quoted(&self.scenario));
        if single {
            write_file(&self.name, &text)?;
        } else if let Some((flag, policy)) = write_folder(&self.name, &text, &built)?.first() {
            next += &format!("  playtest run {typed} --{flag} {}\n", quoted(policy));
        }
        let written = if single { self.name.clone() } else { self.name.join("scenario.toml") };
        if self.quiet { Ok(()) } else { terminal::print(&format!("Wrote {}. {next}", written.display())) }
    }
}

fn write_file(path: &Path, text: &str) -> Outcome {
    let cannot = |cause| format!("cannot write {}: {cause}", path.display());
    let mut file = File::create_new(path).map_err(|cause| Problem::new(cannot(cause)))?;
    file.write_all(text.as_bytes()).map_err(|cause| {
        let _ = fs::remove_file(path);
        Failure::Other(cannot(cause))
    })
}

/// Gives each policy file, with its flag.
fn write_folder(path: &Path, text: &str, built: &Built) -> Outcome<Vec<(&'static str, PathBuf)>> {
    let mut folder = Folder::open(path).map_err(|error| Problem::new(error.to_string()))?;
    folder.write("scenario.toml", text)?;
    let (scenario, mut files) = (&built.scenario, Vec::new());
    for (side, flag) in scenario.sides().iter().enumerate() {
        let inside = if scenario.sides().len() == 1 { "policies" } else { flag };
        folder.within(inside, |folder| {
            for policy in scenario.built_in_policies(side)? {
                // A policy that does not fit the author's own map is no use to them.
                let Ok(built) = scenario.with_policy(side, &policy).build() else { continue };
                let text = built.policy_toml(side, &policy.description);
                files.push((*flag, folder.write(&format!("{}.toml", policy.name), text)?));
            }
            Outcome::Ok(())
        })?;
    }
    folder.commit()?.notices.iter().for_each(|notice| terminal::aside(notice));
    Ok(files)
}
