//! A sheet as SVG. plotters writes each element; dashes, edges, the page size and the font are added here.

use super::{Result, Subset};
use crate::chart::draw::{Align, Colour, Item, POINTS_PER_MM, Point, Sheet};
use base64::prelude::{BASE64_STANDARD, Engine};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// Canvas units to the point. plotters rounds to whole units, so on a coarser canvas curves wobble.
const FINE: f64 = 20.0;
/// plotters divides every font size by this.
const SHRINK: f64 = 1.24;
/// plotters sets the baseline this many ems below the top of a text.
const ASCENT: f64 = 0.76;
/// Programs that ignore an embedded font fall back on Arial, which is narrower, so nothing collides.
const FAMILY: &str = "'Noto Sans', Arial, Helvetica, sans-serif";

pub(super) fn write(sheet: &Sheet, fonts: &[Subset]) -> Result<String> {
    let (width_mm, height_mm) = (sheet.look.width_mm(), sheet.height_mm());
    let [width, height] = [width_mm, height_mm].map(|mm| format!("{:.3}", mm * POINTS_PER_MM * FINE));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width_mm}mm\" height=\"{height_mm}mm\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"{FAMILY}\" stroke-linejoin=\"round\" \
         text-rendering=\"geometricPrecision\">\n<title>{}</title>\n",
        minijinja::HtmlEscape(&sheet.title)
    );
    if !fonts.is_empty() {
        svg += &format!("<style>\n{}</style>\n", font_faces(fonts));
    }
    svg += &format!("<rect width=\"{width}\" height=\"{height}\" fill=\"#FFFFFF\"/>\n");
    for item in &sheet.items {
        svg += &element(item)?;
        svg.push('\n');
    }
    Ok(svg + "</svg>\n")
}

pub(super) fn font_faces(fonts: &[Subset]) -> String {
    let face = |font: &Subset| {
        format!(
            "@font-face{{font-family:'Noto Sans';font-weight:{};src:url(data:font/ttf;base64,{})}}\n",
            if font.bold { "bold" } else { "normal" },
            BASE64_STANDARD.encode(&font.file)
        )
    };
    fonts.iter().map(face).collect()
}

fn element(item: &Item) -> Result<String> {
    let mut document = String::new();
    draw(&mut SVGBackend::with_string(&mut document, (0, 0)), item)?;
    let element: String = document.lines().skip(1).take_while(|line| *line != "</svg>").collect();
    // Opacity of the fill alone spares the PDF a transparency group for each band.
    let element = element.replacen(" opacity=\"1\"", "", 1).replacen(" opacity=\"", " fill-opacity=\"", 1);
    let with = |element: &str, attributes: String| element.replacen("/>", &format!(" {attributes}/>"), 1);
    let edged = |Colour([red, green, blue]): Colour| {
        format!("stroke=\"#{red:02X}{green:02X}{blue:02X}\" stroke-width=\"{}\"", fine(Sheet::EDGE_WIDTH))
    };
    Ok(match item {
        Item::Line { pen, .. } if !pen.dash.is_empty() => {
            let lengths: Vec<_> = pen.dash.iter().map(|&length| fine(length).to_string()).collect();
            with(&element, format!("stroke-dasharray=\"{}\"", lengths.join(" ")))
        }
        Item::Area { edge: Some(edge), .. } => with(&element, edged(*edge)),
        Item::Disc { edge, .. } => {
            let bare = element.replacen(" stroke=\"none\" stroke-width=\"1\"", "", 1);
            edge.map_or(bare.clone(), |edge| with(&bare, edged(edge)))
        }
        Item::Text { .. } => element.replacen(" font-family=\"sans-serif\"", "", 1),
        Item::Line { .. } | Item::Area { .. } => element,
    })
}

fn draw(canvas: &mut SVGBackend<'_>, item: &Item) -> Result<()> {
    let ink = |&Colour([red, green, blue]): &Colour| RGBColor(red, green, blue);
    let spot = |&(x, y): &Point| (fine(x), fine(y));
    match item {
        Item::Line { points, pen } => {
            canvas
                .draw_path(points.iter().map(spot), &ink(&pen.colour).stroke_width(fine(pen.width) as u32))?;
        }
        Item::Area { corners, colour, opacity, .. } => {
            canvas.fill_polygon(corners.iter().map(spot), &ink(colour).mix(*opacity))?;
        }
        Item::Disc { at, radius, colour, .. } => {
            canvas.draw_circle(spot(at), fine(*radius).unsigned_abs(), &ink(colour), true)?;
        }
        Item::Text { at, align, text, font, colour } => {
            let weight = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
            let side = match align {
                Align::Left => HPos::Left,
                Align::Centre => HPos::Center,
                Align::Right => HPos::Right,
            };
            let face = FontDesc::new(FontFamily::SansSerif, f64::from(fine(font.size)) * SHRINK, weight);
            let style = face.color(&ink(colour)).pos(Pos::new(side, VPos::Top));
            canvas.draw_text(text, &style, spot(&(at.0, at.1 - ASCENT * font.size)))?;
        }
    }
    Ok(())
}

fn fine(points: f64) -> i32 {
    (points * FINE).round() as i32
}
