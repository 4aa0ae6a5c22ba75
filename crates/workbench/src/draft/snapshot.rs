//! A copy of a draft, to work from while other calls change the draft itself.

use super::texts::{File, Texts};
use crate::folder::{UsedFiles, WorkFolder};
use crate::protocol::Status;
use engine::Result;
use engine::scenario::{Built, Scenario};
use lab::GameDefaults;
use session::Session;

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) status: Status,
    pub(crate) texts: Texts,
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

    fn session_with(&self, texts: &Texts, used: UsedFiles) -> Session {
        let unsaved = File::BOTH
            .into_iter()
            .filter_map(|file| Some((file.name(self.name()), texts[file].clone()?)));
        self.folder.session(unsaved.collect(), used)
    }

    pub(crate) fn scenario(&self) -> Result<Scenario> {
        self.session().library().scenario(self.name())
    }

    /// What a sensitivity study would play of one setting, which is the page's measure of a few games.
    pub(crate) fn usual_games(&self) -> Result<u64> {
        let scenario = self.scenario()?;
        let slowness = scenario.build()?.game.slowness();
        Ok(GameDefaults::of(&scenario)?
            .games
            .slowed(slowness)
            .sensitivity)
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
