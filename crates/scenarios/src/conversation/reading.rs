//! A conversation's part of a scenario. It is checked in full here, since it is seldom played and each try costs.

use greenroom_project::Snapshot;
use greenroom_source::Diagnostic;
use greenroom_source::yaml::{Fields, Kind, Node, Reader};
use greenroom_store::Answer;

use super::{Approvals, Script};

const MOST_REPEATS: u32 = 100;
const EXPECT_KEYS: [&str; 9] =
    ["calls", "tools", "invalid_calls", "reply", "status", "records", "counts", "written", "touched"];
const CALL_KEYS: [&str; 7] = ["procedure", "skill", "id", "inputs", "tool", "arguments", "status"];

pub(crate) struct ConversationPlay {
    pub(super) script: Script,
    pub(super) repeat: u32,
    /// How many of the tries must pass.
    pub(super) threshold: u32,
}

impl ConversationPlay {
    /// Besides these, it takes a procedure's [`Self::SHARED_KEYS`].
    pub(crate) const KEYS: [&str; 3] = ["say", "repeat", "threshold"];
    pub(crate) const SHARED_KEYS: [&str; 2] = ["approve", "answers"];

    pub(crate) fn read(snapshot: &Snapshot, reader: &mut Reader, fields: &Fields) -> Option<Self> {
        let say = reader.required(fields, "say").and_then(|node| read_messages(reader, node));
        let approvals = match fields.get("approve") {
            None => Approvals::Always(Answer::Accept),
            Some(Node { kind: Kind::List(nodes), .. }) => {
                Approvals::InTurn(nodes.iter().filter_map(|node| read_approval(reader, node)).collect())
            }
            Some(node) => Approvals::Always(read_approval(reader, node).unwrap_or(Answer::Accept)),
        };
        let choices = [("accept", Answer::Accept), ("refuse", Answer::Refuse)];
        let answers = fields.get("answers").and_then(|node| reader.list(node, "`answers`")).unwrap_or_default();
        let answers = answers.iter().filter_map(|node| reader.choice(node, "an answer", &choices)).collect();
        let repeat = fields.get("repeat").and_then(|node| read_repeat(reader, node)).unwrap_or(1);
        let threshold = fields.get("threshold").and_then(|node| read_threshold(reader, node, repeat)).unwrap_or(repeat);
        if let Some(expect) = fields.get("expect").filter(|node| node.as_map().is_some()) {
            check_expectation(snapshot, reader, expect);
        }
        Some(Self { script: Script { say: say?, approvals, answers }, repeat, threshold })
    }
}

fn read_messages(reader: &mut Reader, node: &Node) -> Option<Vec<String>> {
    let texts = match node.as_list() {
        Some(_) => reader.texts(node, "`say`"),
        None => vec![reader.text(node, "`say`")?],
    };
    if texts.is_empty() || texts.iter().any(|text| text.trim().is_empty()) {
        let empty = Diagnostic::error("empty_message", node.span.clone(), "`say` has an empty message");
        reader.report(empty.help("write what the user types"));
    }
    Some(texts.into_iter().map(|text| text.value).collect())
}

fn read_approval(reader: &mut Reader, node: &Node) -> Option<Answer> {
    Some(if reader.boolean(node, "`approve`")? { Answer::Accept } else { Answer::Refuse })
}

fn read_repeat(reader: &mut Reader, node: &Node) -> Option<u32> {
    let repeat = node.as_text().and_then(|text| text.parse().ok()).filter(|repeat| (1..=MOST_REPEATS).contains(repeat));
    let expected = format!("a whole number from 1 to {MOST_REPEATS}");
    repeat.or_else(|| reader.wrong_shape(node, "`repeat`", &expected, "it says how often the conversation is tried"))
}

fn read_threshold(reader: &mut Reader, node: &Node, repeat: u32) -> Option<u32> {
    let text = node.as_text().unwrap_or_default();
    let count = match text.strip_suffix('%') {
        Some(share) => share.trim().parse::<u8>().ok().map(|share| (u32::from(share) * repeat).div_ceil(100)),
        None => text.parse().ok(),
    };
    count.filter(|count| (1..=repeat).contains(count)).or_else(|| {
        let expected = format!("a number of tries from 1 to {repeat}, or a share such as 80%");
        reader.wrong_shape(node, "`threshold`", &expected, "it says how many of the `repeat` tries must pass")
    })
}

fn check_expectation(snapshot: &Snapshot, reader: &mut Reader, expect: &Node) {
    let Some(fields) = reader.fields(expect, "a conversation's `expect`", &EXPECT_KEYS) else { return };
    let Some(calls) = fields.entry("calls").map(|entry| &entry.value) else { return };
    let Some(calls) = calls.as_list() else {
        reader.wrong_shape::<()>(calls, "`calls`", "a list", "write `[]` for none, or `[{ procedure: name, id: 1 }]`");
        return;
    };
    for call in calls {
        let named = reader.fields(call, "a call", &CALL_KEYS).and_then(|fields| fields.get("procedure"));
        let Some(name) = named.and_then(|node| reader.text(node, "`procedure`")) else { continue };
        if !name.contains('*') && !snapshot.skill_index.has_procedure(&name) {
            let message = format!("no skill has a procedure `{}`", name.value);
            let known = snapshot.skills.iter().flat_map(|skill| &skill.procedures).map(|it| it.name.as_str());
            reader.report(Diagnostic::warning("unknown_procedure", name.span.clone(), message).suggest(&name, known));
        }
    }
}
