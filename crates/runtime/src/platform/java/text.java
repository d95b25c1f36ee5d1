package com.axelor.common;
import java.text.Normalizer;
import java.util.*;
import java.util.stream.Collectors;

public class StringUtils {
  public static boolean isEmpty(CharSequence text) { return text == null || text.length() == 0; }
  public static boolean notEmpty(CharSequence text) { return text != null && text.length() > 0; }
  public static boolean isBlank(CharSequence text) { return text == null || text.toString().isBlank(); }
  public static boolean notBlank(CharSequence text) { return text != null && !text.toString().isBlank(); }
  public static boolean isAscii(char letter) { return letter >= ' ' && letter <= '~'; }
  public static boolean isAscii(CharSequence text) { return text != null && text.toString().matches("[ -~]*"); }
  public static String normalizeLanguageTag(String tag) { return Locale.forLanguageTag(tag.replace("_", "-")).toLanguageTag(); }

  public static String stripAccent(CharSequence text) {
    return text == null ? null : Inflector.getInstance().simplify(text.toString()).replace("Ł", "L").replace("ł", "l");
  }

  public static String stripMargin(CharSequence text) {
    return text == null ? null : text.toString().replaceAll("\n+$", "").replaceAll("(?m)^[ \\t]+\\|", "");
  }

  public static String[] splitToArray(String text, String delimiters) { return splitToArray(text, delimiters, true, true); }

  public static String[] splitToArray(String text, String delimiters, boolean trims, boolean dropsBlanks) {
    List<String> parts = new ArrayList<>();
    for (var tokens = new StringTokenizer(text == null ? "" : text, delimiters); tokens.hasMoreTokens(); ) {
      parts.add(tokens.nextToken());
    }
    return parts.stream().filter(it -> !(dropsBlanks && it.isBlank())).map(it -> trims ? it.trim() : it).toArray(String[]::new);
  }
}

public class Inflector {
  // A singular ending and its plural, the more particular first.
  private static final String[] ENDINGS = ("person people,child children,man men,quiz quizzes,status statuses,"
      + "alias aliases,index indices,matrix matrices,vertex vertices,axis axes,sis ses,bus buses,tomato tomatoes,"
      + "mouse mice,move moves,hive hives,tive tives,lf lves,rf rves,ife ives,ium ia,tum ta,ay ays,ey eys,oy oys,"
      + "quy quies,uy uys,y ies,x xes,ch ches,ss sses,sh shes").split(",");
  private static final Set<String> UNCOUNTED =
      Set.of("data", "equipment", "fish", "information", "jeans", "money", "police", "rice", "series", "sheep", "species");

  public static Inflector getInstance() { return new Inflector(); }

  public String underscore(String text) {
    return text.trim().replaceAll("(?<=[a-z\\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_").replaceAll("[-\\s]+", "_").toLowerCase();
  }

  public String dasherize(String text) { return underscore(text).replace('_', '-'); }
  public String capitalize(String text) { return text.substring(0, 1).toUpperCase() + text.substring(1); }
  public String humanize(String text) { return capitalize(underscore(text).replaceAll("^_+|_id$", "").replaceAll("_+", " ")); }
  public String titleize(String text) { return humanize(text); }
  public String tableize(String text) { return pluralize(underscore(text)); }
  public String classify(String text) { return camelize(singularize(text)); }
  public String camelize(String text) { return camelize(text, false); }
  public String simplify(String text) { return Normalizer.normalize(text, Normalizer.Form.NFD).replaceAll("[\u0300-\u036f]", ""); }
  public String pluralize(String word) { return inflect(word, 0, word.endsWith("s") ? word : word + "s"); }
  public String singularize(String word) { return inflect(word, 1, word.replaceFirst("(?<!s)s$", "")); }

  public String camelize(String text, boolean startsLower) {
    String whole = "";
    for (String word : underscore(text).split("_")) {
      if (!word.isEmpty()) whole += startsLower && whole.isEmpty() ? word : capitalize(word);
    }
    return whole;
  }

  public String ordinalize(int number) {
    int last = number % 100 / 10 == 1 ? 0 : number % 10;
    return number + (last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th");
  }

  public String ellipsize(String text, int length) {
    return text.length() <= length ? text : text.substring(0, Math.max(length - 3, 0)) + "...";
  }

  private String inflect(String word, int from, String otherwise) {
    if (UNCOUNTED.contains(word.toLowerCase())) return word;
    for (String pair : ENDINGS) {
      String[] forms = pair.split(" ");
      if (!word.toLowerCase().endsWith(forms[from])) continue;
      int stem = word.length() - forms[from].length();
      String ending = Character.isUpperCase(word.charAt(stem)) ? capitalize(forms[1 - from]) : forms[1 - from];
      return word.substring(0, stem) + ending;
    }
    return otherwise;
  }
}

package javax.script;
import java.util.*;

public class SimpleBindings extends HashMap<String, Object> implements Bindings {
  public SimpleBindings() {}
  public SimpleBindings(Map<String, Object> variables) { super(variables); }
}

package com.axelor.script;
import com.axelor.common.ObjectUtils;
import com.axelor.rpc.Context;
import greenroom.Platform;
import java.util.*;
import javax.script.*;

// What is put here lies over the variables that it was made with.
public class ScriptBindings extends SimpleBindings {
  final Map<String, Object> variables;

