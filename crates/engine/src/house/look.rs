//! What a player can tell of an event, a row or a card from what it does.

use super::{Counter, purpose};
use crate::params::{Changes, Reader, below};

/// These say nothing of what is done. A card's own words count among them, since it may be drawn face down.
const UNSEEN: [&str; 5] = ["title", "text", "copies", "from", "chance"];

/// The same number for any two rules that, as typed, do the same in plain sight.
pub(super) fn look(reader: &Reader, key: &str, counters: &[Counter]) -> u32 {
    if !counters.iter().any(|counter| counter.is_secret) {
        return 0;
    }
    let unmodified = reader.under(Changes::new());
    let setting = |part: &str| {
        let field = unmodified.at(format!("{key}.{part}"));
        Some(format!("{part}={}", field.value().ok()?))
    };
    let parts = reader.keys(key).into_iter();
    let seen = parts.filter(|part| !UNSEEN.contains(part) && !changes_a_secret(part, counters));
    let mut settings: Vec<_> = seen.filter_map(setting).collect();
    settings.sort();
    purpose(&settings.join(";"))
}

/// Whether a `part` of a rule, such as `set.traitor`, does so.
pub(super) fn changes_a_secret(part: &str, counters: &[Counter]) -> bool {
    let name = below(part, "set").or(below(part, "add"));
    let mut secrets = counters.iter().filter(|counter| counter.is_secret);
    secrets.any(|secret| Some(secret.name.as_str()) == name)
}
