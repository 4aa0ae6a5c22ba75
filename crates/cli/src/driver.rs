//! What every analysis does, in order: check, play, print, write.

use crate::failure::{Failure, Outcome};
use crate::flags::{Output, Shared};
use crate::progress::{self, Progress};
use crate::terminal;
use engine::estimate::grouped;
use engine::scenario::Library;
use engine::words::listed;
use engine::{Problem, Result};
use lab::{Answer, Lab, MOST_GAMES, Question};
use report::{Folder, Look};
use std::sync::Arc;

/// A command's own flags.
pub(crate) trait Analysis {
    /// Checks all the input, so that nothing can be refused once play has begun.
    fn prepare(&self, shared: &Shared, library: &Arc<Library>) -> Result<Box<dyn Question>>;

    /// For a command whose point is the answer's `files`: its scenario as typed, and its own name.
    /// Without `--out` those files then go to `playtest-out/SCENARIO-COMMAND`.
    fn delivers(&self) -> Option<(&str, &'static str)> {
        None
    }
}

pub(crate) fn ask(
    command: &str,
    analysis: &dyn Analysis,
    shared: &Shared,
    library: &Arc<Library>,
) -> Outcome {
    progress::start(&shared.play)?;
    let mut question = analysis.prepare(shared, library)?;
    if !shared.output.json {
        question.forgo_json();
    }
    within_limit(question.games())?;
    let usual = analysis.delivers().map(|(scenario, command)| {
        library.scenario(scenario).map(|scenario| format!("{}-{command}", scenario.name))
    });
    let folder = shared.output.folder(command, usual.transpose()?)?;
    let everything = shared.output.out.is_some();
    let look = shared.charts.look(everything)?;

    let mut answer = play(question.games(), shared, |lab| Ok(question.answer(lab)))?;
    let printed = terminal::print_answer(&answer, shared.output.json);
    if !everything {
        answer = Answer { files: answer.files, partial: answer.partial, ..Answer::default() };
    }
    write(answer, folder, &look, &shared.output).and(printed)
}

pub(crate) fn within_limit(games: u64) -> Result<()> {
    if games <= MOST_GAMES {
        return Ok(());
    }
    let (games, most) = (grouped(games), grouped(MOST_GAMES));
    Err(Problem::new(format!("this would need {games} games, and the limit is {most}")).help("lower --games"))
}

/// Runs `job` under a progress bar, and marks its answer if Ctrl-C cut it short.
pub(crate) fn play(
    games: u64,
    shared: &Shared,
    job: impl FnOnce(&Lab) -> Outcome<Answer>,
) -> Outcome<Answer> {
    let mut answer = job(&Lab { seed: shared.play.seed(), watch: &Progress::new(games, &shared.output) })?;
    answer.partial |= progress::interrupted();
    if answer.partial {
        answer.sentences.insert(0, "Interrupted: these results are partial.".to_owned());
        answer.json["partial"] = true.into();
    }
    Ok(answer)
}

/// Gives `folder` all of the answer's files or none, and ends as interrupted if the answer is partial.
pub(crate) fn write(mut answer: Answer, folder: Option<Folder>, look: &Look, output: &Output) -> Outcome {
    if let Some(mut folder) = folder {
        if answer.partial {
            // Whoever pressed Ctrl-C does not want to wait for charts.
            answer.figures.clear();
        }
        warn_of_charts(&answer.figures);
        report::write_answer(&mut folder, &answer, look)?;
        if answer.partial {
            folder.mark_partial();
        }
        commit(folder, output)?;
    }
    if answer.partial { Err(Failure::Interrupted) } else { progress::carry_on() }
}

pub(crate) fn warn_of_charts<'a>(figures: impl IntoIterator<Item = &'a engine::figure::Figure>) {
    let warnings = figures.into_iter().flat_map(|figure| report::chart::Chart::from(figure).warnings());
    warnings.for_each(|warning| terminal::warn(&warning));
}

/// Gives the staged files their names, and says where they are.
pub(crate) fn commit(folder: Folder, output: &Output) -> Outcome {
    let written = folder.commit()?;
    let path = &written.folder;
    written.notices.iter().for_each(|notice| terminal::aside(notice));
    match &written.files[..] {
        files if files.len() > 3 => output.say(&format!("Wrote {} files to {}", files.len(), path.display())),
        files => files.iter().for_each(|file| output.say(&format!("Wrote {}", file.display()))),
    }
    if !written.others.is_empty() {
        let others = listed(&written.others);
        output.say(&format!("{} also holds earlier results of {others}, left as they were.", path.display()));
    }
    Ok(())
}
