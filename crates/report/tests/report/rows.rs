use crate::{names, parquet, text};
use engine::game::{Detail, DetailForm, Metric, NOTHING};
use lab::findings::Subject;
use polars::prelude::{CsvWriter, SerWriter};
use report::Folder;
use report::frame::{RowFormat, Rows};
use tempfile::{TempDir, tempdir};

fn subject() -> Subject {
    let metrics = vec![
        Metric::count("face", "", 99),
        Metric::share("survival", "", 8),
        Metric::share("win", "", 1),
    ];
    let details = vec![Detail::new("crossed", "", DetailForm::Date, 1..=400)];
    Subject {
        metrics,
        details,
        year: 1945,
        ..Subject::default()
    }
}

fn write(format: RowFormat, values: &[i64], rows_a_block: usize) -> TempDir {
    let out = tempdir().unwrap();
    let mut folder = Folder::open(out.path()).unwrap();
    let mut rows = Rows::create(&mut folder, format, &subject()).unwrap();
    for (nth, block) in values.chunks(rows_a_block * 4).enumerate() {
        rows.push((nth * rows_a_block + 1) as u64, block).unwrap();
    }
    rows.finish(&mut folder).unwrap();
    folder.commit().unwrap();
    out
}

#[test]
fn each_kind_reads_back() {
    let values = [[-3, 2, 1, 196], [NOTHING; 4], [7, 8, 0, 366]].concat();
    assert_eq!(
        text(&write(RowFormat::Csv, &values, 2), "games.csv"),
        "\u{feff}game,face,survival,win,crossed\n1,-3,0.25,1,1945-07-15\n2,,,,\n3,7,1.0,0,1946-01-01\n"
    );
    let frame = parquet(&write(RowFormat::Parquet, &values, 2), "games.parquet");
    assert_eq!(
        frame["game"].i64().unwrap().to_vec(),
        [Some(1), Some(2), Some(3)]
    );
    assert_eq!(
        frame["survival"].f64().unwrap().to_vec(),
        [Some(0.25), None, Some(1.0)]
    );
    assert_eq!(frame["crossed"].str().unwrap().get(0), Some("1945-07-15"));
    assert_eq!(
        parquet(&write(RowFormat::Parquet, &[], 1), "games.parquet").shape(),
        (0, 5)
    );
}

#[test]
fn bytes_do_not_depend_on_the_blocks() {
    let values: Vec<_> = (0..70_000)
        .flat_map(|game| [game % 41 - 20, game % 9, game % 2, 200 + game % 7])
        .collect();
    for (format, name) in [
        (RowFormat::Csv, "games.csv"),
        (RowFormat::Parquet, "games.parquet"),
    ] {
        let [small, large] = [999, 70_000]
            .map(|size| std::fs::read(write(format, &values, size).path().join(name)).unwrap());
        assert!(small == large, "{name}");
    }
    let frame = parquet(&write(RowFormat::Parquet, &values, 4096), "games.parquet");
    assert_eq!(
        (frame.height(), frame["face"].i64().unwrap().get(69_999)),
        (70_000, Some(69_999 % 41 - 20))
    );
}

#[test]
fn parquet_holds_what_csv_does_however_varied_a_column_is() {
    // These have few different values, many, and a whole batch of them; and one column has nothing in it.
    for (games, kinds) in [
        (1, 1),
        (700, 256),
        (700, 257),
        (65_536, 65_536),
        (65_545, 5_000),
    ] {
        let row = |game: i64| {
            let face = (game % kinds - 9) * 4096;
            [
                face,
                if game % 11 < 4 { NOTHING } else { game % 9 },
                NOTHING,
                200 + game % 300,
            ]
        };
        let values: Vec<_> = (0..games).flat_map(row).collect();
        let mut frame = parquet(&write(RowFormat::Parquet, &values, 999), "games.parquet");
        let mut bytes = Vec::new();
        CsvWriter::new(&mut bytes)
            .include_bom(true)
            .finish(&mut frame)
            .unwrap();
        assert!(
            bytes == text(&write(RowFormat::Csv, &values, 999), "games.csv").as_bytes(),
            "{games} of {kinds}"
        );
    }
}

#[test]
fn unfinished_rows_are_never_committed() {
    let out = tempdir().unwrap();
    let mut folder = Folder::open(out.path()).unwrap();
    let mut rows = Rows::create(&mut folder, RowFormat::Csv, &subject()).unwrap();
    rows.push(1, &[1, 2, 1, 196]).unwrap();
    drop(rows);
    folder.commit().unwrap();
    assert!(names(out.path()).is_empty());
}
