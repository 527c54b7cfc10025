# shellcheck shell=bash
# Gives Hadoop 3 the command "yarn coroner". coroner-install puts it in libexec/shellprofile.d.
if [[ ${HADOOP_SHELL_EXECNAME:-} == yarn ]]; then
  hadoop_add_subcommand coroner client "tell why containers died"
fi

yarn_subcommand_coroner() {
  # shellcheck disable=SC2034 # Read by Hadoop's yarn script.
  HADOOP_CLASSNAME=io.github.yarncoroner.cli.Main
}
