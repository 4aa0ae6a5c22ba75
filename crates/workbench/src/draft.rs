//! A scenario that is being worked on, with the study that holds its figures: their unsaved text, their history,
//! and how they stand to the files.

use crate::folder::{MOST_BYTES, Root, Used, is_plain};
use engine::params::Value;
use engine::{Problem, Result};
use serde::{Deserialize, Serialize};
use session::Session;

/// Where unsaved work waits.
pub(crate) const UNSAVED: &str = ".playtest-drafts";
const MOST_UNDOS: usize = 500;
/// How many earlier versions are tried for the forms of a draft that has a mistake.
const LOOK_BACK: usize = 20;

/// The scenario, and its study if it has one.
pub(crate) type Texts = [Option<String>; 2];

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Draft {
    #[serde(skip)]
    pub(crate) name: String,
    /// The files, as they were when last read or written.
    saved: Texts,
    pub(crate) now: Texts,
    /// Goes up at every change, so that a tab that has fallen behind can be told.
    #[serde(skip)]
    pub(crate) revision: u64,
    #[serde(skip)]
    undo: Vec<Texts>,
    #[serde(skip)]
    redo: Vec<Texts>,
    /// Changes of one gesture, such as a drag, are undone together.
    #[serde(skip)]
    gesture: Option<String>,
    /// A file has changed on the disk as well as here: a checksum of what is there.
    #[serde(skip)]
    pub(crate) clash: Option<u32>,
    /// The latest change was made to the file by another program.
    #[serde(skip)]
    pub(crate) from_outside: bool,
    /// Such as a file that it extends, and how often one of them has changed.
    #[serde(skip)]
    used: Used,
    #[serde(skip)]
    used_changes: u32,
}

pub(crate) fn check_name(name: &str) -> Result<()> {
    if name.to_lowercase().ends_with(".toml") && is_plain(name) {
        return Ok(());
    }
    Err(Problem::new(format!("`{name}` is not a scenario file of this folder"))
        .help("its name must end in .toml"))
}

pub(crate) fn blank_study(scenario: &str) -> String {
    format!("format = 1\nscenarios = [{}]\nstandard = true\n", Value::from(scenario).to_toml())
}

