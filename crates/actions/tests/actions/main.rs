mod batches;
mod notebook;
mod registry;
mod tools;
