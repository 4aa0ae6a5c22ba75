//! Answers as a pack, with the titles, widths and formats that the study chooses.

use super::FigureChoice;
use super::manifest::Saved;
use super::plan::{Job, Plan};
use engine::{Result, suggest};
use lab::{Answer, Lab};
use report::{Format, Look, Pack, Part, Print};

impl Plan {
    /// Refuses a choice under `[figures]` that names no figure.
    pub(crate) fn check_figures(&self, saved: &[Saved]) -> Result<()> {
        let names = || self.jobs.iter().map(|job| &job.name);
        if let Some(FigureChoice { part, .. }) =
            self.study.figures.iter().find(|choice| names().all(|name| *name != choice.part.text))
        {
            let cause = format!("this study has no question or scenario called `{}`", part.text);
            return Err(part.problem(cause).help(suggest(&part.text, names())));
        }
        for job in self.jobs.iter().filter(|job| self.choices(job).next().is_some()) {
            let drawn = |answer: &Answer| answer.figures.iter().map(|figure| figure.name.clone()).collect();
            let rehearse =
                || Some(drawn(&job.rehearsal.as_ref()?.answer(&Lab { seed: job.seed, watch: &() })));
            let known = job
                .question
                .figures()
                .or_else(|| job.saved(saved).map(drawn))
                .or_else(rehearse)
                .unwrap_or_default();
            if let Some(FigureChoice { figure, .. }) =
                self.choices(job).find(|choice| !known.contains(&choice.figure.text))
            {
                let cause = format!("`{}` has no figure called `{}`", job.name, figure.text);
                return Err(figure.problem(cause).help(suggest(&figure.text, known)));
            }
        }
        Ok(())
    }

    fn choices(&self, job: &Job) -> impl Iterator<Item = &FigureChoice> {
        self.study.figures.iter().filter(|choice| choice.part.text == job.name)
    }

    pub(crate) fn pack(&self, answers: &[Saved]) -> Pack {
        let (scenarios, mut questions): (Vec<_>, Vec<_>) = (self.jobs.iter().zip(answers))
            .map(|(job, saved)| (job, saved.answer.clone()))
            .partition(|(job, _)| job.rules.is_some());
        // `run --extras` repeats the board and the printed tables, which have their own place.
        for (_, question) in &mut questions {
            for (_, shown) in &scenarios {
                question.figures.retain(|figure| !shown.figures.contains(figure));
                question.tables.retain(|table| !shown.tables.contains(table));
            }
        }
        let parts = |parts: Vec<(&Job, Answer)>| {
            parts.into_iter().map(|(job, answer)| self.part(job, answer)).collect()
        };
        let made = format!(
            "Played and drawn by playtest {}. The file manifest.json, beside this page, holds the rules and seeds that make the same pack again.",
            env!("CARGO_PKG_VERSION")
        );
        Pack {
            title: self.study.title.clone().unwrap_or_default(),
            description: self.study.description.clone().unwrap_or_default(),
            questions: parts(questions),
            scenarios: parts(scenarios),
            credits: self.credits.iter().cloned().chain([made]).collect(),
        }
    }

    fn part(&self, job: &Job, mut answer: Answer) -> Part {
        let choice = |name: &str| self.choices(job).find(|choice| choice.figure.text == name);
        answer.figures.retain(|figure| choice(&figure.name).is_none_or(|choice| choice.wanted));
        let mut prints = Vec::new();
        for figure in &mut answer.figures {
            let choice = choice(&figure.name);
            figure.title = choice.and_then(|choice| choice.title.clone()).unwrap_or(figure.title.clone());
            prints.push(self.print(choice));
        }
        Part { name: job.name.clone(), title: job.title.clone(), command: job.command(), answer, prints }
    }

    /// The flags come first, then the figure's own choices, then the study's.
    fn print(&self, choice: Option<&FigureChoice>) -> Print {
        let styles = || choice.map(|choice| &choice.style).into_iter().chain([&self.study.style]);
        let theme = self.request.theme.as_ref().and_then(|theme| theme.parse().ok());
        let theme = theme.or(styles().find_map(|style| style.theme)).unwrap_or_default();
        let width = self.request.width.or(styles().find_map(|style| style.width));
        Print {
            look: Look::new(theme, width.unwrap_or(Look::default().width_mm())).unwrap_or_default(),
            formats: styles().find_map(|style| style.formats.clone()).unwrap_or(Format::ALL.into()),
        }
    }
}
