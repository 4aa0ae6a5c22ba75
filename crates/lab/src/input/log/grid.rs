//! The cells of a sheet, whatever kind of file it came from.

pub(super) const MOST_COLUMNS: usize = 1_000;

/// One way to read the file: a sheet of a workbook, or the text cut at one separator.
pub(super) struct Grid {
    pub(super) sheet: Option<Sheet>,
    pub(super) separator: Option<u8>,
    /// Those that are not blank.
    pub(super) rows: Vec<Row>,
}

pub(super) struct Sheet {
    pub(super) name: String,
    pub(super) is_hidden: bool,
}

pub(super) struct Row {
    /// As the spreadsheet counts.
    pub(super) number: u64,
    pub(super) cells: Vec<Entry>,
}

#[derive(Clone, Default)]
pub(super) struct Entry {
    pub(super) text: String,
    pub(super) origin: Origin,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Origin {
    /// Typed, or worked out from what was typed.
    #[default]
    Value,
    /// A formula that sums up its own column.
    Total,
    /// A formula over cells of its row that are all empty. It has no text.
    Idle,
    /// A formula that was never worked out. It has no text.
    Unsaved,
}

impl Row {
    pub(super) fn text(&self, place: usize) -> &str {
        self.cells.get(place).map_or("", |entry| &entry.text)
    }

    pub(super) fn origin(&self, place: usize) -> Origin {
        self.cells
            .get(place)
            .map_or(Origin::Value, |entry| entry.origin)
    }

    /// The place and text of each cell that shows something.
    pub(super) fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells
            .iter()
            .map(|entry| &*entry.text)
            .enumerate()
            .filter(|(_, text)| !text.is_empty())
    }
}

/// "A", "B", "AA".
pub(super) fn letters(place: usize) -> String {
    let before = if place < 26 {
        String::new()
    } else {
        letters(place / 26 - 1)
    };
    format!("{before}{}", char::from(b'A' + (place % 26) as u8))
}

pub(super) fn tidy(cell: &str) -> String {
    let words = cell.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
