mod diagnostics;
mod files;
mod yaml;
