//! Telling the files that this program wrote from the author's own.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Component, Path};
use wildmatch::WildMatch;

/// The checksum of each file, by its path inside the folder, written with `/` on every system.
pub type Ledger = BTreeMap<String, String>;

/// What each command last wrote to a folder, kept in that folder.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Record {
    format: u32,
    /// Of `commands`. A record that has been edited proves nothing.
    checksum: u32,
    pub(crate) commands: BTreeMap<String, Ledger>,
}

impl Record {
    pub(crate) const NAME: &str = ".playtest.json";
    const FORMAT: u32 = 1;

    pub(crate) fn read(folder: &Path) -> Option<Self> {
        let file = Some(folder.join(Self::NAME)).filter(|file| is_plain(file))?;
        let record: Self = serde_json::from_slice(&fs::read(file).ok()?).ok()?;
        (record.format == Self::FORMAT && record.checksum == record.sum()).then_some(record)
    }

    pub(crate) fn text(self) -> String {
        format!(
            "{:#}\n",
            serde_json::json!(Self {
                format: Self::FORMAT,
                checksum: self.sum(),
                ..self
            })
        )
    }

    fn sum(&self) -> u32 {
        crc32fast::hash(serde_json::json!(self.commands).to_string().as_bytes())
    }
}

pub fn checksum(file: &Path) -> io::Result<String> {
    let (mut file, mut sum) = (
        BufReader::with_capacity(1 << 16, File::open(file)?),
        crc32fast::Hasher::new(),
    );
    while let block @ [_, ..] = file.fill_buf()? {
        sum.update(block);
        let read = block.len();
        file.consume(read);
    }
    Ok(format!("{:08x}", sum.finalize()))
}

/// Not a link, a folder or a pipe.
fn is_plain(file: &Path) -> bool {
    file.symlink_metadata().is_ok_and(|file| file.is_file())
}

/// Whether `name` stays in `folder`, by way of neither `..` nor a linked folder.
pub(crate) fn is_inside(folder: &Path, name: &str) -> bool {
    let name = Path::new(name);
    let mut between = name
        .ancestors()
        .skip(1)
        .filter(|path| *path != Path::new(""));
    name.components()
        .all(|part| matches!(part, Component::Normal(_)))
        && !between.any(|path| folder.join(path).is_symlink())
}

/// Whether the file `name` lies in `folder`, just as one of `ledgers` recorded it.
pub(crate) fn is_intact<'l>(
    folder: &Path,
    name: &str,
    ledgers: impl IntoIterator<Item = &'l Ledger>,
) -> bool {
    let sums: Vec<_> = ledgers
        .into_iter()
        .filter_map(|ledger| ledger.get(name))
        .collect();
    let file = folder.join(name);
    !sums.is_empty()
        && is_inside(folder, name)
        && is_plain(&file)
        && checksum(&file).is_ok_and(|sum| sums.contains(&&sum))
}

/// Version 0.1.0 kept no record, so its results are known by name. For each command: the files that
/// show it to have run, its single files, and its charts and tables.
const UNRECORDED: [[&str; 4]; 9] = [
    [
        "run",
        "summary.parquet results.parquet",
        "scenario.toml games.parquet games.csv survival-drawn.csv face-drawn.csv drowning-drawn.csv",
        "summary results survival face drowning fates losses_map map causes enemy firing hazards march scoring terrain \
         events close-combat endings lamas losses morale strength table route plans order-of-battle",
    ],
    [
        "compare",
        "compare.parquet",
        "survival-drawn.csv face-drawn.csv drowning-drawn.csv",
        "compare ranking-* order-* grid-* plans-* side-by-side trade-off survival face drowning \
         strength endings losses",
    ],
    ["sweep", "sweep.parquet", "", "sweep sweep-* points-*"],
    [
        "sensitivity",
        "sensitivity.parquet draws.parquet",
        "",
        "sensitivity largest tornado draws spread conclusions assumed-*",
    ],
    [
        "tune",
        "tuned.toml",
        "tuned.toml alternative-1.toml alternative-2.toml",
        "edit metrics tune tune-*",
    ],
    [
        "optimise",
        "policy.toml",
        "policy.toml",
        "changes policies metrics optimise",
    ],
    [
        "audit",
        "findings.parquet",
        "",
        "findings decisions decisions-table score score-table idle idle-in-full unused firings rare-rules evidence",
    ],
    [
        "levels",
        "levels.toml levels-table.parquet",
        "levels.toml",
        "levels levels-table",
    ],
    [
        "replay",
        "replay.txt",
        "replay.txt account.txt ??-turn-*.svg ??-turn-*.png",
        "",
    ],
];

/// What `command` seems to have left in `folder` when `record` has no word of it.
pub(crate) fn unrecorded(folder: &Path, command: &str, record: &Record) -> Vec<String> {
    let Some([_, signs, singles, families]) = UNRECORDED.iter().find(|known| known[0] == command)
    else {
        return Vec::new();
    };
    let is_unknown = |name: &str| {
        is_plain(&folder.join(name))
            && record
                .commands
                .values()
                .all(|ledger| !ledger.contains_key(name))
    };
    let is_sign = |name: &str| {
        folder.join(name).exists() && !is_intact(folder, name, record.commands.values())
    };
    if !signs.split(' ').any(is_sign) {
        return Vec::new();
    }
    let fits = |patterns: &str, name: &str| {
        patterns
            .split(' ')
            .any(|one| WildMatch::new(one).matches(name))
    };
    let is_result = |name: &String| {
        let (stem, ending) = name.rsplit_once('.').unwrap_or_default();
        let has = |ending: &str| is_plain(&folder.join(format!("{stem}.{ending}")));
        // A chart or table comes in several forms, which a `map.png` of the author's does not.
        let is_one_of =
            |forms: &[&str]| forms.contains(&ending) && forms.iter().filter(|f| has(f)).count() > 2;
        let in_family = is_one_of(&["pdf", "svg", "png", "csv", "txt"])
            || (has("parquet") && ["csv", "parquet", "md"].contains(&ending));
        match name.as_str() {
            "games.csv" => fits(singles, name) && has_our_columns(&folder.join(name)),
            _ => fits(singles, name) || (in_family && fits(families, stem)),
        }
    };
    let names =
        super::stage::entries(folder).filter_map(|entry| entry.file_name().into_string().ok());
    names
        .filter(|name| is_unknown(name))
        .filter(is_result)
        .collect()
}

/// The author may keep a `games.csv` of the games on their own table.
fn has_our_columns(file: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(file).and_then(|file| file.take(400).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let heading = start
        .trim_start_matches('\u{feff}')
        .lines()
        .next()
        .unwrap_or_default();
    heading.starts_with("game,") && heading.split(',').count() > 10
}
