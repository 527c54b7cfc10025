// The shapes that the modules share. The browser never loads this file.

/** What the page keeps of a finding. Row.java says what each field means. */
interface Row {
  id: string;
  time: number;
  cost: number;
  allocatedBytes: number;
  ofNode: boolean;
  ofTask: boolean;
  /** For a failed task: whether it counts as a failure. */
  counted: boolean;
  cause: string;
  category: string;
  application: string;
  applicationName: string;
  user: string;
  queue: string;
  node: string;
  role: string;
  signature: string;
  exitStatus: string;
  task: string;
  job: string;
  jobKey: string;
  problemKey: string;
}

interface Advice {
  audience: string;
  text: string;
  setting?: string;
  current?: string;
  suggested?: string;
  increase?: string;
}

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
  cause: string;
  category: string;
  signature?: string;
  errorKind?: string;
  lastTaskError?: string;
  lastTaskCause?: string;
  underHive?: boolean;
  retry?: string;
  confidence: string;
  summary: string;
  memory?: { usedBytes?: number; limitBytes?: number; allocatedBytes?: number; samples?: number[][]; shape?: string };
  nodeMemory?: { totalBytes?: number; holders?: Holder[] };
  evidence?: { source: string; text: string }[];
  advice?: Advice[];
  unchecked?: string[];
}

/** What the address says. */
type Place = Partial<
  Record<
    "view" | "id" | "since" | "until" | "cause" | "user" | "queue" | "node" | "name" | "app" | "q" | "all" | "shown",
    string
  >
>;

/** Where findings come from: Timeline, or the saved file. */
interface Source {
  /** Newest first. */
  rows: Row[];
  /** Rises whenever the rows change. */
  version: number;
  defaultSince: string;
  loading: boolean;
  now(): number;
  status(): string;
  notices(neededSince: number): string[];
  /** Begins to read as far back as this time. */
  need(since: number): void;
  finding(id: string): Promise<Finding | undefined>;
}

/** The times that a place stands for. Without a start, since is -Infinity. */
interface Period {
  since: number;
  until: number;
}
