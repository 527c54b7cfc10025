// The shapes that the modules share. The browser never loads this file.

type Child = import("preact").ComponentChildren;

type Row = ReturnType<typeof import("./rows.js").fieldsOf>;

interface Advice {
  audience: string;
  text: string;
  setting?: string;
  current?: string;
  suggested?: string;
}

type Evidence = { source: string; text: string };

type WorkerEnd = Pick<Finding, "containerId" | "executorId" | "task" | "cause" | "signature"> & { evidence?: Evidence };

interface Holder {
  containerId?: string;
  name?: string;
  bytes: number;
  allocatedBytes?: number;
}

/** docs/querying.md describes these fields. */
interface Finding {
  containerId?: string;
  relaunch?: number;
  applicationId?: string;
  applicationName?: string;
  /** Added by the live page, with the name. */
  job?: string;
  queue?: string;
  node?: string;
  user?: string;
  startedAt?: string;
  finishedAt?: string;
  exitStatus?: number;
  framework?: string;
  role?: string;
  task?: string;
  vertex?: string;
  executorId?: string;
  cause: string;
  signature?: string;
  errorKind?: string;
  lastTaskError?: string;
  lastTaskCause?: string;
  underHive?: boolean;
  retry?: string;
  confidence: string;
  summary: string;
  memory?: { allocatedBytes?: number; samples?: number[][] };
  nodeMemory?: { totalBytes?: number; holders?: Holder[] };
  evidence?: Evidence[];
  advice?: Advice[];
  unchecked?: string[];
  workers?: WorkerEnd[];
}

/** What the address says. */
type Place = Partial<Record<Filter | "view" | "id" | "app" | "q" | "problem" | "only" | "all", string>>;
type Filter = "since" | "until" | "cause" | "user" | "queue" | "node" | "name";

/** Where findings come from. A view asks for what it needs each time that it is drawn. */
type Source = import("./live-source.js").LiveSource | import("./saved-source.js").SavedSource;

/** Period.java says what these mean. Without a start, since is -Infinity. Rows from end on are hidden. */
type Period = Record<
  "since" | "until" | "end" | "seenUntil" | "comparedSince" | "comparedUntil" | "beforeSince",
  number
>;
