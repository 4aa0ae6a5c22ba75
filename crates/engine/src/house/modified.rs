//! The rules as modifiers leave them.
//!
//! Before play, each section of the rules is read and checked again under the modifiers that change
//! it, in every combination that can come about. In play a modifier only picks copies.

use super::Modifiers;
use crate::Result;
use crate::params::Reader;
use std::sync::OnceLock;

/// The copies of one section.
struct Modified<T> {
    /// A bit for each modifier that changes it.
    relevant: u8,
    copies: Vec<T>,
    /// For each set of the relevant modifiers that can come about, the place of its copy.
    places: Vec<Option<u8>>,
}

impl<T> Modified<T> {
    /// `None` if no modifier of the `set` changes it.
    #[inline(always)]
    fn under(&self, set: usize) -> Option<&T> {
        let set = set & usize::from(self.relevant);
        if set == 0 {
            return None;
        }
        let place = self.places[set].expect("these modifiers were thought unable to hold together");
        Some(&self.copies[usize::from(place)])
    }

    fn iter(&self) -> std::slice::Iter<'_, T> {
        self.copies.iter()
    }
}

impl Modifiers {
    /// What `read` makes of a section under each set of the `relevant` modifiers that can come about.
    fn each_set_of<T>(
        &self,
        relevant: u8,
        reader: &Reader,
        read: impl Fn(&Reader) -> Result<T>,
    ) -> Result<Modified<T>> {
        let mut copies = Vec::new();
        let mut places = vec![None; usize::from(relevant) + 1];
        for set in self.possible_sets.iter().map(|set| set & relevant) {
            let place = &mut places[usize::from(set)];
            if set != 0 && place.is_none() {
                *place = Some(copies.len() as u8);
                let copy = read(&reader.under(self.changes(set)));
                copies.push(copy.map_err(|problem| self.blame(set, reader, problem))?);
            }
        }
        Ok(Modified {
            relevant,
            copies,
            places,
        })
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

impl<'s, R> SectionReader<'s, R> {
    pub fn modifiers(&self) -> &'s Modifiers {
        self.modifiers
    }

    /// Adds the section that lies at `place` in the rules. Whatever `read` reads, and a modifier can
    /// change, must be one of the `keys` or lie under one.
    pub fn add<T: Clone + Send + Sync + 'static>(
        &mut self,
        keys: &[&str],
        read: impl Fn(&Reader) -> Result<T>,
        place: impl Fn(&mut R) -> &mut T + Copy + Send + Sync + 'static,
    ) -> Result<()> {
        self.add_with(keys, read, move |rules, copy| place(rules).clone_from(copy))
    }

    /// The same, where it takes more than an assignment to `put` a copy in.
    pub fn add_with<T: Send + Sync + 'static>(
        &mut self,
        keys: &[&str],
        read: impl Fn(&Reader) -> Result<T>,
        put: impl Fn(&mut R, &T) + Copy + Send + Sync + 'static,
    ) -> Result<()> {
        self.add_replacement(keys, &|reader| {
            let copy = read(reader)?;
            Ok(Box::new(move |rules| put(rules, &copy)))
        })
    }

    fn add_replacement(
        &mut self,
        keys: &[&str],
        read: &dyn Fn(&Reader) -> Result<Replacement<R>>,
    ) -> Result<()> {
        let relevant = self.modifiers.changing(keys);
        if relevant != 0 {
            let section = self.modifiers.each_set_of(relevant, self.reader, read)?;
            self.sections.push(section);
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
