//! What the modifiers in force add to one key, in pips and otherwise.

use super::Field;

/// The additions to one key, summed.
#[derive(Default)]
pub(crate) struct Added {
    pub(crate) pips: f64,
    /// In the key's own unit, which for a chance is per cent.
    pub(crate) plain: f64,
}

impl Field<'_> {
    /// `sides` are those of the die that a chance is written in.
    pub(crate) fn added(&self, sides: Option<u32>) -> Added {
        let mut added = Added::default();
        for addition in self
            .reader
            .change(&self.key)
            .iter()
            .flat_map(|change| &change.additions)
        {
            match addition.is_in_pips(sides) {
                true => added.pips += addition.amount,
                false => added.plain += addition.amount,
            }
        }
        added
    }

    /// This key's number as the author typed it, before any sweep or search, unless it had a per cent sign.
    pub(crate) fn bare_as_typed(&self) -> Option<f64> {
        let entry = self.entry?;
        entry.value.number()?;
        entry.replaced.as_ref().unwrap_or(&entry.value).number()
    }
}
