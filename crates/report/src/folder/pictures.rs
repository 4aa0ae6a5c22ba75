//! The pictures of an earlier pack, which need not be made again if their drawings have not changed.

use super::{Folder, Ledger};
use std::path::Path;

#[derive(Debug, Default)]
pub(super) struct Pictures {
    /// The checksum of each figure's drawing, by its path with no ending: in this pack, and in the earlier one.
    drawings: Ledger,
    earlier_drawings: Ledger,
    earlier_files: Ledger,
}

impl Folder {
    /// Says which `drawings` this program made its earlier `files` here from.
    pub fn reuse(&mut self, drawings: Ledger, files: Ledger) {
        self.pictures.earlier_drawings = drawings;
        self.pictures.earlier_files = files;
    }

    /// Those of the figures staged so far.
    pub fn drawings(&self) -> Ledger {
        self.pictures.drawings.clone()
    }

    pub(crate) fn note_picture(&mut self, file: &Path, drawing: String) {
        let figure = self.relative(&file.with_extension(""));
        self.pictures.drawings.insert(figure, drawing);
    }

    /// The bytes of `file`, if it was made from that `drawing` and nobody has changed it.
    pub(crate) fn earlier_picture(&self, file: &Path, drawing: &str) -> Option<Vec<u8>> {
        let figure = self.relative(&file.with_extension(""));
        let is_same = self.pictures.earlier_drawings.get(&figure)? == drawing;
        let is_reusable =
            is_same && self.is_intact(&self.relative(file), &self.pictures.earlier_files);
        is_reusable.then(|| std::fs::read(file).ok())?
    }
}
