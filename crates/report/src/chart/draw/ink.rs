//! The inks of each theme.

use super::geometry::Point;
use crate::Theme;
use crate::print::fine;
pub(super) use crate::styling::Colour;
use plotters::style::{Color, ShapeStyle};
use plotters_backend::BackendColor;

pub(super) const BLACK: Colour = Colour::grey(0);
pub(super) const MUTED: Colour = Colour::grey(0x50);
pub(super) const RULE: Colour = Colour::grey(0x8c);
pub(super) const GRID: Colour = Colour::grey(0xde);
pub(super) const SHADE: Colour = Colour::grey(0xee);
pub(super) const WHITE: Colour = Colour::grey(0xff);

/// The thinnest line that prints, in points, with a hair to spare for rounding in the PDF.
pub(super) const THIN: f64 = 0.8;

/// Okabe and Ito's colour-blind-safe set, with a grey for its yellow, which is too faint as a line.
const LINES: [u32; 8] = [
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x8c8c8c,
];
/// The same and some of Paul Tol's, ordered so that neighbours in a stack differ in lightness too.
const AREAS: [u32; 12] = [
    0x0072b2, 0x9fd0ec, 0xc44e00, 0xf2b84b, 0x332288, 0xcfcfcf, 0x882255, 0x009e73, 0xf0e442,
    0xe3a9c9, 0x4d4d4d, 0xb5dfc5,
];
const DASHES: [Dash; 7] = [
    None,
    Some((5.0, 2.0)),
    Some((1.3, 1.6)),
    Some((10.0, 2.5)),
    Some((2.8, 2.2)),
    Some((6.0, 4.5)),
    Some((1.6, 3.4)),
];

/// The length of each dash, and of the gap after it.
type Dash = Option<(f64, f64)>;

