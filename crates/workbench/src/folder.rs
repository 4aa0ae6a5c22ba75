//! The one folder that the workbench may read and write.

use crate::locked;
use engine::scenario::files::Stream;
use engine::scenario::{Files, Library};
use engine::{Problem, Result};
use session::Session;
use std::collections::HashMap;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

/// The hidden folder, within it, for unsaved work and the lock.
pub(crate) const PRIVATE: &str = ".playtest-drafts";
const MOST_LISTED: usize = 500;
/// The limit for any file that the page sends.
pub(crate) const MOST_BYTES: usize = 1_000_000;

/// Whether `name` could be that of a file directly in the folder, and not a hidden one.
pub(crate) fn is_plain(name: &str) -> bool {
    !name.starts_with('.') && !name.contains(['/', '\\', ':']) && !name.contains(char::is_control)
}

/// The name of a TOML file without its ending.
pub(crate) fn stem(name: &str) -> &str {
    &name[..name.len() - ".toml".len()]
}

#[derive(PartialEq)]
pub(crate) enum Durability {
    /// The file is on the disk before the call returns.
    Synced,
    /// The system may take its time, as suits a file that is written at every change.
    Quick,
}

#[derive(Clone)]
pub(crate) struct WorkFolder {
    /// It has no links in it.
    path: PathBuf,
    session: Session,
}

fn cannot(doing: &str, name: &Path) -> impl Fn(std::io::Error) -> Problem {
    move |cause| {
        Problem::new(format!(
            "cannot {doing} {}: {}",
            name.display(),
            cause.kind()
        ))
    }
}

impl WorkFolder {
    pub(crate) fn new(folder: &Path) -> Result<Self> {
        let path = folder.canonicalize().map_err(cannot("open", folder))?;
        Ok(Self {
            session: Session::in_folder(&path),
            path,
        })
    }

    /// As the author knows it, without the `\\?\` that Windows puts first.
    pub(crate) fn path(&self) -> &Path {
        dunce::simplified(&self.path)
    }

    /// Where `name` really is or would be, once links are followed, unless that is outside.
    pub(crate) fn inside(&self, name: impl AsRef<Path>) -> Result<PathBuf> {
        let name = name.as_ref();
        self.resolve(name).ok_or_else(|| {
            Problem::new(format!(
                "{} is outside the workbench's folder",
                name.display()
            ))
            .help("copy it into the folder")
        })
    }

    fn resolve(&self, name: &Path) -> Option<PathBuf> {
        let whole = self.path.join(name);
        let existing = whole
            .ancestors()
            .find(|path| path.symlink_metadata().is_ok())?;
        let mut real = existing.canonicalize().ok()?;
        if !real.starts_with(&self.path) {
            return None;
        }
        for part in whole.strip_prefix(existing).ok()?.components() {
            let Component::Normal(part) = part else {
                return None;
            };
            real.push(part);
        }
        Some(real)
    }

