//! The hidden folder in which a command's files wait, and what it can tell of those of other commands.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const PREFIX: &str = ".playtest-";
/// The workbench's unsaved work is in `.playtest-drafts`, which only looks like a staging folder.
const NOT_STAGING: &str = "drafts";
/// Locked for as long as the command lives, which the system knows even if it is killed.
const ALIVE: &str = "alive";
/// Locked while the command moves files.
const TURN: &str = "turn";

#[derive(Debug)]
pub(crate) struct StagingFolder {
    // Closed before the folder is removed, as Windows requires.
    _alive: File,
    folder: TempDir,
}

impl StagingFolder {
    pub(crate) fn new(root: &Path) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(root)?;
        let mut alive = File::create_new(folder.path().join(ALIVE))?;
        // Some network drives have no locks. Their staging folders are never cleared.
        let _ = alive.lock();
        alive.write_all(b"locked")?;
        Ok(Self {
            _alive: alive,
            folder,
        })
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Waits until no other command is moving files in this folder, and keeps them out while the
    /// result is held. The earlier name goes first, so no two can wait for each other.
    pub(crate) fn take_turn(&self) -> io::Result<File> {
        let wait_for =
            |folder: &PathBuf| drop(File::open(folder.join(TURN)).map(|turn| turn.lock_shared()));
        let is_busy = |folder: &PathBuf| {
            let turn = File::open(folder.join(TURN));
            turn.is_ok_and(|turn| {
                matches!(turn.try_lock_shared(), Err(fs::TryLockError::WouldBlock))
            })
        };
        loop {
            let turn = File::create(self.path().join(TURN))?;
            let _ = turn.lock();
            let others = staging_folders(self.path().parent().unwrap_or(self.path()));
            let (before, after): (Vec<_>, Vec<_>) = (others.filter(|folder| folder != self.path()))
                .partition(|folder| folder.file_name() < self.path().file_name());
            let Some(first) = before.into_iter().find(is_busy) else {
                after.iter().for_each(wait_for);
                return Ok(turn);
            };
            drop(turn);
            wait_for(&first);
        }
    }
}

pub(super) fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

fn staging_folders(root: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_staging = |entry: &fs::DirEntry| {
        entry
            .file_name()
            .to_string_lossy()
            .strip_prefix(PREFIX)
            .is_some_and(|random| random.len() == 6 && random != NOT_STAGING)
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
    };
    entries(root).filter(is_staging).map(|entry| entry.path())
}

/// Whether the command that made this folder is dead, and left nothing in it but its own files.
fn is_abandoned(staging: &Path) -> bool {
    let is_ours = |entry: fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        name == ALIVE || name == TURN || name.parse::<usize>().is_ok()
    };
    // The file is written to only once it has been locked.
    let was_locked = |alive: &File| alive.metadata().is_ok_and(|file| file.len() > 0);
    let is_dead = |alive: File| was_locked(&alive) && alive.try_lock_shared().is_ok();
    File::open(staging.join(ALIVE)).is_ok_and(is_dead) && entries(staging).all(is_ours)
}

/// Removes the staging folders of commands that were killed.
pub(crate) fn clear_abandoned(root: &Path) {
    for staging in staging_folders(root).filter(|staging| is_abandoned(staging)) {
        // One that will not go does no harm.
        let _ = fs::remove_dir_all(staging);
    }
}
