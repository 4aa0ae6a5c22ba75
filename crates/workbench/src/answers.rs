//! A question's answer as the page shows it, with the edits that it offers.

use crate::edit::{Edit, playing};
use engine::Result;
use engine::words::capital;
use lab::{Finding, Found};
use report::Answer;
use report::chart::Chart;
use report::frame::Table;
use request::{Ask, Request};
use serde_json::{Value, json};

/// Columns that only give the name that a command line would use.
const FOR_TYPING: [&str; 2] = ["Key", "Metric"];
const MOST_ROWS: usize = 500;

/// Kept so that its charts can be drawn again.
pub(crate) struct Answered {
    pub(crate) id: u64,
    /// The name of its question in the study.
    pub(crate) part: String,
    pub(crate) charts: Vec<Chart>,
}

pub(crate) fn tell(request: &Request, finding: &Finding) -> Result<(Answered, Value)> {
    let (answer, command) = (Answer::from(finding), request.command());
    // The standard pack has this one already.
    let is_standard =
        matches!(&request.ask, Ask::Run(run) if run.extras) && request.rules.pairs().is_empty();
    let part = if is_standard {
        "run".to_owned()
    } else {
        format!(
            "{}-{:04x}",
            request.name(),
            crc32fast::hash(command.as_bytes()) >> 16
        )
    };
    let replay = match &finding.found {
        Found::Replay(replay) => {
            let chapters = replay
                .account
                .chapters
                .iter()
                .map(|it| json!({ "heading": it.heading, "lines": it.lines, "hex": it.hex }));
            json!({ "number": replay.number, "story": replay.account.story, "chapters": chapters.collect::<Vec<_>>() })
        }
        _ => Value::Null,
    };
    let told = json!({
        "command": command, "part": part, "standard": is_standard, "partial": finding.partial, "warnings": finding.warnings,
        "sentences": answer.sentences, "more": answer.more, "notes": answer.notes, "files": answer.files,
        "tables": answer.tables.iter().map(table).collect::<Vec<_>>(),
        "charts": answer.charts.len() + answer.pictures.len(), "offers": offers(finding)?, "replay": replay,
    });
    Ok((
        Answered {
            id: 0,
            part,
            charts: [answer.charts, answer.pictures].concat(),
        },
        told,
    ))
}

fn table(table: &Table) -> Value {
    let shown: Vec<_> = (0..table.headings.len())
        .filter(|&at| !FOR_TYPING.contains(&table.headings[at].as_str()))
        .collect();
    let rows = table
        .rows()
        .into_iter()
        .take(MOST_ROWS)
        .map(|row| shown.iter().map(|&at| json!(row[at])).collect::<Vec<_>>());
    let mut notes = table.footnotes("Bold differs from the game as printed.");
    notes.extend(
        (table.height() > MOST_ROWS).then(|| format!("Only the first {MOST_ROWS} rows are shown.")),
    );
    let headings: Vec<_> = shown.iter().map(|&at| &table.headings[at]).collect();
    json!({ "title": table.title, "headings": headings, "rows": rows.collect::<Vec<_>>(), "notes": notes })
}

fn setting(settings: &[lab::findings::Setting]) -> Vec<Edit> {
    settings
        .iter()
        .cloned()
        .map(|(key, value)| Edit::Set(key, value))
        .collect()
}

fn offers(finding: &Finding) -> Result<Vec<Value>> {
    let (offer, sides) = (
        |words: &str, edits: Vec<Edit>| json!({ "words": words, "edits": edits }),
        &finding.subject.sides,
    );
    Ok(match &finding.found {
        Found::Tune(tune) => {
            let edit = |it: &lab::findings::Offer| {
                let said = it.edit.iter().map(|(param, to)| {
                    format!(
                        "{}: {} to {}",
                        param.description,
                        param.show(&param.value),
                        param.show(to)
                    )
                });
                let miss = if it.reached {
                    ""
                } else {
                    " (nearest, but off target)"
                };
                let edits = it
                    .edit
                    .iter()
                    .map(|(param, to)| Edit::Set(param.key.clone(), to.clone()));
                offer(
                    &(said.collect::<Vec<_>>().join("; ") + miss),
                    edits.collect(),
                )
            };
            tune.offers.iter().map(edit).collect()
        }
        Found::Optimise(found) => vec![offer(
            &format!("Play this way: {}", capital(&found.name)),
            playing(&sides[found.side].0, &found.file)?,
        )],
        Found::Both(both) => {
            let edits = sides
                .iter()
                .zip(&both.mixes)
                .map(|((side, _), mix)| playing(side, &mix.file));
            vec![offer(
                "Play these mixes",
                edits
                    .collect::<Result<Vec<_>>>()?
                    .into_iter()
                    .flatten()
                    .collect(),
            )]
        }
        Found::Levels(levels) => levels
            .file
            .iter()
            .map(|(settings, _)| offer("Use these levels", setting(settings)))
            .collect(),
        Found::Check(check) => {
            let moved = check.fit.iter().filter(|fit| !fit.set.is_empty());
            moved
                .map(|fit| offer("Use the calibrated numbers", setting(&fit.set)))
                .collect()
        }
        _ => Vec::new(),
    })
}
