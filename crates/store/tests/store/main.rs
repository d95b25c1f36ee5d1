mod cards;
mod data;
mod opening;
mod queries;
mod saving;
mod support;
mod transactions;
mod undo;
