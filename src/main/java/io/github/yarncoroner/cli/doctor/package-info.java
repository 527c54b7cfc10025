/**
 * Checks a node's set-up, and changes nothing. It may use the groups before {@code nodemanager}.
 */
package io.github.yarncoroner.cli.doctor;
