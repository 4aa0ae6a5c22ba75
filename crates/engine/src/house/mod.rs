//! The rules that an author adds to any game: counters, events with their choices and tables, modifiers and
//! scoring. A game supplies a [`Vocabulary`] to read them with, and is the [`Stage`] on which they are played.

mod change;
mod counter;
mod event;
mod happening;
mod modified;
mod modifier;
mod odds;
mod outcome;
mod play;
mod printed;
mod reach;
mod scoring;
mod table;

pub use counter::{Counter, MOST_COUNTERS};
pub use event::{Event, Events, MOST_EVENTS, Trigger};
pub use happening::Happening;
pub use modified::{Modified, SectionReader, Sections};
pub use modifier::Modifiers;
pub use odds::Odds;
pub use outcome::{Takes, Verb, Vocabulary};
pub use play::{Memory, Stage};
pub use printed::printed;
pub use reach::Occasions;
pub use scoring::{Level, POINT, Score, Verdict, hundredths, points};
pub(crate) use table::relabelled;

use crate::dice::fresh_seed;
use crate::game::Firing;
use crate::params::{Field, Reader};
use crate::words::label;
use crate::{Result, suggest};

/// A rule's dice come from its name, so that adding another rule does not move them.
pub fn purpose(name: &str) -> u32 {
    name.bytes()
        .fold(0, |hash, byte| fresh_seed(hash, byte.into())) as u32
        | 1 << 31
}

/// The names under `table`, if there are no more than `most`.
pub fn names(reader: &Reader, table: &str, most: usize) -> Result<Vec<String>> {
    let names = reader.names(table);
    match names.get(most) {
        Some(extra) => Err(reader
            .at(format!("{table}.{extra}"))
            .problem(format!("a scenario may have at most {most} {table}"))
            .help("remove some, or join those that are alike")),
        None => Ok(names),
    }
}

/// One rule's table of keys, and what it is called in print.
pub struct Heading<'h> {
    reader: &'h Reader<'h>,
    pub key: String,
    pub title: String,
    /// What the author says of it, or nothing.
    pub text: String,
}

impl<'h> Heading<'h> {
    /// Reads its `title` and `text`, and refuses any other key that is not `known`. `what` is "an event".
    pub fn read(reader: &'h Reader, key: String, what: &str, known: &[&str]) -> Result<Self> {
        let title = label(key.rsplit('.').next().unwrap_or_default());
        Self {
            reader,
            key,
            title,
            text: String::new(),
        }
        .checked(what, known)
    }

    fn checked(mut self, what: &str, known: &[&str]) -> Result<Self> {
        let known = || known.iter().copied().chain(["title", "text"]);
        if let Some(stray) = self
            .reader
            .names(&self.key)
            .iter()
            .find(|part| !known().any(|it| it == *part))
        {
            let (nearest, all) = (
                suggest(stray, known()),
                known().collect::<Vec<_>>().join(", "),
            );
            let help = if nearest.starts_with("did") {
                format!("{nearest}\nit may have {all}")
            } else {
                nearest
            };
            return Err(self
                .at(stray, "")
                .problem(format!("{what} has no effect or setting `{stray}`"))
                .help(help));
        }
        let line = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
        if let Some(title) = self
            .given("title", "title")
            .map(|it| it.authors().text().map(line))
            .transpose()?
        {
            self.title = if title.is_empty() { self.title } else { title };
        }
        self.text = self
            .given("text", "text")
            .map(|it| it.authors().text().map(line))
            .transpose()?
            .unwrap_or_default();
        Ok(self)
    }

    pub fn at(&self, part: &str, about: &str) -> Field<'h> {
        self.reader
            .at(format!("{}.{part}", self.key))
            .about(format!("{}: {about}", self.title))
    }

    /// The same, if the author gave it.
    pub fn given(&self, part: &str, about: &str) -> Option<Field<'h>> {
        let key = format!("{}.{part}", self.key);
        (self.reader.has(&key) || !self.reader.names(&key).is_empty()).then(|| self.at(part, about))
    }

    /// For errors and warnings about the rule as a whole.
    pub fn whole(&self) -> Field<'h> {
        self.reader.at(&self.key)
    }

    pub fn knobs(&self) -> Result<crate::expr::Knobs> {
        self.reader
            .knobs_called(&format!("{}.knobs", self.key), &format!("{}: ", self.title))
    }

    /// Its line in the count of how often each rule comes into play.
    fn firing(&self, label: String) -> Firing {
        Firing {
            label,
            keys: self.keys(),
            times: 0,
        }
    }

    /// The keys that belong to this rule alone, but for its knobs and rows.
    pub fn keys(&self) -> Vec<String> {
        let own = self.reader.keys(&self.key).into_iter();
        let own = own.filter(|key| !key.starts_with("knobs.") && !key.starts_with("rows."));
        own.map(|key| format!("{}.{key}", self.key)).collect()
    }
}
