//! The author's changes to a figure, measured from its picture.

use crate::charts::{between, column, drawn, faults, leaves, parse, words};
use crate::gallery;
use engine::estimate::Estimate;
use engine::figure::{Axis, Curves, Scale, Series, Style};
use report::chart::Chart;
use report::styling::{AxisChoice, Note, SeriesChoice, Styling};
use report::{Theme, Typeface};
use usvg::Node;

/// North climbs from 0 to 100% between 15 and 25 July, and the others stay level.
fn lines(styling: Styling) -> Chart {
    let series =
        [("north", 0.0, 1.0), ("south", 0.5, 0.5), ("west", 0.4, 0.4)].map(|(name, from, to)| {
            Series {
                name: name.into(),
                points: vec![(196.0, Estimate::exact(from)), (206.0, Estimate::exact(to))],
            }
        });
    let x = Axis::new("Date", Scale::Date);
    let y = Axis::new("Food†", Scale::Share);
    Chart {
        styling,
        ..gallery::curves(vec![Curves::new(Style::Lines, x, y, series.into())])
    }
}

fn axis(upright: bool, range: [&str; 2]) -> AxisChoice {
    AxisChoice {
        upright,
        range: Some(range.map(str::to_owned)),
        ..AxisChoice::default()
    }
}

fn note(at: [&str; 2]) -> Note {
    Note {
        at: at.map(str::to_owned).into(),
        panel: 0,
        text: "Look here".into(),
    }
}

/// The middle of the text `label`.
fn middle(svg: &str, label: &str) -> (f32, f32) {
    let tree = parse(svg);
    let says = |node: &&Node| matches!(node, Node::Text(text) if text.chunks()[0].text() == label);
    let place = leaves(tree.root())
        .into_iter()
        .find(says)
        .expect(label)
        .abs_bounding_box();
    (
        place.left().midpoint(place.right()),
        place.top().midpoint(place.bottom()),
    )
}

/// The numbers of the first path that has `paint`.
fn path(svg: &str, paint: &str) -> Vec<f32> {
    let element = svg
        .lines()
        .find(|line| line.starts_with("<path") && line.contains(paint))
        .expect(paint);
    let data = between(element, "d=\"", "\"").next().unwrap();
    data.split(|it: char| it != '.' && !it.is_ascii_digit())
        .filter_map(|it| it.parse().ok())
        .collect()
}

#[test]
fn series_are_renamed_coloured_ordered_and_dropped_in_the_picture_alone() {
    let series = vec![
        SeriesChoice {
            of: "North".into(),
            name: Some("Hills".into()),
            colour: "#b22222".parse().ok(),
            wanted: None,
        },
        SeriesChoice {
            of: "south".into(),
            wanted: Some(false),
            ..SeriesChoice::default()
        },
    ];
    let axes = vec![AxisChoice {
        upright: true,
        label: Some("Rice".into()),
        ..AxisChoice::default()
    }];
    let chart = lines(Styling {
        series,
        axes,
        order: vec!["west".into()],
        ..Styling::default()
    });
    let svg = drawn(&chart, &column(Theme::Colour));
    let said = words(&chart);
    assert!(
        said.contains("Hills")
            && said.contains("Rice†")
            && !said.contains("orth")
            && !said.contains("outh")
    );
    let [red, blue] = ["#B22222", "#0072B2"].map(|ink| path(&svg, ink));
    assert!(
        red[1] > red[3] && blue[1] == blue[3],
        "west is first, and so blue"
    );
    assert_eq!(
        chart.csv().unwrap(),
        lines(Styling::default()).csv().unwrap()
    );
    assert_eq!(
        faults(&drawn(&chart, &column(Theme::Grey)), &column(Theme::Grey)),
        [""; 0]
    );
}

