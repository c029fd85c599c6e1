// A question with a few written choices.

/** @type {NonNullable<QuestionScript["options"]>} */
export const options = ({ reply }) => reply.lesson?.choices.map((text, value) => ({ value, text })) ?? [];

/** @param {number} given @param {Solution & { right: number, why: string[] }} solution */
export const judge = (given, { right, why }) => ({ isRight: given === right, reason: why[given] ?? "" });
