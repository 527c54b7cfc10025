/** The commands. They may use every group but {@code nodemanager}. */
package io.github.yarncoroner.cli;
