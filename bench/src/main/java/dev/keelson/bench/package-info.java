/** Each benchmark measures ours and a baseline in turns, in one run, and prints medians and their ratio. */
package dev.keelson.bench;
