//! Where the author's files come from.

use crate::{Failure, Outcome};
use base64::prelude::{BASE64_STANDARD, Engine};
use engine::scenario::Files;
use engine::scenario::files::{Stream, as_checksum, as_text};
use engine::{Problem, Result};
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const MOST_BYTES: u64 = 1_000_000;
const MOST_FONT_BYTES: u64 = 20_000_000;

/// Each file's text, by its path written with `/`.
pub(crate) type Texts = BTreeMap<String, String>;

/// A font is read as base 64, so that a pack's manifest can keep it like any other file.
pub(crate) fn is_font(path: &Path) -> bool {
    path.extension().is_some_and(|ending| {
        ["ttf", "otf"]
            .iter()
            .any(|it| ending.eq_ignore_ascii_case(it))
    })
}

/// The bytes of a font that was read as `text`.
pub(crate) fn font(text: &str) -> Vec<u8> {
    BASE64_STANDARD.decode(text).unwrap_or_default()
}

/// Writes a file that is not there yet, whole or not at all.
pub(crate) fn write_new(path: &Path, text: &str) -> Outcome {
    let cannot = |cause| format!("cannot write {}: {cause}", path.display());
    let mut file = fs::File::create_new(path).map_err(|cause| Problem::new(cannot(cause)))?;
    file.write_all(text.as_bytes()).map_err(|cause| {
        drop(fs::remove_file(path));
        Failure::Other(cannot(cause))
    })
}

/// Relative paths start at this folder.
pub(crate) struct Disk(pub(crate) PathBuf);

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!("cannot read {}: {cause}", path.display()))
}

/// Gives `None` if there is no file at `path`.
fn size(path: &Path) -> Result<Option<u64>> {
    match fs::metadata(path) {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(cause) => Err(unreadable(path, cause)),
        Ok(file) if file.is_dir() => Ok(None),
        Ok(file) if file.is_file() => Ok(Some(file.len())),
        Ok(_) => {
            Err(unreadable(path, "it is a device or a pipe")
                .help("save the text as an ordinary file"))
        }
    }
}

impl Files for Disk {
    fn open(&self, path: &Path) -> Result<Option<Box<dyn Stream>>> {
        let path = self.0.join(path);
        let file = size(&path)?.map(|_| fs::File::open(&path)).transpose();
        Ok(file
            .map_err(|cause| unreadable(&path, cause))?
            .map(|file| Box::new(file) as _))
    }

    fn read(&self, path: &Path) -> Result<Option<String>> {
        let path = self.0.join(path);
        let refuse = |cause: &str| unreadable(&path, cause);
        match size(&path)? {
            None => Ok(None),
            Some(size) if is_font(&path) && size > MOST_FONT_BYTES => {
                Err(refuse("it is larger than the limit of 20 MB for a font"))
            }
            Some(_) if is_font(&path) => fs::read(&path)
                .map(|it| Some(BASE64_STANDARD.encode(it)))
                .map_err(|it| refuse(&it.to_string())),
            Some(size) if size > MOST_BYTES => Err(refuse("it is larger than the limit of 1 MB")
                .help("is this the file that you meant?")),
            Some(_) => fs::read_to_string(&path)
                .map(Some)
                .map_err(|cause| match cause.kind() {
                    ErrorKind::InvalidData => {
                        refuse("it is not UTF-8 text, and was probably saved as UTF-16 or ANSI")
                            .help("in your editor choose Save As, and set the encoding to UTF-8")
                    }
                    _ => refuse(&cause.to_string()),
                }),
        }
    }
}

/// Reads each file once and keeps it, so that a job can say what it depended on.
pub(crate) struct RecordingFiles {
    from: Arc<dyn Files>,
    /// Where in `from` its paths start.
    folder: PathBuf,
    texts: Mutex<Texts>,
}

impl RecordingFiles {
    pub(crate) fn new(from: Arc<dyn Files>, folder: impl Into<PathBuf>) -> Arc<Self> {
        Arc::new(Self {
            from,
            folder: folder.into(),
            texts: Mutex::default(),
        })
    }

    pub(crate) fn texts(&self) -> MutexGuard<'_, Texts> {
        self.texts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The paths that were read, in `from`.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.texts()
            .keys()
            .map(|path| self.folder.join(path))
            .collect()
    }
}

/// A file's path as [`Texts`] has it.
fn key(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// The checksum of a file whose `start` has been read from `stream`, which is then rewound.
fn checksum(start: &[u8], stream: &mut dyn Stream) -> io::Result<u32> {
    let mut sum = crc32fast::Hasher::new();
    sum.update(start);
    let mut rest = BufReader::with_capacity(1 << 20, &mut *stream);
    while let part @ [_, ..] = rest.fill_buf()? {
        let length = part.len();
        sum.update(part);
        rest.consume(length);
    }
    stream.rewind()?;
    Ok(sum.finalize())
}

impl Files for RecordingFiles {
    /// A small file is kept whole, and a large one as its checksum.
    fn open(&self, path: &Path) -> Result<Option<Box<dyn Stream>>> {
        let Some(mut stream) = self.from.open(&self.folder.join(path))? else {
            return Ok(None);
        };
        let refuse = |cause| unreadable(path, cause);
        let mut start = Vec::new();
        let mut limited = stream.by_ref().take(MOST_BYTES + 1);
        limited.read_to_end(&mut start).map_err(refuse)?;
        if start.len() as u64 <= MOST_BYTES {
            let mut texts = self.texts();
            texts.entry(key(path)).or_insert(as_text(&start));
            return texts.open(path);
        }
        let sum = checksum(&start, &mut *stream).map_err(refuse)?;
        self.texts().entry(key(path)).or_insert(as_checksum(sum));
        Ok(Some(stream))
    }

    fn read(&self, path: &Path) -> Result<Option<String>> {
        let mut texts = self.texts();
        if let Some(text) = texts.get(&key(path)) {
            return Ok(Some(text.clone()));
        }
        let text = self.from.read(&self.folder.join(path))?;
        if let Some(text) = &text {
            texts.insert(key(path), text.clone());
        }
        Ok(text)
    }
}
