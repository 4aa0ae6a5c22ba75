//! Where each heading, key and comment stands in a TOML text, so that one can change and the rest stay as typed.
//! `toml_edit` cannot do this: it prints dotted keys regrouped, and spells each table's name in one way.

use std::ops::Range;
use toml_edit::Key;
use toml_parser::parser::{Event, EventKind, parse_document};

/// A `[heading]`, or a `key = value` on its own line or between braces.
#[derive(Clone, Debug)]
pub(super) struct Statement {
    /// From the top of the file.
    pub(super) path: Vec<String>,
    /// Where the last parts of the path are written. A heading or braces supply the others.
    pub(super) written: Vec<Range<usize>>,
    pub(super) span: Range<usize>,
    /// A heading has none.
    pub(super) value: Option<Range<usize>>,
    pub(super) in_braces: bool,
}

impl Statement {
    /// How many parts of its path are supplied.
    pub(super) fn depth(&self) -> usize {
        self.path.len() - self.written.len()
    }

    /// How many parts it has in common with `path`, from the top.
    pub(super) fn shares(&self, path: &[&str]) -> usize {
        self.path
            .iter()
            .zip(path)
            .take_while(|(own, other)| own == *other)
            .count()
    }

    pub(super) fn is_within(&self, path: &[&str]) -> bool {
        self.shares(path) == path.len()
    }

    pub(super) fn is_at(&self, path: &[&str]) -> bool {
        self.path == path
    }

    pub(super) fn is_heading(&self) -> bool {
        self.value.is_none()
    }
}

/// Sound TOML, with `\n` between its lines.
#[derive(Clone, Debug)]
pub(super) struct Source {
    pub(super) text: String,
    /// In the order in which they begin.
    pub(super) statements: Vec<Statement>,
    comments: Vec<Range<usize>>,
}

impl Source {
    pub(super) fn new(text: String) -> Self {
        let tokens = toml_parser::Source::new(&text).lex().into_vec();
        let mut events = Vec::new();
        parse_document(&tokens, &mut events, &mut ());
        let comments = events
            .iter()
            .filter(|event| event.kind() == EventKind::Comment)
            .map(span)
            .collect();
        Self {
            statements: statements(&text, &events),
            comments,
            text,
        }
    }

    pub(super) fn at(&self, path: &[&str]) -> Option<&Statement> {
        self.statements
            .iter()
            .find(|statement| statement.is_at(path))
    }

    pub(super) fn has(&self, path: &[&str]) -> bool {
        self.statements
            .iter()
            .any(|statement| statement.is_within(path))
    }

    pub(super) fn value(&self, statement: &Statement) -> Option<&str> {
        Some(&self.text[statement.value.clone()?])
    }

    pub(super) fn is_braces(&self, statement: &Statement) -> bool {
        self.value(statement)
            .is_some_and(|value| value.starts_with('{'))
    }

    /// The whole lines that `span` touches, with the last one's end.
    pub(super) fn lines(&self, span: &Range<usize>) -> Range<usize> {
        let start = self.text[..span.start].rfind('\n').map_or(0, |end| end + 1);
        let end = self.text[span.end..]
            .find('\n')
            .map_or(self.text.len(), |end| span.end + end + 1);
        start..end
    }

    /// The space before it, if it begins its line.
    pub(super) fn indent(&self, statement: &Statement) -> Option<&str> {
        let before = &self.text[self.lines(&statement.span).start..statement.span.start];
        before.trim().is_empty().then_some(before)
    }

    /// Whether its lines hold nothing else but a comma and a comment.
    pub(super) fn is_alone(&self, statement: &Statement) -> bool {
        let after = &self.text[statement.span.end..self.lines(&statement.span).end];
        let after = after.trim_start().trim_start_matches(',').trim_start();
        self.indent(statement).is_some() && (after.is_empty() || after.starts_with('#'))
    }

