//! What is told of a battle by playing on from it.

use crate::RULESET;
use engine::game::Playouts;
use engine::scenario::Library;
use engine::testing::rows;

#[test]
fn a_course_is_of_the_battle_that_a_run_plays_and_starts_at_the_runs_odds() {
    const BATTLES: u64 = 40;
    const PLAYOUTS: u32 = 25;
    for name in ["guru", "karo-pass"] {
        let library = Library::new(vec![RULESET], configs::files());
        let game = library.scenario(name).unwrap().build().unwrap().game;
        let win = game.layout().victory();
        let turns = game.layout().metric("turns").unwrap();
        let run = rows(&*game, 1, 4_000);
        let mut foretold = 0.0;
        for (row, number) in run.iter().zip(0..BATTLES) {
            let course = game.course(1, number, Playouts::exactly(PLAYOUTS)).unwrap();
            assert_eq!(i64::from(course.is_won), row[win]);
            assert_eq!(course.periods() as i64, row[turns]);
            foretold += course.chance_after(0) / BATTLES as f64;
        }
        let won = run.iter().map(|row| row[win]).sum::<i64>() as f64 / run.len() as f64;
        // Three standard errors at most.
        assert!(
            (foretold - won).abs() < 0.055,
            "{name}: {foretold} for {won}"
        );
        let stakes = game.stakes(1, 0, 4);
        assert!(
            [0, 1]
                .iter()
                .all(|&side| stakes.iter().any(|it| it.side == side))
        );
    }
}
