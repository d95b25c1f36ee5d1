//! What a tool's call gives back to a model.

use greenroom_actions::ActionError;
use greenroom_procedures::RunResult;
use greenroom_store::{Card, Record, RunStatus};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};
use ts_rs::{Config, TS, TypeVisitor};

use super::{ProposalOutcome, sizing};

/// The model is given `json`, which is never longer than 20,000 characters. The other fields repeat the parts of it
/// that the MCP server or the chat acts on.
#[derive(Default)]
pub struct ToolReply {
    pub json: Value,
    /// From a tool that answers in prose.
    pub text: Option<String>,
    /// From an action or a batch that ran at once.
    pub result: Option<Value>,
    /// Of a run or a proposal.
    pub status: Option<RunStatus>,
    /// The card that waits, while the status is `suspended`.
    pub card: Option<Card>,
    /// The card that was followed to get this reply.
    pub followed: Option<Card>,
    /// Those after the first, where the whole was too long.
    pub(super) later_pages: Vec<String>,
}

impl ToolReply {
    pub(super) fn text(text: &str) -> Self {
        Self::of_pages(sizing::pages(text))
    }

    /// The summary comes first, unless the whole text fits.
    pub(super) fn summarised(text: &str, summary: Option<&str>) -> Self {
        let whole = sizing::pages(text);
        let summary = summary.filter(|_| whole.len() > 1).map(sizing::pages).unwrap_or_default();
        Self::of_pages([summary, whole].concat())
    }

    fn of_pages(pages: Vec<String>) -> Self {
        let (count, mut pages) = (pages.len(), pages.into_iter());
        let first = Self::of_page(pages.next().unwrap_or_default(), 1, count);
        Self { later_pages: pages.collect(), ..first }
    }

    fn of_page(text: String, page: usize, count: usize) -> Self {
        let text = text + &sizing::page_footer(page, count);
        Self { json: json!({ "text": text }), text: Some(text), ..Self::default() }
    }

    fn of_json(json: Value) -> Self {
        if sizing::fits(&json) {
            return Self { json, ..Self::default() };
        }
        let later_pages = sizing::pages(&json.to_string());
        let mut reply = Self { json: sizing::summary(&json), later_pages, ..Self::default() };
        reply.say_more("This reply is shortened: it leaves out the empty fields of records, and what `…` stands for.");
        reply
    }

    pub(super) fn result(result: Value) -> Self {
        let reply = Self::of_json(json!({ "result": result }));
        Self { result: Some(result), ..reply }
    }

    pub(super) fn results(results: Vec<Value>) -> Self {
        let reply = Self::of_json(json!({ "results": results }));
        Self { result: Some(results.into()), ..reply }
    }

    /// Adds a sentence to `more`, which tells a model what the reply leaves out.
    pub(super) fn say_more(&mut self, sentence: &str) {
        let said = format!("{} {sentence}", self.json["more"].as_str().unwrap_or_default());
        self.json["more"] = said.trim_start().into();
    }

    /// `call` says which call gives them.
    pub(super) fn offering_pages(mut self, call: &str) -> Self {
        if self.text.is_none() && !self.later_pages.is_empty() {
            let last = self.later_pages.len() + 1;
            self.say_more(&format!("For the whole of it as JSON text, {call} with each `page` from 2 to {last}."));
        }
        self
    }

    /// Pages count from 1.
    pub(super) fn page(mut self, page: usize) -> Result<Self, ActionError> {
        let count = self.later_pages.len() + 1;
        match page {
            1 => Ok(self),
            2.. if page <= count => Ok(Self::of_page(self.later_pages.swap_remove(page - 2), page, count)),
            _ => Err(ActionError::new("invalid_parameters", format!("`page` must be a number from 1 to {count}"))),
        }
    }

    /// For a call that repeats one whose card still waits.
    pub(super) fn repeated(mut self) -> Self {
        self.json["repeated"] = "The same call already waits on this card, so no second card was opened.".into();
        self
    }

    /// The trace is the administrator's, and would fill a model's context.
    pub(super) fn run(result: RunResult) -> Result<Self, ActionError> {
        let mut reply = Record::from_iter(result.headline().map(|headline| ("headline".to_owned(), headline.into())));
        reply.extend(serde_json::from_value::<Record>(serde_json::to_value(&result)?)?);
        reply.retain(|key, _| key != "trace" && key != "cards");
        Ok(Self::of_status(reply.into(), result.status, result.card))
    }

    pub(super) fn proposal(outcome: ProposalOutcome) -> Result<Self, ActionError> {
        Ok(Self::of_status(serde_json::to_value(&outcome)?, outcome.status, outcome.card))
    }

    /// A proposal's outcome, as its card kept it.
    pub(super) fn settled(outcome: Value) -> Result<Self, ActionError> {
        let status = ProposalOutcome::deserialize(&outcome)?.status;
        Ok(Self::of_status(outcome, status, None))
    }

    fn of_status(json: Value, status: RunStatus, card: Option<Card>) -> Self {
        Self { status: Some(status), card: card.filter(|_| status == RunStatus::Suspended), ..Self::of_json(json) }
    }
}

impl Serialize for ToolReply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}

/// To TypeScript it is any JSON.
impl TS for ToolReply {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(config: &Config) -> String {
        Value::name(config)
    }

    fn inline(config: &Config) -> String {
        Value::inline(config)
    }

    fn visit_dependencies(visitor: &mut impl TypeVisitor) {
        visitor.visit::<Value>();
    }
}
