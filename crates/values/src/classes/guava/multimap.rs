//! Guava's multimaps. What `get` gives is live, even for a key that has no values yet.

use std::rc::Rc;

use crate::classes::collections::{add, contains, size};
use crate::{Builder, Call, Entry, List, ListKind, Map, MapKind, Result, Set, Value, hash_code, items, to_string};

struct Multimap {
    groups: Map,
    /// The groups that are empty, or were when they were last seen, and that the caller may still add to.
    idle: Map,
    /// That of a group that is a set.
    member_kind: Option<MapKind>,
}

impl Multimap {
    fn new_group(&self) -> Value {
        self.member_kind.map_or_else(|| Value::list([]), |kind| Set::over(Map::new(kind).with_capacity(4, 0.75)).into())
    }

    fn group(&self, call: &Call) -> Result<Value> {
        let key = call.value(0);
        if let Some(group) = self.groups.lookup(call.runtime, key)?.or(self.idle.lookup(call.runtime, key)?) {
            return Ok(group);
        }
        let group = self.new_group();
        self.idle.put(call.runtime, key.clone(), group.clone()).map(|_| group)
    }

    /// Moves the groups that were filled or emptied since.
    fn settle(&self, call: &Call) -> Result<()> {
        for (from, to, moves_if_empty) in [(&self.idle, &self.groups, false), (&self.groups, &self.idle, true)] {
            for entry in from.walk(call.runtime)? {
                if (size(call.runtime, &entry.value())? == 0) == moves_if_empty {
                    from.unlink(&entry)?;
                    to.put(call.runtime, entry.key.clone(), entry.value())?;
                }
            }
        }
        Ok(())
    }
}

fn this(call: &Call) -> Result<Rc<Multimap>> {
    call.this_data()
}

/// The groups that have values.
fn groups(call: &Call) -> Result<Map> {
    let own = this(call)?;
    own.settle(call).map(|()| own.groups.clone())
}

fn entries(call: &Call) -> Result<Vec<(Value, Value)>> {
    let mut entries = Vec::new();
    for (key, group) in groups(call)?.pairs(call.runtime)? {
        entries.extend(items(call.runtime, &group)?.into_iter().map(|value| (key.clone(), value)));
    }
    Ok(entries)
}

fn put(call: &Call, values: Vec<Value>) -> Result<bool> {
    let own = this(call)?;
    let group = own.group(call)?;
    let changed = values
        .into_iter()
        .try_fold(false, |changed, value| add(call.runtime, &group, value).map(|added| added || changed))?;
    if changed && own.idle.take(call.runtime, call.value(0))?.is_some() {
        own.groups.put(call.runtime, call.owned(0), group)?;
    }
    Ok(changed)
}

fn get(call: &Call) -> Result<Value> {
    this(call)?.group(call)
}

fn remove_all(call: &Call) -> Result<Value> {
    let group = get(call)?;
    let removed = call.runtime.call(&group, "clone", &[])?;
    call.runtime.call(&group, "clear", &[]).map(|_| removed)
}

pub(super) fn multimap(class: Builder) -> Builder {
    class
        .interface()
        .method("boolean put(K, V)", |call| put(call, vec![call.owned(1)]))
        .method("boolean putAll(K, Iterable<? extends V>)", |call| put(call, call.items(1)?))
        .method("Collection<V> get(K)", get)
        .method("Collection<V> removeAll(Object)", remove_all)
        .method("boolean remove(Object, Object)", |call| {
            let remove = call
                .runtime
                .natives()
                .class("java.util.Collection")
                .and_then(|class| class.methods_named("remove").first());
            remove.map(|remove| remove.invoke(call.runtime, &get(call)?, &call.arguments[1..])).transpose()
        })
        .method("void clear()", |call| {
            groups(call)?
                .pairs(call.runtime)?
                .iter()
                .try_for_each(|(_, group)| call.runtime.call(group, "clear", &[]).map(drop))
        })
        .method("boolean containsKey(Object)", |call| Ok(size(call.runtime, &get(call)?)? > 0))
        .method("boolean containsEntry(Object, Object)", |call| contains(call.runtime, &get(call)?, call.value(1)))
        .method("boolean containsValue(Object)", |call| contains(call.runtime, &values(call)?.into(), call.value(0)))
        .method("int size()", |call| Ok(entries(call)?.len()))
        .method("boolean isEmpty()", |call| Ok(groups(call)?.is_empty()))
        .method("Set<K> keySet()", |call| groups(call).map(Set::keys_of))
        .method("Map<K, Collection<V>> asMap()", groups)
        .method("Collection<V> values()", values)
        .method("Collection<Map.Entry<K, V>> entries()", |call| {
            Ok(List::new(
                ListKind::Unmodifiable,
                entries(call)?.into_iter().map(|(key, value)| Entry::pair(key, value)),
            ))
        })
        .method("void forEach(BiConsumer<? super K, ? super V>)", |call| {
            entries(call)?.into_iter().try_for_each(|(key, value)| call.apply(0, &[key, value]).map(drop))
        })
        .method("String toString()", |call| to_string(call.runtime, &groups(call)?.into()))
        .method("int hashCode()", |call| hash_code(call.runtime, &groups(call)?.into()))
        .method("boolean equals(Object)", |call| match call.value(0).data::<Multimap>() {
            Some(other) => {
                other.settle(call).and_then(|()| call.equals(&groups(call)?.into(), &other.groups.clone().into()))
            }
            None => Ok(false),
        })
}

fn values(call: &Call) -> Result<List> {
    Ok(List::new(ListKind::Unmodifiable, entries(call)?.into_iter().map(|(_, value)| value)))
}

pub(super) fn narrowed<'a>(class: Builder<'a>, group: &str) -> Builder<'a> {
    class
        .interface()
        .extends("Multimap<K, V>")
        .method(&format!("{group}<V> get(K)"), get)
        .method(&format!("{group}<V> removeAll(Object)"), remove_all)
}

pub(super) fn concrete<'a>(class: Builder<'a>, group: &str) -> Builder<'a> {
    let (name, has_sets) = (class.name(), group == "Set");
    let kind = match () {
        () if name.contains("Linked") => MapKind::Linked,
        () if name.contains("Tree") => MapKind::Sorted,
        () => MapKind::Hash,
    };
    class.extends(&format!("{group}Multimap<K, V>")).closure(&format!("static {name}<K, V> create()"), move |call| {
        Ok(Value::native(
            call.owner(),
            Multimap { groups: Map::new(kind), idle: Map::default(), member_kind: has_sets.then_some(kind) },
        ))
    })
}
