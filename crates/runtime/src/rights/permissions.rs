//! Model permissions and row conditions.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use greenroom_access::{Actor, Denial, Reach, Right, RowRule};
use greenroom_application::{FieldKind, Model};
use greenroom_store::WriteKind;

use super::nested_records;
use crate::Result;
use crate::entities::{Entity, stored_id};
use crate::{Context, Failure, Record, Request, Saved};

/// What was learnt before a save, to judge its writes by.
#[derive(Default)]
pub(crate) struct Permit {
    /// The models of the record's lines. An agent's right on a record covers its lines.
    line_models: HashSet<String>,
    /// Nested records that the user's row conditions left out before they changed.
    out_of_reach: HashSet<(String, i64)>,
}

impl Request<'_> {
    /// Whether the user and the agent hold a right on a model, or on one record. A record that the user may not read
    /// is not found.
    pub fn require(&self, right: Right, model: &str, id: Option<i64>) -> Result<()> {
        self.require_of(self.setting.actor, right, self.model(model)?, id)
    }

    pub(crate) fn require_of(&self, actor: &Actor, right: Right, model: &Arc<Model>, id: Option<i64>) -> Result<()> {
        let reach = actor.rights(self.application()).reach(right, model)?;
        let Some(id) = id else { return Ok(()) };
        let not_found = || Failure::NotFound { model: model.name.clone(), id };
        if !self.records().exists(model, id)? {
            return Err(not_found());
        }
        if self.is_reached(&reach, model, id)? {
            return Ok(());
        }
        match actor.user_alone().rights(self.application()).reach(Right::Read, model) {
            Ok(readable) if self.is_reached(&readable, model, id)? => Err(row_denial(actor, right, model)),
            _ => Err(not_found()),
        }
    }

    pub(crate) fn is_reached(&self, reach: &Reach, model: &Arc<Model>, id: i64) -> Result<bool> {
        let Reach::Rows(roles) = reach else { return Ok(true) };
        self.as_one_script(|| self.stored(model, id)?.map_or(Ok(false), |entity| self.meets(roles, &entity)))
    }

    /// A record that has been deleted is judged by the values that it had.
    pub(super) fn is_or_was_reached(&self, reach: &Reach, model: &Arc<Model>, id: i64, was: &Record) -> Result<bool> {
        match reach {
            Reach::Rows(roles) if was.contains_key("version") && !self.records().exists(model, id)? => {
                let class = self.model(&self.class_of(model, was).full_name)?;
                self.as_one_script(|| self.meets(roles, &Entity::overlay(class, Rc::new(was.clone()))))
            }
            _ => self.is_reached(reach, model, id),
        }
    }

    /// A condition that throws is not met, as a comparison with null is not in the server's JPQL.
    fn meets(&self, roles: &[Vec<&RowRule>], entity: &Rc<Entity>) -> Result<bool> {
        let context = Context::of(entity);
        'roles: for rules in self.rights().conditions(roles, &entity.model) {
            for rule in rules {
                if rule.parameters.is_some() {
                    match entity.id() {
                        Some(id) if !self.ids_that_meet(rule, &entity.model, Some(id))?.is_empty() => continue,
                        _ => continue 'roles,
                    }
                }
                match self.groovy(&context, &rule.condition) {
                    Ok(value) if value.is_truthy() => {}
                    Ok(_) | Err(Failure::Thrown(_)) => continue 'roles,
                    Err(failure) => return Err(failure),
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    pub(crate) fn permit_save(&self, model: &Arc<Model>, record: &Record) -> Result<Permit> {
        let (actor, id) = (self.setting.actor, stored_id(record));
        self.require_of(actor, if id.is_some() { Right::Update } else { Right::Create }, model, id)?;
        let mut permit = Permit::default();
        if !actor.sees_everything() {
            self.require_same_privileges(model, record)?;
            self.survey(model, record, true, &mut permit)?;
        }
        Ok(permit)
    }

    fn survey(&self, model: &Model, record: &Record, is_owned: bool, permit: &mut Permit) -> Result<()> {
        let user = self.setting.actor.user_alone();
        for (name, json) in record {
            let Some(field) = model.field(name) else { continue };
            let Some(target) = self.application().target(field) else { continue };
            let is_line = is_owned && field.kind == FieldKind::OneToMany;
            if is_line {
                permit.line_models.insert(target.root.clone());
            }
            let reach = user.rights(self.application()).reach(Right::Update, target).ok();
            for nested in nested_records(json) {
                if let (Some(id), Some(reach)) = (stored_id(nested), &reach)
                    && (nested.contains_key("version") || field.kind == FieldKind::OneToMany)
                    && !self.is_reached(reach, target, id)?
                {
                    permit.out_of_reach.insert((target.root.clone(), id));
                }
                self.survey(target, nested, is_line, permit)?;
            }
        }
        Ok(())
    }

    /// Each record written needs its right, and must still meet its row condition. A dropped line needs none.
    pub(crate) fn confirm_save(&self, permit: &Permit, model: &Model, saved: &Saved) -> Result<()> {
        let user = self.setting.actor.user_alone();
        for write in &saved.writes {
            let right = match write.kind {
                WriteKind::Created => Right::Create,
                WriteKind::Updated => Right::Update,
                WriteKind::Deleted => continue,
            };
            let written = self.model(&write.model)?;
            let is_root = written.root == model.root && write.id == saved.id;
            let actor = if is_root || permit.line_models.contains(&written.root) { &user } else { self.setting.actor };
            let reach = actor.rights(self.application()).reach(right, if is_root { model } else { written })?;
            if permit.out_of_reach.contains(&(written.root.clone(), write.id))
                || !self.is_reached(&reach, written, write.id)?
            {
                return Err(row_denial(actor, right, written));
            }
        }
        Ok(())
    }
}

fn row_denial(actor: &Actor, right: Right, model: &Model) -> Failure {
    Denial::Row { user: actor.user.login.clone(), right, model: model.full_name.clone() }.into()
}
