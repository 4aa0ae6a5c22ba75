//! The rules as modifiers leave them.
//!
//! Before play, each section of the rules is read and checked again under the modifiers that change
//! it, in every combination that can come about. In play a modifier only picks copies.

use super::Modifiers;
use crate::Result;
use crate::params::Reader;
use std::sync::OnceLock;

/// The copies of one section, or of rules that are all one section.
pub struct Modified<T> {
    copies: Vec<T>,
    /// One for each set of modifiers.
    choices: Vec<Choice>,
    /// A bit for each modifier that makes a difference to it.
    relevant: u8,
}

#[derive(Clone, Copy)]
enum Choice {
    Impossible,
    Unmodified,
    Copy(u8),
}

/// One reading of a section. It serves every set that agrees with its own on the relevant modifiers.
struct Reading {
    set: u8,
    relevant: u8,
    choice: Choice,
}

impl<T> Default for Modified<T> {
    fn default() -> Self {
        Self {
            copies: Vec::new(),
            choices: vec![Choice::Unmodified],
            relevant: 0,
        }
    }
}

impl<T> Modified<T> {
    /// `None` if no modifier of the `set` changes it.
    #[inline(always)]
    pub fn under(&self, set: usize) -> Option<&T> {
        match self.choices[set] {
            Choice::Unmodified => None,
            Choice::Copy(place) => Some(&self.copies[usize::from(place)]),
            Choice::Impossible => panic!("the modifiers {set:b} were thought impossible"),
        }
    }

    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.copies.iter()
    }
}

impl Modifiers {
    /// What `read` makes of the rules under each set of modifiers. Sets that differ only in
    /// modifiers whose keys it does not read share a copy.
    pub fn each_set<T>(
        &self,
        reader: &Reader,
        read: impl Fn(&Reader) -> Result<T>,
    ) -> Result<Modified<T>> {
        let mut modified = Modified::default();
        modified
            .choices
            .resize(1 << self.all.len(), Choice::Impossible);
        let mut readings: Vec<Reading> = Vec::new();
        for &set in &self.possible_sets {
            if let Some(same) = readings.iter().find(|it| (it.set ^ set) & it.relevant == 0) {
                modified.choices[usize::from(set)] = same.choice;
                continue;
            }
            let under = reader.under(self.changes(set));
            let copy = read(&under).map_err(|problem| self.blame(set, reader, problem))?;
            let relevant = under.relevant_modifiers();
            let choice = if set & relevant == 0 {
                Choice::Unmodified
            } else {
                let place = modified.copies.len() as u8;
                modified.copies.push(copy);
                Choice::Copy(place)
            };
            modified.choices[usize::from(set)] = choice;
            modified.relevant |= relevant;
            readings.push(Reading {
                set,
                relevant,
                choice,
            });
        }
        Ok(modified)
    }

    /// Begins to divide the rules `R` into sections.
    pub fn sections<'s, R>(&'s self, reader: &'s Reader) -> SectionReader<'s, R> {
        SectionReader {
            modifiers: self,
            reader,
            sections: Vec::new(),
        }
    }
}

/// Puts one checked copy of a section in its place.
type Replacement<R> = Box<dyn Fn(&mut R) + Send + Sync>;

pub struct SectionReader<'s, R> {
    modifiers: &'s Modifiers,
    reader: &'s Reader<'s>,
    sections: Vec<Modified<Replacement<R>>>,
}

impl<R> SectionReader<'_, R> {
    /// Adds the section that `read` reads, and that lies at `place` in the rules.
    pub fn add<T: Clone + Send + Sync + 'static>(
        &mut self,
        read: impl Fn(&Reader) -> Result<T>,
        place: impl Fn(&mut R) -> &mut T + Copy + Send + Sync + 'static,
    ) -> Result<()> {
        self.add_with(read, move |rules, copy| place(rules).clone_from(copy))
    }

    /// The same, where it takes more than an assignment to `put` a copy in.
    pub fn add_with<T: Send + Sync + 'static>(
        &mut self,
        read: impl Fn(&Reader) -> Result<T>,
        put: impl Fn(&mut R, &T) + Copy + Send + Sync + 'static,
    ) -> Result<()> {
        self.add_replacement(&|reader| {
            let copy = read(reader)?;
            Ok(Box::new(move |rules| put(rules, &copy)))
        })
    }

    fn add_replacement(&mut self, read: &dyn Fn(&Reader) -> Result<Replacement<R>>) -> Result<()> {
        if !self.modifiers.is_empty() {
            let section = self.modifiers.each_set(self.reader, read)?;
            if section.relevant != 0 {
                self.sections.push(section);
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Sections<R> {
        let relevant = self.sections.iter().fold(0, |all, it| all | it.relevant);
        Sections {
            sections: self.sections,
            relevant,
            assembled: (0..=relevant).map(|_| OnceLock::new()).collect(),
        }
    }
}

/// The sections of the rules `R` that modifiers change. `R` should be cheap to clone.
pub struct Sections<R> {
    sections: Vec<Modified<Replacement<R>>>,
    /// A bit for each modifier that changes any of them.
    relevant: u8,
    /// The whole rules under each set of those, from the first time that play meets it.
    assembled: Vec<OnceLock<Box<R>>>,
}

impl<R: Clone> Sections<R> {
    /// The rules while that `set` of modifiers holds. Their sections were checked before play, so this cannot fail.
    pub fn under<'r>(&'r self, unmodified: &'r R, set: usize) -> &'r R {
        let relevant = set & usize::from(self.relevant);
        if relevant == 0 {
            return unmodified;
        }
        self.assembled[relevant].get_or_init(|| {
            let mut rules = Box::new(unmodified.clone());
            for replace in self.sections.iter().filter_map(|it| it.under(set)) {
                replace(&mut rules);
            }
            rules
        })
    }

    /// The rules with one copy of one section in place, for every copy. Between them and the
    /// unmodified rules, they show all that any number can become.
    pub fn samples(&self, unmodified: &R) -> Vec<R> {
        let sample = |replace: &Replacement<R>| {
            let mut rules = unmodified.clone();
            replace(&mut rules);
            rules
        };
        self.sections
            .iter()
            .flat_map(Modified::iter)
            .map(sample)
            .collect()
    }
}
