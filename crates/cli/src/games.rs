//! The games that this program plays, and how it reads the user's files.

use engine::scenario::{Library, Scenario};
use engine::{Problem, Result};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

const MOST_BYTES: u64 = 1_000_000;

static READ: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// What a pack needs to know of a game beyond its rules.
pub(crate) struct Edition {
    ruleset: &'static str,
    pub(crate) credit: &'static str,
    /// The keys that the standard pack sweeps, where the scenario has them, each with its heading.
    pub(crate) sweeps: &'static [(&'static str, &'static str)],
    /// What those sweeps show.
    pub(crate) metrics: &'static [&'static str],
}

const EDITIONS: [Edition; 2] = [
    Edition {
        ruleset: "sittang",
        credit: "Sittang 1945 is a game by Jim Webster.",
        sweeps: &[
            ("calendar.start", "Does the start date matter?"),
            ("energy.start", "What if the men set out fitter?"),
        ],
        metrics: &["survival", "face", "drowned"],
    },
    Edition {
        ruleset: "tibet",
        credit: "The Sword in Tibet is Chuck Turnitsa's variant of The Sword and the Flame, by Larry Brom.",
        sweeps: &[
            ("forces.tibetan.swords", "What if the Tibetans bring more swordsmen?"),
            ("forces.tibetan.rifles", "What if they bring more rifles?"),
        ],
        metrics: &["british_win"],
    },
];

pub(crate) fn edition(scenario: &Scenario) -> &'static Edition {
    EDITIONS.iter().find(|edition| edition.ruleset == scenario.ruleset()).expect("every game has an edition")
}

pub(crate) fn budget(scenario: &Scenario) -> configs::Budget {
    configs::Budget::of(scenario.ruleset())
}

pub(crate) fn library() -> Arc<Library> {
    library_reading(read)
}

pub(crate) fn library_reading(read: fn(&Path) -> Result<Option<String>>) -> Arc<Library> {
    Arc::new(Library { rulesets: vec![sim::RULESET, tibet::RULESET], files: configs::files(), read })
}

/// The author's files that this command has read so far.
pub(crate) fn files_read() -> Vec<PathBuf> {
    READ.lock().map(|read| read.clone()).unwrap_or_default()
}

/// The text of a file, or `None` if there is nothing at `path` or only a folder.
pub(crate) fn read(path: &Path) -> Result<Option<String>> {
    let refuse = |cause: &str| Problem::new(format!("cannot read {}: {cause}", path.display()));
    let file = match fs::metadata(path) {
        Ok(file) if file.is_dir() => return Ok(None),
        Ok(file) => file,
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        Err(cause) => return Err(refuse(&cause.to_string())),
    };
    if !file.is_file() {
        return Err(refuse("it is a device or a pipe").help("save the text as an ordinary file"));
    }
    if file.len() > MOST_BYTES {
        return Err(refuse("it is larger than the limit of 1 MB").help("is this the file that you meant?"));
    }
    READ.lock().iter_mut().for_each(|read| read.push(path.to_owned()));
    fs::read_to_string(path).map(Some).map_err(|cause| match cause.kind() {
        ErrorKind::InvalidData => refuse("it is not UTF-8 text, and was probably saved as UTF-16 or ANSI")
            .help("in your editor choose Save As, and set the encoding to UTF-8"),
        _ => refuse(&cause.to_string()),
    })
}
