use super::{BATTLES, EXAMPLES, OWN_BATTLES, built};
use allocation_counter::measure;

#[test]
fn a_battle_allocates_nothing() {
    for name in BATTLES.into_iter().chain(EXAMPLES).chain(OWN_BATTLES) {
        let game = built(name, &["options.pinning=true"]).game;
        let mut rows = vec![0; 500 * game.layout().width()];
        let mut counts = vec![0; game.layout().counters];
        if name == "karo-dusk" || OWN_BATTLES.contains(&name) {
            // A veteran's set-ups, the rules under a set of modifiers and the ground after a breach are made when play first meets them.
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
