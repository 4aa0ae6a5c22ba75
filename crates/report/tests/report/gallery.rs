//! Made-up figures of every kind: likely ones, and awkward ones.

use engine::estimate::{Estimate, Unit};
use engine::figure::*;
use engine::table::Table;
use report::chart::Chart;
use report::frame::Frame;
use report::values;

const POLICIES: [&str; 8] = [
    "historical",
    "selfless",
    "ruthless",
    "forager",
    "fighter",
    "night-owl",
    "careless",
    "my-rewrite",
];
const AWKWARD: [&str; 8] = [
    "Général Sakurai Shōzō’s very long march by night, resting on every third day",
    "Donaudampfschifffahrtsgesellschaftskapitänswitwenrentenauszahlungsstellenleiterin",
    "<b>&\"x\"",
    "=1+1",
    "bell\u{7} tab\t line\nnull\0 \u{202e}桜",
    "Łódź ≥ 3 → Škoda ‡ e\u{301}",
    "",
    "hazards.paddy_day.air",
];
const JULY_15: f64 = 196.0;

pub(crate) fn figure(name: &str, title: &str, chart: Chart) -> Chart {
    chart.titled(name, title, "1,000 games, seed 1.")
}

/// The chart of what a game hands over.
fn from_game(plot: Plot) -> Chart {
    Chart::from(&Figure {
        name: String::new(),
        title: String::new(),
        caption: String::new(),
        plot,
    })
}

pub(crate) fn curves(panels: Vec<Curves>) -> Chart {
    from_game(Plot::Curves(panels))
}

fn about(mean: f64, half: f64) -> Estimate {
    Estimate {
        mean,
        low: mean - half,
        high: mean + half,
    }
}

fn mark(at: f64, label: &str) -> Mark {
    Mark {
        at,
        label: label.into(),
    }
}

/// A panel with `count` points a series, given the point for each series and step.
fn panel(
    style: Style,
    [x, y]: [Axis; 2],
    names: &[&str],
    count: u32,
    point: impl Fn(f64, f64) -> (f64, Estimate),
) -> Curves {
    let series = (0..).zip(names).map(|(nth, name)| Series {
        name: (*name).into(),
        points: (0..count)
            .map(|step| point(f64::from(nth), f64::from(step)))
            .collect(),
    });
    Curves::new(style, x, y, series.collect())
}

fn by_date(label: &str) -> [Axis; 2] {
    [
        Axis::new("Date, 1945", Scale::Date),
        Axis::new(label, Scale::Number),
    ]
}

fn survival(names: &[&str], spread: f64) -> Curves {
    let men = |nth: f64, day: f64| {
        30.0 - (5.0 + (nth * 2.3) % 13.0) / (1.0 + ((11.0 + nth - day) / 2.5).exp()) - day * 0.1
    };
    let point = |nth, day| (JULY_15 + day, about(men(nth, day), spread * day / 24.0));
    Curves {
        marks: vec![
            mark(JULY_15 + 9.0, "Mandalay road"),
            mark(JULY_15 + 13.0, "River Sittang"),
        ],
        levels: vec![mark(14.4, "History: 48% arrived")],
        band: if spread > 1.0 {
            "middle 80% of games"
        } else {
            "95% interval"
        }
        .into(),
        ..panel(
            Style::Lines,
            by_date("Men still with the platoon"),
            names,
            25,
            point,
        )
    }
}

fn face(names: &[&str], count: u32) -> Curves {
    let axes = [
        Axis::new("Face at the end of the game", Scale::Whole),
        Axis::new("Share of games", Scale::Share),
    ];
    let size = f64::from(count);
    let share = |step: f64| {
        (-(step / size * 7.0 - 4.0).powi(2) / 2.0).exp() * 2.8 / size / names.len() as f64
    };
    let zone = |from, to, label: &str| Zone {
        from,
        to,
        label: label.into(),
        shaded: from.is_none(),
    };
    Curves {
        zones: vec![
            zone(None, Some(-0.5), "Disgrace: the game is lost"),
            zone(Some(-0.5), Some(4.5), "Honourable"),
            zone(Some(4.5), None, "Hero of the army"),
        ],
        marks: vec![mark(size * 0.17, "Average")],
        ..panel(Style::Bars, axes, names, count, |_, step| {
            (
                step - (size * 0.4).round(),
                about(share(step), share(step) / 15.0),
            )
        })
    }
}

