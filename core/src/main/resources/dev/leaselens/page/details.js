// What is known of the chosen waiter, lease or connect, with ways to those that it met.

const ENDINGS = {
  returned: "closed",
  discarded: "the connection was thrown away",
  unseen: "unknown: the log does not show its close",
  still_out: "not closed when the log ended",
  continues: "after the time that is drawn",
};
const MOST_WAITERS_LISTED = 6;

/** @param {Bar} bar */
function nameOf(bar) {
  if (bar.kind === "waiter") return requestName(bar.attempt);
  if (bar.kind === "connectionWork") return workName(bar.connectionWork);
  const { request, route, id } = bar.lease;
  return request
    ? `Connection held by ${requestName({ request, route })}`
    : `Connection in use (lease_id ${id})`;
}

/** @param {ConnectionWork} work */
function workName({ state, failed }) {
  if (state === "opening") return failed ? "Failed to open a connection" : "Opening a connection";
  return failed ? "Throwing away an idle connection" : "Testing an idle connection";
}

/** @param {Subject} subject @param {Scene} scene @param {(bar: Bar) => void} go @returns {Child} */
function detailsOf(subject, scene, go) {
  const { chosen } = scene;
  if (!chosen) return invitation(scene, go);
  const related = [...scene.related];
  const name = el("h3", "", capitalised(nameOf(chosen)));
  if (chosen.kind === "lease")
    return [name, leaseDetails(subject, scene, chosen), waitersBehind(related, go)];
  if (chosen.kind === "waiter") {
    const wayTo = (/** @type {string} */ id) => {
      const lease = related.find((bar) => bar.kind === "lease" && bar.lease.id === id);
      return lease && (() => go(lease));
    };
    return [name, attemptDetails(subject, chosen.attempt, wayTo)];
  }
  return [
    name,
    facts([
      ["Began", moment(scene.timeline, chosen.from)],
      ["Took", duration(chosen.to - chosen.from)],
      ["In the log", chosen.connectionWork.line],
    ]),
  ];
}

/** A name and a length; without a way there, it is only text. @param {string} name @param {number} nanos @param {(() => void) | undefined} way */
function wayToBar(name, nanos, way) {
  const text = [el("span", "", name), el("span", "faint", duration(nanos))];
  return way ? button("link", way, text) : el("div", "link", text);
}

/** @param {Scene} scene @param {(bar: Bar) => void} go */
function invitation(scene, go) {
  const longest = (/** @type {string} */ label, /** @type {Bar[]} */ bars) => {
    const within = bars.filter((bar) => overlaps(bar, scene.incident ?? scene.timeline));
    const bar = nearest(within, (each) => each.from - each.to);
    return bar && wayToBar(label, bar.to - bar.from, () => go(bar));
  };
  const leases = scene.lanes.bars.filter((bar) => bar.kind === "lease");
  const key = (/** @type {string} */ keys) => keys.split(" ").map((each) => el("kbd", "", each));
  return [
    el(
      "p",
      "",
      scene.queue.bars.length > 0 && "Choose a waiting request to see who blocked it. ",
      "Choose a bar in a connection's row to see its code and queries.",
    ),
    longest("The longest wait", scene.queue.bars),
    longest("The longest use of a connection", leases),
    el(
      "div",
      "keys",
      facts([
        ["Choose", ["click, or ", key("← → ↑ ↓")]],
        ["Zoom", ["Ctrl + wheel, or ", key("+ − 0")]],
        ["Move", ["drag, or ", key("Shift ← →")]],
      ]),
    ),
  ];
}

/**
 * @param {Subject} subject
 * @param {Attempt} attempt
 * @param {(lease: string) => (() => void) | undefined} wayTo how to get to a blocker, if it is drawn
 */
function attemptDetails(subject, attempt, wayTo) {
  const { checkout: wait, blockedBy: blockers } = attempt;
  const waited = wait && wait.to > wait.from && duration(wait.to - wait.from);
  const links = blockers.map(({ site, request, lease, overlap }) =>
    wayToBar(holderName(site, request, lease), overlap, wayTo(lease)),
  );
  return [
    el("p", "", waited && `Waited ${waited} for a connection. `, outcomeOf(attempt)),
    otherTries(subject, attempt),
    links.length > 0 && el("div", "blockers", el("h4", "", "Blocked longest by"), links),
    wait?.slots &&
      hasKnownSlots(wait.slots) && [
        el("h4", "", "Meanwhile, the pool's connections were"),
        slotShares(wait.slots),
      ],
    facts([
      ["Request", attempt.request],
      ["Code", attempt.site && el("code", "", attempt.site)],
      ["Attempt", attempt.number > 1 && attempt.number],
      ["Thread", attempt.thread],
      ["SQL sent", attempt.sqlSent],
      ["Query", attempt.sql && el("code", "", attempt.sql)],
      ["Slow log", attempt.slowLog.entry],
      ["In the log", attempt.line],
    ]),
  ];
}