    /// The same for a folder that will be filled, in which no link may lead elsewhere.
    pub(crate) fn without_links(&self, name: impl AsRef<Path>) -> Result<PathBuf> {
        let top = self.inside(&name)?;
        let mut folders = vec![top.clone()];
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                match entry.file_type().map_err(cannot("read", name.as_ref()))? {
                    kind if kind.is_symlink() => {
                        return Err(
                            Problem::new(format!("{} is a link", entry.path().display()))
                                .help("move it out of the pack's folder"),
                        );
                    }
                    kind if kind.is_dir() => folders.push(entry.path()),
                    _ => {}
                }
            }
        }
        Ok(top)
    }

    /// The names of the files directly in `folder`, in order.
    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        let entries = self
            .inside(folder)
            .ok()
            .and_then(|folder| fs::read_dir(folder).ok())
            .into_iter()
            .flatten()
            .flatten();
        let mut names: Vec<_> = entries
            .filter(|it| it.path().is_file())
            .filter_map(|it| it.file_name().into_string().ok())
            .collect();
        names.sort();
        names.truncate(MOST_LISTED);
        names
    }

    /// The file is either as it was or as it should be, whatever happens.
    pub(crate) fn write(
        &self,
        name: impl AsRef<Path>,
        contents: &[u8],
        durability: Durability,
    ) -> Result<()> {
        let path = self.inside(&name)?;
        let write = || {
            let folder = path.parent().unwrap_or(&self.path);
            fs::create_dir_all(folder)?;
            // Made in the ordinary way, so that it has an ordinary file's permissions.
            let mut new =
                tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
            new.write_all(contents)?;
            if let Ok(old) = fs::metadata(&path) {
                if old.permissions().readonly() {
                    return Err(ErrorKind::PermissionDenied.into());
                }
                new.as_file().set_permissions(old.permissions())?;
            }
            if durability == Durability::Synced {
                // Some network drives cannot promise this, and have still written the file.
                drop(new.as_file().sync_all());
            }
            let mut new = new.into_temp_path();
            report::patiently(|| fs::rename(&new, &path))?;
            new.disable_cleanup(true);
            Ok(())
        };
        write().map_err(cannot("write", name.as_ref()))
    }

    /// Gives `None` only if there is no such file.
    pub(crate) fn bytes(&self, name: &str) -> Result<Option<Vec<u8>>> {
        match fs::read(self.inside(name)?) {
            Err(cause)
                if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            read => read.map(Some).map_err(cannot("read", name.as_ref())),
        }
    }

    pub(crate) fn remove(&self, name: &str) -> Result<()> {
        let path = self.inside(name)?;
        report::patiently(|| fs::remove_file(&path)).map_err(cannot("remove", name.as_ref()))
    }

    /// Writes `text` beside the TOML file `name`, as `NAME-why.toml` or the next number, and gives the copy's name.
    /// An earlier copy of the same text will do.
    pub(crate) fn keep_copy(&self, name: &str, why: &str, text: &str) -> Result<String> {
        let stem = format!("{}-{why}", stem(name));
        let is_same = |copy: &String| {
            copy.starts_with(&stem)
                && self
                    .bytes(copy)
                    .is_ok_and(|it| it.as_deref() == Some(text.as_bytes()))
        };
        if let Some(earlier) = self.list("").into_iter().find(is_same) {
            return Ok(earlier);
        }
        let copy = self.unused(&stem, "toml", |_| true);
        self.write(&copy, text.as_bytes(), Durability::Synced)?;
        Ok(copy)
    }

    /// `stem` and `ending`, with a number between them if that is needed for a name that `is_free` and is not a file's.
    pub(crate) fn unused(
        &self,
        stem: &str,
        ending: &str,
        is_free: impl Fn(&str) -> bool,
    ) -> String {
        let mut names = (1..).map(|nth| {
            if nth == 1 {
                format!("{stem}.{ending}")
            } else {
                format!("{stem}-{nth}.{ending}")
            }
        });
        names
            .find(|name| self.path.join(name).symlink_metadata().is_err() && is_free(name))
            .unwrap_or_default()
    }

    /// A session that finds `unsaved` texts in place of the files of those names.
    pub(crate) fn session(&self, unsaved: Vec<(String, String)>, used: UsedFiles) -> Session {
        self.session.reading(Arc::new(DraftFiles {
            folder: self.clone(),
            unsaved,
            used,
        }))
    }

    pub(crate) fn library(&self) -> Arc<Library> {
        Arc::clone(self.session(Vec::new(), UsedFiles::default()).library())
    }

    pub(crate) fn read(&self, name: impl AsRef<Path>) -> Result<Option<String>> {
        self.inside(&name)?;
        self.session.library().files.read(name.as_ref())
    }
}

/// The other files that a session has looked for, with the time and size that each then had.
#[derive(Clone, Default)]
pub(crate) struct UsedFiles(Arc<Mutex<HashMap<PathBuf, Option<Stamp>>>>);

#[derive(PartialEq)]
struct Stamp {
    modified: SystemTime,
    size: u64,
}

fn stamp(path: &Path) -> Option<Stamp> {
    let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some(Stamp {
        modified: file.modified().ok()?,
        size: file.len(),
    })
}

impl UsedFiles {
    fn note(&self, path: PathBuf) {
        locked(&self.0)
            .entry(path)
            .or_insert_with_key(|path| stamp(path));
    }

    /// Tells of each change once.
    pub(crate) fn have_changed(&self) -> bool {
        let mut files = locked(&self.0);
        let count = files.len();
        files.retain(|path, then| stamp(path) == *then);
        files.len() < count
    }
}

/// The folder's files, with a draft's unsaved texts in place of its own.
struct DraftFiles {
    folder: WorkFolder,
    used: UsedFiles,
    unsaved: Vec<(String, String)>,
}

impl Files for DraftFiles {
    fn open(&self, path: &Path) -> Result<Option<Box<dyn Stream>>> {
        self.used.note(self.folder.inside(path)?);
        self.folder.session.library().files.open(path)
    }

    fn read(&self, path: &Path) -> Result<Option<String>> {
        let plain = path.strip_prefix(".").unwrap_or(path);
        match self
            .unsaved
            .iter()
            .find(|(name, _)| plain == Path::new(name))
        {
            Some((_, text)) => Ok(Some(text.clone())),
            None => {
                self.used.note(self.folder.inside(path)?);
                self.folder.read(path)
            }
        }
    }
}