fn drowning() -> Chart {
    let axes = |label: &str, scale| {
        [
            Axis::new("Energy at the river bank", Scale::Whole),
            Axis::new(label, scale),
        ]
    };
    let men = |_, at: f64| (at, about(5.0 * (-(at - 7.0).powi(2) / 9.0).exp(), 0.01));
    let drown = |_, at: f64| {
        (
            at,
            about(0.95 / (1.0 + (at - 4.0).exp()), 0.03).within(0.0, 1.0),
        )
    };
    curves(vec![
        panel(
            Style::Bars,
            axes("Men a game who reach the bank", Scale::Number),
            &["men"],
            13,
            men,
        ),
        panel(
            Style::Lines,
            axes("Share of them who drown", Scale::Share),
            &["drown"],
            13,
            drown,
        ),
    ])
}

fn fates(names: &[&str]) -> Chart {
    let others = names.len() as f64 - 1.0;
    let weight = |nth: f64| (1.5 - nth / (others + 1.0)) / others;
    let point = |nth: f64, day: f64| {
        let lost = 20.0 / (1.0 + ((12.0 - day) / 3.0).exp());
        (
            JULY_15 + day,
            about(
                if nth == 0.0 {
                    30.0 - lost
                } else {
                    lost * weight(nth)
                },
                0.1,
            ),
        )
    };
    let marks = vec![mark(JULY_15 + 13.0, "River")];
    curves(vec![Curves {
        marks,
        ..panel(Style::Stack, by_date("Men"), names, 25, point)
    }])
}

/// A result for each name, in no tidy order.
fn results(names: &[&str], spread: f64) -> Vec<(String, Estimate)> {
    let result = |nth: u32| about(0.82 - spread * f64::from(nth * nth % 11 + nth), 0.012);
    (0..)
        .zip(names)
        .map(|(nth, &name)| (name.to_owned(), result(nth)))
        .collect()
}

fn survivors() -> Axis {
    Axis::new("Men who arrive", Scale::Share)
}

fn scatter(names: &[&str], spread: f64) -> Chart {
    let face = |nth: u32| {
        (
            about(spread * 100.0 * f64::from(nth * 5 % 7) - 3.0, 0.3),
            Unit::Plain,
        )
    };
    let rows = (0..)
        .zip(results(names, spread))
        .map(|(nth, (name, x))| values![name, (x, Unit::Share), face(nth)]);
    let frame = Frame::for_chart(&["name", "x_mean", "y_mean"], rows);
    Chart::scatter(frame, survivors(), Axis::new("Average face", Scale::Number))
}

fn ranking(names: &[&str]) -> Chart {
    let rows = results(names, 0.04)
        .into_iter()
        .map(|(name, result)| values![name, (result, Unit::Share)]);
    Chart::ranking(
        Frame::for_chart(&["name", "mean"], rows),
        survivors(),
        vec![mark(0.48, "History")],
    )
}

fn tornado(names: &[&str], settings: [&str; 2], reach: f64) -> Chart {
    let rows = names.iter().enumerate().flat_map(|(nth, &name)| {
        let reach = reach / (nth + 1) as f64;
        let moves = [reach, if nth == 3 { reach / 2.0 } else { -reach * 0.7 }];
        let source = ["article", "assumed", "article", "ruling"][nth % 4];
        let ends = settings
            .into_iter()
            .zip(moves)
            .take(if nth == 5 { 1 } else { 2 });
        ends.map(move |(setting, by)| {
            values![
                nth,
                name,
                source,
                setting,
                (about(0.62 + by, 0.003), Unit::Share)
            ]
        })
    });
    Chart::tornado(
        Frame::for_chart(&["key", "parameter", "source", "setting", "mean"], rows),
        survivors(),
        0.62,
    )
}

fn heat([x, y]: [Axis; 2], xs: Vec<f64>, ys: Vec<f64>) -> Chart {
    let across = xs.len() as f64;
    let down = ys.len() as f64;
    let cell = |(column, row): (usize, usize)| {
        let mean = 0.85 - 0.4 * (column as f64 / across).powi(2) - 0.35 * row as f64 / down;
        values![xs[column], ys[row], (about(mean, 0.004), Unit::Share)]
    };
    let places = (0..ys.len()).flat_map(|row| (0..xs.len()).map(move |column| (column, row)));
    let frame = Frame::for_chart(&["x", "y", "mean"], places.map(cell));
    Chart::heat(frame, [x, y, survivors()], Some(mark(0.48, "Target: 48%")))
}

