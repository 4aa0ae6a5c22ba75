//! A scenario that is being worked on, with the study that holds its figures: their unsaved text, their history,
//! and how they stand to the files.
//!
//! History is only in memory. So a version that gives way to one which was not made from it is first copied to a file.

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

/// What an undo or a redo goes back to.
#[derive(Clone)]
struct Version {
    texts: Texts,
    behind: [bool; 2],
    /// The file as it was before an earlier run's unsaved work, none of whose steps are known.
    before_restart: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Draft {
    #[serde(skip)]
    pub(crate) name: String,
    /// The files, as they were when last read or written.
    saved: Texts,
    pub(crate) now: Texts,
    /// For each file, whether `now` may lack something that another program wrote there.
    #[serde(default)]
    behind: [bool; 2],
    /// A checksum of the file of unsaved work, as this draft last read or wrote it.
    #[serde(skip)]
    remembered: Option<u32>,
    /// Goes up at every change, so that a tab that has fallen behind can be told.
    #[serde(skip)]
    pub(crate) revision: u64,
    #[serde(skip)]
    undo: Vec<Version>,
    #[serde(skip)]
    redo: Vec<Version>,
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
    Err(
        Problem::new(format!("`{name}` is not a scenario file of this folder"))
            .help("its name must end in .toml"),
    )
}

pub(crate) fn blank_study(scenario: &str) -> String {
    format!(
        "format = 1\nscenarios = [{}]\nstandard = true\n",
        Value::from(scenario).to_toml()
    )
}

/// As an editor shows it.
fn plain(text: &Option<String>) -> Option<String> {
    text.as_ref()
        .map(|text| text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

impl Draft {
    /// With any unsaved work that an earlier run left.
    pub(crate) fn open(root: &Root, name: &str) -> Result<Self> {
        check_name(name)?;
        let mut draft = Self {
            name: name.to_owned(),
            ..Self::default()
        };
        if let Some(kept) = root.bytes(&draft.keep())? {
            let Self {
                saved, now, behind, ..
            } = serde_json::from_slice(&kept).map_err(|_| {
                Problem::new(format!(
                    "the unsaved work in {} cannot be read",
                    draft.keep()
                ))
                .help("move that file away")
            })?;
            let texts = saved.each_ref().map(plain);
            draft.undo.extend(saved[0].is_some().then_some(Version {
                texts,
                behind: [false; 2],
                before_restart: true,
            }));
            draft.remembered = Some(crc32fast::hash(&kept));
            draft.saved = saved;
            draft.now = now;
            draft.behind = behind;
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
        let mut draft = Self {
            name,
            now: [Some(text), None],
            ..Self::default()
        };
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
        self.now
            .each_ref()
            .map(|text| checksum(text) ^ self.used_changes)
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.now == self.saved.each_ref().map(plain)
    }

    pub(crate) fn can_go(&self) -> [bool; 2] {
        [!self.undo.is_empty(), !self.redo.is_empty()]
    }

    /// A copy to work from while others change this one, with no more of its history than a view needs.
    pub(crate) fn snapshot(&self) -> Self {
        let latest = |all: &[Version], most| all[all.len().saturating_sub(most)..].to_vec();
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
        self.undo.iter().rev().map(|version| Self {
            name: self.name.clone(),
            now: version.texts.clone(),
            ..Self::default()
        })
    }

    /// Takes up what another program has written, unless that file has unsaved changes here.
    pub(crate) fn look_outside(&mut self, root: &Root) -> Result<()> {
        let disk = self.on_disk(root)?;
        let before = self.saved.clone();
        let mut taken = Vec::new();
        self.clash = None;
        for (file, there) in disk
            .iter()
            .enumerate()
            .filter(|(file, there)| before[*file] != **there)
        {
            if there.is_none() || plain(there) == self.now[file] {
                self.saved[file].clone_from(there);
            } else if plain(&before[file]) == self.now[file] {
                taken.push(file);
            } else {
                self.clash = Some(crc32fast::hash(format!("{disk:?}").as_bytes()));
            }
        }
        if !taken.is_empty() {
            self.take_up(root, &disk, &taken)?;
            self.from_outside = true;
        }
        if self.used.have_changed() {
            (self.used_changes, self.revision) = (self.used_changes + 1, self.revision + 1);
            self.from_outside = true;
        }
        if before == self.saved {
            Ok(())
        } else {
            self.remember(root)
        }
    }

    /// Makes these `files` as they are on the `disk`. Every earlier version is then behind them.
    fn take_up(&mut self, root: &Root, disk: &Texts, files: &[usize]) -> Result<()> {
        self.push_undo();
        self.redo.clear();
        for &file in files {
            self.undo
                .iter_mut()
                .for_each(|version| version.behind[file] = true);
            self.saved[file].clone_from(&disk[file]);
            self.now[file] = plain(&disk[file]);
            self.behind[file] = false;
        }
        self.moved_on(root, None)
    }

    fn version(&self) -> Version {
        Version {
            texts: self.now.clone(),
            behind: self.behind,
            before_restart: false,
        }
    }

    fn push_undo(&mut self) {
        self.undo.push(self.version());
        self.undo
            .drain(..self.undo.len().saturating_sub(MOST_UNDOS));
    }

    pub(crate) fn change(
        &mut self,
        root: &Root,
        now: Texts,
        gesture: Option<String>,
    ) -> Result<()> {
        check_size(&now)?;
        if now == self.now {
            return Ok(());
        }
        if gesture.is_none() || gesture != self.gesture {
            self.push_undo();
        }
        self.now = now;
        self.redo.clear();
        self.moved_on(root, gesture)
    }

    /// The same for whole texts, typed without sight of the present ones. Gives the names under which those are kept.
    pub(crate) fn type_over(&mut self, root: &Root, now: Texts) -> Result<Vec<String>> {
        check_size(&now)?;
        let copies = self.keep_copies(root, "replaced", &self.now, &now)?;
        self.change(root, now, None).map(|()| copies)
    }

    /// After a change to single keys, one of which the author may not have seen changed.
    pub(crate) fn fall_behind(&mut self, root: &Root) -> Result<()> {
        self.behind = [true; 2];
        self.remember(root)
    }

    /// Copies each of the `old` texts that differs from the `new`, and gives the copies' names.
    fn keep_copies(&self, root: &Root, why: &str, old: &Texts, new: &Texts) -> Result<Vec<String>> {
        let files = self.files().into_iter().zip(old).zip(new);
        let differing = files
            .filter_map(|((name, old), new)| Some((name, old.as_ref().filter(|_| old != new)?)));
        differing
            .map(|(name, old)| root.keep_copy(&name, why, old))
            .collect()
    }

    /// Gives the names under which an earlier run's unsaved work is kept, if all of it goes at one stroke.
    pub(crate) fn undo(&mut self, root: &Root) -> Result<Vec<String>> {
        let copies = match self.undo.last() {
            Some(last) if last.before_restart => {
                self.keep_copies(root, "unsaved", &self.now, &last.texts)?
            }
            _ => Vec::new(),
        };
        if let Some(version) = self.undo.pop() {
            self.redo.push(self.version());
            self.go_to(root, version)?;
        }
        Ok(copies)
    }

    pub(crate) fn redo(&mut self, root: &Root) -> Result<()> {
        let Some(version) = self.redo.pop() else {
            return Ok(());
        };
        self.push_undo();
        self.go_to(root, version)
    }

    fn go_to(&mut self, root: &Root, version: Version) -> Result<()> {
        self.now = version.texts;
        self.behind = version.behind;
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

    fn remember(&mut self, root: &Root) -> Result<()> {
        let there = root.bytes(&self.keep())?;
        // A folder that two computers share has no lock to keep a second workbench out.
        let anothers = there
            .as_ref()
            .filter(|bytes| Some(crc32fast::hash(bytes)) != self.remembered);
        if let Some(other) = anothers.and_then(|bytes| serde_json::from_slice::<Self>(bytes).ok()) {
            self.keep_copies(root, "unsaved", &other.now, &self.now)?;
        }
        if self.is_saved() {
            return there.map_or(Ok(()), |_| root.remove(&self.keep()));
        }
        let text = serde_json::json!(self).to_string();
        root.write(self.keep(), text.as_bytes(), false)?;
        self.remembered = Some(crc32fast::hash(text.as_bytes()));
        Ok(())
    }

    /// Settles a clash for the files' version. Gives the names under which what was here is kept.
    pub(crate) fn take_theirs(&mut self, root: &Root) -> Result<Vec<String>> {
        let disk = self.on_disk(root)?;
        let changed: Vec<_> = (0..2)
            .filter(|&file| disk[file].is_some() && disk[file] != self.saved[file])
            .collect();
        if changed.is_empty() {
            return Ok(Vec::new());
        }
        let mut theirs = self.now.clone();
        changed
            .iter()
            .for_each(|&file| theirs[file] = plain(&disk[file]));
        let copies = self.keep_copies(root, "unsaved", &self.now, &theirs)?;
        self.clash = None;
        self.take_up(root, &disk, &changed).map(|()| copies)
    }

    /// Only the clash that the author has `seen` is written over. Gives the names under which
    /// another program's versions are kept.
    pub(crate) fn save(&mut self, root: &Root, seen: Option<u32>) -> Result<Vec<String>> {
        if self.clash.is_some() && self.clash != seen {
            return Err(Problem::new(
                "nothing was saved, since the file has been changed by another program",
            )
            .help("choose which version to keep"));
        }
        let mut copies = Vec::new();
        for (file, name) in self.files().into_iter().enumerate() {
            let there = root.read(&name)?;
            let Some(text) = self.now[file]
                .as_ref()
                .filter(|_| self.now[file] != plain(&there))
            else {
                continue;
            };
            if let Some(theirs) = there
                .as_ref()
                .filter(|_| self.behind[file] || there != self.saved[file])
            {
                copies.push(root.keep_copy(&name, "replaced", theirs)?);
            }
            let text = in_the_manner_of(there.as_deref().unwrap_or_default(), text);
            root.write(name, text.as_bytes(), true)?;
            self.saved[file] = Some(text);
            self.behind[file] = false;
        }
        (self.clash, self.gesture) = (None, None);
        self.remember(root).map(|()| copies)
    }
}

fn check_size(texts: &Texts) -> Result<()> {
    match texts.iter().flatten().any(|text| text.len() > MOST_BYTES) {
        true => Err(Problem::new(
            "that would make the file larger than the limit of 1 MB",
        )),
        false => Ok(()),
    }
}

/// `text` with the line endings and the byte-order mark that the author's editor gave the `old` file.
fn in_the_manner_of(old: &str, text: &str) -> String {
    let mark = if old.starts_with('\u{feff}') {
        "\u{feff}"
    } else {
        ""
    };
    let ending = if old.contains("\r\n") { "\r\n" } else { "\n" };
    mark.to_owned() + &text.replace('\n', ending)
}
