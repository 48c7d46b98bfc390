// Joins the parts of the page to one session, and opens this tab's game.

import { showAnalysis } from "./analysis.js";
import { BoardView } from "./board.js";
import { showButtons, showHeadline, showPlayers } from "./controls.js";
import { showCounts } from "./counts.js";
import { newGame } from "./game.js";
import { showMoves, showNotes } from "./moves.js";
import { offerNewGames } from "./new-dialog.js";
import { messageOf, notify, report } from "./notice.js";
import { offerOpening } from "./open-dialog.js";
import { Review } from "./review.js";
import { offerSaving } from "./save-dialog.js";
import { Session } from "./session.js";
import { gameOfTab, linkedGame, recentGames } from "./storage.js";
import { offerThemes } from "./theme.js";
import { showTrail } from "./trail.js";

const session = new Session();
const review = new Review(session);
offerThemes();
showHeadline(session);
showPlayers(session);
showCounts(session);
showTrail(session);
showButtons(session, new BoardView(session));
showMoves(session, review);
showNotes(session);
showAnalysis(session);
offerNewGames(session);
offerOpening(session);
offerSaving(session, review);

async function openAddress() {
  try {
    await session.open(linkedGame() ?? gameOfTab() ?? newGame());
  } catch (error) {
    if (error instanceof DOMException) throw error; // Another game was asked for meanwhile.
    await session.open(gameOfTab() ?? newGame());
    notify(`The link could not be opened. ${messageOf(error)}`);
  }
}

addEventListener("hashchange", () => openAddress().catch(report));
await openAddress().catch(report);
recentGames(); // Drops the oldest.
