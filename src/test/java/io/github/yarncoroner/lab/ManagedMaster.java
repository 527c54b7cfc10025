package io.github.yarncoroner.lab;

import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.cli.demo.LocalCluster;
import java.io.IOException;
import java.util.HashMap;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** An application whose ApplicationMaster is a script that YARN launches. */
final class ManagedMaster {
  private ManagedMaster() {}

  /** Returns the id of the master's container. */
  static String submit(LocalCluster cluster, String script) throws IOException, YarnException {
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(LocalApplication.configuration(cluster));
      yarn.start();
      ApplicationSubmissionContext submission =
          yarn.createApplication().getApplicationSubmissionContext();
      submission.setApplicationName("managed");
      submission.setMaxAppAttempts(1);
      submission.setResource(Resource.newInstance(64, 1));
      submission.setAMContainerSpec(LocalApplication.command(script, new HashMap<>()));
      ApplicationId id = submission.getApplicationId();
      try {
        yarn.submitApplication(submission);
      } catch (YarnException failed) {
        // The client also throws if the master ran and failed between two of its polls.
        if (yarn.getApplicationAttempts(id).isEmpty()) {
          throw failed;
        }
      }
      return id.toString().replace("application", "container") + "_01_000001";
    }
  }
}
