import com.google.common.base.CaseFormat;
import com.google.common.base.CharMatcher;
import com.google.common.base.Joiner;
import com.google.common.base.MoreObjects;
import com.google.common.base.Preconditions;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import java.math.*;
import java.util.*;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.*;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.WordUtils;

class Show {
  static void of(Callable<Object> work) {
    try {
      System.out.println("[" + work.call() + "]");
    } catch (Exception e) {
      System.out.println(e.getClass().getName() + ": " + e.getMessage());
    }
  }

  /** For exceptions whose message describes the JDK's own code. */
  static void kind(Callable<Object> work) {
    try {
      System.out.println("[" + work.call() + "]");
    } catch (Exception e) {
      System.out.println(e.getClass().getName());
    }
  }
}

class GuavaStrings {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Strings.isNullOrEmpty(null));
    Show.of(() -> Strings.isNullOrEmpty(" "));
    Show.of(() -> Strings.nullToEmpty(null));
    Show.of(() -> Strings.emptyToNull(""));
    Show.of(() -> Strings.padStart("7", 3, '0'));
    Show.of(() -> Strings.padEnd("abc", 2, '.'));
    Show.of(() -> Strings.repeat("ab", 2));
    Show.of(() -> Strings.repeat("a", -1));
    Show.of(() -> Strings.commonPrefix("abc", "abd"));
    Show.of(() -> Strings.lenientFormat("%s and %s", 1));
    Show.of(() -> Strings.lenientFormat("%s", 1, 2, null));
  }
}

class GuavaJoiner {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Joiner.on(", ").join(List.of(1, 2)));
    Show.of(() -> Joiner.on('-').join("a", "b", 3));
    Show.kind(() -> Joiner.on(",").join(Arrays.asList("a", null)));
    Show.of(() -> Joiner.on(",").skipNulls().join(Arrays.asList(null, "a", null, "b")));
    Show.of(() -> Joiner.on(",").useForNull("?").join(new Object[] {null, 1}));
    Show.of(() -> Joiner.on("&").withKeyValueSeparator("=").join(new TreeMap<>(Map.of("a", 1, "b", 2))));
    Show.of(() -> Joiner.on(",").appendTo(new StringBuilder(">"), List.of(1, 2)));
  }
}

class GuavaSplitter {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Splitter.on(',').split("a,,b,"));
    Show.of(() -> Splitter.on(",").trimResults().omitEmptyStrings().splitToList(" a, ,b "));
    Show.of(() -> Splitter.on(",").limit(2).splitToList("a,b,c"));
    Show.of(() -> Splitter.onPattern("\\s+").splitToList("a  b"));
    Show.of(() -> Splitter.fixedLength(2).splitToList("abcde"));
    Show.of(() -> Splitter.on("&").withKeyValueSeparator("=").split("b=1&a=2"));
    Show.of(() -> Splitter.on(",").splitToList("").size());
    Show.of(() -> Splitter.on(CharMatcher.anyOf(";,")).omitEmptyStrings().limit(2).splitToList(",a;;b,c"));
  }
}

class GuavaChecks {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Preconditions.checkNotNull("a"));
    Show.of(() -> Preconditions.checkNotNull(null));
    Show.of(() -> Preconditions.checkNotNull(null, "no %s"));
    Show.of(() -> Preconditions.checkNotNull(null, "no %s", "name"));
    Show.of(() -> { Preconditions.checkArgument(false, "%s > %s", 1, 2); return 0; });
    Show.of(() -> { Preconditions.checkState(false); return 0; });
    Show.of(() -> Preconditions.checkElementIndex(3, 3));
  }
}

class GuavaObjects {
  public static void main(String[] args) throws Exception {
    Show.of(() -> MoreObjects.firstNonNull(null, 2));
    Show.of(() -> MoreObjects.firstNonNull(null, null));
    Show.of(() -> MoreObjects.toStringHelper("Order").add("id", 1).add("name", null).addValue("x").toString());
    Show.of(() -> MoreObjects.toStringHelper("Order").omitNullValues().add("name", null).toString());
    Show.of(() -> com.google.common.base.Objects.equal(null, null));
  }
}

class GuavaCases {
  public static void main(String[] args) throws Exception {
    for (CaseFormat format : CaseFormat.values()) {
      Show.of(() -> CaseFormat.UPPER_CAMEL.to(format, "SaleOrderHTML"));
      Show.of(() -> CaseFormat.LOWER_HYPHEN.to(format, "sale-order-line"));
      Show.of(() -> CaseFormat.LOWER_CAMEL.to(format, "SaleOrder"));
    }
  }
}

class GuavaMatchers {
  public static void main(String[] args) throws Exception {
    Show.of(() -> CharMatcher.whitespace().trimFrom(" a b "));
    Show.of(() -> CharMatcher.inRange('0', '9').retainFrom("a1b2"));
    Show.of(() -> CharMatcher.is('-').or(CharMatcher.is('_')).replaceFrom("a-b_c", " "));
    Show.of(() -> CharMatcher.whitespace().collapseFrom("a   b", '_'));
    Show.of(() -> CharMatcher.ascii().negate().countIn("été"));
    Show.of(() -> CharMatcher.anyOf("ab").matchesAllOf("abba"));
    Show.of(() -> CharMatcher.is('0').trimLeadingFrom("00100"));
  }
}

