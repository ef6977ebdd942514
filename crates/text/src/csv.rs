//! Text in a CSV file.

/// Writes one line of text as a field. One that a spreadsheet would run as a formula gets an
/// apostrophe before it.
pub fn field(line: &str) -> String {
    let is_formula = line.trim_start().starts_with(['=', '+', '-', '@']);
    let text = if is_formula { format!("'{line}") } else { line.into() };
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
