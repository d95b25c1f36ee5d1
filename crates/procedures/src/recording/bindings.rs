//! An `x-bind` as Groovy, for a step whose value must follow an input. The replay shows whether the two agree.

use regex::{Captures, Regex};

/// `typed` is a field that the same step sets, with the Groovy that gives its new value. None for a filter that has no
/// counterpart here.
pub(super) fn as_groovy(binding: &str, typed: Option<(&str, &str)>) -> Option<String> {
    let inner = binding.trim().strip_prefix("{{").and_then(|text| text.strip_suffix("}}")).unwrap_or(binding);
    let (expression, filters) =
        if inner.contains("||") { (inner, "") } else { inner.split_once('|').unwrap_or((inner, "")) };
    let words = Regex::new(r#"'[^']*'|"[^"]*"|\.?[\w$]+"#).ok()?;
    let mut groovy = words
        .replace_all(expression.trim(), |word: &Captures| match typed {
            Some((field, value)) if &word[0] == field => value.to_owned(),
            _ => word[0].to_owned(),
        })
        .into_owned();
    for filter in filters.split_terminator('|') {
        groovy = match filter.trim() {
            "uppercase" => format!("({groovy})?.toUpperCase()"),
            "lowercase" => format!("({groovy})?.toLowerCase()"),
            "unaccent" => format!(
                r"java.text.Normalizer.normalize({groovy}, java.text.Normalizer.Form.NFD).replaceAll('\\p{{M}}', '')"
            ),
            _ => return None,
        };
    }
    Some(groovy)
}
