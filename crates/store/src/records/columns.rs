//! What a server's database makes of a value, beyond what the model declares.

use greenroom_application::{Field, FieldKind, Model};
use greenroom_script::{Decimal, Rounding};
use serde_json::Value as Json;

use super::is_stored;
use crate::coercion::decimal;
use crate::rows::Row;

/// A decimal that declares no size is a `numeric(38, 2)`, and a string a `varchar(255)`.
const PRECISION: u32 = 38;
const SCALE: u32 = 2;
const LENGTH: usize = 255;

/// The column that tells the classes of a hierarchy apart.
const DISCRIMINATOR: &str = "dtype";

fn unscaled_decimal(field: &Field, value: &Json) -> Option<Decimal> {
    (field.kind == FieldKind::Decimal && field.scale.is_none()).then(|| decimal(value)).flatten()
}

fn at_scale(number: &Decimal) -> Json {
    number.with_scale(SCALE.into(), Rounding::HalfUp).to_plain_string().into()
}

/// A coerced value as its column keeps it.
pub(super) fn rounded(field: &Field, value: Json) -> Json {
    unscaled_decimal(field, &value).map_or(value, |number| at_scale(&number))
}

/// A stored value as its column gives it. One that was stored with more places keeps them.
pub(super) fn padded(field: &Field, value: Json) -> Json {
    let short = unscaled_decimal(field, &value).filter(|number| number.scale() < SCALE.into());
    short.map_or(value, |number| at_scale(&number))
}

pub(super) fn complaint(field: &Field, value: &Json) -> Option<String> {
    let text = value.as_str()?;
    match field.kind {
        FieldKind::String if text.contains('\0') => Some("cannot hold the character U+0000".to_owned()),
        FieldKind::String if text.len() > LENGTH && field.max.is_none() && !field.large && !field.json => {
            // PostgreSQL counts characters, and does not refuse spaces past the end.
            let length = text.trim_end_matches(' ').chars().count();
            (length > LENGTH).then(|| {
                format!("must be at most {LENGTH} characters long, not {length}, since it has no `max` and no `large`")
            })
        }
        FieldKind::Decimal => {
            let allowed =
                field.precision.map_or(PRECISION - SCALE, |digits| digits.saturating_sub(field.scale.unwrap_or(0)));
            let whole = text.split('.').next()?.trim_start_matches(['-', '0']);
            (whole.len() > allowed as usize)
                .then(|| format!("may have {allowed} digits before the point, and {text} has more"))
        }
        _ => None,
    }
}

/// Empties the columns that an insert leaves out.
pub(super) fn skip_uninsertable(model: &Model, row: &mut Row) {
    for field in model.fields().filter(|field| !field.insertable && is_stored(field)) {
        row.set(&field.name, Json::Null);
    }
}

/// Gives the columns that an update leaves out their earlier values.
pub(super) fn skip_unupdatable(model: &Model, before: &Row, row: &mut Row) {
    for field in model.fields().filter(|field| !field.updatable) {
        row.set(&field.name, before.fields.get(&field.name).cloned().unwrap_or_default());
    }
}

/// A model may declare the discriminator as a field, so that its filters can read it.
pub(super) fn fill_discriminator(model: &Model, row: &mut Row) {
    let has_hierarchy = model.root != model.full_name || !model.descendants.is_empty();
    if has_hierarchy && model.field(DISCRIMINATOR).is_some_and(|field| !field.insertable) {
        row.fields.entry(DISCRIMINATOR).or_insert_with(|| model.name.as_str().into());
    }
}
