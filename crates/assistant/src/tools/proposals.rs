//! A change that a model asks for: refused at once, or kept on a card until its user answers.

use greenroom_actions::{ActionError, ActionKind, Batch, BatchStep};
use greenroom_project::editing::exclusively;
use greenroom_project::{Action, Context, answer_error, failed, skill_ui, store_error};
use greenroom_runtime::Request;
use greenroom_store::{Answer, Card, CardDetails, CardStep, NewCard, RunEffect, RunStatus, StoreError};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use ts_rs::TS;

use super::files::ActionTool;
use super::following::own_waiting_cards;
use super::offer::{Offer, Tool};
use super::own::OwnTool;
use super::trial::try_out;
use super::{ToolReply, chips, files, saving};

pub const PROPOSAL_TOPIC: &str = "actions";

/// No one reads a longer card.
const MOST_STEPS: usize = 200;

/// What a card holds for whoever approves it.
#[derive(Serialize, Deserialize)]
struct Proposal {
    change: Change,
    /// Of the files that decide what the change does.
    fingerprint: String,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Change {
    Action {
        id: String,
        params: Value,
    },
    Batch {
        summary: String,
        steps: Vec<BatchStep>,
    },
    SaveSkill {
        params: Value,
    },
    /// A built-in tool that writes records, or an ACTION tool.
    Tool {
        name: String,
        params: Value,
    },
}

#[derive(Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ProposalOutcome {
    pub status: RunStatus,
    /// Once it is made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect: Option<RunEffect>,
    /// It starts with the effect, and gives the reasons.
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Value>,
    /// A batch's, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub results: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<Card>,
    /// Those that its saves started.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub workflows: Vec<greenroom_rehearsal::workflows::WorkflowRun>,
}

impl ProposalOutcome {
    pub(super) fn new(status: RunStatus, message: impl ToString) -> Self {
        Self {
            status,
            effect: None,
            message: message.to_string(),
            result: None,
            results: None,
            card: None,
            workflows: Vec::new(),
        }
    }

    pub(super) fn waiting(card: Card) -> Self {
        Self { card: Some(card.clone()), ..Self::new(RunStatus::Suspended, card.message) }
    }
}

pub(super) fn propose_action(cx: &Context, action: &Action, params: Value) -> Result<ToolReply, ActionError> {
    let change = Change::Action { id: action.id.clone(), params: params.clone() };
    propose_one(cx, change, action, None, params)
}

pub(super) fn propose_declared(
    cx: &Context,
    name: &str,
    tool: &ActionTool,
    params: Value,
) -> Result<ToolReply, ActionError> {
    let change = Change::Tool { name: name.to_owned(), params: params.clone() };
    propose_one(cx, change, &tool.action, tool.model.as_deref(), params)
}

/// One card, with a step for each record.
pub(super) fn propose_records(cx: &Context, tool: OwnTool, params: Value) -> Result<ToolReply, ActionError> {
    let change = Change::Tool { name: tool.name().to_owned(), params: params.clone() };
    let notes = try_out(cx, || make(cx, &change))?;
    let listed = ["records", "ids"].into_iter().filter_map(|key| params[key].as_array()).flatten();
    let mut records: Vec<Value> = listed
        .map(|item| match tool {
            OwnTool::CreateRecord => json!({ "data": item }),
            OwnTool::DeleteRecord => json!({ "id": item }),
            _ => item.clone(),
        })
        .collect();
    records.extend(records.is_empty().then(|| params.clone()));
    let verb = match tool {
        OwnTool::CreateRecord => "Create",
        OwnTool::DeleteRecord => "Delete",
        _ => "Update",
    };
    let model = params["model"].as_str().and_then(|name| name.rsplit('.').next()).unwrap_or_default();
    let step = |record: &Value| {
        let mut chips =
            chips::of(cx, &json!({ "model": params["model"], "id": record["id"], "values": record["data"] }));
        // The step's title names the model.
        chips.remove(0);
        CardStep { title: format!("{verb} {model}"), chips }
    };
    let question = match records.len() {
        1 => format!("{verb} this {model}?"),
        count => format!("{verb} these {count} {model} records?"),
    };
    ask(
        cx,
        change,
        question,
        CardDetails { steps: records.iter().map(step).collect(), notes, ..CardDetails::default() },
    )
}

/// For a tool whose file says that it needs no approval.
pub(super) fn make_at_once(cx: &Context, name: &str, params: Value) -> Result<ToolReply, ActionError> {
    ToolReply::proposal(make(cx, &Change::Tool { name: name.to_owned(), params })?)
}

