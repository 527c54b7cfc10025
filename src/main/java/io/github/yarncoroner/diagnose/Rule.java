package io.github.yarncoroner.diagnose;

import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Verdict;
import java.util.Optional;

/** One way in which a container can die. */
interface Rule {
  Optional<Verdict> examine(Death death);
}
