//! A page being laid out from the top down. It is as tall as what is put on it.

use super::geometry::{Point, Rect, closed, hatching};
use super::ink::{BLACK, Colour, MUTED, Paint, Pen, WHITE};
use super::notes::Notes;
use super::text::{BODY, Block, SMALL, Setter, style};
use crate::chart::edit::Adjustments;
use crate::print::{Font, MARGIN, POINTS_PER_MM, Picture, Recorder, Typeface, fine};
use crate::{Look, Theme};
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::{Circle, Color, DrawingArea, PathElement, Polygon};
pub(super) use plotters::style::text_anchor::HPos as Align;
use plotters::style::text_anchor::{Pos, VPos};
use std::cell::RefCell;
use std::fmt::Debug;
use std::rc::Rc;
use std::sync::Arc;

/// What is drawn on it is given in points from its top left corner.
pub(super) struct Sheet {
    pub(super) page: DrawingArea<Recorder, Shift>,
    pub(super) theme: Theme,
    pub(super) left: f64,
    pub(super) right: f64,
    /// Everything above this is used.
    pub(super) y: f64,
    pub(super) notes: Notes,
    pub(super) adjustments: Adjustments,
    /// How much taller than usual its plots are.
    pub(super) stretch: f64,
    /// The names of the series being drawn, which may have colours of their own.
    pub(super) series: Vec<String>,
    pub(super) ground: Option<[f64; 3]>,
    recorder: Rc<RefCell<Recorder>>,
    setter: Setter,
    title: String,
    width_mm: f64,
}

/// plotters passes on the errors of its backend, and ours has none.
pub(super) fn recorded<T>(result: Result<T, impl Debug>) -> T {
    result.expect("recording cannot fail")
}

pub(super) fn spot((x, y): Point) -> (i32, i32) {
    (fine(x), fine(y))
}

impl Sheet {
    pub(super) fn new(title: &str, look: &Look, typeface: Option<Arc<Typeface>>) -> Self {
        let setter = Setter::new(typeface.unwrap_or_else(Typeface::bundled));
        let width = look.width_mm() * POINTS_PER_MM;
        let recorder = Rc::new(RefCell::new(Recorder::new(width, setter.typeface.clone())));
        Self {
            page: (&recorder).into(),
            theme: look.theme(),
            left: MARGIN,
            right: width - MARGIN,
            y: MARGIN,
            notes: Notes::default(),
            adjustments: Adjustments::default(),
            stretch: 1.0,
            series: Vec::new(),
            ground: None,
            title: setter.printable(title),
            width_mm: look.width_mm(),
            recorder,
            setter,
        }
    }

    /// Adds the notes, and gives the picture with any warnings for its author.
    pub(super) fn finish(mut self) -> (Picture, Vec<String>) {
        let notes = self.notes.text();
        if !notes.is_empty() {
            self.y += 3.0;
            self.paragraph(&notes, SMALL, MUTED);
        }
        // A whole number of millimetres is easier to plan a page around.
        let height_mm = ((self.y + MARGIN) / POINTS_PER_MM).ceil();
        let items = self.recorder.borrow_mut().finish();
        let warnings = self.setter.warnings();
        let Self {
            title,
            theme,
            width_mm,
            ground,
            setter: Setter { typeface, .. },
            ..
        } = self;
        (
            Picture {
                title,
                theme,
                width_mm,
                height_mm,
                typeface,
                items,
                ground,
            },
            warnings,
        )
    }

    /// The author's colour for the series called `name`. A grey figure takes only greys.
    pub(super) fn colour_of(&self, name: &str) -> Option<Colour> {
        let own = self
            .adjustments
            .colours
            .iter()
            .find(|(series, _)| series == name);
        own.map(|(_, colour)| *colour)
            .filter(|colour| self.theme.allows(*colour))
    }

    /// The same for the `nth` series, or else the author's `nth` colour.
    pub(super) fn chosen(&self, nth: usize) -> Option<Colour> {
        let in_turn = self
            .adjustments
            .palette
            .get(nth)
            .copied()
            .filter(|colour| self.theme.allows(*colour));
        self.series
            .get(nth)
            .and_then(|name| self.colour_of(name))
            .or(in_turn)
    }

    pub(super) fn pen(&self, nth: usize) -> Pen {
        let usual = self.theme.pen(nth);
        Pen {
            colour: self.chosen(nth).unwrap_or(usual.colour),
            ..usual
        }
    }

    pub(super) fn paint(&self, nth: usize) -> Paint {
        // A lone pair is an opposition, such as won and lost, and so gets opposite colours.
        let is_pair = self.series.len() == 2 && self.theme != Theme::Grey;
        let usual = self.theme.paint(if is_pair { 2 * nth } else { nth });
        Paint {
            colour: self.chosen(nth).unwrap_or(usual.colour),
            ..usual
        }
    }

