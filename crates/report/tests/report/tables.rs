use crate::{gallery, names, parquet, text, written};
use engine::estimate::{Estimate, Unit};
use engine::figure::{Axis, Curves, Scale, Series, Style};
use engine::table::{Cell, Table};
use report::{Answer, Look, Theme};
use tempfile::TempDir;

const SHARE: Estimate = Estimate {
    mean: 0.5,
    low: 0.25,
    high: 0.75,
};

fn write(columns: &[&str], rows: Vec<Vec<Cell>>) -> TempDir {
    let tables = vec![
        (&Table {
            rows,
            ..Table::new("t", "Hazards", columns)
        })
            .into(),
    ];
    written(
        &Answer {
            tables,
            ..Answer::default()
        },
        &Look::default(),
    )
}

#[test]
fn numbers_stay_numbers_beside_their_marks() {
    let marked = Cell {
        assumed: true,
        changed: true,
        ..Cell::number(-3.0, "-3")
    };
    let first = vec![
        Cell::text("Shōzō, \"jr\""),
        marked,
        Cell::estimate(SHARE, Unit::Share),
    ];
    let out = write(
        &["who", "roll", "win"],
        vec![first, vec![Cell::text("a|b"), Cell::default()]],
    );
    assert_eq!(
        text(&out, "t.csv"),
        "\u{feff}who,roll,roll_mark,win_mean,win_low,win_high\n\
         \"Shōzō, \"\"jr\"\"\",-3,assumed and changed,0.5,0.25,0.75\na|b,,,,,\n"
    );
    let frame = parquet(&out, "t.parquet");
    assert_eq!(frame["roll"].i64().unwrap().to_vec(), [Some(-3), None]);
    assert_eq!(
        frame["win_high"].f64().unwrap().to_vec(),
        [Some(0.75), None]
    );
    let page = text(&out, "t.md");
    assert!(
        page.contains("| Shōzō, \"jr\" | **-3†** | 50% (25% to 75%) |\n| a\\|b |  |  |\n"),
        "{page}"
    );
}

#[test]
fn formulas_stay_text_in_a_spreadsheet() {
    let typed = ["=1+1", "+x", "-x", "@x", " =x", "<b>"];
    let rows = typed
        .map(Cell::text)
        .into_iter()
        .chain([Cell::number(-1.5, "")])
        .map(|cell| vec![cell]);
    let out = write(&["=sum(a1)"], rows.collect());
    assert_eq!(
        text(&out, "t.csv"),
        "\u{feff}'=sum(a1)\n'=1+1\n'+x\n'-x\n'@x\n' =x\n<b>\n-1.5\n"
    );
    assert_eq!(
        parquet(&out, "t.parquet")["=sum(a1)"].str().unwrap().get(0),
        Some("=1+1")
    );
    assert!(text(&out, "t.md").contains("| &lt;b&gt; |"));
}

#[test]
fn repeated_missing_and_unused_headings_are_written() {
    let out = write(&["a", "a", "a_2"], vec![vec![Cell::number(1.0, "1"); 4]]);
    assert_eq!(text(&out, "t.csv"), "\u{feff}a,a_2,a_2_2,column\n1,1,1,1\n");
    assert_eq!(
        parquet(&write(&["a", "b"], Vec::new()), "t.parquet").shape(),
        (0, 2)
    );
}

#[test]
fn a_figure_keeps_its_name_for_its_data() {
    let series = vec![Series {
        name: "=x".into(),
        points: vec![(196.0, SHARE)],
    }];
    let curves = Curves::new(
        Style::Lines,
        Axis::new("Date", Scale::Date),
        Axis::new("Alive", Scale::Share),
        series,
    );
    let answer = Answer {
        charts: vec![gallery::figure(
            "s",
            "Survival",
            gallery::curves(vec![curves]),
        )],
        data: vec![(&Table::new("s", "", &["a"])).into()],
        files: vec![("scenario.toml".into(), "extends = \"sittang\"\n".into())],
        ..Answer::default()
    };
    let out = written(&answer, &Look::new(Theme::Colour, 60.0).unwrap());
    assert_eq!(
        names(out.path()).join(" "),
        "s-table.csv s-table.parquet s.csv s.pdf s.png s.svg s.txt scenario.toml"
    );
    assert_eq!(
        text(&out, "s.csv"),
        "\u{feff}series,Date,measure,mean,low,high,low_to_high\n'=x,15 July,Alive,0.5,0.25,0.75,95% interval\n"
    );
}