/// `model` is that of the record which the parameters are about, where they do not name it.
fn propose_one(
    cx: &Context,
    change: Change,
    action: &Action,
    model: Option<&str>,
    mut params: Value,
) -> Result<ToolReply, ActionError> {
    let notes = try_out(cx, || make(cx, &change))?;
    action.validate(&mut params)?;
    let step = CardStep { title: "With".to_owned(), chips: chips::about(cx, model, &params) };
    let steps = if step.chips.is_empty() { Vec::new() } else { vec![step] };
    let question = format!("{}?", action.title.trim_end_matches(['?', '.', '…']));
    ask(cx, change, question, CardDetails { steps, notes, ..CardDetails::default() })
}

/// One that only reads runs at once.
pub(super) fn propose_batch(cx: &Context, batch: Batch) -> Result<ToolReply, ActionError> {
    if batch.steps.len() > MOST_STEPS {
        let message = format!("one card holds at most {MOST_STEPS} steps; split this batch");
        return Err(ActionError::new("invalid_script_step", message));
    }
    let actions = &cx.snapshot().actions;
    let mut changes = 0;
    let mut steps = Vec::new();
    for step in &batch.steps {
        let (action, mut params) = (actions.get(&step.action)?, Value::Object(step.params.clone()));
        changes += usize::from(action.kind() == ActionKind::Action);
        // Only for the defaults: the trial validates, once the references have their values.
        action.validate(&mut params).ok();
        let title =
            step.name.as_ref().map_or_else(|| action.title.clone(), |name| format!("{} ({name})", action.title));
        steps.push(CardStep { title, chips: chips::of(cx, &params) });
    }
    if changes == 0 {
        return Ok(ToolReply::results(cx.execute_batch(&batch)?));
    }
    let summary = Some(batch.label.clone());
    let change = Change::Batch { summary: batch.label, steps: batch.steps };
    let notes = try_out(cx, || make(cx, &change))?;
    let question = if changes == 1 { "Make this change?".to_owned() } else { format!("Make these {changes} changes?") };
    ask(cx, change, question, CardDetails { summary, steps, notes, ..CardDetails::default() })
}

pub(super) fn propose_save(cx: &Context, action: &Action, mut params: Value) -> Result<ToolReply, ActionError> {
    action.validate(&mut params)?;
    let (question, details) = saving::preview(cx, &serde_json::from_value(params.clone())?)?;
    ask(cx, Change::SaveSkill { params }, question, details)
}

fn ask(cx: &Context, change: Change, message: String, details: CardDetails) -> Result<ToolReply, ActionError> {
    let (accept_label, refuse_label) = (Some("Approve".to_owned()), Some("Decline".to_owned()));
    let card = NewCard {
        topic: PROPOSAL_TOPIC,
        user: cx.actor()?.user.login.clone(),
        agent: cx.caller().agent.clone(),
        message,
        details: CardDetails { accept_label, refuse_label, ..details },
        payload: serde_json::to_value(Proposal { fingerprint: fingerprint(cx, &change), change })?,
        ..NewCard::default()
    };
    let store = cx.store()?;
    store.transaction(|| {
        if let Some(same) = own_waiting_cards(cx)?.into_iter().find(|waiting| waiting.payload == card.payload) {
            return ToolReply::proposal(ProposalOutcome::waiting(same)).map(ToolReply::repeated);
        }
        ToolReply::proposal(ProposalOutcome::waiting(store.open_card(card, cx.now().timestamp())?))
    })
}

/// The claim, the change and its outcome commit together, so an approval is neither lost nor counted twice.
pub fn answer_card(cx: &Context, card: &Card, answer: Answer) -> Result<ProposalOutcome, ActionError> {
    let proposal = Proposal::deserialize(&card.payload);
    if proposal.is_ok_and(|proposal| matches!(proposal.change, Change::SaveSkill { .. })) {
        // No other edit may come between checking the skill's files and saving them.
        return exclusively(cx, &|cx| settle(cx, card, answer));
    }
    settle(cx, card, answer)
}

fn settle(cx: &Context, card: &Card, answer: Answer) -> Result<ProposalOutcome, ActionError> {
    let (store, user) = (cx.store()?, &cx.actor()?.user.login);
    store.transaction(|| {
        store.claim_card(card.id, user, answer, cx.now().timestamp()).map_err(answer_error)?;
        let as_proposed = cx.acting_as(&card.user, card.agent.as_deref());
        let outcome = match answer {
            Answer::Refuse => {
                ProposalOutcome::new(RunStatus::Declined, format!("`{user}` declined. Nothing was changed."))
            }
            Answer::Accept => match still_allowed(&as_proposed, card) {
                Ok(change) => make(&as_proposed, &change).unwrap_or_else(|error| {
                    ProposalOutcome::new(
                        if error.code == "denied" { RunStatus::Refused } else { RunStatus::Error },
                        error,
                    )
                }),
                Err(error) => ProposalOutcome::new(RunStatus::Refused, error),
            },
        };
        let settled: Result<(), StoreError> = store.settle_card(card.id, &serde_json::to_value(&outcome)?);
        settled.map(|()| outcome).map_err(|error| store_error(&error))
    })
}

