package io.github.yarncoroner.analysis.diagnose;

import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Verdict;
import java.util.Optional;

/** One way to tell how a container died. */
interface Rule {
  Optional<Verdict> examine(Death death, Sightings sightings);
}
