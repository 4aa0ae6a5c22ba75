//! How a dotted key stands to a table.

/// What follows `prefix.` in `key`.
pub fn below<'k>(key: &'k str, prefix: &str) -> Option<&'k str> {
    key.strip_prefix(prefix)?.strip_prefix('.')
}

/// Whether `key` is `table` itself, or lies under it.
pub fn is_within(key: &str, table: &str) -> bool {
    key == table || below(key, table).is_some()
}

/// For a key inside a row of an event's table: `events.NAME.rows`, and the row's label.
pub(crate) fn row_of(key: &str) -> Option<(&str, &str)> {
    let (name, rest) = below(key, "events")?.split_once('.')?;
    let (label, _) = below(rest, "rows")?.split_once('.')?;
    Some((&key[.."events.".len() + name.len() + ".rows".len()], label))
}

/// The last part of `key`.
pub(super) fn leaf(key: &str) -> &str {
    key.rsplit_once('.').map_or(key, |(_, leaf)| leaf)
}

/// Whether they are the same key, or one is a table that holds the other.
pub fn overlap(one: &str, other: &str) -> bool {
    is_within(one, other) || is_within(other, one)
}