    pub(super) fn room(&self) -> f64 {
        self.right - self.left
    }

    pub(super) fn wrap(&self, font: Font, text: &str, room: f64) -> Block {
        self.setter.wrap(font, text, room)
    }

    /// `text` on one line.
    pub(super) fn measure(&self, font: Font, text: &str) -> Block {
        self.wrap(font, text, f64::INFINITY)
    }

    pub(super) fn line(&mut self, points: impl IntoIterator<Item = Point>, pen: Pen) {
        let spots: Vec<_> = points.into_iter().map(spot).collect();
        recorded(match pen.dash {
            Some((on, off)) => {
                self.page
                    .draw(&DashedPathElement::new(spots, fine(on), fine(off), pen))
            }
            None => self.page.draw(&PathElement::new(spots, pen)),
        });
    }

    pub(super) fn area(&mut self, corners: Vec<Point>, paint: Paint) {
        let spots: Vec<_> = corners.iter().copied().map(spot).collect();
        recorded(self.page.draw(&Polygon::new(spots, paint.colour)));
        self.trim(&corners, paint);
    }

    /// Gives an area just filled its edge and hatching.
    pub(super) fn trim(&mut self, corners: &[Point], paint: Paint) {
        if let Some(edge) = paint.edge {
            self.line(closed(corners), Pen::thin(edge));
        }
        for stroke in paint
            .hatch
            .iter()
            .flat_map(|&across| hatching(corners, across, 3.6))
        {
            self.line(stroke, Pen::thin(paint.hatch_ink()));
        }
    }

    pub(super) fn disc(&mut self, at: Point, radius: f64, colour: Colour, edge: Option<Colour>) {
        for style in [colour.filled()]
            .into_iter()
            .chain(edge.map(|edge| Pen::thin(edge).into()))
        {
            recorded(self.page.draw(&Circle::new(spot(at), fine(radius), style)));
        }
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
        let corners = corners
            .iter()
            .map(|(across, down)| (x + across, y + down))
            .collect();
        self.area(
            corners,
            Paint {
                edge: Some(colour),
                ..Paint::flat(fill)
            },
        );
    }

    /// Sets `block` with the left, middle or right of its top at `at`.
    pub(super) fn text(&mut self, block: &Block, at: Point, align: Align, colour: Colour) {
        let style = style(block.font, colour).pos(Pos::new(align, VPos::Top));
        recorded(
            self.page
                .draw_text(&block.lines.join("\n"), &style, spot(at)),
        );
    }

    /// Centres `block` in `place` on a patch of `ground`, which hides any line behind it.
    pub(super) fn patch(&mut self, block: &Block, place: Rect, colour: Colour, ground: Colour) {
        self.clear(place, ground);
        self.text(block, (place.centre().0, place.top), Align::Center, colour);
    }

    /// Paints out whatever lies where text is about to stand.
    pub(super) fn clear(&mut self, place: Rect, ground: Colour) {
        if place.width() > 0.0 {
            self.area(place.grown(0.8, -0.6).corners(), Paint::flat(ground));
        }
    }

    /// The left edge of `block` when centred on `x`, or as near as the page allows.
    pub(super) fn centred(&self, x: f64, block: &Block) -> f64 {
        (x - block.width / 2.0)
            .min(self.right - block.width)
            .max(self.left)
    }

    /// Where text stands, of those places that pass `test`.
    fn texts(&self, test: impl Fn(&Rect) -> bool) -> Vec<Rect> {
        let place = |&[left, top, width, height]: &[f64; 4]| Rect::new(left, top, width, height);
        self.recorder
            .borrow()
            .texts
            .iter()
            .map(place)
            .filter(test)
            .collect()
    }

    pub(super) fn strikes_text(&self, path: &[Point]) -> bool {
        !self.texts(|text| text.crossed_by(path)).is_empty()
    }

    /// An upright line that breaks for any text in its way.
    pub(super) fn line_behind_text(&mut self, x: f64, (mut top, bottom): (f64, f64), pen: Pen) {
        let path = Rect::between((x - 1.0, top), (x + 1.0, bottom));
        let mut breaks = self.texts(|text| text.overlaps(&path));
        breaks.sort_by(|a, b| a.top.total_cmp(&b.top));
        for gap in breaks.into_iter().chain([Rect::new(x, bottom, 0.0, 0.0)]) {
            if gap.top > top {
                self.line([(x, top), (x, gap.top)], pen);
            }
            top = top.max(gap.bottom);
        }
    }

    pub(super) fn is_free(&self, place: &Rect) -> bool {
        let padded = place.grown(2.0, 0.0);
        self.texts(|text| text.overlaps(&padded)).is_empty()
    }

    /// Text across the full width, below all else.
    pub(super) fn paragraph(&mut self, text: &str, font: Font, colour: Colour) {
        let block = self.wrap(font, text, self.room());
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
}
