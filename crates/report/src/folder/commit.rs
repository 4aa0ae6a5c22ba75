//! Giving staged files their names, and what becomes of the files that were there.
//!
//! A command may be killed between any two renames. So every old file leaves before any new one comes, a page is
//! the first to leave and the last to come, and all the while a file in the folder says that it is unfinished.

use super::ledger::{self, Ledger, Record};
use super::{Folder, Ready, patiently};
use crate::Error;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Keeps what an interrupted command found apart from any complete results.
const PARTIAL: &str = "partial";
/// Takes the results while an earlier one cannot be replaced.
const SPARE: &str = "new-results";
/// What the sign in an unfinished folder says.
const UNFINISHED: &str = "playtest was stopped while it put its results in this folder, so some are missing.\n\
                          Give the same command again, or make the pack again. This file will then go.\n";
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
    moves: Vec<Move>,
    /// The sub-folder for what is not ours to remove, and the names of what has gone there.
    aside: Option<(PathBuf, Vec<String>)>,
    written: Written,
    mover: Mover<'f>,
    /// A file that would not move, and why.
    stuck: Option<(PathBuf, io::Error)>,
}

struct Move {
    from: PathBuf,
    to: PathBuf,
    /// A copy of the file that it replaced, if it did.
    replaced: Option<PathBuf>,
}

pub(super) type Mover<'m> = &'m dyn Fn(&Path, &Path) -> io::Result<()>;

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

impl Folder {
    /// Gives every staged file its name. What this command wrote before goes; any file in the way, or out
    /// of date, that is not provably ours and unchanged is moved aside. On failure all is put back.
    pub fn commit(self) -> Result<Written, Error> {
        self.commit_by(&rename)
    }

    pub(super) fn commit_by(mut self, mover: Mover) -> Result<Written, Error> {
        let _turn = self.take_turn()?;
        let ready = std::mem::take(&mut self.ready);
        let mut commit = Commit::new(&mut self, mover);
        let Err(error) = commit.settle_all(&ready) else {
            return Ok(commit.finish());
        };
        let stuck = commit.stuck.take();
        commit.undo(&error)?;
        let Some((file, cause)) = stuck else {
            return Err(error);
        };

        // The play may have taken minutes, so its results are kept.
        let spare = self.unused(SPARE);
        let mut commit = Commit::new(&mut self, mover);
        let kept = match commit.settle(&spare, &ready) {
            Ok(()) => format!(" The new results are in {}.", spare.display()),
            Err(error) => commit.undo(&error).map(|()| String::new())?,
        };
        Err(Error(format!(
            "cannot replace {}: {cause}. If it is open in Excel or another program, close it and try again. \
             The earlier files are as they were.{kept}",
            file.display()
        )))
    }
}

impl<'f> Commit<'f> {
    fn new(folder: &'f mut Folder, mover: Mover<'f>) -> Self {
        Self {
            folder,
            moves: Vec::new(),
            aside: None,
            written: Written::default(),
            mover,
            stuck: None,
        }
    }

    fn settle_all(&mut self, ready: &[Ready]) -> Result<(), Error> {
        let root = self.folder.root.clone();
        let partial = root.join(PARTIAL);
        if self.folder.partial {
            return self.settle(&partial, ready);
        }
        if partial.is_dir() && !partial.is_symlink() {
            self.settle(&partial, &[])?;
        }
        self.settle(&root, ready)
    }

