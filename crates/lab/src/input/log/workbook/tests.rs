//! LibreOffice saved the three `club` samples. Each `unsaved` one is named for the library that wrote it.

use super::super::tests::{passed, read, read_sheet, refusal};
use super::formula::Reach;
use crate::findings::NoGame;
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;

const XLSX: &[u8] = include_bytes!("samples/club.xlsx");
const ODS: &[u8] = include_bytes!("samples/club.ods");
const XLS: &[u8] = include_bytes!("samples/club.xls");

/// The zip with the first `old` in one of its parts replaced.
fn edited(zip: &[u8], part: &str, old: &str, new: &str) -> Vec<u8> {
    let mut from = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    let mut to = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut text = String::new();
    from.by_name(part)
        .unwrap()
        .read_to_string(&mut text)
        .unwrap();
    assert!(text.contains(old), "{part} has no {old}");
    to.start_file(
        part,
        SimpleFileOptions::default().compression_level(Some(1)),
    )
    .unwrap();
    to.write_all(text.replacen(old, new, 1).as_bytes()).unwrap();
    for index in 0..from.len() {
        let other = from.by_index(index).unwrap();
        if other.name().unwrap() != part {
            to.raw_copy_file(other).unwrap();
        }
    }
    to.finish().unwrap().into_inner()
}

fn record(kind: u16, body: &[u8]) -> Vec<u8> {
    [
        &kind.to_le_bytes(),
        &(body.len() as u16).to_le_bytes(),
        body,
    ]
    .concat()
}

