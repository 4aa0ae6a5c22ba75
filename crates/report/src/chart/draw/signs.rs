//! Map symbols, and the inks of the ground that they stand on.

use super::geometry::{Point, Rect, along, distance};
use super::ink::{self, BLACK, Colour, MUTED, Paint, Pen, THIN, WHITE};
use super::land;
use super::sheet::{Align, Sheet};
use super::text::SMALL;
use crate::Theme;
use crate::print::Font;
use engine::figure::{Sign, Tone};

/// Pale enough to read a letter on, and unlike the printed terrains.
const OWN: [u32; 8] = [
    0xd9c2e9, 0xf6b9a8, 0xa9c4ee, 0xd9d95f, 0xf2b6d6, 0x9ad8d0, 0xc2b7a3, 0xffd27f,
];

pub(super) fn paint(theme: Theme, tone: Tone) -> Paint {
    let (colour, grey, hatch): (u32, u8, &[Point]) = match tone {
        Tone::Plain => (0xf8f5ec, 0xff, &[]),
        Tone::Field => (0xf5f0c6, 0xff, &[]),
        Tone::Wood => (0xbcd9ad, 0xd6, &[]),
        Tone::Hill => (0xe3cba6, 0xe6, &[]),
        Tone::Marsh => (0xd9ece6, 0xf0, &[]),
        Tone::Water => (0xc3dff2, 0xdc, &[]),
        Tone::Road => (0xe6e1da, 0xf6, &[]),
        Tone::Clearing => (0xf6dcc0, 0xff, &[]),
        Tone::Built => (0x7a5548, 0x58, &[]),
        Tone::Own(nth) => {
            let colour = Colour::hex(OWN[nth % OWN.len()])
                .towards(WHITE, (nth / OWN.len() % 2) as f64 / 2.0);
            let hatch = [ink::SLANT, &[ink::LEVEL], &[ink::UPRIGHT], &[ink::FALLING]][nth % 4];
            let grey = Colour::grey([0xff, 0xdc, 0xee, 0xcc][nth / 4 % 4]);
            let edge = Some(Colour::grey(0xa8));
            return match theme {
                Theme::Grey => Paint {
                    colour: grey,
                    hatch,
                    edge,
                },
                _ => Paint {
                    edge,
                    ..Paint::flat(colour)
                },
            };
        }
        Tone::Zone(nth) if theme == Theme::Grey => {
            return Paint::flat(Colour::grey([0xdc, 0xec][nth % 2]));
        }
        Tone::Zone(nth) => return Paint::flat(theme.pen(nth).colour.towards(WHITE, 0.84)),
        Tone::Ink | Tone::Limit | Tone::Goal(_) => return Paint::flat(BLACK),
        Tone::Wall(_) => return Paint::flat(BLACK),
        Tone::Land(kind) => return Paint::flat(land::fill(theme, kind)),
        Tone::Running(nth) if theme == Theme::Grey => {
            let (grey, hatch) = [(0x78, &[][..]), (0xff, ink::SLANT)][nth % 2];
            return Paint {
                colour: Colour::grey(grey),
                edge: Some(BLACK),
                hatch,
            };
        }
        Tone::Running(nth) => {
            let colour = theme.pen(nth).colour;
            return Paint {
                edge: Some(colour),
                ..Paint::flat(colour.towards(WHITE, 0.7))
            };
        }
        Tone::Series(nth) if theme != Theme::Grey => {
            return Paint {
                edge: Some(WHITE),
                ..Paint::flat(theme.pen(nth).colour)
            };
        }
        // One side black and the other white stand out from any ground.
        Tone::Series(0) => {
            return Paint {
                edge: Some(WHITE),
                ..Paint::flat(BLACK)
            };
        }
        Tone::Series(1) => {
            return Paint {
                edge: Some(BLACK),
                ..Paint::flat(WHITE)
            };
        }
        Tone::Series(nth) => {
            return Paint {
                edge: Some(BLACK),
                ..theme.paint(nth)
            };
        }
    };
    let edge = Some(Colour::grey(0xa8));
    match theme {
        Theme::Grey => Paint {
            colour: Colour::grey(grey),
            hatch,
            edge,
        },
        _ => Paint {
            edge,
            ..Paint::flat(Colour::hex(colour))
        },
    }
}

