//! Spreadsheets whose columns have names, such as `id,x,y,alive`, with a row for each cell.

use super::json::{self, DEAD_KEYS, STATE_KEYS, X_KEYS, Y_KEYS};
use super::live_mark::counted;
use super::marks::{self, SEPARATORS, comment, is_gap};
use super::{pairs, titles};
use crate::format::error::ReadError;
use crate::format::read::options::ReadOptions;
use crate::format::read::parsed::ParsedFile;
use crate::model::message::Message;
use crate::text::{Line, lines, quoted};

/// The most lines that may come before the names.
const MOST_TITLES: usize = 50;
/// The names of a column that says which board a cell is on.
const BOARD_KEYS: [&str; 6] = ["generation", "gen", "step", "tick", "frame", "board"];

/// A line of names, and the rows below it.
struct Sheet<'a> {
    heading: Line<'a>,
    /// What separates the fields; `None` for spaces.
    separator: Option<char>,
    /// The columns' names, as small letters and digits.
    names: Vec<String>,
}

/// Reads a sheet that has columns for x and y, and others beside them. Refuses one that has a whole
/// board in each row. Returns `None` for any other text.
pub(super) fn read(text: &str, options: &ReadOptions) -> Option<Result<ParsedFile, ReadError>> {
    lines(text).take(MOST_TITLES).filter_map(Sheet::new).find_map(|sheet| match sheet.axes() {
        Some(axes) => Some(sheet.read_cells(text, axes, options)),
        None => sheet.refuse_flattened_boards().map(Err),
    })
}

impl<'a> Sheet<'a> {
    /// Takes a line as three or more names, if the row below has as many fields.
    fn new(heading: Line<'a>) -> Option<Self> {
        (!marks::is_all_marks(heading.text)).then_some(())?;
        let text = comment(heading.text).unwrap_or(heading.text);
        let separator = SEPARATORS.into_iter().find(|&it| text.contains(it));
        let name = |field: &str| field.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let names = split(text, separator).map(name).collect();
        let sheet = Self { heading, separator, names };
        let width = split(sheet.rows().next()?.text, separator).count();
        (width >= 3 && width == sheet.names.len()).then_some(sheet)
    }

    /// Lists the lines below the names, other than comments, rulers and empty rows.
    fn rows(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let above = self.heading.number - 1;
        let is_row =
            |line: &Line| comment(line.text).is_none() && line.text.contains(char::is_alphanumeric);
        let below = lines(self.heading.onward).skip(1).filter(is_row);
        below.map(move |line| Line { number: line.number + above, ..line })
    }

    /// Returns the column that has the first of these names that any has.
    fn column(&self, keys: &[&str]) -> Option<usize> {
        keys.iter().find_map(|key| self.names.iter().position(|name| name == key))
    }

    /// Returns the columns of x and y. The letters above a grid, from a to y, are not those.
    fn axes(&self) -> Option<[usize; 2]> {
        let is_lettered = self.names.iter().filter(|name| name.len() == 1).count() > 8;
        let axes = [self.column(&X_KEYS[..3])?, self.column(&Y_KEYS[..2])?];
        let first_row: Vec<&str> = split(self.rows().next()?.text, self.separator).collect();
        let has_number = axes.iter().any(|&axis| first_row[axis].contains(char::is_numeric));
        (has_number && !is_lettered).then_some(axes)
    }

