mod cases;
mod paths;
mod sessions;
mod support;
