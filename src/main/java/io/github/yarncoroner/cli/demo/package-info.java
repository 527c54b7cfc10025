/**
 * Starts a small real cluster on this machine, and kills containers in it. It may use {@code
 * common}, {@code linux} and {@code store}.
 */
package io.github.yarncoroner.cli.demo;
