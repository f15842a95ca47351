package dev.keelson.os;

import java.nio.file.Path;
import java.util.List;

/**
 * What the OS shows of a process that has not exited.
 *
 * @param parent the parent's pid
 * @param session the pid of the process that began its session, or 0 where the OS does not say
 * @param user the numeric id of the user that it runs as, or 0 where there are none
 * @param executable where its executable is, or last was if that has since been deleted or replaced
 * @param arguments its command line, after the program's own name
 */
public record LiveProcess(ProcessId id, long parent, long session, int user, Path executable, List<String> arguments) {}
