/**
 * Prints a finding or a story as text, for a terminal or a file. It may use the rest of {@code
 * common}.
 */
package io.github.yarncoroner.common.render;
