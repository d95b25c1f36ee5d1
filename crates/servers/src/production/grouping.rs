//! Stopped runs by procedure and question, compared with the workspace's procedures as they are now.

use std::cmp::Reverse;
use std::collections::HashMap;

use greenroom_procedures::{Answer, Checked, check};
use greenroom_project::Snapshot;
use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

use super::chats::{Ending, StoppedRun};

#[derive(Serialize, TS)]
#[ts(rename = "ProductionGroup")]
pub struct Group {
    /// Null where no enabled skill has the procedure, or several do.
    pub skill: Option<String>,
    pub procedure: String,
    /// The question or the error. Null for an approval.
    pub words: Option<String>,
    /// The action or the button that asks.
    pub source: Option<String>,
    pub count: usize,
    pub endings: Vec<(Ending, usize)>,
    pub users: Vec<String>,
    pub latest: StoppedRun,
    /// Present where a standing answer can name the question.
    pub question: Option<NamedQuestion>,
}

#[derive(Serialize, TS)]
#[ts(rename = "ProductionQuestion")]
pub struct NamedQuestion {
    /// As its definition writes it. Null where code raises it.
    pub message: Option<String>,
    /// What the procedure answers now.
    pub answer: Option<Answer>,
}

/// The most frequent first. `runs` come in the order in which they happened.
pub(super) fn groups(snapshot: &Snapshot, runs: Vec<StoppedRun>) -> Vec<Group> {
    let mut procedures = HashMap::new();
    let mut gathered = IndexMap::<_, Group>::new();
    for run in runs {
        let found = procedures.entry(run.procedure.clone()).or_insert_with(|| find(snapshot, &run.procedure));
        let question = found.as_ref().and_then(|(_, checked)| named_question(checked, &run));
        let written = question.as_ref().and_then(|question| question.message.clone()).or(run.written.clone());
        let words = written.or(run.shown.clone());
        let kind = match run.ending {
            Ending::Unanswered | Ending::AnsweredNo => Ending::Unanswered,
            Ending::NotApproved | Ending::Declined => Ending::NotApproved,
            other => other,
        };
        let procedure = found.as_ref().map_or(&run.procedure, |(_, checked)| &checked.procedure.name.value).clone();
        let skill = found.as_ref().map(|(skill, _)| (*skill).to_owned());
        let is_written = question.as_ref().is_some_and(|question| question.message.is_some());
        let likeness = if is_written { words.clone() } else { words.as_deref().map(without_numbers) };
        let key = (skill.clone(), procedure.clone(), kind, run.source.clone(), likeness);
        let (mut endings, mut users) = gathered.swap_remove(&key).map(|it| (it.endings, it.users)).unwrap_or_default();
        match endings.iter_mut().find(|(ending, _)| *ending == run.ending) {
            Some((_, count)) => *count += 1,
            None => endings.push((run.ending, 1)),
        }
        let newcomer = run.user.clone().filter(|user| !users.contains(user));
        users.extend(newcomer);
        let (count, source) = (endings.iter().map(|(_, count)| count).sum(), run.source.clone());
        gathered.insert(key, Group { skill, procedure, words, source, count, endings, users, latest: run, question });
    }
    let mut groups: Vec<Group> = gathered.into_values().collect();
    groups.sort_by_cached_key(|group| (Reverse(group.count), group.procedure.clone(), group.words.clone()));
    groups
}

fn find<'a>(snapshot: &'a Snapshot, name: &str) -> Option<(&'a str, Checked<'a>)> {
    let (in_skill, name) = name.rsplit_once('/').map_or((None, name), |(skill, name)| (Some(skill), name));
    let skills = snapshot.enabled_skills().filter(|skill| in_skill.is_none_or(|name| skill.name == name));
    let mut found = skills.filter_map(|skill| Some((skill, skill.procedures.iter().find(|it| it.name.value == name)?)));
    let (skill, procedure) = found.next().filter(|_| found.next().is_none())?;
    Some((skill.name.as_str(), check(procedure, &snapshot.application, &snapshot.stand_ins)))
}

/// None unless it is certain which question was asked: a key for another would answer that one unasked.
fn named_question(checked: &Checked, run: &StoppedRun) -> Option<NamedQuestion> {
    let source = run.source.as_deref()?;
    let written: Vec<&str> =
        checked.questions.iter().filter(|it| it.source == source && !it.is_from_java).map(|it| &*it.message).collect();
    let is_it = |message: &&&str| match (&run.written, &run.shown) {
        (Some(asked), _) => asked == message.trim(),
        (None, shown) => written.len() == 1 || shown.as_ref().is_some_and(|shown| fills(message.trim(), shown)),
    };
    let message = match written.iter().filter(is_it).collect::<Vec<_>>()[..] {
        [only] => Some(*only),
        [] if written.is_empty() && run.written.is_none() => None,
        _ => return None,
    };
    let answer = checked.procedure.interaction_for(source, message).map(|entry| entry.answer);
    Some(NamedQuestion { message: message.map(str::to_owned), answer })
}

/// Whether `shown` may be `template` with its `${…}` filled in.
fn fills(template: &str, shown: &str) -> bool {
    let mut pieces = template.split("${");
    let rest = shown.strip_prefix(pieces.next().unwrap_or_default());
    let mut fixed = pieces.map(|piece| piece.split_once('}').map_or("", |(_, fixed)| fixed)).peekable();
    match rest {
        Some(rest) if fixed.peek().is_some() => {
            fixed.try_fold(rest, |rest, fixed| Some(rest.split_once(fixed)?.1)).is_some()
        }
        rest => rest == Some(""),
    }
}

/// Errors that differ only in an id or an amount are one error.
fn without_numbers(text: &str) -> String {
    text.replace(|letter: char| letter.is_ascii_digit() || letter == '.' || letter == ',', "")
}
