//! The page's questions, as the requests that a command line would make.

use crate::draft::{Snapshot, usual_games};
use crate::protocol::{
    Aim, Filter, Goal, LevelShare, Question, Test, Topic, TopicTitle, Variation, WhichGame,
};
use crate::rivals::Rival;
use engine::Result;
use engine::names::as_a_word;
use request::{
    Against, Ask, Breakdown, Check, Compare, Levels, Optimise, Replay, Request, Run, Sensitivity,
    Sweep, Tune, Which, Whole,
};
use session::Session;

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

/// A request, and the session that has the files which it names.
pub(crate) struct Asked {
    pub(crate) session: Session,
    pub(crate) request: Request,
    /// Whether its command would give the same in the author's folder.
    pub(crate) can_be_typed: bool,
}

impl Asked {
    pub(crate) fn of(draft: &Snapshot, request: Request) -> Self {
        Self {
            session: draft.session(),
            request,
            can_be_typed: true,
        }
    }

    /// The draft set against another version.
    pub(crate) fn against(draft: &Snapshot, rival: &str, metric: Vec<String>) -> Result<Self> {
        let Rival {
            session,
            name,
            is_a_file,
        } = Rival::called(draft, rival)?;
        let ask = Ask::Compare(Compare {
            scenarios: vec![name, draft.name().to_owned()],
            alone: true,
            metric,
        });
        Ok(Self {
            session,
            request: ask.into(),
            can_be_typed: is_a_file,
        })
    }

    pub(crate) fn command(&self) -> Option<String> {
        self.can_be_typed.then(|| self.request.command())
    }
}

pub(crate) fn asked(draft: &Snapshot, question: Question, games: Option<u64>) -> Result<Asked> {
    let mut asked = Asked::of(draft, ask(draft.name().to_owned(), question.clone()).into());
    let mut games = games;
    match question {
        Question::Figures if games.is_none() => {
            games = Some(GAMES_FOR_FIGURES * usual_games(&draft.built()?)?);
        }
        Question::Compare { rival, metric, .. } if !rival.is_empty() => {
            asked = Asked::against(draft, &rival, Vec::from_iter(given(&metric)))?;
        }
        Question::Compare { players, .. } => {
            let named = players.into_iter().filter(|(_, names)| !names.is_empty());
            asked.request.rules.players.extend(named);
        }
        _ => {}
    }
    asked.request.games = games;
    Ok(asked)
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
        Question::Compare {
            players, metric, ..
        } => Ask::Compare(Compare {
            alone: players.values().any(|names| !names.is_empty()),
            scenarios: vec![scenario],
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
    let column = as_a_word(&given(&filter.column)?);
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
    // A stop would divide the level's key, and a comma or an equals sign the option that names it.
    let name = given(&level.name.replace(['.', ',', '='], " "))?;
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
