import java.text.*;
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

class Letters {
  public static void main(String[] args) throws Exception {
    for (String pattern : "y yy yyy yyyy u M MM MMM MMMM MMMMM d dd D E EEEE e Q QQQ QQQQ w W Y H HH h hh k K a m ss S SSS n A G VV X XX XXX x Z ZZZZZ".split(" ")) {
      Show.of(() -> pattern + " " + ZonedDateTime.of(2024, 3, 5, 0, 7, 9, 120000000, ZoneId.of("Europe/Paris")).format(DateTimeFormatter.ofPattern(pattern)));
    }
  }
}

class Literals {
  public static void main(String[] args) throws Exception {
    for (String pattern : new String[] {"yyyy-MM-dd'T'", "'o''clock' ''", "dd[ HH:mm]", "yyyy 00", "HH", "b", "'open", "ddd", "#", "]"}) {
      Show.of(() -> LocalDate.of(2024, 3, 5).format(DateTimeFormatter.ofPattern(pattern)));
    }
  }
}

class Standards {
  public static void main(String[] args) throws Exception {
    for (DateTimeFormatter format : List.of(DateTimeFormatter.ISO_DATE, DateTimeFormatter.BASIC_ISO_DATE, DateTimeFormatter.ISO_DATE_TIME, DateTimeFormatter.ISO_LOCAL_DATE_TIME, DateTimeFormatter.ISO_LOCAL_TIME, DateTimeFormatter.ISO_TIME, DateTimeFormatter.ISO_OFFSET_DATE_TIME, DateTimeFormatter.ISO_ZONED_DATE_TIME, DateTimeFormatter.ISO_INSTANT, DateTimeFormatter.RFC_1123_DATE_TIME)) {
      Show.of(() -> format.format(LocalDateTime.of(2024, 3, 5, 8, 0)));
      Show.of(() -> format.format(ZonedDateTime.of(2024, 3, 5, 8, 0, 1, 500000000, ZoneId.of("Europe/Paris"))));
    }
  }
}

class Languages {
  public static void main(String[] args) throws Exception {
    for (Locale locale : List.of(Locale.FRENCH, Locale.GERMANY, Locale.US)) {
      Show.of(() -> LocalDate.of(2024, 2, 7).format(DateTimeFormatter.ofPattern("EEE EEEE d MMM MMMM", locale)));
      Show.of(() -> Month.AUGUST.getDisplayName(TextStyle.FULL, locale));
      Show.of(() -> DayOfWeek.MONDAY.getDisplayName(TextStyle.SHORT, locale));
    }
  }
}

class Styles {
  public static void main(String[] args) throws Exception {
    for (Locale locale : List.of(Locale.FRANCE, Locale.US, Locale.UK, Locale.GERMANY)) {
      Show.of(() -> DateTimeFormatter.ofLocalizedDate(FormatStyle.SHORT).withLocale(locale).format(LocalDate.of(2024, 2, 7)));
      Show.of(() -> DateTimeFormatter.ofLocalizedDate(FormatStyle.MEDIUM).withLocale(locale).format(LocalDate.of(2024, 2, 7)));
      Show.of(() -> DateTimeFormatter.ofLocalizedDate(FormatStyle.FULL).withLocale(locale).format(LocalDate.of(2024, 2, 7)));
      Show.of(() -> DateTimeFormatter.ofLocalizedDateTime(FormatStyle.SHORT).withLocale(locale).format(LocalDateTime.of(2024, 2, 7, 15, 4)));
    }
  }
}

class ParsingDates {
  public static void main(String[] args) throws Exception {
    for (String text : new String[] {"2024-02-29", "2023-02-29", "2024-2-9", "2024-13-01", "2024-02-29T10:00", "", "05/03/2024", "20240229"}) {
      Show.of(() -> LocalDate.parse(text));
    }
    Show.kind(() -> LocalDate.parse(null));
  }
}

