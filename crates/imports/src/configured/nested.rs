//! An import that the application's Java starts from a row of another, on files that it has written.

use greenroom_runtime::{Failure, JavaImport};
use greenroom_source::SourceFile;

use super::config::{Config, Input};
use super::java::Origin;
use crate::report::FileReport;
use crate::{ImportError, Importer};

impl Importer<'_> {
    pub(super) fn for_java(&self, import: &JavaImport) -> Result<Vec<FileReport>, Failure> {
        let file = SourceFile::detached("a configuration that Java wrote", &import.configuration);
        let config = Config::parse(file)
            .map_err(|cause| Failure::Thrown(format!("the import's configuration cannot be used: {cause}")))?;
        let mut all = Vec::new();
        for inputs in config.inputs_by_file() {
            let name = format!("{} (imported by Java)", inputs[0].file);
            let Some(text) = import.text(self.request, &inputs[0].file)? else {
                all.push(FileReport::skipped(&name, inputs[0].model_name(), "the file is missing"));
                continue;
            };
            let reports = self.file_for_java(&config, inputs, (&name, &text), import);
            let reports = reports.map_err(|error| Failure::Store(error.to_string()))?;
            let stored = reports.iter().map(|report| report.created + report.updated).sum();
            let skipped = reports.iter().flat_map(|report| &report.skipped).map(|row| row.reason.as_str());
            import.report(self.request, stored, skipped)?;
            all.extend(reports);
        }
        Ok(all)
    }

    fn file_for_java(
        &self,
        config: &Config,
        inputs: &[Input],
        (name, text): (&str, &str),
        import: &JavaImport,
    ) -> Result<Vec<FileReport>, ImportError> {
        let (input, origin) = (&inputs[0], Origin::Java(import));
        if input.selector.is_some() {
            return self.xml_input(config, inputs, (name, text), &origin, &|| {});
        }
        let mut report = FileReport::new(name, input.model_name());
        match self.application().model(&input.model) {
            Some(model) => drop(self.input(config, input, model, (&origin, text), &mut report, &|| {})?),
            None => report.skip(0, input.why_no_model()),
        }
        Ok(vec![report])
    }
}
