//! How large a YAML document may be once its aliases are expanded.

use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::granit_parser::ErrorKind;
use serde_saphyr::{Error, ExternalMessageSource, Options};

const MAX_DEPTH: usize = 32;
const MAX_NODES: usize = 2_000_000;
const MAX_NODES_FROM_ALIASES: usize = 200_000;
const MAX_TEXT_MEGABYTES: usize = 32;

pub(super) fn impose(options: &mut Options) {
    options.alias_limits.max_total_replayed_events = MAX_NODES_FROM_ALIASES;
    if let Some(budget) = &mut options.budget {
        budget.max_depth = MAX_DEPTH;
        budget.max_nodes = MAX_NODES;
        budget.max_events = 2 * MAX_NODES;
        budget.max_total_scalar_bytes = MAX_TEXT_MEGABYTES << 20;
        budget.max_aliases = MAX_NODES_FROM_ALIASES;
        budget.max_anchors = MAX_NODES_FROM_ALIASES;
        budget.max_merge_keys = MAX_NODES_FROM_ALIASES;
        // A thousand scenarios may well share one anchor.
        budget.enforce_alias_anchor_ratio = false;
    }
}

/// The maximum that an error is about, and how to stay under it.
pub(super) fn passed(error: &Error) -> Option<(String, &'static str)> {
    let aliases = || {
        (
            format!("this YAML repeats more than {MAX_NODES_FROM_ALIASES} values through aliases"),
            "use fewer aliases, or split the file",
        )
    };
    if matches!(error.original_error(), Error::AliasReplayLimitExceeded { .. }) {
        return Some(aliases());
    }
    let depth = || (format!("this YAML is nested more than {MAX_DEPTH} levels deep"), "flatten it");
    // The scanner reads brackets ahead of the budget, and has a limit of its own for them.
    if let Error::ExternalMessage { source, .. } = error.original_error()
        && let ExternalMessageSource::Parser(scanned) = &**source
        && *scanned.kind() == ErrorKind::RecursionLimitExceeded
    {
        return Some(depth());
    }
    Some(match error.budget_breach()? {
        BudgetBreach::Depth { .. } => depth(),
        BudgetBreach::Nodes { .. } | BudgetBreach::Events { .. } => {
            (format!("this YAML holds more than {MAX_NODES} values"), "split the file")
        }
        BudgetBreach::ScalarBytes { .. } | BudgetBreach::RecordedAnchorBytes { .. } => (
            format!("this YAML expands to more than {MAX_TEXT_MEGABYTES} MB of text"),
            "use fewer aliases, or split the file",
        ),
        _ => aliases(),
    })
}
