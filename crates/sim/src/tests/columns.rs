//! The columns that say how a game went, against what an onlooker sees.

use super::*;
use engine::game::NOTHING;

#[derive(Default)]
struct Onlooker {
    officer_fell: Option<u32>,
    lost_by_day: std::collections::BTreeMap<u32, u32>,
    /// As last seen before the crossing.
    energies: Vec<f64>,
    crossed: bool,
}

impl Observer for Onlooker {
    fn note(&mut self, note: Note, platoon: &Platoon, _: impl Lanes) {
        if platoon.reached_bank > 0 && !std::mem::replace(&mut self.crossed, true) {
            self.energies = platoon
                .sharers()
                .each()
                .map(|man| points(platoon.energy.of(man)))
                .collect();
        }
        if let Note::Lost { men, fate, .. } = note
            && fate != Fate::Stranded
        {
            *self.lost_by_day.entry(platoon.day).or_default() += men.but_officer().count();
            self.officer_fell = self
                .officer_fell
                .or(men.has_officer().then_some(platoon.day));
        }
    }
}

#[test]
fn the_officers_fall_the_worst_day_and_the_energy_at_the_bank_are_as_seen() {
    let game = built(&printed("energy.start = 18"));
    let mut row = vec![0; game.layout().width()];
    let mut falls = 0;
    let mut banks = 0;
    for number in 0..500 {
        let mut seen = Onlooker::default();
        watch(&game, 3, number, &mut row, &mut seen);
        let &[.., fell, worst, energy] = &row[..] else {
            panic!("the row is too short")
        };
        assert_eq!(
            fell,
            seen.officer_fell
                .map_or(NOTHING, |day| game.setup.rules.calendar.date(day))
        );
        assert_eq!(
            worst,
            i64::from(seen.lost_by_day.into_values().max().unwrap_or(0))
        );
        assert!(seen.crossed || energy == NOTHING);
        let mean = seen.energies.iter().sum::<f64>() / seen.energies.len() as f64;
        falls += usize::from(fell != NOTHING);
        banks += usize::from((energy as f64 / 100.0 - mean).abs() < 0.011);
        // Where stretcher cases are left at the bank, the onlooker's first sight comes after that.
        assert!(
            energy == NOTHING
                || seen.energies.is_empty()
                || (energy as f64 / 100.0 - mean).abs() < 1.0
        );
    }
    assert!(falls > 20 && banks > 400, "{falls} {banks}");
}

#[test]
fn a_counter_keeps_a_name_that_a_column_has() {
    let game = built(&printed("counters.worst_day_losses = 7"));
    let layout = game.layout();
    assert_eq!(
        engine::testing::rows(&game, 1, 1)[0][layout.metric("worst_day_losses").unwrap()],
        7
    );
    assert!(
        layout
            .details
            .iter()
            .any(|detail| detail.name == "built_in_worst_day_losses")
    );
    assert!(refusal("counters.survival = 7").contains("already has a meaning"));
}
