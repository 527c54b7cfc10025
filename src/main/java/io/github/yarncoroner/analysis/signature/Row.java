package io.github.yarncoroner.analysis.signature;

import static java.util.Collections.emptyList;

import com.google.common.base.Suppliers;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.github.yarncoroner.common.model.Hit;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.Speaker;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A signature that is ready to search for. Most rows never match in a run, so a built-in one is
 * decoded, and any one's pattern compiled, only when its needle is first found.
 */
final class Row {
  /** A match may reach at most this far before and after its needle. */
  static final int REACH = 400;

  final String id;
  final Speaker saidBy;
  private final Supplier<Keys> keys;
  private final Supplier<Signature> signature;
  final List<String> needles;
  final boolean ignoresCase;

  /** Empty if finding a needle is all that the pattern does. */
  final String regex;

  final int before;
  final int after;

  /** What each character costs to search, for an admin's row. Ours are not metered, and have 0. */
  final int cost;

  private volatile @Nullable Compiled compiledOnce;

  Row(Keys keys, Signature signature, PatternReader read, boolean metered) {
    this.id = signature.id();
    this.saidBy = signature.saidBy();
    this.keys = () -> keys;
    this.signature = () -> signature;
    this.needles =
        signature.pattern().isPresent() ? new ArrayList<>(read.shape.needles) : emptyList();
    this.ignoresCase = read.ignoresCase;
    this.regex = read.isPlain() ? "" : read.wrapping.toString();
    this.before = Math.min(REACH, read.shape.before);
    this.after = Math.min(REACH, read.shape.after);
    this.cost = metered ? read.shape.size : 0;
  }

  /** Reads what {@link #write} wrote. */
  Row(DataInputStream in) throws IOException {
    this.id = in.readUTF();
    this.saidBy = Speaker.valueOf(in.readUTF());
    byte[] encoded = new byte[in.readShort()];
    in.readFully(encoded);
    this.keys = () -> decode(ByteStreams.newDataInput(encoded));
    this.signature = Suppliers.memoize(() -> keys.get().toSignature(Rank.REASON));
    this.needles = readTexts(in);
    this.ignoresCase = in.readBoolean();
    this.regex = in.readUTF();
    this.before = in.readShort();
    this.after = in.readShort();
    this.cost = 0;
  }

  private static Keys decode(DataInput in) {
    try {
      Keys keys = new Keys(new HashMap<>());
      for (String key : readTexts(in)) {
        keys.values.put(key, readTexts(in));
      }
      return keys;
    } catch (IOException damagedJar) {
      throw new UncheckedIOException(damagedJar);
    }
  }

  Signature signature() {
    return signature.get();
  }

  void write(DataOutputStream out) throws IOException {
    ByteArrayDataOutput encoded = ByteStreams.newDataOutput();
    write(encoded, keys.get().values.keySet());
    for (List<String> values : keys.get().values.values()) {
      write(encoded, values);
    }
    out.writeUTF(id);
    out.writeUTF(saidBy.name());
    out.writeShort(encoded.toByteArray().length);
    out.write(encoded.toByteArray());
    write(out, needles);
    out.writeBoolean(ignoresCase);
    out.writeUTF(regex);
    out.writeShort(before);
    out.writeShort(after);
  }

  private static void write(DataOutput out, Collection<String> texts) throws IOException {
    out.writeShort(texts.size());
    for (String text : texts) {
      out.writeUTF(text);
    }
  }

  private static List<String> readTexts(DataInput in) throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = in.readShort(); left > 0; left--) {
      texts.add(in.readUTF());
    }
    return texts;
  }

  /** The first match that lies between two places of the text, which hold a needle. */
  Optional<Hit> find(String text, int from, int to) {
    if (regex.isEmpty()) {
      return Optional.of(new Hit(signature(), from, to));
    }
    Compiled compiled = compiledOnce;
    if (compiled == null) {
      compiled = new Compiled(regex);
      compiledOnce = compiled;
    }
    // With a character more on each side, ^, $ and \b see what really stands there.
    int offset = Math.max(0, from - 1);
    int end = Math.min(text.length(), to + 1);
    Matcher match = compiled.pattern.matcher(text.substring(offset, end));
    boolean found = match.find(from - offset);
    if (found && offset + match.end() == end && end < text.length() && after < REACH) {
      // The match took that extra character, and so took the cut for the text's end.
      found =
          match
              .reset(text.substring(offset, Math.min(text.length(), to + REACH)))
              .find(from - offset);
    }
    if (!found) {
      return Optional.empty();
    }
    int[] bounds = new int[2 * match.groupCount()];
    for (int group = 1; group <= match.groupCount(); group++) {
      bounds[2 * group - 2] = match.start(group) < 0 ? -1 : offset + match.start(group);
      bounds[2 * group - 1] = offset + match.end(group);
    }
    return Optional.of(
        new Hit(
            signature(),
            offset + match.start(),
            offset + match.end(),
            text,
            compiled.groupNumbers,
            bounds));
  }

  private static final class Compiled {
    final Pattern pattern;
    final Map<String, Integer> groupNumbers;

    Compiled(String regex) {
      pattern = Pattern.compile(regex, Pattern.MULTILINE);
      groupNumbers = pattern.namedGroups();
    }
  }
}
