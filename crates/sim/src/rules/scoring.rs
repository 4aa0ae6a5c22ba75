//! Face, the win and the victory levels, as formulas over a finished game's totals.

use super::facts::Facts;
use engine::Result;
use engine::house::{Counter, Score, UsualScore};
use engine::params::Reader;

/// The bit of the one moment at which a game is scored.
const AT_THE_END: u32 = 1;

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
    let usual = UsualScore {
        name: "face",
        formula: "0",
        win: "always",
    };
    Score::read(reader, usual, known, AT_THE_END, extra)
}
