/** The times in logs, and the service's clock. It uses no other package. */
package io.github.yarncoroner.common.time;
