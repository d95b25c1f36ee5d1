//! The entity manager's queries: whole statements in JPQL or SQL.

use std::cell::RefCell;
use std::collections::BTreeMap;

use greenroom_store::{Cell, Parameters, Selection, Statement, parameter_names};
use greenroom_values::{Builder, Call, Error, Result, Table, Value, budget};
use indexmap::IndexMap;

use super::query::named_value;
use super::{hash_map, persisting};
use crate::Request;

const QUERY: &str = "org.hibernate.query.Query";
const TUPLE: &str = "jakarta.persistence.Tuple";
const BINDER: &str = "com.axelor.db.QueryBinder";

pub(super) const CLASSES: Table = &[
    ("jakarta.persistence.Query", |class| methods(class.interface(), "jakarta.persistence.Query", "Object")),
    ("jakarta.persistence.TypedQuery<X>", |class| {
        methods(class.interface().extends("jakarta.persistence.Query"), "jakarta.persistence.TypedQuery<X>", "X")
    }),
    ("org.hibernate.query.Query<X>", |class| {
        methods(class.extends("jakarta.persistence.TypedQuery<X>"), "org.hibernate.query.Query<X>", "X")
    }),
    (BINDER, binder),
    (TUPLE, tuple),
    ("org.hibernate.jpa.QueryHints", hints),
    ("org.hibernate.jpa.AvailableHints", hints),
    ("org.hibernate.jpa.HibernateHints", hints),
];

#[derive(Default)]
struct Prepared {
    statement: Statement,
    /// The class that `createQuery` was given.
    result: Option<String>,
    positional: BTreeMap<usize, Value>,
    named: IndexMap<String, Value>,
    /// Unless it is set, the session decides.
    skips_flush: Option<bool>,
}

type Shared = RefCell<Prepared>;

pub(super) fn create(call: &Call, is_native: bool) -> Result<Value> {
    let statement = Statement { text: call.str(0)?.to_owned(), is_native, ..Statement::default() };
    let result = call.has(1).then(|| call.class(1)).transpose()?.map(|class| class.name().to_owned());
    Ok(Value::native(QUERY, RefCell::new(Prepared { statement, result, ..Prepared::default() })))
}

fn changed(call: &Call, change: impl FnOnce(&mut Prepared)) -> Result<Value> {
    change(&mut call.this_data::<Shared>()?.borrow_mut());
    Ok(call.this.clone())
}

fn methods<'a>(class: Builder<'a>, own: &str, row: &str) -> Builder<'a> {
    let mut class = class;
    for key in ["String", "int"] {
        class = class.method(&format!("{own} setParameter({key}, Object)"), set_parameter).method(
            &format!("{own} setParameter({key}, java.util.Date, jakarta.persistence.TemporalType)"),
            set_parameter,
        );
    }
    for ignored in [
        "setHint(String, Object)",
        "setLockMode(jakarta.persistence.LockModeType)",
        "setCacheable(boolean)",
        "setReadOnly(boolean)",
    ] {
        class = class.method(&format!("{own} {ignored}"), |call| Ok(call.this.clone()));
    }
    class
        .method(&format!("{own} setMaxResults(int)"), |call| {
            let limit = count(call)?;
            changed(call, |query| query.statement.limit = Some(limit))
        })
        .method(&format!("{own} setFirstResult(int)"), |call| {
            let offset = count(call)?;
            changed(call, |query| query.statement.offset = offset)
        })
        .method(&format!("{own} setFlushMode(jakarta.persistence.FlushModeType)"), |call| {
            let mode = call.constant(0)?;
            changed(call, |query| query.skips_flush = Some(*mode.name == *"COMMIT"))
        })
        .method("T unwrap(java.lang.Class<T>)", |call| Ok(call.this.clone()))
        .method(&format!("List<{row}> getResultList()"), |call| results(call).map(Value::list))
        .method(&format!("List<{row}> list()"), |call| results(call).map(Value::list))
        .method(&format!("Stream<{row}> getResultStream()"), |call| results(call).map(Value::stream))
        .method(&format!("{row} getSingleResult()"), |call| {
            let text = call.this_data::<Shared>()?.borrow().statement.text.clone();
            single(call)?
                .ok_or_else(|| Error::throws("NoResultException", format!("No result found for query [{text}]")))
        })
        .method(&format!("{row} getSingleResultOrNull()"), single)
        .method(&format!("{row} uniqueResult()"), single)
        .method("int executeUpdate()", |call| execute(&prepared(call)?))
}

