//! The comment beside a key, which is where its source, range and description are declared:
//! `# assumed, plausible 3..10, step 1: Chance that a shot hits`. Each part is optional.

use super::Source;

#[derive(Clone, Debug, Default)]
pub(crate) struct Note {
    pub(crate) source: Option<Source>,
    pub(crate) plausible: Option<(f64, f64)>,
    pub(crate) step: Option<f64>,
    pub(crate) description: String,
}

impl Note {
    /// Any comment after the value counts. One on the line above counts only if it has a heading,
    /// since it may be a line that was switched off.
    pub(super) fn from_comments(above: &str, after: &str) -> Self {
        let comment = |line: &str| line.trim().strip_prefix('#').map(|text| text.trim().to_owned());
        if let Some(text) = comment(after) {
            return Self::headed(&text).unwrap_or(Self { description: text, ..Self::default() });
        }
        above
            .trim_end()
            .lines()
            .last()
            .and_then(comment)
            .and_then(|text| Self::headed(&text))
            .unwrap_or_default()
    }

    fn headed(text: &str) -> Option<Self> {
        let (heading, description) = text.split_once(':').unwrap_or((text, ""));
        let mut note = Self { description: description.trim().to_owned(), ..Self::default() };
        let number = |text: &str| super::Value::from(text).percent();
        for part in heading.split(',').map(str::trim) {
            if let Some(range) = part.strip_prefix("plausible ") {
                let (low, high) = range.split_once("..")?;
                note.plausible = Some((number(low)?, number(high)?)).filter(|(low, high)| low <= high);
            } else if let Some(step) = part.strip_prefix("step ") {
                note.step = Some(number(step)?).filter(|step| *step >= 0.01);
            } else {
                note.source = Some(Source::ALL.into_iter().find(|source| source.name() == part)?);
            }
        }
        Some(note)
    }

    /// Fills the gaps from the note of the table around it, or of the value that it replaces.
    pub(super) fn or(self, other: &Self) -> Self {
        Self {
            source: self.source.or(other.source),
            plausible: self.plausible.or(other.plausible),
            step: self.step.or(other.step),
            description: self.description,
        }
    }
}
