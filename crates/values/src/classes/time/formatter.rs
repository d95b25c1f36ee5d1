//! `DateTimeFormatter` and its builder.

use std::cell::{OnceCell, RefCell};

use super::accessor::Accessor;
use super::fields::Field;
use super::layout::{self, Part, Piece};
use super::moment::{Kind, Moment};
use super::zones::Zone;
use super::{parsing, printing};
use crate::classes::text::chars;
use crate::classes::text::locale::Locale;
use crate::{Builder, Call, Error, Result, Value, budget};

/// `<date>` and `<time>` stand for the ISO ones, and a space at the end for an offset that is `GMT` when zero.
const STANDARDS: [(&str, &str); 14] = [
    ("ISO_LOCAL_DATE", "<date>"),
    ("ISO_OFFSET_DATE", "<date>XXX"),
    ("ISO_DATE", "<date>[XXX]"),
    ("BASIC_ISO_DATE", "uuuuMMdd[XX]"),
    ("ISO_ORDINAL_DATE", "uuuu-DDD[XXX]"),
    ("ISO_LOCAL_TIME", "<time>"),
    ("ISO_OFFSET_TIME", "<time>XXX"),
    ("ISO_TIME", "<time>[XXX]"),
    ("ISO_LOCAL_DATE_TIME", "<date>'T'<time>"),
    ("ISO_OFFSET_DATE_TIME", "<date>'T'<time>XXX"),
    ("ISO_ZONED_DATE_TIME", "<date>'T'<time>XXX['['{']']"),
    ("ISO_DATE_TIME", "<date>'T'<time>[XXX['['{']']]"),
    ("ISO_INSTANT", INSTANT),
    ("RFC_1123_DATE_TIME", "[EEE, ]d MMM uuuu HH:mm[:ss] "),
];
const INSTANT: &str = "<date>'T'HH:mm:ss#XXX";

#[derive(Clone)]
pub(super) struct Formatter {
    parts: Vec<Part>,
    pieces: OnceCell<Vec<Piece>>,
    pub locale: Locale,
    pub zone: Option<Zone>,
    pub is_strict: bool,
    pub ignores_case: bool,
    /// `ISO_INSTANT` writes what `Instant.toString()` does.
    writes_instant: bool,
}

impl From<Formatter> for Value {
    fn from(formatter: Formatter) -> Self {
        Self::native("java.time.format.DateTimeFormatter", formatter)
    }
}

impl Formatter {
    fn new(parts: Vec<Part>, locale: Locale) -> Self {
        Self {
            parts,
            pieces: OnceCell::new(),
            locale,
            zone: None,
            is_strict: false,
            ignores_case: false,
            writes_instant: false,
        }
    }

    pub fn of_pattern(pattern: &str, locale: Locale) -> Result<Self> {
        budget::work(pattern.len());
        let formatter = Self::new(vec![Part::Pattern(pattern.to_owned())], locale);
        formatter.pieces()?;
        Ok(formatter)
    }

    pub fn iso(pattern: &str) -> Result<Self> {
        let whole = pattern.replace("<date>", "uuuu-MM-dd").replace("<time>", "HH:mm[:ss[#]]");
        let mut pieces = layout::pieces(&[Part::Pattern(whole)], &Locale::server(), true)?;
        if pattern.ends_with(' ') {
            pieces.push(Piece::Offset { separator: "", needs_minutes: true, zero: "GMT" });
        }
        let parts = pieces.into_iter().map(Part::Piece).collect();
        Ok(Self {
            is_strict: true,
            ignores_case: true,
            writes_instant: pattern == INSTANT,
            ..Self::new(parts, Locale::server())
        })
    }

    /// What a class's `parse` uses by default.
    pub fn standard(kind: Kind) -> Result<Self> {
        Self::iso(match kind {
            Kind::Date => "<date>",
            Kind::Time => "<time>",
            Kind::DateTime => "<date>'T'<time>",
            Kind::Zoned => "<date>'T'<time>XXX['['{']']",
            Kind::Offset => "<date>'T'<time>XXX",
            Kind::Instant => INSTANT,
            Kind::YearMonth => "uuuu-MM",
            Kind::Year => "u",
            Kind::MonthDay => "--MM-dd",
        })
    }

