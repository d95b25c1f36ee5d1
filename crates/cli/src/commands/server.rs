use std::io::{self, IsTerminal};

use greenroom_actions::NoParams;
use greenroom_servers::managing::{
    ADD_SERVER, CHECK_SERVER, DisposableParams, KeptSecret, LIST_SERVERS, MARK_DISPOSABLE, NewServer, REMOVE_SERVER,
    SET_SECRET, SecretParams, SecretPlace, ServerCheck, ServerList, ServerParams, ServerView,
};
use greenroom_workbench::ActionError;

use crate::output::{self, text};
use crate::{Exit, Outcome, Session, wrong_call};

/// Add, list and remove the real servers to pull from and verify against
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// List the servers, without contacting any
    List,
    /// Add a server, without contacting it; a terminal is asked for its secret
    Add {
        /// Such as staging
        name: String,
        /// The application's base URL
        url: String,
        /// Sign in as this user, with a password [default: use an API key]
        #[arg(long, value_name = "USER")]
        login: Option<String>,
        /// For a server with several tenants
        #[arg(long, value_name = "ID")]
        tenant: Option<String>,
        /// How long to wait for each reply [default: 60]
        #[arg(long, value_name = "SECONDS")]
        timeout: Option<u32>,
    },
    /// Put its API key or password in the system's keychain, from the terminal or standard input
    Secret { name: String },
    /// Sign in, and say as whom
    Check { name: String },
    /// Allow `verify` to change its records
    Disposable {
        name: String,
        /// Its name again, where there is no terminal to type it in
        #[arg(long, value_name = "NAME", conflicts_with = "no")]
        confirm: Option<String>,
        /// Take the mark away
        #[arg(long)]
        no: bool,
    },
    /// Forget it, and delete its secret from the keychain
    Remove { name: String },
}

pub fn run(session: &Session, args: Args) -> Outcome {
    match args.verb.unwrap_or(Verb::List) {
        Verb::List => drop(session.show(LIST_SERVERS, &NoParams {}, list)?),
        Verb::Add { name, url, login, tenant, timeout } => {
            add(session, &NewServer { name, url, user: login, tenant, timeout_seconds: timeout })?;
        }
        Verb::Secret { name } => secret(session, name)?,
        Verb::Check { name } => {
            ask_missing_secret(session, &name)?;
            session.show(CHECK_SERVER, &ServerParams { server: name }, signed_in)?;
        }
        Verb::Disposable { name, confirm, no } => {
            let typed_name = if no { None } else { Some(confirm.map_or_else(|| typed_name(session, &name), Ok)?) };
            session.show(MARK_DISPOSABLE, &DisposableParams { server: name, typed_name }, |server| {
                let state = if server.disposable { "is disposable: `verify` may change it" } else { "is only read" };
                format!("`{}` {state}.", server.name)
            })?;
        }
        Verb::Remove { name } => {
            session.show(REMOVE_SERVER, &ServerParams { server: name.clone() }, |_| format!("Removed `{name}`."))?;
        }
    }
    Ok(Exit::Success)
}

/// Where no secret is kept, a person at the terminal gives one for this command alone.
pub fn ask_missing_secret(session: &Session, name: &str) -> Result<(), ActionError> {
    let lacking = known(session, name)?.filter(|server| server.secret == SecretPlace::Missing);
    if let Some(server) = lacking.filter(|_| has_terminal(session)) {
        let password = prompt(&server, "")?;
        session.call(SET_SECRET, &SecretParams { server: server.name, password, keychain: false })?;
    }
    Ok(())
}

fn add(session: &Session, new: &NewServer) -> Result<(), ActionError> {
    let mut server = session.call(ADD_SERVER, new)?;
    let mut lines = vec![format!("Added `{}`, at {}. It has not been contacted.", server.name, text(&server.url))];
    if server.secret == SecretPlace::Missing && has_terminal(session) {
        let password = prompt(&server, " (Enter to give it later)")?;
        if !password.is_empty() {
            let kept = keep(session, server.name, password)?;
            lines.extend(kept.keychain_problem.as_deref().map(output::warn));
            server = kept.server;
        }
    }
    lines.push(match server.secret {
        SecretPlace::Keychain | SecretPlace::Environment => {
            format!("Try it with `greenroom server check {}`.", server.name)
        }
        SecretPlace::Memory => without_keychain(&server),
        SecretPlace::Missing => {
            format!(
                "Give its {} with `greenroom server secret {}`, or set {}.",
                kind(&server),
                server.name,
                variables(&server)
            )
        }
    });
    session.print(&server, |_| lines.join("\n"));
    Ok(())
}

