package dev.leaselens.recorder.host;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A path of fields and getters, such as {@code config.getPoolName()}. Pools load in class loaders
 * that the recorder cannot see into, so this is how it reads them.
 */
public final class Members {
  private static final Pattern DOT = Pattern.compile("\\.");

  private static final ClassValue<Map<String, Optional<AccessibleObject>>> FOUND =
      new ClassValue<Map<String, Optional<AccessibleObject>>>() {
        @Override
        protected Map<String, Optional<AccessibleObject>> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private final List<String> steps;

  private Members(List<String> steps) {
    this.steps = steps;
  }

  /** The empty path leads to the object itself. */
  public static Members path(String path) {
    return new Members(
        path.isEmpty() ? new ArrayList<>() : DOT.splitAsStream(path).collect(Collectors.toList()));
  }

  /** Null where a step is null, missing in this version of the library, or fails. */
  public @Nullable Object read(@Nullable Object start) {
    Object value = start;
    for (int i = 0; value != null && i < steps.size(); i++) {
      value = step(value, steps.get(i));
    }
    return value;
  }

  /** Whether the object's class, or one above it, has this name. */
  public static boolean isA(Object object, String className) {
    for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getName().equals(className)) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Object step(Object owner, String name) {
    Map<String, Optional<AccessibleObject>> known = FOUND.get(owner.getClass());
    Optional<AccessibleObject> member = known.get(name);
    if (member == null) {
      member = find(owner.getClass(), name);
      known.put(name, member);
    }
    try {
      AccessibleObject found = member.orElse(null);
      if (found instanceof Method) {
        return ((Method) found).invoke(owner);
      }
      return found == null ? null : ((Field) found).get(owner);
    } catch (ReflectiveOperationException failed) {
      return null;
    }
  }

  private static Optional<AccessibleObject> find(Class<?> owner, String name) {
    for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
      try {
        AccessibleObject member =
            name.endsWith("()")
                ? type.getDeclaredMethod(name.substring(0, name.length() - 2))
                : type.getDeclaredField(name);
        member.setAccessible(true);
        return Optional.of(member);
      } catch (ReflectiveOperationException | RuntimeException | LinkageError ignored) {
        // A class further up may have it.
      }
    }
    return Optional.empty();
  }
}
