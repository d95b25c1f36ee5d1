//! The server's half of a chain: it runs as much as it can in one request, and leaves the rest pending.

mod attribute_rules;
mod checks;
mod expressions;
mod response;
mod values;
mod view;

use crate::{Context, Failure, Request, Response};
use greenroom_access::Right;
use greenroom_application::{
    ATTRIBUTE_RULES, Action, ActionKind, Application, Chain, GroupItem, JavaCall, Model, Step, StepKind,
};
use greenroom_backend::{Author, Dialog, Fault, Given, Item, Locate, Log, NOWHERE, Reply, Row, RowKind};

type Result<T> = std::result::Result<T, Box<Fault>>;

/// Deeper than any real nest of groups, and shallow enough for the stack.
const MAX_DEPTH: usize = 48;
/// Groups that each call the next twice would otherwise take for ever without being deep.
const MAX_ACTIONS: usize = 10_000;

/// What an action does to the list that holds it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Next,
    /// The rest of the list is pending.
    Pause,
    /// The rest of the list is dropped.
    Halt,
}

pub(crate) struct Runner<'r, 'a> {
    request: &'r Request<'a>,
    log: &'r mut Log,
    /// None while an action-view is opened from a menu.
    model: Option<&'r Model>,
    context: Context,
    replies: Vec<Reply>,
    /// The actions that are running, one inside another.
    running: Vec<String>,
    started: usize,
    /// The observers have seen the result of the action that is ending.
    is_announced: bool,
}

impl<'r, 'a> Runner<'r, 'a> {
    pub fn new(request: &'r Request<'a>, log: &'r mut Log, model: Option<&'r Model>, context: Context) -> Self {
        let context = context.under_policy();
        Self { request, log, model, context, replies: Vec::new(), running: Vec::new(), started: 0, is_announced: false }
    }

    /// One request. When it fails, the replies of its earlier actions are lost, and what they stored is not.
    pub fn run(mut self, items: &[Item], chain: Row) -> Result<Vec<Reply>> {
        for (index, item) in items.iter().enumerate() {
            let Some(step) = Chain::parse(&item.name, NOWHERE.clone()).steps.pop() else { continue };
            let begin = || self.log.begin(Some(chain), RowKind::Action, item.name.clone(), item.location.clone());
            let row = item.resumes.unwrap_or_else(begin);
            let flow = self.step(&step, item.from, row).inspect_err(|_| self.note_lost_replies())?;
            if flow == Flow::Pause {
                self.leave_pending(items[index + 1..].iter().cloned());
            }
            if flow != Flow::Next {
                break;
            }
        }
        Ok(self.replies)
    }

