//! What a procedure sets, the user must be able to write.

use greenroom_access::{Actor, Denial};
use indexmap::IndexSet;

use super::{Survey, Touch};

impl Survey {
    /// Names every field of a `set` or a seed, and every collection on the way, that the user's field rules bar.
    pub fn require_writable(&self, actor: &Actor) -> Result<(), Denial> {
        let barred = self.touches.iter().filter(|touch| touch.kind.writes() && !self.can_write(actor, touch));
        let fields: IndexSet<String> = barred.map(|touch| touch.path.clone()).collect();
        if fields.is_empty() {
            return Ok(());
        }
        let (user, model) = (actor.user.login.clone(), self.form.model.full_name.clone());
        Err(Denial::FieldsUnwritable { user, model, fields: fields.into_iter().collect() })
    }

    /// A path through references, such as `address.street`, is subject to the rules of each model on the way.
    fn can_write(&self, actor: &Actor, touch: &Touch) -> bool {
        let (mut model, mut path) = (&touch.form.model, touch.name.as_str());
        while actor.can_write_field(&model.full_name, path) {
            let step = |(head, rest)| Some((self.application.target(model.field(head)?)?, rest));
            let Some(next) = path.split_once('.').and_then(step) else { return true };
            (model, path) = next;
        }
        false
    }
}
