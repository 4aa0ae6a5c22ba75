use crate::support::Desk;

const LOG: &str = "survival,killed,win,crossing_date\n82%,3,1,27 July\n64%,7,0,28 July\n91%,2,1,\n";

#[test]
fn doubled_lethality_is_exposed_and_found_and_the_fit_is_called_a_calibration() {
    let desk = Desk::new();
    desk.ok(
        "run sittang --set combat.lethality=200 --games 30 --seed 11 --rows csv --json --out table",
    );
    let ask = "check sittang table/games.csv --vary combat.lethality=50..300 --games 30k";
    let found = desk.json(&format!("{ask} --threads 3"));
    assert_eq!(
        (&found["played"], &found["agrees"]),
        (&30.into(), &false.into())
    );
    let [low, high] =
        ["low", "high"].map(|end| found["fit"]["combat.lethality"][end].as_f64().unwrap());
    assert!(
        100.0 < low && low < 200.0 && 200.0 < high,
        "{low} to {high}"
    );
    assert_eq!(found, desk.json(&format!("{ask} --threads 1")));

    let told = desk.ok(ask);
    assert!(
        told.contains("calibration") && !told.contains("valid"),
        "{told}"
    );
    let again =
        desk.json("check playtest-out/sittang-check/calibrated.toml table/games.csv --games 30k");
    assert_eq!(again["agrees"], true);
}

#[test]
fn a_number_that_the_games_say_nothing_of_is_left_alone() {
    let desk = Desk::new();
    desk.write("g.csv", "road_date\n22 July\n22 July\n");
    let found = desk.json("check sittang g.csv --vary scoring.points.burn=0..9 --games 5k");
    assert_eq!(
        found["calibration"]["narrowed"]["scoring.points.burn"],
        false
    );
    assert!(found["calibration"]["set"].as_object().unwrap().is_empty());
    desk.refuses(
        "check sittang g.csv --vary 'hazards.*'",
        &["the limit is 3"],
    );
    desk.refuses(
        "check sittang g.csv --vary rulings.win_needs_arrival",
        &["not a number"],
    );
    desk.refuses("check sittang gone.csv", &["no file gone.csv"]);
}

#[test]
fn the_blank_sheet_can_be_filled_in_and_never_overwrites() {
    let desk = Desk::new();
    desk.ok("check guru --template");
    let filled = desk.read("my-games.csv") + "1,yes,no,no,9\n";
    desk.write("my-games.csv", &filled);
    desk.refuses("check guru my-games.csv --template", &["never overwrites"]);
    assert_eq!(desk.read("my-games.csv"), filled);
    assert_eq!(
        desk.json("check guru my-games.csv --games 2k")["columns"][3]["mean"],
        9.0
    );
}

#[test]
fn a_workbook_is_its_csv_and_a_pack_keeps_it() {
    let desk = Desk::new();
    desk.write("g.csv", LOG);
    // A cover sheet, then a title, percentages, truths and dates as a spreadsheet stores them.
    desk.write("g.xlsx", include_bytes!("games.xlsx"));
    let check = |file| desk.json(&format!("check sittang {file} --games 2k"));
    assert_eq!(check("g.xlsx")["columns"], check("g.csv")["columns"]);

    let questions =
        "questions.table.ask = 'check sittang g.xlsx'\nquestions.lost.ask = 'breakdown sittang'";
    desk.write(
        "s.toml",
        format!("scenarios = ['sittang']\ngames = 2000\nformats = ['svg']\n{questions}"),
    );
    assert_eq!(
        desk.json("report s.toml --out one")["questions"][0]["answer"],
        check("g.xlsx")
    );
    desk.write("g.xlsx", "survival\n3%\n");
    desk.ok("report one/manifest.json --out again");
    assert!(
        desk.files("one") == desk.files("again")
            && desk.path("one/table/check-survival.svg").exists()
    );
    assert_eq!(
        desk.json("report s.toml --out one")["questions"][0]["answer"]["played"],
        1
    );
}

#[test]
fn a_sheet_is_chosen_by_name_here_and_in_a_study() {
    let desk = Desk::new();
    desk.write("g.xlsx", include_bytes!("seasons.xlsx"));
    desk.refuses(
        "check sittang g.xlsx",
        &["“Spring” and “Autumn games”", "--sheet"],
    );
    let ask = "check sittang g.xlsx --sheet 'Autumn games'";
    let found = desk.json(&format!("{ask} --games 2k"));
    assert_eq!(
        (&found["played"], &found["columns"][0]["mean"]),
        (&2.into(), &4.5.into())
    );
    assert_eq!(
        (&found["sheet"], &found["unused"]["sheets"][0]),
        (&"Autumn games".into(), &"Spring".into())
    );
    desk.write(
        "s.toml",
        format!("scenarios = ['sittang']\ngames = 2000\nformats = ['svg']\nquestions.table.ask = \"{ask}\""),
    );
    assert_eq!(
        desk.json("report s.toml --out one")["questions"][0]["answer"],
        found
    );
}

#[test]
fn the_answer_names_the_rows_that_it_passed_over() {
    let desk = Desk::new();
    desk.write(
        "g.csv",
        "Game,Home,Survival\n1,28,82%\n2,22,65%\n3,,0%\n4,,0%\n5,,0%\nGrand Total,50,29%\n",
    );
    let told = desk
        .ok("check sittang g.csv --games 2k")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    for words in [
        "your two games",
        "“Game” and “Home”",
        "filled down: rows 4 to 6.",
        "averages: row 7.",
    ] {
        assert!(told.contains(words), "{told}");
    }
    let unused = &desk.json("check sittang g.csv --games 2k")["unused"];
    assert_eq!(
        unused["rows"][3],
        serde_json::json!({ "row": 7, "why": "total" })
    );
}

#[test]
fn a_side_may_head_several_columns() {
    let desk = Desk::new();
    desk.write(
        "g.csv",
        "Game,British,,Tibetan,\n,Win,Losses,Losses,Fled\n1,✓,3,20,8\n2,,9,30,2\n",
    );
    let found = desk.json("check guru g.csv --games 2k");
    for (name, mean) in [
        ("british_win", 0.5),
        ("british_losses", 6.0),
        ("tibetan_losses", 25.0),
        ("tibetan_fled", 5.0),
    ] {
        let column = found["columns"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["name"] == name);
        assert_eq!(column.unwrap()["mean"], mean, "{name}");
    }
}
