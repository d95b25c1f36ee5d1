//! An `.xlsx` file's visible sheets, as rows of text.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use csv::StringRecord;

use super::table::Row;

const MAX_UNPACKED_MEGABYTES: u128 = 512;
/// The empty ones before a row's last count too.
const MAX_CELLS: usize = 50_000_000;

/// A spreadsheet keeps no more digits of a number.
const DIGITS: usize = 15;

/// Stands for a formula whose value the file does not hold.
pub(super) const NO_VALUE: &str = "=…";

pub(super) struct Sheet {
    pub(super) name: String,
    pub(super) rows: Vec<Row>,
}

/// Whether it is a zip, or the container of the older `.xls`.
pub(super) fn is_one(path: &Path) -> bool {
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && [*b"PK\x03\x04", *b"\xd0\xcf\x11\xe0"].contains(&start)
}

/// The error follows the file's name.
pub(super) fn sheets(path: &Path) -> Result<Vec<Sheet>, String> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        format!("cannot be read as a workbook ({cause}); save it as .xlsx with no password, or as CSV")
    };
    let open = || File::open(path).map(BufReader::new).map_err(|error| unreadable(&error));
    let size = zip::ZipArchive::new(open()?).map_err(|error| unreadable(&error))?.decompressed_size();
    if size.is_some_and(|size| size > MAX_UNPACKED_MEGABYTES << 20) {
        return Err(format!("unpacks to more than {MAX_UNPACKED_MEGABYTES} MB; split it into several files"));
    }
    let mut workbook = Xlsx::new(open()?).map_err(|error| unreadable(&error))?;
    let listed = workbook.sheets_metadata().iter();
    let shown = listed.filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let (names, mut cells_left): (Vec<_>, _) = (shown.map(|sheet| sheet.name.clone()).collect(), MAX_CELLS);
    let sheet = |name: String| match rows(&mut workbook, &name, &mut cells_left) {
        Ok(Some(rows)) => Ok(Sheet { name, rows }),
        Ok(None) => Err(format!("has more than {} million cells; split it into several files", MAX_CELLS / 1_000_000)),
        Err(error) => Err(unreadable(&error)),
    };
    names.into_iter().map(sheet).collect()
}

/// Cell by cell, since one stray cell far away would make a grid of them all huge. `None` past the limit.
fn rows(
    workbook: &mut Xlsx<BufReader<File>>,
    name: &str,
    cells_left: &mut usize,
) -> Result<Option<Vec<Row>>, XlsxError> {
    let uncomputed = uncomputed_cells(workbook, name)?;
    let (mut reader, mut rows) = (workbook.worksheet_cells_reader(name)?, Vec::<Row>::new());
    while let Some((cell, style)) = reader.next_cell_with_style_id()? {
        let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
        let text = text_of(cell.get_value(), format.map_or("", |format| format.format_code.as_str()));
        let text = if uncomputed.contains(&cell.get_position()) { NO_VALUE.to_owned() } else { text };
        if text.trim().is_empty() {
            continue;
        }
        let (line, position) = (u64::from(cell.get_position().0) + 1, cell.get_position().1 as usize);
        if rows.last().is_none_or(|row| row.line != line) {
            rows.push(Row { line, cells: StringRecord::new(), has_open_quote: false, numbers: Vec::new() });
        }
        let Some(row) = rows.last_mut() else { continue };
        let gap = position.checked_sub(row.cells.len()).ok_or(XlsxError::Unexpected("cells out of order"))?;
        let Some(left) = cells_left.checked_sub(gap + 1) else { return Ok(None) };
        *cells_left = left;
        row.cells.extend(std::iter::repeat_n("", gap).chain([text.as_str()]));
        row.numbers.extend(matches!(cell.get_value(), DataRef::Float(_) | DataRef::Int(_)).then_some(position));
    }
    Ok(Some(rows))
}

/// A program that writes a workbook leaves its formulas without values, and those are not empty cells.
fn uncomputed_cells(workbook: &mut Xlsx<BufReader<File>>, name: &str) -> Result<HashSet<(u32, u32)>, XlsxError> {
    let (mut reader, mut places) = (workbook.worksheet_cells_reader(name)?, HashSet::new());
    while let Some(cell) = reader.next_cell_with_formula()? {
        if cell.formula.is_some() && matches!(cell.value, DataRef::Empty) {
            places.insert(cell.pos);
        }
    }
    Ok(places)
}

fn text_of(value: &DataRef, format: &str) -> String {
    match value {
        DataRef::Int(number) => number_text(*number as f64, format),
        DataRef::Float(number) => number_text(*number, format),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.replace("\r\n", "\n"),
        DataRef::SharedString(text) => text.replace("\r\n", "\n"),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(moment) => moment_text(moment),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}

/// A percentage keeps its sign, and a code such as `007` its zeros. Any other format only changes how it looks.
fn number_text(number: f64, format: &str) -> String {
    let rounded = |number: f64| format!("{number:.*e}", DIGITS - 1).parse().unwrap_or(number);
    let is_percentage = format.split('"').step_by(2).any(|unquoted| unquoted.replace("\\%", "").contains('%'));
    match number {
        _ if is_percentage => format!("{}%", rounded(number * 100.0)),
        _ if number.abs() >= 10f64.powi(DIGITS as i32) => format!("{number:E}").replace('E', "E+"),
        _ if number.fract() == 0.0 && format.bytes().all(|digit| digit == b'0') => {
            format!("{number:0width$}", width = format.len().min(DIGITS))
        }
        _ => rounded(number).to_string(),
    }
}

fn moment_text(moment: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let (date, time) = (format!("{year:04}-{month:02}-{day:02}"), format!("{hour:02}:{minute:02}:{second:02}"));
    match moment.as_f64() {
        days if (0.0..1.0).contains(&days) => time,
        days if moment.is_duration() => format!("{} hours", days * 24.0),
        days if days.fract() == 0.0 => date,
        _ => format!("{date}T{time}"),
    }
}
