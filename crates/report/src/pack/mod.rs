//! A magazine pack: a folder for each question and scenario, and one page that shows them all.

mod page;
mod table;

use crate::{Answer, Error, Extent, Folder, Print};

pub struct Pack {
    pub title: String,
    pub description: String,
    pub questions: Vec<Part>,
    /// The answers of their portraits.
    pub scenarios: Vec<Part>,
    /// Whose games these are, and how the pack was made.
    pub credits: Vec<String>,
    pub extent: Extent,
    /// For the author, and not for the page.
    pub warnings: Vec<String>,
}

pub struct Part {
    /// The name of its folder.
    pub name: String,
    pub title: String,
    /// What to type to see this part alone, or more of it.
    pub command: String,
    pub answer: Answer,
    /// One for each of the answer's charts.
    pub prints: Vec<Print>,
}

impl Pack {
    pub const PAGE: &str = "report.html";

    /// Stages every file. `carry_on` is asked before each part, and its error ends the work.
    pub fn write<E: From<Error>>(
        &self,
        folder: &mut Folder,
        carry_on: impl Fn() -> Result<(), E>,
    ) -> Result<(), E> {
        folder.warnings.extend(self.warnings.clone());
        let mut paths = Vec::new();
        for part in self.questions.iter().chain(&self.scenarios) {
            carry_on()?;
            // Without a full stop, no folder can take the name of the page or the manifest.
            let name = part.name.replace('.', "-");
            paths.push(folder.within(&name, |folder| {
                part.answer.write_as(folder, &part.prints, self.extent)
            })?);
        }
        let page = page::render(self, &paths, folder)?;
        folder.write(Self::PAGE, page)?;
        Ok(())
    }
}
