//! From the user's choice to a model that may be asked, with its key.

use std::env;

use greenroom_actions::{ActionError, ActionId, Host, NoParams};
use greenroom_project::{Channel, Context};
use greenroom_remote::Address;
use greenroom_remote::secrets::{Secret, Slot};
use greenroom_source::{Problem, did_you_mean};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ModelChoice;
use super::client::Client;
use super::providers::{self, LanguageModel, Provider};
use super::tuning::AgentSettings;

pub const LIST_MODELS: ActionId<NoParams, ListedModels> = ActionId::new("chat/models");
pub const SET_KEY: ActionId<KeyParams, KeptKey> = ActionId::new("chat/set_key");

#[derive(Serialize, TS)]
#[ts(rename = "LanguageModels")]
pub struct ListedModels {
    pub models: Vec<ListedModel>,
    /// The agent's model, else the default one, else the first.
    pub suggested: Option<String>,
    /// Of the providers' files.
    pub problems: Vec<Problem>,
}

#[derive(Serialize, TS)]
#[ts(rename = "LanguageModel")]
pub struct ListedModel {
    pub code: String,
    pub name: String,
    pub provider: String,
    pub address: String,
    pub is_local: bool,
    pub file: String,
    /// In the environment or in memory. The keychain is opened only for a request.
    pub has_key: bool,
    pub key_variable: String,
    /// Must hold the address beside `key_variable`.
    pub address_variable: String,
    pub vendor_variable: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "ProviderKeyParams")]
pub struct KeyParams {
    pub model: ModelChoice,
    /// Null forgets the key.
    pub key: Option<String>,
    /// Otherwise it is forgotten when this process ends.
    pub keychain: bool,
}

#[derive(Serialize, TS)]
#[ts(rename = "KeptProviderKey")]
pub struct KeptKey {
    /// Why the keychain was left as it was.
    pub keychain_problem: Option<String>,
}

pub(super) fn list(cx: &Context, _: NoParams) -> Result<ListedModels, ActionError> {
    let (snapshot, settings) = (cx.snapshot(), AgentSettings::of(cx.actor()?.agent.as_deref()));
    let models = providers::models(snapshot);
    let own = models.iter().find(|model| Some(&model.code) == settings.model.as_ref());
    let suggested = own.or_else(|| models.iter().find(|model| model.is_default)).or(models.first());
    let problems = providers::diagnostics(snapshot);
    Ok(ListedModels {
        suggested: suggested.map(|model| model.code.clone()),
        models: models.iter().map(listed).collect(),
        problems: problems.iter().map(|problem| problem.problem()).collect(),
    })
}

fn listed(model: &LanguageModel) -> ListedModel {
    let provider = &model.provider;
    let (key_variable, address_variable) = slot(provider).variables();
    ListedModel {
        code: model.code.clone(),
        name: model.name.clone(),
        provider: provider.name.clone(),
        address: provider.address.to_string(),
        is_local: provider.address.is_loopback(),
        file: provider.file.clone(),
        has_key: key_at_hand(provider).is_ok_and(|key| key.is_some()),
        key_variable,
        address_variable,
        vendor_variable: provider.vendor_variable().map(str::to_owned),
    }
}

pub(super) fn set_key(cx: &Context, params: KeyParams) -> Result<KeptKey, ActionError> {
    require_user(cx, SET_KEY.id)?;
    let model = chosen(cx, &params.model)?;
    let slot = slot(&model.provider);
    let Some(key) = params.key else {
        slot.release();
        return Ok(KeptKey { keychain_problem: slot.delete_from_keychain().err().map(|error| error.to_string()) });
    };
    let key = key.trim();
    if key.is_empty() || !key.chars().all(|letter| letter.is_ascii_graphic()) {
        return Err(ActionError::new("no_key", "A key is one word, with no spaces. Paste it again."));
    }
    let key = Secret::new(key);
    let problem = if params.keychain { slot.write_keychain(&key).err() } else { None };
    slot.hold(key);
    Ok(KeptKey { keychain_problem: problem.map(|error| error.to_string()) })
}

/// Sends nothing yet.
pub(super) fn connect(cx: &Context, choice: &ModelChoice) -> Result<Client, ActionError> {
    let model = chosen(cx, choice)?;
    let key = key(&model.provider)?;
    Ok(Client::new(model, key))
}

fn chosen(cx: &Context, choice: &ModelChoice) -> Result<LanguageModel, ActionError> {
    let mut models = providers::models(cx.snapshot());
    let Some(index) = models.iter().position(|model| model.code == choice.code) else {
        let help = did_you_mean(&choice.code, models.iter().map(|model| model.code.as_str()))
            .map_or_else(|| "`greenroom providers` lists them".to_owned(), |near| format!("did you mean `{near}`?"));
        return Err(ActionError::new("unknown_model", format!("there is no language model `{}`; {help}", choice.code)));
    };
    let model = models.swap_remove(index);
    if Address::parse(&choice.address).ok().as_ref() != Some(&model.provider.address) {
        let message = format!(
            "`{}` is at {}, which is not the address that you agreed to, so nothing was sent. Check {}, and choose it again.",
            model.code, model.provider.address, model.provider.file
        );
        return Err(ActionError::new("address_changed", message));
    }
    Ok(model)
}

/// A skill's script can call any action, and must not choose where the records go. It always runs inside another.
pub(super) fn require_user(cx: &Context, action: &str) -> Result<(), ActionError> {
    if cx.calls().outermost() == action && cx.caller().channel != Channel::Mcp {
        return Ok(());
    }
    Err(ActionError::new("denied", "Only the user can chat with a model or choose its provider."))
}

fn slot(provider: &Provider) -> Slot<'_> {
    Slot { kind: "provider", name: &provider.code, address: &provider.address }
}

fn key_at_hand(provider: &Provider) -> Result<Option<Secret>, ActionError> {
    let own = slot(provider).at_hand().map_err(|error| ActionError::new("no_key", error))?;
    let of_vendor = || env::var(provider.vendor_variable()?).ok().map(Secret::new);
    let trimmed = own.or_else(of_vendor).map(|key| Secret::new(key.expose().trim()));
    Ok(trimmed.filter(|key| !key.expose().is_empty()))
}

/// Only a vendor is known to need one.
fn key(provider: &Provider) -> Result<Option<Secret>, ActionError> {
    if let Some(key) = key_at_hand(provider)? {
        return Ok(Some(key));
    }
    let kept = slot(provider).read_keychain();
    if let Ok(Some(key)) = kept {
        // Some keychains ask the user at every read.
        slot(provider).hold(key.clone());
        return Ok(Some(key));
    }
    let Some(variable) = provider.vendor_variable() else { return Ok(None) };
    let message = format!(
        "There is no key for {}. Give it where you choose the model or with `greenroom providers key`, or set {variable}. {}",
        provider.name,
        kept.err().map(|error| error.to_string()).unwrap_or_default()
    );
    Err(ActionError::new("no_key", message.trim_end()))
}
