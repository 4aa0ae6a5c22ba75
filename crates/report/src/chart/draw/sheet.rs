//! A page being laid out from the top down. It is as tall as what is put on it.

use super::font::{BODY, Block, Font, SMALL};
use super::geometry::{Point, Rect, distance, hatching};
use super::ink::{BLACK, Colour, MUTED, Paint, Pen, THIN, WHITE};
use crate::{Look, Theme};

pub(crate) const POINTS_PER_MM: f64 = 72.0 / 25.4;
/// Keeps the edges of letters and lines on the page, yet lets a chart align with its column.
const MARGIN: f64 = 2.0;
/// An interval shorter than this is lost in the line or bar it belongs to.
const VISIBLE: f64 = 2.0;

/// All that a chart is made of.
#[derive(Clone, Debug)]
pub(crate) enum Item {
    Line {
        points: Vec<Point>,
        pen: Pen,
    },
    Area {
        corners: Vec<Point>,
        colour: Colour,
        opacity: f64,
        edge: Option<Colour>,
    },
    Disc {
        at: Point,
        radius: f64,
        colour: Colour,
        edge: Option<Colour>,
    },
    /// `at` lies on the baseline.
    Text {
        at: Point,
        align: Align,
        text: String,
        font: Font,
        colour: Colour,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

pub(crate) struct Sheet {
    pub(crate) title: String,
    pub(crate) look: Look,
    pub(crate) items: Vec<Item>,
    pub(super) theme: Theme,
    pub(super) left: f64,
    pub(super) right: f64,
    /// Everything above this is used.
    pub(super) y: f64,
    /// Where text stands.
    taken: Vec<Rect>,
    /// Small print for the foot of the page.
    notes: Vec<String>,
}

impl Sheet {
    pub(crate) const EDGE_WIDTH: f64 = THIN;

    pub(super) fn new(title: &str, look: &Look) -> Self {
        Self {
            title: BODY.line(title).lines.concat(),
            look: *look,
            items: Vec::new(),
            theme: look.theme(),
            left: MARGIN,
            right: look.width_mm() * POINTS_PER_MM - MARGIN,
            y: MARGIN,
            taken: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Rounded up to a whole millimetre, which is easier to plan a page around.
    pub(crate) fn height_mm(&self) -> f64 {
        ((self.y + MARGIN) / POINTS_PER_MM).ceil()
    }

    /// Every letter set in bold, or every one that is not.
    pub(crate) fn letters(&self, bold: bool) -> impl Iterator<Item = char> {
        self.items.iter().flat_map(move |item| match item {
            Item::Text { text, font, .. } if font.bold == bold => text.chars(),
            _ => "".chars(),
        })
    }

    pub(super) fn room(&self) -> f64 {
        self.right - self.left
    }

    pub(super) fn line(&mut self, points: impl Into<Vec<Point>>, pen: Pen) {
        let points = points.into();
        if points.len() > 1 {
            self.items.push(Item::Line { points, pen });
        }
    }

    pub(super) fn area(&mut self, corners: Vec<Point>, paint: Paint) {
        let strokes: Vec<_> =
            paint.hatch.iter().flat_map(|&across| hatching(&corners, across, 3.6)).collect();
        self.items.push(Item::Area { corners, colour: paint.colour, opacity: 1.0, edge: paint.edge });
        let pen = Pen::thin(paint.hatch_ink());
        strokes.into_iter().for_each(|stroke| self.line(stroke, pen));
    }

    /// A tint through which other bands show.
    pub(super) fn wash(&mut self, corners: Vec<Point>, colour: Colour, opacity: f64) {
        self.items.push(Item::Area { corners, colour, opacity, edge: None });
    }

    pub(super) fn disc(&mut self, at: Point, radius: f64, colour: Colour, edge: Option<Colour>) {
        self.items.push(Item::Disc { at, radius, colour, edge });
    }

    /// The symbol of the `nth` series: five shapes, solid and open by turns.
    pub(super) fn marker(&mut self, (x, y): Point, nth: usize, colour: Colour) {
        let fill = if nth.is_multiple_of(2) { colour } else { WHITE };
        let corners: &[Point] = match nth % 5 {
            0 => return self.disc((x, y), 1.9, fill, Some(colour)),
            1 => &[(-1.7, -1.7), (1.7, -1.7), (1.7, 1.7), (-1.7, 1.7)],
            2 => &[(0.0, -2.4), (2.2, 1.5), (-2.2, 1.5)],
            3 => &[(0.0, -2.4), (2.2, 0.0), (0.0, 2.4), (-2.2, 0.0)],
            _ => &[(0.0, 2.4), (2.2, -1.5), (-2.2, -1.5)],
        };
        let corners = corners.iter().map(|(across, down)| (x + across, y + down)).collect();
        self.area(corners, Paint { edge: Some(colour), ..Paint::flat(fill) });
    }

    /// Sets `block` with its top at `top`, and its left edge, centre or right edge at `x`.
    pub(super) fn text(&mut self, block: &Block, (x, top): Point, align: Align, colour: Colour) {
        let font = block.font;
        for (row, line) in block.lines.iter().enumerate() {
            let at = (x, top + font.leading() * row as f64 + font.size * 0.96);
            self.items.push(Item::Text { at, align, text: line.clone(), font, colour });
        }
        let left = match align {
            Align::Left => x,
            Align::Centre => x - block.width / 2.0,
            Align::Right => x - block.width,
        };
        self.taken.push(Rect::new(left, top, block.width, block.height));
    }

    /// Centres `block` in `place` on a patch of `ground`, which hides any line behind it.
    pub(super) fn patch(&mut self, block: &Block, place: Rect, colour: Colour, ground: Colour) {
        self.clear(place, ground);
        self.text(block, (place.centre().0, place.top), Align::Centre, colour);
    }

    /// Paints out whatever lies where text is about to stand.
    pub(super) fn clear(&mut self, place: Rect, ground: Colour) {
        if place.width() > 0.0 {
            self.area(place.grown(0.8, -0.6).corners(), Paint::flat(ground));
        }
    }

    /// The left edge of `block` when centred on `x`, or as near as the page allows.
    pub(super) fn centred(&self, x: f64, block: &Block) -> f64 {
        (x - block.width / 2.0).min(self.right - block.width).max(self.left)
    }

    pub(super) fn strikes_text(&self, path: &[Point]) -> bool {
        self.taken.iter().any(|text| text.crossed_by(path))
    }

    /// An upright line that breaks for any text in its way.
    pub(super) fn line_behind_text(&mut self, x: f64, (mut top, bottom): (f64, f64), pen: Pen) {
        let path = Rect::between((x - 1.0, top), (x + 1.0, bottom));
        let mut breaks: Vec<_> = self.taken.iter().filter(|text| text.overlaps(&path)).copied().collect();
        breaks.sort_by(|a, b| a.top.total_cmp(&b.top));
        for gap in breaks.into_iter().chain([Rect::new(x, bottom, 0.0, 0.0)]) {
            if gap.top > top {
                self.line([(x, top), (x, gap.top)], pen);
            }
            top = top.max(gap.bottom);
        }
    }

    /// Draws those intervals that are long enough to see, and says what they mean.
    pub(super) fn whiskers(&mut self, whiskers: impl Iterator<Item = [Point; 2]>, pen: Pen, meaning: &str) {
        let mut longest = 0.0_f64;
        for [a, b] in whiskers {
            longest = longest.max(distance(a, b));
            if distance(a, b) > VISIBLE {
                self.line([a, b], pen);
            }
        }
        self.note_spread("Whiskers", meaning, longest);
    }

    /// Explains bands or whiskers, of which the largest measures `size` on the page.
    pub(super) fn note_spread(&mut self, shapes: &str, meaning: &str, size: f64) {
        if size > 0.0 && !meaning.is_empty() {
            let (narrow, shown) =
                (format!("The {meaning} is too narrow to see."), format!("show the {meaning}."));
            if size > VISIBLE {
                self.notes.retain(|note| *note != narrow);
                match self.notes.iter_mut().find(|note| note.ends_with(&shown)) {
                    Some(note) if !note.starts_with(shapes) => *note = format!("Bands and whiskers {shown}"),
                    Some(_) => {}
                    None => self.note(format!("{shapes} {shown}")),
                }
            } else if !self.notes.iter().any(|note| note.ends_with(&shown)) {
                self.note(narrow);
            }
        }
    }

    pub(super) fn note_nothing(&mut self) {
        self.note("There is nothing to show.".to_owned());
    }

    pub(super) fn is_free(&self, place: &Rect) -> bool {
        let padded = place.grown(2.0, 0.0);
        !self.taken.iter().any(|text| text.overlaps(&padded))
    }

    /// Text across the full width, below all else.
    pub(super) fn paragraph(&mut self, text: &str, font: Font, colour: Colour) {
        let block = font.wrap(text, self.room());
        self.text(&block, (self.left, self.y), Align::Left, colour);
        self.y += block.height;
    }

    /// The title of an upright axis, set level above it.
    pub(super) fn heading(&mut self, text: &str) {
        if !self.title.starts_with(text) {
            self.paragraph(text, BODY, BLACK);
        }
        self.y += 2.0;
    }

    pub(super) fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub(super) fn print_notes(&mut self) {
        if !self.notes.is_empty() {
            self.y += 3.0;
            let notes = std::mem::take(&mut self.notes).join(" ");
            self.paragraph(&notes, SMALL, MUTED);
        }
    }
}
