//! The file in which a draft's unsaved work outlasts the workbench.

use super::texts::{ByFile, check_name};
use super::{Draft, File, Texts, Version};
use crate::folder::{Durability, PRIVATE, WorkFolder, stem};
use engine::{Problem, Result};
use serde::{Deserialize, Serialize};

/// Later releases must still read this.
#[derive(Serialize, Deserialize)]
struct UnsavedWork {
    saved: Texts,
    now: Texts,
    #[serde(default)]
    behind: ByFile<bool>,
}

pub(crate) fn names_with_unsaved_work(folder: &WorkFolder) -> Vec<String> {
    let files = folder.list(PRIVATE);
    let names = files.iter().filter_map(|file| file.strip_suffix(".json"));
    names.map(str::to_owned).collect()
}

fn path_of(draft: &str) -> String {
    format!("{PRIVATE}/{draft}.json")
}

/// Moves it to where no draft looks for it, even if it cannot be read.
pub(crate) fn set_unsaved_work_aside(folder: &WorkFolder, draft: &str) -> Result<()> {
    check_name(draft)?;
    let path = path_of(draft);
    let Some(bytes) = folder.bytes(&path)? else {
        return Ok(());
    };
    let work = serde_json::from_slice::<UnsavedWork>(&bytes).ok();
    let aside = |name: &str, ending: &str, bytes: &[u8]| {
        let name = folder.unused(&format!("{PRIVATE}/discarded/{name}"), ending, |_| true);
        folder.write(name, bytes, Durability::Synced)
    };
    match work {
        Some(work) => {
            for file in File::BOTH {
                if let Some(text) = &work.now[file] {
                    aside(stem(&file.name(draft)), "toml", text.as_bytes())?;
                }
            }
        }
        None => aside(stem(draft), "txt", &bytes)?,
    }
    folder.remove(&path)
}

impl Draft {
    /// Says whether there was any.
    pub(super) fn restore_unsaved(&mut self) -> Result<bool> {
        let path = path_of(&self.name);
        let Some(bytes) = self.folder.bytes(&path)? else {
            return Ok(false);
        };
        let work: UnsavedWork = serde_json::from_slice(&bytes).map_err(|_| {
            Problem::new(format!("the unsaved work on {} is damaged", self.name))
                .help("discard it on the first screen, to go back to the saved file")
        })?;
        if work.saved[File::Scenario].is_some() {
            self.undo.push(Version {
                texts: work.saved.normalised(),
                behind: ByFile::default(),
                before_restart: true,
            });
        }
        self.stored = Some(crc32fast::hash(&bytes));
        self.saved = work.saved;
        self.now.texts = work.now;
        self.now.behind = work.behind;
        Ok(true)
    }

    pub(super) fn store_unsaved(&mut self) -> Result<()> {
        let path = path_of(&self.name);
        let there = self.folder.bytes(&path)?;
        // A folder that two computers share has no lock to keep a second workbench out.
        if let Some(bytes) = &there
            && Some(crc32fast::hash(bytes)) != self.stored
            && let Ok(theirs) = serde_json::from_slice::<UnsavedWork>(bytes)
        {
            self.keep_copies("unsaved", &theirs.now, &self.now.texts)?;
        }
        if self.is_saved() {
            return there.map_or(Ok(()), |_| self.folder.remove(&path));
        }
        let work = UnsavedWork {
            saved: self.saved.clone(),
            now: self.now.texts.clone(),
            behind: self.now.behind,
        };
        let bytes = serde_json::to_vec(&work).expect("text and switches are always JSON");
        self.folder.write(path, &bytes, Durability::Quick)?;
        self.stored = Some(crc32fast::hash(&bytes));
        Ok(())
    }
}
