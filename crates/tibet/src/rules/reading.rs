//! The kinds of value that every part of the rules reads.

use engine::Result;
use engine::params::{Field, Reader};
use engine::words::label;

/// The longest measure of any kind, in inches.
pub(crate) const LARGEST: f64 = 240.0;

pub(crate) fn whole(reader: &Reader, key: impl Into<String>, least: u32, most: u32) -> Result<u32> {
    Ok(reader.at(key).whole(least.into()..=most.into())? as u32)
}

/// A measure on the table, printable in whole inches.
pub(crate) fn inches(field: Field, least: f64) -> Result<f32> {
    Ok(field.step(1.0).number(least..=LARGEST)? as f32)
}

/// A table's `name`, or else its key as words.
pub(crate) fn name(reader: &Reader, table: &str) -> Result<String> {
    let key = format!("{table}.name");
    if reader.has(&key) {
        return reader.at(key).about("Name in reports").text();
    }
    Ok(label(table.rsplit('.').next().unwrap_or(table)))
}

/// The names under `table`, if there are no more than `most`.
pub(crate) fn names(reader: &Reader, table: &str, most: usize) -> Result<Vec<String>> {
    let names = reader.names(table);
    match names.get(most) {
        Some(extra) => Err(reader
            .at(format!("{table}.{extra}"))
            .problem(format!(
                "`{table}` has {} entries, and the limit is {most}",
                names.len()
            ))
            .help("remove some")),
        None => Ok(names),
    }
}
