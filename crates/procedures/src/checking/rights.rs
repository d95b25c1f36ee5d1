//! What a procedure sets, the user must be able to write.

use greenroom_access::{Actor, Denial};
use indexmap::IndexSet;

use super::{Survey, Touch};

impl Survey {
    /// Names every field of a `set` or a seed, and every collection on the way, that the user's field rules bar.
    pub fn require_writable(&self, actor: &Actor) -> Result<(), Denial> {
        let rights = actor.rights(&self.application);
        let is_barred = |touch: &&Touch| touch.kind.writes() && !rights.can_write_path(&touch.form.model, &touch.name);
        let barred = self.touches.iter().filter(is_barred);
        let fields: IndexSet<String> = barred.map(|touch| touch.path.clone()).collect();
        if fields.is_empty() {
            return Ok(());
        }
        Err(rights.unwritable(&self.form.model, fields.into_iter().collect()))
    }
}
