// JPA's Criteria API. Each piece writes itself as JPQL, and adds the values that it holds to a list of parameters.

package jakarta.persistence.criteria;
import com.axelor.db.JPA;
import jakarta.persistence.TypedQuery;
import java.util.*;
import java.util.function.Function;
import java.util.stream.*;

public class Selection<X> {
  final Function<List<Object>, String> writer;

  Selection(Function<List<Object>, String> writer) { this.writer = writer; }
  public Selection<X> alias(String name) { return new Selection<>(values -> writer.apply(values) + " AS " + name); }

  static String write(Object piece, List<Object> values) {
    if (piece instanceof Selection<?> selection) return selection.writer.apply(values);
    values.add(piece);
    return "?" + values.size();
  }

  static String write(Collection<?> pieces, String separator, List<Object> values) {
    return pieces.stream().map(piece -> write(piece, values)).collect(Collectors.joining(separator));
  }

  /** Each `%s` stands for a piece or a value. */
  static Function<List<Object>, String> shaped(String shape, Object... pieces) {
    return values -> String.format(shape, Arrays.stream(pieces).map(piece -> write(piece, values)).toArray());
  }
}

public class Expression<T> extends Selection<T> {
  Expression(Function<List<Object>, String> writer) { super(writer); }
  public Predicate isNull() { return new Predicate(shaped("%s IS NULL", this)); }
  public Predicate isNotNull() { return isNull().not(); }
  public Predicate in(Object... choices) { return in(Arrays.asList(choices)); }
  public Predicate in(Collection<?> choices) { return new Predicate(values -> write(this, values) + " IN (" + write(choices, ", ", values) + ")"); }
}

public class Predicate extends Expression<Boolean> {
  Predicate(Function<List<Object>, String> writer) { super(values -> "(" + writer.apply(values) + ")"); }
  public Predicate not() { return new Predicate(shaped("NOT %s", this)); }
}

public class Order extends Selection<Object> {
  Order(Expression<?> key, String direction) { super(shaped("%s " + direction, key)); }
}

public enum JoinType { INNER, LEFT, RIGHT }

public class Path<X> extends Expression<X> {
  final String path;

  Path(String path) { super(values -> path); this.path = path; }
  public <Y> Path<Y> get(String field) { return new Path<>(path + "." + field); }
}

public class From<Z, X> extends Path<X> {
  final AbstractQuery<?> query;

  From(AbstractQuery<?> query, String source) {
    super(query.nextAlias());
    this.query = query;
    query.sources += source + " " + path;
  }

  public <A, B> Join<A, B> join(String field) { return join(field, JoinType.INNER); }
  public <A, B> Join<A, B> join(String field, JoinType type) { return new Join<>(query, " " + type + " JOIN " + path + "." + field); }
}

public class Root<X> extends From<X, X> {
  Root(AbstractQuery<?> query, Class<X> model) { super(query, (query.sources.isEmpty() ? "" : ", ") + model.getName()); }
}

public class Join<Z, X> extends From<Z, X> {
  Join(AbstractQuery<?> query, String source) { super(query, source); }
}

public class AbstractQuery<T> {
  /** Shared with its subqueries. */
  final int[] aliases;
  String sources = "";
  boolean isDistinct;
  List<Object> columns = List.of(), conditions = List.of(), groups = List.of(), groupConditions = List.of(), order = List.of();

  AbstractQuery(int[] aliases) { this.aliases = aliases; }
  String nextAlias() { return "c" + aliases[0]++; }
  public <X> Root<X> from(Class<X> model) { return new Root<>(this, model); }
  public <U> Subquery<U> subquery(Class<U> type) { return new Subquery<>(new CriteriaQuery<>(aliases, type)); }

  static String clause(String start, List<Object> pieces, String separator, List<Object> values) {
    return pieces.isEmpty() ? "" : start + Selection.write(pieces, separator, values);
  }

