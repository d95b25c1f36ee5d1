//! The request settings from a model's entry and an agent's file.

use genai::chat::ReasoningEffort;
use greenroom_access::Agent;
use greenroom_source::front_matter;
use greenroom_source::yaml::{Node, Reader};

const DEFAULT_STEPS: u32 = 12;
const MOST_STEPS: u32 = 50;

#[derive(Clone, Default)]
pub(super) struct Tuning {
    pub(super) temperature: Option<f64>,
    pub(super) max_output_tokens: Option<u32>,
    pub(super) reasoning_effort: Option<ReasoningEffort>,
}

impl Tuning {
    pub(super) fn read(reader: &mut Reader, map: &Node) -> Self {
        let effort = |word: &str| ReasoningEffort::from_keyword(&word.to_lowercase());
        let number = |word: &str| word.parse::<f64>().ok().filter(|number| number.is_finite());
        Self {
            temperature: parsed(reader, map, "temperature", "0.2", number),
            max_output_tokens: parsed(reader, map, "maxOutputTokens", "4096", |word| word.parse().ok()),
            reasoning_effort: parsed(reader, map, "reasoningEffort", "LOW", effort),
        }
    }

    pub(super) fn over(&self, base: &Self) -> Self {
        Self {
            temperature: self.temperature.or(base.temperature),
            max_output_tokens: self.max_output_tokens.or(base.max_output_tokens),
            reasoning_effort: self.reasoning_effort.clone().or_else(|| base.reasoning_effort.clone()),
        }
    }
}

/// The keys of an agent's file that grant nothing.
pub(super) struct AgentSettings {
    pub(super) model: Option<String>,
    /// How often the model may be asked for one message.
    pub(super) max_steps: u32,
    pub(super) tuning: Tuning,
}

impl AgentSettings {
    pub(super) fn of(agent: Option<&Agent>) -> Self {
        Self::read(&mut Reader::new(), agent)
    }

    pub(super) fn read(reader: &mut Reader, agent: Option<&Agent>) -> Self {
        let Some(header) = agent.and_then(|agent| front_matter(agent.span.file()).ok()?.header) else {
            return Self { model: None, max_steps: DEFAULT_STEPS, tuning: Tuning::default() };
        };
        let steps = parsed(reader, &header, "maxSteps", "12", |word| word.parse::<u32>().ok().filter(|n| *n > 0));
        Self {
            model: header.get("model").and_then(Node::as_text).map(str::to_owned),
            max_steps: steps.unwrap_or(DEFAULT_STEPS).min(MOST_STEPS),
            tuning: Tuning::read(reader, &header),
        }
    }
}

fn parsed<T>(
    reader: &mut Reader,
    map: &Node,
    key: &str,
    example: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Option<T> {
    let node = map.get(key).filter(|node| !node.is_null())?;
    node.as_text().and_then(parse).or_else(|| {
        reader.wrong_shape(node, &format!("`{key}`"), &format!("a value such as {example}"), "correct it, or remove it")
    })
}
