import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javax.tools.ToolProvider;

/**
 * Writes TOPIC.out beside each TOPIC.java: for each top-level class with a main method, the line
 * "== Name" and then what it prints. Arguments: the folder, then the topics (all by default).
 */
public class Record {
  public static void main(String[] arguments) throws Exception {
    var folder = Path.of(arguments[0]);
    var topics = List.of(arguments).subList(1, arguments.length);
    var sources =
        topics.isEmpty()
            ? Files.list(folder).filter(file -> file.toString().endsWith(".java")).sorted().toList()
            : topics.stream().map(topic -> folder.resolve(topic + ".java")).toList();
    var failed = false;
    for (var source : sources) {
      var classes = Files.createTempDirectory("jvm-cases");
      try {
        record(source, classes);
      } catch (IllegalStateException | InvocationTargetException failure) {
        System.err.println(source + " was not recorded");
        if (failure.getCause() != null) failure.getCause().printStackTrace();
        failed = true;
      }
      Files.walk(classes).sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    }
    System.exit(failed ? 1 : 0);
  }

  static void record(Path source, Path classes) throws Exception {
    var output = new ByteArrayOutputStream();
    System.setOut(new PrintStream(output, true, StandardCharsets.UTF_8));
    for (var program : compile(source, classes)) {
      System.out.println("== " + program);
      // A loader for each program, so that none sees another's static fields.
      try (var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
        var main = loader.loadClass(program).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) new String[0]);
      }
    }
    Files.write(Path.of(source.toString().replaceAll("java$", "out")), output.toByteArray());
  }

  /** Gives the names of the programs, in the order of the source. */
  static List<String> compile(Path source, Path classes) throws Exception {
    var compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8).getJavaFileObjects(source);
    var options = List.of("--release", "21", "-g", "-proc:none", "-Xlint:none", "-d", classes.toString());
    if (!compiler.getTask(null, null, null, options, null, files).call()) {
      throw new IllegalStateException();
    }
    var programs = new ArrayList<String>();
    for (var unit : ((JavacTask) compiler.getTask(null, null, null, options, null, files)).parse()) {
      var prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
      for (var declaration : unit.getTypeDecls()) {
        if (declaration instanceof ClassTree type && hasMain(type)) {
          programs.add(prefix + type.getSimpleName());
        }
      }
    }
    return programs;
  }

  static boolean hasMain(ClassTree type) {
    return type.getMembers().stream()
        .anyMatch(member -> member instanceof MethodTree method && method.getName().contentEquals("main"));
  }
}
