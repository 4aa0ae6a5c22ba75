//! An author's sentence, with `{chance}` where a number is to stand.

use super::Wording;
use crate::params::{Param, Params};
use std::ops::Range;

/// A name in braces.
pub(crate) struct Blank<'t> {
    pub(crate) name: &'t str,
    /// With the braces.
    pub(crate) span: Range<usize>,
}

/// Those of `text`, or the place of a brace that has no partner. A doubled brace is one to print.
pub(crate) fn blanks(text: &str) -> Result<Vec<Blank<'_>>, usize> {
    let mut blanks = Vec::new();
    let mut from = 0;
    while let Some(start) = text[from..].find(['{', '}']).map(|at| from + at) {
        let rest = &text[start..];
        if rest.starts_with("{{") || rest.starts_with("}}") {
            from = start + 2;
            continue;
        }
        let inside = rest.strip_prefix('{').and_then(|it| it.split_once('}'));
        let (name, _) = inside
            .filter(|(name, _)| !name.contains('{'))
            .ok_or(start)?;
        from = start + name.len() + 2;
        blanks.push(Blank {
            name: name.trim(),
            span: start..from,
        });
    }
    Ok(blanks)
}

impl Blank<'_> {
    /// One of the numbers of the rule whose keys are under `table`, or else any key. Capitals do not matter.
    pub(crate) fn find<'p>(&self, table: &str, params: &'p Params) -> Option<&'p Param> {
        let name = self.name.replace(['"', '\''], "").to_lowercase();
        let own =
            ["knobs.", "points.", ""].map(|inner| format!("{table}.{inner}{name}").to_lowercase());
        let mut keys = own.into_iter().chain([name]);
        keys.find_map(|key| params.iter().find(|param| param.key.to_lowercase() == key))
    }
}

impl Wording<'_> {
    /// What the author wrote at `key`, if anything, with each number as it now stands.
    pub fn authors(&self, key: &str) -> Option<String> {
        let text = self.params.get(key)?.value.to_string();
        let (table, _) = key.rsplit_once('.')?;
        let own_words = |span: Range<usize>| text[span].replace("{{", "{").replace("}}", "}");
        let mut said = String::new();
        let mut from = 0;
        for blank in blanks(&text).ok()? {
            said += &own_words(from..blank.span.start);
            said += &self.value(blank.find(table, self.params)?);
            from = blank.span.end;
        }
        Some(said + &own_words(from..text.len()))
    }
}
