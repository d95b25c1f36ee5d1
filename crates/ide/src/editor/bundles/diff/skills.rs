//! Skills, their procedures, and what those no longer ask or refuse.

use serde_json::Value;

use super::side::{Side, Skill, differing_keys, is_same, object};
use super::{BundleDiff, DeployedKind, Record, names};

pub(super) fn compare(before: &Side, own: &Side, diff: &mut BundleDiff) {
    let none = Record::new();
    for name in names(before.skills.keys(), own.skills.keys()) {
        let (was, is) = (before.skills.get(name), own.skills.get(name));
        let details = was.zip(is).map(|(was, is)| differences(was, is)).unwrap_or_default();
        diff.note(DeployedKind::Skill, name, (was.is_some(), is.is_some()), details);
        let earlier = was.map_or(Some(&none), |skill| skill.procedures.as_ref());
        let Some((earlier, later)) = earlier.zip(is.and_then(|skill| skill.procedures.as_ref())) else { continue };
        for procedure in names(earlier.keys(), later.keys()) {
            let [was, is] = [earlier, later].map(|all| all.get(procedure).cloned().map(object));
            compare_procedure(&format!("{name}/{procedure}"), was.as_ref(), is.as_ref(), diff);
        }
    }
}

fn differences(was: &Skill, is: &Skill) -> Vec<String> {
    let mut details = was.document.differences(&is.document, &["name", "code", "format"]);
    for name in names(was.files.keys(), is.files.keys()) {
        details.extend(match (was.files.get(name), is.files.get(name)) {
            (Some(was), Some(is)) => (!is_same(name, was, is)).then(|| name.to_owned()),
            (None, _) => Some(format!("{name} is added")),
            (_, None) => Some(format!("{name} is removed")),
        });
    }
    details
}

fn compare_procedure(name: &str, was: Option<&Record>, is: Option<&Record>, diff: &mut BundleDiff) {
    let Some((was, is)) = was.zip(is) else {
        let details = is.map(|is| guard(is).map_or("it has no guard".to_owned(), |it| format!("when `{it}`")));
        return diff.note(DeployedKind::Procedure, name, (was.is_some(), is.is_some()), Vec::from_iter(details));
    };
    diff.note(DeployedKind::Procedure, name, (true, true), differing_keys(was, is, &["when"]));
    if was.get("action") != is.get("action") || was.get("steps") != is.get("steps") {
        diff.gained.push(format!("`{name}` takes other steps, for whoever may run it."));
    }
    let [answered, answers] = [was, is].map(|it| it.get("interactions").cloned().map(object).unwrap_or_default());
    for (question, _) in
        answers.iter().filter(|(key, answer)| *answer == "accept" && answered.get(*key) != Some(answer))
    {
        diff.gained.push(format!("`{name}` accepts `{question}` without asking the user."));
    }

    let (earlier, later) = (guard(was), guard(is));
    if earlier == later {
        return;
    }
    let told = [("was", &earlier), ("is", &later)].map(|(verb, it)| it.as_ref().map(|it| format!("{verb} `{it}`")));
    diff.note(DeployedKind::Guard, name, (earlier.is_some(), later.is_some()), told.into_iter().flatten().collect());
    match (earlier, later) {
        (Some(earlier), None) => {
            diff.gained.push(format!("`{name}` loses its guard `{earlier}`, so it runs on any record."))
        }
        (Some(earlier), Some(later)) if !narrows(&earlier, &later) => {
            diff.gained.push(format!("`{name}` may run on more records: its guard was `{earlier}`, and is `{later}`."));
        }
        (_, later) => diff.lost.push(format!("`{name}` runs only where `{}`.", later.unwrap_or_default())),
    }
}

fn guard(procedure: &Record) -> Option<String> {
    let text = match procedure.get("when")? {
        Value::Null => return None,
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let words = text.trim().trim_start_matches("eval:").split_whitespace();
    Some(words.collect::<Vec<_>>().join(" ")).filter(|guard| !guard.is_empty())
}

/// Whether it only adds clauses. Anything else counts as a gain, since it may be one.
fn narrows(earlier: &str, later: &str) -> bool {
    let kept = clauses(later);
    clauses(earlier).iter().all(|clause| kept.contains(clause))
}

/// The operands of its outermost `&&`. Beside a weaker operator, the whole is one clause.
fn clauses(guard: &str) -> Vec<&str> {
    let (mut found, mut start, mut depth, mut quote) = (Vec::new(), 0, 0_i32, None);
    for (at, letter) in guard.char_indices() {
        let rest = &guard[at..];
        match letter {
            _ if quote.is_some() => quote = quote.filter(|open| *open != letter),
            '\'' | '"' => quote = Some(letter),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            '|' | ';' | '?' if depth == 0 && !rest.starts_with("?.") => return vec![guard],
            '&' if depth == 0 && at >= start && rest.starts_with("&&") => {
                found.push(&guard[start..at]);
                start = at + 2;
            }
            _ => {}
        }
    }
    found.push(&guard[start..]);
    let bare = found.into_iter().map(str::trim);
    bare.map(|clause| clause.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(clause)).collect()
}
