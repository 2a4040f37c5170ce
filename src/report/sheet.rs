//! Sheets as CSV and JSON.

use super::{Cell, Sheet, printable};
use serde_json::Value;

impl Cell {
    /// The cell for programs. What is not a finite number is null.
    pub(super) fn bare(&self) -> Value {
        match self {
            Self::Empty => Value::Null,
            Self::Text(text) => text.as_str().into(),
            Self::Whole(n) => (*n).into(),
            Self::Flag(flag) => (*flag).into(),
            // Adding zero takes the sign off -0.
            Self::Number(x) => (x + 0.0).into(),
            Self::Chance(x) | Self::Mean(x) | Self::Shift(x) => (x.value + 0.0).into(),
            Self::Marked(cell) => cell.bare(),
        }
    }
}

impl Sheet {
    pub fn csv(&self) -> String {
        // Where a semicolon is the separator, one outside quotes would start a cell that was never defused.
        // The writer quotes any cell that holds its comment character.
        let mut writer = csv::WriterBuilder::new().comment(Some(b';')).from_writer(Vec::new());
        let header = Vec::from_iter(self.columns.iter().map(|name| defuse(name)));
        let rows = self.rows.iter().map(|row| self.values(row).map(field).collect());
        for record in std::iter::once(header).chain(rows) {
            writer.write_record(record).expect("each row has a cell for each column");
        }
        String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("cells are text")
    }

    /// An object for each row.
    pub fn json(&self) -> Value {
        self.rows.iter().map(|row| self.columns.iter().zip(self.values(row)).collect::<Value>()).collect()
    }

    /// One for each column, however long the row is.
    pub(super) fn values(&self, row: &[Cell]) -> impl Iterator<Item = Value> {
        (0..self.columns.len()).map(|i| row.get(i).map_or(Value::Null, Cell::bare))
    }
}

fn field(value: Value) -> String {
    match (&value, value.as_f64()) {
        (Value::Null, _) => String::new(),
        (Value::String(text), _) => defuse(text),
        // Unlike JSON's, Rust's own form never has an exponent.
        (_, Some(x)) if value.is_f64() => x.to_string(),
        _ => value.to_string(),
    }
}

/// Keeps a spreadsheet from running text as a formula.
fn defuse(text: &str) -> String {
    let formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let number = text.parse().is_ok_and(f64::is_finite);
    format!("{}{}", if formula && !number { "'" } else { "" }, printable(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_bare_and_plain() {
        let row = vec![1e-9.into(), (-0.0).into(), f64::NAN.into(), true.into(), i64::MAX.into()];
        let sheet = Sheet::new("s", ["a", "b", "c", "d", "e", "f"], [row]);
        assert_eq!(sheet.csv(), "a,b,c,d,e,f\n0.000000001,0,,true,9223372036854775807,\n");
        assert_eq!(sheet.json()[0]["a"], 1e-9);
        assert!(sheet.json()[0]["c"].is_null());
    }

    #[test]
    fn a_semicolon_starts_no_cell() {
        assert_eq!(Sheet::new("s", ["a"], [vec!["x;=1".into()]]).csv(), "a\n\"x;=1\"\n");
    }

    #[test]
    fn text_is_never_a_formula() {
        let names = ["=1+1", "@x", "-2", "-2+3", "\t=1", "a,\"b\"", "\x1b"];
        let csv = Sheet::new("s", ["+x"], names.map(|name| vec![name.into()])).csv();
        assert_eq!(csv, "'+x\n'=1+1\n'@x\n-2\n'-2+3\n' =1\n\"a,\"\"b\"\"\"\n�\n");
    }
}
