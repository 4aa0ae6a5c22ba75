//! Changing a draft, and undoing that.

use super::texts::blank_study;
use super::{Copies, Draft, File, Texts};
use engine::Result;

const MOST_UNDOS: usize = 500;

impl Draft {
    /// Changes of one `gesture`, such as a drag, are undone together.
    pub(crate) fn change(&mut self, texts: Texts, gesture: Option<String>) -> Result<()> {
        texts.check_size()?;
        if texts == self.now.texts {
            return Ok(());
        }
        if gesture.is_none() || gesture != self.gesture {
            self.push_undo();
        }
        self.now.texts = texts;
        self.redo.clear();
        self.finish_change(gesture)
    }

    /// Changes it to whole texts that were typed without sight of the present ones.
    pub(crate) fn type_over(&mut self, texts: Texts) -> Result<Copies> {
        texts.check_size()?;
        let copies = self.keep_copies("replaced", &self.now.texts, &texts)?;
        self.change(texts, None)?;
        Ok(copies)
    }

    /// Changes single keys, one of which the author may not have seen changed.
    pub(crate) fn change_unseen(&mut self, texts: Texts) -> Result<()> {
        self.change(texts, None)?;
        for file in File::BOTH {
            self.now.behind[file] = true;
        }
        self.store_unsaved()
    }

    /// An earlier run's unsaved work is copied, since all of it goes at one stroke.
    pub(crate) fn undo(&mut self) -> Result<Copies> {
        let copies = match self.undo.last() {
            Some(last) if last.before_restart => {
                self.keep_copies("unsaved", &self.now.texts, &last.texts)?
            }
            _ => Vec::new(),
        };
        if let Some(mut version) = self.undo.pop() {
            version.before_restart = false;
            self.redo.push(std::mem::replace(&mut self.now, version));
            self.finish_change(None)?;
        }
        Ok(copies)
    }

    pub(crate) fn redo(&mut self) -> Result<()> {
        let Some(version) = self.redo.pop() else {
            return Ok(());
        };
        self.push_undo();
        self.now = version;
        self.finish_change(None)
    }

    pub(super) fn push_undo(&mut self) {
        self.undo.push(self.now.clone());
        if self.undo.len() > MOST_UNDOS {
            self.undo.remove(0);
        }
    }

    pub(super) fn finish_change(&mut self, gesture: Option<String>) -> Result<()> {
        // A study that has been saved is emptied by an undo, and never deleted.
        if self.now.texts[File::Study].is_none() && self.saved[File::Study].is_some() {
            self.now.texts[File::Study] = Some(blank_study(&self.name));
        }
        self.gesture = gesture;
        self.revision += 1;
        self.from_outside = false;
        self.store_unsaved()
    }
}
