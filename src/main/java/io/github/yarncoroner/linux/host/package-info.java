/** Reads /proc, and keeps the trend of what it measures. It may use {@code common}. */
package io.github.yarncoroner.linux.host;
