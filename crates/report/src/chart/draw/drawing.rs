//! A map or a table top.

use super::geometry::{Point, Rect, closed, encloses, hatching};
use super::ink::{self, BLACK, Colour, MUTED, Paint, Pen, WHITE};
use super::legend::{self, Sample};
use super::measure::{self, GUTTERS, Measured};
use super::names::{self, Name, Painted};
use super::place::Placer;
use super::sheet::{Align, Sheet};
use super::text::{BODY, SMALL, widest};
use super::{land, signs, walls};
use crate::Theme;
use crate::print::Font;
use engine::figure::{Shape, Swatch, Tone};

/// Panels stand two abreast on a page with so many points of room.
const ROOM_FOR_TWO: f64 = 380.0;
const BETWEEN_PANELS: f64 = 8.0;

pub(super) fn draw(
    sheet: &mut Sheet,
    size @ (width, height): Point,
    shapes: &[Shape],
    key: &[(Swatch, String)],
) {
    if !(width > 0.0 && height > 0.0 && (width + height).is_finite()) {
        return sheet.notes.nothing();
    }
    let inks = Inks::new(sheet, key);
    let panels: Vec<_> = shapes
        .chunk_by(|_, next| !matches!(next, Shape::Panel { .. }))
        .collect();
    let abreast = match panels.len() > 1 && sheet.room() >= ROOM_FOR_TWO {
        true => 2,
        false => 1,
    };
    let room = (sheet.room() + BETWEEN_PANELS) / abreast as f64 - BETWEEN_PANELS;
    let is_table = shapes.iter().any(|it| matches!(it, Shape::Table { .. }));
    let (beside, above) = if is_table { GUTTERS } else { (0.0, 0.0) };
    // Only a lone table has the further gutter in which north is shown.
    let is_alone = panels.len() <= 1;
    let gutters = if is_alone {
        2.0 * beside
    } else {
        1.25 * beside
    };
    let zoom = ((room - gutters) / width).min(room * 1.3 * sheet.stretch.powi(2) / height);
    for row in panels.chunks(abreast) {
        let first_left = sheet.left;
        let lefts = (0..).map(|nth| first_left + f64::from(nth) * (room + BETWEEN_PANELS));
        let top = sheet.y;
        for (panel, left) in row.iter().zip(lefts.clone()) {
            let bottom = introduce(sheet, panel, (left, top), room);
            sheet.y = sheet.y.max(bottom);
        }
        let top = sheet.y;
        for (panel, left) in row.iter().zip(lefts) {
            let mut frame = Rect::new(left + beside, top + above, width * zoom, height * zoom);
            let mut below = above / 4.0;
            if let Some(table) = table_of(panel, frame, zoom) {
                let (mut x, mut y) = (frame.left, frame.top);
                if table.is_numbered_below(frame) {
                    y = top + below;
                    below = above;
                }
                if table.is_numbered_on_the_right(frame) && !is_alone {
                    x = left + beside / 4.0;
                }
                frame = Rect::new(x, y, frame.width(), frame.height());
            }
            map(sheet, &inks, panel, frame, size, is_alone);
            sheet.y = frame.bottom + below + if key.is_empty() { 0.0 } else { 6.0 };
        }
    }
    if is_table {
        sheet.notes.add(measure::NOTE);
    }
    let key: Vec<_> = key
        .iter()
        .map(|(swatch, name)| (inks.sample(*swatch), name.clone()))
        .collect();
    legend::draw(sheet, &key);
}

/// Writes a panel's words, if it has any, and gives their bottom.
fn introduce(sheet: &mut Sheet, panel: &[Shape], (left, mut top): Point, room: f64) -> f64 {
    if let Some(Shape::Panel { heading, text }) = panel.first() {
        for (words, font) in [(heading, Font { bold: true, ..BODY }), (text, BODY)] {
            let block = sheet.wrap(font, words, room);
            sheet.text(&block, (left, top), Align::Left, BLACK);
            top += block.height;
        }
        top += 1.5;
    }
    top
}

fn table_of(shapes: &[Shape], frame: Rect, zoom: f64) -> Option<Measured> {
    shapes.iter().find_map(|shape| match *shape {
        Shape::Table { at, size } => {
            let (left, top) = (frame.left + at.0 * zoom, frame.top + at.1 * zoom);
            let table = Rect::new(left, top, size.0 * zoom, size.1 * zoom);
            Some(Measured { table, zoom })
        }
        _ => None,
    })
}

