//! Tables for a terminal, where a Chinese character takes two columns.

use comfy_table::{CellAlignment, Table, presets};

const GAP: u16 = 2;

/// The `rows` in aligned columns, with no borders. The columns in `numeric` are aligned right.
pub fn table<Cell: ToString>(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>,
    numeric: std::ops::Range<usize>,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows.into_iter().map(Vec::from_iter));
    for column in table.column_iter_mut() {
        column.set_padding((0, GAP));
        if numeric.contains(&column.index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}
