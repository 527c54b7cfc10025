package io.github.yarncoroner.diagnose;

import io.github.yarncoroner.model.Death;
import java.util.Optional;
import io.github.yarncoroner.model.Verdict;

/** One way in which a container can die. */
interface Rule {
  Optional<Verdict> examine(Death death);
}
