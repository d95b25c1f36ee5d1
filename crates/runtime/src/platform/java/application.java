package com.axelor.app;
import greenroom.Platform;
import java.time.LocalDate;
import java.util.*;
import java.util.function.Function;

public class AppSettings {
  private static AppSettings only = new AppSettings();
  private Map<String, String> loaded;

  public static AppSettings get() { return only; }

  public Map<String, String> getInternalProperties() { return loaded == null ? loaded = Platform.settings() : loaded; }
  public Map<String, String> getProperties() { return Collections.unmodifiableMap(getInternalProperties()); }
  public Set<String> getPropertiesKeys() { return getProperties().keySet(); }
  public Set<String> getPropertiesKeysStartingWith(String prefix) { return getPropertiesStartingWith(prefix).keySet(); }

  public Map<String, String> getPropertiesStartingWith(String prefix) {
    Map<String, String> some = new HashMap<>(getInternalProperties());
    some.keySet().removeIf(key -> !key.startsWith(prefix));
    return some;
  }

  public String get(String key) { return format(getInternalProperties().get(key)); }
  public String getPath(String key, String otherwise) { return get(key, otherwise); }

  public String get(String key, String otherwise) {
    String value = get(key);
    return value == null || value.isBlank() ? format(otherwise) : value;
  }

  public boolean getBoolean(String key, boolean otherwise) { return Boolean.parseBoolean(get(key, "" + otherwise)); }
  public int getInt(String key, int otherwise) { return (int) getLong(key, otherwise); }

  public long getLong(String key, long otherwise) {
    String value = get(key, "");
    return value.matches("[-+]?\\d{1,18}") ? Long.parseLong(value) : otherwise;
  }

  public List<String> getList(String key) { return getList(key, item -> item); }

  public <T> List<T> getList(String key, Function<String, T> read) {
    List<T> items = new ArrayList<>();
    for (String item : get(key, "").split(",")) if (!item.isBlank()) items.add(read.apply(item.trim()));
    return items;
  }

  // The folders are made up, since nothing here reaches a real one.
  public String format(String value) {
    if (value == null || !value.contains("{")) return value;
    LocalDate today = LocalDate.now();
    Map<String, Object> parts = Map.of("year", today.getYear(), "month", today.getMonthValue(),
        "day", today.getDayOfMonth(), "java.io.tmpdir", "/tmp", "user.home", "/home", "user.dir", "/app");
    for (String name : parts.keySet()) value = value.replace("{" + name + "}", parts.get(name).toString());
    return value;
  }

  public String getBaseURL() { return get("application.base-url", "http://localhost:8080").replaceFirst("/$", ""); }
  public boolean isProduction() { return !get("application.mode", "dev").equals("dev"); }
  public boolean hasFeature(String name) { return getBoolean("features." + name, false); }
  public void enableFeature(String name) { getInternalProperties().put("features." + name, "true"); }
  public void disableFeature(String name) { getInternalProperties().put("features." + name, "false"); }
}

public interface AvailableAppSettings {
  String APPLICATION_NAME = "application.name", APPLICATION_VERSION = "application.version";
  String APPLICATION_MODE = "application.mode", APPLICATION_LOCALE = "application.locale";
  String APPLICATION_THEME = "application.theme", APPLICATION_BASE_URL = "application.base-url";
  String APPLICATION_SCRIPT_CACHE_SIZE = "application.script.cache.size";
  String APPLICATION_SCRIPT_CACHE_EXPIRE_TIME = "application.script.cache.expire-time";
  String DATA_UPLOAD_DIR = "data.upload.dir", DATA_EXPORT_DIR = "data.export.dir";
  String DATA_EXPORT_SEPARATOR = "data.export.separator", DATA_EXPORT_LOCALE = "data.export.locale";
  String DATA_OBJECT_STORAGE_ENABLED = "data.object-storage.enabled";
}

package com.axelor.app.internal;
import com.axelor.app.AppSettings;
import greenroom.Platform;
import java.util.Locale;

public class AppFilter {
  public static String getBaseURL() { return AppSettings.get().getBaseURL(); }
  public static Locale getLanguage() { return getLocale(); }
  public static Locale getLocale() { return Locale.forLanguageTag(Platform.language()); }
}

package com.axelor.i18n;
import com.axelor.app.internal.AppFilter;
import greenroom.Platform;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;

public class I18n {
  public static String get(String key) {
    return key == null || key.isBlank() ? key : Platform.translate(Platform.language(), key);
  }

  public static String get(String singular, String plural, int count) {
    return MessageFormat.format(get(count > 1 ? plural : singular).replaceAll("''?", "''"), count);
  }

  public static ResourceBundle getBundle() { return getBundle(AppFilter.getLocale()); }
  public static ResourceBundle getBundle(Locale locale) { return new I18nBundle(locale == null ? Locale.ENGLISH : locale); }
}

public class I18nBundle extends ResourceBundle {
  private final Locale locale;

