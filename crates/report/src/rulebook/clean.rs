//! Taking out of the rules every mark of what was assumed, ruled or changed.

use engine::book::{Book, Passage};
use engine::table::{Content, Table};

pub(super) fn clean(book: &mut Book) {
    let sections = book
        .preface
        .iter_mut()
        .chain(&mut book.sections)
        .chain(&mut book.appendix);
    for passage in sections.flat_map(|section| &mut section.passages) {
        match passage {
            Passage::Rule(rule) => {
                for words in rule {
                    words.changed = false;
                    unmark(&mut words.text);
                }
            }
            Passage::Table(table) => clean_table(table),
            Passage::Prose(text) => unmark(text),
        }
    }
    book.credits.iter_mut().for_each(unmark);
    book.sheet.tables.iter_mut().for_each(clean_table);
    for track in &mut book.sheet.tracks {
        unmark(&mut track.note);
    }
    for card in book.decks.iter_mut().flat_map(|deck| &mut deck.cards) {
        unmark(&mut card.effect);
        unmark(&mut card.secret);
    }
}

fn clean_table(table: &mut Table) {
    unmark(&mut table.title);
    table.notes.iter_mut().for_each(unmark);
    for cell in table.rows.iter_mut().flatten() {
        cell.assumed = false;
        cell.changed = false;
        if let Content::Text(text) | Content::Number(_, text) = &mut cell.content {
            unmark(text);
        }
    }
}

fn unmark(text: &mut String) {
    text.retain(|letter| !matches!(letter, '†' | '‡'));
}
