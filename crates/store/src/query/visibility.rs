//! Keeping a query to the records that its reader may see: it answers, and fails, as if the others did not exist.

use greenroom_application::Model;
use serde_json::Value as Json;

use super::compiler::{Compiled, Compiler};
use super::syntax::Expr;

impl<'a> Compiler<'a> {
    pub(super) fn note_model(&mut self, model: &'a Model) {
        self.records.store.note_query(&model.full_name);
        self.models_read.insert(&model.full_name);
    }

    pub(super) fn is_restricted(&self, model: &Model) -> bool {
        self.visible.is_some_and(|visible| visible.contains_key(&model.full_name))
    }

    /// The condition that an id of the model must meet, unless all its records are visible.
    pub(super) fn visibility(&mut self, model: &Model, id: &str) -> Option<String> {
        let ids = self.visible?.get(&model.full_name)?;
        let list = self.bind(Json::from(ids.as_slice()).to_string());
        // The plus sign keeps SQLite from going through this list where an index would serve better.
        Some(format!("+{id} IN (SELECT value FROM json_each({list}))"))
    }

    /// A condition that is only worked out for visible records. SQLite tests conditions in any order, so a division by
    /// zero could otherwise reveal a hidden record's value.
    pub(super) fn guarded_condition(&mut self, scope: usize, filter: &Expr) -> Compiled<String> {
        let mut conditions = Vec::new();
        for part in filter.conjuncts() {
            let condition = self.condition(part)?;
            let guards = &self.scopes[scope].guards;
            conditions.push(if guards.is_empty() || cannot_fail(part) {
                condition
            } else {
                format!("CASE WHEN {} THEN {condition} END", guards.join(" AND "))
            });
        }
        Ok(format!("({})", conditions.join(" AND ")))
    }
}

/// These are left in the open, where SQLite can answer them from an index.
fn cannot_fail(condition: &Expr) -> bool {
    let is_plain = |value: &Expr| value.is_constant() || matches!(value, Expr::Path(_));
    match condition {
        Expr::Compare(left, _, right) => is_plain(left) && is_plain(right),
        Expr::In(value, choices) => is_plain(value) && choices.iter().all(is_plain),
        _ => false,
    }
}
