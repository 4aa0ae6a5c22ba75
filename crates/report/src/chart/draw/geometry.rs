//! Points and boxes on the page, in printer's points with y running down.

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rect {
    pub(super) left: f64,
    pub(super) top: f64,
    pub(super) right: f64,
    pub(super) bottom: f64,
}

impl Rect {
    pub(super) fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self {
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    pub(super) fn between(a: Point, b: Point) -> Self {
        Self {
            left: a.0.min(b.0),
            top: a.1.min(b.1),
            right: a.0.max(b.0),
            bottom: a.1.max(b.1),
        }
    }

    pub(super) fn around((x, y): Point, width: f64, height: f64) -> Self {
        Self::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    pub(super) fn enclosing(points: &[Point]) -> Self {
        let (left, right) = extent(points.iter().map(|point| point.0)).unwrap_or_default();
        let (top, bottom) = extent(points.iter().map(|point| point.1)).unwrap_or_default();
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    pub(super) fn width(&self) -> f64 {
        self.right - self.left
    }

    pub(super) fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub(super) fn centre(&self) -> Point {
        (
            self.left.midpoint(self.right),
            self.top.midpoint(self.bottom),
        )
    }

    pub(super) fn grown(&self, across: f64, down: f64) -> Self {
        Self::around(
            self.centre(),
            self.width() + 2.0 * across,
            self.height() + 2.0 * down,
        )
    }

    pub(super) fn corners(&self) -> Vec<Point> {
        let Self {
            left,
            top,
            right,
            bottom,
        } = *self;
        vec![(left, top), (right, top), (right, bottom), (left, bottom)]
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let Self {
            left,
            top,
            right,
            bottom,
        } = *self;
        left < other.right && other.left < right && top < other.bottom && other.top < bottom
    }

    pub(super) fn holds(&self, inner: &Self) -> bool {
        let Self {
            left,
            top,
            right,
            bottom,
        } = *self;
        left <= inner.left && inner.right <= right && top <= inner.top && inner.bottom <= bottom
    }

    pub(super) fn nearest(&self, (x, y): Point) -> Point {
        (
            x.max(self.left).min(self.right),
            y.max(self.top).min(self.bottom),
        )
    }

    pub(super) fn contains(&self, point: Point) -> bool {
        self.nearest(point) == point
    }

    /// `path` with a corner added wherever it meets the line of the top or the bottom. Each stretch then lies
    /// wholly inside or outside.
    pub(super) fn split(&self, path: &[Point]) -> Vec<Point> {
        let stretch = |&[a, b]: &[Point; 2]| {
            let edges = if a.1 < b.1 {
                [self.top, self.bottom]
            } else {
                [self.bottom, self.top]
            };
            let met = edges
                .into_iter()
                .filter(move |edge| (a.1 - edge) * (b.1 - edge) < 0.0);
            met.map(move |edge| (along(a, b, (edge - a.1) / (b.1 - a.1)).0, edge))
                .chain([b])
        };
        path.first()
            .copied()
            .into_iter()
            .chain(path.array_windows().flat_map(stretch))
            .collect()
    }

    /// Whether any stretch of `path` passes through the box.
    pub(super) fn crossed_by(&self, path: &[Point]) -> bool {
        path.array_windows().any(|&[a, b]| {
            let side = |(x, y): Point| (b.0 - a.0) * (y - a.1) - (b.1 - a.1) * (x - a.0) > 0.0;
            self.overlaps(&Self::between(a, b))
                && (1..4).contains(
                    &self
                        .corners()
                        .into_iter()
                        .filter(|&corner| side(corner))
                        .count(),
                )
        })
    }
}

/// The path round a shape.
pub(super) fn closed(corners: &[Point]) -> Vec<Point> {
    corners.iter().chain(corners.first()).copied().collect()
}

pub(super) fn distance(a: Point, b: Point) -> f64 {
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt()
}

/// The point `share` of the way from `a` to `b`.
pub(super) fn along(a: Point, b: Point, share: f64) -> Point {
    (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share)
}

/// The distance from `at` to the nearest part of a straight stretch.
pub(super) fn to_stretch(at: Point, [a, b]: [Point; 2]) -> f64 {
    let onward = (at.0 - a.0) * (b.0 - a.0) + (at.1 - a.1) * (b.1 - a.1);
    let share = onward / distance(a, b).powi(2).max(f64::EPSILON);
    distance(at, along(a, b, share.clamp(0.0, 1.0)))
}

/// The least and the greatest of the finite values.
pub(super) fn extent(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite
        .map(|value| (value, value))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// Where the outline meets the line on which `measure` is `level`, in order along that line.
fn crossings(outline: &[Point], measure: impl Fn(Point) -> f64, level: f64) -> Vec<Point> {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let mut points: Vec<_> = edges
        .filter(|&(&a, &b)| (measure(a) < level) != (measure(b) < level))
        .map(|(&a, &b)| along(a, b, (level - measure(a)) / (measure(b) - measure(a))))
        .collect();
    points.sort_by(|a, b| {
        if (a.0 - b.0).abs() < 1e-6 {
            a.1.total_cmp(&b.1)
        } else {
            a.0.total_cmp(&b.0)
        }
    });
    points
}

pub(super) fn encloses(outline: &[Point], (x, y): Point) -> bool {
    crossings(outline, |point| point.1, y)
        .iter()
        .filter(|point| point.0 < x)
        .count()
        % 2
        == 1
}

/// Parallel strokes that fill `outline`, `gap` apart in the direction `across`. They are ruled from
/// the page's corner, so those of neighbouring shapes join up.
pub(super) fn hatching(outline: &[Point], across: Point, gap: f64) -> Vec<[Point; 2]> {
    let measure =
        |(x, y): Point| (x * across.0 + y * across.1) / distance((0.0, 0.0), across) / gap;
    let Some((first, last)) = extent(outline.iter().copied().map(measure)) else {
        return Vec::new();
    };
    let rules = (first.ceil() as i32..=last.floor() as i32)
        .map(|rule| crossings(outline, measure, rule.into()));
    rules
        .flat_map(|points| points.as_chunks().0.to_vec())
        .filter(|&[a, b]| distance(a, b) > 0.3)
        .collect()
}
