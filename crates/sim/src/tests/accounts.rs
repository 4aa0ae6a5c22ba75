//! The account of a game says why it scored what it did.

use super::{built, printed};
use engine::game::{Narrate, Play};

/// The end of each of a few accounts, with a way to read that game's row.
fn check(settings: &str, test: impl Fn(&str, &dyn Fn(&str) -> i64)) {
    let game = built(&printed(settings));
    let layout = game.layout();
    let details = layout.details.iter().map(|it| &it.name);
    let names: Vec<_> = layout
        .metrics
        .iter()
        .map(|it| &it.name)
        .chain(details)
        .collect();
    for number in 0..60 {
        let replay = game.replay(1, number);
        let column = |name: &str| replay.row[names.iter().position(|it| *it == name).unwrap()];
        test(replay.story.last().unwrap(), &column);
    }
}

#[test]
fn each_part_of_the_score_is_the_articles_price() {
    check("", |story, column| {
        let left = column("left_behind");
        let lost = format!(" {} for {left} m", 3 * left);
        assert_eq!(story.contains(&lost), left > 0, "{story}");
        let arrives = column("officer_survives") == 1;
        assert_eq!(
            story.contains("3 for the officer's arrival"),
            arrives,
            "{story}"
        );
        assert!(!story.contains("the rest of the scoring"), "{story}");
        if column("win") == 0 {
            assert_eq!(story.contains("the officer to arrive"), !arrives, "{story}");
            assert_eq!(
                story.contains("face of at least 0"),
                column("face") < 0,
                "{story}"
            );
        }
    });
}

#[test]
fn a_loss_is_put_down_to_the_authors_own_condition() {
    check("scoring.win=arrived>=30", |story, column| {
        let is_blamed = story.ends_with("a loss, since a win needs 30 men brought in.");
        assert_eq!(is_blamed, column("arrived") < 30, "{story}");
    });
}
