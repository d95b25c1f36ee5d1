//! `Property`: what the platform knows of a field.

use std::sync::Arc;

use greenroom_application::{Field, FieldKind, Model};
use greenroom_values::{Builder, Call, Class, EnumValue, Map, MapKind, Result, Table, Value};

use super::entity_class::java_class;
use super::{beans, entity, persisting};
use crate::entities::Change;
use crate::platform::with_request;

const PROPERTY: &str = "com.axelor.db.mapper.Property";
const TYPE: &str = "com.axelor.db.mapper.PropertyType";
const TYPES: [&str; 17] = [
    "STRING",
    "TEXT",
    "BOOLEAN",
    "INTEGER",
    "LONG",
    "DOUBLE",
    "DECIMAL",
    "DATE",
    "TIME",
    "DATETIME",
    "BINARY",
    "ENUM",
    "UUID",
    "ONE_TO_ONE",
    "MANY_TO_ONE",
    "ONE_TO_MANY",
    "MANY_TO_MANY",
];

pub(super) const CLASSES: Table = &[(PROPERTY, property), (TYPE, |class| class.enumeration(&TYPES))];

struct Property {
    owner: Class,
    name: String,
    java_class: String,
    /// Absent for a bean that is no entity.
    declared: Option<(Arc<Model>, Arc<Field>)>,
}

/// A server keeps a model's properties in a `HashMap`, which it fills by name. Of some of the fields, the order may differ.
pub(crate) fn in_mapper_order<'m>(fields: impl Iterator<Item = &'m Arc<Field>>) -> Vec<&'m Arc<Field>> {
    let mut fields: Vec<_> = fields.collect();
    if fields.len() < 2 {
        return fields;
    }
    fields.sort_by_key(|field| &field.name);
    let table = Map::new(MapKind::Hash);
    fields.iter().zip(0..).for_each(|(field, place)| _ = table.insert(field.name.clone(), Value::Int(place)));
    let places = table.entries().into_iter().filter_map(|(_, place)| usize::try_from(place.as_i64()?).ok());
    places.map(|place| fields[place]).collect()
}

