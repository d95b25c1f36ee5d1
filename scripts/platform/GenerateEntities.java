import com.axelor.tools.code.entity.EntityGenerator;
import java.io.File;

/** Writes a module's entities and repositories, as Axelor's Gradle plugin would. Arguments: the domains and the output. */
public class GenerateEntities {
  public static void main(String[] args) throws Exception {
    new EntityGenerator(new File(args[0]), new File(args[1])).start();
  }
}
