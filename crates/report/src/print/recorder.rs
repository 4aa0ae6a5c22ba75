//! The backend that plotters draws on. It keeps what it is given, for each format to write out.

use super::{Font, Ink, Item, Stroke, Text, Typeface};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord as Spot, BackendStyle, BackendTextStyle, DrawingBackend,
    DrawingErrorKind, FontStyle,
};
use std::convert::Infallible;
use std::sync::Arc;
use tiny_skia::{Path, PathBuilder};

/// plotters counts in whole units, so there are this many to the point.
pub(crate) const FINE: f64 = 100.0;
/// Keeps the edges of letters and lines on the page, yet lets a chart align with its column.
pub(crate) const MARGIN: f64 = 2.0;
/// A picture is cut to its height when it is finished.
const ENDLESS: u32 = 1 << 30;
/// From the top of a line of text to its baseline, in ems.
const ASCENT: f64 = 0.96;

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

pub(crate) struct Recorder {
    width: f64,
    typeface: Arc<Typeface>,
    items: Vec<Item>,
    /// The latest lines. Those of one pen, such as dashes or hatching, become one path.
    lines: Option<(Stroke, PathBuilder)>,
    /// The left, top, width and height of every text so far, in points.
    pub(crate) texts: Vec<[f64; 4]>,
}

/// A length in points, in plotters' units.
pub(crate) fn fine(points: f64) -> i32 {
    (points * FINE).round() as i32
}

impl Recorder {
    /// For a page `width` points wide.
    pub(crate) fn new(width: f64, typeface: Arc<Typeface>) -> Self {
        Self {
            width,
            typeface,
            items: Vec::new(),
            lines: None,
            texts: Vec::new(),
        }
    }

    pub(crate) fn finish(&mut self) -> Vec<Item> {
        self.end_lines();
        std::mem::take(&mut self.items)
    }

    fn end_lines(&mut self) {
        if let Some((stroke, lines)) = self.lines.take() {
            let shape = |path| Item::Shape {
                path,
                fill: None,
                stroke: Some(stroke),
            };
            self.items.extend(lines.finish().map(shape));
        }
    }

    fn shape(&mut self, path: Option<Path>, style: &impl BackendStyle, filled: bool) -> Drawn {
        let ink = Ink::from(style.color());
        let Some(path) = path.filter(|_| ink.opacity > 0.0) else {
            return Ok(());
        };
        let pen = Stroke {
            ink,
            width: points(style.stroke_width() as i32),
        };
        match (&mut self.lines, self.items.last_mut()) {
            _ if filled => {
                self.end_lines();
                self.items.push(Item::Shape {
                    path,
                    fill: Some(ink),
                    stroke: None,
                });
            }
            // plotters fills a shape and outlines it in two steps.
            (
                None,
                Some(Item::Shape {
                    path: last,
                    stroke: edge @ None,
                    ..
                }),
            ) if *last == path => *edge = Some(pen),
            (Some((last, lines)), _) if *last == pen => lines.push_path(&path),
            _ => {
                self.end_lines();
                self.lines = Some((pen, PathBuilder::new()));
                return self.shape(Some(path), style, false);
            }
        }
        Ok(())
    }

    fn measure(&self, text: &str, style: &impl BackendTextStyle) -> (Font, f64, f64) {
        let font = Font {
            size: style.size() / FINE,
            bold: matches!(style.style(), FontStyle::Bold),
        };
        let width = text
            .lines()
            .map(|line| self.typeface.width(font, line))
            .fold(0.0, f64::max);
        (font, width, font.leading() * text.lines().count() as f64)
    }
}

impl DrawingBackend for Recorder {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (fine(self.width) as u32, ENDLESS)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): Spot, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: Spot, to: Spot, style: &S) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: BackendStyle>(&mut self, a: Spot, b: Spot, style: &S, fill: bool) -> Drawn {
        self.shape(path([a, (b.0, a.1), b, (a.0, b.1)], true), style, fill)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = Spot>>(
        &mut self,
        spots: I,
        style: &S,
    ) -> Drawn {
        self.shape(path(spots, false), style, false)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = Spot>>(
        &mut self,
        spots: I,
        style: &S,
    ) -> Drawn {
        self.shape(path(spots, true), style, true)
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        at: Spot,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn {
        self.shape(
            circle(points(at.0), points(at.1), points(radius as i32)),
            style,
            fill,
        )
    }

    /// Sets each line of `text` under the last, and moves the whole sideways if it would leave the page.
    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, (x, y): Spot) -> Drawn {
        self.end_lines();
        let (font, width, height) = self.measure(text, style);
        let anchor = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => 0.5,
            HPos::Right => 1.0,
        };
        let top = match style.anchor().v_pos {
            VPos::Top => f64::from(y) / FINE,
            VPos::Center => f64::from(y) / FINE - height / 2.0,
            VPos::Bottom => f64::from(y) / FINE - height,
        };
        let left = (f64::from(x) / FINE - width * anchor)
            .min(self.width - MARGIN - width)
            .max(MARGIN);
        let ink = style.color().into();
        for (row, line) in text.lines().enumerate() {
            let at = (
                left + width * anchor,
                top + font.leading() * row as f64 + font.size * ASCENT,
            );
            self.items.push(Item::Text(Text {
                words: line.to_owned(),
                at,
                anchor,
                font,
                ink,
            }));
        }
        self.texts.push([left, top, width, height]);
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Drawn<(u32, u32)> {
        let (_, width, height) = self.measure(text, style);
        Ok((fine(width) as u32, fine(height) as u32))
    }
}

impl From<BackendColor> for Ink {
    fn from(colour: BackendColor) -> Self {
        Self {
            rgb: colour.rgb.into(),
            opacity: colour.alpha as f32,
        }
    }
}

fn points(fine: i32) -> f32 {
    (f64::from(fine) / FINE) as f32
}

/// A path that ends where it began is closed too. One of no length is nothing.
fn path(spots: impl IntoIterator<Item = Spot>, closed: bool) -> Option<Path> {
    let mut spots: Vec<_> = spots.into_iter().collect();
    spots.dedup();
    let first = *spots.first()?;
    let mut path = PathBuilder::new();
    let closed = spots.pop_if(|last| *last == first).is_some() || closed;
    path.move_to(points(first.0), points(first.1));
    spots
        .get(1..)?
        .iter()
        .for_each(|&(x, y)| path.line_to(points(x), points(y)));
    if closed {
        path.close();
    }
    path.finish()
}

/// tiny-skia's own circle is only true to a quarter of a point.
fn circle(x: f32, y: f32, radius: f32) -> Option<Path> {
    const HANDLE: f32 = 0.552_285;
    let mut path = PathBuilder::new();
    path.move_to(x + radius, y);
    for (a, b) in [(radius, 0.0), (0.0, radius), (-radius, 0.0), (0.0, -radius)] {
        let u = a * HANDLE;
        let v = b * HANDLE;
        path.cubic_to(x + a - v, y + b + u, x - b + u, y + a + v, x - b, y + a);
    }
    path.close();
    path.finish().filter(|_| radius > 0.0)
}