    pub fn pieces(&self) -> Result<&[Piece]> {
        if let Some(pieces) = self.pieces.get() {
            return Ok(pieces);
        }
        let pieces = layout::pieces(&self.parts, &self.locale, false)?;
        Ok(self.pieces.get_or_init(|| pieces))
    }

    pub fn format(&self, mut source: Accessor) -> Result<String> {
        if self.writes_instant {
            return Ok(source.get(Field::InstantSeconds).and_then(|_| source.to(Kind::Instant))?.to_string());
        }
        if let Some(zone) = &self.zone {
            match source.to(Kind::Instant) {
                Ok(instant) => source = Moment::in_zone(instant.instant(), zone)?.into(),
                Err(_) => source.zone = Some(zone.clone()),
            }
        }
        printing::write(self.pieces()?, &source, &self.locale)
    }

    pub fn parse_as(&self, text: &str, kind: Kind) -> Result<Value> {
        parsing::parse(self, text)?.to(kind).map(Value::from).map_err(|cause| parsing::because(text, cause))
    }
}

fn this(call: &Call) -> Result<Formatter> {
    Ok((*call.this_data::<Formatter>()?).clone())
}

fn parsed(call: &Call) -> Result<Value> {
    Ok(Value::native("java.time.format.Parsed", parsing::parse(&*call.this_data()?, &chars(call, 0)?)?))
}

fn localized(call: &Call, date: Option<usize>, time: Option<usize>) -> Result<Formatter> {
    let style = |index: Option<usize>| index.map(|index| call.constant(index).map(|style| style.ordinal)).transpose();
    Ok(Formatter::new(vec![Part::Localized(style(date)?, style(time)?)], Locale::server()))
}

pub(super) fn formatter(mut class: Builder) -> Builder {
    for (name, pattern) in STANDARDS {
        class = class.field(&format!("DateTimeFormatter {name}"), |_| Formatter::iso(pattern).map(Value::from));
    }
    class
        .methods(
            &["static DateTimeFormatter ofPattern(String)", "static DateTimeFormatter ofPattern(String, Locale)"],
            |call| Formatter::of_pattern(call.str(0)?, Locale::argument(call, 1)),
        )
        .method("static DateTimeFormatter ofLocalizedDate(FormatStyle)", |call| localized(call, Some(0), None))
        .method("static DateTimeFormatter ofLocalizedTime(FormatStyle)", |call| localized(call, None, Some(0)))
        .method("static DateTimeFormatter ofLocalizedDateTime(FormatStyle)", |call| localized(call, Some(0), Some(0)))
        .method("static DateTimeFormatter ofLocalizedDateTime(FormatStyle, FormatStyle)", |call| {
            localized(call, Some(0), Some(1))
        })
        .methods(&["DateTimeFormatter withLocale(Locale)", "DateTimeFormatter localizedBy(Locale)"], |call| {
            Ok(Formatter { locale: (*call.data::<Locale>(0)?).clone(), pieces: OnceCell::new(), ..this(call)? })
        })
        .method("DateTimeFormatter withZone(ZoneId)", |call| {
            Ok(Formatter { zone: Zone::argument(call, 0).ok(), ..this(call)? })
        })
        .method("DateTimeFormatter withResolverStyle(ResolverStyle)", |call| match &*call.constant(0)?.name {
            "LENIENT" => Err(Error::lacking("ResolverStyle.LENIENT")),
            style => Ok(Formatter { is_strict: style == "STRICT", ..this(call)? }),
        })
        .method("Locale getLocale()", |call| Ok(this(call)?.locale))
        .method("ZoneId getZone()", |call| Ok(this(call)?.zone))
        .method("String format(TemporalAccessor)", |call| {
            call.this_data::<Formatter>()?.format(Accessor::of(call.value(0))?)
        })
        .method("TemporalAccessor parse(CharSequence)", parsed)
        .method("T parse(CharSequence, TemporalQuery<T>)", |call| {
            let text = chars(call, 0)?;
            call.apply(1, &[parsed(call)?]).map_err(|cause| parsing::because(&text, cause))
        })
}

