/** A wait for something from the server that holds up no action. A new one takes the place of the last. */
export class Wait {
  /** Resolves when the newest wait is over, whichever way. */
  arrival = Promise.resolve();
  private current: AbortController | undefined;

  expect<Reply>(ask: (cancel: AbortSignal) => Promise<Reply>, use: (reply: Reply) => void): void {
    this.cancel();
    const { signal } = (this.current = new AbortController());
    this.arrival = ask(signal).then(
      (reply) => {
        if (!signal.aborted) {
          use(reply);
        }
      },
      // Either the wait was cancelled, or the next action will meet the same error and show it.
      () => undefined,
    );
  }

  cancel(): void {
    this.current?.abort();
  }
}
