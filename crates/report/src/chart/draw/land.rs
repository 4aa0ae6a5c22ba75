//! The terrain of a wargames table. Each piece keeps its true outline, and its symbols keep a size that prints.

use super::contour;
use super::geometry::{Point, Rect, along, closed, distance, encloses, hatching, to_stretch};
use super::ink::{self, BLACK, Colour, Paint, Pen, WHITE};
use super::sheet::Sheet;
use super::signs::{self, ink};
use super::walls;
use engine::figure::{Land, Sign};

/// The points between the places at which a hill's height is worked out.
const SURVEY_STEP: f64 = 3.0;
const MOST_CONTOURS: f64 = 4.0;

/// One piece, in points on the page.
pub(super) struct Patch<'p> {
    pub(super) land: Land,
    pub(super) corners: &'p [Point],
    pub(super) fill: Colour,
    /// A hill goes on rising where this cuts it off.
    pub(super) table: Option<Rect>,
    /// The size of its symbols: 1 on a map of two columns.
    pub(super) scale: f64,
}

impl Patch<'_> {
    /// Gives each area that it has filled, the topmost last.
    pub(super) fn draw(&self, sheet: &mut Sheet) -> Vec<(Vec<Point>, Paint)> {
        let mut filled = vec![(self.corners.to_vec(), Paint::flat(self.fill))];
        let earth = ink(sheet, 0x94703c, 0x70);
        let stone = ink(sheet, 0x4a3c34, 0x28);
        let water = ink(sheet, 0x2f78ad, 0x50);
        sheet.area(self.corners.to_vec(), Paint::flat(self.fill));
        match self.land {
            Land::Rough => {
                self.rocks(sheet, 15.0);
                self.dotted_outline(sheet, earth);
            }
            Land::Hill | Land::RoughHill => {
                filled.extend(self.contours(sheet));
                if self.land == Land::RoughHill {
                    self.rocks(sheet, 24.0);
                }
                self.outline(sheet, earth);
            }
            Land::Wood => self.trees(sheet),
            Land::Water => {
                self.ripples(sheet);
                self.outline(sheet, water);
            }
            Land::Ford => {
                for (at, _) in self.strewn(7.0, 2.0) {
                    sheet.disc(at, self.scale.max(0.8), water, None);
                }
                self.dotted_outline(sheet, water);
            }
            Land::Cliff => {
                self.hachures(sheet, 8.0, stone);
                self.outline(sheet, stone);
            }
            Land::Road => self.outline(sheet, stone),
            Land::Entrenchment => {
                self.hachures(sheet, 3.5, earth);
                self.outline(sheet, stone);
            }
            Land::Building => {
                let roof = Pen::thin(self.fill.towards(BLACK, 0.3));
                for stroke in hatching(self.corners, ink::FALLING, 2.8) {
                    sheet.line(stroke, roof);
                }
                let pen = Pen {
                    width: 1.5,
                    ..Pen::thin(stone)
                };
                sheet.line(closed(self.corners), pen);
            }
            Land::Fort => self.ramparts(sheet, stone),
            Land::Sangar => {
                let radius = (1.7 * self.scale).max(1.2);
                for (at, _) in self.round_the_edge(2.0 * radius) {
                    sheet.disc(at, radius, ink(sheet, 0xb5aa9c, 0xb4), Some(stone));
                }
            }
        }
        filled
    }

    fn outline(&self, sheet: &mut Sheet, colour: Colour) {
        sheet.line(closed(self.corners), Pen::thin(colour));
    }

    fn dotted_outline(&self, sheet: &mut Sheet, colour: Colour) {
        let pen = Pen {
            dash: Some((1.2, 1.6)),
            ..Pen::thin(colour)
        };
        sheet.line(closed(self.corners), pen);
    }

    fn sides(&self) -> Vec<[Point; 2]> {
        closed(self.corners).array_windows().copied().collect()
    }

    /// Places about `gap` apart and at least `margin` inside, each with a number from 0 to 1 to vary its symbol.
    fn strewn(&self, gap: f64, margin: f64) -> Vec<(Point, f64)> {
        let bounds = Rect::enclosing(self.corners);
        let count = |length: f64| (length / (gap * self.scale)).round().max(1.0) as u32;
        let (columns, rows) = (count(bounds.width()), count(bounds.height()));
        let shake = if rows > 1 { 0.6 } else { 0.0 };
        let sides = self.sides();
        let mut places = Vec::new();
        for nth in 0..rows * columns {
            let (row, column) = (nth / columns, nth % columns);
            let stagger = f64::from(row % 2) - 0.5;
            let across = f64::from(column) + 0.5 + shake * (chance(nth, 1) - 0.5 + 0.6 * stagger);
            let down = f64::from(row) + 0.5 + shake * (chance(nth, 2) - 0.5);
            let at = (
                bounds.left + bounds.width() * across / f64::from(columns),
                bounds.top + bounds.height() * down / f64::from(rows),
            );
            let is_clear = |&side: &[Point; 2]| to_stretch(at, side) >= margin * self.scale;
            if encloses(self.corners, at) && sides.iter().all(is_clear) {
                places.push((at, chance(nth, 3)));
            }
        }
        places
    }

    /// Places about `gap` apart on the outline, each with the way inwards.
    fn round_the_edge(&self, gap: f64) -> Vec<(Point, Point)> {
        let sides = self.sides();
        let twice_the_area: f64 = sides.iter().map(|[a, b]| a.0 * b.1 - a.1 * b.0).sum();
        let mut places = Vec::new();
        for [from, to] in self.feet() {
            let length = distance(from, to);
            let turn = twice_the_area.signum() / length;
            let inwards = ((from.1 - to.1) * turn, (to.0 - from.0) * turn);
            let count = (length / gap).round();
            let shares = (0..count as u32).map(|nth| f64::from(nth) / count);
            places.extend(shares.map(|share| (along(from, to, share), inwards)));
        }
        places
    }

    fn rocks(&self, sheet: &mut Sheet, gap: f64) {
        for (at, size) in self.strewn(gap, 4.0) {
            let size = ((6.5 + 4.5 * size) * self.scale).max(5.0);
            signs::draw(sheet, Sign::Rocks, at, size, self.fill);
        }
    }

    fn trees(&self, sheet: &mut Sheet) {
        let edge = ink(sheet, 0x4c8550, 0x60);
        let crown = self.fill.towards(edge, 0.35);
        self.outline(sheet, edge);
        for (at, size) in self.strewn(9.0, 3.5) {
            sheet.disc(at, (3.0 + 1.6 * size) * self.scale, crown, Some(edge));
        }
    }

    fn ripples(&self, sheet: &mut Sheet) {
        for ((x, y), _) in self.strewn(13.0, 5.0) {
            let wave = (-6..=6).map(f64::from).map(|step| {
                let (across, down) = (0.65 * step, 0.7 * step.sin());
                (x + across * self.scale, y + down * self.scale)
            });
            sheet.line(wave, Pen::thin(WHITE));
        }
    }

    /// Strokes inwards from the outline, long and short by turns, as a surveyor shows a steep face.
    fn hachures(&self, sheet: &mut Sheet, longest: f64, colour: Colour) {
        let places = self.round_the_edge(2.8).into_iter();
        for (((x, y), (across, down)), share) in places.zip([1.0, 0.5].into_iter().cycle()) {
            let length = longest * share * self.scale;
            let end = (x + across * length, y + down * length);
            if encloses(self.corners, end) {
                sheet.line([(x, y), end], Pen::thin(colour));
            }
        }
    }

    /// Battlements all round, and a tower at each corner.
    fn ramparts(&self, sheet: &mut Sheet, stone: Colour) {
        let paving = Pen::thin(self.fill.towards(BLACK, 0.1));
        for across in [ink::LEVEL, ink::UPRIGHT] {
            for stroke in hatching(self.corners, across, 7.0 * self.scale) {
                sheet.line(stroke, paving);
            }
        }
        for side in self.feet() {
            walls::battlements(sheet, side, 2.0 * self.scale, stone);
        }
        let tower = Paint {
            edge: Some(stone),
            ..Paint::flat(self.fill.towards(stone, 0.55))
        };
        let size = (11.0 * self.scale).min(Rect::enclosing(self.corners).height() / 2.2);
        for &corner in self.corners {
            let room = self.table.map(|it| it.grown(-size / 2.0, -size / 2.0));
            let middle = room.map_or(corner, |room| room.nearest(corner));
            sheet.area(Rect::around(middle, size, size).corners(), tower);
        }
    }

    /// Its sides, but for those on the table's edge.
    fn feet(&self) -> Vec<[Point; 2]> {
        let is_cut_off = |&[a, b]: &[Point; 2]| {
            let inside = self.table.map(|table| table.grown(-0.2, -0.2));
            inside.is_some_and(|inside| !inside.contains(along(a, b, 0.5)))
        };
        let (cut_off, feet): (Vec<_>, Vec<_>) = self.sides().into_iter().partition(is_cut_off);
        if feet.is_empty() { cut_off } else { feet }
    }

    /// Bands that darken towards the top. The height is a softened distance from the foot, so that they are rounded.
    fn contours(&self, sheet: &mut Sheet) -> Vec<(Vec<Point>, Paint)> {
        let bounds = Rect::enclosing(self.corners);
        let feet = self.feet();
        let height = |at: Point| {
            if !encloses(self.corners, bounds.grown(-0.3, -0.3).nearest(at)) {
                return 0.0;
            }
            let nearness = |&side: &[Point; 2]| to_stretch(at, side).max(0.01).powi(-3);
            let inland = feet.iter().map(nearness).sum::<f64>().powf(-1.0 / 3.0);
            let [x, y] = [at.0 - bounds.left, at.1 - bounds.top].map(|it| it / self.scale);
            inland * (1.0 + 0.09 * (y / 21.0 + x / 37.0).sin() + 0.06 * (y / 47.0 - x / 17.0).cos())
        };
        let columns = (bounds.width() / SURVEY_STEP).ceil().max(4.0);
        let rows = (bounds.height() / SURVEY_STEP).ceil().max(4.0);
        // The grid has a border of no height, so that every contour closes.
        let place = |(column, row): Point| {
            bounds.nearest((
                bounds.left + bounds.width() * (column - 1.0) / columns,
                bounds.top + bounds.height() * (row - 1.0) / rows,
            ))
        };
        let mut grid = vec![vec![0.0; columns as usize + 3]; rows as usize + 3];
        for (row, cells) in grid.iter_mut().enumerate().skip(1).take(rows as usize + 1) {
            let inner = cells.iter_mut().enumerate().skip(1);
            for (column, cell) in inner.take(columns as usize + 1) {
                *cell = height(place((column as f64, row as f64)));
            }
        }
        let top = grid.iter().flatten().copied().fold(0.0, f64::max);
        let count = (top / 5.0).floor().clamp(1.0, MOST_CONTOURS);
        let summit = ink(sheet, 0xb98e4e, 0x98);
        let mut bands = Vec::new();
        for step in (1..=count as u32).map(f64::from) {
            let paint = Paint {
                edge: Some(ink(sheet, 0xb8975f, 0xa0)),
                ..Paint::flat(self.fill.towards(summit, 0.11 * step))
            };
            let level = top * step / (count + 1.0);
            for ring in contour::join(&contour::smooth(&grid, level)) {
                let ring: Vec<_> = ring.into_iter().map(place).collect();
                sheet.area(ring.clone(), paint);
                bands.push((ring, paint));
            }
        }
        bands
    }
}

/// A number from 0 to 1 that looks haphazard, and is the same at every drawing.
fn chance(nth: u32, purpose: u32) -> f64 {
    let mixed = (nth * 4 + purpose).wrapping_mul(0x9e37_79b9);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b);
    f64::from(mixed >> 16) / 65_536.0
}
