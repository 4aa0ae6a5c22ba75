//! The blank sheet of `check --template`. It is the author's to fill in, so it is no folder's result.

use crate::files::write_new;
use crate::output::unfit_folder;
use crate::{Outcome, Output};
use engine::{Problem, Result};
use report::{Answer, Written};
use std::path::{Path, PathBuf};

/// It goes in the folder that is asked for, or else in `home`, beside the author's other files.
pub(crate) fn place(home: &Path, name: Option<&str>, output: &Output) -> Result<Option<PathBuf>> {
    let name = Path::new(name.unwrap_or(Answer::BLANK_SHEET));
    let path = match &output.folder {
        Some(folder) => home.join(folder).join(name.file_name().unwrap_or_default()),
        None if output.or_usual => home.join(name),
        None => return Ok(None),
    };
    let ending = name.extension().unwrap_or_default();
    if !ending.eq_ignore_ascii_case("csv") {
        return Err(Problem::new("a blank sheet is a CSV file")
            .help("end its name with .csv; your spreadsheet can save it as .xlsx afterwards"));
    }
    if path.symlink_metadata().is_ok() {
        let cause = format!(
            "{} already exists, and a blank sheet never overwrites",
            path.display()
        );
        return Err(Problem::new(cause)
            .help("give another name, or leave out --template to check the games in it"));
    }
    Ok(Some(path))
}

pub(crate) fn write(path: PathBuf, text: &str) -> Outcome<Written> {
    let folder = path.parent().map(Path::to_owned).unwrap_or_default();
    std::fs::create_dir_all(&folder)
        .map_err(|cause| unfit_folder(format!("cannot make {}: {cause}", folder.display())))?;
    write_new(&path, text)?;
    Ok(Written {
        folder,
        files: vec![path],
        notices: Vec::new(),
        warnings: Vec::new(),
        others: Default::default(),
    })
}