    /// Makes `ready` the only results of this command in `home`.
    fn settle(&mut self, home: &Path, ready: &[Ready]) -> Result<(), Error> {
        let command = self.folder.command.clone();
        self.written.folder = home.to_owned();
        let mut record = Record::read(home).unwrap_or_default();
        let earlier = record.commands.remove(&command).unwrap_or_default();
        let adopted = if home == self.folder.root {
            self.folder.adopted.clone()
        } else {
            Default::default()
        };
        let mut stale: BTreeSet<_> = earlier.keys().chain(adopted.keys()).cloned().collect();
        stale.retain(|name| {
            ready.iter().all(|new| new.name != *name) && ledger::is_inside(home, name)
        });
        let known: Vec<_> = record
            .commands
            .values()
            .chain([&earlier, &adopted])
            .collect();
        let mut ledger: Ledger = ready
            .iter()
            .map(|file| (file.name.clone(), file.checksum.clone()))
            .collect();
        let (pages, others): (Vec<_>, Vec<_>) =
            ready.iter().partition(|file| file.name.ends_with(".html"));

        let sign = home.join(format!("UNFINISHED {command}").trim_end().replace(' ', "-") + ".txt");
        if !ready.is_empty() || !stale.is_empty() {
            self.put_up(&sign)?;
        }
        let pages = self.make_way(home, &pages, &known)?;
        // These go before the others, since a name that differs only in case may be the same file as a new one.
        for name in stale {
            let file = home.join(&name);
            if self.is_input(&file) {
                let kept =
                    "is not a result of this command, and stays only because the command read it";
                self.written
                    .notices
                    .push(format!("{} {kept}.", file.display()));
                ledger.extend(earlier.get(&name).map(|sum| (name, sum.clone())));
            } else if file.symlink_metadata().is_ok_and(|file| !file.is_dir()) {
                self.clear(&file, ledger::is_intact(home, &name, known.iter().copied()))?;
            }
        }
        self.remove_emptied();
        let others = self.make_way(home, &others, &known)?;

        // Between the old files and the new, so that the next command knows whichever it finds.
        if !command.is_empty() && (!ready.is_empty() || !earlier.is_empty()) {
            self.record(home, record, ledger)?;
        }
        for new in others.into_iter().chain(pages) {
            let file = home.join(&new.name);
            self.rename(&new.staged, &file)
                .map_err(Error::writing(&file))?;
        }
        self.written
            .files
            .extend(ready.iter().map(|file| home.join(&file.name)));
        if is_sign(&sign) {
            self.clear(&sign, true)
        } else {
            Ok(())
        }
    }

    fn put_up(&mut self, sign: &Path) -> Result<(), Error> {
        if is_sign(sign) {
            return Ok(());
        }
        self.check_inside(sign)?;
        if sign.symlink_metadata().is_ok() {
            self.clear(sign, false)?;
        }
        let staged = self.folder.scratch()?;
        fs::write(&staged, UNFINISHED)
            .and_then(|()| self.rename(&staged, sign))
            .map_err(Error::writing(sign))
    }

    fn check_inside(&self, file: &Path) -> Result<(), Error> {
        match ledger::is_inside(&self.folder.root, &self.folder.relative(file)) {
            true => Ok(()),
            false => Err(Error::writing(file)(
                "its folder is a link to somewhere else",
            )),
        }
    }

