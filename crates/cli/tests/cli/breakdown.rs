use crate::support::Desk;

#[test]
fn saved_games_give_what_playing_them_gives_on_any_threads() {
    let desk = Desk::new();
    desk.ok("run ammunition --games 70k --seed 4 --rows --json --out o");
    let flags = "--by ammunition --by crossing_date --where 'survival < 90' --metric energy_at_bank --seed 4";
    let played = desk.json(&format!(
        "breakdown ammunition {flags} --games 70k --threads 3"
    ));
    assert_eq!(
        played,
        desk.json(&format!(
            "breakdown ammunition {flags} --games 70k --threads 1"
        ))
    );
    assert_eq!(
        played,
        desk.json(&format!("breakdown o/games.parquet {flags}"))
    );
    assert_eq!(
        played,
        desk.json(&format!(
            "breakdown ammunition --from o/games.parquet {flags}"
        ))
    );

    let (told, warned) = desk.ends(0, "breakdown o/games.parquet --games 9k");
    assert!(
        warned.contains("cannot be replayed") && !told.contains("playtest replay"),
        "{told}"
    );
    assert!(
        told.contains("2,250 breakouts, and counted in 6,750")
            && told.contains("not to say that they cause")
    );
    desk.refuses(
        "breakdown guru --from o/games.parquet",
        &["no column `british_win`"],
    );
    desk.refuses(
        "breakdown ammunition --from o/games.parquet --set force.men=20",
        &["cannot give"],
    );
    desk.refuses(
        "breakdown sittang --from o/scenario.toml",
        &["as saved games"],
    );
}

#[test]
fn a_typical_game_replays_as_one_of_its_group_and_a_small_group_says_so() {
    let desk = Desk::new();
    let rules = "guru --plan british=flank --seed 3";
    let found = desk.json(&format!(
        "breakdown {rules} --by lamas --where 'british_win == 0' --games 300"
    ));
    for group in found["groups"].as_array().unwrap() {
        let game = desk.json(&format!("replay {rules} --game {}", group["typical"]));
        assert_eq!(
            (&game["details"]["lamas"], &game["metrics"]["british_win"]),
            (&group["by"]["lamas"], &0.into())
        );
    }
    let told = desk.ok(&format!(
        "breakdown {rules} --by lamas --by maxim_lost_turn --games 300 --out o --width 89"
    ));
    assert!(
        told.contains("too few to trust")
            && told.contains(&format!("playtest replay {rules} --game")),
        "{told}"
    );
    assert!(
        ["breakdown.pdf", "groups.csv"]
            .iter()
            .all(|file| desk.path("o").join(file).exists())
    );
}
