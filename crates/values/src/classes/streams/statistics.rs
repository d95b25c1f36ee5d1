//! Counts, sums and extremes of primitives.

use std::cell::RefCell;

use super::{Family, Pull};
use crate::{Builder, Call, Plain, Primitive, Result, Runtime, Value, compare};

#[derive(Clone)]
pub(super) struct Statistics {
    item: Primitive,
    count: i64,
    whole: i64,
    /// Doubles are summed with Kahan's compensation, as Java does; the plain sum stands in when that is not finite.
    sum: f64,
    lost: f64,
    plain_sum: f64,
    range: Option<(Value, Value)>,
}

impl Statistics {
    fn new(item: Primitive) -> Self {
        Self { item, count: 0, whole: 0, sum: 0.0, lost: 0.0, plain_sum: 0.0, range: None }
    }

    pub fn of(runtime: &dyn Runtime, item: Primitive, mut pull: Pull) -> Result<Self> {
        let mut statistics = Self::new(item);
        pull.each(runtime, |number| statistics.add(number)).map(|()| statistics)
    }

    fn add(&mut self, number: Value) -> Result<()> {
        self.count += 1;
        self.whole = self.whole.wrapping_add(number.as_i64().unwrap_or(0));
        if let Value::Double(number) = number {
            let (corrected, earlier) = (number - self.lost, self.sum);
            self.sum += corrected;
            self.lost = (self.sum - earlier) - corrected;
            self.plain_sum += number;
        }
        let (least, greatest) = self.range.get_or_insert_with(|| (number.clone(), number.clone()));
        let is_nan = |number: &Value| matches!(number, Value::Double(number) if number.is_nan());
        if is_nan(&number) || (!is_nan(least) && compare(&Plain, &number, least)? < 0) {
            *least = number.clone();
        }
        if compare(&Plain, &number, greatest)? > 0 {
            *greatest = number;
        }
        Ok(())
    }

    /// A `long` or a `double`.
    pub fn sum(&self) -> Value {
        if self.item == Primitive::Double { self.real_sum().into() } else { self.whole.into() }
    }

    fn real_sum(&self) -> f64 {
        match self.sum - self.lost {
            _ if self.item != Primitive::Double => self.whole as f64,
            sum if sum.is_nan() && self.plain_sum.is_infinite() => self.plain_sum,
            sum => sum,
        }
    }

    pub fn average(&self) -> Option<f64> {
        (self.count > 0).then(|| self.real_sum() / self.count as f64)
    }

    pub fn least(&self) -> Option<Value> {
        self.range.clone().map(|(least, _)| least)
    }

    pub fn greatest(&self) -> Option<Value> {
        self.range.clone().map(|(_, greatest)| greatest)
    }

    /// With no items, the least is the greatest number of the type, and the other way round.
    fn bounds(&self) -> (Value, Value) {
        let limit = |number: f64| Value::Double(number).to_primitive(self.item).unwrap_or_default();
        self.range.clone().unwrap_or_else(|| (limit(f64::INFINITY), limit(f64::NEG_INFINITY)))
    }
}

impl From<Statistics> for Value {
    fn from(statistics: Statistics) -> Self {
        let class = match statistics.item {
            Primitive::Int => "java.util.IntSummaryStatistics",
            Primitive::Long => "java.util.LongSummaryStatistics",
            _ => "java.util.DoubleSummaryStatistics",
        };
        Self::native(class, RefCell::new(statistics))
    }
}

fn this(call: &Call) -> Result<Statistics> {
    Ok(call.this_data::<RefCell<Statistics>>()?.borrow().clone())
}

pub(super) fn statistics<'a>(class: Builder<'a>, family: &Family) -> Builder<'a> {
    let item = Primitive::named(family.item).unwrap_or(Primitive::Double);
    class
        .extends(&family.typed("#Consumer"))
        .closure("new()", move |_| Ok(Statistics::new(item).into()))
        .method(&family.typed("void accept(_)"), |call| {
            call.this_data::<RefCell<Statistics>>()?.borrow_mut().add(call.owned(0))
        })
        .method("long getCount()", |call| Ok(this(call)?.count))
        .method(if item == Primitive::Double { "double getSum()" } else { "long getSum()" }, |call| {
            Ok(this(call)?.sum())
        })
        .method(&family.typed("_ getMin()"), |call| Ok(this(call)?.bounds().0))
        .method(&family.typed("_ getMax()"), |call| Ok(this(call)?.bounds().1))
        .method("double getAverage()", |call| Ok(this(call)?.average().unwrap_or(0.0)))
        .method("String toString()", |call| {
            let own = this(call)?;
            let number = if own.item == Primitive::Double { "%f" } else { "%d" };
            let pattern =
                format!("{}{{count=%d, sum={number}, min={number}, average=%f, max={number}}}", call.this.type_name());
            let (least, greatest) = own.bounds();
            let arguments =
                [pattern.into(), own.count.into(), own.sum(), least, own.average().unwrap_or(0.0).into(), greatest];
            call.runtime.call_static("java.lang.String", "format", &arguments)
        })
}
