// What each strip of an overview shows.

/** Fewer arrivals in a step are shown as a count. */
const FEWEST_FOR_A_RATE = 4;

/** The strips that the log has figures for. @param {Overview} pool @returns {Strip[]} */
function stripsOf(pool) {
  const peak = (/** @type {Series} */ values) => Math.max(0, ...values.map((value) => value ?? 0));
  const capacities = pool.configs
    .map((config) => config.capacity ?? "unknown")
    .filter((each, i, all) => each !== all[i - 1]);
  const retries =
    peak(pool.retries) > 0 ? [{ fill: "retry", label: "retries", values: pool.retries }] : [];
  const inAStep = (/** @type {number} */ perSecond) =>
    Math.round((perSecond * pool.coarseStep) / 1e9);
  const few = inAStep(peak(pool.requests)) < FEWEST_FOR_A_RATE;
  const nobody =
    (pool.hidesWaits ? "Nobody failed to get a connection" : "Nobody waited") +
    (pool.queue.includes(null) ? ", in the time that the log shows." : ".");
  /** @type {Strip[]} */
  const strips = [
    {
      title: "Connections",
      note: `pool size ${capacities.slice(-4).join(" → ")}`,
      height: 92,
      step: pool.fineStep,
      format: number,
      hasCapacity: true,
      layers: Object.entries(pool.slots)
        .filter(([, values]) => peak(values) >= 0.02)
        .map(([state, values]) => ({ fill: state, label: STATES[state], values })),
    },
    {
      title: "Waiting",
      note: pool.hidesWaits ? "failed ones only" : "most at once",
      instead: peak(pool.queue) === 0 && nobody,
      height: 40,
      step: pool.fineStep,
      format: number,
      layers: [{ fill: "checkout", label: "waiting", values: pool.queue }],
    },
    {
      title: "Requests",
      note: few ? `in each ${duration(pool.coarseStep)}` : "at the pool",
      height: 40,
      step: pool.coarseStep,
      format: few ? (value) => number(inAStep(value)) : rate,
      layers: [{ fill: "measure", label: "new requests", values: pool.requests }, ...retries],
    },
    {
      title: "Hold time",
      note: "mean of those in use",
      height: 40,
      step: pool.coarseStep,
      format: duration,
      layers: [{ fill: "measure", label: "mean hold time", values: pool.holds }],
    },
  ];
  return strips.filter((strip) =>
    strip.layers.some((layer) => layer.values.some((value) => value !== null)),
  );
}