  String write(List<Object> values) {
    return (isDistinct ? "SELECT DISTINCT " : "SELECT ") + clause("", columns, ", ", values) + " FROM " + sources
        + clause(" WHERE ", conditions, " AND ", values) + clause(" GROUP BY ", groups, ", ", values)
        + clause(" HAVING ", groupConditions, " AND ", values) + clause(" ORDER BY ", order, ", ", values);
  }

  Class<?> resultType() { return Object[].class; }

  /** The entity manager's `createQuery` calls this. */
  public Object prepared() {
    List<Object> values = new ArrayList<>();
    TypedQuery<?> query = JPA.em().createQuery(write(values), resultType());
    for (int index = 0; index < values.size(); index++) query.setParameter(index + 1, values.get(index));
    return query;
  }
}

public class CriteriaQuery<T> extends AbstractQuery<T> {
  private final Class<?> type;

  CriteriaQuery(int[] aliases, Class<?> type) { super(aliases); this.type = type; }
  Class<?> resultType() { return type == Object.class && columns.size() > 1 ? Object[].class : type; }
  public CriteriaQuery<T> select(Selection<?> column) { return multiselect(column); }
  public CriteriaQuery<T> multiselect(Selection<?>... all) { columns = Arrays.asList(all); return this; }
  public CriteriaQuery<T> distinct(boolean wanted) { isDistinct = wanted; return this; }
  public CriteriaQuery<T> where(Expression<?>... all) { conditions = Arrays.asList(all); return this; }
  public CriteriaQuery<T> groupBy(Expression<?>... all) { groups = Arrays.asList(all); return this; }
  public CriteriaQuery<T> having(Expression<?>... all) { groupConditions = Arrays.asList(all); return this; }
  public CriteriaQuery<T> orderBy(Order... all) { return orderBy(Arrays.asList(all)); }
  public CriteriaQuery<T> orderBy(List<Order> all) { order = new ArrayList<>(all); return this; }
}

public class Subquery<T> extends Expression<T> {
  private final CriteriaQuery<T> query;

  Subquery(CriteriaQuery<T> query) { super(values -> "(" + query.write(values) + ")"); this.query = query; }
  public <X> Root<X> from(Class<X> model) { return query.from(model); }
  public Subquery<T> select(Expression<?> column) { query.select(column); return this; }
  public Subquery<T> where(Expression<?>... all) { query.where(all); return this; }
}

public class CriteriaUpdate<T> extends AbstractQuery<T> {
  CriteriaUpdate() { super(new int[1]); columns = new ArrayList<>(); }
  public CriteriaUpdate<T> where(Expression<?>... all) { conditions = Arrays.asList(all); return this; }
  public CriteriaUpdate<T> set(String field, Object value) { return set(new Path<>(field), value); }
  public CriteriaUpdate<T> set(Path<?> field, Object value) { columns.add(new Selection<>(Selection.shaped("%s = %s", field, value))); return this; }
  String write(List<Object> values) { return "UPDATE " + sources + clause(" SET ", columns, ", ", values) + clause(" WHERE ", conditions, " AND ", values); }
}

public class CriteriaDelete<T> extends AbstractQuery<T> {
  CriteriaDelete() { super(new int[1]); }
  public CriteriaDelete<T> where(Expression<?>... all) { conditions = Arrays.asList(all); return this; }
  String write(List<Object> values) { return "DELETE FROM " + sources + clause(" WHERE ", conditions, " AND ", values); }
}

public class CriteriaBuilder {
  private static Predicate test(String shape, Object... pieces) { return new Predicate(Selection.shaped(shape, pieces)); }
  private static <T> Expression<T> value(String shape, Object... pieces) { return new Expression<>(Selection.shaped(shape, pieces)); }

