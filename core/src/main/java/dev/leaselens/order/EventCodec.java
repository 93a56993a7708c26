package dev.leaselens.order;

import static java.util.Objects.requireNonNull;

import dev.leaselens.api.Outcome;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.store.Codec;
import dev.leaselens.store.Decoder;
import dev.leaselens.store.Encoder;
import java.util.Map;

/** How events are stored, while they are sorted or wait for their turn. */
public final class EventCodec implements Codec<Event> {
  private static final Kind[] KINDS = Kind.values();
  private static final Outcome[] OUTCOMES = Outcome.values();
  private static final Field[] FIELDS = Field.values();

  /** Roughly the memory that the event takes if it shares no text with another. */
  public static int weight(Event event) {
    return 250 + (event.sql == null ? 0 : event.sql.length()) + 400 * event.rareFields().size();
  }

  @Override
  public void write(Event e, Encoder out) {
    out.constant(e.kind).constant(e.outcome).number(e.time).number(e.at);
    // Flipping the sign bit makes the usual absent value short.
    out.number(e.wall ^ Event.ABSENT).number(e.rows ^ Event.ABSENT).number(e.seq);
    out.number(e.lostBefore).number(e.attempt).number(e.fetchNs);
    out.name(e.source).name(e.pool).name(e.request).name(e.thread).name(e.lease);
    out.name(e.connection).name(e.statement).name(e.name).name(e.site).name(e.sql);
    out.number(e.rareFields().size());
    for (Map.Entry<Field, Object> rare : e.rareFields().entrySet()) {
      out.constant(rare.getKey()).flag(rare.getValue() instanceof Double);
      if (rare.getValue() instanceof Double number) {
        out.number(Double.doubleToLongBits(number));
      } else {
        out.text(rare.getValue().toString());
      }
    }
  }

  @Override
  public Event read(Decoder in) {
    Event e = new Event();
    e.kind = in.constant(KINDS);
    e.outcome = in.constantOrNull(OUTCOMES);
    e.time = in.number();
    e.at = in.number();
    e.wall = in.number() ^ Event.ABSENT;
    e.rows = in.number() ^ Event.ABSENT;
    e.seq = in.number();
    e.lostBefore = in.integer();
    e.attempt = in.integer();
    e.fetchNs = in.number();
    e.source = in.name();
    e.pool = in.name();
    e.request = in.name();
    e.thread = in.name();
    e.lease = in.name();
    e.connection = in.name();
    e.statement = in.name();
    e.name = in.name();
    e.site = in.name();
    e.sql = in.name();
    for (int rare = in.integer(); rare > 0; rare--) {
      Field field = in.constant(FIELDS);
      if (in.flag()) {
        e.set(field, Double.longBitsToDouble(in.number()));
      } else {
        e.set(field, requireNonNull(in.text()));
      }
    }
    return e;
  }
}
