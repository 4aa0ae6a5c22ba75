//! The maps of a battle, and the words for places on them.

use super::{built, scenario_of, setup_with, totals};
use crate::geometry::point;
use crate::results::whereabouts;
use engine::figure::{Drawing, Figure, Land, Masonry, Plot, Shape, Tone};
use engine::scenario::Built;

fn drawing(figure: &Figure) -> &Drawing {
    match &figure.plot {
        Plot::Drawing(drawing) => drawing,
        _ => panic!("{} is not a drawing", figure.name),
    }
}

fn names(figure: &Figure) -> Vec<&str> {
    let shapes = drawing(figure).shapes.iter();
    let names = shapes.filter_map(|shape| match shape {
        Shape::Name { text, .. } => Some(text.as_str()),
        _ => None,
    });
    names.collect()
}

fn column<'f>(figure: &'f Figure, name: &str) -> impl Iterator<Item = String> + use<'f> {
    let data = &drawing(figure).data;
    let nth = data.columns.iter().position(|it| it == name).unwrap();
    data.rows.iter().map(move |row| row[nth].show())
}

fn fallen(built: &Built, games: usize) -> Figure {
    let mut extras = built.game.describe(&totals(built, games), &[]).extras;
    extras.pop_if(|it| it.name == "fallen").unwrap()
}

#[test]
fn a_place_is_told_by_the_ground() {
    for (battle, x, y, words) in [
        ("karo-pass", 9.0, 15.0, "in the west sangar"),
        ("karo-pass", 30.0, 10.0, "at the wall"),
        ("karo-pass", 60.0, 40.0, "on the east hill"),
        ("karo-pass", 36.0, 4.0, "north of the wall"),
        ("karo-pass", 36.0, 46.0, "south of the wall"),
        ("karo-pass", 21.0, 46.0, "near the west hill"),
        ("chamdo", 47.0, 44.0, "on the east bank"),
        ("chamdo", 62.0, 24.0, "in the town"),
        ("chamdo", 33.0, 39.0, "at the ford"),
        ("chamdo", 24.0, 4.0, "west of the river"),
    ] {
        let terrain = &setup_with(battle, ["attack", "defend"], &[]).ground.terrain;
        assert_eq!(whereabouts(terrain, 0, point(x, y)), words);
    }
}

#[test]
fn the_players_map_names_the_ground_and_gives_no_plan_away() {
    let map = built("gyantse-jong", &[]).game.players_map().unwrap();
    for name in [
        "Wall",
        "Gate",
        "Crag",
        "Town",
        "The keep",
        "Curtain",
        "The fort",
        "British goal",
    ] {
        assert!(names(&map).contains(&name), "{name}");
    }
    let has = |wanted: Tone| {
        drawing(&map).shapes.iter().any(|shape| {
            matches!(*shape, Shape::Area { tone, .. } | Shape::Line { tone, .. } if tone == wanted)
        })
    };
    assert!(has(Tone::Land(Land::Fort)) && has(Tone::Wall(Masonry::Weak)) && has(Tone::Zone(1)));
    assert!(!has(Tone::Series(0)) && !has(Tone::Series(1)));

    let [usual, moved] =
        [&[][..], &["tibetan.orders.rifles.start.x=12"]].map(|it| built("guru", it).game);
    assert_ne!(usual.board(), moved.board());
    assert_eq!(usual.players_map(), moved.players_map());
}

#[test]
fn every_loss_is_on_the_map_of_the_fallen() {
    for battle in ["karo-pass", "chang-lo"] {
        let built = built(battle, &[]);
        let figure = fallen(&built, 40);
        let layout = built.game.layout();
        let estimates = totals(&built, 40).estimates(layout);
        for side in ["British", "Tibetan"] {
            let lost = column(&figure, "Figures lost in the average battle");
            let own = column(&figure, "Side")
                .zip(lost)
                .filter(|(it, _)| it == side);
            let mapped: f64 = own.map(|(_, lost)| lost.parse::<f64>().unwrap()).sum();
            let metric = layout.metric(&format!("{}_losses", side.to_lowercase()));
            assert!((mapped - estimates[metric.unwrap()].mean).abs() < 1e-9);
        }
    }
}

#[test]
fn men_who_never_leave_a_place_fall_there() {
    let text = "extends = 'tibet'
        victory.turns = 1
        terrain.copse = { kind = 'wood', west = 48, east = 72, north = 0, south = 9 }
        sides.british = { enters = 'south' }
        sides.tibetan = { set_up = 'copse' }
        forces = { british.sikhs = 1, tibetan.swords = 1 }
        british.orders.all = { halt = 'always', hold_fire = 'always' }
        events.shell = { moment = 'start', who = 'tibetan', hits = 3 }";
    let figure = fallen(&scenario_of(text).unwrap().build().unwrap(), 500);
    assert_eq!(figure.title, "The Tibetans lose most heavily in the copse");
    assert!(column(&figure, "Inches from west").all(|x| x.parse::<f64>().unwrap() > 48.0));
}

#[test]
fn the_panels_run_from_the_set_up_to_the_last_turn() {
    for limit in [1, 2, 3, 20] {
        let built = built("guru", &[&format!("victory.turns={limit}")]);
        for game in 0..5 {
            let replay = built.game.replay(1, game);
            let turns = replay.chapters.len() - 1;
            let panels = replay.panels.unwrap();
            let shapes = drawing(&panels).shapes.iter();
            let count = shapes
                .filter(|it| matches!(it, Shape::Panel { .. }))
                .count();
            assert_eq!(count, (turns + 1).min(4));
            let shown =
                Vec::from_iter(column(&panels, "Turn").map(|it| it.parse::<usize>().unwrap()));
            assert!(shown.is_sorted());
            assert_eq!((shown[0], shown[shown.len() - 1]), (0, turns));
        }
    }
}
