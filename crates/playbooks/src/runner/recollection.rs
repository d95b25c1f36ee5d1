//! Converts a room to the keys of a scenario.

use std::path::Path;

use serde_json::json;

use super::plan::{CallStatus, PlannedCall};
use super::room::{Line, Room};
use super::{PlaybookRunner, Result, Submission, SubmitRequest};
use crate::{Json, JsonMap};

pub struct Recollection<'a> {
    /// `playbook`, `room`, `select`, `submit` and `tenant`.
    pub keys: JsonMap,
    /// The file that defines its playbook. Outside one, each task is named after its skill.
    pub playbook_file: Option<&'a Path>,
    /// Absent for a submit that did not close the room, and so left no trace.
    pub submission: Option<Submission>,
}

impl<'a> PlaybookRunner<'a> {
    /// `attempt` is the submit that a room which is still open did not take. A sub-playbook that was given params is
    /// described within its parent, which alone can give them.
    pub fn recollect(&self, room: i64, attempt: Option<&SubmitRequest>) -> Result<Recollection<'a>> {
        let room = self.room(room)?;
        if let Some(parent) = room.parent.filter(|_| !room.params.is_empty()) {
            if self.room(parent)?.receipt.is_none() {
                return Err(
                    format!("this room takes its params from room {parent}: submit that one, and save it").into()
                );
            }
            return self.recollect(parent, None);
        }
        let is_closed = room.receipt.is_some();
        let mut faults = JsonMap::new();
        if !is_closed {
            for (tool, fault) in self.faults()? {
                faults.insert(
                    tool,
                    if fault == crate::Fault::Timeout { json!({ "timeout": true }) } else { json!(fault) },
                );
            }
        }
        let mut keys = filled([("playbook", json!(room.playbook)), ("room", without_blanks(json!(room.people)))]);
        keys.extend(self.play(&room, attempt, &mut faults)?);
        keys.extend(filled([("tenant", faults.into())]));
        let playbook = room.playbook.as_ref().and_then(|name| self.station.playbooks.get(name));
        Ok(Recollection {
            keys,
            playbook_file: playbook.map(|playbook| playbook.name.span.file().path()),
            submission: is_closed.then(|| self.submission(&room)).transpose()?,
        })
    }

    fn play(&self, room: &Room, attempt: Option<&SubmitRequest>, faults: &mut JsonMap) -> Result<JsonMap> {
        let line = |line: &Line| without_blanks(json!(line));
        let mut select: JsonMap =
            room.chosen.iter().map(|(task, lines)| (task.clone(), lines.iter().map(line).collect())).collect();
        for (task, &child) in &room.children {
            select.insert(task.clone(), self.play(&self.room(child)?, None, faults)?.into());
        }
        for call in self.store.room_calls::<PlannedCall>(room.id)? {
            faults.extend(self.fault_behind(&call));
        }
        let submit = match (&room.receipt, attempt) {
            (Some(receipt), _) => {
                // A receipt keeps its answers in the form's order, by label.
                let course = self.course(room)?;
                let mut fields = course.playbook.guard.form.iter();
                let named = |(label, answer): &(String, Json)| {
                    Some((fields.find(|field| field.label == *label)?.name.clone(), answer.clone()))
                };
                let form: JsonMap = receipt.recap.answers.iter().filter_map(named).collect();
                let approvers: Vec<&str> = receipt.approvals.iter().map(|approval| approval.by.as_str()).collect();
                json!({ "by": receipt.by, "form": form, "approved_by": approvers })
            }
            (None, Some(SubmitRequest { by, form, .. })) => json!({ "by": by.to_string(), "form": form }),
            (None, None) => return Err(format!("room {} is not submitted yet", room.id).into()),
        };
        Ok(filled([("select", select.into()), ("submit", without_blanks(submit))]))
    }

    /// Worked out from the call's own outcome, since the tool may have been set to behave otherwise since.
    fn fault_behind(&self, call: &PlannedCall) -> Option<(String, Json)> {
        let tool = &call.request.as_ref().filter(|_| call.cancels.is_none())?.tool;
        let usual = self.station.settings.tools.get(tool).map_or(&Json::Null, |tool| &tool.reply);
        let fault = match (call.status, &call.reply) {
            (CallStatus::Unknown, _) => json!({ "timeout": true }),
            (CallStatus::Failed, _) if self.tenant().read(tool, call.sent.as_ref()?).is_ok() => {
                json!({ "fail": call.message })
            }
            (_, Some(reply)) if reply != usual => json!({ "reply": reply }),
            _ => return None,
        };
        Some((tool.clone(), fault))
    }
}

fn is_filled(value: &Json) -> bool {
    !value.is_null() && *value != json!([]) && *value != json!({})
}

fn filled<const N: usize>(entries: [(&str, Json); N]) -> JsonMap {
    entries.into_iter().filter(|(_, value)| is_filled(value)).map(|(key, value)| (key.to_owned(), value)).collect()
}

fn without_blanks(mut map: Json) -> Json {
    map.as_object_mut().into_iter().for_each(|map| map.retain(|_, value| is_filled(value)));
    map
}
