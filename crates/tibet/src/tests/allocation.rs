use super::{BATTLES, built};
use allocation_counter::measure;

#[test]
fn a_battle_allocates_nothing() {
    for name in BATTLES.into_iter().chain(["guru-points", "karo-dusk"]) {
        let game = built(name, &["options.pinning=true"]).game;
        let mut rows = vec![0; 500 * game.layout().width()];
        let mut counts = vec![0; game.layout().counters];
        if name == "karo-dusk" {
            // The rules under a set of modifiers are put together when play first meets it.
            game.play(1, 0, &mut rows, None);
        }
        let played = measure(|| {
            game.play(1, 0, &mut rows, None);
            game.play(1, 0, &mut rows, Some(&mut counts));
        });
        assert_eq!(played.count_total, 0, "{name}");
        assert!(
            measure(|| drop(game.replay(1, 0))).count_total > 0,
            "the allocator is not counting"
        );
    }
}
