/**
 * The machine behind four narrow seams: disk, processes, clock and terminal. Everything above this package is given
 * those, so it runs the same on a real machine and in a simulation.
 */
package dev.keelson.os;
