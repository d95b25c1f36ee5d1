//! What a procedure sets, the user must be able to write.

use greenroom_access::{Actor, Denial, Right};
use greenroom_application::{FieldKind, Model};
use greenroom_sessions::{Step, StepValue};
use indexmap::IndexSet;
use serde_json::Value;

use super::{Survey, Touch, TouchKind};
use crate::Procedure;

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

    /// The rights on lines that the procedure's save will need. A line that it only removes needs none.
    pub(crate) fn require_line_rights(&self, procedure: &Procedure, actor: &Actor) -> Result<(), Denial> {
        let (user, mut adds) = (actor.user_alone(), false);
        let require = |right, model: &Model| user.rights(&self.application).reach(right, model).map(drop);
        for (index, touch) in self.touches.iter().enumerate() {
            let field = touch.form.model.field(&touch.name).filter(|field| field.kind == FieldKind::OneToMany);
            let lines = field.and_then(|field| self.application.target(field));
            let is_add = matches!(procedure.steps.get(touch.step).map(|step| &step.value), Some(Step::Add { .. }));
            // An `add` also touches the collections on the way to its own.
            let mut later = self.touches[index + 1..].iter().take_while(|later| later.step == touch.step);
            match (touch.kind, lines, procedure.value_of(touch)) {
                (TouchKind::Lines, Some(lines), _) if is_add && later.all(|it| it.kind != TouchKind::Lines) => {
                    adds = true;
                    require(Right::Create, lines)?;
                }
                (_, Some(lines), Some(StepValue::Literal(Value::Array(items))))
                    if items.iter().any(|item| item.is_object() && item["id"].is_null()) =>
                {
                    require(Right::Create, lines)?;
                }
                (TouchKind::Set, ..) if touch.owner.is_some() && touch.form.model.field(&touch.name).is_some() => {
                    let is_new = procedure.new || adds && touch.path.contains("[-");
                    require(if is_new { Right::Create } else { Right::Update }, &touch.form.model)?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