    pub(super) fn comments_in(&self, span: Range<usize>) -> impl Iterator<Item = &Range<usize>> {
        let first = self
            .comments
            .partition_point(|comment| comment.start < span.start);
        self.comments[first..]
            .iter()
            .take_while(move |comment| comment.end <= span.end)
    }

    /// The line before the one that begins at `start`, if it is blank or all a comment.
    pub(super) fn idle_line_before(&self, start: usize) -> Option<Range<usize>> {
        let end = start.checked_sub(1)?;
        let line = self.lines(&(end..end));
        let words = self
            .comments_in(line.clone())
            .next()
            .map_or(line.end, |comment| comment.start);
        self.text[line.start..words]
            .trim()
            .is_empty()
            .then_some(line)
    }

    /// Whether a comment stands in it, beside it, or on the line above.
    pub(super) fn has_comment(&self, statement: &Statement) -> bool {
        let lines = self.lines(&statement.span);
        let start = self
            .idle_line_before(lines.start)
            .map_or(lines.start, |above| above.start);
        let about = if self.is_alone(statement) {
            start..lines.end
        } else {
            statement.span.clone()
        };
        self.comments_in(about).next().is_some()
    }
}

/// Where the comma is that follows a value which ends at `end`, if one does.
pub(super) fn comma_after(text: &str, end: usize) -> Option<usize> {
    let mut rest = text[end..].trim_start();
    while rest.starts_with('#') {
        rest = rest.split_once('\n')?.1.trim_start();
    }
    rest.starts_with(',').then(|| text.len() - rest.len())
}

fn span(event: &Event) -> Range<usize> {
    event.span().start()..event.span().end()
}

fn statements(text: &str, events: &[Event]) -> Vec<Statement> {
    let mut all: Vec<Statement> = Vec::new();
    let mut written: Vec<Range<usize>> = Vec::new();
    let mut heading: Vec<String> = Vec::new();
    let mut heading_start = 0;
    // The places in `all` of those whose values have not yet ended, outermost first.
    let mut open: Vec<usize> = Vec::new();
    // What lies in a list is only a part of the list's value.
    let mut lists = 0;
    let name = |key: &Range<usize>| {
        text[key.clone()]
            .parse()
            .map_or(String::new(), |key: Key| key.get().into())
    };
    for event in events {
        let here = span(event);
        match event.kind() {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => heading_start = here.start,
            EventKind::SimpleKey if lists == 0 => written.push(here),
            EventKind::StdTableClose | EventKind::ArrayTableClose => {
                heading = written.iter().map(name).collect();
                all.push(Statement {
                    path: heading.clone(),
                    written: std::mem::take(&mut written),
                    span: heading_start..here.end,
                    value: None,
                    in_braces: false,
                });
            }
            EventKind::KeyValSep if lists == 0 => {
                let supplied = open.last().map_or(&heading, |&outer| &all[outer].path);
                let path = supplied
                    .iter()
                    .cloned()
                    .chain(written.iter().map(name))
                    .collect();
                let span = written.first().map_or(here.start, |key| key.start)..here.end;
                let in_braces = !open.is_empty();
                open.push(all.len());
                all.push(Statement {
                    path,
                    written: std::mem::take(&mut written),
                    span,
                    value: None,
                    in_braces,
                });
            }
            kind @ (EventKind::Scalar
            | EventKind::ArrayOpen
            | EventKind::ArrayClose
            | EventKind::InlineTableOpen
            | EventKind::InlineTableClose) => {
                let Some(&place) = open.last() else { continue };
                all[place].value.get_or_insert(here.clone()).end = here.end;
                all[place].span.end = here.end;
                lists += i32::from(kind == EventKind::ArrayOpen)
                    - i32::from(kind == EventKind::ArrayClose);
                if lists == 0 && kind != EventKind::InlineTableOpen {
                    open.pop();
                }
            }
            _ => {}
        }
    }
    all
}
