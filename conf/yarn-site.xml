<!-- Add these to the NodeManagers' yarn-site.xml once they all have the jar. docs/settings.md has the optional ones. -->
<configuration>
  <property>
    <name>yarn.nodemanager.aux-services</name>
    <!-- Keep the services that are already there. -->
    <value>mapreduce_shuffle,coroner</value>
  </property>
  <property>
    <name>yarn.nodemanager.aux-services.coroner.class</name>
    <value>io.github.yarncoroner.nodemanager.CoronerService</value>
  </property>
  <property>
    <!-- For the .deb and the .rpm. Leave it out if you installed the jar with coroner-install. -->
    <name>yarn.nodemanager.aux-services.coroner.classpath</name>
    <value>/usr/lib/yarn-coroner/lib/yarn-coroner.jar</value>
  </property>
</configuration>
