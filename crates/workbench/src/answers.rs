//! Answers as the page shows them. The latest are kept, so that their charts can be drawn again.

use crate::draft::{File, Snapshot};
use crate::protocol::{
    Answer, Chapter, FigureName, PackQuestion, Replay, ResultCell, ResultTable, TextFile,
};
use crate::questions::Asked;
use crate::wording::for_the_page;
use crate::{locked, offers};
use engine::{Problem, Result};
use lab::{Finding, Found};
use report::chart::Chart;
use report::frame::Table;
use request::{Ask, Request};
use std::collections::BTreeMap;
use std::sync::Mutex;

const MOST_ROWS: usize = 500;
/// Those of pages that have closed are never replaced, so the oldest give way.
const ANSWERS_KEPT: usize = 200;

#[derive(Clone)]
pub(crate) struct NamedChart {
    pub(crate) name: Option<FigureName>,
    pub(crate) chart: Chart,
}

/// The charts of the latest answer under each ticket, by the answer's id.
#[derive(Default)]
pub(crate) struct Answers(Mutex<BTreeMap<u64, Kept>>);

struct Kept {
    ticket: String,
    charts: Vec<NamedChart>,
}

impl Answers {
    pub(crate) fn add(
        &self,
        ticket: String,
        draft: &Snapshot,
        asked: &Asked,
        finding: &Finding,
    ) -> Result<Answer> {
        let answer = report::Answer::from(finding);
        let question = pack_question(draft, asked);
        let named = |chart: Chart| NamedChart {
            name: question.clone().map(|question| FigureName {
                question,
                chart: chart.name.clone(),
            }),
            chart,
        };
        // The page knows a chapter's picture by the chapter's place, so the pictures come first.
        let pictures = answer.pictures.len();
        let charts = answer.pictures.into_iter().chain(answer.charts);
        let charts: Vec<_> = charts.map(named).collect();
        let files = answer.files.into_iter();
        Ok(Answer {
            charts: charts.len(),
            id: self.keep(Kept { ticket, charts }),
            command: asked.command(),
            question,
            is_partial: finding.partial,
            warnings: for_the_page(&finding.warnings),
            sentences: for_the_page(&answer.sentences),
            more: for_the_page(&answer.more),
            notes: for_the_page(&answer.notes),
            tables: answer.tables.iter().map(table).collect(),
            files: files.map(|(name, text)| TextFile { name, text }).collect(),
            offers: offers::of(draft, finding)?,
            replay: replay(finding, pictures),
        })
    }

    fn keep(&self, new: Kept) -> u64 {
        let mut answers = locked(&self.0);
        let id = answers.last_key_value().map_or(0, |(last, _)| last + 1);
        // A job that was stopped by a later one may finish after it, so each ticket keeps two.
        let same = answers.iter().filter(|(_, old)| old.ticket == new.ticket);
        let replaced = same.map(|(id, _)| *id).rev().nth(1);
        answers.retain(|id, _| Some(*id) != replaced);
        answers.insert(id, new);
        if answers.len() > ANSWERS_KEPT {
            answers.pop_first();
        }
        id
    }

    pub(crate) fn chart(&self, answer: u64, place: usize) -> Result<NamedChart> {
        let answers = locked(&self.0);
        let kept = answers.get(&answer).ok_or_else(|| {
            Problem::new("this answer is too old to draw").help("ask the question again")
        })?;
        let chart = kept.charts.get(place).cloned();
        chart.ok_or_else(|| Problem::new("there is no such chart"))
    }
}

/// The question as a study would ask it, if one can.
fn pack_question(draft: &Snapshot, asked: &Asked) -> Option<PackQuestion> {
    let request = &asked.request;
    let mut question = PackQuestion {
        name: request.name(),
        command: None,
        rules: None,
    };
    match &request.ask {
        Ask::Replay(_) => return None,
        Ask::Run(run) if run.extras => return Some(question),
        Ask::Tune(_) => question.rules.clone_from(&draft.texts[File::Scenario]),
        _ => {}
    }
    // It is the same question, with the same charts, however many games are played.
    let essence = Request {
        games: None,
        ..request.clone()
    };
    let checksum = crc32fast::hash(essence.command().as_bytes()) >> 16;
    question.name += &format!("-{checksum:04x}");
    question.command = Some(asked.command()?);
    Some(question)
}

fn replay(finding: &Finding, pictures: usize) -> Option<Replay> {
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
        pictures,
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
    let mut notes = for_the_page(&table.footnotes("Bold differs from the game as printed."));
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
