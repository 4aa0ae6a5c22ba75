//! A scenario that is being worked on, with the study that holds its figures: their unsaved text,
//! their history, and how they stand to the files.
//!
//! History is only in memory. So a version that gives way to one which was not made from it is
//! first copied to a file.

mod history;
mod saving;
mod snapshot;
mod texts;
mod unsaved;

pub(crate) use snapshot::{Snapshot, usual_games};
pub(crate) use texts::{File, Texts, check_name};
pub(crate) use unsaved::{names_with_unsaved_work, set_unsaved_work_aside};

use crate::folder::{UsedFiles, WorkFolder};
use crate::protocol::Status;
use engine::{Problem, Result};
use texts::ByFile;

/// How many earlier versions are tried for the forms of a draft that has a mistake.
const LOOK_BACK: usize = 20;

pub(crate) struct Draft {
    folder: WorkFolder,
    name: String,
    /// The files, as they were when last read or written.
    saved: Texts,
    now: Version,
    undo: Vec<Version>,
    redo: Vec<Version>,
    /// The gesture that made the latest change.
    gesture: Option<String>,
    revision: u64,
    /// A checksum of the file of unsaved work, as this draft last read or wrote it.
    stored: Option<u32>,
    /// A checksum of the files, if one has changed on the disk as well as here.
    clash: Option<u32>,
    /// The latest change was another program's.
    from_outside: bool,
    /// Other files that it depends on, such as one that it extends.
    used: UsedFiles,
    /// How often one of those has changed.
    used_changes: u32,
}

#[derive(Clone, Default)]
struct Version {
    texts: Texts,
    /// Whether the text may lack something that another program wrote in the file.
    behind: ByFile<bool>,
    /// It is the file as it was before an earlier run's unsaved work, none of whose steps are known.
    before_restart: bool,
}

/// The names of the files to which versions were copied before they gave way.
pub(crate) type Copies = Vec<String>;

impl Draft {
    fn empty(folder: &WorkFolder, name: &str) -> Self {
        Self {
            folder: folder.clone(),
            name: name.to_owned(),
            saved: Texts::default(),
            now: Version::default(),
            undo: Vec::new(),
            redo: Vec::new(),
            gesture: None,
            revision: 0,
            stored: None,
            clash: None,
            from_outside: false,
            used: UsedFiles::default(),
            used_changes: 0,
        }
    }

    /// It has any unsaved work that an earlier run left.
    pub(crate) fn open(folder: &WorkFolder, name: &str) -> Result<Self> {
        check_name(name)?;
        let mut draft = Self::empty(folder, name);
        if !draft.restore_unsaved()? {
            draft.saved = draft.on_disk()?;
            draft.now.texts = draft.saved.normalised();
        }
        if draft.now.texts[File::Scenario].is_none() {
            return Err(Problem::new(format!("there is no file called {name}")));
        }
        Ok(draft)
    }

    /// A scenario that has no file yet.
    pub(crate) fn new(folder: &WorkFolder, name: &str, text: String) -> Result<Self> {
        let mut draft = Self::empty(folder, name);
        draft.saved[File::Study] = folder.read(File::Study.name(name))?;
        draft.now.texts = draft.saved.normalised();
        draft.now.texts[File::Scenario] = Some(text);
        draft.store_unsaved()?;
        Ok(draft)
    }

    pub(crate) fn status(&self) -> Status {
        let checksum =
            |file| crc32fast::hash(self.now.texts.text(file).as_bytes()) ^ self.used_changes;
        Status {
            name: self.name.clone(),
            revision: self.revision,
            saved: self.is_saved(),
            clash: self.clash,
            rules: checksum(File::Scenario),
            figures: checksum(File::Study),
            from_outside: self.from_outside,
            can_undo: !self.undo.is_empty(),
            can_redo: !self.redo.is_empty(),
        }
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        let earlier = self.undo.iter().rev().take(LOOK_BACK);
        Snapshot {
            status: self.status(),
            texts: self.now.texts.clone(),
            saved: self.saved.normalised()[File::Scenario].take(),
            folder: self.folder.clone(),
            earlier: earlier.map(|version| version.texts.clone()).collect(),
            used: self.used.clone(),
        }
    }

    fn is_saved(&self) -> bool {
        self.now.texts == self.saved.normalised()
    }

    fn on_disk(&self) -> Result<Texts> {
        let mut texts = Texts::default();
        for file in File::BOTH {
            texts[file] = self.folder.read(file.name(&self.name))?;
        }
        Ok(texts)
    }

    /// Copies each of the `old` texts that differs from the `new`. `why` ends the copy's name.
    fn keep_copies(&self, why: &str, old: &Texts, new: &Texts) -> Result<Copies> {
        let mut copies = Vec::new();
        for file in File::BOTH {
            if let Some(text) = &old[file]
                && old[file] != new[file]
            {
                copies.push(self.folder.keep_copy(&file.name(&self.name), why, text)?);
            }
        }
        Ok(copies)
    }
}
