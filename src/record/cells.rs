//! The cells of a row of CSV.

pub(super) fn rows(text: &str, delimiter: char) -> impl Iterator<Item = csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter as u8);
    reader.from_reader(text.as_bytes()).into_records().flatten()
}

pub(super) fn cells(line: &str, delimiter: char) -> Vec<String> {
    let row = rows(line, delimiter).next().unwrap_or_default();
    row.iter().map(|cell| cell.trim().to_owned()).collect()
}