/// The offer is read again when the approval comes, and the rights when the change is made.
fn still_allowed(cx: &Context, card: &Card) -> Result<Change, ActionError> {
    let Proposal { change, fingerprint: approved } = serde_json::from_value(card.payload.clone())?;
    let offer = Offer::to(cx)?;
    match &change {
        Change::SaveSkill { .. } => drop(offer.resolve(saving::TOOL)?),
        Change::Tool { name, .. } => drop(offer.resolve(name)?),
        _ => change.ids().into_iter().try_for_each(|id| offer.resolve(id).map(drop))?,
    }
    if fingerprint(cx, &change) != approved {
        return Err(ActionError::new(
            "changed",
            "A skill or a tool changed while the card waited, so nothing was done. Ask again.",
        ));
    }
    Ok(change)
}

fn make(cx: &Context, change: &Change) -> Result<ProposalOutcome, ActionError> {
    let store = cx.store()?;
    if !matches!(change, Change::SaveSkill { .. }) {
        // A user's own record is stored at their first save, and is no part of the change.
        Request::new(cx.setting()?).stored_user_id().map_err(failed)?;
    }
    let written = store.rows_written();
    let done = |what: &str| {
        let (omissions, title) = (cx.take_omissions(), what.trim_end_matches('.'));
        let (effect, message) = if !omissions.is_empty() {
            (RunEffect::Incomplete, format!("Incomplete: {title}. {}", omissions.join(" ")))
        } else if store.rows_written() == written && !matches!(change, Change::SaveSkill { .. }) {
            (RunEffect::NothingChanged, format!("Nothing changed: {what}"))
        } else {
            (RunEffect::Changed, format!("Done: {what}"))
        };
        ProposalOutcome {
            effect: Some(effect),
            workflows: cx.take_workflows(),
            ..ProposalOutcome::new(RunStatus::Done, message)
        }
    };
    Ok(match change {
        Change::Action { id, params } => {
            let result = cx.execute(id, params.clone())?;
            ProposalOutcome { result: Some(result), ..done(&cx.snapshot().actions.get(id)?.title) }
        }
        Change::Batch { summary, steps } => {
            let batch = Batch { label: summary.clone(), steps: steps.clone(), given: Default::default() };
            ProposalOutcome { results: Some(cx.execute_batch(&batch)?), ..done(summary) }
        }
        Change::SaveSkill { params } => {
            ProposalOutcome { result: Some(cx.execute(saving::SAVE_SKILL.id, params.clone())?), ..done("Save a skill") }
        }
        Change::Tool { name, params } => {
            let offer = Offer::to(cx)?;
            let (result, title) = match offer.resolve(name)? {
                Tool::Declared(tool) => (tool.run(cx, params.clone())?, &tool.action.title),
                Tool::Own(_, action) => (cx.execute(&action.id, params.clone())?, &action.title),
                _ => return Err(ActionError::new("changed", format!("`{name}` is now another tool. Ask again."))),
            };
            ProposalOutcome { result: Some(result), ..done(title) }
        }
    })
}

impl Change {
    fn ids(&self) -> Vec<&str> {
        match self {
            Self::Action { id, .. } => vec![id],
            Self::Batch { steps, .. } => steps.iter().map(|step| step.action.as_str()).collect(),
            Self::SaveSkill { .. } | Self::Tool { .. } => Vec::new(),
        }
    }
}

/// A skill's action may call any other, so all of them count.
fn fingerprint(cx: &Context, change: &Change) -> String {
    let snapshot = cx.snapshot();
    let texts: Vec<&str> = match change {
        Change::SaveSkill { params } => saving::current_texts(snapshot, params["code"].as_str().unwrap_or_default()),
        Change::Tool { name, .. } => {
            snapshot.tool_files.iter().filter(|file| files::code_of(file) == *name).map(|file| file.text()).collect()
        }
        _ if change.ids().iter().any(|id| skill_ui::is_from_skill(snapshot, id)) => {
            skill_ui::definitions(snapshot).collect()
        }
        _ => Vec::new(),
    };
    Sha256::digest(texts.join("\0")).iter().map(|byte| format!("{byte:02x}")).collect()
}
