package com.axelor.rpc;
import com.axelor.auth.db.User;
import greenroom.Platform;
import java.util.*;

public class Request {
  protected Context context;
  private Map<String, Object> data;
  private List<Object> records;
  private String model;

  public User getUser() { return Platform.user(); }
  public List<Object> getRecords() { return records; }
  public void setRecords(List<Object> records) { this.records = records; }
  public Map<String, Object> getData() { return data; }
  public void setData(Map<String, Object> data) { this.data = data; }
  public String getModel() { return model; }
  public void setModel(String model) { this.model = model; }
  public int getLimit() { return 0; }
  public int getOffset() { return 0; }
  public List<String> getSortBy() { return null; }
  public List<String> getFields() { return null; }

  public Class<?> getBeanClass() throws ClassNotFoundException { return model == null ? null : Class.forName(model); }

  public Map<String, Object> getRawContext() {
    Map<String, Object> all = new HashMap<>(), given = getData();
    for (String key : List.of("context", "_domainContext")) {
      if (given != null && given.get(key) instanceof Map part) all.putAll(part);
    }
    return all;
  }

  public Context getContext() throws ClassNotFoundException {
    if (context == null && model != null) context = new Context(getRawContext(), getBeanClass());
    return context;
  }
}

public class ActionRequest extends Request {
  private String action;
  private boolean isFromForm;

  public ActionRequest() {}

  public ActionRequest(String action, Context context) {
    this.action = action;
    this.context = context;
    isFromForm = true;
    if (context != null) setModel(context.getContextClass().getName());
  }

  public String getAction() { return action; }
  public void setAction(String action) { this.action = action; }

  public Map<String, Object> getData() {
    if (isFromForm && super.getData() == null) setData(new HashMap<>(Map.of("context", Platform.sent(context))));
    return super.getData();
  }
}

public class ResponseException extends RuntimeException {
  public ResponseException(String message) { super(message); }
  public ResponseException(String message, String title) { super(message); }
  public ResponseException(String message, Throwable cause) { super(message, cause); }
}

package com.axelor.events;
import com.axelor.rpc.*;

public class RequestEvent {
  public static final String SAVE = "save", REMOVE = "remove", COPY = "copy", MASS_UPDATE = "mass-update";
  public static final String SEARCH = "search", READ = "read", FETCH = "fetch", FETCH_NAME = "fetch:name";
  public static final String EXPORT = "export";
  private final Request request;

  public RequestEvent(Request request) { this.request = request; }
  public Request getRequest() { return request; }
  public Object getSource() { return request; }
}

public class PreRequest extends RequestEvent {
  public PreRequest(Request request) { super(request); }
}

public class PostRequest extends RequestEvent {
  private final Response response;

  public PostRequest(Request request, Response response) { super(request); this.response = response; }
  public Response getResponse() { return response; }
}

public class ActionEvent {
  private final String name;
  private final Context context;

  public ActionEvent(String name, Context context) { this.name = name; this.context = context; }
  public String getName() { return name; }
  public Context getContext() { return context; }
}

public class PreAction extends ActionEvent {
  public PreAction(String name, Context context) { super(name, context); }
}

public class PostAction extends ActionEvent {
  private final Object result;

  public PostAction(String name, Context context, Object result) { super(name, context); this.result = result; }
  public PostAction(String name, Context context) { this(name, context, null); }
  public Object getResult() { return result != null ? result : greenroom.Platform.lacking("reading the result of `" + getName() + "` in an observer"); }
}

package com.axelor.meta.schema.actions;
import java.util.*;

public class ActionView {
  private final Map<String, Object> parts;

  private ActionView(Map<String, Object> parts) { this.parts = parts; }
  public static ActionViewBuilder define(String title) { return new ActionViewBuilder(title); }
  public String getTitle() { return (String) parts.get("title"); }
  public String getModel() { return (String) parts.get("model"); }
  public String getDomain() { return (String) parts.get("domain"); }

  public static class ActionViewBuilder {
    private final Map<String, Object> view = new HashMap<>(), context = new HashMap<>(), params = new HashMap<>();
    private final List<Map<String, Object>> views = new ArrayList<>();

    ActionViewBuilder(String title) { view.put("title", title); }

    public ActionView get() { return new ActionView(view); }
    public ActionViewBuilder name(String name) { return this; }
    public ActionViewBuilder model(String model) { return put(view, "model", model); }
    public ActionViewBuilder icon(String icon) { return put(view, "icon", icon); }
    public ActionViewBuilder domain(String domain) { return put(view, "domain", domain); }
    public ActionViewBuilder context(String name, Object value) { return put(context, name, value); }
    public ActionViewBuilder add(String type) { return add(type, null); }

    public ActionViewBuilder add(String type, String name) {
      views.add(new HashMap<>());
      return put(views.getLast(), "type", type).put(views.getLast(), "name", name);
    }

    public ActionViewBuilder param(String name, String value) {
      boolean isFlag = "true".equals(value) || "false".equals(value);
      return put(params, name, isFlag ? (Object) Boolean.valueOf(value) : value);
    }

    private ActionViewBuilder put(Map<String, Object> into, String name, Object value) {
      into.put(name, value);
      return this;
    }

    public Map<String, Object> map() {
      List<Map<String, Object>> all = new ArrayList<>(views);
      if (all.isEmpty()) all.addAll(List.of(Map.of("type", "grid"), Map.of("type", "form")));
      Map<String, Object> whole = new HashMap<>(view);
      whole.putAll(Map.of("views", all, "context", context, "params", params));
      whole.put("viewType", all.get(0).get("type"));
      return whole;
    }
  }
}
