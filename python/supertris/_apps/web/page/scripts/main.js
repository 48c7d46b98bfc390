// Joins the parts of the page to one session, and opens this tab's game.

import { BoardView } from "./board/board.js";
import { showCounts } from "./board/counts.js";
import { showTrail } from "./board/trail.js";
import { showCards } from "./cards.js";
import { showButtons, showPlayers } from "./controls.js";
import { offerNewGames } from "./dialogs/new.js";
import { offerOpening } from "./dialogs/open.js";
import { offerSaving } from "./dialogs/save.js";
import { offerFriends } from "./friends/index.js";
import { Game } from "./game/game.js";
import { tidyRecent } from "./game/storage.js";
import { ignoreEchoes } from "./gestures.js";
import { showHeadline } from "./headline.js";
import { isAbort, messageOf, notify, report } from "./notice.js";
import { offerPuzzles } from "./puzzles/index.js";
import { Session } from "./session.js";
import { showAnalysis } from "./study/analysis.js";
import { showMoves } from "./study/moves.js";
import { showNotes } from "./study/notes.js";
import { Review } from "./study/review.js";
import { showRules } from "./teaching/rules-card.js";
import { offerThemes } from "./theme.js";
import { capitalised } from "./words.js";

const session = new Session();
ignoreEchoes();
offerThemes();
showCards(session);
showHeadline(session);
showPlayers(session);
showCounts(session);
showTrail(session);
new BoardView(session);
showButtons(session);
showMoves(session);
showNotes(session);
showAnalysis(session);
showRules(session);
offerNewGames(session);
offerOpening(session);
offerSaving(session, new Review(session));
offerFriends(session);
offerPuzzles(session);

/** Shows the user's game, or a new one if what the tab had kept is damaged. */
async function openOwnGame() {
  try {
    await session.leave();
  } catch (error) {
    if (isAbort(error)) throw error;
    await session.open(new Game());
  }
}

async function openAddress() {
  if (!location.hash) return openOwnGame();
  try {
    await session.openLink(location.hash);
  } catch (error) {
    if (isAbort(error)) return; // Another game was asked for meanwhile.
    await openOwnGame();
    notify(`The link could not be opened. ${capitalised(messageOf(error))}`);
  }
}

addEventListener("hashchange", () => openAddress().catch(report));
await openAddress().catch(report);
tidyRecent();
