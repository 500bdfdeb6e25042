// Reading and saving game files.

import { signal } from "@preact/signals";
import { type Entry, type Game, readEntries } from "chuhe";
import { study } from "../analyse/study";
import { notice } from "../notice";
import { goTo } from "../screen";
import { language, t } from "../settings";

export interface Opened extends Entry {
  file: string;
}

/** The games of the files that were opened last. */
export const opened = signal<Opened[]>([]);

function entriesOf(file: string, content: string | ArrayBuffer): Opened[] {
  try {
    return readEntries(content, { language: language.value }).map((entry) => ({ ...entry, file }));
  } catch (error) {
    return [{ file, game: null, error: (error as Error).message, warnings: [] }];
  }
}

export const faultsOf = ({ error, warnings }: Entry): string =>
  [error, ...warnings].filter(Boolean).join("\n");

export function openEntry(entry: Opened): void {
  if (entry.game) study(entry.game);
  notice.value = faultsOf(entry);
}

function show(entries: Opened[]): void {
  if (entries.length === 1) openEntry(entries[0]);
  else {
    opened.value = entries;
    goTo("open");
  }
}

export async function openFiles(files: File[]): Promise<void> {
  const read = async (file: File): Promise<Opened[]> =>
    entriesOf(file.name, await file.arrayBuffer());
  show((await Promise.all(files.map(read))).flat());
}

export const openText = (text: string): void => show(entriesOf("", text));

export function titleOf(tags: Iterable<[string, string]>): string {
  const { Red, Black, Title } = Object.fromEntries(tags);
  return Red || Black ? `${Red ?? "?"}${t(" – ", "－")}${Black ?? "?"}` : (Title ?? "");
}

export function download(game: Game, format: "pgn" | "xqf"): void {
  const { bytes, warnings } = game.write(format, { language: language.value });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = `${titleOf(game.tags).slice(0, 60) || t("game", "棋谱")}.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  notice.value = warnings.join("\n");
}
