//! Answers as a pack, with the titles, widths and formats that the study chooses.

use super::contents::{FigureChoice, Located, Style};
use super::jobs::{Job, Jobs};
use engine::{Result, suggest};
use lab::{Finding, Prepared};
use report::chart::Chart;
use report::styling::Styling;
use report::{Answer, Extent, Format, Look, Pack, Part, Print, Rulebook};
use request::{Ask, Request};

/// Games played to learn what a question's charts are called.
const REHEARSAL: u64 = 32;

impl Jobs {
    /// Refuses a choice under `[figures]` that names or fits no chart. `saved` has any finding of each job.
    pub(super) fn check_figures(&self, saved: &[Option<Finding>]) -> Result<()> {
        let names = || self.all.iter().map(|job| &job.name);
        if let Some(FigureChoice { part, .. }) = self
            .study
            .figures
            .iter()
            .find(|it| names().all(|name| *name != it.part.text))
        {
            let cause = format!(
                "this study has no question or scenario called `{}`",
                part.text
            );
            return Err(part.problem(cause).help(suggest(&part.text, names())));
        }
        for (job, saved) in self
            .all
            .iter()
            .zip(saved)
            .filter(|(job, _)| self.choices(job).next().is_some())
        {
            let known = self.charts(job, saved.as_ref())?;
            for choice @ FigureChoice { figure, .. } in self.choices(job) {
                let Some((_, chart)) = known.iter().find(|(name, _)| *name == figure.text) else {
                    let cause = format!("`{}` has no figure called `{}`", job.name, figure.text);
                    let names = known.iter().map(|(name, _)| name);
                    return Err(figure.problem(cause).help(suggest(&figure.text, names)));
                };
                let chart = chart.clone().map(|chart| Chart {
                    styling: self.styling(Some(choice)),
                    ..chart
                });
                if let Some(why) = chart.and_then(|chart| chart.misfits().pop()) {
                    return Err(figure.problem(format!("in the figure `{}`, {why}", figure.text)));
                }
            }
        }
        Ok(())
    }

    /// The name of each of the job's charts, and something like it if that can be had cheaply.
    fn charts(&self, job: &Job, saved: Option<&Finding>) -> Result<Vec<(String, Option<Chart>)>> {
        let names = |finding: &Finding| {
            Answer::from(finding)
                .charts
                .into_iter()
                .map(|chart| (chart.name.clone(), Some(chart)))
                .collect()
        };
        let bare = |names: &[&str]| Ok(names.iter().map(|&name| (name.to_owned(), None)).collect());
        let mut brief = Request {
            games: Some(REHEARSAL),
            ..job.request.clone()
        };
        match &mut brief.ask {
            // These draw only what they find, which a few games may miss.
            Ask::Sensitivity(ask) if !ask.assumed => return bare(&["tornado"]),
            Ask::Audit(_) => return bare(&["score", "decisions", "rolls", "levels"]),
            Ask::Tune(request::Tune { effort, .. })
            | Ask::Optimise(request::Optimise { effort, .. }) => *effort = Some(REHEARSAL),
            _ => {}
        }
        saved.map_or_else(
            || Ok(names(&Prepared::new(&brief, &self.library)?.answer(&()))),
            |saved| Ok(names(saved)),
        )
    }

    fn choices(&self, job: &Job) -> impl Iterator<Item = &FigureChoice> {
        self.study
            .figures
            .iter()
            .filter(|choice| choice.part.text == job.name)
    }

    pub(super) fn pack(&self, answers: Vec<Answer>) -> Pack {
        let warnings = self.unknown_series(&answers);
        let (scenarios, mut questions): (Vec<_>, Vec<_>) = self
            .all
            .iter()
            .zip(answers)
            .partition(|(job, _)| job.is_scenario());
        // `run --extras` repeats the board and the printed tables, which have their own place.
        for (_, question) in &mut questions {
            for (_, shown) in &scenarios {
                question
                    .charts
                    .retain(|chart| !shown.charts.contains(chart));
                question
                    .tables
                    .retain(|table| !shown.tables.contains(table));
            }
        }
        let parts = |parts: Vec<(&Job, Answer)>| {
            parts
                .into_iter()
                .map(|(job, answer)| self.part(job, answer))
                .collect()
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
            extent: match self.study.without_data {
                true => Extent::ForReaders,
                false => Extent::WithSheets,
            },
            warnings,
        }
    }

