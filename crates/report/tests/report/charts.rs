//! Charts are measured from their files, by a parser that knows nothing of how they were laid out.

use crate::{gallery, names, text, written};
use base64::prelude::{BASE64_STANDARD, Engine};
use engine::estimate::Estimate;
use engine::figure::{Axis, Curves, Scale, Series, Style};
use polars::prelude::{Column, df};
use report::chart::{Chart, Plot};
use report::{Answer, Folder, Format, Look, Theme};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::fs;
use usvg::Node;

pub(crate) fn drawn(chart: &Chart, look: &Look) -> String {
    String::from_utf8(chart.pictures(look, &[Format::Svg]).unwrap().0.remove(0)).unwrap()
}

fn answer(charts: &[Chart]) -> Answer {
    Answer {
        charts: charts.to_vec(),
        ..Answer::default()
    }
}

pub(crate) fn column(theme: Theme) -> Look {
    Look::new(theme, 89.0).unwrap()
}

/// Each piece of `text` that follows `start`, up to `end`.
pub(crate) fn between<'a>(
    text: &'a str,
    start: &'a str,
    end: &'a str,
) -> impl Iterator<Item = &'a str> {
    text.split(start)
        .skip(1)
        .filter_map(move |rest| Some(rest.split_once(end)?.0))
}

fn numbers(text: &str) -> Vec<f32> {
    text.split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect()
}

/// Parses in points, with no fonts but those the SVG itself carries.
pub(crate) fn parse(svg: &str) -> usvg::Tree {
    let mut options = usvg::Options {
        dpi: 72.0,
        ..usvg::Options::default()
    };
    for font in between(svg, "base64,", ")") {
        options
            .fontdb_mut()
            .load_font_data(BASE64_STANDARD.decode(font).unwrap());
    }
    usvg::Tree::from_str(svg, &options).unwrap()
}

pub(crate) fn leaves(group: &usvg::Group) -> Vec<&Node> {
    let nodes = group.children().iter();
    nodes
        .flat_map(|node| {
            if let Node::Group(group) = node {
                leaves(group)
            } else {
                vec![node]
            }
        })
        .collect()
}

/// Everything that would spoil a chart in print.
pub(crate) fn faults(svg: &str, look: &Look) -> Vec<String> {
    let tree = parse(svg);
    let mut faults = Vec::new();
    let mut words = Vec::<(&str, usvg::Rect)>::new();
    for node in leaves(tree.root()) {
        let zoom = node.abs_transform().sx;
        let mut ink = node.abs_bounding_box();
        if let Node::Text(text) = node {
            let chunk = &text.chunks()[0];
            let outline = text.flattened().bounding_box();
            ink = outline.transform(node.abs_transform()).unwrap();
            if chunk.spans()[0].font_size().get() * zoom < 7.0 {
                faults.push(format!("{:?} is under 7 pt", chunk.text()));
            }
            if text
                .layouted()
                .iter()
                .flat_map(|span| &span.positioned_glyphs)
                .any(|glyph| glyph.id.0 == 0)
            {
                faults.push(format!("{:?} lacks a letter", chunk.text()));
            }
            let struck = words
                .iter()
                .filter(|(_, other)| other.intersect(&ink).is_some());
            faults
                .extend(struck.map(|(other, _)| format!("{:?} overlaps {other:?}", chunk.text())));
            words.push((chunk.text(), ink));
        }
        if matches!(node, Node::Path(path) if path.stroke().is_some_and(|line| line.width().get() * zoom < 0.75))
        {
            faults.push("a line is under 0.75 pt".into());
        }
        let spare = [
            ink.left(),
            ink.top(),
            tree.size().width() - ink.right(),
            tree.size().height() - ink.bottom(),
        ];
        if spare.iter().any(|&gap| gap < -0.01) {
            faults.push(format!("{ink:?} is cut off"));
        }
    }
    if words.len() != svg.matches("<text").count() {
        faults.push("some text has no font".into());
    }
    if look.theme() == Theme::Grey {
        let coloured = between(svg, "=\"#", "\"")
            .filter(|code| code[..2] != code[2..4] || code[..2] != code[4..]);
        faults.extend(coloured.map(|code| format!("#{code} is not grey")));
    }
    faults
}

