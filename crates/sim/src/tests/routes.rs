//! The map, and each kind of route.

use super::*;

/// The hexes entered in game `number`, with nothing to stop the march. Rows are split by `/`.
fn path_in(number: u64, map: &str, settings: &str) -> String {
    let settings = format!("map.grid={}; {settings}", map.replace('/', "\n"));
    let game = built(&printed(&settings));
    let mut played = Played::default();
    watch(
        &game,
        1,
        number,
        &mut vec![0; game.layout().width()],
        &mut played,
    );
    let places = played
        .nights
        .iter()
        .filter(|night| night.marching)
        .map(|night| usize::from(night.here.place));
    let hexes = places
        .filter(|&place| place < game.setup.rules.map.hexes())
        .map(|hex| game.setup.rules.map.name(hex));
    hexes.collect::<Vec<_>>().join(" ")
}

fn path(map: &str, settings: &str) -> String {
    path_in(0, map, settings)
}

#[test]
fn even_columns_sit_half_a_hex_further_south() {
    let game = built(&printed(""));
    let map = &game.setup.rules.map;
    let around = |name| {
        let mut names: Vec<_> = map
            .steps(map.find(name).unwrap())
            .map(|hex| map.name(hex))
            .collect();
        names.sort();
        names.join(" ")
    };
    assert_eq!(around("E5"), "D4 D5 E4 E6 F4 F5");
    assert_eq!(around("f5"), "E5 E6 F4 F6 G5 G6");
    assert_eq!(
        [25, 26, 63].map(crate::rules::map::column_name),
        ["Z", "AA", "BL"]
    );
}

#[test]
fn the_historical_policy_keeps_sakurais_timetable() {
    let game = play(&printed("combat.lethality=0"), Rolls::default());
    let date = |day| engine::calendar::long(built(&printed("")).setup.rules.calendar.date(day));
    assert_eq!(
        [5, game.end().road_day, game.end().river_day].map(date),
        ["19 July", "24 July", "27 July"]
    );
}

#[test]
fn without_its_row_it_takes_the_shortest_route() {
    assert_eq!(path("YYYS/..../YYS.", ""), "A3 B3 C3");
}

#[test]
fn each_kind_of_route_seeks_its_own_ground() {
    let map = "PPPPS/CCCCS/TTTTS/CCCCS/YCCVS";
    assert_eq!(path(map, "policy.route=cover"), "A3 B3 C3 D3 E3");
    assert!(path(map, "policy.route=villages").ends_with("D5 E5"));
    assert_eq!(
        path(
            map,
            "policy.route={ paddy = 2, scrub = 2, yomas = 2, village = 2 }"
        ),
        "A2 B2 C2 D2 E2"
    );
    assert_eq!(
        path(map, "policy.route=a1 b1 a1 b1 c2 d1 e1; combat.lethality=0"),
        "A1 B1 A1 B1 C2 D1 E1"
    );
    assert_eq!(path("YYYS/YRYS", "policy.route=road"), "A2 B2 C2 D2");
}

#[test]
fn the_safest_route_follows_the_tables_and_the_energy() {
    let map = "TTTS../....../PPPPPS";
    let safest = "policy.route=safest";
    assert!(path(map, safest).starts_with("A3"));
    assert!(
        path(
            map,
            &format!("{safest}; hazards.paddy_night.artillery=100; hazards.paddy_night.patrol=100")
        )
        .starts_with("A1")
    );
    assert!(
        path(
            map,
            &format!("{safest}; policy.when.night=never; air.hit_open=40")
        )
        .starts_with("A1")
    );
    assert!(
        path(map, &format!("{safest}; energy.start=10")).starts_with("A1"),
        "the paddy would drown them"
    );
    let late = "hazards.road.armour=1; hazards.road.patrol=1; calendar.start=10 August; calendar.end=30 August";
    assert!(
        path("PRS/.../PTS", &format!("{safest}; {late}")).starts_with("A3"),
        "the road has grown deadly"
    );
    assert!(
        path(
            "PRS/.../PTS",
            &format!("{safest}; {late}; hazards.road.rise=0")
        )
        .starts_with("A1")
    );
}

#[test]
fn no_straight_row_beats_the_safest_route() {
    let survival = |route: &str| {
        let game = built(&printed(&format!(
            "policy.route={route}; policy.when.burn=never"
        )));
        totals(&game, 10_000).estimates(game.layout())[0].mean
    };
    let safest = survival("safest");
    assert!((1..=9).all(|row| survival(&format!("row {row}")) < safest + 0.005));
}

#[test]
fn a_random_route_takes_any_step_that_nears_the_river() {
    let paths: std::collections::BTreeSet<_> = (0..60)
        .map(|game| path_in(game, "YYS/YYS", "policy.route=random; combat.lethality=0"))
        .collect();
    assert_eq!(
        Vec::from_iter(paths),
        ["A1 B1 C1", "A1 B1 C2", "A2 B1 C1", "A2 B1 C2", "A2 B2 C2"]
    );
}

#[test]
fn a_switch_changes_route_while_its_condition_holds() {
    let rules =
        "policy.route=row 1; combat.lethality=0; policy.switch.hungry.route=nearest_village";
    let map = "YYYYYS/YYYVYS";
    assert_eq!(
        path(
            map,
            &format!("{rules}; policy.switch.hungry.when=mean_energy < 5")
        ),
        "A1 B1 C1 D1 E1 F1"
    );
    assert_eq!(
        path(map, &format!("{rules}; policy.switch.hungry.when=day > 2")),
        "A1 B1 C2 D2 E2 F2"
    );
}

#[test]
fn a_policy_knows_what_lies_ahead() {
    let start = built(&printed("")).plan.routes.start;
    assert_eq!(
        (
            start.days_to_road,
            start.days_to_river,
            points(start.cost_to_river)
        ),
        (10, 13, 15.0)
    );
}

#[test]
fn routes_are_costed_by_night_only_where_the_policy_would_march_by_night() {
    let cost = |night| {
        points(
            built(&printed(&format!(
                "rulings.night_only_in_paddy=false; {night}"
            )))
            .plan
            .routes
            .start
            .cost_to_river,
        )
    };
    assert_eq!(
        ["", "policy.when.night=always", "policy.when.night=never"].map(cost),
        [15.5, 19.5, 13.0]
    );
}
