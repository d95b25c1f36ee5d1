//! What the checkout shows about a chain that a server ran. A reply names no action, and `interactions` go by that
//! name.

use greenroom_application::{ActionKind, Application, Chain, Message, MessageKind, StepKind};
use greenroom_backend::{Item, NOWHERE};

/// Groups may call each other without end.
const MAX_ACTIONS: usize = 10_000;
const MAX_DEPTH: usize = 48;

/// The actions of one request, with its groups opened, in their order.
pub(super) struct Actions<'a>(Vec<Planned<'a>>);

struct Planned<'a> {
    name: String,
    /// None for a keyword, a Java call, and what the checkout lacks.
    kind: Option<&'a ActionKind>,
    runs_code: bool,
    /// What the server leaves pending when it pauses here.
    rest: Vec<String>,
}

pub(super) fn spelt(items: &[Item]) -> Vec<String> {
    items.iter().map(|item| resumed(&item.name, item.from)).collect()
}

fn resumed(name: &str, from: usize) -> String {
    if from == 0 { name.to_owned() } else { format!("{name}[{from}]") }
}

impl<'a> Actions<'a> {
    pub fn of(application: &'a Application, items: &[Item]) -> Self {
        let (mut actions, names) = (Self(Vec::new()), spelt(items));
        for (index, name) in names.iter().enumerate() {
            actions.add(application, name, names[index + 1..].to_vec(), 0);
        }
        actions
    }

    fn add(&mut self, application: &'a Application, spelling: &str, rest: Vec<String>, depth: usize) {
        let Some(step) = Chain::parse(spelling, NOWHERE.clone()).steps.pop() else { return };
        let kind = application.action(&step.name).map(|action| &action.kind);
        let runs_code = match (&step.kind, kind) {
            (StepKind::Action { from }, Some(ActionKind::Group(items))) if depth < MAX_DEPTH => {
                for (index, item) in items.iter().enumerate().skip(*from) {
                    if self.0.len() >= MAX_ACTIONS {
                        break;
                    }
                    let own = (index + 1 < items.len()).then(|| resumed(&step.name, index + 1));
                    let start = if let StepKind::Action { from } = item.step.kind { from } else { 0 };
                    let rest = own.into_iter().chain(rest.iter().cloned()).collect();
                    self.add(application, &resumed(&item.step.name, start), rest, depth + 1);
                }
                return;
            }
            (StepKind::Keyword(_) | StepKind::View { .. }, _) => false,
            (_, Some(ActionKind::Record(record))) => record.save_if.is_some(),
            (_, Some(ActionKind::Attrs(_) | ActionKind::Validate(_) | ActionKind::Condition(_))) => false,
            (_, Some(ActionKind::View(_))) => false,
            _ => true,
        };
        self.0.push(Planned { name: step.name, kind, runs_code, rest });
    }

    /// Whether any is Java, a script or a `saveIf`, and so may save the form's record.
    pub fn run_code(&self) -> bool {
        self.0.iter().any(|action| action.runs_code)
    }

    /// The action that raised an alert, and the entry if it is an action-validate. None where that cannot be
    /// determined. `pending` is None when the server did not pause, which only code's alerts allow.
    pub fn source_of_alert(&self, pending: Option<&[Item]>) -> Option<(&str, Option<&'a Message>)> {
        let Some(pending) = pending else {
            let mut code = self.0.iter().filter(|action| action.runs_code);
            return code.next().filter(|_| code.next().is_none()).map(|only| (only.name.as_str(), None));
        };
        let spellings = spelt(pending);
        let paused = self.0.iter().filter(|action| spellings.ends_with(&action.rest));
        let action = paused.max_by_key(|action| action.rest.len())?;
        let Some(ActionKind::Validate(entries)) = action.kind else {
            return action.runs_code.then_some((action.name.as_str(), None));
        };
        // It resumes after the entry that asked, unless that is its last.
        let next = pending[..pending.len() - action.rest.len()].first().map_or(entries.len(), |item| item.from);
        let entry = entries.get(next.checked_sub(1)?).filter(|entry| entry.kind == MessageKind::Alert)?;
        Some((action.name.as_str(), Some(entry)))
    }
}
