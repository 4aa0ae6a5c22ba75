//! Answers as a pack, with the titles, widths and formats that the study chooses.

use super::contents::FigureChoice;
use super::jobs::{Job, Jobs};
use engine::{Result, suggest};
use lab::{Finding, Prepared};
use report::{Answer, Format, Look, Pack, Part, Print};
use request::{Ask, Request};

/// Games played to learn what a question's charts are called.
const REHEARSAL: u64 = 32;

impl Jobs {
    /// Refuses a choice under `[figures]` that names no chart. `saved` has any finding of each job.
    pub(super) fn check_figures(&self, saved: &[Option<Finding>]) -> Result<()> {
        let names = || self.all.iter().map(|job| &job.name);
        if let Some(FigureChoice { part, .. }) =
            self.study.figures.iter().find(|it| names().all(|name| *name != it.part.text))
        {
            let cause = format!("this study has no question or scenario called `{}`", part.text);
            return Err(part.problem(cause).help(suggest(&part.text, names())));
        }
        for (job, saved) in self.all.iter().zip(saved).filter(|(job, _)| self.choices(job).next().is_some()) {
            let known = self.charts(job, saved.as_ref())?;
            if let Some(FigureChoice { figure, .. }) =
                self.choices(job).find(|it| !known.contains(&it.figure.text))
            {
                let cause = format!("`{}` has no figure called `{}`", job.name, figure.text);
                return Err(figure.problem(cause).help(suggest(&figure.text, known)));
            }
        }
        Ok(())
    }

    fn charts(&self, job: &Job, saved: Option<&Finding>) -> Result<Vec<String>> {
        let names =
            |finding: &Finding| Answer::from(finding).charts.into_iter().map(|chart| chart.name).collect();
        let mut brief = Request { games: Some(REHEARSAL), ..job.request.clone() };
        match &mut brief.ask {
            // These draw only what they find, which a few games may miss.
            Ask::Sensitivity(ask) if !ask.assumed => return Ok(vec!["tornado".to_owned()]),
            Ask::Audit(_) => return Ok(vec!["score".to_owned(), "decisions".to_owned()]),
            Ask::Tune(request::Tune { effort, .. }) | Ask::Optimise(request::Optimise { effort, .. }) => {
                *effort = Some(REHEARSAL)
            }
            _ => {}
        }
        saved.map_or_else(
            || Ok(names(&Prepared::new(&brief, &self.library)?.answer(&()))),
            |saved| Ok(names(saved)),
        )
    }

    fn choices(&self, job: &Job) -> impl Iterator<Item = &FigureChoice> {
        self.study.figures.iter().filter(|choice| choice.part.text == job.name)
    }

    pub(super) fn pack(&self, answers: Vec<Answer>) -> Pack {
        let (scenarios, mut questions): (Vec<_>, Vec<_>) =
            self.all.iter().zip(answers).partition(|(job, _)| job.rules.is_some());
        // `run --extras` repeats the board and the printed tables, which have their own place.
        for (_, question) in &mut questions {
            for (_, shown) in &scenarios {
                question.charts.retain(|chart| !shown.charts.contains(chart));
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
        answer.charts.retain(|chart| choice(&chart.name).is_none_or(|choice| choice.wanted));
        let mut prints = Vec::new();
        for chart in &mut answer.charts {
            let choice = choice(&chart.name);
            chart.title = choice.and_then(|choice| choice.title.clone()).unwrap_or(chart.title.clone());
            prints.push(self.print(choice));
        }
        Part {
            name: job.name.clone(),
            title: job.title.clone(),
            command: job.command.clone(),
            answer,
            prints,
        }
    }

    /// The order comes first, then the figure's own choices, then the study's.
    fn print(&self, choice: Option<&FigureChoice>) -> Print {
        let styles = || choice.map(|choice| &choice.style).into_iter().chain([&self.study.style]);
        let theme = self.order.theme.as_ref().and_then(|theme| theme.parse().ok());
        let theme = theme.or(styles().find_map(|style| style.theme)).unwrap_or_default();
        let width = self.order.width.or(styles().find_map(|style| style.width));
        Print {
            look: Look::new(theme, width.unwrap_or(Look::default().width_mm())).unwrap_or_default(),
            formats: styles().find_map(|style| style.formats.clone()).unwrap_or(Format::ALL.into()),
        }
    }
}
