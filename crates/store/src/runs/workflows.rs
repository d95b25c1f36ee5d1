//! The runs of workflows, and the cards of their tasks.

use jiff::Timestamp;
use rusqlite::{Row, params};

use crate::{NewCard, Store, StoreError};

/// The start of the year 9999: a task waits for as long as it takes.
const NEVER_MS: i64 = 253_370_764_800_000;

pub struct WaitingWorkflow {
    pub id: i64,
    pub state: String,
}

impl Store {
    /// Undoing the open step will withdraw the run's tasks.
    pub fn open_workflow_run(&self, workflow: &str, model: &str, record: i64) -> Result<i64, StoreError> {
        let sql = "INSERT INTO workflow_runs (workflow, model, record, undo_key) VALUES (?, ?, ?, ?)";
        self.execute(sql, params![workflow, model, record, self.open_step_key()?])?;
        Ok(self.connection().last_insert_rowid())
    }

    /// Withdraws the cards that the run had and has no longer. Without a `state`, it has ended.
    pub fn advance_workflow_run(
        &self,
        run: i64,
        counts: bool,
        state: Option<&str>,
        cards: &[i64],
    ) -> Result<(), StoreError> {
        let cards = serde_json::to_string(cards)?;
        let sql = "UPDATE cards SET state = 'withdrawn' WHERE state = 'waiting'
                   AND id IN (SELECT card.value FROM workflow_runs run, json_each(run.cards) card WHERE run.id = ?)
                   AND id NOT IN (SELECT value FROM json_each(?))";
        self.execute(sql, params![run, cards])?;
        let sql = "UPDATE workflow_runs SET counts = ?, state = ?, cards = ? WHERE id = ?";
        self.execute(sql, params![counts, state, cards, run]).map(drop)
    }

    pub fn has_workflow_run(&self, workflow: &str, model: &str, record: i64) -> Result<bool, StoreError> {
        let sql =
            "SELECT id FROM workflow_runs WHERE model = ? AND record = ? AND workflow = ? AND counts AND NOT undone";
        Ok(!self.column::<i64>(sql, params![model, record, workflow])?.is_empty())
    }

    pub fn waiting_workflow(&self, run: i64) -> Result<Option<WaitingWorkflow>, StoreError> {
        let sql = "SELECT id, state FROM workflow_runs WHERE id = ? AND state IS NOT NULL AND NOT undone";
        Ok(self.read_each(sql, [run], waiting)?.pop())
    }

    /// Oldest first.
    pub fn waiting_workflows(&self, model: &str, record: i64) -> Result<Vec<WaitingWorkflow>, StoreError> {
        let sql = "SELECT id, state FROM workflow_runs
                   WHERE model = ? AND record = ? AND state IS NOT NULL AND NOT undone ORDER BY id";
        self.read_each(sql, params![model, record], waiting)
    }

    /// A card that does not expire.
    pub fn open_task_card(&self, card: NewCard, now: Timestamp) -> Result<i64, StoreError> {
        let id = self.open_card(card, now)?.id;
        self.execute("UPDATE cards SET expires_at = ? WHERE id = ?", [NEVER_MS, id])?;
        Ok(id)
    }

    /// The runs that a step started go and come back with it.
    pub(crate) fn reverse_workflow_runs(&self, step: i64, undone: bool) -> Result<(), StoreError> {
        let (from, to) = if undone { ("waiting", "withdrawn") } else { ("withdrawn", "waiting") };
        let sql = "UPDATE cards SET state = ? WHERE state = ? AND id IN (
                       SELECT card.value FROM workflow_runs run, json_each(run.cards) card
                       WHERE run.undo_key = (SELECT step.key FROM undo_steps step WHERE step.id = ?))";
        self.execute(sql, params![to, from, step])?;
        let sql = "UPDATE workflow_runs SET undone = ? WHERE undo_key = (SELECT key FROM undo_steps WHERE id = ?)";
        self.execute(sql, params![undone, step]).map(drop)
    }
}

fn waiting(row: &Row) -> Result<WaitingWorkflow, StoreError> {
    Ok(WaitingWorkflow { id: row.get("id")?, state: row.get("state")? })
}
