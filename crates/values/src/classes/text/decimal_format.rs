//! `NumberFormat`, `DecimalFormat` and its symbols.

use std::cell::{Cell, RefCell};

use super::format::grouped;
use super::locale::{Locale, Marks};
use crate::classes::numbers::exactly;
use crate::classes::numbers::rounding::{self, Mode, rescale};
use crate::{Builder, Call, Decimal, Error, Result, Rounding, Value};

/// More than a double has.
const MOST_DIGITS: i32 = 340;

#[derive(Clone)]
pub(super) struct NumberFormat {
    /// What comes before and after a number that is not negative, and one that is.
    affixes: [(String, String); 2],
    least_whole: i32,
    least_fraction: i32,
    most_fraction: i32,
    /// The least digits of the exponent, if there is one.
    exponent: Option<usize>,
    group_size: i32,
    is_grouped: bool,
    /// The power of ten that a percentage is multiplied by.
    shift: i64,
    marks: Marks,
    mode: Mode,
    parses_decimals: bool,
    parses_whole: bool,
}

type Shared = RefCell<NumberFormat>;

/// Each sign of a pattern, and whether it is quoted.
fn unquoted(pattern: &str) -> Vec<(char, bool)> {
    let (mut signs, mut letters, mut is_quoted) = (Vec::new(), pattern.chars().peekable(), false);
    while let Some(letter) = letters.next() {
        match letter {
            '\'' if letters.next_if_eq(&'\'').is_some() => signs.push(('\'', true)),
            '\'' => is_quoted = !is_quoted,
            _ => signs.push((letter, is_quoted)),
        }
    }
    signs
}

/// The prefix, the digits and the suffix.
fn sections(signs: &[(char, bool)]) -> [String; 3] {
    let is_digit = |(sign, is_quoted): &(char, bool)| !is_quoted && "#0,.".contains(*sign);
    let start = signs.iter().position(is_digit).unwrap_or(signs.len());
    let end = signs.iter().rposition(is_digit).map_or(start, |last| last + 1);
    [&signs[..start], &signs[start..end], &signs[end..]].map(|part| part.iter().map(|(sign, _)| sign).collect())
}

impl NumberFormat {
    pub(super) fn new(pattern: &str, marks: Marks) -> Result<Self> {
        let signs = unquoted(pattern);
        let mut halves = signs.splitn(2, |sign| *sign == (';', false)).map(sections);
        let [prefix, digits, suffix] = halves.next().unwrap_or_default();
        let negative = halves
            .next()
            .map(|[prefix, _, suffix]| (prefix, suffix))
            .filter(|own| (&own.0, &own.1) != (&prefix, &suffix));
        let negative = negative.unwrap_or_else(|| (format!("-{prefix}"), suffix.clone()));
        let (digits, exponent) =
            digits.split_once('E').map_or((&*digits, None), |(digits, zeros)| (digits, Some(zeros.len())));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        if fraction.contains(['.', ',']) || fraction.contains("#0") || whole.replace(',', "").contains("0#") {
            return Err(Error::illegal_argument(format!("Malformed pattern \"{pattern}\"")));
        }
        let is_plain = !digits.is_empty() && digits.chars().all(|sign| "#0,.".contains(sign));
        if !is_plain || signs.contains(&('¤', false)) || (exponent.is_some() && whole != "0") {
            return Err(Error::lacking(format_args!("the number pattern `{pattern}`")));
        }
        let zeros = |part: &str| part.matches('0').count() as i32;
        let group_size = whole.rsplit_once(',').map_or(0, |(_, last)| last.len() as i32);
        // `#.##` means `0.##`.
        let implied = i32::from(zeros(digits) == 0 && digits.contains('.') && !whole.is_empty());
        let shift = [('%', 2), ('‰', 3)].into_iter().find(|(sign, _)| signs.contains(&(*sign, false)));
        Ok(Self {
            affixes: [(prefix, suffix), negative],
            least_whole: zeros(whole) + implied,
            least_fraction: zeros(fraction),
            most_fraction: fraction.len() as i32,
            exponent,
            group_size,
            is_grouped: group_size > 0,
            shift: shift.map_or(0, |(_, power)| power),
            marks,
            mode: Some(Rounding::HalfEven),
            parses_decimals: false,
            parses_whole: false,
        })
    }

    /// `style` is empty, `integer` or `percent`.
    pub(super) fn standard(style: &str, locale: &Locale) -> Result<Self> {
        let pattern = match (style, &*locale.language) {
            ("integer", _) => "#,##0",
            ("percent", "fr" | "de" | "es" | "ru") => "#,##0\u{a0}%",
            ("percent", _) => "#,##0%",
            _ => "#,##0.###",
        };
        Ok(Self { parses_whole: style == "integer", ..Self::new(pattern, locale.marks()?)? })
    }

