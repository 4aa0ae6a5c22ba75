//! What `playtest report` was asked for, whether just now or by an earlier pack's manifest.

use super::sources::Sources;
use super::{Manifest, Study, Written, file};
use crate::flags::Shared;
use crate::games;
use engine::{Problem, Result};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

pub(crate) struct Order {
    pub(super) request: Request,
    pub(super) sources: Sources,
    pub(super) study: Study,
}

/// The command line, less what cannot change a pack.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Request {
    /// A study's file name, or a scenario as typed.
    pub(super) source: String,
    pub(super) is_study: bool,
    pub(super) rules: Vec<(String, String)>,
    pub(super) games: Option<u64>,
    pub(super) seed: Option<u64>,
    pub(super) theme: Option<String>,
    pub(super) width: Option<f64>,
}

impl Order {
    pub(crate) fn new(source: &str, shared: &Shared) -> Result<Self> {
        let is_manifest =
            Path::new(source).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        let (mut request, mut sources) =
            if is_manifest { Manifest::reopen(Path::new(source))? } else { find(source)? };
        let rules = shared.rules.typed();
        if let Some((flag, _)) =
            rules.iter().find(|(flag, _)| flag != "set" && (request.is_study || is_manifest))
        {
            return Err(Problem::new(format!("--{flag} is for a scenario's standard pack"))
                .help("name the policies in a study file instead"));
        }
        request.rules.extend(rules);
        request.games = shared.play.games.or(request.games);
        request.seed = shared.play.seed.or(request.seed);
        request.theme = shared.charts.theme.map(|theme| theme.to_string()).or(request.theme);
        request.width = shared.charts.width.or(request.width);

        let text = if request.is_study { sources.read(Path::new(&request.source))? } else { None };
        let study = text.map(|text| file::parse(&request.source, &text)).transpose()?.flatten();
        let mut study = study.unwrap_or_else(|| Study {
            scenarios: vec![Written::plain(&request.source)],
            ..Study::default()
        });
        study.rules.extend(request.rules.clone());
        Ok(Self { request, sources, study })
    }
}

/// A study's paths start at its own folder, so that its pack is the same from wherever it is built.
fn find(source: &str) -> Result<(Request, Sources)> {
    let built_in = games::library().scenario_names().contains(&source.trim().to_lowercase().as_str());
    let from = |folder: &Path| Sources { folder: Some(folder.to_owned()), ..Sources::default() };
    for path in
        [PathBuf::from(source), Path::new(source).with_added_extension("toml")].iter().filter(|_| !built_in)
    {
        let Some(text) = games::read(path)? else { continue };
        if file::parse(&path.to_string_lossy(), &text)?.is_none() {
            break;
        }
        let source = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        return Ok((
            Request { source, is_study: true, ..Request::default() },
            from(path.parent().unwrap_or(path)),
        ));
    }
    Ok((Request { source: source.to_owned(), ..Request::default() }, from(Path::new(""))))
}