  public I18nBundle(Locale locale) { this.locale = locale; }
  public static void invalidate() {}
  public Locale getLocale() { return locale; }
  public String getString(String key) { return Platform.translate(locale.toLanguageTag(), key); }
}

public class L10n {
  private final Locale locale;

  private L10n(Locale locale) { this.locale = locale; }
  public static L10n getInstance() { return new L10n(AppFilter.getLocale()); }
  public static L10n getInstance(Locale locale) { return new L10n(locale); }

  public String format(LocalDate value) { return spell(value, FormatStyle.SHORT, null); }
  public String format(LocalTime value) { return spell(value, null, FormatStyle.SHORT); }
  public String format(LocalDateTime value) { return spell(value, FormatStyle.SHORT, FormatStyle.SHORT); }
  public String format(ZonedDateTime value) { return spell(value, FormatStyle.SHORT, FormatStyle.SHORT); }
  public String format(Number value) { return format(value, true); }

  public String format(Number value, boolean isGrouped) {
    NumberFormat format = NumberFormat.getInstance(locale);
    format.setGroupingUsed(isGrouped);
    return value == null ? null : format.format(value);
  }

  // The year is always in full.
  private String spell(java.time.temporal.TemporalAccessor value, FormatStyle date, FormatStyle time) {
    String pattern = DateTimeFormatterBuilder.getLocalizedDateTimePattern(date, time, "ISO", locale);
    return value == null ? null : DateTimeFormatter.ofPattern(pattern.replaceFirst("y+", "yyyy")).format(value);
  }
}

package java.util;

public abstract class ResourceBundle {
  public abstract String getString(String key);
}

package com.axelor.auth;
import com.axelor.auth.db.*;
import com.axelor.db.Query;
import greenroom.Platform;
import java.time.LocalDateTime;
import java.util.*;
import org.apache.shiro.subject.Subject;

// The acting user's rights are those of users.yaml. Any other's are read from their record.
public class AuthUtils {
  public static Subject getSubject() { return getUser() == null ? null : new Subject(); }
  public static User getUser() { return Platform.user(); }
  public static User getCurrentUser() { return getUser(); }
  public static User getUser(String code) { return Query.of(User.class).filter("self.code = ?1", code).fetchOne(); }

  public static boolean isAdmin(User user) {
    if (Platform.isActing(user)) return Platform.isAdmin();
    return user.getCode().equals("admin") || user.getGroup() != null && user.getGroup().getCode().equals("admins");
  }

  public static boolean isTechnicalStaff(User user) {
    return user.getGroup() != null && Boolean.TRUE.equals(user.getGroup().getTechnicalStaff());
  }

  public static boolean isActive(User user) {
    LocalDateTime now = LocalDateTime.now();
    return !Boolean.TRUE.equals(user.getArchived()) && !Boolean.TRUE.equals(user.getBlocked())
        && (user.getActivateOn() == null || !now.isBefore(user.getActivateOn()))
        && (user.getExpiresOn() == null || !now.isAfter(user.getExpiresOn()));
  }

  public static boolean hasRole(User user, String... names) {
    if (Platform.isActing(user)) return Arrays.stream(names).anyMatch(name -> Platform.hasRole(name));
    List<Role> roles = new ArrayList<>();
    if (user.getRoles() != null) roles.addAll(user.getRoles());
    if (user.getGroup() != null && user.getGroup().getRoles() != null) roles.addAll(user.getGroup().getRoles());
    return roles.stream().anyMatch(role -> Arrays.asList(names).contains(role.getName()));
  }
}

package org.apache.shiro.subject;

public class Subject {
  public Object getPrincipal() { return greenroom.Platform.user().getCode(); }
  public boolean isAuthenticated() { return true; }
}

package com.axelor.meta.loader;
import greenroom.Platform;
import java.util.List;

public class ModuleManager {
  public static boolean isInstalled(String module) { return Platform.hasModule(module); }
  public static List<String> getResolution() { return Platform.modules(); }
}

package com.axelor.meta.schema.views;

public class Selection {
  public static class Option {
    private final java.util.Map<String, Object> parts;

    public Option(java.util.Map<String, Object> parts) { this.parts = parts; }
    public String getValue() { return (String) parts.get("value"); }
    public String getTitle() { return (String) parts.get("title"); }
    public String getColor() { return (String) parts.get("color"); }
    public java.util.Map<String, Object> getData() { return (java.util.Map<String, Object>) parts.get("data"); }
    public String getLocalizedTitle() { return com.axelor.i18n.I18n.get(getTitle()); }
  }
}

package com.axelor.meta;
import com.axelor.meta.schema.views.Selection;
import greenroom.Platform;
import java.util.*;

public class MetaStore {
  public static void clear() {}
  public static void invalidate(String name) {}