fn sweep(count: u32) -> Chart {
    let axes = [
        Axis::new("Chance of air attack in paddy", Scale::Percent),
        Axis::new("Start date", Scale::Date),
    ];
    let steps = |first: f64, step: f64| {
        (0..count)
            .map(|nth| first + step * f64::from(nth))
            .collect()
    };
    heat(axes, steps(40.0, 5.0), steps(JULY_15, 1.0))
}

fn plans(names: &[&str]) -> Chart {
    let scale = Scale::Names(names.iter().map(|&name| name.to_owned()).collect());
    let places: Vec<_> = (0..names.len()).map(|nth| nth as f64).collect();
    heat(
        [
            Axis::new("Tibetan plan", scale.clone()),
            Axis::new("British plan", scale),
        ],
        places.clone(),
        places,
    )
}

fn hexes(columns: u32, rows: u32) -> Chart {
    let terrain = [
        (Tone::Hill, "Yomas"),
        (Tone::Wood, "Jungle"),
        (Tone::Field, "Paddy"),
        (Tone::Road, "Road"),
        (Tone::Marsh, "Swamp"),
        (Tone::Water, "Sittang"),
        (Tone::Built, "Village"),
    ];
    let middle = |column: u32, row: u32| {
        (
            1.0 + 1.5 * f64::from(column),
            0.866 * f64::from(1 + 2 * row + column % 2),
        )
    };
    let corners = [
        (1.0, 0.0),
        (0.5, 0.866),
        (-0.5, 0.866),
        (-1.0, 0.0),
        (-0.5, -0.866),
        (0.5, -0.866),
    ];
    let mut shapes = Vec::new();
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        let village = (column * 7 + row * 5) % 23 == 0;
        let (tone, name) = terrain[if village {
            6
        } else {
            (column * 6 / columns) as usize
        }];
        let at = middle(column, row);
        shapes.push(Shape::Area {
            corners: corners.map(|(x, y)| (at.0 + x, at.1 + y)).into(),
            tone,
        });
        shapes.push(Shape::Label {
            at,
            text: name[..1].into(),
            room: 1.5,
        });
    }
    let mut legend: Vec<_> = terrain
        .map(|(tone, name)| (Swatch::Area(tone), name.to_owned()))
        .into();
    for (nth, name) in (0..3).zip(POLICIES) {
        let points = (0..columns)
            .map(|column| middle(column, rows * (nth + 1) / 4 + column / 5 % 2))
            .collect();
        shapes.push(Shape::Line {
            points,
            tone: Tone::Series(nth as usize),
        });
        legend.push((Swatch::Line(Tone::Series(nth as usize)), name.into()));
    }
    let loss = |column| Shape::Disc {
        at: middle(column, rows / 2),
        radius: 0.15 * f64::from(column % 5),
        tone: Tone::Ink,
    };
    shapes.extend((0..columns).map(loss));
    shapes.push(Shape::Callout {
        at: middle(0, rows / 2),
        text: "Start".into(),
    });
    legend.push((Swatch::Disc(Tone::Ink), "Men lost".into()));
    let width = 1.5 * f64::from(columns) + 0.5;
    let height = 0.866 * f64::from(2 * rows + 1);
    from_game(Plot::Drawing(Drawing {
        width,
        height,
        shapes,
        legend,
        data: Table::default(),
    }))
}

fn table_top(names: &[&str]) -> Chart {
    let block = |x: f64, y: f64, w: f64, h: f64, tone| Shape::Area {
        corners: vec![(x, y), (x + w, y), (x + w, y + h), (x, y + h)],
        tone,
    };
    let mut shapes = vec![
        block(0.0, 0.0, 72.0, 48.0, Tone::Plain),
        block(0.0, 0.0, 16.0, 22.0, Tone::Hill),
        block(58.0, 4.0, 14.0, 30.0, Tone::Marsh),
    ];
    shapes.push(Shape::Line {
        points: vec![(16.0, 16.0), (52.0, 16.0)],
        tone: Tone::Built,
    });
    for (nth, name) in names.iter().enumerate() {
        let x = 18.0 + 4.5 * nth as f64;
        let y = [36.0, 13.0][nth % 2];
        shapes.push(block(x, y, 5.0, 2.0, Tone::Series(nth % 2)));
        shapes.push(Shape::Callout {
            at: (x + 2.5, y + 1.0),
            text: (*name).into(),
        });
    }
    let legend = [
        (Tone::Series(0), "British"),
        (Tone::Series(1), "Tibetan"),
        (Tone::Hill, "Hill"),
    ];
    let legend = legend
        .map(|(tone, name)| (Swatch::Area(tone), name.to_owned()))
        .into();
    from_game(Plot::Drawing(Drawing {
        width: 72.0,
        height: 48.0,
        shapes,
        legend,
        data: Table::default(),
    }))
}

