//! The two files of a draft.

use crate::folder::{MOST_BYTES, is_plain};
use engine::params::Value;
use engine::{Problem, Result};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy)]
pub(crate) enum File {
    Scenario,
    /// It holds what the author has changed in the figures.
    Study,
}

impl File {
    pub(crate) const BOTH: [Self; 2] = [Self::Scenario, Self::Study];

    /// Its name, in the draft of the scenario file `draft`.
    pub(crate) fn name(self, draft: &str) -> String {
        match self {
            Self::Scenario => draft.to_owned(),
            Self::Study => format!("{}-figures.toml", crate::folder::stem(draft)),
        }
    }
}

/// Unsaved work stores this as a list: the scenario's, then the study's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ByFile<T>([T; 2]);

impl<T> Index<File> for ByFile<T> {
    type Output = T;

    fn index(&self, file: File) -> &T {
        &self.0[file as usize]
    }
}

impl<T> IndexMut<File> for ByFile<T> {
    fn index_mut(&mut self, file: File) -> &mut T {
        &mut self.0[file as usize]
    }
}

/// A file that does not exist has no text.
pub(crate) type Texts = ByFile<Option<String>>;

impl Texts {
    pub(crate) fn text(&self, file: File) -> &str {
        self[file].as_deref().unwrap_or_default()
    }

    /// As an editor shows them, with no byte-order mark and one kind of line ending.
    pub(super) fn normalised(&self) -> Self {
        let normal = |text: &str| text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Self(self.0.each_ref().map(|text| text.as_deref().map(normal)))
    }

    pub(super) fn check_size(&self) -> Result<()> {
        if self.0.iter().flatten().any(|text| text.len() > MOST_BYTES) {
            return Err(Problem::new(
                "that would make the file larger than the limit of 1 MB",
            ));
        }
        Ok(())
    }
}

/// `text` with the line endings and the byte-order mark that the author's editor gave the `old` file.
pub(super) fn in_the_manner_of(old: &str, text: &str) -> String {
    let mark = if old.starts_with('\u{feff}') {
        "\u{feff}"
    } else {
        ""
    };
    let ending = if old.contains("\r\n") { "\r\n" } else { "\n" };
    mark.to_owned() + &text.replace('\n', ending)
}

pub(crate) fn check_name(name: &str) -> Result<()> {
    if name.to_lowercase().ends_with(".toml") && is_plain(name) {
        return Ok(());
    }
    let problem = Problem::new(format!("`{name}` is not a scenario file of this folder"));
    Err(problem.help("its name must end in .toml"))
}

pub(crate) fn blank_study(scenario: &str) -> String {
    let scenario = Value::from(scenario).to_toml();
    format!("format = 1\nscenarios = [{scenario}]\nstandard = true\n")
}
