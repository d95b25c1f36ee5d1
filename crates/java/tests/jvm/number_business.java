import java.math.*;
import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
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

class TaxOnLines {
  public static void main(String[] args) throws Exception {
    for (String price : new String[] {"19.99", "0.005", "-33.335", "1234567.891"}) {
      Show.of(() -> new BigDecimal(price).multiply(new BigDecimal("5.5")).divide(new BigDecimal(100), 20, RoundingMode.HALF_UP).setScale(2, RoundingMode.HALF_UP));
      Show.of(() -> new BigDecimal(price).divide(BigDecimal.ONE.add(new BigDecimal("0.196")), 10, RoundingMode.HALF_UP));
    }
  }
}

class ZeroKeepsItsScale {
  public static void main(String[] args) throws Exception {
    Show.of(() -> new BigDecimal("0.000").setScale(2, RoundingMode.UP));
    Show.of(() -> new BigDecimal("0.00").stripTrailingZeros().scale());
    Show.of(() -> new BigDecimal("-0.001").setScale(2, RoundingMode.HALF_UP));
    Show.of(() -> BigDecimal.ZERO.divide(new BigDecimal("3.00"), 10, RoundingMode.HALF_UP));
    Show.of(() -> BigDecimal.ZERO.negate());
    Show.of(() -> new BigDecimal("0.0").divide(new BigDecimal(7), MathContext.DECIMAL64));
    Show.of(() -> new BigDecimal("0.00").pow(0));
  }
}

class EverySignOfDivision {
  public static void main(String[] args) throws Exception {
    for (RoundingMode mode : List.of(RoundingMode.UP, RoundingMode.CEILING, RoundingMode.FLOOR, RoundingMode.HALF_DOWN, RoundingMode.HALF_EVEN)) {
      Show.of(() -> BigDecimal.ONE.divide(new BigDecimal(-8), 2, mode) + " " + new BigDecimal(-1).divide(new BigDecimal(-3000), 2, mode) + " " + new BigDecimal("1E+3").divide(new BigDecimal("0.7"), -1, mode));
    }
  }
}

class RandomArithmetic {
  public static void main(String[] args) throws Exception {
    Random random = new Random(7);
    for (int round = 0; round < 60; round++) {
      BigDecimal left = BigDecimal.valueOf(random.nextInt(200001) - 100000, random.nextInt(8) - 2);
      BigDecimal right = BigDecimal.valueOf(random.nextInt(999) + 1, random.nextInt(6) - 1);
      RoundingMode mode = RoundingMode.values()[random.nextInt(7)];
      System.out.println(left.add(right) + " " + left.multiply(right) + " " + left.divide(right, 3, mode) + " " + left.divide(right, new MathContext(5, mode)) + " " + left.remainder(right) + " " + left.divideToIntegralValue(right) + " " + left.hashCode());
    }
  }
}

class RandomDoubles {
  public static void main(String[] args) throws Exception {
    Random random = new Random(8);
    for (int round = 0; round < 40; round++) {
      double number = (random.nextDouble() - 0.5) * Math.pow(10, random.nextInt(14) - 5);
      System.out.println(number + " " + BigDecimal.valueOf(number) + String.format(" %.3f %,.1f %e %g ", number, number, number, number) + new java.text.DecimalFormat("#,##0.0#").format(number));
    }
  }
}

class RandomDates {
  public static void main(String[] args) throws Exception {
    Random random = new Random(9);
    for (int round = 0; round < 60; round++) {
      LocalDate start = LocalDate.ofEpochDay(19000 + random.nextInt(1500));
      LocalDate end = start.plusMonths(random.nextInt(9) - 4).withDayOfMonth(1).plusDays(random.nextInt(6) - 3);
      System.out.println(start + " " + end + " " + Period.between(start, end) + " " + Period.between(end, start) + " " + ChronoUnit.MONTHS.between(end, start) + " " + end.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR) + end.format(DateTimeFormatter.ofPattern(" Y-w-W-e")));
    }
  }
}

class RandomCalendars {
  public static void main(String[] args) throws Exception {
    Random random = new Random(10);
    Calendar calendar = Calendar.getInstance(TimeZone.getTimeZone("Europe/Paris"));
    calendar.setTimeInMillis(1700000000000L);
    for (int round = 0; round < 60; round++) {
      int field = 2 + random.nextInt(11);
      if (random.nextBoolean()) calendar.add(field, random.nextInt(30) - 15);
      else calendar.set(field, field == Calendar.AM_PM ? random.nextInt(2) : 1 + random.nextInt(7));
      System.out.println(field + " " + calendar.toInstant() + " " + calendar.get(Calendar.WEEK_OF_MONTH));
    }
  }
}

class Annuity {
  public static void main(String[] args) throws Exception {
    BigDecimal rate = new BigDecimal("0.035").divide(new BigDecimal(12), MathContext.DECIMAL128);
    Show.of(() -> new BigDecimal("200000").multiply(rate).divide(BigDecimal.ONE.subtract(BigDecimal.ONE.add(rate).pow(-240, MathContext.DECIMAL128)), 2, RoundingMode.HALF_UP));
  }
}

class HoursAsDecimals {
  public static void main(String[] args) throws Exception {
    Show.of(() -> BigDecimal.valueOf(Duration.between(LocalTime.of(8, 10), LocalTime.of(17, 0)).toMinutes()).divide(BigDecimal.valueOf(60), 2, RoundingMode.HALF_UP));
    Show.of(() -> LocalTime.MIN.plusSeconds(new BigDecimal("7.75").multiply(BigDecimal.valueOf(3600)).longValue()));
  }
}

