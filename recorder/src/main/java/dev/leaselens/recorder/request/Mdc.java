package dev.leaselens.recorder.request;

import dev.leaselens.recorder.host.WeakIdentityMap;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the id that the application's own log lines carry, from SLF4J or Log4j. */
public final class Mdc {
  private static final String[] CLASSES = {
    "org.slf4j.MDC", "org.apache.logging.log4j.ThreadContext"
  };
  private static final int LONGEST_ID = 128;

  // Kept with the class, so that an undeployed application can be unloaded.
  private static final ClassValue<Method> GETTERS =
      new ClassValue<Method>() {
        @Override
        protected Method computeValue(Class<?> mdc) {
          try {
            return mdc.getMethod("get", String.class);
          } catch (NoSuchMethodException e) {
            throw new LinkageError("no get method", e);
          }
        }
      };

  private final List<String> keys;
  private final WeakIdentityMap<WeakReference<@Nullable Class<?>>> byLoader =
      new WeakIdentityMap<>();

  public Mdc(List<String> keys) {
    this.keys = keys;
  }

  @Nullable String requestId() {
    try {
      Class<?> mdc = keys.isEmpty() ? null : mdcClass();
      if (mdc != null) {
        Method get = GETTERS.get(mdc);
        for (String key : keys) {
          String id = (String) get.invoke(null, key);
          // Tracers write zeros where there is no trace.
          if (id != null && id.length() <= LONGEST_ID && id.chars().anyMatch(c -> c != '0')) {
            return id;
          }
        }
      }
      return null;
    } catch (ReflectiveOperationException | LinkageError unusable) {
      return null;
    }
  }

  private @Nullable Class<?> mdcClass() {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return loader == null
        ? null
        : byLoader.computeIfAbsent(loader, () -> new WeakReference<>(find(loader))).get();
  }

  private static @Nullable Class<?> find(ClassLoader loader) {
    for (String name : CLASSES) {
      try {
        return Class.forName(name, false, loader);
      } catch (ClassNotFoundException ignored) {
        // The application may use the other one.
      }
    }
    return null;
  }
}
