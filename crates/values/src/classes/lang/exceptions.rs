//! The exceptions of every package.

use super::throwable::{Throwable, constructors, created};
use crate::{Builder, Table};

pub(in crate::classes) const EXCEPTIONS: Table = &[
    ("java.lang.Exception", |class| below(class, "Throwable")),
    ("java.lang.Error", |class| below(class, "Throwable")),
    ("java.lang.RuntimeException", |class| below(class, "Exception")),
    ("java.lang.IllegalArgumentException", unchecked),
    ("java.lang.IllegalStateException", unchecked),
    ("java.lang.NullPointerException", unchecked),
    ("java.lang.ArithmeticException", unchecked),
    ("java.lang.ClassCastException", unchecked),
    ("java.lang.ArrayStoreException", unchecked),
    ("java.lang.NegativeArraySizeException", unchecked),
    ("java.lang.UnsupportedOperationException", unchecked),
    ("java.lang.SecurityException", unchecked),
    ("java.lang.IllegalMonitorStateException", unchecked),
    ("java.lang.MatchException", unchecked),
    ("java.lang.NumberFormatException", |class| below(class, "IllegalArgumentException")),
    ("java.lang.IllegalThreadStateException", |class| below(class, "IllegalArgumentException")),
    ("java.lang.IndexOutOfBoundsException", unchecked),
    ("java.lang.ArrayIndexOutOfBoundsException", |class| below(class, "IndexOutOfBoundsException")),
    ("java.lang.StringIndexOutOfBoundsException", |class| below(class, "IndexOutOfBoundsException")),
    ("java.lang.CloneNotSupportedException", |class| below(class, "Exception")),
    ("java.lang.InterruptedException", |class| below(class, "Exception")),
    ("java.lang.ReflectiveOperationException", |class| below(class, "Exception")),
    ("java.lang.ClassNotFoundException", |class| below(class, "ReflectiveOperationException")),
    ("java.lang.IllegalAccessException", |class| below(class, "ReflectiveOperationException")),
    ("java.lang.InstantiationException", |class| below(class, "ReflectiveOperationException")),
    ("java.lang.NoSuchFieldException", |class| below(class, "ReflectiveOperationException")),
    ("java.lang.NoSuchMethodException", |class| below(class, "ReflectiveOperationException")),
    ("java.lang.LinkageError", |class| below(class, "Error")),
    ("java.lang.ExceptionInInitializerError", |class| below(class, "LinkageError")),
    ("java.lang.NoClassDefFoundError", |class| below(class, "LinkageError")),
    ("java.lang.IncompatibleClassChangeError", |class| below(class, "LinkageError")),
    ("java.lang.AbstractMethodError", |class| below(class, "IncompatibleClassChangeError")),
    ("java.lang.VirtualMachineError", |class| below(class, "Error")),
    ("java.lang.StackOverflowError", |class| below(class, "VirtualMachineError")),
    ("java.lang.OutOfMemoryError", |class| below(class, "VirtualMachineError")),
    ("java.lang.InternalError", |class| below(class, "VirtualMachineError")),
    ("java.lang.reflect.UndeclaredThrowableException", unchecked),
    ("java.io.IOException", |class| below(class, "Exception")),
    ("java.io.FileNotFoundException", |class| below(class, "IOException")),
    ("java.io.EOFException", |class| below(class, "IOException")),
    ("java.io.UnsupportedEncodingException", |class| below(class, "IOException")),
    ("java.io.UncheckedIOException", unchecked),
    ("java.net.MalformedURLException", |class| below(class, "IOException")),
    ("java.net.UnknownHostException", |class| below(class, "IOException")),
    ("java.net.URISyntaxException", |class| below(class, "Exception")),
    ("java.nio.charset.UnsupportedCharsetException", |class| below(class, "IllegalArgumentException")),
    ("java.security.GeneralSecurityException", |class| below(class, "Exception")),
    ("java.security.NoSuchAlgorithmException", |class| below(class, "GeneralSecurityException")),
    ("java.sql.SQLException", |class| below(class, "Exception")),
    ("java.time.DateTimeException", unchecked),
    ("java.time.format.DateTimeParseException", |class| below(class, "DateTimeException")),
    ("java.time.temporal.UnsupportedTemporalTypeException", |class| below(class, "DateTimeException")),
    ("java.time.zone.ZoneRulesException", |class| below(class, "DateTimeException")),
    ("java.util.NoSuchElementException", unchecked),
    ("java.util.ConcurrentModificationException", unchecked),
    ("java.util.EmptyStackException", unchecked),
    ("java.util.MissingResourceException", unchecked),
    ("java.util.InputMismatchException", |class| below(class, "NoSuchElementException")),
    ("java.util.IllegalFormatException", |class| below(class, "IllegalArgumentException")),
    ("java.util.DuplicateFormatFlagsException", |class| below(class, "IllegalFormatException")),
    ("java.util.FormatFlagsConversionMismatchException", |class| below(class, "IllegalFormatException")),
    ("java.util.IllegalFormatCodePointException", |class| below(class, "IllegalFormatException")),
    ("java.util.IllegalFormatConversionException", |class| below(class, "IllegalFormatException")),
    ("java.util.IllegalFormatFlagsException", |class| below(class, "IllegalFormatException")),
    ("java.util.IllegalFormatPrecisionException", |class| below(class, "IllegalFormatException")),
    ("java.util.IllegalFormatWidthException", |class| below(class, "IllegalFormatException")),
    ("java.util.MissingFormatArgumentException", |class| below(class, "IllegalFormatException")),
    ("java.util.MissingFormatWidthException", |class| below(class, "IllegalFormatException")),
    ("java.util.UnknownFormatConversionException", |class| below(class, "IllegalFormatException")),
    ("java.util.regex.PatternSyntaxException", |class| below(class, "IllegalArgumentException")),
    ("java.util.concurrent.ExecutionException", |class| below(class, "Exception")),
    ("java.util.concurrent.TimeoutException", |class| below(class, "Exception")),
    ("java.util.concurrent.CompletionException", unchecked),
    ("java.util.concurrent.RejectedExecutionException", unchecked),
    ("java.util.concurrent.CancellationException", |class| below(class, "IllegalStateException")),
    ("com.google.common.util.concurrent.UncheckedExecutionException", unchecked),
    ("com.google.common.cache.CacheLoader.InvalidCacheLoadException", unchecked),
    ("org.apache.commons.lang3.NotImplementedException", |class| below(class, "UnsupportedOperationException")),
    ("groovy.lang.GroovyRuntimeException", unchecked),
    ("groovy.lang.MissingMethodException", |class| below(class, "GroovyRuntimeException")),
    ("groovy.lang.MissingPropertyException", |class| below(class, "GroovyRuntimeException")),
    ("org.codehaus.groovy.runtime.typehandling.GroovyCastException", |class| below(class, "ClassCastException")),
    ("java.lang.AssertionError", assertion_error),
    ("java.lang.reflect.InvocationTargetException", invocation_target),
    ("java.text.ParseException", |class| {
        below(class, "Exception").method("new(String, int)", |call| Ok(created(call, call.owned(0), None)))
    }),
];

fn below<'a>(class: Builder<'a>, parent: &str) -> Builder<'a> {
    constructors(class.extends(parent))
}

fn unchecked(class: Builder) -> Builder {
    below(class, "RuntimeException")
}

fn assertion_error(class: Builder) -> Builder {
    below(class, "Error").method("new(Object)", |call| Ok(created(call, call.text(0)?.into(), None)))
}

fn invocation_target(class: Builder) -> Builder {
    class
        .extends("ReflectiveOperationException")
        .methods(&["new(Throwable)", "new(Throwable, String)"], |call| {
            Ok(created(call, call.owned(1), Some(call.owned(0))))
        })
        .method("Throwable getTargetException()", |call| Ok(call.this_data::<Throwable>()?.cause()))
}
