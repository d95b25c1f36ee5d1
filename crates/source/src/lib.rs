//! Files, spans, diagnostics, and YAML with positions.
