/** Writes and reads the domain's values as JSON. It may use the rest of {@code common}. */
package io.github.yarncoroner.common.json;
