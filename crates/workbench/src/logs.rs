//! The author's records of real games, for `check`.

use crate::folder::{Durability, MOST_BYTES, WorkFolder, is_plain};
use base64::prelude::{BASE64_STANDARD, Engine};
use engine::{Problem, Result};

/// Its stem and ending, if it is the name of a log.
fn parts(name: &str) -> Option<(&str, &str)> {
    let is_sheet = |ending: &str| {
        ["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods"]
            .contains(&ending.to_lowercase().as_str())
    };
    name.rsplit_once('.')
        .filter(|(_, ending)| is_plain(name) && is_sheet(ending))
}

pub(crate) fn list(folder: &WorkFolder) -> Vec<String> {
    folder
        .list("")
        .into_iter()
        .filter(|name| parts(name).is_some())
        .collect()
}

pub(crate) fn sheets(folder: &WorkFolder, name: &str) -> Result<Vec<String>> {
    lab::sheets_of_log(&*folder.library().files, name)
}

/// Gives the name that it has in the folder, where it replaces nothing.
pub(crate) fn add(folder: &WorkFolder, name: &str, base64: &str) -> Result<String> {
    let (stem, ending) = parts(name).ok_or_else(|| {
        Problem::new(format!("{name} is not a log of games"))
            .help("save it as CSV, .xlsx, .ods or .xls")
    })?;
    let bytes = BASE64_STANDARD
        .decode(base64)
        .ok()
        .filter(|bytes| bytes.len() <= MOST_BYTES);
    let bytes =
        bytes.ok_or_else(|| Problem::new(format!("{name} is larger than the limit of 1 MB")))?;
    if std::fs::read(folder.inside(name)?).is_ok_and(|there| there == bytes) {
        return Ok(name.to_owned());
    }
    let name = folder.unused(stem, ending, |_| true);
    folder.write(&name, &bytes, Durability::Synced)?;
    Ok(name)
}
