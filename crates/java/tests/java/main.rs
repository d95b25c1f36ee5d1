mod hosting;
mod jvm;
mod limits;
mod lombok;
mod mutations;
mod sources;
mod support;
