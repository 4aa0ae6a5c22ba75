//! How a dotted key stands to a table.

/// What follows `prefix.` in `key`.
pub(crate) fn below<'k>(key: &'k str, prefix: &str) -> Option<&'k str> {
    key.strip_prefix(prefix)?.strip_prefix('.')
}

/// Whether `key` is `table` itself, or lies under it.
pub fn is_within(key: &str, table: &str) -> bool {
    key == table || below(key, table).is_some()
}
