//! Splitting a line of CSV. It works line by line, so that a stray quote spoils one row and not the file.

pub const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

pub struct Fields {
    pub values: Vec<String>,
    /// The last field opened a quote and did not close it, so it may go on in the next line.
    pub open_quote: bool,
}

pub fn split(line: &str, delimiter: char) -> Fields {
    let mut values = Vec::with_capacity(10);
    let mut rest = line;
    loop {
        let start = rest.trim_start_matches(|c: char| c != delimiter && c.is_whitespace());
        let mut value = String::new();
        // `="0042"` is how a spreadsheet is told that digits are text.
        let opening = ["\"", "“", "=\""].into_iter().find(|quote| start.starts_with(quote));
        if let Some(opening) = opening {
            let closing = if opening == "“" { '”' } else { '"' };
            let Some(after) = read_quoted(&start[opening.len()..], closing, &mut value) else {
                values.push(value);
                return Fields { values, open_quote: true };
            };
            rest = after;
        }
        let (plain, next) =
            rest.split_once(delimiter).map_or((rest, None), |(plain, next)| (plain, Some(next)));
        value.push_str(plain.trim());
        values.push(if opening.is_some() { value.trim().to_owned() } else { value });
        match next {
            Some(next) => rest = next,
            None => return Fields { values, open_quote: false },
        }
    }
}

/// Copies text up to the closing quote, and gives what follows it. A doubled quote stands for one.
fn read_quoted<'a>(mut text: &'a str, closing: char, value: &mut String) -> Option<&'a str> {
    while let Some((inside, after)) = text.split_once(closing) {
        value.push_str(inside);
        let Some(after_second) = after.strip_prefix(closing) else { return Some(after) };
        value.push(closing);
        text = after_second;
    }
    value.push_str(text);
    None
}

/// Whether some word has the eight ranks of a FEN.
pub fn holds_fen(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '/');
    words.into_iter().any(|word| word.matches('/').count() == 7 && !word.contains("//"))
}
