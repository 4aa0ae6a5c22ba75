//! What a press is given: a PDF's inks and fonts, read from its own operators.

use crate::charts::{between, column};
use crate::gallery;
use report::chart::Chart;
use report::{Format, Theme};
use std::collections::BTreeSet;

fn pdf(chart: &Chart, theme: Theme) -> Vec<u8> {
    chart
        .pictures(&column(theme), &[Format::Pdf])
        .unwrap()
        .0
        .remove(0)
}

/// The operators that paint the page.
pub(crate) fn page(pdf: &[u8]) -> String {
    let streams = (7..pdf.len()).filter(|&start| pdf[..start].ends_with(b"stream\n"));
    let streams = streams
        .filter_map(|start| miniz_oxide::inflate::decompress_to_vec_zlib(&pdf[start..]).ok());
    streams
        .filter_map(|stream| String::from_utf8(stream).ok())
        .find(|stream| stream.contains(" Tf"))
        .unwrap()
}

/// Each operator that sets an ink, with its numbers, and whether text is then set in it.
fn inks(pdf: &[u8]) -> Vec<(String, Vec<f32>, bool)> {
    let page = page(pdf);
    let mut inks = Vec::<(_, _, _)>::new();
    let mut numbers = Vec::new();
    for word in page.split(|letter: char| letter.is_whitespace() || letter == '/') {
        match (word.parse(), word.to_lowercase().as_str()) {
            (Ok(number), _) => {
                numbers.push(number);
                continue;
            }
            (_, ink @ ("g" | "rg" | "k" | "sc" | "scn")) => {
                inks.push((ink.to_owned(), numbers.clone(), false))
            }
            (_, "bt") => inks.last_mut().unwrap().2 = true,
            _ => {}
        }
        numbers.clear();
    }
    inks
}

#[test]
fn each_theme_has_one_colour_space_and_nothing_is_transparent() {
    for (theme, operator) in [
        (Theme::Grey, "g"),
        (Theme::Cmyk, "k"),
        (Theme::Colour, "rg"),
    ] {
        for chart in gallery::likely() {
            let pdf = pdf(&chart, theme);
            let used: BTreeSet<_> = inks(&pdf)
                .into_iter()
                .map(|(operator, ..)| operator)
                .collect();
            assert_eq!(used, [operator.to_owned()].into(), "{}", chart.name);
            let text = String::from_utf8_lossy(&pdf);
            let mut banned = ["/ca ", "/CA ", "/SMask", "/Transparency", "/ICCBased"].into_iter();
            assert_eq!(
                banned.find(|word| text.contains(word)),
                None,
                "{}",
                chart.name
            );
        }
    }
}

#[test]
fn black_and_grey_type_take_black_ink_alone() {
    let inks = inks(&pdf(&gallery::likely()[0], Theme::Cmyk));
    let of_text: Vec<_> = inks
        .iter()
        .filter(|(.., is_text)| *is_text)
        .map(|(_, ink, _)| ink)
        .collect();
    assert!(
        of_text.iter().all(|ink| ink[..3] == [0.0; 3]) && of_text.iter().any(|ink| ink[3] == 1.0)
    );
    assert!(
        inks.iter().any(|(_, ink, _)| ink[0] > 0.9),
        "the line is still blue"
    );
}

#[test]
fn type_for_the_press_is_solid_black_or_paper() {
    for chart in gallery::likely() {
        let inks = inks(&pdf(&chart, Theme::Cmyk));
        for (_, ink, _) in inks.iter().filter(|(.., is_text)| *is_text) {
            let is_solid = ink[..3] == [0.0; 3] && [0.0, 1.0].contains(&ink[3]);
            assert!(is_solid, "{}: {ink:?}", chart.name);
        }
    }
}

#[test]
fn the_grid_still_shows_through_an_opaque_band() {
    // A 13% tint of black, over white paper and over the grid's 222.
    let levels: BTreeSet<_> = inks(&pdf(&gallery::likely()[0], Theme::Grey))
        .iter()
        .map(|ink| (ink.1[0] * 255.0).round() as u8)
        .collect();
    assert!(
        levels.contains(&((222.0_f32 * 0.87).round() as u8)),
        "{levels:?}"
    );
}

#[test]
fn fonts_cut_down_differently_have_different_names() {
    let names = gallery::likely().into_iter().take(3).flat_map(|chart| {
        let pdf = String::from_utf8_lossy(&pdf(&chart, Theme::Grey)).into_owned();
        between(&pdf, "/FontName/", "/")
            .map(str::to_owned)
            .collect::<Vec<_>>()
    });
    assert_eq!(names.collect::<BTreeSet<_>>().len(), 6);
}
