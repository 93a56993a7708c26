package dev.leaselens.replay;

import dev.leaselens.ledger.Caller;
import dev.leaselens.store.Codec;
import dev.leaselens.store.Decoder;
import dev.leaselens.store.Encoder;

/**
 * A recorded checkout, and what was done with its lease.
 *
 * @param site its number among its pool's {@link Checkouts#sites}
 * @param sql the part of the hold in which a statement ran
 * @param idle the part in which nothing was in flight
 */
record Checkout(
    int pool, int site, long answered, Caller caller, Fate fate, long held, long sql, long idle) {

  enum Fate {
    SERVED,
    LEAKED,
    UNSERVED
  }

  /** Leases that end together, in either order, do so within this part of a hold. */
  private static final double TOGETHER = 0.1;

  private static final Fate[] FATES = Fate.values();

  static final Codec<Checkout> CODEC =
      new Codec<>() {
        @Override
        public void write(Checkout c, Encoder out) {
          c.caller.write(c.answered, out.number(c.answered).number(c.pool).number(c.site));
          out.constant(c.fate).number(c.held).number(c.sql).number(c.idle);
        }

        @Override
        public Checkout read(Decoder in) {
          long answered = in.number();
          return new Checkout(
              in.integer(),
              in.integer(),
              answered,
              Caller.read(answered, in),
              in.constant(FATES),
              in.number(),
              in.number(),
              in.number());
        }
      };

  long asked() {
    return caller.asked();
  }

  /** The part of the hold that was neither SQL nor idle, such as reading rows. */
  long otherWork() {
    return Math.max(0, held - sql - idle);
  }

  /** Whether the other was done no later than this one, or hardly. */
  boolean endsWith(Checkout other) {
    return other.done() - done() <= TOGETHER * held;
  }

  /** When its caller went on. The caller of a leaked lease does so after its statements. */
  long done() {
    return answered + (fate == Fate.LEAKED ? sql : held);
  }
}
