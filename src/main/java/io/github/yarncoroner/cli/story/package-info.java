/** Reads all that was published about one application, for show and retry alike. */
package io.github.yarncoroner.cli.story;
