//! The questions that procedures can reach and leave to the user, with what real runs made of them.

use greenroom_actions::{ActionError, ActionId, NoParams};
use greenroom_procedures::{Checked, ReachedQuestion, check};
use greenroom_project::Context;
use greenroom_sessions::QuestionKind;
use greenroom_source::{Diagnostic, Location, Problem};
use greenroom_store::{MetQuestion, QuestionTally};
use serde::Serialize;
use ts_rs::TS;

pub const LIST_QUESTIONS: ActionId<NoParams, OpenQuestions> = ActionId::new("inbox/questions");

#[derive(Default, Serialize, TS)]
pub struct OpenQuestions {
    /// Those that runs met most come first.
    pub questions: Vec<OpenQuestion>,
    /// The `interactions` keys that overlap, or no longer match a question.
    pub keys: Vec<Problem>,
    /// Why some procedures could not be loaded, so that their questions are not known.
    pub unloaded: Vec<Problem>,
}

#[derive(Serialize, TS)]
pub struct OpenQuestion {
    pub skill: String,
    pub procedure: String,
    pub title: String,
    pub kind: QuestionKind,
    /// The action's name, or the button's for a prompt.
    pub source: String,
    /// As its definition writes it. Absent when code raises it.
    pub message: Option<String>,
    /// The words of each question in the source's Java. One key answers them all.
    pub in_java: Vec<String>,
    pub location: Option<Location>,
    /// Each `if` on the way to it.
    pub conditions: Vec<String>,
    /// The words that a user last read. They may hold a record's values, so only an administrator gets them.
    pub last_shown: Option<String>,
    pub tally: QuestionTally,
}

type Met = (MetQuestion, QuestionTally);

pub(super) fn list(cx: &Context, _: NoParams) -> Result<OpenQuestions, ActionError> {
    let (snapshot, met) = (cx.snapshot(), met_questions(cx)?);
    let mut open = OpenQuestions { unloaded: snapshot.unloaded_procedures(), ..OpenQuestions::default() };
    let procedures = snapshot.enabled_skills().flat_map(|skill| skill.procedures.iter().map(move |it| (skill, it)));
    snapshot.examine(cx.now(), |request| {
        for (skill, procedure) in procedures {
            let checked = check(procedure, &snapshot.application, &snapshot.stand_ins).with_java_questions(request);
            let is_own = |(question, _): &&Met| question.skill == skill.name && question.procedure == *procedure.name;
            open.questions.extend(unanswered(&skill.name, &checked, &met.iter().filter(is_own).collect::<Vec<_>>()));
            let is_on_key = |found: &&Diagnostic| {
                let at = found.span.range().start;
                procedure.interactions.iter().any(|entry| entry.key.span.range().contains(&at))
            };
            open.keys.extend(checked.diagnostics.iter().filter(is_on_key).map(Diagnostic::problem));
        }
    })?;
    if !cx.actor()?.sees_everything() {
        open.questions.iter_mut().for_each(|question| question.last_shown = None);
    }
    open.questions.sort_by_key(|question| std::cmp::Reverse(question.tally.met));
    Ok(open)
}

fn met_questions(cx: &Context) -> Result<Vec<Met>, ActionError> {
    if !cx.store_path().exists() {
        return Ok(Vec::new());
    }
    Ok(cx.store()?.question_tallies(cx.now().timestamp())?)
}

fn unanswered(skill: &str, checked: &Checked, met: &[&Met]) -> Vec<OpenQuestion> {
    let procedure = checked.procedure;
    let question = |source: &str, message: Option<&str>| {
        let met = met.iter().find(|(met, _)| met.source == source && met.message.as_deref() == message);
        OpenQuestion {
            skill: skill.to_owned(),
            procedure: procedure.name.value.clone(),
            title: procedure.title.clone(),
            kind: QuestionKind::Alert,
            source: source.to_owned(),
            message: message.map(str::to_owned),
            in_java: Vec::new(),
            location: None,
            conditions: Vec::new(),
            last_shown: met.map(|(met, _)| met.displayed.clone()),
            tally: met.map(|(_, tally)| *tally).unwrap_or_default(),
        }
    };
    let (in_java, written): (Vec<&ReachedQuestion>, Vec<_>) =
        checked.questions.iter().filter(|reached| reached.answer.is_none()).partition(|reached| reached.is_from_java);
    let written = written.into_iter().map(|reached| OpenQuestion {
        kind: reached.kind,
        location: Some(reached.location.clone()),
        conditions: reached.conditions.clone(),
        ..question(&reached.source, Some(&reached.message))
    });
    let from_java = in_java.chunk_by(|one, next| one.source == next.source).map(|all| OpenQuestion {
        in_java: all.iter().map(|reached| reached.message.clone()).collect(),
        location: Some(all[0].location.clone()),
        conditions: all[0].conditions.clone(),
        ..question(&all[0].source, None)
    });
    let from_other_code = met
        .iter()
        .filter(|(met, _)| met.message.is_none() && procedure.interaction_for(&met.source, None).is_none())
        .filter(|(met, _)| in_java.iter().all(|reached| reached.source != met.source))
        .map(|(met, _)| question(&met.source, None));
    written.chain(from_java).chain(from_other_code).collect()
}
