/** A glob that matches this path. The editor's globs have no escapes, so their own characters become wildcards. */
export function globFor(path: string): string {
  return path.replace(/[[\]{}*]/g, "?");
}
