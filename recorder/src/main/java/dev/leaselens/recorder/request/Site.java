package dev.leaselens.recorder.request;

import java.util.regex.Pattern;

/** The code that asked for a connection. */
public final class Site {
  /** What Spring, Guice and Quarkus append to the name of a class that they proxy. */
  private static final Pattern PROXY_SUFFIX =
      Pattern.compile("(\\$\\$(SpringCGLIB|EnhancerBy)|_Subclass$|_ClientProxy$).*");

  final StackTraceElement frame;
  private volatile String text = "";

  Site(StackTraceElement frame) {
    this.frame = frame;
  }

  /**
   * Reads like a line of a stack trace. A transactional proxy takes its connection before the
   * method proper is entered, so a proxy's frame stands for that method, without a line.
   */
  @Override
  public String toString() {
    if (text.isEmpty()) {
      String type = PROXY_SUFFIX.matcher(frame.getClassName()).replaceFirst("");
      String method = type + "." + frame.getMethodName();
      boolean hasLine = frame.getLineNumber() > 0 && frame.getFileName() != null;
      text =
          hasLine && type.equals(frame.getClassName())
              ? method + "(" + frame.getFileName() + ":" + frame.getLineNumber() + ")"
              : method;
    }
    return text;
  }
}
