//! Making a pack: checked, then played, then written.

use super::jobs::{Job, Jobs, PackEntry};
use super::manifest::{EarlierPack, Manifest, SavedAnswer, in_the_way, packed};
use super::{PackOptions, changes};
use crate::files::RecordingFiles;
use crate::{Failure, Outcome, Output, Session};
use engine::Problem;
use lab::{Finding, Watch};
use rayon::prelude::*;
use report::{Answer, Folder, Pack, Written};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct PreparedPack {
    jobs: Jobs,
    manifest: Manifest,
    earlier: EarlierPack,
    folder: Option<Folder>,
    /// For each job, any finding that need not be played for again.
    found: Vec<Option<Finding>>,
}

pub struct MadePack {
    /// The first finding of each question, and what has changed since the last pack.
    pub summary: Answer,
    pub json: Value,
    pub written: Option<Written>,
}

impl Session {
    /// The questions of the pack of a study or a scenario, in order.
    pub fn pack_entries(&self, source: &str) -> engine::Result<Vec<PackEntry>> {
        let sides = self.sides();
        let (options, files) = PackOptions::find(source, &self.library, &sides)?;
        let study = options.study(&files, &sides)?;
        let (jobs, _) = Jobs::gather(options, study, &self.library, files)?;
        Ok(jobs.entries)
    }

    /// Checks the options, its study and the folder. With `fresh`, no saved finding is used.
    pub fn prepare_pack(
        &self,
        options: &PackOptions,
        output: &Output,
        fresh: bool,
    ) -> Outcome<PreparedPack> {
        let sides = self.sides();
        let source = Path::new(&options.source);
        let is_manifest = source
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        let reopened = is_manifest
            .then(|| Manifest::read(&self.folder.join(source)))
            .transpose()?;
        let (first, files) = match &reopened {
            Some(manifest) => (
                manifest.request.clone(),
                RecordingFiles::new(Arc::new(manifest.sources.clone()), ""),
            ),
            None => PackOptions::find(&options.source, &self.library, &sides)?,
        };
        if let Some((flag, _)) = options
            .rules
            .iter()
            .find(|(flag, _)| flag != "set" && (first.is_study || is_manifest))
        {
            let flag = engine::names::flag_of(flag);
            let problem = Problem::new(format!("{flag} is for a scenario's standard pack"));
            return Err(problem
                .help("name the policies in a study file instead")
                .into());
        }
        let options = first.amended(options);
        let study = options.study(&files, &sides)?;
        let mut jobs = Jobs::new(options, study, &self.library, files)?;
        let manifest = Manifest::new(&jobs);
        if let Some(then) = reopened
            && !then.is_by_the_program_of(&manifest)
        {
            jobs.warnings.push(format!(
                "{} was written by another build of playtest ({}), so the results may differ",
                source.display(),
                then.version
            ));
        }
        let usual = Some(format!("{}-report", jobs.name));
        let mut folder = self.results_folder("report", output, usual, &jobs.files)?;
        output.look(folder.is_some())?;
        let earlier = match &mut folder {
            Some(folder) => folder.at_rest(EarlierPack::read)??,
            None => EarlierPack::default(),
        };
        let found: Vec<_> = jobs
            .all
            .iter()
            .map(|job| earlier.finding(job, &manifest).filter(|_| !fresh))
            .collect();
        jobs.check_figures(&found)?;
        let pack = PreparedPack {
            jobs,
            manifest,
            earlier,
            folder,
            found,
        };
        lab::within_limit(pack.games().max(1))?;
        Ok(pack)
    }
}

impl PreparedPack {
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

    /// That of the slowest game in any of its questions.
    pub fn slowness(&self) -> u64 {
        let each = self.jobs.all.iter().map(|job| job.question.slowness);
        each.max().unwrap_or(1)
    }

    pub fn page(&self) -> Option<PathBuf> {
        self.folder
            .as_ref()
            .map(|folder| folder.path().join(Pack::PAGE))
    }

    /// `begin` is given the title of each job that is played.
    /// After a stop no file is changed, since an earlier pack is worth more than part of a new one.
    pub fn make(mut self, watch: &dyn Watch, begin: impl Fn(&str)) -> Outcome<MadePack> {
        let played = self.games() > 0;
        let page = self.page();
        let mut findings = Vec::new();
        for (job, found) in self.jobs.all.iter().zip(self.found) {
            findings.push(found.unwrap_or_else(|| {
                begin(&job.title);
                job.question.answer(watch)
            }));
            if watch.stopped() {
                break;
            }
        }
        let answered = || self.jobs.all.par_iter().zip(&findings).with_max_len(1);
        let answers: Vec<_> = answered()
            .map(|(_, finding)| Answer::from(finding))
            .collect();
        let saved: Vec<_> = answered()
            .zip(&answers)
            .map(|((job, finding), answer)| SavedAnswer::new(job, finding, answer.quotes.clone()))
            .collect();
        let documents: Vec<_> = answered()
            .zip(&answers)
            .filter(|((job, _), _)| !job.is_scenario())
            .map(|((job, finding), answer)| document(job, finding, answer))
            .collect();
        let pack = self.jobs.pack(answers);
        let mut summary = summary(&pack, played);
        let mut json = json!({ "title": pack.title, "played": played, "questions": documents });
        if watch.stopped() {
            summary.sentences.insert(
                0,
                "Interrupted: these results are partial, and no file was changed.".to_owned(),
            );
            json["partial"] = true.into();
        }
        let Some(mut folder) = self.folder.filter(|_| !watch.stopped()) else {
            return Ok(MadePack {
                summary,
                json,
                written: None,
            });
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
        self.earlier.lend_pictures(&mut folder, &self.manifest);
        let (written, packed) =
            rayon::join(|| pack.write(&mut folder, carry_on), || packed(&saved));
        written?;
        self.manifest.write(&mut folder, &packed)?;
        folder
            .succeed(self.earlier.ledger())
            .map_err(|error| in_the_way(Problem::new(error.to_string())))?;
        carry_on()?;
        let written = Some(folder.commit()?);
        Ok(MadePack {
            summary,
            json,
            written,
        })
    }
}

/// One question, in the JSON of a pack.
fn document(job: &Job, finding: &Finding, answer: &Answer) -> Value {
    let findings: Vec<_> = answer.sentences.iter().chain(&answer.more).collect();
    json!({
        "name": job.name,
        "title": job.title,
        "command": job.command,
        "findings": findings,
        "answer": report::json(finding),
    })
}

fn summary(pack: &Pack, played: bool) -> Answer {
    let mut summary = Answer::default();
    for part in &pack.questions {
        let first = part.answer.sentences.first().map_or("", String::as_str);
        summary.sentences.push(format!("{}\n  {first}", part.title));
    }
    if !played {
        summary
            .notes
            .push("Drawn from saved answers: no game was played.".to_owned());
    }
    summary
}
