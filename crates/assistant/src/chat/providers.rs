//! Reading `ai/providers/<code>.yaml`.

use std::sync::Arc;
use std::time::Duration;

use greenroom_project::Snapshot;
use greenroom_remote::Address;
use greenroom_source::yaml::{self, Fields, Node, Reader};
use greenroom_source::{Diagnostic, Severity, SourceFile};

use super::tuning::{AgentSettings, Tuning};

const KEYS: [&str; 10] =
    ["format", "code", "name", "sortOrder", "type", "baseUrl", "isEnabled", "isInternal", "sync", "models"];

const MODEL_KEYS: [&str; 22] = [
    "code",
    "name",
    "sortOrder",
    "isEnabled",
    "isDefault",
    "isInternal",
    "modelId",
    "type",
    "supportsTools",
    "supportsReasoning",
    "supportsVision",
    "supportsPdf",
    "pdfAsImages",
    "maxInputTokens",
    "maxOutputTokens",
    "embeddingDimensions",
    "timeoutMs",
    "rateLimit",
    "temperature",
    "reasoningEffort",
    "useResponsesApi",
    "backgroundServiceTier",
];

const KINDS: [(&str, Kind); 7] = [
    ("OPENAI", Kind::OpenAi),
    ("ANTHROPIC", Kind::Anthropic),
    ("GOOGLE", Kind::Google),
    ("GEMINI", Kind::Google),
    ("MISTRAL", Kind::Mistral),
    ("OLLAMA", Kind::Ollama),
    ("CUSTOM", Kind::Custom),
];

/// As long as Axelor lets a chat's run last.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(300);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    OpenAi,
    Anthropic,
    Google,
    Mistral,
    Ollama,
    /// Any server that speaks OpenAI's format.
    Custom,
}

impl Kind {
    fn usual_address(self) -> Option<Address> {
        let url = match self {
            Self::OpenAi => "https://api.openai.com/v1",
            Self::Anthropic => "https://api.anthropic.com/v1",
            Self::Google => "https://generativelanguage.googleapis.com/v1beta",
            Self::Mistral => "https://api.mistral.ai/v1",
            Self::Ollama => "http://localhost:11434",
            Self::Custom => return None,
        };
        Address::parse(url).ok()
    }
}

pub(super) struct Provider {
    pub(super) code: String,
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) address: Address,
    pub(super) file: String,
}

impl Provider {
    /// Where the vendor's own tools keep its key. That key is for the vendor's own address alone.
    pub(super) fn vendor_variable(&self) -> Option<&'static str> {
        let variable = match self.kind {
            Kind::OpenAi => "OPENAI_API_KEY",
            Kind::Anthropic => "ANTHROPIC_API_KEY",
            Kind::Google => "GEMINI_API_KEY",
            Kind::Mistral => "MISTRAL_API_KEY",
            Kind::Ollama | Kind::Custom => return None,
        };
        (self.kind.usual_address().as_ref() == Some(&self.address)).then_some(variable)
    }
}

pub(super) struct LanguageModel {
    /// As `provider/model`.
    pub(super) code: String,
    pub(super) name: String,
    /// What its provider calls it.
    pub(super) id: String,
    pub(super) provider: Arc<Provider>,
    pub(super) is_default: bool,
    pub(super) uses_responses_api: bool,
    /// For one whole reply.
    pub(super) timeout: Duration,
    pub(super) tuning: Tuning,
}

/// Only warnings: no procedure needs a provider, and an application may bring files that only its server can use.
pub fn diagnostics(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let mut of_agents = Reader::new();
    for agent in snapshot.agents.iter() {
        AgentSettings::read(&mut of_agents, Some(agent));
    }
    let mut found = [read_all(snapshot).1, of_agents.finish()].concat();
    found.iter_mut().for_each(|diagnostic| diagnostic.severity = Severity::Warning);
    found
}

/// The enabled models that can chat and call tools.
pub(super) fn models(snapshot: &Snapshot) -> Vec<LanguageModel> {
    read_all(snapshot).0
}

fn read_all(snapshot: &Snapshot) -> (Vec<LanguageModel>, Vec<Diagnostic>) {
    let (mut models, mut diagnostics) = (Vec::<LanguageModel>::new(), Vec::new());
    for file in &snapshot.provider_files {
        let mut reader = Reader::new();
        let read = match yaml::parse(file) {
            Ok(root) => read_provider(&mut reader, file, &root).unwrap_or_default(),
            Err(broken) => {
                reader.report(broken);
                Vec::new()
            }
        };
        let found = reader.finish();
        let is_usable = found.iter().all(|problem| !problem.is_error() || problem.code == "unknown_key");
        diagnostics.extend(found);
        for model in read.into_iter().filter(|_| is_usable) {
            if let Some(earlier) = models.iter().find(|earlier| earlier.code == model.code) {
                let message =
                    format!("the model `{}` is ignored: {} has it already", model.code, earlier.provider.file);
                diagnostics.push(Diagnostic::warning("duplicate_model", file.start(), message));
            } else {
                models.push(model);
            }
        }
    }
    (models, diagnostics)
}

