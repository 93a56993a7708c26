package dev.leaselens.replay;

import dev.leaselens.store.Codec;
import dev.leaselens.store.Decoder;
import dev.leaselens.store.Encoder;
import java.util.ArrayList;
import java.util.List;

/**
 * A checkout, with those that its caller made while it held the lease, and soon after.
 *
 * @param running what ran when it was served
 * @param inner one after the other
 * @param later the same attempt's next calls, each of which needs the one before to be served
 */
record Call(Checkout checkout, Running.Count running, List<Call> inner, List<Call> later) {
  /** Bounds a call's memory. Further checkouts count as calls of their own. */
  private static final int MOST_INNER = 32;

  static final Codec<Call> CODEC =
      new Codec<>() {
        @Override
        public void write(Call call, Encoder out) {
          Checkout.CODEC.write(call.checkout, out);
          out.number(call.running.siteStatements()).number(call.running.allStatements());
          out.number(call.running.siteLeases());
          write(call.inner, out);
          write(call.later, out);
        }

        private void write(List<Call> calls, Encoder out) {
          out.number(calls.size());
          calls.forEach(each -> write(each, out));
        }

        @Override
        public Call read(Decoder in) {
          Checkout checkout = Checkout.CODEC.read(in);
          Running.Count running = new Running.Count(in.integer(), in.integer(), in.integer());
          return new Call(checkout, running, readAll(in), readAll(in));
        }

        private List<Call> readAll(Decoder in) {
          int count = in.integer();
          List<Call> calls = count == 0 ? List.of() : new ArrayList<>(count);
          for (int i = 0; i < count; i++) {
            calls.add(read(in));
          }
          return calls;
        }
      };

  /** Takes in a later call of the same caller, if this lease stood still for all of it. */
  boolean nest(Call call, boolean seesSql) {
    Checkout next = call.checkout;
    if (!inner.isEmpty() && inner.get(inner.size() - 1).checkout.done() > next.asked()) {
      return inner.get(inner.size() - 1).nest(call, seesSql);
    }
    long knownSql = seesSql ? checkout.sql() : 0;
    return checkout.fate() == Checkout.Fate.SERVED
        && inner.size() < MOST_INNER
        && next.asked() >= checkout.answered()
        && next.asked() < checkout.done()
        && checkout.endsWith(next)
        && Math.min(next.done(), checkout.done()) - next.asked() <= checkout.held() - knownSql
        && inner.add(call);
  }

  /** Takes in the next call of the same attempt, if all went well until then. */
  boolean follow(Call call) {
    return checkout.caller().attempt() != 0
        && later.size() < MOST_INNER
        && !last().failed()
        && call.asked() >= done()
        && later.add(call);
  }

  long asked() {
    return checkout.asked();
  }

  Call last() {
    return later.isEmpty() ? this : later.get(later.size() - 1);
  }

  /** When its caller was done with it, and with the later ones. */
  long done() {
    return last().checkout.done();
  }

  /** The holder's own time before that inner call, or after the last. */
  long before(int index) {
    long from = index == 0 ? checkout.answered() : inner.get(index - 1).checkout.done();
    long to = index == inner.size() ? checkout.done() : inner.get(index).asked();
    return Math.max(0, to - from);
  }

  /** Its hold, less the time of its inner calls. */
  long ownTime() {
    long sum = 0;
    for (int i = 0; i <= inner.size(); i++) {
      sum += before(i);
    }
    return sum;
  }

  /** Whether it, or a call within it, got no connection. */
  boolean failed() {
    return checkout.fate() == Checkout.Fate.UNSERVED
        || (!inner.isEmpty() && inner.get(inner.size() - 1).failed());
  }

  boolean leaked() {
    return checkout.fate() == Checkout.Fate.LEAKED;
  }
}
