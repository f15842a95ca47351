/**
 * The outcomes of a run, and every word that a person reads. Nothing here touches the machine.
 */
package dev.keelson.installer.voice;
