use engine::estimate::{Estimate, Unit};
use engine::table::Cell;
use report::frame::{Caveat, Datum, Frame, Table, Value};
use report::{row, values};

fn share(mean: f64) -> (Estimate, Unit) {
    let low = mean - 0.1;
    let high = mean + 0.1;
    (Estimate { mean, low, high }, Unit::Share)
}

#[test]
fn every_kind_of_value_comes_back_as_it_went_in() {
    let fields = ["text", "flag", "count", "ordinal", "number", "estimate"];
    let first = values!["a", true, u64::MAX, 3_usize, 0.1, share(0.5)];
    let frame = Frame::new(fields, [first.clone(), Vec::new()]);
    for (field, value) in fields.into_iter().zip(first) {
        assert_eq!(frame.values(field), [value, Value::Blank]);
    }
}

#[test]
fn rows_are_chosen_by_value_and_not_by_how_it_prints() {
    let rows = [values![1000_u64, 0.5], values![1000_u64, 0.500_000_1]];
    let frame = Frame::new(["games", "mean", "blank"], rows);
    assert_eq!(frame.only("mean", 0.5).height(), 1);
    assert_eq!(frame.only("games", 1000_u64).height(), 2);
    assert_eq!(frame.only("blank", true).height(), 0);
}

#[test]
fn a_join_keeps_the_order_of_the_left_and_only_the_keys_of_both() {
    let side = |rows: [(&str, f64); 3]| {
        let rows = rows.map(|(metric, mean)| values![metric, share(mean)]);
        Frame::new(["metric", "value"], rows)
    };
    let old = side([("win", 0.1), ("gone", 0.2), ("face", 0.3)]);
    let new = side([("face", 0.4), ("added", 0.5), ("win", 0.6)]);
    let both = old.joined(&new, "metric", "new_");
    assert_eq!(both.values("metric"), values!["win", "face"]);
    assert_eq!(both.values("value"), values![share(0.1), share(0.3)]);
    assert_eq!(both.values("new_value"), values![share(0.6), share(0.4)]);
}

#[test]
fn a_table_knows_its_keys_and_marks_whatever_its_words_are() {
    let rows = [row!["changed", Datum::key("a.b"), Cell::text("assumed")]];
    let table = Table::of("t", "", &["Key", "Name", "Metric"], rows);
    assert_eq!([0, 1, 2].map(|at| table.has_keys(at)), [false, true, false]);
    assert!(table.footnotes("Changed.").is_empty());

    let groups = [values![1200_u64, false], values![7_u64, true]];
    let groups = Frame::new(["games", "is_small"], groups);
    let table = Table::new("t", "")
        .with(&groups, [("games", "Games")])
        .with_caveat(Caveat::TooFewGames, &groups, "is_small");
    let printed: Vec<_> = table.rows().iter().map(|row| row[0].in_full()).collect();
    assert_eq!(printed, ["1,200", "7‡"]);
}
