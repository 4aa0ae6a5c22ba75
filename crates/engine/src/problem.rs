//! Bad input, told with its place, its cause and the likely fix.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// How the name of a built-in file starts, in messages.
pub(crate) const BUILT_IN: &str = "built-in ";
/// The longest list of names that is any help.
const MOST_LISTED: usize = 80;

pub(crate) const BACKSLASH: &str = "a backslash is special between double quotes: in a path, write / between folders, on Windows too";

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
        Self {
            name: name.into(),
            text: text.into(),
            span: 0..text.len(),
        }
    }

    /// The bytes `span` of the same text.
    pub fn part(&self, span: Range<usize>) -> Self {
        let span =
            self.text.floor_char_boundary(span.start)..self.text.ceil_char_boundary(span.end);
        Self {
            span,
            ..self.clone()
        }
    }

    /// The bytes `span` of `inner`, if this place holds `inner` as typed; otherwise all of the place.
    pub fn inside(&self, inner: &str, span: Range<usize>) -> Self {
        let typed = &self.text[self.span.clone()];
        for inner_typed in [inner.to_owned(), inner.replace('\n', "\r\n")] {
            let returns = |to: usize| inner.bytes().take(to).filter(|&byte| byte == b'\n').count();
            let shift = |at: usize| {
                if inner_typed == inner {
                    at
                } else {
                    at + returns(at)
                }
            };
            if let Some(start) = typed
                .find(&inner_typed)
                .map(|found| self.span.start + found)
            {
                return self.part(start + shift(span.start)..start + shift(span.end));
            }
        }
        self.clone()
    }

    /// `warning` after the file and line, unless this is a setting, which has neither.
    pub(crate) fn locate(&self, warning: &str) -> String {
        let line = self.line();
        if self.name.contains('.') || line > 1 {
            format!("{}:{line}: {warning}", self.name)
        } else {
            warning.to_owned()
        }
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        1 + self.text[..self.span.start].matches('\n').count()
    }

    pub(crate) fn holds(&self, other: &Self) -> bool {
        self.name == other.name
            && self.span.start <= other.span.start
            && other.span.end <= self.span.end
    }

    /// Whether it is a line of text in which a backslash has been read as `\n` or the like.
    fn has_lost_a_backslash(&self) -> bool {
        let typed = self.text[self.span.clone()].replace(r"\\", "/");
        let mut escapes = typed.split('\\').skip(1);
        typed.starts_with('"')
            && !typed.contains('\n')
            && escapes.any(|rest| rest.starts_with(['b', 'e', 'f', 'n', 'r', 't']))
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.name.starts_with(BUILT_IN)
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            place: None,
            help: None,
        }
    }

    /// Points at `place`, unless it already points somewhere.
    pub fn at(mut self, place: Place) -> Self {
        self.place.get_or_insert(place);
        self
    }

    pub(crate) fn moved_to(self, other: Self) -> Self {
        Self {
            place: other.place,
            ..self
        }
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

    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    pub fn remedy(&self) -> Option<&str> {
        let may_be_a_path = self.message.contains("file") || self.message.contains("question");
        match &self.place {
            Some(place) if may_be_a_path && place.has_lost_a_backslash() => Some(BACKSLASH),
            _ => self.help.as_deref(),
        }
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
        let help = self.remedy().map(|help| Level::HELP.message(help));
        let group = Level::ERROR
            .primary_title(&self.message)
            .elements(snippet)
            .elements(help);
        f.write_str(&crate::words::printable(
            &Renderer::plain().render(&[group]),
        ))
    }
}

impl std::error::Error for Problem {}

/// Help for an unknown `name`: the one of `known` that it is a slip for, or else those to choose from.
pub fn suggest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    let known = known.into_iter().map(|known| known.as_ref().to_owned());
    let known = Vec::from_iter(known.collect::<indexmap::IndexSet<_>>());
    if let Some(nearest) = nearest(name, &known) {
        return format!("did you mean `{nearest}`?");
    }
    // Of many keys, list the names in the deepest table that exists.
    let mut tables = name.rmatch_indices('.').map(|(at, _)| &name[..=at]);
    let table = tables
        .find(|table| known.iter().any(|key| key.starts_with(table)))
        .unwrap_or("");
    let inside = known
        .iter()
        .filter_map(|key| key.strip_prefix(table)?.split('.').next());
    let inside = Vec::from_iter(inside.collect::<indexmap::IndexSet<_>>());
    match (known.len(), table.strip_suffix('.')) {
        (0, _) => "there is nothing to choose from here".to_owned(),
        (..=40, None) => format!("choose from: {}", known.join(", ")),
        _ if inside.len() > MOST_LISTED => "no known name is like it".to_owned(),
        (_, Some(table)) => format!("under `{table}`, choose from: {}", inside.join(", ")),
        (_, None) => format!("choose from: {}", inside.join(", ")),
    }
}

/// The one of `known` that `name` is a slip for, or a part of. Never a far-fetched one.
pub(crate) fn nearest<'k>(name: &str, known: &'k [String]) -> Option<&'k String> {
    let tidy = |name: &str| name.trim().to_lowercase().replace([' ', '-'], "_");
    let name: String = tidy(name).chars().take(100).collect();
    let leaf = |key: &str| key.rsplit('.').next().unwrap_or("").to_owned();
    let one_such_leaf = known.iter().filter(|key| leaf(key) == leaf(&name)).count() == 1;
    let likeness = |key: &str| {
        let ours: Vec<_> = name.split('.').collect();
        let theirs: Vec<_> = key.split('.').collect();
        // Tables that both share say nothing about whether the rest is alike.
        let shared = ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
        let ours = &ours[shared..];
        let theirs = &theirs[shared..];
        let ends_alike = !ours.is_empty()
            && ours
                .iter()
                .rev()
                .zip(theirs.iter().rev())
                .all(|(a, b)| alike(a, b));
        let misplaced = one_such_leaf && leaf(key) == leaf(&name);
        let run_together = ours.len() != theirs.len() && alike(&ours.join("_"), &theirs.join("_"));
        let same_ending = key.ends_with(&format!(".{name}")) || name.ends_with(&format!(".{key}"));
        (*key == name || (ends_alike && !theirs.is_empty()) || misplaced || run_together).then(
            || {
                strsim::normalized_damerau_levenshtein(&name, key)
                    + if same_ending { 0.6 } else { 0.0 }
            },
        )
    };
    let scored = known
        .iter()
        .filter_map(|key| Some((likeness(&tidy(key))?, key)));
    scored
        .rev()
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, key)| key)
}

/// A letter in three is wrong at most (one more if they begin alike), or one is the start or some whole words of the other.
fn alike(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let shortened = long.starts_with(short)
        || short
            .split('_')
            .all(|word| long.split('_').any(|it| it == word));
    let slips = strsim::damerau_levenshtein(a, b)
        - usize::from(a != b && short.len() > 3 && a.get(..3) == b.get(..3));
    3 * slips <= long.chars().count() || (short.len() >= 3 && shortened)
}
