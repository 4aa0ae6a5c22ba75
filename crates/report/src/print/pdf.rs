//! PDF through svg2pdf, made to give the same bytes every time.
//!
//! svg2pdf keeps its fonts and its lists of resources in hash maps, whose order changes from call to call.

use super::{CSS_DPI, Result};
use resvg::usvg::Tree;
use svg2pdf::{ConversionOptions, PageOptions};

pub(super) fn write(tree: &Tree) -> Result<Vec<u8>> {
    // The order of the two fonts decides how objects are numbered, so it cannot be mended afterwards.
    // Each try has an even chance of the order wanted.
    let mut pdf = Vec::new();
    for _ in 0..64 {
        pdf = svg2pdf::to_pdf(tree, ConversionOptions::default(), PageOptions { dpi: CSS_DPI })
            .map_err(|cause| cause.to_string())?;
        if lines(&pdf).filter_map(font_is_bold).is_sorted() {
            break;
        }
    }
    // Sorting entries within their list moves no object, so the cross-references stay true.
    let mut lines: Vec<_> = lines(&pdf).collect();
    lines.chunk_by_mut(|a, b| is_resource(a) && is_resource(b)).for_each(<[_]>::sort);
    Ok(lines.concat())
}

fn lines(pdf: &[u8]) -> impl Iterator<Item = &[u8]> {
    pdf.split_inclusive(|&byte| byte == b'\n')
}

fn font_is_bold(line: &[u8]) -> Option<bool> {
    line.trim_ascii().strip_prefix(b"/FontName /").map(|name| name.ends_with(b"Bold"))
}

/// A line such as `      /fo0 1 0 R`.
fn is_resource(line: &[u8]) -> bool {
    line.starts_with(b"      /") && line.ends_with(b" 0 R\n")
}
