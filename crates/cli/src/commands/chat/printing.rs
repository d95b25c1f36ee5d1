//! A chat at a terminal: each part is printed once, and the agent's words as they come.

use std::io::Write;

use greenroom_assistant::chat::{CallState, ChatCall, ChatEntry, ChatView};
use greenroom_store::RunStatus;

use crate::output::{self, clean, text};

#[derive(Default)]
pub(super) struct Printer {
    /// The first entry that is not printed in full.
    next: usize,
    /// Whether that entry is a call whose first line is printed.
    is_call_shown: bool,
    /// What is printed of the reply that is coming in.
    streamed: String,
    is_failure_shown: bool,
}

impl Printer {
    pub(super) fn follow(&mut self, view: &ChatView) {
        while let Some(entry) = view.entries.get(self.next) {
            match entry {
                ChatEntry::User { .. } => {}
                ChatEntry::Reply { text } if text.is_empty() => output::write(&output::dim("The agent said nothing.")),
                ChatEntry::Reply { text } => {
                    self.stream(text);
                    self.end_line();
                }
                ChatEntry::Call(call) => {
                    if !std::mem::replace(&mut self.is_call_shown, true) {
                        output::write(&output::dim(&format!("→ {} {}", text(&call.tool), text(&call.arguments))));
                    }
                    if matches!(call.state, CallState::Pending | CallState::Waiting) {
                        return;
                    }
                    output::write(&ending(call));
                    self.is_call_shown = false;
                }
            }
            self.next += 1;
        }
        if let Some(ChatEntry::Reply { text }) = view.draft.first() {
            self.stream(text.trim());
        }
        if let Some(failure) = view.failure.as_ref().filter(|_| !self.is_failure_shown) {
            self.end_line();
            anstream::eprintln!("{}: {}", output::bad("error"), text(&failure.message));
        }
        self.is_failure_shown = view.failure.is_some();
    }

    fn stream(&mut self, so_far: &str) {
        if !so_far.starts_with(&self.streamed) {
            self.end_line();
        }
        print_now(&clean(&so_far[self.streamed.len()..]));
        so_far.clone_into(&mut self.streamed);
    }

    fn end_line(&mut self) {
        if !std::mem::take(&mut self.streamed).is_empty() {
            print_now("\n");
        }
    }
}

fn print_now(piece: &str) {
    let mut stdout = anstream::stdout().lock();
    output::note(stdout.write_all(piece.as_bytes()).and_then(|()| stdout.flush()));
}

fn ending(call: &ChatCall) -> String {
    let message = text(&call.message);
    match call.status {
        _ if matches!(call.state, CallState::Invalid | CallState::Failed) => format!("  {}", output::bad(&message)),
        Some(RunStatus::Done) => format!("  {message}"),
        Some(status) => format!("  {} {message}", output::warn(&format!("{}:", text(&status)))),
        None => String::new(),
    }
}
