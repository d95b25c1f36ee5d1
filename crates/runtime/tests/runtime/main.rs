mod editing;
mod entities;
mod expressions;
mod platform;
mod rights;
mod stand_ins;
mod support;