/// Draws one map, `width` by `height` in its own units, so that it fills `frame`.
fn map(
    sheet: &mut Sheet,
    inks: &Inks,
    shapes: &[Shape],
    frame: Rect,
    (width, height): Point,
    is_alone: bool,
) {
    let theme = sheet.theme;
    let zoom = frame.width() / width;
    sheet.ground = Some([frame.left, frame.top, zoom]);
    let page = |&(x, y): &Point| frame.nearest((frame.left + x * zoom, frame.top + y * zoom));
    let measured = table_of(shapes, frame, zoom);
    let scale = (frame.width().max(frame.height()) / 470.0)
        .sqrt()
        .clamp(0.6, 1.2);
    let mut names = Vec::new();
    let mut placer = Placer {
        within: frame.grown(0.1, 0.1),
        points: Vec::new(),
        paths: Vec::new(),
    };
    let mut grounds = Vec::new();
    let mut labels = Vec::new();
    let mut callouts = Vec::new();
    let mut ribbons = Vec::new();
    let mut units = Vec::new();
    let mut hexes = Vec::new();
    let mut discs = Vec::new();
    for shape in shapes {
        match shape {
            Shape::Table { .. } => {
                if let Some(measured) = measured {
                    measured.squares(sheet);
                    measured.border(sheet);
                    measured.numbers(sheet, frame);
                    placer.paths.push(closed(&measured.table.corners()));
                    if is_alone {
                        measured.north(sheet, frame);
                    }
                }
            }
            Shape::Area {
                corners,
                tone: tone @ Tone::Land(land),
            } => {
                let corners: Vec<_> = corners.iter().map(page).collect();
                let paint = inks.paint(*tone);
                let patch = land::Patch {
                    land: *land,
                    corners: &corners,
                    fill: paint.colour,
                    table: measured.map(|it| it.table),
                    scale,
                };
                patch.draw(sheet);
                grounds.push((corners, paint));
            }
            Shape::Line {
                points,
                tone: tone @ Tone::Wall(masonry),
            } => {
                let points: Vec<_> = points.iter().map(page).collect();
                for &ends in points.array_windows() {
                    walls::draw(sheet, *masonry, ends, scale, inks.own(*tone));
                }
                // It is broad, and so counts as more than a line.
                placer.paths.extend([points.clone(), points]);
            }
            Shape::Name {
                outline,
                is_area,
                text,
            } => names.push(Name {
                outline: outline.iter().map(page).collect(),
                is_area: *is_area,
                text,
            }),
            Shape::Area { corners, tone } => {
                let corners: Vec<_> = corners.iter().map(page).collect();
                let bounds = Rect::enclosing(&corners);
                let mut paint = inks.paint(*tone);
                if matches!(tone, Tone::Series(_) | Tone::Running(_)) {
                    units.push((corners.clone(), paint));
                    // Hatched for the placer alone, so that no name is set on top of a unit.
                    placer.paths.push(closed(&corners));
                    placer.paths.extend(
                        hatching(&corners, ink::LEVEL, 4.0)
                            .into_iter()
                            .map(Vec::from),
                    );
                } else if bounds.width().max(bounds.height()) < 9.0 {
                    // Hatching and borders would drown terrain this small.
                    paint = Paint {
                        edge: Some(paint.colour),
                        ..Paint::flat(paint.colour)
                    };
                }
                grounds.push((corners.clone(), paint));
                hexes.push((corners.clone(), paint));
                sheet.area(corners, paint);
            }
            Shape::Line { points, tone } => {
                let points: Vec<_> = points.iter().map(page).collect();
                let pen = inks.pen(*tone);
                if *tone != Tone::Plain {
                    placer.paths.push(points.clone());
                }
                if matches!(tone, Tone::Series(_)) {
                    // In colour the casing is dashed too, so that a route beneath shows in the gaps.
                    let dash = if theme == Theme::Grey { None } else { pen.dash };
                    sheet.line(
                        points.clone(),
                        Pen {
                            colour: WHITE,
                            width: pen.width + 1.4,
                            dash,
                        },
                    );
                }
                sheet.line(points, pen);
            }
            Shape::Disc { at, radius, tone } if *radius > 0.0 => {
                let radius = (radius * zoom).min(sheet.room());
                let colour = inks.disc(*tone);
                let square = Rect::around(page(at), radius * 1.6, radius * 1.6).corners();
                placer.paths.push(closed(&square));
                discs.push((page(at), radius));
                grounds.push((square, Paint::flat(colour)));
                sheet.disc(page(at), radius, colour, (radius > 1.5).then_some(WHITE));
            }
            Shape::Disc { .. } => {}
            Shape::Label { at, text, room } => {
                let grounds = grounds.len();
                let paths = placer.paths.len();
                labels.push(Label {
                    at: page(at),
                    text,
                    room: room * zoom,
                    grounds,
                    paths,
                });
            }
            Shape::Callout { at, text } => callouts.push((page(at), text.as_str())),
            Shape::Sign { at, size, sign } => {
                let below = grounds
                    .iter()
                    .rfind(|(corners, _)| encloses(corners, page(at)));
                let ground = below.map_or(WHITE, |(_, paint)| paint.colour);
                signs::draw(sheet, *sign, page(at), (size * zoom).min(24.0), ground);
            }
            Shape::Ribbon { paths, width, sign } => {
                let paths: Vec<_> = paths
                    .iter()
                    .map(|path| path.iter().map(page).collect())
                    .collect();
                signs::ribbon(sheet, *sign, &paths, (width * zoom).min(40.0));
                ribbons.extend(paths.into_iter().map(|path| (path, width * zoom)));
            }
            Shape::Arrow { points, tone } => {
                let points: Vec<_> = points.iter().map(page).collect();
                signs::arrow(sheet, &points, inks.pen(*tone));
                placer.paths.push(points);
            }
            Shape::Tags { .. } | Shape::Panel { .. } => {}
        }
    }
    callouts.retain(|&(at, name)| !name_inside(sheet, at, name, &units));
    // Callouts choose first: a name matters more than the letter of a hex.
    placer.points = callouts.iter().map(|&(at, _)| at).collect();
    placer.name_all(sheet, &callouts, SMALL);
    names.sort_by(|a, b| a.size().total_cmp(&b.size()));
    for name in &names {
        let painted = Painted {
            grounds: &grounds,
            names: &names,
            placer: &placer,
        };
        // A small panel can spare a name that its neighbours give.
        if !name.write(sheet, &painted) && is_alone {
            placer.name_all(sheet, &[(name.anchor(), name.text)], names::FONT);
        }
    }
    // On a table, an author's notes are measured from its own corner.
    let origin = measured.map_or(frame, |it| it.table);
    placer.annotate(sheet, 0, |(x, y)| {
        let at = (origin.left + x * zoom, origin.top + y * zoom);
        let room = Rect::new(frame.left, frame.top, width * zoom, height * zoom);
        room.grown(0.01, 0.01).contains(at).then_some(at)
    });
    for shape in shapes {
        if let Shape::Tags { names, reach, room } = shape {
            let names = names.iter().map(|(at, name)| (page(at), name.as_str()));
            let names = names.filter(|(at, _)| {
                !discs
                    .iter()
                    .any(|&(own, radius)| own == *at && radius > reach * zoom * 0.6)
            });
            tag(
                sheet,
                &names.collect::<Vec<_>>(),
                [reach, room].map(|length| length * zoom),
                &hexes,
                &ribbons,
            );
        }
    }
    labels
        .iter()
        .for_each(|label| label.write(sheet, &grounds, &placer.paths));
}

