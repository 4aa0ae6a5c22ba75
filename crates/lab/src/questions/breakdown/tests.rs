use crate::bands::Bands;
use crate::findings::{Band, Breakdown, Found, Subject};
use crate::toy::{refused, sittang};
use crate::{Prepared, Watch};
use engine::game::NOTHING;
use engine::testing::rows;
use polars::prelude::Int128Chunked;
use request::Request;

const GAMES: u64 = 20_000;

fn asked(flags: &str, watch: &dyn Watch) -> Breakdown {
    let request = Request::parse(
        &format!("breakdown sittang --games {GAMES} {flags}"),
        &["policy"],
    )
    .unwrap();
    match Prepared::new(&request, sittang(&[]).scenario.library())
        .unwrap()
        .answer(watch)
        .found
    {
        Found::Breakdown(found) => found,
        other => panic!("{other:?}"),
    }
}

/// Each game's values as a reader has them, and the place of a column among them.
fn games() -> (Vec<Vec<Option<f64>>>, impl Fn(&str) -> usize) {
    let built = sittang(&[]);
    let columns = Subject::from(&built).columns();
    let cell = |(cell, column): (i64, &crate::findings::Column)| {
        (cell != NOTHING).then(|| column.value(cell))
    };
    let games = rows(&*built.game, 1, GAMES)
        .into_iter()
        .map(|row| row.into_iter().zip(&columns).map(cell).collect());
    (games.collect(), move |name: &str| {
        columns
            .iter()
            .position(|column| column.name == name)
            .unwrap()
    })
}

fn is_in(band: Band, value: Option<f64>) -> bool {
    match (band, value) {
        (Band::Exactly(exact), Some(value)) => value == exact,
        (Band::Between { from, below }, Some(value)) => {
            from.is_none_or(|it| it <= value) && below.is_none_or(|it| value < it)
        }
        (band, value) => band == Band::Empty && value.is_none(),
    }
}

#[test]
fn each_group_is_what_a_plain_count_of_the_rows_gives() {
    let (games, at) = games();
    for by in [
        "crossing_date",
        "face",
        "survival,energy_at_bank",
        "officer_fell_date,win",
        "burned",
    ] {
        let found = asked(
            &format!("--by {by} --where 'survival < 90 and fights >= 1'"),
            &(),
        );
        let kept = || {
            games
                .iter()
                .filter(|game| game[at("survival")] < Some(0.9) && game[at("fights")] >= Some(1.0))
        };
        assert_eq!((found.games, found.kept), (GAMES, kept().count() as u64));
        assert!(
            found.groups.len() <= if by.contains(',') { 100 } else { 20 },
            "{by}"
        );
        for group in &found.groups {
            let belongs = |game: &&Vec<_>| {
                found
                    .by
                    .iter()
                    .zip(&group.bands)
                    .all(|(&at, &band)| is_in(band, game[at]))
            };
            let drowned: Vec<_> = kept()
                .filter(belongs)
                .map(|game| game[at("drowned")].unwrap())
                .collect();
            assert_eq!(group.games, drowned.len() as u64, "{by}: {:?}", group.bands);
            let mean = drowned.iter().sum::<f64>() / drowned.len() as f64;
            assert!((group.means[at("drowned")].unwrap().mean - mean).abs() < 1e-9);
            assert!(
                kept()
                    .filter(belongs)
                    .any(|game| std::ptr::eq(game, &games[group.typical as usize - 1]))
            );
        }
    }
}

#[test]
fn a_game_is_left_out_only_if_an_empty_cell_could_change_the_answer() {
    let (games, at) = games();
    let fell = at("officer_fell_date");
    let early = engine::calendar::parse("24 July").unwrap() as f64;
    let count = |test: &dyn Fn(&Vec<Option<f64>>) -> bool| {
        games.iter().filter(|game| test(game)).count() as u64
    };
    let found = asked(
        "--by win --where 'officer_fell_date < 24 July or drowned > 0'",
        &(),
    );
    assert_eq!(
        found.kept,
        count(&|game| game[fell].is_some_and(|day| day < early) || game[at("drowned")] > Some(0.0))
    );
    assert_eq!(
        found.undecided,
        count(&|game| game[fell].is_none() && game[at("drowned")] == Some(0.0))
    );
    assert!(
        found.undecided > 0
            && asked("--by win --where 'drowned > 34'", &())
                .groups
                .is_empty()
    );
}

#[test]
fn signs_are_counted_in_other_games_than_they_were_found_in() {
    let (games, at) = games();
    let signs = asked("", &()).signs.unwrap();
    assert_eq!(
        (signs.held[0].column, signs.fresh),
        (at("officer_fell_date"), GAMES)
    );
    for sign in &signs.held {
        let with: Vec<_> = games
            .iter()
            .filter(|game| is_in(sign.band, game[sign.column]))
            .collect();
        let lost = with
            .iter()
            .filter(|game| game[at("win")] == Some(0.0))
            .count();
        assert_eq!(sign.lost_with.mean, lost as f64 / with.len() as f64);
        assert!(![at("face"), at("survival"), at("officer_survives")].contains(&sign.column));
    }
    let of_lost = asked("--where 'win == 0'", &()).signs.unwrap();
    assert!(of_lost.of_condition && !signs.of_condition);
    assert_eq!(of_lost.held[0].lost_with, signs.held[0].lost_with);
}

#[test]
fn bands_have_round_edges_and_open_ends() {
    let column = Subject::from(&sittang(&[]))
        .columns()
        .into_iter()
        .find(|it| it.name == "face")
        .unwrap();
    let bands = Bands::new(&column, (-1234..=5678).step_by(7), 16);
    let band = |face: i64| bands.band(&column, bands.of(face * 100));
    assert_eq!(
        band(7),
        Band::Between {
            from: Some(5.0),
            below: Some(10.0)
        }
    );
    assert_eq!(
        band(-90),
        Band::Between {
            from: None,
            below: Some(-10.0)
        }
    );
    assert_eq!(
        band(400),
        Band::Between {
            from: Some(55.0),
            below: None
        }
    );
}

#[test]
fn sums_are_exact_beyond_64_bits_and_pass_over_empty_cells() {
    let large = 1_i128 << 40;
    let cells = vec![large + 1, NOTHING.into(), -large];
    let filled = [true, false, true].into_iter().collect();
    let values = Int128Chunked::from_vec_validity("".into(), cells, Some(filled));
    let sums = super::grouping::moments(&values);
    assert_eq!(sums.count, 2);
    assert_eq!(sums.sum, 1);
    assert_eq!(sums.squares, (1 << 81) + (1 << 41) + 1);
}

#[test]
fn a_stop_leaves_the_games_finished() {
    let found = asked("--by fights", &std::sync::atomic::AtomicBool::new(true));
    assert!((1..GAMES).contains(&found.games) && found.kept == found.games);
}

#[test]
fn bad_questions_are_refused() {
    refused(&[
        ("breakdown raid --by drownd", "did you mean `drowned`"),
        (
            "breakdown raid --by face,drowned,survival",
            "one column or two",
        ),
        (
            "breakdown raid --by face --where 'fce > 3'",
            "did you mean `face`",
        ),
        ("breakdown raid --by face --where 'face > d6'", "--where"),
        ("breakdown raid", "no wins and losses"),
        (
            "breakdown raid --by face --from gone.parquet",
            "there is no file",
        ),
    ]);
}
