import java.util.*;
import java.util.concurrent.Callable;
import java.util.regex.*;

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

class Finding {
  public static void main(String[] args) throws Exception {
    Matcher matcher = Pattern.compile("(\\d+)(x)?").matcher("é12 345x");
    while (matcher.find()) System.out.println(matcher.group() + matcher.group(2) + matcher.start() + matcher.end(1) + matcher.start(2));
    Show.of(() -> matcher.group());
    Show.of(() -> matcher.groupCount());
    Show.of(() -> matcher.reset().find());
    Show.of(() -> matcher.group(3));
    Show.of(() -> matcher.find(5));
    Show.of(() -> matcher.group());
  }
}

class Matching {
  public static void main(String[] args) throws Exception {
    Show.of(() -> "ab".matches("a|ab"));
    Show.of(() -> "ab\n".matches("ab$"));
    Show.of(() -> Pattern.matches("\\w+", "é"));
    Show.of(() -> Pattern.compile("a").matcher("ab").lookingAt());
    Show.of(() -> "٣".matches("\\d"));
    Show.of(() -> "é".matches("\\p{L}"));
    Show.of(() -> "a-b".matches("[\\w-]+"));
    Show.of(() -> "a.b".matches("[a-z&&[^c]]\\.b"));
    Show.of(() -> "\r".matches("."));
  }
}

class Names {
  public static void main(String[] args) throws Exception {
    Matcher matcher = Pattern.compile("(?<year>\\d{4})-(?<month>\\d\\d)").matcher("2024-03");
    Show.of(() -> matcher.matches());
    Show.of(() -> matcher.group("month"));
    Show.of(() -> matcher.group("day"));
    Show.of(() -> matcher.replaceAll("${month}/${year}"));
  }
}

class Replacements {
  public static void main(String[] args) throws Exception {
    Show.of(() -> "abc".replaceAll("(b)", "[$1$0]"));
    Show.of(() -> "abc".replaceAll("b", "\\$"));
    Show.of(() -> "abc".replaceAll("b", "$"));
    Show.of(() -> "abc".replaceAll("b", "$2"));
    Show.of(() -> "abc".replaceAll("(b)", "$11"));
    Show.of(() -> "abc".replaceAll("x*", "-"));
    Show.of(() -> "aab".replaceAll("a*", "-"));
    Show.of(() -> "aa".replaceFirst("a", "b"));
    Show.of(() -> "abc".replaceAll("b", "\\"));
    Show.of(() -> "abc".replaceAll("z", "$"));
  }
}

class Appending {
  public static void main(String[] args) throws Exception {
    Matcher matcher = Pattern.compile("\\{(\\w+)}").matcher("a {b} c {d}.");
    StringBuilder text = new StringBuilder();
    while (matcher.find()) matcher.appendReplacement(text, Matcher.quoteReplacement("$" + matcher.group(1)));
    Show.of(() -> matcher.appendTail(text));
    Show.of(() -> matcher.replaceAll(found -> found.group(1).toUpperCase()));
    Show.of(() -> matcher.reset().results().map(MatchResult::group).toList());
  }
}

class Flags {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Pattern.compile("a.b", Pattern.DOTALL).matcher("a\nb").matches());
    Show.of(() -> Pattern.compile("^b$", Pattern.MULTILINE).matcher("a\r\nb\r\nc").find());
    Show.of(() -> Pattern.compile("A", Pattern.CASE_INSENSITIVE).matcher("a").matches());
    Show.of(() -> Pattern.compile("a.", Pattern.LITERAL).matcher("ab").matches());
    Show.of(() -> "A".matches("(?i)a"));
    Show.of(() -> "a\nb".matches("(?s)a.b"));
    Show.of(() -> "É".matches("(?i)é"));
    Show.of(() -> "É".matches("(?iu)é"));
    Show.of(() -> "ab".matches("(?x) a b # both"));
  }
}

class Anchors {
  public static void main(String[] args) throws Exception {
    Show.of(() -> "ab\n".replaceAll("b$", "X"));
    Show.of(() -> "a b".replaceAll("\\b", "|"));
    Show.of(() -> "a\r\nb".replaceAll("\\R", "-"));
    Show.of(() -> "a \u00a0b".replaceAll("\\h", ""));
    Show.of(() -> "ab".replaceAll("^", ">"));
    Show.of(() -> "1234567".replaceAll("(?<=\\d)(?=(\\d{3})+$)", ","));
    Show.of(() -> "abab".matches("(ab)\\1"));
    Show.of(() -> "aaa".matches("a++a"));
  }
}

class Quoting {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Pattern.quote("a.b"));
    Show.of(() -> "a.b".split(Pattern.quote(".")).length);
    Show.of(() -> "a\\Eb".matches(Pattern.quote("a\\Eb")));
    Show.of(() -> "<a>".replaceAll("\\<|\\>", ""));
    Show.of(() -> "a!".replaceAll("\\p{Punct}", ""));
    Show.of(() -> "é".matches("\\u00e9"));
    Show.of(() -> "a~b".replaceAll("[~~]", ""));
    Show.of(() -> "]".matches("[]]"));
    Show.of(() -> "a b".replaceAll("\\ ", "_"));
  }
}

class BadPatterns {
  public static void main(String[] args) throws Exception {
    for (String pattern : new String[] {"(", "[a", "*a", "a)", "a{", "\\", "\\y", "[z-a]"}) {
      Show.kind(() -> Pattern.compile(pattern));
    }
  }
}

class PatternMethods {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Arrays.toString(Pattern.compile(",\\s*").split("a, b,c")));
    Show.of(() -> Pattern.compile(",").splitAsStream("a,b").toList());
    Show.of(() -> Pattern.compile("b").asPredicate().test("abc"));
    Show.of(() -> Pattern.compile("b").asMatchPredicate().test("abc"));
    Show.of(() -> Pattern.compile("a+"));
    Show.of(() -> Pattern.compile("a", 2).flags());
  }
}
