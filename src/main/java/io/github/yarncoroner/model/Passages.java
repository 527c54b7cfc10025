package io.github.yarncoroner.model;

import static java.util.Arrays.asList;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;

/** Some of a container's excerpts, to search for clues. */
public final class Passages {
  private final List<Excerpt> excerpts;

  Passages(List<Excerpt> excerpts) {
    this.excerpts = excerpts;
  }

  public List<Excerpt> excerpts() {
    return excerpts;
  }

  /** The first of these clues that is found anywhere. */
  public Optional<Quote> find(Clue... clues) {
    return find(asList(clues));
  }

  public Optional<Quote> find(List<Clue> clues) {
    for (Clue clue : clues) {
      for (Excerpt excerpt : excerpts) {
        Optional<Quote> quote = excerpt.quote(clue);
        if (quote.isPresent()) {
          return quote;
        }
      }
    }
    return Optional.empty();
  }

  public boolean has(Clue... clues) {
    return find(clues).isPresent();
  }

  public List<Clue.Match> findAll(Clue clue) {
    return excerpts.stream().flatMap(each -> clue.findAll(each.flat()).stream()).collect(toList());
  }

  public Passages lastFirst() {
    return new Passages(Lists.reverse(excerpts));
  }
}
