//! The functional interfaces, whose default methods work on lambdas too, and `Optional`.

mod comparator;
mod optional;

pub(super) use optional::{maybe, present};

use crate::{Builder, Call, Function, Result, Table, Value, compare_with};

pub(super) const CLASSES: Table = &[
    ("java.util.Comparator<T>", comparator::comparator),
    ("java.util.Optional<T>", optional::optional),
    ("java.util.OptionalInt", |class| optional::primitive(class, "Int")),
    ("java.util.OptionalLong", |class| optional::primitive(class, "Long")),
    ("java.util.OptionalDouble", |class| optional::primitive(class, "Double")),
    ("java.util.function.Function<T, R>", function),
    ("java.util.function.BiFunction<T, U, R>", bi_function),
    ("java.util.function.UnaryOperator<T>", unary_operator),
    ("java.util.function.BinaryOperator<T>", binary_operator),
    ("java.util.function.Predicate<T>", |class| predicate(class, "T")),
    ("java.util.function.BiPredicate<T, U>", |class| predicate(class, "T, U")),
    ("java.util.function.Consumer<T>", |class| consumer(class, "T")),
    ("java.util.function.BiConsumer<T, U>", |class| consumer(class, "T, U")),
    ("java.util.function.Supplier<T>", |class| class.functional("T get()")),
    ("java.util.function.BooleanSupplier", |class| class.functional("boolean getAsBoolean()")),
    ("java.util.function.IntPredicate", |class| predicate(class, "int")),
    ("java.util.function.IntConsumer", |class| consumer(class, "int")),
    ("java.util.function.IntUnaryOperator", |class| composable(class.functional("int applyAsInt(int)"))),
    ("java.util.function.IntFunction<R>", |class| class.functional("R apply(int)")),
    ("java.util.function.IntSupplier", |class| class.functional("int getAsInt()")),
    ("java.util.function.IntBinaryOperator", |class| class.functional("int applyAsInt(int, int)")),
    ("java.util.function.ToIntFunction<T>", |class| class.functional("int applyAsInt(T)")),
    ("java.util.function.ToIntBiFunction<T, U>", |class| class.functional("int applyAsInt(T, U)")),
    ("java.util.function.ObjIntConsumer<T>", |class| class.functional("void accept(T, int)")),
    ("java.util.function.IntToLongFunction", |class| class.functional("long applyAsLong(int)")),
    ("java.util.function.IntToDoubleFunction", |class| class.functional("double applyAsDouble(int)")),
    ("java.util.function.LongPredicate", |class| predicate(class, "long")),
    ("java.util.function.LongConsumer", |class| consumer(class, "long")),
    ("java.util.function.LongUnaryOperator", |class| composable(class.functional("long applyAsLong(long)"))),
    ("java.util.function.LongFunction<R>", |class| class.functional("R apply(long)")),
    ("java.util.function.LongSupplier", |class| class.functional("long getAsLong()")),
    ("java.util.function.LongBinaryOperator", |class| class.functional("long applyAsLong(long, long)")),
    ("java.util.function.ToLongFunction<T>", |class| class.functional("long applyAsLong(T)")),
    ("java.util.function.ToLongBiFunction<T, U>", |class| class.functional("long applyAsLong(T, U)")),
    ("java.util.function.ObjLongConsumer<T>", |class| class.functional("void accept(T, long)")),
    ("java.util.function.LongToIntFunction", |class| class.functional("int applyAsInt(long)")),
    ("java.util.function.LongToDoubleFunction", |class| class.functional("double applyAsDouble(long)")),
    ("java.util.function.DoublePredicate", |class| predicate(class, "double")),
    ("java.util.function.DoubleConsumer", |class| consumer(class, "double")),
    ("java.util.function.DoubleUnaryOperator", |class| composable(class.functional("double applyAsDouble(double)"))),
    ("java.util.function.DoubleFunction<R>", |class| class.functional("R apply(double)")),
    ("java.util.function.DoubleSupplier", |class| class.functional("double getAsDouble()")),
    ("java.util.function.DoubleBinaryOperator", |class| class.functional("double applyAsDouble(double, double)")),
    ("java.util.function.ToDoubleFunction<T>", |class| class.functional("double applyAsDouble(T)")),
    ("java.util.function.ToDoubleBiFunction<T, U>", |class| class.functional("double applyAsDouble(T, U)")),
    ("java.util.function.ObjDoubleConsumer<T>", |class| class.functional("void accept(T, double)")),
    ("java.util.function.DoubleToIntFunction", |class| class.functional("int applyAsInt(double)")),
    ("java.util.function.DoubleToLongFunction", |class| class.functional("long applyAsLong(double)")),
];