fn properties(class: &Class, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Value>> {
    with_request(|request| {
        let property = |name: &str, java_class: &str, declared| {
            Value::native(
                PROPERTY,
                Property { owner: class.clone(), name: name.into(), java_class: java_class.into(), declared },
            )
        };
        if let Some(model) = request.application().model(class.name()) {
            let fields = in_mapper_order(model.fields().filter(|field| is_wanted(&field.name))).into_iter();
            return Ok(fields
                .map(|it| property(&it.name, java_class(it), Some((model.clone(), it.clone()))))
                .collect());
        }
        let (program, getters) = (request.program(), beans::getters(request.machine(), class.name()));
        let returned = |getter| program.type_name(&program.erased(&program.signature(getter).returns));
        Ok(getters
            .iter()
            .filter(|(name, _)| is_wanted(name))
            .map(|(name, it)| property(name, &returned(*it), None))
            .collect())
    })
}

pub(super) fn all(class: &Class) -> Result<Value> {
    properties(class, |_| true).map(|all| Value::array(PROPERTY, all))
}

pub(super) fn named(class: &Class, name: &str) -> Result<Value> {
    Ok(properties(class, |known| known == name)?.pop().unwrap_or_default())
}

type Fact = fn(&Model, &Field) -> Value;

const FACTS: &[(&str, Fact)] = &[
    ("java.lang.Class<?> getTarget()", |_, it| {
        it.target.as_deref().filter(|_| it.kind.is_relation()).map(Class::new).into()
    }),
    ("java.lang.Class<?> getEnumType()", |_, it| {
        it.target.as_deref().filter(|_| !it.kind.is_relation()).map(Class::new).into()
    }),
    ("String getMappedBy()", |_, it| it.mapped_by.as_deref().into()),
    ("String getTitle()", |_, it| it.title.as_deref().into()),
    ("String getHelp()", |_, it| it.help.as_deref().into()),
    ("String getSelection()", |_, it| it.selection.as_deref().into()),
    ("String getSequenceName()", |_, it| it.sequence.as_deref().into()),
    ("Object getMaxSize()", |_, it| bound(it, &it.max)),
    ("Object getMinSize()", |_, it| bound(it, &it.min)),
    ("int getPrecision()", |_, it| (it.precision.unwrap_or(0) as i32).into()),
    ("int getScale()", |_, it| (it.scale.unwrap_or(0) as i32).into()),
    ("boolean isPrimary()", |_, it| (it.name == "id").into()),
    ("boolean isVersion()", |_, it| (it.name == "version").into()),
    ("boolean isRequired()", |_, it| it.required.into()),
    ("boolean isUnique()", |_, it| it.unique.into()),
    ("boolean isOrphan()", |_, it| {
        (matches!(it.kind, FieldKind::OneToMany | FieldKind::OneToOne) && !it.orphan_removal).into()
    }),
    ("boolean isCopyable()", |_, it| it.copy.into()),
    ("boolean isVirtual()", |_, it| (it.computed.is_some() || it.formula.is_some()).into()),
    ("boolean isTransient()", |_, it| it.transient.into()),
    ("boolean isJson()", |_, it| it.json.into()),
    ("boolean isEnum()", |_, it| (it.kind == FieldKind::Enum).into()),
    ("boolean isPassword()", |_, it| it.password.into()),
    ("boolean isReference()", |_, it| it.kind.is_reference().into()),
    ("boolean isCollection()", |_, it| it.kind.is_collection().into()),
    ("boolean isReadonly()", |_, it| it.readonly.into()),
    ("boolean isHidden()", |_, it| it.hidden.into()),
    ("boolean isSequence()", |_, it| it.sequence.is_some().into()),
    ("boolean isDefaultNow()", |_, it| (it.default.as_deref() == Some("now")).into()),
    ("boolean isEqualsInclude()", |model, it| model.equality_fields().contains(&it.name).into()),
    ("boolean isNullable()", |model, it| is_marked(model, it, "nullable")),
    ("boolean isNameColumn()", |model, it| is_marked(model, it, "namecolumn")),
    ("boolean isImage()", |model, it| is_marked(model, it, "image")),
    ("boolean isMassUpdate()", |model, it| is_marked(model, it, "massUpdate")),
    ("boolean isTranslatable()", |model, it| is_marked(model, it, "translatable")),
    ("boolean isEncrypted()", |model, it| is_marked(model, it, "encrypted")),
];

fn is_marked(model: &Model, field: &Field, attribute: &str) -> Value {
    (model.field_attribute(&field.name, attribute) == Some("true")).into()
}

fn bound(field: &Field, written: &Option<String>) -> Value {
    match field.kind {
        FieldKind::String => written.as_ref().and_then(|text| text.parse::<i32>().ok()).into(),
        FieldKind::Decimal => written.as_deref().into(),
        _ => written.as_ref().and_then(|text| text.parse::<i64>().ok()).into(),
    }
}

fn property(class: Builder) -> Builder {
    let class = FACTS.iter().fold(class, |class, &(signature, fact)| {
        class.closure(signature, move |call| {
            let property = call.this_data::<Property>()?;
            let blank = || Value::initial(&call.method.returns.erased());
            Ok(property.declared.as_ref().map_or_else(blank, |(model, field)| fact(model, field)))
        })
    });
    class
        .method("String getName()", |call| Ok(call.this_data::<Property>()?.name.clone()))
        .method("java.lang.Class<?> getEntity()", |call| Ok(call.this_data::<Property>()?.owner.clone()))
        .method("java.lang.Class<?> getJavaType()", |call| {
            Ok(Class::new(call.this_data::<Property>()?.java_class.as_str()))
        })
        .method("PropertyType getType()", |call| Ok(property_type(&*call.this_data::<Property>()?)))
        .method("String getTargetName()", |call| {
            let property = call.this_data::<Property>()?;
            let field = property.declared.as_ref().map(|(_, field)| field);
            with_request(|request| Ok(field.and_then(|it| request.application().target(it)?.name_field.clone())))
        })
        .method("Object get(Object)", get)
        .method("Object set(Object, Object)", set)
        .method("Object add(Object, Object)", |call| add(call, vec![call.owned(1)]))
        .method("Object addAll(Object, Collection<?>)", |call| add(call, call.value(1).items().unwrap_or_default()))
        .method("Object clear(Object)", |call| clear(call).map(|()| call.owned(0)))
        .method("U setAssociation(U, Object)", |call| {
            if let Some((_, field)) = &call.this_data::<Property>()?.declared {
                persisting(|request| request.associate(field, call.value(0), call.value(1)))?;
            }
            Ok(call.owned(0))
        })
        .method("boolean valueChanged(Object, Object)", |call| match (get(call)?, call.value(1)) {
            (Value::Decimal(now), Value::Decimal(before)) => Ok(now.cmp(before).is_ne()),
            (now, before) => Ok(!call.equals(&now, before)?),
        })
}

fn property_type(property: &Property) -> Value {
    let name = match &property.declared {
        Some((_, field)) if field.kind == FieldKind::String && (field.large || field.json) => "TEXT".to_owned(),
        Some((_, field)) => field.kind.as_str().to_uppercase().replace('-', "_"),
        None => {
            let simple = property.java_class.rsplit('.').next().unwrap_or_default();
            simple.replace("Local", "").replace("Zoned", "").replace("Big", "").replace("int", "integer").to_uppercase()
        }
    };
    TYPES.iter().position(|known| *known == name).map(|ordinal| EnumValue::new(TYPE, name, ordinal)).into()
}

fn get(call: &Call) -> Result<Value> {
    beans::get(call.runtime, call.value(0), &call.this_data::<Property>()?.name)
}

/// Unlike `Mapper.set`, it keeps a collection and fills it anew, and sets the other side of a relation.
fn set(call: &Call) -> Result<Value> {
    let (property, former) = (call.this_data::<Property>()?, get(call)?);
    match &property.declared {
        _ if former.is(call.value(1)) => {}
        Some((_, field)) if field.kind.is_collection() => {
            let members = call.value(1).items().unwrap_or_else(|| vec![call.owned(1)]);
            clear(call)?;
            add(call, members)?;
        }
        _ => drop(beans::set(call.runtime, call.value(0), &property.name, call.owned(1))?),
    }
    Ok(former)
}

fn add(call: &Call, members: Vec<Value>) -> Result<Value> {
    let (property, owner) = (call.this_data::<Property>()?, entity(call.value(0))?);
    for ((_, field), member) in property.declared.iter().cycle().zip(members.iter().filter(|member| !member.is_null()))
    {
        persisting(|request| {
            request.change_collection(&owner, field, Change::Add(member))?;
            request.associate(field, member, &owner.value())
        })?;
    }
    Ok(call.owned(0))
}

fn clear(call: &Call) -> Result<()> {
    let members = get(call)?;
    if members.is_null() { Ok(()) } else { call.runtime.call(&members, "clear", &[]).map(drop) }
}
