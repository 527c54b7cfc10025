package io.github.yarncoroner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.singletonList;

import com.google.common.collect.ImmutableList;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.store.timeline.Http;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line. Exits 0 on success, 1 on failure and 2 on wrong usage. */
@Command(
    name = "coroner",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = CommandLine.ScopeType.INHERIT,
    description = "Tells why YARN containers died, who killed them, and what to change.")
public final class Main {
  static final List<String> COMMANDS =
      ImmutableList.of(
          "demo",
          "explain",
          "scan",
          "signatures",
          "list",
          "show",
          "report",
          "retry",
          "doctor",
          "check",
          "top",
          "completion",
          "install-settings");

  private Main() {}

  public static void main(String[] args) {
    StandardOutput stream = new StandardOutput();
    PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(stream, UTF_8)));
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
    Http.useTicketCache();
    if (args.length > 0 && args[0].equals("explain")) {
      // The table loads on another core while the options are read.
      new Thread(Signatures::builtIn).start();
    }
    // No option has these types, and looking them up slows the start.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    int status = run(out, err, args);
    stream.problem().ifPresent(problem -> err.println("coroner: " + problem.line()));
    System.exit(status == 0 && stream.problem().isPresent() ? 1 : status);
  }

  public static int run(PrintWriter out, PrintWriter err, String... args) {
    // Reading every command's annotations would take a good part of explain's half second.
    boolean one = args.length > 0 && COMMANDS.contains(args[0]) && !args[0].equals("completion");
    CommandLine cli = withCommands(one ? singletonList(args[0]) : COMMANDS);
    cli.setOut(out).setErr(err).setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
    cli.setParameterExceptionHandler(
        (wrong, unused) -> {
          CommandLine.Model.CommandSpec command = wrong.getCommandLine().getCommandSpec();
          err.println(
              Texts.printable(
                  "coroner: "
                      + wrong.getMessage()
                      + ". See: "
                      + command.qualifiedName()
                      + " --help"));
          return command.exitCodeOnInvalidInput();
        });
    cli.setExecutionExceptionHandler(
        (failure, command, unused) -> {
          out.flush();
          err.println(
              "coroner: "
                  + (failure instanceof Problem
                      ? ((Problem) failure).line()
                      : Texts.printable("Failed: " + Problem.reason(failure) + ".")));
          return command.getCommandSpec().exitCodeOnExecutionException();
        });
    try {
      return cli.execute(args);
    } catch (OutOfMemoryError tooMuch) {
      err.println(
          "coroner: The input needs more memory than Java was given. Give less of it, or set"
              + " CORONER_OPTS=-Xmx1g.");
      return 1;
    } finally {
      out.flush();
    }
  }

  static CommandLine withCommands(List<String> names) {
    CommandLine cli = new CommandLine(new Main());
    names.forEach(name -> cli.addSubcommand(command(name)));
    return cli;
  }

  private static Object command(String name) {
    switch (name) {
      case "explain":
        return new ExplainCommand();
      case "scan":
        return new ScanCommand();
      case "signatures":
        return new SignaturesCommand();
      case "demo":
        return new DemoCommand();
      case "list":
        return new ListCommand();
      case "show":
        return new ShowCommand();
      case "report":
        return new ReportCommand();
      case "retry":
        return new RetryCommand();
      case "doctor":
        return new DoctorCommand();
      case "check":
        return new CheckCommand();
      case "top":
        return new TopCommand();
      case "completion":
        return new CompletionCommand();
      default:
        return new InstallSettingsCommand();
    }
  }

  /** The version in the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "Coroner "
            + Optional.ofNullable(Main.class.getPackage().getImplementationVersion())
                .orElse("(not from a jar)")
      };
    }
  }
}
