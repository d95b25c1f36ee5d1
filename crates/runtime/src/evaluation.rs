//! Expressions, conditions and templates.

use std::cell::RefCell;
use std::collections::HashMap;

use greenroom_application::{Code, Expression, ExpressionKind, Query as Statement, Select};
use greenroom_script::budget::{self, Budget};
use greenroom_script::{Dialect, Error, Host, Script, Value, text_of};
use greenroom_store::{Cell, Parameters, Query, parameter_names};

use crate::Result;
use crate::host::Scope;
use crate::{Context, Failure, Record, Request};

const CACHED_SCRIPTS: usize = 1024;

thread_local! {
    static PARSED: RefCell<HashMap<String, Script>> = RefCell::default();
}

pub enum Evaluated {
    Value(Value),
    /// `action: name`, which the caller runs.
    Action(String),
    /// A `call:` that was skipped. It has no value, not even null.
    Skipped,
}

impl Request<'_> {
    pub fn evaluate(&self, context: &Context, expression: &Expression) -> Result<Evaluated> {
        Ok(Evaluated::Value(match &expression.kind {
            ExpressionKind::Null => Value::Null,
            ExpressionKind::Literal => expression.text.as_str().into(),
            ExpressionKind::Script(code) => self.run_code(context, code)?,
            ExpressionKind::Select(select) => self.select(context, select)?,
            ExpressionKind::Action(name) => return Ok(Evaluated::Action(name.clone())),
            ExpressionKind::Call(call) => {
                let outcome = self.run_java(context, call)?;
                return Ok(outcome.map_or(Evaluated::Skipped, |outcome| Evaluated::Value(outcome.value)));
            }
        }))
    }

    /// An `if` or a guard, other than an `action:`, which takes a chain to run.
    pub fn test(&self, context: &Context, condition: &Expression) -> Result<bool> {
        match self.evaluate(context, condition)? {
            Evaluated::Value(value) => Ok(value.is_truthy()),
            Evaluated::Skipped => Ok(false),
            Evaluated::Action(name) => {
                Err(Failure::unsupported(format!("`action: {name}` cannot be a condition here")))
            }
        }
    }

    pub fn interpolate(&self, context: &Context, template: &Code) -> Result<String> {
        let script = parsed(template)?;
        let scope = Scope { request: self, context, script };
        let text = self.scripted(|| text_of(&script.eval(&scope)?, &scope));
        text.map_err(|failure| self.without_hidden_quotes(failure, script.text()))
    }

    /// Groovy that is no part of the application, with or without `eval:`.
    pub fn groovy(&self, context: &Context, text: &str) -> Result<Value> {
        let text = text.trim();
        self.run(context, &parse_groovy(text.strip_prefix("eval:").unwrap_or(text))?)
    }

    pub fn run(&self, context: &Context, script: &Script) -> Result<Value> {
        self.hosting(context, script, |host| script.eval(host))
    }

    /// Lends the host that `script` would run against, to a caller that adds names or objects of its own.
    pub fn hosting<T>(
        &self,
        context: &Context,
        script: &Script,
        run: impl FnOnce(&dyn Host) -> Result<T, Error>,
    ) -> Result<T> {
        let result = self.scripted(|| run(&Scope { request: self, context, script }));
        result.map_err(|failure| self.without_hidden_quotes(failure, script.text()))
    }

    pub(crate) fn run_code(&self, context: &Context, code: &Code) -> Result<Value> {
        self.run(context, parsed(code)?)
    }

    pub(crate) fn arguments(&self, context: &Context, code: &Code) -> Result<Vec<Value>> {
        Ok(self.run_code(context, code)?.items().unwrap_or_default())
    }

    /// Runs a script, and turns what it ended with back into the failure that started it.
    pub(crate) fn scripted<T>(&self, run: impl FnOnce() -> Result<T, Error>) -> Result<T> {
        let (own, is_outermost) = (Budget::default(), self.scripts_running.get() == 0);
        let result = self.as_one_script(|| self.budget.as_ref().unwrap_or(&own).spend(|| self.as_current(run)));
        let result = result.map_err(|error| self.failure_of(error));
        let settled = if is_outermost { self.close_custom_maps() } else { Ok(()) };
        let value = result?;
        settled.map(|()| value)
    }

    /// The scripts that `work` runs share their entities, and in a form's request so do all.
    pub(crate) fn as_one_script<T>(&self, work: impl FnOnce() -> T) -> T {
        let running = self.scripts_running.get();
        if running == 0 {
            self.session.start_afresh();
        }
        self.scripts_running.set(running + 1);
        let (had_transaction, result) = (self.is_in_transaction(), work());
        self.scripts_running.set(running);
        if running == 0 && !had_transaction {
            // Code has begun a transaction by hand and left it open. A failure here is met again at the next write.
            self.abandon().ok();
        }
        result
    }

    /// The first record that an action-record's `search` finds, or null. `bound` holds the action's own field values.
    pub fn find_one(&self, context: &Context, model: &str, search: &Select, bound: &Record) -> Result<Value> {
        let model = self.model(model)?;
        let (filter, parameters) = self.bind(context, search, bound)?;
        let query = Query { filter, parameters, limit: Some(1), ..Query::default() };
        match budget::timed(|| self.records().find(model, &query))?.first() {
            Some(id) => self.stored_value(model, *id),
            None => Ok(Value::Null),
        }
    }

    fn select(&self, context: &Context, select: &Select) -> Result<Value> {
        let (statement, parameters) = self.bind(context, select, &Record::new())?;
        let rows = budget::timed(|| self.records().select(&statement, &parameters, (!select.all).then_some(1)));
        let rows = rows.map_err(|error| Failure::from(error).into_exception())?;
        let mut rows = rows.into_iter().map(|row| self.selected_row(row)).collect::<Result<Vec<_>>>()?;
        Ok(if select.all { Value::list(rows) } else { rows.pop().unwrap_or_default() })
    }

    fn selected_row(&self, row: Vec<Cell>) -> Result<Value> {
        let cells = row.into_iter().map(|cell| match cell {
            Cell::Record { model, id } => self.stored_value(self.model(&model)?, id),
            Cell::Value(value) => Ok(value),
        });
        let mut cells = cells.collect::<Result<Vec<_>>>()?;
        Ok(if cells.len() == 1 { cells.remove(0) } else { Value::list(cells) })
    }

    fn bind(&self, context: &Context, select: &Select, bound: &Record) -> Result<(String, Parameters)> {
        let (jpql, positional) = match &select.query {
            Statement::Named(jpql) => (jpql.clone(), Vec::new()),
            Statement::Positional(code) => {
                let mut arguments = self.arguments(context, code)?.into_iter();
                let jpql = arguments.next().unwrap_or_default().to_string();
                (jpql, arguments.map(|argument| self.parameter(&argument)).collect())
            }
        };
        let named = self.named_parameters(context, &jpql, bound)?;
        Ok((jpql, Parameters { positional, named }))
    }

    /// The value of each `:name`, from `bound` or else from the context.
    pub(crate) fn named_parameters(&self, context: &Context, jpql: &str, bound: &Record) -> Result<Record> {
        let mut named = Record::new();
        for name in parameter_names(jpql) {
            let value = match bound.get(&name) {
                Some(value) => value.clone(),
                // `:a$b` stands for `a.b`.
                None => self.parameter(&self.groovy(context, &name.replace('$', "?."))?),
            };
            named.insert(name, value);
        }
        Ok(named)
    }
}

pub(crate) fn parsed(code: &Code) -> Result<&Script> {
    code.script().map_err(|error| error.clone().into())
}

fn parse_groovy(text: &str) -> Result<Script> {
    PARSED.with_borrow_mut(|scripts| {
        if let Some(script) = scripts.get(text) {
            return Ok(script.clone());
        }
        let script = Script::parse(Dialect::Groovy, text)?;
        if scripts.len() == CACHED_SCRIPTS {
            scripts.clear();
        }
        scripts.insert(text.to_owned(), script.clone());
        Ok(script)
    })
}