fn secret(session: &Session, name: String) -> Result<(), ActionError> {
    let password = match known(session, &name)? {
        Some(server) if io::stdin().is_terminal() => prompt(&server, "")?,
        Some(_) => line()?,
        // The action says that there is no such server.
        None => String::new(),
    };
    let KeptSecret { server, keychain_problem } = keep(session, name, password)?;
    if let Some(problem) = keychain_problem {
        return Err(ActionError::new("keychain", format!("{problem} {}", without_keychain(&server))));
    }
    session.print(&server, |server| format!("The {} of `{}` is in the keychain.", kind(server), server.name));
    Ok(())
}

fn keep(session: &Session, server: String, password: String) -> Result<KeptSecret, ActionError> {
    session.call(SET_SECRET, &SecretParams { server, password, keychain: true })
}

fn known(session: &Session, name: &str) -> Result<Option<ServerView>, ActionError> {
    Ok(session.call(LIST_SERVERS, &NoParams {})?.servers.into_iter().find(|server| server.name == name))
}

fn typed_name(session: &Session, name: &str) -> Result<String, ActionError> {
    let Some(server) = known(session, name)? else { return Ok(String::new()) };
    if !has_terminal(session) {
        return Err(wrong_call("there is no terminal in which to type the server's name; give it with --confirm NAME"));
    }
    anstream::eprintln!("`verify` will really change records on {}, and cannot undo it.", text(&server.url));
    anstream::eprint!("Type the server's name if it is a copy that may be spoiled: ");
    line()
}

fn has_terminal(session: &Session) -> bool {
    !session.is_json() && io::stdin().is_terminal() && io::stderr().is_terminal()
}

fn prompt(server: &ServerView, hint: &str) -> Result<String, ActionError> {
    let whose = server.user.as_ref().map(|user| format!(" of {}", text(user))).unwrap_or_default();
    Ok(rpassword::prompt_password(format!("The {}{whose} for {}{hint}: ", kind(server), text(&server.url)))?)
}

/// Spaces may be part of a password, so only the line's end is dropped.
fn line() -> Result<String, ActionError> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    Ok(line.trim_end_matches(['\r', '\n']).to_owned())
}

fn kind(server: &ServerView) -> &'static str {
    if server.user.is_some() { "password" } else { "API key" }
}

fn variables(server: &ServerView) -> String {
    format!("{} with {}={}", server.variables.0, server.variables.1, text(&server.url))
}

fn without_keychain(server: &ServerView) -> String {
    format!("The {} was not kept. Type it when a command asks, or set {}.", kind(server), variables(server))
}

fn list(ServerList { servers }: &ServerList) -> String {
    if servers.is_empty() {
        return "No server yet. Add one with `greenroom server add NAME URL`.".to_owned();
    }
    let row = |server: &ServerView| {
        let login = server.user.as_ref().map_or_else(|| "API key".to_owned(), text);
        let usage = if server.disposable { "disposable" } else { "read only" };
        vec![server.name.clone(), text(&server.url), login, text(&server.secret), usage.to_owned()]
    };
    output::table(&["Server", "Address", "Signs in with", "Secret", "Use"], servers.iter().map(row))
}

fn signed_in(check: &ServerCheck) -> String {
    let application = check.application.as_ref().map(|name| format!(" to {}", text(name))).unwrap_or_default();
    let platform = check.platform.as_ref().map(|it| format!(", on Axelor {}", text(it))).unwrap_or_default();
    let login = check.login.as_ref().map(|login| format!(" as {}", text(login))).unwrap_or_default();
    format!("{}{application}{login}{platform}.", output::good("Signed in"))
}