class Causes {
  public static void main(String[] args) throws Exception {
    Exception failure = new RuntimeException("outer", new IllegalStateException("inner"));
    Show.of(() -> Throwables.getRootCause(failure));
    Show.of(() -> Throwables.getCausalChain(failure).size());
    Show.of(() -> ExceptionUtils.getRootCauseMessage(failure));
    Show.of(() -> ExceptionUtils.getMessage(failure));
    Show.of(() -> ExceptionUtils.getStackTrace(failure).lines().findFirst().get());
    Show.of(() -> Throwables.propagate(new java.io.IOException("disk")));
    Show.of(() -> ExceptionUtils.getRootCause(null));
  }
}

class Blanks {
  public static void main(String[] args) throws Exception {
    for (String text : new String[] {null, "", " ", " a ", "12"}) {
      Show.of(() -> "" + StringUtils.isEmpty(text) + StringUtils.isNotBlank(text) + StringUtils.isNumeric(text) + StringUtils.isAlpha(text) + StringUtils.trimToNull(text) + StringUtils.trimToEmpty(text) + StringUtils.defaultString(text) + StringUtils.defaultIfBlank(text, "d") + StringUtils.length(text) + StringUtils.upperCase(text) + StringUtils.strip(text) + StringUtils.chop(text));
    }
  }
}

class Substrings {
  public static void main(String[] args) throws Exception {
    for (String mark : new String[] {".", "", "x", null}) {
      Show.of(() -> StringUtils.substringBefore("a.b.c", mark) + "|" + StringUtils.substringAfter("a.b.c", mark) + "|" + StringUtils.substringBeforeLast("a.b.c", mark) + "|" + StringUtils.substringAfterLast("a.b.c", mark));
    }
    Show.of(() -> StringUtils.substringBetween("a(b)c", "(", ")"));
    Show.of(() -> Arrays.toString(StringUtils.substringsBetween("[a][b]", "[", "]")));
    Show.of(() -> StringUtils.substring("abcdef", -3, -1));
    Show.of(() -> StringUtils.left("abc", 5));
    Show.of(() -> StringUtils.right("abc", 2));
    Show.of(() -> StringUtils.mid("abcdef", 2, 2));
  }
}

class Padding {
  public static void main(String[] args) throws Exception {
    Show.of(() -> StringUtils.leftPad("7", 3, '0'));
    Show.of(() -> StringUtils.leftPad("7", 6, "ab"));
    Show.of(() -> StringUtils.rightPad("7", 3));
    Show.of(() -> StringUtils.leftPad(null, 3));
    Show.of(() -> StringUtils.center("a", 4, '*'));
    Show.of(() -> StringUtils.repeat("a", ",", 3));
    Show.of(() -> StringUtils.abbreviate("abcdefghij", 6));
    Show.of(() -> StringUtils.abbreviate("abcdefghij", 3));
    Show.of(() -> StringUtils.truncate("abcdef", 2));
  }
}

class Editing {
  public static void main(String[] args) throws Exception {
    Show.of(() -> StringUtils.capitalize("élan"));
    Show.of(() -> StringUtils.uncapitalize("ABC"));
    Show.of(() -> StringUtils.stripAccents("Łódź crème"));
    Show.of(() -> StringUtils.normalizeSpace(" a \n b "));
    Show.of(() -> StringUtils.deleteWhitespace(" a b"));
    Show.of(() -> StringUtils.removeEnd("a.xml", ".xml"));
    Show.of(() -> StringUtils.stripStart("007", "0"));
    Show.of(() -> StringUtils.strip("xxaxx", "x"));
    Show.of(() -> StringUtils.replaceEach("abc", new String[] {"a", "b"}, new String[] {"b", "c"}));
    Show.of(() -> StringUtils.replaceChars("abc", "ab", "x"));
    Show.of(() -> StringUtils.replace("aa", "", "b"));
    Show.of(() -> StringUtils.appendIfMissing("a", "/"));
    Show.of(() -> StringUtils.chomp("a\r\n"));
  }
}

class Lookups {
  public static void main(String[] args) throws Exception {
    Show.of(() -> StringUtils.containsIgnoreCase("ABC", "b"));
    Show.of(() -> StringUtils.contains(null, "a"));
    Show.of(() -> StringUtils.equals(null, null));
    Show.of(() -> StringUtils.equalsIgnoreCase("a", "A"));
    Show.of(() -> StringUtils.startsWith("ab", null));
    Show.of(() -> StringUtils.countMatches("aaaa", "aa"));
    Show.of(() -> StringUtils.equalsAny("a", "b", "a"));
    Show.of(() -> StringUtils.isAnyBlank("a", " "));
    Show.of(() -> StringUtils.indexOf("abc", "c"));
    Show.of(() -> StringUtils.firstNonBlank(" ", null, "x"));
    Show.of(() -> org.apache.commons.lang.StringUtils.isNumeric(""));
  }
}

