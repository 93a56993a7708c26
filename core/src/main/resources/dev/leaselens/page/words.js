// Figures and times in words, rounded as the text report rounds them.

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const TWO_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

/** The text report's words for phases and slot states, which come with the data. */
const PHASES = /** @type {ByState<string>} */ ({});
const STATES = /** @type {ByState<string>} */ ({});

/** @param {number} value */
function number(value) {
  return (Math.abs(value) >= 9.95 ? WHOLE : TWO_DIGITS).format(value);
}

/** @param {number} amount @param {string} noun */
function count(amount, noun) {
  return `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** @param {number} nanos */
function duration(nanos) {
  if (nanos < 999.5) return `${Math.round(nanos)} ns`;
  if (nanos < 999.5e3) return `${number(nanos / 1e3)} µs`;
  if (nanos < 999.5e6) return `${number(nanos / 1e6)} ms`;
  if (nanos < 120e9) return `${number(nanos / 1e9)} s`;
  return nanos < 7200e9 ? `${number(nanos / 60e9)} min` : `${number(nanos / 3600e9)} h`;
}

/** @param {{ share: number }} part */
function percentOf({ share }) {
  return `${Math.round(100 * share)}%`;
}

/** @param {number} perSecond */
function rate(perSecond) {
  if (perSecond >= 1 || perSecond === 0) return `${number(perSecond)}/s`;
  return perSecond * 60 >= 1 ? `${number(perSecond * 60)}/min` : `${number(perSecond * 3600)}/h`;
}

/** @param {string} text */
function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Such as "Shop.showOrder(Shop.java:48)", without the package. @param {string} site */
function shortSite(site) {
  return site.replace(/^(?:[a-z_][\w$]*\.)+(?=[A-Z])/, "");
}

/** @param {{request: string, route?: string | undefined}} attempt */
function requestName({ request, route }) {
  return route ? `${route} (${request})` : `request ${request}`;
}

/** @param {string | undefined} site @param {string | undefined} request @param {string} lease */
function holderName(site, request, lease) {
  const id = request ? `request ${request}` : `lease_id ${lease}`;
  return site ? `${shortSite(site)}, ${id}` : id;
}

/** @param {PageData} data */
function wholeOf(data) {
  return data.hasRange ? "the chosen time range" : "the whole log";
}

/**
 * The time of day if the log has one, and else the offset into the log.
 * @param {WallSpan} span
 * @param {number} time
 * @param {number} step the smallest difference to be told apart
 */
function moment(span, time, step = 1e6) {
  if (span.stamps === "none") return "unknown";
  const digits = Math.max(0, Math.min(9, Math.ceil(9 - Math.log10(step) - 1e-9)));
  if (span.wall === undefined) return `${(time / 1e9).toFixed(digits)} s`;
  const nanos = Math.round(time - span.from);
  const millis = Math.floor(nanos / 1e6);
  const text = new Date(span.wall + millis).toISOString();
  if (step >= 3600e9 && span.stamps !== "time_of_day") return text.slice(5, 16).replace("T", " ");
  const belowMillis = String(nanos - millis * 1e6).padStart(6, "0");
  return (text.slice(11, 23) + belowMillis).slice(0, digits ? 9 + digits : 8);
}

/** What the moments of a span are told in. @param {WallSpan} span */
function clockOf(span) {
  return span.wall === undefined ? "into log" : span.stamps === "zoned" ? "UTC" : "as logged";
}

/** A cited line, without its file's folders. @param {string} line */
function shortLine(line) {
  return line.replace(/^.*[/\\]/, "");
}

/** About how wide a digit of a time label is, in pixels. */
const LABEL_CHARACTER = 6.5;

const STEPS_OF_A_CLOCK = [
  1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 10800, 21600, 43200,
];

/**
 * Round moments in view, with their labels, for an axis of that many pixels.
 * @param {WallSpan} span
 * @param {Span} view
 * @param {number} width
 */
function ticks(span, view, width) {
  // Even a narrow axis gets a few.
  const least = Math.max(1, (view.to - view.from) / Math.max(6, width / 100));
  const onClock = span.wall !== undefined && least > 1e9;
  const power = 10 ** Math.floor(Math.log10(least));
  const steps = onClock
    ? STEPS_OF_A_CLOCK.map((s) => s * 1e9)
    : [1, 2, 5, 10].map((n) => n * power);
  const step = steps.find((each) => each >= least) ?? Math.ceil(least / 86400e9) * 86400e9;
  const midnight = span.wall === undefined ? 0 : span.from - (span.wall % 86400e3) * 1e6;
  const first = midnight + Math.ceil((view.from - midnight) / step) * step;
  return Array.from({ length: Math.floor((view.to - first) / step) + 1 }, (_, i) => {
    const time = first + i * step;
    return { time, label: moment(span, time, step) };
  });
}

/**
 * The ticks whose labels fit inside the axis, and not over each other.
 * @param {{time: number, label: string}[]} all
 * @param {(time: number) => number} x
 * @param {number} left @param {number} right
 */
function spacedLabels(all, x, left, right) {
  let free = left;
  return all.filter(({ time, label }) => {
    const half = (label.length * LABEL_CHARACTER) / 2;
    const fits = x(time) - half >= free && x(time) + half <= right;
    if (fits) free = x(time) + half + LABEL_CHARACTER;
    return fits;
  });
}

/** @param {Config} config */
function configInWords(config) {
  return [
    config.capacity ? `size ${number(config.capacity)}` : "size unknown",
    config.timeout && `timeout ${duration(config.timeout)}`,
    config.version && `config ${config.version}`,
  ]
    .filter(Boolean)
    .join(", ");
}
