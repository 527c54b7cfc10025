/**
 * The node's alerts, and the webhook. It may use {@code common}, {@code store} and {@code
 * nodemanager.health}.
 */
package io.github.yarncoroner.nodemanager.alert;
