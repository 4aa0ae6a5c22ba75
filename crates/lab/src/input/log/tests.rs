use super::{Log, template};
use crate::findings::{NoGame, Subject};
use crate::toy::sittang;
use engine::game::Law;
use std::sync::LazyLock;

static SITTANG: LazyLock<(Vec<crate::findings::Column>, Vec<Law>)> = LazyLock::new(|| {
    let built = sittang(&[]);
    (
        Subject::from(&built).columns(),
        built.game.layout().laws.clone(),
    )
});

pub(super) fn read_sheet(bytes: impl AsRef<[u8]>, sheet: Option<&str>) -> engine::Result<Log> {
    let (columns, laws) = &*SITTANG;
    Log::read("g.csv", bytes.as_ref(), sheet, columns, laws)
}

pub(super) fn read(bytes: impl AsRef<[u8]>) -> engine::Result<Log> {
    read_sheet(bytes, None)
}

pub(super) fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).expect_err("it is refused").to_string()
}

pub(super) fn passed(log: &Log) -> Vec<(u64, NoGame)> {
    log.unused.rows.iter().map(|it| (it.row, it.why)).collect()
}

/// Each of `sheets` must give the games of `clean`.
fn same(clean: &str, sheets: &[&str]) {
    let clean = read(clean).unwrap();
    for sheet in sheets {
        let log = read(sheet).unwrap_or_else(|why| panic!("{sheet}{why}"));
        assert_eq!(
            (&log.columns, &log.games),
            (&clean.columns, &clean.games),
            "{sheet}"
        );
    }
}

#[test]
fn a_sheet_as_people_save_it_is_the_clean_one() {
    let clean =
        read("survival,face,win,crossing_date\n0.8235294,12.5,1,1945-07-27\n1,-3,0,1945-08-01\n")
            .unwrap();
    let [first, second] = [[28.0, 1250.0, 1.0, 208.0], [34.0, -300.0, 0.0, 213.0]]
        .map(|game| game.map(Some).to_vec());
    assert_eq!(clean.games, [first, second]);
    let plain =
        "Survival\tFace\tWin\tCrossing date\r\n82%\t12.5\tY\t27 July\r\n100%\t-3\tN\tAug 1\r\n";
    let utf_16: Vec<u8> = format!("\u{feff}{plain}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let sheets: [&[u8]; 6] = [
        &utf_16,
        b"My games; 2026\n\n;;;\nSURVIVAL;Face;Games won;Day of the crossing\n82;12,5;yes;27.07.1945\n;;;\n100;-3;no;1.8.45\n",
        b"Notes,Won (yes/no),survival %,face,crossing_date\n\"caf\xe9, wet\",TRUE,82 %,12.50,27-Jul\n,FALSE,1.0,-3,01-Aug-26\n",
        b",survival,face,win,crossing_date,drowned\r,0.82,+12.5,1,7/27/2026,\r,1,-3,0,8/1/2026,-\rAverage,0.91,4.75,0.5,,\r",
        b"game,survival,face,win,crossing_date\n1,82.4%,12.5,1,1945-07-27 00:00:00\n2,100%,-3,0,1945-08-01T00:00\n3,,,,\n",
        b"survival,face,win,crossing_date\n\"0,82\",\"12,5\",1,27 July 1945\n1,-3,0,1st August\n\nPlayed at the club\n",
    ];
    for sheet in sheets {
        let log = read(sheet).unwrap_or_else(|why| panic!("{why}"));
        assert_eq!(
            (&log.columns, &log.games),
            (&clean.columns, &clean.games),
            "{}",
            String::from_utf8_lossy(sheet)
        );
    }
    assert_eq!(read(sheets[2]).unwrap().passed_over, ["Notes"]);
    assert_eq!(read("survival\n0,82\n").unwrap().games, [[Some(28.0)]]);
}

