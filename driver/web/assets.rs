//! The page's files, compiled in. No request ever reads the disk.

use include_dir::{Dir, include_dir};
use lucena::svg_pieces;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/driver/web/page");

const SVG: &str = "image/svg+xml";

/// The media type and the text at a path.
pub fn find(path: &str) -> Option<(&'static str, String)> {
    let svg = |attributes: &str, content: &str| {
        let pieces = svg_pieces();
        Some((SVG, format!("<svg xmlns=\"http://www.w3.org/2000/svg\"{attributes}>{pieces}{content}</svg>")))
    };
    let name = match path.strip_prefix('/')? {
        "" => "index.html",
        "pieces.svg" => return svg("", ""),
        "icon.svg" => return svg(" viewBox=\"0 0 100 100\"", "<use href=\"#white-rook\"/>"),
        name => name,
    };
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media_type, PAGE.get_file(name)?.contents_utf8()?.to_owned()))
}