    /// Which series there are can depend on the games, so a wrong name is known only once they are played.
    fn unknown_series(&self, answers: &[Answer]) -> Vec<String> {
        let charts = || {
            self.all
                .iter()
                .zip(answers)
                .flat_map(|(job, it)| it.charts.iter().map(move |it| (job, it)))
        };
        let own = self
            .study
            .figures
            .iter()
            .map(|choice| (Some(choice), &choice.style));
        let mut warnings = Vec::new();
        for (choice, style) in own
            .chain([(None, &self.study.style)])
            .filter(|(_, style)| !style.named.is_empty())
        {
            let is_meant = |(job, chart): &(&Job, &Chart)| {
                choice.is_none_or(|it| it.part.text == job.name && it.figure.text == chart.name)
            };
            let known: Vec<_> = charts()
                .filter(is_meant)
                .flat_map(|(_, chart)| chart.series())
                .collect();
            for Located { text, line } in &style.named {
                if !known.iter().any(|name| Styling::means(text, name)) {
                    let line = line.as_ref().map_or("", |line| &line.words);
                    warnings.push(format!(
                        "{line}: there is no series `{text}`; {}",
                        suggest(text, &known)
                    ));
                }
            }
        }
        warnings
    }

    fn part(&self, job: &Job, mut answer: Answer) -> Part {
        let choice = |name: &str| self.choices(job).find(|choice| choice.figure.text == name);
        answer
            .charts
            .retain(|chart| choice(&chart.name).is_none_or(|choice| choice.wanted));
        if self.options.clean {
            answer.rulebook = answer.rulebook.map(Rulebook::cleaned);
        }
        let mut prints = Vec::new();
        for chart in &mut answer.charts {
            let choice = choice(&chart.name);
            chart.title = choice
                .and_then(|choice| choice.title.clone())
                .unwrap_or(chart.title.clone());
            chart.caption = choice
                .and_then(|choice| choice.caption.clone())
                .unwrap_or(chart.caption.clone());
            let given = std::mem::replace(&mut chart.styling, self.styling(choice));
            chart.styling.series.extend(given.series);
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

    /// The figure's own choices come first, then the study's, then the house's.
    fn styles<'s>(&'s self, choice: Option<&'s FigureChoice>) -> impl Iterator<Item = &'s Style> {
        choice
            .map(|choice| &choice.style)
            .into_iter()
            .chain([&self.study.style, &self.study.house_style])
    }

    fn styling(&self, choice: Option<&FigureChoice>) -> Styling {
        let stylings = || self.styles(choice).map(|style| &style.styling);
        Styling {
            series: stylings()
                .flat_map(|styling| styling.series.clone())
                .collect(),
            order: stylings()
                .flat_map(|styling| styling.order.clone())
                .collect(),
            colours: stylings()
                .map(|styling| styling.colours.clone())
                .find(|it| !it.is_empty())
                .unwrap_or_default(),
            height_mm: stylings().find_map(|styling| styling.height_mm),
            typeface: stylings().find_map(|styling| styling.typeface.clone()),
            ..choice
                .map(|choice| choice.style.styling.clone())
                .unwrap_or_default()
        }
    }

    /// The pack's options come before any style.
    fn print(&self, choice: Option<&FigureChoice>) -> Print {
        let styles = || self.styles(choice);
        let theme = self
            .options
            .theme
            .as_ref()
            .and_then(|theme| theme.parse().ok());
        let theme = theme
            .or(styles().find_map(|style| style.theme))
            .unwrap_or_default();
        let width = self
            .options
            .width
            .or(styles().find_map(|style| style.width));
        Print {
            look: Look::new(theme, width.unwrap_or(Look::default().width_mm())).unwrap_or_default(),
            formats: styles()
                .find_map(|style| style.formats.clone())
                .unwrap_or(Format::ALL.into()),
        }
    }
}