#[test]
fn what_is_ambiguous_or_impossible_is_refused_with_its_row() {
    for (sheet, cause) in [
        (
            "survival\n82\n\n\n1\n",
            "row 5, “survival”: `1` could be 1% or 100%",
        ),
        (
            "Title\nkilled\n35\n",
            "row 3, “killed”: `35` is impossible: it runs from 0 to 34",
        ),
        (
            "killed,arrived\n1,2\n10,30\n",
            "row 3 is impossible: it has more men than the 34 who set out",
        ),
        ("survival,drowned\n100%,2\n", "more men than the 34"),
        ("survival,arrived\n82%,20\n", "not the arrivals' share"),
        ("survival\n120%\n", "from 0% to 100%"),
        ("killed\n2.5\n", "not a whole number"),
        ("killed\nlots\n", "`lots` is not a number"),
        ("face\ninf\n", "not a number"),
        ("win\nmaybe\n", "not yes or no"),
        ("crossing_date\n3 March\n", "impossible"),
        ("survival,win\n0,82,1\n", "row 2 has more cells"),
        ("killed,Men killed\n1,1\n", "two columns"),
        ("killed,win\n", "no games"),
        (
            "killed\n3\n7\n4\n14\n",
            "row 5 could be a game, or could sum up",
        ),
        (
            "killed\n14\n3\n7\n4\n",
            "row 2 could be a game, or could sum up",
        ),
        (
            "game,killed\n1,3\n2,7\n3,4\n\n,10\n",
            "row 6 could be a game, or could sum up",
        ),
        (
            "player,killed\nAl,3\nBo,7\nMax,7\n",
            "row 4 could be a game, or could sum up",
        ),
        (
            "game,arrived,survival\n1,28,82%\n2,22,65%\n3,,0%\n",
            "row 4 could be a game, or a formula",
        ),
        (
            "survival\n82%\n65%\n0%\n0%\n0%\n",
            "row 4 could be a game, or a formula",
        ),
        (
            "killed,win\n3,yes\n7,\n2,yes\n",
            "row 3, “win”: no row says “no”",
        ),
        ("killed,win\n3,✗\n7,\n", "only crosses"),
        ("win\n✓\n\n✓\n", "only ticks"),
        (
            "game,win\n1,✓\n2,\n3,✓\n4,\n",
            "row 5 could be a game with no tick",
        ),
        ("survival\n28\n22\n", "`28` could be 28% or 28 of the 34"),
        ("Survival (men)\n82\n", "from 0 to 34"),
        ("Survival (men)\n0.82\n", "not a whole number"),
        ("Killed (per day)\n3\n", "may not be the same"),
        (
            "game,killed,face\n1,3,1\n2,7,5\n,10,4\n",
            "row 4 could be a game, or could sum up",
        ),
        ("Killed (enemy)\n3\n", "may not be the same as “Men killed”"),
        ("a,b\n1,2\n", "no row of headings"),
        ("", "no row of headings"),
        ("PK\x03\x04 and no more", "damaged"),
        (&format!("killed\n{}", "1\n".repeat(2001)), "limit of 2,000"),
    ] {
        let told = read(sheet)
            .err()
            .unwrap_or_else(|| panic!("{sheet} is accepted"))
            .to_string();
        assert!(told.contains(cause), "{sheet}: {told}");
    }
}

#[test]
fn every_heading_of_the_blank_sheet_is_read_back_as_its_own_column() {
    let built = sittang(&["counters.rum.title==SUM(A1)", "counters.tots.title=Face"]);
    let columns = Subject::from(&built).columns();
    let sheet = template(&columns);
    assert!(!sheet.contains("=SUM") && sheet.contains("Men killed"));
    for (at, column) in columns.iter().enumerate() {
        let cell = column.show(
            column
                .value(*column.range.start())
                .max(if column.is_whole() { f64::MIN } else { 0.0 }),
        );
        let filled = format!("{sheet}1{}{cell}\n", ",".repeat(at + 1));
        assert_eq!(
            Log::read("g.csv", filled.as_bytes(), None, &columns, &[])
                .unwrap()
                .columns,
            [at]
        );
    }
}