fn count(call: &Call) -> Result<u64> {
    u64::try_from(call.int(0)?).map_err(|_| Error::illegal_argument("A limit or an offset cannot be negative"))
}

fn set_parameter(call: &Call) -> Result<Value> {
    let value = match call.value(1) {
        date if call.runtime.is_instance(date, "java.util.Date") => {
            greenroom_values::to_string(call.runtime, &call.runtime.call(date, "toInstant", &[])?)?.into()
        }
        value => value.clone(),
    };
    let query = call.this_data::<Shared>()?;
    let mut query = query.borrow_mut();
    match call.value(0).as_str() {
        Some(name)
            if !parameter_names(&query.statement.text).iter().any(|known| known == name)
                && !query.statement.text.contains(&format!(":{name}")) =>
        {
            return Err(Error::illegal_argument(format!("No parameter named ':{name}' in query")));
        }
        Some(name) => query.named.insert(name.to_owned(), value),
        None => query.positional.insert(usize::try_from(call.int(0)?).unwrap_or(0).min(MAX_PARAMETERS), value),
    };
    Ok(call.this.clone())
}

/// PostgreSQL's own limit.
const MAX_PARAMETERS: usize = 65_535;

impl Prepared {
    fn bound(&self, request: &Request) -> Statement {
        let positions = 1..=self.positional.keys().next_back().copied().unwrap_or(0);
        let positional =
            positions.map(|position| request.parameter(self.positional.get(&position).unwrap_or(&Value::Null)));
        let named = self.named.iter().map(|(name, value)| (name.clone(), request.parameter(value))).collect();
        Statement { parameters: Parameters { positional: positional.collect(), named }, ..self.statement.clone() }
    }
}

/// After the flush that it needs, which for SQL is a whole one.
fn prepared(call: &Call) -> Result<Statement> {
    let query = call.this_data::<Shared>()?;
    persisting(|request| {
        let bound = || query.borrow().bound(request);
        if !query.borrow().skips_flush.unwrap_or(request.session.statements_skip_flush.get()) {
            let models =
                |statement: Statement| (!statement.is_native).then(|| request.records().models_read(&statement));
            request.flush_before_query(|| Ok(models(bound()).transpose()?))?;
        }
        let statement = request.admit_statement().map(|()| bound())?;
        if statement.text.contains("Meta") {
            request.derive_records(
                &request.records().models_read(&statement)?,
                &statement.text,
                &statement.parameters,
            )?;
        }
        Ok(statement)
    })
}

pub(super) fn execute(statement: &Statement) -> Result<i32> {
    persisting(|request| {
        request.admit_statement()?;
        let mut count = 0;
        request.write_in_bulk(|| {
            request.records().execute(statement).map(|(matched, writes)| {
                count = matched as i32;
                writes
            })
        })?;
        Ok(count)
    })
}

fn single(call: &Call) -> Result<Option<Value>> {
    let mut rows = results(call)?;
    if rows.len() > 1 {
        let message = format!("Query did not return a unique result: {} results were returned", rows.len());
        return Err(Error::throws("NonUniqueResultException", message));
    }
    Ok(rows.pop())
}

fn results(call: &Call) -> Result<Vec<Value>> {
    let (statement, wanted) = (prepared(call)?, call.this_data::<Shared>()?.borrow().result.clone());
    let Selection { constructor, labels, mut rows } =
        persisting(|request| Ok(budget::timed(|| request.records().query(&statement))?))?;
    budget::charge(rows.len());
    // Hibernate gives an entity once, however many rows a join has for it.
    let mut seen = std::collections::HashSet::new();
    rows.retain(
        |row| !matches!(row.as_slice(), [Cell::Record { id, .. }] if constructor.is_none() && !seen.insert(*id)),
    );
    let row = |cells: Vec<Cell>| {
        let mut values = persisting(|request| {
            let value = |cell| match cell {
                Cell::Record { model, id } => request.found_value(request.model(&model)?, id),
                Cell::Value(value) => Ok(value),
            };
            cells.into_iter().map(value).collect::<crate::Result<Vec<_>>>()
        })?;
        let label = |position: usize| labels.get(position).cloned().flatten().unwrap_or_else(|| position.to_string());
        if constructor.is_none() && wanted.as_deref() == Some(TUPLE) {
            return Ok(Value::native(TUPLE, Tuple { labels: labels.clone(), values }));
        }
        let is_array = wanted.as_deref() == Some("java.lang.Object[]");
        match constructor.as_deref().or(wanted.as_deref().filter(|_| values.len() > 1 && !is_array)) {
            Some(class) if ["list", "java.util.list"].contains(&&*class.to_lowercase()) => Ok(Value::list(values)),
            Some(class) if ["map", "java.util.map"].contains(&&*class.to_lowercase()) => {
                Ok(hash_map((0..).map(label).zip(values)))
            }
            Some(class) => {
                let model =
                    persisting(|request| Ok(request.application().model(class).map(|it| it.full_name.clone())))?;
                call.runtime.construct(model.as_deref().unwrap_or(class), &values)
            }
            None if values.len() > 1 || is_array => Ok(Value::array("java.lang.Object", values)),
            None => Ok(values.pop().unwrap_or_default()),
        }
    };
    rows.into_iter().map(row).collect()
}

