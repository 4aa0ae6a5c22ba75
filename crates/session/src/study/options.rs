//! What a pack was asked for, whether just now or by an earlier pack's manifest.

use super::contents::{Located, Study};
use super::file;
use crate::files::RecordingFiles;
use engine::Result;
use engine::scenario::{Files, Library};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// All that can change a pack, besides the author's files. Each option overrides the study's own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PackOptions {
    /// A study file; a scenario, for its standard pack; or a pack's manifest, to make that pack again.
    pub source: String,
    /// Found out from the source, which is then the study's name within its folder.
    pub is_study: bool,
    /// As [`request::Rules::pairs`] gives them.
    pub rules: Vec<(String, String)>,
    pub games: Option<u64>,
    pub seed: Option<u64>,
    pub theme: Option<String>,
    pub width: Option<f64>,
    /// The rules, sheets and cards are copy for readers, with no marks.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub clean: bool,
}

impl PackOptions {
    /// The source alone, and its files. A study's paths start at its own folder, so that its pack is the same
    /// from wherever it is made.
    pub(super) fn find(
        source: &str,
        library: &Library,
        sides: &[&'static str],
    ) -> Result<(Self, Arc<RecordingFiles>)> {
        let is_built_in = library
            .scenario_names()
            .contains(&source.trim().to_lowercase().as_str());
        let study = if is_built_in {
            None
        } else {
            study_path(source, library, sides)?
        };
        let mut found = Self {
            source: source.to_owned(),
            ..Self::default()
        };
        let mut folder = Path::new("");
        if let Some(path) = &study {
            found.source = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            found.is_study = true;
            folder = path.parent().unwrap_or(path);
        }
        Ok((found, RecordingFiles::new(library.files.clone(), folder)))
    }

    /// With whatever the `later` options add or change.
    pub(super) fn amended(self, later: &Self) -> Self {
        Self {
            rules: [self.rules, later.rules.clone()].concat(),
            games: later.games.or(self.games),
            seed: later.seed.or(self.seed),
            theme: later.theme.clone().or(self.theme),
            width: later.width.or(self.width),
            clean: later.clean || self.clean,
            ..self
        }
    }

    pub(super) fn study(&self, files: &RecordingFiles, sides: &[&'static str]) -> Result<Study> {
        let mut written = None;
        if self.is_study
            && let Some(text) = files.read(Path::new(&self.source))?
        {
            written = file::parse(&self.source, &text, sides)?;
        }
        let mut study = written.unwrap_or_else(|| Study {
            scenarios: vec![Located {
                text: self.source.clone(),
                line: None,
            }],
            ..Study::default()
        });
        study.rules.extend(self.rules.clone());
        study.read_styles(files)?;
        Ok(study)
    }
}

/// The file that `source` names, with or without its ending, if that is a study.
fn study_path(source: &str, library: &Library, sides: &[&'static str]) -> Result<Option<PathBuf>> {
    for path in [
        PathBuf::from(source),
        Path::new(source).with_added_extension("toml"),
    ] {
        if let Some(text) = library.files.read(&path)? {
            let study = file::parse(&path.to_string_lossy(), &text, sides)?;
            return Ok(study.map(|_| path));
        }
    }
    Ok(None)
}
