/** Sizes, lines and problems as plain text. It uses no other package. */
package io.github.yarncoroner.common.text;
