//! Rules that name what the workspace does not have.

use greenroom_application::{Application, Model};
use greenroom_script::{Dialect, Script};
use greenroom_source::{Diagnostic, Spanned};

use crate::{Agent, Agents, Grants, ModelPattern, Policy, RowRule, Users};

/// Skills are left to the caller, which knows them.
pub fn check(users: &Users, agents: &Agents, application: &Application) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for role in users.roles.values().chain(&users.refused_roles) {
        found.extend(check_grants(&role.permissions, application));
        found.extend(role.rows.iter().filter_map(|rule| check_row_rule(rule, application)));
        found.extend(role.fields.iter().filter_map(|rule| check_field(&rule.model, &rule.field, application)));
    }
    for agent in agents.to_check() {
        found.extend(check_grants(&agent.permissions, application));
        found.extend(check_audience(agent, users));
    }
    for policy in &agents.policies {
        found.extend(check_policy(policy, agents, application));
    }
    found
}

fn check_policy(policy: &Policy, agents: &Agents, application: &Application) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for code in policy.agents.iter().filter(|code| agents.get(code).is_none()) {
        let message = format!("no agent `{}` is loaded", code.value);
        let unknown = Diagnostic::warning("unknown_agent", code.span.clone(), message).help("name an agent's file");
        found.push(unknown.suggest(code, agents.iter().map(|agent| &agent.code)));
    }
    for kept in &policy.restrictions {
        match find_model(&kept.model, application) {
            Ok(_) => found.extend(kept.fields.iter().filter_map(|field| check_field(&kept.model, field, application))),
            Err(unknown) => found.push(unknown),
        }
    }
    found
}

fn check_grants(grants: &Grants, application: &Application) -> Vec<Diagnostic> {
    grants.0.iter().filter_map(|(pattern, _)| find_model(pattern, application).err()).collect()
}

/// Any model that the pattern matches.
fn find_model<'a>(pattern: &Spanned<ModelPattern>, application: &'a Application) -> Result<&'a Model, Diagnostic> {
    let name = pattern.as_str();
    let found =
        application.model(name).or_else(|| application.models().find(|model| pattern.matches(&model.full_name)));
    found.map(AsRef::as_ref).ok_or_else(|| {
        let unknown = |message| Diagnostic::warning("unknown_model", pattern.span.clone(), message);
        if pattern.is_wildcard() {
            return unknown(format!("no model is in `{name}`"))
                .help("a wildcard leaves out the packages below its own");
        }
        unknown(format!("the application has no model `{name}`, so this rule has no effect"))
            .help("name a model, a package followed by `.*`, or `*`")
            .suggest(name, application.models().map(|model| &model.name))
    })
}

fn check_row_rule(rule: &RowRule, application: &Application) -> Option<Diagnostic> {
    let text = rule.condition.trim_start();
    let script = text.strip_prefix("eval:").unwrap_or(text);
    let offset = rule.condition.len() - script.len();
    let (model, script) = match (find_model(&rule.model, application), Script::parse(Dialect::Groovy, script)) {
        (Ok(model), Ok(script)) => (model, script),
        (Err(unknown), _) => return Some(unknown),
        (_, Err(error)) => {
            let place = error.range.map(|range| rule.condition.span_of(offset + range.start..offset + range.end));
            let invalid =
                Diagnostic::error("invalid_script", place.unwrap_or(rule.condition.span.clone()), error.message);
            return Some(invalid.help("a row condition is a Groovy expression on the record's fields"));
        }
    };
    let references = script.references();
    let unknown = references.iter().map(|reference| reference.root()).find(|root| {
        root.name.starts_with(char::is_lowercase)
            && root.arguments.is_none()
            && !["java", "com", "org"].contains(&root.name.as_str())
            && application.field_at(model, &root.name).is_none()
    });
    let unknown = unknown.filter(|_| !rule.model.is_wildcard())?;
    let place = rule.condition.span_of(offset + unknown.range.start..offset + unknown.range.end);
    let message = format!("{} has no field `{}`, which reads as null", model.name, unknown.name);
    let warning = Diagnostic::warning("unknown_field", place, message).help("name the record's fields without `self.`");
    Some(warning.suggest(&unknown.name, model.fields().map(|field| &field.name)))
}

fn check_field(
    pattern: &Spanned<ModelPattern>,
    field: &Spanned<String>,
    application: &Application,
) -> Option<Diagnostic> {
    let model = match find_model(pattern, application) {
        Ok(model) => model,
        Err(unknown) => return Some(unknown),
    };
    let (span, field) = (field.span.clone(), field.as_str());
    let mut matched = application.models().filter(|model| pattern.matches(&model.full_name));
    if matched.any(|model| model.field(field).is_some() || model.custom_field(field).is_some()) {
        return None;
    }
    let message = format!("{} has no field `{field}`, so this rule has no effect", model.name);
    let unknown = Diagnostic::warning("unknown_field", span, message).help("name one of its fields");
    Some(unknown.suggest(field, model.fields().map(|field| &field.name)))
}

fn check_audience(agent: &Agent, users: &Users) -> Vec<Diagnostic> {
    let unknown = |kind: &str, code, name: &Spanned<String>, known: Vec<&String>| {
        let warning =
            Diagnostic::warning(code, name.span.clone(), format!("users.yaml has no {kind} `{}`", name.value));
        (!known.contains(&&name.value)).then(|| warning.help("declare it there to act as it").suggest(name, known))
    };
    let roles = agent.roles.iter().filter_map(|name| {
        unknown("role", "unknown_role", name, users.roles.keys().chain(&users.stored_roles).collect())
    });
    let logins =
        agent.users.iter().filter_map(|name| unknown("user", "unknown_user", name, users.users.keys().collect()));
    roles.chain(logins).collect()
}
