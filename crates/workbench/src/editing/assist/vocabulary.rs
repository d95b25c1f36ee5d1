//! The fixed words of the YAML formats, each with what it means.

use super::Word;

type Vocabulary = &'static [(&'static str, &'static str)];

pub(super) fn words(vocabulary: Vocabulary) -> impl Iterator<Item = Word> {
    vocabulary.iter().map(|&(text, meaning)| Word::new(text, meaning))
}

pub(super) const PROCEDURE: Vocabulary = &[
    ("title", "the question on the approval card"),
    ("description", "tells the agent what this is for"),
    ("action", "the action-view that opens the form"),
    ("when", "the guard: the run is refused unless it holds"),
    ("inputs", "the values that the agent may give"),
    ("steps", "what is done on the form, in order"),
    ("interactions", "standing answers to the form's questions"),
    ("new", "starts from a new record instead of an id"),
    ("view", "always form"),
];

pub(super) const INPUT: Vocabulary = &[
    ("type", "what kind of value it is"),
    ("required", "whether it must be given"),
    ("model", "the model of a reference"),
];

pub(super) const INPUT_TYPES: Vocabulary = &[
    ("string", "text"),
    ("integer", "a whole number"),
    ("decimal", "an exact number"),
    ("boolean", "true or false"),
    ("date", "a day"),
    ("datetime", "a day and a time"),
    ("reference", "a record, which needs `model`"),
];

pub(super) const STEPS: Vocabulary = &[
    ("set", "writes fields, each followed by its onChange"),
    ("click", "presses a button"),
    ("add", "adds a line to a collection"),
    ("remove", "takes a line out of its collection"),
    ("save", "runs onSave, saves and reloads"),
    ("run", "runs a hook or a chain again"),
    ("commit", "leaves a line now"),
];

pub(super) const CLICK: Vocabulary = &[("at", "the line that has the button"), ("button", "the button's name")];
pub(super) const RUN: Vocabulary =
    &[("at", "the line to run it on"), ("chain", "a hook, or a chain of the line's form")];
pub(super) const ANSWERS: Vocabulary = &[("accept", "says yes and goes on"), ("refuse", "says no and ends the run")];
pub(super) const BOOLEANS: Vocabulary = &[("true", ""), ("false", "")];

pub(super) const SCENARIO: Vocabulary = &[
    ("name", "what the test shows"),
    ("run", "the procedure to run"),
    ("id", "the record to run it on"),
    ("inputs", "the procedure's inputs"),
    ("as", "the user's login"),
    ("agent", "the agent's code"),
    ("now", "the instant on the clock"),
    ("given", "records laid over data/"),
    ("answers", "accept or refuse, for each question in turn"),
    ("approve", "false declines the approval card"),
    ("skip_java", "passes over Java steps that have no stand-in"),
    ("open_form", "unsaved edits in the form beside the chat"),
    ("meanwhile", "someone else's changes while a question waits"),
    ("playbook", "the playbook to submit"),
    ("room", "its owner, principal, agent mode and layers"),
    ("select", "the lines of each task"),
    ("submit", "who submits, and the form"),
    ("tenant", "each tool's reply or failure"),
    ("expect", "what the result must hold"),
];

pub(super) const LINE_SOURCES: Vocabulary = &[
    ("$line.ref", "the line's catalogue reference"),
    ("$line.quantity", "how many were picked"),
    ("$line.price", "the catalogue's price"),
    ("$line.fields.", "one of the line's fields"),
];
