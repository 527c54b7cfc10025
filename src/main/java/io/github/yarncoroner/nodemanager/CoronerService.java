package io.github.yarncoroner.nodemanager;

import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.server.api.ApplicationInitializationContext;
import org.apache.hadoop.yarn.server.api.ApplicationTerminationContext;
import org.apache.hadoop.yarn.server.api.AuxiliaryService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells why each container on this NodeManager died. To turn it on, add {@code coroner} to {@code
 * yarn.nodemanager.aux-services}, and name this class in {@code
 * yarn.nodemanager.aux-services.coroner.class}.
 *
 * <p>Nothing here throws, since a failed auxiliary service stops its NodeManager.
 */
public final class CoronerService extends AuxiliaryService {
  private static final Logger LOG = LoggerFactory.getLogger(CoronerService.class);

  private @Nullable Attachment attachment;

  public CoronerService() {
    super("coroner");
  }

  @Override
  protected void serviceInit(Configuration conf) {
    safely(
        "start",
        () -> {
          Attachment created = new Attachment();
          created.init();
          attachment = created;
        });
  }

  @Override
  protected void serviceStart() {
    safely("start", () -> Optional.ofNullable(attachment).ifPresent(Attachment::start));
  }

  @Override
  protected void serviceStop() {
    safely("stop", () -> Optional.ofNullable(attachment).ifPresent(Attachment::stop));
  }

  private static void safely(String what, Runnable step) {
    try {
      step.run();
    } catch (Throwable fault) {
      LOG.error(
          "Coroner could not {}. The NodeManager goes on without it. Check that its jar is not"
              + " damaged, and please report this.",
          what,
          fault);
    }
  }

  @Override
  public void initializeApplication(ApplicationInitializationContext application) {}

  @Override
  public void stopApplication(ApplicationTerminationContext application) {}

  @Override
  public ByteBuffer getMetaData() {
    return ByteBuffer.allocate(0);
  }
}
