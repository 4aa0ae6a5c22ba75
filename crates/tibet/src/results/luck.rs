//! Each side's luck in a battle: its hits, duels, tests and jams, less what was to be expected of those dice.

use crate::play::{Event, Field, Observer};
use crate::rules::Side;
use crate::rules::charts::Test;
use engine::game::Luck;

/// The kinds of luck, of which each side has its own. From `TESTS` on there is one for each column of the morale chart.
const HITS: usize = 0;
const JAMS: usize = 1;
const DUELS: usize = 2;
const TESTS: usize = 3;

/// Each is in whole parts of its own dice, so that it averages exactly nothing.
pub(crate) struct LuckNotes<'l> {
    so_far: Luck,
    battles: std::slice::IterMut<'l, Luck>,
}

impl<'l> LuckNotes<'l> {
    /// With a place for each battle.
    pub(crate) fn new(battles: &'l mut [Luck]) -> Self {
        Self {
            so_far: Luck::default(),
            battles: battles.iter_mut(),
        }
    }

    #[inline(always)]
    fn note(&mut self, kind: usize, unit: usize, field: &Field, luck: i32) {
        let side = usize::from(field.sides[Side::Second].has(unit));
        self.so_far[2 * kind + side] += luck;
    }
}

/// Of the 36 throws of two dice, those that come to `most` or less.
fn throws_up_to(most: i32) -> i32 {
    (1..=6).map(|first| (most - first).clamp(0, 6)).sum()
}

impl Observer for LuckNotes<'_> {
    #[inline(always)]
    fn see(&mut self, event: Event, field: &Field) {
        match event {
            // What befalls running men seldom decides a battle.
            Event::Volley(volley) if !field.running().has(volley.target) => {
                let expected = volley.dice * volley.need.min(20);
                let luck = 20 * volley.hits as i32 - expected as i32;
                self.note(HITS, volley.unit, field, luck);
            }
            Event::MalfunctionRoll { unit, die, jams_on } => {
                let jamming_faces = (7 - jams_on as i32).clamp(0, 6);
                let luck = jamming_faces - 6 * i32::from(die >= jams_on);
                self.note(JAMS, unit, field, luck);
            }
            Event::Duel {
                attacker,
                defender,
                attacker_wins_ties,
                attacker_won,
                ..
            } => {
                // One die less another falls as two dice less seven do.
                let lead = attacker.bonus - defender.bonus;
                let wins = throws_up_to(6 + lead + i32::from(attacker_wins_ties));
                let losses = throws_up_to(6 - lead);
                let luck = if attacker_won { losses } else { -wins };
                self.note(DUELS, attacker.unit, field, luck);
            }
            Event::Tested {
                unit,
                test,
                roll,
                need,
                ..
            } => {
                let passes = match test.dice() {
                    2 => throws_up_to(need),
                    _ => 6 * need.clamp(0, 6),
                };
                let figures = field.units[unit].figures.total() as i32;
                let luck = figures * (36 * i32::from(roll <= need) - passes);
                self.note(TESTS + test.column(), unit, field, luck);
            }
            Event::Over(_) => {
                let battle = self.battles.next().expect("each battle has a place");
                *battle = std::mem::take(&mut self.so_far);
            }
            _ => {}
        }
    }
}

const _: () = assert!(2 * (TESTS + Test::COLUMNS.len()) <= engine::game::KINDS_OF_LUCK);
