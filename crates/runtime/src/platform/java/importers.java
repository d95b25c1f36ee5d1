package com.axelor.data;
import com.axelor.db.Model;
import java.util.Map;

public interface Listener {
  void imported(Model record);
  void imported(Integer total, Integer stored);
  void handle(Model record, Exception cause);
}

public interface Importer {
  void setContext(Map<String, Object> context);
  void addListener(Listener listener);
  void clearListener();
  void run();
}

package greenroom;
import com.axelor.data.*;
import com.axelor.db.Model;
import java.io.File;
import java.util.*;

// An import that Java starts. Greenroom's own importer does the work, and calls the last four methods.
public class ConfiguredImporter implements Importer {
  private final String configuration, folder;
  private final List<Listener> listeners = new ArrayList<>();
  private Map<String, Object> context = Map.of();

  protected ConfiguredImporter(String configuration, String folder) { this.configuration = configuration; this.folder = folder; }
  public void setContext(Map<String, Object> given) { context = given == null ? Map.of() : given; }
  public void addListener(Listener listener) { listeners.add(listener); }
  public void clearListener() { listeners.clear(); }

  public void run() {
    Map<String, Object> variables = new HashMap<>(context);
    if (folder != null) variables.put("__path__", new File(folder).toPath());
    Imports.run(this, new String(Placeholder.read(new File(configuration))), variables);
  }

  public String text(String name) {
    File file = new File(folder, name);
    return file.exists() ? new String(Placeholder.read(file)) : null;
  }

  public void stored(Model record) { for (Listener listener : listeners) listener.imported(record); }
  public void skipped(String reason) { for (Listener listener : listeners) listener.handle(null, new RuntimeException(reason)); }
  public void ended(int total, int stored) { for (Listener listener : listeners) listener.imported(total, stored); }
}

package com.axelor.data.xml;

public class XMLImporter extends greenroom.ConfiguredImporter {
  public XMLImporter(String configuration) { this(configuration, null); }
  public XMLImporter(String configuration, String folder) { super(configuration, folder); }
  public void setCanClear(boolean canClear) {}
}

package com.axelor.data.csv;

public class CSVImporter extends greenroom.ConfiguredImporter {
  public CSVImporter(String configuration) { this(configuration, null); }
  public CSVImporter(String configuration, String folder) { super(configuration, folder); }

  // A server's begins a transaction of its own. Inside another it fails, and rolls that one back.
  public void run() {
    if (com.axelor.db.JPA.em().getTransaction().isActive()) greenroom.Platform.lacking("a CSV import inside a transaction");
    super.run();
  }
}