#[test]
fn a_total_is_no_game_whatever_its_label() {
    let games = "Game,Survival,Killed,Won\n1,82%,4,yes\n2,65%,7,no\n3,91%,3,yes\n";
    for foot in [
        "Grand Total,,14,",
        "TOTALS:,,99,2",
        "Total (3 games),,14,",
        "Total killed,,14,",
        "Std. dev.,13%,2.1,",
        "Club total,,14,",
        "Gesamt,79%,14,2",
        "Win rate,,,67%",
        "Best,91%,3,",
        ",,14,",
        ",79.3%,4.67,0.67",
        "3,238%,14,2",
        ",79.41%,14,",
    ] {
        let log = read(format!("{games}{foot}\n")).unwrap_or_else(|why| panic!("{foot}: {why}"));
        assert_eq!(log.games, read(games).unwrap().games, "{foot}");
        assert_eq!(passed(&log), [(5, NoGame::Total)], "{foot}");
    }
    same(
        "killed\n3\n7\n4\n",
        &[
            "killed\n3\n7\n4\n\n14\n",
            "killed\n3\n7\n4\n4.67\n",
            "killed\n3\n7\n4\n14\n4.67\n",
            "killed,notes\n3,\n7,\n4,\n14,total\n",
            "player,killed\nAl,3\nBo,7\nCy,4\n,14\n",
            "player,killed\nAl,3\nAl,7\nAl Total,10\nMax,4\nMax Total,4\nGrand Total,14\n",
            "game,killed\n,14\n1,3\n2,7\n3,4\n",
            "game,killed\n1,3\n2,7\n,10\n3,4\n,14\n",
        ],
    );
    same(
        "killed,win\n3,1\n7,0\n4,1\n",
        &["killed,win\n3,1\n7,0\n4,1\n14,2\n"],
    );
}

#[test]
fn a_game_that_looks_like_a_total_is_still_a_game() {
    same(
        "killed\n3\n7\n10\n1\n",
        &[
            "game,killed\n1,3\n2,7\n3,10\n4,1\n",
            "notes,killed\nA fair start,3\nTotal disaster,7\n,10\nAn average sort of night,1\n",
            "game,killed,luck\n1,3,good\n2,7,average\n3,10,average\n4,1,good\n",
            "player,killed\nAl,3\nMax,7\nBo,10\nAl,1\n",
            "game,killed\n1,3\n2,7\n3,10\n,1\n",
        ],
    );
    assert_eq!(
        read("game,killed\n1,3\n2,7\n3,10\n").unwrap().games.len(),
        3
    );
    assert_eq!(read("killed\n3\n5\n4\n").unwrap().games.len(), 3);
}

#[test]
fn no_simulated_game_is_passed_over_and_no_total_of_them_is_counted() {
    let built = sittang(&[]);
    let columns = &SITTANG.0;
    let place = |name: &str| {
        columns
            .iter()
            .position(|column| column.name == name)
            .unwrap()
    };
    let mut rows = vec![0; 3_000 * columns.len()];
    built.game.play(7, 0, &mut rows, None);
    let rows: Vec<_> = rows
        .chunks(columns.len())
        .map(|row| ["arrived", "killed", "win"].map(|it| row[place(it)]))
        .collect();
    for games in rows.chunks(6) {
        let line = |[arrived, killed, win]: [i64; 3]| format!("{arrived},{killed},{win}\n");
        let total = line([0, 1, 2].map(|nth| games.iter().map(|game| game[nth]).sum()));
        let plain: String = games.iter().copied().map(line).collect();
        let numbered: String = games
            .iter()
            .zip(1..)
            .map(|(&game, number)| format!("{number},{}", line(game)))
            .collect();
        for sheet in [
            format!("arrived,killed,win\n{plain}{total}"),
            format!("game,arrived,killed,win\n{numbered}"),
            format!("game,arrived,killed,win\n{numbered},{total}"),
        ] {
            assert_eq!(
                read(&sheet)
                    .unwrap_or_else(|why| panic!("{sheet}{why}"))
                    .games
                    .len(),
                6,
                "{sheet}"
            );
        }
    }
}

