/** The document takes no edit, however often that is tried. */
export class UneditableError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
