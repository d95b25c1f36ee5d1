//! A `when`, and what it may read.

use greenroom_script::{Decimal, Dialect, Script, Value, Variables};
use greenroom_source::yaml::{Node, Reader};
use greenroom_source::{Diagnostic, Spanned};

use crate::JsonMap;

#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub(crate) text: Spanned<String>,
    /// The fields of the submit's form that it reads.
    pub(crate) form_fields: Vec<Spanned<String>>,
    script: Script,
}

pub(crate) struct Facts<'a> {
    pub(crate) total: Decimal,
    pub(crate) agent_mode: Option<&'a str>,
}

const NAMES: [&str; 2] = ["total", "agent.mode"];

impl Condition {
    /// Only an extra line's condition `reads_form`.
    pub(super) fn read(reader: &mut Reader, node: &Node, reads_form: bool) -> Option<Self> {
        let text = reader.text(node, "`when`")?;
        let script = match Script::parse(Dialect::Condition, &text) {
            Ok(script) => script,
            Err(error) => {
                let span = error.range.clone().map_or_else(|| text.span.clone(), |range| text.span_of(range));
                let invalid =
                    Diagnostic::error("invalid_condition", span, format!("this condition cannot be parsed: {error}"));
                reader.report(invalid.help("write comparisons joined by `and`, `or` and `not`"));
                return None;
            }
        };
        let mut form_fields = Vec::new();
        for reference in script.references() {
            let (root, second) = (reference.root(), reference.segments.get(1));
            let span = text.span_of(root.range.start..second.unwrap_or(root).range.end);
            match (root.name.as_str(), second) {
                ("total", None) => {}
                ("agent", Some(second)) if second.name == "mode" => {}
                ("$submit", Some(field)) if reads_form => form_fields.push(Spanned::new(field.name.clone(), span)),
                ("$submit", _) if !reads_form => reader.report(
                    Diagnostic::error("misplaced_source", span, "only an extra line's `when` can read `$submit`")
                        .help("decide on `total` and `agent.mode`, which the submitter does not type"),
                ),
                _ => {
                    let name = reference.dotted();
                    let unknown = Diagnostic::error("unknown_name", span, format!("a condition cannot read `{name}`"));
                    reader.report(unknown.help("it can read `total` and `agent.mode`").suggest(&name, NAMES));
                }
            }
        }
        let condition = Self { text, form_fields, script };
        let reads_total = condition.words().any(|word| word == "total");
        if let Some(digits) = condition.quoted().find(|quoted| reads_total && quoted.parse::<Decimal>().is_ok()) {
            let message = format!("`'{digits}'` is text, which does not compare with `total` as a number does");
            let quoted = Diagnostic::error("quoted_number", condition.text.span.clone(), message);
            reader.report(quoted.help("remove the quotes around the number"));
        }
        Some(condition)
    }

    /// Whether it compares something that a room can change, as `total` alone or `true` does not.
    pub(crate) fn tests_something(&self) -> bool {
        !self.script.references().is_empty() && self.text.trim() != "total"
    }

    pub(crate) fn holds(&self, facts: &Facts) -> Result<bool, String> {
        self.holds_with(facts, &JsonMap::new())
    }

    pub(crate) fn holds_with(&self, facts: &Facts, form: &JsonMap) -> Result<bool, String> {
        let variables = Variables::from_iter([
            ("total", Value::Decimal(facts.total.clone())),
            ("agent", Value::map([("mode", Value::from(facts.agent_mode.map(str::to_owned)))])),
            ("$submit", Value::map(form.iter().map(|(name, value)| (name.clone(), Value::from_json(value))))),
        ]);
        let value = self.script.eval(&variables);
        value
            .map(|value| value.is_truthy())
            .map_err(|error| format!("the condition `{}` failed: {error}", self.text.value))
    }

    /// The texts between quotes.
    pub(crate) fn quoted(&self) -> impl Iterator<Item = &str> {
        self.text.split(['\'', '"']).skip(1).step_by(2)
    }

    pub(crate) fn numbers(&self) -> impl Iterator<Item = Decimal> {
        self.words().filter_map(|word| word.parse().ok())
    }

    /// Whether it only compares names with constants, so that it can change only at its [`Self::numbers`].
    pub(crate) fn only_compares(&self) -> bool {
        let is_plain =
            |word: &str| ["and", "or", "not", "true", "false", "null"].contains(&word) || NAMES.contains(&word);
        self.words().all(|word| is_plain(word) || word.parse::<Decimal>().is_ok_and(|_| !word.starts_with(['+', '-'])))
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        let unquoted = self.text.split(['\'', '"']).step_by(2);
        unquoted
            .flat_map(|part| part.split(|c: char| c.is_whitespace() || "<>=!&|()".contains(c)))
            .filter(|word| !word.is_empty())
    }
}