    fn application(&self) -> &'a Application {
        self.request.setting().application
    }

    fn note_lost_replies(&mut self) {
        for reply in self.replies.iter().filter(|reply| !reply.values.is_empty() || !reply.attributes.is_empty()) {
            self.log.pass_over(reply.row, "Its values never reached the form: the request failed further on.");
        }
    }

    fn leave_pending(&mut self, items: impl IntoIterator<Item = Item>) {
        if let Some(last) = self.replies.last_mut() {
            last.pending.extend(items);
        }
    }

    fn describe(&mut self, row: Row, detail: &str) {
        self.log.edit(row, |row| row.detail = Some(detail.to_owned()));
    }

    fn step(&mut self, step: &Step, from: usize, row: Row) -> Result<Flow> {
        match &step.kind {
            StepKind::Keyword(keyword) => {
                Ok(self.reply(Reply { keyword: Some(*keyword), ..Reply::new(row) }, Flow::Pause))
            }
            StepKind::View { view_type, view, model } => {
                let view = view::inline(&step.name, view_type, view, model.as_deref());
                Ok(self.reply(Reply { view: Some(view), ..Reply::new(row) }, Flow::Next))
            }
            StepKind::Java(_) if step.name == ATTRIBUTE_RULES => {
                self.within(&step.name, row, |runner| runner.attribute_rules(row))
            }
            StepKind::Java(call) => self.within(&call.key(), row, |runner| {
                runner.describe(row, "Java");
                runner.observed(&call.key(), |runner| runner.java(call, &call.key(), row))
            }),
            StepKind::Action { .. } => self.within(&step.name, row, |runner| runner.named(&step.name, from, row)),
        }
    }

    /// Runs `work` as the action `name`, to which its writes and its failure are attributed.
    fn within<T>(&mut self, name: &str, row: Row, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.started += 1;
        self.running.push(name.to_owned());
        let mut result = self.check_limits().and_then(|()| work(self));
        self.is_announced = false;
        self.running.pop();
        if let Err(fault) = &mut result {
            fault.location = self.request.note_stack(&fault.failure).or(fault.location.take());
        }
        self.request.report(self.log, row);
        result.map_err(|mut fault| {
            fault.action.get_or_insert_with(|| (name.to_owned(), row));
            fault
        })
    }

    fn check_limits(&self) -> Result<()> {
        let message = match self.running.split_last() {
            _ if self.started > MAX_ACTIONS => format!("One request runs more than {MAX_ACTIONS} actions."),
            Some((last, outer)) if outer.len() >= MAX_DEPTH => match outer.iter().rposition(|name| name == last) {
                Some(start) => format!("`{last}` calls itself without end: {}.", self.running[start..].join(" → ")),
                None => format!("`{last}` is nested in more than {MAX_DEPTH} actions."),
            },
            _ => return Ok(()),
        };
        Err(Failure::Rejected(message).into())
    }

    /// The action to run under that name. None when it is skipped or unknown, which is noted.
    fn find(&mut self, name: &str, row: Row) -> Result<Option<Found<'a>>> {
        let action = self.application().action(name);
        if let Some(action) = action {
            self.describe(row, action.tag());
            self.log.edit(row, |row| row.location = Some(action.origin.span.location()));
        }
        if self.request.setting().skip_keys.iter().any(|key| key == name) {
            self.log.skip(row, name);
            return Ok(None);
        }
        let model = action.and_then(|action| self.application().model(action.model.as_deref()?));
        if let Some(model) = model.map(AsRef::as_ref).or(self.model).filter(|_| action.is_some()) {
            self.request.setting().actor.may(Right::Read, &model.full_name).map_err(Failure::from)?;
        }
        if self.request.replaces_action(name) {
            return Ok(Some(Found::StandIn));
        }
        if action.is_none() {
            self.log.pass_over(row, format!("No action is named `{name}`; the server goes on to the next."));
        }
        Ok(action.map(Found::Action))
    }

    fn named(&mut self, name: &str, from: usize, row: Row) -> Result<Flow> {
        match self.find(name, row)? {
            None => Ok(Flow::Next),
            Some(Found::StandIn) => self.stand_in(name, row),
            Some(Found::Action(action)) => {
                self.observed(name, |runner| runner.action(action, from, row)).at(&action.origin.span)
            }
        }
    }

    /// Runs an action between its `PreAction` and its `PostAction`.
    fn observed(&mut self, name: &str, work: impl FnOnce(&mut Self) -> Result<Flow>) -> Result<Flow> {
        self.announce("PreAction", name)?;
        let flow = work(self)?;
        if !self.is_announced {
            self.announce("PostAction", name)?;
        }
        Ok(flow)
    }

    fn announce(&mut self, event: &str, name: &str) -> Result<()> {
        let added = self.request.announce_action(event, name, &self.context)?;
        added.into_iter().for_each(|(name, value)| self.context.set(&name, value));
        Ok(())
    }

    fn action(&mut self, action: &'a Action, from: usize, row: Row) -> Result<Flow> {
        let name = &action.name;
        let (reply, flow) = match &action.kind {
            ActionKind::Group(items) => return self.group(name, items, from, row),
            ActionKind::Method(method) if self.holds(method.condition.as_ref(), "", row)? => {
                return self.java(&method.call, name, row);
            }
            ActionKind::Method(_) => return Ok(Flow::Next),
            ActionKind::Script(script) if !script.is_javascript => {
                let response = self.request.run_script(&self.context, script)?;
                return Ok(self.respond(response, name, Author::Xml, row));
            }
            ActionKind::Script(_) | ActionKind::Other(_) => return self.stand_in(name, row),
            ActionKind::Record(record) => (self.record_in_chain(action, record, row)?, Flow::Next),
            ActionKind::Attrs(lines) => (self.attributes(lines, row)?, Flow::Next),
            ActionKind::View(view) => {
                (Reply { view: Some(self.view(action, view, row)?), ..Reply::new(row) }, Flow::Next)
            }
            ActionKind::Validate(entries) => match self.validate(name, entries, from, row)? {
                Some(reply) => (reply, Flow::Pause),
                None => return Ok(Flow::Next),
            },
            ActionKind::Condition(checks) => {
                let reply = self.conditions(checks, row)?;
                let flow = if reply.marks_a_field() { Flow::Halt } else { Flow::Next };
                (reply, flow)
            }
        };
        Ok(self.reply(reply, flow))
    }

    fn group(&mut self, name: &str, items: &'a [GroupItem], from: usize, group: Row) -> Result<Flow> {
        let earlier = self.replies.len();
        for (index, GroupItem { step, condition }) in items.iter().enumerate().skip(from) {
            let row = self.log.begin(Some(group), RowKind::Action, step.name.clone(), Some(step.span.location()));
            if condition.is_some() && self.request.setting().skip_keys.contains(&step.name) {
                self.log.skip(row, &step.name);
                continue;
            }
            if condition.is_some()
                && !self.within(&step.name, row, |runner| runner.holds(condition.as_ref(), "", row))?
            {
                continue;
            }
            let start = if let StepKind::Action { from } = step.kind { from } else { 0 };
            let flow = self.step(step, start, row)?;
            if flow == Flow::Pause && index + 1 < items.len() {
                self.leave_pending([Item::resuming(name, index + 1, group)]);
            }
            if flow != Flow::Next {
                break;
            }
        }
        // The outer list looks at the last reply alone, so it runs on after a failed condition or a lone `notify`.
        Ok(if self.replies[earlier..].last().is_some_and(Reply::interrupts) { Flow::Pause } else { Flow::Next })
    }

    fn java(&mut self, call: &JavaCall, action: &str, row: Row) -> Result<Flow> {
        self.is_announced = self.request.runs_from_source(call);
        let response = match self.is_announced {
            true => Some(self.request.run_source_action(&self.context, call, action)?),
            false => self.request.call_java(&self.context, call)?,
        };
        let Some(response) = response else { return Ok(Flow::Next) };
        response.context.iter().for_each(|(name, value)| self.context.set(name, value.clone()));
        let by = if response.is_from_source { Author::Java } else { Author::StandIn };
        Ok(self.respond(response, action, by, row))
    }

    fn stand_in(&mut self, name: &str, row: Row) -> Result<Flow> {
        let response = self.request.stand_in_for_action(&self.context, name)?;
        Ok(response.map_or(Flow::Next, |response| self.respond(response, name, Author::StandIn, row)))
    }

    /// A stand-in pauses a chain as a Java method does. The application's own script does so only to reload.
    fn respond(&mut self, response: Response, action: &str, by: Author, row: Row) -> Flow {
        let reply = response::reply_of(response, action, by, row);
        let flow = if reply.marks_a_field() {
            Flow::Halt
        } else if reply.reload || (by != Author::Xml && reply.interrupts()) {
            Flow::Pause
        } else {
            Flow::Next
        };
        self.reply(reply, flow)
    }

    fn reply(&mut self, reply: Reply, flow: Flow) -> Flow {
        let assigned = reply.attributes.iter().filter(|(name, _)| name == "value" || name == "value:set");
        let typed = self.request.java.given.take();
        for given in reply.values.iter().chain(assigned.map(|(_, given)| given)) {
            self.context.set(&given.target, given.value.clone());
            typed.get(&given.target).inspect(|value| self.context.keep_typed(&given.target, (*value).clone()));
        }
        self.replies.push(reply);
        flow
    }
}

enum Found<'a> {
    Action(&'a Action),
    StandIn,
}
