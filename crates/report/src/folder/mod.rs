//! An output folder that takes all of a command's files or none of them.

mod commit;
mod ledger;
mod patience;
mod pictures;
mod staging;
#[cfg(test)]
mod tests;
mod text;

pub use commit::Written;
pub use ledger::{Ledger, checksum};
pub use patience::patiently;

use crate::Error;
use staging::StagingFolder;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Leaves room for a number and an ending within the 255 bytes that file systems allow.
const LONGEST_STEM: usize = 120;
/// How often a new folder is made again, when other commands keep removing it after their own checks.
const MOST_TRIES: usize = 100;

/// Files wait in a hidden folder inside this one until [`commit`](Self::commit) gives them their names.
/// Dropping it first leaves the disk as it was found.
#[derive(Debug, Default)]
pub struct Folder {
    root: PathBuf,
    /// Whose results these are. With none, no record is kept and the files count as the author's.
    command: String,
    /// The files that the command read.
    inputs: Vec<PathBuf>,
    /// Earlier results of the command that a pack's manifest vouches for.
    adopted: Ledger,
    partial: bool,
    pictures: pictures::Pictures,
    /// Of the charts staged.
    pub(crate) warnings: Vec<String>,
    /// The sub-folder now being filled.
    inside: PathBuf,
    staging: Option<StagingFolder>,
    /// How many names have been given out in the staging folder.
    scratch_names: usize,
    ready: Vec<Ready>,
    /// Final paths in lower case, since Windows and macOS do not tell the cases apart.
    claimed: HashSet<String>,
    /// Folders made here, outermost first.
    made: Vec<PathBuf>,
}

/// A file being written. It is committed only if handed to [`Folder::keep`].
#[derive(Debug)]
pub(crate) struct StagedFile {
    pub(crate) file: File,
    path: PathBuf,
    pub(crate) target: PathBuf,
}

/// A staged file that is complete.
#[derive(Debug)]
struct Ready {
    staged: PathBuf,
    /// Its final path inside the folder.
    name: String,
    checksum: String,
}

