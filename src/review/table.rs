//! Rows and columns of text, and figures as they are shown in them.

use std::fmt;

use crate::game::Seat;
use crate::stats::Estimate;

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    /// Set flush left.
    Text(&'static str),
    /// Set flush right.
    Figure(&'static str),
}

impl Column {
    pub fn title(self) -> &'static str {
        let (Self::Text(title) | Self::Figure(title)) = self;
        title
    }
}

/// `Display` writes it for a terminal. Names stand last, since their width there is not known.
pub struct Table {
    pub columns: Vec<Column>,
    /// The cells of each row, and the seat that it is about.
    pub rows: Vec<(Option<Seat>, Vec<String>)>,
}

impl Table {
    pub fn new(columns: &[Column]) -> Self {
        Self { columns: columns.to_vec(), rows: Vec::new() }
    }

    pub fn push(&mut self, seat: Option<Seat>, cells: impl Into<Vec<String>>) {
        self.rows.push((seat, cells.into()));
    }

    /// Drops the columns in which every cell is empty.
    pub fn trimmed(mut self) -> Self {
        for column in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|(_, cells)| cells[column].is_empty()) {
                self.columns.remove(column);
                self.rows.iter_mut().for_each(|(_, cells)| drop(cells.remove(column)));
            }
        }
        self
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let head: Vec<_> = self.columns.iter().map(|column| column.title().to_owned()).collect();
        let rows = || [&head].into_iter().chain(self.rows.iter().map(|(_, cells)| cells));
        let width = |column: usize| rows().map(|cells| cells[column].chars().count()).max();
        let widths: Vec<_> = (0..head.len()).filter_map(width).collect();
        rows().try_for_each(|cells| {
            let padded = cells.iter().zip(&self.columns).zip(&widths);
            let padded = padded.map(|((cell, column), &width)| match column {
                Column::Text(_) => format!("{cell:<width$}"),
                Column::Figure(_) => format!("{cell:>width$}"),
            });
            writeln!(f, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())
        })
    }
}

/// A figure cut to `decimals`, and never minus zero.
pub fn rounded(value: impl Into<f64>, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (value.into() * scale).round() / scale + 0.0
}

pub fn signed(value: impl Into<f64>) -> String {
    format!("{:+.2}", rounded(value, 2))
}

/// A figure that is already written, with the interval of its estimate.
pub fn within(figure: String, estimate: Estimate, decimals: usize) -> String {
    match estimate.ci95 {
        Some(ci95) => format!("{figure} ± {ci95:.decimals$}"),
        None => figure,
    }
}
