/**
 * The Spark add-on. It moves bytes and knows nothing of rows or stages: the bundle fmc.spark makes the requests on the
 * driver, and carries them out on the executors.
 */
package fmc.launch.spark;
