//! Hexes that the author has named. Elsewhere a `place` is a hex's number, so these are `NamedPlace`s.

use super::map::Map;
use engine::Result;
use engine::house::{self, RuleReader};
use engine::params::Reader;
use std::sync::Arc;

const MOST_PLACES: usize = 16;

pub(crate) struct NamedPlace {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) text: String,
    /// In order, and there is one at least.
    pub(crate) hexes: Vec<usize>,
}

impl NamedPlace {
    pub(super) fn read_all(reader: &Reader, map: &Map) -> Result<Arc<[Self]>> {
        let names = house::names(reader, "places", MOST_PLACES)?;
        names
            .into_iter()
            .map(|name| Self::read(reader, name, map))
            .collect()
    }

    fn read(reader: &Reader, name: String, map: &Map) -> Result<Self> {
        house::check_word(reader, "places", "place", &name)?;
        let rule = RuleReader::named(reader, format!("places.{name}"), "a place", &["hexes"])?;
        let field = rule.at("hexes", "hexes");
        let text = field.any()?.to_string();
        let mut hexes = Vec::new();
        for (span, word) in super::map::words_of(&text) {
            hexes.push(map.find(word).ok_or_else(|| {
                let cause = format!("`{word}`, in the place `{name}`, is not a hex of the map");
                field.problem_in(span, cause).help(map.extent())
            })?);
        }
        if hexes.is_empty() {
            let problem = field.problem(format!("the place `{name}` has no hex"));
            return Err(problem.help("list one or more, such as `hexes = \"M5 M6\"`"));
        }
        hexes.sort_unstable();
        hexes.dedup();
        Ok(Self {
            name,
            title: rule.title,
            text: rule.text,
            hexes,
        })
    }

    pub(crate) fn key(&self) -> String {
        format!("places.{}", self.name)
    }

    #[inline(always)]
    pub(crate) fn has(&self, hex: usize) -> bool {
        self.hexes.binary_search(&hex).is_ok()
    }
}
