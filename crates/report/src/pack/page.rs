//! A pack as one HTML page that needs no other file, no network and no script.

use super::{Pack, Part, table};
use crate::chart::Chart;
use crate::frame::Table;
use crate::print::{self, Picture};
use crate::rulebook::{Item, MARKS};
use crate::write::Paths;
use crate::{Error, Folder, Look};
use minijinja::{Environment, UndefinedBehavior, Value, context};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// A chart wider than this would be too small to read on a phone, which gets one drawn a column wide.
const WIDEST_ON_A_PHONE: f64 = 100.0;
const COLUMN: f64 = 89.0;

/// Gathers what the template shows, and the sheets whose letters the page must carry.
struct Page<'f> {
    folder: &'f Folder,
    sheets: Vec<Picture>,
}

/// `paths` has an entry for each question, then for each scenario.
pub(super) fn render(pack: &Pack, paths: &[Paths], folder: &Folder) -> Result<String, Error> {
    let mut page = Page {
        folder,
        sheets: Vec::new(),
    };
    let (asked, shown) = paths.split_at(pack.questions.len());
    let questions = pack
        .questions
        .iter()
        .zip(asked)
        .map(|(part, paths)| page.part(part, paths, None));
    let questions: Vec<_> = questions.collect::<Result<_, _>>()?;
    let scenarios = (pack.scenarios.iter().zip(shown).enumerate())
        .map(|(place, (part, paths))| page.part(part, paths, Some(&pack.scenarios[..place])));
    let scenarios: Vec<_> = scenarios.collect::<Result<_, _>>()?;

    let file = Path::new(Pack::PAGE);
    let fonts = print::font_faces(&page.sheets.iter().collect::<Vec<_>>());
    let style = Value::from_safe_string(fonts + include_str!("page.css"));
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.set_trim_blocks(true);
    templates.set_lstrip_blocks(true);
    let Pack {
        title,
        description,
        credits,
        ..
    } = pack;
    let all = context! { title, description, credits, style, questions, scenarios, marks => MARKS };
    // The name's ending is what turns escaping on.
    templates
        .render_named_str(Pack::PAGE, include_str!("page.html"), all)
        .map_err(Error::writing(file))
}

impl Page<'_> {
    /// A scenario comes with those `before` it, and leaves out what they have shown.
    fn part(
        &mut self,
        part: &Part,
        paths: &Paths,
        before: Option<&[Part]>,
    ) -> Result<Value, Error> {
        let Part {
            title,
            command,
            answer,
            prints,
            ..
        } = part;
        let earlier = || before.into_iter().flatten().map(|part| &part.answer);
        let mut figures = Vec::new();
        let mut story = Vec::new();
        for ((chart, print), paths) in answer.charts.iter().zip(prints).zip(&paths.charts) {
            if !earlier()
                .flat_map(|answer| &answer.charts)
                .any(|seen| seen.plot == chart.plot)
            {
                let tells_a_game = before.is_some() && chart.name == engine::game::Replay::PANELS;
                let list = if tells_a_game {
                    &mut story
                } else {
                    &mut figures
                };
                list.push(self.figure(chart, &print.look, paths)?);
            }
        }
        let tables = |tables: &[Table], paths: &[Vec<PathBuf>]| -> Vec<Value> {
            let seen = || earlier().flat_map(|answer| answer.tables.iter().chain(&answer.data));
            let new = tables
                .iter()
                .zip(paths)
                .filter(|(table, _)| !seen().any(|seen| seen.columns == table.columns));
            new.map(|(table, paths)| table::view(table, before.is_some(), self.links(paths)))
                .collect()
        };
        let shown = tables(&answer.tables, &paths.tables);
        let item = |item: &Item| match item {
            Item::Rule(number, words) => context! { number, words },
            Item::Table(table) => {
                context! { table => table::view(table, true, self.links(&[])), notes => table.notes }
            }
        };
        let sections = answer.rulebook.iter().flat_map(|book| &book.sections);
        let rules = sections
            .map(|(heading, items)| context! { heading, items => Value::from_iter(items.iter().map(item)) });
        Ok(context! {
            rules => rules.collect::<Vec<_>>(),
            title,
            command,
            figures,
            story => context! { figures => story },
            sentences => answer.sentences,
            more => answer.more,
            notes => answer.notes,
            repeats => shown.len() < answer.tables.len(),
            tables => shown,
            frames => if before.is_some() { tables(&answer.data, &paths.data) } else { Vec::new() },
            files => paths.files.iter().map(|file| self.folder.relative(file)).collect::<Vec<_>>(),
        })
    }

    fn figure(&mut self, chart: &Chart, look: &Look, paths: &[PathBuf]) -> Result<Value, Error> {
        let mut looks = vec![*look];
        if look.width_mm() > WIDEST_ON_A_PHONE {
            looks.push(Look::new(look.theme(), COLUMN)?);
        }
        let sheets: Vec<_> = looks
            .par_iter()
            .map(|look| chart.draw(look))
            .collect::<Result<_, _>>()?;
        let pictures: Vec<_> = sheets
            .iter()
            .map(|sheet| Value::from_safe_string(print::inline(sheet)))
            .collect();
        self.sheets.extend(sheets);
        Ok(
            context! { pictures, width => look.width_mm(), caption => chart.caption, links => self.links(paths) },
        )
    }

    /// Each file's ending and address.
    fn links(&self, paths: &[PathBuf]) -> Value {
        let link = |path: &PathBuf| {
            let to = self.folder.relative(path);
            let kind = to.rsplit('.').next().unwrap_or("");
            context! { kind, to }
        };
        paths.iter().map(link).collect()
    }
}
