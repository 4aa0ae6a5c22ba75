use crate::support::Desk;

#[test]
fn the_file_gives_the_shares_that_were_promised() {
    let desk = Desk::new();
    let found = desk
        .json("levels bring-them-home --share disgrace=20%,honourable=50%,legend=30% --games 10k --out cut");
    let run = desk.json(&format!(
        "run cut/levels.toml --games 10k --seed {}",
        found["fresh_seed"]
    ));
    for level in found["levels"].as_array().unwrap() {
        assert_eq!(
            run["metrics"][format!("level_{}", level["name"].as_str().unwrap())],
            level["share"]
        );
        assert!(
            (level["share"]["mean"].as_f64().unwrap() - level["wanted"].as_f64().unwrap()).abs()
                < 0.06,
            "{level}"
        );
    }
    assert!(desk.path("cut/levels.pdf").exists());
}

#[test]
fn a_battle_has_levels_of_losses_but_no_file() {
    let desk = Desk::new();
    assert!(
        desk.ok("levels guru --metric british_losses --share cheap=50%,dear=50% --games 1k")
            .contains("No scenario file")
    );
    assert!(desk.files("").is_empty());
}

#[test]
fn bad_input_is_refused_before_play() {
    for (line, word) in [
        ("sittang", "--share"),
        ("sittang --share low=20%,high=70%", "90%"),
        ("sittang --share low=50%,high=50% --step 0", "step"),
        ("guru --share low=50%,high=50%", "--metric"),
    ] {
        Desk::new().refuses(&format!("levels {line}"), &[word]);
    }
}
