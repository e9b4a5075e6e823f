import type { Projects } from "./project/projects";
import type { Server } from "./server/server";

/** What the parts of the extension share. */
export interface Services {
  server: Server;
  projects: Projects;
}
