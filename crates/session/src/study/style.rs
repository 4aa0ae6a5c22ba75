//! Reading how figures are to look, whether for one figure, a whole study or a house.

use super::FORMAT;
use super::contents::{Located, Study, Style};
use super::entry::{Entry, File};
use crate::files;
use engine::Result;
use engine::params::parse_toml;
use engine::scenario::Files;
use engine::scenario::files::windows_slip;
use report::styling::{AxisChoice, Colour, Note, SeriesChoice, Styling};
use report::{Format, Look, Typeface};
use std::path::Path;

pub(super) const STYLE: [&str; 9] = [
    "theme",
    "width",
    "formats",
    "height",
    "font",
    "bold_font",
    "colours",
    "series",
    "order",
];
/// What only a figure can say, besides the axes of its lower panels.
const FIGURE: [&str; 5] = ["title", "caption", "x", "y", "notes"];

pub(super) fn check_format(entries: &[Entry]) -> Result<()> {
    if let Some(format) = entries.iter().find(|entry| entry.key == "format")
        && format.text()? != FORMAT.to_string()
    {
        let cause = format!(
            "this playtest reads format {FORMAT}, not {}",
            format.text()?
        );
        return Err(format
            .problem(cause)
            .help("a newer playtest may have written it"));
    }
    Ok(())
}

impl Study {
    /// Reads the house style and the fonts that the study names.
    pub(super) fn read_styles(&mut self, files: &dyn Files) -> Result<()> {
        if let Some(name) = &self.house_file {
            let house = &mut self.house_style;
            let text = files
                .read(Path::new(&name.text))?
                .ok_or_else(|| missing(files, name, Path::new(&name.text)))?;
            let file = File::new(&name.text, &text, STYLE.into());
            let document = parse_toml(&file.whole)?;
            let entries = file.entries(document.as_table());
            check_format(&entries)?;
            entries
                .into_iter()
                .filter(|entry| entry.key != "format")
                .try_for_each(|it| house.take(it, &[]))?;
            house.read_fonts(
                files,
                Path::new(&name.text).parent().unwrap_or(Path::new("")),
            )?;
        }
        let mut own = self
            .figures
            .iter_mut()
            .map(|figure| &mut figure.style)
            .chain([&mut self.style]);
        own.try_for_each(|style| style.read_fonts(files, Path::new("")))
    }
}

fn missing(files: &dyn Files, name: &Located, path: &Path) -> engine::Problem {
    let help =
        windows_slip(files, path).unwrap_or("a path starts at the folder of this file".to_owned());
    name.problem(format!("there is no file `{}`", name.text))
        .help(help)
}

impl Style {
    /// `others` are the keys that might have been meant instead.
    pub(super) fn take(&mut self, entry: Entry, others: &[&str]) -> Result<()> {
        let format = |name: Located| {
            let known = Format::ALL
                .into_iter()
                .find(|format| format.ending().eq_ignore_ascii_case(&name.text));
            let help = "choose from pdf, svg and png; to leave out the data and the captions, write `data = false` at the top of the study";
            known.ok_or_else(|| {
                name.problem(format!("there is no format `{}`", name.text))
                    .help(help)
            })
        };
        match entry.key.get() {
            "theme" => self.theme = Some(entry.read(str::parse)?),
            "width" => self.width = Some(entry.read(Look::millimetres)?),
            "formats" => {
                let named: Vec<_> = entry
                    .list()?
                    .into_iter()
                    .map(format)
                    .collect::<Result<_>>()?;
                self.formats = Some(
                    Format::ALL
                        .into_iter()
                        .filter(|format| named.contains(format))
                        .collect(),
                );
            }
            "height" => self.styling.height_mm = Some(entry.read(Styling::millimetres)?),
            "font" => self.font = Some(entry.located()?),
            "bold_font" => self.bold_font = Some(entry.located()?),
            "colours" | "colors" => {
                self.styling.colours = entry.list()?.iter().map(colour).collect::<Result<_>>()?
            }
            "order" => {
                self.styling.order = entry.list()?.into_iter().map(|name| name.text).collect();
                self.named.extend(entry.list()?);
            }
            "series" => {
                for one in entry.table()? {
                    self.styling.series.push(series(one)?);
                    self.named.push(one.name());
                }
            }
            _ => return Err(entry.unknown(&[others, &STYLE].concat())),
        }
        Ok(())
    }