type Draft = RefCell<Formatter>;

fn append(call: &Call, parts: impl IntoIterator<Item = Part>) -> Result<Value> {
    let draft = call.this_data::<Draft>()?;
    budget::afford(draft.borrow().parts.len(), size_of::<Part>())?;
    draft.borrow_mut().parts.extend(parts);
    Ok(call.this.clone())
}

fn append_piece(call: &Call, piece: Piece) -> Result<Value> {
    append(call, [Part::Piece(piece)])
}

pub(super) fn builder(class: Builder) -> Builder {
    let own = |signature: &str| format!("DateTimeFormatterBuilder {signature}");
    class
        .method("new()", |_| {
            Ok(Value::native(
                "java.time.format.DateTimeFormatterBuilder",
                Draft::new(Formatter::new(Vec::new(), Locale::server())),
            ))
        })
        .method("static String getLocalizedDateTimePattern(FormatStyle, FormatStyle, Object, Locale)", |call| {
            let style = |index| call.constant(index).ok().map(|style| style.ordinal);
            super::names::localized(style(0), style(1), &*call.data(3)?)
        })
        .method(&own("appendPattern(String)"), |call| append(call, [Part::Pattern(call.str(0)?.to_owned())]))
        .method(&own("optionalStart()"), |call| append(call, [Part::Pattern("[".to_owned())]))
        .method(&own("optionalEnd()"), |call| append(call, [Part::Pattern("]".to_owned())]))
        .method(&own("appendOffsetId()"), |call| append(call, [Part::Pattern("XXX".to_owned())]))
        .method(&own("append(DateTimeFormatter)"), |call| append(call, call.data::<Formatter>(0)?.parts.clone()))
        .method(&own("appendOptional(DateTimeFormatter)"), |call| {
            let bracket = |sign: &str| [Part::Pattern(sign.to_owned())];
            append(call, [&bracket("["), &call.data::<Formatter>(0)?.parts[..], &bracket("]")].concat())
        })
        .methods(&[&own("appendLiteral(char)"), &own("appendLiteral(String)")], |call| {
            append_piece(call, Piece::Literal(chars(call, 0)?.into()))
        })
        .methods(&[&own("appendValue(TemporalField)"), &own("appendValue(TemporalField, int)")], |call| {
            let (least, most) = match call.value(1) {
                Value::Int(width @ 1..=19) => (*width as usize, *width as usize),
                Value::Int(width) => {
                    return Err(Error::illegal_argument(format!(
                        "The width must be from 1 to 19 inclusive but was {width}"
                    )));
                }
                _ => (1, 19),
            };
            append_piece(call, Piece::Number { field: Field::of(call.value(0))?, least, most, is_signed: false })
        })
        .method(&own("appendFraction(TemporalField, int, int, boolean)"), |call| {
            match (Field::of(call.value(0))?, call.int(1)?, call.int(2)?) {
                (Field::NanoOfSecond | Field::MicroOfSecond | Field::MilliOfSecond, least @ 0..=9, most @ 1..=9)
                    if least <= most =>
                {
                    append_piece(
                        call,
                        Piece::Fraction { least: least as usize, most: most as usize, has_point: call.bool(3)? },
                    )
                }
                _ => Err(Error::lacking("this fraction in a DateTimeFormatterBuilder")),
            }
        })
        .method(&own("parseDefaulting(TemporalField, long)"), |call| {
            append_piece(call, Piece::Default(Field::of(call.value(0))?, call.long(1)?))
        })
        .method(&own("parseCaseInsensitive()"), |call| {
            call.this_data::<Draft>()?.borrow_mut().ignores_case = true;
            Ok(call.this.clone())
        })
        .methods(&["DateTimeFormatter toFormatter()", "DateTimeFormatter toFormatter(Locale)"], |call| {
            Ok(Formatter { locale: Locale::argument(call, 0), ..call.this_data::<Draft>()?.borrow().clone() })
        })
}
