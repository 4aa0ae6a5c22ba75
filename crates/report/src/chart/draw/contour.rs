//! Where a grid of values crosses a level. Points are in cells: (0, 0) is the middle of the first.

use super::geometry::{Point, along, distance};

/// Marching squares, between the middles of cells. A lone row or column is crossed from edge to edge.
pub(super) fn smooth(grid: &[Vec<f64>], level: f64) -> Vec<[Point; 2]> {
    let nodes = |count: usize| match count {
        1 => vec![(-0.5, 0), (0.5, 0)],
        _ => (0..count).map(|index| (index as f64, index)).collect(),
    };
    let rows = nodes(grid.len());
    let columns = nodes(grid[0].len());
    let mut strokes = Vec::new();
    for &[upper, lower] in rows.array_windows() {
        for &[left, right] in columns.array_windows() {
            let corners = [(left, upper), (right, upper), (right, lower), (left, lower)];
            let corners =
                corners.map(|((x, column), (y, row))| ((x, y), grid[row][column] - level));
            if corners.iter().any(|(_, value)| !value.is_finite()) {
                continue;
            }
            let sides = (0..4).map(|side| (corners[side], corners[(side + 1) % 4]));
            let cut = sides.filter(|(a, b)| (a.1 < 0.0) != (b.1 < 0.0));
            let mut cuts: Vec<_> = cut
                .map(|(a, b)| along(a.0, b.0, a.1 / (a.1 - b.1)))
                .collect();
            // At a saddle the average of the corners decides which pair of them is joined.
            let middle: f64 = corners.iter().map(|(_, value)| value).sum();
            if cuts.len() == 4 && (middle < 0.0) != (corners[0].1 < 0.0) {
                cuts.rotate_left(1);
            }
            strokes.extend(cuts.as_chunks().0);
        }
    }
    strokes
}

/// The borders between cells on either side of the level, for axes of names, with nothing in between.
pub(super) fn stepped(grid: &[Vec<f64>], level: f64) -> Vec<[Point; 2]> {
    let mut strokes = Vec::new();
    for (row, values) in grid.iter().enumerate() {
        for (column, &value) in values.iter().enumerate() {
            let parts =
                |other: &f64| (value + other).is_finite() && (value < level) != (*other < level);
            let x = column as f64 + 0.5;
            let y = row as f64 + 0.5;
            if values.get(column + 1).is_some_and(parts) {
                strokes.push([(x, y - 1.0), (x, y)]);
            }
            if grid.get(row + 1).is_some_and(|below| parts(&below[column])) {
                strokes.push([(x - 1.0, y), (x, y)]);
            }
        }
    }
    strokes
}

/// Chains strokes that meet end to end, so that their corners are drawn cleanly.
pub(super) fn join(strokes: &[[Point; 2]]) -> Vec<Vec<Point>> {
    let mut loose = strokes.to_vec();
    let mut paths = Vec::new();
    let meets = |a: Point, b: Point| distance(a, b) < 1e-6;
    while let Some(stroke) = loose.pop() {
        let mut path = stroke.to_vec();
        for _ in 0..2 {
            while let Some(next) = loose
                .iter()
                .position(|ends| ends.iter().any(|&end| meets(end, path[path.len() - 1])))
            {
                let [a, b] = loose.swap_remove(next);
                path.push(if meets(a, path[path.len() - 1]) { b } else { a });
            }
            path.reverse();
        }
        paths.push(path);
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_contour_of_a_cone_is_a_circle() {
        let cone = |x: f64, y: f64| (x - 10.0).hypot(y - 10.0);
        let grid: Vec<Vec<f64>> = (0..21)
            .map(|y| (0..21).map(|x| cone(x.into(), y.into())).collect())
            .collect();
        let strokes = smooth(&grid, 7.3);
        assert!(
            strokes
                .iter()
                .flatten()
                .all(|&(x, y)| (cone(x, y) - 7.3).abs() < 0.03)
        );
        let length: f64 = strokes
            .iter()
            .map(|[a, b]| (a.0 - b.0).hypot(a.1 - b.1))
            .sum();
        assert!(
            (length / (std::f64::consts::TAU * 7.3) - 1.0).abs() < 0.01,
            "{length}"
        );
    }

    #[test]
    fn a_high_saddle_cuts_off_its_low_corners() {
        let strokes = smooth(&[vec![1.0, 0.0], vec![0.0, 1.0]], 0.25);
        assert!(strokes.contains(&[(0.75, 0.0), (1.0, 0.25)]), "{strokes:?}");
    }
}
