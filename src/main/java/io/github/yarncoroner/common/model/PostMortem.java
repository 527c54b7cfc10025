package io.github.yarncoroner.common.model;

import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * What a coroner.txt among a container's logs says. The container can write that file, so all of
 * this is only a claim.
 */
@Value.Immutable
public interface PostMortem {
  Cause cause();

  Confidence confidence();

  Optional<Killer> killer();

  Optional<String> signature();

  /** Its first paragraph. */
  Evidence summary();

  /** The signatures in what it quotes, which may give a memory kill's figures. */
  List<Hit> hits();
}
