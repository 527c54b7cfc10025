import java.lang.management.ManagementFactory;
import java.util.TreeMap;

/** Prints the settings and JVM options that spark-submit gave it, and fails with the error in JOB_ERROR. */
public class Settings {
  public static void main(String[] args) throws Exception {
    new TreeMap<>(System.getProperties()).forEach((name, value) -> System.out.println(name + "=" + value));
    ManagementFactory.getRuntimeMXBean().getInputArguments().forEach(System.out::println);
    System.out.println("END OF RUN");
    String error = System.getenv("JOB_ERROR");
    if (error.startsWith("Job aborted")) {
      throw new org.apache.spark.SparkException(error);
    }
    throw new OutOfMemoryError(error);
  }
}