  public CriteriaQuery<Object> createQuery() { return createQuery(Object.class); }
  public <T> CriteriaQuery<T> createQuery(Class<T> type) { return new CriteriaQuery<>(new int[1], type); }
  public CriteriaQuery<jakarta.persistence.Tuple> createTupleQuery() { return createQuery(jakarta.persistence.Tuple.class); }
  public <T> CriteriaUpdate<T> createCriteriaUpdate(Class<T> model) { return new CriteriaUpdate<>(); }
  public <T> CriteriaDelete<T> createCriteriaDelete(Class<T> model) { return new CriteriaDelete<>(); }
  public Predicate conjunction() { return test("1 = 1"); }
  public Predicate disjunction() { return test("1 = 0"); }
  public Predicate and(Expression<?>... all) { return all.length == 0 ? conjunction() : new Predicate(values -> Selection.write(Arrays.asList(all), " AND ", values)); }
  public Predicate or(Expression<?>... any) { return any.length == 0 ? disjunction() : new Predicate(values -> Selection.write(Arrays.asList(any), " OR ", values)); }
  public Predicate not(Expression<?> condition) { return test("NOT %s", condition); }
  public Predicate isTrue(Expression<?> value) { return test("%s = TRUE", value); }
  public Predicate isFalse(Expression<?> value) { return test("%s = FALSE", value); }
  public Predicate isNull(Expression<?> value) { return value.isNull(); }
  public Predicate isNotNull(Expression<?> value) { return value.isNotNull(); }
  public Predicate isEmpty(Expression<?> collection) { return test("%s IS EMPTY", collection); }
  public Predicate isNotEmpty(Expression<?> collection) { return isEmpty(collection).not(); }
  public Predicate isMember(Object member, Expression<?> collection) { return test("%s MEMBER OF %s", member, collection); }
  public Predicate exists(Subquery<?> query) { return test("EXISTS %s", query); }
  public Predicate equal(Expression<?> left, Object right) { return test("%s = %s", left, right); }
  public Predicate notEqual(Expression<?> left, Object right) { return test("%s <> %s", left, right); }
  public Predicate lessThan(Expression<?> left, Object right) { return test("%s < %s", left, right); }
  public Predicate lessThanOrEqualTo(Expression<?> left, Object right) { return test("%s <= %s", left, right); }
  public Predicate greaterThan(Expression<?> left, Object right) { return test("%s > %s", left, right); }
  public Predicate greaterThanOrEqualTo(Expression<?> left, Object right) { return test("%s >= %s", left, right); }
  public Predicate lt(Expression<?> left, Object right) { return lessThan(left, right); }
  public Predicate le(Expression<?> left, Object right) { return lessThanOrEqualTo(left, right); }
  public Predicate gt(Expression<?> left, Object right) { return greaterThan(left, right); }
  public Predicate ge(Expression<?> left, Object right) { return greaterThanOrEqualTo(left, right); }
  public Predicate between(Expression<?> value, Object low, Object high) { return test("%s BETWEEN %s AND %s", value, low, high); }
  public Predicate like(Expression<?> text, Object pattern) { return test("%s LIKE %s", text, pattern); }
  public <T> Expression<T> literal(T constant) { return value("%s", new Object[] {constant}); }
  public Expression<String> lower(Expression<?> text) { return value("LOWER(%s)", text); }
  public Expression<String> upper(Expression<?> text) { return value("UPPER(%s)", text); }
  public Expression<Long> count(Expression<?> counted) { return value("COUNT(%s)", counted); }
  public Expression<Long> countDistinct(Expression<?> counted) { return value("COUNT(DISTINCT %s)", counted); }
  public Expression<Double> avg(Expression<?> number) { return value("AVG(%s)", number); }
  public <N> Expression<N> sum(Expression<N> number) { return value("SUM(%s)", number); }
  public <N> Expression<N> max(Expression<N> number) { return value("MAX(%s)", number); }
  public <N> Expression<N> min(Expression<N> number) { return value("MIN(%s)", number); }
  public <T> Expression<T> coalesce(Expression<T> first, Object second) { return value("COALESCE(%s, %s)", first, second); }
  public Order asc(Expression<?> key) { return new Order(key, "ASC"); }
  public Order desc(Expression<?> key) { return new Order(key, "DESC"); }
}
