/** Tasks that each start from the outcome of the one before. They wait in turn, so none is lost or overtaken. */
export class Queue {
  private last = Promise.resolve();

  /** Resolves when the tasks so far are over. */
  get idle(): Promise<void> {
    return this.last;
  }

  add(task: () => unknown): void {
    // A task shows its own faults, and one that it misses must not stop the rest.
    this.last = this.last.then(task).then(() => undefined, console.error);
  }
}
