/**
 * Runs spark-submit, reads the settings that it had, and runs it again with the advice. It may use
 * {@code common}, {@code linux} and {@code analysis}.
 */
package io.github.yarncoroner.cli.retry;