/// Text waiting to be written, with how many grounds and paths had been painted before it.
struct Label<'a> {
    at: Point,
    text: &'a str,
    room: f64,
    grounds: usize,
    paths: usize,
}

impl Label<'_> {
    /// Uses whichever ink reads on the shape below. Text that later shapes would half hide is left out.
    fn write(&self, sheet: &mut Sheet, grounds: &[(Vec<Point>, Paint)], paths: &[Vec<Point>]) {
        let mut sizes = [BODY, SMALL]
            .into_iter()
            .map(|font| sheet.measure(font, self.text));
        let Some(label) = sizes.find(|label| label.width <= self.room.min(sheet.room())) else {
            return;
        };
        let top = (self.at.1 - label.height / 2.0).max(0.0);
        let place = Rect::new(
            sheet.centred(self.at.0, &label),
            top,
            label.width,
            label.height,
        );
        // A letter narrower than its room can still be too tall for it, as on a map of tiny hexes.
        if self.room < SMALL.size || !sheet.is_free(&place.grown(-1.5, -1.0)) {
            return;
        }
        let below = grounds
            .iter()
            .rposition(|(corners, _)| encloses(corners, self.at));
        let struck = paths[self.paths..]
            .iter()
            .any(|path| place.grown(0.5, -1.5).crossed_by(path));
        if below >= Some(self.grounds) || (struck && self.text.chars().count() < 3) {
            return;
        }
        let ground = below.map_or(Paint::flat(WHITE), |below| grounds[below].1);
        if struck || !ground.hatch.is_empty() {
            sheet.clear(place, ground.colour);
        }
        sheet.text(
            &label,
            (place.centre().0, top),
            Align::Center,
            ground.colour.contrast(),
        );
    }
}

/// The author's colour for each tone that has one, by its name in the key.
struct Inks {
    theme: Theme,
    chosen: Vec<(Tone, Colour)>,
}

