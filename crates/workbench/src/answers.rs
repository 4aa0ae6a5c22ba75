//! Answers as the page shows them. The latest are kept, so that their charts can be drawn again.

use crate::protocol::{Answer, Chapter, FigureName, Replay, ResultCell, ResultTable, TextFile};
use crate::{locked, offers, wording};
use engine::{Problem, Result};
use lab::{Finding, Found};
use report::chart::Chart;
use report::frame::Table;
use request::{Ask, Request};
use std::collections::BTreeMap;
use std::sync::Mutex;

const MOST_ROWS: usize = 500;
const ANSWERS_KEPT: usize = 40;

#[derive(Clone)]
pub(crate) struct NamedChart {
    pub(crate) name: FigureName,
    pub(crate) chart: Chart,
}

/// The charts of each answer, by its id.
#[derive(Default)]
pub(crate) struct Answers(Mutex<BTreeMap<u64, Vec<NamedChart>>>);

impl Answers {
    pub(crate) fn add(&self, request: &Request, finding: &Finding) -> Result<Answer> {
        let answer = report::Answer::from(finding);
        let named = |chart: Chart| NamedChart {
            name: figure_name(request, &chart),
            chart,
        };
        // The page knows a chapter's picture by the chapter's place, so the pictures come first.
        let chances = (!answer.charts.is_empty()).then_some(answer.pictures.len());
        let charts = answer.pictures.into_iter().chain(answer.charts);
        let charts: Vec<_> = charts.map(named).collect();
        let notes = answer.notes.iter();
        let files = answer.files.into_iter();
        Ok(Answer {
            charts: charts.len(),
            id: self.keep(charts),
            command: request.command(),
            is_standard: is_standard(request),
            warnings: finding.warnings.clone(),
            sentences: answer.sentences,
            more: answer.more,
            notes: notes.map(|note| wording::for_the_page(note)).collect(),
            tables: answer.tables.iter().map(table).collect(),
            files: files.map(|(name, text)| TextFile { name, text }).collect(),
            offers: offers::of(finding)?,
            replay: replay(finding, chances),
        })
    }

    fn keep(&self, charts: Vec<NamedChart>) -> u64 {
        let mut answers = locked(&self.0);
        let id = answers.last_key_value().map_or(0, |(last, _)| last + 1);
        answers.insert(id, charts);
        if answers.len() > ANSWERS_KEPT {
            answers.pop_first();
        }
        id
    }

    pub(crate) fn chart(&self, answer: u64, place: usize) -> Result<NamedChart> {
        let answers = locked(&self.0);
        let charts = answers.get(&answer).ok_or_else(|| {
            Problem::new("this answer is too old to draw").help("ask the question again")
        })?;
        let chart = charts.get(place).cloned();
        chart.ok_or_else(|| Problem::new("there is no such chart"))
    }
}

/// Whether the standard pack has this question already.
fn is_standard(request: &Request) -> bool {
    matches!(&request.ask, Ask::Run(run) if run.extras)
}

fn figure_name(request: &Request, chart: &Chart) -> FigureName {
    let command = (!is_standard(request)).then(|| request.command());
    let question = match &command {
        Some(command) => {
            let checksum = crc32fast::hash(command.as_bytes()) >> 16;
            format!("{}-{checksum:04x}", request.name())
        }
        None => request.name(),
    };
    FigureName {
        question,
        chart: chart.name.clone(),
        command,
    }
}

fn replay(finding: &Finding, chances: Option<usize>) -> Option<Replay> {
    let Found::Replay(replay) = &finding.found else {
        return None;
    };
    let chapters = replay.account.chapters.iter().map(|chapter| Chapter {
        heading: chapter.heading.clone(),
        lines: chapter.lines.clone(),
        hex: chapter.hex.clone(),
    });
    Some(Replay {
        number: replay.number,
        story: report::story(&finding.subject, replay),
        chances,
        chapters: chapters.collect(),
    })
}

fn table(table: &Table) -> ResultTable {
    let shown: Vec<_> = (0..table.headings.len())
        .filter(|&column| !table.has_keys(column))
        .collect();
    let mut rows = Vec::new();
    for row in table.rows().iter().take(MOST_ROWS) {
        let cells = shown.iter().map(|&column| ResultCell {
            text: row[column].text.clone(),
            interval: row[column].interval.clone(),
            changed: row[column].changed,
            is_words: row[column].words,
        });
        rows.push(cells.collect());
    }
    let mut notes = table.footnotes("Bold differs from the game as printed.");
    if table.height() > MOST_ROWS {
        notes.push(format!("Only the first {MOST_ROWS} rows are shown."));
    }
    let headings = shown.iter().map(|&column| table.headings[column].clone());
    ResultTable {
        title: table.title.clone(),
        headings: headings.collect(),
        rows,
        notes,
    }
}
