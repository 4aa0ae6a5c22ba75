//! Telling the files that this program wrote from the author's own.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Component, Path};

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
    let mut file = BufReader::with_capacity(1 << 16, File::open(file)?);
    let mut sum = crc32fast::Hasher::new();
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

pub(super) fn is_plain_with(file: &Path, sum: &str) -> bool {
    is_plain(file) && checksum(file).is_ok_and(|own| own == sum)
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
