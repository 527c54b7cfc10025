/**
 * Makes a finding from a death, and an application's story from its findings. It may use {@code
 * common} and the rest of {@code analysis}.
 */
package io.github.yarncoroner.analysis.engine;
