/**
 * The table of known wordings, and one search of a text for all its rows. It may use {@code
 * common}.
 */
package io.github.yarncoroner.analysis.signature;
