// Lists the methods that real Groovy has on the classes that the interpreter models, so that it can tell a call that
// would throw from one that it merely lacks. With Groovy 4 on Java 21:
//
//     groovy crates/script/tools/signatures.groovy > crates/script/src/library/signatures.txt
import java.lang.reflect.Modifier
import java.nio.file.FileSystems
import java.nio.file.Files
import java.time.*
import java.time.temporal.*
import java.util.jar.JarFile

def modelled = [
    Boolean, Character, Integer, Long, Double, BigInteger, BigDecimal, String, GString, StringBuilder, Class, Math, Enum,
    ArrayList, Object[], LinkedHashSet, LinkedHashMap, Map.Entry, IntRange, ObjectRange, Closure, Optional, Objects,
    Collections, Arrays, Throwable, Locale, java.util.stream.Stream, java.util.stream.Collectors, java.util.regex.Pattern,
    java.util.regex.Matcher, java.math.RoundingMode, java.math.MathContext, LocalDate, LocalTime, LocalDateTime,
    ZonedDateTime, Instant, YearMonth, Duration, Period, ZoneId, ZoneOffset, DayOfWeek, Month, ChronoUnit,
    TemporalAdjuster, TemporalAdjusters, java.time.format.DateTimeFormatter,
]

Set<Class> lineage(Class type) {
    def parents = [type.superclass, *type.interfaces].findAll()
    ([type] + parents.collectMany { lineage(it) } + Object) as LinkedHashSet
}

String parameter(Class type) {
    type.isArray() && !type.componentType.isPrimitive() ? "${parameter(type.componentType)}[]" :
        type.packageName == 'java.util.function' ? 'Closure' : type.simpleName
}

println '# Written by tools/signatures.groovy. `import`: the classes that need none. Then each class with its supertypes,'
println '# and under it each method that it declares, with the parameters of every overload.'
def jdk = FileSystems.getFileSystem(URI.create('jrt:/'))
def jar = new JarFile(new File(GroovySystem.protectionDomain.codeSource.location.toURI())).entries().toList()*.name
['java.lang', 'java.util', 'java.io', 'java.net', 'groovy.lang', 'groovy.util'].each { name ->
    def folder = name.replace('.', '/')
    def files = name.startsWith('java') ? Files.list(jdk.getPath("/modules/java.base/$folder")).toList()*.fileName*.toString() :
        jar.findAll { it.startsWith("$folder/") }.collect { it - "$folder/" }
    def classes = files.findAll { it ==~ /[A-Z]\w*\.class/ }.collect { it - '.class' }
    println "import $name ${classes.findAll { Modifier.isPublic(Class.forName("$name.$it", false, getClass().classLoader).modifiers) }.sort().join(' ')}"
}

def registry = GroovySystem.metaClassRegistry
def extensions = registry.instanceMethods.toList() + registry.staticMethods.toList()
modelled.collectMany { lineage(it) }.unique().sort { it.name }.each { type ->
    println lineage(type)*.canonicalName.join(' ')
    def declared = type.declaredMethods.findAll { Modifier.isPublic(it.modifiers) && !it.bridge }.collect { [it.name, it.parameterTypes] }
    def added = extensions.findAll { it.declaringClass.theClass == type }.collect { [it.name, it.nativeParameterTypes] }
    (declared + added).groupBy { it[0] }.sort().each { name, overloads ->
        println "\t$name ${overloads.collect { "(${it[1].collect { parameter(it) }.join(',')})" }.unique().sort().join(' ')}"
    }
}