fn assert_printable(figures: &[Chart], looks: &[(Theme, f64)]) {
    let mut all = Vec::new();
    for look in looks
        .iter()
        .map(|&(theme, width)| Look::new(theme, width).unwrap())
    {
        for figure in figures {
            let found = faults(&drawn(figure, &look), &look);
            all.extend(
                found
                    .iter()
                    .map(|fault| format!("{} in {look:?}: {fault}", figure.name)),
            );
        }
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[test]
fn likely_figures_are_fit_to_print() {
    assert_printable(
        &gallery::likely(),
        &[
            (Theme::Colour, 89.0),
            (Theme::Grey, 60.0),
            (Theme::Grey, 183.0),
        ],
    );
}

#[test]
fn awkward_figures_are_fit_to_print() {
    assert_printable(
        &gallery::awkward(),
        &[(Theme::Grey, 89.0), (Theme::Colour, 60.0)],
    );
}

/// Replaces every `stride`th fraction of a chart with `wild`.
struct Spoiler {
    wild: f64,
    stride: usize,
    seen: usize,
}

impl Spoiler {
    fn json(&mut self, value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.json(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.json(field)),
            Value::Number(number) if number.is_f64() => {
                self.seen += 1;
                if self.seen.is_multiple_of(self.stride) {
                    *value = self.wild.into();
                }
            }
            _ => {}
        }
    }

    fn part<T: Serialize + DeserializeOwned>(&mut self, part: &mut T) {
        let mut value = serde_json::to_value(&*part).unwrap();
        self.json(&mut value);
        *part = serde_json::from_value(value).unwrap();
    }

    fn chart(&mut self, chart: &mut Chart) {
        for column in chart.frame.columns().to_vec() {
            if let (Ok(numbers), false) = (
                column.f64(),
                ["panel", "key"].contains(&column.name().as_str()),
            ) {
                let mut numbers = numbers.to_vec();
                self.part(&mut numbers);
                chart
                    .frame
                    .with_column(Column::new(column.name().clone(), numbers))
                    .unwrap();
            }
        }
        match &mut chart.plot {
            Plot::Curves(panels) => self.part(panels),
            Plot::Scatter { .. } => {}
            Plot::Ranking { marks, .. } => self.part(marks),
            Plot::Tornado { base, .. } => self.part(base),
            Plot::Heat { contour, .. } => self.part(contour),
            Plot::Drawing {
                width,
                height,
                shapes,
                ..
            } => {
                [width, height].into_iter().for_each(|side| self.part(side));
                self.part(shapes);
            }
        }
    }
}

#[test]
fn wild_numbers_still_give_a_sound_file() {
    for (wild, stride) in [
        (1e300, 1),
        (-1e300, 2),
        (1e-300, 1),
        (0.0, 3),
        (-7.5, 5),
        (f64::MAX, 7),
        (1e9, 4),
    ] {
        for mut figure in gallery::likely() {
            Spoiler {
                wild,
                stride,
                seen: 0,
            }
            .chart(&mut figure);
            let svg = drawn(&figure, &column(Theme::Grey));
            let height = numbers(between(&svg, "height=\"", "mm").next().unwrap())[0];
            assert!(
                height < 400.0 && svg.len() < 2_000_000,
                "{} with {wild:e}",
                figure.name
            );
        }
    }
}

#[test]
fn the_checks_notice_a_spoilt_chart() {
    let svg = drawn(&gallery::likely()[0], &column(Theme::Colour));
    let found = |svg: String| faults(&svg, &column(Theme::Grey)).join("\n");
    let huge = found(svg.replace("font-size=\"", "font-size=\"1"));
    assert!(huge.contains("overlaps") && huge.contains("cut off") && huge.contains("not grey"));
    let shrunk = found(svg.replace("width=\"89mm\"", "width=\"70mm\""));
    assert!(shrunk.contains("under 7 pt") && shrunk.contains("under 0.75 pt"));
}

#[test]
fn files_state_their_size_and_carry_their_fonts() {
    let out = written(&answer(&gallery::likely()[..1]), &column(Theme::Colour));
    assert_eq!(
        names(out.path()),
        ["csv", "pdf", "png", "svg", "txt"].map(|ending| format!("survival.{ending}"))
    );
    assert!(text(&out, "survival.txt").ends_with("the river\n\n1,000 games, seed 1.\n"));
    let size = parse(&text(&out, "survival.svg")).size();
    assert!((size.width() - 89.0 / 25.4 * 72.0).abs() < 0.01);

    let bytes = fs::read(out.path().join("survival.pdf")).unwrap();
    let pdf = String::from_utf8_lossy(&bytes);
    let page = numbers(between(&pdf, "/MediaBox[", "]").next().unwrap());
    assert!(
        (page[2] - size.width()).abs() < 0.01 && (page[3] - size.height()).abs() < 0.01,
        "{page:?}"
    );
    assert_eq!(
        [
            pdf.matches("/Subtype/Type0").count(),
            pdf.matches("/FontFile2").count()
        ],
        [2, 2]
    );

    let mut png = png::Decoder::new(std::io::Cursor::new(
        fs::read(out.path().join("survival.png")).unwrap(),
    ))
    .read_info()
    .unwrap();
    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
    png.next_frame(&mut pixels).unwrap();
    let info = png.info();
    let resolution = png.info().pixel_dims.unwrap();
    assert_eq!(
        (
            info.width,
            (f64::from(resolution.xppu) * 0.0254).round(),
            resolution.unit
        ),
        (2102, 600.0, png::Unit::Meter)
    );
    let palette = info.palette.as_ref().unwrap().as_chunks::<3>().0;
    assert!(
        pixels
            .iter()
            .filter(|&&index| palette[usize::from(index)] == [0x00, 0x72, 0xb2])
            .count()
            > 10_000
    );
}

#[test]
fn the_pdf_has_no_small_type_or_thin_lines() {
    let out = written(&answer(&gallery::likely()[..1]), &column(Theme::Grey));
    let pdf = fs::read(out.path().join("survival.pdf")).unwrap();
    let page = crate::press::page(&pdf);
    let words: Vec<_> = page
        .split(|letter: char| letter.is_whitespace() || "/[(".contains(letter))
        .collect();
    let operands = |operator: &str, back: usize| -> Vec<f32> {
        let places = (back..words.len()).filter(|&at| words[at] == operator);
        places.map(|at| words[at - back].parse().unwrap()).collect()
    };
    assert!(
        ["cm", "Tm"]
            .iter()
            .flat_map(|matrix| operands(matrix, 6))
            .all(|zoom| zoom == 1.0)
    );
    let sizes = operands("Tf", 1);
    let weights = operands("w", 1);
    let least = |values: Vec<f32>| values.into_iter().reduce(f32::min).unwrap();
    let size = least(sizes);
    let weight = least(weights);
    assert!(
        (7.0..8.0).contains(&size) && (0.75..1.0).contains(&weight),
        "{size} pt type, {weight} pt lines"
    );
}

#[test]
fn the_same_figure_gives_the_same_bytes() {
    let twins = vec![gallery::likely().swap_remove(0); 8];
    let out = written(&answer(&twins), &Look::new(Theme::Colour, 60.0).unwrap());
    let read = |name: String| fs::read(out.path().join(name)).unwrap();
    for (twin, ending) in
        (2..=8).flat_map(|twin| ["pdf", "svg", "png", "csv"].map(|ending| (twin, ending)))
    {
        assert!(
            read(format!("survival.{ending}")) == read(format!("survival-{twin}.{ending}")),
            "{ending}"
        );
    }
}

#[test]
fn markup_in_a_name_stays_text() {
    let svg = drawn(&gallery::awkward()[0], &Look::default());
    let tree = parse(&svg);
    let says =
        |node: &&Node| matches!(node, Node::Text(text) if text.chunks()[0].text() == "<b>&\"x\"");
    assert!(leaves(tree.root()).iter().any(says) && !svg.contains("<b>"));
    assert!(!svg.contains(|letter: char| letter.is_control() && letter != '\n'));
}

#[test]
fn a_line_passes_where_its_axes_say() {
    let points = [(196.0, 0.2), (198.0, 0.8), (200.0, 0.6)]
        .map(|(day, share)| (day, Estimate::exact(share)));
    let series = vec![Series {
        name: "a".into(),
        points: points.into(),
    }];
    let curves = Curves::new(
        Style::Lines,
        Axis::new("", Scale::Date),
        Axis::new("", Scale::Share),
        series,
    );
    let tree = parse(&drawn(&gallery::curves(vec![curves]), &Look::default()));
    let nodes = leaves(tree.root());
    let middle = |label: &str| {
        let says =
            |node: &&&Node| matches!(node, Node::Text(text) if text.chunks()[0].text() == label);
        let place = nodes.iter().find(says).unwrap().abs_bounding_box();
        (
            place.left().midpoint(place.right()),
            place.top().midpoint(place.bottom()),
        )
    };
    let line = nodes.iter().find_map(|node| match node {
        Node::Path(path) if path.data().len() == 3 => {
            path.data().clone().transform(node.abs_transform())
        }
        _ => None,
    });
    for (point, (date, share)) in
        line.unwrap()
            .points()
            .iter()
            .zip([("15 Jul", "20%"), ("17 Jul", "80%"), ("19 Jul", "60%")])
    {
        assert!(
            (point.x - middle(date).0).abs() < 1.0 && (point.y - middle(share).1).abs() < 1.0,
            "{date}"
        );
    }
}

#[test]
fn a_few_freak_games_are_left_off_a_histogram_but_not_its_data() {
    let share = |face| match face {
        -90 => 0.001,
        1..=3 => 0.333,
        _ => 0.0,
    };
    let points = (-90..=3)
        .map(|face| (f64::from(face), Estimate::exact(share(face))))
        .collect();
    let x = Axis::new("Face", Scale::Whole);
    let y = Axis::new("Games", Scale::Share);
    let bars = Curves::new(
        Style::Bars,
        x,
        y,
        vec![Series {
            name: String::new(),
            points,
        }],
    );
    let figure = gallery::figure("face", "Scores", gallery::curves(vec![bars]));
    let out = written(&answer(&[figure]), &column(Theme::Colour));
    let svg = text(&out, "face.svg");
    assert!(svg.contains("The rarest 0.1% or less") && !svg.contains('−'));
    assert!(text(&out, "face.csv").contains(",-90,"));
}

#[test]
fn eight_grey_series_all_differ() {
    let svg = drawn(&gallery::likely()[5], &column(Theme::Grey));
    // The lines of the series are the only ones 1.2 pt wide. Each is known by its ink, and by the length of its
    // first dash and the distance to its second.
    let tree = parse(&svg);
    let pen = |node: &Node| {
        let Node::Path(path) = node else { return None };
        let line = path
            .stroke()
            .filter(|line| line.width().get() == 1.2 && path.bounding_box().width() > 100.0)?;
        let points = path.data().points();
        let segments = path.data().segments();
        let second = segments
            .skip(1)
            .position(|segment| matches!(segment, usvg::tiny_skia_path::PathSegment::MoveTo(_)));
        let dash = second
            .map(|at| [at, at + 1].map(|end| (points[0].distance(points[end]) * 2.0).round()));
        Some(format!("{:?} {dash:?}", line.paint()))
    };
    assert_eq!(
        leaves(tree.root())
            .into_iter()
            .filter_map(pen)
            .collect::<std::collections::HashSet<_>>()
            .len(),
        8
    );
}

/// The lines of text on a chart, run together.
pub(crate) fn words(chart: &Chart) -> String {
    let svg = drawn(chart, &column(Theme::Colour));
    between(&svg, "<text", "</text>")
        .map(|text| text.split_once('>').unwrap().1)
        .collect::<Vec<_>>()
        .join(" ")
}

/// A panel for each style, number of points and half-width of interval, with two series if they are stacked.
fn panels(panels: &[(Style, u32, f64)]) -> Chart {
    let panel = |&(style, count, half): &(Style, u32, f64)| {
        let points = (0..count).map(|x| {
            (
                f64::from(x),
                Estimate {
                    mean: 10.0,
                    low: 10.0 - half,
                    high: 10.0 + half,
                },
            )
        });
        let series = vec![
            Series {
                name: "a".into(),
                points: points.collect()
            };
            1 + usize::from(style == Style::Stack)
        ];
        Curves::new(
            style,
            Axis::new(format!("Of {count}"), Scale::Whole),
            Axis::new("Men", Scale::Number),
            series,
        )
    };
    gallery::curves(panels.iter().map(panel).collect())
}

#[test]
fn the_note_on_intervals_is_true_of_every_panel() {
    let few = (Style::Bars, 10, 2.0);
    let many = (Style::Bars, 150, 2.0);
    let stack = (Style::Stack, 10, 2.0);
    for (shown, note) in [
        (vec![few], "Whiskers show the 95% interval."),
        (vec![few, many], "Bands and whiskers show the 95% interval."),
        (
            vec![(Style::Lines, 1, 2.0)],
            "Whiskers show the 95% interval.",
        ),
        (
            vec![(Style::Bars, 10, 0.001)],
            "The 95% interval is too narrow to see.",
        ),
        (
            vec![few, (Style::Bars, 10, 0.001)],
            "Whiskers show the 95% interval, where it is wide enough to see.",
        ),
        (
            vec![few, stack],
            "Whiskers show the 95% interval. It is not drawn for stacked series.",
        ),
        (vec![stack], "Of 10"),
    ] {
        let words = words(&panels(&shown));
        assert!(words.ends_with(note), "{words}");
    }
    let tinted = |panel| drawn(&panels(&[panel]), &column(Theme::Colour)).contains("fill-opacity");
    assert!(tinted(many) && !tinted(few));
}

#[test]
fn a_frame_gives_both_the_picture_and_the_data() {
    let frame = df!(
        "series" => ["north", "=south", "north", "=south", "west"],
        "x" => [Some(196), Some(196), Some(197), Some(197), None],
        "mean" => [4.5, 2.0, 4.0, 1.0, 0.0],
        "low" => [4, 2, 4, 1, 0],
        "high" => [5, 2, 4, 1, 0],
        "games" => [10, 20, 30, 40, 0],
    );
    let x = Axis::new("Date", Scale::Date);
    let y = Axis::new("Men", Scale::Number);
    let panel = Curves::new(Style::Lines, x, y, Vec::new());
    let mut chart = Chart::curves(frame.unwrap(), panel).titled("men", "Left", "");
    let csv = String::from_utf8(chart.csv().unwrap()).unwrap();
    assert_eq!(
        csv.lines().take(3).collect::<Vec<_>>(),
        [
            "\u{feff}series,Date,measure,mean,low,high,low_to_high,games",
            "north,15 July,Men,4.5,4,5,95% interval,10",
            "'=south,15 July,Men,2.0,2,2,95% interval,20"
        ]
    );
    assert_eq!(csv.lines().count(), 5);
    assert!(words(&chart).contains("16 Jul") && words(&chart).contains("north =south"));
    assert!(words(&chart).contains("Nothing to show for west."));

    chart.frame.drop_in_place("low").unwrap();
    let error = chart
        .pictures(&Look::default(), &[Format::Svg])
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("\"men\"") && error.contains("\"low\""),
        "{error}"
    );
}

