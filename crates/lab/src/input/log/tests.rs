use super::{Log, template};
use crate::findings::Subject;
use crate::toy::sittang;

fn read(bytes: impl AsRef<[u8]>) -> engine::Result<Log> {
    let built = sittang(&[]);
    Log::read("g.csv", bytes.as_ref(), &Subject::from(&built).columns(), &built.game.layout().laws)
}

#[test]
fn a_sheet_as_people_save_it_is_the_clean_one() {
    let clean =
        read("survival,face,win,crossing_date\n0.8235294,12.5,1,1945-07-27\n1,-3,0,1945-08-01\n").unwrap();
    let [first, second] =
        [[28.0, 1250.0, 1.0, 208.0], [34.0, -300.0, 0.0, 213.0]].map(|game| game.map(Some).to_vec());
    assert_eq!(clean.games, [first, second]);
    let plain = "Survival\tFace\tWin\tCrossing date\r\n82%\t12.5\tY\t27 July\r\n100%\t-3\tN\tAug 1\r\n";
    let utf_16: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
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
        ("survival\n82\n\n\n1\n", "row 5, “survival”: `1` could be 1% or 100%"),
        ("Title\nkilled\n35\n", "row 3, “killed”: `35` is impossible: it runs from 0 to 34"),
        ("killed,arrived\n1,2\n10,30\n", "row 3 is impossible: it has more men than the 34 who set out"),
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
        ("a,b\n1,2\n", "no row of headings"),
        ("", "no row of headings"),
        ("PK\x03\x04 and no more", "no sound .xlsx"),
        (&format!("killed\n{}", "1\n".repeat(2001)), "limit of 2,000"),
    ] {
        let told = read(sheet).err().unwrap_or_else(|| panic!("{sheet} is accepted")).to_string();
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
        let cell = column.show(column.value(*column.range.start()).max(if column.is_whole() {
            f64::MIN
        } else {
            0.0
        }));
        let filled = format!("{sheet}1{}{cell}\n", ",".repeat(at + 1));
        assert_eq!(Log::read("g.csv", filled.as_bytes(), &columns, &[]).unwrap().columns, [at]);
    }
}
