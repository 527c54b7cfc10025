/**
 * Finds OOM kills in a kernel log, and follows a file, the journal or /dev/kmsg. It may use {@code
 * common}.
 */
package io.github.yarncoroner.linux.kernel;
