use greenroom_access::{Actor, Agent, Agents, Users};
use greenroom_source::{Diagnostic, SourceFile};

pub const LOAN: &str = "example.lending.db.Loan";

pub fn users(text: &str) -> (Users, Vec<Diagnostic>) {
    Users::read(&SourceFile::detached("users.yaml", text))
}

pub fn agent(header: &str) -> (Option<Agent>, Vec<Diagnostic>) {
    Agent::read(&SourceFile::detached("agents/desk.md", format!("---\n{header}\n---\nYou lend books.\n")))
}

/// `kim`, who holds these roles, through the agent with this header.
pub fn kim(roles: &str, header: Option<&str>) -> Actor {
    let names: Vec<_> = roles.lines().filter_map(|line| Some(line.split_once(':')?.0.trim())).collect();
    let (users, problems) = users(&format!("users: {{ kim: {{ roles: {names:?} }} }}\nroles:\n{roles}"));
    assert_eq!(problems, []);
    let agents: Agents = header.map(|header| agent(header).0.expect("the agent reads").into()).into_iter().collect();
    users.actor(Some("kim"), &agents, header.map(|_| "desk")).expect("kim acts")
}

/// Each as its code and the text that it marks.
pub fn marks(problems: &[Diagnostic]) -> Vec<(&str, &str)> {
    problems.iter().map(|problem| (problem.code, problem.span.text())).collect()
}
