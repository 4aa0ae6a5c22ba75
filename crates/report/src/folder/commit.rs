//! Giving staged files their names, and what becomes of the files that were there.

use super::ledger::{self, Record};
use super::{Folder, stage};
use crate::Error;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Keeps what an interrupted command found apart from any complete results.
const PARTIAL: &str = "partial";
/// More names than this are counted in a message, not listed.
const MOST_NAMED: usize = 8;

/// What a commit did.
#[derive(Debug, Default)]
pub struct Written {
    pub folder: PathBuf,
    pub files: Vec<PathBuf>,
    /// What was moved aside or left in place, and where. To be shown however quiet the command is.
    pub notices: Vec<String>,
    /// What the author should know before printing the charts.
    pub warnings: Vec<String>,
    /// The other commands whose results are in the folder too.
    pub others: Vec<String>,
}

/// A commit is only renames, so that undoing them in turn leaves all as it was.
struct Commit<'f> {
    folder: &'f mut Folder,
    moves: Vec<(PathBuf, PathBuf)>,
    /// The sub-folder for what is not ours to remove, and the names of what has gone there.
    aside: Option<(PathBuf, Vec<String>)>,
    written: Written,
}

impl Folder {
    /// Gives every staged file its name. What this command wrote before goes; any file in the way, or out
    /// of date, that is not provably ours and unchanged is moved aside. On failure all is put back.
    pub fn commit(mut self) -> Result<Written, Error> {
        self.scratch()?;
        let turn = self.stage.as_ref().map(stage::Stage::take_turn).transpose();
        let _turn = turn.map_err(Error::writing(&self.root))?;
        let mut commit =
            Commit { folder: &mut self, moves: Vec::new(), aside: None, written: Written::default() };
        match commit.settle_all() {
            Ok(()) => Ok(commit.finish()),
            Err(error) => Err(commit.undo(error)),
        }
    }
}

