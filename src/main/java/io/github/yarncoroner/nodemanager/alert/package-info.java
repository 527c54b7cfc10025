/**
 * The node's metrics and alerts, and the webhook. It may use {@code common} and {@code
 * store.publish}.
 */
package io.github.yarncoroner.nodemanager.alert;