/// The receiver, as the interface that declares the method.
fn this(call: &Call) -> Function {
    Function::new(call.runtime, call.this.clone(), &call.method.owner)
}

fn chained(call: &Call, first: Function, second: Function) -> Result<Value> {
    Ok(Value::function(call.returned(), move |runtime, arguments| {
        second.of(runtime, &first.apply(runtime, arguments)?)
    }))
}

fn identity(call: &Call) -> Result<Value> {
    Ok(Value::function(call.returned(), |_, arguments| Ok(arguments[0].clone())))
}

fn function(class: Builder) -> Builder {
    class
        .functional("R apply(T)")
        .method("Function<T, V> andThen(Function<? super R, ? extends V>)", |call| {
            chained(call, this(call), call.function(0)?)
        })
        .method("Function<V, R> compose(Function<? super V, ? extends T>)", |call| {
            chained(call, call.function(0)?, this(call))
        })
        .method("static Function<T, T> identity()", identity)
}

fn bi_function(class: Builder) -> Builder {
    class.functional("R apply(T, U)").method("BiFunction<T, U, V> andThen(Function<? super R, ? extends V>)", |call| {
        chained(call, this(call), call.function(0)?)
    })
}

fn unary_operator(class: Builder) -> Builder {
    class.interface().extends("Function<T, T>").method("static UnaryOperator<T> identity()", identity)
}

fn composable(class: Builder) -> Builder {
    let name = class.name();
    class
        .method(&format!("{name} andThen({name})"), |call| chained(call, this(call), call.function(0)?))
        .method(&format!("{name} compose({name})"), |call| chained(call, call.function(0)?, this(call)))
        .method(&format!("static {name} identity()"), identity)
}

fn binary_operator(class: Builder) -> Builder {
    let signatures = [
        "static BinaryOperator<T> minBy(Comparator<? super T>)",
        "static BinaryOperator<T> maxBy(Comparator<? super T>)",
    ];
    class.interface().extends("BiFunction<T, T, T>").methods(&signatures, |call| {
        let (comparator, sign) = (call.non_null(0)?.clone(), if call.is_named("maxBy") { -1 } else { 1 });
        Ok(Value::function(call.returned(), move |runtime, pair| {
            Ok(pair[usize::from(compare_with(runtime, &comparator, &pair[0], &pair[1])?.signum() == sign)].clone())
        }))
    })
}

/// The interface as a type, given the parameters of its method.
fn own_type(class: &Builder, parameters: &str) -> String {
    if parameters.starts_with('T') { format!("{}<{parameters}>", class.name()) } else { class.name().to_string() }
}

fn predicate<'a>(class: Builder<'a>, parameters: &str) -> Builder<'a> {
    let own = own_type(&class, parameters);
    let class = class
        .functional(&format!("boolean test({parameters})"))
        .method(&format!("{own} negate()"), |call| Ok(negated(call, this(call))))
        .methods(&[&format!("{own} and({own})"), &format!("{own} or({own})")], |call| {
            let (first, second, decisive) = (this(call), call.function(0)?, call.is_named("or"));
            Ok(Value::function(call.returned(), move |runtime, arguments| match first.apply(runtime, arguments)? {
                answer if answer.is_truthy() == decisive => Ok(answer),
                _ => second.apply(runtime, arguments),
            }))
        });
    if parameters != "T" {
        return class;
    }
    class.method("static Predicate<T> not(Predicate<? super T>)", |call| Ok(negated(call, call.function(0)?))).method(
        "static Predicate<T> isEqual(Object)",
        |call| {
            let wanted = call.owned(0);
            Ok(Value::function(call.returned(), move |runtime, arguments| {
                crate::equals(runtime, &wanted, &arguments[0]).map(Value::Bool)
            }))
        },
    )
}

pub(super) fn negated(call: &Call, predicate: Function) -> Value {
    Value::function(call.returned(), move |runtime, arguments| {
        Ok((!predicate.apply(runtime, arguments)?.is_truthy()).into())
    })
}

fn consumer<'a>(class: Builder<'a>, parameters: &str) -> Builder<'a> {
    let own = own_type(&class, parameters);
    class.functional(&format!("void accept({parameters})")).method(&format!("{own} andThen({own})"), |call| {
        let (first, second) = (this(call), call.function(0)?);
        Ok(Value::function(call.returned(), move |runtime, arguments| {
            first.apply(runtime, arguments).and_then(|_| second.apply(runtime, arguments))
        }))
    })
}
