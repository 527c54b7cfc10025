package io.github.yarncoroner.analysis.redact;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.ImmutableDag;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.Launch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Takes passwords, tokens and keys out of containers' text. */
public final class Redactor {
  public static final String MASK = "[redacted]";

  /** A shorter value would be found by chance in other text. It is masked only beside its name. */
  private static final int SHORTEST_KNOWN_SECRET = 6;

  private final List<String> known;

  /** Also masks these values wherever they stand, with or without a name. */
  public Redactor(Collection<String> knownSecrets) {
    this.known =
        knownSecrets.stream()
            .filter(secret -> secret.length() >= SHORTEST_KNOWN_SECRET)
            .distinct()
            .sorted(comparingInt(String::length).reversed())
            .collect(toList());
  }

  /** The values of variables whose names mark them as secret, and the secrets within the others. */
  public static List<String> secretsIn(Map<String, String> variables) {
    List<String> secrets = new ArrayList<>();
    variables.forEach((name, value) -> addSecrets(name, Strings.nullToEmpty(value), secrets));
    return secrets;
  }

  /** The secrets in a command, which the program may later print bare. */
  public static List<String> secretsIn(List<String> words) {
    List<String> secrets = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      String name = nameOfWord(words, i);
      addSecrets(name, words.get(i).substring(startOfValue(words.get(i), name)), secrets);
    }
    return secrets;
  }

  private static void addSecrets(String name, String value, List<String> secrets) {
    if (isSecret(name, value)) {
      secrets.add(value);
    } else {
      placesIn(value)
          .forEach(
              place -> secrets.add(value.substring(place.lowerEndpoint(), place.upperEndpoint())));
    }
  }

  private static boolean isSecret(String name, String value) {
    return SecretNames.NEEDLES.stream().anyMatch(Ascii.toLowerCase(name)::contains)
        && SecretNames.isSecret(name)
        && !SecretNames.isHarmless(name, value);
  }

  /** The secret option before a word, or else the word's own part before an equals sign. */
  private static String nameOfWord(List<String> words, int at) {
    String word = words.get(at);
    String previous = at == 0 ? "" : words.get(at - 1);
    if (previous.startsWith("-")
        && !previous.contains("=")
        && !word.startsWith("--")
        && isSecret(previous, word)) {
      return previous;
    }
    String name = word.substring(0, Math.max(0, word.indexOf('=')));
    return CharMatcher.anyOf(" ?;/").matchesAnyOf(name) ? "" : name;
  }

  private static int startOfValue(String word, String name) {
    return word.startsWith(name + "=") ? name.length() + 1 : 0;
  }

  private static Set<Range<Integer>> placesIn(String text) {
    String lower = Ascii.toLowerCase(text);
    RangeSet<Integer> found = TreeRangeSet.create();
    SecretShapes.find(text, lower, found);
    NamedValues.find(text, lower, found);
    return found.asRanges();
  }

  /** Quick enough for a whole log, and done before it is cut into passages. */
  public String withoutKnownSecrets(String text) {
    String clean = text;
    for (String secret : known) {
      clean = clean.replace(secret, MASK);
    }
    return clean;
  }

  public String clean(String text) {
    String rest = withoutKnownSecrets(text);
    StringBuilder clean = new StringBuilder();
    int from = 0;
    for (Range<Integer> place : placesIn(rest)) {
      clean.append(rest, from, place.lowerEndpoint()).append(MASK);
      from = place.upperEndpoint();
    }
    return from == 0 ? rest : clean.append(rest, from, rest.length()).toString();
  }

  public Launch clean(Launch launch) {
    return ImmutableLaunch.copyOf(launch)
        .withWords(cleanWords(launch.words()))
        .withVertex(launch.vertex().map(this::clean))
        .withTask(launch.task().map(this::clean));
  }

  /** All but its excerpts, of which only those that are quoted need to be cleaned. */
  public Death clean(Death death) {
    return ImmutableDeath.copyOf(death)
        .withLaunch(clean(death.launch()))
        .withUnfinishedTasks(Lists.transform(death.unfinishedTasks(), this::clean))
        .withStagesWithFinishedTasks(Lists.transform(death.stagesWithFinishedTasks(), this::clean))
        .withDags(
            Lists.transform(
                death.dags(),
                dag -> ImmutableDag.copyOf(dag).withName(dag.name().map(this::clean))))
        .withWorkers(Lists.transform(death.workers(), this::clean));
  }

  /** The shell's quotes are gone, so a secret is all the rest of its word, spaces included. */
  private List<String> cleanWords(List<String> words) {
    Redactor knowing =
        new Redactor(ImmutableList.copyOf(Iterables.concat(known, secretsAcross(words))));
    List<String> clean = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      String name = nameOfWord(words, i);
      int start = startOfValue(word, name);
      clean.add(
          isSecret(name, word.substring(start))
              ? word.substring(0, start) + MASK
              : knowing.clean(word));
    }
    return clean;
  }

  /** Those that only the words around them mark, as the one after mysql's -p. */
  private static List<String> secretsAcross(List<String> words) {
    String command = String.join(" ", words);
    RangeSet<Integer> found = TreeRangeSet.create();
    SecretShapes.find(command, Ascii.toLowerCase(command), found);
    return found.asRanges().stream()
        .map(place -> command.substring(place.lowerEndpoint(), place.upperEndpoint()))
        .collect(toList());
  }
}
