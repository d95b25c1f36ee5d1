//! The questions and refusals in a procedure's Java. Finding them parses that Java, so `check` does not.

use std::collections::HashSet;

use greenroom_application::{JavaPoint, PointKind};
use greenroom_runtime::Request;
use greenroom_sessions::QuestionKind;

use super::{Checked, ReachedQuestion};

pub struct ReachedJava {
    /// The action that calls the Java.
    pub source: String,
    /// Each `if` on the way to that action.
    pub conditions: Vec<String>,
    pub point: JavaPoint,
}

impl Checked<'_> {
    /// A refusal comes once, and a question once for each action that can ask it.
    pub fn reached_java(&self, request: &Request) -> Vec<ReachedJava> {
        let Some(survey) = &self.survey else { return Vec::new() };
        let (mut reached, mut seen) = (Vec::new(), HashSet::new());
        for step in survey.reach(&survey.application).points.iter().filter(|step| step.kind == PointKind::Java) {
            // A call that is written in the chain goes by its method, without its arguments.
            let source = if step.action.starts_with(&step.message) { step.message.as_str() } else { step.action };
            for point in request.java_points(source, &step.message) {
                let asker = (point.kind == PointKind::Alert).then(|| source.to_owned());
                if seen.insert((asker, point.location.file.clone(), point.location.line, point.message.clone())) {
                    let conditions = step.conditions.iter().map(|condition| (*condition).to_owned()).collect();
                    reached.push(ReachedJava { source: source.to_owned(), conditions, point });
                }
            }
        }
        reached
    }

    /// Adds Java's questions to the written ones. Only the name of its action answers one.
    pub fn with_java_questions(mut self, request: &Request) -> Self {
        let alerts = self.reached_java(request).into_iter().filter(|reached| reached.point.kind == PointKind::Alert);
        for ReachedJava { source, conditions, point } in alerts {
            let entry = self.procedure.interaction_for(&source, None);
            self.questions.push(ReachedQuestion {
                kind: QuestionKind::Alert,
                source,
                message: point.words(),
                is_from_java: true,
                conditions,
                location: point.location,
                answer: entry.map(|entry| entry.answer),
                key: entry.map(|entry| entry.key.value.clone()),
            });
        }
        self
    }
}
