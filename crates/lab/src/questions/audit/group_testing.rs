//! Which of many edits change any game? Most of a rulebook lies unused in one scenario, so they are tried in groups,
//! and only a group that changes something is halved.

use super::Setup;
use crate::findings::{Measured, Setting};
use crate::play::{Lab, Stopping};
use std::collections::HashSet;

/// A group that changes games often shows it within so many.
const FIRST_LOOK: u64 = 8;

#[derive(Clone, Copy)]
pub(super) struct Suspect<'s> {
    pub(super) place: usize,
    pub(super) edit: &'s [Setting],
}

/// The `place` of each suspect that changes any of so many `games`, or that the game refuses.
pub(super) fn culprits(
    setup: &Setup,
    lab: Lab,
    mut groups: Vec<Vec<Suspect>>,
    games: u64,
) -> HashSet<usize> {
    let lab = lab.stopping(Stopping {
        fewest: FIRST_LOOK,
        is_settled: &|all, arm| arm == 0 || !all[arm].is_unchanged(),
    });
    let mut culprits = HashSet::new();
    while !groups.is_empty() && !lab.watch.stopped() {
        let mut edits = vec![Vec::new()];
        edits.extend(groups.iter().map(|group| together(group)));
        let played = setup.versus(&lab, &edits, games);
        let mut halves = Vec::new();
        for (group, played) in groups.iter().zip(&played[1..]) {
            let is_cleared =
                played.as_ref().is_some_and(Measured::is_unchanged) && !has_a_clash(group);
            match &group[..] {
                _ if is_cleared => {}
                [only] => drop(culprits.insert(only.place)),
                several => halves.extend(several.chunks(several.len().div_ceil(2)).map(Vec::from)),
            }
        }
        groups = halves;
    }
    culprits
}

fn together(group: &[Suspect]) -> Vec<Setting> {
    group.iter().flat_map(|it| it.edit).cloned().collect()
}

/// Whether two of them set the same key, so that one has gone untried.
fn has_a_clash(group: &[Suspect]) -> bool {
    let mut seen = HashSet::new();
    let mut settings = group.iter().flat_map(|it| it.edit);
    group.len() > 1 && !settings.all(|(key, _)| seen.insert(key))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toy::raid;
    use std::sync::atomic::AtomicU64;

    #[test]
    fn halving_finds_just_the_edits_that_change_a_game() {
        let setup = Setup {
            names: Vec::new(),
            built: raid(&[]).build().unwrap(),
            is_tried: true,
        };
        // The second undoes the first if they are made together, and the game refuses the last.
        let edits = [
            ("hazards.air", 40),
            ("hazards.air", 20),
            ("idle", 6),
            ("men", 10),
            ("river.drown", 21),
            ("prize", 3),
            ("hazards.tank", 200),
        ];
        let edits = edits.map(|(key, value)| [(key.to_owned(), value.into())]);
        let suspects = edits.iter().enumerate();
        let group = suspects
            .map(|(place, edit)| Suspect { place, edit })
            .collect();
        let played = AtomicU64::new(0);
        let found = culprits(&setup, Lab::new(1, &(), &played), vec![group], 500);
        assert_eq!(found, HashSet::from([0, 4, 6]));
    }
}
