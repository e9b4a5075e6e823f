/** Each action starts from the answer to the one before, so they wait in turn and none is lost or overtaken. */
export class Queue {
  private last = Promise.resolve();

  add(task: () => Promise<void> | void): void {
    // A task shows its own faults, and one that it misses must not stop the rest.
    this.last = this.last.then(task).catch(console.error);
  }
}