struct Tuple {
    labels: Vec<Option<String>>,
    values: Vec<Value>,
}

fn tuple(class: Builder) -> Builder {
    let getters = [
        "Object get(int)",
        "Object get(String)",
        "X get(int, java.lang.Class<X>)",
        "X get(String, java.lang.Class<X>)",
    ];
    class
        .method("Object[] toArray()", |call| {
            Ok(Value::array("java.lang.Object", call.this_data::<Tuple>()?.values.clone()))
        })
        .methods(&getters, |call| {
            let (tuple, key) = (call.this_data::<Tuple>()?, call.value(0));
            let position = match key.as_str() {
                Some(name) => {
                    tuple.labels.iter().position(|label| label.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(name)))
                }
                None => usize::try_from(call.int(0)?).ok(),
            };
            let value = position.and_then(|position| tuple.values.get(position)).cloned();
            value.ok_or_else(|| Error::illegal_argument(format!("The tuple has no element {key}")))
        })
}

/// No hint changes a result.
fn hints(class: Builder) -> Builder {
    let names = [
        ("CACHEABLE", "cacheable"),
        ("CACHE_MODE", "cacheMode"),
        ("CACHE_REGION", "cacheRegion"),
        ("COMMENT", "comment"),
        ("FETCH_SIZE", "fetchSize"),
        ("READONLY", "readOnly"),
        ("READ_ONLY", "readOnly"),
        ("TIMEOUT", "timeout"),
    ];
    names.into_iter().fold(class, |class, (name, key)| {
        class.field(&format!("String HINT_{name}"), move |_| Ok(format!("org.hibernate.{key}").into()))
    })
}

fn binder(class: Builder) -> Builder {
    class
        .method("static QueryBinder of(jakarta.persistence.Query)", |call| Ok(Value::native(BINDER, call.owned(0))))
        .method("jakarta.persistence.Query getQuery()", |call| Ok(Value::clone(&*call.this_data::<Value>()?)))
        .methods(&["QueryBinder bind(String, Object)", "QueryBinder bind(Map<String, Object>, Object...)"], bind)
        .methods(
            &[
                "QueryBinder setCacheable()",
                "QueryBinder setCacheable(boolean)",
                "QueryBinder setReadOnly()",
                "QueryBinder setReadOnly(boolean)",
            ],
            |call| Ok(call.this.clone()),
        )
        .method("QueryBinder setFlushMode(jakarta.persistence.FlushModeType)", |call| {
            call.runtime.call(&*call.this_data::<Value>()?, "setFlushMode", call.arguments).map(|_| call.this.clone())
        })
}

fn bind(call: &Call) -> Result<Value> {
    let query = call.this_data::<Value>()?;
    let query = query.data::<Shared>().ok_or_else(|| Error::class_cast(&query, "jakarta.persistence.Query"))?;
    if let Some(name) = call.value(0).as_str() {
        query.borrow_mut().named.insert(name.to_owned(), call.owned(1));
        return Ok(call.this.clone());
    }
    if let Some(values) = call.value(0).as_map() {
        let values = values.entries().into_iter().map(|(name, value)| (name.to_string(), value)).collect();
        let names = parameter_names(&query.borrow().statement.text);
        for name in names {
            let value = persisting(|request| named_value(request, &values, &name))?;
            query.borrow_mut().named.insert(name, value);
        }
    }
    query.borrow_mut().positional.extend((1..).zip(call.value(1).items().unwrap_or_default()));
    Ok(call.this.clone())
}
