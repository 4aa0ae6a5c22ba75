//! Making a pack: checked, then played, then written.

use super::jobs::Jobs;
use super::manifest::{Earlier, Manifest, Saved, in_the_way};
use super::{Order, changes};
use crate::files::Kept;
use crate::{Failure, Outcome, Output, Session};
use engine::Problem;
use lab::{Finding, Watch};
use report::{Answer, Folder, Pack, Written};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Packing {
    jobs: Jobs,
    manifest: Manifest,
    earlier: Earlier,
    folder: Option<Folder>,
    /// For each job, any finding that need not be played for again.
    found: Vec<Option<Finding>>,
}

impl Session {
    /// Checks the order, its study and the folder. With `fresh`, no saved finding is used.
    pub fn prepare_pack(&self, order: &Order, output: &Output, fresh: bool) -> Outcome<Packing> {
        let (sides, source) = (self.sides(), Path::new(&order.source));
        let is_manifest = source
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        let reopened = is_manifest
            .then(|| Manifest::read(&self.folder.join(source)))
            .transpose()?;
        let (first, files) = match &reopened {
            Some(manifest) => (
                manifest.request.clone(),
                Kept::new(Arc::new(manifest.sources.clone()), ""),
            ),
            None => Order::find(&order.source, &self.library, &sides)?,
        };
        if let Some((flag, _)) = order
            .rules
            .iter()
            .find(|(flag, _)| flag != "set" && (first.is_study || is_manifest))
        {
            let problem = Problem::new(format!("--{flag} is for a scenario's standard pack"));
            return Err(problem
                .help("name the policies in a study file instead")
                .into());
        }
        let order = first.amended(order);
        let study = order.study(&files, &sides)?;
        let mut jobs = Jobs::new(order, study, &self.library, files)?;
        let manifest = Manifest::new(&jobs);
        jobs.warnings.extend(reopened.filter(|then| !then.is_by_the_program_of(&manifest)).map(|then| {
            format!(
                "{} was written by another build of playtest ({}), so the results may differ",
                source.display(),
                then.version
            )
        }));
        let mut folder = self.open(
            "report",
            output,
            Some(format!("{}-report", jobs.name)),
            &jobs.files,
        )?;
        output.look(folder.is_some())?;
        let earlier = match &mut folder {
            Some(folder) => folder.at_rest(Earlier::read)??,
            None => Earlier::default(),
        };
        let found: Vec<_> = jobs
            .all
            .iter()
            .map(|job| earlier.finding(job, &manifest).filter(|_| !fresh))
            .collect();
        jobs.check_figures(&found)?;
        let packing = Packing {
            jobs,
            manifest,
            earlier,
            folder,
            found,
        };
        lab::within_limit(packing.games().max(1))?;
        Ok(packing)
    }
}

impl Packing {
    pub fn warnings(&self) -> &[String] {
        &self.jobs.warnings
    }

    /// The most games still to be played.
    pub fn games(&self) -> u64 {
        let unanswered = self
            .jobs
            .all
            .iter()
            .zip(&self.found)
            .filter(|(_, found)| found.is_none());
        unanswered.fold(0, |games: u64, (job, _)| {
            games.saturating_add(job.question.games())
        })
    }

    pub fn page(&self) -> Option<PathBuf> {
        self.folder
            .as_ref()
            .map(|folder| folder.path().join(Pack::PAGE))
    }

    /// Gives a summary, the same as JSON, and what was written. `begin` is given the title of each job that is played.
    /// After a stop no file is changed, since an earlier pack is worth more than part of a new one.
    pub fn make(
        mut self,
        watch: &dyn Watch,
        begin: impl Fn(&str),
    ) -> Outcome<(Answer, Value, Option<Written>)> {
        let (played, page) = (self.games() > 0, self.page());
        let (mut saved, mut answers, mut documents) = (Vec::new(), Vec::new(), Vec::new());
        for (job, found) in self.jobs.all.iter().zip(self.found) {
            let finding = found.unwrap_or_else(|| {
                begin(&job.title);
                job.question.answer(watch)
            });
            let answer = Answer::from(&finding);
            saved.push(Saved::new(job, &finding, answer.quotes.clone()));
            documents.extend(job.rules.is_none().then(|| {
                let (findings, answer) = ([&answer.sentences[..], &answer.more].concat(), report::json(&finding));
                json!({ "name": job.name, "title": job.title, "command": job.command, "findings": findings, "answer": answer })
            }));
            answers.push(answer);
            if watch.stopped() {
                break;
            }
        }
        let (pack, mut summary) = (self.jobs.pack(answers), Answer::default());
        let mut json = json!({ "title": pack.title, "played": played, "questions": documents });
        for part in &pack.questions {
            summary.sentences.push(format!(
                "{}\n  {}",
                part.title,
                part.answer.sentences.first().map_or("", String::as_str)
            ));
        }
        summary
            .notes
            .extend((!played).then(|| "Drawn from saved answers: no game was played.".to_owned()));
        if watch.stopped() {
            summary.sentences.insert(
                0,
                "Interrupted: these results are partial, and no file was changed.".to_owned(),
            );
            json["partial"] = true.into();
        }
        let Some(mut folder) = self.folder.filter(|_| !watch.stopped()) else {
            return Ok((summary, json, None));
        };

        changes::add(
            &self.earlier,
            &self.manifest,
            &saved,
            &mut summary,
            &mut json,
        );
        json["page"] = json!(page.map(|page| page.to_string_lossy().into_owned()));
        let carry_on = || {
            if watch.stopped() {
                Err(Failure::Stopped)
            } else {
                Ok(())
            }
        };
        pack.write(&mut folder, carry_on)?;
        self.manifest.write(&mut folder, &saved)?;
        folder
            .succeed(self.earlier.ledger())
            .map_err(|error| in_the_way(Problem::new(error.to_string())))?;
        carry_on()?;
        Ok((summary, json, Some(folder.commit()?)))
    }
}
