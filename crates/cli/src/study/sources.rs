//! The author's files, each read once and kept, so that a manifest can stand in for them.

use crate::games;
use engine::Result;
use engine::scenario::Library;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Each file's text, by its path from the study's folder.
pub(super) type Files = BTreeMap<String, String>;

#[derive(Clone, Default)]
pub(super) struct Sources {
    /// Where relative paths start. With none, `files` is all there is.
    pub(super) folder: Option<PathBuf>,
    pub(super) files: Files,
}

thread_local! {
    /// The sources on loan to a library, whose way of reading is a plain function, and what it has read.
    static LENT: RefCell<(Sources, Files)> = RefCell::default();
}

impl Sources {
    pub(super) fn read(&mut self, path: &Path) -> Result<Option<String>> {
        if let Some(folder) = self.folder.as_ref().filter(|_| !self.files.contains_key(&key(path))) {
            self.files.extend(games::read(&folder.join(path))?.map(|text| (key(path), text)));
        }
        Ok(self.files.get(&key(path)).cloned())
    }

    /// Runs `job` with a library that reads from here, and says which files it read.
    pub(super) fn lend<T>(&mut self, job: impl FnOnce(&Arc<Library>) -> Result<T>) -> Result<(T, Files)> {
        let read = |path: &Path| {
            LENT.with_borrow_mut(|(sources, read)| {
                let text = sources.read(path)?;
                read.extend(text.clone().map(|text| (key(path), text)));
                Ok(text)
            })
        };
        LENT.set((std::mem::take(self), Files::new()));
        let done = job(&games::library_reading(read));
        let (sources, files) = LENT.take();
        *self = sources;
        Ok((done?, files))
    }
}

/// The same on every system.
fn key(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}
