mod editing;
mod entities;
mod expressions;
mod rights;
mod stand_ins;
mod support;
