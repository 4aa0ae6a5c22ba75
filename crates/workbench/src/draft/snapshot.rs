//! A copy of a draft, to work from while other calls change the draft itself.

use super::texts::{File, Texts, blank_study};
use crate::folder::{UsedFiles, WorkFolder};
use crate::protocol::Status;
use engine::params::Value;
use engine::scenario::{Built, Scenario, TomlEditor};
use engine::{Problem, Result};
use lab::GameDefaults;
use session::Session;

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) status: Status,
    pub(crate) texts: Texts,
    /// The scenario's file, if it has one yet.
    pub(crate) saved: Option<String>,
    pub(crate) folder: WorkFolder,
    /// A few earlier versions, the latest first.
    pub(super) earlier: Vec<Texts>,
    pub(super) used: UsedFiles,
}

impl Snapshot {
    pub(crate) fn name(&self) -> &str {
        &self.status.name
    }

    /// It reads the draft's texts in place of their files.
    pub(crate) fn session(&self) -> Session {
        self.session_with(&self.texts, self.used.clone())
    }

    /// The same, and it finds one more file, of this `name` and `text`.
    pub(crate) fn session_also(&self, name: String, text: String) -> Session {
        let mut unsaved = self.as_files(&self.texts);
        unsaved.push((name, text));
        self.folder.session(unsaved, self.used.clone())
    }

    fn session_with(&self, texts: &Texts, used: UsedFiles) -> Session {
        self.folder.session(self.as_files(texts), used)
    }

    fn as_files(&self, texts: &Texts) -> Vec<(String, String)> {
        let file = |file: File| Some((file.name(self.name()), texts[file].clone()?));
        File::BOTH.into_iter().filter_map(file).collect()
    }

    pub(crate) fn editor(&self, file: File) -> Result<TomlEditor> {
        // Only the study can be missing.
        let text = self.texts[file].clone();
        let text = text.unwrap_or_else(|| blank_study(self.name()));
        TomlEditor::parse(&file.name(self.name()), &text)
    }

    /// Changes this copy's text of the `file`.
    pub(crate) fn rewrite(
        &mut self,
        file: File,
        change: impl FnOnce(&mut TomlEditor) -> Option<()>,
    ) -> Result<()> {
        let mut editor = self.editor(file)?;
        change(&mut editor).ok_or_else(|| {
            Problem::new("that cannot be changed from here")
                .help("change it in the scenario that this one is based on")
        })?;
        self.texts[file] = Some(editor.to_string());
        Ok(())
    }

    pub(crate) fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        self.rewrite(File::Scenario, |editor| editor.set(key, value, ""))
    }

    pub(crate) fn remove(&mut self, key: &str) -> Result<()> {
        self.rewrite(File::Scenario, |editor| editor.remove(key))
    }

    pub(crate) fn built(&self) -> Result<Built> {
        self.scenario()?.build()
    }

    pub(crate) fn scenario(&self) -> Result<Scenario> {
        self.session().library().scenario(self.name())
    }

    /// The scenario as it would be if its file held `text`.
    pub(crate) fn scenario_with(&self, text: String) -> Result<Scenario> {
        let mut texts = self.texts.clone();
        texts[File::Scenario] = Some(text);
        let session = self.session_with(&texts, self.used.clone());
        session.library().scenario(self.name())
    }

    /// The latest of the earlier versions that has no mistake.
    pub(crate) fn last_sound(&self) -> Option<Built> {
        self.earlier.iter().find_map(|texts| {
            let session = self.session_with(texts, UsedFiles::default());
            session.library().scenario(self.name()).ok()?.build().ok()
        })
    }
}

/// What a sensitivity study would play of one setting, which is the page's measure of a few games.
pub(crate) fn usual_games(built: &Built) -> Result<u64> {
    let games = GameDefaults::of(&built.scenario)?.games;
    Ok(games.slowed(built.game.slowness()).sensitivity)
}