fn read_provider(reader: &mut Reader, file: &Arc<SourceFile>, root: &Node) -> Option<Vec<LanguageModel>> {
    let is_secret = |key: &&str| ["key", "token", "secret"].iter().any(|end| key.to_lowercase().ends_with(end));
    let written = root.as_map().unwrap_or_default().iter().map(|entry| entry.key.as_str());
    let secrets: Vec<&str> = written.filter(is_secret).collect();
    for key in &secrets {
        // Not at its own line, which a report would print.
        let message = format!("`{key}` is ignored: a key is never read from a file");
        let help = "remove it and revoke that key; give a new one in the environment or the keychain";
        reader.report(Diagnostic::warning("key_in_file", file.start(), message).help(help));
    }
    let fields = reader.fields(root, "a provider", &[&KEYS[..], &secrets].concat())?;
    if flag(reader, &fields, "isEnabled") == Some(false) {
        return None;
    }
    let kind = reader.required(&fields, "type").and_then(|node| read_kind(reader, node))?;
    let address = match kind.usual_address().filter(|_| fields.get("baseUrl").is_none()) {
        Some(usual) => usual,
        None => reader.required(&fields, "baseUrl").and_then(|node| read_address(reader, node, kind))?,
    };
    let stem = || file.path().file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let code = text(reader, &fields, "code").unwrap_or_else(stem);
    let name = text(reader, &fields, "name").unwrap_or_else(|| code.clone());
    let provider = Arc::new(Provider { code, name, kind, address, file: file.name().to_owned() });
    let nodes = reader.list(fields.get("models")?, "`models`")?;
    Some(nodes.iter().filter_map(|node| read_model(reader, node, &provider)).collect())
}

fn read_kind(reader: &mut Reader, node: &Node) -> Option<Kind> {
    let known = KINDS.iter().find(|(name, _)| node.as_text().is_some_and(|word| word.eq_ignore_ascii_case(name)));
    known.map(|(_, kind)| *kind).or_else(|| reader.choice(node, "`type`", &KINDS))
}

/// A vendor's bare host stands for its API's version, which the vendors' own clients add too.
fn read_address(reader: &mut Reader, node: &Node, kind: Kind) -> Option<Address> {
    let address = Address::parse(&reader.text(node, "`baseUrl`")?)
        .map_err(|problem| reader.report(Diagnostic::error("invalid_address", node.span.clone(), problem)))
        .ok()?;
    match kind.usual_address().filter(|_| address.url().path() == "/") {
        Some(usual) => Address::parse(&format!("{address}{}", usual.url().path())).ok(),
        None => Some(address),
    }
}

fn read_model(reader: &mut Reader, node: &Node, provider: &Arc<Provider>) -> Option<LanguageModel> {
    let fields = reader.fields(node, "a model", &MODEL_KEYS)?;
    let id = text(reader, &fields, "modelId");
    let written = text(reader, &fields, "code").or_else(|| id.clone());
    let Some(written) = written else { return reader.required(&fields, "modelId").and(None) };
    let own = written.strip_prefix(&format!("{}/", provider.code)).unwrap_or(&written);
    let timeout = fields.get("timeoutMs").and_then(|node| reader.integer(node, "`timeoutMs`"));
    let timeout = timeout.and_then(|milliseconds| u64::try_from(milliseconds).ok()).filter(|limit| *limit > 0);
    let model = LanguageModel {
        code: format!("{}/{own}", provider.code),
        name: text(reader, &fields, "name").unwrap_or_else(|| own.to_owned()),
        id: id.unwrap_or_else(|| own.to_owned()),
        provider: Arc::clone(provider),
        is_default: flag(reader, &fields, "isDefault").unwrap_or(false),
        uses_responses_api: flag(reader, &fields, "useResponsesApi").unwrap_or(false),
        timeout: timeout.map_or(DEFAULT_TIMEOUT, Duration::from_millis),
        tuning: Tuning::read(reader, node),
    };
    let chats = text(reader, &fields, "type").is_none_or(|kind| kind.eq_ignore_ascii_case("chat"));
    let is_fit = ["isEnabled", "supportsTools"].iter().all(|key| flag(reader, &fields, key) != Some(false));
    (chats && is_fit).then_some(model)
}

fn text(reader: &mut Reader, fields: &Fields, key: &str) -> Option<String> {
    reader.text(fields.get(key)?, &format!("`{key}`")).map(|text| text.value)
}

fn flag(reader: &mut Reader, fields: &Fields, key: &str) -> Option<bool> {
    reader.boolean(fields.get(key)?, &format!("`{key}`"))
}
