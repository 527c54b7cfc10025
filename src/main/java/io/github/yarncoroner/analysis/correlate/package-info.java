/**
 * Decides which OOM kill is which container's, and who held the memory. It may use {@code common}.
 */
package io.github.yarncoroner.analysis.correlate;
