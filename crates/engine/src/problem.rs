//! Bad input, told with its place, its cause and the likely fix.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub type Result<T> = std::result::Result<T, Problem>;

#[derive(Clone, Debug)]
pub struct Problem {
    message: String,
    place: Option<Place>,
    help: Option<String>,
}

/// A stretch of a file or of a command-line argument.
#[derive(Clone, Debug)]
pub struct Place {
    name: Arc<str>,
    text: Arc<str>,
    span: Range<usize>,
}

impl Place {
    /// All of `text`, which the user knows as `name`.
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.into(), span: 0..text.len() }
    }

    /// The bytes `span` of the same text.
    pub fn part(&self, span: Range<usize>) -> Self {
        let span = self.text.floor_char_boundary(span.start)..self.text.ceil_char_boundary(span.end);
        Self { span, ..self.clone() }
    }

    /// The bytes `span` of `inner`, if this place holds `inner` as typed; otherwise all of the place.
    pub fn inside(&self, inner: &str, span: Range<usize>) -> Self {
        let typed = &self.text[self.span.clone()];
        for inner_typed in [inner.to_owned(), inner.replace('\n', "\r\n")] {
            let returns = |to: usize| inner.bytes().take(to).filter(|&byte| byte == b'\n').count();
            let shift = |at: usize| if inner_typed == inner { at } else { at + returns(at) };
            if let Some(start) = typed.find(&inner_typed).map(|found| self.span.start + found) {
                return self.part(start + shift(span.start)..start + shift(span.end));
            }
        }
        self.clone()
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, help: None }
    }

    /// Points at `place`, unless it already points somewhere.
    pub fn at(mut self, place: Place) -> Self {
        self.place.get_or_insert(place);
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Says what was being done: "at energy.start = 0: ...".
    pub fn during(mut self, what: impl fmt::Display) -> Self {
        self.message = format!("{what}: {}", self.message);
        self
    }

    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let snippet = self.place.iter().map(|place| {
            Snippet::source(&*place.text)
                .path(&*place.name)
                .annotation(AnnotationKind::Primary.span(place.span.clone()))
        });
        let help = self.help.iter().map(|help| Level::HELP.message(help));
        let group = Level::ERROR.primary_title(&self.message).elements(snippet).elements(help);
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

impl std::error::Error for Problem {}

/// Help for an unknown `name`: the nearest of `known`, and all of them if they are few.
pub fn suggest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<String> = known.into_iter().map(|known| known.as_ref().to_owned()).collect();
    let name: String = name.to_lowercase().chars().take(100).collect();
    let likeness = |known: &str| {
        let known = known.to_lowercase();
        let same_ending = known.ends_with(&format!(".{name}")) || name.ends_with(&format!(".{known}"));
        strsim::normalized_damerau_levenshtein(&name, &known) + if same_ending { 0.6 } else { 0.0 }
    };
    let scored = known.iter().map(|known| (likeness(known), known));
    match scored.rev().max_by(|a, b| a.0.total_cmp(&b.0)) {
        None => "there is nothing to choose from here".to_owned(),
        Some((score, nearest)) if score >= 0.5 => format!("did you mean `{nearest}`?"),
        Some(_) if known.len() <= 40 => format!("choose from: {}", known.join(", ")),
        Some((_, nearest)) => format!("the nearest valid name is `{nearest}`"),
    }
}
