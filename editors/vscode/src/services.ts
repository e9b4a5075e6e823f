import type { Edits } from "./edits/edits";
import type { Encodings } from "./encoding/encodings";
import type { Projects } from "./project/projects";
import type { Server } from "./server/server";

/** What the parts of the extension share. */
export interface Services {
  server: Server;
  projects: Projects;
  edits: Edits;
  encodings: Encodings;
}
