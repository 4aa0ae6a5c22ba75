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

pub(super) fn draw(sheet: &mut Sheet, (width, height): Point, shapes: &[Shape], key: &[(Swatch, String)]) {
    let theme = sheet.theme;
    if !(width > 0.0 && height > 0.0 && (width + height).is_finite()) {
        return sheet.notes.nothing();
    }
    let inks = Inks::new(sheet, key);
    let zoom = (sheet.room() / width).min(sheet.room() * 1.3 * sheet.stretch.powi(2) / height);
    let frame = Rect::new(sheet.left, sheet.y, width * zoom, height * zoom);
    let page = |&(x, y): &Point| frame.nearest((frame.left + x * zoom, frame.top + y * zoom));
    let mut placer = Placer { within: frame.grown(0.1, 0.1), points: Vec::new(), paths: Vec::new() };
    let (mut grounds, mut labels, mut callouts) = (Vec::new(), Vec::new(), Vec::new());
    for shape in shapes {
        match shape {
            Shape::Area { corners, tone } => {
                let corners: Vec<_> = corners.iter().map(page).collect();
                let (bounds, mut paint) = (Rect::enclosing(&corners), inks.paint(*tone));
                if matches!(tone, Tone::Series(_)) {
                    // Hatched for the placer alone, so that no name is set on top of a unit.
                    placer.paths.push(closed(&corners));
                    placer.paths.extend(hatching(&corners, ink::LEVEL, 4.0).into_iter().map(Vec::from));
                } else if bounds.width().max(bounds.height()) < 9.0 {
                    // Hatching and borders would drown terrain this small.
                    paint = Paint { edge: Some(paint.colour), ..Paint::flat(paint.colour) };
                }
                grounds.push((corners.clone(), paint));
                sheet.area(corners, paint);
            }
            Shape::Line { points, tone } => {
                let (points, pen): (Vec<_>, _) = (points.iter().map(page).collect(), inks.pen(*tone));
                if *tone != Tone::Plain {
                    placer.paths.push(points.clone());
                }
                if matches!(tone, Tone::Series(_)) {
                    // In colour the casing is dashed too, so that a route beneath shows in the gaps.
                    let dash = if theme == Theme::Grey { None } else { pen.dash };
                    sheet.line(points.clone(), Pen { colour: WHITE, width: pen.width + 1.4, dash });
                }
                sheet.line(points, pen);
            }
            Shape::Disc { at, radius, tone } if *radius > 0.0 => {
                let (radius, colour) = ((radius * zoom).min(sheet.room()), inks.disc(*tone));
                let square = Rect::around(page(at), radius * 1.6, radius * 1.6).corners();
                placer.paths.push(closed(&square));
                grounds.push((square, Paint::flat(colour)));
                sheet.disc(page(at), radius, colour, (radius > 1.5).then_some(WHITE));
            }
            Shape::Disc { .. } => {}
            Shape::Label { at, text, room } => {
                let (grounds, paths) = (grounds.len(), placer.paths.len());
                labels.push(Label { at: page(at), text, room: room * zoom, grounds, paths });
            }
            Shape::Callout { at, text } => callouts.push((page(at), text.as_str())),
            Shape::Sign { at, size, sign } => {
                let below = grounds.iter().rfind(|(corners, _)| encloses(corners, page(at)));
                let ground = below.map_or(WHITE, |(_, paint)| paint.colour);
                signs::draw(sheet, *sign, page(at), (size * zoom).min(24.0), ground);
            }
            Shape::Ribbon { paths, width, sign } => {
                let paths: Vec<_> = paths.iter().map(|path| path.iter().map(page).collect()).collect();
                signs::ribbon(sheet, *sign, &paths, (width * zoom).min(40.0));
            }
            Shape::Arrow { points, tone } => {
                let points: Vec<_> = points.iter().map(page).collect();
                signs::arrow(sheet, &points, inks.pen(*tone));
                placer.paths.push(points);
            }
            Shape::Tags { names, above, room } => {
                let names = names.iter().map(|((x, y), name)| (page(&(*x, y - above)), name.as_str()));
                tag(sheet, &names.collect::<Vec<_>>(), room * zoom, &grounds);
            }
        }
    }
    // Callouts choose first: a name matters more than the letter of a hex.
    placer.points = callouts.iter().map(|&(at, _)| at).collect();
    placer.name_all(sheet, &callouts, SMALL);
    placer.annotate(sheet, 0, |at| Rect::new(0.0, 0.0, width, height).contains(at).then(|| page(&at)));
    labels.iter().for_each(|label| label.write(sheet, &grounds, &placer.paths));
    sheet.y = frame.bottom + if key.is_empty() { 0.0 } else { 6.0 };
    let key: Vec<_> = key.iter().map(|(swatch, name)| (inks.sample(*swatch), name.clone())).collect();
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
        let mut sizes = [BODY, SMALL].into_iter().map(|font| sheet.measure(font, self.text));
        let Some(label) = sizes.find(|label| label.width <= self.room.min(sheet.room())) else { return };
        let top = (self.at.1 - label.height / 2.0).max(0.0);
        let place = Rect::new(sheet.centred(self.at.0, &label), top, label.width, label.height);
        // A letter narrower than its room can still be too tall for it, as on a map of tiny hexes.
        if self.room < SMALL.size || !sheet.is_free(&place.grown(-1.5, -1.0)) {
            return;
        }
        let below = grounds.iter().rposition(|(corners, _)| encloses(corners, self.at));
        let struck = paths[self.paths..].iter().any(|path| place.grown(0.5, -1.5).crossed_by(path));
        if below >= Some(self.grounds) || (struck && self.text.chars().count() < 3) {
            return;
        }
        let ground = below.map_or(Paint::flat(WHITE), |below| grounds[below].1);
        if struck || !ground.hatch.is_empty() {
            sheet.clear(place, ground.colour);
        }
        sheet.text(&label, (place.centre().0, top), Align::Center, ground.colour.contrast());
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
            let in_turn = if let Tone::Series(nth) = tone { sheet.chosen(nth) } else { None };
            Some((tone, sheet.colour_of(name).or(in_turn)?))
        };
        Self { theme: sheet.theme, chosen: key.iter().filter_map(chosen).collect() }
    }

    fn or(&self, tone: Tone, usual: Colour) -> Colour {
        self.chosen.iter().find(|(own, _)| *own == tone).map_or(usual, |(_, colour)| *colour)
    }

    fn paint(&self, tone: Tone) -> Paint {
        let usual = signs::paint(self.theme, tone);
        Paint { colour: self.or(tone, usual.colour), ..usual }
    }

    fn pen(&self, tone: Tone) -> Pen {
        let usual = signs::pen(self.theme, tone);
        Pen { colour: self.or(tone, usual.colour), ..usual }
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

/// The names of hexes, each on a patch of its ground where a road or a stream would strike it.
fn tag(sheet: &mut Sheet, names: &[(Point, &str)], room: f64, grounds: &[(Vec<Point>, Paint)]) {
    let labels: Vec<_> = names.iter().map(|(_, name)| sheet.measure(SMALL, name)).collect();
    if widest(&labels) > room {
        return;
    }
    for (label, &(at, _)) in labels.iter().zip(names) {
        let place = Rect::around(at, label.width, label.height);
        if sheet.is_free(&place.grown(-2.0, -1.5)) {
            let below = grounds.iter().rfind(|(corners, _)| encloses(corners, at));
            sheet.clear(place.grown(-0.3, -0.7), below.map_or(WHITE, |(_, paint)| paint.colour));
            sheet.text(label, (at.0, place.top), Align::Center, MUTED);
        }
    }
}
