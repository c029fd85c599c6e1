// Which class wins the pin's vote?

export { judge } from "./choice.js";

/** @type {NonNullable<QuestionScript["options"]>} */
export const options = ({ scene }) =>
  scene.classes.map((text, value) => ({ value, text, iconOf: scene.pixels ? undefined : value }));
