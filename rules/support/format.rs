//! Figures and dates for output.

/// Rounds to so many decimal places, and never to minus zero.
pub fn rounded(value: f64, places: i32) -> f64 {
    let scale = 10_f64.powi(places);
    (value * scale).round() / scale + 0.0
}

/// Today's date in UTC, as `2024.01.31`.
pub fn today() -> String {
    jiff::Timestamp::now().strftime("%Y.%m.%d").to_string()
}
