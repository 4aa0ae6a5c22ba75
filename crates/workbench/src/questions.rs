//! The page's questions, as the requests that a command line would make.

use crate::draft::Snapshot;
use crate::protocol::{
    Aim, Filter, Goal, LevelShare, Question, Test, Topic, TopicTitle, Variation, WhichGame,
};
use engine::Result;
use request::{
    Against, Ask, Breakdown, Check, Compare, Levels, Optimise, Replay, Request, Run, Sensitivity,
    Sweep, Tune, Which, Whole,
};

/// The Figures tab plays this many times what a sensitivity study plays of one setting.
const GAMES_FOR_FIGURES: u64 = 4;

/// Each has the title that its command has.
pub(crate) fn topics() -> Vec<TopicTitle> {
    let titled = |topic, ask| TopicTitle {
        topic,
        title: Request::from(ask).title(),
    };
    vec![
        titled(Topic::Run, Ask::Run(Run::default())),
        titled(Topic::Compare, Ask::Compare(Compare::default())),
        titled(Topic::Sweep, Ask::Sweep(Sweep::default())),
        titled(Topic::Sensitivity, Ask::Sensitivity(Sensitivity::default())),
        titled(Topic::Tune, Ask::Tune(Tune::default())),
        titled(Topic::Optimise, Ask::Optimise(Optimise::default())),
        titled(Topic::Breakdown, Ask::Breakdown(Breakdown::default())),
        titled(Topic::Check, Ask::Check(Check::default())),
        titled(Topic::Audit, Ask::Audit(Whole::default())),
        titled(Topic::Levels, Ask::Levels(Levels::default())),
    ]
}

pub(crate) fn request(draft: &Snapshot, question: Question, games: Option<u64>) -> Result<Request> {
    let games = match (&question, games) {
        (Question::Figures, None) => Some(GAMES_FOR_FIGURES * draft.usual_games()?),
        _ => games,
    };
    let ask = ask(draft.name().to_owned(), question);
    Ok(Request {
        games,
        ..ask.into()
    })
}

fn ask(scenario: String, question: Question) -> Ask {
    match question {
        Question::Run => Ask::Run(Run {
            scenario,
            ..Run::default()
        }),
        Question::Figures => Ask::Run(Run {
            scenario,
            extras: true,
            ..Run::default()
        }),
        Question::Compare { rival, metric } => Ask::Compare(Compare {
            alone: given(&rival).is_some(),
            scenarios: given(&rival).into_iter().chain([scenario]).collect(),
            metric: Vec::from_iter(given(&metric)),
        }),
        Question::Sweep { vary, metric } => Ask::Sweep(Sweep {
            scenario,
            vary: varied(&vary),
            metric: Vec::from_iter(given(&metric)),
            ..Sweep::default()
        }),
        Question::Sensitivity { metric, assumed } => Ask::Sensitivity(Sensitivity {
            scenario,
            metric: vec![metric],
            assumed,
            ..Sensitivity::default()
        }),
        Question::Tune {
            metric,
            aim,
            target,
            tolerance,
            vary,
            dice,
            against_best,
            fewest,
            effort,
        } => Ask::Tune(Tune {
            scenario,
            target: vec![format!("{metric}{}{target}", sign(aim))],
            vary: varied(&vary),
            tolerance: Vec::from_iter(given(&tolerance)),
            against: against_best.then_some(Against::Best),
            fewest,
            dice: given(&dice),
            effort,
        }),
        Question::Optimise { goal, effort } => {
            let mut optimise = Optimise {
                scenario,
                effort,
                ..Optimise::default()
            };
            match goal {
                Goal::Raise(metric) => optimise.maximise = Some(metric),
                Goal::Lower(metric) => optimise.minimise = Some(metric),
                Goal::Side(side) => optimise.side = Some(side),
                Goal::BothSides => optimise.side = Some("both".to_owned()),
            }
            Ask::Optimise(optimise)
        }
        Question::Breakdown { by, only, metric } => Ask::Breakdown(Breakdown {
            scenario,
            by: by.iter().filter_map(|column| given(column)).collect(),
            r#where: condition(&only),
            metric: Vec::from_iter(given(&metric)),
            ..Breakdown::default()
        }),
        Question::Check { log, sheet, vary } => Ask::Check(Check {
            scenario,
            log: Some(log),
            sheet: Some(sheet).filter(|sheet| !sheet.is_empty()),
            vary: varied(&vary),
            template: false,
        }),
        Question::BlankSheet => Ask::Check(Check {
            scenario,
            template: true,
            ..Check::default()
        }),
        Question::Audit => Ask::Audit(Whole { scenario }),
        Question::Levels { metric, levels } => Ask::Levels(Levels {
            scenario,
            share: levels.iter().filter_map(share).collect(),
            metric: Some(metric),
            ..Levels::default()
        }),
        Question::Replay { game } => Ask::Replay(Replay {
            scenario,
            game: Some(which(game)),
            brief: false,
        }),
    }
}

/// `None` for a box that was left blank.
fn given(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn varied(all: &[Variation]) -> Vec<String> {
    let spelt = |Variation {
                     key,
                     from,
                     to,
                     step,
                 }: &Variation| {
        let mut text = given(key)?;
        if given(from).is_some() || given(to).is_some() {
            text += &format!("={}..{}", from.trim(), to.trim());
        }
        if let Some(step) = given(step) {
            text += &format!(":{step}");
        }
        Some(text)
    };
    all.iter().filter_map(spelt).collect()
}

fn sign(aim: Aim) -> &'static str {
    match aim {
        Aim::About => "=",
        Aim::AtLeast => ">=",
        Aim::AtMost => "<=",
    }
}

fn condition(filter: &Filter) -> Option<String> {
    let column = given(&filter.column)?;
    let typed = given(&filter.value)?;
    let value = match typed.to_lowercase().as_str() {
        "yes" => "1",
        "no" => "0",
        _ => &typed,
    };
    let test = match filter.test {
        Test::Is => "==",
        Test::IsUnder => "<",
        Test::IsAtLeast => ">=",
        Test::IsNot => "!=",
    };
    Some(format!("{column} {test} {value}"))
}

fn share(level: &LevelShare) -> Option<String> {
    let name = given(&level.name)?;
    Some(format!("{name}={}%", level.percent.replace('%', "")))
}

fn which(game: WhichGame) -> Which {
    match game {
        WhichGame::Median => Which::Median,
        WhichGame::Best => Which::Best,
        WhichGame::Worst => Which::Worst,
        WhichGame::Number(number) => Which::Number(number),
    }
}
