//! Outside text inside HTML and SVG.

/// Text as XML holds it. XML has no way to write a control character, so one becomes a space.
pub fn escape(text: &str) -> String {
    let printable = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    printable.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
