//! Writing a moment by a layout.

use super::accessor::Accessor;
use super::fields::Field;
use super::formatter::Formatter;
use super::layout::Piece;
use super::moment::Moment;
use super::{invalid, names, old_dates};
use crate::classes::text::locale::Locale;
use crate::{Error, Result, Runtime, Value};

pub(super) fn write(pieces: &[Piece], source: &Accessor, locale: &Locale) -> Result<String> {
    pieces.iter().map(|piece| write_piece(piece, source, locale)).collect()
}

fn write_piece(piece: &Piece, source: &Accessor, locale: &Locale) -> Result<String> {
    let zone = |is_region: bool| {
        let text = source.moment.as_ref().map(Moment::to_string).unwrap_or_default();
        let zone = source.zone.as_ref().filter(|zone| !is_region || !zone.is_offset());
        zone.ok_or_else(|| invalid(format!("Unable to extract ZoneId from temporal {text}")))
    };
    Ok(match piece {
        Piece::Literal(text) => text.clone(),
        Piece::Default(..) => String::new(),
        Piece::Number { field, least, most, is_signed } => {
            let value = source.get(*field)?;
            let digits = format!("{:0least$}", value.abs());
            if digits.len() > *most {
                let title = field.title();
                return Err(invalid(format!(
                    "Field {title} cannot be printed as the value {value} exceeds the maximum print width of {most}"
                )));
            }
            let sign = if value < 0 {
                "-"
            } else if *is_signed && digits.len() > *least {
                "+"
            } else {
                ""
            };
            format!("{sign}{digits}")
        }
        Piece::Reduced(field) => format!("{:02}", source.get(*field)?.abs() % 100),
        Piece::Fraction { least, most, has_point } => {
            let all = format!("{:09}", source.get(Field::NanoOfSecond)?);
            let digits = &all[..all.trim_end_matches('0').len().clamp(*least, *most)];
            format!("{}{digits}", if *has_point && !digits.is_empty() { "." } else { "" })
        }
        Piece::Name(field, style) => names::of(*field, source.get(*field)?, *style, locale)?,
        Piece::Offset { separator, needs_minutes, zero } => match source.get(Field::OffsetSeconds)? {
            0 if !zero.is_empty() => (*zero).to_owned(),
            offset => {
                let (hours, minutes) = (
                    format!("{}{:02}", if offset < 0 { '-' } else { '+' }, offset.abs() / 3600),
                    offset.abs() / 60 % 60,
                );
                if *needs_minutes || minutes > 0 { format!("{hours}{separator}{minutes:02}") } else { hours }
            }
        },
        Piece::ZoneId { is_region } => zone(*is_region)?.id.to_string(),
        Piece::ZoneName => zone(false)?.abbreviation(source.moment.as_ref().map_or(0, Moment::instant))?,
        Piece::Optional(inner) => match write(inner, source, locale) {
            Err(error) if error.would_throw() => String::new(),
            other => other?,
        },
    })
}

/// What `String.format` writes for `%t` and a letter; `None` if the value has no such part.
pub(in crate::classes) fn formatted_field(
    runtime: &dyn Runtime,
    value: &Value,
    letter: char,
    locale: &Locale,
) -> Result<Option<String>> {
    const LETTERS: &str = "H=HH|I=hh|k=H|l=h|M=mm|S=ss|L=SSS|N=SSSSSSSSS|p=a|z=Z|Z=z|B=MMMM|b=MMM|h=MMM|A=EEEE|a=EEE|Y=yyyy|y=yy|\
        j=DDD|m=MM|d=dd|e=d|R=HH:mm|T=HH:mm:ss|r=hh:mm:ss a|D=MM/dd/yy|F=yyyy-MM-dd";
    let pattern = LETTERS.split('|').find_map(|entry| entry.strip_prefix(letter)?.strip_prefix('='));
    let pattern = pattern.ok_or_else(|| Error::lacking(format_args!("the format `%t{letter}`")))?;
    let Ok(source) = old_dates::moment_of(runtime, value).map(Accessor::from).or_else(|_| Accessor::of(value)) else {
        return Ok(None);
    };
    match Formatter::of_pattern(pattern, locale.clone())?.format(source) {
        Err(error) if error.would_throw() => Ok(None),
        text => Ok(Some(if letter == 'p' { text?.to_lowercase() } else { text? })),
    }
}
