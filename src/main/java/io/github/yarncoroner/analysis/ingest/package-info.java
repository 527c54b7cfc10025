/**
 * Reads diagnostics and logs, and gives each passage to the container that it is about. It may use
 * {@code common}, {@code linux.kernel} and {@code analysis.signature}.
 */
package io.github.yarncoroner.analysis.ingest;
