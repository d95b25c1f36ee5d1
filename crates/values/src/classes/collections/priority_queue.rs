//! `PriorityQueue`: a binary heap, whose layout shows when it is walked.

use std::rc::Rc;

use super::{list, no_such_element};
use crate::{Builder, Call, Cursor, List, ListKind, Result, Runtime, Value, compare_with};

struct Heap {
    items: List,
    comparator: Value,
}

impl Heap {
    fn item(&self, index: usize) -> Value {
        self.items.get(index).unwrap_or_default()
    }

    fn order(&self, runtime: &dyn Runtime, left: usize, right: usize) -> Result<i32> {
        compare_with(runtime, &self.comparator, &self.item(left), &self.item(right))
    }

    fn swap(&self, left: usize, right: usize) {
        let moved = self.items.set(right, self.item(left));
        self.items.set(left, moved.unwrap_or_default());
    }

    fn rise(&self, runtime: &dyn Runtime, mut index: usize) -> Result<()> {
        while index > 0 && self.order(runtime, index, (index - 1) / 2)? < 0 {
            self.swap(index, (index - 1) / 2);
            index = (index - 1) / 2;
        }
        Ok(())
    }

    /// Gives the place where the item ends.
    fn sink(&self, runtime: &dyn Runtime, mut index: usize) -> Result<usize> {
        while 2 * index + 1 < self.items.len() {
            let left = 2 * index + 1;
            let child = left + usize::from(left + 1 < self.items.len() && self.order(runtime, left, left + 1)? > 0);
            if self.order(runtime, index, child)? <= 0 {
                break;
            }
            self.swap(index, child);
            index = child;
        }
        Ok(index)
    }

    fn refill(&self, runtime: &dyn Runtime, items: Vec<Value>) -> Result<()> {
        self.items.edit(0..self.items.len(), items)?;
        (0..self.items.len() / 2).rev().try_for_each(|index| self.sink(runtime, index).map(drop))
    }

    fn take(&self, runtime: &dyn Runtime, index: usize) -> Result<Option<Value>> {
        let Some(item) = self.items.get(index) else { return Ok(None) };
        let last = self.items.len() - 1;
        self.swap(index, last);
        self.items.splice(last..last + 1, Vec::new());
        if index < last && self.sink(runtime, index)? == index {
            self.rise(runtime, index)?;
        }
        Ok(Some(item))
    }
}

fn this(call: &Call) -> Result<Rc<Heap>> {
    call.this_data()
}

fn created(call: &Call, comparator: Value, items: Vec<Value>) -> Result<Value> {
    let heap = Heap { items: List::new(ListKind::Deque, []), comparator };
    heap.refill(call.runtime, items).map(|()| Value::native("java.util.PriorityQueue", heap))
}

pub(super) fn priority_queue(class: Builder) -> Builder {
    class
        .extends("AbstractCollection<E>, Queue<E>")
        .methods(&["new()", "new(int)", "new(int, Comparator<? super E>)"], |call| {
            created(call, call.owned(1), Vec::new())
        })
        .method("new(Comparator<? super E>)", |call| created(call, call.owned(0), Vec::new()))
        .method("new(Collection<? extends E>)", |call| {
            let inherited = call.value(0).data::<Heap>().map(|heap| heap.comparator.clone());
            let comparator = inherited.or_else(|| call.value(0).as_set().map(|set| set.backing().comparator()));
            created(call, comparator.unwrap_or_default(), call.items(0)?)
        })
        .methods(&["boolean add(E)", "boolean offer(E)"], |call| {
            let heap = this(call)?;
            heap.items.add(call.owned(0))?;
            heap.rise(call.runtime, heap.items.len() - 1).map(|()| true)
        })
        .method("E peek()", |call| Ok(this(call)?.items.get(0)))
        .method("E element()", |call| this(call)?.items.get(0).ok_or_else(no_such_element))
        .method("E poll()", |call| this(call)?.take(call.runtime, 0))
        .method("E remove()", |call| this(call)?.take(call.runtime, 0)?.ok_or_else(no_such_element))
        .method("boolean remove(Object)", |call| {
            let heap = this(call)?;
            list::position(call.runtime, &heap.items, call.value(0))?
                .map_or(Ok(false), |index| heap.take(call.runtime, index).map(|_| true))
        })
        .methods(
            &[
                "boolean removeIf(Predicate<? super E>)",
                "boolean removeAll(Collection<?>)",
                "boolean retainAll(Collection<?>)",
            ],
            |call| {
                let heap = this(call)?;
                let changed = call.runtime.call(&heap.items.clone().into(), &call.method.name, call.arguments)?;
                heap.refill(call.runtime, heap.items.to_vec()).map(|()| changed)
            },
        )
        .method("void clear()", |call| this(call)?.refill(call.runtime, Vec::new()))
        .method("int size()", |call| Ok(this(call)?.items.len()))
        .method("Iterator<E> iterator()", |call| {
            Cursor::of_list(&this(call)?.items.with_kind(ListKind::Unmodifiable), 0)
        })
        .method("Comparator<? super E> comparator()", |call| Ok(this(call)?.comparator.clone()))
}
