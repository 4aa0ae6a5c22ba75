//! A scenario's rules as they are printed: numbered, for the page and for a word processor.

mod word;

use crate::chart::{self, Chart};
use crate::frame::Table;
use crate::styling::Styling;
use crate::{Error, Folder, Format, Look, Print};
use engine::book::{Book, Passage, PlayerSheet, Words};
use std::path::{Path, PathBuf};

/// What the marks in the rules mean.
pub(crate) const MARKS: &str = "Bold marks a change from the article. † marks our assumption, where the article gives \
    nothing, and ‡ our reading of an unclear rule.";

#[derive(Clone, Debug, PartialEq)]
pub struct Rulebook {
    title: String,
    /// Each heading, with its number, and what stands under it.
    pub(crate) sections: Vec<(String, Vec<Item>)>,
    sheet: PlayerSheet,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Item {
    /// With its number.
    Rule(String, Vec<Words>),
    Table(Table),
}

impl Rulebook {
    /// Any `changes` from the article come last.
    pub(crate) fn new(title: &str, book: &Book, changes: Option<Table>) -> Self {
        let changes = changes.map(|table| {
            (
                "Changes from the game as printed".to_owned(),
                vec![Item::Table(table)],
            )
        });
        let sections = book.sections.iter().zip(1..).map(|(section, number)| {
            let mut rules = 0;
            let item = |passage: &Passage| match passage {
                Passage::Table(table) => Item::Table(table.into()),
                Passage::Prose(text) => Item::Rule(
                    String::new(),
                    vec![Words::from(engine::table::Cell::text(text))],
                ),
                Passage::Rule(words) => {
                    rules += 1;
                    Item::Rule(format!("{number}.{rules}"), words.clone())
                }
            };
            (
                format!("{number}. {}", section.heading),
                section.passages.iter().map(item).collect(),
            )
        });
        let sections = sections.chain(changes).collect();
        Self {
            title: title.to_owned(),
            sections,
            sheet: book.sheet.clone(),
        }
    }

    /// The document opens with the `map`, if there is one.
    pub(crate) fn write(
        &self,
        folder: &mut Folder,
        map: Option<(&Chart, &Print)>,
    ) -> Result<[PathBuf; 2], Error> {
        let rules = "rules.docx";
        let sheet = "player-sheet.pdf";
        let picture = |(map, print): (&Chart, &Print)| {
            let map = Chart {
                styling: Styling {
                    height_mm: None,
                    ..map.styling.clone()
                },
                ..map.clone()
            };
            Ok(map
                .pictures(
                    &Look::new(print.look.theme(), word::ROOM_MM)?,
                    &[Format::Png],
                )?
                .0
                .concat())
        };
        let picture = map.map(picture).transpose()?;
        let document = word::document(self, picture).map_err(Error::writing(Path::new(rules)))?;
        let (page, warnings) = chart::player_sheet(&self.title, &self.sheet)
            .map_err(Error::writing(Path::new(sheet)))?;
        folder.warnings.extend(warnings);
        Ok([folder.write(rules, document)?, folder.write(sheet, page)?])
    }
}
