//! What a pack was asked for, whether just now or by an earlier pack's manifest.

use super::contents::{Placed, Study};
use super::file;
use crate::files::Kept;
use engine::Result;
use engine::scenario::{Files, Library};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// All that can change a pack, besides the author's files. Each option overrides the study's own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Order {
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
}

impl Order {
    /// The source alone, and its files. A study's paths start at its own folder, so that its pack is the same
    /// from wherever it is made.
    pub(super) fn find(
        source: &str,
        library: &Library,
        sides: &[&'static str],
    ) -> Result<(Self, Arc<Kept>)> {
        let built_in = library
            .scenario_names()
            .contains(&source.trim().to_lowercase().as_str());
        let from = |folder: &Path| Kept::new(library.files.clone(), folder);
        for path in [
            PathBuf::from(source),
            Path::new(source).with_added_extension("toml"),
        ]
        .iter()
        .filter(|_| !built_in)
        {
            let Some(text) = library.files.read(path)? else {
                continue;
            };
            if file::parse(&path.to_string_lossy(), &text, sides)?.is_none() {
                break;
            }
            let source = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            return Ok((
                Self {
                    source,
                    is_study: true,
                    ..Self::default()
                },
                from(path.parent().unwrap_or(path)),
            ));
        }
        Ok((
            Self {
                source: source.to_owned(),
                ..Self::default()
            },
            from(Path::new("")),
        ))
    }

    /// With whatever the `later` order adds or changes.
    pub(super) fn amended(self, later: &Self) -> Self {
        Self {
            rules: [self.rules, later.rules.clone()].concat(),
            games: later.games.or(self.games),
            seed: later.seed.or(self.seed),
            theme: later.theme.clone().or(self.theme),
            width: later.width.or(self.width),
            ..self
        }
    }

    pub(super) fn study(&self, files: &Kept, sides: &[&'static str]) -> Result<Study> {
        let text = if self.is_study {
            files.read(Path::new(&self.source))?
        } else {
            None
        };
        let study = text
            .map(|text| file::parse(&self.source, &text, sides))
            .transpose()?
            .flatten();
        let scenarios = vec![Placed {
            text: self.source.clone(),
            place: None,
        }];
        let mut study = study.unwrap_or(Study {
            scenarios,
            ..Study::default()
        });
        study.rules.extend(self.rules.clone());
        study.read_styles(files)?;
        Ok(study)
    }
}
