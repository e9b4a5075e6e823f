import { stat } from "node:fs/promises";
import * as path from "node:path";

/** A `soko.toml`, as it was at one look. Only the server reads it. */
export interface SettingsFile {
  path: string;
  /** Differs after any change. */
  stamp: string;
}

/** Finds the nearest `soko.toml` in a folder or above it. It looks into each folder once, so make one for each round. */
export function settingsFinder(): (folder: string) => Promise<SettingsFile | undefined> {
  const found = new Map<string, Promise<SettingsFile | undefined>>();
  async function look(folder: string): Promise<SettingsFile | undefined> {
    const file = path.join(folder, "soko.toml");
    const stats = await stat(file).catch(() => undefined);
    if (stats?.isFile()) {
      return { path: file, stamp: [stats.ino, stats.size, stats.ctimeMs].join() };
    }
    return path.dirname(folder) === folder ? undefined : find(path.dirname(folder));
  }
  function find(folder: string): Promise<SettingsFile | undefined> {
    const result = found.get(folder) ?? look(folder);
    found.set(folder, result);
    return result;
  }
  return find;
}
