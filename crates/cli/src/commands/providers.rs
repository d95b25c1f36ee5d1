use std::env;
use std::io::{self, IsTerminal};

use greenroom_actions::NoParams;
use greenroom_assistant::chat::{KeyParams, LIST_MODELS, ListedModel, ListedModels, ModelChoice, SET_KEY};
use greenroom_source::did_you_mean;
use greenroom_workbench::ActionError;

use crate::output::{self, text};
use crate::{Exit, Outcome, Session, wrong_call};

const NONE: &str =
    "There is no language model. Describe a provider in ai/providers/NAME.yaml, with its `type` and its `models`.";

/// List the language models of ai/providers, or keep a provider's key; this contacts no one
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Put a key in the system's keychain; it is typed, or read from standard input
    Key {
        /// One of the provider's models
        model: String,
        /// The provider's address, to agree to it without being asked
        #[arg(long, value_name = "URL")]
        address: Option<String>,
    },
    /// Take a key out of the keychain
    Forget {
        /// One of the provider's models
        model: String,
    },
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let (model, key) = match args.action {
        None => {
            let root = session.workbench()?.root();
            session.show(LIST_MODELS, &NoParams {}, |all| {
                listing(all) + "\n\n" + &output::problems(root, &all.problems)
            })?;
            return Ok(Exit::Success);
        }
        Some(Action::Key { model, address }) => (choose(session, Some(&model), address.as_deref())?, Some(read_key()?)),
        Some(Action::Forget { model }) => {
            let ListedModel { code, address, .. } = find(session, Some(&model))?;
            (ModelChoice { code, address }, None)
        }
    };
    let done = if key.is_some() { "is in the keychain" } else { "is no longer in the keychain" };
    let message = format!("The key for {} {done}.", text(&model.address));
    let kept = session.call(SET_KEY, &KeyParams { model, key, keychain: true })?;
    if let Some(problem) = &kept.keychain_problem {
        let message = format!("{problem} Use the environment instead: `greenroom providers` names the variables.");
        return Err(ActionError::new("keychain", message));
    }
    session.print(&kept, |_| message);
    Ok(Exit::Success)
}

fn listing(all: &ListedModels) -> String {
    let row = |model: &ListedModel| {
        let own = || format!("{} with {}", model.key_variable, model.address_variable);
        let variables = model.vendor_variable.clone().unwrap_or_else(own);
        vec![text(&model.code), text(&model.address), text(&variables) + if model.has_key { " (set)" } else { "" }]
    };
    if all.models.is_empty() {
        return NONE.to_owned();
    }
    output::table(&["Model", "Address", "Key in the environment"], all.models.iter().map(row))
}

fn find(session: &Session, code: Option<&str>) -> Result<ListedModel, ActionError> {
    let ListedModels { mut models, suggested, .. } = session.call(LIST_MODELS, &NoParams {})?;
    let code = code.map(str::to_owned).or(suggested).ok_or_else(|| ActionError::new("unknown_model", NONE))?;
    if let Some(index) = models.iter().position(|model| model.code == code) {
        return Ok(models.swap_remove(index));
    }
    let help = did_you_mean(&code, models.iter().map(|model| model.code.as_str()))
        .map_or_else(|| "`greenroom providers` lists them".to_owned(), |near| format!("did you mean `{near}`?"));
    Err(ActionError::new("unknown_model", format!("there is no language model `{code}`; {help}")))
}

/// The address comes from the user: in an option, in the environment, or by agreeing to the one that is shown.
pub fn choose(session: &Session, code: Option<&str>, address: Option<&str>) -> Result<ModelChoice, ActionError> {
    let model = find(session, code)?;
    let in_environment = || env::var(&model.address_variable).ok().filter(|address| !address.is_empty());
    if let Some(address) = address.map(str::to_owned).or_else(in_environment) {
        return Ok(ModelChoice { code: model.code, address });
    }
    let sent = format!(
        "`{}` is at {}, as {} says. It would be sent your messages, the agent's text, the records that the agent reads, and its key.",
        model.code, model.address, model.file
    );
    if !has_terminal(session) {
        return Err(wrong_call(format!("{sent} Nothing was sent. To agree, add `--address {}`.", model.address)));
    }
    anstream::eprintln!("{}", text(&sent));
    if !agrees("Use it?") {
        return Err(ActionError::new("declined", "Nothing was sent."));
    }
    Ok(ModelChoice { code: model.code, address: model.address })
}

pub fn has_terminal(session: &Session) -> bool {
    !session.is_json() && io::stdin().is_terminal() && io::stderr().is_terminal()
}

pub fn agrees(question: &str) -> bool {
    anstream::eprint!("{question} {} ", output::dim("[y/N]"));
    let mut line = String::new();
    io::stdin().read_line(&mut line).is_ok() && ["y", "yes"].contains(&line.trim().to_lowercase().as_str())
}

fn read_key() -> io::Result<String> {
    if io::stdin().is_terminal() {
        return rpassword::prompt_password("Key: ");
    }
    let mut line = String::new();
    io::stdin().read_line(&mut line).map(|_| line)
}
