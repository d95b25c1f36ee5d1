import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import static java.lang.Math.max;
import static java.util.Objects.*;

class Out {
  static void print(Object... values) {
    String line = "";
    for (int i = 0; i < values.length; i++) line += (i == 0 ? "" : " ") + values[i];
    System.out.println(line);
  }
}

class ClassNames extends Out {
  static class Nested {}

  public static void main(String[] args) throws Exception {
    class Local {}
    for (Class<?> c : new Class<?>[] {String.class, Nested.class, Local.class, new Object() {}.getClass(), int.class, int[][].class, Map.Entry[].class, void.class})
      print(c.getName(), "'" + c.getSimpleName() + "'", c.getCanonicalName(), c.getTypeName(), c);
    print(List.class, String.class.getPackageName());
  }
}

class ClassesOfValues extends Out {
  public static void main(String[] args) throws Exception {
    Object[] values = {1, 1L, 'c', 1.0, true, "s", new int[0], new ArrayList<>(), new IllegalStateException()};
    for (Object value : values) print(value.getClass().getSimpleName());
    print("a".getClass() == String.class, Integer.class.equals(int.class), Integer.TYPE == int.class);
  }
}

class Hierarchy extends Out {
  interface Marked {}
  static abstract class Base implements Marked {}
  static final class Leaf extends Base implements Runnable { public void run() {} }
  enum Kind { ONE }

  public static void main(String[] args) throws Exception {
    print(Leaf.class.getSuperclass(), Base.class.getSuperclass(), Object.class.getSuperclass(), Marked.class.getSuperclass(), Leaf.class.getInterfaces()[0]);
    print(Marked.class.isAssignableFrom(Leaf.class), Leaf.class.isAssignableFrom(Base.class), Object.class.isAssignableFrom(int.class), long.class.isAssignableFrom(int.class));
    print(Marked.class.isInstance(new Leaf()), Marked.class.isInstance(null), Marked.class.isInterface(), Kind.class.isEnum(), Kind.class.getEnumConstants()[0], int[].class.getComponentType());
    print(Modifier.isAbstract(Base.class.getModifiers()), Leaf.class.getModifiers(), Leaf.class.getEnclosingClass());
  }
}

class ForName extends Out {
  static class Plugin { static { print("loaded"); } public String toString() { return "plugin"; } }

  public static void main(String[] args) throws Exception {
    Class<?> found = Class.forName("ForName$Plugin");
    print(found == Plugin.class, found.getDeclaredConstructor().newInstance(), Class.forName("java.lang.String"));
    try { Class.forName("com.example.Absent"); } catch (ClassNotFoundException e) { print(e.getMessage()); }
  }
}

class ClassCasts extends Out {
  public static void main(String[] args) throws Exception {
    Object text = "text";
    print(String.class.cast(text).length(), String.class.cast(null), Integer.class.asSubclass(Number.class));
    try { Integer.class.cast(text); } catch (ClassCastException e) { print(e.getMessage()); }
  }
}

class Invoking extends Out {
  public static class Service {
    public String greet(String name, long times) { return name + times; }
    public static int answer() { return 42; }
    public void fail() { throw new IllegalStateException("inside"); }
  }
  public static class Loud extends Service { public String greet(String name, long times) { return "LOUD"; } }

  public static void main(String[] args) throws Exception {
    Method greet = Service.class.getMethod("greet", String.class, long.class);
    print(greet.invoke(new Service(), "a", 2), greet.invoke(new Loud(), "a", 2L), Loud.class.getMethod("answer").invoke(null));
    print(greet.getName(), greet.getReturnType(), greet.getParameterCount(), greet.getParameterTypes()[1], greet.getDeclaringClass());
    try { Service.class.getMethod("fail").invoke(new Service()); } catch (InvocationTargetException e) { print(e.getCause(), e.getMessage()); }
    try { greet.invoke(new Service(), 1, 2); } catch (IllegalArgumentException e) { print("mismatch"); }
    try { Service.class.getMethod("greet", String.class); } catch (NoSuchMethodException e) { print(e.getMessage()); }
  }
}

