//! Walls and gates from above.

use super::geometry::{Point, Rect, along, distance};
use super::ink::{Colour, Paint, Pen, THIN, WHITE};
use super::sheet::Sheet;
use super::signs::ink;
use engine::figure::Masonry;

/// In points, where a `scale` of 1 is a map of two columns.
pub(super) fn thickness(masonry: Masonry, scale: f64) -> f64 {
    let usual = match masonry {
        Masonry::Low | Masonry::Gate | Masonry::Breach => 3.8,
        Masonry::High | Masonry::Weak => 4.2,
    };
    (usual * scale).max(3.0)
}

fn solid(colour: Colour, width: f64) -> Pen {
    Pen {
        width,
        ..Pen::thin(colour)
    }
}

/// `own` is the author's colour for it.
pub(super) fn draw(
    sheet: &mut Sheet,
    masonry: Masonry,
    ends @ [from, to]: [Point; 2],
    scale: f64,
    own: Option<Colour>,
) {
    let length = distance(from, to);
    if length < 0.5 {
        return;
    }
    let width = thickness(masonry, scale);
    let dark = own.unwrap_or(ink(sheet, 0x33291f, 0));
    match masonry {
        Masonry::Low => {
            let stone = ink(sheet, 0xc9bfb0, 0xc8);
            courses(sheet, ends, width, [dark, stone]);
        }
        Masonry::High => battlements(sheet, ends, width, dark),
        Masonry::Weak => {
            battlements(sheet, ends, width, dark);
            courses(sheet, ends, width, [dark, WHITE]);
        }
        Masonry::Gate => {
            let timber = ink(sheet, 0xd08a3c, 0xff);
            sheet.line(ends, solid(dark, width));
            sheet.line(ends, solid(timber, width - 2.0 * THIN));
            for post in ends {
                let post = Rect::around(post, 1.8 * width, 1.8 * width);
                sheet.area(post.corners(), Paint::flat(dark));
            }
        }
        Masonry::Breach => {
            let rubble = ink(sheet, 0x80705f, 0x68);
            let stones = (length / 2.4).ceil();
            let aside = ((from.1 - to.1) / length, (to.0 - from.0) / length);
            let scatter = [0.5, -0.4, 0.1, -0.7, 0.7, -0.1].into_iter().cycle();
            for (nth, scatter) in (0..=stones as u32).zip(scatter) {
                let (x, y) = along(from, to, f64::from(nth) / stones);
                let reach = scatter * width;
                let at = (x + aside.0 * reach, y + aside.1 * reach);
                sheet.disc(at, 0.32 * width, own.unwrap_or(rubble), None);
            }
        }
    }
}

/// A thick line with teeth. Its ends are round, so that stretches meet cleanly at any angle.
pub(super) fn battlements(sheet: &mut Sheet, ends: [Point; 2], width: f64, colour: Colour) {
    let tooth = width.max(2.4);
    let teeth = Pen {
        dash: Some((tooth, 1.3 * tooth)),
        ..solid(colour, width + tooth * 0.7)
    };
    sheet.line(ends, teeth);
    sheet.line(ends, solid(colour, width.max(THIN)));
    for end in ends {
        sheet.disc(end, width / 2.0, colour, None);
    }
}

/// Pale stones in a dark casing.
fn courses(sheet: &mut Sheet, ends: [Point; 2], width: f64, [casing, stone]: [Colour; 2]) {
    sheet.line(ends, solid(casing, width));
    for end in ends {
        sheet.disc(end, width / 2.0, casing, None);
    }
    let stones = Pen {
        dash: Some((1.2 * width, THIN)),
        ..solid(stone, width - 2.0 * THIN)
    };
    sheet.line(ends, stones);
}
