//! Telling the files that this program wrote from the author's own.

use crate::{Error, Folder};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

/// The checksum of each file, by its path inside the folder, written with `/` on every system.
pub type Ledger = BTreeMap<String, String>;

fn checksum(file: &Path) -> std::io::Result<String> {
    fs::read(file).map(|bytes| format!("{:08x}", crc32fast::hash(&bytes)))
}

impl Folder {
    /// The files staged so far.
    pub fn ledger(&self) -> Result<Ledger, Error> {
        let entry = |(staged, target): &(PathBuf, PathBuf)| {
            Ok((self.relative(target), checksum(staged).map_err(Error::writing(target))?))
        };
        self.ready.iter().map(entry).collect()
    }

    /// Whether the file `name` lies inside this folder, just as `ledger` recorded it.
    pub fn is_intact(&self, name: &str, ledger: &Ledger) -> bool {
        let file = self.path().join(name);
        Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
            && !self.leads_outside(&file)
            && file.symlink_metadata().is_ok_and(|file| file.is_file())
            && checksum(&file).is_ok_and(|sum| Some(&sum) == ledger.get(name))
    }

    /// Makes the staged files the successors of those in `earlier`. Any of those that has no
    /// successor goes at the commit, unless it has been edited. Refuses to replace any other file.
    pub fn succeed(&mut self, earlier: &Ledger) -> Result<(), Error> {
        let staged = self.ledger()?;
        for name in staged.keys().filter(|name| !earlier.contains_key(*name)) {
            let file = self.path().join(name);
            if file.symlink_metadata().is_ok() && !self.is_intact(name, &staged) {
                return Err(Error(format!(
                    "{} is not part of an earlier pack, and would be replaced",
                    file.display()
                )));
            }
        }
        // Where case is not told apart, a file renamed in case alone is its own successor.
        let succeeded = |name: &str| staged.keys().any(|new| new.to_lowercase() == name.to_lowercase());
        let stale = earlier.keys().filter(|name| !succeeded(name) && self.is_intact(name, earlier));
        self.stale = stale.map(|name| self.path().join(name)).collect();
        Ok(())
    }

    pub(crate) fn relative(&self, file: &Path) -> String {
        let parts = file.strip_prefix(self.path()).unwrap_or(file).iter().map(|part| part.to_string_lossy());
        parts.collect::<Vec<_>>().join("/")
    }
}
