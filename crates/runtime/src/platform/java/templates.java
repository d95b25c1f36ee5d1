package com.axelor.text;
import com.axelor.db.*;
import com.axelor.db.mapper.*;
import com.axelor.meta.MetaStore;
import com.axelor.rpc.Context;
import com.axelor.script.ScriptBindings;
import greenroom.Platform;
import java.io.Writer;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.*;
import java.util.function.Supplier;
import java.util.regex.*;

public interface Templates {
  Template fromText(String text);
}

public interface Template {
  Renderer make(Map<String, Object> variables);

  default <T extends Model> Renderer make(T record) {
    return make(record == null ? new HashMap<String, Object>() : Mapper.toMap(record));
  }
}

public class Renderer {
  private final Supplier<String> text;

  Renderer(Supplier<String> text) { this.text = text; }
  public String render() { return text.get(); }
  public void render(Writer out) { out.write(render()); }
}

public class FormatHelper {
  public Object escape(Object value) {
    return Objects.toString(value, "").replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        .replace("\"", "&quot;").replace("'", "&apos;");
  }

  public String text(Object holder, String path) {
    String selection = null;
    for (String name : path.replace("?", "").split("\\.")) {
      selection = selectionOf(holder, name);
      holder = member(holder, name);
    }
    return holder == null ? "" : title(selection, holder);
  }

  static Object member(Object holder, String name) {
    if (holder == null) return null;
    if (holder instanceof Map map) return map.get(name);
    if (holder instanceof Model && Mapper.of(holder.getClass()).getProperty(name) == null) return Platform.field(holder, name);
    return ScriptBindings.evaluate("groovy", "it." + name, Map.of("it", holder));
  }

  static String selectionOf(Object holder, String name) {
    Class<?> model = holder instanceof Context context ? context.getContextClass() : holder instanceof Model ? holder.getClass() : null;
    Property property = model == null ? null : Mapper.of(model).getProperty(name);
    return property == null ? null : property.getSelection();
  }

  static String title(String selection, Object value) {
    var option = MetaStore.getSelectionItem(selection, value.toString());
    return option == null ? value.toString() : option.getLocalizedTitle();
  }
}

// A template becomes a script, in which each run of text is one Groovy string.
public class GroovyTemplates implements Templates {
  private static final Pattern CODE = Pattern.compile("<%(=?)(.*?)%>", Pattern.DOTALL);

  public Template fromText(String text) {
    String template = filtered(text == null || text.isBlank() ? "" : text);
    return given -> new Renderer(() -> {
      ScriptBindings variables = new ScriptBindings(given);
      List<String> parts = new ArrayList<>();
      variables.put("__fmt__", new FormatHelper());
      variables.put("__parts__", parts);
      ScriptBindings.evaluate("groovy", script(template), variables);
      return String.join("", parts);
    });
  }

  private static String filtered(String text) {
    if (!text.contains("|") && !text.contains("<?xml") && !text.contains("{{<")) return text;
    if (text.contains("{{<")) return Platform.lacking("a template that includes a file");
    text = text.replaceAll("\\$\\{\\s*(\\w+)\\??\\.([\\w.?]+)\\s*\\|\\s*text\\s*}", "\\${__fmt__.text($1, '$2')}")
        .replaceAll("\\$\\{([^}|]*)\\|\\s*e\\s*}", "\\${($1) ?: ''}");
    return text.trim().startsWith("<?xml ") ? text.replaceAll("\\$\\{([^}]*)}", "\\${__fmt__.escape($1)}") : text;
  }

  private static String script(String template) {
    StringBuilder script = new StringBuilder();
    int done = 0;
    for (Matcher code = CODE.matcher(template); code.find(); done = code.end()) {
      script.append(printed(template.substring(done, code.start())));
      script.append(code.group(1).isEmpty() ? code.group(2) + "\n" : printed("${" + code.group(2) + "}"));
    }
    return script + printed(template.substring(done)) + "null";
  }

  private static String printed(String text) {
    if (text.isEmpty()) return "";
    String closed = text.endsWith("\"") && !text.endsWith("\\\"") ? text.substring(0, text.length() - 1) + "\\\"" : text;
    return "__parts__.add(\"\"\"" + closed + "\"\"\".toString())\n";
  }
}

// StringTemplate's paths, conditions, anonymous templates over a list, and its options `separator`, `format` and `null`.
public class StringTemplates implements Templates {
  private final char open, close;
  private Locale locale = Locale.ENGLISH;

  public StringTemplates(char open, char close) { this.open = open; this.close = close; }
  public StringTemplates withLocale(Locale locale) { if (locale != null) this.locale = locale; return this; }

  public Template fromText(String text) {
    return given -> new Renderer(() -> render(text, new ScriptBindings(given)));
  }

  private record Titled(Object value, String title) {
    public Object getValue() { return value; }
    public String getTitle() { return title; }
    public String toString() { return title; }
  }

