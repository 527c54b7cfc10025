/**
 * Reads the diagnostics and logs of a container whose identity is known, and what a master's log
 * says of its workers. It may use {@code common} and {@code analysis.signature}.
 */
package io.github.yarncoroner.analysis.log;
