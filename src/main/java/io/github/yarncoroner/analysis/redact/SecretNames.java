package io.github.yarncoroner.analysis.redact;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the names of secrets from names that only hold one of their words, such as max-tokens. */
final class SecretNames {
  /** Every name of a secret holds one of these, in lower case. */
  static final List<String> NEEDLES =
      ImmutableList.of(
          "pass",
          "pw",
          "secret",
          "token",
          "cred",
          "sas",
          "key",
          "auth",
          "cookie",
          "sig",
          "delegation");

  private static final Pattern WORD = Pattern.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])");

  /**
   * These make a secret wherever they stand in a name, also as the end of a word, as in PGPASSWORD.
   */
  private static final Pattern STRONG =
      Pattern.compile(
          ".*(?:password|passwd|passphrase|passcode|secret|(?:api|access|secret|private|account)key)s?");

  /** These have other uses, so they make a secret only at a name's end. */
  private static final Pattern WEAK =
      Pattern.compile(
          "(?:db|ssh|admin|user|root|store|key|ftp|smtp)?(?:pass|pwd?)|.*token|credentials?|creds|sas|auth|authorization|cookies?");

  private static final Set<String> KINDS_OF_KEY =
      words(
          "api access private account secret encryption encrypt decryption auth sas master shared"
              + " app client session signing consumer subscription license");

  /** After a secret's word, these show that the value only describes the secret. */
  private static final Set<String> DESCRIPTIONS =
      words(
          "file files path dir location store type enabled enable provider providers class name"
              + " names alias length size count policy prompt required stdin url uri endpoint"
              + " manager exception error interval timeout ms secs regex scope arn field column"
              + " algorithm");

  /** Before a weak word, these show its other meaning. */
  private static final Set<String> OTHER_MEANINGS =
      words(
          "max min num n per pad eos bos unk sep cls mask special stop start end next page first"
              + " second single two multi invalid unexpected unrecognized expired old no use skip"
              + " enable disable");

  /** These can follow a weak word without changing what it is. */
  private static final Set<String> SUFFIXES = words("value string prod dev test new");

  private static final Set<String> IN_URLS =
      words("sig signature x-amz-signature x-goog-signature delegation key");

  /** Azure's settings end in a storage account's host, whose name may be any word. */
  private static final Pattern AZURE_ACCOUNT =
      Pattern.compile(
          "\\.[\\w-]{1,63}\\.(?:blob|dfs)\\.[\\w.-]{1,99}$|(?<=azure\\.account\\.key)\\..*");

  private static final Pattern PARSERS_TOKEN =
      Pattern.compile(
          "(?i)\\b(?:unrecogni[sz]ed|unexpected|expected|illegal|mismatched|extraneous|non-standard|current|near|on|at)"
              + " token$");

  /** The words with which a sentence about a setting goes on after the setting's name. */
  private static final Pattern PROSE =
      Pattern.compile(
          "(?i)(?:is|isn't|are|was|were|has|have|not|must|should|can|cannot|can't|could|may|will|does|doesn't|do"
              + "|in|on|at|to|of|or|and|for|from|with|as|by|if|when|but|because|via|which|that|the|an?|instead|set|found"
              + "|needs|contains|exists|empty|invalid|token|key|property|properties|setting|option|parameter|argument"
              + "|value|variables?|environment|env|config|configuration|header|field|column|file|[a-z]{2,12}(?:ed|ing))[.!?]?"
              // A label, the next setting, or punctuation.
              + "|.*:|[a-z._-]{4,60}=\\w.*|[(<\\[{].*|\\W*");

  private SecretNames() {}

  private static Set<String> words(String list) {
    return ImmutableSet.copyOf(Splitter.on(' ').split(list));
  }

  private static List<String> wordsOf(String name) {
    List<String> words = new ArrayList<>();
    String plain =
        AZURE_ACCOUNT.matcher(name.startsWith("-D") ? name.substring(2) : name).replaceFirst("");
    for (Matcher word = WORD.matcher(plain); word.find(); ) {
      words.add(Ascii.toLowerCase(word.group()));
    }
    while (words.size() > 1 && SUFFIXES.contains(words.get(words.size() - 1))) {
      words.remove(words.size() - 1);
    }
    return words;
  }

  static boolean isSecret(String name) {
    List<String> words = wordsOf(name);

    int last = words.size() - 1;
    if (name.matches(".*azure\\.sas\\..*\\.blob\\..*")) {
      // A container's name stands before the account's.
      return true;
    }
    if (last < 0 || DESCRIPTIONS.contains(words.get(last))) {
      return false;
    }
    for (int i = 0; i <= last; i++) {
      String word = words.get(i);
      String before = i == 0 ? "" : words.get(i - 1);
      boolean strong =
          STRONG.matcher(word).matches()
              || (word.equals("key") && KINDS_OF_KEY.contains(before))
              || (word.equals("sas") && before.equals("azure"));
      if (strong
          ? i == last || !DESCRIPTIONS.contains(words.get(i + 1))
          : i == last && WEAK.matcher(word).matches() && !OTHER_MEANINGS.contains(before)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether {@code next} is the value of a secret's name that stands before it with only a space.
   * After a setting's name, any word is that doesn't continue a sentence. After the plain word
   * "password", only one that has more than letters in it.
   */
  static boolean isValueAfterSpace(String name, String next) {
    if (name.endsWith(".") || PROSE.matcher(next).matches()) {
      return false;
    }
    List<String> words = wordsOf(name);
    String last = words.get(words.size() - 1);
    if (words.size() == 1 && !name.startsWith("PG")) {
      return last.matches(".*pass(?:word|wd|phrase)") && !next.matches("[\\p{L}'-]+[.!?]?");
    }
    boolean isClass = name.matches(".*\\.[A-Z][a-z]\\w*");
    return STRONG.matcher(last).matches()
        || (!isClass && (last.equals("key") || WEAK.matcher(last).matches()))
        || name.contains("azure.sas.");
  }

  /** Whether this text ends in a parser's word for what it could not read. */
  static boolean isParsersToken(String text) {
    return PARSERS_TOKEN.matcher(text).find();
  }

  /** A URL's parameters have short names that mean nothing secret elsewhere. */
  static boolean isSecretInUrl(String name) {
    return IN_URLS.contains(Ascii.toLowerCase(name));
  }

  /** Words that stand in a secret's place and are none, and the shell's own PWD. */
  static boolean isHarmless(String name, String value) {
    return value.matches("(?i)|true|false|null|none|yes|no|\\*+|JsonToken\\.\\w+")
        || (name.equals("auth") && value.matches("SIMPLE|KERBEROS|TOKEN|PROXY"))
        || (value.startsWith("/") && name.matches("PWD|.*CREDENTIALS"));
  }
}
