/**
 * The auxiliary service. Only this top package uses the NodeManager's classes. It may use every
 * group but {@code cli}.
 */
package io.github.yarncoroner.nodemanager;
