package dev.keelson.fakedisk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.fakedisk.Names.Name;
import dev.keelson.os.Disk.Kind;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** Inodes and their names, under the rules of POSIX. A relative path starts at the root. */
final class Volume {
    static final int ABSENT = -1;
    static final String NOT_A_DIRECTORY = "Not a directory";
    private static final int ROOT = 0;
    private static final int MOST_LINKS = 40;

    /** Where a path led: the names from the root, and what the last of them refers to, which may be absent. */
    record Place(List<Name> trail, int inode) {}

    private final List<Inode> inodes;
    private final Names names;
    private long clock;

    Volume() {
        inodes = new ArrayList<>(List.of(new Inode(Kind.DIRECTORY, 0755, 0, new byte[0])));
        names = new Names();
    }

    Volume(Volume other) {
        inodes = new ArrayList<>(other.inodes);
        names = new Names(other.names);
        clock = other.clock;
    }

    Inode get(int inode) {
        return inodes.get(inode);
    }

    void set(int inode, Inode value) {
        inodes.set(inode, value);
    }

    Map<String, Integer> entries(int directory) {
        return names.in(directory);
    }

    /** Follows links on the way, and at the end if asked. Only the last name may be missing. */
    Place locate(Path path, boolean follow) throws IOException {
        Deque<String> ahead = new ArrayDeque<>();
        push(path.toString(), ahead);
        List<Name> trail = new ArrayList<>();
        int at = ROOT;
        int links = 0;
        while (!ahead.isEmpty()) {
            if (at == ABSENT) {
                throw new NoSuchFileException(path.toString());
            }
            require(get(at).kind == Kind.DIRECTORY, path, NOT_A_DIRECTORY);
            String text = ahead.pop();
            if (text.equals("..")) {
                at = trail.isEmpty() ? ROOT : trail.removeLast().directory();
            } else if (!text.equals(".")) {
                int next = entries(at).getOrDefault(text, ABSENT);
                if (next != ABSENT && get(next).kind == Kind.LINK && (follow || !ahead.isEmpty())) {
                    require(++links <= MOST_LINKS, path, "Too many levels of symbolic links");
                    String target = new String(get(next).bytes, UTF_8);
                    push(target, ahead);
                    if (target.startsWith("/")) {
                        trail.clear();
                        at = ROOT;
                    }
                } else {
                    trail.add(new Name(at, text));
                    at = next;
                }
            }
        }
        return new Place(trail, at);
    }

    Place existing(Path path, boolean follow) throws IOException {
        Place place = locate(path, follow);
        if (place.inode() == ABSENT) {
            throw new NoSuchFileException(path.toString());
        }
        return place;
    }

    /** The inode at a path, or {@link #ABSENT} if it or one of its directories is missing. */
    int find(Path path, boolean follow) throws IOException {
        try {
            return locate(path, follow).inode();
        } catch (NoSuchFileException e) {
            return ABSENT;
        }
    }

    void create(Path path, Kind kind, int mode, byte[] bytes) throws IOException {
        Place place = locate(path, false);
        if (place.inode() != ABSENT) {
            throw new FileAlreadyExistsException(path.toString());
        }
        inodes.add(new Inode(kind, mode, ++clock, bytes));
        names.change(inodes.size() - 1, null, place.trail().getLast(), List.of());
        touchParent(place);
    }

    void append(int file, byte[] bytes, int offset, int length) {
        set(file, get(file).appended(bytes, offset, length, ++clock));
    }

    void rename(Path from, Path to) throws IOException {
        Place source = locate(from, false);
        Place target = locate(to, false);
        if (source.inode() == ABSENT) {
            throw new NoSuchFileException(from.toString());
        }
        if (source.inode() == target.inode()) {
            return;
        }
        Name oldName = source.trail().getLast();
        Name newName = target.trail().getLast();
        require(!target.trail().contains(oldName), from, "Invalid argument");
        if (target.inode() != ABSENT) {
            boolean directory = get(target.inode()).kind == Kind.DIRECTORY;
            require(
                    directory == (get(source.inode()).kind == Kind.DIRECTORY),
                    to,
                    directory ? "Is a directory" : NOT_A_DIRECTORY);
            require(entries(target.inode()).isEmpty(), to, "Directory not empty");
        }
        names.change(
                source.inode(),
                oldName,
                newName,
                target.trail().stream()
                        .filter(name -> !source.trail().contains(name))
                        .toList());
        touch(source.inode());
        touchParent(source);
        touchParent(target);
    }

    void delete(Path path) throws IOException {
        int inode = find(path, false);
        if (inode != ABSENT) {
            if (!entries(inode).isEmpty()) {
                throw new DirectoryNotEmptyException(path.toString());
            }
            Place place = locate(path, false);
            names.change(inode, place.trail().getLast(), null, List.of());
            touchParent(place);
        }
    }

    void syncNames(int directory) {
        names.sync(directory);
    }

    void cutPower(RandomGenerator random) {
        names.cutPower(random);
        inodes.replaceAll(inode -> inode.afterPowerCut(random));
    }

    long usedBytes() {
        return bytesBelow(ROOT);
    }

    static void require(boolean condition, Path path, String otherwise) throws FileSystemException {
        if (!condition) {
            throw new FileSystemException(path.toString(), null, otherwise);
        }
    }

    private long bytesBelow(int inode) {
        return get(inode).kind == Kind.FILE
                ? get(inode).bytes.length
                : entries(inode).values().stream().mapToLong(this::bytesBelow).sum();
    }

    private void touchParent(Place place) {
        touch(place.trail().getLast().directory());
    }

    private void touch(int inode) {
        set(inode, get(inode).touched(++clock));
    }

    private static void push(String path, Deque<String> ahead) {
        for (int end = path.length(); end > 0; ) {
            int slash = path.lastIndexOf('/', end - 1);
            if (slash + 1 < end) {
                ahead.push(path.substring(slash + 1, end));
            }
            end = slash;
        }
    }
}
