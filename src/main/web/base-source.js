const RETRY_MILLIS = 3000;

/** @typedef {{work: (runs: number) => Promise<number>, runs: number, busy: boolean, wait: number, due: number, failure: string}} Task */

/** What both sources share. It does the work that the screen in view asks for, and again when that is due or has failed. */
export class BaseSource {
  /** @type {Row[]} Newest first. */
  rows = [];
  /** Rises whenever the rows change. */
  version = 0;
  /** @type {Map<string, Finding>} Those that have been read whole. */
  opened = new Map();
  /** @type {Map<string, Task>} */
  tasks = new Map();
  /** @type {Set<Task>} Emptied before each drawing. */
  wanted = new Set();
  answeredAt = Date.now();

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    setInterval(() => {
      for (const task of document.hidden ? [] : this.wanted) this.run(task);
    }, 500);
  }

  /** @param {string} name @param {Task["work"]} work returns the milliseconds until it should run again */
  want(name, work) {
    const task = this.tasks.get(name) ?? { work, runs: 0, busy: false, wait: 0, due: 0, failure: "" };
    this.tasks.set(name, task);
    this.wanted.add(task);
    this.run(task);
    return task;
  }

  /** @param {Task} task */
  async run(task) {
    if (task.busy || Date.now() < task.due) return;
    task.busy = true;
    try {
      Object.assign(task, { wait: await task.work(task.runs++), failure: "" });
      this.answeredAt = Date.now();
    } catch (failure) {
      Object.assign(task, {
        wait: RETRY_MILLIS,
        failure: failure instanceof Error ? failure.message : String(failure),
      });
    }
    Object.assign(task, { busy: false, due: Date.now() + task.wait });
    this.changed();
  }

  /** Findings are shown without their jobs' names and runs, so the failure to get those is left to a notice. */
  failure = () =>
    [...this.tasks].find(
      ([name, task]) => task.failure && this.wanted.has(task) && !["names", "runs"].includes(name),
    )?.[1].failure ?? "";

  /** A repeat of what has been answered, or has failed, is not waited for. */
  loading = () => [...this.wanted].some((task) => task.busy && task.wait === 0);
}
