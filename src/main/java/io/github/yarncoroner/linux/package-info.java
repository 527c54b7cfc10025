/** Reads the kernel's log and /proc. It may use {@code common}. */
package io.github.yarncoroner.linux;
