//! A question whose answer goes into files: checked, then played, then written.

use crate::files::{Disk, RecordingFiles};
use crate::output::unfit_folder;
use crate::{Failure, Outcome, Output, Session, sheet};
use engine::scenario::Files;
use engine::{Problem, Result};
use lab::{Finding, Prepared, Watch};
use report::frame::Rows;
use report::{Answer, Folder, Look, Written};
use request::{Ask, Request};
use std::path::PathBuf;
use std::sync::OnceLock;

pub struct PreparedQuestion {
    pub question: Prepared,
    folder: Option<Folder>,
    /// With none, only the answer's text files are written.
    look: Option<Look>,
    rows: Option<Rows>,
    /// Where a blank sheet goes, if that is what was asked for.
    sheet: Option<PathBuf>,
}

impl Session {
    /// Checks the request and the folder, so that no play is wasted.
    pub fn prepare(&self, request: &Request, output: &Output) -> Outcome<PreparedQuestion> {
        let files = RecordingFiles::new(self.library.files.clone(), "");
        let question = Prepared::new(request, &self.library.reading(files.clone()))?;
        if let Ask::Check(check) = &request.ask
            && check.template
            && let Some(sheet) = sheet::place(&self.folder, check.log.as_deref(), output)?
        {
            output.look(false)?;
            return Ok(PreparedQuestion {
                question,
                folder: None,
                look: None,
                rows: None,
                sheet: Some(sheet),
            });
        }
        let is_run = matches!(request.ask, Ask::Run(_));
        let usual = usual_folder(request, &question.subject.name);
        let mut folder = self.results_folder(&request.name(), output, usual, &files)?;
        if let Some(folder) = folder.as_mut().filter(|_| is_run) {
            folder.at_rest(spare_own_rules)??;
        }
        let look = output.look(output.folder.is_some() || (is_run && folder.is_some()))?;
        let rows = match (output.rows.filter(|_| is_run), &mut folder) {
            (None, _) => None,
            (Some(format), Some(folder)) => Some(Rows::create(folder, format, &question.subject)?),
            (Some(_), None) => {
                Err(Problem::new("--rows needs a folder to write to").help("add --out DIR"))?
            }
        };
        Ok(PreparedQuestion {
            question,
            folder,
            look,
            rows,
            sheet: None,
        })
    }
}

/// Only a question whose point is a file has one.
fn usual_folder(request: &Request, scenario: &str) -> Option<String> {
    let with_command = format!("{scenario}-{}", request.name());
    match &request.ask {
        Ask::Run(_) => Some(scenario.to_owned()),
        Ask::Tune(_) | Ask::Optimise(_) | Ask::Levels(_) => Some(with_command),
        Ask::Check(check) if !check.vary.is_empty() => Some(with_command),
        _ => None,
    }
}

/// A run writes `scenario.toml`, which is also the name of the file that the author edits.
fn spare_own_rules(folder: &Folder) -> Result<()> {
    let path = folder.path().join("scenario.toml");
    match Disk(PathBuf::new()).read(&path) {
        Ok(None) => Ok(()),
        Ok(Some(text)) if text.starts_with(Answer::RUN_HEADING) => Ok(()),
        _ => Err(unfit_folder(format!(
            "{} was not written by a run, and would be replaced",
            path.display()
        ))),
    }
}

/// Stops play as the watcher does, and also once the rows cannot be written.
struct StopOnError<'w> {
    watch: &'w dyn Watch,
    error: OnceLock<report::Error>,
}

impl Watch for StopOnError<'_> {
    fn expect(&self, doing: &str, games: u64) {
        self.watch.expect(doing, games);
    }

    fn played(&self, games: u64) {
        self.watch.played(games);
    }

    fn stopped(&self) -> bool {
        self.watch.stopped() || self.error.get().is_some()
    }
}

impl PreparedQuestion {
    /// Any rows are written as the games are played.
    pub fn play(&mut self, watch: &dyn Watch) -> Outcome<Finding> {
        let Some(rows) = &mut self.rows else {
            return Ok(self.question.answer(watch));
        };
        let watch = StopOnError {
            watch,
            error: OnceLock::new(),
        };
        let mut write = |first: u64, block: &[i64]| {
            if let Err(error) = rows.push(first + 1, block) {
                watch.error.get_or_init(|| error);
            }
        };
        let finding = self.question.answer_with_rows(&watch, Some(&mut write));
        match watch.error.into_inner() {
            Some(error) => Err(error.into()),
            None => Ok(finding),
        }
    }

    /// Gives the folder, if there is one, all of the files or none. Those of a `partial` answer are kept apart.
    pub fn write(
        self,
        mut answer: Answer,
        partial: bool,
        watch: &dyn Watch,
    ) -> Outcome<Option<Written>> {
        if let Some((path, (_, text))) = self.sheet.zip(answer.files.first()) {
            return sheet::write(path, text).map(Some);
        }
        let Some(mut folder) = self.folder else {
            return Ok(None);
        };
        if let Some(rows) = self.rows {
            rows.finish(&mut folder)?;
        }
        if self.look.is_none() {
            answer = Answer {
                files: answer.files,
                ..Answer::default()
            };
        }
        if partial {
            // Whoever stopped play does not want to wait for charts.
            answer.charts.clear();
            folder.mark_partial();
        }
        answer.write(&mut folder, &self.look.unwrap_or_default(), || {
            watch.stopped()
        })?;
        if watch.stopped() && !answer.pictures.is_empty() {
            return Err(Failure::Stopped);
        }
        Ok(Some(folder.commit()?))
    }
}
