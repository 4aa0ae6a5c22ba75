//! What a replay calls each person.

use crate::men::Men;
use crate::play::platoon::Platoon;
use crate::rules::Setup;
use engine::words::listed;

#[derive(Clone, Copy)]
pub(super) struct Roster<'r> {
    pub(super) setup: &'r Setup,
    pub(super) platoon: &'r Platoon,
}

impl Roster<'_> {
    /// The titles of the officer and the characters among `men`, and the others.
    pub(super) fn titled(self, men: Men) -> (Vec<String>, Men) {
        let mut titles = Vec::from_iter(men.has_officer().then(|| "the officer".to_owned()));
        let mut others = men.but_officer();
        for (number, character) in self.setup.rules.characters.iter().enumerate() {
            let man = self.platoon.character(number);
            if (men & man).any() {
                titles.push(character.title.clone());
                others -= man;
            }
        }
        (titles, others)
    }

    /// "the officer, Sergeant Mori and men 3, 5-9 and 12".
    pub(super) fn named(self, men: Men) -> String {
        let (mut names, others) = self.titled(men);
        let mut runs: Vec<(usize, usize)> = Vec::new();
        for man in others.each().map(Men::number) {
            match runs.last_mut() {
                Some((_, last)) if *last + 1 == man => *last = man,
                _ => runs.push((man, man)),
            }
        }
        let run = |(first, last): (usize, usize)| match first == last {
            true => first.to_string(),
            false => format!("{first}-{last}"),
        };
        let runs: Vec<_> = runs.into_iter().map(run).collect();
        let noun = if others.count() == 1 { "man" } else { "men" };
        names.extend(others.any().then(|| format!("{noun} {}", listed(&runs))));
        listed(&names)
    }
}
