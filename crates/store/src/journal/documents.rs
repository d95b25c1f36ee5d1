//! Which root record a change belongs to.

use greenroom_application::{FieldKind, Model};

use super::Document;
use crate::records::mapped_by;
use crate::rows::{Row, ids_of};
use crate::{Records, StoreError};

impl Records<'_> {
    /// Tells the step being recorded which document a record that it writes belongs to.
    pub(crate) fn note_document(&self, model: &Model, row: &Row) -> Result<(), StoreError> {
        if !self.store.open.borrow().recording.as_ref().is_some_and(|recording| recording.wants_documents()) {
            return Ok(());
        }
        let document = self.document_of_row(model, row)?;
        if let Some(recording) = &mut self.store.open.borrow_mut().recording {
            recording.note_document(document);
        }
        Ok(())
    }

    /// The root record that a record is a line of, or the record itself.
    pub fn document_of(&self, model: &Model, id: i64) -> Result<Document, StoreError> {
        match self.load(model, id)? {
            Some((class, row)) => self.document_of_row(class, &row),
            None => Ok(Document { model: model.full_name.clone(), id }),
        }
    }

    fn document_of_row(&self, model: &Model, row: &Row) -> Result<Document, StoreError> {
        let mut climbed = vec![Document { model: row.model.clone(), id: row.id }];
        let mut owner = self.owner_of(model, row)?;
        while let Some((model, row)) = owner {
            let document = Document { model: row.model.clone(), id: row.id };
            if climbed.contains(&document) {
                break;
            }
            climbed.push(document);
            owner = self.owner_of(model, &row)?;
        }
        Ok(climbed.swap_remove(climbed.len() - 1))
    }

    fn owner_of(&self, model: &Model, row: &Row) -> Result<Option<(&Model, Row)>, StoreError> {
        for back in model.fields().filter(|field| field.kind == FieldKind::ManyToOne) {
            let ids = ids_of(row.fields.get(&back.name));
            let (Some(id), Some(parent)) = (ids.first(), self.target(back)) else { continue };
            let owns = parent.fields().any(|lines| {
                let lists_this = || self.target(lines).is_some_and(|target| target.root == model.root);
                lines.orphan_removal && mapped_by(lines) == Some(&back.name) && lists_this()
            });
            if owns {
                return self.load(parent, *id);
            }
        }
        Ok(None)
    }
}
