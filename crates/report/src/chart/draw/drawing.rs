//! A map or a table top.

use super::geometry::{Point, Rect, closed, encloses, hatching};
use super::ink::{self, BLACK, Colour, MUTED, Paint, Pen, WHITE};
use super::legend::{self, Sample};
use super::place::Placer;
use super::sheet::{Align, Sheet};
use super::text::{BODY, SMALL};
use crate::Theme;
use engine::figure::{Shape, Swatch, Tone};

pub(super) fn draw(sheet: &mut Sheet, (width, height): Point, shapes: &[Shape], key: &[(Swatch, String)]) {
    let theme = sheet.theme;
    if !(width > 0.0 && height > 0.0 && (width + height).is_finite()) {
        return sheet.notes.nothing();
    }
    let sample = |swatch| match swatch {
        Swatch::Area(tone) => Sample::Area(paint(theme, tone)),
        Swatch::Line(tone) => Sample::Line(pen(theme, tone), None),
        Swatch::Disc(tone) => Sample::Disc(disc(theme, tone)),
    };
    let zoom = (sheet.room() / width).min(sheet.room() * 1.3 / height);
    let frame = Rect::new(sheet.left, sheet.y, width * zoom, height * zoom);
    let page = |&(x, y): &Point| frame.nearest((frame.left + x * zoom, frame.top + y * zoom));
    let mut placer = Placer { within: frame.grown(0.1, 0.1), points: Vec::new(), paths: Vec::new() };
    let (mut grounds, mut labels, mut callouts) = (Vec::new(), Vec::new(), Vec::new());
    for shape in shapes {
        match shape {
            Shape::Area { corners, tone } => {
                let corners: Vec<_> = corners.iter().map(page).collect();
                let (bounds, mut paint) = (Rect::enclosing(&corners), paint(theme, *tone));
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
                let (points, pen): (Vec<_>, _) = (points.iter().map(page).collect(), pen(theme, *tone));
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
                let (radius, colour) = ((radius * zoom).min(sheet.room()), disc(theme, *tone));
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
        }
    }
    // Callouts choose first: a name matters more than the letter of a hex.
    placer.points = callouts.iter().map(|&(at, _)| at).collect();
    placer.name_all(sheet, &callouts, SMALL);
    labels.iter().for_each(|label| label.write(sheet, &grounds, &placer.paths));
    sheet.y = frame.bottom + if key.is_empty() { 0.0 } else { 6.0 };
    let key: Vec<_> = key.iter().map(|(swatch, name)| (sample(*swatch), name.clone())).collect();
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

fn paint(theme: Theme, tone: Tone) -> Paint {
    let (colour, grey, hatch): (u32, u8, &[Point]) = match tone {
        Tone::Plain => (0xf8f5ec, 0xff, &[]),
        Tone::Field => (0xf0e8b4, 0xee, &[]),
        Tone::Wood => (0x92bf8f, 0xb8, &[]),
        Tone::Hill => (0xd9b98f, 0xe0, ink::SLANT),
        Tone::Marsh => (0xc8e4dd, 0xf4, &[ink::LEVEL]),
        Tone::Water => (0x86bde6, 0x8c, &[]),
        Tone::Road => (0xcfcac4, 0xd4, &[]),
        Tone::Built => (0x8f6a5f, 0x58, &[]),
        Tone::Ink => return Paint::flat(BLACK),
        Tone::Series(nth) if theme == Theme::Colour => {
            return Paint { edge: Some(WHITE), ..Paint::flat(theme.pen(nth).colour) };
        }
        // One side black and the other white stand out from any ground.
        Tone::Series(0) => return Paint { edge: Some(WHITE), ..Paint::flat(BLACK) },
        Tone::Series(1) => return Paint { edge: Some(BLACK), ..Paint::flat(WHITE) },
        Tone::Series(nth) => return Paint { edge: Some(BLACK), ..theme.paint(nth) },
    };
    let edge = Some(Colour::grey(0xa8));
    match theme {
        Theme::Colour => Paint { edge, ..Paint::flat(Colour::hex(colour)) },
        Theme::Grey => Paint { colour: Colour::grey(grey), hatch, edge },
    }
}

fn pen(theme: Theme, tone: Tone) -> Pen {
    let ground = paint(theme, tone).colour;
    match tone {
        Tone::Series(nth) if theme == Theme::Grey => Pen { colour: BLACK, width: 1.4, dash: ink::dash(nth) },
        Tone::Series(nth) => Pen { width: 1.6, dash: ink::dash(nth), ..theme.pen(nth) },
        Tone::Ink => Pen { width: 1.0, ..Pen::thin(BLACK) },
        Tone::Plain => Pen::thin(ink::RULE),
        Tone::Water => Pen { width: 3.0, ..Pen::thin(ground.towards(BLACK, 0.1)) },
        Tone::Built => Pen { width: 2.6, ..Pen::thin(ground) },
        _ => Pen { width: 2.0, ..Pen::thin(ground.towards(MUTED, 0.45)) },
    }
}

fn disc(theme: Theme, tone: Tone) -> Colour {
    match tone {
        Tone::Series(nth) => theme.pen(nth).colour,
        _ => paint(theme, tone).colour,
    }
}
