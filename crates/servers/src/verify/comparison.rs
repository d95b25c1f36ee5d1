//! A rehearsal beside a server's run, field by field.

use greenroom_procedures::RunResult;
use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::sheet::{Cell, CellKind, Page, Sheet, plain};

/// The result, or one record.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct ComparedGroup {
    pub title: String,
    pub fields: Vec<ComparedField>,
}

/// Each value is text, and empty for none.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct ComparedField {
    pub path: String,
    pub before: String,
    pub rehearsal: String,
    pub server: String,
    pub verdict: FieldVerdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FieldVerdict {
    Same,
    Differs,
    /// Neither side changed it.
    Untouched,
    /// Each side drew its own number from a sequence, or its own UUID.
    OwnNumber,
    /// Each side read its own clock.
    OwnClock,
}

/// What one back end held before and after its run.
pub(super) struct Side {
    pub before: Sheet,
    pub after: Sheet,
    pub result: RunResult,
}

type Cells = IndexMap<String, Cell>;

pub(super) fn compare(rehearsal: &Side, server: &Side) -> Vec<ComparedGroup> {
    let numbers = Numbers::of(rehearsal, server);
    let results = [&Cells::new(), &outcome(&rehearsal.result), &Cells::new(), &outcome(&server.result)];
    let mut groups = vec![ComparedGroup { title: "Result".to_owned(), fields: fields(results, &numbers) }];
    let sheets = [&rehearsal.before, &rehearsal.after, &server.before, &server.after];
    let titles: IndexSet<&String> = [1, 3, 0, 2].iter().flat_map(|index| sheets[*index].pages.keys()).collect();
    let none = Cells::new();
    for title in titles {
        let pages = sheets.map(|sheet| sheet.pages.get(title));
        let is_own = pages.iter().flatten().any(|page| page.is_own);
        let mut fields = fields(pages.map(|page| page.map_or(&none, |page| &page.cells)), &numbers);
        fields.retain(|field| is_own || field.verdict != FieldVerdict::Untouched);
        if !fields.is_empty() {
            groups.push(ComparedGroup { title: title.clone(), fields });
        }
    }
    groups
}

pub(super) fn has_changed(before: Option<&Page>, after: &Page) -> bool {
    before.is_none_or(|before| after.cells.iter().any(|(path, cell)| key(before.cells.get(path)) != cell.key))
}

/// What a user would have seen of the run.
fn outcome(result: &RunResult) -> Cells {
    let form = &result.form;
    let mut values = vec![
        ("status".to_owned(), json!(result.status)),
        ("message".to_owned(), json!(result.message)),
        ("saved".to_owned(), json!(form.saved)),
    ];
    let mut list = |name: &str, texts: Vec<String>| {
        values.extend(texts.into_iter().zip(1..).map(|(text, number)| (format!("{name} {number}"), json!(text))));
    };
    let answer = |accepted| if accepted { "accepted" } else { "refused" };
    list("question", result.answers.iter().map(|it| format!("{} ({})", it.message, answer(it.accepted))).collect());
    list("notice", form.messages.iter().map(|message| message.text.clone()).collect());
    list("view", form.views.iter().map(|view| view.model.clone().unwrap_or_else(|| view.action.clone())).collect());
    // A new line's id is each side's own.
    list("field error", form.field_errors.iter().map(|(path, why)| format!("{}: {why}", last_name(path))).collect());
    values.into_iter().map(|(name, value)| (name, plain(&value))).collect()
}

fn last_name(path: &str) -> &str {
    path.rsplit("].").next().unwrap_or(path)
}

/// The cells are the rehearsal's before and after, then the server's.
fn fields(cells: [&Cells; 4], numbers: &Numbers) -> Vec<ComparedField> {
    let paths: IndexSet<&String> = [0, 1, 3, 2].iter().flat_map(|index| cells[*index].keys()).collect();
    let compared = |path: &String| {
        let all = cells.map(|cells| cells.get(path));
        let [was_here, here, was_there, there] = all;
        let is_presence = all.iter().flatten().any(|cell| cell.kind == CellKind::Presence);
        let is_untouched = key(was_here) == key(here) && key(was_there) == key(there);
        // A line that went on both sides is one row, not one for each of its fields.
        let is_gone = here.is_none() && there.is_none() && !is_presence;
        let is_blank = is_untouched && (is_presence || key(here).is_empty() && key(there).is_empty());
        let both = |kind| [here, there].iter().all(|cell| cell.is_some_and(|cell| cell.kind == kind));
        let both_changed = key(was_here) != key(here) && key(was_there) != key(there);
        let verdict = match () {
            () if is_gone || is_blank => return None,
            () if is_untouched => FieldVerdict::Untouched,
            () if key(here) == key(there) => FieldVerdict::Same,
            () if both_changed && both(CellKind::Clock) => FieldVerdict::OwnClock,
            () if both_changed && numbers.as_here(key(there)) == key(here) => FieldVerdict::OwnNumber,
            () => FieldVerdict::Differs,
        };
        let shown = |cell: Option<&Cell>| cell.map(|cell| cell.shown.clone()).unwrap_or_default();
        let (before, rehearsal, server) = (shown(was_there), shown(here), shown(there));
        Some(ComparedField { path: path.clone(), before, rehearsal, server, verdict })
    };
    paths.into_iter().filter_map(compared).collect()
}

fn key(cell: Option<&Cell>) -> &str {
    cell.map_or("", |cell| &cell.key)
}

/// Each number that the server drew, with the one that the rehearsal drew in its place. Messages and names repeat them.
struct Numbers(Vec<(String, String)>);

impl Numbers {
    fn of(rehearsal: &Side, server: &Side) -> Self {
        let mut pairs = Vec::new();
        for (title, page) in &server.after.pages {
            for (path, there) in page.cells.iter().filter(|(_, cell)| cell.kind == CellKind::Number) {
                let at = |sheet: &Sheet| key(sheet.pages.get(title).and_then(|page| page.cells.get(path))).to_owned();
                let here = at(&rehearsal.after);
                if at(&server.before) != there.key && at(&rehearsal.before) != here && same_shape(&here, &there.key) {
                    pairs.push((there.key.clone(), here));
                }
            }
        }
        pairs.sort_by_key(|(there, _)| std::cmp::Reverse(there.len()));
        Self(pairs)
    }

    /// In one pass, since the number that one side drew first may be the one that the other drew second.
    fn as_here(&self, text: &str) -> String {
        let (mut result, mut rest) = (String::new(), text);
        while let Some(letter) = rest.chars().next() {
            match self.0.iter().find(|(there, _)| rest.starts_with(there.as_str())) {
                Some((there, here)) => {
                    result += here;
                    rest = &rest[there.len()..];
                }
                None => {
                    result.push(letter);
                    rest = &rest[letter.len_utf8()..];
                }
            }
        }
        result
    }
}

/// Two numbers of one sequence have its prefix and its suffix, and two UUIDs their length.
fn same_shape(one: &str, other: &str) -> bool {
    let letters = |text: &str| text.replace(|letter: char| letter.is_ascii_digit(), "");
    let is_uuid = |text: &str| uuid::Uuid::try_parse(text).is_ok();
    !one.is_empty() && (letters(one) == letters(other) || is_uuid(one) && is_uuid(other))
}
