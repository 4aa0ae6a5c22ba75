//! A question whose answer goes into files: checked, then played, then written.

use crate::files::{Disk, Kept};
use crate::{Outcome, Session};
use engine::scenario::Files;
use engine::{Problem, Result};
use lab::{Finding, Prepared, Watch};
use report::frame::{RowFormat, Rows};
use report::{Answer, Folder, Look, Theme, Written};
use request::{Ask, Request};
use std::path::{Path, PathBuf};

/// Which files are wanted, and where.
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

pub struct Delivery {
    pub question: Prepared,
    folder: Option<Folder>,
    /// With none, only the answer's text files are written.
    look: Option<Look>,
    rows: Option<Rows>,
    /// Where a blank sheet goes, if the author named it. It is theirs to fill in, so it is no folder's result.
    sheet: Option<PathBuf>,
}

impl Output {
    /// Refuses a theme or a width if no chart will be `drawn`.
    pub(crate) fn look(&self, drawn: bool) -> Result<Option<Look>> {
        if !drawn && (self.theme.is_some() || self.width.is_some()) {
            return Err(Problem::new(
                "--theme and --width are for charts, and none would be drawn",
            )
            .help("add --out DIR to get the charts"));
        }
        let look = Look::new(
            self.theme.unwrap_or_default(),
            self.width.unwrap_or(Look::default().width_mm()),
        );
        look.map(|look| drawn.then_some(look))
            .map_err(|error| Problem::new(error.to_string()))
    }
}

impl Session {
    /// Checks the request and the folder, so that no play is wasted.
    pub fn prepare(&self, request: &Request, output: &Output) -> Outcome<Delivery> {
        let files = Kept::new(self.library.files.clone(), "");
        let question = Prepared::new(request, &self.library.reading(files.clone()))?;
        let (name, command, is_run) = (
            &question.subject.name,
            request.name(),
            matches!(request.ask, Ask::Run(_)),
        );
        let sheet = match &request.ask {
            Ask::Check(check) if check.template => {
                self.place_of_sheet(check.log.as_deref(), output)?
            }
            _ => None,
        };
        if sheet.is_some() {
            output.look(false)?;
            return Ok(Delivery {
                question,
                folder: None,
                look: None,
                rows: None,
                sheet,
            });
        }
        let usual = match &request.ask {
            Ask::Check(check) if !check.vary.is_empty() => Some(format!("{name}-{command}")),
            Ask::Run(_) => Some(name.clone()),
            Ask::Tune(_) | Ask::Optimise(_) | Ask::Levels(_) => Some(format!("{name}-{command}")),
            _ => None,
        };
        let mut folder = self.open(&command, output, usual, &files)?;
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
        Ok(Delivery {
            question,
            folder,
            look,
            rows,
            sheet: None,
        })
    }

    /// In the folder that is asked for, or else beside the author's other files.
    fn place_of_sheet(&self, name: Option<&str>, output: &Output) -> Result<Option<PathBuf>> {
        let name = Path::new(name.unwrap_or(Answer::BLANK_SHEET));
        let path = match &output.folder {
            Some(folder) => self
                .folder
                .join(folder)
                .join(name.file_name().unwrap_or_default()),
            None if output.or_usual => self.folder.join(name),
            None => return Ok(None),
        };
        if !name
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("csv"))
        {
            return Err(Problem::new("a blank sheet is a CSV file")
                .help("end its name with .csv; your spreadsheet can save it as .xlsx afterwards"));
        } else if path.symlink_metadata().is_ok() {
            return Err(Problem::new(format!(
                "{} already exists, and a blank sheet never overwrites",
                path.display()
            ))
            .help("give another name, or leave out --template to check the games in it"));
        }
        Ok(Some(path))
    }

    /// The folder for the results of `command`, which was given the files in `read`.
    pub(crate) fn open(
        &self,
        command: &str,
        output: &Output,
        usual: Option<String>,
        read: &Kept,
    ) -> Result<Option<Folder>> {
        let usual = usual
            .filter(|_| output.or_usual)
            .map(|name| Path::new("playtest-out").join(name));
        let Some(path) = output.folder.clone().or(usual) else {
            return Ok(None);
        };
        let inputs: Vec<_> = read
            .paths()
            .iter()
            .map(|path| self.folder.join(path))
            .collect();
        let folder = Folder::open(self.folder.join(path));
        folder
            .map(|folder| Some(folder.results_of(command, &inputs)))
            .map_err(|error| elsewhere(error.to_string()))
    }
}

fn elsewhere(cause: String) -> Problem {
    Problem::new(cause).help("choose another folder with --out")
}

/// A run writes `scenario.toml`, which is also the name of the file that the author edits.
fn spare_own_rules(folder: &Folder) -> Result<()> {
    let path = folder.path().join("scenario.toml");
    match Disk(PathBuf::new()).read(&path) {
        Ok(text)
            if text
                .as_ref()
                .is_none_or(|text| text.starts_with(Answer::RUN_HEADING)) =>
        {
            Ok(())
        }
        _ => Err(elsewhere(format!(
            "{} was not written by a run, and would be replaced",
            path.display()
        ))),
    }
}

/// Stops play as the watcher does, and also once the rows cannot be written.
struct Guarded<'g>(&'g dyn Watch, &'g std::sync::OnceLock<report::Error>);

impl Watch for Guarded<'_> {
    fn expect(&self, doing: &str, games: u64) {
        self.0.expect(doing, games);
    }

    fn played(&self, games: u64) {
        self.0.played(games);
    }

    fn stopped(&self) -> bool {
        self.0.stopped() || self.1.get().is_some()
    }
}

impl Delivery {
    /// Any rows are written as the games are played.
    pub fn play(&mut self, watch: &dyn Watch) -> Outcome<Finding> {
        let Some(rows) = &mut self.rows else {
            return Ok(self.question.answer(watch));
        };
        let failed = std::sync::OnceLock::new();
        let mut take = |first: u64, block: &[i64]| {
            drop(
                rows.push(first + 1, block)
                    .map_err(|error| failed.set(error)),
            )
        };
        let finding = self
            .question
            .answer_with_rows(&Guarded(watch, &failed), Some(&mut take));
        failed
            .into_inner()
            .map_or(Ok(finding), |error| Err(error.into()))
    }

    /// Gives the folder, if there is one, all of the files or none. Those of a `partial` answer are kept apart.
    pub fn write(
        self,
        mut answer: Answer,
        partial: bool,
        watch: &dyn Watch,
    ) -> Outcome<Option<Written>> {
        if let Some((path, (_, text))) = self.sheet.zip(answer.files.first()) {
            let folder = path.parent().map(Path::to_owned).unwrap_or_default();
            std::fs::create_dir_all(&folder)
                .map_err(|cause| elsewhere(format!("cannot make {}: {cause}", folder.display())))?;
            let files = vec![crate::init::write_file(path, text)?.file];
            let (notices, warnings, others) = Default::default();
            return Ok(Some(Written {
                folder,
                files,
                notices,
                warnings,
                others,
            }));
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
            return Err(crate::Failure::Stopped);
        }
        Ok(Some(folder.commit()?))
    }
}