#[test]
fn a_line_is_cut_where_it_leaves_the_author_s_range() {
    let axes = vec![
        axis(false, ["17 July", "25 July"]),
        axis(true, ["0", "60%"]),
    ];
    let svg = drawn(
        &lines(Styling {
            axes,
            ..Styling::default()
        }),
        &column(Theme::Colour),
    );
    let [x1, y1, x2, y2] = path(&svg, "#0072B2")[..] else {
        panic!("not one stretch")
    };
    for (found, date, share) in [((x1, y1), "17 Jul", "20%"), ((x2, y2), "21 Jul", "60%")] {
        assert!(
            (found.0 - middle(&svg, date).0).abs() < 1.0
                && (found.1 - middle(&svg, share).1).abs() < 1.0
        );
    }
    assert!(svg.contains("beyond the ends") && !svg.contains("80%"));
}

#[test]
fn a_note_stands_at_its_point_or_is_warned_of() {
    let chart = lines(Styling {
        notes: vec![note(["21 July", "80"]), note(["20 May", "80"])],
        ..Styling::default()
    });
    let svg = drawn(&chart, &column(Theme::Colour));
    let dot = path(&svg, "fill=\"#000000\" stroke=\"#FFFFFF\"");
    assert!(
        (dot[0] - 2.0 - middle(&svg, "21 Jul").0).abs() < 1.0
            && (dot[1] - middle(&svg, "80%").1).abs() < 1.0
    );
    assert_eq!(svg.matches("Look here").count(), 1);
    let [warning] = &chart.pictures(&column(Theme::Grey), &[]).unwrap().1[..] else {
        panic!("not one warning")
    };
    assert!(warning.contains("off the plot"));
}

#[test]
fn what_does_not_fit_an_axis_is_named() {
    for (axis, fault) in [
        (axis(false, ["1", "2"]), "not a date"),
        (axis(true, ["0", "0.5"]), "\"0.5%\" or \"50%\""),
        (axis(true, ["60", "20"]), "lower end"),
        (
            AxisChoice {
                panel: 1,
                ..axis(true, ["0", "5"])
            },
            "`y2` cannot be set",
        ),
    ] {
        let misfits = lines(Styling {
            axes: vec![axis],
            ..Styling::default()
        })
        .misfits();
        assert!(
            misfits.len() == 1 && misfits[0].contains(fault),
            "{misfits:?}"
        );
    }
}

#[test]
fn every_kind_of_figure_takes_a_height_and_stays_fit_to_print() {
    let look = column(Theme::Grey);
    let height = |svg: &str| -> f64 {
        between(svg, "height=\"", "mm")
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    for mut chart in gallery::likely() {
        let usual = height(&drawn(&chart, &look));
        for wanted in [usual - 4.0, usual + 20.0] {
            chart.styling.height_mm = Some(wanted);
            let svg = drawn(&chart, &look);
            let warnings = chart.pictures(&look, &[]).unwrap().1;
            let is_owned_up_to =
                wanted < usual && warnings.iter().any(|it| it.contains("needs a height"));
            assert!(height(&svg) == wanted || is_owned_up_to, "{}", chart.name);
            assert_eq!(faults(&svg, &look), [""; 0], "{} at {wanted}", chart.name);
        }
    }
}

#[test]
fn the_author_s_font_is_measured_and_embedded() {
    // The bold face, taken as a regular, is wider than the usual one.
    let typeface = Typeface::from_files(ttf_noto_sans::BOLD.to_vec(), None).ok();
    let look = column(Theme::Grey);
    let [usual, own] = [None, typeface].map(|typeface| {
        drawn(
            &lines(Styling {
                typeface,
                ..Styling::default()
            }),
            &look,
        )
    });
    assert!(middle(&own, "15 Jul").0 > middle(&usual, "15 Jul").0 + 0.3);
    assert_eq!(faults(&own, &look), [""; 0]);
    for broken in [&b"not a font"[..], &ttf_noto_sans::BOLD[..2000]] {
        assert!(Typeface::from_files(broken.to_vec(), None).is_err());
    }
}