impl Inks {
    fn new(sheet: &Sheet, key: &[(Swatch, String)]) -> Self {
        let chosen = |(swatch, name): &(Swatch, String)| {
            let (Swatch::Area(tone)
            | Swatch::Line(tone)
            | Swatch::Disc(tone)
            | Swatch::Ground(tone, _)
            | Swatch::Arrow(tone)) = *swatch;
            let in_turn = if let Tone::Series(nth) = tone {
                sheet.chosen(nth)
            } else {
                None
            };
            Some((tone, sheet.colour_of(name).or(in_turn)?))
        };
        Self {
            theme: sheet.theme,
            chosen: key.iter().filter_map(chosen).collect(),
        }
    }

    fn own(&self, tone: Tone) -> Option<Colour> {
        let chosen = self.chosen.iter().find(|(own, _)| *own == tone);
        chosen.map(|(_, colour)| *colour)
    }

    fn or(&self, tone: Tone, usual: Colour) -> Colour {
        self.own(tone).unwrap_or(usual)
    }

    fn paint(&self, tone: Tone) -> Paint {
        let usual = signs::paint(self.theme, tone);
        Paint {
            colour: self.or(tone, usual.colour),
            ..usual
        }
    }

    fn pen(&self, tone: Tone) -> Pen {
        let usual = signs::pen(self.theme, tone);
        Pen {
            colour: self.or(tone, usual.colour),
            ..usual
        }
    }

    fn disc(&self, tone: Tone) -> Colour {
        match tone {
            Tone::Series(_) if self.theme == Theme::Grey => self.or(tone, BLACK),
            Tone::Series(nth) => self.or(tone, self.theme.pen(nth).colour),
            _ => self.paint(tone).colour,
        }
    }

    fn sample(&self, swatch: Swatch) -> Sample {
        match swatch {
            Swatch::Ground(tone @ Tone::Land(land), _) => {
                Sample::Land(land, self.paint(tone).colour)
            }
            Swatch::Line(tone @ Tone::Wall(masonry)) => Sample::Wall(masonry, self.own(tone)),
            Swatch::Area(tone) => Sample::Area(self.paint(tone)),
            Swatch::Line(tone) => Sample::Line(self.pen(tone), None),
            Swatch::Disc(tone) => Sample::Disc(self.disc(tone)),
            Swatch::Ground(tone, sign) => Sample::Ground(self.paint(tone), sign),
            Swatch::Arrow(tone) => Sample::Arrow(self.pen(tone)),
        }
    }
}

/// The names of hexes, each at the top of its own unless a road or a stream is in the way.
fn tag(
    sheet: &mut Sheet,
    names: &[(Point, &str)],
    [reach, room]: [f64; 2],
    grounds: &[(Vec<Point>, Paint)],
    ribbons: &[(Vec<Point>, f64)],
) {
    let labels: Vec<_> = names
        .iter()
        .map(|(_, name)| sheet.measure(SMALL, name))
        .collect();
    if widest(&labels) > room || reach < SMALL.size {
        return;
    }
    for (label, &((x, y), _)) in labels.iter().zip(names) {
        let places = [(0.0, -1.0), (-1.08, 0.0), (1.08, 0.0), (0.0, 1.0)].map(|(east, south)| {
            Rect::around(
                (x + east * reach, y + south * reach),
                label.width,
                label.height,
            )
        });
        let is_clear = |place: &Rect| {
            !ribbons
                .iter()
                .any(|(path, width)| place.grown(width / 2.0, width / 2.0 - 1.5).crossed_by(path))
        };
        let place = places.into_iter().find(is_clear).unwrap_or(places[0]);
        let ground = grounds
            .iter()
            .rfind(|(corners, _)| encloses(corners, (x, y)))
            .map(|(_, paint)| *paint);
        if sheet.is_free(&place.grown(-2.0, -1.5)) {
            if let Some(ground) =
                ground.filter(|ground| !ground.hatch.is_empty() || !is_clear(&place))
            {
                sheet.clear(place.grown(-0.3, -0.7), ground.colour);
            }
            sheet.text(label, (place.centre().0, place.top), Align::Center, MUTED);
        }
    }
}

/// Writes a unit's name on the unit itself, if it has room there.
fn name_inside(sheet: &mut Sheet, at: Point, name: &str, units: &[(Vec<Point>, Paint)]) -> bool {
    let label = sheet.measure(SMALL, name);
    let place = Rect::around(at, label.width, label.height);
    let holds = |corners: &[Point]| {
        place
            .grown(1.0, -0.5)
            .corners()
            .into_iter()
            .all(|it| encloses(corners, it))
    };
    let unit = units
        .iter()
        .rfind(|(corners, _)| holds(corners))
        .filter(|_| sheet.is_free(&place));
    unit.inspect(|(_, paint)| {
        sheet.text(
            &label,
            (at.0, place.top),
            Align::Center,
            paint.colour.contrast(),
        )
    });
    unit.is_some()
}
