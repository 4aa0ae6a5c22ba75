//! What a pack says of itself: how to make it again, and the answers that it was drawn from.

use super::order::Request;
use super::sources::{Files, Sources};
use super::{FORMAT, Plan};
use crate::failure::Outcome;
use crate::terminal;
use engine::{Problem, Result};
use lab::Answer;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use report::{Folder, Ledger, Pack};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::fs;
use std::path::Path;

const MANIFEST: &str = "manifest.json";
/// JSON, packed by zlib to a tenth of its size.
const ANSWERS: &str = "answers.saved";
const MOST_UNPACKED: usize = 200_000_000;

#[derive(Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: i64,
    version: String,
    /// A checksum of the built-in scenarios and policies.
    built_in: String,
    request: Request,
    questions: Vec<Value>,
    /// Every parameter of each scenario.
    pub(super) rules: Map<String, Value>,
    sources: Files,
    /// Every other file of the pack.
    files: Ledger,
}

/// An answer, with all that it depends on besides the program.
#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    pub(super) name: String,
    pub(super) words: Vec<String>,
    pub(super) files: Files,
    pub(super) answer: Answer,
}

/// The pack that a folder already holds, if any.
#[derive(Default)]
pub(crate) struct Earlier {
    pub(super) manifest: Option<Manifest>,
    pub(super) answers: Vec<Saved>,
}

fn built_in() -> String {
    let mut sum = crc32fast::Hasher::new();
    for (_, text) in configs::files().into_iter().filter(|(path, _)| !path.starts_with("studies/")) {
        // A checkout on Windows may have other line endings.
        text.lines().for_each(|line| sum.update(line.as_bytes()));
    }
    format!("{:08x}", sum.finalize())
}

impl Manifest {
    pub(crate) fn new(plan: &Plan) -> Self {
        let jobs = || plan.jobs.iter();
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            built_in: built_in(),
            request: plan.request.clone(),
            questions: jobs()
                .map(|job| json!({ "name": job.name, "command": job.command(), "seed": job.seed }))
                .collect(),
            rules: jobs().filter_map(|job| Some((job.name.clone(), job.rules.clone()?))).collect(),
            sources: plan.sources.files.clone(),
            files: Ledger::new(),
        }
    }

    fn read(path: &Path) -> Result<Self> {
        let refuse = |cause: String| {
            Problem::new(format!("cannot read {} as a pack's manifest: {cause}", path.display()))
        };
        if !path.is_file() {
            return Err(refuse("there is no such file".to_owned()));
        }
        let text = fs::read_to_string(path).map_err(|cause| refuse(cause.to_string()))?;
        match serde_json::from_str::<Self>(&text).map_err(|cause| refuse(cause.to_string()))? {
            manifest if manifest.format == FORMAT => Ok(manifest),
            Self { format, .. } => Err(refuse(format!("this playtest reads format {FORMAT}, not {format}"))),
        }
    }

    fn is_by_this_program(&self) -> bool {
        self.version == env!("CARGO_PKG_VERSION") && self.built_in == built_in()
    }

    /// The order that made a pack, with its files as they were then.
    pub(super) fn reopen(path: &Path) -> Result<(Request, Sources)> {
        let manifest = Self::read(path)?;
        if !manifest.is_by_this_program() {
            let (path, version) = (path.display(), &manifest.version);
            terminal::warn(&format!(
                "{path} was written by another build of playtest ({version}), so the results may differ"
            ));
        }
        Ok((manifest.request, Sources { folder: None, files: manifest.sources }))
    }

    /// Stages the answers and then itself, after all other files.
    pub(crate) fn write(&mut self, folder: &mut Folder, answers: &[Saved]) -> Outcome {
        folder.write(ANSWERS, compress_to_vec_zlib(json!(answers).to_string().as_bytes(), 9))?;
        self.files = folder.ledger();
        folder.write(MANIFEST, format!("{:#}\n", json!(self)))?;
        Ok(())
    }
}

impl Earlier {
    pub(crate) fn read(folder: &Folder) -> Result<Self> {
        let elsewhere = |problem: Problem| problem.help("move it, or choose another folder with --out");
        let file = |name| Some(folder.path().join(name)).filter(|path| path.symlink_metadata().is_ok());
        let Some(path) = file(MANIFEST) else {
            let Some(path) = file(Pack::PAGE).or(file(ANSWERS)) else { return Ok(Self::default()) };
            let cause = format!(
                "{} has no {MANIFEST} beside it, so may be your own, and would be replaced",
                path.display()
            );
            return Err(elsewhere(Problem::new(cause)));
        };
        let manifest = Manifest::read(&path).map_err(elsewhere)?;
        // Answers that cannot be trusted are simply found again.
        let saved = file(ANSWERS).filter(|_| folder.is_intact(ANSWERS, &manifest.files));
        let answers = saved
            .and_then(|path| decompress_to_vec_zlib_with_limit(&fs::read(path).ok()?, MOST_UNPACKED).ok());
        let answers = answers.and_then(|text| serde_json::from_slice(&text).ok());
        Ok(Self { manifest: Some(manifest), answers: answers.unwrap_or_default() })
    }

    pub(crate) fn reusable(&self) -> &[Saved] {
        if self.manifest.as_ref().is_some_and(Manifest::is_by_this_program) { &self.answers } else { &[] }
    }

    /// Its files, the manifest among them.
    pub(crate) fn ledger(&self) -> Ledger {
        let own = (MANIFEST.to_owned(), String::new());
        self.manifest
            .iter()
            .flat_map(|manifest| manifest.files.clone().into_iter().chain([own.clone()]))
            .collect()
    }
}
