/**
 * Turns evidence into a finding, and findings into a story. It opens no file and reads no clock. It
 * may use {@code common} and {@code linux}.
 */
package io.github.yarncoroner.analysis;