    /// Reads a cell from each row. `axes` are the columns of x and y.
    fn read_cells(
        &self,
        text: &str,
        axes: [usize; 2],
        options: &ReadOptions,
    ) -> Result<ParsedFile, ReadError> {
        let state = self.column(&STATE_KEYS).or(self.column(&DEAD_KEYS));
        let board = self.column(&BOARD_KEYS);
        let mut first_board = None;
        let mut points = Vec::new();
        for line in self.rows() {
            let fields: Vec<&str> = split(line.text, self.separator).collect();
            let field = |column: usize| fields.get(column).copied().unwrap_or_default();
            let refuse = |column: usize, cause: &str, remedy: &str| {
                let name = &self.names[column];
                let cause = format!("{} in the column {name} {cause}", quoted(field(column)));
                ReadError::new(cause, remedy).on_line(line.number)
            };
            if fields.len() != self.names.len() && self.separator.is_none()
                || fields.iter().skip(self.names.len()).any(|field| !field.is_empty())
            {
                let cause =
                    format!("this row has {} fields, not {}", fields.len(), self.names.len());
                return Err(
                    ReadError::new(cause, "give each column one field").on_line(line.number)
                );
            }
            if let Some(column) =
                board.filter(|&it| *first_board.get_or_insert(field(it)) != field(it))
            {
                return Err(refuse(column, "starts another board", "keep one board in a file"));
            }
            let [x, y] = axes.map(|column| {
                let remedy = "give each cell a whole x and y";
                whole(field(column)).ok_or_else(|| refuse(column, "is not a whole number", remedy))
            });
            let point = [x?, y?];
            let is_alive = state.map_or(Ok(true), |column| {
                let is_alive = self.is_alive(column, field(column), options);
                is_alive.ok_or_else(|| refuse(column, "is neither alive nor dead", "write 1 or 0"))
            })?;
            points.extend(is_alive.then_some((line.number, point)));
        }
        let mut file = pairs::read_points(&points, options, text.len())?;
        for line in lines(text).take(self.heading.number - 1) {
            titles::read(line.text, line.number, &mut file);
        }
        let is_unused = |it: &usize| !axes.contains(it) && ![state, board].contains(&Some(*it));
        let unused = (0..self.names.len()).filter(is_unused).map(|it| &*self.names[it]);
        let unused: Vec<&str> = unused.filter(|name| !name.is_empty()).collect();
        if state.is_none() && !unused.is_empty() {
            let text =
                format!("every row is a live cell: {} was ignored", quoted(&unused.join(", ")));
            file.notices
                .push(Message::new(text, "name a column alive, if it says which cells are"));
        }
        Ok(file)
    }

    /// Says whether a field of the column of states stands for a live cell.
    fn is_alive(&self, column: usize, field: &str, options: &ReadOptions) -> Option<bool> {
        if let Some(mark) = options.live_mark() {
            return Some(field == mark);
        }
        let mark = || field.parse().ok().and_then(marks::is_alive);
        let is_set = json::is_alive(field).or_else(mark).or(field.is_empty().then_some(false))?;
        Some(is_set != DEAD_KEYS.contains(&&*self.names[column]))
    }

    /// Returns an error if the names number a whole board's squares, as `cell_0` to `cell_624` do.
    /// A grid may have such names too, but it has several rows and seldom any other column.
    fn refuse_flattened_boards(&self) -> Option<ReadError> {
        let stems = self.names.iter().filter(|name| name.ends_with(char::is_numeric));
        let stems = counted(stems.map(|name| name.trim_end_matches(char::is_numeric)));
        let count = stems.into_iter().filter(|it| !it.0.is_empty()).map(|it| it.1).max()?;
        let side = count.isqrt();
        let rows = self.rows().count();
        let is_flattened = match rows {
            1 => count >= 9,
            _ => count >= 100 && side * side == count && rows != count && self.names.len() > count,
        };
        let cause = format!("each row here is a whole board, flattened into {count} columns");
        let remedy = match side * side == count {
            true => format!("write one board as {side} lines of {side} cells"),
            false => "write one board, with a line for each of its rows".into(),
        };
        is_flattened.then(|| ReadError::new(cause, remedy).on_line(self.heading.number))
    }
}

/// Cuts a line into fields, at a separator or else at spaces. One inside quotes does not count.
fn split(line: &str, separator: Option<char>) -> impl Iterator<Item = &str> {
    let are_paired = line.matches('"').count().is_multiple_of(2);
    let mut is_quoted = false;
    let ends_field = move |c: char| {
        is_quoted ^= are_paired && c == '"';
        !is_quoted && separator.map_or(is_gap(c), |separator| c == separator)
    };
    let fields = line.split(ends_field).filter(move |it| separator.is_some() || !it.is_empty());
    fields.map(|field| field.trim().trim_matches('"').trim())
}

/// Reads a whole number, which may be written as `3.0`, `3,0` or `3e0`.
fn whole(field: &str) -> Option<i64> {
    let field = field.replace('−', "-");
    // The comma of 3,000 may be either a decimal point or a separator of thousands.
    let real = field.replace(',', ".").parse::<f64>().ok().filter(|_| !field.ends_with(",000"));
    let real = real.filter(|real| real.fract() == 0.0 && real.abs() < 1e15);
    field.parse().ok().or(real.map(|real| real as i64))
}
