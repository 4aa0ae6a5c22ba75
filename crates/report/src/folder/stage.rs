//! The hidden folder in which a command's files wait, and what it can tell of other commands' stages.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};
use tempfile::TempDir;

const PREFIX: &str = ".playtest-";
/// The workbench's unsaved work is in `.playtest-drafts`, which only looks like a stage.
const NO_STAGE: &str = "drafts";
/// Locked for as long as the command lives, which the system knows even if it is killed.
const ALIVE: &str = "alive";
/// Locked while the command moves files.
const TURN: &str = "turn";
/// Version 0.1.0 takes no lock, so its stage counts as abandoned once it has been still for this long.
const STILL: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub(crate) struct Stage {
    // Closed before the folder is removed, as Windows requires.
    _alive: File,
    folder: TempDir,
}

impl Stage {
    pub(crate) fn new(root: &Path) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(root)?;
        let mut alive = File::create_new(folder.path().join(ALIVE))?;
        // Some network drives have no locks. Their stages are never cleared.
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
            |stage: &PathBuf| drop(File::open(stage.join(TURN)).map(|turn| turn.lock_shared()));
        let is_busy = |stage: &PathBuf| {
            let turn = File::open(stage.join(TURN));
            turn.is_ok_and(|turn| {
                matches!(turn.try_lock_shared(), Err(fs::TryLockError::WouldBlock))
            })
        };
        loop {
            let turn = File::create(self.path().join(TURN))?;
            let _ = turn.lock();
            let others = stages(self.path().parent().unwrap_or(self.path()));
            let (before, after): (Vec<_>, Vec<_>) = (others.filter(|stage| stage != self.path()))
                .partition(|stage| stage.file_name() < self.path().file_name());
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

fn stages(root: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_stage = |entry: &fs::DirEntry| {
        entry
            .file_name()
            .to_string_lossy()
            .strip_prefix(PREFIX)
            .is_some_and(|random| random.len() == 6 && random != NO_STAGE)
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
    };
    entries(root).filter(is_stage).map(|entry| entry.path())
}

fn is_abandoned(stage: &Path) -> bool {
    let alive = || {
        File::open(stage.join(ALIVE))
            .ok()
            .filter(|file| file.metadata().is_ok_and(|m| m.len() > 0))
    };
    let touched = || {
        let files = entries(stage)
            .map(|entry| entry.path())
            .chain([stage.to_owned()]);
        files
            .filter_map(|file| file.metadata().and_then(|file| file.modified()).ok())
            .max()
    };
    if let Some(alive) = alive() {
        return alive.try_lock_shared().is_ok();
    }
    let Some(last) = touched() else { return false };
    sleep(STILL.saturating_sub(SystemTime::now().duration_since(last).unwrap_or_default()));
    touched() == Some(last)
}

/// Removes the stages of commands that were killed. Gives those that hold more than drafts, as when
/// version 0.1.0 was killed with the only copy of a file that it had replaced.
pub(crate) fn clear_abandoned(root: &Path) -> Vec<PathBuf> {
    let is_draft = |entry: fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        name == ALIVE || name == TURN || name.parse::<usize>().is_ok()
    };
    let (drafts, precious): (Vec<_>, _) = stages(root)
        .filter(|stage| is_abandoned(stage))
        .partition(|stage| entries(stage).all(is_draft));
    // One that will not go does no harm.
    drafts
        .iter()
        .for_each(|stage| drop(fs::remove_dir_all(stage)));
    precious
}
