/**
 * Runs a command, and tells why it failed. If the command is one of Spark's launchers, it also
 * reads the settings that the job had, runs it again with the advice, and remembers what passed.
 */
package io.github.yarncoroner.cli.retry;