    pub(super) fn format(&self, value: &Value) -> Result<String> {
        let real = match value {
            Value::Float(number) => Some(f64::from(*number)),
            Value::Double(number) => Some(*number),
            _ => None,
        };
        let (is_negative, digits) = match real.map(|number| number * 10_f64.powi(self.shift as i32)) {
            Some(number) if number.is_nan() => return Ok("NaN".to_owned()),
            Some(number) => match Value::Double(number).to_decimal().map(|shortest| shortest.strip_trailing_zeros()) {
                None => (number < 0.0, "∞".to_owned()),
                // Only the binary value says which way an apparent tie goes.
                Some(shortest) if shortest.scale() > self.most_fraction.into() => {
                    (number < 0.0, self.digits(&exactly(number)?)?)
                }
                Some(shortest) => (number.is_sign_negative(), self.digits(&shortest)?),
            },
            None => {
                let number = value
                    .to_decimal()
                    .ok_or_else(|| Error::illegal_argument("Cannot format given Object as a Number"))?;
                (number.signum() < 0, self.digits(&Decimal::new(number.unscaled(), number.scale() - self.shift))?)
            }
        };
        let (prefix, suffix) = &self.affixes[usize::from(is_negative)];
        Ok(format!("{prefix}{digits}{suffix}"))
    }

    fn digits(&self, number: &Decimal) -> Result<String> {
        let (number, exponent) = match self.exponent {
            Some(width) => {
                let rounded =
                    number.with_precision(i64::from(self.most_fraction) + 1, self.mode.unwrap_or(Rounding::HalfEven));
                let power = if rounded.is_zero() { 0 } else { rounded.precision() - 1 - rounded.scale() };
                let sign = if power < 0 { "-" } else { "" };
                (Decimal::new(rounded.unscaled(), rounded.precision() - 1), format!("E{sign}{:0width$}", power.abs()))
            }
            None => (number.clone(), String::new()),
        };
        let plain = rescale(&number, self.most_fraction.into(), self.mode)?.abs().to_plain_string();
        let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
        let fraction = format!("{:0<1$}", fraction.trim_end_matches('0'), self.least_fraction as usize);
        let least = (self.least_whole as usize).max(usize::from(fraction.is_empty()));
        let point = if fraction.is_empty() { "" } else { "." };
        let digits = format!("{:0>least$}{point}{fraction}", whole.trim_start_matches('0'));
        let size = if self.is_grouped { self.group_size as usize } else { 0 };
        Ok(grouped(&digits, size, self.marks.decimal, self.marks.grouping) + &exponent)
    }

    /// Reads a number at the start of the text, and ignores the rest.
    fn parse(&self, text: &str) -> Option<Value> {
        let read = |(prefix, suffix): &(String, String), sign: &str| {
            let (mut digits, mut rest) = (sign.to_owned(), text.strip_prefix(prefix)?);
            while let Some(letter) = rest.chars().next() {
                let is_whole = !digits.contains('.');
                match letter {
                    '0'..='9' => digits.push(letter),
                    _ if letter == self.marks.decimal && is_whole && !self.parses_whole => digits.push('.'),
                    _ if letter == self.marks.grouping && is_whole && self.is_grouped => {}
                    _ => break,
                }
                rest = &rest[letter.len_utf8()..];
            }
            digits.parse::<Decimal>().ok().filter(|_| rest.starts_with(suffix))
        };
        let number = read(&self.affixes[1], "-").or_else(|| read(&self.affixes[0], ""))?;
        let number = number.divide_exactly(&Decimal::from(10_i64.pow(self.shift as u32)))?;
        let whole = number.to_i64().filter(|whole| Decimal::from(*whole) == number);
        Some(if self.parses_decimals { number.into() } else { whole.map_or(number.to_f64().into(), Value::Long) })
    }
}

impl From<NumberFormat> for Value {
    fn from(format: NumberFormat) -> Self {
        Self::native("java.text.DecimalFormat", Shared::new(format))
    }
}

fn change(call: &Call, edit: impl FnOnce(&mut NumberFormat) -> Result<()>) -> Result<()> {
    edit(&mut call.this_data::<Shared>()?.borrow_mut())
}

fn this(call: &Call) -> Result<NumberFormat> {
    Ok(call.this_data::<Shared>()?.borrow().clone())
}

fn count(call: &Call) -> Result<i32> {
    Ok(call.int(0)?.clamp(0, MOST_DIGITS))
}

