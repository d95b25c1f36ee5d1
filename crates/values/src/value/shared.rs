use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

/// An `Rc` whose drop does not recurse without bound, since a loop can nest a list a million deep.
pub struct Shared<T: ?Sized + 'static> {
    value: Rc<T>,
    /// Dropped after `value`, so that it can tell when everything under `value` is gone.
    level: Level,
}

struct Level {
    is_entered: bool,
}

const DROP_DEPTH: usize = 32;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    static PUT_OFF: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Rc::new(value).into()
    }
}

impl<T: ?Sized> Shared<T> {
    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.value, &other.value)
    }

    pub(crate) fn address(&self) -> usize {
        Rc::as_ptr(&self.value).addr()
    }

    pub(crate) fn rc(&self) -> Rc<T> {
        Rc::clone(&self.value)
    }
}

impl<T: ?Sized> From<Rc<T>> for Shared<T> {
    fn from(value: Rc<T>) -> Self {
        Self { value, level: Level { is_entered: false } }
    }
}

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        self.rc().into()
    }
}

impl<T: ?Sized> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: ?Sized> Drop for Shared<T> {
    fn drop(&mut self) {
        if Rc::strong_count(&self.value) > 1 {
            return;
        }
        self.level.is_entered = true;
        DEPTH.set(DEPTH.get() + 1);
        if DEPTH.get() > DROP_DEPTH {
            // One more owner keeps the value alive until the outermost drop gets to it.
            let _ = PUT_OFF.try_with(|put_off| put_off.borrow_mut().push(Box::new(self.rc())));
        }
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        if !self.is_entered {
            return;
        }
        if DEPTH.get() == 1 {
            while let Ok(Some(value)) = PUT_OFF.try_with(|put_off| put_off.borrow_mut().pop()) {
                drop(value);
            }
        }
        DEPTH.set(DEPTH.get() - 1);
    }
}
