export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A notification would make a link of `[text](command:…)` in a path, or in words quoted from a file. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}