/// As an editor shows it.
fn plain(text: &Option<String>) -> Option<String> {
    text.as_ref().map(|text| text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

impl Draft {
    /// With any unsaved work that an earlier run left.
    pub(crate) fn open(root: &Root, name: &str) -> Result<Self> {
        check_name(name)?;
        let mut draft = Self { name: name.to_owned(), ..Self::default() };
        if let Ok(kept) = std::fs::read(root.inside(draft.keep())?) {
            let Self { saved, now, .. } = serde_json::from_slice(&kept).map_err(|_| {
                Problem::new(format!("the unsaved work in {} cannot be read", draft.keep()))
                    .help("move that file away")
            })?;
            draft.undo.extend(saved[0].is_some().then(|| saved.each_ref().map(plain)));
            (draft.saved, draft.now) = (saved, now);
        } else {
            draft.saved = draft.on_disk(root)?;
            draft.now = draft.saved.each_ref().map(plain);
        }
        draft.now[0]
            .is_some()
            .then_some(draft)
            .ok_or_else(|| Problem::new(format!("there is no file called {name}")))
    }

    pub(crate) fn new(root: &Root, name: String, text: String) -> Result<Self> {
        let mut draft = Self { name, now: [Some(text), None], ..Self::default() };
        draft.saved[1] = root.read(&draft.files()[1])?;
        draft.now[1] = plain(&draft.saved[1]);
        draft.remember(root).map(|()| draft)
    }

    pub(crate) fn stem(&self) -> &str {
        &self.name[..self.name.len() - ".toml".len()]
    }

    pub(crate) fn files(&self) -> [String; 2] {
        [self.name.clone(), format!("{}-figures.toml", self.stem())]
    }

    fn keep(&self) -> String {
        format!("{UNSAVED}/{}.json", self.name)
    }

    fn on_disk(&self, root: &Root) -> Result<Texts> {
        let [scenario, study] = self.files();
        Ok([root.read(scenario)?, root.read(study)?])
    }

    pub(crate) fn text(&self) -> &str {
        self.now[0].as_deref().unwrap_or_default()
    }

    /// It reads this text in place of the files.
    pub(crate) fn session(&self, root: &Root) -> Session {
        root.session(
            self.files()
                .into_iter()
                .zip(self.now.clone())
                .filter_map(|(name, text)| Some((name, text?)))
                .collect(),
            self.used.clone(),
        )
    }

    /// A result is current as long as the first of these stays the same.
    pub(crate) fn checksums(&self) -> [u32; 2] {
        let checksum =
            |text: &Option<String>| crc32fast::hash(text.as_deref().unwrap_or_default().as_bytes());
        self.now.each_ref().map(|text| checksum(text) ^ self.used_changes)
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.now == self.saved.each_ref().map(plain)
    }

    pub(crate) fn can_go(&self) -> [bool; 2] {
        [!self.undo.is_empty(), !self.redo.is_empty()]
    }

    /// A copy to work from while others change this one, with no more of its history than a view needs.
    pub(crate) fn snapshot(&self) -> Self {
        let latest = |all: &[Texts], most| all[all.len().saturating_sub(most)..].to_vec();
        let (name, saved, now) = (self.name.clone(), self.saved.clone(), self.now.clone());
        Self {
            name,
            saved,
            now,
            undo: latest(&self.undo, LOOK_BACK),
            redo: latest(&self.redo, 1),
            gesture: None,
            used: self.used.clone(),
            ..*self
        }
    }

    /// Earlier versions of the scenario, the latest first.
    pub(crate) fn history(&self) -> impl Iterator<Item = Self> {
        self.undo.iter().rev().map(|now| Self {
            name: self.name.clone(),
            now: now.clone(),
            ..Self::default()
        })
    }

    /// Takes up what another program has written, unless that file has unsaved changes here.
    pub(crate) fn look_outside(&mut self, root: &Root) -> Result<()> {
        let (disk, mut now, before) = (self.on_disk(root)?, self.now.clone(), self.saved.clone());
        self.clash = None;
        for (file, there) in disk.iter().enumerate().filter(|(file, there)| before[*file] != **there) {
            if there.is_none() || plain(there) == now[file] {
                self.saved[file].clone_from(there);
            } else if plain(&before[file]) == now[file] {
                (self.saved[file], now[file]) = (there.clone(), plain(there));
            } else {
                self.clash = Some(crc32fast::hash(format!("{disk:?}").as_bytes()));
            }
        }
        if now != self.now {
            self.change(root, now, None)?;
            self.from_outside = true;
        }
        if self.used.have_changed() {
            (self.used_changes, self.revision) = (self.used_changes + 1, self.revision + 1);
            self.from_outside = true;
        }
        if before == self.saved { Ok(()) } else { self.remember(root) }
    }

    pub(crate) fn change(&mut self, root: &Root, now: Texts, gesture: Option<String>) -> Result<()> {
        if now.iter().flatten().any(|text| text.len() > MOST_BYTES) {
            return Err(Problem::new("that would make the file larger than the limit of 1 MB"));
        } else if now == self.now {
            return Ok(());
        }
        let before = std::mem::replace(&mut self.now, now);
        if gesture.is_none() || gesture != self.gesture {
            self.undo.push(before);
            self.undo.drain(..self.undo.len().saturating_sub(MOST_UNDOS));
        }
        self.redo.clear();
        self.moved_on(root, gesture)
    }

    /// Undoes the last change, or with `forward` makes it again.
    pub(crate) fn step(&mut self, root: &Root, forward: bool) -> Result<()> {
        let (from, to) =
            if forward { (&mut self.redo, &mut self.undo) } else { (&mut self.undo, &mut self.redo) };
        let Some(texts) = from.pop() else { return Ok(()) };
        to.push(std::mem::replace(&mut self.now, texts));
        self.moved_on(root, None)
    }

    fn moved_on(&mut self, root: &Root, gesture: Option<String>) -> Result<()> {
        // A study that has been saved is emptied by an undo, and never deleted.
        if self.now[1].is_none() && self.saved[1].is_some() {
            self.now[1] = Some(blank_study(&self.name));
        }
        (self.gesture, self.revision, self.from_outside) = (gesture, self.revision + 1, false);
        self.remember(root)
    }

    fn remember(&self, root: &Root) -> Result<()> {
        if self.is_saved() {
            drop(std::fs::remove_file(root.inside(self.keep())?));
            drop(std::fs::remove_dir(root.inside(UNSAVED)?));
            return Ok(());
        }
        root.write(self.keep(), serde_json::json!(self).to_string().as_bytes(), false)
    }

    /// Settles a clash for the files' version. What was here can still be had by an undo.
    pub(crate) fn take_theirs(&mut self, root: &Root) -> Result<()> {
        let (disk, mut now) = (self.on_disk(root)?, self.now.clone());
        for (file, there) in
            disk.iter().enumerate().filter(|(file, there)| there.is_some() && self.saved[*file] != **there)
        {
            now[file] = plain(there);
        }
        (self.saved, self.clash) = (disk, None);
        self.change(root, now, None).and_then(|()| self.remember(root))
    }

    /// Only the clash that the author has `seen` is written over, and its version is then kept under the names returned.
    pub(crate) fn save(&mut self, root: &Root, seen: Option<u32>) -> Result<Vec<String>> {
        if self.clash.is_some() && self.clash != seen {
            return Err(Problem::new(
                "nothing was saved, since the file has been changed by another program",
            )
            .help("choose which version to keep"));
        }
        let (disk, mut kept) = (self.on_disk(root)?, Vec::new());
        for (file, (name, there)) in self.files().into_iter().zip(disk).enumerate() {
            let Some(mut text) = self.now[file].clone().filter(|_| self.now[file] != plain(&there)) else {
                continue;
            };
            if let Some(theirs) = there.as_ref().filter(|_| there != self.saved[file]) {
                let aside =
                    root.unused(&format!("{}-replaced", &name[..name.len() - ".toml".len()]), "toml", |_| {
                        true
                    });
                root.write(&aside, theirs.as_bytes(), true)?;
                kept.push(aside);
            }
            if there.is_some_and(|old| old.contains("\r\n")) {
                text = text.replace('\n', "\r\n");
            }
            root.write(name, text.as_bytes(), true)?;
            self.saved[file] = Some(text);
        }
        (self.clash, self.gesture) = (None, None);
        self.remember(root).map(|()| kept)
    }
}
