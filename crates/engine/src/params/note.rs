//! The comment beside a key, which is where its source, range and description are declared:
//! `# assumed, plausible 3..10, step 1: Chance that a shot hits`. Each part is optional.

use super::{Source, Value};
use crate::{Place, Problem, calendar};

const FORM: &str = "write the note like `# assumed, plausible 1..6, step 1: What it is`";
/// Each is one letter from a word of a note, and is no slip.
const OTHER_WORDS: [&str; 8] = [
    "assured", "articles", "authors", "exited", "police", "polity", "ruing", "rulings",
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Note {
    pub(crate) source: Option<Source>,
    pub(crate) plausible: Option<(f64, f64)>,
    pub(crate) step: Option<f64>,
    pub(crate) description: String,
    /// The value, or one that it replaces, was written with a per cent sign.
    pub(crate) percent: bool,
    /// What was misspelt.
    pub(crate) warnings: Vec<String>,
    /// A range or a step that cannot be read. Playing the usual one in its place would give other figures.
    pub(crate) unreadable: Option<Problem>,
}

impl Note {
    /// Any comment after the value counts. One on the line above counts only if it is a heading,
    /// since it may be a line that was switched off.
    pub(super) fn from_comments(above: &str, after: &str, key: &Place) -> Self {
        let comment = |line: &str| {
            line.trim()
                .strip_prefix('#')
                .map(|text| text.trim().to_owned())
        };
        let mut note = match comment(after) {
            Some(text) => Self::headed(&text, true).unwrap_or(Self {
                description: text,
                ..Self::default()
            }),
            None => {
                let text = above.trim_end().lines().last().and_then(comment);
                text.and_then(|text| Self::headed(&text, false))
                    .unwrap_or_default()
            }
        };
        note.warnings = note
            .warnings
            .iter()
            .map(|warning| key.locate(warning))
            .collect();
        note.unreadable = note.unreadable.map(|problem| problem.at(key.clone()));
        note
    }

    /// `None` for an ordinary comment.
    fn headed(text: &str, beside: bool) -> Option<Self> {
        let ends_heading =
            |at: &usize| !text[..*at].trim_end().to_lowercase().ends_with("plausible");
        let colon = text.match_indices(':').map(|(at, _)| at).find(ends_heading);
        let (heading, description) = colon.map_or((text, ""), |at| (&text[..at], &text[at + 1..]));
        let mut note = Self {
            description: description.trim().to_owned(),
            ..Self::default()
        };
        let parts = parts(heading);
        let sure = parts
            .iter()
            .any(|part| Self::default().read(part, false) && !part.starts_with("step"));
        let unread: Vec<bool> = parts.iter().map(|part| !note.read(part, sure)).collect();
        if !unread.contains(&true) {
            return (!parts.is_empty()).then_some(note);
        }
        // Among other words, only what could hardly be anything else counts.
        if beside && heading.to_lowercase().starts_with("assumed ") {
            note.source = Some(Source::Assumed);
        }
        let leads = !unread[0] && !parts[0].starts_with("step");
        let unmistakable = note.plausible.is_some() || note.source == Some(Source::Assumed);
        let counts = if beside {
            leads || unmistakable
        } else {
            leads && !heading.contains('=')
        };
        counts.then(|| Self {
            description: text.to_owned(),
            ..note
        })
    }

    /// Whether `part` is a part of a note. If the rest is `sure` to be one, a worse slip is forgiven.
    fn read(&mut self, part: &str, sure: bool) -> bool {
        let (word, rest) = part.split_at(
            part.find(|c: char| !c.is_alphabetic())
                .unwrap_or(part.len()),
        );
        let fillers = [":", "=", "range", "from", "between", "of"];
        let rest = fillers.iter().fold(rest.trim(), |rest, filler| {
            rest.trim_start_matches(filler).trim()
        });
        let numbered = rest.contains(|c: char| c.is_ascii_digit());
        let near = |typed: &str, meant: &str| is_a_slip_for(typed, meant, sure, numbered);
        let (typed, meant, understood) = if near(word, "plausible") && (numbered || sure) {
            self.plausible = range(rest).filter(|(low, high)| low <= high);
            (word, "plausible", self.plausible.is_some())
        } else if let Some(source) = Source::ALL
            .into_iter()
            .find(|it| !numbered && near(part, it.name()))
        {
            self.source = Some(source);
            (part, source.name(), true)
        } else if (numbered && sure && near(word, "step"))
            || (word == "step" && number(rest).is_some())
        {
            self.step = number(rest).filter(|step| *step >= 0.01);
            (word, "step", self.step.is_some())
        } else {
            return false;
        };
        if !understood && !numbered {
            return false;
        } else if !understood {
            self.unreadable = Some(
                Problem::new(format!("`{part}` in this key's note cannot be read")).help(FORM),
            );
        } else if typed != meant && typed != "steps" {
            self.warnings.push(format!(
                "`{typed}` in this note is read as `{meant}`; correct it, or reword it"
            ));
        }
        true
    }

    /// Fills the gaps from the note of the table around it, or of the value that it replaces.
    pub(super) fn or(self, other: &Self) -> Self {
        Self {
            source: self.source.or(other.source),
            plausible: self.plausible.or(other.plausible),
            step: self.step.or(other.step),
            description: self.description,
            percent: self.percent || other.percent,
            warnings: [&other.warnings[..], &self.warnings].concat(),
            unreadable: self.unreadable.or_else(|| other.unreadable.clone()),
        }
    }
}

/// Whether `typed` is the word `meant`, or a slip for it. More is forgiven where the comment is `sure` to be a note,
/// or the word is `numbered`.
fn is_a_slip_for(typed: &str, meant: &str, sure: bool, numbered: bool) -> bool {
    if typed == meant {
        return true;
    }
    let starts_alike = typed.chars().next() == meant.chars().next();
    if !sure && (!starts_alike || OTHER_WORDS.contains(&typed)) {
        return false;
    }
    let is_lenient = meant.len() > 6 && (sure || numbered);
    let most_slips = if is_lenient { 2 } else { 1 };
    // Every comment of every file comes here, so the slow measure of likeness is the last resort.
    let missing = meant.chars().filter(|&letter| !typed.contains(letter));
    missing.count() <= most_slips && strsim::damerau_levenshtein(typed, meant) <= most_slips
}

/// In small letters, cut at punctuation that is not inside a number, and before `plausible` and `step`.
fn parts(heading: &str) -> Vec<String> {
    let words = heading
        .to_lowercase()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    let text = words
        .replace(" plausible", ";plausible")
        .replace(" step", ";step");
    let mut parts = vec![String::new()];
    for (at, letter) in text.char_indices() {
        let after = &text[at + letter.len_utf8()..];
        let digit = |c: char| c.is_ascii_digit();
        let cuts = match letter {
            ',' => !(text[..at].ends_with(digit) && after.starts_with(digit)),
            '.' | '-' | '–' | '—' => {
                after.is_empty()
                    || after
                        .strip_prefix(' ')
                        .is_some_and(|next| next.starts_with(char::is_alphabetic))
            }
            _ => ";()[]".contains(letter),
        };
        match parts.last_mut() {
            Some(part) if !cuts => part.push(letter),
            _ => parts.push(String::new()),
        }
    }
    parts
        .iter()
        .map(|part| part.trim().to_owned())
        .filter(|part| !part.is_empty())
        .collect()
}

fn number(text: &str) -> Option<f64> {
    Value::from(text.replace('–', "-").as_str()).percent()
}

/// `1..6`, `1-6`, `-5% to 5%`, `20-25 July`; a unit may follow.
fn range(text: &str) -> Option<(f64, f64)> {
    let between = ["...", "..=", "..", "…", "to", "and", "-", "–", "—", "−"];
    between
        .iter()
        .flat_map(|between| text.match_indices(between))
        .find_map(|(at, between)| {
            let low = &text[..at];
            let high = text[at + between.len()..].trim();
            let Some(last) = calendar::parse(high) else {
                let bare = high
                    .split_once(' ')
                    .filter(|(_, unit)| !unit.contains(|c: char| c.is_ascii_digit()));
                return Some((number(low)?, number(bare.map_or(high, |(high, _)| high))?));
            };
            let first =
                calendar::parse(low).or_else(|| calendar::in_month_of(number(low)?, last))?;
            Some((first as f64, last as f64))
        })
}
