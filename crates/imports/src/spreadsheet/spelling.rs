//! `1,234` and `01/02/2026` can each be read in two ways. Other cells usually tell which one a file means; where none
//! does, the import stops and asks.

use greenroom_application::FieldKind;

use super::header::{Column, Header};
use super::table::Row;
use super::{CsvOptions, DateOrder, DecimalMark, dates, numbers};
use crate::ImportError;

#[derive(Clone, Copy)]
pub(super) struct Spelling {
    pub(super) decimal: DecimalMark,
    pub(super) dates: DateOrder,
}

/// One spelling for each column.
pub(super) fn settle(
    file: &str,
    header: &Header<'_>,
    rows: &[Row],
    options: &CsvOptions,
) -> Result<Vec<Spelling>, ImportError> {
    let marks = Question {
        option: "decimal",
        choices: [DecimalMark::Point, DecimalMark::Comma],
        asked: "say whether the decimal mark is a point or a comma",
        concerns: |kind| matches!(kind, FieldKind::Decimal | FieldKind::Integer | FieldKind::Long),
        read: numbers::read,
    };
    let orders = Question {
        option: "dates",
        choices: [DateOrder::DayFirst, DateOrder::MonthFirst],
        asked: "say whether dates are day-first or month-first",
        concerns: |kind| matches!(kind, FieldKind::Date | FieldKind::DateTime),
        read: dates::read,
    };
    // A spreadsheet that writes decimal commas does not separate cells with commas.
    let is_plain = |text: &str| header.separator == Some(b',') && !text.contains(',');
    let dated = header.columns.iter().filter(|column| options.dates.is_none() && (orders.concerns)(column.field.kind));
    let mut cells = dated.flat_map(|column| rows.iter().map(|row| (row.line, column.text(row))));
    if let Some((line, text)) = cells.find(|(_, text)| dates::may_start_with_its_year(text)) {
        return Err(ImportError::Ambiguous {
            option: orders.option,
            message: format!(
                "{file}, line {line}: `{text}` may start or end with its year; write years in full, or {}",
                orders.asked
            ),
        });
    }
    let marks = marks.answers(file, header, rows, options.decimal, is_plain)?;
    let orders = orders.answers(file, header, rows, options.dates, |_| false)?;
    Ok(marks.into_iter().zip(orders).map(|(decimal, dates)| Spelling { decimal, dates }).collect())
}

struct Question<T> {
    option: &'static str,
    choices: [T; 2],
    asked: &'static str,
    concerns: fn(FieldKind) -> bool,
    read: fn(&str, T) -> Option<String>,
}

#[derive(Default)]
struct Evidence<'r> {
    /// For each choice, whether some cell can be parsed only with it.
    supports: [bool; 2],
    /// The cells that parse differently with the two.
    doubtful: Vec<(u64, &'r str)>,
}

impl<T: Copy> Question<T> {
    /// `is_plain` marks the doubtful cells that take the first choice when nothing in the file says otherwise.
    fn answers(
        &self,
        file: &str,
        header: &Header<'_>,
        rows: &[Row],
        given: Option<T>,
        is_plain: impl Fn(&str) -> bool,
    ) -> Result<Vec<T>, ImportError> {
        if let Some(given) = given {
            return Ok(vec![given; header.columns.len()]);
        }
        let evidence: Vec<_> = header.columns.iter().map(|column| self.evidence(column, rows)).collect();
        let in_file = [0, 1].map(|choice| evidence.iter().any(|column| column.supports[choice]));
        let answer = |(column, evidence): (&Column<'_>, &Evidence<'_>)| {
            let supports = if evidence.supports == [false, false] { in_file } else { evidence.supports };
            let mut doubtful = evidence.doubtful.iter().filter(|(_, text)| supports[0] || !is_plain(text));
            match (supports, doubtful.next()) {
                ([false, true], _) => Ok(self.choices[1]),
                ([true, false], _) | (_, None) => Ok(self.choices[0]),
                (_, Some((line, text))) => {
                    let [one, other] = self.choices.map(|choice| (self.read)(text, choice).unwrap_or_default());
                    let message = format!(
                        "{file}, line {line}: `{text}` under `{}` may be {one} or {other}; {}",
                        column.title, self.asked
                    );
                    Err(ImportError::Ambiguous { option: self.option, message })
                }
            }
        };
        header.columns.iter().zip(&evidence).map(answer).collect()
    }

    fn evidence<'r>(&self, column: &Column<'_>, rows: &'r [Row]) -> Evidence<'r> {
        let mut evidence = Evidence::default();
        for row in rows.iter().filter(|row| (self.concerns)(column.field.kind) && !column.holds_number(row)) {
            let text = column.text(row);
            match self.choices.map(|choice| (self.read)(text, choice)) {
                [Some(_), None] => evidence.supports[0] = true,
                [None, Some(_)] => evidence.supports[1] = true,
                [one, other] if one != other => evidence.doubtful.push((row.line, text)),
                _ => {}
            }
        }
        evidence
    }
}
