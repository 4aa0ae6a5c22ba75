//! The luck that a search takes out of its averages must itself average nothing.

use super::{EVENTFUL, scenario};
use engine::game::{KINDS_OF_LUCK, Luck};
use engine::testing::rows;

#[test]
fn every_kind_of_luck_averages_nothing_and_noting_it_changes_no_battle() {
    const BATTLES: usize = 6_000;
    let all = [
        scenario("guru", &[""; 0]),
        scenario("karo-pass", &EVENTFUL),
        scenario("guru", &["british.orders.all.charge=range < 12"]),
    ];
    for scenario in all {
        let game = scenario.unwrap().build().unwrap().game;
        let mut noted = vec![0; BATTLES * game.layout().width()];
        let mut luck = vec![Luck::default(); BATTLES];
        game.play_noting_luck(1, 0, &mut noted, &mut luck);
        assert!(noted == rows(&*game, 1, BATTLES as u64).concat());

        let mut kinds_seen = 0;
        for kind in 0..KINDS_OF_LUCK {
            let each = || luck.iter().map(|battle| f64::from(battle[kind]));
            let total: f64 = each().sum();
            let error = each().map(|it| it * it).sum::<f64>().sqrt();
            // Among forty kinds, one passes three and a half standard errors for one seed in fifty.
            assert!(total.abs() <= 3.5 * error, "kind {kind}: {total}, {error}");
            kinds_seen += usize::from(error > 0.0);
        }
        assert!(kinds_seen >= 7, "{kinds_seen}");
    }
}
