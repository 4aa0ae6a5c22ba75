//! Reading the table of one rule, such as `[events.fever]`.

use crate::expr::Knobs;
use crate::game::Firing;
use crate::params::{Field, Reader, below, is_within};
use crate::words::label;
use crate::{Result, suggest};

/// One rule's table of keys, and what it is called in print.
pub struct RuleReader<'h> {
    pub(super) reader: &'h Reader<'h>,
    pub key: String,
    pub title: String,
    /// What the author says of it, or nothing.
    pub text: String,
    /// What follows its own key in each key that the author gave under it.
    parts: Vec<&'h str>,
}

impl<'h> RuleReader<'h> {
    /// Reads its `title` and `text`, and refuses any other key that is not `known`. `what` is such as "an event".
    pub fn read(reader: &'h Reader, key: String, what: &str, known: &[&str]) -> Result<Self> {
        let title = label(key.rsplit('.').next().unwrap_or_default());
        Self::titled(reader, key, title, what, known)
    }

    /// The same for a person or a place, whose title is a parameter even if it is not given.
    pub fn named(reader: &'h Reader, key: String, what: &str, known: &[&str]) -> Result<Self> {
        if reader.has(&key) {
            let problem = reader
                .at(&key)
                .problem(format!("{what} needs a table of its own"));
            return Err(problem.help(format!("write [{key}], and under it `title = \"...\"`")));
        }
        let rule = Self::read(reader, key, what, known)?;
        if rule.given("title", "").is_none() {
            rule.at("title", "title")
                .or(rule.title.as_str())
                .authors()
                .text()?;
        }
        Ok(rule)
    }

    /// The same, with the `title` that it has unless the author gives another.
    pub(super) fn titled(
        reader: &'h Reader,
        key: String,
        title: String,
        what: &str,
        known: &[&str],
    ) -> Result<Self> {
        let mut rule = Self {
            parts: reader.keys(&key),
            reader,
            key,
            title,
            text: String::new(),
        };
        rule.refuse_strays(what, &[known, &["title", "text"]].concat())?;
        let title = rule.words("title")?;
        if !title.is_empty() {
            rule.title = title;
        }
        rule.text = rule.words("text")?;
        rule.words("rule")?;
        Ok(rule)
    }

    fn refuse_strays(&self, what: &str, known: &[&str]) -> Result<()> {
        let mut names = self.parts.iter().filter_map(|key| key.split('.').next());
        let Some(stray) = names.find(|name| !known.contains(name)) else {
            return Ok(());
        };
        let mut help = suggest(stray, known);
        // A near miss is answered by "did you mean", which does not list the keys.
        if help.starts_with("did") {
            help += &format!("\nit may have {}", known.join(", "));
        }
        let cause = format!("{what} has no effect or setting `{stray}`");
        Err(self.at(stray, "").problem(cause).help(help))
    }

    /// The author's words under `part`, or nothing.
    fn words(&self, part: &str) -> Result<String> {
        match self.given(part, part) {
            Some(field) => Ok(one_line(&field.authors().text()?)),
            None => Ok(String::new()),
        }
    }

    /// One of its keys. `about` describes it, after the rule's title. It is empty where the key is only
    /// looked for, or pointed at in an error.
    pub fn at(&self, part: &str, about: &str) -> Field<'h> {
        self.reader
            .at(format!("{}.{part}", self.key))
            .about(format!("{}: {about}", self.title))
    }

    /// The same, if the author gave it.
    pub fn given(&self, part: &str, about: &str) -> Option<Field<'h>> {
        let is_given = self.parts.iter().any(|key| is_within(key, part));
        is_given.then(|| self.at(part, about))
    }

    /// A yes or no that says what the rule is, and so is not for a search or a modifier to vary.
    pub(super) fn flag(&self, part: &str, about: &str, usual: bool) -> Result<bool> {
        self.given(part, about)
            .map_or(Ok(usual), |field| field.authors().flag())
    }

    pub(super) fn is_printed(&self) -> Result<bool> {
        self.flag("printed", "in the printed rules and the results", true)
    }

    /// What follows `part` in each key that the author gave under it.
    pub(super) fn under(&self, part: &str) -> impl Iterator<Item = &'h str> {
        self.parts.iter().filter_map(move |key| below(key, part))
    }

    /// For errors and warnings about the rule as a whole.
    pub fn whole(&self) -> Field<'h> {
        self.reader.at(&self.key)
    }

    pub fn knobs(&self) -> Result<Knobs> {
        self.reader
            .knobs_called(&format!("{}.knobs", self.key), &format!("{}: ", self.title))
    }

    /// Its line in the count of how often each rule comes into play.
    pub(super) fn firing(&self, label: String) -> Firing {
        Firing {
            label,
            keys: self.keys(),
            times: 0,
        }
    }

    /// The keys that belong to this rule alone, but for its knobs, rows and cards.
    pub fn keys(&self) -> Vec<String> {
        let own = self.parts.iter();
        let is_inner = |key: &str| {
            ["knobs", "rows", "cards"]
                .iter()
                .any(|it| below(key, it).is_some())
        };
        let own = own.filter(|key| !is_inner(key));
        own.map(|key| format!("{}.{key}", self.key)).collect()
    }
}

pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