  private String render(String text, Map<String, Object> variables) {
    StringBuilder out = new StringBuilder();
    // For each open `if`: whether this branch is shown, and whether an earlier one was.
    Deque<boolean[]> branches = new ArrayDeque<>();
    for (int at = 0; at < text.length(); at++) {
      boolean isShown = branches.stream().allMatch(branch -> branch[0]);
      boolean isEscape = text.charAt(at) == '\\' && at + 1 < text.length() && (open + "\\}").indexOf(text.charAt(at + 1)) >= 0;
      if (isEscape || text.charAt(at) != open) {
        if (isEscape) at++;
        if (isShown) out.append(text.charAt(at));
        continue;
      }
      int start = at;
      at = end(text, at + 1);
      String tag = text.substring(start + 1, at).trim();
      boolean isControl = tag.matches("(else)?if\\s*\\(.*\\)|else|endif");
      if (tag.matches("if\\s*\\(.*")) branches.push(new boolean[2]);
      if (tag.equals("endif")) {
        branches.pop();
      } else if (isControl) {
        boolean[] branch = branches.peek();
        branch[0] = !branch[1] && (tag.equals("else") || holds(tag.substring(tag.indexOf('(') + 1, tag.length() - 1), variables));
        branch[1] |= branch[0];
      } else if (isShown && !tag.startsWith("!")) {
        out.append(expression(tag, variables));
      }
      // A line that holds only a condition leaves nothing behind.
      if (isControl && (start == 0 || text.charAt(start - 1) == '\n') && text.startsWith("\n", at + 1)) at++;
    }
    return out.toString();
  }

  private int end(String text, int from) {
    for (int at = from, depth = 0; at < text.length(); at++) {
      if (text.charAt(at) == close && depth == 0) return at;
      depth += text.charAt(at) == '{' ? 1 : text.charAt(at) == '}' ? -1 : 0;
    }
    return Platform.lacking("a template whose " + open + " is never closed");
  }

  private boolean holds(String test, Map<String, Object> variables) {
    if (test.contains("||")) return Arrays.stream(test.split("\\|\\|")).anyMatch(it -> holds(it, variables));
    if (test.contains("&&")) return Arrays.stream(test.split("&&")).allMatch(it -> holds(it, variables));
    if (test.trim().startsWith("!")) return !holds(test.trim().substring(1), variables);
    Object value = path(test.trim(), variables);
    return value instanceof String || !Boolean.FALSE.equals(value) && com.axelor.common.ObjectUtils.notEmpty(value);
  }

  private Object path(String path, Map<String, Object> variables) {
    if (!path.matches("\\w+(\\.\\w+)*")) return Platform.lacking("`" + path + "` in a StringTemplate");
    Object value = variables;
    for (String name : path.split("\\.")) {
      String selection = FormatHelper.selectionOf(value, name);
      value = FormatHelper.member(value, name);
      if (selection != null && !selection.isBlank() && value != null) value = new Titled(value, FormatHelper.title(selection, value));
    }
    return value;
  }

  private String expression(String tag, Map<String, Object> variables) {
    Matcher parts = Pattern.compile("([^:;]*)(?::\\s*\\{\\s*(\\w+)\\s*\\|\\s?(.*)})?\\s*(?:;(.*))?", Pattern.DOTALL).matcher(tag);
    if (!parts.matches()) return Platform.lacking("`" + tag + "` in a StringTemplate");
    Map<String, String> options = new HashMap<>();
    Matcher option = Pattern.compile("(\\w+)\\s*=\\s*\"([^\"]*)\"").matcher(Objects.toString(parts.group(4), ""));
    while (option.find()) options.put(option.group(1), option.group(2).replace("\\n", "\n"));
    Object value = path(parts.group(1).trim(), variables);
    List<String> texts = new ArrayList<>();
    for (Object item : value instanceof Collection<?> items ? items : Collections.singleton(value)) {
      if (item == null) {
        if (options.containsKey("null")) texts.add(options.get("null"));
      } else if (parts.group(2) == null) {
        texts.add(formatted(item, options.get("format")));
      } else {
        Map<String, Object> inner = new ScriptBindings(variables);
        inner.putAll(Map.of(parts.group(2), item, "i", texts.size() + 1, "i0", texts.size()));
        texts.add(render(parts.group(3), inner));
      }
    }
    return String.join(options.getOrDefault("separator", ""), texts);
  }

  private String formatted(Object value, String format) {
    if (format == null) return value.toString();
    if (value instanceof TemporalAccessor date) return DateTimeFormatter.ofPattern(format, locale).format(date);
    if (format.startsWith("selection:")) return FormatHelper.title(format.substring(10).trim(), value);
    String text = value.toString();
    return switch (format) {
      case "upper" -> text.toUpperCase();
      case "lower" -> text.toLowerCase();
      case "cap" -> text.isEmpty() ? text : text.substring(0, 1).toUpperCase() + text.substring(1);
      case "escape", "xml-escape", "xml-encode" -> (String) new FormatHelper().escape(text);
      default -> String.format(locale, format, value);
    };
  }
}
