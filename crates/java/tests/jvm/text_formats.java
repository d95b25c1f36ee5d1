import java.math.*;
import java.text.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.Callable;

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

class Texts {
  public static void main(String[] args) throws Exception {
    Show.of(() -> String.format("%s|%5s|%-5s|%.2s|%S", "a", "b", "c", "xyz", "é"));
    Show.of(() -> String.format("%s %s", null, List.of(1)));
    Show.of(() -> String.format("%b %b %B", null, "x", false));
    Show.of(() -> String.format("%c%c", 'a', 98));
    Show.of(() -> String.format("100%%%n"));
    Show.of(() -> "%s!".formatted("hi"));
    Show.of(() -> String.format("%h", "hi"));
  }
}

class Indexes {
  public static void main(String[] args) throws Exception {
    Show.of(() -> String.format("%2$s %1$s %s %<s", "a", "b"));
    Show.of(() -> String.format("%s", "a", "extra"));
    Show.of(() -> String.format("%s %s", "a"));
    Show.of(() -> String.format("%3$s", "a"));
    Show.of(() -> String.format("%s-%s", (Object[]) new String[] {"a", "b"}));
  }
}

class Wholes {
  public static void main(String[] args) throws Exception {
    Show.of(() -> String.format("%d|%5d|%-5d|%05d|%+d|% d|%,d|%(d", 1, 2, 3, -4, 5, 6, 1234567, -8));
    Show.of(() -> String.format("%x %X %o %#x %08x", -1, 255L, 8, 255, 255));
    Show.of(() -> String.format("%d", new BigInteger("123456789012345678901234567890")));
    Show.of(() -> String.format("%d", (Object) null));
    Show.of(() -> String.format("%x", (byte) -1));
    Show.of(() -> String.format("%,010d", 12345));
  }
}

class Fractions {
  public static void main(String[] args) throws Exception {
    Show.of(() -> String.format("%f %.2f %.0f %10.3f %,.2f", 1.5, 2.675, 0.5, -1.0, 1234567.891));
    Show.of(() -> String.format("%.2f", new BigDecimal("1.005")));
    Show.of(() -> String.format("%.1f", -0.04));
    Show.of(() -> String.format("%f %f", Double.NaN, Double.NEGATIVE_INFINITY));
    Show.of(() -> String.format("%.10f", 0.1f));
    Show.of(() -> String.format("%08.2f", -3.14159));
    Show.of(() -> String.format("%(,.2f", new BigDecimal("-1234.5")));
  }
}

class Exponents {
  public static void main(String[] args) throws Exception {
    Show.of(() -> String.format("%e %.2E %.0e", 12345.678, 0.00012, 95.0));
    Show.of(() -> String.format("%g %g %.3g", 12345.678, 0.00001234, 1234.5));
    Show.of(() -> String.format("%e", 0.0));
    Show.of(() -> String.format("%.3e", new BigDecimal("99999")));
  }
}

class Mistakes {
  public static void main(String[] args) throws Exception {
    Show.of(() -> String.format("%d", "a"));
    Show.of(() -> String.format("%d", 1.5));
    Show.of(() -> String.format("%f", 1));
    Show.of(() -> String.format("%d", BigDecimal.ONE));
    Show.of(() -> String.format("%y", 1));
    Show.of(() -> String.format("50%"));
    Show.of(() -> String.format("%.2d", 1));
    Show.of(() -> String.format("%-d", 1));
    Show.of(() -> String.format("%05s", "a"));
    Show.of(() -> String.format("5% of", 1));
    Show.of(() -> String.format("a %' b"));
  }
}

class InLocales {
  public static void main(String[] args) throws Exception {
    for (Locale locale : List.of(Locale.FRANCE, Locale.GERMANY, Locale.UK, Locale.ITALY, Locale.ROOT)) {
      Show.of(() -> String.format(locale, "%,.2f %,d", 1234567.891, 12345));
    }
  }
}

class Dates {
  public static void main(String[] args) throws Exception {
    Show.of(() -> String.format("%tF %<tY %<tm %<td %<tB %<ta %<tj", LocalDate.of(2024, 3, 5)));
    Show.of(() -> String.format("%tT %<tH:%<tM %<tp", LocalTime.of(14, 5, 9)));
  }
}

class Messages {
  public static void main(String[] args) throws Exception {
    Show.of(() -> MessageFormat.format("{0} has {1} of {0}", "a", 1234567));
    Show.of(() -> MessageFormat.format("it''s '{0}' {0}", "x"));
    Show.of(() -> MessageFormat.format("l''a {1} {0}", (Object) null));
    Show.of(() -> MessageFormat.format("don't {0}", "x"));
    Show.of(() -> MessageFormat.format("{0,number,#.##} {0,number,integer} {1,number,percent}", 1234.567, 0.25));
    Show.of(() -> MessageFormat.format("{a}", 1));
    Show.of(() -> MessageFormat.format("{0", 1));
    Show.of(() -> new MessageFormat("{0}").format(new Object[] {1.23456}));
  }
}

class DecimalPatterns {
  public static void main(String[] args) throws Exception {
    for (String pattern : new String[] {"0.00", "#,##0.00", "#.##", "000", "#", "0.0%", "$#,##0.00;($#,##0.00)", "#.00", "0.###E0", "'#'0"}) {
      Show.of(() -> new DecimalFormat(pattern).format(1234.565));
      Show.of(() -> new DecimalFormat(pattern).format(new BigDecimal("-0.125")));
      Show.of(() -> new DecimalFormat(pattern).format(0));
    }
  }
}

class DecimalSettings {
  public static void main(String[] args) throws Exception {
    DecimalFormatSymbols symbols = new DecimalFormatSymbols(Locale.US);
    symbols.setDecimalSeparator(',');
    symbols.setGroupingSeparator(' ');
    DecimalFormat format = new DecimalFormat("#,##0.00", symbols);
    format.setRoundingMode(RoundingMode.HALF_UP);
    Show.of(() -> format.format(new BigDecimal("1234.125")));
    format.setGroupingUsed(false);
    format.setMinimumFractionDigits(4);
    Show.of(() -> format.format(1234.5));
    Show.of(() -> format.getMaximumFractionDigits());
  }
}

class NumberFormats {
  public static void main(String[] args) throws Exception {
    Show.of(() -> NumberFormat.getInstance().format(1234.56789));
    Show.of(() -> NumberFormat.getNumberInstance(Locale.FRANCE).format(1234.5));
    Show.of(() -> NumberFormat.getIntegerInstance().format(2.5));
    Show.of(() -> NumberFormat.getPercentInstance().format(0.256));
    Show.of(() -> NumberFormat.getInstance(Locale.GERMANY).format(-1234567L));
    Show.of(() -> NumberFormat.getInstance().format("a"));
  }
}

class NumberParsing {
  public static void main(String[] args) throws Exception {
    Show.of(() -> NumberFormat.getInstance().parse("1,234.50 x"));
    Show.of(() -> NumberFormat.getInstance().parse("12.0"));
    Show.of(() -> NumberFormat.getInstance(Locale.FRANCE).parse("-1,5"));
    Show.of(() -> NumberFormat.getInstance().parse("x"));
    Show.of(() -> new DecimalFormat("0%").parse("50%"));
    DecimalFormat format = new DecimalFormat();
    format.setParseBigDecimal(true);
    Show.of(() -> format.parse("1,000.10"));
  }
}
