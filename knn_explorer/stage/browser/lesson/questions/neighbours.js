// Which rows are the pin's neighbours?

import { fillIn } from "../../lib/text.js";

// Up to this many rows can also be picked by their numbers, as with a keyboard.
const MOST_LISTED = 40;

export const picksRows = true;

/** @type {NonNullable<QuestionScript["options"]>} */
export const options = ({ scene, words }) =>
  [...(scene.grid ? scene.rows : [])]
    .filter((_, point) => !scene.tests[point])
    .slice(0, MOST_LISTED)
    .map((row) => ({ value: row, text: `${words.text.row_sign}${row}` }));

/**
 * Of rows that are equally near, any may be picked.
 * @param {number[]} given
 * @param {Solution & Record<"right" | "required" | "interchangeable", number[]> & { tie: string, distances: Record<number, string> }} solution
 * @param {Words} words
 */
export function judge(given, { right, required, interchangeable, tie, distances }, { lesson: say }) {
  const isUnpicked = (/** @type {number} */ row) => !given.includes(row);
  const stranger = given.find((row) => !required.includes(row) && !interchangeable.includes(row));
  if (!stranger && !required.some(isUnpicked) && given.length === right.length)
    return { isRight: true, reason: right.some(isUnpicked) ? tie : undefined };
  const [extra, missed] = [stranger ?? given.find((row) => !right.includes(row)), right.find(isUnpicked)];
  if (!extra || !missed || !(stranger || required.includes(missed)))
    return { isRight: false, reason: fillIn(say.how_many, { k: right.length }) };
  const [far, near] = [distances[extra], distances[missed]];
  return {
    isRight: false,
    reason: fillIn(far && far !== near ? say.farther : say.not_a_voter, { extra, missed, far, near }),
  };
}
