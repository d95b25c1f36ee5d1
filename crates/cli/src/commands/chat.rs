mod printing;

use std::io;
use std::sync::{Arc, Mutex};

use greenroom_actions::NoParams;
use greenroom_assistant::chat::{
    CallState, ChatEntry, ChatState, ChatView, ModelChoice, READ_CHAT, RETRY, SAY, STEP, SayParams,
};
use greenroom_scenarios::{SAVE_TEST, SaveTestParams};
use greenroom_store::{Answer, Card, CardKind};
use greenroom_workbench::inbox::{ANSWER_CARD, AnswerParams};
use greenroom_workbench::{ActionError, Caller, Channel, Event};
use serde_json::json;

use self::printing::Printer;
use super::providers::{self, agrees, has_terminal};
use crate::{Exit, Outcome, Session, cards, output, wrong_call};

/// Chat with an agent through a real language model; its cards wait for you as always
#[derive(clap::Args)]
pub struct Args {
    /// What to say, one message after another; with none, a terminal is asked
    messages: Vec<String>,
    /// The language model, as provider/model [default: the agent's, else the default one]
    #[arg(long, value_name = "CODE")]
    model: Option<String>,
    /// The provider's address, to agree to it without being asked
    #[arg(long, value_name = "URL")]
    address: Option<String>,
    /// Approve what the agent asks to do; this never answers a form's questions
    #[arg(short, long)]
    yes: bool,
    /// Save the chat as a test
    #[arg(long)]
    save_test: bool,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    if args.messages.is_empty() && !has_terminal(session) {
        return Err(wrong_call("there is no terminal to chat in; give the message, as in `greenroom chat \"…\"`"));
    }
    let model = providers::choose(session, args.model.as_deref(), args.address.as_deref())?;
    let chat = Chat { session, model, approves: args.yes, printer: Arc::default() };
    let (workbench, caller, printer) = (session.workbench()?.clone(), session.caller(), Arc::clone(&chat.printer));
    let is_json = session.is_json();
    let _streaming = session.workbench()?.subscribe(move |event| {
        if matches!(event, Event::ChatChanged)
            && !is_json
            && let Ok(view) = workbench.call(&Caller { redraw: true, ..caller.clone() }, READ_CHAT, &NoParams {})
            && let Ok(mut printer) = printer.lock()
        {
            printer.follow(&view);
        }
    });

    let is_typed = args.messages.is_empty();
    let mut given = args.messages.into_iter();
    let mut view = ChatView::default();
    while let Some(text) = if is_typed { typed() } else { given.next() } {
        view = chat.turn(text)?;
        if view.state == ChatState::Waiting || view.state == ChatState::Failed && !is_typed {
            break;
        }
    }
    if let Some(card) = awaited(&view).filter(|_| !is_json) {
        output::write(&format!("{}\n{}", cards::render(card), cards::how_to_answer(card)));
    }
    let unsaid: Vec<String> = given.collect();
    if !unsaid.is_empty() && !is_json {
        output::write(&output::warn(&format!("Not sent: {}.", output::count(unsaid.len(), "later message"))));
    }
    let is_saved = args.save_test && view.state != ChatState::Failed;
    let saved = is_saved.then(|| session.call(SAVE_TEST, &SaveTestParams::of_chat())).transpose()?;
    if let Some(pulled) = saved.as_ref().and_then(|test| test.pulled.as_ref()).filter(|_| !is_json) {
        let (records, servers) = (output::count(pulled.records, "record"), output::text(&pulled.servers.join(" and ")));
        let masked = output::count(pulled.masked, "value");
        output::write(&output::warn(&format!(
            "The test holds {records} from {servers}, with {masked} masked. Read it before you commit."
        )));
    }
    let report = json!({ "state": view.state, "entries": view.entries, "failure": view.failure, "unsent": unsaid, "test": saved });
    session.print(&report, |_| match &saved {
        Some(test) if test.passed => format!("Saved as a test at {}.", output::place(&test.location)),
        Some(test) => output::warn(&format!(
            "Saved as a test at {}, but it does not go the same way on a fresh store.",
            output::place(&test.location)
        )),
        None => String::new(),
    });
    Ok(Exit::success_if(view.state != ChatState::Failed))
}

struct Chat<'a> {
    session: &'a Session,
    model: ModelChoice,
    approves: bool,
    printer: Arc<Mutex<Printer>>,
}

impl Chat<'_> {
    /// Until it is the user's turn again, or a card or a failure is left as it is.
    fn turn(&self, text: String) -> Result<ChatView, ActionError> {
        let Self { session, model, .. } = self;
        let as_model = Caller { channel: Channel::Chat, ..session.caller() };
        let mut view = session.call(SAY, &SayParams { text, model: model.clone() })?;
        loop {
            match view.state {
                ChatState::Working => {}
                ChatState::Waiting if self.answer(&view)? => {}
                ChatState::Failed if has_terminal(session) && agrees("Try again?") => {
                    session.call(RETRY, model)?;
                }
                _ => return Ok(view),
            }
            view = session.workbench()?.call(&as_model, STEP, &NoParams {})?;
        }
    }

    fn answer(&self, view: &ChatView) -> Result<bool, ActionError> {
        let Some(card) = awaited(view) else { return Ok(false) };
        let approved = (self.approves && card.kind == CardKind::Approval).then_some(Answer::Accept);
        let Some(answer) = approved.or_else(|| cards::ask(self.session, card)) else { return Ok(false) };
        let person = Caller { agent: None, ..self.session.caller() };
        self.session.workbench()?.call(&person, ANSWER_CARD, &AnswerParams { card: card.id, answer })?;
        Ok(true)
    }
}

fn awaited(view: &ChatView) -> Option<&Card> {
    view.entries.iter().filter_map(ChatEntry::call).find(|call| call.state == CallState::Waiting)?.card.as_ref()
}

/// Nothing at an empty line, or at the end of the input.
fn typed() -> Option<String> {
    anstream::eprint!("\n{} ", output::bold("You:"));
    let mut line = String::new();
    io::stdin().read_line(&mut line).ok()?;
    Some(line).filter(|line| !line.trim().is_empty())
}