/// An .xls with these records for the whole book, and one sheet of these cells.
fn xls(globals: &[u8], cells: &[u8]) -> Vec<u8> {
    let beginning = |kind| record(0x0809, &[0, 6, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let sheet = |offset: usize| {
        record(
            0x85,
            &[&(offset as u32).to_le_bytes()[..], &[0, 0, 1, 0, b'a']].concat(),
        )
    };
    let book = |offset| [&beginning(5), globals, &sheet(offset), &record(0x0a, &[])].concat();
    let stream = [
        &book(book(0).len()),
        &beginning(16),
        cells,
        &record(0x0a, &[]),
    ]
    .concat();
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook")
        .unwrap()
        .write_all(&stream)
        .unwrap();
    file.into_inner().into_inner()
}

#[test]
fn a_club_workbook_gives_its_three_games_in_every_format() {
    let clean = "survival,arrived,killed,win,crossing_date\n82%,28,3,1,27 July\n65%,22,7,0,28 July\n91%,31,2,1,\n";
    for book in [XLSX, ODS, XLS] {
        let log = read(book).unwrap();
        assert_eq!(log.games, read(clean).unwrap().games);
        assert_eq!(log.sheet.as_deref(), Some("Games"));
        assert_eq!(log.unused.sheets, ["Old", "Summary"]);
        assert_eq!(log.passed_over, ["Game", "Odds"]);
        assert_eq!(
            passed(&log),
            [
                (1, NoGame::Title),
                (7, NoGame::Unplayed),
                (8, NoGame::Unplayed),
                (9, NoGame::Total)
            ]
        );
        assert_eq!(read_sheet(book, Some("old")).unwrap().means()[0], 17.0);
        assert!(
            read_sheet(book, Some("New"))
                .unwrap_err()
                .to_string()
                .contains("“Old”, “Games” and “Summary”")
        );
    }
}

#[test]
fn a_sheet_is_never_chosen_from_several_nor_from_the_hidden() {
    let shown = edited(
        XLSX,
        "xl/workbook.xml",
        r#"state="hidden""#,
        r#"state="visible""#,
    );
    assert!(refusal(shown).contains("several sheets: “Old” and “Games”"));
    let hidden = edited(
        XLSX,
        "xl/workbook.xml",
        r#"state="visible""#,
        r#"state="veryHidden""#,
    );
    assert!(refusal(hidden).contains("hidden, on “Old” and “Games”"));
    assert!(
        read_sheet("killed\n1\n", Some("Games"))
            .unwrap_err()
            .to_string()
            .contains("no workbook")
    );
}

#[test]
fn a_formula_with_no_saved_value_is_refused() {
    let books: [&[u8]; 4] = [
        include_bytes!("samples/unsaved-openpyxl.xlsx"),
        include_bytes!("samples/unsaved-xlsxwriter.xlsx"),
        include_bytes!("samples/unsaved-xlwt.xls"),
        include_bytes!("samples/unsaved-odfpy.ods"),
    ];
    for book in books {
        let told = refusal(book);
        assert!(
            told.contains("row 2, “Survival”: its formula has no saved value"),
            "{told}"
        );
    }
}

#[test]
fn an_error_matters_only_in_a_result() {
    let sheet = "xl/worksheets/sheet2.xml";
    assert_eq!(
        read(edited(XLSX, sheet, "#DIV/0!", "#ERROR!"))
            .unwrap()
            .games
            .len(),
        3
    );
    let spoilt = edited(XLSX, sheet, r#"t="n"><v>7</v>"#, r#"t="e"><v>#REF!</v>"#);
    assert!(refusal(spoilt).contains("row 5, “Men Killed”: `#REF!` is not a number"));
}

#[test]
fn a_formula_reaches_its_row_its_column_or_elsewhere() {
    for (formula, reach) in [
        ("B5/$H$1", Reach::OwnRow(vec![1..=1])),
        ("of:=1-SUM([.$A5:.B5])/34", Reach::OwnRow(vec![0..=1])),
        ("IF(AA5>0,\"D5!\",0)", Reach::OwnRow(vec![26..=26])),
        ("SUM(C2:C4)/B5", Reach::OwnColumn),
        ("of:=AVERAGE([.C$2:.C4])", Reach::OwnColumn),
        ("SUBTOTAL(109,Games[Killed])", Reach::OwnColumn),
        ("Raw!B5", Reach::Elsewhere),
        ("of:=[$Raw.B5]", Reach::Elsewhere),
        ("3+2", Reach::Elsewhere),
        ("TRUE()", Reach::Elsewhere),
    ] {
        assert_eq!(Reach::new(formula, 4, 2), reach, "{formula}");
    }
}

#[test]
fn a_zip_that_would_swell_is_refused_and_a_false_claim_is_ignored() {
    let long = "x".repeat(30_000);
    let sheet = |book: &[u8], rows: String| {
        edited(
            book,
            "xl/worksheets/sheet3.xml",
            "</sheetData>",
            &format!("{rows}</sheetData>"),
        )
    };
    let wordy = edited(
        XLSX,
        "xl/sharedStrings.xml",
        ">Survival<",
        &format!(">{long}<"),
    );
    let fonts = edited(XLSX, "xl/styles.xml", "Calibri", &long);
    let row = |row: &str, cell: &str, text: &str| {
        let cell = format!(
            r#"<table:table-cell office:value-type="string" {cell}>{text}</table:table-cell>"#
        );
        let row = format!(
            r#"</table:table><table:table table:name="a"><table:table-row {row}>{cell}</table:table-row></table:table>"#
        );
        edited(ODS, "content.xml", "</table:table>", &row)
    };
    let [rows, columns] =
        ["rows", "columns"].map(|it| format!(r#"table:number-{it}-repeated="9000""#));
    let sheets = r#"<sheet name="a" r:id="rId2"/>"#.repeat(100) + "</sheets>";
    for (book, limit) in [
        (
            sheet(&wordy, r#"<row><c t="s"><v>0</v></c></row>"#.repeat(1_000)),
            "20 MB",
        ),
        (
            sheet(
                XLSX,
                (9..99)
                    .map(|row| format!(r#"<row><c r="XFD{row}"><v>1</v></c></row>"#))
                    .collect(),
            ),
            "cells",
        ),
        (sheet(XLSX, " ".repeat(20_000_000)), "20 MB"),
        (
            edited(
                &fonts,
                "xl/styles.xml",
                "</cellXfs>",
                &(r#"<xf fontId="0"/>"#.repeat(999) + "</cellXfs>"),
            ),
            "20 MB",
        ),
        (
            edited(XLSX, "xl/workbook.xml", "</sheets>", &sheets),
            "100 sheets",
        ),
        (row(&rows, &columns, "1"), "cells"),
        (row(&rows, "", &long), "20 MB"),
        (row("", &columns, r#"<text:s text:c="30000"/>"#), "20 MB"),
    ] {
        let told = refusal(book);
        assert!(
            told.contains("larger than the limit") && told.contains(limit),
            "{told}"
        );
    }
    let claim = edited(
        XLSX,
        "xl/sharedStrings.xml",
        r#"uniqueCount=""#,
        r#"uniqueCount="40000000"#,
    );
    assert_eq!(read(claim).unwrap().games.len(), 3);
}

#[test]
fn an_xls_that_would_swell_is_refused() {
    // A long string, narrow in one record and wide in the next; "Killed"; and "3".
    let strings = [
        record(
            0xfc,
            &[&[0; 8][..], &12_000_u16.to_le_bytes(), &[0], &[b'x'; 8_000]].concat(),
        ),
        record(
            0x3c,
            &[
                &[1][..],
                &[b'x', 0].repeat(4_000),
                b"\x06\0\0Killed\x01\0\x003",
            ]
            .concat(),
        ),
    ]
    .concat();
    let cell = |row: u16, column: u16, string: u16| {
        record(
            0xfd,
            &[row, column, 0, string, 0].map(u16::to_le_bytes).concat(),
        )
    };
    let column = |string| {
        [
            cell(0, 0, 1),
            (1..=2_000).flat_map(|row| cell(row, 0, string)).collect(),
        ]
        .concat()
    };
    assert_eq!(read(xls(&strings, &column(2))).unwrap().games.len(), 2_000);
    assert!(refusal(xls(&strings, &column(0))).contains("limit of 20 MB"));
    assert!(
        refusal(xls(
            &strings,
            &[cell(0, 0, 1), cell(65_535, 255, 2)].concat()
        ))
        .contains("500,000 cells")
    );
    let formulas = [
        record(0x04bc, &[0; 8_000]),
        record(0x06, &[0; 27]).repeat(3_000),
    ]
    .concat();
    assert!(refusal(xls(&strings, &formulas)).contains("limit of 20 MB"));
}

#[test]
fn a_workbook_cut_short_is_called_damaged() {
    for book in [XLSX, ODS, XLS] {
        assert!(refusal(&book[..book.len() / 2]).contains("damaged"));
    }
}
