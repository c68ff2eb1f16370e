//! The page's files, compiled in. No request ever reads the disk.

use lucena::svg_pieces;

macro_rules! files {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("page/", $path)))),*] };
}

const FILES: &[(&str, &str)] = files! {
    "analysis.js" "api.js" "dom.js" "drop.js" "files.js" "format.js" "game.js" "index.html" "keys.js"
    "main.js" "notice.js" "opponent.js" "solver.js" "storage.js" "store.js" "submit.js" "tasks.js"
    "board/arrows.js" "board/board.js" "board/geometry.js" "board/men.js" "board/pointer.js"
    "board/promotion.js" "board/selection.js" "board/squares.js" "panels/book.js" "panels/controls.js"
    "panels/dials.js" "panels/frame.js" "panels/lines.js" "panels/loader.js" "panels/match.js"
    "panels/moves.js" "panels/plot.js" "panels/puzzles.js" "panels/setup.js" "panels/status.js"
    "panels/weights-menu.js" "panels/why.js" "style/base.css" "style/board.css" "style/game.css"
    "style/layout.css" "style/panels.css"
};

const SVG: &str = "image/svg+xml";

/// The media type and the text at a path.
pub fn find(path: &str) -> Option<(&'static str, String)> {
    let picture = |attributes: &str, content: &str| {
        let pieces = svg_pieces();
        Some((SVG, format!("<svg xmlns=\"http://www.w3.org/2000/svg\"{attributes}>{pieces}{content}</svg>")))
    };
    let name = match path.strip_prefix('/')? {
        "" => "index.html",
        "pieces.svg" => return picture("", ""),
        "icon.svg" => return picture(" viewBox=\"0 0 100 100\"", "<use href=\"#white-rook\"/>"),
        name => name,
    };
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    FILES.iter().find(|(known, _)| *known == name).map(|&(_, text)| (kind, text.to_owned()))
}
