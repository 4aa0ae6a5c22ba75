//! `playtest report`: make the figures for my article.

use crate::failure::{Failure, Outcome};
use crate::flags::{self, Shared};
use crate::progress::{self, Progress};
use crate::study::{Earlier, Manifest, Order, Plan};
use crate::{driver, terminal};
use clap::Args;
use engine::Problem;
use lab::Answer;
use report::Pack;
use serde_json::{Value, json};
use std::path::Path;

pub(super) const EXAMPLES: &str = "\
Writes every chart and table, and one page, report.html, to playtest-out/NAME-report. Run it again after an
edit: it plays only what the edit touches, and lists the numbers that moved. --games, --seed, --theme and
--width override a study's own.

Examples:
  playtest report sittang
  playtest report my-rewrite.toml --theme grey --width 89 --out figures
  playtest report configs/studies/sittang.toml
  playtest report figures/manifest.json --out the-same-again";

#[derive(Args)]
pub(crate) struct Report {
    /// A study file; any scenario, for the standard pack; or a pack's manifest.json, to make that pack again
    #[arg(value_name = "STUDY|SCENARIO|MANIFEST")]
    source: String,
    /// Play every game again, even where the folder holds saved answers
    #[arg(long)]
    fresh: bool,
}

impl Report {
    pub(super) fn execute(&self, shared: &Shared) -> Outcome {
        progress::start(&shared.play)?;
        let plan = Plan::new(Order::new(&self.source, shared)?)?;
        let usual = Path::new("playtest-out").join(format!("{}-report", plan.name()));
        let output = &shared.output;
        let folder = output.out.as_ref().or((!output.json).then_some(&usual));
        let folder = folder.map(|path| flags::open_folder("report", path)).transpose()?;
        shared.charts.look(folder.is_some())?;
        let earlier = folder.as_ref().map(Earlier::read).transpose()?.unwrap_or_default();
        let saved = if self.fresh { &[] } else { earlier.reusable() };
        plan.check_figures(saved)?;
        let games = plan.games(saved);
        driver::within_limit(games)?;

        let answers = plan.answer(saved, &Progress::new(games, output), output);
        let pack = plan.pack(&answers);
        let mut told = findings(&pack, games);
        let Some(mut folder) = folder.filter(|_| !progress::interrupted()) else {
            return Self::tell_only(told, shared);
        };
        let mut manifest = Manifest::new(&plan);
        earlier.tell_changes(&manifest, &answers, &mut told);
        let page = folder.path().join(Pack::PAGE);
        told.json["page"] = json!(page.to_string_lossy());

        driver::warn_of_charts(
            pack.questions.iter().chain(&pack.scenarios).flat_map(|part| &part.answer.figures),
        );
        pack.write(&mut folder, progress::carry_on)?;
        manifest.write(&mut folder, &answers)?;
        let in_the_way = |error: report::Error| {
            Problem::new(error.to_string()).help("move it, or choose another folder with --out")
        };
        folder.succeed(earlier.ledger()).map_err(in_the_way)?;
        progress::carry_on()?;
        let printed = terminal::print_answer(&told, output.json);
        driver::commit(folder, output)?;
        output.say(&format!("Open {}", page.display()));
        printed
    }

    /// With no folder, or after Ctrl-C, when an earlier pack is worth more than part of a new one.
    fn tell_only(mut told: Answer, shared: &Shared) -> Outcome {
        if !progress::interrupted() {
            return terminal::print_answer(&told, shared.output.json);
        }
        told.sentences
            .insert(0, "Interrupted: these results are partial, and no file was changed.".to_owned());
        told.json["partial"] = true.into();
        terminal::print_answer(&told, shared.output.json).and(Err(Failure::Interrupted))
    }
}

fn findings(pack: &Pack, games: u64) -> Answer {
    let finding = |part: &report::Part| {
        format!("{}\n  {}", part.title, part.answer.sentences.first().map_or("", String::as_str))
    };
    let entry = |part: &report::Part| {
        json!({
            "name": part.name,
            "title": part.title,
            "command": part.command,
            "findings": part.answer.sentences,
            "answer": part.answer.json,
        })
    };
    let questions: Value = pack.questions.iter().map(entry).collect();
    Answer {
        sentences: pack.questions.iter().map(finding).collect(),
        notes: (games == 0)
            .then(|| "Drawn from saved answers: no game was played.".to_owned())
            .into_iter()
            .collect(),
        json: json!({ "title": pack.title, "played": games > 0, "questions": questions }),
        ..Answer::default()
    }
}