class Pieces {
  public static void main(String[] args) throws Exception {
    Show.of(() -> StringUtils.join(Arrays.asList("a", null, 1), ","));
    Show.of(() -> StringUtils.join(new String[] {"a", "b"}, '-'));
    Show.of(() -> StringUtils.join("a", "b", "c"));
    Show.of(() -> Arrays.toString(StringUtils.split(" a  b ")));
    Show.of(() -> Arrays.toString(StringUtils.split("a,;b", ",;")));
    Show.of(() -> StringUtils.joinWith("/", 1, 2));
    Show.of(() -> Arrays.toString(StringUtils.splitPreserveAllTokens("a,,b", ",")));
  }
}

class Numbers {
  public static void main(String[] args) throws Exception {
    for (String text : new String[] {"12", "-1.5", "1.", "1e3", "0x1F", "09", "12L", "", "a", "3000000000", "0.1234567891", null}) {
      Show.of(() -> NumberUtils.isCreatable(text) + " " + NumberUtils.isParsable(text) + " " + NumberUtils.isDigits(text) + " " + NumberUtils.toInt(text, -1));
      Show.kind(() -> NumberUtils.createNumber(text));
    }
  }
}

class ObjectsAndBooleans {
  public static void main(String[] args) throws Exception {
    Show.of(() -> ObjectUtils.isEmpty(List.of()));
    Show.of(() -> ObjectUtils.isEmpty(Optional.empty()));
    Show.of(() -> ObjectUtils.isNotEmpty(0));
    Show.of(() -> ObjectUtils.defaultIfNull(null, 1));
    Show.of(() -> ObjectUtils.firstNonNull(null, "b"));
    Show.of(() -> ObjectUtils.allNotNull(1, null));
    Show.of(() -> ObjectUtils.compare(null, 1));
    Show.of(() -> ObjectUtils.max(1, null, 3));
    Show.of(() -> BooleanUtils.isTrue(null));
    Show.of(() -> BooleanUtils.isNotTrue(false));
    Show.of(() -> BooleanUtils.toBoolean("Yes"));
    Show.of(() -> BooleanUtils.toBooleanObject("maybe"));
  }
}

class ArrayHelpers {
  public static void main(String[] args) throws Exception {
    Show.of(() -> ArrayUtils.contains(new int[] {1, 2}, 2));
    Show.of(() -> ArrayUtils.contains(new String[] {"a"}, "b"));
    Show.of(() -> ArrayUtils.isEmpty((Object[]) null));
    Show.of(() -> Arrays.toString(ArrayUtils.toObject(new int[] {1})));
    Show.of(() -> Arrays.toString(ArrayUtils.addAll(new String[] {"a"}, "b", "c")));
    Show.of(() -> Arrays.toString(ArrayUtils.subarray(new String[] {"a", "b"}, 1, 9)));
    Show.of(() -> ArrayUtils.indexOf(new String[] {"a", null}, null));
  }
}

class Words {
  public static void main(String[] args) throws Exception {
    Show.of(() -> WordUtils.capitalize("jean-luc du PONT"));
    Show.of(() -> WordUtils.capitalizeFully("jean-luc du PONT", ' ', '-'));
    Show.of(() -> WordUtils.initials("Ada King"));
    Show.of(() -> StringEscapeUtils.escapeXml11("<a b='c'>&\"é"));
    Show.of(() -> StringEscapeUtils.unescapeXml("&lt;&#233;&#x41;&amp;lt;&x;"));
    Show.of(() -> StringEscapeUtils.escapeHtml4("<é'>"));
    Show.of(() -> LocaleUtils.toLocale("fr_FR"));
    Show.of(() -> LocaleUtils.toLocale("french"));
  }
}

class Logging {
  public static void main(String[] args) throws Exception {
    org.slf4j.Logger log = org.slf4j.LoggerFactory.getLogger(java.lang.invoke.MethodHandles.lookup().lookupClass());
    log.debug("{} {}", 1, 2);
    log.error("failed", new RuntimeException());
    Show.of(() -> java.lang.invoke.MethodHandles.lookup().lookupClass().getName());
    Show.of(() -> log.isTraceEnabled());
  }
}

class FileNames {
  public static void main(String[] args) throws Exception {
    for (String path : new String[] {"a.b/c.tar.gz", "a.b/c", ".profile", "a\\b.", ""}) {
      Show.of(() -> com.google.common.io.Files.getNameWithoutExtension(path));
      Show.of(() -> com.google.common.io.Files.getFileExtension(path));
      Show.of(() -> org.apache.commons.io.FilenameUtils.getBaseName(path));
      Show.of(() -> org.apache.commons.io.FilenameUtils.removeExtension(path));
    }
  }
}