const RISING: Point = (1.0, 1.0);
pub(super) const FALLING: Point = (1.0, -1.0);
pub(super) const LEVEL: Point = (0.0, 1.0);
pub(super) const UPRIGHT: Point = (1.0, 0.0);
pub(super) const SLANT: &[Point] = &[RISING];
const GREY_AREAS: [(u8, &[Point]); 12] = [
    (0x50, &[]),
    (0xd8, &[]),
    (0xff, SLANT),
    (0x94, &[]),
    (0xff, &[RISING, FALLING]),
    (0x14, &[]),
    (0xff, &[]),
    (0xb4, &[FALLING]),
    (0xff, &[UPRIGHT]),
    (0x50, SLANT),
    (0xff, &[LEVEL, UPRIGHT]),
    (0xc8, &[LEVEL]),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pen {
    pub(super) colour: Colour,
    pub(super) width: f64,
    pub(super) dash: Dash,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Paint {
    pub(super) colour: Colour,
    /// For each set of hatching strokes, the direction across them.
    pub(super) hatch: &'static [Point],
    pub(super) edge: Option<Colour>,
}

impl Colour {
    pub(super) const fn grey(level: u8) -> Self {
        Self([level; 3])
    }

    pub(crate) const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    pub(super) fn towards(self, other: Self, share: f64) -> Self {
        let mix = |from: u8, to: u8| {
            (f64::from(from) * (1.0 - share) + f64::from(to) * share).round() as u8
        };
        Self([0, 1, 2].map(|channel| mix(self.0[channel], other.0[channel])))
    }

    fn lightness(self) -> f64 {
        self.0
            .iter()
            .zip([0.299, 0.587, 0.114])
            .map(|(&level, weight)| f64::from(level) * weight)
            .sum()
    }

    /// Black or white, whichever reads better on this.
    pub(super) fn contrast(self) -> Self {
        if self.lightness() < 136.0 {
            WHITE
        } else {
            BLACK
        }
    }

    /// The same hue, dark enough for small type on white.
    pub(super) fn for_text(self) -> Self {
        self.towards(BLACK, (1.0 - 105.0 / self.lightness()).max(0.0))
    }
}

impl Color for Colour {
    fn to_backend_color(&self) -> BackendColor {
        BackendColor {
            alpha: 1.0,
            rgb: self.0.into(),
        }
    }
}

impl From<Pen> for ShapeStyle {
    fn from(pen: Pen) -> Self {
        pen.colour.stroke_width(fine(pen.width) as u32)
    }
}

impl Pen {
    pub(super) const fn thin(colour: Colour) -> Self {
        Self {
            colour,
            width: THIN,
            dash: None,
        }
    }
}

impl Paint {
    pub(super) const fn flat(colour: Colour) -> Self {
        Self {
            colour,
            hatch: &[],
            edge: None,
        }
    }

    /// A pale edge marks a background, whose hatching is as pale so that it stays behind.
    pub(super) fn hatch_ink(&self) -> Colour {
        let pale = self
            .edge
            .filter(|edge| edge.contrast() == BLACK && *edge != WHITE);
        pale.unwrap_or(self.colour.towards(self.colour.contrast(), 0.55))
    }
}

impl Theme {
    pub(super) fn allows(self, Colour([red, green, blue]): Colour) -> bool {
        self != Self::Grey || (red == green && green == blue)
    }

    /// The line of the `nth` series, dashed wherever colour alone would not tell it apart.
    pub(super) fn pen(self, nth: usize) -> Pen {
        match self {
            Self::Colour | Self::Cmyk => {
                let dash = DASHES[nth / LINES.len() % DASHES.len()];
                Pen {
                    colour: Colour::hex(LINES[nth % LINES.len()]),
                    width: 1.5,
                    dash,
                }
            }
            Self::Grey => Pen {
                colour: Colour::grey([0, 0x6e][nth % 2]),
                width: 1.2,
                dash: dash(nth),
            },
        }
    }

    /// The fill of the `nth` series.
    pub(super) fn paint(self, nth: usize) -> Paint {
        match self {
            Self::Colour | Self::Cmyk => {
                let hatch = [&[], SLANT, &[FALLING]][nth / AREAS.len() % 3];
                Paint {
                    colour: Colour::hex(AREAS[nth % AREAS.len()]),
                    hatch,
                    edge: None,
                }
            }
            Self::Grey => {
                let (level, hatch) = GREY_AREAS[nth % GREY_AREAS.len()];
                let colour =
                    Colour::grey(level).towards(RULE, (nth / GREY_AREAS.len() % 3) as f64 * 0.3);
                Paint {
                    colour,
                    hatch,
                    edge: Some(MUTED),
                }
            }
        }
    }

    /// The fill for the `nth` source of numbers. None is so dark as to hide a black whisker.
    pub(super) fn source(self, nth: usize) -> Paint {
        let hatch = [&[], SLANT, &[], &[FALLING], &[UPRIGHT]][nth % 5];
        let colour = Colour::hex([0x3d8fc4, 0xf0b040, 0xb8b8b8, 0xcc79a7, 0x5cc2a4][nth % 5]);
        let grey = Colour::grey([0x84, 0xff, 0xdc, 0xb4, 0xff][nth % 5]);
        match self {
            Self::Colour | Self::Cmyk => Paint::flat(colour),
            Self::Grey => Paint {
                colour: grey,
                hatch,
                edge: Some(MUTED),
            },
        }
    }

    /// From light at 0 to dark at 1.
    pub(super) fn ramp(self, share: f64) -> Colour {
        let stops = match self {
            Self::Colour | Self::Cmyk => [0xfbf8d8, 0xb4dfb9, 0x58b5c2, 0x2c7ab5, 0x24448f],
            Self::Grey => [0xf6f6f6, 0xd0d0d0, 0xa6a6a6, 0x767676, 0x444444],
        };
        let place = share.clamp(0.0, 1.0) * 4.0;
        let stop = (place as usize).min(3);
        Colour::hex(stops[stop]).towards(Colour::hex(stops[stop + 1]), place - stop as f64)
    }
}

pub(super) fn dash(nth: usize) -> Dash {
    DASHES[nth % DASHES.len()]
}
