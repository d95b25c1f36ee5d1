import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.*;
import com.fasterxml.jackson.databind.node.*;
import java.math.*;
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

class Writing {
  public static void main(String[] args) throws Exception {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put("text", "é\"\n");
    map.put("numbers", List.of(1, 2.0, new BigDecimal("1.50"), 1e10));
    map.put("none", null);
    map.put("empty", Map.of());
    Show.of(() -> new ObjectMapper().writeValueAsString(map));
    Show.of(() -> new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(map));
  }
}

class Reading {
  public static void main(String[] args) throws Exception {
    Map<?, ?> map = new ObjectMapper().readValue("{\"b\": 1, \"a\": [1.50, 3000000000, null, true], \"c\": {}}", Map.class);
    Show.of(() -> map);
    Show.of(() -> map.get("b").getClass());
    Show.of(() -> new ObjectMapper().readValue("[1]", List.class));
    try { new ObjectMapper().readValue("{", Map.class); } catch (JsonProcessingException e) { System.out.println("refused"); }
  }
}

class Trees {
  public static void main(String[] args) throws Exception {
    JsonNode tree = new ObjectMapper().readTree("{\"a\": {\"b\": [1, \"2\"]}, \"n\": null}");
    Show.of(() -> tree.get("a").get("b").get(1).asInt());
    Show.of(() -> tree.path("x").path("y").isMissingNode());
    Show.of(() -> tree.get("x"));
    Show.of(() -> tree.has("n"));
    Show.of(() -> tree.hasNonNull("n"));
    Show.of(() -> tree.get("n").asText());
    Show.of(() -> tree.get("a"));
    Show.of(() -> tree.get("a").asText());
    Show.of(() -> tree.size());
    for (JsonNode item : tree.path("a").path("b")) System.out.println(item + " " + item.isTextual());
  }
}

class Building {
  public static void main(String[] args) throws Exception {
    ObjectNode node = new ObjectMapper().createObjectNode();
    node.put("a", 1).put("b", "x").putArray("c").add(true).add(2.5);
    node.set("d", JsonNodeFactory.instance.objectNode());
    Show.of(() -> node);
    Show.of(() -> node.remove("a"));
    Show.of(() -> new ObjectMapper().convertValue(node, Map.class));
    Show.of(() -> new ObjectMapper().valueToTree(List.of(1)).isArray());
  }
}
