package io.github.yarncoroner.cli.retry;

import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.render.Screen;
import io.github.yarncoroner.common.render.StoryText;
import io.github.yarncoroner.common.text.Texts;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;

/** Prints what retry has to say among the job's own output, without the job's secrets. */
final class Messages {
  private final PrintWriter out;
  private final List<String> secrets = new ArrayList<>(Redactor.secretsIn(System.getenv()));

  Messages(PrintWriter out, List<String> command) {
    this.out = out;
    secrets.addAll(Redactor.secretsIn(command));
  }

  void hide(List<String> moreSecrets) {
    secrets.addAll(moreSecrets);
  }

  Redactor redactor() {
    return new Redactor(secrets);
  }

  void say(String text) {
    out.println("coroner retry: " + Texts.printable(redactor().clean(text.trim())));
  }

  /** Its lines get no prefix, so that its settings can be pasted. */
  void tell(Story story) {
    StringWriter text = new StringWriter();
    new StoryText(new Screen(new PrintWriter(text), false)).print(story);
    out.println();
    out.print(redactor().withoutKnownSecrets(text.toString()));
    out.flush();
  }
}
