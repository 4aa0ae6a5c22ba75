//! The one source of the author's files.

use crate::{Problem, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::collections::BTreeMap;
use std::io::{Cursor, Read, Seek};
use std::path::Path;

/// Where only texts can be kept, one that begins so stands for the bytes that follow in base 64.
const BYTES: &str = "data:;base64,";
/// And one that begins so stands for a file that was too large to keep.
const CHECKSUM: &str = "data:;checksum,";

/// A file's bytes, to be read a part at a time.
pub trait Stream: Read + Seek + Send {}

impl<T: Read + Seek + Send> Stream for T {}

/// Where the author's files are: on a disk, in memory, or in a pack's manifest.
pub trait Files: Send + Sync {
    /// Gives `None` if there is no such file.
    fn read(&self, path: &Path) -> Result<Option<String>>;

    /// The same for a file that may be large, or no text: a spreadsheet, or saved games.
    fn open(&self, path: &Path) -> Result<Option<Box<dyn Stream>>>;
}

/// What may be wrong with `path`, which was not found, on Windows or coming from there.
pub fn windows_slip(files: &dyn Files, path: &Path) -> Option<String> {
    let is_foreign = !cfg!(windows) && path.to_string_lossy().contains('\\');
    let slashes =
        || is_foreign.then(|| "write / between folders, which suits every system".to_owned());
    saved_as_text(files, path).or_else(slashes)
}

/// Advice, if there is a file of this name with `.txt` after it.
pub(super) fn saved_as_text(files: &dyn Files, path: &Path) -> Option<String> {
    let other = path.with_added_extension("txt");
    files.read(&other).transpose().filter(Result::is_ok).map(|_| {
        format!(
            "there is a {}: Notepad and TextEdit add .txt, and it may be hidden; rename it, or save it again \
             with double quotes round its name",
            other.display()
        )
    })
}

/// The text that stands for a file of these bytes.
pub fn as_text(bytes: &[u8]) -> String {
    format!("{BYTES}{}", BASE64_STANDARD.encode(bytes))
}

/// The text that tells one large file from another, and cannot be opened.
pub fn as_checksum(checksum: u32) -> String {
    format!("{CHECKSUM}{checksum:08x}")
}

/// Each file's text, by its path written with `/`.
impl Files for BTreeMap<String, String> {
    fn read(&self, path: &Path) -> Result<Option<String>> {
        let path = path.to_string_lossy().replace('\\', "/");
        Ok(self
            .get(&path)
            .or_else(|| self.get(path.strip_prefix("./")?))
            .cloned())
    }

    fn open(&self, path: &Path) -> Result<Option<Box<dyn Stream>>> {
        let Some(text) = self.read(path)? else {
            return Ok(None);
        };
        if text.starts_with(CHECKSUM) {
            return Err(Problem::new(format!(
                "{} was too large to be kept in the manifest",
                path.display()
            ))
            .help("make the pack again from its study"));
        }
        let bytes = text
            .strip_prefix(BYTES)
            .and_then(|bytes| BASE64_STANDARD.decode(bytes).ok());
        Ok(Some(Box::new(Cursor::new(
            bytes.unwrap_or(text.into_bytes()),
        ))))
    }
}
