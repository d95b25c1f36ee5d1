use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

/// An `Rc` whose drop does not recurse without bound, since a loop can nest a list a million deep.
pub(crate) struct Shared<T: 'static> {
    value: Rc<T>,
    /// Dropped after `value`, so that it can tell when everything under `value` is gone.
    _level: Level,
}

struct Level;

const DROP_DEPTH: usize = 32;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    static PUT_OFF: RefCell<Vec<Rc<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

impl<T> Shared<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value: Rc::new(value), _level: Level }
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.value, &other.value)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self { value: Rc::clone(&self.value), _level: Level }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> Drop for Shared<T> {
    fn drop(&mut self) {
        DEPTH.set(DEPTH.get() + 1);
        if DEPTH.get() > DROP_DEPTH {
            // One more owner keeps the value alive until the outermost drop gets to it.
            let _ = PUT_OFF.try_with(|put_off| put_off.borrow_mut().push(self.value.clone()));
        }
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        if DEPTH.get() == 1 {
            while let Ok(Some(value)) = PUT_OFF.try_with(|put_off| put_off.borrow_mut().pop()) {
                drop(value);
            }
        }
        DEPTH.set(DEPTH.get() - 1);
    }
}