pub(super) fn number_format(mut class: Builder) -> Builder {
    for (name, style) in [("", ""), ("Number", ""), ("Integer", "integer"), ("Percent", "percent")] {
        for parameter in ["", "Locale"] {
            class = class.closure(&format!("static NumberFormat get{name}Instance({parameter})"), move |call| {
                NumberFormat::standard(style, &Locale::argument(call, 0)).map(Value::from)
            });
        }
    }
    class
        .methods(&["String format(Object)", "String format(long)", "String format(double)"], |call| {
            this(call)?.format(call.value(0))
        })
        .method("Number parse(String)", |call| {
            let text = call.str(0)?;
            this(call)?
                .parse(text)
                .ok_or_else(|| Error::throws("ParseException", format!("Unparseable number: \"{text}\"")))
        })
        .method("int getMinimumFractionDigits()", |call| Ok(this(call)?.least_fraction))
        .method("int getMaximumFractionDigits()", |call| Ok(this(call)?.most_fraction))
        .method("boolean isGroupingUsed()", |call| Ok(this(call)?.is_grouped))
        .method("RoundingMode getRoundingMode()", |call| Ok(rounding::constant(this(call)?.mode)))
        .method("void setMinimumFractionDigits(int)", |call| {
            change(call, |own| {
                count(call).map(|least| (own.least_fraction, own.most_fraction) = (least, own.most_fraction.max(least)))
            })
        })
        .method("void setMaximumFractionDigits(int)", |call| {
            change(call, |own| {
                count(call).map(|most| (own.least_fraction, own.most_fraction) = (own.least_fraction.min(most), most))
            })
        })
        .method("void setMinimumIntegerDigits(int)", |call| {
            change(call, |own| count(call).map(|least| own.least_whole = least))
        })
        .method("void setGroupingUsed(boolean)", |call| {
            change(call, |own| call.bool(0).map(|used| own.is_grouped = used))
        })
        .method("void setParseIntegerOnly(boolean)", |call| {
            change(call, |own| call.bool(0).map(|only| own.parses_whole = only))
        })
        .method("void setRoundingMode(RoundingMode)", |call| {
            change(call, |own| rounding::mode(call.value(0)).map(|mode| own.mode = mode))
        })
}

pub(super) fn decimal_format(class: Builder) -> Builder {
    class
        .extends("NumberFormat")
        .method("new()", |_| NumberFormat::standard("", &Locale::server()))
        .method("new(String)", |call| NumberFormat::new(call.str(0)?, Locale::server().marks()?))
        .method("new(String, DecimalFormatSymbols)", |call| {
            NumberFormat::new(call.str(0)?, call.data::<Cell<Marks>>(1)?.get())
        })
        .method("void applyPattern(String)", |call| {
            let NumberFormat { marks, mode, parses_decimals, .. } = this(call)?;
            change(call, |own| {
                NumberFormat::new(call.str(0)?, marks).map(|new| *own = NumberFormat { mode, parses_decimals, ..new })
            })
        })
        .method("void setGroupingSize(int)", |call| change(call, |own| count(call).map(|size| own.group_size = size)))
        .method("void setParseBigDecimal(boolean)", |call| {
            change(call, |own| call.bool(0).map(|parses| own.parses_decimals = parses))
        })
        .method("DecimalFormatSymbols getDecimalFormatSymbols()", |call| Ok(as_symbols(this(call)?.marks)))
        .method("void setDecimalFormatSymbols(DecimalFormatSymbols)", |call| {
            change(call, |own| call.data::<Cell<Marks>>(0).map(|marks| own.marks = marks.get()))
        })
}

fn as_symbols(marks: Marks) -> Value {
    Value::native("java.text.DecimalFormatSymbols", Cell::new(marks))
}

pub(super) fn symbols(class: Builder) -> Builder {
    fn mark(call: &Call) -> Result<char> {
        Ok(char::from_u32(call.char(0)?.into()).unwrap_or_default())
    }
    let makers = [
        "new()",
        "new(Locale)",
        "static DecimalFormatSymbols getInstance()",
        "static DecimalFormatSymbols getInstance(Locale)",
    ];
    class
        .methods(&makers, |call| Locale::argument(call, 0).marks().map(as_symbols))
        .method("char getDecimalSeparator()", |call| {
            Ok(Value::Char(call.this_data::<Cell<Marks>>()?.get().decimal as u16))
        })
        .method("char getGroupingSeparator()", |call| {
            Ok(Value::Char(call.this_data::<Cell<Marks>>()?.get().grouping as u16))
        })
        .method("void setDecimalSeparator(char)", |call| {
            let own = call.this_data::<Cell<Marks>>()?;
            mark(call).map(|decimal| own.set(Marks { decimal, ..own.get() }))
        })
        .method("void setGroupingSeparator(char)", |call| {
            let own = call.this_data::<Cell<Marks>>()?;
            mark(call).map(|grouping| own.set(Marks { grouping, ..own.get() }))
        })
}
