//! SVG whose text stays text, in a font that it carries.

use super::{Ink, Item, Picture, Result, Text, Typeface};
use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::HtmlEscape;
use std::collections::{BTreeMap, BTreeSet};
use tiny_skia::{Path, PathSegment};

/// For programs that ignore an embedded font. Arial is narrower than Noto Sans, so nothing collides.
const FALLBACK: &str = "Arial, Helvetica, sans-serif";

pub(super) fn write(picture: &Picture) -> Result<Vec<u8>> {
    Ok(document(
        picture,
        &format!("<style>\n{}</style>\n", font_faces(&[picture])),
    )
    .into_bytes())
}

/// An `<svg>` element with no ids and no font of its own, for a page that holds [`font_faces`].
pub(crate) fn inline(picture: &Picture) -> String {
    document(picture, "")
}

/// CSS that embeds every letter of `pictures`.
pub(crate) fn font_faces(pictures: &[&Picture]) -> String {
    let mut used = BTreeMap::<_, (&Typeface, BTreeSet<char>)>::new();
    for Picture {
        typeface, items, ..
    } in pictures
    {
        for item in items {
            if let Item::Text(Text { words, font, .. }) = item {
                let (_, letters) = used
                    .entry((&typeface.alias, font.bold))
                    .or_insert((typeface, BTreeSet::new()));
                letters.extend(words.chars());
            }
        }
    }
    let mut css = String::new();
    for ((family, bold), (typeface, letters)) in used {
        // Only TrueType outlines can be cut down, so any other font goes in whole.
        let whole = &typeface.weight(bold).file;
        let subset = font_subset::Font::opentype(whole)
            .ok()
            .and_then(|font| font.subset(&letters).ok());
        let subset = subset.map_or_else(|| whole.to_vec(), |subset| subset.to_opentype());
        let weight = if bold { "bold" } else { "normal" };
        let file = BASE64_STANDARD.encode(subset);
        css += &format!(
            "@font-face{{font-family:'{family}';font-weight:{weight};src:url(data:font/ttf;base64,{file})}}\n"
        );
    }
    css
}

fn document(picture: &Picture, style: &str) -> String {
    let Picture {
        title,
        width_mm,
        height_mm,
        typeface,
        items,
        ..
    } = picture;
    let [width, height] = picture.size();
    let title = HtmlEscape(title);
    let mut names = vec![&*typeface.alias, &typeface.family];
    names.dedup();
    let family = names.join("', '");
    let elements: String = items.iter().map(element).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width_mm}mm\" height=\"{height_mm}mm\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"'{family}', {FALLBACK}\" \
         stroke-linejoin=\"round\" text-rendering=\"geometricPrecision\">\n<title>{title}</title>\n{style}\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#FFFFFF\"/>\n{elements}</svg>\n"
    )
}

fn element(item: &Item) -> String {
    match item {
        Item::Shape { path, fill, stroke } => {
            let fill = fill.map_or(" fill=\"none\"".to_owned(), |ink| paint("fill", ink));
            let stroke = stroke.map(|line| {
                format!(
                    "{} stroke-width=\"{}\"",
                    paint("stroke", line.ink),
                    line.width
                )
            });
            format!(
                "<path d=\"{}\"{fill}{}/>\n",
                outline(path),
                stroke.unwrap_or_default()
            )
        }
        Item::Text(Text {
            words,
            at: (x, y),
            anchor,
            font,
            ink,
        }) => {
            let anchor =
                ["", " text-anchor=\"middle\"", " text-anchor=\"end\""][(anchor * 2.0) as usize];
            let weight = if font.bold {
                " font-weight=\"bold\""
            } else {
                ""
            };
            let size = font.size;
            let fill = paint("fill", *ink);
            let words = HtmlEscape(words);
            format!(
                "<text x=\"{x:.2}\" y=\"{y:.2}\"{anchor} font-size=\"{size}\"{weight}{fill}>{words}</text>\n"
            )
        }
    }
}

fn paint(
    part: &str,
    Ink {
        rgb: [red, green, blue],
        opacity,
    }: Ink,
) -> String {
    let tint = if opacity < 1.0 {
        format!(" {part}-opacity=\"{opacity}\"")
    } else {
        String::new()
    };
    format!(" {part}=\"#{red:02X}{green:02X}{blue:02X}\"{tint}")
}

fn outline(path: &Path) -> String {
    let short = |length: f32| (length * 100.0).round() / 100.0;
    let at = |point: tiny_skia::Point| format!("{},{}", short(point.x), short(point.y));
    let command = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", at(to)),
        PathSegment::LineTo(to) => format!("L{}", at(to)),
        PathSegment::QuadTo(a, to) => format!("Q{} {}", at(a), at(to)),
        PathSegment::CubicTo(a, b, to) => format!("C{} {} {}", at(a), at(b), at(to)),
        PathSegment::Close => "Z".to_owned(),
    };
    path.segments().map(command).collect()
}
