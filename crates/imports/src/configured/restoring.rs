//! References to `MetaField` records, which a copy of a server's database loses when it leaves that table out.

use std::path::Path;

use greenroom_application::Model;

use super::binding::Binding;
use super::config::{Bind, Config, Input};
use super::discovery::{DataSet, configurations, data_file};
use super::variables::Variables;
use crate::error::RowError;
use crate::importer::Imported;
use crate::report::FileReport;
use crate::text_file::read_text;
use crate::{ImportError, Importer};

impl Importer<'_> {
    /// Fills the empty ones as the application's own import files did. It creates no record but those of the fields.
    pub fn restore_field_references(&self) -> Result<(), ImportError> {
        for path in configurations(self.application(), DataSet::Demo) {
            let Ok(mut config) = Config::read(Path::new(""), &path) else { continue };
            for mut input in std::mem::take(&mut config.inputs) {
                let Some(model) = self.application().model(&input.model) else { continue };
                let names_a_field = |bind: &Bind| {
                    model.field(&bind.to).is_some_and(|it| it.target.as_deref() == Some(Model::META_FIELD))
                };
                input.binds.retain(names_a_field);
                input.binds.iter_mut().for_each(|bind| (bind.if_empty, bind.check) = (true, None));
                input.update = true;
                if input.search.is_some() && input.selector.is_none() && !input.binds.is_empty() {
                    self.restore(&config, &input, model)?;
                }
            }
        }
        Ok(())
    }

    fn restore(&self, config: &Config, input: &Input, model: &Model) -> Result<(), ImportError> {
        let path = data_file(config.file.path(), &input.file, "en");
        let Some(text) = path.and_then(|path| read_text(&path, None).ok()) else { return Ok(()) };
        let (columns, rows) = input.table(&text);
        let binding = Binding::new(self, self.application(), config, input, model, input.binds.iter().collect())?;
        for row in rows {
            // A row that finds no record restores nothing, and there is no one to report that to.
            self.row(&mut FileReport::default(), row.line, || {
                let mut variables = Variables::new(self.request, &[]);
                columns.iter().zip(&row.cells).for_each(|(column, cell)| variables.set(column, cell.into()));
                let bound = binding.row(None, &mut variables)?.ok_or_else(|| RowError::Skipped(String::new()))?;
                self.records().save_incomplete(model, &bound.record)?;
                // The record's computed fields stay as the server stored them.
                for (collection, field) in bound.lines.iter().filter(|(collection, _)| !collection.is_held_by_lines()) {
                    self.extend_list(*collection, Vec::from_iter(field.get("id").and_then(|id| id.as_i64())))?;
                }
                Ok(Imported::default())
            })?;
        }
        Ok(())
    }
}