/** @param {Attempt} attempt */
function outcomeOf({ outcome, stalledIn }) {
  return `${stalledIn ? `The request stalled while ${PHASES[stalledIn]}. ` : ""}Outcome: ${outcome}.`;
}

/** Links to the attempts of the same request just before and after. @param {Subject} subject @param {Attempt} attempt */
function otherTries(subject, attempt) {
  return [-1, 1].map((way) => {
    const other = nearest(
      subject.process.attempts.filter(
        (each) =>
          each.request === attempt.request &&
          each.number === attempt.number + way &&
          (each.from - attempt.from) * way >= 0,
      ),
      (each) => Math.abs(each.from - attempt.from),
    );
    const name = way > 0 ? "Its retry" : "The attempt before";
    if (!other) return undefined;
    const isDrawn = !unfolds(targetOf(subject.process, other));
    return el(
      "p",
      "",
      isDrawn ? linkToAttempt(subject, other, "try", name) : name,
      `: ${other.outcome}`,
    );
  });
}

/** @param {Subject} subject @param {Scene} scene @param {LeaseBar} bar */
function leaseDetails(subject, { timeline }, { lease, pieces }) {
  const isWhole = lease.startKnown && (lease.ending === "returned" || lease.ending === "discarded");
  const atLeast = isWhole ? "" : lease.ending === "unseen" ? "up to " : "at least ";
  const holder = lease.holder === undefined ? undefined : subject.process.attempts[lease.holder];
  const longest = nearest(pieces, (piece) => piece.from - piece.to);
  /** @type {string | null} */
  let said = null;
  const steps = pieces.map((piece) => {
    // An idle piece names the query before it, and the rows of one query may come in several pieces.
    const isNew = piece.sql !== said && (isStatement(piece.state) || piece.segments > 1);
    if (isNew) said = piece.sql;
    return step(piece, isNew && piece.sql);
  });
  return [
    el(
      "p",
      "",
      `Held for ${atLeast}${duration(lease.to - lease.from)}. `,
      holder && outcomeOf(holder),
    ),
    holder && otherTries(subject, holder),
    lockHolders(timeline, lease, pieces),
    longest &&
      pieces.length > 1 && [
        el("h4", "", "Its longest step"),
        el("ol", "steps longest", step(longest, false), longestQuery(longest, pieces)),
      ],
    facts([
      ["Code", lease.site && el("code", "", lease.site)],
      ["Taken at", lease.startKnown ? moment(timeline, lease.from) : "not shown in the log"],
      ["End", ENDINGS[lease.ending]],
      ["Attempt", lease.attempt > 1 && lease.attempt],
      ["Connection", lease.connection],
      ["In the log", lease.line],
    ]),
    el("h4", "", "What it did, in order"),
    el("ol", "steps", steps),
  ];
}

/** Which query a step ran or followed, where there is more than one that it could be. @param {Piece} piece @param {Piece[]} pieces */
function longestQuery(piece, pieces) {
  const several = new Set(pieces.flatMap((each) => each.sql ?? [])).size > 1;
  const after = !isStatement(piece.state) && "after ";
  return several && piece.sql && el("li", "", el("code", "sql", after, piece.sql));
}

/** @param {Piece} piece @param {string | null | false} sql */
function step({ state, segments, from, to, failed }, sql) {
  return el(
    "li",
    "",
    swatch(state),
    el(
      "span",
      "",
      segments > 1 && `${number(segments)} short steps, mostly `,
      STATES[state],
      failed && el("b", "failure", segments > 1 ? " (a query failed)" : " (it failed)"),
    ),
    el("span", "faint", duration(to - from)),
    sql && el("code", "sql", sql),
  );
}

/** Samples name the waiting code and not its lease, so the sentence does too. @param {Timeline} timeline @param {Lease} lease @param {Piece[]} pieces */
function lockHolders(timeline, lease, pieces) {
  const queries = pieces.filter((piece) => piece.state === "lock_wait");
  const holders = timeline.lockSamples
    .filter((it) => it.site === lease.site && queries.some((q) => overlaps(q, instant(it.time))))
    .map(({ holder, inferred }) => `${inferred ? "probably " : ""}held by server ${holder}`);
  return [...new Set(holders)].map((held) =>
    el("p", "", `At that time, this code waited for a lock ${held}.`),
  );
}

/** @param {Bar[]} waiters @param {(bar: Bar) => void} go */
function waitersBehind(waiters, go) {
  return (
    waiters.length > 0 && [
      el("h4", "", `At least ${count(waiters.length, "request")} waited while it was held`),
      waiters
        .slice(0, MOST_WAITERS_LISTED)
        .map((bar) => wayToBar(nameOf(bar), bar.to - bar.from, () => go(bar))),
    ]
  );
}
