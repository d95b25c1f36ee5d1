//! A submit guard, with its rules of who submits, and the policies that it may name.

use std::fmt;

use greenroom_source::yaml::{Fields, Node, Reader};
use greenroom_source::{Diagnostic, Spanned};

use super::{Condition, Field, flag, list_of, map_of, required_text};

#[derive(Clone, Debug, Default)]
pub(crate) struct Guard {
    pub(crate) form: Vec<Field>,
    pub(crate) confirm: bool,
    pub(crate) policies: Vec<Spanned<String>>,
    /// Without any, a person in the room submits, even anonymously.
    pub(crate) rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) who: Spanned<Who>,
    pub(crate) when: Option<Condition>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Who {
    Owner,
    Principal,
    Approver,
    Role(String),
    Agent,
}

#[derive(Clone, Debug)]
pub(crate) struct Policy {
    pub(crate) when: Condition,
    pub(crate) message: String,
    pub(crate) then: Consequence,
}

#[derive(Clone, Debug)]
pub(crate) enum Consequence {
    Warn,
    Refuse,
    Approval(Spanned<Who>),
}

impl Guard {
    /// The `submit_guard` of a playbook or of the station.
    pub(super) fn read(reader: &mut Reader, owner: &Fields) -> Self {
        let known = ["form", "confirm", "guards", "submitted_by"];
        let Some(fields) = owner.get("submit_guard").and_then(|node| reader.fields(node, "a submit guard", &known))
        else {
            return Self::default();
        };
        Self {
            form: map_of(reader, &fields, "form", Field::read).into_values().collect(),
            confirm: flag(reader, &fields, "confirm"),
            policies: list_of(reader, &fields, "guards", |reader, node| {
                let fields = reader.fields(node, "an entry of `guards`", &["policy"])?;
                required_text(reader, &fields, "policy")
            }),
            rules: Rule::read_all(reader, &fields),
        }
    }
}

impl Rule {
    pub(super) fn read_all(reader: &mut Reader, owner: &Fields) -> Vec<Self> {
        let empty = |node: &Node| node.is_null() || node.as_list().is_some_and(<[Node]>::is_empty);
        if let Some(entry) = owner.entry("submitted_by").filter(|entry| empty(&entry.value)) {
            let message = "`submitted_by` has no rule: it could mean anyone, or no one";
            reader.report(
                Diagnostic::error("no_rules", entry.key.span.clone(), message).help("add a rule, or remove the key"),
            );
        }
        list_of(reader, owner, "submitted_by", Self::read)
    }

    fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        let fields = reader.fields(node, "a rule", &["who", "when"])?;
        let who = reader.required(&fields, "who").and_then(|node| Who::read(reader, node));
        let when = match fields.get("when") {
            Some(node) => Some(Condition::read(reader, node, false)?),
            None => None,
        };
        let who = who?;
        if who.value == Who::Agent && when.is_none() {
            let unconditional =
                Diagnostic::error("agent_without_when", who.span.clone(), "an agent may submit only under a condition");
            reader.report(unconditional.help("add a `when`, such as \"total <= 50 and agent.mode == 'autonomous'\""));
        }
        Some(Self { who, when })
    }
}

impl Who {
    fn read(reader: &mut Reader, node: &Node) -> Option<Spanned<Self>> {
        if node.as_map().is_some() {
            let fields = reader.fields(node, "`who`", &["role"])?;
            return Some(required_text(reader, &fields, "role")?.map(Self::Role));
        }
        let words = [
            ("owner", Self::Owner),
            ("principal", Self::Principal),
            ("user.approver", Self::Approver),
            ("agent", Self::Agent),
        ];
        Some(Spanned::new(reader.choice(node, "`who`", &words)?, node.span.clone()))
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Owner => f.write_str("the room's verified owner"),
            Self::Principal => f.write_str("the person who sent the agent"),
            Self::Approver => f.write_str("the user's approver"),
            Self::Role(role) => write!(f, "a user with the role {role}"),
            Self::Agent => f.write_str("the agent"),
        }
    }
}

impl Policy {
    pub(super) fn read(reader: &mut Reader, _name: &Spanned<String>, node: &Node) -> Option<Self> {
        let fields = reader.fields(node, "a policy", &["when", "message", "then"])?;
        let when = reader.required(&fields, "when").and_then(|node| Condition::read(reader, node, false));
        let message = required_text(reader, &fields, "message");
        let then = reader.required(&fields, "then").and_then(|node| Consequence::read(reader, node));
        Some(Self { when: when?, message: message?.value, then: then? })
    }
}

impl Consequence {
    fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        if node.as_map().is_none() {
            return reader.choice(node, "`then`", &[("warn", Self::Warn), ("refuse", Self::Refuse)]);
        }
        let fields = reader.fields(node, "`then`", &["approval"])?;
        let who = reader.required(&fields, "approval").and_then(|node| Who::read(reader, node))?;
        if who.value == Who::Agent {
            let unfit = Diagnostic::error("agent_approves", who.span.clone(), "an agent cannot give an approval");
            reader.report(unfit.help("name a person: `owner`, `principal`, `user.approver` or `{role: x}`"));
        }
        Some(Self::Approval(who))
    }
}
