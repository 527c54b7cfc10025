/** Takes secrets out of containers' text. It may use {@code common}. */
package io.github.yarncoroner.analysis.redact;