#[test]
fn headings_may_take_several_rows_and_give_units() {
    let games = "1,28,3,yes\n2,22,7,no\n";
    let sheets = [
        "Game,Survival (men),Killed (men),Won (Y/N)\n",
        "Game,Survival [out of 34],Killed,Won?\n",
        "Game,Survival in men,Killed,Won\n",
        "Game,Survival,Killed,Won\n,men,men,yes/no\n",
        "Game,Survival (men),Losses,Result\n,,Killed,Won\n",
        "Club games\n,,Men,\n#,Survival (men),Killed,Won\n",
        "Game,Survival,Men,Result\n,,killed,Won\n,(men),,\n",
    ];
    let sheets = sheets.map(|headings| format!("{headings}{games}"));
    same(
        "survival,killed,win\n82%,3,1\n65%,7,0\n",
        &sheets.each_ref().map(String::as_str),
    );
    same(
        "survival\n82%\n65%\n",
        &[
            "survival\n28/34\n22 of 34\n",
            "% survival\n82\n65\n",
            "Survival,\nMen,%\n28,82\n22,65\n",
        ],
    );
    assert_eq!(read("Survival (%)\n29\n").unwrap().games, [[Some(10.0)]]);
    let log = read("Killed,Killed %,Drowned (mules)\n3,9,1\n").unwrap();
    assert_eq!((log.games, log.warnings.len()), (vec![vec![Some(3.0)]], 2));
}

#[test]
fn rows_filled_down_ahead_of_their_games_are_no_games() {
    same(
        "survival,win\n82%,1\n65%,0\n",
        &[
            "Game,Home,Survival,Won\n1,28,82%,yes\n2,22,65%,no\n3,,0%,no\n4,,0%,no\n",
            "Lost,Survival,Won\n6,82%,yes\n12,65%,no\n,100%,yes\n,100%,yes\n,100%,yes\n",
            "Of,Survival,Won\n34,82%,yes\n34,65%,no\n,#DIV/0!,\n,#DIV/0!,\n",
            "Game,Survival,Won\n1,82%,TRUE\n2,65%,FALSE\n3,,FALSE\n4,,FALSE\n5,,FALSE\n",
            "Game,Home,Survival,Won\n1,28,82%,yes\n2,,0%,\n3,22,65%,no\n4,,0%,\n5,,0%,\nAverage,25,29%,\n",
        ],
    );
    for real in [
        "arrived,survival\n28,82%\n0,0%\n22,65%\n",
        "survival,killed,notes\n82%,3,\n65%,7,\n0%,,wiped out\n",
    ] {
        assert_eq!(read(real).unwrap().games.len(), 3, "{real}");
    }
}

#[test]
fn a_gap_among_ticks_is_a_no() {
    same(
        "killed,win\n3,1\n7,0\n2,1\n",
        &[
            "killed,win\n3,✓\n7,\n2,✔️\n",
            "killed,win\n3,x\n7,-\n2,X\nTotal,2\n",
            "killed,win\n3,✓\n7,x\n2,✓\n",
            "killed,win\n3,✅\n7,❌\n2,✅\n",
            "killed,win\n3,W\n7,L\n2,W\n",
        ],
    );
    same("win\n1\n0\n1\n", &["game,win\n1,✓\n2,\n3,✓\n"]);
    same(
        "killed,win\n3,1\n7,n/a\n2,0\n",
        &[
            "killed,win\n3,✓\n7,\n2,✗\n",
            "killed,win\n3,yes\n7,\n2,no\n",
        ],
    );
}

#[test]
fn every_column_and_row_is_used_or_named() {
    let log = read(
        "Club\nGame;Killed;;Face;Notes\n1;3;a;;\n2;;;;rained off\nGame;Killed;;Face;Notes\n3;4;;?;\nThat is all\n",
    );
    let log = log.unwrap();
    assert_eq!(log.games.len(), 2);
    assert_eq!(log.passed_over, ["Game", "Column C", "Notes"]);
    assert_eq!(log.unused.empty_columns, ["Face"]);
    assert_eq!(
        passed(&log),
        [
            (1, NoGame::Title),
            (4, NoGame::NoResults),
            (5, NoGame::Headings),
            (7, NoGame::Remark)
        ]
    );
}