  public ScriptBindings(Map<String, Object> given) throws ClassNotFoundException {
    boolean isRecord = given != null && !(given instanceof Context) && given.get("_model") instanceof String;
    variables = isRecord ? new Context(given, Class.forName((String) given.get("_model"))) : given == null ? Map.of() : given;
  }

  public boolean containsKey(Object name) { return super.containsKey(name) || variables.containsKey(name); }
  public Object get(Object name) { return super.containsKey(name) ? super.get(name) : variables.get(name); }
  public <T> T asType(Class<T> type) { return ((Context) variables).asType(type); }

  public Set<String> keySet() {
    Set<String> names = new HashSet<>(variables.keySet());
    names.addAll(super.keySet());
    return names;
  }

  public static Object evaluate(String dialect, String script, Map<String, Object> names) {
    Object record = names instanceof ScriptBindings bindings ? bindings.variables : names;
    return Platform.evaluate(dialect, script, names, record instanceof Context context ? context : null);
  }
}

public interface ScriptHelper {
  Bindings getBindings();
  void setBindings(Bindings bindings);
  Object eval(String script);
  Object eval(String script, Bindings bindings) throws Exception;
  boolean test(String script);
}

public abstract class AbstractScriptHelper implements ScriptHelper {
  private Bindings bindings;

  public Bindings getBindings() { return bindings; }
  public void setBindings(Bindings bindings) { this.bindings = bindings; }

  public Object eval(String script) {
    try {
      return eval(script, bindings);
    } catch (Exception cause) {
      throw new IllegalArgumentException(cause);
    }
  }

  public boolean test(String script) {
    Object value = script == null || script.isBlank() ? Boolean.TRUE : eval(script);
    if (value instanceof Number number) return number.doubleValue() != 0;
    return !Boolean.FALSE.equals(value) && ObjectUtils.notEmpty(value);
  }
}

public class GroovyScriptHelper extends AbstractScriptHelper {
  public GroovyScriptHelper(Bindings bindings) { setBindings(bindings); }
  public GroovyScriptHelper(Context context) { setBindings(new ScriptBindings(context)); }
  public GroovyScriptHelper withTimeout(long milliseconds) { return this; }
  public Object eval(String script, Bindings bindings) { return ScriptBindings.evaluate("groovy", script, bindings); }
}

public class ELScriptHelper extends AbstractScriptHelper {
  public ELScriptHelper(Bindings bindings) { setBindings(bindings); }
  public ELScriptHelper(Context context) { setBindings(new ScriptBindings(context)); }
  public Object eval(String script, Bindings bindings) { return ScriptBindings.evaluate("el", script, bindings); }
}

public class CompositeScriptHelper extends AbstractScriptHelper {
  public CompositeScriptHelper(Bindings bindings) { setBindings(bindings); }
  public CompositeScriptHelper(Context context) { setBindings(new ScriptBindings(context)); }

  public Object eval(String script, Bindings bindings) {
    return ScriptBindings.evaluate(script.trim().startsWith("#{") ? "el" : "groovy", script.trim(), bindings);
  }
}

package org.codehaus.groovy.control.customizers;

public class ImportCustomizer {
  public String lines = "";

  public ImportCustomizer addImport(String alias, String name) { return add(name + " as " + alias); }
  public ImportCustomizer addImports(String... names) { for (String name : names) add(name); return this; }
  public ImportCustomizer addStarImports(String... names) { for (String name : names) add(name + ".*"); return this; }
  public ImportCustomizer addStaticStars(String... names) { for (String name : names) add("static " + name + ".*"); return this; }
  private ImportCustomizer add(String name) { lines += "import " + name + ";"; return this; }
}

package org.codehaus.groovy.control;
import org.codehaus.groovy.control.customizers.ImportCustomizer;

public class CompilationFailedException extends groovy.lang.GroovyRuntimeException {}

public class CompilerConfiguration {
  public String imports = "";

  public CompilerConfiguration addCompilationCustomizers(ImportCustomizer... all) {
    for (ImportCustomizer one : all) imports += one.lines;
    return this;
  }
}

package groovy.lang;
import com.axelor.script.ScriptBindings;
import java.util.*;
import org.codehaus.groovy.control.CompilerConfiguration;

public class Binding {
  final Map<String, Object> variables;

  public Binding() { this(new HashMap<>()); }
  public Binding(Map<String, Object> variables) { this.variables = variables; }
  public void setVariable(String name, Object value) { variables.put(name, value); }
  public void setProperty(String name, Object value) { variables.put(name, value); }
}

public class GroovyShell {
  private final Binding binding;
  private final String imports;

  public GroovyShell() { this(new Binding()); }
  public GroovyShell(Binding binding) { this(binding, new CompilerConfiguration()); }
  public GroovyShell(CompilerConfiguration configuration) { this(new Binding(), configuration); }
  public GroovyShell(Binding binding, CompilerConfiguration configuration) { this.binding = binding; imports = configuration.imports; }
  public void setVariable(String name, Object value) { binding.setVariable(name, value); }
  public Object evaluate(String script) { return ScriptBindings.evaluate("groovy", imports + script, binding.variables); }
}
