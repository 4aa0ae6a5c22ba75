//! Where the author's files come from.

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::scenario::Files;
use engine::scenario::files::{Stream, as_checksum, as_text};
use engine::{Problem, Result};
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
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

/// Relative paths start at this folder.
pub(crate) struct Disk(pub(crate) PathBuf);

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!("cannot read {}: {cause}", path.display()))
}

/// Of an ordinary file, if there is one.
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
pub(crate) struct Kept {
    from: Arc<dyn Files>,
    /// Where in `from` its paths start.
    folder: PathBuf,
    texts: Mutex<Texts>,
}

impl Kept {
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

/// A small file's bytes as text, or a large one's checksum; and whether it is small.
fn kept_as(stream: &mut dyn Stream) -> io::Result<(String, bool)> {
    let mut start = Vec::new();
    stream.take(MOST_BYTES + 1).read_to_end(&mut start)?;
    if start.len() as u64 <= MOST_BYTES {
        return Ok((as_text(&start), true));
    }
    let (mut sum, mut rest) = (
        crc32fast::Hasher::new(),
        BufReader::with_capacity(1 << 20, &mut *stream),
    );
    sum.update(&start);
    while let part @ [_, ..] = rest.fill_buf()? {
        let length = part.len();
        sum.update(part);
        rest.consume(length);
    }
    stream
        .rewind()
        .map(|()| (as_checksum(sum.finalize()), false))
}

impl Files for Kept {
    fn open(&self, path: &Path) -> Result<Option<Box<dyn Stream>>> {
        let Some(mut stream) = self.from.open(&self.folder.join(path))? else {
            return Ok(None);
        };
        let (text, is_small) = kept_as(&mut *stream).map_err(|cause| unreadable(path, cause))?;
        let mut texts = self.texts();
        texts
            .entry(path.to_string_lossy().replace('\\', "/"))
            .or_insert(text);
        if is_small {
            texts.open(path)
        } else {
            Ok(Some(stream))
        }
    }

    fn read(&self, path: &Path) -> Result<Option<String>> {
        let (key, mut texts) = (path.to_string_lossy().replace('\\', "/"), self.texts());
        if !texts.contains_key(&key) {
            texts.extend(
                self.from
                    .read(&self.folder.join(path))?
                    .map(|text| (key.clone(), text)),
            );
        }
        Ok(texts.get(&key).cloned())
    }
}
