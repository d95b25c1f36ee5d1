//! The `adapter` of a bind, which reads a cell written in some other way than the server's.

use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::strtime;
use roxmltree::Node;
use serde_json::Value as Json;

use super::config::children;

/// Java's pattern letters, longest first, as `strptime` has them.
const PATTERN_LETTERS: [(&str, &str); 19] = [
    ("yyyy", "%Y"),
    ("yy", "%y"),
    ("MMMM", "%B"),
    ("MMM", "%b"),
    ("MM", "%m"),
    ("dd", "%d"),
    ("HH", "%H"),
    ("mm", "%M"),
    ("ss", "%S"),
    ("hh", "%I"),
    ("XXX", "%:z"),
    ("M", "%m"),
    ("d", "%d"),
    ("H", "%H"),
    ("h", "%I"),
    ("m", "%M"),
    ("s", "%S"),
    ("a", "%p"),
    ("%", "%%"),
];

/// An `<adapter>` element, which names a built-in adapter with options of its own.
#[derive(Default)]
pub(super) struct Adapter {
    name: String,
    class: String,
    options: Vec<(String, String)>,
}

impl Adapter {
    pub(super) fn read(node: Node<'_, '_>) -> Self {
        let attribute = |node: Node<'_, '_>, name| node.attribute(name).unwrap_or_default().to_owned();
        let options = children(node, "option").map(|option| (attribute(option, "name"), attribute(option, "value")));
        Self { name: attribute(node, "name"), class: attribute(node, "type"), options: options.collect() }
    }

    fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }
}

/// `None` for an adapter that is written in Java. Text that does not fit its pattern is left for the field to judge.
pub(super) fn adapt(declared: &[Adapter], name: &str, text: &str) -> Option<Json> {
    let built_in = Adapter::default();
    let adapter = declared.iter().find(|adapter| adapter.name == name).unwrap_or(&built_in);
    let kind = match adapter.class.rsplit('.').next().unwrap_or_default() {
        "" => name,
        "BooleanAdapter" => "Boolean",
        "NumberAdapter" => "Number",
        "JavaTimeAdapter" | "JodaAdapter" => adapter.option("type").unwrap_or(name),
        _ => return None,
    };
    let parsed = |default| strtime::parse(strptime_format(adapter.option("format").unwrap_or(default)), text).ok();
    let adapted = match kind {
        "Boolean" => {
            let falsehood = format!("(?i)^(?:{})$", adapter.option("falsePattern").unwrap_or("0|f|n|false|no"));
            return Some((!text.is_empty() && !regex::Regex::new(&falsehood).ok()?.is_match(text)).into());
        }
        _ if text.is_empty() => return Some(Json::Null),
        "Number" => {
            let ungrouped = text.replace(adapter.option("thousandSeparator").unwrap_or(","), "");
            Some(ungrouped.replace(adapter.option("decimalSeparator").unwrap_or("."), "."))
        }
        "LocalDate" => parsed("dd/MM/yyyy").and_then(|parts| parts.to_date().ok()).as_ref().map(Date::to_string),
        "LocalTime" => parsed("HH:mm").and_then(|parts| parts.to_time().ok()).as_ref().map(Time::to_string),
        "LocalDateTime" | "ZonedDateTime" | "DateTime" => parsed("dd/MM/yyyy HH:mm").and_then(|parts| {
            let instant = parts.to_timestamp().ok().map(|instant| instant.to_string());
            instant.or_else(|| parts.to_datetime().ok().as_ref().map(DateTime::to_string))
        }),
        _ => return None,
    };
    Some(adapted.unwrap_or_else(|| text.to_owned()).into())
}

/// Text between quotes is literal.
fn strptime_format(pattern: &str) -> String {
    let part = |(index, part): (usize, &str)| if index % 2 == 0 { directives(part) } else { part.replace('%', "%%") };
    pattern.split('\'').enumerate().map(part).collect()
}

fn directives(mut pattern: &str) -> String {
    let mut format = String::new();
    while let Some(first) = pattern.chars().next() {
        let known = PATTERN_LETTERS.into_iter().find(|(letters, _)| pattern.starts_with(letters));
        let (letters, directive) = known.unwrap_or((&pattern[..first.len_utf8()], &pattern[..first.len_utf8()]));
        format.push_str(directive);
        pattern = &pattern[letters.len()..];
    }
    format
}
