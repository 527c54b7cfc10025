/**
 * The service's metrics, and what keeps its own errors from the NodeManager and in plain sight. It
 * may use {@code common}.
 */
package io.github.yarncoroner.nodemanager.health;