/// `colour`, or `grey` in a grey figure.
pub(super) fn ink(sheet: &Sheet, colour: u32, grey: u8) -> Colour {
    if sheet.theme == Theme::Grey {
        Colour::grey(grey)
    } else {
        Colour::hex(colour)
    }
}

/// Draws `sign` about `size` points across.
pub(super) fn draw(sheet: &mut Sheet, sign: Sign, at @ (x, y): Point, size: f64, ground: Colour) {
    // Each symbol is drawn in a box that runs from -5 to 5 across.
    let unit = size / 10.0;
    let place = |points: &[Point]| {
        points
            .iter()
            .map(|(a, b)| (x + a * unit, y + b * unit))
            .collect::<Vec<_>>()
    };
    let pen = |colour| Pen {
        width: (unit * 0.6).clamp(THIN, 1.1),
        ..Pen::thin(colour)
    };
    match sign {
        Sign::Road | Sign::Stream | Sign::River => {
            let wave = if sign == Sign::Road { 0.0 } else { 0.9 };
            let path: Vec<_> = (-10..=10)
                .map(f64::from)
                .map(|it| (it / 2.0, wave * (it / 3.2).sin()))
                .collect();
            ribbon(
                sheet,
                sign,
                &[place(&path)],
                unit * if sign == Sign::River { 3.6 } else { 2.0 },
            );
        }
        // Smaller than this, a symbol is a blot.
        _ if size < 4.5 => {}
        Sign::None => {}
        Sign::Hills => {
            let pen = pen(ink(sheet, 0x85602f, 0x55));
            sheet.line(place(&[(-5.0, 2.6), (-1.4, -3.0), (2.2, 2.6)]), pen);
            sheet.line(place(&[(0.7, 0.2), (2.3, -1.8), (5.0, 2.6)]), pen);
        }
        Sign::Paddy => {
            let pen = pen(ink(sheet, 0x94a04e, 0x99));
            sheet.line(place(&[(-3.6, 2.0), (3.6, 2.0)]), pen);
            for (foot, head) in [(-1.2, (-2.4, -0.8)), (0.0, (0.0, -1.6)), (1.2, (2.4, -0.8))] {
                sheet.line(place(&[(foot, 2.0), head]), pen);
            }
        }
        Sign::Trees => {
            let colour = ink(sheet, 0x3d7a45, 0x55);
            for (across, down, radius) in [(-2.2, -1.0, 2.2), (2.5, 0.1, 1.7)] {
                sheet.line(place(&[(across, down), (across, 3.2)]), pen(colour));
                sheet.disc(place(&[(across, down)])[0], radius * unit, colour, None);
            }
        }
        Sign::Village => {
            let paint = Paint::flat(ink(sheet, 0x6e3b2a, 0x14));
            for (left, wide, top) in [(-4.8, 5.0, -3.0), (1.0, 3.8, -1.4)] {
                let right = left + wide;
                let eaves = top + wide * 0.5;
                let hut = [
                    (left, eaves),
                    (left + wide / 2.0, top),
                    (right, eaves),
                    (right - 0.6, eaves),
                ];
                let walls = [(right - 0.6, 2.8), (left + 0.6, 2.8), (left + 0.6, eaves)];
                sheet.area(place(&[&hut[..], &walls].concat()), paint);
            }
        }
        Sign::Rocks => {
            let paint = Paint::flat(ink(sheet, 0x968a7c, 0x8c));
            sheet.area(
                place(&[(-3.6, 1.6), (-2.8, -0.8), (-0.8, -1.4), (0.4, 1.6)]),
                paint,
            );
            sheet.area(
                place(&[(1.4, 1.6), (2.0, 0.0), (3.2, 0.2), (3.6, 1.6)]),
                paint,
            );
        }
        Sign::Letter(letter) => {
            let label = sheet.measure(
                Font {
                    bold: true,
                    ..SMALL
                },
                &letter.to_string(),
            );
            if size >= 7.0 {
                let place = Rect::around(at, label.width, label.height);
                sheet.clear(place.grown(0.0, -0.7), ground);
                sheet.text(&label, (x, place.top), Align::Center, BLACK);
            }
        }
    }
}

