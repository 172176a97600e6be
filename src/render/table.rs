//! Rows and columns of text, and figures as they are shown in them.

use std::fmt;

use comfy_table::CellAlignment::{Left, Right};
use comfy_table::presets::NOTHING;

use crate::game::Seat;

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

/// `Display` writes it for a terminal.
pub struct Table {
    pub columns: Vec<Column>,
    /// The cells of each row, and the seat that it is about.
    pub rows: Vec<(Option<Seat>, Vec<String>)>,
    /// The spaces between two columns.
    pub gap: u16,
}

impl Table {
    pub fn new(columns: &[Column]) -> Self {
        Self { columns: columns.to_vec(), rows: Vec::new(), gap: 2 }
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
        let mut table = comfy_table::Table::new();
        table.load_style(NOTHING).set_header(self.columns.iter().map(|column| column.title()));
        table.add_rows(self.rows.iter().map(|(_, cells)| cells));
        for (shown, column) in table.column_iter_mut().zip(&self.columns) {
            let side = if matches!(column, Column::Text(_)) { Left } else { Right };
            shown.set_padding((0, self.gap)).set_cell_alignment(side);
        }
        writeln!(f, "{}", table.trim_fmt())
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
