// The data that PageData packs into the page.
// Times are nanoseconds from a source's first event, unless they say otherwise.

type Span = { from: number; to: number };

/** `wall` is the wall clock at `from`, in milliseconds since 1970. */
type WallSpan = Span & { wall?: number; stamps: "zoned" | "local" | "time_of_day" | "none" };

/** By the id of a slot state or phase. */
type ByState<T> = Record<string, T>;

type Stop = Span & { why: "pause" | "lost" | "silence" };
type Config = { from: number; capacity?: number; timeout?: number; version?: string };

/** A range of one pool's time. The first config is the one in force at its start. */
type Backdrop = WallSpan & { stops: Stop[]; configs: Config[]; hidesWaits: boolean };

type Cite = { line: string; time: number };
type Evidence = { text: string; cites: Cite[] };
type Culprit = {
  site?: string;
  route?: string;
  sql?: string;
  share: number;
  stack: string[];
  cites: Cite[];
};

interface Cause {
  id: string;
  title: string;
  status: "supported" | "open" | "refuted";
  explainedBy?: string;
  commonGuess: boolean;
  supporting: Evidence[];
  refuting: Evidence[];
  missing: string[];
  culprits: Culprit[];
  chain: string[];
}

interface Attempt extends WallSpan {
  pool?: string;
  request: string;
  number: number;
  route?: string;
  site?: string;
  thread?: string;
  sql?: string;
  outcome: string;
  stalledIn?: string;
  /** Whether its wait tells more of it than its lease does. */
  leadsToWait: boolean;
  /** False for a timeout whose message does not say how long it waited. */
  timed: boolean;
  sqlSent: string;
  slowLog: { entry?: string };
  incident?: number;
  line: string;
  phases: ByState<number>;
  /** `slots` is the percent of slot time during the wait. */
  checkout?: Span & {
    outcome: string;
    startLine: string;
    endLine: string;
    slots?: ByState<number>;
  };
  blockedBy: { lease: string; request?: string; site?: string; overlap: number }[];
}

/** The gap counts from the piece before. The statement is given only where it changes. */
type PackedPiece = [
  state: string,
  gap: number,
  length: number,
  segments: number,
  failed: 0 | 1,
  sql?: string | null,
];
type Piece = Span & { state: string; segments: number; failed: boolean; sql: string | null };

interface Lease extends Span {
  id: string;
  request?: string;
  attempt: number;
  /** The place of its attempt, if the page has that. */
  holder?: number;
  connection?: string;
  route?: string;
  site?: string;
  startKnown: boolean;
  ending: "returned" | "discarded" | "unseen" | "still_out" | "continues";
  line: string;
  /** Those of its lines that the evidence cites. */
  cited: string[];
  pieces: PackedPiece[];
}

type OmittedLeases = { connection?: string; states: string[]; percents: number[] };
type ConnectionWork = Span & { state: string; failed: boolean; line: string };

interface Timeline extends Backdrop {
  showsFree: boolean;
  leases: Lease[];
  allLeases: number;
  /** Their places among the process's attempts. */
  waiters: number[];
  /** Absent for the whole log, which has only the waits that rows lead to. */
  allWaiters?: number;
  /** The length of a step of `omitted` and `countedFree`. */
  step: number;
  /** How many slots the pool itself counted as free. */
  countedFree: number[];
  lockSamples: { time: number; site?: string; holder: string; inferred: boolean }[];
  omitted: OmittedLeases[];
  connectionWork: ConnectionWork[];
  allConnectionWork: number;
}

interface Incident extends WallSpan {
  number: number;
  verdict: string;
  title: string;
  pool: string;
  site?: string;
  stalled: number;
  /** Only if it tells something of other processes. */
  finding?: Finding;
  /** Whether it has only its first cause. */
  abridged: boolean;
  heading: string;
  summary: string;
  changes: string[];
  steps: string[];
  failures: string;
  slots: ByState<number>;
  /** Absent if the slots would tell nothing. */
  slotsHeading?: string;
  /** Only if the slots leave the free ones out. */
  noQueue?: string;
  /** Only where the input has nothing but failed checkouts. */
  fromText?: { fullness?: string; ruledOut: string[] };
  /** What thread dumps and scrapes show. */
  snapshots: string[];
  holders: Culprit[];
  causes: Cause[];
  /** The ids of those that are unfolded at first. */
  detailed: string[];
  timeline?: Timeline;
}

/** Null where the log does not show it. */
type Series = (number | null)[];

interface Overview extends Backdrop {
  fineStep: number;
  coarseStep: number;
  slots: ByState<number[]>;
  queue: Series;
  requests: Series;
  retries: Series;
  holds: Series;
  incidents: (Span & { number: number; title: string })[];
}

type Remarks = { all: number; shown: { text: string; nextSteps: string[] }[] };

interface Finding {
  title: string;
  /** Only if all its culprits are one. */
  site?: string;
  /** The number of its worst incident. */
  worst: number;
  /** Such as "1 of 20 processes, pod13". */
  spread: string;
  implication?: string;
}

interface Usage {
  summary: string;
  slotNanos: number;
  /** Only the largest, so they may add up to less. */
  stacks: {
    route?: string;
    site?: string;
    state: string;
    sql?: string;
    frame?: string;
    slotNanos: number;
  }[];
}

interface Pool {
  id: string;
  /** Whether there was no room for its charts. */
  leftOut: boolean;
  overview?: Overview;
  usage?: Usage;
  /** Of the whole log, if rows lead to what no incident's timeline has, or a hazard stands alone. */
  timeline?: Timeline;
}

interface Process {
  name: string;
  title: string;
  headline: string;
  /** The rest of the hazard that the title begins, if it does. */
  lead?: { rest?: string; nextSteps: string[] };
  totals: { attempts: number; stalled: number; stalledIn: ByState<number> };
  stallRule: string;
  sentNoSql?: string;
  /** The worst first. */
  incidents: Incident[];
  allIncidents: number;
  pools: Pool[];
  attempts: Attempt[];
  hazards: Remarks;
  gaps: Remarks;
}

interface PageData {
  inputs: string;
  headline: string;
  /** Only if the report was narrowed. */
  scope?: string;
  hasRange: boolean;
  all: boolean;
  request?: string;
  /** The step that would settle what logs and spans leave open. */
  toSettle?: string;
  phases: ByState<string>;
  states: ByState<string>;
  /** Only if there are several processes. */
  fleet?: { title: string; size: number; findings: Finding[]; hazards: Remarks; gaps: Remarks };
  /** The ill ones first. */
  processes: Process[];
}
