//! The exceptions of every package.

use super::throwable::{Throwable, constructors, created};
use crate::{Builder, Table};

pub(in crate::classes) const EXCEPTIONS: Table = &[
    ("java.lang.Exception", |class| exception(class, "Throwable")),
    ("java.lang.Error", |class| exception(class, "Throwable")),
    ("java.lang.RuntimeException", |class| exception(class, "Exception")),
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
    ("java.lang.NumberFormatException", |class| exception(class, "IllegalArgumentException")),
    ("java.lang.IllegalThreadStateException", |class| exception(class, "IllegalArgumentException")),
    ("java.lang.IndexOutOfBoundsException", unchecked),
    ("java.lang.ArrayIndexOutOfBoundsException", |class| exception(class, "IndexOutOfBoundsException")),
    ("java.lang.StringIndexOutOfBoundsException", |class| exception(class, "IndexOutOfBoundsException")),
    ("java.lang.CloneNotSupportedException", |class| exception(class, "Exception")),
    ("java.lang.InterruptedException", |class| exception(class, "Exception")),
    ("java.lang.ReflectiveOperationException", |class| exception(class, "Exception")),
    ("java.lang.ClassNotFoundException", |class| exception(class, "ReflectiveOperationException")),
    ("java.lang.IllegalAccessException", |class| exception(class, "ReflectiveOperationException")),
    ("java.lang.InstantiationException", |class| exception(class, "ReflectiveOperationException")),
    ("java.lang.NoSuchFieldException", |class| exception(class, "ReflectiveOperationException")),
    ("java.lang.NoSuchMethodException", |class| exception(class, "ReflectiveOperationException")),
    ("java.lang.LinkageError", |class| exception(class, "Error")),
    ("java.lang.ExceptionInInitializerError", |class| exception(class, "LinkageError")),
    ("java.lang.NoClassDefFoundError", |class| exception(class, "LinkageError")),
    ("java.lang.IncompatibleClassChangeError", |class| exception(class, "LinkageError")),
    ("java.lang.AbstractMethodError", |class| exception(class, "IncompatibleClassChangeError")),
    ("java.lang.VirtualMachineError", |class| exception(class, "Error")),
    ("java.lang.StackOverflowError", |class| exception(class, "VirtualMachineError")),
    ("java.lang.OutOfMemoryError", |class| exception(class, "VirtualMachineError")),
    ("java.lang.InternalError", |class| exception(class, "VirtualMachineError")),
    ("java.lang.reflect.UndeclaredThrowableException", unchecked),
    ("java.io.IOException", |class| exception(class, "Exception")),
    ("java.io.FileNotFoundException", |class| exception(class, "IOException")),
    ("java.io.EOFException", |class| exception(class, "IOException")),
    ("java.io.UnsupportedEncodingException", |class| exception(class, "IOException")),
    ("java.io.UncheckedIOException", unchecked),
    ("java.net.MalformedURLException", |class| exception(class, "IOException")),
    ("java.net.UnknownHostException", |class| exception(class, "IOException")),
    ("java.net.URISyntaxException", |class| exception(class, "Exception")),
    ("java.nio.charset.UnsupportedCharsetException", |class| exception(class, "IllegalArgumentException")),
    ("java.security.GeneralSecurityException", |class| exception(class, "Exception")),
    ("java.security.NoSuchAlgorithmException", |class| exception(class, "GeneralSecurityException")),
    ("java.sql.SQLException", |class| exception(class, "Exception")),
    ("java.time.DateTimeException", unchecked),
    ("java.time.format.DateTimeParseException", |class| exception(class, "DateTimeException")),
    ("java.time.temporal.UnsupportedTemporalTypeException", |class| exception(class, "DateTimeException")),
    ("java.time.zone.ZoneRulesException", |class| exception(class, "DateTimeException")),
    ("java.util.NoSuchElementException", unchecked),
    ("java.util.ConcurrentModificationException", unchecked),
    ("java.util.EmptyStackException", unchecked),
    ("java.util.MissingResourceException", unchecked),
    ("java.util.InputMismatchException", |class| exception(class, "NoSuchElementException")),
    ("java.util.IllegalFormatException", |class| exception(class, "IllegalArgumentException")),
    ("java.util.DuplicateFormatFlagsException", |class| exception(class, "IllegalFormatException")),
    ("java.util.FormatFlagsConversionMismatchException", |class| exception(class, "IllegalFormatException")),
    ("java.util.IllegalFormatCodePointException", |class| exception(class, "IllegalFormatException")),
    ("java.util.IllegalFormatConversionException", |class| exception(class, "IllegalFormatException")),
    ("java.util.IllegalFormatFlagsException", |class| exception(class, "IllegalFormatException")),
    ("java.util.IllegalFormatPrecisionException", |class| exception(class, "IllegalFormatException")),
    ("java.util.IllegalFormatWidthException", |class| exception(class, "IllegalFormatException")),
    ("java.util.MissingFormatArgumentException", |class| exception(class, "IllegalFormatException")),
    ("java.util.MissingFormatWidthException", |class| exception(class, "IllegalFormatException")),
    ("java.util.UnknownFormatConversionException", |class| exception(class, "IllegalFormatException")),
    ("java.util.regex.PatternSyntaxException", |class| exception(class, "IllegalArgumentException")),
    ("java.util.concurrent.ExecutionException", |class| exception(class, "Exception")),
    ("java.util.concurrent.TimeoutException", |class| exception(class, "Exception")),
    ("java.util.concurrent.CompletionException", unchecked),
    ("java.util.concurrent.RejectedExecutionException", unchecked),
    ("java.util.concurrent.CancellationException", |class| exception(class, "IllegalStateException")),
    ("com.google.common.util.concurrent.UncheckedExecutionException", unchecked),
    ("com.google.common.cache.CacheLoader.InvalidCacheLoadException", unchecked),
    ("org.apache.commons.lang3.NotImplementedException", |class| exception(class, "UnsupportedOperationException")),
    ("groovy.lang.GroovyRuntimeException", unchecked),
    ("groovy.lang.MissingMethodException", |class| exception(class, "GroovyRuntimeException")),
    ("groovy.lang.MissingPropertyException", |class| exception(class, "GroovyRuntimeException")),
    ("org.codehaus.groovy.runtime.typehandling.GroovyCastException", |class| exception(class, "ClassCastException")),
    ("java.lang.AssertionError", assertion_error),
    ("java.lang.reflect.InvocationTargetException", invocation_target),
    ("java.text.ParseException", |class| {
        exception(class, "Exception").method("new(String, int)", |call| Ok(created(call, call.owned(0), None)))
    }),
];

/// Declares an exception with the usual constructors.
fn exception<'a>(class: Builder<'a>, parent: &str) -> Builder<'a> {
    constructors(class.extends(parent))
}

fn unchecked(class: Builder) -> Builder {
    exception(class, "RuntimeException")
}

fn assertion_error(class: Builder) -> Builder {
    exception(class, "Error").method("new(Object)", |call| Ok(created(call, call.text(0)?.into(), None)))
}

fn invocation_target(class: Builder) -> Builder {
    class
        .extends("ReflectiveOperationException")
        .methods(&["new(Throwable)", "new(Throwable, String)"], |call| {
            Ok(created(call, call.owned(1), Some(call.owned(0))))
        })
        .method("Throwable getTargetException()", |call| Ok(call.this_data::<Throwable>()?.cause()))
}