impl Folder {
    /// Checks that `path` can be made and written to, and leaves no trace of the check.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut folder = Self::default();
        folder.root = path.as_ref().to_owned();
        staging::clear_abandoned(&folder.root);
        folder.scratch()?;
        folder.tidy();
        Ok(folder)
    }

    /// Makes these files the successors of whatever `command` last wrote here, and of nothing else.
    /// None of the `inputs` that it read is removed for being out of date.
    pub fn results_of(mut self, command: &str, inputs: &[PathBuf]) -> Self {
        self.command = command.to_owned();
        self.inputs = inputs
            .iter()
            .filter_map(|file| file.canonicalize().ok())
            .collect();
        self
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

    /// Sends every file to a sub-folder, where it replaces no complete result.
    pub fn mark_partial(&mut self) {
        self.partial = true;
    }

    /// The files staged so far.
    pub fn ledger(&self) -> Ledger {
        self.ready
            .iter()
            .map(|file| (file.name.clone(), file.checksum.clone()))
            .collect()
    }

    /// Whether the file `name` lies inside this folder, just as `ledger` recorded it.
    pub fn is_intact(&self, name: &str, ledger: &Ledger) -> bool {
        ledger::is_intact(&self.root, name, [ledger])
    }

    /// What this command last wrote here, by the folder's record.
    pub fn recorded(&self) -> Ledger {
        ledger::Record::read(&self.root)
            .and_then(|mut it| it.commands.remove(&self.command))
            .unwrap_or_default()
    }

    /// Does `look` while no other command is moving files here.
    pub fn at_rest<T>(&mut self, look: impl FnOnce(&Self) -> T) -> Result<T, Error> {
        let was_staging = self.staging.is_some();
        let turn = self.take_turn()?;
        let seen = look(self);
        drop(turn);
        if !was_staging {
            self.tidy();
        }
        Ok(seen)
    }

    fn take_turn(&mut self) -> Result<Option<File>, Error> {
        self.scratch()?;
        self.staging
            .as_ref()
            .map(StagingFolder::take_turn)
            .transpose()
            .map_err(Error::writing(&self.root))
    }

    /// Makes the staged files the successors of a pack's `earlier` ones. Refuses if any other is in the way.
    pub fn succeed(&mut self, earlier: Ledger) -> Result<(), Error> {
        let staged = self.ledger();
        let in_the_way = self.at_rest(|folder| {
            // Another pack may have come since, or have been cut short before its manifest came.
            let recorded = folder.recorded();
            // On Windows and macOS, a name that has changed only in case finds the earlier file.
            let names: HashSet<_> = earlier
                .keys()
                .chain(recorded.keys())
                .map(|name| name.to_lowercase())
                .collect();
            let mut new = staged
                .keys()
                .filter(|name| !names.contains(&name.to_lowercase()));
            new.find(|name| {
                folder.root.join(name).symlink_metadata().is_ok()
                    && !folder.is_intact(name, &staged)
            })
        })?;
        if let Some(name) = in_the_way {
            let cause = "is not part of an earlier pack, and would be replaced";
            return Err(Error(format!("{} {cause}", self.root.join(name).display())));
        }
        self.adopted = earlier;
        Ok(())
    }

    pub(crate) fn relative(&self, file: &Path) -> String {
        let parts = file
            .strip_prefix(&self.root)
            .unwrap_or(file)
            .iter()
            .map(|part| part.to_string_lossy());
        parts.collect::<Vec<_>>().join("/")
    }

    /// The first numbered `name` that is neither on the disk nor about to be.
    fn unused(&self, name: &str) -> PathBuf {
        let mut paths = (1u64..).map(|number| self.root.join(format!("{name}-{number}")));
        let is_free =
            |path: &PathBuf| path.symlink_metadata().is_err() && !self.claimed.contains(&key(path));
        paths.find(is_free).expect("numbers do not run out")
    }

    /// Reserves a path for each ending, all with the same stem.
    pub(crate) fn claim<const N: usize>(&mut self, name: &str, endings: [&str; N]) -> [PathBuf; N] {
        let stem = clean(name);
        let folder = self.root.join(&self.inside);
        let mut numbered = stem.clone();
        let mut number = 1;
        loop {
            let paths = endings.map(|ending| folder.join(&numbered).with_added_extension(ending));
            if !paths.iter().any(|path| self.claimed.contains(&key(path))) {
                self.claimed.extend(paths.iter().map(|path| key(path)));
                return paths;
            }
            number += 1;
            numbered = format!("{stem}-{number}");
        }
    }

    pub(crate) fn put(&mut self, target: PathBuf, contents: &[u8]) -> Result<PathBuf, Error> {
        let mut staged = self.begin(target)?;
        let contents = text::harmless(&staged.target, contents);
        staged
            .file
            .write_all(&contents)
            .map_err(Error::writing(&staged.target))?;
        self.keep(staged)
    }

    pub(crate) fn begin(&mut self, target: PathBuf) -> Result<StagedFile, Error> {
        let path = self.scratch()?;
        let file = File::create_new(&path).map_err(Error::writing(&target))?;
        Ok(StagedFile { file, path, target })
    }

    pub(crate) fn keep(&mut self, staged: StagedFile) -> Result<PathBuf, Error> {
        let checksum = ledger::checksum(&staged.path).map_err(Error::writing(&staged.target))?;
        // Waiting for the disk is slow, and a file that would not change is never put in place.
        if !ledger::is_plain_with(&staged.target, &checksum) {
            let synced = staged.file.sync_all().or_else(unless_full);
            synced.map_err(Error::writing(&staged.target))?;
        }
        self.ready.push(Ready {
            staged: staged.path,
            name: self.relative(&staged.target),
            checksum,
        });
        Ok(staged.target)
    }

    /// An unused path in the staging folder, which is made on first need.
    fn scratch(&mut self) -> Result<PathBuf, Error> {
        let root = self.root.clone();
        let staging = match self.staging.take() {
            Some(staging) => staging,
            None => {
                let mut attempt = || self.make(&root).and_then(|()| StagingFolder::new(&root));
                // Another command may just have removed the empty folder after its own check.
                let made = (1..MOST_TRIES).fold(attempt(), |made, _| made.or_else(|_| attempt()));
                // The kind alone, since tempfile's own message names its random folder.
                made.map_err(|cause| Error::writing(&root)(cause.kind()))?
            }
        };
        self.scratch_names += 1;
        Ok(self
            .staging
            .insert(staging)
            .path()
            .join(self.scratch_names.to_string()))
    }

    fn make(&mut self, folder: &Path) -> io::Result<()> {
        if folder.is_file() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        let missing: Vec<_> = folder
            .ancestors()
            .take_while(|path| !path.exists())
            .collect();
        self.made
            .extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(folder)
    }

    fn tidy(&mut self) {
        self.staging = None;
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

/// Some network drives cannot promise that a file is on the disk, and have still written it.
fn unless_full(cause: io::Error) -> io::Result<()> {
    let is_full = matches!(
        cause.kind(),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded
    );
    if is_full { Err(cause) } else { Ok(()) }
}

fn key(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

fn is_ending(text: &str) -> bool {
    (1..=10).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// One harmless, visible path component that every system accepts.
fn clean(name: &str) -> String {
    let words = name.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '.'));
    let words: Vec<_> = words
        .map(|word| word.trim_matches('.'))
        .filter(|word| !word.is_empty())
        .collect();
    let stem = words.join("-");
    let stem = stem[..stem.floor_char_boundary(LONGEST_STEM)].trim_end_matches(['.', '-']);
    match stem
        .split('.')
        .next()
        .unwrap_or_default()
        .to_lowercase()
        .as_bytes()
    {
        [] => "unnamed".to_owned(),
        // Devices on Windows, whatever the ending.
        b"con" | b"prn" | b"aux" | b"nul" => format!("_{stem}"),
        [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'] => format!("_{stem}"),
        _ => stem.to_owned(),
    }
}
