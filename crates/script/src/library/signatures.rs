//! What real Groovy has, read from `signatures.txt` on first use.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::classes;
use crate::Value;

#[derive(Default)]
struct Table {
    /// By simple name, the package of each class that needs no import.
    imported: FxHashMap<&'static str, &'static str>,
    /// By full name, each class and then its supertypes.
    lineages: FxHashMap<&'static str, Vec<&'static str>>,
    /// By method, each class that declares it, with the text of its overloads.
    methods: FxHashMap<&'static str, Vec<(&'static str, &'static str)>>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let (mut table, mut class) = (Table::default(), "");
    for line in include_str!("signatures.txt").lines().filter(|line| !line.starts_with('#')) {
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        if let Some(method) = first.strip_prefix('\t') {
            table.methods.entry(method).or_default().push((class, rest));
        } else if let ("import", Some((package, names))) = (first, rest.split_once(' ')) {
            table.imported.extend(names.split(' ').map(|name| (name, package)));
        } else {
            class = first;
            table.lineages.insert(class, line.split(' ').collect());
        }
    }
    table
});

fn simple(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}

fn lineage(class: &str) -> &'static [&'static str] {
    TABLE.lineages.get(class).map_or(&["java.lang.Object"], Vec::as_slice)
}

pub(crate) fn is_listed(class: &str) -> bool {
    TABLE.lineages.contains_key(class)
}

pub(crate) fn by_simple_name(name: &str) -> Option<&'static str> {
    TABLE.lineages.keys().copied().find(|class| simple(class) == name)
}

pub(crate) fn default_package(simple_name: &str) -> Option<&'static str> {
    TABLE.imported.get(simple_name).copied()
}

pub(crate) fn extends(class: &str, ancestor: &str) -> bool {
    lineage(class).contains(&ancestor)
}

pub(crate) fn has_method(class: &str, method: &str) -> bool {
    TABLE.methods.get(method).into_iter().flatten().any(|(owner, _)| extends(class, owner))
}

pub(crate) fn methods_of(class: &str) -> Vec<&'static str> {
    TABLE.methods.keys().copied().filter(|method| has_method(class, method)).collect()
}

pub(crate) fn accepts(class: &str, method: &str, arguments: &[Value]) -> bool {
    let lineage = lineage(class);
    let declared = TABLE.methods.get(method).into_iter().flatten().filter(|(owner, _)| lineage.contains(owner));
    declared.flat_map(|(_, overloads)| overloads.split(' ')).any(|overload| {
        let parameters: Vec<_> = overload.trim_matches(['(', ')']).split_terminator(',').collect();
        overload_accepts(&parameters, arguments)
    })
}

fn overload_accepts(parameters: &[&str], arguments: &[Value]) -> bool {
    let all_fit = |parameters: &[&str], arguments: &[Value]| {
        parameters.iter().zip(arguments).all(|(parameter, argument)| fits(parameter, argument))
    };
    if parameters.len() == arguments.len() && all_fit(parameters, arguments) {
        return true;
    }
    let Some((last, fixed)) = parameters.split_last() else { return false };
    let Some((repeated, (first, rest))) = last.strip_suffix("[]").zip(arguments.split_at_checked(fixed.len())) else {
        // Groovy passes null for the only parameter.
        return arguments.is_empty() && fixed.is_empty() && fits(last, &Value::Null);
    };
    all_fit(fixed, first) && rest.iter().all(|argument| fits(repeated, argument))
}

fn fits(parameter: &str, argument: &Value) -> bool {
    match (parameter, argument) {
        ("Object", _) => true,
        (_, Value::Null) => !parameter.starts_with(char::is_lowercase) || parameter.ends_with("[]"),
        ("boolean", Value::Bool(_))
        | ("int", Value::Int(_) | Value::BigInt(_))
        | ("long" | "Long" | "BigInteger", Value::Int(_) | Value::Long(_))
        | ("String", Value::GString(_))
        | ("Comparator" | "Runnable", Value::Closure(_)) => true,
        ("double" | "Double" | "BigDecimal", _) => argument.is_number(),
        ("char", _) => argument.type_name() == "Character",
        (_, Value::List(_)) if parameter.ends_with("[]") => argument.type_name().ends_with("[]"),
        _ => {
            let own = classes::behaviour_of(argument);
            simple(&own) == parameter || lineage(&own).iter().any(|class| simple(class) == parameter)
        }
    }
}