impl Commit<'_> {
    fn settle_all(&mut self) -> Result<(), Error> {
        let (ready, root) = (std::mem::take(&mut self.folder.ready), self.folder.root.clone());
        for stage in std::mem::take(&mut self.folder.abandoned).iter().filter(|stage| stage.exists()) {
            self.set_aside(stage)?;
        }
        let partial = root.join(PARTIAL);
        if self.folder.partial {
            return self.settle(&partial, &ready);
        }
        if partial.is_dir() && !partial.is_symlink() {
            self.settle(&partial, &[])?;
        }
        self.settle(&root, &ready)
    }

    /// Makes `ready` the only results of this command in `home`.
    fn settle(&mut self, home: &Path, ready: &[(PathBuf, String, String)]) -> Result<(), Error> {
        let command = self.folder.command.clone();
        self.written.folder = home.to_owned();
        let found = Record::read(home);
        let (trusted, mut record) = (found.is_some(), found.unwrap_or_default());
        let mut stale = BTreeSet::from_iter(ledger::unrecorded(home, &command, &record));
        let earlier = record.commands.remove(&command).unwrap_or_default();
        let adopted = if home == self.folder.root { self.folder.adopted.clone() } else { Default::default() };
        stale.extend(earlier.keys().chain(adopted.keys()).cloned());
        stale.retain(|name| ready.iter().all(|(_, new, _)| new != name) && ledger::is_inside(home, name));
        let known = || record.commands.values().chain([&earlier, &adopted]);
        let mut ledger = ledger::Ledger::new();

        // These go first, since a name that differs only in case may be the same file as a new one.
        for name in stale {
            let file = home.join(&name);
            if self.is_input(&file) {
                let kept = "is not a result of this command, and stays only because the command read it";
                self.written.notices.push(format!("{} {kept}.", file.display()));
                ledger.extend(earlier.get(&name).map(|sum| (name, sum.clone())));
            } else if file.symlink_metadata().is_ok_and(|file| !file.is_dir()) {
                self.clear(&file, ledger::is_intact(home, &name, known()))?;
            }
        }
        for (staged, name, sum) in ready {
            let file = home.join(name);
            if !ledger::is_inside(&self.folder.root, &self.folder.relative(&file)) {
                return Err(Error::writing(&file)("its folder is a link to somewhere else"));
            }
            if file.is_dir() {
                return Err(Error::writing(&file)("a folder of that name is in the way"));
            }
            ledger.insert(name.clone(), sum.clone());
            let same = ledger::is_intact(home, name, [&ledger]);
            if !same && self.is_input(&file) {
                let changed =
                    "was read by this command and now holds its result, as will any file that extends it";
                self.written.notices.push(format!("{} {changed}.", file.display()));
            }
            if file.symlink_metadata().is_ok() {
                self.clear(&file, same || ledger::is_intact(home, name, known()))?;
            }
            self.rename(staged, &file).map_err(Error::writing(&file))?;
            self.written.files.push(file);
        }
        if command.is_empty() || (ready.is_empty() && earlier.is_empty()) {
            return Ok(());
        }

        for other in record.commands.values_mut() {
            other.retain(|name, _| !ledger.contains_key(name) && home.join(name).exists());
        }
        record.commands.insert(command.clone(), ledger);
        record.commands.retain(|_, ledger| !ledger.is_empty());
        self.written.others = record.commands.keys().filter(|other| **other != command).cloned().collect();
        let file = home.join(Record::NAME);
        if file.symlink_metadata().is_ok() {
            self.clear(&file, trusted)?;
        }
        if !record.commands.is_empty() {
            let staged = self.folder.scratch()?;
            let saved = fs::write(&staged, record.text()).and_then(|()| self.rename(&staged, &file));
            saved.map_err(Error::writing(&file))?;
        }
        Ok(())
    }

    fn is_input(&self, file: &Path) -> bool {
        file.canonicalize().is_ok_and(|file| self.folder.inputs.contains(&file))
    }

    /// Only our own files pass through the stage, which is deleted even if this command is killed.
    fn clear(&mut self, file: &Path, ours: bool) -> Result<(), Error> {
        if !ours {
            return self.set_aside(file);
        }
        let spent = self.folder.scratch()?;
        self.rename(file, &spent).map_err(Error::writing(file))
    }

    fn set_aside(&mut self, file: &Path) -> Result<(), Error> {
        let name = self.folder.relative(file);
        let (aside, names) = self.aside.get_or_insert_with(|| (self.folder.unused("set-aside"), Vec::new()));
        let place = aside.join(&name);
        names.push(name);
        let refuse = |cause| Error(format!("cannot move {} out of the way: {cause}", file.display()));
        self.rename(file, &place).map_err(refuse)
    }

    fn rename(&mut self, from: &Path, to: &Path) -> std::io::Result<()> {
        to.parent().map_or(Ok(()), |folder| self.folder.make(folder))?;
        fs::rename(from, to)?;
        self.moves.push((from.to_owned(), to.to_owned()));
        Ok(())
    }

    fn finish(mut self) -> Written {
        let root = &self.folder.root;
        for (from, _) in &self.moves {
            // A sub-folder goes only if it is now empty.
            let emptied = from.ancestors().skip(1).take_while(|path| path.starts_with(root) && path != root);
            emptied.for_each(|folder| drop(fs::remove_dir(folder)));
        }
        if let Some((aside, mut names)) = self.aside {
            if names.len() > MOST_NAMED {
                let more = names.split_off(MOST_NAMED - 1).len();
                names.push(format!("{more} more"));
            }
            let why = "may hold your own work, and would have been replaced or taken for a new result";
            let (names, aside) = (engine::words::listed(&names), aside.display());
            self.written.notices.insert(0, format!("Moved aside, to {aside}: {names}, which {why}."));
        }
        Written { warnings: std::mem::take(&mut self.folder.warnings), ..self.written }
    }

    fn undo(self, error: Error) -> Error {
        // Never over a file that would not move, which may be the author's.
        let back = |(from, to): &&(PathBuf, PathBuf)| {
            from.symlink_metadata().is_err() && fs::rename(to, from).is_ok()
        };
        if self.moves.iter().rev().filter(back).count() == self.moves.len() {
            return error;
        }
        let kept = self.aside.map(|(aside, _)| format!(", and yours are in {}", aside.display()));
        Error(format!("{error}; not all earlier files could be put back{}", kept.unwrap_or_default()))
    }
}
