//! A scenario's rules as they are printed: numbered, for the page and for a word processor.

mod changes;
mod clean;
mod word;

pub(crate) use changes::changes;

use crate::chart::{self, Chart};
use crate::frame::Table;
use crate::styling::Styling;
use crate::{Error, Folder, Format, Look, Print};
use engine::book::{self, Book, Passage, Words};
use std::path::{Path, PathBuf};

const MARKS: &str = "Bold marks a change from the article, a name, or a term where it is defined. † marks our \
    assumption, where the article gives nothing, and ‡ our reading of an unclear rule.";
const SHEET_MARKS: &str = "Bold marks a change from the article, and † our assumption.";

#[derive(Clone, Debug, PartialEq)]
pub struct Rulebook {
    title: String,
    book: Book,
    /// From the article.
    changes: Option<Table>,
    is_for_readers: bool,
}

pub(crate) struct Section {
    /// Only the rules themselves have one.
    pub(crate) number: Option<usize>,
    pub(crate) heading: String,
    pub(crate) items: Vec<Item>,
}

pub(crate) enum Item {
    /// With its number.
    Rule(String, Vec<Words>),
    Table(Table),
    /// With how many steps it is indented.
    Prose(usize, String),
}

impl Rulebook {
    pub(crate) fn new(title: &str, book: &Book, changes: Option<Table>) -> Self {
        Self {
            title: title.to_owned(),
            book: book.clone(),
            changes,
            is_for_readers: false,
        }
    }

    /// Copy for readers, who need not know which numbers were assumed or changed.
    pub fn cleaned(mut self) -> Self {
        clean::clean(&mut self.book);
        Self {
            changes: None,
            is_for_readers: true,
            ..self
        }
    }

    pub(crate) fn credits(&self) -> &[String] {
        &self.book.credits
    }

    /// What its marks mean, or nothing.
    pub(crate) fn marks(&self) -> &'static str {
        if self.is_for_readers { "" } else { MARKS }
    }

    pub(crate) fn sections(&self) -> Vec<Section> {
        let Book {
            preface,
            sections,
            appendix,
            ..
        } = &self.book;
        let unnumbered = |section| Section::new(section, None);
        let numbered = sections.iter().zip(1..);
        let changes = self.changes.iter().map(|table| Section {
            number: None,
            heading: "Changes from the game as printed".to_owned(),
            items: vec![Item::Table(table.clone())],
        });
        (preface.iter().map(unnumbered))
            .chain(numbered.map(|(section, number)| Section::new(section, Some(number))))
            .chain(appendix.iter().map(unnumbered))
            .chain(changes)
            .collect()
    }

    /// The document opens with the `map`, if there is one.
    pub(crate) fn write(
        &self,
        folder: &mut Folder,
        map: Option<(&Chart, &Print)>,
    ) -> Result<Vec<PathBuf>, Error> {
        let failure = |name: &'static str| Error::writing(Path::new(name));
        let picture = map.map(picture).transpose()?;
        let document = word::document(self, picture).map_err(failure("rules.docx"))?;
        let mut paths = vec![folder.write("rules.docx", document)?];

        let mut foot = self.book.credits.first().cloned().unwrap_or_default();
        if !self.is_for_readers {
            foot = format!("{foot} {SHEET_MARKS}");
        }
        let sheet = chart::player_sheet(&self.title, foot.trim(), &self.book.sheet);
        let mut pdfs = vec![("player-sheet.pdf", sheet)];
        if !self.book.decks.is_empty() {
            pdfs.push(("cards.pdf", chart::cards(&self.title, &self.book.decks)));
        }
        for (name, pdf) in pdfs {
            let (bytes, warnings) = pdf.map_err(failure(name))?;
            folder.warnings.extend(warnings);
            paths.push(folder.write(name, bytes)?);
        }
        Ok(paths)
    }
}

/// A PNG as wide as the document's page allows.
fn picture((map, print): (&Chart, &Print)) -> Result<Vec<u8>, Error> {
    let map = Chart {
        styling: Styling {
            height_mm: None,
            ..map.styling.clone()
        },
        ..map.clone()
    };
    let look = Look::new(print.look.theme(), word::ROOM_MM)?;
    let (files, _warnings) = map.pictures(&look, &[Format::Png])?;
    Ok(files.concat())
}

impl Section {
    fn new(section: &book::Section, number: Option<usize>) -> Self {
        let mut rules = 0;
        let item = |passage: &Passage| match passage {
            Passage::Table(table) => Item::Table(table.into()),
            Passage::Rule(words) => {
                rules += 1;
                Item::Rule(format!("{}.{rules}", number.unwrap_or(0)), words.clone())
            }
            Passage::Prose(text) => {
                let words = text.trim_start();
                Item::Prose((text.len() - words.len()) / 2, words.to_owned())
            }
        };
        Self {
            number,
            heading: section.heading.clone(),
            items: section.passages.iter().map(item).collect(),
        }
    }
}
