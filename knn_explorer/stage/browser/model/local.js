// What the visitor is doing that Python need not know, and how long each part of it lasts.

/** @type {Local} */
export const AT_FIRST = {
  isMoving: false,
  mouse: null,
  heldPin: null,
  isDrawing: false,
  tool: "add",
  drawnClass: 0,
  isEditingTable: false,
  typed: {},
  picked: [],
  comparedRank: 0,
  panels: {},
  dialog: null,
  announcement: null,
  wantsLink: false,
  wantedImages: [],
};

/**
 * Returns it without whatever belonged to the screen that has gone.
 * @param {Local} local @param {Reply | null} before @param {Reply} reply @param {boolean} hasEdits @returns {Local}
 */
export function afterReply(local, before, reply, hasEdits) {
  const { data } = reply.settings;
  return {
    ...local,
    ...(data !== before?.settings.data && {
      isDrawing: data === "canvas",
      tool: AT_FIRST.tool,
      drawnClass: 0,
    }),
    ...(questionKey(reply) !== (before && questionKey(before)) && { picked: [] }),
    ...(!hasEdits && { typed: {} }),
  };
}

/** Returns a text that changes when another question is put. @param {Reply} reply */
export const questionKey = ({ lesson }) => `${lesson?.id} ${lesson?.numbers} ${lesson?.isRevealed}`;

/** Picks a row as part of an answer, or unpicks it. @param {Local} local @param {number} row @returns {Action} */
export const picking = ({ picked }, row) => ({
  local: { picked: picked.includes(row) ? picked.filter((each) => each !== row) : [...picked, row] },
});
