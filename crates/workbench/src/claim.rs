//! One workbench to a folder, since two would each write over the other's unsaved work.

use crate::draft::UNSAVED;
use crate::folder::Root;
use engine::{Problem, Result};
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};

/// Locked for as long as a workbench runs, which the system knows even if it is killed.
const RUNNING: &str = "running";
/// Holds that workbench's address. Whoever is starting locks it, so that none reads an old one.
const ADDRESS: &str = "address";

pub(crate) enum Claimed {
    Ours(Claim),
    /// The address of the workbench that has it.
    Taken(String),
}

/// A folder that cannot be written to has neither file, and can have no unsaved work to guard.
pub(crate) struct Claim {
    _running: Option<File>,
    address: Option<File>,
}

fn open(root: &Root, name: &str) -> Option<File> {
    let folder = root.inside(UNSAVED).ok()?;
    fs::create_dir_all(&folder).ok()?;
    let mut options = File::options();
    options.read(true).write(true).create(true);
    // The address lets anyone in.
    #[cfg(unix)]
    if name == ADDRESS {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.open(root.inside(folder.join(name)).ok()?).ok()
}

/// A folder may have come from someone else, and must not send the browser anywhere but to this computer.
fn is_a_workbenchs(address: &str) -> bool {
    let rest = address.strip_prefix("http://127.0.0.1:");
    rest.is_some_and(|rest| {
        rest.chars()
            .all(|letter| letter.is_ascii_hexdigit() || letter == '/')
    })
}

pub(crate) fn claim(root: &Root) -> Result<Claimed> {
    let address = open(root, ADDRESS);
    // Some network drives have no locks.
    drop(address.as_ref().map(File::lock));
    let running = open(root, RUNNING);
    if !running
        .as_ref()
        .is_some_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
    {
        return Ok(Claimed::Ours(Claim {
            _running: running,
            address,
        }));
    }
    let mut text = String::new();
    match address.map(|mut file| file.read_to_string(&mut text)) {
        Some(Ok(_)) if is_a_workbenchs(&text) => Ok(Claimed::Taken(text)),
        _ => Err(Problem::new(format!(
            "another workbench is open on {}",
            root.path().display()
        ))
        .help("use its page, or stop it and try again")),
    }
}

impl Claim {
    /// Tells later workbenches where this one is.
    pub(crate) fn publish(&mut self, address: &str) -> io::Result<()> {
        let Some(mut file) = self.address.take() else {
            return Ok(());
        };
        file.set_len(0)?;
        file.write_all(address.as_bytes())
    }
}
