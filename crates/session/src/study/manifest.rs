//! What a pack says of itself: how to make it again, and the findings that it was drawn from.

use super::jobs::{Job, Jobs};
use super::{FORMAT, PackOptions};
use crate::Outcome;
use crate::files::Texts;
use engine::scenario::Library;
use engine::{Problem, Result};
use lab::Finding;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use report::{Folder, Ledger, Pack, Quote};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::fs;
use std::path::Path;

const MANIFEST: &str = "manifest.json";
/// JSON, packed by zlib to a tenth of its size.
const ANSWERS: &str = "answers.saved";
const MOST_UNPACKED: usize = 200_000_000;

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    format: i64,
    pub(super) version: String,
    /// A checksum of the built-in scenarios and policies.
    built_in: String,
    /// A checksum of the program's own file, if that could be read.
    #[serde(default)]
    program: Option<String>,
    pub(super) request: PackOptions,
    questions: Vec<Value>,
    /// Every parameter of each scenario.
    pub(super) rules: Map<String, Value>,
    pub(super) sources: Texts,
    /// Every other file of the pack.
    files: Ledger,
    /// A checksum of what each figure shows.
    #[serde(default)]
    drawings: Ledger,
}

/// One job's result. Any program can read its name and quotes; only the one that wrote it reads the rest.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedAnswer {
    pub(super) name: String,
    pub(super) answer: Quoted,
    /// All that the finding depends on besides the program.
    #[serde(default)]
    asked: Value,
    #[serde(default)]
    finding: Value,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Quoted {
    pub(super) quotes: Vec<Quote>,
}

/// The pack that a folder already holds, if any.
#[derive(Default)]
pub(super) struct EarlierPack {
    pub(super) manifest: Option<Manifest>,
    pub(super) saved: Vec<SavedAnswer>,
}

fn asked(job: &Job) -> Value {
    json!({ "request": job.request, "files": job.files })
}

impl SavedAnswer {
    pub(super) fn new(job: &Job, finding: &Finding, quotes: Vec<Quote>) -> Self {
        Self {
            name: job.name.clone(),
            answer: Quoted { quotes },
            asked: asked(job),
            finding: json!(finding),
        }
    }
}

/// The contents of the file of answers.
pub(super) fn packed(saved: &[SavedAnswer]) -> Vec<u8> {
    let json = serde_json::to_vec(saved).expect("every key of an answer is text");
    compress_to_vec_zlib(&json, 6)
}

fn built_in(library: &Library) -> String {
    let mut sum = crc32fast::Hasher::new();
    for (_, text) in library
        .built_in
        .iter()
        .filter(|(path, _)| !path.starts_with("studies/"))
    {
        // A checkout on Windows may have other line endings.
        text.lines().for_each(|line| sum.update(line.as_bytes()));
    }
    format!("{:08x}", sum.finalize())
}

impl Manifest {
    pub(super) fn new(jobs: &Jobs) -> Self {
        let entry = |job: &Job| json!({ "name": job.name, "command": job.command, "seed": job.question.seed });
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            built_in: built_in(&jobs.library),
            program: std::env::current_exe()
                .and_then(|program| report::checksum(&program))
                .ok(),
            request: jobs.options.clone(),
            questions: jobs.all.iter().map(entry).collect(),
            rules: jobs
                .all
                .iter()
                .filter_map(|job| Some((job.name.clone(), job.rules.clone()?)))
                .collect(),
            sources: jobs.files.texts().clone(),
            files: Ledger::new(),
            drawings: Ledger::new(),
        }
    }

    pub(super) fn read(path: &Path) -> Result<Self> {
        let refuse = |cause: String| {
            Problem::new(format!(
                "cannot read {} as a pack's manifest: {cause}",
                path.display()
            ))
        };
        if !path.is_file() {
            return Err(refuse("there is no such file".to_owned()));
        }
        let text = fs::read_to_string(path).map_err(|cause| refuse(cause.to_string()))?;
        let manifest: Self = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|cause| refuse(cause.to_string()))?;
        let format = manifest.format;
        if format != FORMAT {
            return Err(refuse(format!(
                "this playtest reads format {FORMAT}, not {format}"
            )));
        }
        Ok(manifest)
    }

    pub(super) fn is_by_the_program_of(&self, other: &Self) -> bool {
        self.program.is_some() && self.program == other.program && self.built_in == other.built_in
    }

    /// Stages the findings and then itself, after all other files.
    pub(super) fn write(&mut self, folder: &mut Folder, packed_answers: &[u8]) -> Outcome {
        folder.write(ANSWERS, packed_answers)?;
        self.files = folder.ledger();
        self.drawings = folder.drawings();
        folder.write(MANIFEST, format!("{:#}\n", json!(self)))?;
        Ok(())
    }
}

pub(super) fn in_the_way(problem: Problem) -> Problem {
    problem.help("move it, or choose another folder with --out")
}

impl EarlierPack {
    pub(super) fn read(folder: &Folder) -> Result<Self> {
        let file =
            |name| Some(folder.path().join(name)).filter(|path| path.symlink_metadata().is_ok());
        let Some(path) = file(MANIFEST) else {
            // A pack that was cut short has no manifest, but the folder's record knows its files.
            let recorded = folder.recorded();
            let mut unknown = [Pack::PAGE, ANSWERS]
                .into_iter()
                .filter(|name| !recorded.contains_key(*name));
            let Some(path) = unknown.find_map(file) else {
                return Ok(Self::default());
            };
            let cause = format!(
                "{} has no {MANIFEST} beside it, so may be your own, and would be replaced",
                path.display()
            );
            return Err(in_the_way(Problem::new(cause)));
        };
        let manifest = Manifest::read(&path).map_err(in_the_way)?;
        // Findings that cannot be trusted are simply found again.
        let saved = file(ANSWERS).filter(|_| folder.is_intact(ANSWERS, &manifest.files));
        let saved = saved.and_then(|path| {
            decompress_to_vec_zlib_with_limit(&fs::read(path).ok()?, MOST_UNPACKED).ok()
        });
        let saved = saved
            .and_then(|text| serde_json::from_slice(&text).ok())
            .unwrap_or_default();
        Ok(Self {
            manifest: Some(manifest),
            saved,
        })
    }

    /// What `job` would find, if the program of `now` has found it before.
    pub(super) fn finding(&self, job: &Job, now: &Manifest) -> Option<Finding> {
        if !self.manifest.as_ref()?.is_by_the_program_of(now) {
            return None;
        }
        let asked = asked(job);
        let saved = self.saved.iter().find(|saved| saved.asked == asked)?;
        Finding::deserialize(&saved.finding).ok()
    }

    /// Lets the `folder` keep the pictures that the program of `now` would only make again.
    pub(super) fn lend_pictures(&self, folder: &mut Folder, now: &Manifest) {
        if let Some(manifest) = self
            .manifest
            .as_ref()
            .filter(|it| it.is_by_the_program_of(now))
        {
            folder.reuse(manifest.drawings.clone(), manifest.files.clone());
        }
    }

    /// Its files, the manifest among them.
    pub(super) fn ledger(&self) -> Ledger {
        let files = |manifest: &Manifest| {
            manifest
                .files
                .clone()
                .into_iter()
                .chain([(MANIFEST.to_owned(), String::new())])
        };
        self.manifest.iter().flat_map(files).collect()
    }
}