/// The first four are the charts of one run.
pub(crate) fn likely() -> Vec<Chart> {
    let states = [
        "Marching",
        "Tired",
        "Wounded",
        "Carried",
        "Arrived",
        "Killed",
        "Suicides",
        "Drowned",
        "Left wounded",
        "Starved",
        "Stranded",
        "Missing",
    ];
    let parameters = [
        "Energy at the start",
        "Chance of air attack in paddy by day",
        "Score needed to swim the river",
        "Wounded men may swim",
        "Days of food carried",
        "Guerrillas take barter",
        "Patrol strength",
    ];
    let units = [
        "23rd Pioneers",
        "Lhasa levy",
        "8th Gurkhas",
        "Jingal",
        "Maxim",
        "Shigatse levy",
        "Mounted infantry",
        "Lamas",
    ];
    vec![
        figure(
            "survival",
            "Most men are lost between the road and the river",
            curves(vec![survival(&POLICIES[..1], 4.0)]),
        ),
        figure(
            "face",
            "The officer keeps face in four games out of five",
            curves(vec![face(&["games"], 41)]),
        ),
        figure("drowning", "Tired men drown", drowning()),
        figure("fates", "What becomes of the platoon", fates(&states)),
        figure(
            "few-fates",
            "What becomes of the platoon",
            fates(&["With the platoon", "Killed", "Drowned"]),
        ),
        figure(
            "policies",
            "Survival by policy",
            curves(vec![survival(&POLICIES, 0.1)]),
        ),
        figure(
            "wide-face",
            "Face, point by point",
            curves(vec![face(&["games"], 300)]),
        ),
        figure(
            "endings",
            "How games end",
            curves(vec![face(&POLICIES[..3], 15)]),
        ),
        figure(
            "trade-off",
            "Saving men and saving face",
            scatter(&POLICIES, 0.03),
        ),
        figure(
            "ranking",
            "Which policy brings most men home?",
            ranking(&POLICIES),
        ),
        figure(
            "tornado",
            "Which numbers matter",
            tornado(&parameters, ["10%", "60%"], 0.16),
        ),
        figure("sweep", "Survival by air attack and start date", sweep(11)),
        figure(
            "plans",
            "Plan against plan",
            plans(&["historical", "hold-the-wall", "flank", "charge"]),
        ),
        figure("map", "Routes to the Sittang", hexes(15, 9)),
        figure("table", "Guru: the set-up", table_top(&units)),
    ]
}

pub(crate) fn awkward() -> Vec<Chart> {
    let mut crowded = survival(&AWKWARD, 3.0);
    crowded.marks = (0..)
        .zip(AWKWARD)
        .map(|(nth, name)| mark(JULY_15 + f64::from(nth % 3 * 12), name))
        .collect();
    crowded.levels = AWKWARD.map(|name| mark(20.0, name)).into();
    crowded.x.label = AWKWARD[1].into();
    crowded.y.label = AWKWARD[0].into();
    let mut plots = vec![
        curves(vec![crowded]),
        curves(vec![
            survival(&POLICIES, 0.0),
            face(&AWKWARD, 9),
            survival(&POLICIES[..2], 2.0),
        ]),
        curves(Vec::new()),
        sweep(40),
        sweep(1),
        hexes(64, 64),
        scatter(&POLICIES, 0.0),
        tornado(&POLICIES, ["yes", "no"], 0.0),
    ];
    for names in [&AWKWARD[..], &AWKWARD[..1], &[]] {
        plots.extend([
            scatter(names, 0.002),
            ranking(names),
            plans(names),
            fates(names),
            table_top(names),
        ]);
        plots.push(tornado(names, [AWKWARD[0], AWKWARD[1]], 0.2));
    }
    for (count, value) in [
        (0, 0.0),
        (1, 3.0),
        (9, 0.0),
        (9, 30.0),
        (4, -2.5e14),
        (3, f64::NAN),
    ] {
        let point = |_, day| (JULY_15 + day, Estimate::exact(value));
        let panels = [Style::Lines, Style::Bars, Style::Stack]
            .map(|style| panel(style, by_date("Men"), &POLICIES, count, point));
        plots.push(curves(panels.into()));
    }
    let title = AWKWARD[..6].join(" ");
    (0..)
        .zip(plots)
        .map(|(nth, plot)| {
            figure(
                &format!("awkward-{nth:02}"),
                &title[..if nth == 0 { title.len() } else { 8 }],
                plot,
            )
        })
        .collect()
}
