//! Mistakes in a battle's sides, goals and ground, each refused with its line and a likely mend.

use super::scenario_of;

const BATTLE: &str = "extends = 'tibet'
areas.yard = { west = 26, east = 46, north = 16, south = 30 }
sides.raiders = { enters = 'south', goal.take = 'yard' }
sides.garrison = { set_up = 'yard' }
forces.raiders = { swords = 4 }
forces.garrison = { sikhs = 1 }
terrain.wall = { kind = 'wall', corners = [[26, 16], [46, 16], [46, 30], [26, 30]] }
";

#[test]
fn each_mistake_has_its_line_and_its_mend() {
    assert!(scenario_of(BATTLE).unwrap().build().is_ok());
    for (right, wrong, line, mend) in [
        ("west = 26, east = 46", "west = 80, east = 96", 2, "0 to 72"),
        ("east = 46", "east = 90", 2, "0 to 72"),
        ("[46, 30]", "[46, 60]", 7, "0 to 48"),
        ("sikhs = 1", "sikhs = 16", 6, "make the area larger"),
        (
            "kind = 'wall'",
            "kind = 'wall', high = true",
            3,
            "leave a gap",
        ),
        ("take = 'yard'", "take = 'yrad'", 3, "did you mean `yard`"),
        (
            "goal.take = 'yard'",
            "goal.exit = 'south'",
            3,
            "another edge",
        ),
        (
            "enters = 'south'",
            "enters = 'suoth'",
            3,
            "did you mean `south`",
        ),
        (
            "enters = 'south'",
            "set_up = 'yard'",
            4,
            "leave at least an inch",
        ),
        ("set_up = 'yard'", "home = 'north'", 4, "give it `enters"),
        ("forces.garrison", "forces.garison", 6, "garrison"),
    ] {
        let text = BATTLE.replacen(right, wrong, 1);
        let refusal = scenario_of(&text).and_then(|it| it.build().map(drop));
        let told = refusal.expect_err(wrong).to_string();
        assert!(told.contains(&format!("mine.toml:{line}")), "{told}");
        assert!(told.contains(mend), "{told}");
    }
}
