//! The one way in: the list of games, the author's files, questions, studies and packs.
//! Knows no terminal and keeps no state of its own, so any number of threads may ask at once.
//!
//! ```
//! let files = [("mine.toml".to_owned(), "extends = 'sittang'\nenergy.start = 18".to_owned())];
//! let request = serde_json::from_str(r#"{"ask": {"run": {"scenario": "mine"}}, "games": 100}"#).unwrap();
//! let finding = session::Session::in_memory(files.into()).ask(&request, &()).unwrap();
//! assert_eq!(report::json(&finding)["games"], 100);
//! ```

mod failure;
mod files;
mod init;
mod output;
mod question;
mod sheet;
mod study;

pub use failure::{Failure, Outcome};
pub use init::Copied;
pub use output::Output;
pub use question::PreparedQuestion;
pub use study::{MadePack, OtherPlayers, PackEntry, PackOptions, PreparedPack, other_players};

use engine::scenario::{Files, Library, Ruleset};
use lab::{Finding, Prepared, Watch};
use request::Request;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// A new game is added here, and under `configs`.
const GAMES: &[Ruleset] = &[sim::RULESET, tibet::RULESET];

#[derive(Clone)]
pub struct Session {
    library: Arc<Library>,
    /// Where relative paths on disk start.
    folder: PathBuf,
}

impl Session {
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self {
            library: Self::built_in().reading(Arc::new(files::Disk(folder.clone()))),
            folder,
        }
    }

    /// `files` has each file's text, by its path written with `/`.
    pub fn in_memory(files: BTreeMap<String, String>) -> Self {
        Self::built_in().reading(Arc::new(files)).into()
    }

    /// The same, but reading through `files`, which may themselves use [`Library::files`].
    pub fn reading(&self, files: Arc<dyn Files>) -> Self {
        Self {
            library: self.library.reading(files),
            folder: self.folder.clone(),
        }
    }

    pub fn library(&self) -> &Arc<Library> {
        &self.library
    }

    fn built_in() -> Arc<Library> {
        Library::new(GAMES.into(), configs::files())
    }

    /// The sides of all the games, each once.
    pub fn sides(&self) -> Vec<&'static str> {
        let mut sides = Vec::new();
        for &side in self.library.rulesets.iter().flat_map(|game| game.sides) {
            if !sides.contains(&side) {
                sides.push(side);
            }
        }
        sides
    }

    /// Plays on the threads of the caller's rayon pool, and writes no file.
    pub fn ask(&self, request: &Request, watch: &dyn Watch) -> engine::Result<Finding> {
        Ok(Prepared::new(request, &self.library)?.answer(watch))
    }
}

/// For other games than the built-in ones.
impl From<Arc<Library>> for Session {
    fn from(library: Arc<Library>) -> Self {
        Self {
            library,
            folder: PathBuf::new(),
        }
    }
}
