//! A workspace: loading, watching, skills, scenarios, and the product's actions.
