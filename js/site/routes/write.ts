// A game as a record, as JSON or as a position.

import { type Asked, boardOf } from "../games.js";
import { recordText } from "../records/writer.js";

export function write(request: Asked & Partial<Notes> & { format?: string }): { text: string } {
  const board = boardOf(request);
  const { format = "record" } = request;
  if (format === "record") return { text: recordText(board, request) };
  if (format === "json") return { text: JSON.stringify(board) };
  if (format === "position") return { text: board.position() };
  throw new Error(`writing ${format} needs supertris serve`);
}
