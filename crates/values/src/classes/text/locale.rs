//! `Locale`. The server's own is taken to be American English. Formatting in a locale that is not listed stops.

use std::fmt;

use super::{same_data, utf16};
use crate::{Builder, Call, Error, Result, Value};

const CONSTANTS: [(&str, &str, &str); 16] = [
    ("ROOT", "", ""),
    ("ENGLISH", "en", ""),
    ("US", "en", "US"),
    ("UK", "en", "GB"),
    ("CANADA", "en", "CA"),
    ("FRENCH", "fr", ""),
    ("FRANCE", "fr", "FR"),
    ("CANADA_FRENCH", "fr", "CA"),
    ("GERMAN", "de", ""),
    ("GERMANY", "de", "DE"),
    ("ITALIAN", "it", ""),
    ("ITALY", "it", "IT"),
    ("JAPANESE", "ja", ""),
    ("JAPAN", "ja", "JP"),
    ("CHINESE", "zh", ""),
    ("CHINA", "zh", "CN"),
];

#[derive(Clone, PartialEq)]
pub struct Locale {
    pub language: String,
    pub country: String,
}

/// The marks that a locale writes in numbers.
#[derive(Clone, Copy)]
pub struct Marks {
    pub decimal: char,
    pub grouping: char,
}

impl Locale {
    pub fn new(language: &str, country: &str) -> Self {
        Self { language: language.to_lowercase(), country: country.to_uppercase() }
    }

    pub fn server() -> Self {
        Self::new("en", "US")
    }

    /// The server's, if the argument is absent or null.
    pub fn argument(call: &Call, index: usize) -> Self {
        call.value(index).data::<Self>().map_or_else(Self::server, |locale| (*locale).clone())
    }

    pub fn parts(&self) -> (&str, &str) {
        (&self.language, &self.country)
    }

    pub fn lacking(&self, what: &str) -> Error {
        Error::lacking(format_args!("{what} in the locale {self}"))
    }

    pub fn marks(&self) -> Result<Marks> {
        let (decimal, grouping) = match self.parts() {
            ("" | "ja" | "zh", _) | ("en", "" | "US" | "GB" | "CA" | "AU" | "IE") | ("es", "MX") => ('.', ','),
            ("fr", "" | "FR" | "BE" | "CH") => (',', '\u{202f}'),
            ("fr", "CA") | ("pl" | "ru", _) | ("pt", "PT") => (',', '\u{a0}'),
            ("de", "" | "DE") | ("it", "" | "IT") | ("es", "" | "ES") | ("pt", "" | "BR") | ("nl", _) => (',', '.'),
            _ => return Err(self.lacking("numbers")),
        };
        Ok(Marks { decimal, grouping })
    }

    /// A tag that is not well formed gives the root locale.
    fn tagged(tag: &str) -> Result<Self> {
        let mut parts = tag.split('-');
        let is_language =
            |part: &&str| (2..=8).contains(&part.len()) && part.chars().all(|letter| letter.is_ascii_alphabetic());
        match (parts.next().filter(is_language), parts.next().unwrap_or_default(), parts.next()) {
            (None | Some("und"), ..) => Ok(Self::new("", "")),
            (Some(language), country, None) if country.len() <= 3 => Ok(Self::new(language, country)),
            _ => Err(Error::lacking(format_args!("the locale {tag}"))),
        }
    }
}

impl fmt::Display for Locale {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}{}", self.language, if self.country.is_empty() { "" } else { "_" }, self.country)
    }
}

impl From<Locale> for Value {
    fn from(locale: Locale) -> Self {
        Self::native("java.util.Locale", locale)
    }
}

pub(super) fn locale(mut class: Builder) -> Builder {
    for (name, language, country) in CONSTANTS {
        class = class.field(&format!("Locale {name}"), move |_| Ok(Locale::new(language, country).into()));
    }
    class
        .methods(
            &["new(String)", "new(String, String)", "static Locale of(String)", "static Locale of(String, String)"],
            |call| Ok(Locale::new(call.str(0)?, if call.has(1) { call.str(1)? } else { "" })),
        )
        .method("static Locale getDefault()", |_| Ok(Locale::server()))
        .method("static Locale forLanguageTag(String)", |call| Locale::tagged(call.str(0)?))
        .method("String getLanguage()", |call| Ok(call.this_data::<Locale>()?.language.clone()))
        .method("String getCountry()", |call| Ok(call.this_data::<Locale>()?.country.clone()))
        .methods(&["String getVariant()", "String getScript()"], |_| Ok(""))
        .method("String toLanguageTag()", |call| {
            let own = call.this_data::<Locale>()?;
            let is_known = own.language.len() >= 2 && own.language.chars().all(|letter| letter.is_ascii_alphabetic());
            Ok(Locale::new(if is_known { &own.language } else { "und" }, &own.country).to_string().replace('_', "-"))
        })
        .method("String toString()", |call| Ok(call.this_data::<Locale>()?.to_string()))
        .method("boolean equals(Object)", same_data::<Locale>)
        .method("int hashCode()", |call| {
            let own = call.this_data::<Locale>()?;
            Ok(utf16::hash(&own.language)
                .wrapping_mul(31 * 31)
                .wrapping_add(utf16::hash(&own.country))
                .wrapping_mul(31))
        })
}
