//! Which files are wanted, and the folder that they go in.

use crate::Session;
use crate::files::RecordingFiles;
use engine::{Problem, Result};
use report::frame::RowFormat;
use report::{Folder, Look, Theme};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default)]
pub struct Output {
    pub folder: Option<PathBuf>,
    /// With no `folder`, a question whose point is a file writes it under `playtest-out`.
    pub or_usual: bool,
    pub theme: Option<Theme>,
    /// Of the charts, in millimetres.
    pub width: Option<f64>,
    /// For a run: a file with a row for each game.
    pub rows: Option<RowFormat>,
}

impl Output {
    /// Refuses a theme or a width if no chart will be `drawn`.
    pub(crate) fn look(&self, drawn: bool) -> Result<Option<Look>> {
        if !drawn && (self.theme.is_some() || self.width.is_some()) {
            let cause = "--theme and --width are for charts, and none would be drawn";
            return Err(Problem::new(cause).help("add --out DIR to get the charts"));
        }
        let width = self.width.unwrap_or(Look::default().width_mm());
        let look = Look::new(self.theme.unwrap_or_default(), width)
            .map_err(|error| Problem::new(error.to_string()))?;
        Ok(drawn.then_some(look))
    }
}

impl Session {
    /// The folder for the results of `command`, which was given the files in `read`.
    /// `usual` is its name under `playtest-out`, if the command has one.
    pub(crate) fn results_folder(
        &self,
        command: &str,
        output: &Output,
        usual: Option<String>,
        read: &RecordingFiles,
    ) -> Result<Option<Folder>> {
        let path = match (&output.folder, usual) {
            (Some(named), _) => named.clone(),
            (None, Some(usual)) if output.or_usual => Path::new("playtest-out").join(usual),
            _ => return Ok(None),
        };
        let inputs: Vec<_> = read
            .paths()
            .iter()
            .map(|path| self.folder.join(path))
            .collect();
        let folder = Folder::open(self.folder.join(path)).map_err(unfit_folder)?;
        Ok(Some(folder.results_of(command, &inputs)))
    }
}

pub(crate) fn unfit_folder(cause: impl ToString) -> Problem {
    Problem::new(cause.to_string()).help("choose another folder with --out")
}
