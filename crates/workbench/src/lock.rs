//! One workbench to a folder, since two would each write over the other's unsaved work.

use crate::folder::{PRIVATE, WorkFolder};
use engine::{Problem, Result};
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};

/// Locked for as long as a workbench runs, which the system knows even if it is killed.
const RUNNING: &str = "running";
/// Holds that workbench's address. Whoever is starting locks it, so that none reads an old one.
const ADDRESS: &str = "address";

pub(crate) enum Attempt {
    Locked(FolderLock),
    /// The address of the workbench that has it.
    Taken(String),
}

/// A folder that cannot be written to has neither file, and can have no unsaved work to guard.
pub(crate) struct FolderLock {
    _running: Option<File>,
    address: Option<File>,
}

fn open(folder: &WorkFolder, name: &str) -> Option<File> {
    let private = folder.inside(PRIVATE).ok()?;
    fs::create_dir_all(&private).ok()?;
    let mut options = File::options();
    options.read(true).write(true).create(true);
    // The address lets anyone in.
    #[cfg(unix)]
    if name == ADDRESS {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.open(folder.inside(private.join(name)).ok()?).ok()
}

/// A folder may have come from someone else, and must not send the browser anywhere but to this computer.
fn is_local(address: &str) -> bool {
    let rest = address.strip_prefix("http://127.0.0.1:");
    rest.is_some_and(|rest| {
        rest.chars()
            .all(|letter| letter.is_ascii_hexdigit() || letter == '/')
    })
}

pub(crate) fn try_lock(folder: &WorkFolder) -> Result<Attempt> {
    let address = open(folder, ADDRESS);
    // Some network drives have no locks.
    drop(address.as_ref().map(File::lock));
    let running = open(folder, RUNNING);
    let is_held = |file: &File| matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    if !running.as_ref().is_some_and(is_held) {
        return Ok(Attempt::Locked(FolderLock {
            _running: running,
            address,
        }));
    }
    let mut text = String::new();
    match address.map(|mut file| file.read_to_string(&mut text)) {
        Some(Ok(_)) if is_local(&text) => Ok(Attempt::Taken(text)),
        _ => Err(Problem::new(format!(
            "another workbench is open on {}",
            folder.path().display()
        ))
        .help("use its page, or stop it and try again")),
    }
}

impl FolderLock {
    /// Tells later workbenches where this one is.
    pub(crate) fn publish(&mut self, address: &str) -> io::Result<()> {
        let Some(mut file) = self.address.take() else {
            return Ok(());
        };
        file.set_len(0)?;
        file.write_all(address.as_bytes())
    }
}
