//! A skill's report as text, for a terminal or a language model.

use std::fmt::{self, Display, Formatter};

use greenroom_procedures::{Answer, InputDeclaration, ReachedQuestion, interaction_key};
use greenroom_source::Problem;

use super::skills::{InspectedProcedure, SkillReport};

impl Display for SkillReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "# Skill {}: {}", self.name, self.title)?;
        if !self.enabled {
            writeln!(f, "It is off: no agent is given it.")?;
        }
        list(f, "Problems", self.problems.iter().map(problem))?;
        if self.procedures.is_empty() {
            let reason = if self.problems.is_empty() { "It has no procedures." } else { "No procedure is loaded." };
            writeln!(f, "{reason}")?;
        }
        self.procedures.iter().try_for_each(|one| procedure(f, one))
    }
}

fn procedure(f: &mut Formatter<'_>, InspectedProcedure { report, limits, .. }: &InspectedProcedure) -> fmt::Result {
    writeln!(f, "\n## {}: {}", report.name, report.title)?;
    let verdict = match (report.problems.is_empty(), report.stand_ins_needed.is_empty()) {
        (false, _) => "A run would refuse it.",
        (true, false) => "It matches its form, and can stop here for lack of a stand-in.",
        (true, true) => "It matches its form.",
    };
    writeln!(f, "{verdict}")?;
    if let (Some(form), Some(model)) = (&report.form, &report.model) {
        writeln!(f, "Opens {} {model} in {form}, through {}", if report.new { "a new" } else { "a" }, report.action)?;
    }
    report.when.iter().try_for_each(|when| writeln!(f, "When: {}", when.trim()))?;
    list(f, "Inputs", report.inputs.iter().map(input))?;
    list(f, "Steps", report.steps.iter())?;
    list(f, "What stops it", report.problems.iter().map(problem))?;
    list(f, "Warnings", report.warnings.iter().filter(|one| one.code != "missing_stand_in").map(problem))?;
    list(f, "Unanswered questions, which go to the user", report.unanswered.iter().map(question))?;
    list(f, "Answered questions", report.answered.iter().map(question))?;
    list(f, "Stand-ins needed", report.stand_ins_needed.iter())?;
    list(f, "Limits on its steps, which a run goes past", limits.iter())
}

fn list(f: &mut Formatter<'_>, heading: &str, items: impl Iterator<Item = impl Display>) -> fmt::Result {
    let mut items = items.peekable();
    if items.peek().is_some() {
        writeln!(f, "{heading}:")?;
    }
    items.try_for_each(|item| writeln!(f, "- {item}"))
}

fn input(input: &InputDeclaration) -> String {
    let model = input.model.as_ref().map(|model| format!(" to {model}")).unwrap_or_default();
    format!("{}: {}{model}{}", input.name, input.kind.as_str(), if input.required { ", required" } else { "" })
}

fn problem(problem: &Problem) -> String {
    let help = problem.help.as_ref().map(|help| format!("\n    help: {help}")).unwrap_or_default();
    format!("{}\n    at {}{help}", problem.message, problem.location)
}

/// As the key that would answer it.
fn question(question: &ReachedQuestion) -> String {
    let answer = match question.answer {
        Some(Answer::Accept) => ": accept",
        Some(Answer::Refuse) => ": refuse",
        None => "",
    };
    let conditions: String = question.conditions.iter().map(|condition| format!("\n    if {condition}")).collect();
    let (written, in_java) = match question.is_from_java {
        true => (None, format!("\n    Java asks \"{}\" at {}", question.message, question.location)),
        false => (Some(question.message.as_str()), String::new()),
    };
    format!("\"{}\"{answer}{conditions}{in_java}", interaction_key(&question.source, written))
}
