//! Writing a draft's files, and taking up what another program has written in them.

use super::texts::in_the_manner_of;
use super::{Copies, Draft, File, Texts};
use crate::folder::Durability;
use engine::{Problem, Result};

impl Draft {
    /// Takes up what another program has written, unless that file has unsaved changes here.
    pub(crate) fn compare_with_disk(&mut self) -> Result<()> {
        let disk = self.on_disk()?;
        let theirs = disk.normalised();
        let before = self.saved.clone();
        let unedited = before.normalised();
        let mut to_take = Vec::new();
        self.clash = None;
        for file in File::BOTH {
            if disk[file] == before[file] {
                continue;
            }
            if disk[file].is_none() || theirs[file] == self.now.texts[file] {
                self.saved[file].clone_from(&disk[file]);
            } else if unedited[file] == self.now.texts[file] {
                to_take.push(file);
            } else {
                self.clash = Some(crc32fast::hash(format!("{disk:?}").as_bytes()));
            }
        }
        if !to_take.is_empty() {
            self.take_up(&disk, &to_take)?;
            self.from_outside = true;
        }
        if self.used.have_changed() {
            self.used_changes += 1;
            self.revision += 1;
            self.from_outside = true;
        }
        if before != self.saved {
            self.store_unsaved()?;
        }
        Ok(())
    }

    /// Makes these `files` as they are on the `disk`. Every earlier version is then behind them.
    fn take_up(&mut self, disk: &Texts, files: &[File]) -> Result<()> {
        self.push_undo();
        self.redo.clear();
        let mut theirs = disk.normalised();
        for &file in files {
            for version in &mut self.undo {
                version.behind[file] = true;
            }
            self.saved[file].clone_from(&disk[file]);
            self.now.texts[file] = theirs[file].take();
            self.now.behind[file] = false;
        }
        self.finish_change(None)
    }

    /// Settles a clash for the files' version, and copies what was here.
    pub(crate) fn take_theirs(&mut self) -> Result<Copies> {
        let disk = self.on_disk()?;
        let changed: Vec<_> = File::BOTH
            .into_iter()
            .filter(|&file| disk[file].is_some() && disk[file] != self.saved[file])
            .collect();
        if changed.is_empty() {
            return Ok(Vec::new());
        }
        let mut theirs = disk.normalised();
        let mut settled = self.now.texts.clone();
        for &file in &changed {
            settled[file] = theirs[file].take();
        }
        let copies = self.keep_copies("unsaved", &self.now.texts, &settled)?;
        self.clash = None;
        self.take_up(&disk, &changed)?;
        Ok(copies)
    }

    /// Only the clash that the author has `seen` is written over. Another program's versions are copied.
    pub(crate) fn save(&mut self, seen: Option<u32>) -> Result<Copies> {
        if self.clash.is_some() && self.clash != seen {
            let cause = "nothing was saved, since the file has been changed by another program";
            return Err(Problem::new(cause).help("choose which version to keep"));
        }
        let disk = self.on_disk()?;
        let theirs = disk.normalised();
        let mut copies = Vec::new();
        for file in File::BOTH {
            if self.now.texts[file].is_none() || self.now.texts[file] == theirs[file] {
                continue;
            }
            let name = file.name(&self.name);
            let is_unseen = self.now.behind[file] || disk[file] != self.saved[file];
            if is_unseen && let Some(old) = &disk[file] {
                copies.push(self.folder.keep_copy(&name, "replaced", old)?);
            }
            let text = in_the_manner_of(disk.text(file), self.now.texts.text(file));
            self.folder
                .write(name, text.as_bytes(), Durability::Synced)?;
            self.saved[file] = Some(text);
            self.now.behind[file] = false;
        }
        self.clash = None;
        self.gesture = None;
        self.store_unsaved()?;
        Ok(copies)
    }
}
