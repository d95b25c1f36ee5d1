package com.axelor.rpc.filter;
import com.axelor.db.*;
import java.util.*;

// A condition in JPQL, with a bare `?` for each of its values.
public class Filter {
  private final String condition;
  private final List<Object> values;

  Filter(String condition, Object... values) {
    this.condition = condition;
    this.values = Arrays.asList(values);
  }

  public String getQuery() { return condition; }
  public List<Object> getParams() { return values; }
  public String toString() { return condition; }

  public <T extends Model> Query<T> build(Class<T> model) {
    String numbered = condition;
    for (int place = 1; place <= values.size(); place++) numbered = numbered.replaceFirst("\\?(?!\\d)", "?" + place);
    return condition.isBlank() ? Query.of(model) : Query.of(model).filter(numbered, values.toArray());
  }

  private static Filter on(String field, String test, Object... values) { return new Filter("(self." + field + " " + test + ")", values); }

  public static Filter equals(String field, Object value) { return on(field, "= ?", value); }
  public static Filter notEquals(String field, Object value) { return on(field, "!= ?", value); }
  public static Filter lessThan(String field, Object value) { return on(field, "< ?", value); }
  public static Filter lessOrEqual(String field, Object value) { return on(field, "<= ?", value); }
  public static Filter greaterThan(String field, Object value) { return on(field, "> ?", value); }
  public static Filter greaterOrEqual(String field, Object value) { return on(field, ">= ?", value); }
  public static Filter isNull(String field) { return on(field, "IS NULL"); }
  public static Filter notNull(String field) { return on(field, "IS NOT NULL"); }
  public static Filter in(String field, Collection<?> among) { return on(field, "IN (?)", among); }
  public static Filter notIn(String field, Collection<?> among) { return on(field, "NOT IN (?)", among); }
  public static Filter between(String field, Object low, Object high) { return on(field, "BETWEEN ? AND ?", low, high); }
  public static Filter notBetween(String field, Object low, Object high) { return on(field, "NOT BETWEEN ? AND ?", low, high); }

  public static Filter and(List<Filter> parts) { return joined(parts, "", " AND "); }
  public static Filter or(List<Filter> parts) { return joined(parts, "", " OR "); }
  public static Filter and(Filter... parts) { return and(Arrays.asList(parts)); }
  public static Filter or(Filter... parts) { return or(Arrays.asList(parts)); }
  public static Filter not(List<Filter> parts) { return joined(parts, "NOT ", " AND "); }
  public static Filter not(Filter... parts) { return not(Arrays.asList(parts)); }

  private static Filter joined(List<Filter> parts, String before, String between) {
    StringJoiner text = new StringJoiner(between, "(", ")").setEmptyValue("");
    List<Object> values = new ArrayList<>();
    for (Filter part : parts) {
      if (!part.condition.isBlank()) text.add(before + part.condition);
      values.addAll(part.values);
    }
    return new Filter(text.toString(), values.toArray());
  }
}

public class JPQLFilter extends Filter {
  public JPQLFilter(String condition, Object... values) { super("(" + condition + ")", values); }
}