/// All of the banks are drawn before any of the middle, so that branches run into one another.
pub(super) fn ribbon(sheet: &mut Sheet, sign: Sign, paths: &[Vec<Point>], width: f64) {
    let (edge, middle) = match sign {
        Sign::Road => (ink(sheet, 0x4a3a30, 0), ink(sheet, 0xe8a25c, 0xff)),
        Sign::River => (ink(sheet, 0x2f78ad, 0x50), ink(sheet, 0x6fb0dd, 0x9c)),
        _ => (ink(sheet, 0x3f8cc4, 0x78), ink(sheet, 0x3f8cc4, 0x78)),
    };
    let cased = (edge != middle).then_some((middle, (width - 2.0 * THIN).max(THIN)));
    let outer = cased.map_or(width.max(THIN), |(_, inner)| inner + 2.0 * THIN);
    for (colour, width) in [(edge, outer)].into_iter().chain(cased) {
        paths.iter().for_each(|path| {
            sheet.line(
                path.iter().copied(),
                Pen {
                    width,
                    ..Pen::thin(colour)
                },
            )
        });
    }
}

/// A line with a head at its last point, on a white casing.
pub(super) fn arrow(sheet: &mut Sheet, points: &[Point], pen: Pen) {
    let Some(&tip) = points.last() else { return };
    let Some(last) = points.iter().rposition(|&point| distance(point, tip) > 0.5) else {
        return;
    };
    let length = 3.0 + 2.0 * pen.width;
    let neck = along(tip, points[last], length / distance(tip, points[last]));
    let across = (tip.1 - neck.1) * 0.42;
    let down = (neck.0 - tip.0) * 0.42;
    let shaft: Vec<_> = points[..=last]
        .iter()
        .copied()
        .chain([along(neck, tip, 0.2)])
        .collect();
    sheet.line(
        shaft.clone(),
        Pen {
            width: pen.width + 1.2,
            ..Pen::thin(WHITE)
        },
    );
    sheet.line(shaft, pen);
    let head = vec![
        tip,
        (neck.0 + across, neck.1 + down),
        (neck.0 - across, neck.1 - down),
    ];
    sheet.area(head, Paint::flat(pen.colour));
}

pub(super) fn pen(theme: Theme, tone: Tone) -> Pen {
    let ground = paint(theme, tone).colour;
    match tone {
        Tone::Series(nth) if theme == Theme::Grey => Pen {
            colour: BLACK,
            width: 1.4,
            dash: ink::dash(nth),
        },
        Tone::Series(nth) => Pen {
            width: 1.6,
            dash: ink::dash(nth),
            ..theme.pen(nth)
        },
        Tone::Ink => Pen {
            width: 1.0,
            ..Pen::thin(BLACK)
        },
        Tone::Limit => Pen {
            dash: Some((9.0, 3.0)),
            width: 1.0,
            colour: BLACK,
        },
        Tone::Zone(nth) => Pen {
            dash: Some((2.5, 2.0)),
            ..Pen::thin(theme.pen(nth).colour)
        },
        Tone::Goal(nth) => Pen {
            dash: Some([(7.0, 2.5), (1.5, 2.0)][nth % 2]),
            width: 1.6,
            colour: theme.pen(nth).colour,
        },
        Tone::Plain => Pen::thin(ink::RULE),
        _ => Pen {
            width: 2.0,
            ..Pen::thin(ground.towards(MUTED, 0.45))
        },
    }
}
