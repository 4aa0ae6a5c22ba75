//! An output folder that takes all of a command's files or none of them.

use crate::Error;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// Leaves room for a number and an ending within the 255 bytes that file systems allow.
const LONGEST_STEM: usize = 120;

/// Files wait in a hidden folder inside this one until [`commit`](Self::commit) gives them their names.
/// Dropping it first leaves the disk as it was found.
#[derive(Debug)]
pub struct Folder {
    root: PathBuf,
    /// The sub-folder now being filled.
    inside: PathBuf,
    stage: Option<TempDir>,
    drafts: usize,
    /// Finished drafts, each with its final path.
    pub(crate) ready: Vec<(PathBuf, PathBuf)>,
    /// Earlier files of ours that go once the new ones are in place.
    pub(crate) stale: Vec<PathBuf>,
    /// Final paths in lower case, since Windows and macOS do not tell the cases apart.
    claimed: HashSet<String>,
    /// Folders made here, outermost first.
    made: Vec<PathBuf>,
}

/// A file being written. It is committed only if handed to [`Folder::keep`].
#[derive(Debug)]
pub(crate) struct Draft {
    pub(crate) file: File,
    staged: PathBuf,
    pub(crate) target: PathBuf,
}

impl Folder {
    /// Checks that `path` can be made and written to, and leaves no trace of the check.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut folder = Self {
            root: path.as_ref().to_owned(),
            inside: PathBuf::new(),
            stage: None,
            drafts: 0,
            ready: Vec::new(),
            stale: Vec::new(),
            claimed: HashSet::new(),
            made: Vec::new(),
        };
        folder.scratch()?;
        folder.tidy();
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.root
    }

    /// Stages one file and returns the path it will have. The name is made safe (a slash becomes a
    /// hyphen), and numbered if already used.
    pub fn write(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf, Error> {
        let (stem, ending) = match name.rsplit_once('.') {
            Some((stem, ending)) if is_ending(ending) => (stem, ending),
            _ => (name, ""),
        };
        let [target] = self.claim(stem, [ending]);
        self.put(target, contents.as_ref())
    }

    /// Sends whatever `fill` writes into the sub-folder `name`, which is numbered if already used.
    pub fn within<T>(&mut self, name: &str, fill: impl FnOnce(&mut Self) -> T) -> T {
        let [path] = self.claim(name, [""]);
        self.inside.extend(path.file_name());
        let result = fill(self);
        self.inside.pop();
        result
    }

    /// Sends every staged file to the sub-folder `name` instead, where it replaces nothing in this one.
    pub fn divert(&mut self, name: &str) {
        let aside = self.root.join(clean(name));
        for (_, target) in &mut self.ready {
            *target = aside.join(target.strip_prefix(&self.root).unwrap_or(target));
        }
        self.root = aside;
    }

    /// Gives every staged file its name and lists them. On failure the earlier files are put back.
    pub fn commit(mut self) -> Result<Vec<PathBuf>, Error> {
        let ready = std::mem::take(&mut self.ready);
        let mut placed = Vec::new();
        for (staged, target) in &ready {
            match self.place(staged, target) {
                Ok(earlier) => placed.push((target, earlier)),
                Err(cause) => return Err(self.roll_back(placed, Error::writing(target)(cause))),
            }
        }
        for file in &self.stale {
            // One that will not go does no harm, and a folder goes only if it is now empty.
            let _ = fs::remove_file(file).map(|()| file.parent().map(fs::remove_dir));
        }
        Ok(ready.into_iter().map(|(_, target)| target).collect())
    }

    /// Reserves a path for each ending, all with the same stem.
    pub(crate) fn claim<const N: usize>(&mut self, name: &str, endings: [&str; N]) -> [PathBuf; N] {
        let key = |path: &PathBuf| path.to_string_lossy().to_lowercase();
        let (stem, folder) = (clean(name), self.root.join(&self.inside));
        let (mut numbered, mut number) = (stem.clone(), 1);
        loop {
            let paths = endings.map(|ending| folder.join(&numbered).with_added_extension(ending));
            if !paths.iter().any(|path| self.claimed.contains(&key(path))) {
                self.claimed.extend(paths.iter().map(key));
                return paths;
            }
            number += 1;
            numbered = format!("{stem}-{number}");
        }
    }

    pub(crate) fn put(&mut self, target: PathBuf, contents: &[u8]) -> Result<PathBuf, Error> {
        let mut draft = self.begin(target)?;
        draft.file.write_all(contents).map_err(Error::writing(&draft.target))?;
        self.keep(draft)
    }

    pub(crate) fn begin(&mut self, target: PathBuf) -> Result<Draft, Error> {
        let staged = self.scratch()?;
        let file = File::create_new(&staged).map_err(Error::writing(&target))?;
        Ok(Draft { file, staged, target })
    }

    pub(crate) fn keep(&mut self, draft: Draft) -> Result<PathBuf, Error> {
        draft.file.sync_all().map_err(Error::writing(&draft.target))?;
        self.ready.push((draft.staged, draft.target.clone()));
        Ok(draft.target)
    }

    /// An unused path in the staging folder, which is made on first need.
    fn scratch(&mut self) -> Result<PathBuf, Error> {
        let root = self.root.clone();
        let stage = match self.stage.take() {
            Some(stage) => stage,
            None => self
                .make(&root)
                .and_then(|()| tempfile::Builder::new().prefix(".playtest-").tempdir_in(&root))
                // The kind alone, since tempfile's own message names its random folder.
                .map_err(|cause| Error::writing(&root)(cause.kind()))?,
        };
        self.drafts += 1;
        Ok(self.stage.insert(stage).path().join(self.drafts.to_string()))
    }

    fn make(&mut self, folder: &Path) -> io::Result<()> {
        if folder.is_file() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        let missing: Vec<_> = folder.ancestors().take_while(|path| !path.exists()).collect();
        self.made.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(folder)
    }

    pub(crate) fn leads_outside(&self, file: &Path) -> bool {
        file.ancestors().skip(1).take_while(|path| *path != self.root).any(Path::is_symlink)
    }

    /// Moves one file into place, and says where the file it replaces is kept.
    fn place(&mut self, staged: &Path, target: &Path) -> io::Result<Option<PathBuf>> {
        if self.leads_outside(target) {
            return Err(io::Error::other("its folder is a link to somewhere else"));
        }
        if target.is_dir() {
            return Err(io::Error::other("a folder of that name is in the way"));
        }
        target.parent().map_or(Ok(()), |folder| self.make(folder))?;
        let earlier = target.symlink_metadata().is_ok().then(|| staged.with_extension("earlier"));
        if let Some(earlier) = &earlier {
            // The old file keeps its name until the new one takes it. Memory sticks have no links.
            fs::hard_link(target, earlier).or_else(|_| fs::copy(target, earlier).map(drop))?;
        }
        fs::rename(staged, target)?;
        Ok(earlier)
    }

    fn roll_back(&mut self, placed: Vec<(&PathBuf, Option<PathBuf>)>, error: Error) -> Error {
        let mut whole = true;
        for (target, earlier) in placed {
            whole &= earlier.map_or_else(|| fs::remove_file(target), |kept| fs::rename(kept, target)).is_ok();
        }
        match self.stage.take_if(|_| !whole) {
            Some(stage) => Error(format!("{error}; earlier files are kept in {}", stage.keep().display())),
            None => error,
        }
    }

    fn tidy(&mut self) {
        self.stage = None;
        for folder in self.made.drain(..).rev() {
            // Fails, as it should, once the folder holds anything.
            let _ = fs::remove_dir(folder);
        }
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.tidy();
    }
}

fn is_ending(text: &str) -> bool {
    (1..=10).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// One harmless, visible path component that every system accepts.
fn clean(name: &str) -> String {
    let words = name.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '.'));
    let words: Vec<_> = words.map(|word| word.trim_matches('.')).filter(|word| !word.is_empty()).collect();
    let stem = words.join("-");
    let stem = stem[..stem.floor_char_boundary(LONGEST_STEM)].trim_end_matches(['.', '-']);
    match stem.split('.').next().unwrap_or_default().to_lowercase().as_bytes() {
        [] => "unnamed".to_owned(),
        // Devices on Windows, whatever the ending.
        b"con" | b"prn" | b"aux" | b"nul" => format!("_{stem}"),
        [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'] => format!("_{stem}"),
        _ => stem.to_owned(),
    }
}
