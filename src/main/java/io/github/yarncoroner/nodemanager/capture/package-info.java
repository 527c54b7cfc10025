/**
 * Opens and reads the files that a container controls, without ever waiting for a disk. It may use
 * {@code common}.
 */
package io.github.yarncoroner.nodemanager.capture;