class CheckDigits {
  public static void main(String[] args) throws Exception {
    Show.of(() -> new BigInteger("20041010050500013022606152714").mod(BigInteger.valueOf(97)));
    Show.of(() -> new BigDecimal("123456789012345678901234567890").remainder(new BigDecimal(97)).intValue());
  }
}

class SequenceNumbers {
  public static void main(String[] args) throws Exception {
    Show.of(() -> String.format("%s%04d", "SO", 12));
    Show.of(() -> String.format("%0" + 3 + "d", 12345L));
    Show.of(() -> "INV%YYYY%FM".replaceAll("%YYYY", Integer.toString(LocalDate.EPOCH.get(ChronoField.YEAR_OF_ERA))).replace("%FM", LocalDate.EPOCH.format(DateTimeFormatter.ofPattern("MM"))));
  }
}

class DecimalsAsKeys {
  public static void main(String[] args) throws Exception {
    Map<Object, Integer> map = new HashMap<>();
    for (String text : "20.00 5.5 10 2.1 0 19.6".split(" ")) map.put(new BigDecimal(text), map.size());
    Show.of(() -> map);
  }
}

class DatesAsKeys {
  public static void main(String[] args) throws Exception {
    Set<Object> set = new HashSet<>();
    for (int month = 1; month <= 6; month++) set.addAll(List.of(LocalDate.of(2024, month, month * 4), YearMonth.of(2023, month), LocalTime.of(month, 0), Duration.ofDays(month)));
    Show.of(() -> set);
  }
}

class SumsOfStreams {
  public static void main(String[] args) throws Exception {
    Show.of(() -> List.of(new BigDecimal("1.10"), new BigDecimal("2.205")).stream().reduce(BigDecimal.ZERO, BigDecimal::add));
    Show.of(() -> List.of("1.0", "1.00").stream().map(BigDecimal::new).distinct().count());
    Show.of(() -> List.of(LocalDate.MAX, LocalDate.EPOCH, LocalDate.MIN).stream().sorted().toList());
    Show.of(() -> List.of(LocalDate.MAX, LocalDate.EPOCH).stream().min(LocalDate::compareTo).get());
  }
}

class WorkingDays {
  public static void main(String[] args) throws Exception {
    Show.of(() -> LocalDate.of(2024, 4, 26).datesUntil(LocalDate.of(2024, 5, 14)).filter(date -> date.getDayOfWeek() != DayOfWeek.SATURDAY && date.getDayOfWeek().getValue() < 7).count());
  }
}

class EndsOfMonths {
  public static void main(String[] args) throws Exception {
    for (int months = 0; months < 4; months++) System.out.println(LocalDate.of(2023, 11, 30).plusMonths(months).with(TemporalAdjusters.lastDayOfMonth()).plusDays(10));
  }
}

class FarYears {
  public static void main(String[] args) throws Exception {
    Show.of(() -> LocalDate.of(12345, 1, 1).minusYears(10000));
    Show.of(() -> LocalDate.of(9999, 12, 31).plusDays(1));
    Show.of(() -> LocalDate.of(-1, 3, 1).minusDays(1));
    Show.kind(() -> LocalDate.MAX.plusDays(1));
    Show.of(() -> ChronoUnit.DAYS.between(LocalDate.EPOCH, LocalDate.MAX));
    Show.of(() -> LocalDate.parse("+10000-01-01"));
    Show.of(() -> LocalDate.MAX.getDayOfWeek());
    Show.of(() -> LocalDate.MAX.equals(LocalDate.MAX));
  }
}

class ExtremeArguments {
  public static void main(String[] args) throws Exception {
    Show.kind(() -> LocalDate.EPOCH.plusDays(Long.MAX_VALUE));
    Show.kind(() -> LocalDate.EPOCH.plusMonths(Long.MAX_VALUE / 2));
    Show.of(() -> LocalTime.NOON.minusHours(Long.MIN_VALUE));
    Show.kind(() -> Duration.ofDays(Long.MAX_VALUE));
    Show.kind(() -> Duration.ofSeconds(Long.MAX_VALUE).toMillis());
    Show.kind(() -> Period.ofDays(Integer.MAX_VALUE).plusDays(1));
    Show.of(() -> "abc".indexOf("c", Integer.MIN_VALUE));
    Show.kind(() -> "abc".substring(Integer.MIN_VALUE, Integer.MAX_VALUE));
    Show.of(() -> Math.floorDiv(Long.MIN_VALUE, -1L));
  }
}

class ThroughInterfaces {
  public static void main(String[] args) throws Exception {
    Temporal temporal = LocalDate.EPOCH;
    Comparable<BigDecimal> comparable = BigDecimal.ONE;
    CharSequence sequence = new StringBuilder("abc");
    Number number = new BigDecimal("2.5");
    Show.of(() -> temporal.plus(1, ChronoUnit.WEEKS));
    Show.of(() -> comparable.compareTo(BigDecimal.TEN));
    Show.of(() -> sequence.subSequence(1, sequence.length()));
    Show.of(() -> number.intValue());
    Show.of(() -> temporal instanceof TemporalAccessor);
  }
}

class ZonesOfServers {
  public static void main(String[] args) throws Exception {
    Show.of(() -> ZonedDateTime.of(LocalDate.EPOCH, LocalTime.NOON, ZoneId.systemDefault()).equals(ZonedDateTime.parse("1970-01-01T12:00Z[UTC]")));
    Show.of(() -> LocalDate.EPOCH.atStartOfDay(ZoneId.of("GMT+2")).getZone());
    Show.of(() -> LocalDate.EPOCH.atStartOfDay(ZoneId.of("Etc/UTC")));
    Show.of(() -> Date.from(LocalDate.EPOCH.atStartOfDay(ZoneId.systemDefault()).toInstant()).toInstant().atZone(ZoneId.of("Asia/Kolkata")).toLocalDateTime());
  }
}
