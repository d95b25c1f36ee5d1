use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Default, Serialize, TS)]
#[ts(rename = "ImportReport")]
pub struct Report {
    /// Rows that made a record.
    pub created: usize,
    /// Rows that found their record, whether or not they changed it.
    pub updated: usize,
    pub skipped: usize,
    pub files: Vec<FileReport>,
}

#[derive(Debug, Default, Serialize, TS)]
#[ts(rename = "ImportedFile")]
pub struct FileReport {
    pub file: String,
    pub model: String,
    pub created: usize,
    pub updated: usize,
    pub skipped: Vec<SkippedRow>,
    /// What was left out of rows that were imported.
    pub notes: Vec<Note>,
    /// The files that its rows' Java imported. A whole report lists them after it.
    #[serde(skip)]
    pub(crate) nested: Vec<FileReport>,
}

#[derive(Debug, Serialize, TS)]
pub struct SkippedRow {
    /// The line where the row starts; in JSON, the record's place. Zero stands for the whole file.
    pub line: u64,
    pub reason: String,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "ImportNote")]
pub struct Note {
    pub message: String,
    /// How many rows it concerns; zero for the file as a whole.
    pub rows: usize,
}

impl FromIterator<FileReport> for Report {
    fn from_iter<I: IntoIterator<Item = FileReport>>(files: I) -> Self {
        let files: Vec<_> = files.into_iter().flat_map(FileReport::with_nested).collect();
        let total = |count: fn(&FileReport) -> usize| files.iter().map(count).sum();
        Self {
            created: total(|file| file.created),
            updated: total(|file| file.updated),
            skipped: total(|file| file.skipped.len()),
            files,
        }
    }
}

impl FileReport {
    pub(crate) fn new(file: &str, model: &str) -> Self {
        Self { file: file.to_owned(), model: model.to_owned(), ..Self::default() }
    }

    /// Of a file that is skipped as a whole.
    pub(crate) fn skipped(file: &str, model: &str, reason: impl Into<String>) -> Self {
        let mut report = Self::new(file, model);
        report.skip(0, reason);
        report
    }

    fn with_nested(mut self) -> Vec<Self> {
        let nested = std::mem::take(&mut self.nested).into_iter().flat_map(Self::with_nested);
        std::iter::once(self).chain(nested).collect()
    }

    pub(crate) fn skip(&mut self, line: u64, reason: impl Into<String>) {
        self.skipped.push(SkippedRow { line, reason: reason.into() });
    }

    pub(crate) fn note(&mut self, message: String, rows: usize) {
        match self.notes.iter_mut().find(|note| note.message == message) {
            Some(note) => note.rows += rows,
            None => self.notes.push(Note { message, rows }),
        }
    }
}
