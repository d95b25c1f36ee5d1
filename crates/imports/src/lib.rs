//! Records from an application's import files, from CSV and from REST JSON.
