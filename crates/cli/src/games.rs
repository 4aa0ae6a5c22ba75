//! The games that this program plays, and how it reads the user's files.

use engine::scenario::Library;
use engine::{Problem, Result};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

const MOST_BYTES: u64 = 1_000_000;

pub(crate) fn library() -> Arc<Library> {
    Arc::new(Library { rulesets: vec![], files: configs::files(), read })
}

/// The text of a file, or `None` if there is nothing at `path` or only a folder.
pub(crate) fn read(path: &Path) -> Result<Option<String>> {
    let refuse = |cause: &str| Problem::new(format!("cannot read {}: {cause}", path.display()));
    let file = match fs::metadata(path) {
        Ok(file) if file.is_dir() => return Ok(None),
        Ok(file) => file,
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        Err(cause) => return Err(refuse(&cause.to_string())),
    };
    if !file.is_file() {
        return Err(refuse("it is a device or a pipe").help("save the text as an ordinary file"));
    }
    if file.len() > MOST_BYTES {
        return Err(refuse("it is larger than the limit of 1 MB").help("is this the file that you meant?"));
    }
    fs::read_to_string(path).map(Some).map_err(|cause| match cause.kind() {
        ErrorKind::InvalidData => refuse("it is not UTF-8 text, and was probably saved as UTF-16 or ANSI")
            .help("in your editor choose Save As, and set the encoding to UTF-8"),
        _ => refuse(&cause.to_string()),
    })
}
