//! Records from an application's own import files, from one CSV file, and from the JSON of Axelor's REST API.
//!
//! A row that cannot be imported is skipped and reported, and the others go on. As on a server, no form hook runs,
//! and no repository unless an input's Java calls it. The caller holds the transaction and checks who may import.

mod configured;
mod error;
mod importer;
mod report;
mod rest;
mod spreadsheet;
mod text_file;

pub use configured::{DataSet, configurations};
pub use error::ImportError;
pub use importer::Importer;
pub use report::{Note, Report, SkippedRow};
pub use spreadsheet::{CsvOptions, DateOrder, DecimalMark};
