//! A map or a table top.

use super::geometry::{Point, Rect, closed, encloses, hatching};
use super::ink::{self, BLACK, Colour, MUTED, Paint, Pen, WHITE};
use super::legend::{self, Sample};
use super::place::Placer;
use super::sheet::{Align, Sheet};
use super::signs;
use super::text::{BODY, SMALL, widest};
use crate::Theme;
use engine::figure::{Shape, Swatch, Tone};

pub(super) fn draw(
    sheet: &mut Sheet,
    (width, height): Point,
    shapes: &[Shape],
    key: &[(Swatch, String)],
) {
    let theme = sheet.theme;
    if !(width > 0.0 && height > 0.0 && (width + height).is_finite()) {
        return sheet.notes.nothing();
    }
    let inks = Inks::new(sheet, key);
    let zoom = (sheet.room() / width).min(sheet.room() * 1.3 * sheet.stretch.powi(2) / height);
    let frame = Rect::new(sheet.left, sheet.y, width * zoom, height * zoom);
    sheet.ground = Some([frame.left, frame.top, zoom]);
    let page = |&(x, y): &Point| frame.nearest((frame.left + x * zoom, frame.top + y * zoom));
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
            Shape::Area { corners, tone } => {
                let corners: Vec<_> = corners.iter().map(page).collect();
                let bounds = Rect::enclosing(&corners);
                let mut paint = inks.paint(*tone);
                if matches!(tone, Tone::Series(_)) {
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
                if matches!(tone, Tone::Series(_) | Tone::Built) {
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
            Shape::Tags { .. } => {}
        }
    }
    callouts.retain(|&(at, name)| !name_inside(sheet, at, name, &units));
    // Callouts choose first: a name matters more than the letter of a hex.
    placer.points = callouts.iter().map(|&(at, _)| at).collect();
    placer.name_all(sheet, &callouts, SMALL);
    placer.annotate(sheet, 0, |at| {
        Rect::new(0.0, 0.0, width, height)
            .contains(at)
            .then(|| page(&at))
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
    sheet.y = frame.bottom + if key.is_empty() { 0.0 } else { 6.0 };
    let key: Vec<_> = key
        .iter()
        .map(|(swatch, name)| (inks.sample(*swatch), name.clone()))
        .collect();
    legend::draw(sheet, &key);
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

    fn or(&self, tone: Tone, usual: Colour) -> Colour {
        self.chosen
            .iter()
            .find(|(own, _)| *own == tone)
            .map_or(usual, |(_, colour)| *colour)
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
