package dev.leaselens.recorder.agent;

import dev.leaselens.recorder.log.Warnings;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Changes the few classes of the plan as they load. Any other class costs one map lookup. */
final class Weaver implements ClassFileTransformer {
  private final Plan plan;

  Weaver(Plan plan) {
    this.plan = plan;
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    Plan.Target target = plan.find(internalName);
    if (target == null || internalName == null) {
      return null;
    }
    String name = internalName.replace('/', '.');
    if (loader == null || !seesRecorder(loader)) {
      Warnings.once("hidden", "not recording " + name + ": its class loader hides the agent");
      return null;
    }
    try {
      return ClassRewriter.rewrite(name, original, loader, target);
    } catch (Throwable e) {
      Warnings.once(name, "not recording " + name + ": " + e);
      return null;
    }
  }

  /** Under OSGi and the like it may not, and the changed class would then fail to link. */
  private static boolean seesRecorder(ClassLoader loader) {
    try {
      return Class.forName(Watched.class.getName(), false, loader) == Watched.class;
    } catch (ClassNotFoundException | LinkageError hidden) {
      return false;
    }
  }
}