    /// Clears the names of `ready`, and gives those that need to take them.
    /// A file that would not change is left alone, since it may be open in a spreadsheet.
    fn make_way<'r>(
        &mut self,
        home: &Path,
        ready: &[&'r Ready],
        known: &[&Ledger],
    ) -> Result<Vec<&'r Ready>, Error> {
        let mut coming = Vec::new();
        for &new in ready {
            let file = home.join(&new.name);
            self.check_inside(&file)?;
            if file.is_dir() {
                return Err(Error::writing(&file)("a folder of that name is in the way"));
            }
            if ledger::is_intact(
                home,
                &new.name,
                [&Ledger::from([(new.name.clone(), new.checksum.clone())])],
            ) {
                continue;
            }
            if self.is_input(&file) {
                let changed = "was read by this command and now holds its result, as will any file that extends it";
                self.written
                    .notices
                    .push(format!("{} {changed}.", file.display()));
            }
            if file.symlink_metadata().is_ok() {
                self.clear(
                    &file,
                    ledger::is_intact(home, &new.name, known.iter().copied()),
                )?;
            }
            coming.push(new);
        }
        Ok(coming)
    }

    /// Writes the `record` of the other commands, with `ledger` as this one's.
    fn record(&mut self, home: &Path, mut record: Record, ledger: Ledger) -> Result<(), Error> {
        for other in record.commands.values_mut() {
            other.retain(|name, _| !ledger.contains_key(name) && home.join(name).exists());
        }
        record.commands.retain(|_, ledger| !ledger.is_empty());
        self.written.others = record.commands.keys().cloned().collect();
        record
            .commands
            .extend((!ledger.is_empty()).then(|| (self.folder.command.clone(), ledger)));

        let file = home.join(Record::NAME);
        let is_ours = Record::read(home).is_some();
        if file.symlink_metadata().is_ok() && (!is_ours || record.commands.is_empty()) {
            self.clear(&file, is_ours)?;
        }
        if record.commands.is_empty() {
            return Ok(());
        }
        // The new record takes the old one's name in one step, so that there is never none.
        let staged = self.folder.scratch()?;
        let replaced = is_ours.then(|| self.folder.scratch()).transpose()?;
        let write = || {
            replaced
                .as_ref()
                .map(|copy| fs::copy(&file, copy))
                .transpose()?;
            fs::write(&staged, record.text())?;
            (self.mover)(&staged, &file)
        };
        write().map_err(Error::writing(&file))?;
        self.moves.push(Move {
            from: staged,
            to: file,
            replaced,
        });
        Ok(())
    }

    fn is_input(&self, file: &Path) -> bool {
        file.canonicalize()
            .is_ok_and(|file| self.folder.inputs.contains(&file))
    }

    /// Only our own files pass through the staging folder, which is deleted even if this command is killed.
    fn clear(&mut self, file: &Path, ours: bool) -> Result<(), Error> {
        let place = if ours {
            self.folder.scratch()?
        } else {
            self.place_aside(file)
        };
        self.rename(file, &place).map_err(|cause| {
            let error = Error(format!(
                "cannot move {} out of the way: {cause}",
                file.display()
            ));
            self.stuck = Some((file.to_owned(), cause));
            error
        })
    }

    fn place_aside(&mut self, file: &Path) -> PathBuf {
        let name = self.folder.relative(file);
        let (aside, names) = self
            .aside
            .get_or_insert_with(|| (self.folder.unused("set-aside"), Vec::new()));
        let place = aside.join(&name);
        names.push(name);
        place
    }

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        to.parent()
            .map_or(Ok(()), |folder| self.folder.make(folder))?;
        (self.mover)(from, to)?;
        self.moves.push(Move {
            from: from.to_owned(),
            to: to.to_owned(),
            replaced: None,
        });
        Ok(())
    }

    fn remove_emptied(&self) {
        let root = &self.folder.root;
        for Move { from, .. } in &self.moves {
            // A sub-folder goes only if it is now empty.
            let emptied = from
                .ancestors()
                .skip(1)
                .take_while(|path| path.starts_with(root) && path != root);
            emptied.for_each(|folder| drop(fs::remove_dir(folder)));
        }
    }

    fn finish(mut self) -> Written {
        self.remove_emptied();
        if let Some((aside, mut names)) = self.aside {
            if names.len() > MOST_NAMED {
                let more = names.split_off(MOST_NAMED - 1).len();
                names.push(format!("{more} more"));
            }
            let why =
                "may hold your own work, and would have been replaced or taken for a new result";
            let names = engine::words::listed(&names);
            let aside = aside.display();
            self.written
                .notices
                .insert(0, format!("Moved aside, to {aside}: {names}, which {why}."));
        }
        Written {
            warnings: std::mem::take(&mut self.folder.warnings),
            ..self.written
        }
    }

    /// Fails if not all could be put back after `error`.
    fn undo(self, error: &Error) -> Result<(), Error> {
        // Never over a file that would not move, which may be the author's.
        let back = |Move { from, to, replaced }: &&Move| match replaced {
            Some(copy) => rename(copy, to).is_ok(),
            None => {
                from.symlink_metadata().is_err()
                    && from
                        .parent()
                        .is_none_or(|folder| fs::create_dir_all(folder).is_ok())
                    && rename(to, from).is_ok()
            }
        };
        if self.moves.iter().rev().filter(back).count() == self.moves.len() {
            return Ok(());
        }
        let kept = self
            .aside
            .map(|(aside, _)| format!(", and yours are in {}", aside.display()));
        Err(Error(format!(
            "{error}; not all earlier files could be put back{}",
            kept.unwrap_or_default()
        )))
    }
}

/// Whether `file` is our sign that a folder is unfinished, and not the author's file of that name.
fn is_sign(file: &Path) -> bool {
    file.is_file() && fs::read(file).is_ok_and(|text| text == UNFINISHED.as_bytes())
}