#[test]
fn a_tornado_s_data_says_that_its_intervals_are_of_the_change() {
    let frame = df!(
        "parameter" => ["Food"], "source" => ["assumed"], "setting" => ["9"],
        "mean" => [0.75], "low" => [0.625], "high" => [0.875],
    );
    let csv = Chart::tornado(frame.unwrap(), Axis::new("Won", Scale::Share), 0.5)
        .csv()
        .unwrap();
    assert_eq!(
        String::from_utf8(csv).unwrap().lines().collect::<Vec<_>>(),
        [
            "\u{feff}parameter,source,setting,measure,mean,low,high,low_to_high,change,change_low,change_high",
            "nothing changed,,,Won,0.5,,,,,,",
            "Food,assumed,9,Won,0.75,0.625,0.875,\"95% interval of the change, laid about the result\",0.25,0.125,0.375"
        ]
    );
}

#[test]
fn letters_that_the_font_lacks_are_warned_of_once() {
    let ranking = |name: &str| {
        let frame = df!("name" => [name], "mean" => [1], "low" => [1], "high" => [1]).unwrap();
        Chart::ranking(frame, Axis::new("Men", Scale::Number), Vec::new()).titled(
            "",
            format!("Is {name} best?"),
            "",
        )
    };
    let [warning] = &ranking("桜 night 桜花")
        .pictures(&Look::default(), &[])
        .unwrap()
        .1[..]
    else {
        panic!("not one warning")
    };
    assert!(
        warning.contains("has no 桜 花, so “桜 night 桜花” is") && warning.contains("reword"),
        "{warning}"
    );
    assert!(
        ranking("Shōzō, Łódź,\tΩμέγα, Жук\u{200b}")
            .pictures(&Look::default(), &[])
            .unwrap()
            .1
            .is_empty()
    );
}