class Fields extends Out {
  static class Base { public int shared = 1; }
  static class Bean extends Base { private String name = "n"; static final long LIMIT = 5; List<String> tags; }

  public static void main(String[] args) throws Exception {
    Bean bean = new Bean();
    for (Field f : Bean.class.getDeclaredFields()) {
      f.setAccessible(true);
      print(f.getName(), f.getType(), f.getGenericType().getTypeName(), Modifier.isStatic(f.getModifiers()), f.get(bean));
    }
    Bean.class.getField("shared").set(bean, 9);
    print(bean.shared, Bean.class.getFields().length);
    try { Bean.class.getDeclaredField("shared"); } catch (NoSuchFieldException e) { print(e.getMessage()); }
  }
}

class Constructors extends Out {
  public static class Pair { final String text; public Pair() { this("none", 0); } public Pair(String a, int b) { text = a + b; } }
  static abstract class Abstract {}

  public static void main(String[] args) throws Exception {
    print(Pair.class.getConstructor(String.class, int.class).newInstance("a", 1).text, Pair.class.newInstance().text, Pair.class.getConstructors().length);
    try { Abstract.class.getDeclaredConstructor().newInstance(); } catch (InstantiationException e) { print("abstract"); }
  }
}

class TypeTokens extends Out {
  static abstract class Token<T> { Type type() { return ((ParameterizedType) getClass().getGenericSuperclass()).getActualTypeArguments()[0]; } }
  static class Texts extends Token<String> {}

  public static void main(String[] args) throws Exception {
    Type nested = new Token<Map<String, List<Integer>>>() {}.type();
    print(new Texts().type() == String.class, nested, ((ParameterizedType) nested).getRawType(), nested instanceof Class);
  }
}

class Annotations extends Out {
  @Retention(RetentionPolicy.RUNTIME) @Inherited
  @interface Tag { String value() default "none"; long order() default 1; Class<?>[] on() default {}; Level level() default Level.LOW; }
  @interface Dropped {}
  enum Level { LOW, HIGH }
  static final String PREFIX = "p";
  @Tag(value = PREFIX + 1, on = String.class, level = Level.HIGH) @Dropped
  static class Tagged { @Tag int field; @Tag("m") @Override public String toString() { return ""; } }
  static class Child extends Tagged {}

  public static void main(String[] args) throws Exception {
    Tag tag = Child.class.getAnnotation(Tag.class);
    print(tag.value(), tag.order() << 40, tag.on()[0], tag.level(), tag.annotationType().getSimpleName(), Tagged.class.isAnnotationPresent(Dropped.class));
    print(Tagged.class.getDeclaredField("field").getAnnotation(Tag.class).value(), Tagged.class.getMethod("toString").getAnnotations().length);
  }
}

class RecordComponents extends Out {
  record Point(int x, String label) {}

  public static void main(String[] args) throws Exception {
    for (RecordComponent c : Point.class.getRecordComponents()) print(c.getName(), c.getType(), c.getAccessor().invoke(new Point(1, "a")));
  }
}

class GenericArrays extends Out {
  @SuppressWarnings("unchecked")
  static <T> T[] filled(Class<T> type, T value) { T[] array = (T[]) Array.newInstance(type, 2); array[1] = value; return array; }
  @SafeVarargs static <T> String kind(T... items) { return items.getClass().getSimpleName(); }

  public static void main(String[] args) throws Exception {
    String[] texts = filled(String.class, "b");
    print(texts[0], texts[1], Array.getLength(texts), kind("a"), kind(1, 2));
  }
}

class StaticImports extends Out {
  public static void main(String[] args) throws Exception {
    print(max(1, 2), isNull(null), requireNonNullElse(null, "else").length());
  }
}
