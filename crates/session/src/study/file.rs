//! Reading a study file.

use super::contents::{FigureChoice, Question, Study, Style};
use super::entry::{Entry, File};
use super::style::{self, STYLE};
use engine::params::parse_toml;
use engine::{Problem, Result};
use request::Request;

/// Besides the names of the sides of two-sided games.
const STUDY: [&str; 16] = [
    "format",
    "title",
    "description",
    "scenarios",
    "policies",
    "plans",
    "set",
    "games",
    "seed",
    "questions",
    "standard",
    "data",
    "sequence",
    "leave_out",
    "figures",
    "style",
];

/// `None` for a scenario file, which is told by its `extends`.
pub(super) fn parse(name: &str, text: &str, sides: &[&'static str]) -> Result<Option<Study>> {
    // A lone side's plans are its `policies`.
    let plans = || sides.iter().copied().filter(|side| *side != "policy");
    let file = File::new(name, text, plans().chain(STUDY).chain(STYLE).collect());
    let document = parse_toml(&file.whole)?;
    let of_a_study = [
        "scenarios",
        "scenario",
        "questions",
        "question",
        "figures",
        "policies",
        "games",
    ];
    if document.contains_key("extends") || !of_a_study.iter().any(|key| document.contains_key(key))
    {
        return Ok(None);
    }
    let mut study = Study::default();
    let entries = file.entries(document.as_table());
    style::check_format(&entries)?;
    let seed = |seed: &str| seed.parse().map_err(|_| "write a whole number, such as 1");
    for entry in entries {
        match entry.key.get() {
            "format" => {}
            "title" => study.title = Some(entry.text()?),
            "description" => study.description = Some(entry.text()?),
            "scenarios" => study.scenarios = entry.list()?,
            key if ["policies", "set"].contains(&key) || plans().any(|side| side == key) => {
                let flag = if key == "policies" { "policy" } else { key };
                study.rules.extend(
                    entry
                        .list()?
                        .into_iter()
                        .map(|value| (flag.to_owned(), value.text)),
                );
            }
            "plans" => {
                for plan in entry.list()? {
                    let read = request::side_and_plan(&plan.text).map_err(|fix| {
                        plan.problem("this does not say whose plan it is").help(fix)
                    });
                    study.rules.extend([read?]);
                }
            }
            "games" => study.games = Some(entry.read(request::games)?),
            "seed" => study.seed = Some(entry.read(seed)?),
            "questions" => {
                study.questions = entry
                    .table()?
                    .into_iter()
                    .map(|entry| question(entry, sides))
                    .collect::<Result<_>>()?
            }
            "standard" => {
                let refusal = || entry.name().problem("`standard` must be true or false");
                study.standard = entry.item.as_bool().ok_or_else(refusal)?;
            }
            "data" => {
                let refusal = || entry.name().problem("`data` must be true or false");
                study.without_data = !entry.item.as_bool().ok_or_else(refusal)?;
            }
            "sequence" => study.sequence = entry.list()?,
            "leave_out" => study.leave_out = entry.list()?,
            "figures" => {
                for part in entry.table()? {
                    for choice in part.table()? {
                        study.figures.push(figure(part, choice)?);
                    }
                }
            }
            "style" => study.house_file = Some(entry.located()?),
            _ => study
                .style
                .take(entry, &plans().chain(STUDY).collect::<Vec<_>>())?,
        }
    }
    if study.scenarios.is_empty() {
        return Err(
            Problem::new(format!("{name} does not say which scenarios it is about"))
                .help("add a line such as `scenarios = [\"sittang\"]`, above any [heading]"),
        );
    }
    Ok(Some(study))
}

fn question(entry: Entry, sides: &[&'static str]) -> Result<Question> {
    let mut title = None;
    let mut ask = None;
    for inner in entry.table()? {
        match inner.key.get() {
            "title" => title = Some(inner.text()?),
            "ask" => ask = Some(inner),
            _ => return Err(inner.unknown(&["ask", "title"])),
        }
    }
    let ask = ask.ok_or_else(|| {
        entry
            .name()
            .problem("this question asks nothing")
            .help("add a line such as `ask = \"run sittang\"`")
    })?;
    let ask = ask.located()?;
    let request = Request::parse(&ask.text, sides);
    Ok(Question {
        name: entry.name().text,
        title,
        request,
        ask,
        usual: None,
        optional: false,
    })
}

fn figure(part: Entry, entry: Entry) -> Result<FigureChoice> {
    let wanted = entry.item.as_bool();
    let mut title = None;
    let mut caption = None;
    let mut style = Style::default();
    if wanted.is_none() {
        let help = "name the question and its figure, as in `run.survival = { width = 89 }` or `run.face = false`";
        for inner in entry.table().map_err(|problem| problem.help(help))? {
            match inner.key.get() {
                "title" => title = Some(inner.text()?),
                "caption" => caption = Some(inner.text()?),
                _ => style.take_for_figure(inner)?,
            }
        }
    }
    Ok(FigureChoice {
        part: part.name(),
        figure: entry.name(),
        wanted: wanted.unwrap_or(true),
        title,
        caption,
        style,
    })
}
