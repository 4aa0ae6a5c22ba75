//! The vector operations against doing each man in turn.

use super::*;
use crate::energy::Energies;
use crate::play::lanes::{Vectors, fastest};
use engine::dice::fresh_seed;

fn agrees(lanes: impl Lanes, most_men: u32) {
    for seed in 0..200 {
        let men = Men(fresh_seed(seed, 64) | 2) & Men::platoon(most_men);
        let energies = Energies(std::array::from_fn(|man| {
            (fresh_seed(seed, man as u64) % 9) as i32 * 100_000_000 - 400_000_000
        }));
        let of = |man: Men| energies.0[man.number()];
        let those =
            |test: &dyn Fn(i32) -> bool| Men(men.each().filter(|&man| test(of(man))).map(|man| man.0).sum());
        let best = men.each().map(of).max().unwrap();
        assert_eq!(lanes.strongest(&energies, men), (best, those(&|energy| energy == best)));
        assert_eq!(lanes.at_most(&energies, men, 0), those(&|energy| energy <= 0));
        assert_eq!(lanes.total(&energies, men), men.each().map(|man| i64::from(of(man))).sum::<i64>());
        let count = seed as usize % 40;
        assert_eq!(lanes.first(men, count as u32), Men(men.each().take(count).map(|man| man.0).sum()));
        assert_eq!(lanes.chosen(men, 1 << count), men.each().nth(count).unwrap_or_default());
        let mut after = energies.clone();
        lanes.add(&mut after, men, 7);
        lanes.add_to_all(&mut after, -2);
        let change = |man: Men| if (man & men).any() { 5 } else { -2 };
        assert!(Men::platoon(most_men).each().all(|man| after.0[man.number()] == of(man) + change(man)));
    }
}

#[test]
fn every_kind_of_lanes_agrees_with_doing_each_man_in_turn() {
    agrees(PORTABLE, 63);
    if let Some(simd) = fastest() {
        agrees(Vectors::<_, 5>(simd), 39);
        agrees(Vectors::<_, 8>(simd), 63);
    }
}
