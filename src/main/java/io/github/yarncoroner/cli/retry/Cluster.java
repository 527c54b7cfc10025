package io.github.yarncoroner.cli.retry;

import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Archive;
import java.util.Optional;

/** Where retry asks about the cluster. */
public interface Cluster {
  /** Throws a {@link Problem} where there is no Timeline. */
  Archive findings();

  /** Ours and the site's. */
  Signatures signatures();

  /** Empty if no ResourceManager answers, or knows that application. */
  Optional<ApplicationEnd> report(String application);
}