#[test]
fn ticks_are_round_and_reach_both_ends() {
    for (low, high, ticks) in [
        (0.0, 0.6, "0.0 0.1 0.2 0.3 0.4 0.5 0.6"),
        (-47.0, -11.0, "−50 −40 −30 −20 −10 0"),
        (
            1e6,
            1e6 + 0.4,
            "1000000.0 1000000.1 1000000.2 1000000.3 1000000.4",
        ),
    ] {
        let frame = df!("series" => ["", ""], "x" => [0, 1], "mean" => [low, high], "low" => [low, high], "high" => [low, high]);
        let x = Axis::new("", Scale::Whole);
        let y = Axis::new("", Scale::Number);
        let panel = Curves::new(Style::Lines, x, y, Vec::new());
        assert_eq!(
            words(&Chart::curves(frame.unwrap(), panel)),
            format!("{ticks} 0 1")
        );
    }
}

#[test]
fn replays_get_pictures_alone() {
    let out = tempfile::tempdir().unwrap();
    let mut folder = Folder::open(out.path()).unwrap();
    let answer = Answer {
        pictures: vec![gallery::likely().swap_remove(14)],
        ..Answer::default()
    };
    answer
        .write(&mut folder, &column(Theme::Colour), || false)
        .unwrap();
    folder.commit().unwrap();
    assert_eq!(names(out.path()), ["table.png", "table.svg"]);
}

#[test]
fn widths_past_the_limits_are_refused() {
    for width in [59.9, 400.1, -89.0, f64::NAN] {
        assert!(
            Look::new(Theme::Grey, width)
                .unwrap_err()
                .to_string()
                .contains("60 to 400 mm")
        );
    }
    assert_eq!("Gray".parse(), Ok(Theme::Grey));
}

#[test]
#[ignore = "draws every figure into target/tmp/gallery, to be looked at"]
fn draw_the_gallery() {
    let mut folder = Folder::open(concat!(env!("CARGO_TARGET_TMPDIR"), "/gallery")).unwrap();
    let answer = answer(&[gallery::likely(), gallery::awkward()].concat());
    for (theme, width) in [Theme::Colour, Theme::Grey]
        .into_iter()
        .flat_map(|theme| [(theme, 89.0), (theme, 183.0)])
    {
        let look = Look::new(theme, width).unwrap();
        folder
            .within(&format!("{theme}-{width}"), |folder| {
                answer.write(folder, &look, || false)
            })
            .unwrap();
    }
    folder.commit().unwrap();
}
