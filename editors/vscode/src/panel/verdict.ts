import * as vscode from "vscode";

/** The wait for the solver's last word on the board that is shown. It holds up no action. */
export class Verdict {
  /** Resolves when the newest wait is over, whichever way. */
  arrival = Promise.resolve();
  private waiting: vscode.CancellationTokenSource | undefined;

  expect<Reply>(ask: (wait: vscode.CancellationToken) => Promise<Reply>, use: (reply: Reply) => void): void {
    this.cancel();
    const { token } = (this.waiting = new vscode.CancellationTokenSource());
    this.arrival = ask(token).then(
      (reply) => {
        if (!token.isCancellationRequested) {
          use(reply);
        }
      },
      // Either the wait was cancelled, or the next action will meet the same error and show it.
      () => undefined,
    );
  }

  cancel(): void {
    this.waiting?.cancel();
  }
}
