/** Keeps findings: the journal on the node, and Timeline. It may use {@code common}. */
package io.github.yarncoroner.store;
