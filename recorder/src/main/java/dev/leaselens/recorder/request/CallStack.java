package dev.leaselens.recorder.request;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Iterator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Searches this thread's stack from the top, reading no more of it than the JVM requires. */
final class CallStack {
  private static final boolean HAS_WALKER =
      !"1.8".equals(System.getProperty("java.specification.version"));

  private CallStack() {}

  /** The first frame that passes both tests. The one on the class name is the cheap one. */
  static @Nullable StackTraceElement find(
      Predicate<String> className, Predicate<StackTraceElement> test) {
    return HAS_WALKER ? Walker.find(className, test) : findOnJava8(className, test);
  }

  static @Nullable StackTraceElement findOnJava8(
      Predicate<String> className, Predicate<StackTraceElement> test) {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (className.test(frame.getClassName()) && test.test(frame)) {
        return frame;
      }
    }
    return null;
  }

  /** {@code java.lang.StackWalker}, which Java 8 code cannot name. */
  private static final class Walker {
    private static final MethodHandle WALK;
    private static final MethodHandle CLASS_NAME;
    private static final MethodHandle ELEMENT;

    static {
      try {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Class<?> walker = Class.forName("java.lang.StackWalker");
        Class<?> frame = Class.forName("java.lang.StackWalker$StackFrame");
        WALK =
            lookup
                .findVirtual(walker, "walk", methodType(Object.class, Function.class))
                .bindTo(walker.getMethod("getInstance").invoke(null));
        CLASS_NAME = getter(lookup, frame, "getClassName", String.class);
        ELEMENT = getter(lookup, frame, "toStackTraceElement", StackTraceElement.class);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("no StackWalker", e);
      }
    }

    private static MethodHandle getter(
        MethodHandles.Lookup lookup, Class<?> owner, String name, Class<?> result)
        throws ReflectiveOperationException {
      return lookup
          .findVirtual(owner, name, methodType(result))
          .asType(methodType(result, Object.class));
    }

    static @Nullable StackTraceElement find(
        Predicate<String> className, Predicate<StackTraceElement> test) {
      Function<Stream<?>, @Nullable Object> search = all -> first(all.iterator(), className, test);
      try {
        return (StackTraceElement) (Object) WALK.invokeExact(search);
      } catch (Throwable e) {
        throw new IllegalStateException(e);
      }
    }

    private static @Nullable StackTraceElement first(
        Iterator<?> frames, Predicate<String> className, Predicate<StackTraceElement> test) {
      try {
        while (frames.hasNext()) {
          Object frame = frames.next();
          if (className.test((String) CLASS_NAME.invokeExact(frame))) {
            StackTraceElement element = (StackTraceElement) ELEMENT.invokeExact(frame);
            if (test.test(element)) {
              return element;
            }
          }
        }
        return null;
      } catch (Throwable e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