class ParsingMoments {
  public static void main(String[] args) throws Exception {
    for (String text : new String[] {"2024-02-29T10:00", "2024-02-29T10:00:05.12", "2024-02-29 10:00", "2024-02-29T24:00", "2024-02-29T10:00:00Z", "2024-02-29"}) {
      Show.of(() -> LocalDateTime.parse(text));
      Show.of(() -> LocalDateTime.parse(text, DateTimeFormatter.ISO_DATE_TIME));
    }
    Show.of(() -> LocalTime.parse("9:00"));
    Show.of(() -> ZonedDateTime.parse("2024-02-29T10:00:00.000Z"));
    Show.of(() -> Instant.parse("2024-02-29T10:00:00+01:00"));
  }
}

class ParsingPatterns {
  public static void main(String[] args) throws Exception {
    Show.of(() -> LocalDate.parse("31/02/2023", DateTimeFormatter.ofPattern("dd/MM/yyyy")));
    Show.of(() -> LocalDate.parse("32/01/2023", DateTimeFormatter.ofPattern("dd/MM/yyyy")));
    Show.of(() -> LocalDate.parse("050399", DateTimeFormatter.ofPattern("ddMMyy")));
    Show.of(() -> LocalDate.parse("20240305", DateTimeFormatter.ofPattern("yyyyMMdd")));
    Show.of(() -> LocalDate.parse("5 March 2024", DateTimeFormatter.ofPattern("d MMMM yyyy")));
    Show.kind(() -> LocalDate.parse("2024-03", DateTimeFormatter.ofPattern("yyyy-MM")));
    Show.of(() -> LocalTime.parse("12:30 AM", DateTimeFormatter.ofPattern("hh:mm a")));
    Show.of(() -> LocalDateTime.parse("2024-03-05 24:00", DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm")));
    Show.of(() -> LocalDate.parse("20240305", DateTimeFormatter.BASIC_ISO_DATE));
    Show.of(() -> LocalDate.parse("Mon 2024-03-05", DateTimeFormatter.ofPattern("EEE yyyy-MM-dd")));
  }
}

class FormatterOptions {
  public static void main(String[] args) throws Exception {
    Show.of(() -> DateTimeFormatter.ofPattern("dd HH:mm").withZone(ZoneId.of("Asia/Tokyo")).format(Instant.EPOCH));
    Show.of(() -> DateTimeFormatter.ofPattern("yyyy").format(Instant.EPOCH));
    Show.of(() -> LocalDate.from(DateTimeFormatter.ISO_DATE.parse("2024-03-05")));
    Show.of(() -> DateTimeFormatter.ISO_DATE.parse("2024-03-05", LocalDate::from));
    Show.of(() -> LocalDate.parse("31/02/2023", DateTimeFormatter.ofPattern("dd/MM/uuuu").withResolverStyle(ResolverStyle.STRICT)));
    Show.of(() -> YearMonth.of(2024, 3).format(DateTimeFormatter.ofPattern("MM/yy")));
  }
}

class FormatterBuilder {
  public static void main(String[] args) throws Exception {
    DateTimeFormatter format = new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern("MMM").appendLiteral(' ').appendValue(ChronoField.YEAR, 4).parseDefaulting(ChronoField.DAY_OF_MONTH, 1).toFormatter(Locale.ENGLISH);
    Show.of(() -> LocalDate.parse("MAR 2024", format));
    Show.of(() -> format.format(LocalDate.EPOCH));
  }
}

class OldDates {
  public static void main(String[] args) throws Exception {
    Show.of(() -> new Date(0));
    Show.of(() -> Date.from(Instant.parse("2024-03-05T08:00:00.123456Z")).getTime());
    Show.of(() -> new Date(5).toInstant());
    Show.of(() -> new Date(5).before(new Date(6)));
    Show.of(() -> new Date(5).equals(new Date(5)));
    Show.of(() -> new Date(7).compareTo(new Date(5)));
  }
}

class SqlDates {
  public static void main(String[] args) throws Exception {
    Show.of(() -> java.sql.Date.valueOf(LocalDate.of(2024, 3, 5)));
    Show.of(() -> java.sql.Date.valueOf("2024-3-5").toLocalDate());
    Show.of(() -> java.sql.Date.valueOf("2024-03-05").getTime());
    Show.of(() -> java.sql.Timestamp.valueOf(LocalDateTime.of(2024, 3, 5, 8, 0)));
    Show.of(() -> java.sql.Timestamp.valueOf("2024-03-05 08:00:01.25").toLocalDateTime());
    Show.kind(() -> java.sql.Date.valueOf("x"));
    Show.kind(() -> java.sql.Date.valueOf("2024-03-05").toInstant());
  }
}

class SimpleFormats {
  public static void main(String[] args) throws Exception {
    for (String pattern : new String[] {"yyyy-MM-dd HH:mm:ss.SSS", "ddMMyyyHHmm", "mm:SS", "EEE, d MMM yy h a", "u Z XXX z", "'at' D", "q"}) {
      Show.of(() -> new SimpleDateFormat(pattern).format(new Date(1709625607045L)));
    }
  }
}

class SimpleParsing {
  public static void main(String[] args) throws Exception {
    SimpleDateFormat format = new SimpleDateFormat("yyyy-MM-dd");
    Show.of(() -> format.parse("2024-3-5 and more"));
    Show.of(() -> format.parse("2023-14-35"));
    Show.of(() -> format.parse("x"));
    Show.of(() -> new SimpleDateFormat("yyyyMMddHHmm").parse("202403050810"));
    Show.of(() -> new SimpleDateFormat("dd/MM").parse("05/03"));
    format.setTimeZone(TimeZone.getTimeZone("Europe/Paris"));
    format.setLenient(false);
    Show.of(() -> format.parse("2024-03-05"));
    Show.of(() -> format.parse("2023-02-29"));
  }
}

class Calendars {
  public static void main(String[] args) throws Exception {
    Calendar calendar = Calendar.getInstance();
    calendar.setTime(new Date(1706688000000L));
    calendar.add(Calendar.MONTH, 1);
    Show.of(() -> calendar.getTime());
    Show.of(() -> calendar.get(Calendar.MONTH));
    Show.of(() -> calendar.get(Calendar.DAY_OF_WEEK));
    Show.of(() -> calendar.get(Calendar.WEEK_OF_YEAR));
    Show.of(() -> calendar.get(Calendar.DAY_OF_WEEK_IN_MONTH));
    Show.of(() -> calendar.getActualMaximum(Calendar.DAY_OF_MONTH));
    calendar.set(Calendar.DAY_OF_MONTH, 31);
    calendar.set(Calendar.MONTH, Calendar.MARCH);
    calendar.set(Calendar.HOUR_OF_DAY, 25);
    Show.of(() -> calendar.getTime());
    Show.of(() -> new GregorianCalendar(2024, 0, 32).toZonedDateTime());
  }
}

class CalendarWeekdays {
  public static void main(String[] args) throws Exception {
    Calendar calendar = new GregorianCalendar(2024, Calendar.MARCH, 13);
    calendar.set(Calendar.DAY_OF_WEEK, Calendar.SUNDAY);
    Show.of(() -> calendar.getTime());
    calendar.set(Calendar.DAY_OF_WEEK, Calendar.FRIDAY);
    calendar.set(Calendar.DAY_OF_WEEK_IN_MONTH, -1);
    Show.of(() -> calendar.getTime());
    Show.of(() -> TimeZone.getTimeZone("nowhere").getID());
    Show.of(() -> TimeZone.getTimeZone("Asia/Tokyo").getOffset(0L));
    Show.of(() -> TimeZone.getDefault().toZoneId());
  }
}

class OldStyles {
  public static void main(String[] args) throws Exception {
    for (Locale locale : List.of(Locale.FRANCE, Locale.US)) {
      Show.of(() -> ((SimpleDateFormat) DateFormat.getDateInstance(DateFormat.SHORT, locale)).toPattern());
      Show.of(() -> DateFormat.getDateTimeInstance(DateFormat.SHORT, DateFormat.SHORT, locale).format(new Date(0)));
    }
  }
}
