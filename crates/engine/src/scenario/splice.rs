//! A TOML text with one thing added, replaced or taken out, and no other byte changed.

use super::source::{Source, Statement, comma_after};
use std::ops::Range;
use toml_edit::Key;

/// What becomes of the comments of a line that is taken out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Remarks {
    /// The line is switched off with `#`, since a comment left alone would pass for the next line's note.
    Keep,
    /// The caller writes them elsewhere.
    Drop,
}

pub(super) fn dotted(path: &[&str]) -> String {
    path.iter()
        .map(|part| Key::new(*part).to_string())
        .collect::<Vec<_>>()
        .join(".")
}

impl Source {
    fn spliced(&self, span: Range<usize>, new: &str) -> String {
        [&self.text[..span.start], new, &self.text[span.end..]].concat()
    }

    /// With `lines` put in at `start`, which is the start of a line or the end of the text.
    fn with_lines(&self, start: usize, lines: &str) -> String {
        let is_unended = start > 0 && !self.text[..start].ends_with('\n');
        self.spliced(
            start..start,
            &format!("{}{lines}\n", if is_unended { "\n" } else { "" }),
        )
    }

    /// The comments that lie inside `statement`, a line each.
    fn inner_comments(&self, statement: &Statement) -> String {
        self.comments_in(statement.span.clone())
            .map(|it| format!("{}\n", &self.text[it.clone()]))
            .collect()
    }

    /// Any comment in the old value that the `new` one lacks goes above the key.
    pub(super) fn with_value(&self, pair: &Statement, new: &str) -> Option<String> {
        let mut text = self.spliced(pair.value.clone()?, new);
        let comments = self.inner_comments(pair);
        if !comments.lines().all(|comment| new.contains(comment)) {
            text.insert_str(pair.span.start, &comments);
        }
        Some(text)
    }

    /// With a key that is not yet there, written as its neighbours are. Its `note` needs a line of its own.
    pub(super) fn with_pair(&self, path: &[&str], value: &str, note: &str) -> Option<String> {
        let (_, table) = path.split_last()?;
        let pair = |depth: usize| format!("{} = {value}", dotted(&path[depth..]));
        let holds = |it: &&Statement| self.is_braces(it) && it.shares(table) == it.path.len();
        if let Some(braces) = self.statements.iter().rfind(holds) {
            return self.with_pair_in(braces, &pair(braces.path.len()));
        }
        let lines = || self.statements.iter().filter(|it| !it.in_braces);
        let shared = lines().map(|it| it.shares(table)).max().unwrap_or(0);
        let is_dotted_kin =
            |it: &&Statement| !it.is_heading() && it.shares(table) == shared && it.depth() < shared;
        let is_in_table = |it: &&Statement| match it.is_heading() {
            true => it.is_at(table),
            false => it.is_within(table) && it.depth() == table.len(),
        };
        if let Some(last) = lines()
            .rfind(is_dotted_kin)
            .or_else(|| lines().rfind(is_in_table))
        {
            let depth = if last.is_heading() {
                table.len()
            } else {
                last.depth()
            };
            let line = format!(
                "{}{}{note}",
                self.indent(last).unwrap_or_default(),
                pair(depth)
            );
            return Some(self.with_lines(self.lines(&last.span).end, &line));
        }
        if table.is_empty() {
            return Some(self.with_lines(0, &format!("{}{note}", pair(0))));
        }
        // A new heading follows the section of its nearest kin.
        let kin = lines().rfind(|it| it.is_heading() && shared > 0 && it.shares(table) == shared);
        let last = kin.map(|kin| {
            let later = lines().skip_while(|it| it.span.start <= kin.span.start);
            later
                .take_while(|it| !it.is_heading())
                .last()
                .unwrap_or(kin)
        });
        let start = last.map_or(self.text.len(), |last| self.lines(&last.span).end);
        let gap = if start == 0 { "" } else { "\n" };
        Some(self.with_lines(
            start,
            &format!("{gap}[{}]\n{}{note}", dotted(table), pair(table.len())),
        ))
    }

    fn with_pair_in(&self, braces: &Statement, pair: &str) -> Option<String> {
        let inside = braces.value.clone()?;
        let is_member =
            |it: &&Statement| inside.contains(&it.span.start) && it.depth() == braces.path.len();
        let Some(last) = self.statements.iter().rfind(is_member) else {
            let space = if self.text[inside.clone()] == *"{}" {
                " "
            } else {
                ""
            };
            return Some(self.spliced(
                inside.start + 1..inside.start + 1,
                &format!(" {pair}{space}"),
            ));
        };
        let end = last.span.end;
        let line_end = self.lines(&last.span).end;
        let indent = self.indent(last).filter(|_| self.is_alone(last));
        Some(match (indent, comma_after(&self.text, end)) {
            (Some(indent), Some(comma)) if comma < line_end => {
                self.with_lines(line_end, &format!("{indent}{pair},"))
            }
            (Some(indent), None) => {
                let mut text = self.with_lines(line_end, &format!("{indent}{pair}"));
                text.insert(end, ',');
                text
            }
            _ => self.spliced(end..end, &format!(", {pair}")),
        })
    }

    /// Without all that is at `path` or under it.
    pub(super) fn without(&self, path: &[&str], remarks: Remarks) -> String {
        let mut text = self.text.clone();
        // What lies in braces that go, goes with them.
        let goes =
            |it: &&Statement| it.is_within(path) && !(it.in_braces && it.depth() >= path.len());
        // From the end, so that each cut leaves the places of the others as they were.
        for statement in self.statements.iter().rev().filter(goes) {
            if self.is_alone(statement) {
                self.cut_lines(&mut text, statement, remarks);
            } else {
                self.cut_from_line(&mut text, statement);
            }
        }
        text
    }

    fn cut_lines(&self, text: &mut String, statement: &Statement, remarks: Remarks) {
        let mut start = self.lines(&statement.span).start;
        let after = statement.span.end;
        if let Some(comma) = comma_after(text, after).filter(|_| statement.in_braces) {
            text.remove(comma);
        }
        let end = text[after..]
            .find('\n')
            .map_or(text.len(), |end| after + end + 1);
        if remarks == Remarks::Keep && self.has_comment(statement) {
            let off: String = text[start..end]
                .split_inclusive('\n')
                .map(|line| format!("# {line}"))
                .collect();
            return text.replace_range(start..end, &off);
        }
        // A heading takes the blank line that set it off.
        let goes_too = |line: &Range<usize>| {
            remarks == Remarks::Drop
                || (statement.is_heading() && self.text[line.clone()].trim().is_empty())
        };
        while let Some(line) = self.idle_line_before(start).filter(goes_too) {
            start = line.start;
        }
        text.replace_range(start..end, "");
    }

    /// For one that shares its line with others between braces. One comma goes with it.
    fn cut_from_line(&self, text: &mut String, statement: &Statement) {
        const SPACE: [char; 2] = [' ', '\t'];
        let Range { mut start, mut end } = statement.span;
        if let Some(comma) = comma_after(text, end) {
            text.remove(comma);
            end = text.len() - text[end..].trim_start_matches(SPACE).len();
        } else if let Some(before) = text[..start].trim_end_matches(SPACE).strip_suffix(',') {
            start = before.len();
        }
        text.replace_range(start..end, &self.inner_comments(statement));
    }
}
