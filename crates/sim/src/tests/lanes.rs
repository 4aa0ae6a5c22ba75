//! The vector operations against doing each man in turn.

use super::*;
use crate::energy::Energies;
use crate::play::lanes::Vectors;
use engine::dice::fresh_seed;
use engine::simd::fastest;

fn agrees(lanes: impl Lanes, most_men: u32) {
    for seed in 0..200 {
        let men = Men(fresh_seed(seed, 64) | 2) & Men::platoon(most_men);
        let energies = &mut Energies::all(400_000_000);
        for man in Men::platoon(63).each() {
            energies.set(
                man,
                (fresh_seed(seed, man.number() as u64) % 9) as i32 * 100_000_000 - 400_000_000,
            );
        }
        let energies = energies.clone();
        let of = |man: Men| energies.of(man);
        let those = |test: &dyn Fn(i32) -> bool| {
            Men(men
                .each()
                .filter(|&man| test(of(man)))
                .map(|man| man.0)
                .sum())
        };
        let best = men.each().map(of).max().unwrap();
        assert_eq!(
            lanes.strongest(&energies, men),
            (best, those(&|energy| energy == best))
        );
        assert_eq!(
            lanes.at_most(&energies, men, 0),
            those(&|energy| energy <= 0)
        );
        assert_eq!(
            lanes.total(&energies, men),
            men.each().map(|man| i64::from(of(man))).sum::<i64>()
        );
        let count = seed as usize % 40;
        assert_eq!(
            lanes.first(men, count as u32),
            Men(men.each().take(count).map(|man| man.0).sum())
        );
        assert_eq!(
            lanes.chosen(men, 1 << count),
            men.each().nth(count).unwrap_or_default()
        );
        let mut after = energies.clone();
        lanes.add(&mut after, men, 7);
        after.common -= 2;
        let change = |man: Men| if (man & men).any() { 5 } else { -2 };
        assert!(
            Men::platoon(most_men)
                .each()
                .all(|man| after.of(man) == of(man) + change(man))
        );
    }
}

#[test]
fn every_kind_of_lanes_agrees_with_doing_each_man_in_turn() {
    agrees(PORTABLE, 63);
    assert!(
        fastest().is_some() || std::env::consts::ARCH != "aarch64",
        "NEON is unused"
    );
    if let Some(simd) = fastest() {
        agrees(Vectors::<_, 5>(simd), 39);
        agrees(Vectors::<_, 8>(simd), 63);
    }
}

#[test]
fn what_energies_remember_never_misleads() {
    for seed in 0..400 {
        let mut energies = Energies::all(6);
        let mut plain = [6; 64];
        let all = Men::platoon(11);
        for step in 0..12 {
            let draw = |nth: u64| fresh_seed(seed, 10 * step + nth);
            let some = Men(draw(0) & draw(1)) & all;
            let amount = (draw(2) % 5) as i32 - 3;
            let changed = match draw(3) % 4 {
                0 => {
                    energies.common += amount;
                    all
                }
                1 => {
                    some.each()
                        .for_each(|man| energies.set(man, plain[man.number()] + amount));
                    some
                }
                _ => {
                    PORTABLE.add(&mut energies, some, amount);
                    some
                }
            };
            changed.each().for_each(|man| plain[man.number()] += amount);
            let men = Men(draw(4) | 2) & all;
            let those = |test: &dyn Fn(i32) -> bool| {
                Men(men
                    .each()
                    .filter(|man| test(plain[man.number()]))
                    .map(|man| man.0)
                    .sum())
            };
            let best = men.each().map(|man| plain[man.number()]).max().unwrap();
            assert_eq!(
                PORTABLE.strongest(&energies, men),
                (best, those(&|energy| energy == best))
            );
            for limit in -9..9 {
                assert_eq!(
                    PORTABLE.at_most(&energies, men, limit),
                    those(&|energy| energy <= limit)
                );
            }
        }
    }
}