  public static List<Selection.Option> getSelectionList(String name) {
    List<Map<String, Object>> options = name == null ? null : Platform.selection(name);
    if (options == null) return null;
    return new ArrayList<>(options.stream().map(it -> new Selection.Option(it)).toList());
  }

  public static Selection.Option getSelectionItem(String name, String value) {
    List<Selection.Option> options = getSelectionList(name);
    return options == null ? null : options.stream().filter(it -> it.getValue().equals(value)).findAny().orElse(null);
  }
}

public class MetaScanner {
  public static List<greenroom.Resource> findAll(String pattern) { return greenroom.Resource.matching(null, pattern); }

  public static List<greenroom.Resource> findAll(String module, String folder, String pattern) {
    return greenroom.Resource.matching(module, folder + "/" + pattern);
  }

  public static <T> Finder<T> findSubTypesOf(Class<T> parent) { return new Finder<>(parent, ""); }

  public record Finder<T>(Class<T> parent, String prefix) {
    public Finder<T> within(String name) { return new Finder<>(parent, name + "."); }

    public Set<Class<? extends T>> find() {
      if (prefix.isEmpty()) return Platform.lacking("searching every package for the subclasses of " + parent.getName());
      Set<Class<? extends T>> found = new LinkedHashSet<>();
      for (String name : Platform.classes(prefix)) found.add((Class<? extends T>) Class.forName(name));
      found.removeIf(one -> one == parent || !parent.isAssignableFrom(one));
      return found;
    }
  }
}

package com.axelor.mail.db.repo;
import com.axelor.auth.db.User;
import com.axelor.db.*;
import com.axelor.mail.db.*;

// These methods join the generated class.
public class MailFollowerRepository {
  public MailFollower findOne(Model record, User user) {
    String model = EntityHelper.getEntityClass(record).getName();
    return all().filter("self.user = ?1 AND self.relatedModel = ?2 AND self.relatedId = ?3", user, model, record.getId()).fetchOne();
  }

  public boolean isFollowing(Model record, User user) {
    MailFollower follower = findOne(record, user);
    return follower != null && !Boolean.TRUE.equals(follower.getArchived());
  }

  public void follow(Model record, User user) {
    MailFollower follower = java.util.Objects.requireNonNullElseGet(findOne(record, user), MailFollower::new);
    follower.setUser(user);
    follower.setRelatedModel(EntityHelper.getEntityClass(record).getName());
    follower.setRelatedId(record.getId());
    follower.setArchived(false);
    JPA.runInTransaction(() -> save(follower));
  }
}

package com.axelor.db.tenants;
import com.axelor.db.JPA;

// There is one tenant here.
public class TenantResolver {
  public static String currentTenantIdentifier() { return null; }
  public static String currentTenantHost() { return null; }
  public static void setCurrentTenant(String id) {}
  public static void setCurrentTenant(String id, String host) {}
  public static void forEachTenant(Runnable task) { task.run(); }
}

public interface TenantConfig {
  String DEFAULT_TENANT_ID = "default";
}

public class TenantModule {
  public static boolean isEnabled() { return false; }
}

public class TenantAware extends Thread {
  private final Runnable task;
  private boolean isTransactional = true;

  public TenantAware(Runnable task) { this.task = task; }
  public TenantAware tenantId(String id) { return this; }
  public TenantAware tenantHost(String host) { return this; }
  public TenantAware withTransaction(boolean wanted) { isTransactional = wanted; return this; }

  public void run() {
    if (isTransactional) JPA.runInTransaction(task); else task.run();
  }
}

package com.axelor.concurrent;
import com.axelor.auth.db.User;
import com.axelor.db.JPA;
import greenroom.Platform;
import java.util.Locale;
import java.util.concurrent.Callable;

public class ContextAware {
  private boolean isTransactional = true;

  public static ContextAware of() { return new ContextAware(); }
  public static ContextAware of(String tenant) { return of(); }
  public static ContextAware of(String tenant, User user) { return of().withUser(user); }
  public static ContextAware of(String tenant, User user, String url, Locale language) { return of(tenant, user); }

  public static ContextAware of(String tenant, User user, String url, Locale language, boolean isTransactional) {
    return of(tenant, user).withTransaction(isTransactional);
  }

  public ContextAware withTenantId(String tenant) { return this; }
  public ContextAware withBaseUrl(String url) { return this; }
  public ContextAware withLanguage(Locale language) { return this; }
  public ContextAware withTransaction(boolean wanted) { isTransactional = wanted; return this; }

  public ContextAware withUser(User user) {
    return user == null || Platform.isActing(user) ? this : Platform.lacking("running a task as another user");
  }

  public Runnable build(Runnable task) { return isTransactional ? () -> JPA.runInTransaction(task) : task; }

  public <V> Callable<V> build(Callable<V> task) {
    if (!isTransactional) return task;
    return () -> {
      Object[] result = {null};
      JPA.runInTransaction(() -> result[0] = task.call());
      return (V) result[0];
    };
  }
}
