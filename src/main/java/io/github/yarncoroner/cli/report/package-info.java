/**
 * Works out the report's figures, and prints them as text, CSV or a page. It may use {@code
 * common}.
 */
package io.github.yarncoroner.cli.report;
