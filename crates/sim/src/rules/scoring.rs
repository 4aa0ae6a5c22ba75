//! Face, the win and the victory levels, as formulas over a finished game's totals.

use super::facts::Facts;
use engine::Result;
use engine::house::{Counter, Score};
use engine::params::Reader;

/// The counters come after the totals. Events may add from `extra.0` to `extra.1`.
pub(crate) fn read(
    reader: &Reader,
    facts: &Facts,
    counters: &[Counter],
    extra: (f64, f64),
) -> Result<Score> {
    let known = |least, most| {
        let mut known = facts.totals(least, most);
        known.extend(counters.iter().map(Counter::fact));
        known
    };
    Score::read(reader, ("face", ["0", "always"]), (known, 1), extra)
}