    pub(super) fn take_for_figure(&mut self, entry: Entry) -> Result<()> {
        match entry.key.get().as_bytes() {
            b"notes" => {
                self.styling.notes = entry
                    .tables()?
                    .into_iter()
                    .map(|it| note(entry, it))
                    .collect::<Result<_>>()?
            }
            [way @ (b'x' | b'y')] => self.styling.axes.push(axis(entry, *way == b'y', 0)?),
            [way @ (b'x' | b'y'), panel @ b'2'..=b'9'] => {
                self.styling
                    .axes
                    .push(axis(entry, *way == b'y', usize::from(panel - b'1'))?)
            }
            _ => self.take(entry, &FIGURE)?,
        }
        Ok(())
    }

    fn read_fonts(&mut self, files: &dyn Files, folder: &Path) -> Result<()> {
        let read = |name: &Located| {
            let refuse = |cause: String| {
                let help = "name one font's own .ttf or .otf file";
                name.problem(format!("`{}` cannot be used as a font: {cause}", name.text))
                    .help(help)
            };
            if !files::is_font(Path::new(&name.text)) {
                return Err(refuse("that is not the name of a font's file".to_owned()));
            }
            let text = files
                .read(&folder.join(&name.text))?
                .ok_or_else(|| missing(files, name, &folder.join(&name.text)))?;
            let file = files::font(&text);
            Typeface::from_files(file.clone(), None)
                .map(|_| file)
                .map_err(|cause| refuse(cause.to_string()))
        };
        self.styling.typeface = match (&self.font, &self.bold_font) {
            (Some(regular), bold) => {
                let typeface =
                    Typeface::from_files(read(regular)?, bold.as_ref().map(read).transpose()?);
                Some(typeface.map_err(|cause| regular.problem(cause.to_string()))?)
            }
            (None, Some(bold)) => return Err(bold.problem("`bold_font` needs a `font` beside it")),
            (None, None) => None,
        };
        Ok(())
    }
}

fn colour(typed: &Located) -> Result<Colour> {
    let refuse = |fix: report::Error| {
        typed
            .problem(format!("`{}` is not a colour", typed.text))
            .help(fix.to_string())
    };
    typed.text.parse().map_err(refuse)
}

/// `false` drops it, and text renames it.
fn series(entry: Entry) -> Result<SeriesChoice> {
    let mut choice = SeriesChoice {
        of: entry.name().text,
        wanted: entry.item.as_bool(),
        ..Default::default()
    };
    if entry.item.is_table_like() {
        for inner in entry.table()? {
            match inner.key.get() {
                "name" => choice.name = Some(inner.text()?),
                "colour" | "color" => choice.colour = Some(colour(&inner.located()?)?),
                _ => return Err(inner.unknown(&["name", "colour"])),
            }
        }
    } else if choice.wanted.is_none() {
        choice.name = Some(entry.text()?);
    }
    Ok(choice)
}

fn axis(entry: Entry, upright: bool, panel: usize) -> Result<AxisChoice> {
    let mut choice = AxisChoice {
        upright,
        panel,
        ..AxisChoice::default()
    };
    let help = format!(
        "write `{0}.label = \"Men\"` or `{0}.range = [0, 34]`",
        entry.key.get()
    );
    for inner in entry.table().map_err(|problem| problem.help(&help))? {
        match inner.key.get() {
            "label" => choice.label = Some(inner.text()?),
            "range" => {
                let ends: Vec<_> = inner.list()?.into_iter().map(|end| end.text).collect();
                let wrong = |_| inner.problem("a range has two ends".to_owned()).help(&help);
                choice.range = Some(ends.try_into().map_err(wrong)?);
            }
            _ => return Err(inner.unknown(&["label", "range"])),
        }
    }
    Ok(choice)
}

fn note(notes: Entry, entries: Vec<Entry>) -> Result<Note> {
    let panel = |typed: &str| typed.parse::<usize>().ok()?.checked_sub(1);
    let mut note = Note::default();
    for entry in entries {
        match entry.key.get() {
            "at" => note.at = entry.list()?.into_iter().map(|part| part.text).collect(),
            "text" => note.text = entry.text()?,
            "panel" => {
                note.panel = entry.read(|typed| panel(typed).ok_or("count from 1, at the top"))?
            }
            _ => return Err(entry.unknown(&["at", "text", "panel"])),
        }
    }
    if note.at.is_empty() || note.text.is_empty() {
        let help = "write it as { at = [\"24 July\", 30], text = \"The road\" }";
        return Err(notes
            .problem("a note needs both `at` and `text`".to_owned())
            .help(help));
    }
    Ok(note)
}
